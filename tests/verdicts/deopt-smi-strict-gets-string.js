// Smi strict gets string: a guard fails with "not a Smi".
function target(a,b) { return a===b; }
%PrepareFunctionForOptimization(target);
target(1,2);
target(3,3);
%OptimizeFunctionOnNextCall(target);
target(1,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("a",2));
console.log(%ActiveTierIsTurbofan(target));
