//! The optimizer's passes and remarks. The English is in its own table.

use super::Locale;
use optimizer::{Pass, Why};

pub fn name(locale: Locale, pass: Pass) -> &'static str {
    locale.pick(pass.name(), chinese(pass.name()).unwrap_or(pass.name()))
}

pub fn reason(locale: Locale, why: Why) -> &'static str {
    locale.pick(why.text(), chinese(why.name()).unwrap_or(why.text()))
}

fn chinese(name: &str) -> Option<&'static str> {
    Some(match name {
        "graph building" => "建图",
        "inlining" => "内联",
        "representation selection" => "表示选择",
        "constant folding" => "常量折叠",
        "value numbering" => "值编号",
        "load elimination" => "读取消除",
        "hoisting" => "循环外提",
        "dead code elimination" => "死代码消除",
        "escape analysis" => "逃逸分析",
        "truncation" => "截断",
        "range analysis" => "范围分析",
        "store elimination" => "写入消除",
        "barrier elimination" => "写屏障消除",
        "lowering" => "降级",

        "Inlined" => "它足够小，而且这处调用很常见",
        "InliningOff" => "内联已关闭",
        "NeverOptimized" => "它被指定为永不优化",
        "HardlyRun" => "它几乎没有运行过",
        "TooLarge" => "它太大",
        "OverBudget" => "调用者的内联预算已用完",
        "TooDeep" => "调用嵌套太深",
        "Recursive" => "它是递归的",
        "RareCall" => "这处调用很少发生",
        "Suspends" => "它可能挂起",
        "HeldAsWord" => "它在每条路径上类型都相同，所以不需要标签",
        "HeldAsFloat" => "它在每条路径上都是数字，所以用浮点数保存",
        "CheckedOnEntry" => "循环使它保持为数字，所以只在进入时检查一次",
        "StaysBoxed" => "它可能有多种类型，所以保持装箱",
        "Computed" => "它的结果已知",
        "AlwaysPasses" => "对该值的已知信息足以通过这项检查",
        "Simplified" => "更简单的运算能得到同样的结果",
        "BranchDecided" => "条件已知，所以删除了另一条分支",
        "TypeUnknown" => "该值可能是别的类型",
        "Repeated" => "同样的计算之前做过",
        "ComputedElsewhere" => "同样的计算之前做过，但并非在通往这里的每条路径上",
        "ValueKnown" => "内存中的值已知",
        "ShapeKnown" => "形状已知",
        "StoreBetween" => "某次写入可能改变了它",
        "CallBetween" => "某次调用可能改变了它",
        "KnownElsewhere" => "无法确定它在通往这里的每条路径上都相同",
        "TooManyFacts" => "此后又读取了太多别的内容",
        "Hoisted" => "它在每一轮循环中都相同",
        "InputChanges" => "有一个输入是在循环内算出的",
        "LoopWrites" => "循环可能改变它读取的内容",
        "NotEveryTurn" => "它并非每一轮都执行",
        "FailedOutside" => "它曾在循环之外失败过",
        "Unused" => "没有任何地方用到它",
        "KeptForExit" => "只有去优化时才会用到它",
        "NeverEscapes" => "别处看不到它",
        "Returned" => "它被返回了",
        "PassedToCall" => "它被传给了某个调用",
        "StoredOutside" => "它被存入了会保留下来的对象",
        "StorageStays" => "它的存储区要保留",
        "VariableIndex" => "访问它所用的下标不是常量",
        "Merged" => "它在路径汇合处与另一个值合并",
        "NeedsAddress" => "某个操作需要真实的对象",
        "ReadBack" => "它从另一个分配出的对象中被读回",
        "GaveUp" => "分析无法跟踪它经历的一切",
        "Wraps" => "只用到低 32 位",
        "ZeroSignUnseen" => "这里没有什么能区分负零和零",
        "BackToIntegers" => "整数运算能得到同样的低 32 位",
        "WholeResultUsed" => "用到了完整的结果",
        "ExitNeedsResult" => "去优化时需要完整的结果",
        "MayRound" => "精确结果可能是小数或超过 2^53",
        "CannotOverflow" => "结果总在 int32 范围内",
        "NeverMinusZero" => "结果绝不会是负零",
        "InBounds" => "下标总在界内",
        "MayOverflow" => "结果可能不是 int32",
        "MayBeMinusZero" => "结果可能是负零",
        "MayBeNegative" => "下标可能为负",
        "MayPassEnd" => "无法确定下标小于长度",
        "Overwritten" => "它在被看到之前就被覆盖了",
        "SeenFirst" => "它在被覆盖之前可能被看到",
        "StillYoung" => "持有者创建之后不可能发生过垃圾回收",
        "NothingAllocated" => "循环不分配任何内存",
        "MayBeOld" => "持有者可能已经历过垃圾回收",
        "LoopAllocates" => "循环可能分配内存",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pass_and_remark_is_translated() {
        let names = Pass::ALL.iter().map(|pass| pass.name()).chain(Why::ALL.iter().map(|why| why.name()));
        assert_eq!(names.filter(|name| chinese(name).is_none()).collect::<Vec<_>>(), [""; 0]);
    }
}
