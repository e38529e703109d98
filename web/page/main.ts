// Starts the page, which is written in Rust, and hands it the parts that are better written here.
// crates/playground/src/ui/bindings.rs is the other side.
import { Compare } from "./compare.ts";
import { Editor } from "./editor.ts";
import { readFile, saveFile } from "./files.ts";
import { Inspector } from "./inspector.ts";
import { Layers } from "./layers.ts";
import { type RunListener, Runner } from "./runner.ts";

/** The build names these files after their content. */
declare const ENGINE_FILE: string;
declare const WORKER_FILE: string;
declare const INSPECTOR_FILE: string;
declare const INSPECTOR_WORKER_FILE: string;
declare const LESSONS_FILE: string;

interface Page {
  default(options: { module_or_path: Promise<ArrayBuffer> }): Promise<unknown>;
  mount(bindings: object): void;
}

/** Keeps the end of a growing log in view, unless the reader has scrolled up. */
function followEnd(scroller: HTMLElement): void {
  let [isFollowing, lastTop] = [true, 0];
  scroller.addEventListener("scroll", () => {
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
    isFollowing = isAtEnd || (isFollowing && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
  });
  const observer = new ResizeObserver(() => isFollowing && scroller.scrollTo({ top: scroller.scrollHeight }));
  for (const element of [scroller, ...Array.from(scroller.children)]) observer.observe(element);
}

let page: RunListener & { onEdit(): void };

const beside = (file: string) => new URL(file, import.meta.url);
const urls = { engine: beside(ENGINE_FILE), worker: beside(WORKER_FILE), inspector: beside(INSPECTOR_FILE) };
const editor = new Editor(() => page.onEdit());
const inspector = new Inspector({ module: urls.inspector, worker: beside(INSPECTOR_WORKER_FILE) });
const bindings = {
  editor,
  inspector,
  layers: new Layers(inspector, editor),
  runner: new Runner(urls, {
    onLines(lines) {
      inspector.follow(lines);
      // Snapshots are most of the text, and only the inspector reads them.
      page.onLines(lines.replace(/("event":"compile-recorded","snapshot":")[^"]+/g, "$1"));
    },
    onEnd: (outcome, time) => page.onEnd(outcome, time),
  }),
  connect(onEdit: () => void, onLines: RunListener["onLines"], onEnd: RunListener["onEnd"]) {
    page = { onEdit, onLines, onEnd };
  },
  compare: new Compare(urls),
  loadLessons: async () => (await fetch(beside(LESSONS_FILE))).text(),
  followEnd,
  readFile,
  saveFile,
  copy: async (text: string) => navigator.clipboard.writeText(text),
};

/** Trunk writes these links, as Trunk.toml tells it to. */
const linked = (id: string) => (document.getElementById(id) as HTMLLinkElement).href;
const splash = document.getElementById("splash") as HTMLElement;
try {
  const { default: initialize, mount }: Page = await import(linked("page-script"));
  await initialize({ module_or_path: fetch(linked("page-wasm")).then((response) => response.arrayBuffer()) });
  mount(bindings);
  splash.remove();
} catch (error) {
  splash.textContent = `jitscope could not start / 无法启动: ${error}`;
}
// Browsers allow this only on https and on loopback. Elsewhere the page just needs the network.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
