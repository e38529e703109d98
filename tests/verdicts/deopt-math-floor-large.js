// Math floor large: a guard fails with "lost precision or NaN".
function target(a) { return Math.floor(a)+1; }
%PrepareFunctionForOptimization(target);
target(1.5);
target(2.5);
%OptimizeFunctionOnNextCall(target);
target(1.5);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1e10));
console.log(%ActiveTierIsTurbofan(target));
