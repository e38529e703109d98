// Maps, sets, JSON and cloning.
import { numbers, records, words } from "./support/data.js";

export default {
  "Map-numbers": (n) => () => {
    const map = new Map();
    for (let i = 0; i < n; i++) map.set(i * 7, i);
    let sum = 0;
    for (let i = 0; i < n; i++) sum += map.get(i) ?? 0;
    return sum;
  },
  "Map-strings": (n) => {
    const keys = words(n);
    return () => {
      const map = new Map();
      for (const key of keys) map.set(key, (map.get(key) ?? 0) + 1);
      return map.size;
    };
  },
  "Map-iterate": (n) => {
    const map = new Map(numbers(n).entries());
    return () => {
      let sum = 0;
      for (const [key, value] of map) sum += key ^ value;
      map.forEach((value) => (sum += value));
      return sum;
    };
  },
  "Map-evict-oldest": (n) => () => {
    const map = new Map();
    for (let i = 0; i < n * 2; i++) {
      map.set(i, i);
      if (map.size > n) map.delete(map.keys().next().value);
    }
    return map.size;
  },
  "Map-small": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++)
      sum += new Map([
        [1, i],
        [2, 0],
      ]).get(1);
    return sum;
  },
  "Map-copy": (n) => {
    const map = new Map(numbers(n).entries());
    return () => new Map(map).size;
  },
  "Set-unique": (n) => {
    const items = words(n);
    return () => [...new Set(items)].at(-1);
  },
  "Set-algebra": (n) => {
    const a = new Set(numbers(n)),
      b = new Set(numbers(n));
    return () => a.union(b).size + a.intersection(b).size + a.difference(b).size;
  },
  WeakMap: (n) => {
    const keys = records(n);
    return () => {
      const map = new WeakMap();
      for (const key of keys) map.set(key, key.id);
      let sum = 0;
      for (const key of keys) sum += map.get(key);
      return sum;
    };
  },
  "WeakMap-short-lived": (n) => {
    const map = new WeakMap();
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) {
        const key = {};
        sum += map.set(key, i).get(key);
      }
      return sum;
    };
  },
  WeakRef: (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += new WeakRef(items[i]).deref().id;
      return sum;
    };
  },
  "JSON.parse": (n) => {
    const text = JSON.stringify(records(n));
    return () => JSON.parse(text)[n - 1].name;
  },
  "JSON.parse-small": (n) => {
    const texts = records(n).map((item) => JSON.stringify(item));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += JSON.parse(texts[i]).id;
      return sum;
    };
  },
  "JSON.parse-reviver": (n) => {
    const text = JSON.stringify(records(n / 10));
    return () => JSON.parse(text, (_, value) => value).length;
  },
  "JSON.stringify": (n) => {
    const items = records(n);
    return () => JSON.stringify(items).length;
  },
  "JSON.stringify-small": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += JSON.stringify(items[i]).length;
      return sum;
    };
  },
  "JSON.stringify-indent": (n) => {
    const items = records(n / 10);
    return () => JSON.stringify(items, (_, value) => value, 2).length;
  },
  structuredClone: (n) => {
    const items = records(n);
    return () => globalThis.structuredClone?.(items)[n - 1].name;
  },
};
