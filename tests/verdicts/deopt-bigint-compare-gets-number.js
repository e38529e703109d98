// BigInt compare gets number: a guard fails with "not a BigInt".
function target(a,b) { return a<b; }
%PrepareFunctionForOptimization(target);
target(1n,2n);
target(3n,1n);
%OptimizeFunctionOnNextCall(target);
target(1n,2n);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1,2));
console.log(%ActiveTierIsTurbofan(target));
