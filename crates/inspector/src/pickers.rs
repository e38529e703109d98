//! The lists of functions and of their versions.

use crate::layers::Scene;
use crate::run::{Run, Tier, Version};
use crate::source::{Source, TOP_LEVEL};
use bytecode::FunctionIndex;
use inspection::Picker;

/// Of each group. A filter finds the others.
const MOST_LISTED: usize = 150;

fn rank(version: &Version) -> usize {
    match version.tier {
        Tier::Optimized { .. } => 3,
        Tier::Baseline(_) => 2,
        Tier::Interpreter => 1,
    }
}

fn highest_rank(run: &Run, function: FunctionIndex) -> usize {
    run.versions(function).iter().map(rank).max().filter(|_| run.has_run(function)).unwrap_or(0)
}

/// The function that the compilers had most to do with. The top level comes last among its like.
pub fn busiest_function(source: &Source, run: &Run) -> FunctionIndex {
    let weight = |&index: &FunctionIndex| {
        let extent = source.function(index).extent;
        (highest_rank(run, index), index != TOP_LEVEL, run.versions(index).len(), extent.end - extent.start)
    };
    (0..source.functions.len() as u32).rev().map(FunctionIndex).max_by_key(weight).unwrap_or(TOP_LEVEL)
}

/// The last of the highest tier.
pub fn best_version(run: &Run, function: FunctionIndex) -> usize {
    run.versions(function).iter().enumerate().max_by_key(|(_, version)| rank(version)).map_or(0, |best| best.0)
}

impl Scene<'_> {
    pub fn function_name(&self, index: FunctionIndex) -> String {
        match index {
            TOP_LEVEL => say!(self.locale, "(top level)", "（顶层代码）"),
            _ => self.locale.name(&self.source.function(index).name).into(),
        }
    }

    pub fn functions(&self, filter: &str) -> Picker {
        let (locale, filter) = (self.locale, filter.trim().to_lowercase());
        let mut groups = [(); 4].map(|()| (Vec::new(), 0));
        for (index, function) in (0..).map(FunctionIndex).zip(&self.source.functions) {
            let is_open = index == self.function;
            if is_open || filter.is_empty() || function.name.to_lowercase().contains(&filter) {
                let (listed, count) = &mut groups[highest_rank(self.run, index)];
                *count += 1;
                if is_open || listed.len() < MOST_LISTED {
                    let (name, line) =
                        (self.function_name(index), self.source.positions.line(function.name_span.start));
                    let label = if index == TOP_LEVEL {
                        name
                    } else {
                        say!(locale, "{name}, line {line}", "{name}，第 {line} 行")
                    };
                    listed.push((index.0, label));
                }
            }
        }
        let headings = [
            locale.pick("Not called", "未调用"),
            locale.pick("Interpreted", "解释执行"),
            locale.pick("Baseline", "基线"),
            locale.pick("Optimized", "已优化"),
        ];
        let group = |(heading, (listed, count)): (&str, (Vec<_>, usize))| match listed.len() {
            0 => None,
            shown if shown < count => Some((format!("{heading} ({shown} / {count})"), listed)),
            _ => Some((heading.into(), listed)),
        };
        Picker { groups: headings.into_iter().zip(groups).rev().filter_map(group).collect(), selected: self.function.0 }
    }

    pub fn versions(&self) -> Picker {
        let (locale, mut counts) = (self.locale, [0; 4]);
        let label = |version: &Version| {
            counts[rank(version)] += 1;
            let number = counts[rank(version)];
            let mut label = match version.tier {
                Tier::Interpreter => say!(locale, "Interpreter", "解释器"),
                Tier::Baseline(_) => say!(locale, "Baseline {number}", "基线 {number}"),
                Tier::Optimized { is_midway: false, .. } => say!(locale, "Optimized {number}", "优化 {number}"),
                Tier::Optimized { .. } => say!(locale, "Optimized {number} (OSR)", "优化 {number}（OSR）"),
            };
            label.extend(self.run.fate(*version).map(|fate| match fate.deopts.first() {
                Some((_, deopt)) if fate.invalidation.is_none() => format!(" ✗ {}", deopt.reason),
                _ => say!(locale, " ✗ invalidated", " ✗ 已失效"),
            }));
            label
        };
        let listed = (0..).zip(self.run.versions(self.function).iter().map(label)).collect();
        Picker { groups: vec![(say!(locale, "In order", "按时间顺序"), listed)], selected: self.version as u32 }
    }
}
