// Template number: the optimized code stays.
function target(a) { return `<${a}>`; }
%PrepareFunctionForOptimization(target);
target("a");
target("b");
%OptimizeFunctionOnNextCall(target);
target("a");
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1));
console.log(%ActiveTierIsTurbofan(target));
