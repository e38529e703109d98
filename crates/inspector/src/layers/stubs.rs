//! The baseline code of each line of source: for each instruction, the types and shapes that it has a case for.

use super::{Scene, not_recorded};
use crate::compilation::Compilation;
use crate::feedback;
use crate::listing::{Link, Listing};
use crate::run::Tier;
use crate::words::Locale;
use baseline::Path;
use contract::{Place, Type};
use snapshot::Replay;

impl Scene<'_> {
    /// Beside another version stands the baseline code that came last before it, or else first.
    pub(super) fn stubs(&self) -> Result<Listing, String> {
        let (locale, versions) = (self.locale, self.run.versions(self.function));
        let mut nearest = (0..=self.version).rev().chain(self.version + 1..versions.len());
        let Some(index) = nearest.find(|&index| matches!(versions[index].tier, Tier::Baseline(_))) else {
            return Err(say!(
                locale,
                "This function had no baseline code. A short function gets it after about a hundred calls; a long one only if it will not be optimized, as with --no-opt.",
                "这个函数没有基线代码。短函数在大约一百次调用后得到基线代码；长函数只有在不会被优化时（例如使用 --no-opt）才会得到。"
            ));
        };
        let other =
            (index != self.version).then(|| Compilation::new(self.source, self.run, self.function, versions[index]));
        let compilation = other.as_ref().unwrap_or(self.compilation);
        let replay = compilation.replay.as_ref().ok_or_else(|| not_recorded(locale))?;
        let (mut listing, mut last_line) = (Listing::default(), 0);
        for cases in compilation.cases.chunk_by(|a, b| a.1.offset == b.1.offset) {
            let place = Place { activation: 0, offset: cases[0].1.offset };
            if let Some(span) = compilation.own_span(place) {
                let (line, code) = (self.source.positions.line(span.start), self.source.line_at(span.start));
                if std::mem::replace(&mut last_line, line) != line {
                    listing.push(line.to_string(), &self.source.quote(code), "heading".into(), Link::span(code));
                }
            }
            listing.push(
                format!("@{}", place.offset.0),
                &self.instruction_text(place),
                self.band(place),
                Link::place(place),
            );
            for &(node, case) in &cases[1..] {
                let link = if other.is_some() { Link::place(place) } else { Link::node(place, node) };
                let text = format!("  {}", path(locale, replay, case.path, compilation.is_fallback(node)));
                let kind =
                    if matches!(case.path, Path::Step | Path::HandBack | Path::Helper(_)) { "slow" } else { "fast" };
                listing.push("", &text, format!("{} {kind}", self.band(place)), link);
            }
        }
        Ok(listing)
    }
}

/// As `when → what`.
pub fn path(locale: Locale, replay: &Replay, path: Path, is_fallback: bool) -> String {
    match path {
        Path::Common => say!(locale, "always", "总是执行"),
        Path::Smis => say!(locale, "Smis → 32-bit integer code", "Smi → 32 位整数运算"),
        Path::Numbers => say!(locale, "numbers → floating-point code", "数字 → 浮点运算"),
        Path::Strings => say!(locale, "strings → compare their text", "字符串 → 比较内容"),
        Path::Bits(ty) => say!(locale, "{ty} → compare the bits", "{ty} → 比较二进制位"),
        Path::Unchanged(ty) if ty.is_empty() => say!(locale, "no type has been seen", "还没有见过任何类型"),
        Path::Unchanged(Type::PRESENT) => say!(locale, "any value but the hole → passes", "空洞以外的值 → 通过"),
        Path::Unchanged(ty) => say!(locale, "{ty} → unchanged", "{ty} → 保持不变"),
        Path::Shape(plan) => format!("{} → {}", feedback::shape(replay, plan.shape), feedback::action(locale, plan)),
        Path::Global => say!(locale, "a known variable → use its cell", "已知的变量 → 直接使用其单元"),
        Path::Closure => say!(locale, "a function seen here before → call its code", "此处见过的函数 → 调用其代码"),
        Path::SharedTable => say!(locale, "any object → look in the shared table", "任意对象 → 查找共享表"),
        Path::Allocate => say!(locale, "allocate it here", "就地分配"),
        Path::Helper(helper) if is_fallback => {
            say!(locale, "otherwise → the runtime's {}", "其他情况 → 运行时的 {}", helper.name())
        }
        Path::Helper(helper) => say!(locale, "call the runtime's {}", "调用运行时的 {}", helper.name()),
        Path::Step if is_fallback => say!(locale, "otherwise → the interpreter", "其他情况 → 解释器"),
        Path::Step => say!(locale, "always → the interpreter", "总是 → 解释器"),
        Path::HandBack => say!(locale, "now and then → back to the interpreter", "必要时 → 交还给解释器"),
    }
}
