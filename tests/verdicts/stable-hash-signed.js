// Hash signed: the optimized code stays.
function target(s) { let h=0; for (let i=0;i<s.length;i++) h=(h*31+s.charCodeAt(i))|0; return h; }
%PrepareFunctionForOptimization(target);
target("ab");
target("cd");
%OptimizeFunctionOnNextCall(target);
target("ab");
console.log(%ActiveTierIsTurbofan(target));
console.log(target("a much longer text"));
console.log(%ActiveTierIsTurbofan(target));
