// Bundled into every workload in place of the host's own, which QuickJS lacks.
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export function atob(text) {
  let [bits, count, bytes] = [0, 0, ""];
  for (const digit of text.replace(/=+$/, "")) {
    bits = (bits << 6) | DIGITS.indexOf(digit);
    count += 6;
    if (count >= 8) bytes += String.fromCharCode((bits >> (count -= 8)) & 255);
  }
  return bytes;
}

export function AbortController() {}
