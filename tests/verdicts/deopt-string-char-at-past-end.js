// String char at past end: a guard fails with "out of bounds".
function target(s,i) { return s.charAt(i); }
%PrepareFunctionForOptimization(target);
target("abc",0);
target("abc",1);
%OptimizeFunctionOnNextCall(target);
target("abc",0);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("abc",5));
console.log(%ActiveTierIsTurbofan(target));
