// Constructor prototype set: the optimized code stays.
function P(){}
function target() { return typeof new P(); }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
console.log(target((P.prototype={},0)));
console.log(%ActiveTierIsTurbofan(target));
