class Ball {
  constructor() {
    // 0 is a Smi, and so is 0.0. //-
    //zh 0 是 Smi，写成 0.0 也一样。 //-
    this.height = 0; //-
    //+ // NaN is a double, so the field is one from the start.
    //+ //zh NaN 是浮点数，所以这个字段一开始就是浮点字段。
    //+ this.height = NaN;
    //+ this.height = 0;
  }
}

function isLow(ball) {
  return ball.height < 10;
}

const [resting, thrown] = [new Ball(), new Ball()];
function warmUp(ball) {
  for (let i = 0; i < 100_000; i++) isLow(ball);
}
warmUp(resting);

// The first fraction that the field has ever held.
//zh 这个字段第一次存入小数。
thrown.height = 1.5;
console.log("same shape:", %HaveSameMap(resting, thrown));
console.log(isLow(thrown));
