function total(prices) {
  let sum = 0;
  for (let i = 0; i < prices.length; i++) sum += prices[i];
  return sum;
}

const prices = [12, 7, 30, 18, 5];

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = total(prices);
  return result;
}
console.log(repeat(50_000));

// Text from a form. This store is the cause of the deopt.
//zh 来自表单的文本。这次赋值才是去优化的起因。
const typed = "30";
prices[2] = typed; //-
//+ prices[2] = Number(typed);
console.log(total(prices));

// Putting a number back does not undo it.
//zh 把数字放回去也无法复原。
prices[2] = 30;
console.log("only Smis:", %HasSmiElements(prices));
