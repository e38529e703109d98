// Getter replaced: an assumption breaks, and the code is thrown away.
class A{get v(){return 1}} const o=new A;
function target(o) { return o.v; }
%PrepareFunctionForOptimization(target);
target(o);
target(o);
%OptimizeFunctionOnNextCall(target);
target(o);
console.log(%ActiveTierIsTurbofan(target));
console.log(target((Object.defineProperty(A.prototype,"v",{get(){return 2}}),o)));
console.log(%ActiveTierIsTurbofan(target));
