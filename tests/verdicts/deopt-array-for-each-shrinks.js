// Array for each shrinks: a guard fails with "out of bounds".
let cut=false;
function target(a) { let s=0; a.forEach(x=>{ s+=x; if(cut) a.length=1; }); return s; }
%PrepareFunctionForOptimization(target);
target([1,2,3]);
target([3,4,5]);
%OptimizeFunctionOnNextCall(target);
target([1,2,3]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((cut=true,[1,2,3])));
console.log(%ActiveTierIsTurbofan(target));
