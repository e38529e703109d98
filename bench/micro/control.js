// Functions, iteration, exceptions and promises.
import { times } from "../libraries/support/workload.js";
import { count, records } from "./support/data.js";

export default {
  closures: (n) => () => {
    let sum = 0;
    const makers = [];
    for (let i = 0; i < n; i++) makers.push(() => i);
    for (const make of makers) sum += make();
    return sum;
  },
  "bind-call-apply": (n) => {
    function add(a, b) {
      return this.base + a + b;
    }
    const self = { base: 1 };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += add.bind(self, i)(1) + add.call(self, i, 2) + add.apply(self, [i, 3]);
      return sum;
    };
  },
  "rest-spread-calls": (n) => {
    const size = (...items) => items.length,
      relay = (...items) => size(0, ...items);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += relay(i, 1, 2);
      return sum;
    };
  },
  arguments: (n) => {
    function last() {
      return Array.prototype.slice.call(arguments, 1).length + arguments[0];
    }
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += last(i, 1, 2);
      return sum;
    };
  },
  destructuring: (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (const {
        id,
        tags: [first, ...others],
        missing = 1,
      } of items)
        sum += id + first.length + others.length + missing;
      return sum;
    };
  },
  "tagged-template": (n) => {
    const tag = (parts, ...values) => parts.length + values[0];
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += tag`a${i}b${1}c`;
      return sum;
    };
  },
  "custom-iterator": (n) => {
    const range = {
      [Symbol.iterator]() {
        let i = 0;
        return { next: () => ({ done: i >= n, value: i++ }) };
      },
    };
    return () => {
      let sum = 0;
      for (const value of range) sum += value;
      return sum;
    };
  },
  generator: (n) => () => {
    let sum = 0;
    for (const value of count(n)) sum += value;
    return sum;
  },
  "generator-short": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) for (const value of count(2)) sum += value;
    return sum;
  },
  "generator-delegation": (n) => {
    function* walk(size) {
      if (size <= 1) yield size;
      else {
        yield* walk(size >> 1);
        yield* walk(size - (size >> 1));
      }
    }
    return () => [...walk(n)].length;
  },
  "iterator-helpers": (n) => () =>
    count(n)
      .map((x) => x * 2)
      .filter((x) => x % 3)
      .drop(1)
      .toArray().length,
  "throw-value": (n) => {
    const fail = (value) => {
      throw value;
    };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) {
        try {
          fail(i);
        } catch (value) {
          sum += value;
        }
      }
      return sum;
    };
  },
  "throw-Error": (n) => {
    const fail = () => {
      throw new RangeError("too far");
    };
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) {
        try {
          fail();
        } catch (error) {
          sum += error.message.length;
        }
      }
      return sum;
    };
  },
  "Error-stack": (n) => {
    class Failure extends Error {}
    const make = (depth) => (depth > 0 ? make(depth - 1) : new Failure("no"));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += +make(3).stack.includes("make");
      return sum;
    };
  },
  "caught-TypeError": (n) => {
    const items = [null, undefined];
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) {
        try {
          sum += items[i & 1].x;
        } catch {
          sum++;
        }
      }
      return sum;
    };
  },
  await: (n) => async () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += await i;
    return sum;
  },
  "async-calls": (n) => {
    const double = async (x) => x * 2;
    return async () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += await double(i);
      return sum;
    };
  },
  "promise-chain": (n) => () => {
    let promise = Promise.resolve(0);
    for (let i = 0; i < n; i++) promise = promise.then((x) => x + 1);
    return promise;
  },
  "Promise.all": (n) => async () => (await Promise.all(times(n, (i) => new Promise((resolve) => resolve(i))))).length,
  "promise-rejection": (n) => async () => {
    let sum = 0;
    for (let i = 0; i < n; i++)
      sum += await Promise.reject(i)
        .catch((x) => x)
        .finally(() => {});
    return sum;
  },
  "async-generator": (n) => {
    async function* stream() {
      for (let i = 0; i < n; i++) yield i;
    }
    return async () => {
      let sum = 0;
      for await (const value of stream()) sum += value;
      return sum;
    };
  },
  "new-Function": (n) => {
    let serial = 0;
    return () => {
      let sum = 0;
      for (let i = 0; i < n / 10; i++) sum += new Function("a", `return a + ${serial};`)(-serial++) + 1;
      return sum;
    };
  },
};
