// Cold store: a guard fails with "Insufficient type feedback for generic named access".
function target(o,c) { if (c) o.x=2; return 1; }
%PrepareFunctionForOptimization(target);
target({x:1},false);
target({x:1},false);
%OptimizeFunctionOnNextCall(target);
target({x:1},false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target({x:1},true));
console.log(%ActiveTierIsTurbofan(target));
