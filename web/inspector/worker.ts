// The inspector's worker. Compiling again and laying out a graph both happen here, so the page never waits.
import { instantiate } from "./instance.ts";
import { layOut } from "./layout.ts";
import type { Answer, Calls, Reply } from "./protocol.ts";

let bindings: ReturnType<typeof instantiate>;
let inspector: InstanceType<typeof bindings.Inspector>;

const calls: Calls = {
  load: (module) => void (bindings = instantiate(module)),
  erase: (source) => bindings.eraseTypes(source),
  open: ({ name, text, isTypeScript }) => void (inspector = new bindings.Inspector(name, text, isTypeScript)),
  ask(lines, request) {
    for (const batch of lines) inspector.follow(batch);
    const answer: Answer = JSON.parse(inspector.ask(request));
    for (const [, listing] of answer.listings) if (listing.blocks.length > 0) listing.layout = layOut(listing);
    return answer;
  },
  measure: (line) => inspector.measure(line),
  module: () => inspector.module(),
};

addEventListener("message", ({ data: [name, ...values] }: MessageEvent<[keyof Calls, ...unknown[]]>) => {
  try {
    postMessage({ result: Reflect.apply(calls[name], undefined, values) } satisfies Reply);
  } catch (error) {
    postMessage({ error: (error as Error).message } satisfies Reply);
  }
});
