// Installs whatever tools are missing, then runs a script with them:
//
//   node scripts/setup.mjs SCRIPT [ARGUMENT...]
//
// This file runs on the user's own Node, which may be as old as 20. SCRIPT gets Node 26, and so can be TypeScript.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const RUST = "1.96";
const NODE = 26;
const TRUNK = "0.21.14";
const BINARYEN = "121";
const TARGET = "wasm32-unknown-unknown";

const root = fileURLToPath(new URL("..", import.meta.url));
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jitscope");

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`Set-up failed: ${message}`);
  process.exit(1);
}

/** What a command prints, or nothing if it is missing or fails. @param {string[]} words */
function ask(...words) {
  const [command = "", ...args] = words;
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

/** @param {string} what @param {string[]} words */
function install(what, ...words) {
  const [command = "", ...args] = words;
  console.error(`Installing ${what}...`);
  const { status } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`could not install ${what}. The command was: ${words.join(" ")}`);
}

/** @param {string} directory */
function putOnPath(directory) {
  process.env.PATH = directory + delimiter + process.env.PATH;
}

/** @param {string} crate @param {string} program @param {string} version */
function provideCrate(crate, program, version) {
  const home = join(cache, `${program}-${version}`);
  if (!existsSync(join(home, "bin", program))) {
    // An unoptimized build is ready minutes sooner, and fast enough.
    const options = ["--locked", "--debug", "--config=profile.dev.debug=false", "--bin", program, "--root", home];
    install(`${program} ${version}`, "cargo", "install", `${crate}@${version}`, ...options);
  }
  putOnPath(join(home, "bin"));
}

function useRustup() {
  const minor = (/** @type {string | undefined} */ version) => Number(/\b1\.(\d+)/.exec(version ?? "")?.[1]);
  if (ask("rustup", "--version") === undefined || !(minor(ask("rustc", "--version")) >= minor(RUST))) return false;
  const isAdded = ask("rustup", "target", "list", "--installed")?.includes(TARGET);
  if (!isAdded && ask("rustup", "target", "add", TARGET) === undefined) return false;
  if (ask("cargo", "clippy", "--version") === undefined || ask("cargo", "fmt", "--version") === undefined) {
    install("clippy and rustfmt", "rustup", "component", "add", "clippy", "rustfmt");
  }
  const home = join(cache, "npm");
  const bin = join(home, "node_modules", ".bin");
  if (!ask(join(bin, "node"), "--version")?.startsWith(`v${NODE}.`) || !existsSync(join(bin, "wasm-opt"))) {
    mkdirSync(home, { recursive: true });
    // The `node` package fetches its binary in an install script.
    const dependencies = { node: String(NODE), binaryen: BINARYEN };
    writeFileSync(join(home, "package.json"), JSON.stringify({ dependencies, allowScripts: { node: true } }));
    install(`Node ${NODE} and Binaryen`, "npm", "install", "--prefix", home);
  }
  putOnPath(bin);
  provideCrate("trunk", "trunk", TRUNK);
  return true;
}

function useConda() {
  const home = join(cache, "conda");
  const parts = ["bin/cargo", "bin/trunk", "bin/wasm-opt", "bin/node", `lib/rustlib/${TARGET}`];
  if (!parts.every((part) => existsSync(join(home, part)))) {
    if (ask("micromamba", "--version") === undefined) return false;
    rmSync(home, { recursive: true, force: true });
    const packages = [`rust=${RUST}.0`, `rust-std-${TARGET}=${RUST}.0`, "trunk", "binaryen", `nodejs=${NODE}`];
    const options = ["--yes", "--quiet", "--prefix", home, "--override-channels", "--channel", "conda-forge"];
    install(`Rust ${RUST}, Trunk, Binaryen and Node ${NODE}`, "micromamba", "create", ...options, ...packages);
  }
  putOnPath(join(home, "bin"));
  return true;
}

function provideNodeModules() {
  const stamp = join(root, "node_modules", ".installed-from");
  const lock = createHash("sha256")
    .update(readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // Without scripts, this package's own `prepare` cannot start set-up again.
  install("npm packages", "npm", "ci", "--ignore-scripts", "--include=dev", "--no-dry-run", "--no-audit");
  writeFileSync(stamp, lock);
}

const isPrepare = process.env.npm_lifecycle_event === "prepare";
const isInstall = isPrepare && process.env.npm_command !== "pack" && process.env.npm_command !== "publish";
// npm runs `prepare` at any `npm install` in a clone, but only a package needs the build.
if (isInstall && resolve(process.env.INIT_CWD ?? root) === resolve(root)) process.exit(0);
// An install from git builds in a folder that npm then deletes.
if (isInstall) process.env.CARGO_TARGET_DIR ??= join(cache, "target");

// A machine stays on the route that it first took, since a change of compiler rebuilds everything.
const routes = existsSync(join(cache, "conda")) ? [useConda, useRustup] : [useRustup, useConda];
if (!routes.some((route) => route())) {
  fail(
    `jitscope needs one of these:
  - rustup with Rust ${RUST} or later: install it from https://rustup.rs, or run \`rustup update stable\`
  - micromamba: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`,
  );
}
const bindgen = /^wasm-bindgen = "=(.+)"/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"))?.[1];
provideCrate("wasm-bindgen-cli", "wasm-bindgen", bindgen ?? fail("Cargo.toml does not pin wasm-bindgen"));
if (!isInstall) provideNodeModules();

const script = spawn("node", process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) process.on(signal, () => script.kill(signal));
script.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
