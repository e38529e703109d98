// Typed write past end: a guard fails with "out of bounds".
const t=new Int32Array(4);
function target(a,i) { a[i]=1; }
%PrepareFunctionForOptimization(target);
target(t,0);
target(t,1);
%OptimizeFunctionOnNextCall(target);
target(t,0);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(t,9));
console.log(%ActiveTierIsTurbofan(target));
