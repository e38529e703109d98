// Object strict gets null: a guard fails with "not a JavaScript object".
const o={},p={};
function target(a,b) { return a===b; }
%PrepareFunctionForOptimization(target);
target(o,p);
target(o,o);
%OptimizeFunctionOnNextCall(target);
target(o,p);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(null,o));
console.log(%ActiveTierIsTurbofan(target));
