// Where things are, and how the scripts run other programs.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** An absolute path, from the project's root. */
export function inProject(...parts: string[]): string {
  return resolve(import.meta.dirname, "../..", ...parts);
}

/** An absolute path, from where the user typed `npm run`. */
export function fromUser(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

/** Every program on PATH that has one of these names. */
export function onPath(...names: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter((path) => existsSync(path));
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root, and ends the script if it fails. */
export function run(command: string, ...args: string[]): void {
  const { status, error } = spawnSync(command, args, { cwd: inProject(), stdio: "inherit" });
  if (status !== 0) fail(`Failed: ${[command, ...args].join(" ")}${error ? `\n${error.message}` : ""}`);
}
