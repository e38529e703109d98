// Global function replaced: an assumption breaks, and the code is thrown away.
function h(){return 1}
function target() { return h(); }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
console.log(target((h=()=>2,0)));
console.log(%ActiveTierIsTurbofan(target));
