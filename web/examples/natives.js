// V8's %Natives steer the JIT by hand, with no warm-up loop.
//zh V8 的 %内部函数可以手动控制 JIT，不需要预热循环。
function half(n) {
  return n / 2;
}

%PrepareFunctionForOptimization(half);
half(4);
half(10);
%OptimizeFunctionOnNextCall(half);
console.log(half(8), "optimized:", %ActiveTierIsTurbofan(half));

// Every result so far was an integer.
//zh 到目前为止，结果都是整数。
console.log(half(7), "optimized:", %ActiveTierIsTurbofan(half));

console.log("same shape:", %HaveSameMap({ a: 1, b: 2 }, { b: 2, a: 1 }));
