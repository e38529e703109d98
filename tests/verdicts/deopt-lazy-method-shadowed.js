// Method shadowed: an assumption breaks, and the code is thrown away.
class A{m(){return 1}} class B extends A{} const o=new B;
function target(o) { return o.m(); }
%PrepareFunctionForOptimization(target);
target(o);
target(o);
%OptimizeFunctionOnNextCall(target);
target(o);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((B.prototype.m=()=>2,o)));
console.log(%ActiveTierIsTurbofan(target));
