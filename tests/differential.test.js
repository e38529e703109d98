import assert from "node:assert/strict";
import { test } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { execute } from "./support/command.js";

test("generated programs print the same in every tier as in Node", async () => {
  const { status, stdout, stderr } = await execute(process.execPath, [
    inProject("tests/differential/run.ts"),
    "--count=700",
  ]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^700 programs, 0 mismatches/);
  assert.doesNotMatch(stdout, / 0 (?!mismatches)/, "a tier never ran");
});
