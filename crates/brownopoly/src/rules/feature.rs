//! What rules ask of an engine beyond moving one token. `engines` says what each engine makes of it.

use super::{DeckOrder, Effect, EffectAction, HouseRules, Rules};

/// What a rule reads or writes, which decides the answers that it concerns. A rule that needs only
/// the mover's token and its throw has none. Assumptions come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Concern {
    /// Several tokens for each player, or a route for each seat.
    Teams,
    /// What a player may do with a throw, given the other tokens and the throws of the turn so far.
    MoveRules,
    SpeedDie,
    /// Counters, conditions and all else that takes a script, whatever it changes.
    Scripts,
    /// Scripts and paths that change where or when tokens move.
    Steering,
    /// Prices, rents and costs that change in the course of a game.
    Adjustments,
    OwnStart,
    Jail,
    Choices,
    RandomDeck,
    CycleDeck,
    ShuffleDeck,
    ReshuffleDeck,
    Finish,
    /// Where the other players' tokens stand, or when they move.
    OtherTokens,
    BankCash,
    OpeningDebt,
    Deeds,
    Buildings,
    /// Deeds that a player gets without deciding to.
    ForcedDeeds,
    PlayerCash,
    KeptCards,
    OfferedCards,
    /// Payments that only the whole game makes.
    OtherCash,
    EarlyEnding,
}

/// A rule that has a concern, with what output calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feature {
    pub(crate) concern: Concern,
    pub(crate) name: &'static str,
}

const BANK_PAYMENTS: &str = "payments to and from the bank";

impl Effect {
    fn features(&self) -> impl Iterator<Item = Feature> {
        let of_action = match self.action {
            EffectAction::Choose(_) => Some((Concern::Choices, "choices")),
            EffectAction::SwapWith(_) => Some((Concern::OtherTokens, "changing places")),
            _ => None,
        };
        let pays = self.has_payment();
        let own = of_action.into_iter().chain(pays.then_some((Concern::BankCash, BANK_PAYMENTS)));
        own.map(|(concern, name)| Feature { concern, name })
            .chain(self.ops.iter().filter_map(|op| op.feature()))
    }

    pub(super) fn concerns(&self, concern: Concern) -> bool {
        self.features().any(|feature| feature.concern == concern)
    }
}

impl Rules {
    /// Whether a player ever has anything to decide.
    pub(crate) fn has_decisions(&self) -> bool {
        use Concern::*;
        self.tokens() > 1 || self.has_any(&[Deeds, Choices, Jail, SpeedDie, OfferedCards])
    }

    /// The features that these rules use, each once and in the order of their concerns.
    pub(crate) fn features(&self) -> Vec<Feature> {
        use Concern::*;
        let mut of_effects = Vec::new();
        let decks = self.visit_effects_in_use(|effect| of_effects.extend(effect.features()));
        let scripts = self.scripts.as_deref();
        if let Some(scripts) = scripts {
            // Scripts stand where choices do, whether or not a player decides anything.
            of_effects.retain(|feature| feature.concern != Choices);
            of_effects.extend(
                scripts.has_picks().then_some(Feature { concern: Choices, name: "choices" }),
            );
        }
        let uses = |order| decks.iter().any(|&deck| self.decks[deck].order == order);
        let cash = || self.opening_cash.values().iter().copied();
        let has_cash = cash().any(|it| it != 0)
            || self.money.salary > 0
            || self.jail.fine > 0
            || scripts.is_some_and(|it| it.salary.is_some());
        let is_in_debt = cash().any(|it| it < 0) && self.money.min.is_none();
        let routes = self.routes.as_ref().filter(|_| !self.has_teams());
        let settings = [
            (self.tokens() > 1, Teams, "several tokens"),
            (self.has_teams() && self.tokens() == 1, Teams, "a route for each seat"),
            (routes.is_some(), MoveRules, "the rules on which moves are allowed"),
            (self.has_speed_die, SpeedDie, "the speed die"),
            (scripts.is_some(), Scripts, "counters and conditions"),
            (self.is_steered(), Steering, "moves that depend on the game so far"),
            (
                scripts.is_some_and(|it| !it.adjustments.is_empty()),
                Adjustments,
                "adjusted prices and rents",
            ),
            (self.starts.differs() && !self.has_teams(), OwnStart, "a start for each seat"),
            (self.jail.square.is_some(), Jail, "a fixed way to leave jail"),
            (uses(DeckOrder::Random), RandomDeck, "decks drawn at random"),
            (uses(DeckOrder::Cycle), CycleDeck, "decks in a fixed order"),
            (uses(DeckOrder::Shuffle), ShuffleDeck, "decks shuffled once"),
            (uses(DeckOrder::Reshuffle), ReshuffleDeck, "decks that are reshuffled"),
            (self.goal.is_a_place(), Finish, "a race to the last square"),
            (self.has_meetings(), OtherTokens, "what happens when tokens meet"),
            (self.holds_tokens(), OtherTokens, "squares that hold a token"),
            (has_cash, BankCash, BANK_PAYMENTS),
            (is_in_debt, OpeningDebt, "starting in debt"),
            (!self.deeds.is_empty(), Deeds, "deeds and rent"),
            (self.has_own_goal(), EarlyEnding, "the game's own goal"),
            (
                self.goal.can_stop_early() && !self.has_own_goal(),
                EarlyEnding,
                "the ending at which the richest wins",
            ),
        ];
        let HouseRules { jackpot, double_go, double_ones_bonus, must_buy, .. } = self.house_rules;
        let house_rules = [
            (must_buy, ForcedDeeds, "the duty to buy"),
            (self.deal.deeds > 0, ForcedDeeds, "the deal of deeds"),
            (jackpot, OtherCash, "the jackpot"),
            (double_go, OtherCash, "the second salary for landing on square 0"),
            (double_ones_bonus > 0, OtherCash, "the bonus for a double of ones"),
        ];
        let used =
            |(is_used, concern, name): (bool, _, _)| is_used.then_some(Feature { concern, name });
        let all = settings.into_iter().filter_map(used).chain(of_effects);
        let mut features = Vec::new();
        for feature in all.chain(house_rules.into_iter().filter_map(used)) {
            if !features.contains(&feature) {
                features.push(feature);
            }
        }
        features.sort_by_key(|feature| feature.concern);
        features
    }

    pub(crate) fn has(&self, concern: Concern) -> bool {
        self.has_any(&[concern])
    }

    pub(crate) fn has_any(&self, concerns: &[Concern]) -> bool {
        self.features().iter().any(|feature| concerns.contains(&feature.concern))
    }
}
