// Times cases inside the engine. A case takes a size, makes its input, and gives the function to time. That function
// gives the same result every time, perhaps in a promise, or `undefined` if the engine lacks what it needs.

/** Runs the work in ever larger batches until the time is up. The times are in microseconds for one run. */
async function time(work, milliseconds) {
  const start = Date.now();
  let last = work();
  const isAsync = last instanceof Promise;
  const first = String(await last);
  if (first === "undefined") return undefined;
  let [runs, now] = [1, Date.now()];
  let half = { runs: 0, now: start };
  while (now - start < milliseconds) {
    if (now - start <= milliseconds / 2) half = { runs, now };
    const batch = Math.ceil(runs / 8);
    if (isAsync) for (let turn = 0; turn < batch; turn++) last = await work();
    else last = repeat(work, batch);
    [runs, now] = [runs + batch, Date.now()];
  }
  const [mean, warm] = [(now - start) / runs, (now - half.now) / (runs - half.runs)];
  return { mean: mean * 1000, warm: warm * 1000, result: `${first} ${await last}` };
}

function repeat(work, runs) {
  let result;
  for (let turn = 0; turn < runs; turn++) result = work();
  return result;
}

export async function run(cases, { pattern, size, milliseconds }) {
  const report = {};
  for (const [name, prepare] of Object.entries(cases).filter(([key]) => new RegExp(pattern).test(key))) {
    try {
      report[name] = (await time(prepare(size), milliseconds)) ?? "absent";
    } catch (error) {
      report[name] = String(error);
    }
  }
  print(`result: ${JSON.stringify(report)}`);
}
