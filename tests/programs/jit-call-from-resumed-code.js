// An async function that resumes in optimized code has no interpreted frame below it. Here it calls a function that is
// in baseline code, and whose objects are held only by that frame while the collector runs.
function churn(count) {
  for (let index = 0; index < count; index++) globalThis.latest = { digits: [...`${index % 7}`] };
}

function hold(count) {
  const box = { digits: [...`${count}`] };
  churn(count);
  return box.digits.join("-");
}

async function drive(works) {
  let last;
  for (let turn = 0; turn < works.length; turn++) {
    await null;
    const work = works[turn];
    last = work(100000);
  }
  return last;
}

for (let round = 0; round < 180; round++) hold(1);
const natives = [Math.abs, Math.floor, Math.ceil];
drive([...Array.from({ length: 20000 }, (_, index) => natives[index % 3]), hold]).then(console.log);
