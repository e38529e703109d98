// Makes the built-ins that are written in JavaScript fit for a linter.
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tmpdir } from "node:os";
import { inProject } from "./project.ts";

/** `%Call(` becomes `$Call(`, and `.#name`, which needs no class there, `.$name`. Lines and columns stay as they are. */
function standardize(source: string): string {
  // The engine finds each top-level function by its name, so none of them is unused.
  const names = source.match(/(?<=^(?:async )?function\*? )[\w$]+/gm) ?? [];
  return `${source.replace(/%(?=[A-Z]\w*\()|#(?=\w)/g, "$$")}\nvoid [${names.join(", ")}];\n`;
}

/** Returns a folder of copies in standard JavaScript, which lasts as long as this process. */
export function copySelfHosted(): string {
  const folder = mkdtempSync(join(tmpdir(), "jitscope-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  for (const path of globSync("crates/builtins/src/**/*.js", { cwd: inProject() })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), standardize(readFileSync(inProject(path), "utf8")));
  }
  return folder;
}
