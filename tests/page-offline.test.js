// The site without its server, and across releases.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { buildServiceWorker } from "../scripts/lib/offline.ts";
import { inProject } from "../scripts/lib/project.ts";
import { serve } from "../web/cli/server.ts";
import { folderWith } from "./support/command.js";
import { linkTo, newVisitor, openTab } from "./support/page.js";

/** A host that lets the browser cache nothing, so that only the service worker can. */
async function publish(test) {
  const folder = folderWith(test, {});
  cpSync(inProject("dist"), folder, { recursive: true });
  const { url, server } = await serve(folder);
  const goOffline = () => server.close().closeAllConnections();
  test.after(goOffline);
  const context = await newVisitor(test, { serviceWorkers: "allow" });
  const first = await openTab(context, linkTo({ source: "" }), url);
  await first.page.waitForFunction(() => navigator.serviceWorker.controller);
  return { folder, url, context, first, goOffline };
}

/** Gives every file a new name, as new content would, and leaves none of the old. */
async function release(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const hashes = new RegExp(paths.flatMap((path) => /-[\da-f]{8,16}(?=[._])/.exec(path) ?? []).join("|"), "g");
  const rename = (text) => text.replace(hashes, "$&-next");
  for (const path of paths) {
    const file = join(folder, path);
    if (/\.(js|html)$/.test(path)) {
      writeFileSync(file, rename(readFileSync(file, "utf8")).replace(/ integrity="[^"]*"/g, ""));
    }
    renameSync(file, join(folder, rename(path)));
  }
  await buildServiceWorker(folder);
}

/** The second run needs a worker that is loaded now. */
async function runTwice(tab) {
  for (const word of ["one", "two"]) {
    await tab.run(`console.log("${word}");`);
    await tab.logged(word);
  }
}

async function releasesOf({ page }) {
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const files = names.filter((name) => name.startsWith("http") && !name.endsWith("service-worker.js"));
  return [...new Set(files.map((name) => (name.includes("-next") ? "next" : "first")))];
}

it("works without its server once it has been visited, in that very tab too", async (test) => {
  const { url, context, first, goOffline } = await publish(test);
  goOffline();
  await runTwice(first);
  const second = await openTab(context, linkTo({ source: "console.log('offline');" }), url);
  await second.logged("offline");
  // These load what the first screen does not. A failed request fails the test.
  for (const [pane, text] of [
    ["Code", "Return"],
    ["Lessons", /deopt/i],
  ]) {
    await second.open(pane);
    await second.page.getByRole("tabpanel").getByText(text).filter({ visible: true }).first().waitFor();
  }
});

it("picks up a new release, and never mixes the files of two", async (test) => {
  const { folder, url, context, first, goOffline } = await publish(test);
  await release(folder);
  const second = await openTab(context, "", url);
  await second.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 20));
  });
  goOffline();
  for (const tab of [first, second]) await runTwice(tab);
  assert.deepEqual([await releasesOf(first), await releasesOf(second)], [["first"], ["next"]]);

  // The old release goes once its last tab has.
  const isReplaced = async ({ page }) => (await page.evaluate(() => caches.keys())).length === 1;
  let later;
  do {
    await Promise.all(context.pages().map((page) => page.close()));
    await new Promise((resolve) => setTimeout(resolve, 500));
    later = await openTab(context, "", url);
  } while (!(await isReplaced(later)));
  await runTwice(later);
  assert.deepEqual(await releasesOf(later), ["next"]);
});
