//! The sentences about a turn, in the order of its steps, and about how tokens move.

use super::{Phrases, only};
use crate::ids::SquareId;
use crate::limits;
use crate::rules::{
    Concern, DeckOrder, Dice, EffectAction, End, Meeting, Moment, MoveKind, Op, Routes, Rules,
    ScriptStep, Whom, Wording,
};
use crate::text::{all_listed, choices, counted, listed};

pub(super) fn meeting(meeting: Meeting) -> &'static str {
    match meeting {
        Meeting::Share => "tokens are safe from each other",
        Meeting::Undo => "a token that ends its roll on another goes back to where that roll began",
        Meeting::Swap => "a token that a rival ends a roll on goes to where that roll began",
        Meeting::SendHome => {
            "a token that a rival ends a roll on is captured, and goes back to its start"
        }
        Meeting::Forbid => "no token may move onto a rival's",
    }
}

impl Dice {
    pub(crate) fn in_words(&self) -> String {
        let count = self.faces.len();
        let faces = |die: &Vec<i32>| match die.len() {
            ..=limits::SPINNER_FACES => all_listed(die),
            _ => listed(die),
        };
        match (self.standard_sides(), &self.faces[..]) {
            (Some(sides), [_]) => format!("a die of {sides} faces"),
            (Some(sides), _) => format!("{count} dice of {sides} faces"),
            (None, [die]) => format!("a die that shows {}", faces(die)),
            (None, [die, rest @ ..]) if rest.iter().all(|it| it == die) => {
                format!("{count} dice that each show {}", faces(die))
            }
            (None, all) => listed(all.iter().map(|die| format!("a die of ({})", faces(die)))),
        }
    }
}

impl Rules {
    fn has_action(&self, test: impl Fn(EffectAction) -> bool) -> bool {
        self.all_effects().any(|effect| test(effect.action))
    }

    pub(super) fn all_dice(&self) -> impl Iterator<Item = &Dice> {
        [&self.dice].into_iter().chain(self.scripts.iter().flat_map(|it| &it.dice))
    }

    /// It errs towards yes where a script lowers the throw.
    fn may_throw_below(&self, total: i32) -> bool {
        let lowers = |step: &ScriptStep| matches!(step, ScriptStep::AddToThrow(it) if it.number().is_none_or(|it| it < 0));
        self.move_with.is_none()
            && (self.all_dice().any(|it| it.lowest_total() < total) || self.has_step(lowers))
    }

    /// It errs towards yes where a move is worked out.
    pub(crate) fn may_go_back(&self) -> bool {
        self.may_throw_below(0)
            || self.has_action(|it| matches!(it, EffectAction::MoveBy(..0)))
            || self.has_step(|it| matches!(it, ScriptStep::Act { by: Some(_), .. }))
    }

    pub(super) fn of_a_turn(&self) -> Phrases {
        let (again_on, is_drawn) = (&self.dice.again_on, self.move_with.is_some());
        let roll = match self.move_with {
            Some(deck) => format!(
                "to roll, draw a card from {} and follow it. If it has no move, nothing more happens",
                self.decks[deck].title()
            ),
            None => format!("to roll, throw {}", self.dice.in_words()),
        };
        let token = if self.tokens() > 1 { "one of your tokens" } else { "your token" };
        let must = if self.routes.is_some() { ". You must move if you can" } else { "" };
        let is_plain =
            self.deeds.is_empty() && self.squares.keys().all(|it| self.effects[it].is_blank());
        let moves_on =
            self.has_action(|it| !matches!(it, EffectAction::Stay | EffectAction::Choose(_)));
        let onwards = if moves_on {
            ". If it moves you to a square, follow that one too, and so on until you rest"
        } else {
            ""
        };
        let bonus = self.house_rules.double_ones_bonus;
        vec![
            self.own_hook(Moment::Turn),
            self.own_hook(Moment::BeforeRoll),
            Some(roll),
            only(bonus > 0, format!("a double of ones earns {}", self.money_text(bonus))),
            self.doubles.jail_after.map(|it| {
                format!(
                    "with {} in a row you go to jail at once, without moving",
                    counted(it.into(), "double")
                )
            }),
            self.own_hook(Moment::AfterThrow),
            only(!is_drawn, format!("move {token} forwards by the throw{must}")),
            only(!is_plain, format!("follow the square that you come to{onwards}")),
            only(self.meeting != Meeting::Share, meeting(self.meeting)),
            self.own_hook(Moment::BeforeRent),
            self.own_hook(Moment::Rest),
            only(self.doubles.roll_again, "a double earns another roll"),
            only(
                !again_on.is_empty(),
                format!(
                    "a total of {} earns another roll, even if you could not move",
                    choices(again_on)
                ),
            ),
            Some("then it is the next player's turn".to_owned()),
            self.own_hook(Moment::Round).map(|it| {
                it + ". That happens once for the table, and \"you\" are whoever has moved last"
            }),
        ]
    }

