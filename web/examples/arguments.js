// It is often said that changing the number of arguments deopts.
//zh 常有人说，改变实参的个数会导致去优化。
function area(width, height) {
  return width * height;
}

%PrepareFunctionForOptimization(area);
area(2, 3);
%OptimizeFunctionOnNextCall(area);
area(2, 3);

// An extra argument does no harm.
//zh 多传一个实参并无影响。
console.log(area(2, 3, 4), "optimized:", %ActiveTierIsTurbofan(area));

// A missing one is undefined, and that is simply another type.
//zh 少传的那个是 undefined，这只不过是另一种类型。
console.log(area(2), "optimized:", %ActiveTierIsTurbofan(area));
