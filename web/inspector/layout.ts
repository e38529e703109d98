// Where the graph's boxes and edges go. The sizes are those of `.graph` in web/style/code.css.
import { Graph, layout } from "@dagrejs/dagre";
import type { Layout, Listing, Point, Size } from "./protocol.ts";

const CHARACTER_WIDTH = 7.25;
const LINE_HEIGHT = 18;
/** Beside the text: the borders, the sign of a change, and some air. */
const FRAME: Size = { width: 30, height: 2 };
/** A longer line is cut short. */
const MOST_CHARACTERS = 58;

export function layOut({ text, blocks }: Listing): Layout {
  const lines = text.split("\n");
  const graph = new Graph().setGraph({ nodesep: 18, ranksep: 26, edgesep: 14, marginx: 12, marginy: 12 });
  const boxes = blocks.map(({ first, end }, index) => {
    const longest = Math.max(...lines.slice(first, end).map((line) => line.length));
    const width = Math.ceil(Math.min(longest, MOST_CHARACTERS) * CHARACTER_WIDTH) + FRAME.width;
    const box = { x: 0, y: 0, width, height: (end - first) * LINE_HEIGHT + FRAME.height };
    graph.setNode(String(index), box);
    return box;
  });
  const edges = blocks.flatMap(({ successors }, from) =>
    [...new Set(successors)].map((to, position) => {
      const branch = position === 0 ? "true" : "false";
      const kind = to <= from ? "back" : successors.length === 2 ? branch : "jump";
      const edge = { kind, points: [] as Point[] } as const;
      graph.setEdge(String(from), String(to), edge);
      return edge;
    }),
  );
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const corner = (box: Point & Size) => ({ ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 });
  return { width, height, boxes: boxes.map(corner), edges };
}
