// The usual case is one line. The rest is hardly ever needed.
//zh 常见情况只有一行，其余部分几乎用不到。
function toPixels(size, unit) {
  if (unit === "px") return size;
  //+ return convert(size, unit);
//+ }
//+
//+ function convert(size, unit) {
  const { round, min, max } = Math;
  const view = { width: 1440, height: 900, font: 14, root: 16 };
  if (unit === "in") return round(size * 96);
  if (unit === "cm") return round((size * 96) / 2.54);
  if (unit === "mm") return round((size * 96) / 25.4);
  if (unit === "Q") return round((size * 96) / 101.6);
  if (unit === "pt") return round((size * 96) / 72);
  if (unit === "pc") return round((size * 96) / 6);
  if (unit === "em") return round(size * view.font);
  if (unit === "rem") return round(size * view.root);
  if (unit === "ex") return round((size * view.font) / 2);
  if (unit === "rex") return round((size * view.root) / 2);
  if (unit === "ch") return round(size * view.font * 0.55);
  if (unit === "rch") return round(size * view.root * 0.55);
  if (unit === "cap") return round(size * view.font * 0.7);
  if (unit === "rlh") return round(size * view.root * 1.2);
  if (unit === "lh") return round(size * view.font * 1.2);
  if (unit === "vw") return round((size * view.width) / 100);
  if (unit === "vh") return round((size * view.height) / 100);
  if (unit === "vmin") {
    return round((size * min(view.width, view.height)) / 100);
  }
  if (unit === "vmax") {
    return round((size * max(view.width, view.height)) / 100);
  }
  throw new RangeError(`cannot convert ${size} ${unit} to px`);
}

function rowWidth(cells) {
  let width = 0;
  for (let i = 0; i < cells; i++) width += toPixels(i, "px");
  return width;
}

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = rowWidth(100);
  return result;
}
console.log(repeat(50_000));
