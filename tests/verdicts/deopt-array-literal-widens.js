// Pushing a fraction onto a fresh array of integers deopts.
function target(a) { const l=[];l.push(a);return l }
%PrepareFunctionForOptimization(target);
target(1);
target(1);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
try { target(1.5); } catch {}
console.log(%ActiveTierIsTurbofan(target));
