// Double array store string: a guard fails with "not a Number".
function target(a,v) { a[0]=v; return a[0]; }
%PrepareFunctionForOptimization(target);
target([1.5,2],3);
target([1.5,2],4.5);
%OptimizeFunctionOnNextCall(target);
target([1.5,2],3);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1.5,2],"x"));
console.log(%ActiveTierIsTurbofan(target));
