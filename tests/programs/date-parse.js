// The formats that Date.parse takes. A text with no zone is shown by its local fields, so any time zone will do.
const zoned = [
  "2020", "2020-02", "2020-02-29", "2021-02-31", "+012020-02-29", "-000001-01-01", "-000000-01-01T00:00Z", "2020-02-29T12:30Z",
  "2020-02-29T12:30:45.1+05:30", "2020-02-29t12:30:45.123456789012-0800", "2020-02-29T24:00Z", "2020-02-29T24:01Z",
  "2020-02-29T12Z", "2020-02-29T12:30+05", "2020-02-29 12:30Z", "2020-02-29 12:30:00 +0100", "2020-02-29 12:30 UTC+1",
  "Sat, 29 Feb 2020 12:30:00 GMT", "Sat Feb 29 2020 13:30:00 GMT+0100 (Central European (Standard) Time)",
  "February 29, 2020 12:30 AM EST", "29-Feb-20 1:02:03.5 pm PDT", "Feb 29 2020 10:00 -05:30", "Sat Feb 29 12:30:00 UTC 2020",
  "+275760-09-13T00:00:00.000Z", "+275760-09-13T00:00:00.001Z",
];
for (const text of zoned) console.log(text, "->", Date.parse(text));
const local = [
  "2020-02-29T12:30", "2020-2-9", "2020/02/29", "2/29/2020", "02.29.2020", "2/29/49", "2/29/50", "13/1/2020", "1/32/2020",
  "Feb 2020", "2020 Feb", "Feb 29", "1", "0", "32", "1 Jan 2020", "Janvier 1 2020", "January 1st, 2020", "hello 1", "hello1",
  "1 hello", "2020-13-01", "2020-02-29 13:00 pm", "2020-02-29 12:", "2020-02-29 1::2", "2020-02-29 12:30x", "12:30", "",
  " 2020-02-29", "2020-02-29 ", "1 2 3 4", "2020年2月29日", "20200229", "-1", "Feb 29 2020 (", "Feb 29 2020 )", "Feb 29 2020 12:60",
];
for (const text of local) {
  const date = new Date(text);
  console.log(text, "->", date.getFullYear(), date.getMonth(), date.getDate(), date.getHours(), date.getMinutes(), date.getSeconds());
}
for (const time of [0, -1e12, 1.6e12, 8.6e15]) console.log(Date.parse(new Date(time).toUTCString()) === time);
