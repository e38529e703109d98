// A site that accepts any closure of one function deopts on another function.
const mk=()=>()=>1, f=mk(), g=mk(); %PrepareFunctionForOptimization(f); %PrepareFunctionForOptimization(g); let n=0;
function target(a) { return a() }
%PrepareFunctionForOptimization(target);
target(n++%2?f:g);
target(n++%2?f:g);
%OptimizeFunctionOnNextCall(target);
target(n++%2?f:g);
console.log(%ActiveTierIsTurbofan(target));
try { target(()=>2); } catch {}
console.log(%ActiveTierIsTurbofan(target));
