// `npm install` from a git URL, with the real npm, manifest and set-up script. The tools and the build are stand-ins,
// because the real ones take many minutes.
import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { execute, folderWith } from "./support/command.js";

const read = (path) => readFileSync(inProject(path), "utf8");
const BINDGEN = /^wasm-bindgen = "=(.+)"/m.exec(read("Cargo.toml"))[1];
const CONDA = `cache/jitscope/conda-${/^rust-version = "(.+)"/m.exec(read("Cargo.toml"))[1]}`;
const TOOLS = ["cargo", "trunk", "wasm-opt"].map((tool) => `${CONDA}/bin/${tool}`);

const BUILD = `import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
  appendFileSync(process.env.BUILD_LOG, process.env.CARGO_TARGET_DIR + "\\n");
  mkdirSync("build", { recursive: true });
  writeFileSync("build/jitscope.js", "#!/usr/bin/env node\\nconsole.log('built');");`;

it("builds once in an install from git, with the cached tools, and not at all in a clone", async (test) => {
  const root = folderWith(test, {
    "clone/package.json": JSON.stringify({ ...JSON.parse(read("package.json")), devDependencies: {} }),
    ...Object.fromEntries(
      ["Cargo.toml", ".gitignore", "scripts/setup.ts", "scripts/lib/project.ts"].map((path) => [
        `clone/${path}`,
        read(path),
      ]),
    ),
    "clone/scripts/build.ts": BUILD,
    ...Object.fromEntries(TOOLS.map((tool) => [tool, "#!/bin/sh\nexit 1\n"])),
    [`${CONDA}/lib/rustlib/wasm32-unknown-unknown`]: "",
    [`cache/jitscope/wasm-bindgen-${BINDGEN}/bin/wasm-bindgen`]: "",
    "user/package.json": "{}",
    "builds.log": "",
  });
  for (const tool of TOOLS) chmodSync(join(root, tool), 0o755);
  // What `npm test` has set is not for a user's npm.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|CARGO_TARGET_DIR)/.test(name));
  const env = { ...Object.fromEntries(inherited), XDG_CACHE_HOME: `${root}/cache`, BUILD_LOG: `${root}/builds.log` };
  async function shell(folder, script) {
    const { status, stdout, stderr } = await execute("sh", ["-ec", script], { cwd: join(root, folder), env });
    assert.equal(status, 0, stderr);
    return stdout;
  }
  const builds = () => readFileSync(env.BUILD_LOG, "utf8");

  await shell("clone", "git init; git add .; git -c user.name=test -c user.email=test@example.com commit -m test");
  await shell("clone", "npm install --offline");
  assert.equal(builds(), "");
  await shell("user", `npm install --offline git+file://${root}/clone`);
  assert.equal(builds(), `${root}/cache/jitscope/target\n`);
  assert.equal(await shell("user", "node_modules/.bin/jitscope"), "built\n");
});
