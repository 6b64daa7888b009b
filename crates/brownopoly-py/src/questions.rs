//! Each command as a call of the library.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use brownopoly::{
    Answer, CashQuery, Diagnoser, Export, Format, GameLog, GameWriter, HeatMap, LogGenerator,
    OddsQuery, Per, Position, ReachQuery, Referee, ReplayedGame, Report, Result, Rules, Simulation,
    Tournament, ValueQuery,
};
use brownopoly_cli::Given;
use serde::Deserialize;

use crate::background::Control;
use crate::games::Contender;

/// A result in each of its forms, by the form's name.
pub(crate) type Forms = HashMap<&'static str, String>;

const FORMATS: [(&str, Format); 4] = [
    ("table", Format::Table),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("markdown", Format::Markdown),
];

pub(crate) fn forms(answer: &impl Answer) -> Forms {
    FORMATS
        .into_iter()
        .map(|(name, format)| (name, answer.render(format)))
        .chain([("html", answer.to_html())])
        .collect()
}

fn with(mut forms: Forms, name: &'static str, text: String) -> Forms {
    forms.insert(name, text);
    forms
}

/// The options of all commands. Python passes each command its own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    per_turn: bool,
    top: Option<usize>,
    after: Option<u64>,
    start: Option<String>,
    to: Option<String>,
    fractions: bool,
    rolls: Option<u64>,
    turns: Option<u64>,
    until_ranked: Option<usize>,
    tolerance: Option<f64>,
    seed: u64,
    threads: Option<usize>,
    trace: bool,
    prism: bool,
    games: Option<u64>,
    first_game: Option<u64>,
    max_rounds: Option<u32>,
    audit: bool,
    names_players: bool,
    /// Where to write a game log.
    log: Option<String>,
    label: String,
}

pub(crate) struct Question<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) options: Options,
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) others: Vec<(String, Arc<Rules>)>,
    pub(crate) control: &'a Arc<Control>,
}

