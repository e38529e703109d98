// Twelve additions, each with a bet of its own.
//zh 十二个加法，每个都各自下注。
function nudge(v) {
  return [
    v[0] + 1, v[1] + 1, v[2] + 1, v[3] + 1,
    v[4] + 1, v[5] + 1, v[6] + 1, v[7] + 1,
    v[8] + 1, v[9] + 1, v[10] + 1, v[11] + 1,
  ];
}

// Twelve readings and their unit. Each starts as a placeholder.
//zh 十二个读数和它们的单位。每个读数一开始都是占位值。
const readings = [...Array(12).fill(0), "mm"]; //-
//+ const readings = [...Array(12).fill(NaN), "mm"];

%PrepareFunctionForOptimization(nudge);
for (let i = 0; i < 12; i++) {
  for (let turn = 0; turn < 20; turn++) nudge(readings);
  // Skips the wait that would make nudge hot again.
  //zh 跳过让 nudge 再次变热所需的等待。
  %PrepareFunctionForOptimization(nudge);
  %OptimizeFunctionOnNextCall(nudge);
  nudge(readings);
  readings[i] = 1.5;
}
console.log(nudge(readings).join(" "));
