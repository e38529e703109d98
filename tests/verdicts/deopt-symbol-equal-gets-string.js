// Symbol equal gets string: a guard fails with "not a Symbol".
const s=Symbol(),t=Symbol();
function target(a,b) { return a===b; }
%PrepareFunctionForOptimization(target);
target(s,t);
target(s,s);
%OptimizeFunctionOnNextCall(target);
target(s,t);
console.log(%ActiveTierIsTurbofan(target));
console.log(target("a","b"));
console.log(%ActiveTierIsTurbofan(target));
