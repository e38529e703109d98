// Cold construct: a guard fails with "Insufficient type feedback for construct".
class A{}
function target(c) { return c ? typeof new A : 1; }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(true));
console.log(%ActiveTierIsTurbofan(target));
