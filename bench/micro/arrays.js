// Arrays and typed arrays.
import { times } from "../libraries/support/workload.js";
import { numbers, records, words } from "./support/data.js";

export default {
  "push-pop": (n) => () => {
    const list = [];
    for (let i = 0; i < n; i++) list.push(i);
    let sum = 0;
    while (list.length > 0) sum += list.pop();
    return sum;
  },
  "shift-queue": (n) => {
    const items = numbers(n);
    return () => {
      const queue = items.slice();
      let sum = 0;
      while (queue.length > 0) sum += queue.shift();
      return sum;
    };
  },
  unshift: (n) => () => {
    const list = [];
    for (let i = 0; i < n; i++) list.unshift(i);
    return list[n >> 1];
  },
  "splice-middle": (n) => {
    const items = numbers(n);
    return () => {
      const list = items.slice();
      let sum = 0;
      for (let i = 0; i < 100; i++) sum += list.splice(list.length >> 1, 2, i)[0];
      return sum;
    };
  },
  "slice-small": (n) => {
    const items = numbers(16);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items.slice(i & 7, 12).length;
      return sum;
    };
  },
  concat: (n) => {
    const items = numbers(n);
    return () => items.concat(items, [1, 2]).length;
  },
  "array-spread": (n) => {
    const items = words(n);
    return () => [...items, "x", ...items].length;
  },
  "map-filter-reduce": (n) => {
    const items = numbers(n);
    return () =>
      items
        .map((x) => x * 3)
        .filter((x) => x % 2)
        .reduce((a, b) => a + b, 0);
  },
  "find-some-every": (n) => {
    const items = numbers(n);
    return () => [items.findIndex((x) => x < 0), items.some((x) => x < 0), items.every((x) => x >= 0)];
  },
  "indexOf-includes": (n) => {
    const items = words(n),
      list = numbers(n);
    return () => [items.indexOf("absent"), list.includes(-1), list.lastIndexOf(-1)];
  },
  "sort-numbers": (n) => {
    const items = numbers(n);
    return () => items.slice().sort((a, b) => a - b)[n >> 1];
  },
  "sort-strings": (n) => {
    const items = words(n);
    return () => items.toSorted()[n >> 1];
  },
  "sort-records": (n) => {
    const items = records(n);
    return () => items.toSorted((a, b) => (a.name < b.name ? -1 : +(a.name > b.name)))[n >> 1].id;
  },
  "sort-small": (n) => {
    const items = times(n / 10, () => numbers(5));
    return () => {
      let sum = 0;
      for (const item of items) sum += item.slice().sort((a, b) => a - b)[2];
      return sum;
    };
  },
  "reverse-fill": (n) => {
    const items = numbers(n);
    return () =>
      items
        .toReversed()
        .reverse()
        .fill(1, n >> 1)[3];
  },
  "flat-flatMap": (n) => {
    const rows = times(n / 10, () => numbers(10));
    return () => rows.flat().length + rows.flatMap((row) => row).length;
  },
  "Array.from": (n) => () => Array.from({ length: n }, (_, i) => i * 2)[n - 1],
  "new-Array-fill": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += new Array(8).fill(i)[3];
    return sum;
  },
  join: (n) => {
    const items = words(n),
      list = numbers(n).map((x) => x / 8);
    return () => items.join(" ").length + list.join().length;
  },
  "frozen-array-read": (n) => {
    const items = Object.freeze(numbers(n));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i];
      return sum;
    };
  },
  "frozen-array-methods": (n) => {
    const items = Object.freeze(numbers(n));
    return () => [...items].length + items.slice(1).length + items.indexOf(-1) + items.map((x) => x + 1).length;
  },
  "freeze-array": (n) => {
    const items = numbers(n);
    return () => Object.freeze(items.slice()).length;
  },
  "sparse-array": (n) => () => {
    const list = [];
    for (let i = 0; i < n; i++) list[i * 5000] = i;
    let sum = 0;
    for (const key in list) sum += list[key];
    return sum;
  },
  "fill-backwards": (n) => () => {
    const list = [];
    for (let i = n - 1; i >= 0; i--) list[i] = i;
    return list[7];
  },
  "array-entries": (n) => {
    const items = numbers(n);
    return () => {
      let sum = 0;
      for (const [index, item] of items.entries()) sum += index ^ item;
      return sum;
    };
  },
  "typed-create": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += new Float64Array(8).length;
    return sum;
  },
  "typed-set-subarray": (n) => {
    const bytes = Uint8Array.from(numbers(64)),
      target = new Uint8Array(64);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (target.set(bytes.subarray(i & 31, 48)), target[0]);
      return sum;
    };
  },
  "typed-sort": (n) => {
    const items = Float64Array.from(numbers(n));
    return () => items.slice().sort()[n >> 1];
  },
  "typed-from-array": (n) => {
    const items = numbers(n);
    return () => Array.from(new Int32Array(items))[5];
  },
  DataView: (n) => {
    const view = new DataView(new ArrayBuffer(64));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (view.setUint32(i & 31, i, true), view.getUint16(i & 31));
      return sum;
    };
  },
  "typed-search": (n) => {
    const items = Uint16Array.from(numbers(n), (x) => x & 255);
    return () => items.indexOf(999) + items.lastIndexOf(999);
  },
  BigUint64Array: (n) => {
    const items = new BigUint64Array(n);
    return () => {
      items.fill(1n);
      for (let i = 1; i < n; i++) items[i] += items[i - 1];
      return items[n - 1];
    };
  },
  "set-length": (n) => {
    const list = [];
    return () => {
      for (let i = 0; i < n; i++) {
        list.length = 0;
        list.push(i, 2, 3);
      }
      return list[0];
    };
  },
  "Array-subclass": (n) => {
    class List extends Array {}
    const items = List.from(numbers(n));
    return () =>
      items
        .map((x) => x + 1)
        .slice(1)
        .concat(items).length;
  },
};
