// The page's side of the inspector. Nothing is downloaded or started until something asks.
import { downloadEngine } from "../engine/download.ts";
import type { Answer, Calls, Program, Reply } from "../inspector/protocol.ts";

class Connection {
  readonly #worker: Worker;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #loaded: Promise<unknown>;
  /** Once it has ended, why. */
  #failure: string | undefined;

  constructor(url: URL, module: Promise<WebAssembly.Module>) {
    this.#worker = new Worker(url);
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", () => this.end(`${url} did not load`));
    this.#loaded = module.then((compiled) => this.#send(["load", compiled]));
  }

  async #send(message: unknown[]): Promise<unknown> {
    if (this.#failure !== undefined) throw new Error(this.#failure);
    this.#worker.postMessage(message);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if ("error" in reply) throw new Error(reply.error);
    return reply.result;
  }

  async call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>) {
    await this.#loaded;
    return (await this.#send([name, ...values])) as ReturnType<Calls[Name]>;
  }

  end(error = "the inspector was closed"): void {
    this.#worker.terminate();
    this.#failure = error;
    for (const resolve of this.#waiting.splice(0)) resolve({ error });
  }
}

/** One run, and the worker that looks at it once someone has asked. */
interface Subject {
  program: Program;
  lines: string[];
  profile?: string;
  session?: { connection: Connection; opened: Promise<void>; sent: number; profile?: string };
}

export class Inspector {
  readonly #urls: { module: URL; worker: URL };
  #module: Promise<WebAssembly.Module> | undefined;
  #subject: Subject | undefined;

  constructor(urls: { module: URL; worker: URL }) {
    this.#urls = urls;
  }

  #connect(): Connection {
    this.#module ??= downloadEngine(this.#urls.module);
    // After a failed download, the next request tries again.
    this.#module.catch(() => (this.#module = undefined));
    return new Connection(this.#urls.worker, this.#module);
  }

  /** The JavaScript for a TypeScript source. Rejects with its syntax error, if it has one. */
  async erase(source: string): Promise<string> {
    const connection = this.#connect();
    try {
      return await connection.call("erase", source);
    } finally {
      connection.end();
    }
  }

  /** Forgets the last run. */
  begin(name: string, text: string, isTypeScript: boolean): void {
    this.#subject?.session?.connection.end();
    this.#subject = { program: { name, text, isTypeScript }, lines: [] };
  }

  /** Takes the run's events, as JSON Lines. */
  follow(lines: string): void {
    this.#subject?.lines.push(lines);
  }

  /** Takes the latest `profiled` event of a run that measures the same program. */
  measure(line: string): void {
    if (this.#subject) this.#subject.profile = line;
  }

  /** Gives nothing if there is no run, or another began meanwhile. */
  async ask(request: string): Promise<Answer | undefined> {
    const subject = this.#subject;
    if (subject === undefined) return undefined;
    if (subject.session === undefined) {
      const connection = this.#connect();
      subject.session = { connection, opened: connection.call("open", subject.program), sent: 0 };
    }
    const { session, lines } = subject;
    try {
      await session.opened;
      if (subject.profile !== undefined && subject.profile !== session.profile) {
        await session.connection.call("measure", (session.profile = subject.profile));
      }
      const unsent = lines.slice(session.sent);
      session.sent = lines.length;
      return await session.connection.call("ask", unsent, request);
    } catch (error) {
      // A trap leaves the instance of no use.
      session.connection.end();
      subject.session = undefined;
      if (subject === this.#subject) throw error;
      return undefined;
    }
  }

  /** The wasm of the version that is open. */
  async module(): Promise<Uint8Array | undefined> {
    return this.#subject?.session?.connection.call("module");
  }
}
