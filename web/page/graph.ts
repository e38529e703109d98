// The optimizer's graph as boxes and edges. Its rows are the lines of the graph's listing, and select as those do.
import type { Highlight, Layout, Listing, Point } from "../inspector/protocol.ts";
import { foremost, type SelectListener } from "./links.ts";
import { highlightAt, tokens } from "./listing.ts";

const SVG = "http://www.w3.org/2000/svg";
/** A wide graph shrinks to fit, while its text stays readable. */
const SMALLEST_SCALE = 0.8;
/** In pixels. */
const CLICK_SLACK = 5;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };

function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function coloured(line: string): (Node | string)[] {
  let copied = 0;
  const parts = [...tokens(line)].flatMap(([start, end, kind]) => {
    const before = line.slice(copied, start);
    copied = end;
    return [before, element("span", { class: kind }, line.slice(start, end))];
  });
  return [...parts, line.slice(copied)];
}

/** A line that rounds its corners, and an arrowhead. */
function curve(points: Point[]): string {
  const at = ({ x, y }: Point) => `${x} ${y}`;
  const [before, tip] = points.slice(-2) as [Point, Point];
  const turns = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2] as Point;
    return `Q${at(point)} ${at(next === tip ? tip : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const barb = (turn: number) => at({ x: tip.x - 7 * Math.cos(angle + turn), y: tip.y - 7 * Math.sin(angle + turn) });
  return `M${at(points[0] as Point)}${turns.join("")}L${at(tip)}M${barb(0.5)}L${at(tip)}L${barb(-0.5)}`;
}

function drawEdges({ width, height, edges }: Layout): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.ariaHidden = "true";
  for (const { kind, points } of edges) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", curve(points));
    path.classList.add(kind);
  }
  return picture;
}

export class GraphView {
  readonly element = element("div", { class: "graph", role: "listbox", tabindex: "0" });
  readonly #onSelect: SelectListener;
  /** Each with where its line starts in the listing. */
  #rows: [HTMLElement, number][] = [];
  #current = -1;
  #width = 0;
  /** How far the mouse has pulled the graph since it was pressed. */
  #dragged = 0;

  constructor(onSelect: SelectListener) {
    this.#onSelect = onSelect;
    this.element.addEventListener("click", ({ target }) => {
      const index = this.#rows.findIndex(([row]) => row.contains(target as Node));
      if (index >= 0 && this.#dragged < CLICK_SLACK) this.#select(index);
    });
    this.element.addEventListener("pointerdown", () => (this.#dragged = 0));
    this.element.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
      if (pointerType !== "mouse" || buttons !== 1) return;
      this.#dragged += Math.hypot(movementX, movementY);
      this.element.scrollBy(-movementX, -movementY);
    });
    this.element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.#select(Math.max(0, Math.min(this.#current + step, this.#rows.length - 1)));
    });
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  #fit(): void {
    const scale = Math.max(SMALLEST_SCALE, Math.min(1, (this.element.offsetWidth - 12) / this.#width));
    this.element.style.setProperty("--scale", String(scale));
  }

  #select(index: number): void {
    const start = this.#moveTo(index);
    if (start !== undefined) this.#onSelect(start, start);
  }

  /** Makes a row the keyboard's, and returns where its line starts. */
  #moveTo(index: number): number | undefined {
    const [row, start] = this.#rows[index] ?? [];
    if (row === undefined) return undefined;
    this.#rows[this.#current]?.[0].classList.remove("current");
    this.#current = index;
    row.classList.add("current");
    this.element.setAttribute("aria-activedescendant", row.id);
    this.#reveal(row);
    return start;
  }

  #reveal(part: Element): void {
    const [inner, { clientWidth, clientHeight }] = [part.getBoundingClientRect(), this.element];
    const outer = this.element.getBoundingClientRect();
    const [left, top] = [inner.left - outer.left, inner.top - outer.top];
    if (top < 0 || top + inner.height > clientHeight) this.element.scrollTop += top - clientHeight / 3;
    if (left < 0 || left + inner.width > clientWidth) {
      this.element.scrollLeft += left - Math.max(8, (clientWidth - inner.width) / 2);
    }
  }

  show({ text, gutter, classes, blocks }: Listing, layout: Layout, keepsPlace: boolean): void {
    let position = 0;
    this.#rows = text.split("\n").map((line, index) => {
      const kind = classes[index] ?? "";
      const attributes = { id: `node-${index}`, class: kind, role: "option", title: line };
      const row = element("div", attributes, ...(kind === "heading" ? [line] : coloured(line)));
      row.dataset.sign = gutter[index];
      position += line.length + 1;
      return [row, position - line.length - 1];
    });
    const boxes = layout.boxes.map(({ x, y, width }, index) => {
      const rows = this.#rows.slice(blocks[index]?.first, blocks[index]?.end).map(([row]) => row);
      const style = `left: ${x}px; top: ${y}px; width: ${width}px`;
      return element("div", { class: "block", role: "group", "aria-label": rows[0]?.title ?? "", style }, ...rows);
    });
    const size = `width: ${layout.width}px; height: ${layout.height}px`;
    const { scrollLeft, scrollTop } = this.element;
    this.element.replaceChildren(element("div", { style: size }, drawEdges(layout), ...boxes));
    this.element.removeAttribute("aria-activedescendant");
    [this.#current, this.#width] = [-1, layout.width];
    this.#fit();
    this.element.scrollTo(keepsPlace ? scrollLeft : 0, keepsPlace ? scrollTop : 0);
    if (!keepsPlace && boxes[0]?.firstElementChild) this.#reveal(boxes[0].firstElementChild);
  }

  highlight(highlights: Highlight[], scrolls: boolean): void {
    for (const [row, start] of this.#rows) {
      const kind = highlightAt(highlights, start);
      row.classList.toggle("linked", kind === "linked");
      row.classList.toggle("related", kind === "related");
      row.ariaSelected = String(kind === "linked");
    }
    const first = foremost(highlights)?.[0];
    if (scrolls) this.#moveTo(this.#rows.findIndex(([, start]) => start === first));
  }
}
