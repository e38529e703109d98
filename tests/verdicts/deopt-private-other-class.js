// Private other class: a guard fails with "wrong map".
class A{#x=1; static g(o){return o.#x}} class B extends A{y=1} %PrepareFunctionForOptimization(A.g);
function target(o) { return A.g(o); }
%PrepareFunctionForOptimization(target);
target(new A);
target(new A);
%OptimizeFunctionOnNextCall(target);
target(new A);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(new B));
console.log(%ActiveTierIsTurbofan(target));
