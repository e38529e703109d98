// Regular expressions.
import { times } from "../libraries/support/workload.js";
import { prose, words } from "./support/data.js";

export default {
  "regexp-test": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += +/^[a-m]\w+[aeiou]$/.test(items[i]);
      return sum;
    };
  },
  "regexp-exec-groups": (n) => {
    const items = times(n, (i) => `on ${2000 + (i % 30)}-0${1 + (i % 9)}-17`);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += +/(?<year>\d{4})-(?<month>\d\d)/.exec(items[i]).groups.month;
      return sum;
    };
  },
  "regexp-match-global": (n) => {
    const text = prose(n);
    return () => text.match(/\b[k-p]\w+/g).length;
  },
  "regexp-matchAll": (n) => {
    const text = prose(n);
    return () => {
      let sum = 0;
      for (const match of text.matchAll(/(\w)(\w+)/g)) sum += match.index + match[2].length;
      return sum;
    };
  },
  "regexp-replace": (n) => {
    const text = prose(n);
    return () => text.replace(/(\w+) (\w+)/g, "$2, $1").length;
  },
  "regexp-replace-callback": (n) => {
    const text = prose(n);
    return () => text.replace(/\b\w/g, (letter) => letter.toUpperCase()).charCodeAt(0);
  },
  "regexp-split": (n) => {
    const text = prose(n);
    return () => text.split(/\s+/).length;
  },
  "regexp-sticky": (n) => {
    const text = prose(n),
      token = /\w+|\s+/y;
    return () => {
      let count = 0;
      while (token.exec(text) !== null) count++;
      return count;
    };
  },
  "regexp-unicode": (n) => {
    const text = prose(n / 10) + " Ωμέγα";
    return () => text.match(/\p{L}+/giu).length;
  },
  "regexp-rebuilt": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += +new RegExp("^" + items[i & 7], "i").test(items[i]);
      return sum;
    };
  },
  "regexp-never-seen": (n) => {
    let serial = 0;
    return () => {
      let sum = 0;
      for (let i = 0; i < n / 10; i++) sum += new RegExp(`^(\\w+)-${serial}[a-f]*$`).test(`item-${serial++}abc`);
      return sum;
    };
  },
  "regexp-never-seen-word": (n) => {
    let serial = 0;
    const text = prose(8);
    return () => {
      let sum = 0;
      for (let i = 0; i < n / 10; i++) sum += new RegExp(`\\bword${serial++}\\b`, "i").test(text);
      return sum;
    };
  },
  "regexp-subclass": (n) => {
    class Pattern extends RegExp {}
    const text = prose(n),
      vowel = new Pattern("[aeiou]", "g");
    return () => text.replace(vowel, "").length;
  },
};
