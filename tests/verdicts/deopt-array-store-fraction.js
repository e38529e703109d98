// Array store fraction: a guard fails with "not a Smi".
function target(a,v) { a[0]=v; return a[0]; }
%PrepareFunctionForOptimization(target);
target([1,2],3);
target([1,2],4);
%OptimizeFunctionOnNextCall(target);
target([1,2],3);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1,2],1.5));
console.log(%ActiveTierIsTurbofan(target));
