//! One HTML file that needs no network, with the findings first.

mod landing;

use std::ops::ControlFlow;

use crate::balance::Assessment;
use crate::diagnose::{Diagnoses, Diagnosis};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::picture::{self, Curve, Element, HeatMap, Whisker, element};
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::query::{CashQuery, Odds, OddsQuery, ReachQuery, ValueQuery};
use crate::render::{Answer, Page, page_of};
use crate::rules::{Effect, Rules};
use crate::simulate::Estimate;
use crate::text::{capitalised, counted, printable};
use crate::tournament::{Comparison, Standings};

/// A player's cash is shown after so many turns.
const CASH_TURNS: u64 = 20;
/// The most squares in a chart of intervals.
const MAX_WHISKERS: usize = 120;
/// Longer rules are cut short, since the command names them too.
const MAX_RULES: usize = 200_000;

/// A self-contained HTML page about some rules, built section by section.
///
/// ```
/// use brownopoly::{Report, Rules};
///
/// let rules = Rules::preset("snakes-and-ladders")?;
/// assert!(Report::new(&rules).exact_answers()?.to_html().contains("39.2251"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    rules: &'a Rules,
    /// One sentence or two for each section.
    findings: Vec<String>,
    sections: Vec<Element>,
    assumptions: Vec<String>,
    command: Option<String>,
}

