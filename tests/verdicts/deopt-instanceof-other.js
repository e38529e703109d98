// Instanceof other: a guard fails with "wrong value".
class A{} class B{} const o=new A;
function target(o,K) { return o instanceof K; }
%PrepareFunctionForOptimization(target);
target(o,A);
target(o,A);
%OptimizeFunctionOnNextCall(target);
target(o,A);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(o,B));
console.log(%ActiveTierIsTurbofan(target));
