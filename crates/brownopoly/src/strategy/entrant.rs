//! The kinds of bot that can enter a game.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::bot::Bot;
use super::champion::Weights;
use super::parameters::{Habits, Parameters};
use super::perfect;
use crate::encoding::{read_unicode, unreadable, with_plain_lines};
use crate::error::{Error, Result};
use crate::files::{Disk, FileSource, is_unknown_word};
use crate::game::Table;
use crate::progress::Monitor;
use crate::solver::Solution;
use crate::text::{as_json, quoted, suggestion};

/// The built-in bots that are strategy files.
const FILES: [(&str, &str); 6] = [
    ("builder", include_str!("../../bots/builder.toml")),
    ("trader", include_str!("../../bots/trader.toml")),
    ("friedman", include_str!("../../bots/friedman.toml")),
    ("casual", include_str!("../../bots/casual.toml")),
    ("cautious", include_str!("../../bots/cautious.toml")),
    ("eager", include_str!("../../bots/eager.toml")),
];
/// The bots of which `people` is a mixture.
const STYLES: [&str; 4] = ["casual", "cautious", "eager", "champion"];
const BUILT_IN: [&str; 12] = [
    "random",
    "builder",
    "trader",
    "friedman",
    "collector",
    "swapper",
    "casual",
    "cautious",
    "eager",
    "people",
    "champion",
    "perfect",
];

pub(crate) fn is_built_in(name: &str) -> bool {
    BUILT_IN.contains(&name)
}

/// A named kind of bot, of which each game gets a fresh one.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    pub(super) kind: Kind,
    /// The text of the strategy file that it was loaded from.
    file: Option<Arc<str>>,
}

#[derive(Clone)]
pub(super) enum Kind {
    Random,
    Heuristic(Parameters),
    Styled(Parameters, Habits),
    /// One of these is drawn for each seat and game.
    Mixture(Arc<[Entrant]>),
    Collector,
    Swapper,
    Champion(Arc<Weights>),
    /// Without a solution, it solves the rules before its first game.
    Perfect(Option<Arc<Solution>>),
    Custom(Arc<dyn Fn(u64) -> Box<dyn Bot> + Send + Sync>),
}

impl Entrant {
    /// Your own bot. `make` gets a seed that is fixed by the game and the seat.
    pub fn new<B: Bot + 'static>(
        name: &str,
        make: impl Fn(u64) -> B + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            kind: Kind::Custom(Arc::new(move |seed| Box::new(make(seed)))),
            file: None,
        }
    }

    /// `random`, `builder`, `trader`, `friedman`, `collector`, `swapper`, `casual`, `cautious`, `eager`,
    /// `people`, `champion` or `perfect`, or else the strategy file at this path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        Self::load_from(name_or_path, &Disk)
    }

    /// [Loads](Self::load) a bot, with any file taken from `source` in place of the disk.
    pub fn load_from(name_or_path: &str, source: &dyn FileSource) -> Result<Self> {
        let name = name_or_path;
        let of_kind = |kind| Ok(Self { name: name.to_owned(), kind, file: None });
        match name {
            "random" => return of_kind(Kind::Random),
            _ if let Some((_, text)) = FILES.iter().find(|file| file.0 == name) => {
                return Self::from_toml(name, text);
            }
            "people" => return of_kind(Kind::Mixture(Self::styles()?.into())),
            "collector" => return of_kind(Kind::Collector),
            "swapper" => return of_kind(Kind::Swapper),
            "champion" => return Self::of_weights(name, include_str!("../../bots/champion.toml")),
            "perfect" => return of_kind(Kind::Perfect(None)),
            _ => {}
        }
        let file = source.open(Path::new(name_or_path));
        if is_unknown_word(name_or_path, &file) {
            let help = suggestion(name_or_path, BUILT_IN);
            return Err(Error::input(format!(
                "there is no bot or file {}: {help}",
                quoted(name_or_path)
            )));
        }
        let file = file.map_err(|cause| unreadable(name_or_path, &cause))?;
        let text = read_unicode(name_or_path, file)?;
        Ok(Self { file: Some(text.as_str().into()), ..Self::from_toml(name_or_path, &text)? })
    }

    /// The bot that a strategy file's text configures. `name` serves if the text gives none.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        let (parameters, habits, own_name) = Parameters::read(name, text)?;
        Ok(Self {
            name: own_name.unwrap_or_else(|| name.to_owned()),
            kind: if habits == Habits::NONE {
                Kind::Heuristic(parameters)
            } else {
                Kind::Styled(parameters, habits)
            },
            file: None,
        })
    }

    /// One bot of each of the [`STYLES`].
    pub(crate) fn styles() -> Result<Vec<Self>> {
        STYLES.into_iter().map(Self::load).collect()
    }

    /// The bot as it played when environments and the studio's games were stored in format 1. Those
    /// formats hold no moves of the bots, so their readers need it.
    #[must_use]
    pub fn as_in_format_1(self) -> Self {
        let Kind::Champion(_) = self.kind else { return self };
        Self::of_weights(&self.name, include_str!("../../bots/first-champion.toml"))
            .expect("its weights are valid")
    }

    /// A `champion` with other weights, for the program that fits them. Their names are no promise.
    #[cfg(feature = "fit")]
    pub fn champion_with(name: &str, weights: &str) -> Result<Self> {
        Self::of_weights(name, weights)
    }

    fn of_weights(name: &str, weights: &str) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            kind: Kind::Champion(Arc::new(Weights::read(weights)?)),
            file: None,
        })
    }

    /// Has `perfect` play from this solution, in place of solving the rules. Other bots stay as they are.
    #[must_use]
    pub fn with_solution(mut self, solution: &Arc<Solution>) -> Self {
        if let Kind::Perfect(own) = &mut self.kind {
            *own = Some(solution.clone());
        }
        self
    }

    pub(crate) fn is_people(&self) -> bool {
        matches!(self.kind, Kind::Mixture(_))
    }

    pub(crate) fn is_perfect(&self) -> bool {
        matches!(self.kind, Kind::Perfect(_))
    }

    /// Solves for the odds that its bots need, unless that has been done.
    pub(crate) fn prepare(&self, table: &Table, monitor: Monitor<'_>) -> Result<()> {
        let rules = &*table.rules;
        match self.kind {
            Kind::Perfect(ref solution) => perfect::prepare(table, solution.as_ref(), monitor),
            Kind::Random | Kind::Custom(_) => Ok(()),
            Kind::Mixture(ref all) => all.iter().try_for_each(|it| it.prepare(table, monitor)),
            Kind::Heuristic(_) | Kind::Styled(..) => rules.valuations.value_groups(rules, monitor),
            Kind::Collector | Kind::Swapper | Kind::Champion(_) => rules
                .valuations
                .value_groups(rules, monitor)
                .and_then(|()| rules.valuations.tabulate_rents(rules, monitor)),
        }
    }

    pub(crate) fn check_is_built_in(&self) -> Result<()> {
        match self.kind {
            Kind::Custom(_) => {
                Err(Error::input(format!("{} is no built-in bot", quoted(&self.name))))
            }
            _ => Ok(()),
        }
    }

    /// The keys of the strategy file that it was loaded from, as JSON, so that it can do without the file.
    pub fn strategy_as_json(&self) -> Option<String> {
        let mut keys: toml::Table = with_plain_lines(self.file.as_ref()?).parse().ok()?;
        keys.insert("name".to_owned(), self.name.as_str().into());
        Some(as_json(&keys))
    }

    /// The bot's name in output.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Entrant").field(&self.name).finish()
    }
}
