// Runs one program on one engine. Each job gets a process or a worker to itself.
import { getQuickJS } from "quickjs-emscripten";
import { refuseImport, Session } from "../web/engine/session.ts";
import type { Job, Report } from "./job.ts";

type Print = (text: string) => void;

async function prepare(job: Job, print: Print, readEngine: () => Promise<BufferSource>): Promise<() => unknown> {
  switch (job.engine) {
    case "jitscope": {
      const engine = await WebAssembly.compile(await readEngine());
      return async () => {
        let errors = "";
        const session = new Session(engine, job.flags, "text", {
          write: (text, isError) => (isError ? (errors += text) : print(text.trimEnd())),
          loadModule: refuseImport,
        });
        if ((await session.run({ name: "bench.js", text: job.source }, "js")) !== "finished") throw new Error(errors);
      };
    }
    case "quickjs": {
      const quickjs = await getQuickJS();
      return () => {
        const context = quickjs.newContext();
        const guestPrint = context.newFunction("print", (text) => print(context.getString(text)));
        context.setProp(context.global, "print", guestPrint);
        context.unwrapResult(context.evalCode(job.source, "bench.js", { type: "global", strict: false }));
        context.unwrapResult(context.runtime.executePendingJobs());
      };
    }
    case "v8":
      Object.assign(globalThis, { print });
      return async () => {
        // oxlint-disable-next-line no-eval -- the host's own engine is the one to be measured
        (0, eval)(job.source);
        // Lets the program's promises settle.
        await new Promise((resolve) => setTimeout(resolve));
      };
  }
}

export async function execute(job: Job, readEngine: () => Promise<BufferSource>): Promise<Report> {
  const lines: string[] = [];
  const run = await prepare(job, (text) => void lines.push(text), readEngine);
  // Some programs replace `performance.now`.
  const now = performance.now.bind(performance);
  const start = now();
  try {
    await run();
    if (!lines.some((line) => /^result: /m.test(line))) throw new Error("the program printed no result");
    return { output: lines.join("\n"), milliseconds: now() - start };
  } catch (error) {
    return { output: lines.join("\n"), milliseconds: NaN, error: String(error) };
  }
}
