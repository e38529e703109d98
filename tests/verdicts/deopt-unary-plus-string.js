// Unary plus string: a guard fails with "not a Smi".
function target(a) { return +a; }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("3"));
console.log(%ActiveTierIsTurbofan(target));
