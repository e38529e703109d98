// Dates as text. Each is built from local fields or shown in UTC, so any time zone will do.
for (const date of [new Date(2020, 1, 9, 0, 5, 7, 89), new Date(1999, 11, 31, 13, 45), new Date(-5, 0, 1, 12), new Date(NaN)]) {
  console.log(date.toDateString(), "|", date.toLocaleString(), "|", date.toLocaleDateString(), "|", date.toLocaleTimeString());
}
for (const time of [0, -62198755200000, 8.64e15]) console.log(new Date(time).toISOString(), new Date(time).toUTCString());
const optionSets = [
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { weekday: "short", month: "short", day: "2-digit" },
  { year: "2-digit", month: "2-digit", day: "2-digit" },
  { month: "long" }, { month: "short", year: "numeric" }, { month: "numeric", year: "numeric" }, { weekday: "long" },
  { year: "numeric" }, { day: "numeric" }, { weekday: "short", day: "numeric" }, { weekday: "short", month: "numeric", day: "numeric" },
  { hour: "numeric" }, { hour: "2-digit", minute: "2-digit" }, { hour: "numeric", minute: "numeric", hour12: false },
  { minute: "2-digit", second: "2-digit" }, { hour12: false }, { hourCycle: "h24" }, { timeZoneName: "short" }, { timeZoneName: "long" },
  { hour: "numeric", minute: "numeric", second: "numeric", fractionalSecondDigits: 2 },
  { weekday: "short", hour: "numeric", minute: "numeric" }, { weekday: "long", hour: "numeric" },
  { month: "long", day: "numeric", hour: "numeric", minute: "2-digit" },
  { dateStyle: "full" }, { dateStyle: "short" }, { timeStyle: "short" },
  { dateStyle: "long", timeStyle: "long" }, { dateStyle: "medium", timeStyle: "medium" }, { dateStyle: "full", timeStyle: "full" },
];
const date = new Date(Date.UTC(2020, 1, 9, 0, 5, 7, 89));
for (const options of optionSets) {
  console.log(["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].map((method) => {
    try { return date[method]("en-US", { ...options, timeZone: "UTC" }); } catch (error) { return error.message; }
  }).join(" | "));
}
for (const method of ["getTime", "getUTCDay", "getYear", "valueOf", "setTime", "setHours", "toString", "toISOString", "toLocaleString", Symbol.toPrimitive]) {
  try { Date.prototype[method].call({}); } catch (error) { console.log(error.message); }
}
