// Modulo zero: a guard fails with "division by zero".
function target(a,b) { return a%b; }
%PrepareFunctionForOptimization(target);
target(7,2);
target(9,4);
%OptimizeFunctionOnNextCall(target);
target(7,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(7,0));
console.log(%ActiveTierIsTurbofan(target));
