// Array push object: a guard fails with "not a Smi".
function target(a,v) { return a.push(v); }
%PrepareFunctionForOptimization(target);
target([1,2],3);
target([3,4],5);
%OptimizeFunctionOnNextCall(target);
target([1,2],3);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1,2],{}));
console.log(%ActiveTierIsTurbofan(target));
