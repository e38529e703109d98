// Map get other key: the optimized code stays.
const m=new Map([[1,2],["a",3]]);
function target(k) { return m.get(k); }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("a"));
console.log(%ActiveTierIsTurbofan(target));
