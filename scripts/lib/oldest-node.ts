// Finds or installs the oldest Node that the package supports, for its tests.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { fail, onPath, run } from "./project.ts";

export const OLDEST_NODE = manifest.engines.node.replace(">=", "");

const home = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jitscope", `node-${OLDEST_NODE}`);

function find(): string | undefined {
  const isOldest = (path: string) => String(spawnSync(path, ["--version"]).stdout).startsWith(`v${OLDEST_NODE}.`);
  return [...onPath("node"), join(home, "node_modules/.bin/node")].find(isOldest);
}

export function provideOldestNode(): string {
  if (find() === undefined) {
    console.error(`Installing Node ${OLDEST_NODE}...`);
    mkdirSync(home, { recursive: true });
    // The `node` package fetches its binary in an install script.
    const wanted = { dependencies: { node: OLDEST_NODE }, allowScripts: { node: true } };
    writeFileSync(join(home, "package.json"), JSON.stringify(wanted));
    run("npm", "install", "--prefix", home);
  }
  return find() ?? fail(`Put Node ${OLDEST_NODE} somewhere on PATH.`);
}
