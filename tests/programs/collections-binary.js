// A buffer keeps its arrays current when it moves, shrinks and is detached.
const buffer = new ArrayBuffer(8, { maxByteLength: 1 << 20 });
const tracking = new Uint16Array(buffer), fixed = new Uint8Array(buffer, 4, 4), view = new DataView(buffer, 2);
const state = () => console.log(tracking.length, tracking[2], fixed.length, fixed[0], fixed.byteOffset);
view.setUint16(2, 0x0102);
for (const length of [1 << 16, 5, 8]) buffer.resize(length), state();
const moved = buffer.transfer(6);
state();
console.log(new Uint8Array(moved).join());

// A buffer that is made on demand shares the array's bytes.
const owner = Int32Array.of(1, 2, 3);
new Int32Array(owner.buffer, 4)[0] = 7;
console.log(owner.join(), owner.buffer === owner.subarray(1).buffer);
owner.buffer.transfer();
console.log(owner.length, owner[0]);

const numbers = [NaN, -NaN, 0, -0, 1.5, -1.5, 300, -300, Infinity, -Infinity, 255, -1];
const show = (array) => Array.from(array, (n) => (Object.is(n, -0) ? "-0" : n)).join();
for (const Type of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float32Array, Float64Array]) {
  const array = new Type(numbers);
  console.log(Type.name, show(array.toSorted()), numbers.map((n) => array.lastIndexOf(n)).join(), array.includes(NaN));
  // The source overlaps the target, and has another type.
  array.set(new Int8Array(array.fill(-2, 0, 3).buffer, 0, 6), 1);
  console.log(show(array));
}
