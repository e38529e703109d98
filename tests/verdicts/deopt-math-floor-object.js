// Math floor object: a guard fails with "not a Number or Oddball".
function target(a) { return Math.floor(a); }
%PrepareFunctionForOptimization(target);
target(1.5);
target(2.5);
%OptimizeFunctionOnNextCall(target);
target(1.5);
console.log(%ActiveTierIsTurbofan(target));
console.log(target({}));
console.log(%ActiveTierIsTurbofan(target));