impl<'a> Report<'a> {
    /// A report with no sections yet.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            findings: Vec::new(),
            sections: Vec::new(),
            assumptions: Vec::new(),
            command: None,
        }
    }

    /// The command that makes this report again.
    pub fn command(self, command: &str) -> Self {
        Self { command: Some(command.to_owned()), ..self }
    }

    /// Whether the rules call for a tournament: they have deeds, and as many players as a game seats.
    pub fn wants_a_tournament(&self) -> bool {
        !self.rules.deeds.is_empty() && (2..=limits::SEATS).contains(&self.rules.players())
    }

    /// Whether the rules call for a verdict: they want a tournament, or are a race that a game
    /// can seat.
    pub fn wants_a_verdict(&self) -> bool {
        let is_race = self.rules.goal.is_a_place() && self.rules.size() <= limits::BALANCED_SQUARES;
        self.wants_a_tournament()
            || (is_race && (2..=limits::SEATS).contains(&self.rules.players()))
    }

    /// Adds the heat map and the odds, and whichever apply of payback, race length and cash.
    pub fn exact_answers(self) -> Result<Self> {
        self.exact_answers_watched(carry_on)
    }

    /// Adds the exact answers, with `watch` as for [`OddsQuery::solve_watched`].
    pub fn exact_answers_watched(
        self,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        monitored(watch, |monitor| self.add_exact_answers(monitor))
    }

    fn add_exact_answers(mut self, monitor: Monitor<'_>) -> Result<Self> {
        let rules = self.rules;
        let odds = OddsQuery::new(rules).answer(monitor)?;
        let heat_maps = landing::section(rules, &odds, monitor)?;
        self.add(page_of(&odds), |_| heat_maps);
        if !rules.deeds.is_empty() {
            self.try_add("What to build", ValueQuery::new(rules).answer(monitor), |_| None)?;
        }
        if rules.has_teams() {
            return Ok(self);
        }
        if rules.goal.is_a_place() {
            let reach = ReachQuery::new(rules).answer(monitor);
            self.try_add("How long the race takes", reach, |reach| {
                let chances = reach.rolls.as_ref()?.distribution.iter().copied();
                Some(picture::columns("Rolls to finish", (0..).zip(chances)))
            })?;
        }
        let has_payments = rules.money.salary + rules.jail.fine > 0
            || rules.all_effects().any(Effect::has_payment);
        if has_payments {
            let cash = CashQuery::after_turns(rules, CASH_TURNS).answer(monitor);
            self.try_add("Cash without deeds", cash, |cash| {
                Some(picture::columns(&format!("Cash after {CASH_TURNS} turns"), cash.amounts()))
            })?;
        }
        Ok(self)
    }

    /// Adds a simulation, with its intervals against the exact odds where those can be solved.
    /// If `watch` breaks, the exact odds are left out.
    pub fn estimate(
        mut self,
        estimate: &Estimate,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let mut figures = vec![landing::figure(&HeatMap::of_estimate(self.rules, estimate))];
        if let Ok(exact) = OddsQuery::new(self.rules).per(estimate.per).solve_watched(watch) {
            figures.extend(against_exact_odds(estimate, &exact));
        }
        let warning = |text| element("p").text(format!("Warning: {text}."));
        figures.extend(estimate.warnings.iter().map(warning));
        self.add_answer("Simulated odds", estimate, figures);
        self
    }

    /// Adds a diagnosis, with its misfit drawn on the board.
    pub fn diagnosis(mut self, diagnosis: &Diagnosis) -> Self {
        let map = (!diagnosis.squares.is_empty())
            .then(|| landing::figure(&HeatMap::of_misfit(self.rules, diagnosis)));
        self.add(page_of(diagnosis), |page| {
            element("section").children(page.to_html()).children(map)
        });
        self
    }

    /// Adds the table of several files' verdicts.
    pub fn diagnoses(mut self, diagnoses: &Diagnoses) -> Self {
        self.add(page_of(diagnoses), |page| element("section").children(page.to_html()));
        self
    }

    /// Adds a tournament's win rates and survival curve.
    pub fn standings(mut self, standings: &Standings) -> Self {
        let chart = survival(&[("", standings)]);
        self.add_answer("The whole game, between bots", standings, [chart]);
        self
    }

    /// Puts the verdict on the design before all else.
    pub fn verdict(mut self, verdict: &Assessment) -> Self {
        let (_, assumptions, page) = page_of(verdict).after(verdict.findings.len() - 1).apart();
        self.assume(assumptions);
        self.findings
            .splice(0..0, verdict.findings_with_bots().iter().map(|it| printable(it).into_owned()));
        self.sections.insert(0, section("Is it balanced?").children(page.to_html()));
        self
    }

    /// Adds a comparison, with its survival curves side by side.
    pub fn comparison(mut self, comparison: &Comparison) -> Self {
        let mut all = vec![(comparison.label.as_str(), &comparison.base)];
        all.extend(comparison.variants.iter().map(|it| (it.label.as_str(), &it.standings)));
        self.add_answer("What changes", comparison, [survival(&all)]);
        self
    }

    /// An answer that cannot be solved leaves its reason in its place.
    fn try_add<A: Answer>(
        &mut self,
        title: &str,
        answer: Result<A>,
        figure: impl Fn(&A) -> Option<Element>,
    ) -> Result<()> {
        match answer {
            Ok(answer) => self.add_answer(title, &answer, figure(&answer)),
            Err(error) => self.sections.push(section(title).child(left_out(error)?)),
        }
        Ok(())
    }

    fn add_answer(
        &mut self,
        title: &str,
        answer: &impl Answer,
        figures: impl IntoIterator<Item = Element>,
    ) {
        self.add(page_of(answer), |page| section(title).children(figures).children(page.to_html()));
    }

    /// A page's first paragraph goes to the findings, and its assumptions to the end.
    fn add(&mut self, page: Page, section: impl FnOnce(Page) -> Element) {
        let (lead, assumptions, rest) = page.apart();
        let lead =
            lead.strip_prefix(&format!("{}: ", printable(self.rules.name()))).unwrap_or(&lead);
        self.findings.push(capitalised(lead));
        self.assume(assumptions);
        self.sections.push(section(rest));
    }

    fn assume(&mut self, assumptions: Vec<String>) {
        for assumption in assumptions {
            // Another answer may play what this one does not.
            let assumption = assumption.replacen("leaves out", "some leave out", 1);
            if !self.assumptions.contains(&assumption) {
                self.assumptions.push(assumption);
            }
        }
    }

    /// The whole file.
    pub fn to_html(&self) -> String {
        let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
        let meta = |key, name, content| element("meta").set(key, name).set("content", content);
        let head = element("head")
            .child(element("meta").set("charset", "utf-8"))
            .child(meta("name", "viewport", "width=device-width, initial-scale=1"))
            .child(meta("http-equiv", "Content-Security-Policy", policy))
            .child(element("link").set("rel", "icon").set("href", "data:,"))
            .child(element("title").text(self.rules.name()))
            .child(element("style").source(include_str!("report.css")));
        let header = element("header")
            .child(element("p").class("kicker").text("Brownopoly report"))
            .child(element("h1").text(self.rules.name()))
            .children(
                self.findings.iter().map(|finding| element("p").class("finding").text(finding)),
            );
        let main = element("main")
            .child(header)
            .children(self.sections.iter().cloned())
            .child(self.method());
        let body =
            element("body").child(main).child(element("script").source(include_str!("report.js")));
        format!("<!doctype html>\n{}\n", element("html").set("lang", "en").child(head).child(body))
    }

    fn method(&self) -> Element {
        let text = self.rules.to_toml();
        let kept = &text[..text.floor_char_boundary(MAX_RULES)];
        let lines = kept.lines().chain((kept.len() < text.len()).then_some("# … and so on"));
        let listing =
            element("pre").children(lines.map(|line| element("span").text(line).source("\n")));
        let assumptions = (!self.assumptions.is_empty()).then(|| {
            element("p").text(format!("The answers assume: {}.", self.assumptions.join("; ")))
        });
        let command = self.command.iter().flat_map(|command| {
            [
                element("p").text("This command makes the report again:"),
                element("pre").text(command),
            ]
        });
        let file =
            element("details").child(element("summary").text("The rules file")).child(listing);
        section("Rules and method").child(file).children(assumptions).children(command)
    }
}

