function price(amount, discount) { //-
//+ function price(amount, discount = 0) {
  return amount - discount;
}

const report = (result) =>
  console.log(result, "optimized:", %ActiveTierIsTurbofan(price));

%PrepareFunctionForOptimization(price);
price(30, 5);
%OptimizeFunctionOnNextCall(price);
report(price(30, 5));

// One argument too many, and then one too few.
//zh 先多传一个实参，再少传一个。
report(price(30, 5, "unused"));
report(price(30));
