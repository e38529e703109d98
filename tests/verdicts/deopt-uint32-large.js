// Uint32 large: a guard fails with "lost precision".
const t=new Uint32Array([1,2,4e9]);
function target(a,i) { return a[i]+1; }
%PrepareFunctionForOptimization(target);
target(t,0);
target(t,1);
%OptimizeFunctionOnNextCall(target);
target(t,0);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(t,2));
console.log(%ActiveTierIsTurbofan(target));
