//! Help for each instruction. The English is in the instruction table.

use super::Locale;
use bytecode::{Instruction, Instruction::*, SlotKind};

pub fn help(locale: Locale, instruction: Instruction) -> String {
    let own = locale.pick(instruction.help(), chinese(instruction).unwrap_or(instruction.help()));
    let slot = match instruction.slot().map(|(kind, _)| kind) {
        None => "",
        Some(SlotKind::Types) => {
            locale.pick("Its feedback slot records the types that it meets.", "它的反馈槽记录遇到过的类型。")
        }
        Some(SlotKind::Property) => locale.pick(
            "Its feedback slot is an inline cache of the shapes that it meets.",
            "它的反馈槽是一个内联缓存，记录遇到过的形状。",
        ),
        Some(SlotKind::Global) => {
            locale.pick("Its feedback slot remembers where the variable is.", "它的反馈槽记住该变量的位置。")
        }
        Some(SlotKind::Call) => {
            locale.pick("Its feedback slot records the functions that it reaches.", "它的反馈槽记录调用过的函数。")
        }
        Some(SlotKind::Literal) => locale.pick(
            "Its feedback slot remembers the shape or elements kind to make.",
            "它的反馈槽记住要创建的形状或元素类型。",
        ),
    };
    match own.strip_prefix('`').and_then(|code| code.strip_suffix('`')).filter(|code| !code.contains('`')) {
        Some(code) => say!(locale, "Does `{code}`. {slot}", "执行 `{code}`。{slot}"),
        None => say!(locale, "{own} {slot}", "{own}{slot}"),
    }
}