impl Question<'_> {
    pub(crate) fn answer(&self, command: &str, players: Vec<Contender>) -> Result<Forms> {
        let (rules, options) = (self.rules, &self.options);
        let per = if options.per_turn { Per::Turn } else { Per::Roll };
        let square =
            |name: &Option<String>| name.as_deref().map(|name| rules.find_square(name)).transpose();
        let against = self.others.first().map(|(_, other)| &**other);
        let file = |at: usize| (self.files[at].0.as_str(), &self.files[at].1[..]);
        let report = |report: Report<'_>, forms| with(forms, "report", report.to_html());
        Ok(match command {
            "check" => forms(&rules.summary()),
            "odds" => {
                let query = OddsQuery::new(rules)
                    .per(per)
                    .fractions(options.fractions)
                    .given(options.top, OddsQuery::top);
                let query = query
                    .given(options.after, OddsQuery::after)
                    .given(square(&options.start)?, OddsQuery::from);
                let odds = query.given(against, OddsQuery::against).solve()?;
                let map = HeatMap::of_odds(rules, &odds);
                with(with(forms(&odds), "svg", map.to_svg()), "board", map.to_text(false))
            }
            "simulate" => {
                let simulation = Simulation::new(rules)
                    .per(per)
                    .seed(options.seed)
                    .given(options.rolls, Simulation::rolls);
                let simulation = simulation
                    .given(options.top, Simulation::top)
                    .given(options.threads, Simulation::threads);
                let simulation = simulation
                    .given(options.until_ranked, Simulation::until_ranked)
                    .given(options.tolerance, Simulation::tolerance);
                let estimate = simulation.run_watched(|_| self.control.flow())?;
                report(
                    Report::new(rules).estimate(&estimate),
                    with(forms(&estimate), "svg", HeatMap::of_estimate(rules, &estimate).to_svg()),
                )
            }
            "reach" => {
                let query = ReachQuery::new(rules)
                    .fractions(options.fractions)
                    .given(square(&options.to)?, ReachQuery::to);
                forms(&query.given(square(&options.start)?, ReachQuery::from).solve()?)
            }
            "cash" => forms(&match options.turns {
                Some(turns) => CashQuery::after_turns(rules, turns).solve()?,
                None => CashQuery::after_rolls(rules, options.rolls.unwrap_or(0)).solve()?,
            }),
            "value" => forms(&ValueQuery::new(rules).given(against, ValueQuery::against).solve()?),
            "export" => [(
                "text",
                if options.prism { Export::Prism } else { Export::MatrixMarket }.chain(rules)?,
            )]
            .into(),
            "diagnose" => {
                let diagnoser = Diagnoser::new(rules)
                    .given(options.rolls, Diagnoser::rolls)
                    .given(options.threads, Diagnoser::threads);
                let diagnosis = diagnoser.read(file(0).0, file(0).1)?;
                report(Report::new(rules).diagnosis(&diagnosis), forms(&diagnosis))
            }
            "generate" => {
                let generator = LogGenerator::new(rules)
                    .seed(options.seed)
                    .given(options.games, LogGenerator::games);
                let generator = generator.given(options.rolls, LogGenerator::rolls);
                let pieces = generator.pieces()?.take_while(|_| self.control.flow().is_continue());
                [("text", pieces.collect::<Result<_>>()?)].into()
            }
            "expect" => forms(&Referee::new(rules).seed(options.seed).check(file(0), file(1))?),
            "replay" if GameLog::starts(file(0).1) => {
                let mut log = GameLog::read(file(0).0, file(0).1)?;
                self.replay(
                    true,
                    |trace| if options.trace { log.next_traced(trace) } else { log.next() },
                )?
            }
            "replay" => {
                let mut log = Referee::new(rules).seed(options.seed).read(file(0).0, file(0).1)?;
                self.replay(rules.is_race(), |trace| {
                    if options.trace { log.next_traced(trace) } else { log.next() }
                })?
            }
            _ => self.tournament(command, players)?,
        })
    }

    fn replay(
        &self,
        winners: bool,
        mut next: impl FnMut(&mut dyn FnMut(&str)) -> Option<Result<ReplayedGame>>,
    ) -> Result<Forms> {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let mut writers = FORMATS
            .map(|(name, format)| (name, GameWriter::new(format, Vec::new()).winners(winners)));
        while self.control.flow().is_continue()
            && let Some(game) = next(&mut |sentence| {
                writers.iter_mut().for_each(|(_, writer)| writer.roll(sentence).expect(IN_MEMORY))
            })
            .transpose()?
        {
            writers.iter_mut().for_each(|(_, writer)| writer.game(&game).expect(IN_MEMORY));
        }
        Ok(writers
            .map(|(name, writer)| {
                (name, String::from_utf8_lossy(&writer.finish().expect(IN_MEMORY)).into_owned())
            })
            .into())
    }

    /// `play`, `compare`, and `report`, which may have a tournament.
    fn tournament(&self, command: &str, players: Vec<Contender>) -> Result<Forms> {
        let (rules, options) = (self.rules, &self.options);
        let entrants = players
            .into_iter()
            .map(|player| player.entrant(self.control))
            .collect::<Result<Vec<_>>>()?;
        let position =
            self.files.first().map(|(name, text)| Position::read(name, &text[..])).transpose()?;
        let tournament = Tournament::new(rules, &entrants)
            .seed(options.seed)
            .audit(options.audit)
            .given(options.games, Tournament::games)
            .given(options.first_game, Tournament::first_game)
            .given(options.max_rounds, Tournament::max_rounds)
            .given(options.threads, Tournament::threads)
            .given(position.as_ref(), Tournament::position);
        let watch = |_| self.control.flow();
        let (forms, report) = match command {
            "compare" => {
                let variants: Vec<(&str, &Rules)> =
                    self.others.iter().map(|(label, rules)| (label.as_str(), &**rules)).collect();
                let comparison = tournament.compare_watched(&options.label, &variants, watch)?;
                (forms(&comparison), Report::new(rules).comparison(&comparison))
            }
            "report" => {
                let report = Report::new(rules).exact_answers()?;
                let plays = if options.names_players {
                    !entrants.is_empty()
                } else {
                    report.wants_a_tournament()
                };
                let standings = plays.then(|| tournament.run_watched(None, watch)).transpose()?;
                (Forms::new(), report.given(standings.as_ref(), Report::standings))
            }
            _ => {
                let mut log = options.log.as_ref().map(|path| LogFile(std::fs::File::create(path)));
                let standings =
                    tournament.run_watched(log.as_mut().map(|log| log as &mut dyn Write), watch)?;
                (forms(&standings), Report::new(rules).standings(&standings))
            }
        };
        Ok(with(forms, "report", report.to_html()))
    }
}

/// A file whose failure to open shows as a failure to write, which the library reports.
struct LogFile(std::io::Result<std::fs::File>);

impl Write for LogFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.as_mut().map_err(|cause| cause.kind())?.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
