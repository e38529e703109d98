// Searching, slicing, case, dictionary order and percent-encoding, in both widths of string.
const show = (...values) => console.log(JSON.stringify(values));
const attempt = (action) => {
  try {
    show(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};

for (const filler of ["a", "ā"]) {
  const text = filler.repeat(300000);
  const needle = filler.repeat(50000) + "b";
  show(text.indexOf(needle), text.lastIndexOf("b" + needle), (text + "b").indexOf(needle), text.split(needle).length);
  show((filler + "bc").repeat(5000).slice(-4), "x".padStart(9001, filler + "yz").slice(-4), text.repeat(0));
}
show("ĀbcĀ".slice(1, 3).includes("bc"), "abc".indexOf("Ābc".slice(1)), "abc".lastIndexOf("", 9), "a,b,,c".split(",", 3));

const latin1 = String.fromCharCode(...Array(256).keys());
show(latin1.toLowerCase(), latin1.toUpperCase(), latin1.replace(/[µßÿ]/g, "").toUpperCase());
show("Ünï ПРИВЕТ 中 ǅ".toLowerCase(), "ünï привет ǅ".toUpperCase(), "āİ".toLowerCase(), "āŉ".toUpperCase());
show("ΟΔΟΣ ΟΔΟΣ.".toLowerCase(), "\ud800ǅ𐐨".toUpperCase(), "İI".toLocaleLowerCase("tr"), "i".toLocaleUpperCase(["tr-TR"]));
show(["NFC", "NFD", "NFKC", "NFKD"].map((form) => escape("ẛ̣\udc00한".normalize(form))));

const words = `a A á Á à ab Ab aB abc Äb b B co-op coop côte cote coté côté Straße strasse Strasse strat Æon aeon afar
  Øre ore oz łza lza lzb naïve naive Naive résumé resume Resume item10 item2 item02 Item1 _x -x .x (x $1 1 10 9 z Zoë
  zoe ž ñu nu nz Ωmega ωmega άλφα бета Бета ёж еж йод иск 中 😀 ﬁn fin fio a\u0301`.split(/\s+/);
words.push("", " a", "a b", "a\tb", ..."!\"#%&'*+,/:;<=>?@[\\]^`{|}~£€");
for (const options of [undefined, { numeric: true }, { sensitivity: "base" }, { sensitivity: "accent" }]) {
  console.log(words.toSorted((a, b) => a.localeCompare(b, "en-US", options)).join(" "));
}
for (const options of [{ sensitivity: "case" }, { caseFirst: "upper" }, { ignorePunctuation: true }]) {
  show([["a", "A"], ["a", "á"], ["co-op", "coop"]].map(([a, b]) => a.localeCompare(b, undefined, options)));
}

show("ñu".localeCompare("nz", "es-MX"), "ñu".localeCompare("nz", ["de"]), "a10".localeCompare("a2", "en-u-kn-true"));

show(encodeURI("a b/é?😀#"), encodeURIComponent("a b/é?😀#"), decodeURI("%41%2f%C3%A9"), unescape("%u0100%e9%u12%"));
for (const text of ["%", "%C3", "%C0%80", "%ED%A0%80", "%F8%80%80%80"]) attempt(() => decodeURIComponent(text));
attempt(() => encodeURI("\ud800"));
attempt(() => "a".repeat(-1));
attempt(() => "ab".repeat(2 ** 29));
attempt(() => "a".padEnd(2 ** 32));
attempt(() => "a".normalize("x"));
attempt(() => "a".localeCompare("b", "en", { sensitivity: "x" }));
attempt(() => "a".startsWith(/a/));
attempt(() => String.fromCodePoint(1.5));
attempt(() => String.prototype.trim.call(null));
attempt(() => String.prototype.replace.call(undefined, "a", () => ""));
