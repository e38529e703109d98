// Builds the engine, the inspector and the scripts that run them, into build/.
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { inProject, run } from "./project.ts";

const TARGET = "wasm32-unknown-unknown";

/** `level` is for wasm-opt. Higher ones take minutes, and compress worse. Fewer locals make for smaller host frames. */
const MODULES = [
  { crate: "host", name: "engine", bindings: "bindings", level: "-O1" },
  { crate: "inspector", name: "inspector", bindings: "inspector-bindings", level: "--coalesce-locals" },
];
type Module = (typeof MODULES)[number];

/** Turns Cargo's output into the final module, unless that has been done for these very bytes. */
function finish({ crate, level }: Module, compiled: string, directory: string, quick: boolean): void {
  const stamp = join(directory, "made-from");
  const inputs = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(import.meta.filename));
  const hash = inputs.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  run("wasm-bindgen", "--target=no-modules", "--out-dir", directory, compiled);
  // wasm-opt also drops the function names, which a quick build keeps for profiles and crash reports.
  const wasm = join(directory, `${crate}_bg.wasm`);
  // In the order of their names, the copies of a generic function are neighbours, and the module compresses 6% better.
  if (!quick) run("wasm-opt", level, "--reorder-functions-by-name", wasm, "-o", wasm);
  writeFileSync(stamp, hash);
}

/**
 * wasm-bindgen's glue holds one instance for ever. Wrapped in a function it gives as many as we like, and each is
 * collected whole, with no need for finalizers.
 */
function writeBindings({ crate, bindings }: Module, directory: string): void {
  const glue = readFileSync(join(directory, `${crate}.js`), "utf8");
  const types = readFileSync(join(directory, `${crate}.d.ts`), "utf8");
  const factory = `export default function () {\nconst FinalizationRegistry = undefined;\n${glue}return wasm_bindgen;\n}\n`;
  writeFileSync(inProject(`build/${bindings}.js`), factory);
  writeFileSync(inProject(`build/${bindings}.d.ts`), `${types}\nexport default function (): typeof wasm_bindgen;\n`);
}

async function bundle(): Promise<void> {
  const common = { absWorkingDir: inProject(), outdir: "build", bundle: true };
  rmSync(inProject("build/chunks"), { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: { jitscope: "web/cli/main.ts", node: "web/api/node.ts", "node-worker": "web/engine/node-worker.ts" },
    format: "esm",
    platform: "node",
    target: "node26",
    // The server, and the parts of Node that it needs, load only for --serve.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  });
  chmodSync(inProject("build/jitscope.js"), 0o755);
  await build({ ...common, entryPoints: ["web/api/browser.ts"], format: "esm" });
  await build({ ...common, entryPoints: ["web/engine/worker.ts"], minify: true });
}

export async function buildEngine(quick: boolean): Promise<void> {
  const profile = quick ? "quick" : "release";
  // One command, so that both share the build of what they depend on.
  run(
    "cargo",
    "build",
    ...MODULES.map(({ crate }) => `--package=${crate}`),
    `--target=${TARGET}`,
    `--profile=${profile}`,
  );
  const output = inProject(process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile);
  mkdirSync(inProject("build"), { recursive: true });
  for (const module of MODULES) {
    const { crate, name } = module;
    const finished = join(output, `${name}-module`);
    finish(module, join(output, `${crate}.wasm`), finished, quick);
    writeBindings(module, finished);
    // A command that starts meanwhile must not see half a module.
    copyFileSync(join(finished, `${crate}_bg.wasm`), inProject(`build/${name}.partial`));
    renameSync(inProject(`build/${name}.partial`), inProject(`build/${name}.wasm`));
  }
  await bundle();
}
