//! The configurable bot with habits of a person: it hesitates, overpays, slips, and likes or shuns a risk.

use super::heuristic::HeuristicBot;
use super::moving::{choose_move, pay_or_draw};
use super::parameters::{Habits, Parameters};
use super::plain::{NEVER_MANAGE, groups_gained};
use crate::game::{Action, CompiledRules, DeedSet, Deeds, Question, Trade, View};
use crate::ids::Seat;
use crate::random::Random;
use crate::valuation::Temper;

#[derive(Clone, Debug)]
pub(super) struct StyledBot {
    /// It answers whatever no habit has a say in, and makes no offers of its own.
    usual: HeuristicBot,
    pub(super) habits: Habits,
    trades: bool,
    random: Random,
    /// The round for which it has drawn whether to build, and whether to make an offer.
    round: u32,
    builds: bool,
    offers: bool,
}

impl StyledBot {
    pub(super) fn new(
        parameters: Parameters,
        habits: Habits,
        rules: &CompiledRules,
        seed: u64,
    ) -> Self {
        let usual = HeuristicBot::new(parameters, rules, None);
        let trades = habits.offer_chance.is_some() && usual.proposes_trades;
        let usual = if trades { usual.without_offers() } else { usual };
        let random = Random::of_bits(seed);
        Self { usual, habits, trades, random, round: 0, builds: false, offers: false }
    }

    fn happens(&mut self, percent: u32) -> bool {
        self.random.below(100) < percent
    }

    /// Any answer at all to a question of where to go, if the bot slips.
    pub(super) fn slip(&mut self, question: Question) -> Option<Action> {
        match question {
            Question::Pick { options } if self.happens(self.habits.slip_chance) => {
                Some(Action::Pick { option: self.random.below(options) })
            }
            Question::Bus { first, second } if self.happens(self.habits.slip_chance) => {
                Some(Action::Move { steps: *self.random.pick(&[first, second, first + second]) })
            }
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn decide<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        let temper = self.habits.temper;
        match question {
            Question::Manage if view.rules.deeds.is_empty() => Some(NEVER_MANAGE),
            Question::Manage => self.manage(view, seat),
            Question::Bid { .. } if !self.happens(self.habits.bid_chance) => Some(Action::Decline),
            Question::Trade if !self.would_deal(view, seat) => Some(Action::Decline),
            Question::Choose { alternative: None, .. } if temper == Temper::Bold => {
                Some(Action::Alternative)
            }
            Question::Choose { amount, alternative: None } => {
                pay_or_draw(view, seat, amount, temper)
            }
            Question::Bus { .. } | Question::Triple | Question::Pick { .. } => {
                self.slip(question).or_else(|| {
                    choose_move(view, (seat, temper), question, &|deed| {
                        self.usual.trading.worth(view, seat, deed)
                    })
                })
            }
            _ => self.as_usual(view, seat, question),
        }
    }

    #[inline(never)]
    fn as_usual<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        self.usual.decide(view, seat, question)
    }

    fn manage<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Option<Action> {
        let (turn, property) = (&view.game.state.turn, &view.game.property);
        if std::mem::replace(&mut self.round, turn.round) != turn.round {
            self.builds = self.happens(self.habits.build_chance);
            self.offers = self.trades && self.happens(self.habits.offer_chance.unwrap_or(0));
        }
        let parts =
            property.of(seat).and(&property.in_sold_out_group).without(&property.in_whole_group);
        let may_trade =
            self.trades && !parts.and(&view.rules.streets).is_empty() && !self.usual.is_late(view);
        if may_trade
            && turn.mover == seat
            && std::mem::take(&mut self.offers)
            && let Some(trade) = self.next_offer(view, seat)
        {
            return Some(Action::Offer(trade));
        }
        let borrows = self.habits.mortgage_to_build
            && !view.rules.house_rules.no_mortgages
            && !self.usual.is_late(view)
            && view.groups_to_build_on(seat).next().is_some();
        if borrows
            && self.builds
            && let Some(mortgage) = self.mortgage_for_a_building(view, seat)
        {
            return Some(mortgage);
        }
        Some(match self.as_usual(view, seat, Question::Manage)? {
            Action::Build { .. } if !self.builds => Action::Done,
            // It would only mortgage that deed again.
            Action::Lift { square }
                if borrows && !property.in_whole_group.has(view.rules.deed_on(square)) =>
            {
                Action::Done
            }
            // Nothing would wake it for its next turn.
            Action::Wait { .. } if may_trade || borrows => Action::Done,
            action => action,
        })
    }

    /// The best offer that it has not made. Once it has made them all, it starts again.
    fn next_offer<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Option<Box<Trade>> {
        let spare = view.spendable(seat) - self.usual.reserve(view, seat);
        while let Ok(trade) = self.usual.trading.propose(view, seat, spare) {
            if self.allows(view, seat, seat, &trade) {
                return Some(trade);
            }
        }
        self.usual.trading.forget_offers();
        None
    }

    fn would_deal<S: DeedSet>(&self, view: View<'_, S>, seat: Seat) -> bool {
        view.state
            .offer
            .as_ref()
            .is_some_and(|(proposer, trade)| self.allows(view, seat, *proposer, trade))
    }

    /// Whether its habits let it be a party to a trade.
    fn allows<S: DeedSet>(
        &self,
        view: View<'_, S>,
        seat: Seat,
        proposer: Seat,
        trade: &Trade,
    ) -> bool {
        let gains = [
            groups_gained(view, proposer, &trade.take, &trade.give),
            groups_gained(view, Seat::new(trade.to), &trade.give, &trade.take),
        ];
        let [own, theirs] = if seat == proposer { gains } else { [gains[1], gains[0]] };
        self.habits.gives_groups || theirs <= 0 || own > 0
    }

    /// The cheapest mortgage outside its whole groups of streets, if only such mortgages stand between it and a building.
    fn mortgage_for_a_building<S: DeedSet>(&self, view: View<'_, S>, seat: Seat) -> Option<Action> {
        let (rules, property) = (view.rules, &view.game.property);
        let sites = view.groups_to_build_on(seat).filter(|first| {
            let level = property.lowest_level(rules, first);
            level < self.usual.top_level
                && property.supply.of_kind(level + 1 == rules.hotel_level()) > 0
        });
        let cost = sites.map(|first| first.house_cost).min()?;
        let lacking = cost + self.usual.reserve(view, seat) - view.spendable(seat);
        let spare = property.of(seat).without(property.in_whole_group.and(&rules.streets));
        let spare = spare.without(&property.mortgaged).without(&property.in_built_group);
        let loans: i64 = spare.iter().map(|deed| view.raisable(deed)).sum();
        let deed = rules.by_price.first_of(spare).filter(|_| (1..=loans).contains(&lacking))?;
        Some(Action::Mortgage { square: rules.deed(deed).square.index() })
    }
}
