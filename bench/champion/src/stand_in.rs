//! A copy of the champion that an exploiter may ask in secret, so that it knows every price.

use brownopoly::{Action, Bot, BuiltInBot, Entrant, Game, Question, Table};

/// It has had the same offers as the real champions, and so holds the same grudges.
#[derive(Clone)]
pub struct StandIn(BuiltInBot);

impl StandIn {
    pub fn of(champion: &Entrant) -> Self {
        Self(BuiltInBot::new(champion, 0).expect("the champion is built in"))
    }

    /// The game after an offer, if that is legal and accepted. It remembers the offer.
    pub fn answer(&mut self, table: &Table, offer: &Action) -> Option<Game> {
        let mut game = Game::at(table.clone(), 0).ok()?;
        game.act(offer).ok()?;
        let is_about_it =
            |question| matches!(question, Question::Trade | Question::TakeOver { .. });
        while let Some(due) = game.table().decision().filter(|it| is_about_it(it.question)) {
            let answer =
                self.0.decide(game.table(), due).ok().filter(|it| *it != Action::Decline)?;
            game.act(&answer).ok()?;
        }
        Some(game)
    }

    /// The same in secret, with the stand-in as it would then be.
    pub fn foresee(&self, table: &Table, offer: &Action) -> Option<(Game, Self)> {
        let mut copy = self.clone();
        Some((copy.answer(table, offer)?, copy))
    }
}
