// Blocking writes. A running program never returns to Node's event loop, so a stream would only pile its output up.
import { writeSync } from "node:fs";

const sleeper = new Int32Array(new SharedArrayBuffer(4));

export function write(text: string, isError: boolean): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(isError ? 2 : 1, bytes, written);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EAGAIN") {
        Atomics.wait(sleeper, 0, 0, 1);
      } else if (code === "EPIPE" || code === "ECONNRESET") {
        // The reader, `head` for instance, has all that it wants.
        if (isError) return;
        process.exit(0);
      } else {
        if (!isError) write(`jitscope: cannot write the output: ${message}\n`, true);
        process.exit(1);
      }
    }
  }
}
