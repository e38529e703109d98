// Typed store string: a guard fails with "not a Number or Oddball".
const t=new Float64Array(4);
function target(a,v) { a[0]=v; return a[0]; }
%PrepareFunctionForOptimization(target);
target(t,1);
target(t,2.5);
%OptimizeFunctionOnNextCall(target);
target(t,1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(t,"3"));
console.log(%ActiveTierIsTurbofan(target));
