// Strings.
import { random, times } from "../libraries/support/workload.js";
import { prose, records, words } from "./support/data.js";

export default {
  append: (n) => {
    const items = words(n);
    return () => {
      let text = "";
      for (const item of items) text += item + " ";
      return text.charCodeAt(n);
    };
  },
  "append-and-read": (n) => () => {
    let text = "a",
      sum = 0;
    for (let i = 0; i < n; i++) {
      text += "bc";
      sum += text.charCodeAt(text.length - 1);
    }
    return sum;
  },
  prepend: (n) => () => {
    let text = "";
    for (let i = 0; i < n; i++) text = (i & 7) + text;
    return text.charCodeAt(n >> 1);
  },
  template: (n) => {
    const items = records(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += `${items[i].name} (#${i}): ${items[i].score}`.length;
      return sum;
    };
  },
  characters: (n) => {
    const text = prose(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < text.length; i++) if (text[i] === "a") sum += text.charCodeAt(i);
      return sum;
    };
  },
  "code-points": (n) => {
    const text = prose(n / 10) + "漢字😀";
    return () => {
      let sum = 0;
      for (const character of text) sum += character.codePointAt(0);
      return sum + [...text].length;
    };
  },
  split: (n) => {
    const text = prose(n);
    return () => text.split(" ").length;
  },
  "reverse-string": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].split("").reverse().join("").charCodeAt(0);
      return sum;
    };
  },
  "slice-substring": (n) => {
    const text = prose(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += text.slice(i, i + 9).length + text.substring(i).length;
      return sum;
    };
  },
  indexOf: (n) => {
    const text = prose(n);
    return () => [text.indexOf("kaloz"), text.includes("?"), text.lastIndexOf("renz")];
  },
  "startsWith-endsWith": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].startsWith("ka") + items[i].endsWith("mi") + items[i].includes("en");
      return sum;
    };
  },
  "change-case": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].toUpperCase().toLowerCase().length;
      return sum;
    };
  },
  "change-case-large": (n) => {
    const text = prose(n),
      wide = `Ωμέγα ${text}`;
    return () => text.toUpperCase().length + wide.toLowerCase().length;
  },
  "trim-pad": (n) => {
    const items = words(n).map((item) => `  ${item} `);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].trim().padStart(14, ".").length;
      return sum;
    };
  },
  repeat: (n) => () => "ab".repeat(n).charCodeAt(n) + "-".repeat(n).charCodeAt(1),
  replaceAll: (n) => {
    const text = prose(n);
    return () => text.replaceAll("ka", "KAA").length;
  },
  "replace-small": (n) => {
    const items = words(n);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += items[i].replace("a", "_").length;
      return sum;
    };
  },
  compare: (n) => {
    const items = words(n + 1);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (items[i] < items[i + 1]) + (items[i] === items[i + 1]);
      return sum;
    };
  },
  localeCompare: (n) => {
    const items = words(n + 1);
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += Math.sign(items[i].localeCompare(items[i + 1]));
      return sum;
    };
  },
  fromCharCode: (n) => {
    const codes = times(n, () => 97 + random(26));
    return () => {
      let text = String.fromCharCode(...codes);
      for (const code of codes) text += String.fromCharCode(code);
      return text.charCodeAt(n);
    };
  },
  normalize: (n) => {
    const text = prose(n / 10).replaceAll("e", "é");
    return () => text.normalize("NFD").normalize().length;
  },
  "URI-coding": (n) => {
    const text = prose(n / 10) + "é漢";
    return () => decodeURIComponent(encodeURIComponent(text)).length;
  },
  base64: (n) => {
    const text = prose(n);
    return () => globalThis.atob?.(btoa(text)).length;
  },
  TextEncoder: (n) => {
    const text = prose(n) + "é漢";
    return () => globalThis.TextEncoder && new TextDecoder().decode(new TextEncoder().encode(text)).length;
  },
};
