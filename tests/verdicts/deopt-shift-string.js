// Shift string: a guard fails with "not a heap number".
function target(a,b) { return a>>b; }
%PrepareFunctionForOptimization(target);
target(8.5,2);
target(9,3);
%OptimizeFunctionOnNextCall(target);
target(8.5,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("8",2));
console.log(%ActiveTierIsTurbofan(target));
