// For of doubles: a guard fails with "wrong map".
function target(a) { let s=0; for (const x of a) s+=x; return s; }
%PrepareFunctionForOptimization(target);
target([1,2]);
target([3,4]);
%OptimizeFunctionOnNextCall(target);
target([1,2]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1.5,2]));
console.log(%ActiveTierIsTurbofan(target));
