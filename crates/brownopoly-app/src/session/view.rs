//! A game at one screen as the person sees it who is being asked.

use brownopoly::{Action, Commentary, Decision, Event, Question, Trade};
use serde::Serialize;

use super::log::{LogLine, SceneView};
use super::{Session, names};
use crate::views::TableView;

/// An answer that a person may give.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// The answer.
    pub action: Action,
    /// The answer in words.
    pub text: String,
    /// The price of a building, the loan on a mortgage, or the cost of lifting one.
    pub amount: Option<i64>,
    /// If it moves one of several tokens, the square that this stands on.
    pub from: Option<usize>,
    /// The square that it moves a token to.
    pub to: Option<usize>,
}

/// A game as the person sees it who is being asked.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SessionView<'a> {
    /// The table.
    pub table: TableView<'a>,
    /// What is asked of whom, unless the game is over.
    pub decision: Option<Decision>,
    /// The decision in a sentence, or else how the game has ended.
    pub question: String,
    /// Every legal action that has no free choice.
    pub actions: Vec<Choice>,
    /// The trade that waits for an answer, with the seat that has proposed it.
    pub offer: Option<(usize, &'a Trade)>,
    /// The offers that have been declined since the last turn began, which advice should not repeat.
    pub declined: &'a [Trade],
    /// Whether the person is asked only because of a trade, and another player waits to go on.
    pub is_after_trade: bool,
    /// How the game is won, in a sentence.
    pub goal: String,
    /// The seat that has won.
    pub winner: Option<usize>,
    /// The latest sentences of the log.
    pub log: Vec<LogLine>,
    /// What has happened since the last move, or since the start.
    pub scenes: Vec<SceneView<'a>>,
    /// The table, as [`Table::restore`](brownopoly::Table::restore) takes it.
    pub saved_table: String,
    /// Whether there is a move to take back.
    pub can_take_back: bool,
}

impl Session {
    /// See [`Choice::amount`].
    fn amount(&self, action: &Action) -> Option<i64> {
        let table = self.game.table();
        match (action, table.decision()?.question) {
            // A building that was won in an auction costs what was bid.
            (Action::Build { .. }, Question::Place { .. }) => None,
            (&Action::Build { square }, _) => {
                table.deeds().find(|deed| deed.square == square).map(|deed| deed.house_cost)
            }
            // Trying it on a copy spares restating the rules of mortgages.
            (Action::Mortgage { .. } | Action::Lift { .. }, _) => {
                let mut trial = self.game.clone();
                trial.act(action).ok()?;
                let payment = trial.events().find(|event| !matches!(event, Event::Acted { .. }));
                Some(if let Some(&Event::Paid { amount, .. }) = payment { amount } else { 0 })
            }
            _ => None,
        }
    }

    /// What to show now.
    pub fn view(&self) -> SessionView<'_> {
        let table = self.game.table();
        let names = names(&self.seats);
        let words = Commentary::new(table, &names);
        let options = table.options();
        let is_after_trade = self.notes.haggling.is_on();
        let choice = |action| {
            let (from, to) = match action {
                Action::Pick { option } => {
                    let option = &options[option as usize];
                    (option.from, option.square)
                }
                _ => (None, None),
            };
            let text = match action {
                Action::Done if is_after_trade => "go on".to_owned(),
                Action::Done if self.mover_sits_out() => "sit this turn out".to_owned(),
                _ => words.action(&action),
            };
            Choice { text, amount: self.amount(&action), from, to, action }
        };
        let question = match table.decision() {
            Some(Decision { seat, question: Question::Manage, .. }) if is_after_trade => {
                format!("{}, the trade is made, and you may build now.", words.name(seat))
            }
            _ => words.question(),
        };
        SessionView {
            table: TableView::of(table, &names),
            decision: table.decision(),
            question,
            actions: table.legal_actions().into_iter().map(choice).collect(),
            offer: table.offer(),
            declined: &self.declined,
            is_after_trade,
            goal: words.goal(),
            winner: match table.ending() {
                Some(brownopoly::Ending::Winner(seat)) => Some(seat),
                _ => None,
            },
            log: self.notes.log.latest.iter().cloned().collect(),
            scenes: self.scenes.views(&names),
            saved_table: table.save(),
            can_take_back: self.moves.iter().any(|chosen| *chosen != super::Move::SitOut),
        }
    }
}
