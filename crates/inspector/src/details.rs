//! What the pane says about the selection: an instruction's help and feedback, and why a guard is there.

use crate::layers::{Scene, graph, stubs};
use crate::listing::Link;
use crate::run::Tier;
use crate::words::opcodes;
use contract::{Place, Trust};
use events::{Deopt, DeoptKind};
use inspection::{Details, Fact};
use optimizer::view::{Guard, Node};

fn fact(term: &str, text: String) -> Fact {
    Fact { term: term.into(), text, failure: None }
}

impl Scene<'_> {
    pub fn details(&self, selection: Link) -> Details {
        let (locale, Some(place)) = (self.locale, selection.place.or_else(|| self.main_place(selection))) else {
            return self.overview();
        };
        let (instruction, node) = (self.compilation.instruction(place), self.node(selection));
        let guard = node.and_then(|node| node.guard.as_ref());
        let is_here =
            |link: &Link| if guard.is_some() { link.node == selection.node } else { link.place == Some(place) };
        let mut facts: Vec<_> =
            self.failures().find(|(link, _)| is_here(link)).map(|it| self.failure(it.1)).into_iter().collect();

        let term = match (guard, &self.compilation.replay) {
            (Some(_), _) => locale.pick("Made from this feedback", "依据的反馈"),
            (_, Some(_)) => locale.pick("Feedback when compiled", "编译时的反馈"),
            _ => locale.pick("Feedback", "反馈"),
        };
        let feedback = self.feedback(place).map(|words| words.full).or_else(|| {
            guard.map(|_| {
                say!(
                    locale,
                    "None of this instruction's own. The guard protects what the compiler knows of a variable or a field.",
                    "这条指令自身没有反馈。该守卫保护的是编译器对某个变量或字段的已知信息。"
                )
            })
        });
        facts.extend(feedback.map(|text| fact(term, text)));
        facts.extend(self.doubt(place));
        facts.extend(guard.map(|guard| self.guard(guard)));
        let case = self.compilation.cases.iter().find(|case| Some(case.0) == selection.node);
        if let Some((&(node, case), replay)) = case.zip(self.compilation.replay.as_ref()) {
            facts.push(fact(
                locale.pick("Case", "分支"),
                stubs::path(locale, replay, case.path, self.compilation.is_fallback(node)),
            ));
        }
        if node.is_some() {
            let text = format!("{}: {}", self.place_name(place), self.instruction_text(place));
            facts.push(fact(locale.pick("Bytecode", "字节码"), text));
        }
        for (depth, span) in self.compilation.spans(place).enumerate() {
            let term =
                if depth == 0 { locale.pick("Source", "源码") } else { locale.pick("Inlined at", "内联于") };
            let (position, code) =
                (self.source.positions.label(span.start), self.source.quote(self.expression_at(span)));
            facts.push(fact(term, format!("{position}  {code}")));
        }
        let help = match (guard, node) {
            (Some(_), _) => say!(
                locale,
                "A guard. The code after it relies on its check, and is left for the interpreter if that fails.",
                "这是一个守卫。其后的代码依赖它的检查；检查失败时，就离开优化代码回到解释器。"
            ),
            (_, Some(_)) => String::new(),
            _ => opcodes::help(locale, instruction),
        };
        Details { title: node.map_or_else(|| self.instruction_text(place), graph::node_text), help, facts }
    }

    /// Of the instructions in a range of source, the one that says most: the last with feedback, or else the last.
    fn main_place(&self, selection: Link) -> Option<Place> {
        let has_slot = |place| self.compilation.instruction(place).slot().is_some();
        self.places_in(selection.span?).max_by_key(|&place| (has_slot(place), u32::MAX - place.activation))
    }

    /// As the stage in view has it, or else the nearest that does.
    fn node(&self, selection: Link) -> Option<&Node> {
        let (id, stages) = (selection.node?, &self.compilation.stages);
        let nearest = stages.iter().take(self.stage + 1).rev().chain(stages.iter().skip(self.stage + 1));
        let high_level = nearest.filter(|stage| stage.pass != optimizer::Pass::Lowering);
        high_level.flat_map(|stage| &stage.blocks).flat_map(|block| &block.nodes).find(|node| node.id == id)
    }

    fn guard(&self, guard: &Guard) -> Fact {
        let locale = self.locale;
        let reasons = locale.list(guard.reasons.iter().map(|reason| format!("“{}”", reason.text())));
        let place = self.place_name(guard.resumes_at);
        let mut text =
            say!(locale, "{reasons}; the interpreter goes on at {place}", "{reasons}；解释器从 {place} 继续");
        if guard.hoisted {
            text += locale.pick("\nIt was moved out of its loop.", "\n它已被移出所在的循环。");
        }
        fact(locale.pick("If it fails", "失败时"), text)
    }

    fn doubt(&self, place: Place) -> Option<Fact> {
        let (locale, key) = (self.locale, (self.compilation.unit(place).info, place.offset));
        let text = match self.compilation.replay.as_ref()?.doubts.borrow().get(&key)? {
            Trust::Full => return None,
            Trust::Corrected => {
                say!(locale, "A guard failed here, and the feedback widened.", "此处曾有守卫失败，反馈随之变宽。")
            }
            Trust::Doubted => say!(
                locale,
                "A guard failed here, so this version guesses less.",
                "此处曾有守卫失败，所以这个版本的猜测更保守。"
            ),
            Trust::Lost => say!(
                locale,
                "Guards kept failing here, so this is generic code.",
                "此处的守卫反复失败，所以改用通用代码。"
            ),
        };
        Some(fact(locale.pick("Earlier", "此前"), text))
    }

    fn failure(&self, (event, deopt): &(u32, Deopt)) -> Fact {
        let locale = self.locale;
        let text = match deopt.kind {
            DeoptKind::Eager => format!("“{}”", deopt.reason),
            DeoptKind::Lazy => say!(locale, "The code was invalidated during this call.", "代码在这次调用期间失效。"),
        };
        Fact { failure: Some(*event), ..fact(locale.pick("Deoptimized", "去优化"), text) }
    }

    fn overview(&self) -> Details {
        let (locale, compilation, mut facts) = (self.locale, self.compilation, Vec::new());
        let fate = self.run.fate(self.version());
        if let Some((event, reason)) = fate.and_then(|fate| fate.invalidation.as_ref()) {
            let term = locale.pick("Invalidated", "已失效");
            facts.push(Fact { failure: Some(*event), ..fact(term, format!("“{reason}”")) });
        } else {
            facts.extend(fate.and_then(|fate| fate.deopts.first()).map(|deopt| self.failure(deopt)));
        }
        if let Some(bytecode) = compilation.units.first().map(|unit| &unit.bytecode) {
            let (count, slots) = (bytecode.instructions.len(), bytecode.slots().count());
            let text =
                say!(locale, "instructions: {count}, feedback slots: {slots}", "{count} 条指令，{slots} 个反馈槽");
            facts.push(fact(locale.pick("Bytecode", "字节码"), text));
        }
        if let [_, inlined @ ..] = &compilation.units[..]
            && !inlined.is_empty()
        {
            let names = locale.list(inlined.iter().map(|unit| locale.name(&unit.name).into()));
            facts.push(fact(locale.pick("Inlined", "已内联"), names));
        }
        if let bytes @ 1.. = compilation.wasm.len() {
            let text = match self.version().tier {
                Tier::Optimized { .. } => {
                    let exits = compilation.exits.len();
                    say!(
                        locale,
                        "{bytes} bytes, exits to the interpreter: {exits}",
                        "{bytes} 字节，{exits} 个通往解释器的出口"
                    )
                }
                _ => say!(
                    locale,
                    "{bytes} bytes, for all functions compiled with this one",
                    "{bytes} 字节，包含同一批编译的所有函数"
                ),
            };
            facts.push(fact("Wasm", text));
        }
        let help = say!(
            locale,
            "Select anything, in the editor or in a layer, to find it in all the others.",
            "在编辑器或任意一层中选择内容，即可在其他各层中找到它。"
        );
        Details { title: self.function_name(self.function), help, facts }
    }
}
