// Array index of doubles: a guard fails with "wrong map".
function target(a,v) { return a.indexOf(v); }
%PrepareFunctionForOptimization(target);
target([1,2],2);
target([3,4],5);
%OptimizeFunctionOnNextCall(target);
target([1,2],2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1.5,2],2));
console.log(%ActiveTierIsTurbofan(target));
