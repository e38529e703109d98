// `npm test`: every check, the quick ones first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { provideChromium, provideFirefox } from "./lib/browser.ts";
import { fail, inProject, run } from "./lib/project.ts";
import { copySelfHosted } from "./lib/self-hosted.ts";

const tool = (name: string, ...args: string[]) => run(`node_modules/.bin/${name}`, ...args);
const clippy = (...args: string[]) => run("cargo", "clippy", "--quiet", "--locked", ...args, "--", "--deny=warnings");
const SCRIPT_FOLDERS = ["bench", "scripts", "tests", "web"];

/** The release build mostly keeps one core busy, so it starts first and the steps before it use the others. */
function startBuild(): Promise<unknown[]> {
  const build = spawn(process.execPath, [inProject("scripts/build.ts")], { stdio: "inherit" });
  process.on("exit", () => build.kill());
  return once(build, "exit");
}

const STEPS: Record<string, () => unknown> = {
  format() {
    run("cargo", "fmt", "--all", "--check");
    tool("prettier", "--check", "--log-level=warn", "index.html", ...SCRIPT_FOLDERS);
  },
  lint() {
    tool("oxlint", "--deny-warnings", "--config=.oxlintrc.json", ...SCRIPT_FOLDERS, copySelfHosted());
    clippy("--workspace", "--all-targets");
    clippy("--package=host", "--package=inspector", "--package=playground", "--target=wasm32-unknown-unknown");
  },
  rust: () => run("cargo", "test", "--quiet", "--locked", "--workspace"),
  async build() {
    const [status] = (await building) ?? [];
    if (status !== 0) fail("The build failed.");
  },
  // The benchmarks' older TypeScript has a command of the same name.
  types: () => run("node_modules/typescript/bin/tsc"),
  product() {
    provideChromium();
    provideFirefox();
    run("node", "--test", "--test-concurrency=2", "--test-timeout=900000", "--test-reporter=dot", "tests/*.test.js");
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const building = wanted.includes("build") ? startBuild() : undefined;
for (const name of wanted) {
  const step = STEPS[name] ?? fail(`There is no step ${name}. The steps are: ${Object.keys(STEPS).join(", ")}.`);
  console.log(`== ${name}`);
  console.time(name);
  await step();
  console.timeEnd(name);
}
