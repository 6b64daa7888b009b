//! What has happened in a game at one screen: its log, and the scenes of its last move.

use std::collections::VecDeque;

use brownopoly::{Commentary, Game, Sight, Table};
use serde::{Deserialize, Serialize};

use crate::views::TableView;

/// The latest lines of the log that are kept.
const LOG_LINES: usize = 600;
/// The scenes of one move that are shown.
const SCENES: usize = 300;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub(super) latest: VecDeque<LogLine>,
    lines: u64,
}

/// One sentence of a game's log.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LogLine {
    /// The line's place in the whole log, from 1.
    pub number: u64,
    /// The sentence.
    pub text: String,
    /// For the heading of a turn, whose turn it is.
    pub turn_of: Option<usize>,
    /// Whom the sentence is about, and what they do, as words that can follow their name.
    #[serde(default)]
    pub about: Option<(usize, String)>,
}

/// One thing that a screen shows on the way from a move to the next question.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneView<'a> {
    /// Whom it concerns.
    pub seat: usize,
    /// What there is to see.
    pub sight: Option<Sight>,
    /// The number of the log's line that tells of it.
    pub line: Option<u64>,
    /// The whole table after it, wherever the game has stopped to ask somebody.
    pub table: Option<TableView<'a>>,
}

/// The scenes since the last move.
#[derive(Default)]
pub(super) struct Scenes {
    all: Vec<(SceneView<'static>, Option<Table>)>,
    /// Whether every person is out of the game, so that the rest need not be shown.
    pub(super) has_no_audience: bool,
}

impl Log {
    /// Adds what a seat does, and gives the sentence.
    pub(super) fn tell(&mut self, words: Commentary<'_>, seat: usize, phrase: String) -> String {
        let text = format!("{} {phrase}.", words.name(seat));
        self.push(text.clone(), None, Some((seat, phrase)));
        text
    }

    fn push(&mut self, text: String, turn_of: Option<usize>, about: Option<(usize, String)>) {
        self.lines += 1;
        self.latest.push_back(LogLine { number: self.lines, text, turn_of, about });
    }

    /// Takes in a game's new scenes. Gives their sentences, and the seat whose turn has begun last.
    pub(super) fn follow(
        &mut self,
        game: &mut Game,
        names: &[String],
        shown: &mut Scenes,
    ) -> (Vec<String>, Option<usize>) {
        let scenes = game.take_scenes();
        let words = Commentary::new(game.table(), names);
        let (mut story, mut mover, count) = (Vec::new(), None, scenes.len());
        for (at, scene) in scenes.into_iter().enumerate() {
            let (seat, lines) = (scene.seat, self.lines);
            if let Some(Sight::Turn { round }) = scene.sight {
                mover = Some(seat);
                self.push(format!("Round {round}: {}", words.name(seat)), mover, None);
            } else if let Some(phrase) = words.scene(&scene) {
                story.push(self.tell(words, seat, phrase));
            }
            if shown.all.len() < SCENES && !shown.has_no_audience {
                let line = (self.lines > lines).then_some(self.lines);
                let table = (at + 1 == count).then(|| game.table().clone());
                shown.all.push((SceneView { seat, sight: scene.sight, line, table: None }, table));
            }
        }
        // Where bots play on for long, the lines of the scenes stay, and later ones make room.
        let first_shown = shown.all.iter().find_map(|(scene, _)| scene.line).unwrap_or(u64::MAX);
        while self.latest.len() > LOG_LINES {
            self.latest.remove(if self.latest[0].number < first_shown { 0 } else { SCENES });
        }
        (story, mover)
    }
}

impl Scenes {
    /// Those of a new game start with its table, so that the bots' first moves can be shown.
    pub(super) fn opening(table: &Table) -> Self {
        let scene = SceneView { seat: table.mover(), sight: None, line: None, table: None };
        Self { all: vec![(scene, Some(table.clone()))], has_no_audience: false }
    }

    pub(super) fn views(&self, names: &[String]) -> Vec<SceneView<'_>> {
        let views = self.all.iter().map(|(scene, table)| SceneView {
            table: table.as_ref().map(|table| TableView::of(table, names)),
            ..scene.clone()
        });
        views.collect()
    }
}