fn section(title: &str) -> Element {
    element("section").child(element("h2").text(title))
}

/// The reason why an answer is missing, unless the whole report is cancelled.
fn left_out(error: Error) -> Result<Element> {
    match error.kind() {
        ErrorKind::Cancelled => Err(error),
        _ => Ok(element("p").text(format!("Left out: {error}."))),
    }
}

/// A chart of a simulation's intervals about the exact odds, with its title and caption.
fn against_exact_odds(estimate: &Estimate, exact: &Odds) -> [Element; 3] {
    let pairs = || estimate.squares.iter().zip(exact.squares.iter().map(|it| it.probability));
    let inside = pairs().filter(|(it, exact)| (it.low - 1e-12..=it.high + 1e-12).contains(exact));
    let caption = format!(
        "The ranges hold the exact value on {} of {}. The exact values assume: {}.",
        inside.count(),
        counted(exact.squares.len() as u64, "square"),
        exact.assumptions.join("; ")
    );
    let shown = pairs().step_by(exact.squares.len().div_ceil(MAX_WHISKERS)).map(|(it, exact)| {
        (it.index as f64, [it.low, it.probability, it.high].map(|share| 100.0 * (share - exact)))
    });
    let titles = ["Square", "Simulated minus exact, in percentage points"];
    let chart = picture::whiskers(titles, &shown.collect::<Vec<Whisker>>());
    [element("h3").text("Against the exact odds"), chart, element("p").text(caption)]
}

fn survival(all: &[(&str, &Standings)]) -> Element {
    // The chart ends a little after nearly all games that finish have done so.
    let tail = |it: &Standings| {
        let floor = it.running_after(it.max_rounds);
        let step = it.survival.iter().find(|step| step.running - floor <= 0.01 * (1.0 - floor));
        step.map_or(it.max_rounds, |step| it.max_rounds.min(step.round + step.round / 4 + 1))
    };
    let end = all.iter().map(|(_, standings)| tail(standings)).max().unwrap_or(1);
    let curves = all.iter().map(|&(name, it)| {
        let points = it.survival.iter().map(|step| (step.round.into(), 100.0 * step.running));
        (name.to_owned(), points.collect())
    });
    picture::steps(["Round", "Games still running, %"], end.into(), &curves.collect::<Vec<Curve>>())
}
