//! One cause of slowness, with all its symptoms.

use super::analysis::{Cache, Incident};
use events::{Cost, Event, Fact, FunctionProfile, FunctionRef, Location, SiteProfile, SlowPath, ValueRef, Wanted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    FailedGuard,
    /// The code reached a line that had never run.
    ColdPath,
    BrokenAssumption,
    DeoptLoop,
    TooLarge,
    NeverOptimized,
    CostlyCompile,
    /// Polymorphic or megamorphic accesses to one family of objects.
    ManyShapes,
    ManyKeys,
    Dictionary,
    Widened,
    Holey,
    Sparse,
    MissingElement,
    MixedTypes,
    ManyTargets,
    Runtime,
    Allocation,
    /// No fault of the JIT's: the function just does most of the work.
    PlainWork,
}

pub struct Finding<'a> {
    pub kind: Kind,
    /// Where it costs most.
    pub function: &'a FunctionRef,
    /// The statement to blame, or else the costliest site.
    pub location: Option<&'a Location>,
    /// The object that the statement made slow.
    pub culprit: Option<&'a ValueRef>,
    pub incidents: Vec<&'a Incident>,
    /// The costliest first.
    pub sites: Vec<&'a SiteProfile>,
    /// Those that the profile did not reach too.
    pub caches: Vec<&'a Cache>,
    pub costs: Vec<Cost>,
    /// Compiling again, and running in lower tiers meanwhile.
    pub deopt_milliseconds: f64,
    pub milliseconds: f64,
    /// Of the whole run. Nothing until it is measured.
    pub share: Option<f64>,
    pub measured: Option<&'a FunctionProfile>,
    /// What the deep panes open at.
    pub event: Option<usize>,
}

impl<'a> Finding<'a> {
    pub(super) fn add(&mut self, site: &'a SiteProfile, cost: Cost, function: &'a FunctionRef) {
        let weight = |site: &SiteProfile| site.costs.iter().map(|cost| cost.milliseconds).sum::<f64>();
        if self.sites.first().is_none_or(|first| weight(first) < weight(site)) {
            self.sites.insert(0, site);
            self.function = function;
        } else if !self.sites.iter().any(|known| std::ptr::eq(*known, site)) {
            self.sites.push(site);
        }
        match self.costs.iter_mut().find(|known| known.path == cost.path) {
            Some(known) => {
                (known.count, known.milliseconds) = (known.count + cost.count, known.milliseconds + cost.milliseconds)
            }
            None => self.costs.push(cost),
        }
        self.milliseconds += cost.milliseconds;
        self.share = Some(0.0);
    }

    /// Whether it is a normal step of warming up, which happens once and calls for no change.
    pub fn is_harmless(&self) -> bool {
        let is_normal = |incident: &&Incident| match &incident.event {
            Event::CodeInvalidated { assumption, .. } => {
                assumption.as_ref().is_some_and(|it| matches!(it.fact, Fact::FieldConstant | Fact::Variable))
            }
            _ => incident.count == 1 && incident.guard().is_some_and(|guard| guard.wanted == Wanted::SmiResult),
        };
        let is_deopt = matches!(self.kind, Kind::FailedGuard | Kind::BrokenAssumption);
        self.kind == Kind::ColdPath || (is_deopt && self.incidents.iter().all(is_normal))
    }

    pub fn is_megamorphic(&self) -> bool {
        self.costs.iter().any(|cost| cost.path == SlowPath::Megamorphic) || !self.caches.is_empty()
    }

    pub fn deopts(&self) -> u32 {
        self.incidents.iter().map(|incident| incident.count).sum()
    }

    /// Whether it is worth a card. What the engine logs always is; the rest must be a fair share of some real time.
    pub(super) fn matters(&self) -> bool {
        let (share, milliseconds) = match self.kind {
            _ if !self.incidents.is_empty() || !self.caches.is_empty() => return true,
            Kind::TooLarge | Kind::DeoptLoop => return true,
            Kind::Holey | Kind::Widened => (0.02, 0.05),
            Kind::Dictionary | Kind::Sparse | Kind::ManyKeys | Kind::MissingElement | Kind::MixedTypes => (0.03, 0.2),
            Kind::ManyShapes | Kind::ManyTargets => (0.1, 1.0),
            Kind::PlainWork => (0.4, 10.0),
            // Code that runs once also makes its functions and constants, which is nobody's fault.
            Kind::Allocation if self.sites.first().is_some_and(|site| site.count < 1000) => return false,
            _ => (0.15, 5.0),
        };
        self.share.is_some_and(|it| it >= share) && self.milliseconds >= milliseconds
    }
}
