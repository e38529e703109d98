// Objects with the same properties in the same
// order share a shape (V8 says "map").
//zh 属性及其顺序都相同的对象共用一个形状（V8 称之为 map）。
function add(a, b) {
  return { x: a.x + b.x, y: a.y + b.y };
}

// The optimized add checks the shape once,
// then reads x and y at fixed offsets.
//zh 优化后的 add 只检查一次形状，然后按固定偏移量读取 x 和 y。
let position = { x: 0, y: 0 };
for (let i = 0; i < 100_000; i++) {
  position = add(position, { x: 1, y: 2 });
}
console.log(position);

// One more property is another shape, although add never reads z.
//zh 多一个属性就是另一种形状，即使 add 从不读取 z。
console.log(add(position, { x: 1, y: 2, z: 3 }));

// Try it: give every object a z, and the deopt is gone.
//zh 试一试：给每个对象都加上 z，去优化就消失了。
