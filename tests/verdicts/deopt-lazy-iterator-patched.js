// Iterator patched: an assumption breaks, and the code is thrown away.
function target(a) { let s=0; for (const x of a) s+=x; return s; }
%PrepareFunctionForOptimization(target);
target([1,2]);
target([3,4]);
%OptimizeFunctionOnNextCall(target);
target([1,2]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((Array.prototype[Symbol.iterator]=function*(){yield 1},[1,2])));
console.log(%ActiveTierIsTurbofan(target));
