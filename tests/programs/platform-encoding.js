// TextEncoder, TextDecoder, atob and btoa.
const attempt = (action) => { try { console.log([action()]); } catch (error) { console.log(error.name, error.message); } };
const bytes = (...values) => new Uint8Array(values);
const encoder = new TextEncoder(), text = "aé中😀";
console.log(encoder.encoding, encoder.encode(text), encoder.encode("\ud800"), encoder.encode(), encoder.encodeInto(text, new Uint8Array(7)));
console.log(new TextDecoder(" UTF8 "), new TextDecoder().decode(encoder.encode(text).buffer), new TextDecoder().decode(new DataView(bytes(97, 98, 99).buffer, 1)));
for (const [label, data] of [["utf-8", [0xef, 0xbb, 0xbf, ...encoder.encode(text), 0xef, 0xbb, 0xbf]], ["utf-16le", [0xff, 0xfe, 0x3d, 0xd8, 0, 0xde, 97, 0]]]) {
  const decoder = new TextDecoder(label);
  console.log(data.map((byte) => decoder.decode(bytes(byte), { stream: true }).length).join(""), [decoder.decode()], decoder.decode(bytes(...data)).length);
}
for (const data of [[0xff, 97], [0xe4, 0xb8], [0xe4, 0xb8, 97], [0xed, 0xa0, 0x80], [0xf0, 0x9f, 0xe4], [0xc0, 0x80]]) {
  attempt(() => new TextDecoder().decode(bytes(...data)));
  attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes(...data)));
}
attempt(() => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes(0xef, 0xbb, 0xbf)).length);
attempt(() => new TextDecoder("utf-16be").decode(bytes(0xdc, 0, 0, 97, 0)));
attempt(() => new TextDecoder("latin1").decode(Uint8Array.from({ length: 40 }, (_, index) => 0x7c + index)));
attempt(() => new TextDecoder("klingon"));
for (const input of ["", "a", "ab", "\xff\xfe\xfd", "€", null]) attempt(() => btoa(input));
for (const input of ["YQ==", "YQ", " Y\nW I=", "YR", "//79", "a", "YQ=", "YQ=a", "*", "-_-_", "===="]) attempt(() => atob(input));
try { atob("*"); } catch (error) { console.log(error instanceof DOMException, error instanceof Error, error.code, `${error}`); }
console.log(new DOMException().name, new DOMException("m", "AbortError").code, new DOMException("m", { name: "Mine", cause: 1 }).cause);
