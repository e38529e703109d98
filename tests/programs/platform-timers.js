// The order of timers, immediates and microtasks, and the ways to stop them.
const log = (text) => () => console.log(text);
setTimeout(() => {
  setTimeout(log("timeout from a timer"), 20);
  setImmediate((a, b) => { console.log("immediate from a timer", a, b); queueMicrotask(log("its microtask")); }, 1, 2);
  setImmediate(log("second immediate"));
  clearImmediate(setImmediate(log("never")));
}, 30);
setTimeout(log("no delay"));
setTimeout(log("negative delay"), -5);
setTimeout(log("text delay"), "10");
queueMicrotask(log("microtask"));
clearTimeout(setTimeout(log("never"), 1));
clearTimeout(+setTimeout(log("never"), 1));
clearInterval(String(+setInterval(log("never"), 1)));
clearTimeout(undefined); clearTimeout(null); clearTimeout({});
console.log(setInterval(log("never"), 1e6).unref().hasRef());

setTimeout(() => {
  let ticks = 0;
  const interval = setInterval(function () {
    console.log("tick", ++ticks, this === interval);
    if (ticks < 3) return;
    clearInterval(interval);
    let fired = false, runs = 0;
    const again = setTimeout(() => { fired = true; console.log("run", ++runs); if (runs < 2) again.refresh(); }, 20);
    (function spin() { if (fired) console.log("immediates let a timer through"); else setImmediate(spin); })();
  }, 2);
}, 200);
for (const callback of [undefined, "code", {}]) {
  try { setTimeout(callback); } catch (error) { console.log(error.name, error.message); }
}
const before = performance.now();
setTimeout(() => console.log(performance.now() - before > 90), 120);
