// Modulo fraction: a guard fails with "not a Smi".
function target(a,b) { return a%b; }
%PrepareFunctionForOptimization(target);
target(7,2);
target(9,4);
%OptimizeFunctionOnNextCall(target);
target(7,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(7.5,2));
console.log(%ActiveTierIsTurbofan(target));