    /// The salary, if there is one.
    pub(crate) fn salary_in_words(&self) -> Option<String> {
        let formula = self.scripts.as_ref().and_then(|it| it.salary.as_ref());
        let formula = formula.map(|it| Wording::full(self).money(it));
        formula.or(only(self.money.salary > 0, self.money_text(self.money.salary)))
    }

    pub(super) fn of_moving(&self) -> Phrases {
        let end = match self.track.end {
            End::Loop => None,
            End::Exact => Some(
                "a move past the last square is not made, and you do not follow your square again",
            ),
            End::Overshoot => Some("a move past the last square ends there"),
            End::Bounce => {
                Some("a move past the last square counts the rest of its steps backwards")
            }
        };
        let salary = self.salary_in_words();
        let (has_salary, start) = (salary.is_some(), self.label(SquareId::START));
        let (is_low, goes_back) = (self.may_throw_below(1), self.may_go_back());
        let is_by_place = |whom: &Whom| matches!(whom, Whom::Leader | Whom::Last);
        // In a script, the effect that stands for a swap does not say with whom it is.
        let swaps_by_place = self
            .has_step(|it| matches!(it, ScriptStep::Swap(whom) if is_by_place(whom)))
            || (!self.has_step(|it| matches!(it, ScriptStep::Swap(_)))
                && self.has_action(|it| matches!(it, EffectAction::SwapWith(_))));
        let junctions = || self.paths().into_iter().flat_map(|paths| &paths.junctions);
        let unpaid = if has_salary { " and without salary" } else { "" };
        let has_op = |test: fn(Op) -> bool| self.all_ops().any(test);
        let mut all = vec![
            end.map(str::to_owned),
            salary.map(|it| {
                format!("for reaching or passing {start} forwards, collect {it} as salary")
            }),
            only(
                has_salary && self.house_rules.double_go,
                format!("coming forwards to {start} itself earns a second salary"),
            ),
            only(
                self.has_action(|it| {
                    matches!(it, EffectAction::AdvanceTo(_) | EffectAction::AdvanceToNext(_))
                }) && self.track.is_loop(),
                "to advance is to go forwards round the board, with all that you get for passing squares on the way",
            ),
            only(
                self.has_action(|it| matches!(it, EffectAction::JumpTo(_)))
                    && (has_salary || self.paths().is_some()),
                format!("to jump is to go straight to a square, without passing any{unpaid}"),
            ),
            only(
                is_low && self.routes.is_none(),
                "if the throw comes to 0, you stay and follow your square again",
            ),
            only(is_low && self.routes.is_some(), "a throw of 0 has no move"),
            only(self.may_throw_below(0), "a throw below 0 moves you backwards"),
            only(goes_back && !self.track.is_loop(), "a move backwards stops at the first square"),
            only(
                self.traits.repeats_throw,
                "to move by the throw again is to go as far once more, in the direction in which you were going",
            ),
            only(
                junctions().any(|it| it.next.len() > 1),
                "where the way forks you choose a branch, also in the middle of a move",
            ),
            only(
                goes_back && junctions().any(|it| it.next.len() > 1),
                "a step backwards always goes to the next lower number",
            ),
            only(
                junctions().any(|it| it.stops),
                "a square that stops you ends your move, even with steps left. You follow it, and go on from it at your next move",
            ),
            only(
                junctions().any(|it| !it.on_pass.is_empty()),
                "you pass a square only if your move neither starts nor ends there",
            ),
            only(
                has_op(|it| matches!(it, Op::MissTurns(_))),
                "if you have to miss a turn, you get no further roll in this one either",
            ),
            only(
                has_op(|it| it == Op::ReverseOrder),
                "when the order of play is reversed, you finish your turn, and then the turns go the other way",
            ),
            only(
                self.holds_tokens(),
                "a token that takes your place on a square that holds you sets you free, whatever else tokens do to each other",
            ),
            only(
                self.has_meetings()
                    || self.has_action(|it| matches!(it, EffectAction::SwapWith(_))),
                "a token that is sent back or changes places meets nothing where it is put",
            ),
            only(
                self.has_meeting(Meeting::Undo),
                "a token that has to go back misses no turn for the square that it had reached",
            ),
            only(
                self.has_meeting(Meeting::Undo) && self.has_money(),
                "its player keeps what that roll has cost or earned, but neither buys nor pays rent",
            ),
            only(
                self.has_meetings() && self.routes.is_none(),
                "a roll that ends where it began meets nobody",
            ),
            only(self.has_meetings() && self.jail.square.is_some(), "prisoners meet nobody"),
            only(
                self.track.is_loop() && self.has_step(|it| it.whom().is_some_and(is_by_place)),
                "a player is further ahead on a square with a higher number, whatever the laps",
            ),
            only(
                swaps_by_place,
                "you change places with the player furthest ahead only if they are on a higher square, and with the one furthest behind only if they are on a lower. Prisoners and held tokens are passed over",
            ),
        ];
        all.extend(self.routes.iter().flat_map(|routes| self.of_routes(routes)));
        all.extend(self.of_the_speed_die());
        all
    }

