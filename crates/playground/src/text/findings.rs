//! The words of findings and of marks on the source. Backticks go around code, and `{0}` is a gap.

texts! {
    // Headlines. The first gap is for the function.
    DEOPTIMIZED = "{0} was deoptimized", "{0} 被去优化";
    INVALIDATED = "A statement threw away the optimized code of {0}", "一条语句使 {0} 的优化代码作废";
    DEOPT_LOOP = "{0} is deoptimized again and again", "{0} 反复被去优化";
    TOO_LARGE = "{0} is too large to optimize", "{0} 太大，无法优化";
    NEVER_OPTIMIZED = "{0} is busy but never optimized", "{0} 运行量很大，却从未被优化";
    COSTLY_COMPILE = "{0} takes long to compile", "{0} 的编译很耗时";
    MANY_SHAPES = "{0} meets objects of many shapes", "{0} 遇到的对象有多种形状";
    MANY_ORDERS = "{0} meets the same properties in different orders", "{0} 遇到的对象属性相同，顺序却不同";
    MANY_PROTOTYPES = "{0} meets objects that each have their own prototype", "{0} 遇到的对象各有各的原型";
    MANY_CLASSES = "{0} meets objects of many classes", "{0} 遇到的对象来自多个类";
    MANY_ARRAYS = "{0} meets many kinds of array", "{0} 遇到了多种数组";
    MANY_KEYS = "A property access in {0} has changing keys", "{0} 中有一处属性访问的键不断变化";
    DICTIONARY = "{0} uses an object in dictionary mode", "{0} 使用了字典模式的对象";
    TABLE = "{0} uses an object as a hash table", "{0} 把对象当作哈希表来用";
    DELETE = "A `delete` slows down the objects that {0} uses", "一处 `delete` 拖慢了 {0} 使用的对象";
    DELETE_IN = "{0} spends its time deleting properties", "{0} 的时间花在了删除属性上";
    WIDENED = "A store widens an array that {0} reads", "一次写入使 {0} 读取的数组变宽";
    HOLEY = "{0} reads an array that may have holes", "{0} 读取的数组可能有空洞";
    SPARSE = "{0} uses a sparse array", "{0} 使用了稀疏数组";
    MISSING = "{0} reads elements that are not there", "{0} 读取了不存在的元素";
    MIXED_TYPES = "Arithmetic in {0} meets values that are not numbers", "{0} 中的运算遇到了不是数字的值";
    MANY_TARGETS = "A call in {0} goes to many functions", "{0} 中的一处调用指向多个函数";
    RUNTIME = "{0} spends its time in {1}", "{0} 的时间花在了 {1} 上";
    THE_RUNTIME = "the engine's runtime", "引擎运行时";
    ALLOCATION = "{0} allocates a lot of memory", "{0} 分配了大量内存";
    PLAIN_WORK = "{0} does most of the work", "大部分工作由 {0} 完成";

    // The parts of a card.
    CAUSE = "Cause", "起因";
    CALLED_FROM = "Called from", "调用自";
    EXPECTED = "Expected", "预期";
    GOT = "Got", "实际";
    ASSUMED = "Assumed", "假设";
    DEOPTS = "Deopts", "去优化";
    SHAPES = "Shapes", "形状";
    SEEN = "Seen", "遇到过";
    SLOW_AT = "Slow at", "慢在";
    COST = "Cost", "开销";
    FIX = "What to do", "如何改进";
    HARMLESS = "harmless", "无害";
    FRAMES = "Frames rebuilt", "重建的栈帧";
    NO_VARIABLES = "no local variables", "没有局部变量";
    NOT_KEPT = "{0} was not kept, since it is never read again", "{0} 之后不再被读取，因此没有保留";
    MATERIALIZED = "{0}, which escape analysis had removed", "{0}（此前已被逃逸分析消除）";
    CODE = "Code", "代码";
    SHOW_IN = "Show in", "查看";
    AND_MORE = "and {0} more", "另有 {0} 项";
    AND_HUNDREDS = "and hundreds more", "另有数百项";
    OR = " or ", " 或 ";
    INSTEAD = "expected {0}, got {1}", "预期 {0}，实际是 {1}";
    HAD_ASSUMED = "had assumed: {0}", "原先假设：{0}";
    ONLY_SOME = "Only some of the objects have {0}.", "只有一部分对象有 {0}。";
    NOW = "It is now {0}.", "现在是 {0}。";

    // Measuring.
    MEASURING = "Measuring costs…", "正在测量开销…";
    MEASURED_START = "Costs are for the start of the run.", "开销只统计了运行的开头部分。";
    MEASURE_LONGER = "Measure for a minute", "测量一分钟";
    SHARE_HELP = "Estimated share of the run's time", "估计占运行时间的比例";
    OF_THE_RUN = "{0} of the run", "占运行时间 {0}";
    MILLISECONDS = "{0} ms", "{0} 毫秒";
    POLYMORPHIC_COUNT = "{0} accesses that test several shapes", "{0} 次需要逐个比对形状的访问";
    MEGAMORPHIC_COUNT = "{0} lookups in the shared cache", "{0} 次共享缓存查找";
    DICTIONARY_COUNT = "{0} hash table lookups", "{0} 次哈希表查找";
    HOLEY_COUNT = "{0} checks for a hole", "{0} 次空洞检查";
    WIDENED_COUNT = "{0} accesses to numbers of unknown type", "{0} 次对类型未知的数字的访问";
    MISSING_COUNT = "{0} reads that found nothing", "{0} 次落空的读取";
    MIXED_COUNT = "{0} generic operations", "{0} 次通用运算";
    TARGETS_COUNT = "{0} calls that are not inlined", "{0} 次未内联的调用";
    RUNTIME_COUNT = "{0} calls into the runtime", "{0} 次运行时调用";
    ALLOCATION_COUNT = "{0} KB allocated and collected", "分配并回收 {0} KB";
    ONE_DEOPT = "warming up and compiling again", "重新预热和编译";
    DEOPT_COUNT = "warming up and compiling again after {0} deopts", "{0} 次去优化之后的重新预热和编译";
    UNOPTIMIZED_COUNT = "{0} operations in slower tiers", "在较慢的层级中执行 {0} 次操作";
    COMPILE_COUNT = "compilations: {0}", "编译 {0} 次";
    TURN_COUNT = "{0} turns of its loops", "循环 {0} 轮";
    CALL_COUNT = "{0} calls", "调用 {0} 次";

    // Values.
    A_SMI = "a small integer (Smi)", "小整数（Smi）";
    A_DOUBLE = "a floating-point number", "浮点数";
    A_NUMBER = "a number", "数字";
    A_STRING = "a string", "字符串";
    A_BOOLEAN = "a boolean", "布尔值";
    A_BIGINT = "a BigInt", "BigInt";
    A_SYMBOL = "a symbol", "Symbol";
    A_FUNCTION = "a function", "函数";
    AN_OBJECT = "an object", "对象";
    A_HOLE = "a hole, which reads as `undefined`", "空洞，读出来是 `undefined`";
    NO_NUMBER = "anything but a number", "数字以外的值";
    THE_FUNCTION = "the function {0}", "函数 {0}";
    THE_SHAPE = "the shape {0}", "形状 {0}";
    VALUE_OF_TYPE = "{0}, {1}", "{0}，是 {1}";
    VALUE_OF_SHAPE = "{0}, of the shape {1}", "{0}，形状是 {1}";
    A_CLOSURE_OF = "a closure of {0}", "{0} 的闭包";
    ANOTHER_CLOSURE = "another closure of the same function", "同一函数的另一个闭包";
    AN_INDEX_BELOW = "an index from 0 to below {0}", "不小于 0 且小于 {0} 的下标";
    NO_NEGATIVE = "an index that is not negative", "非负的下标";
    AN_ELEMENT_AT = "an element at index {0}", "下标 {0} 处有元素";
    A_SMI_RESULT = "a result that is a 32-bit integer", "结果是 32 位整数";

    // Where an expectation was learned.
    FROM_OPERATOR = "That is all that this operator had seen.", "这个运算符此前只见过这种值。";
    FROM_CACHE = "That is all that this access had seen.", "这处访问此前只见过这种情况。";
    FROM_CALL = "That is all that this call had seen.", "这处调用此前只见过这种情况。";
    FROM_FIELD = "That is all that the property had held since it was added.", "该属性自添加以来只存放过这种值。";
    FROM_ELEMENTS = "That is all that the array had held.", "该数组此前只存放过这种值。";
    FROM_VARIABLE = "That is all that the variable had held.", "该变量此前只存放过这种值。";

    // What a statement did. The gaps are for an elements kind and an element.
    DEFINED_FUNCTION = "This is the function that arrived.", "这就是实际遇到的函数。";
    MADE_SHAPE = "This made the new shape.", "新的形状由这里产生。";
    MADE_ARRAY = "This made the array, as {0}.", "数组在这里创建，元素类型为 {0}。";
    WIDENED_TO = "This changed the array to {0}, for good.", "这里把数组永久地变成了 {0}。";
    WIDENED_WITH = "This changed the array to {0}, for good: it holds {1}.", "这里把数组永久地变成了 {0}：其中 {1}。";
    BORN_DICTIONARY = "An object with no prototype is a dictionary from the start.", "没有原型的对象一开始就是字典。";
    DELETED = "Deleting a property turned the object into a dictionary.", "删除属性使对象变成了字典。";
    GREW = "Adding one property too many turned the object into a dictionary.", "添加的属性过多，使对象变成了字典。";
    GAINED_ACCESSOR = "A getter or setter of its own turned the object into a dictionary.",
        "对象有了自己独有的 getter 或 setter，因而变成了字典。";

    // Assumptions.
    PROTOTYPES_UNCHANGED = "No prototype gains, loses or redefines a property.", "原型上不会增加、删除或重新定义属性。";
    CELL_UNCHANGED = "A global variable or a prototype's property keeps its value.", "某个全局变量或原型属性的值不变。";
    VARIABLE_UNCHANGED = "The global variable {0} keeps its value, or at least its type.", "全局变量 {0} 的值不变，至少类型不变。";
    METHOD_UNCHANGED = "{0} on the prototype is never replaced.", "原型上的 {0} 不会被替换。";
    FIELD_KEEPS_TYPE = "The property {0} always holds one type of value.", "属性 {0} 始终存放同一类型的值。";
    FIELD_KEEPS_SHAPE = "The property {0} always holds objects of one shape.", "属性 {0} 始终存放同一形状的对象。";
    FIELD_CONSTANT = "The property {0} is never reassigned.", "属性 {0} 不会被重新赋值。";
    SHAPE_STABLE = "Objects of the shape {0} keep that shape.", "形状为 {0} 的对象不会再改变形状。";
    SHAPE_CURRENT = "The integer properties of {0} never hold a fraction.", "{0} 中的整数属性不会存入小数。";
    KEEPS_PROTOTYPE = "{0} keeps its `prototype`.", "{0} 的 `prototype` 不变。";
    LITERAL_KEEPS_KIND = "The arrays made here keep their elements kind.", "在这里创建的数组，元素类型不变。";
    BUFFER_KEPT = "A typed array's buffer is neither resized nor detached.", "类型化数组的缓冲区不会改变大小，也不会被分离。";
    BUILTINS_UNTOUCHED = "Nobody changes the built-ins behind {0}.", "{0} 背后的内置对象不会被修改。";

    // Marks on the source.
    OPTIMIZED = "optimized", "已优化";
    OPTIMIZED_IN_LOOP = "optimized mid-loop", "已在循环中优化";
    OPTIMIZED_TIMES = "optimized {0} times", "已优化 {0} 次";
    NO_LONGER_OPTIMIZED = "deoptimized", "已去优化";
    GIVEN_UP = "will not be optimized", "不再优化";
    INLINED = "inlined", "已内联";
    BASELINE = "baseline", "基线代码";
    INTERPRETED = "interpreted", "解释执行";
    WARM_UP = "warm-up deopt", "预热期去优化";
    HEAT = "{0} of the run. Calls: {1}. Turns of loops: {2}.", "占运行时间 {0}，调用 {1} 次，循环 {2} 轮。";
    IN_INTERPRETER = "Operations interpreted", "解释执行的操作";
    IN_BASELINE = "In baseline code", "基线代码中的操作";
    IN_OPTIMIZED = "In optimized code", "优化代码中的操作";
    TYPE_FEEDBACK = "Type feedback", "类型反馈";
    CALL_FEEDBACK = "Call feedback", "调用反馈";
    UNSEEN = "known to the optimizer", "优化器已知";
    HANDLERS = "field|transition|prototype|cell|accessor|missing|length|dictionary|element|slow",
        "字段|形状转换|原型|属性单元|访问器|不存在|长度|字典|元素|慢路径";
}
