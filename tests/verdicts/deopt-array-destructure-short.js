// Array destructure short: a guard fails with "not a Smi".
function target(p) { const [a,b]=p; return a+b; }
%PrepareFunctionForOptimization(target);
target([1,2]);
target([3,4]);
%OptimizeFunctionOnNextCall(target);
target([1,2]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1]));
console.log(%ActiveTierIsTurbofan(target));
