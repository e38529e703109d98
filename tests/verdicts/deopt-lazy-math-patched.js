// Math patched: an assumption breaks, and the code is thrown away.
function target(a) { return Math.abs(a); }
%PrepareFunctionForOptimization(target);
target(-1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(-1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((Math.abs=x=>7,3)));
console.log(%ActiveTierIsTurbofan(target));
