// For in other shape: the optimized code stays.
function target(o) { let s=0; for (const k in o) s+=o[k]; return s; }
%PrepareFunctionForOptimization(target);
target({a:1,b:2});
target({a:3,b:4});
%OptimizeFunctionOnNextCall(target);
target({a:1,b:2});
console.log(%ActiveTierIsTurbofan(target));
console.log(target({c:1}));
console.log(%ActiveTierIsTurbofan(target));
