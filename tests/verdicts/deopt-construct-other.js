// Construct other: a guard fails with "wrong call target".
class A{} class B{}
function target(K) { return typeof new K(); }
%PrepareFunctionForOptimization(target);
target(A);
target(A);
%OptimizeFunctionOnNextCall(target);
target(A);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(B));
console.log(%ActiveTierIsTurbofan(target));
