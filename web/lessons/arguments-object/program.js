let lastCall;

function larger() {
  // Kept for debugging, so the object has to exist. //-
  //zh 为了调试而保存它，所以这个对象必须真的创建出来。 //-
  lastCall = arguments; //-
  //+ // Keep what you need from it, not the object itself.
  //+ //zh 只保存需要的信息，不保存对象本身。
  //+ lastCall = arguments.length;
  return arguments[0] > arguments[1] ? arguments[0] : arguments[1];
}

function largest(count) {
  let best = 0;
  for (let i = 0; i < count; i++) best = larger(best, i % 999);
  return best;
}

for (let i = 0; i < 2000; i++) largest(1000);
console.log(largest(1000));
