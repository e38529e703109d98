import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inProject } from "../../scripts/lib/project.ts";
import { TIMEOUT } from "./corpus.js";

export const COMMAND = inProject("build/jitscope.js");

/** Runs a program to its end. `status` is a number, or the signal that ended it. */
export function execute(file, args, { input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(file, args, { timeout: TIMEOUT, maxBuffer: Infinity, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

export function jitscope(args, options) {
  return execute(process.execPath, [COMMAND, ...args], options);
}

/** A folder with these files, which lasts as long as the test. */
export function folderWith(test, files) {
  const folder = mkdtempSync(join(tmpdir(), "jitscope-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
