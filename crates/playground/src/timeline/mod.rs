//! A run as lanes: one for each function, one for regular expressions and one for the collector.
//!
//! A lane's tier is the best code that its function has, whether or not the function is running.

pub mod axis;
pub mod detail;
pub mod track;

use crate::findings::is_harmless;
use events::{DeoptKind, Event, FunctionRef};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Interpreter,
    Baseline,
    /// Only a loop has optimized code.
    Loop,
    Optimized,
}

/// Where several steps fall on one spot, the last of this list is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Started,
    Collected,
    CollectedFully,
    Baseline,
    Retired,
    RegexpCompiled,
    Compiled,
    Osr,
    /// The code reached a line that had never run, or a frame left code that was already invalid.
    HarmlessDeopt,
    Deopt,
    Disabled,
}

/// In the order of the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Collector,
    Regexps,
    Function,
}

/// An event that the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Its index in the history.
    pub event: usize,
    pub kind: Kind,
    pub time: f64,
    /// How long the work took that ended at `time`.
    pub milliseconds: f64,
    /// The function's tier from here on.
    pub tier: Option<Tier>,
}

#[derive(Debug, PartialEq)]
pub struct Lane {
    pub subject: Subject,
    /// Indices into the timeline's steps. Never empty.
    pub steps: Vec<usize>,
    pub deopts: u32,
    best: Option<Tier>,
    has_baseline: bool,
    /// The ids of the optimized versions in use, each with the tier that it gives.
    code: Vec<(u32, Tier)>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Timeline {
    pub steps: Vec<Step>,
    /// Functions come in this order: deoptimized again and again, deoptimized, optimized, warm, cold.
    pub lanes: Vec<Lane>,
    /// Whether the host has stopped sending some kind of event that makes steps.
    pub is_cut_short: bool,
    /// If that kind changes tiers, how many steps came before its last event, and the time of that.
    pub last_known: Option<(usize, f64)>,
}

/// The function in whose lane the event belongs.
pub fn function_of(event: &Event) -> Option<&FunctionRef> {
    match event {
        Event::FunctionStarted { function }
        | Event::BaselineCompiled { function, .. }
        | Event::OptimizationDisabled { function, .. } => Some(function),
        Event::CompileFinished { code, .. }
        | Event::OsrEntered { code }
        | Event::CodeRetired { code }
        | Event::CodeInvalidated { code, .. } => Some(&code.function),
        Event::Deoptimized(deopt) => Some(&deopt.code.function),
        _ => None,
    }
}

fn classify(event: &Event) -> Option<(Subject, Kind, f64)> {
    let of_function = |kind| (Subject::Function, kind, 0.0);
    Some(match event {
        Event::FunctionStarted { .. } => of_function(Kind::Started),
        Event::BaselineCompiled { .. } => of_function(Kind::Baseline),
        Event::CompileFinished { milliseconds, .. } => (Subject::Function, Kind::Compiled, milliseconds.iter().sum()),
        Event::OsrEntered { .. } => of_function(Kind::Osr),
        Event::CodeRetired { .. } => of_function(Kind::Retired),
        Event::Deoptimized(deopt) if deopt.kind == DeoptKind::Lazy || is_harmless(&deopt.reason) => {
            of_function(Kind::HarmlessDeopt)
        }
        Event::Deoptimized(_) | Event::CodeInvalidated { .. } => of_function(Kind::Deopt),
        Event::OptimizationDisabled { .. } => of_function(Kind::Disabled),
        Event::RegexpCompiled { milliseconds, .. } => (Subject::Regexps, Kind::RegexpCompiled, *milliseconds),
        Event::Collected { full, milliseconds, .. } => {
            (Subject::Collector, if *full { Kind::CollectedFully } else { Kind::Collected }, *milliseconds)
        }
        _ => return None,
    })
}

impl Lane {
    /// Returns the tier after the event.
    fn follow(&mut self, event: &Event) -> Option<Tier> {
        match event {
            Event::BaselineCompiled { .. } => self.has_baseline = true,
            Event::CompileFinished { code, .. } => {
                self.code.push((code.id, if code.osr_offset.is_some() { Tier::Loop } else { Tier::Optimized }));
            }
            Event::CodeRetired { code } | Event::CodeInvalidated { code, .. } => self.code.retain(|it| it.0 != code.id),
            // `--deopt-every-n-times` leaves the code, but keeps it.
            Event::Deoptimized(deopt) if deopt.reason != "forced" => self.code.retain(|it| it.0 != deopt.code.id),
            _ => {}
        }
        let floor = if self.has_baseline { Tier::Baseline } else { Tier::Interpreter };
        (self.subject == Subject::Function).then(|| self.code.iter().map(|it| it.1).fold(floor, Tier::max))
    }

