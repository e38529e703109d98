// A string stored in a summed array deopts at the map check, not at the addition.
const l=[1,2,3];l.push(4);
function target(a) { let s=0;for(let i=0;i<a.length;i++)s+=a[i];return s }
%PrepareFunctionForOptimization(target);
target(l);
target(l);
%OptimizeFunctionOnNextCall(target);
target(l);
console.log(%ActiveTierIsTurbofan(target));
try { target((l[1]='x',l)); } catch {}
console.log(%ActiveTierIsTurbofan(target));
