// Runs each program in a worker of its own, which Stop simply ends.
import { downloadEngine, printsWasm } from "../engine/download.ts";
import type { Reply, Request } from "../engine/request.ts";

/** Lines that arrive within this time are rendered together. */
const GATHER_MILLISECONDS = 40;

export interface RunListener {
  /** Takes events as JSON Lines. */
  onLines(lines: string): void;
  /** Takes an `Outcome`, or the reason why the engine could not run. */
  onEnd(outcome: string, milliseconds: number): void;
}

export class Runner {
  readonly #listener: RunListener;
  readonly #urls: { engine: URL; worker: URL; inspector: URL };
  #parts: Promise<[WebAssembly.Module, Worker]> | undefined;
  #engine: Promise<WebAssembly.Module> | undefined;
  #run: AbortController | undefined;

  constructor(urls: { engine: URL; worker: URL; inspector: URL }, listener: RunListener) {
    this.#urls = urls;
    this.#listener = listener;
    void this.#prepare();
  }

  /** The engine is compiled once, and the next run's worker loads while the user types. */
  #prepare(): Promise<[WebAssembly.Module, Worker]> {
    if (this.#parts) return this.#parts;
    this.#engine ??= downloadEngine(this.#urls.engine);
    const worker = new Worker(this.#urls.worker);
    const loaded = new Promise<Worker>((resolve, reject) => {
      worker.addEventListener("message", () => resolve(worker), { once: true });
      worker.addEventListener("error", () => reject(new Error(`${this.#urls.worker} did not load`)));
    });
    this.#parts = Promise.all([this.#engine, loaded]);
    // After a failed download, the next run tries again.
    this.#parts.catch(() => {
      worker.terminate();
      this.#engine = this.#parts = undefined;
    });
    return this.#parts;
  }

  async start(name: string, text: string, isTypeScript: boolean, flags: string[]): Promise<void> {
    this.stop();
    const { signal } = (this.#run = new AbortController());
    try {
      const inspector = printsWasm(flags) ? await downloadEngine(this.#urls.inspector) : undefined;
      const [engine, worker] = await this.#prepare();
      if (signal.aborted) return;
      this.#parts = undefined;
      this.#follow(worker, signal);
      const language = isTypeScript ? "ts" : "js";
      worker.postMessage({
        engine,
        inspector,
        source: { name, text },
        language,
        flags,
        format: "capped",
      } satisfies Request);
      void this.#prepare();
    } catch (error) {
      if (!signal.aborted) this.#listener.onEnd(String(error), 0);
    }
  }

  #follow(worker: Worker, signal: AbortSignal): void {
    let gathered = "";
    const deliver = () => {
      const lines = gathered;
      gathered = "";
      if (lines !== "") this.#listener.onLines(lines);
    };
    const receive = ({ data }: MessageEvent<Reply>) => {
      if ("lines" in data) {
        if (gathered === "") setTimeout(deliver, GATHER_MILLISECONDS);
        gathered += data.lines;
        return;
      }
      this.stop();
      if ("error" in data) this.#listener.onEnd(data.error, 0);
      else this.#listener.onEnd(data.outcome, data.milliseconds);
    };
    worker.addEventListener("message", receive, { signal });
    signal.addEventListener("abort", () => {
      worker.terminate();
      deliver();
    });
  }

  stop(): void {
    this.#run?.abort();
  }
}
