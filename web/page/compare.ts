// What the Compare pane needs: a second editor, and runs apart from the one that the other panes follow.
import { Editor } from "./editor.ts";
import { Runner } from "./runner.ts";

type Urls = ConstructorParameters<typeof Runner>[0];

/** An `Outcome`, "timed out", "stopped" or why the engine could not run; the time; and the events as JSON Lines. */
type Trial = [outcome: string, milliseconds: number, lines: string];

/** Its parts are made at their first use. */
export class Compare {
  onEdit = (): void => {};
  readonly #urls: Urls;
  #editor: Editor | undefined;
  #runner: Runner | undefined;
  #lines = "";
  #end: ((outcome: string, milliseconds: number) => void) | undefined;

  constructor(urls: Urls) {
    this.#urls = urls;
  }

  get editor(): Editor {
    if (!this.#editor) (this.#editor = new Editor(() => this.onEdit())).load("");
    return this.#editor;
  }

  /** Runs one program in a new worker, for at most `limit` milliseconds. */
  async run(name: string, text: string, isTypeScript: boolean, flags: string[], limit: number): Promise<Trial> {
    this.stop();
    this.#lines = "";
    const runner = (this.#runner ??= new Runner(this.#urls, {
      onLines: (lines) => (this.#lines += lines),
      onEnd: (outcome, milliseconds) => this.#end?.(outcome, milliseconds),
    }));
    const { promise, resolve } = Promise.withResolvers<Trial>();
    const end = (outcome: string, milliseconds: number) => {
      this.#end = undefined;
      runner.stop();
      resolve([outcome, milliseconds, this.#lines]);
    };
    this.#end = end;
    // The limit is for the program, and not for loading the engine.
    await runner.start(name, text, isTypeScript, flags);
    const timer = setTimeout(() => this.#end === end && end("timed out", limit), limit);
    return promise.finally(() => clearTimeout(timer));
  }

  stop(): void {
    this.#end?.("stopped", 0);
  }
}
