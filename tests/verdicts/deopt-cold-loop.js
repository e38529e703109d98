// Cold loop: a guard fails with "Insufficient type feedback for binary operation".
function target(n) { let s=0; for (let i=0;i<n;i++) s+=i; return s; }
%PrepareFunctionForOptimization(target);
target(0);
target(0);
%OptimizeFunctionOnNextCall(target);
target(0);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(3));
console.log(%ActiveTierIsTurbofan(target));
