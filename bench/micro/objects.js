// Objects, classes and reflection.
import { times } from "../libraries/support/workload.js";
import { dictionary, numbers, records, words } from "./support/data.js";

export default {
  "object-spread": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += { ...items[i], score: i }.score;
      return sum;
    };
  },
  "object-rest": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (const { id, ...rest } of items) sum += id + rest.score;
      return sum;
    };
  },
  "spread-large": (n) => {
    const table = dictionary(n);
    return () => {
      return { ...table }.key7;
    };
  },
  "Object.assign": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.assign({}, items[i], { extra: 1 }).id;
      return sum;
    };
  },
  "Object.keys": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.keys(items[i]).length;
      return sum;
    };
  },
  "Object.entries": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.entries(items[i]).length + Object.values(items[i]).length;
      return sum;
    };
  },
  "keys-large": (n) => {
    const table = dictionary(n);
    return () => Object.keys(table).length + Object.entries(table).length;
  },
  "Object.fromEntries": (n) => {
    const pairs = Object.entries(dictionary(n));
    return () => Object.fromEntries(pairs).key7;
  },
  "Object.groupBy": (n) => {
    const items = records(n);
    return () => Object.groupBy(items, (item) => item.id % 7)[3].length;
  },
  "Object.create": (n) => {
    const base = { kind: 1 };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.create(base).kind;
      return sum;
    };
  },
  "Object.freeze": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += Object.freeze({ x: i, y: 1 }).x;
    return sum;
  },
  defineProperty: (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += Object.defineProperty({}, "x", { value: i, enumerable: true }).x;
    return sum;
  },
  getOwnPropertyDescriptor: (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.getOwnPropertyDescriptor(items[i], "id").value;
      return sum;
    };
  },
  setPrototypeOf: (n) => {
    const base = { kind: 1 };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.setPrototypeOf({ x: i }, base).kind;
      return sum;
    };
  },
  "hasOwn-in": (n) => {
    const table = dictionary(n),
      keys = times(n, (i) => `key${i * 2}`);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.hasOwn(table, keys[i]) + (keys[i] in table);
      return sum;
    };
  },
  "for-in": (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (const item of items) for (const key in item) sum += key.length;
      return sum;
    };
  },
  "for-in-large": (n) => {
    const table = dictionary(n);
    return () => {
      let sum = 0;
      for (const key in table) sum += table[key];
      return sum;
    };
  },
  "delete-field": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const point = { x: i, y: 2, z: 3 };
      delete point.y;
      sum += point.z;
    }
    return sum;
  },
  "dictionary-churn": (n) => {
    const keys = Object.keys(dictionary(n));
    return () => {
      const table = {};
      for (const key of keys) table[key] = 1;
      for (const key of keys) delete table[key];
      return Object.keys(table).length;
    };
  },
  "count-words": (n) => {
    const items = words(n);
    return () => {
      const counts = {};
      for (const item of items) counts[item] = (counts[item] ?? 0) + 1;
      return counts[items[0]];
    };
  },
  "computed-keys": (n) => {
    const keys = words(8);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += { [keys[i & 7]]: i, fixed: 1 }.fixed;
      return sum;
    };
  },
  "literal-accessors": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++)
      sum += {
        base: i,
        get double() {
          return this.base * 2;
        },
      }.double;
    return sum;
  },
  "private-members": (n) => {
    class Counter {
      #count = 0;
      static #step = 2;
      #bump() {
        this.#count += Counter.#step;
      }
      get next() {
        this.#bump();
        return this.#count;
      }
    }
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += new Counter().next;
      return sum;
    };
  },
  subclass: (n) => {
    class Shape {
      constructor(size) {
        this.size = size;
      }
      area() {
        return this.size;
      }
    }
    class Square extends Shape {
      sides = 4;
      area() {
        return super.area() * this.sides;
      }
    }
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += new Square(i).area();
      return sum;
    };
  },
  "class-definition": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n / 10; i++) {
      class Local {
        field = i;
        method() {
          return this.field;
        }
      }
      sum += new Local().method();
    }
    return sum;
  },
  "toString-tag": (n) => {
    const items = [[], {}, "", 1, null, /a/, new Date(0), () => 1];
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Object.prototype.toString.call(items[i & 7]).length;
      return sum;
    };
  },
  Symbol: (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += +(typeof Symbol("name") === "symbol") + Symbol.for("shared").description.length;
    return sum;
  },
  "Proxy-get-set": (n) => {
    const proxy = new Proxy(
      { x: 0 },
      { get: (target, key) => target[key], set: (target, key, value) => ((target[key] = value), true) },
    );
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += ((proxy.x = i), proxy.x);
      return sum;
    };
  },
  "Proxy-create": (n) => {
    const handler = {};
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += new Proxy({ x: i }, handler).x;
      return sum;
    };
  },
  Reflect: (n) => {
    const point = { x: 1, y: 2 };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++)
        sum += Reflect.get(point, "x") + Reflect.has(point, "y") + Reflect.ownKeys(point).length;
      return sum;
    };
  },
  "assign-large": (n) => {
    const table = dictionary(n);
    return () => Object.assign({}, table).key7;
  },
  "null-prototype": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const table = Object.create(null);
      table.a = i;
      table.b = 1;
      sum += table.a;
    }
    return sum;
  },
  "fresh-prototype": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += Object.create({ inherited: i }).inherited;
    return sum;
  },
  "Proxy-array": (n) => {
    const items = new Proxy(numbers(n), { get: (target, key, receiver) => Reflect.get(target, key, receiver) });
    return () => items.map((x) => x + 1)[5];
  },
};
