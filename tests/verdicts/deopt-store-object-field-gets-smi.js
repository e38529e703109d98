// Store object field gets Smi: a guard fails with "Smi".
function P(){this.x="a"} const o=new P; o.x="b";
function target(o,v) { o.x=v; return 1; }
%PrepareFunctionForOptimization(target);
target(o,"c");
target(o,"d");
%OptimizeFunctionOnNextCall(target);
target(o,"c");
console.log(%ActiveTierIsTurbofan(target));
console.log(target(o,1));
console.log(%ActiveTierIsTurbofan(target));
