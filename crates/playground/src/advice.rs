//! A finding in plain words: what happened, and what to do about it.

use crate::findings::{Cause, Finding};
use crate::text::Text;

pub struct Advice {
    /// `{}` stands for the function's name.
    pub headline: Text,
    /// The engine's own term for the cause, as the log has it.
    pub term: String,
    pub explanation: Text,
    pub fix: Option<Text>,
}

const DEOPTIMIZED: Text = Text("{} was deoptimized", "{} 被去优化");
const SAME_TYPES: Text = Text(
    "Give the function the same types every time, or use a separate function for each type.",
    "每次都给函数传入相同的类型，或者为每种类型各写一个函数。",
);
const SAME_SHAPES: Text = Text(
    "Create these objects with the same properties in the same order, and give optional properties a value from the start.",
    "用相同的属性、相同的顺序创建这些对象，可选属性也从一开始就赋值。",
);

pub fn advise(finding: &Finding) -> Advice {
    let (headline, term, (explanation, fix)) = match &finding.cause {
        Cause::Guard { reason } => (DEOPTIMIZED, reason.clone(), failed_guard(reason, finding)),
        Cause::Assumption { reason } => (DEOPTIMIZED, reason.clone(), broken_assumption(reason)),
        Cause::Megamorphic { key } => (
            Text("A property access in {} is megamorphic", "{} 中的一处属性访问是超多态的"),
            key.clone(),
            (
                Text(
                    "It has met more shapes than its inline cache can hold, so every access now searches a global table.",
                    "它遇到的形状超出了内联缓存的容量，此后每次访问都要查一张全局表。",
                ),
                Some(SAME_SHAPES),
            ),
        ),
        Cause::ManyKeys => (
            Text("A property access in {} has changing keys", "{} 中的一处属性访问的键不断变化"),
            "megamorphic".into(),
            (
                Text(
                    "An inline cache remembers one key. This access has met several, so it now searches a global table.",
                    "内联缓存只能记住一个键。这处访问遇到了多个键，所以现在要查一张全局表。",
                ),
                Some(Text(
                    "If the object serves as a table, use a Map. If the keys are few and known, write each as object.name.",
                    "如果这个对象是当作表来用的，请改用 Map。如果键很少而且是已知的，请逐个写成 object.name。",
                )),
            ),
        ),
        Cause::Dictionary { key } => (
            Text("{} uses an object in dictionary mode", "{} 使用了字典模式的对象"),
            key.clone(),
            (
                Text(
                    "The object keeps its properties in a hash table, so every access is a lookup, even at a monomorphic site.",
                    "该对象把属性存放在哈希表中，所以即使访问点是单态的，每次访问也都要查表。",
                ),
                Some(Text(
                    "Set a property to undefined instead of deleting it, and use a Map for keys that come and go.",
                    "把属性设为 undefined 而不是删除它；键会不断增删时，请使用 Map。",
                )),
            ),
        ),
        Cause::Disabled { reason } => (
            Text("{} will not be optimized", "{} 将不再被优化"),
            reason.clone(),
            (
                Text(
                    "The engine has stopped trying, so the function stays slow.",
                    "引擎已不再尝试，这个函数会一直很慢。",
                ),
                None,
            ),
        ),
    };
    Advice { headline, term, explanation, fix }
}

fn failed_guard(reason: &str, finding: &Finding) -> (Text, Option<Text>) {
    let is_about_elements = |text: &Option<String>| text.as_ref().is_some_and(|text| text.contains("_ELEMENTS"));
    match reason {
        _ if finding.is_harmless() => (
            Text(
                "This line had not run yet when the code was optimized, so there was nothing to compile it from. That is a normal part of warming up.",
                "优化时这一行还没有运行过，没有可供编译的类型反馈。这是预热过程中的正常现象。",
            ),
            None,
        ),
        "not a Smi" => (
            Text(
                "Only small integers (Smis) had ever arrived here, so the code was compiled for them alone. Then something else came.",
                "这里此前只出现过小整数（Smi），所以代码只为小整数编译。随后来了别的值。",
            ),
            Some(SAME_TYPES),
        ),
        "wrong map" if is_about_elements(&finding.expected) && is_about_elements(&finding.actual) => (
            Text(
                "The code was compiled for arrays with one kind of elements, and met another kind. One fraction, string or hole changes an array's kind for good.",
                "代码是为某一种元素类型的数组编译的，却遇到了另一种。一个小数、字符串或空洞就会永久改变数组的元素类型。",
            ),
            Some(Text(
                "Keep one type of value in each array, and fill it without gaps.",
                "每个数组只存放一种类型的值，并且连续填充，不留空洞。",
            )),
        ),
        "wrong map" => (
            Text(
                "The code finds properties at fixed offsets, which hold only for the shapes (maps) seen so far. An object of another shape arrived.",
                "代码按固定偏移量查找属性，这只对已经见过的形状（map）成立。现在来了另一种形状的对象。",
            ),
            Some(SAME_SHAPES),
        ),
        "overflow" | "minus zero" | "lost precision" | "lost precision or NaN" | "division by zero" => (
            Text(
                "Every result so far had been a 32-bit integer, so the code used integer arithmetic. This result is not one.",
                "此前的结果都是 32 位整数，所以代码使用整数运算。这次的结果不是。",
            ),
            Some(Text(
                "If it happens once, nothing: the next version uses floating point. If you mean integers, truncate with | 0 or use Math.imul.",
                "只发生一次则无需处理：下一版代码会改用浮点运算。如果本意是整数，请用 | 0 截断或使用 Math.imul。",
            )),
        ),
        "out of bounds" | "hole" | "not an array index" => (
            Text(
                "Every access so far had found an element, so the code has no path for a missing one.",
                "此前每次访问都能取到元素，所以代码没有处理元素缺失的路径。",
            ),
            Some(Text("Check the index against the length first.", "访问之前先用长度检查下标。")),
        ),
        "wrong call target" | "wrong feedback cell" => (
            Text(
                "This call had always gone to one function, so the code called or inlined it directly. Now it goes to another.",
                "这处调用此前总是指向同一个函数，所以代码直接调用或内联了它。现在它指向了另一个函数。",
            ),
            Some(Text(
                "In a hot loop, give each callee a call site of its own.",
                "在热循环中，让每个被调函数都有自己的调用点。",
            )),
        ),
        _ => (
            Text(
                "The code was compiled for the values seen here so far, and a different one arrived.",
                "代码是按这里此前出现过的值编译的，现在来了不同的值。",
            ),
            Some(SAME_TYPES),
        ),
    }
}

fn broken_assumption(reason: &str) -> (Text, Option<Text>) {
    if reason.contains("deprecated") || reason.contains("representation") || reason.contains("field type changed") {
        let explanation = Text(
            "A property that had always held one type of value was given another, so code that relied on its layout was thrown away.",
            "一个一直存放同一类型值的属性被赋予了另一种类型，依赖其布局的代码因此被丢弃。",
        );
        let fix =
            Text("Initialize the property with the type that it will keep.", "用该属性最终会保持的类型来初始化它。");
        return (explanation, Some(fix));
    }
    let explanation = Text(
        "The optimized code took a prototype, a global or a property to be constant, and so did not check it. This statement changed it.",
        "优化代码把某个原型、全局变量或属性当作常量，因而不做检查。这条语句改变了它。",
    );
    let fix = Text(
        "Finish setting up prototypes and globals before the hot code runs.",
        "在热代码运行之前完成原型和全局变量的设置。",
    );
    (explanation, Some(fix))
}
