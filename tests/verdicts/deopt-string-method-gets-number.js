// String method gets number: a guard fails with "not a String".
function target(s) { return s.charCodeAt(0); }
%PrepareFunctionForOptimization(target);
target("abc");
target("d");
%OptimizeFunctionOnNextCall(target);
target("abc");
console.log(%ActiveTierIsTurbofan(target));
console.log(target({charCodeAt(){return 1}}));
console.log(%ActiveTierIsTurbofan(target));
