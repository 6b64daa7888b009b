//! What the next frame of a scripted game waits for: a player's pick, or chance.

use smallvec::SmallVec;

use super::cards::HeldCard;
use super::ledger::{Awaited, Frame, RollPart};
use super::view::View;
use crate::game::sets::deed_set::{DeedSet, Deeds};
use crate::ids::{DeedId, Seat, SquareId};
use crate::rules::{DeedsMeant, Rules, ScriptOption, ScriptStep, Whom, Wording};
use crate::text::printable;

/// One of the things that a player can pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// Of the `Choose` at a place among all steps.
    Option {
        step: u32,
        option: u32,
    },
    Player(Seat),
    Branch(SquareId),
    Take(DeedId),
    Give(DeedId),
    PlayNoCard,
    Play(HeldCard),
    Discard(HeldCard),
    BuildNothing,
    Build(DeedId),
}

pub(crate) type Picks = SmallVec<[Pick; 8]>;

impl<S: DeedSet> View<'_, S> {
    /// What a frame lets its player pick from. It is `None` for a frame that is no such question.
    pub(crate) fn picks_of(self, frame: Frame) -> Option<Picks> {
        let (scripts, state) = (self.scripts(), &self.game.state);
        let seat = frame.seat().unwrap_or(state.turn.mover);
        let hand = || {
            let mut hand = Vec::from_iter(state.cards.hand(seat));
            hand.dedup();
            hand.into_iter()
        };
        Some(match frame {
            Frame::Do(_, script) => return self.picks_of_step(seat, script.first),
            Frame::Walk(_, walk) => {
                let (paths, here) = (self.rules.paths()?, state.players[seat].token.square);
                let is_open =
                    |&square: &SquareId| walk.target.is_some() || self.may_enter(seat, square);
                paths
                    .branches(here, walk.steps_left, walk.target)
                    .filter(is_open)
                    .map(Pick::Branch)
                    .collect()
            }
            Frame::PlayCard(moment) => {
                let playable = hand().filter(|held| {
                    let card = &scripts.kept[&(held.deck, held.card)];
                    card.moment == moment
                        && card.only_if.as_ref().is_none_or(|it| self.holds(it, seat))
                });
                [Pick::PlayNoCard].into_iter().chain(playable.map(Pick::Play)).collect()
            }
            Frame::Discard(_) => hand().map(Pick::Discard).collect(),
            Frame::OfferBuilding(deed) => {
                let build =
                    self.has_room_to_build(seat, deed).is_ok() && self.property.of(seat).has(deed);
                let build = build.then_some(Pick::Build(deed));
                [Pick::BuildNothing].into_iter().chain(build).collect()
            }
            _ => return None,
        })
    }

    fn picks_of_step(self, seat: Seat, step: u32) -> Option<Picks> {
        let (rules, property) = (self.rules, &self.game.property);
        let deeds = |meant: DeedsMeant| {
            let here = self.deed_under(seat);
            rules.deeds.keys().filter(move |&deed| match meant {
                DeedsMeant::Here => here == Some(deed),
                DeedsMeant::Any => true,
                DeedsMeant::Of(group) => rules.deed(deed).group == group,
            })
        };
        Some(match &self.scripts().steps[step as usize] {
            ScriptStep::Choose(options) => {
                let is_offered =
                    |it: &ScriptOption| it.only_if.as_ref().is_none_or(|it| self.holds(it, seat));
                let offered = (0..).zip(options).filter(|(_, option)| is_offered(option));
                offered.map(|(option, _)| Pick::Option { step, option }).collect()
            }
            &ScriptStep::TakeDeed(meant) => {
                let is_free = |&deed: &DeedId| match meant {
                    DeedsMeant::Here => !property.of(seat).has(deed),
                    _ => !property.sold.has(deed),
                };
                deeds(meant).filter(is_free).map(Pick::Take).collect()
            }
            &ScriptStep::GiveDeed(meant) => {
                deeds(meant).filter(|&deed| property.of(seat).has(deed)).map(Pick::Give).collect()
            }
            ScriptStep::Swap(whom) => self.partners(whom, seat).map(Pick::Player).collect(),
            other if other.whom() == Some(&Whom::Chosen) => {
                self.game.state.others(seat).map(Pick::Player).collect()
            }
            _ => return None,
        })
    }

    /// Whether an effect can move a token that is not on its own way.
    pub(crate) fn can_be_moved(self, seat: Seat) -> bool {
        let token = &self.state.players[seat].token;
        !(token.is_jailed()
            || token.is_held
            || token.has_finished(self.rules)
            || self.state.teams.is_some())
    }

    /// Those with whom a seat may change places. A leader has to be ahead of it, and the last behind.
    pub(crate) fn partners(self, whom: &Whom, seat: Seat) -> impl Iterator<Item = Seat> + use<S> {
        let counts_itself = matches!(whom, Whom::Leader | Whom::Last);
        let may_be = |it| self.can_be_moved(it) && (it != seat || counts_itself);
        let all = self.meant(whom, seat, &may_be).into_iter();
        let is_free = self.can_be_moved(seat);
        all.filter(move |&other| other != seat && is_free)
    }

    /// What the frame that runs next lets a player pick from.
    pub(crate) fn picks(self) -> Picks {
        self.ledger().frames.last().and_then(|&frame| self.picks_of(frame)).unwrap_or_default()
    }

    /// What a frame needs before it can run, other than a pick.
    pub(crate) fn awaited_by(self, frame: Frame) -> Option<Awaited> {
        let (scripts, ledger, mover) = (self.scripts(), self.ledger(), self.state.turn.mover);
        let throw = Awaited::Throw(ledger.of(mover).dice);
        Some(match frame {
            Frame::Roll(RollPart::Turn | RollPart::Start) => Awaited::Start,
            Frame::Roll(RollPart::End) => Awaited::End,
            Frame::Roll(RollPart::Throw) if self.can_roll(mover) => throw,
            Frame::Draw(_, deck) => Awaited::Card(deck),
            Frame::DealCharacter(seat)
                if !scripts.deals_by_seat && ledger.of(seat).character.is_none() =>
            {
                Awaited::Lot(ledger.free_characters(scripts).len() as u32)
            }
            Frame::Do(subject, script) => match &scripts.steps[script.first as usize] {
                ScriptStep::ThrowAgain => throw,
                ScriptStep::Random(change) => Awaited::Lot(change.amount.number()? as u32),
                ScriptStep::Chance { wins, out_of, .. } => Awaited::Luck(
                    self.value(wins, subject.seat).clamp(0, (*out_of).into()) as u32,
                    *out_of,
                ),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Whether nothing that came before the dice has put an end to a player's turn.
    pub(crate) fn can_roll(self, seat: Seat) -> bool {
        !self.state.players[seat].token.sits_out() && !self.state.has_finished(self.rules, seat)
    }

    /// As an order, with the square that it is about, if any.
    pub(crate) fn pick_in_words(self, seat: Seat, pick: Pick) -> (String, Option<SquareId>) {
        let text = pick.in_words(self.rules);
        let on = |deed| Some(self.rules.deed(deed).square);
        match pick {
            Pick::Branch(square) => (text, Some(square)),
            Pick::Take(deed) | Pick::Give(deed) => (text, on(deed)),
            Pick::Build(deed) => (
                format!("{text} for {}", self.rules.money_text(self.house_cost(seat, deed))),
                on(deed),
            ),
            Pick::Option { step, option } => {
                let last = Pick::option(self.rules, step, option)
                    .and_then(|it| self.scripts().steps_of(it.script).last());
                let Some(&ScriptStep::Act { action, by: None, .. }) = last else {
                    return (text, None);
                };
                let (from, roll) = (self.state.players[seat].token.square, self.ledger().roll);
                let target = self.rules.target(from, action, (roll.route, roll.stride));
                (text, target.filter(|_| self.rules.paths().is_none()))
            }
            _ => (text, None),
        }
    }
}

impl Pick {
    pub(crate) fn option(rules: &Rules, step: u32, option: u32) -> Option<&ScriptOption> {
        let ScriptStep::Choose(options) = &rules.scripts.as_ref()?.steps[step as usize] else {
            return None;
        };
        options.get(option as usize)
    }

    pub(crate) fn in_words(self, rules: &Rules) -> String {
        let deed = |deed: DeedId| rules.label(rules.deeds[deed].square);
        match self {
            Self::Option { step, option } => {
                let words = Wording::brief(rules);
                Self::option(rules, step, option).map(|it| words.option(it)).unwrap_or_default()
            }
            Self::Player(seat) => format!("Player {}", seat.number()),
            Self::Branch(square) => format!("go by {}", rules.label(square)),
            Self::Take(id) => format!("take {}", deed(id)),
            Self::Give(id) => format!("give up {}", deed(id)),
            Self::PlayNoCard => "play no card".to_owned(),
            Self::Play(card) => format!("play \"{}\"", card.name(rules)),
            Self::Discard(card) => format!("discard \"{}\"", card.name(rules)),
            Self::BuildNothing => "build nothing".to_owned(),
            Self::Build(id) => format!("build on {}", deed(id)),
        }
    }
}

impl HeldCard {
    /// A kept card's text, or else what it does.
    pub(crate) fn name(self, rules: &Rules) -> String {
        let kept = rules.scripts.as_ref().and_then(|it| it.kept.get(&(self.deck, self.card)));
        match (rules.card(self.deck, self.card).text.as_str(), kept) {
            ("", Some(kept)) => Wording::brief(rules).script(kept.script),
            (text, _) => printable(text).into_owned(),
        }
    }
}
