// Cold negate: a guard fails with "Insufficient type feedback for unary operation".
function target(a,c) { return c ? -a : 1; }
%PrepareFunctionForOptimization(target);
target(1,false);
target(1,false);
%OptimizeFunctionOnNextCall(target);
target(1,false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1,true));
console.log(%ActiveTierIsTurbofan(target));
