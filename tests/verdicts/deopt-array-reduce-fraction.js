// Array reduce fraction: a guard fails with "wrong map".
function target(a) { return a.reduce((s,x)=>s+x,0); }
%PrepareFunctionForOptimization(target);
target([1,2,3]);
target([3,4,5]);
%OptimizeFunctionOnNextCall(target);
target([1,2,3]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1.5,2]));
console.log(%ActiveTierIsTurbofan(target));
