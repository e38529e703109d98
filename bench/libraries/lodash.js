// Queries, reshapes and compares a table of orders.
import _ from "lodash";
import { pick, random, record, report, times, word } from "./support/workload.js";

const customers = times(150, word);
const summary = _.template("<%= name %> spent <%- total %> on <% tags.forEach((tag) => { %>#<%= tag %> <% }) %>");

for (let round = 0; round < 40; round++) {
  const orders = times(2000, (id) => ({
    id,
    customer: { name: pick(customers), address: { city: word(), floor: random(20) } },
    lines: times(1 + random(4), () => ({ tag: pick(customers), price: random(500), count: 1 + random(5) })),
  }));
  const totals = _(orders)
    .groupBy("customer.name")
    .map((group, name) => {
      const lines = _.flatMap(group, "lines");
      const total = _.sumBy(lines, (line) => line.price * line.count);
      return { name: _.startCase(name), total, tags: _.take(_.uniq(_.map(lines, "tag")), 3) };
    })
    .orderBy(["total", "name"], ["desc", "asc"])
    .value();
  record(totals.map(summary).join("\n"));
  const copies = _.cloneDeep(orders);
  for (const copy of _.filter(copies, { customer: { address: { floor: 3 } } })) _.set(copy, "lines[0].count", 0);
  record(_.zip(orders, copies).filter(([order, copy]) => _.isEqual(order, copy)).length);
  record(_.size(_.merge({}, _.keyBy(_.take(orders, 300), "id"), _.keyBy(_.takeRight(copies, 300), "id"))));
}
report();
