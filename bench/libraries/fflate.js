// Compresses text at three levels, and unpacks it again.
import { gunzipSync, gzipSync } from "fflate";
import { record, report, sentence, times } from "./support/workload.js";

const text = times(8000, sentence).join(".\n");
const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
for (let round = 0; round < 4; round++) {
  for (const level of [1, 6, 9]) {
    const packed = gzipSync(bytes, { level, mtime: 0 });
    const unpacked = gunzipSync(packed);
    record([packed.length, packed.subarray(-64), unpacked.length, unpacked.subarray(-64)]);
  }
}
report();
