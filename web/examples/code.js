// The interpreter runs bytecode.
// The optimizer turns that into WebAssembly.
//zh 解释器运行字节码，优化器再把字节码编译成 WebAssembly。
function area(box) {
  return box.width * box.height;
}

// Look for the shape check,
// the two loads and the overflow check in the wasm.
//zh 在 wasm 中找一找形状检查、两次读取和溢出检查。
%PrepareFunctionForOptimization(area);
area({ width: 3, height: 4 });
area({ width: 5, height: 6 });
%OptimizeFunctionOnNextCall(area);
console.log(area({ width: 7, height: 8 }));
