// Oddball gets string: a guard fails with "not a Number or Oddball".
function target(a,b) { return a*b; }
%PrepareFunctionForOptimization(target);
target(true,2);
target(2.5,null);
%OptimizeFunctionOnNextCall(target);
target(true,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("3",2));
console.log(%ActiveTierIsTurbofan(target));