    fn of_the_speed_die(&self) -> Phrases {
        let all = [
            "once you have reached or passed the first square, throw the speed die too, except in jail. It has no part in a double",
            "its 1, 2 or 3 adds to the throw. If all three dice are alike, advance to any square, and your turn ends",
            "its bus lets you move by either of the other dice, or by both",
            "its arrow gives a further move after the usual one, to the next deed that nobody owns, or else to the next on which you owe rent",
        ];
        all.map(|phrase| only(self.has_speed_die, phrase)).into()
    }

    fn of_routes(&self, routes: &Routes) -> Phrases {
        let words = Wording::full(self);
        let duties = routes.must.iter().map(|kind| match kind {
            MoveKind::Capture => "capture",
            MoveKind::Enter => "enter a token",
            MoveKind::ClearEntry => "clear the square where tokens enter",
        });
        let duties = Vec::from_iter(duties).join(", or else ");
        let limit = routes.again_limit.map(|limit| {
            let then = only(
                !routes.on_again_limit.is_blank(),
                format!(
                    ", and the token that moved last is to {}",
                    words.effect(&routes.on_again_limit)
                ),
            );
            format!(
                "{limit} throws that earn another end your turn. The last is not moved{}",
                then.unwrap_or_default()
            )
        });
        let ends = if routes.finish_squares > 1 {
            "first square holds"
        } else {
            "first and last squares hold"
        };
        vec![
            only(
                self.has_teams(),
                format!("a route's {ends} any number of tokens, and nobody meets there"),
            ),
            only(
                routes.finish_squares > 1,
                format!(
                    "a token has finished on any of its last {} squares, and may still move on",
                    routes.finish_squares
                ),
            ),
            only(
                routes.enter_tries > 1,
                format!(
                    "if you can only enter a token, you get {} throws for it",
                    routes.enter_tries
                ),
            ),
            only(!routes.shares_own, "two tokens of one player cannot share a square"),
            only(
                routes.has_blocks,
                "two tokens of one player keep rivals from landing on their square or passing it, unless it is safe",
            ),
            only(!duties.is_empty(), format!("if you can, you must {duties}")),
            limit,
            only(
                !routes.on_capture.is_blank(),
                format!("after a capture, {}", words.effect(&routes.on_capture)),
            ),
        ]
    }

    pub(super) fn of_jail(&self) -> Phrases {
        let Some(square) = self.jail.square else { return Vec::new() };
        let (tries, fine) =
            (counted(self.jail.attempts.into(), "throw"), self.money_text(self.jail.fine));
        let turn = if self.jail.ends_turn {
            "That ends your turn"
        } else {
            "If a square or a card sends you there, your turn goes on"
        };
        let card =
            if self.has(Concern::KeptCards) { " or give up a card that frees you" } else { "" };
        let pay = if self.jail.fine > 0 {
            format!("pay the fine of {fine}")
        } else {
            "leave for nothing".to_owned()
        };
        let (throw, hopeless) = (
            "Or you throw for a double, which frees you. You move by it, and do not roll again",
            "Or you throw and stay, since no double can free you",
        );
        let throw = if self.dice.can_throw_a_double() { throw } else { hopeless };
        let late = if self.jail.attempts > 1 && self.jail.fine > 0 {
            ". Before the last throw it is too late to choose the fine"
        } else {
            ""
        };
        vec![
            Some(format!(
                "to go to jail, put your token on {}, without salary. {turn}. A token that merely lands there is free",
                self.label(square)
            )),
            Some(format!("in jail you may {pay}{card}, and then roll as usual. {throw}")),
            Some(format!(
                "you have {tries} for that, one in each turn. If the last fails, {pay} and move by it{late}"
            )),
            only(self.house_rules.no_rent_in_jail, "a prisoner collects no rent"),
        ]
    }

    pub(super) fn of_drawing(&self) -> Phrases {
        let mut all = Vec::from_iter(self.decks_in_use().into_iter().map(|deck| {
            let after = match self.decks[deck].order {
                DeckOrder::Random => "put it back and shuffle",
                DeckOrder::Cycle | DeckOrder::Shuffle => "put it under the deck",
                DeckOrder::Reshuffle => "discard it. When the deck runs out, shuffle the discards",
            };
            Some(format!(
                "to draw from {}, take the top card, follow it, and {after}",
                self.decks[deck].title()
            ))
        }));
        let kept = self.scripts.as_ref().filter(|it| !it.kept.is_empty());
        all.push(only(
            kept.is_some() || self.has(Concern::KeptCards),
            "a card that tells you to keep it lies open before you instead. You need not use it, and it goes back only once you do",
        ));
        all.push(kept.map(|it| {
            format!(
                "you can keep up to {}, and discard one of your choice if you have more",
                counted(it.hand_limit as u64, "card")
            )
        }));
        all
    }
}
