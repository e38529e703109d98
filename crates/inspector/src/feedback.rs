//! What a feedback slot holds, in words.

use crate::layers::Scene;
use crate::words::Locale;
use bytecode::Instruction::{LoadGlobal, StoreGlobal};
use contract::{Action, CallFeedback, CellState, Oracle, Place, Plan, Seen, SiteFacts, TargetState, Types};
use events::{CacheState, SiteKind, SiteProfile};
use layout::{Address, Tag, Value};
use snapshot::{Feedback, Replay};

/// A listing has room for no more than this many things that a site has seen.
const BRIEFLY: usize = 2;

pub struct Words {
    /// For the end of a line.
    pub brief: String,
    pub full: String,
}

impl Words {
    fn both(text: String) -> Words {
        Words { brief: text.clone(), full: text }
    }
}

impl Scene<'_> {
    /// What the compiler was told; or, in the interpreter, what the run has reported.
    pub fn feedback(&self, place: Place) -> Option<Words> {
        let (locale, unit) = (self.locale, self.compilation.unit(place));
        let (_, slot) = self.compilation.instruction(place).slot()?;
        let Some(replay) = &self.compilation.replay else {
            let range = self.source.positions.units(self.compilation.own_span(place)?);
            if let Some(site) = self.run.profile.get(&[place.offset.0, range[0]]) {
                return counted(locale, site);
            }
            let is_access = self.compilation.instruction(place).slot()?.0 == bytecode::SlotKind::Property;
            let (state, shapes) = self.run.caches.get(&range).filter(|_| is_access)?;
            return Some(cache(locale, *state, shapes, shapes));
        };
        if let LoadGlobal { name, .. } | StoreGlobal { name, .. } = self.compilation.instruction(place) {
            return replay
                .variable(unit.info, name)
                .map(|(state, value)| variable(locale, state, replay.describe(value)));
        }
        Some(match replay.feedback.borrow().get(&(unit.info, slot))? {
            Feedback::Types(seen) if !seen.is_empty() => Words::both(types(locale, *seen)),
            Feedback::Site(site) if site.state != CacheState::Uninitialized => self::site(locale, replay, site),
            Feedback::Call(feedback) if feedback.state != TargetState::Uninitialized => call(locale, replay, feedback),
            Feedback::LiteralShape(Some(address)) => Words::both(shape(replay, *address)),
            _ => Words::both(say!(locale, "had not run", "尚未执行")),
        })
    }
}

pub fn shape(replay: &Replay, address: Address) -> String {
    replay.describe(Value::internal(address))
}

fn types(locale: Locale, seen: Types) -> String {
    let names = [
        (Types::SMI, "Smi", "Smi"),
        (Types::DOUBLE, "double", "双精度数"),
        (Types::BOOLEAN, "boolean", "布尔值"),
        (Types::NULLISH, "undefined or null", "undefined 或 null"),
        (Types::STRING, "string", "字符串"),
        (Types::BIGINT, "BigInt", "BigInt"),
        (Types::SYMBOL, "symbol", "符号"),
        (Types::OBJECT, "object", "对象"),
        (Types::DOUBLE_RESULT, "a result that was no Smi", "不是 Smi 的结果"),
    ];
    let seen = names.into_iter().filter(|row| seen.contains(row.0));
    locale.list(seen.map(|(_, english, chinese)| locale.pick(english, chinese).into()))
}

fn variable(locale: Locale, state: CellState, value: String) -> Words {
    match state {
        CellState::Constant => Words {
            brief: say!(locale, "constant", "常量"),
            full: say!(
                locale,
                "always {value}, so the code has that built in, and is invalidated if it changes",
                "一直是 {value}，所以代码直接内嵌了它；一旦改变，代码就会失效"
            ),
        },
        CellState::SameType => Words {
            brief: say!(locale, "one type", "类型不变"),
            full: say!(locale, "several values of one type, lately {value}", "同一类型的多个值，最近是 {value}"),
        },
        CellState::Mutable => Words::both(say!(locale, "several types", "多种类型")),
        CellState::Unset | CellState::Dead => Words::both(say!(locale, "no value", "没有值")),
    }
}

fn briefly(things: &[String]) -> String {
    things[..things.len().min(BRIEFLY)].join(" | ") + if things.len() > BRIEFLY { " | …" } else { "" }
}

