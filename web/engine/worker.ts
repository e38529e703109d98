// A Web Worker that runs one program. Nothing can interrupt it but ending the worker.
import { type Format, type Language, type Outcome, refuseImport, Session, type Source } from "./session.ts";

export interface Request {
  engine: WebAssembly.Module;
  source: Source;
  language: Language;
  flags: string[];
  format: Format;
}

/** Some lines of output, and at last how the run ended or why it could not take place. */
export type Reply = { lines: string } | { outcome: Outcome; milliseconds: number } | { error: string };

const reply: (message: Reply) => void = (message) => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    const embedder = { write: (lines: string) => reply({ lines }), loadModule: refuseImport };
    const session = new Session(data.engine, data.flags, data.format, embedder);
    const start = performance.now();
    reply({ outcome: await session.run(data.source, data.language), milliseconds: performance.now() - start });
  } catch (error) {
    reply({ error: String(error) });
  }
});
// Says that this script has loaded.
reply({ lines: "" });
