// Finds or installs Chromium and Firefox, for the tests and the benchmarks.
import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import type { Browser as PuppeteerBrowser } from "puppeteer-core";
import { fail, onPath, run } from "./project.ts";

/** Returns false where that is not possible. */
function installWithApt(name: string): boolean {
  if (process.getuid?.() !== 0 || onPath("apt-get").length === 0) return false;
  run("apt-get", "update", "-qq");
  run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "--no-install-recommends", name);
  return true;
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
    if (!installWithApt("chromium")) run("node_modules/.bin/playwright-core", "install", "--no-shell", "chromium");
  }
  return findChromium() ?? fail("Install Chromium or Chrome, or set CHROMIUM to its executable.");
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: provideChromium() });
}

function findFirefox(): string | undefined {
  const usual = ["/Applications/Firefox.app/Contents/MacOS/firefox"].filter((path) => existsSync(path));
  return process.env.FIREFOX || [...onPath("firefox-esr", "firefox"), ...usual][0];
}

export function provideFirefox(): string {
  if (findFirefox() === undefined) {
    console.error("Installing Firefox...");
    installWithApt("firefox-esr");
  }
  return findFirefox() ?? fail("Install Firefox, or set FIREFOX to its executable.");
}

/** Playwright drives only its own patched Firefox well, so this one is Puppeteer's, over WebDriver BiDi. */
export async function launchFirefox(): Promise<PuppeteerBrowser> {
  const { launch } = await import("puppeteer-core");
  // One benchmark can take minutes.
  return launch({ browser: "firefox", executablePath: provideFirefox(), timeout: 120_000, protocolTimeout: 900_000 });
}

/** As much of a browser as Playwright and Puppeteer have in common. */
export interface PlainBrowser {
  version(): string | Promise<string>;
  newPage(): Promise<{
    goto(url: string): Promise<unknown>;
    evaluate<Argument, Result>(action: (argument: Argument) => Promise<Result>, argument: Argument): Promise<Result>;
    close(): Promise<void>;
  }>;
  close(): Promise<void>;
}

export const BROWSERS = {
  chromium: launchChromium as () => Promise<PlainBrowser>,
  firefox: launchFirefox as () => Promise<PlainBrowser>,
};
