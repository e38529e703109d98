// Missing property appears: an assumption breaks, and the code is thrown away.
function target(o) { return o.y; }
%PrepareFunctionForOptimization(target);
target({x:1});
target({x:2});
%OptimizeFunctionOnNextCall(target);
target({x:1});
console.log(%ActiveTierIsTurbofan(target));
console.log(target((Object.prototype.y=3,{x:1})));
console.log(%ActiveTierIsTurbofan(target));
