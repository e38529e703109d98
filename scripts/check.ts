// `npm test`: every check, the quick ones first.
import { provideChromium, provideFirefox } from "./lib/browser.ts";
import { buildEngine } from "./lib/engine.ts";
import { fail, run } from "./lib/project.ts";
import { copySelfHosted } from "./lib/self-hosted.ts";
import { buildSite } from "./lib/site.ts";

const tool = (name: string, ...args: string[]) => run(`node_modules/.bin/${name}`, ...args);
const clippy = (...args: string[]) => run("cargo", "clippy", "--quiet", "--locked", ...args, "--", "--deny=warnings");
const SCRIPT_FOLDERS = ["bench", "scripts", "tests", "web"];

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
    await buildEngine(false);
    await buildSite(false);
  },
  // The benchmarks' older TypeScript has a command of the same name.
  types: () => run("node_modules/typescript/bin/tsc"),
  product() {
    provideChromium();
    provideFirefox();
    run("node", "--test", "--test-concurrency=2", "--test-timeout=900000", "--test-reporter=dot", "tests/*.test.js");
  },
};

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(STEPS)) {
  const step = STEPS[name] ?? fail(`There is no step ${name}. The steps are: ${Object.keys(STEPS).join(", ")}.`);
  console.log(`== ${name}`);
  console.time(name);
  await step();
  console.timeEnd(name);
}
