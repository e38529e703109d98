//! Why each kind of finding is slow, and what to do about it. Backticks go around code.

texts! {
    // Deopts.
    COLD = "This line had not run yet when the code was optimized, so there was nothing to compile it from. That is a normal part of warming up.",
        "优化时这一行还没有运行过，没有可供编译的类型反馈。这是预热过程中的正常现象。";
    TYPE_GUARD = "The optimized code handled only the type that had always arrived here. Another type came, so the code was thrown away, and the next version has to cope with both.",
        "优化代码只处理此前一直出现的那种类型。现在来了另一种类型，代码只好作废，下一个版本必须兼顾两者。";
    SAME_TYPES_FIX = "Convert the value where it enters the program, or use a separate function for each type.",
        "在值进入程序时就完成转换，或者为每种类型各写一个函数。";
    UNDEFINED_FIX = "Find where the `undefined` comes from: a missing argument, property or element. Give it a default of the usual type.",
        "找出 `undefined` 的来源：可能是缺少的参数、属性或元素。给它一个同类型的默认值。";
    SHAPE_GUARD = "The code finds properties at fixed offsets, which hold only for the shapes (maps) seen so far. An object of another shape arrived.",
        "代码按固定偏移量查找属性，这只对已经见过的形状（map）成立。现在来了另一种形状的对象。";
    ARRAY_GUARD = "The code was compiled for one kind of array, and met another. The kind of an array's elements is part of its shape.",
        "代码是为某一种数组编译的，却遇到了另一种。元素类型也是数组形状的一部分。";
    FIELD_GUARD = "A shape records the type of each property, and optimized code stores only that type. This value is of another.",
        "形状记录着每个属性的类型，优化代码只会存入这种类型的值，而这个值是别的类型。";
    FIELD_FIX = "Give the property its final type from the start: `NaN` or `0.5` rather than `0` or `null` for one that will hold fractions.",
        "从一开始就让属性具有最终的类型：将来要存小数的属性，用 `NaN` 或 `0.5` 初始化，而不是 `0` 或 `null`。";
    ELEMENTS_GUARD = "The array's elements kind cannot hold this value, so storing it converts the whole array.",
        "数组当前的元素类型容纳不了这个值，写入它就要转换整个数组。";
    VARIABLE_GUARD = "The code took this global variable to be constant, or of one type. This assignment changes that.",
        "代码把这个全局变量当作常量，或认为它的类型不变，而这次赋值改变了这一点。";
    VARIABLE_FIX = "Keep a value that changes in a local variable.", "会变化的值请放在局部变量中。";
    OVERFLOW = "Every result so far had been a 32-bit integer, so the code used integer arithmetic. This result is not one.",
        "此前的结果都是 32 位整数，所以代码使用整数运算。这次的结果不是。";
    OVERFLOW_FIX = "If it happens once, nothing: the next version uses floating point. If you mean integers, truncate with `| 0` or use `Math.imul`.",
        "只发生一次则无需处理：下一版代码会改用浮点运算。如果本意是整数，请用 `| 0` 截断或使用 `Math.imul`。";
    BOUNDS_GUARD = "Every access so far had found an element, so the code has no path for a missing one.",
        "此前每次访问都能取到元素，所以代码没有处理元素缺失的路径。";
    TARGET_GUARD = "This call had always gone to one function, so the code called or inlined it directly. Now it goes to another.",
        "这处调用此前总是指向同一个函数，所以代码直接调用或内联了它。现在它指向了另一个函数。";
    TARGET_FIX = "In a hot loop, give each callee a call site of its own: choose with a `switch`, or write the loop once for each.",
        "在热循环中，让每个被调函数都有自己的调用点：用 `switch` 来选择，或者为每个函数各写一个循环。";
    OTHER_GUARD = "The code was compiled for the values seen here so far, and a different one arrived.",
        "代码是按这里此前出现过的值编译的，现在来了不同的值。";
    ASSUMPTION = "Optimized code does not check what has never changed. The engine watches it instead, and throws the code away when it does change.",
        "对于从未变化过的东西，优化代码不做检查，而是由引擎监视；一旦发生变化，代码就作废。";
    DISCARDED = "The program asked for the optimized code to be thrown away.", "程序主动要求丢弃优化代码。";
    SETUP_FIX = "Finish setting up prototypes and built-ins before the hot code runs.", "在热代码运行之前完成对原型和内置对象的设置。";
    ONCE_FIX = "Nothing: the next version of the code expects the value to change.", "无需处理：下一版代码会考虑到这个值会变化。";
    DEOPT_LOOP = "Each version of the code meets something that no version before it has, and the function runs in a slower tier until the next. After too many failed guards jitscope stops optimizing it; V8 would keep trying.",
        "每个版本的代码都会遇到此前没见过的情况，在下一个版本出现之前，函数只能在较慢的层级运行。守卫失败次数过多后，jitscope 就不再优化它；V8 则会继续尝试。";
    DEOPT_LOOP_FIX = "Give the function the same types and shapes from the start, or split it into one function for each kind of input.",
        "从一开始就给函数传入相同的类型和形状，或者按输入的种类把它拆成多个函数。";

    // Tiers.
    TOO_LARGE = "The optimizer refuses very large functions, as V8 does, so this one stays in a slower tier however hot it gets.",
        "和 V8 一样，优化器不处理特别大的函数，所以无论多热，它都只能留在较慢的层级。";
    COSTLY_COMPILE = "With all that it inlines, this function is so large that compiling it is a good part of the run.",
        "加上内联进来的代码，这个函数非常大，编译它占去了相当一部分运行时间。";
    SPLIT_FIX = "Move the hot loop into a small function of its own.", "把热循环移到一个单独的小函数里。";
    NEVER_OPTIMIZED = "Nearly all of its work ran in the interpreter or in baseline code, which are several times slower than optimized code.",
        "它的工作几乎都在解释器或基线代码中完成，比优化代码慢好几倍。";
    NEVER_OPTIMIZED_FIX = "A long function takes long to get hot, so move its loop into a small one. Also see whether Options or `%NeverOptimizeFunction` turn the optimizer off.",
        "函数越长，变热越慢，请把其中的循环移到一个小函数里。另外，检查“选项”或 `%NeverOptimizeFunction` 是否关闭了优化器。";
    PLAIN_WORK = "This code is optimized and takes no slow path. It is slow only because it runs so often.",
        "这段代码已被优化，也没有走慢路径。它慢，只是因为运行的次数太多。";
    PLAIN_WORK_FIX = "Make it run less: remember results, or replace a search inside a loop with a `Map`.",
        "减少它的运行次数：缓存计算结果，或者用 `Map` 代替循环中的查找。";

    // Objects.
    MEGAMORPHIC = "An inline cache holds four shapes. These accesses have met more, so each now searches a table that the whole program shares, and nothing behind them can be inlined.",
        "内联缓存只能容纳四种形状。这些访问遇到的形状更多，所以每次都要查一张整个程序共用的表，后续的调用也无法内联。";
    POLYMORPHIC = "Each of these accesses compares the object's shape with several, one after another, before it can read the property.",
        "这些访问每次都要把对象的形状与几种形状逐个比对，然后才能读取属性。";
    OPTIONAL_FIX = "Give every object all the properties when it is made, in one order, with a default for those that it does not need.",
        "创建对象时就按同一顺序给出全部属性，用不到的属性也给一个默认值。";
    ORDER_FIX = "Add the properties in the same order everywhere, best by making all these objects with one literal or class.",
        "在所有地方都按相同的顺序添加属性，最好用同一个字面量或同一个类来创建这些对象。";
    PROTOTYPE_FIX = "Define the class or prototype once, outside the function that makes the objects.",
        "把类或原型移到创建对象的函数之外，只定义一次。";
    CLASSES_FIX = "Use one class with a field that says which kind it is, or keep each class in its own array with its own loop.",
        "改用一个类，再加一个表示种类的字段；或者把每个类的对象放进各自的数组，各用一个循环处理。";
    ONE_MAKER_FIX = "Make all these objects in the same way, with one literal or class.", "用同一个字面量或同一个类，以相同的方式创建这些对象。";
    MANY_KEYS = "An inline cache remembers one key. This access has met several, so it searches a table that the whole program shares.",
        "内联缓存只能记住一个键。这处访问遇到了多个键，所以要查一张整个程序共用的表。";
    MANY_KEYS_FIX = "If the keys are few and known, write each as `object.name`. If the object serves as a table, use a `Map`.",
        "如果键很少而且是已知的，请逐个写成 `object.name`。如果对象是当作表来用的，请改用 `Map`。";
    DICTIONARY = "The object keeps its properties in a hash table, so every access is a lookup, even at a monomorphic site.",
        "该对象把属性存放在哈希表中，所以即使访问点是单态的，每次访问也都要查表。";
    DELETE_FIX = "Set the property to `undefined` instead of deleting it. For keys that come and go, use a `Map`.",
        "把属性设为 `undefined`，而不是删除它。键会不断增删时，请使用 `Map`。";
    TABLE_FIX = "Use a `Map`, which is made for keys that vary. If the keys stand for small integers, use an array.",
        "请改用 `Map`，它就是为不断变化的键设计的。如果键其实是较小的整数，请使用数组。";
    LITERAL_FIX = "Make the object with one literal or class that names all its properties.", "用一个列出全部属性的字面量或类来创建该对象。";
    ACCESSOR_FIX = "Put the getter or setter in a class, so that all the objects share it.", "把 getter 或 setter 写在类里，让所有对象共用。";

    // Arrays and arithmetic.
    WIDENED = "One value of another type changes how the whole array is stored, and its shape with it. Code that reads the array is thrown away, and from then on must check the type of every element.",
        "只要存入一个别的类型的值，整个数组的存储方式和形状就都会改变。读取它的代码随之作废，此后必须检查每个元素的类型。";
    WIDENED_FIX = "Keep one type of value in each array: convert before storing, and mark a missing number with `NaN` or `-1`. A typed array cannot widen.",
        "每个数组只存放一种类型的值：先转换再写入，缺失的数字用 `NaN` 或 `-1` 表示。类型化数组不会变宽。";
    ONE_KIND_FIX = "Give the function one kind of array, such as `Float64Array`, or use a separate function for each kind.",
        "只给函数传入一种数组（例如 `Float64Array`），或者为每种数组各写一个函数。";
    HOLEY = "An array that has ever had a gap stays holey, even once it is full, so every read checks for a hole. That costs little unless it mixes with packed arrays.",
        "数组一旦有过空位，即使后来被填满，也仍然算作有空洞，每次读取都要检查。只要不和紧凑数组混用，这点开销并不大。";
    HOLEY_FIX = "Fill the array from index 0 with `push`, or use a typed array.", "用 `push` 从下标 0 开始依次填充，或者使用类型化数组。";
    SPARSE = "An index far past the end turned the elements into a hash table, so every access is a lookup.",
        "一个远超末尾的下标使元素改用哈希表存储，此后每次访问都要查表。";
    SPARSE_FIX = "Fill it from index 0 upwards, or make a typed array of the full length first. For scattered ids, use a `Map`.",
        "从下标 0 开始依次填充，或者先创建一个足够长的类型化数组。如果下标是分散的 id，请使用 `Map`。";
    MISSING = "A read past the end, at a negative index or of a hole takes a slower path, and its `undefined` slows down the arithmetic that follows.",
        "越界读取、负下标或读到空洞都要走较慢的路径，得到的 `undefined` 还会拖慢后续的运算。";
    MISSING_FIX = "Compare the index with `0` and the length before reading, or fill the array first.",
        "读取之前先把下标与 `0` 和长度比较，或者先把数组填满。";
    MIXED_TYPES = "This operator has met more than numbers, so the optimizer cannot use a machine instruction for it. Each time, the runtime looks at both operands and converts them.",
        "这个运算符遇到过数字以外的值，优化器无法把它编译成一条机器指令。每次执行都要由运行时检查并转换两个操作数。";
    MIXED_TYPES_FIX = "Convert with `Number()` once, where the data enters the program, or use a separate function for each type.",
        "在数据进入程序时就用 `Number()` 转换一次，或者为每种类型各写一个函数。";
    MANY_TARGETS = "A call that has gone to several functions is no longer inlined. Each time, it checks the callee and boxes the arguments.",
        "指向过多个函数的调用不会再被内联，每次都要检查被调函数并把参数装箱。";
    ALLOCATION = "It makes objects, arrays, closures or strings so fast that allocating and collecting them is a large part of the run.",
        "它创建对象、数组、闭包或字符串的速度太快，分配和回收占去了很大一部分运行时间。";
    ALLOCATION_FIX = "Reuse one object or array, update in place, or merge chained `map` and `filter` calls into one loop.",
        "复用同一个对象或数组、就地更新，或者把链式的 `map` 和 `filter` 合并成一个循环。";

    // Built-ins.
    RUNTIME = "The JIT cannot make this faster: the time goes to the engine's own code.", "JIT 无法让它更快：时间花在了引擎自身的代码里。";
    RUNTIME_FIX = "Do it less often: move it out of the loop, or remember its result.", "减少执行次数：把它移到循环之外，或者缓存结果。";
    HOIST_FIX = "Make it once, outside the loop or function, and use it again.", "在循环或函数之外只创建一次，然后重复使用。";
    SEARCH = "Each call walks through the array. Inside a loop, the time grows with the square of its length.",
        "每次调用都要遍历数组。放在循环里，耗时就会随长度的平方增长。";
    SEARCH_FIX = "Keep the values in a `Set` or a `Map`, which finds one in a single step.", "把值放进 `Set` 或 `Map`，一步就能找到。";
    SHIFT = "Adding or removing anywhere but at the end may move all the elements behind that place.",
        "在末尾以外的位置添加或删除元素，可能要移动其后的所有元素。";
    SHIFT_FIX = "Use `push` and `pop`, keep an index to the head of a queue, or remove many elements in one `filter`.",
        "改用 `push` 和 `pop`，用一个下标记录队首，或者用一次 `filter` 批量删除。";
    ARRAY_SPREAD = "array spread", "数组展开";
    COPY = "Each time, it copies the array. If the array grows in a loop, the time grows with the square of its length.",
        "它每次都要复制数组。如果数组在循环中不断变长，耗时就会随长度的平方增长。";
    COPY_FIX = "Add to one array with `push`, or pass indices instead of copies.", "用 `push` 往同一个数组里添加，或者传递下标而不是副本。";
    OBJECT_SPREAD = "object spread", "对象展开";
    CLONE = "Each time, it copies every property. If the object grows in a loop, the time grows with the square of its size.",
        "它每次都要复制全部属性。如果对象在循环中不断变大，耗时就会随大小的平方增长。";
    CLONE_FIX = "Assign to the one object, or collect the entries in a `Map`.", "直接给同一个对象赋值，或者把条目收集到 `Map` 中。";
    FOR_IN = "a `for…in` loop", "`for…in` 循环";
    KEYS = "Each time, it makes a new list of all the keys. For an array, it first turns every index into a string.",
        "它每次都要重新列出全部的键；对于数组，还要先把每个下标转成字符串。";
    KEYS_FIX = "Loop over an array by index or with `for…of`. Keep a table in a `Map`, which knows its `size`.",
        "遍历数组请用下标或 `for…of`。表格数据请放进 `Map`，它自带 `size`。";
    SERIALIZE = "Each call walks through all of the data, and builds a new copy of it.", "每次调用都要遍历全部数据，并重新生成一份。";
    SERIALIZE_FIX = "Copy or compare only the fields that matter, and parse a text only once.", "只复制或比较需要的字段；同一段文本只解析一次。";
    NEW_REGEXP = "Each call makes a new regular expression from its source.", "每次调用都要根据源文本重新创建正则表达式。";
    SCAN = "Each call scans the string and makes new strings or arrays. A pattern with nested repeats may also backtrack for very long.",
        "每次调用都要扫描字符串并生成新的字符串或数组。带有嵌套重复的模式还可能回溯很久。";
    SCAN_FIX = "Scan each string once and keep the result. Avoid patterns such as `(a+)+`.", "每个字符串只扫描一次并保留结果；避免 `(a+)+` 这样的模式。";
    THROW = "`throw`", "`throw`";
    ERROR = "Making an error records the stack, and throwing it unwinds the stack. That takes many times as long as a return.",
        "创建错误对象要记录调用栈，抛出时还要展开调用栈，耗时是普通返回的许多倍。";
    ERROR_FIX = "For a case that is common, return a value such as `null` instead of throwing.", "对于常见的情况，返回 `null` 之类的值，而不是抛出异常。";
    CLASS = "defining a class", "定义类";
    NEW_CLASS = "Each time a class definition runs, it makes a new prototype and new shapes, which no inline cache has seen.",
        "类定义每执行一次，就会产生新的原型和新的形状，任何内联缓存都没见过它们。";
    EVAL = "Each call parses and compiles the text again, and the new code starts cold.", "每次调用都要重新解析和编译，生成的代码也要从头预热。";
    RESHAPE = "Each call moves an object to another shape, and no inline cache helps with that.", "每次调用都要改变对象的形状，内联缓存对此无能为力。";
    RESHAPE_FIX = "Make the objects with a class or a literal that has their final form.", "用类或字面量直接创建最终形态的对象。";
    CALLBACKS = "It calls a function for every element, and `map`, `filter` and `flat` make a new array each time.",
        "它对每个元素都要调用一次函数，`map`、`filter` 和 `flat` 每次还要创建新数组。";
    CALLBACKS_FIX = "In hot code, do all the steps in one `for` loop.", "在热代码中，用一个 `for` 循环完成所有步骤。";
    SORT = "Sorting looks at every element several times.", "排序要把每个元素比较好几次。";
    SORT_FIX = "Sort once, after the loop. For the least or the greatest, one pass is enough.", "在循环结束后只排序一次。求最小值或最大值，遍历一遍就够了。";
    PRINT = "Formatting and sending a line takes far longer than most of the code around it.", "格式化并输出一行，比周围的大多数代码都慢得多。";
    PRINT_FIX = "Print a summary after the loop.", "在循环结束后输出一份汇总。";
    BIGINT_ARITHMETIC = "BigInt arithmetic", "BigInt 运算";
    BIGINT = "An operation on BigInts calls the runtime and allocates its result.", "BigInt 运算要调用运行时，还要为结果分配内存。";
    BIGINT_FIX = "Numbers are exact up to 2⁵³, and `Math.imul` multiplies 32-bit integers: use those where the values fit.",
        "普通数字在 2⁵³ 以内是精确的，`Math.imul` 可以做 32 位整数乘法：数值放得下时请改用它们。";
    PROXY_ACCESS = "accesses to a proxy", "对代理的访问";
    PROXY = "No inline cache can serve a proxy: each access looks up a trap and calls it.", "内联缓存对代理不起作用：每次访问都要查找并调用陷阱函数。";
    PROXY_FIX = "Read what the loop needs into local variables first, or give it the plain object.", "先把循环需要的值读到局部变量里，或者直接使用原始对象。";
}
