// Numbers, BigInts and dates.
import { times } from "../libraries/support/workload.js";
import { fractions, numbers } from "./support/data.js";

export default {
  "integer-to-string": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += String(i * 7919).length + (i * 31).toString(16).length;
    return sum;
  },
  "double-to-string": (n) => {
    const items = fractions(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += String(items[i]).length;
      return sum;
    };
  },
  toFixed: (n) => {
    const items = fractions(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].toFixed(2).length;
      return sum;
    };
  },
  toPrecision: (n) => {
    const items = fractions(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].toPrecision(5).length + items[i].toExponential(3).length;
      return sum;
    };
  },
  "parse-numbers": (n) => {
    const items = fractions(n).map((x) => x.toFixed(3));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += parseInt(items[i], 10) + parseFloat(items[i]) + Number(items[i]);
      return sum;
    };
  },
  "Math-rounding": (n) => {
    const items = fractions(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++)
        sum += Math.round(items[i]) + Math.floor(items[i]) + Math.max(items[i], 9) + Math.abs(-i);
      return sum;
    };
  },
  "Math-functions": (n) => {
    const items = fractions(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++)
        sum += Math.round(Math.sin(items[i]) + Math.log(items[i] + 1) + items[i] ** 1.5 + Math.hypot(i, 3));
      return sum;
    };
  },
  "Math.max-spread": (n) => {
    const items = numbers(n);
    return () => Math.max(...items) - Math.min.apply(null, items);
  },
  "BigInt-small": (n) => () => {
    let state = 1n;
    for (let i = 0; i < n; i++) state = (state * 31n + BigInt(i)) % 1_000_000_007n;
    return state;
  },
  "BigInt-64-bit": (n) => () => {
    let state = 1n;
    for (let i = 0; i < n; i++) state = BigInt.asIntN(64, (state ^ (state >> 29n)) * 6_364_136_223_846_793_005n + 1n);
    return state;
  },
  "BigInt-counter": (n) => () => {
    let sum = 0n;
    for (let i = 0n, end = BigInt(n); i < end; i++) sum += i & 255n;
    return sum;
  },
  "BigInt-factorial": (n) => () => {
    let product = 1n;
    for (let i = 2; i < n / 10; i++) product *= BigInt(i);
    return product % 1_000_003n;
  },
  "BigInt-text": (n) => {
    const digits = "1234567890".repeat(n / 100);
    return () => String(BigInt(digits) + 1n).length;
  },
  "BigInt-text-small": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += String(BigInt(`${i}123456`)).length;
    return sum;
  },
  "Date-fields": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const date = new Date(1.7e12 + i * 8.7e7);
      sum += date.getFullYear() + date.getMonth() + date.getDay();
    }
    return sum;
  },
  "Date-from-fields": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += new Date(2020, i % 12, 1 + (i % 28)).getDate() + Date.UTC(2020, 1, i) / 864e5;
    return sum;
  },
  "Date.parse": (n) => {
    const texts = times(n, (i) => new Date(1.7e12 + i * 8.7e7).toISOString());
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Date.parse(texts[i]) % 1000003;
      return sum;
    };
  },
  "Date.parse-legacy": (n) => {
    const texts = times(n, (i) => new Date(1.7e12 + i * 8.7e7).toUTCString());
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Date.parse(texts[i]) % 1000003;
      return sum;
    };
  },
  toISOString: (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += new Date(1.7e12 + i * 8.7e7).toISOString().charCodeAt(9);
    return sum;
  },
  "binary-text": (n) => () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += parseInt(i.toString(2).padStart(16, "0"), 2);
    return sum;
  },
};
