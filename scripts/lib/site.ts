// Builds the static site into dist/. The engine must have been built.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { readLessons } from "./lessons.ts";
import { buildServiceWorker } from "./offline.ts";
import { inProject, run } from "./project.ts";

const BUNDLE = { absWorkingDir: inProject(), bundle: true, minify: true, logLevel: "warning" } satisfies BuildOptions;

function digest(content: Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/** Trunk names most files after their content, but not those that a script loads by itself. */
function publish(name: string, content: Uint8Array = readFileSync(inProject("build", name))): string {
  const path = `engine/${name.replace(".", `-${digest(content)}.`)}`;
  writeFileSync(inProject("build/web", path), content);
  return JSON.stringify(path);
}

export async function buildSite(quick: boolean): Promise<void> {
  rmSync(inProject("build/web"), { recursive: true, force: true });
  mkdirSync(inProject("build/web/engine"), { recursive: true });
  const [inspectorWorker] = (await build({ ...BUNDLE, entryPoints: ["web/inspector/worker.ts"], write: false }))
    .outputFiles;
  await build({
    ...BUNDLE,
    entryPoints: { main: "web/page/main.ts", style: "web/style/style.css" },
    outdir: "build/web",
    format: "esm",
    loader: { ".svg": "dataurl" },
    define: {
      ENGINE_FILE: publish("engine.wasm"),
      WORKER_FILE: publish("worker.js"),
      INSPECTOR_FILE: publish("inspector.wasm"),
      INSPECTOR_WORKER_FILE: publish("inspector-worker.js", inspectorWorker?.contents),
      LESSONS_FILE: publish("lessons.json", Buffer.from(JSON.stringify(readLessons()))),
    },
  });
  // Trunk is kept offline so that it uses the tools on PATH, and it passes that on to Cargo.
  run("cargo", "fetch", "--quiet");
  run("trunk", "build", "--log=warn", quick ? "--cargo-profile=quick" : "--release");
  // Many hosts serve no dot files, and the service worker would fail on one that it could not fetch.
  rmSync(inProject("dist/.trunk-lock"), { force: true });
  await buildServiceWorker(inProject("dist"));
}
