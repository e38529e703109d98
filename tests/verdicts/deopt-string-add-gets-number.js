// String add gets number: a guard fails with "Smi".
function target(a,b) { return a+b; }
%PrepareFunctionForOptimization(target);
target("a","b");
target("c","d");
%OptimizeFunctionOnNextCall(target);
target("a","b");
console.log(%ActiveTierIsTurbofan(target));
console.log(target("a",1));
console.log(%ActiveTierIsTurbofan(target));
