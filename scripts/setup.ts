// Installs whatever tools are missing, then runs a script with them:
//
//   node scripts/setup.ts SCRIPT [ARGUMENT...]
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { inProject } from "./lib/project.ts";

const TRUNK = "0.22.1";
const BINARYEN = "132";
const TARGET = "wasm32-unknown-unknown";

const root = inProject();
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jitscope");

function fail(message: string): never {
  console.error(`Set-up failed: ${message}`);
  process.exit(1);
}

/** What a command prints, or nothing if it is missing or fails. */
function ask(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

function install(what: string, command: string, ...args: string[]): void {
  console.error(`Installing ${what}...`);
  const { status } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`could not install ${what}. The command was: ${command} ${args.join(" ")}`);
}

function putOnPath(directory: string): void {
  process.env.PATH = directory + delimiter + process.env.PATH;
}

function provideCrate(crate: string, program: string, version: string): void {
  const home = join(cache, `${program}-${version}`);
  if (!existsSync(join(home, "bin", program))) {
    // An unoptimized build is ready minutes sooner, and fast enough.
    const options = ["--locked", "--debug", "--config=profile.dev.debug=false", "--bin", program, "--root", home];
    install(`${program} ${version}`, "cargo", "install", `${crate}@${version}`, ...options);
  }
  putOnPath(join(home, "bin"));
}

function fromManifest(pattern: RegExp): string {
  return pattern.exec(readFileSync(inProject("Cargo.toml"), "utf8"))?.[1] ?? fail(`Cargo.toml has no ${pattern}`);
}

const RUST = fromManifest(/^rust-version = "(.+)"/m);
const condaHome = join(cache, `conda-${RUST}`);

function useRustup(): boolean {
  const minor = (version: string | undefined) => Number(/\b1\.(\d+)/.exec(version ?? "")?.[1]);
  if (ask("rustup", "--version") === undefined || !(minor(ask("rustc", "--version")) >= minor(RUST))) return false;
  const isAdded = ask("rustup", "target", "list", "--installed")?.includes(TARGET);
  if (!isAdded && ask("rustup", "target", "add", TARGET) === undefined) return false;
  if (ask("cargo", "clippy", "--version") === undefined || ask("cargo", "fmt", "--version") === undefined) {
    install("clippy and rustfmt", "rustup", "component", "add", "clippy", "rustfmt");
  }
  const home = join(cache, `binaryen-${BINARYEN}`);
  const bin = join(home, "node_modules", ".bin");
  if (!existsSync(join(bin, "wasm-opt"))) {
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, "package.json"), JSON.stringify({ dependencies: { binaryen: BINARYEN } }));
    install(`Binaryen ${BINARYEN}`, "npm", "install", "--prefix", home);
  }
  putOnPath(bin);
  provideCrate("trunk", "trunk", TRUNK);
  return true;
}

function useConda(): boolean {
  const parts = ["bin/cargo", "bin/trunk", "bin/wasm-opt", `lib/rustlib/${TARGET}`];
  if (!parts.every((part) => existsSync(join(condaHome, part)))) {
    if (ask("micromamba", "--version") === undefined) return false;
    rmSync(condaHome, { recursive: true, force: true });
    const packages = [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`, "trunk", "binaryen"];
    const options = ["--yes", "--quiet", "--prefix", condaHome, "--override-channels", "--channel", "conda-forge"];
    install(`Rust ${RUST}, Trunk and Binaryen`, "micromamba", "create", ...options, ...packages);
  }
  putOnPath(join(condaHome, "bin"));
  return true;
}

function provideNodeModules(): void {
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
const routes = existsSync(condaHome) ? [useConda, useRustup] : [useRustup, useConda];
if (!routes.some((route) => route())) {
  fail(
    `jitscope needs one of these:
  - rustup with Rust ${RUST} or later: install it from https://rustup.rs, or run \`rustup update stable\`
  - micromamba: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`,
  );
}
provideCrate("wasm-bindgen-cli", "wasm-bindgen", fromManifest(/^wasm-bindgen = "=(.+)"/m));
if (!isInstall) provideNodeModules();

const script = spawn(process.execPath, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => script.kill(signal));
script.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
