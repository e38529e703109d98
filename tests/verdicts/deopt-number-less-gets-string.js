// Number less gets string: a guard fails with "not a heap number".
function target(a,b) { return a<b; }
%PrepareFunctionForOptimization(target);
target(1.5,2);
target(3,4.5);
%OptimizeFunctionOnNextCall(target);
target(1.5,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("1","2"));
console.log(%ActiveTierIsTurbofan(target));