fn cache(locale: Locale, state: CacheState, shapes: &[String], plans: &[String]) -> Words {
    let name = match state {
        CacheState::Uninitialized => locale.pick("uninitialized", "未初始化"),
        CacheState::Monomorphic => locale.pick("monomorphic", "单态"),
        CacheState::Polymorphic => locale.pick("polymorphic", "多态"),
        CacheState::Megamorphic => locale.pick("megamorphic", "超多态"),
    };
    let brief = if state == CacheState::Megamorphic || shapes.is_empty() { name.into() } else { briefly(shapes) };
    Words { brief, full: plans.iter().fold(name.into(), |all, plan| format!("{all}\n{plan}")) }
}

fn site(locale: Locale, replay: &Replay, site: &SiteFacts) -> Words {
    let shapes: Vec<_> = site.plans.iter().map(|plan| shape(replay, plan.shape)).collect();
    let plans = site.plans.iter().zip(&shapes).map(|(plan, shape)| format!("{shape} → {}", action(locale, *plan)));
    let oddities = [
        (Seen::ODD_KEY, "a key that was no Smi", "不是 Smi 的键"),
        (Seen::OUT_OF_BOUNDS, "an index past the end", "越界的下标"),
        (Seen::HOLE, "a hole", "空洞"),
        (Seen::APPEND, "a store just past the end", "紧接末尾的写入"),
        (Seen::WIDENING, "a store that widened the elements", "使元素类型变宽的写入"),
        (Seen::MIGRATION, "a deprecated shape", "已弃用的形状"),
    ];
    let met = oddities.into_iter().filter(|row| site.seen.contains(row.0));
    let met = locale.list(met.map(|(_, english, chinese)| locale.pick(english, chinese).into()));
    let met = (!met.is_empty()).then(|| say!(locale, "It has met {met}", "遇到过{met}"));
    cache(locale, site.state, &shapes, &plans.chain(met).collect::<Vec<_>>())
}

pub fn action(locale: Locale, Plan { action, offset, .. }: Plan) -> String {
    match action {
        Action::Generic => say!(locale, "the whole lookup", "完整查找"),
        Action::InlineField => say!(locale, "field at +{offset}", "位于 +{offset} 的字段"),
        Action::OutOfLineField => say!(locale, "out-of-object field at +{offset}", "位于 +{offset} 的对象外字段"),
        Action::AddInlineField => say!(locale, "add a field at +{offset}", "在 +{offset} 添加字段"),
        Action::AddOutOfLineField => say!(locale, "add an out-of-object field", "添加对象外字段"),
        Action::PrototypeCell => say!(locale, "a prototype's property", "原型上的属性"),
        Action::OwnCell => say!(locale, "property cell", "属性单元"),
        Action::Accessor | Action::OwnAccessor => say!(locale, "call the accessor", "调用访问器"),
        Action::Missing => say!(locale, "absent", "不存在"),
        Action::ArrayLength | Action::StringLength | Action::TypedArrayLength => say!(locale, "length", "长度"),
        Action::Dictionary => say!(locale, "dictionary lookup", "查字典"),
        Action::Element => say!(locale, "element", "元素"),
        Action::PlainArray => say!(locale, "walk by index", "按下标遍历"),
    }
}

fn call(locale: Locale, replay: &Replay, feedback: &CallFeedback) -> Words {
    let brief = match feedback.state {
        TargetState::Exact => replay.describe(Value::tagged(Tag::Object, feedback.target.0)),
        TargetState::AnyClosure => {
            let code = replay.describe(Value::internal(feedback.target));
            say!(locale, "closures of {code}", "{code} 的闭包")
        }
        _ => say!(locale, "several functions", "多个函数"),
    };
    Words { full: format!("{brief} × {}", feedback.count), brief }
}

fn counted(locale: Locale, site: &SiteProfile) -> Option<Words> {
    let name = |seen: &events::Seen| match &seen.value {
        Some(callee) if site.kind == SiteKind::Call => Some(callee.text.clone()),
        Some(value) => {
            Some(value.shape.as_ref().map_or_else(|| format!("{:?}", value.ty), |it| it.shape.description.clone()))
        }
        None => {
            let distinct = seen.types.chunk_by(|a, b| a == b).map(|same| format!("{:?}", same[0]));
            (!seen.types.is_empty()).then(|| locale.list(distinct))
        }
    };
    let names: Vec<_> = site.seen.iter().filter_map(name).collect();
    let counts = site.seen.iter().filter_map(|seen| Some(format!("{} × {}", name(seen)?, seen.count)));
    let lines: Vec<_> = site.states.last().map(|(_, state)| state.clone()).into_iter().chain(counts).collect();
    (!names.is_empty()).then(|| Words { brief: briefly(&names), full: lines.join("\n") })
}
