// Store Smi field gets double: a guard fails with "not a Smi".
function P(){this.x=1} const o=new P; o.x=2;
function target(o,v) { o.x=v; return 1; }
%PrepareFunctionForOptimization(target);
target(o,3);
target(o,4);
%OptimizeFunctionOnNextCall(target);
target(o,3);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(o,1.5));
console.log(%ActiveTierIsTurbofan(target));
