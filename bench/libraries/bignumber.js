// Sums a series, takes roots, and pays off loans, all in decimal.
import BigNumber from "bignumber.js";
import { random, record, report } from "./support/workload.js";

const Precise = BigNumber.clone({ DECIMAL_PLACES: 400 });

function exponential(power) {
  let [sum, term] = [new Precise(1), new Precise(1)];
  for (let index = 1; !term.isZero(); index++) sum = sum.plus((term = term.times(power).div(index)));
  return sum;
}

function interestPaid(principal, rate) {
  let [balance, paid] = [new BigNumber(principal), new BigNumber(0)];
  const payment = balance.div(100).decimalPlaces(2);
  while (balance.isPositive()) {
    const interest = balance.times(rate).div(1200).decimalPlaces(2, BigNumber.ROUND_HALF_EVEN);
    [balance, paid] = [balance.plus(interest).minus(payment), paid.plus(interest)];
  }
  return paid;
}

for (let round = 0; round < 100; round++) {
  record(
    exponential(`1.${random(1000)}`)
      .sqrt()
      .toString(16),
  );
  for (let loan = 0; loan < 5; loan++) record(interestPaid(100_000 + random(900_000), `4.${random(100)}`).toFormat(2));
}
report();
