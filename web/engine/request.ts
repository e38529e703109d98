// What a worker does: it runs one program. Nothing can interrupt it but ending the worker.
import { disassembler } from "../inspector/instance.ts";
import { type Format, type Language, type Outcome, refuseImport, Session, type Source } from "./session.ts";

export interface Request {
  engine: WebAssembly.Module;
  /** Only for `--print-opt-code`. */
  inspector?: WebAssembly.Module | undefined;
  source: Source;
  language: Language;
  flags: string[];
  format: Format;
}

/**
 * A worker replies with no lines as soon as it has loaded. Then come lines of output, and at last how the run ended or
 * why it could not take place.
 */
export type Reply = { lines: string } | { outcome: Outcome; milliseconds: number } | { error: string };

/** Returns the function that takes the request. */
export function awaitRequest(reply: (message: Reply) => void): (request: Request) => Promise<void> {
  reply({ lines: "" });
  return async ({ engine, inspector, source, language, flags, format }) => {
    try {
      const session = new Session(engine, flags, format, {
        write: (lines) => reply({ lines }),
        loadModule: refuseImport,
        disassemble: disassembler(() => inspector as WebAssembly.Module),
      });
      const start = performance.now();
      reply({ outcome: await session.run(source, language), milliseconds: performance.now() - start });
    } catch (error) {
      reply({ error: (error as Error).message });
    }
  };
}
