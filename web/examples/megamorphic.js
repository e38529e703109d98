// Each property access has an inline cache,
// which remembers up to four shapes.
//zh 每处属性访问都有一个内联缓存，最多记住四种形状。
function getX(point) {
  return point.x;
}

function feed(point) {
  let total = 0;
  for (let i = 0; i < 50; i++) total += getX(point);
  return total;
}

// One shape is monomorphic, and two to four are polymorphic.
//zh 一种形状是单态，两到四种是多态。
feed({ x: 1 });
feed({ x: 1, a: 2 });
feed({ x: 1, b: 2 });
feed({ x: 1, c: 2 });

// At the fifth the cache gives up for good.
//zh 到第五种时，缓存就永久放弃了。
console.log(feed({ x: 1, d: 2 }));
