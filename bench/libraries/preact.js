// Renders a shop's pages to HTML, with class components, hooks and context.
import { Component, createContext, h } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { render } from "preact-render-to-string";
import { random, record, report, sentence, times, word } from "./support/workload.js";

const Currency = createContext("$");

function Price({ cents }) {
  const text = useMemo(() => (cents / 100).toFixed(2), [cents]);
  return h("span", { class: "price", style: { fontWeight: 600, marginLeft: cents % 9 } }, useContext(Currency), text);
}

function Product({ name, cents, tags, blurb }) {
  const [isOpen] = useState(cents % 3 === 0);
  const tagItems = tags.map((tag) => h("li", { key: tag }, h("a", { href: `/tags?name=${tag}&page=1` }, tag)));
  const details = isOpen && h("p", { title: `"${name}"` }, blurb, " <new> & improved");
  return h(
    "article",
    { "data-open": isOpen },
    h("h3", null, name, h(Price, { cents })),
    details,
    h("ul", null, tagItems),
  );
}

class Shelf extends Component {
  render({ title, products }) {
    const cards = products.map((product) => h(Product, { key: product.name, ...product }));
    return h("section", null, h("h2", null, title), cards);
  }
}

const product = () => ({ name: word(), cents: random(100_000), tags: times(random(5), word), blurb: sentence() });
const shelves = times(10, () => ({ title: sentence(), products: times(30, product) }));
for (let page = 0; page < 400; page++) {
  const content = shelves.map((shelf) => h(Shelf, shelf));
  const html = render(h(Currency.Provider, { value: page % 2 ? "€" : "$" }, h("main", null, content)));
  record(page % 20 === 0 ? html : html.length);
}
report();
