// Decrement fraction: a guard fails with "not a Smi".
function target(a) { a--; return a; }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1.5));
console.log(%ActiveTierIsTurbofan(target));
