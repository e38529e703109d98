// The listings of the Code pane. crates/playground/src/ui/code.rs draws what is around them.
import type { Answer, Layer, Listing } from "../inspector/protocol.ts";
import type { Editor } from "./editor.ts";
import { saveFile } from "./files.ts";
import { GraphView } from "./graph.ts";
import type { Inspector } from "./inspector.ts";
import { ListingView } from "./listing.ts";

/** The part of `inspection::Request` that matters here. */
interface Request {
  action: "Refresh" | { Select?: [Layer | null, number, number] };
  layers: Layer[];
}

interface Listener {
  /** Takes the JSON of an `inspection::Action`. */
  onAction(json: string): void;
  /** Takes the JSON of an `inspection::Frame`. */
  onFrame(json: string): void;
  onFailure(message: string): void;
}

const kindOf = ({ action }: Request) => (action === "Refresh" ? action : Object.keys(action)[0]);

export class Layers {
  readonly #inspector: Inspector;
  readonly #editor: Editor;
  readonly #views = new Map<Layer, ListingView>();
  readonly #graph = new GraphView((start, end) => this.#select("graph", start, end));
  /** The function and version that each layer shows, while it stays in view. */
  readonly #shown = new Map<Layer, string>();
  #queue: Request[] = [];
  #listener: Listener | undefined;
  #graphListing: Listing | undefined;
  #wantsPicture = true;

  constructor(inspector: Inspector, editor: Editor) {
    this.#inspector = inspector;
    this.#editor = editor;
    editor.onSelect = (start, end) => this.#select(null, start, end);
  }

  #select(layer: Layer | null, start: number, end: number): void {
    this.#listener?.onAction(JSON.stringify({ Select: [layer, start, end] }));
  }

  #view(layer: Layer): ListingView {
    const view = this.#views.get(layer) ?? new ListingView(layer, (start, end) => this.#select(layer, start, end));
    this.#views.set(layer, view);
    return view;
  }

  open(onAction: Listener["onAction"], onFrame: Listener["onFrame"], onFailure: Listener["onFailure"]): void {
    this.#listener = { onAction, onFrame, onFailure };
  }

  close(): void {
    this.#listener = undefined;
    this.#queue.splice(1);
    this.#shown.clear();
    this.#editor.showLinks([], [], false);
  }

  /** Also says that the label has changed. */
  attach(name: string, parent: Element, label: string): void {
    const layer = name as Layer;
    this.#view(layer).setLabel(label);
    if (layer === "graph") this.#graph.element.ariaLabel = label;
    if (parent.childElementCount > 0) return;
    parent.append(this.#view(layer).element, ...(layer === "graph" ? [this.#graph.element] : []));
    this.#chooseGraphView();
  }

  /** Whether to draw the graph, where it is small enough, or to list it. */
  setPicture(wantsPicture: boolean): void {
    this.#wantsPicture = wantsPicture;
    this.#shown.delete("graph");
    this.#chooseGraphView();
  }

  #chooseGraphView(): void {
    this.#graph.element.hidden = !this.#wantsPicture || this.#graphListing?.layout === undefined;
    this.#view("graph").element.parentElement?.classList.toggle("has-picture", !this.#graph.element.hidden);
  }

  /** One request is under way at a time. Of those that wait, the last of a run of one kind stands for all. */
  async ask(json: string): Promise<void> {
    const [queue, asked] = [this.#queue, JSON.parse(json) as Request];
    if (queue.length > 1 && kindOf(queue.at(-1) as Request) === kindOf(asked)) queue.pop();
    if (queue.push(asked) > 1) return;
    for (let request = queue[0]; request !== undefined; queue.shift(), request = queue[0]) {
      try {
        await this.#send(request);
      } catch (error) {
        this.#listener?.onFailure((error as Error).message);
      }
    }
  }

  async #send(request: Request): Promise<void> {
    const answer = await this.#inspector.ask(JSON.stringify(request));
    if (answer === undefined) return;
    this.#listener?.onFrame(JSON.stringify(answer.frame));
    // What is around the listings decides their size, and so where they must scroll to.
    await new Promise((resolve) => setTimeout(resolve));
    this.#draw(request, answer);
  }

  #draw({ action, layers }: Request, answer: Answer): void {
    const { frame } = answer;
    const subject = `${frame.functions.selected} ${frame.versions.selected}`;
    const origin = action === "Refresh" ? undefined : action.Select?.[0];
    const isSame = (layer: Layer) => this.#shown.get(layer) === subject;
    const isRearranged = layers.length !== this.#shown.size || !layers.every(isSame);
    const scrolls = (layer: Layer) => layer !== origin && (action !== "Refresh" || isRearranged);
    for (const [layer, listing] of answer.listings) {
      this.#view(layer).show(listing, isSame(layer) || layer === origin);
      if (layer !== "graph") continue;
      this.#graphListing = listing;
      this.#chooseGraphView();
      if (listing.layout) this.#graph.show(listing, listing.layout, isSame(layer));
    }
    if (this.#listener === undefined) return;
    for (const [layer, highlights] of answer.highlights) {
      this.#view(layer).highlight(highlights, scrolls(layer));
      if (layer === "graph") this.#graph.highlight(highlights, scrolls(layer));
    }
    const isElsewhere = origin !== null && (action !== "Refresh" || !layers.some(isSame));
    this.#editor.showLinks(answer.source_highlights, answer.source_bands, isElsewhere);
    this.#shown.clear();
    for (const layer of layers) this.#shown.set(layer, subject);
  }

  async download(name: string): Promise<void> {
    const module = await this.#inspector.module();
    if (module !== undefined) saveFile(name, module as Uint8Array<ArrayBuffer>);
  }
}
