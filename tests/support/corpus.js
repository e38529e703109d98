// The programs with recorded results, and a way to test them against a list of known failures.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { after, describe, it } from "node:test";
import { inProject } from "../../scripts/lib/project.ts";
import { KnownFailures } from "./known-failures.ts";

export const TIMEOUT = 120_000;

/** Each program in a folder of tests/, with the content of the file beside it that has this ending. */
export function readCorpus(folder, ending) {
  const names = readdirSync(inProject("tests", folder)).filter((name) => /\.[jt]s$/.test(name));
  return names.map((name) => {
    const path = inProject("tests", folder, name);
    return { name, path, recorded: readFileSync(path.replace(/\.[jt]s$/, ending), "utf8") };
  });
}

/** The `gc-*` programs prove little unless a leak would exhaust the heap. */
export function limitsFor(name) {
  return name.startsWith("gc-") ? ["--max-heap-size=256"] : [];
}

/** Fails with the first line that differs, which makes a short reason for a list of known failures. */
export function assertSameOutput(actual, expected) {
  const [got, wanted] = [actual.split("\n"), expected.split("\n")];
  const line = [...wanted, undefined].findIndex((text, index) => text !== got[index]);
  assert.equal(line, -1, `line ${line + 1} is ${JSON.stringify(got[line])}, not ${JSON.stringify(wanted[line])}`);
}

/** A case must pass unless it is listed, and must fail if it is. UPDATE_KNOWN_FAILURES=1 rewrites the list. */
export function describeCases(suite, cases) {
  const known = new KnownFailures(suite);
  const isUpdating = Boolean(process.env.UPDATE_KNOWN_FAILURES);
  describe(suite, { concurrency: availableParallelism() }, () => {
    if (isUpdating) after(() => known.save());
    for (const [name, check] of cases) {
      it(name, { todo: known.has(name) && "a known failure" }, async () => {
        const failure = await check().then(
          () => undefined,
          (error) => error,
        );
        if (isUpdating) return known.record(name, failure?.message);
        if (failure) throw failure;
        if (known.has(name)) mended.push(name);
      });
    }
  });
  const mended = [];
  it(`${known.path} lists no case that passes`, () => assert.deepEqual(mended, []));
}
