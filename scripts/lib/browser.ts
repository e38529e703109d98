// Finds or installs Chromium, for the tests and the benchmarks.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { fail, run } from "./project.ts";

function onPath(...names: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter((path) => existsSync(path));
}

function findChromium(): string | undefined {
  const usual = [chromium.executablePath(), "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];
  const found = [
    ...onPath("chromium", "chromium-browser", "google-chrome"),
    ...usual.filter((path) => existsSync(path)),
  ];
  return process.env.CHROMIUM || found[0];
}

export function provideChromium(): string {
  if (findChromium() === undefined) {
    console.error("Installing Chromium...");
    if (process.getuid?.() === 0 && onPath("apt-get").length > 0) {
      run("apt-get", "update", "-qq");
      run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "--no-install-recommends", "chromium");
    } else {
      run("node_modules/.bin/playwright-core", "install", "--no-shell", "chromium");
    }
  }
  return findChromium() ?? fail("Install Chromium or Chrome, or set CHROMIUM to its executable.");
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: provideChromium() });
}
