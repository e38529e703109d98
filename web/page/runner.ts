// Runs each program in a worker of its own, which Stop simply ends.
import { downloadEngine, printsWasm } from "../engine/download.ts";
import type { Reply, Request } from "../engine/request.ts";

/** Milliseconds that a line may wait for others. Each rendering takes processor time from the host's wasm compiler. */
const PATIENCE = { output: 40, events: 400 };

export interface RunListener {
  /** Takes events as JSON Lines. */
  onLines(lines: string): void;
  /** Takes an `Outcome`, or the reason why the engine could not run. */
  onEnd(outcome: string, milliseconds: number): void;
}

interface Job {
  name: string;
  text: string;
  isTypeScript: boolean;
  flags: string[];
}

export class Runner {
  readonly #listener: RunListener;
  readonly #urls: { engine: URL; worker: URL; inspector: URL };
  #parts: Promise<[WebAssembly.Module, Worker]> | undefined;
  #engine: Promise<WebAssembly.Module> | undefined;
  #run: AbortController | undefined;
  #measurement: AbortController | undefined;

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
    this.#run = new AbortController();
    await this.#launch({ name, text, isTypeScript, flags }, this.#listener, this.#run);
  }

  /**
   * Runs a program under `--profile`, for at most `limit` milliseconds. `onReport` takes the latest `profiled` event,
   * and `onEnd` whether the run was cut short. The next start or stop ends it too.
   */
  async measure(
    name: string,
    text: string,
    isTypeScript: boolean,
    flags: string[],
    limit: number,
    onReport: (line: string) => void,
    onEnd: (isCut: boolean) => void,
  ): Promise<void> {
    this.stopMeasuring();
    const run = (this.#measurement = new AbortController());
    let isCut = true;
    const onLines = (lines: string) => {
      const report = lines.split("\n").findLast((line) => line.startsWith('{"event":"profiled"'));
      if (report === undefined) return;
      isCut = !report.startsWith('{"event":"profiled","is_final":true');
      onReport(report);
    };
    const launched = this.#launch({ name, text, isTypeScript, flags }, { onLines, onEnd: () => run.abort() }, run);
    run.signal.addEventListener("abort", () => onEnd(isCut));
    await launched;
    setTimeout(() => run.abort(), limit);
  }

  async #launch({ name, text, isTypeScript, flags }: Job, listener: RunListener, run: AbortController): Promise<void> {
    try {
      const inspector = printsWasm(flags) ? await downloadEngine(this.#urls.inspector) : undefined;
      const [engine, worker] = await this.#prepare();
      if (run.signal.aborted) return;
      this.#parts = undefined;
      follow(worker, listener, run);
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
      if (!run.signal.aborted) listener.onEnd(String(error), 0);
    }
  }

  stop(): void {
    this.#run?.abort();
    this.stopMeasuring();
  }

  stopMeasuring(): void {
    this.#measurement?.abort();
  }
}

function follow(worker: Worker, listener: RunListener, run: AbortController): void {
  const began = performance.now();
  let gathered = "";
  const timers = new Map<number, ReturnType<typeof setTimeout>>();
  const deliver = () => {
    for (const timer of timers.values()) clearTimeout(timer);
    timers.clear();
    const lines = gathered;
    gathered = "";
    if (lines !== "") listener.onLines(lines);
  };
  const receive = ({ data }: MessageEvent<Reply>) => {
    if ("lines" in data) {
      const isOutput = data.lines.includes('{"event":"console"');
      const patience = isOutput ? PATIENCE.output : PATIENCE.events;
      // The first output does not wait.
      const wait = isOutput ? Math.min(patience, (performance.now() - began) / 8) : patience;
      if (!timers.has(patience)) timers.set(patience, setTimeout(deliver, wait));
      gathered += data.lines;
      return;
    }
    deliver();
    run.abort();
    if ("error" in data) listener.onEnd(data.error, 0);
    else listener.onEnd(data.outcome, data.milliseconds);
  };
  worker.addEventListener("message", receive, { signal: run.signal });
  run.signal.addEventListener("abort", () => {
    worker.terminate();
    deliver();
  });
}