/// Nothing where the help is only code.
#[rustfmt::skip]
fn chinese(instruction: Instruction) -> Option<&'static str> {
    Some(match instruction {
        Move { .. } => "复制一个寄存器。",
        LoadUndefined { .. } => "载入 `undefined`。",
        LoadNull { .. } => "载入 `null`。",
        LoadHole { .. } => "载入空洞：它标记尚未声明的变量，以及数组字面量中的空位。",
        LoadBoolean { .. } => "载入 `true` 或 `false`。",
        LoadSmi { .. } => "载入一个小整数。",
        LoadConstant { .. } => "从常量池载入数字、字符串、BigInt、内置符号或模板对象。",
        LoadGlobal { .. } => "读取全局变量。在 `typeof` 中，不存在的变量得到 `undefined` 而不报错。",
        StoreGlobal { .. } => "给全局变量赋值。",
        InitializeGlobal { .. } => "给脚本顶层的 `let`、`const` 或 `class` 赋初值。",
        LoadInternal { .. } => "载入引擎自己的一个函数，程序既看不到也无法替换它。",
        CreateContext { .. } => "为被闭包捕获的变量创建上下文，每个变量最初都是空洞。",
        CloneContext { .. } => "复制上下文，使循环的每一轮都有自己的变量。",
        LoadContextSlot { .. } => "沿上下文链向上 `depth` 层读取被捕获的变量。`immutable` 的变量一旦持有空洞和 `undefined` 以外的值，就不再改变。",
        StoreContextSlot { .. } => "沿上下文链向上 `depth` 层写入被捕获的变量。",
        ThrowIfHole { .. } => "若变量仍是空洞，就抛出 ReferenceError。名字为 `this` 表示还没有调用 `super()`。",
        AddSmi { .. } => "`lhs + rhs`，右侧是小整数常量。",
        SubSmi { .. } => "`lhs - rhs`，右侧是小整数常量。",
        MulSmi { .. } => "`lhs * rhs`，右侧是小整数常量。",
        BitwiseAndSmi { .. } => "`lhs & rhs`，右侧是小整数常量。",
        BitwiseOrSmi { .. } => "`lhs | rhs`，右侧是小整数常量。",
        ShiftLeftSmi { .. } => "`lhs << rhs`，右侧是小整数常量。",
        ShiftRightSmi { .. } => "`lhs >> rhs`，右侧是小整数常量。",
        ShiftRightLogicalSmi { .. } => "`lhs >>> rhs`，右侧是小整数常量。",
        Inc { .. } => "转换为数字或 BigInt，再加一。",
        Dec { .. } => "转换为数字或 BigInt，再减一。",
        ToNumeric { .. } => "转换为数字或 BigInt，即 `src++` 的值。",
        ToString { .. } => "像模板字面量那样转换为字符串。",
        ToPropertyKey { .. } => "把对象转换为字符串或符号，这样两次用作键也只转换一次。原始值保持不变。",
        CoerceThis { .. } => "为非严格函数准备 `this`：`undefined` 和 `null` 变成全局对象，原始值变成包装对象。",
        TestInstanceOf { .. } => "`value instanceof constructor`。反馈槽像记录调用目标那样记录构造函数。",
        TestIn { .. } => "`key in object`，也用于私有名称。",
        Jump { .. } => "向前跳转。",
        JumpLoop { .. } => "跳回循环的开头。这是唯一的向后跳转，每个循环的末尾恰好有一条。循环层层嵌套，且只能从第一条指令进入。",
        JumpIfTruthy { .. } => "若该值的真假等于 `when`，就跳转。",
        JumpIfUndefined { .. } => "若 `value === undefined` 等于 `when`，就跳转。",
        JumpIfNull { .. } => "若 `value === null` 等于 `when`，就跳转。",
        JumpIfNullish { .. } => "若 `value == null` 等于 `when`，就跳转。",
        JumpIfHole { .. } => "若“该值是空洞”等于 `when`，就跳转。",
        JumpIfObject { .. } => "若“该值是对象或函数”等于 `when`，就跳转。",
        JumpIfTypeOf { .. } => "若“`typeof value` 是指定编号的类型名”等于 `when`，就跳转。",
        JumpIfEqual { .. } => "若 `lhs == rhs` 等于 `when`，就跳转。",
        JumpIfStrictEqual { .. } => "若 `lhs === rhs` 等于 `when`，就跳转。",
        JumpIfLess { .. } => "若 `lhs < rhs` 等于 `when`，就跳转。",
        JumpIfLessOrEqual { .. } => "若 `lhs <= rhs` 等于 `when`，就跳转。",
        JumpIfGreater { .. } => "若 `lhs > rhs` 等于 `when`，就跳转。",
        JumpIfGreaterOrEqual { .. } => "若 `lhs >= rhs` 等于 `when`，就跳转。",
        JumpIfStrictEqualSmi { .. } => "若 `lhs === rhs` 等于 `when`，就跳转；右侧是小整数常量。",
        JumpIfPlainArray { .. } => "若“该值是迭代方式未被改动的数组”等于 `when`，就跳转。这样的数组按下标遍历，不需要迭代器。",
        Switch { .. } => "若该值是数字且在函数的跳转表中有对应项，就按表跳转。",
        GetNamedProperty { .. } => "`object.name`，其中名字是非数组下标的字符串，或内置符号。",
        DefineNamedProperty { .. } => "像字面量或类字段那样创建自有属性，忽略 setter。",
        GetKeyedProperty { .. } => "`object[key]`。键为私有名称时读取自有字段，字段不存在则抛出异常。",
        SetKeyedProperty { .. } => "`object[key] = value`。键为私有名称时写入自有字段，字段不存在则抛出异常。",
        DefineKeyedProperty { .. } => "用计算出的键创建自有属性。键为私有名称而字段已存在时抛出异常。",
        GetSuperProperty { .. } => "`super.name`：从 `object` 开始查找名字，但在 `receiver` 上调用 getter。",
        GetPrototype { .. } => "读取普通对象的原型，`super` 从那里开始查找。",
        CreateObjectLiteral { .. } => "用一组常量键及其值创建对象。",
        CreateArrayLiteral { .. } => "用若干寄存器创建数组，其中任何一个都可以是空洞。",
        CreateConstantArray { .. } => "用一组常量创建数组。",
        AppendElement { .. } => "在正在构建的数组字面量末尾添加一个值或空洞。",
        CreateClosure { .. } => "创建一个捕获了上下文的函数。",
        CreateArguments { .. } => "创建 `arguments`，它不与形参互为别名。它和 `CreateRestParameter` 位于函数的最开头，先于任何跳转、调用或对形参的写入。",
        CreateRestParameter { .. } => "用从下标 `first` 起的实参创建数组。",
        CallProperty { .. } => "带接收者调用函数。",
        CallUndefinedReceiver { .. } => "以 `this` 为 undefined 调用函数。",
        CallWithSpread { .. } => "以普通数组的元素为实参调用函数。",
        Construct { .. } => "`new callee(...)` 或 `super(...)`。对基类构造函数，它创建 `this` 并以之为结果，除非构造函数返回了对象。派生类构造函数自行检查结果。",
        ConstructWithSpread { .. } => "以普通数组的元素为实参进行构造。",
        Return { .. } => "把值返回给调用者，或返回给恢复该协程的一方。",
        Throw { .. } => "抛出一个值。",
        ForInPrepare { .. } => "列出 `for-in` 将访问的键；对 `undefined` 和 `null` 则没有键。",
        ForInNext { .. } => "给出从 `index` 起对象仍然拥有的下一个键，并让 `index` 越过它；到末尾时给出 `undefined`。",
        CreateCoroutine { .. } => "创建生成器或异步函数在挂起期间存放寄存器的地方。",
        Suspend { .. } => "把寄存器存入协程并返回 `value`。协程恢复时，带着 `Resume` 传入的两个值从这里继续。",
        Resume { .. } => "让挂起的协程继续执行，并给出它下一次挂起或返回的值。",
        Add { .. } | Sub { .. } | Mul { .. } | Div { .. } | Mod { .. } | Exp { .. }
        | BitwiseAnd { .. } | BitwiseOr { .. } | BitwiseXor { .. }
        | ShiftLeft { .. } | ShiftRight { .. } | ShiftRightLogical { .. }
        | Negate { .. } | BitwiseNot { .. } | ToNumber { .. } | LogicalNot { .. } | TypeOf { .. }
        | TestEqual { .. } | TestStrictEqual { .. } | TestLess { .. } | TestLessOrEqual { .. }
        | TestGreater { .. } | TestGreaterOrEqual { .. }
        | SetNamedProperty { .. } | DeleteProperty { .. } => return None,
    })
}
