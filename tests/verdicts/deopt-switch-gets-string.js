// Switch gets string: a guard fails with "not a Smi".
function target(a) { switch(a){case 1:return 1;case 2:return 2;default:return 0} }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
target(3);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("x"));
console.log(%ActiveTierIsTurbofan(target));
