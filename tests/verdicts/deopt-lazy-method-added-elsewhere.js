// Method added elsewhere: an assumption breaks, and the code is thrown away.
class A{m(){return 1}} const o=new A;
function target(o) { return o.m(); }
%PrepareFunctionForOptimization(target);
target(o);
target(o);
%OptimizeFunctionOnNextCall(target);
target(o);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((A.prototype.k=()=>2,o)));
console.log(%ActiveTierIsTurbofan(target));
