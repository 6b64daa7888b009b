//! What each of the library's results has beside its text.

use std::any::Any;

use brownopoly::{
    Advice, Answer, Assessment, Balanced, Cash, Comparison, Diagnoses, Diagnosis, Estimate,
    HeatMap, Kit, Odds, OutputCheck, Reach, Report, Rules, Solved, Standings, Summary, Value,
    Verdict,
};

use super::form::{Form, Outcome};
use crate::host::Host;

/// The forms that every result has.
pub(super) const PAGE: [Form; 6] =
    [Form::Table, Form::Json, Form::Csv, Form::Markdown, Form::Html, Form::Lead];

/// [`Answer`] in a shape that can be boxed.
pub(crate) trait Printed {
    /// One of the forms of [`PAGE`]. The lead still has the title of the rules.
    fn text(&self, form: Form) -> String;
}

impl<T: Answer + ?Sized> Printed for T {
    fn text(&self, form: Form) -> String {
        match form.format() {
            Some(format) => self.render(format),
            None if form == Form::Lead => self.page().apart().0,
            None => self.to_html(),
        }
    }
}

/// A result that a response can hold.
pub(crate) trait Shown: Printed + Any + Send + Sync {
    fn outcome(&self) -> Outcome {
        Outcome::Done
    }

    fn seed(&self) -> Option<u64> {
        None
    }

    /// The forms that [`heat_map`](Self::heat_map) and [`add_to`](Self::add_to) give it.
    fn further_forms(&self) -> &'static [Form] {
        &[]
    }

    fn heat_map<'a>(&'a self, _: &'a Rules) -> Option<HeatMap<'a>> {
        None
    }

    fn add_to<'a>(&self, report: Report<'a>, _: &dyn Host) -> Report<'a> {
        report
    }
}

fn mismatch_unless(fits: bool) -> Outcome {
    if fits { Outcome::Done } else { Outcome::Mismatch }
}

impl Shown for Summary {}
impl Shown for Kit {}
impl Shown for Reach {}
impl Shown for Solved {}
impl Shown for Cash {}
impl Shown for Value {}

impl Shown for Odds {
    fn further_forms(&self) -> &'static [Form] {
        &[Form::Svg, Form::Board, Form::ColouredBoard, Form::Layout]
    }

    fn heat_map<'a>(&'a self, rules: &'a Rules) -> Option<HeatMap<'a>> {
        Some(HeatMap::of_odds(rules, self))
    }
}

impl Shown for Estimate {
    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn further_forms(&self) -> &'static [Form] {
        &[Form::Svg, Form::Board, Form::ColouredBoard, Form::Layout, Form::Report]
    }

    fn heat_map<'a>(&'a self, rules: &'a Rules) -> Option<HeatMap<'a>> {
        Some(HeatMap::of_estimate(rules, self))
    }

    fn add_to<'a>(&self, report: Report<'a>, host: &dyn Host) -> Report<'a> {
        report.estimate(self, |progress| host.progress(progress))
    }
}

impl Shown for Diagnosis {
    fn outcome(&self) -> Outcome {
        mismatch_unless(self.verdict == Verdict::Consistent)
    }

    fn further_forms(&self) -> &'static [Form] {
        if self.squares.is_empty() { &[Form::Report] } else { &[Form::Layout, Form::Report] }
    }

    fn heat_map<'a>(&'a self, rules: &'a Rules) -> Option<HeatMap<'a>> {
        Some(HeatMap::of_misfit(rules, self))
    }

    fn add_to<'a>(&self, report: Report<'a>, _: &dyn Host) -> Report<'a> {
        report.diagnosis(self)
    }
}

impl Shown for Diagnoses {
    fn outcome(&self) -> Outcome {
        if self.files.iter().any(|file| file.error.is_some()) {
            return Outcome::Incomplete;
        }
        let mut all = self.files.iter().flat_map(|file| &file.diagnosis);
        mismatch_unless(all.all(|it| it.verdict == Verdict::Consistent))
    }

    fn further_forms(&self) -> &'static [Form] {
        &[Form::Report]
    }

    fn add_to<'a>(&self, report: Report<'a>, _: &dyn Host) -> Report<'a> {
        report.diagnoses(self)
    }
}

impl Shown for OutputCheck {
    fn outcome(&self) -> Outcome {
        mismatch_unless(self.matches)
    }
}

impl Shown for Standings {
    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn further_forms(&self) -> &'static [Form] {
        &[Form::Report]
    }

    fn add_to<'a>(&self, report: Report<'a>, _: &dyn Host) -> Report<'a> {
        report.standings(self)
    }
}

impl Shown for Comparison {
    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn further_forms(&self) -> &'static [Form] {
        &[Form::Report]
    }

    fn add_to<'a>(&self, report: Report<'a>, _: &dyn Host) -> Report<'a> {
        report.comparison(self)
    }
}

impl Shown for Advice {
    fn seed(&self) -> Option<u64> {
        (self.games > 0).then_some(self.seed)
    }
}

impl Shown for Assessment {
    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }
}

impl Shown for Balanced {
    fn outcome(&self) -> Outcome {
        mismatch_unless(self.met)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }
}
