// One +, so one feedback slot for every caller.
//zh 只有一个 +，所以所有调用者共用一个反馈槽。
function add(a, b) {
  return a + b;
}
//+ function join(a, b) {
//+   return a + b;
//+ }

// Optimizes add for what it has seen, then makes the call.
//zh 按已经见过的类型优化 add，然后再调用它。
function attempt(a, b) {
  %PrepareFunctionForOptimization(add);
  %OptimizeFunctionOnNextCall(add);
  console.log(add(a, b));
}

%PrepareFunctionForOptimization(add);
add(1, 2);
attempt(3, 4);
attempt(0.5, 4);
attempt(5, 6);
attempt("to", "fu"); //-
//+ console.log(join("to", "fu"));
attempt(7, 1.5);
