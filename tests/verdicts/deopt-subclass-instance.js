// Subclass instance: a guard fails with "wrong map".
class A{m(){return 1}} class B extends A{}
function target(o) { return o.m(); }
%PrepareFunctionForOptimization(target);
target(new A);
target(new A);
%OptimizeFunctionOnNextCall(target);
target(new A);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(new B));
console.log(%ActiveTierIsTurbofan(target));
