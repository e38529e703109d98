// `npm run bench:slow-paths`: what each slow path takes, beside the price that `--profile` puts on it.
import { readFileSync } from "node:fs";
import { splitArguments } from "../scripts/lib/arguments.ts";
import { buildEngine } from "../scripts/lib/engine.ts";
import { inProject } from "../scripts/lib/project.ts";
import type { EngineEvent, Profile } from "../web/api/types.d.ts";
import { refuseImport, Session } from "../web/engine/session.ts";

/** A loop's body, which uses `item` and `i`, and how item number `i` is made for the fast and for the slow path. */
type Case = [body: string, fast: string, slow: string];

const shapes = (count: number) =>
  `({ ...Object.fromEntries([..."abcdefgh".slice(0, i % ${count})].map((k) => [k, 0])), x: i })`;
const CASES: Record<string, Case> = {
  Polymorphic: ["sum += item.x", shapes(1), shapes(3)],
  Megamorphic: ["sum += item.x", shapes(1), shapes(8)],
  ManyKeys: ["sum += item.on[item.key]", `({ on: point, key: "x" })`, `({ on: point, key: i % 2 ? "x" : "y" })`],
  Dictionary: ["sum += item.x", "({ x: i, y: 0 })", "((o) => (delete o.y, o))({ x: i, y: 0 })"],
  HoleyElements: ["sum += item[1]", "[1, 2, 3]", "[1, 2, , 3]"],
  WidenedElements: ["sum += item[1]", "[1, 2, 3]", `(() => { const a = [1, 2, 3].slice(); a[2] = "x"; return a; })()`],
  SparseElements: ["sum += item[1]", "[1, 2, 3]", "((a) => ((a[100000] = 1), a))([1, 2, 3].slice())"],
  MissingElement: ["sum += item.of[item.at] ?? 0", "({ of: [1, 2], at: 1 })", "({ of: [1, 2], at: i % 2 ? -1 : 2 })"],
  MixedTypes: ["sum += item * 2", "i", `i % 2 ? i : "" + i`],
  ManyTargets: ["sum += item(i)", "functions[0]", "functions[i % 3]"],
  Runtime: ["sum += item.get(1)", "({ __proto__: getter })", "new Map([[1, 1]])"],
  Allocation: ["kept[i & 63] = item ? { x: i, y: i } : point", "false", "true"],
};

const TURNS = 1_000_000;
/** The fastest of many short parts is the one that nothing interrupted. */
const PARTS = 50;

function program(body: string, item: string, rounds: number): string {
  return `const point = { x: 1, y: 2 }, kept = Array(64).fill(point), getter = { get: (key) => key };
    const functions = [(x) => x & 1, (x) => x & 2, (x) => x & 3];
    const items = Array.from({ length: 64 }, (_, i) => ${item});
    function work(turns) {
      let sum = 0;
      for (let i = 0; i < turns; i++) { const item = items[i & 63]; ${body}; }
      return sum;
    }
    let best = Infinity;
    for (let part = 0; part < ${rounds * PARTS}; part++) {
      const start = performance.now();
      work(${TURNS / PARTS});
      best = Math.min(best, (performance.now() - start) * ${PARTS});
    }
    console.log(best);`;
}

const { values } = splitArguments("Usage: npm run bench:slow-paths -- [--no-build]", {
  "no-build": { type: "boolean" },
});
if (!values["no-build"]) await buildEngine(false);
const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));

async function eventsOf(text: string, flags: string[]): Promise<EngineEvent[]> {
  let lines = "";
  const session = new Session(engine, flags, "json", { write: (more) => (lines += more), loadModule: refuseImport });
  await session.run({ name: "case.js", text }, "js");
  return JSON.parse(`[${lines.trim().split("\n")}]`);
}

/** For one turn. */
async function nanoseconds(body: string, item: string, flags: string[] = []): Promise<number> {
  const events = await eventsOf(program(body, item, flags.length > 0 ? 5 : 15), flags);
  return (Number(events.find((event) => event.event === "console")?.text) * 1e6) / TURNS;
}

async function profile(body: string, item: string, flags: string[] = []): Promise<Profile> {
  return (await eventsOf(program(body, item, 1), ["--profile", ...flags])).at(-1) as Profile;
}

const rows: Record<string, { measured: number; priced: number }> = {};
const round = (value: number) => Math.round(value * 10) / 10;
const [plainBody, plainItem] = ["sum = (sum + item.x * 3) | 0", "({ x: i })"];
for (const [tier, flags] of Object.entries({ interpreter: ["--jitless"], baseline: ["--no-opt"], optimized: [] })) {
  const { functions } = await profile(plainBody, plainItem, flags);
  const work = functions.find((row) => row.function.name === "work") as Profile["functions"][number];
  const priced = ((work.milliseconds - work.compile_milliseconds) * 1e6) / TURNS;
  rows[`A turn, ${tier}`] = { measured: round(await nanoseconds(plainBody, plainItem, flags)), priced: round(priced) };
}
for (const [path, [body, fast, slow]] of Object.entries(CASES)) {
  const costs = (await profile(body, slow)).sites.flatMap((site) => site.costs).filter((cost) => cost.path === path);
  const priced = (costs.reduce((sum, cost) => sum + cost.milliseconds, 0) * 1e6) / TURNS;
  const measured = (await nanoseconds(body, slow)) - (await nanoseconds(body, fast));
  rows[path] = { measured: round(measured), priced: round(priced) };
}
console.log("Nanoseconds for one turn of a loop. For a slow path, beyond the same loop on the fast path.");
console.table(rows);
