// Array negative index: a guard fails with "out of bounds".
const l=[1,2,3];
function target(a,i) { return a[i]; }
%PrepareFunctionForOptimization(target);
target(l,0);
target(l,1);
%OptimizeFunctionOnNextCall(target);
target(l,0);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(l,-1));
console.log(%ActiveTierIsTurbofan(target));
