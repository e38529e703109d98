// A list of the cases that are known to fail, one a line: the name, two spaces, and the reason.
import { readFileSync, writeFileSync } from "node:fs";
import { inProject } from "../../scripts/lib/project.ts";

export class KnownFailures {
  readonly path: string;
  readonly #reasons: Map<string, string>;

  constructor(suite: string) {
    this.path = `tests/known-failures/${suite}.txt`;
    const lines = readFileSync(inProject(this.path), "utf8").matchAll(/^(.+?) {2}(.*)$/gm);
    this.#reasons = new Map([...lines].map(([, name = "", reason = ""]) => [name, reason]));
  }

  has(name: string): boolean {
    return this.#reasons.has(name);
  }

  /** No failure means that the case passed. A reason that is already listed is kept. */
  record(name: string, failure: string | undefined): void {
    if (failure === undefined) this.#reasons.delete(name);
    else if (!this.has(name)) this.#reasons.set(name, failure.replace(/\s+/g, " ").slice(0, 200));
  }

  save(): void {
    const lines = [...this.#reasons].map(([name, reason]) => `${name}  ${reason}\n`);
    writeFileSync(inProject(this.path), lines.toSorted().join(""));
  }
}
