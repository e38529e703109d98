// Even a constant array has its map checked.
const l=[1,2];l.push(1);
function target() { return l[0] }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
try { target(l.push(1.5)); } catch {}
console.log(%ActiveTierIsTurbofan(target));
