// Each deopt widens one guess, and the function is compiled again.
//zh 每次去优化都会放宽一个推测，然后函数被重新编译。
function bump(a, b, c, d) {
  return [a + 1, b + 1, c + 1, d + 1];
}

// This breaks one more guess each time. With --max-deopts=3,
// jitscope gives up at the third. Today's V8 has no such limit.
//zh 这里每次都多打破一个推测。本示例设置了 --max-deopts=3，
//zh 达到上限后 jitscope 就会放弃。如今的 V8 没有这个限制。
const values = [1, 1, 1, 1];
%PrepareFunctionForOptimization(bump);
bump(...values);
for (let i = 0; i < values.length; i++) {
  %OptimizeFunctionOnNextCall(bump);
  bump(...values);
  values[i] = "text";
  bump(...values);
}
