// Cold throw: a guard fails with "Insufficient type feedback for binary operation".
function target(c) { try { if (c) throw 1; return 0; } catch (e) { return e+1; } }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(true));
console.log(%ActiveTierIsTurbofan(target));
