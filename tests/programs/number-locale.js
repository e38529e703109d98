// toLocaleString with the options that people use.
const optionSets = [
  undefined,
  { maximumFractionDigits: 0 },
  { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  { minimumFractionDigits: 5 },
  { maximumSignificantDigits: 3 },
  { minimumSignificantDigits: 4 },
  { minimumIntegerDigits: 4 },
  { minimumIntegerDigits: 2, useGrouping: false },
  { style: "percent" },
  { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "eur", maximumFractionDigits: 0, signDisplay: "always" },
  { style: "currency", currency: "JPY" },
  { style: "currency", currency: "KWD" },
  { style: "currency", currency: "USD", notation: "compact" },
  { notation: "compact" },
  { notation: "compact", compactDisplay: "long", maximumFractionDigits: 1 },
];
const values = [0, -0, 0.0004, -0.256, 1.005, 12.5, 999.9996, 1234.5, -999999, 1234567.891, 1e16, 1e21, NaN, -Infinity, 12345678901234567890n];
for (const options of optionSets) console.log(values.map((value) => value.toLocaleString("en-US", options)).join(" | "));
for (const options of [{ style: "currency" }, { maximumFractionDigits: 101 }, { minimumFractionDigits: 3, maximumFractionDigits: 1 }]) {
  try { (1).toLocaleString(undefined, options); } catch (error) { console.log(error.name, error.message); }
}