    fn rank(&self) -> usize {
        match (self.subject, self.best) {
            (Subject::Collector, _) => 0,
            (Subject::Regexps, _) => 1,
            _ if self.deopts > 2 => 2,
            _ if self.deopts > 0 => 3,
            (_, Some(Tier::Optimized | Tier::Loop)) => 4,
            (_, Some(Tier::Baseline)) => 5,
            _ => 6,
        }
    }
}

impl Timeline {
    /// `time` gives the milliseconds from the start of the run to the event with an index. A `filter` keeps
    /// only the functions that have it in their names.
    pub fn new(events: &[Event], time: &dyn Fn(usize) -> f64, filter: &str) -> Timeline {
        let filter = filter.trim().to_ascii_lowercase();
        let (mut steps, mut lanes, mut known) = (Vec::<Step>::new(), Vec::new(), HashMap::<u32, usize>::new());
        let (mut counts, mut is_cut_short, mut last_known) = (Vec::new(), false, None);
        for (index, event) in events.iter().enumerate() {
            let Some((group, most)) = event.allowance() else { continue };
            counts.resize(counts.len().max(group + 1), 0);
            counts[group] += 1;
            let Some((subject, kind, milliseconds)) = classify(event) else { continue };
            if counts[group] >= most {
                is_cut_short = true;
                if subject != Subject::Collector && kind != Kind::Started {
                    last_known.get_or_insert((steps.len(), time(index)));
                }
            }
            if !filter.is_empty()
                && !function_of(event).is_some_and(|it| it.name.to_ascii_lowercase().contains(&filter))
            {
                continue;
            }
            let key = function_of(event).map_or(u32::MAX - subject as u32, |function| function.id);
            let lane = *known.entry(key).or_insert(lanes.len());
            if lane == lanes.len() {
                lanes.push(Lane { subject, steps: vec![], deopts: 0, best: None, has_baseline: false, code: vec![] });
            }
            let lane = &mut lanes[lane];
            let tier = lane.follow(event);
            lane.best = lane.best.max(tier);
            lane.deopts += u32::from(kind == Kind::Deopt);
            lane.steps.push(steps.len());
            steps.push(Step { event: index, kind, time: time(index), milliseconds, tier });
        }
        let mut ranks: [Vec<Lane>; 7] = Default::default();
        lanes.into_iter().for_each(|lane| ranks[lane.rank()].push(lane));
        Timeline { steps, lanes: ranks.into_iter().flatten().collect(), is_cut_short, last_known }
    }

    /// The last step that is not after the event.
    pub fn step_at(&self, event: usize) -> Option<usize> {
        self.steps.partition_point(|step| step.event <= event).checked_sub(1)
    }

    pub fn lane_of(&self, step: usize) -> Option<usize> {
        self.lanes.iter().position(|lane| lane.steps.binary_search(&step).is_ok())
    }

    /// The event of the next or the previous step, of at least this kind. From the end of the run, the next is the
    /// first.
    pub fn neighbour(&self, selected: Option<usize>, is_forward: bool, least: Kind) -> Option<usize> {
        let mut events = self.steps.iter().filter(|step| step.kind >= least).map(|step| step.event);
        if is_forward {
            events.find(|&event| selected.is_none_or(|selected| event > selected))
        } else {
            events.rfind(|&event| selected.is_none_or(|selected| event < selected))
        }
    }

    /// How many steps there are of these kinds, and the milliseconds that they took.
    pub fn total(&self, kinds: &[Kind]) -> (usize, f64) {
        let steps = self.steps.iter().filter(|step| kinds.contains(&step.kind));
        steps.fold((0, 0.0), |(count, sum), step| (count + 1, sum + step.milliseconds))
    }
}

#[cfg(test)]
mod tests;
