// Construct field gets double: a guard fails with "not a Smi".
function P(v){this.x=v} %PrepareFunctionForOptimization(P);
function target(v) { return new P(v).x; }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1.5));
console.log(%ActiveTierIsTurbofan(target));
