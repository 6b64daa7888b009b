//! The icon and the colour that say at a glance what a square or a card does.

use super::drawing::Colour;
use super::icons;
use crate::ids::SquareId;
use crate::rules::{Effect, EffectAction, Meeting, Op, Rules, ScriptStep};

pub(super) type Motif = (char, Colour);

pub(super) const GOOD: Colour = 0x2e9358;
pub(super) const BAD: Colour = 0xcc4435;
const OPEN: Colour = 0x7a55b3;
const SLOW: Colour = 0xc98a12;

pub(super) fn of_square(rules: &Rules, id: SquareId) -> Option<Motif> {
    let (square, theme) = (&rules.squares[id], icons::theme(rules));
    let junction = rules.paths().map(|paths| &paths.junctions[id]);
    let is_finish = match rules.listed_routes() {
        [] => rules.goal.is_reached_on(id),
        routes => routes.iter().any(|route| route.square(route.last()) == id),
    };
    let marks = [
        (is_finish, (icons::FINISH, theme)),
        (id == SquareId::START, (icons::FLAG, theme)),
        (rules.jail.square == Some(id) || square.holds, (icons::LOCK, SLOW)),
    ];
    let lesser = [
        (junction.is_some_and(|it| it.next.len() > 1), (icons::SIGNPOST, OPEN)),
        (junction.is_some_and(|it| it.stops), (icons::STOP, SLOW)),
        (square.is_parking, (icons::CAR, theme)),
        (square.restricts_throws(), (icons::DIE, SLOW)),
        (square.meeting == Some(Meeting::Share), (icons::SHIELD, theme)),
    ];
    let first = |marks: &[(bool, Motif)]| marks.iter().find(|it| it.0).map(|it| it.1);
    first(&marks).or_else(|| of_effect(rules, &rules.effects[id], Some(id))).or(first(&lesser))
}

pub(super) fn of_effect(rules: &Rules, effect: &Effect, from: Option<SquareId>) -> Option<Motif> {
    of_action(rules, effect.action, from).or_else(|| effect.ops.iter().find_map(|&op| of_op(op)))
}

fn of_action(rules: &Rules, action: EffectAction, from: Option<SquareId>) -> Option<Motif> {
    Some(match action {
        EffectAction::Stay => return None,
        EffectAction::JumpTo(to) if from.is_some_and(|from| to < from) => (icons::BACK, BAD),
        EffectAction::MoveBy(..0) => (icons::BACK, BAD),
        EffectAction::JumpTo(_) => (icons::JUMP, GOOD),
        EffectAction::AdvanceTo(_)
        | EffectAction::AdvanceToNext(_)
        | EffectAction::MoveBy(_)
        | EffectAction::RepeatThrow => (icons::FORWARDS, GOOD),
        EffectAction::GoToJail => (icons::GAVEL, BAD),
        EffectAction::Draw(deck) => icons::of_deck(rules, deck),
        EffectAction::SwapWith(_) => (icons::SWAP, OPEN),
        EffectAction::Choose(choice) => {
            let Some(scripts) = &rules.scripts else { return Some((icons::SIGNPOST, OPEN)) };
            of_step(rules, scripts.steps_of(scripts.of_choices[choice]).last()?, from)?
        }
    })
}

fn of_step(rules: &Rules, step: &ScriptStep, from: Option<SquareId>) -> Option<Motif> {
    Some(match step {
        ScriptStep::Op(op, _) => of_op(*op)?,
        ScriptStep::Act { action, .. } => of_action(rules, *action, from)?,
        ScriptStep::Count(changes)
            if changes.iter().all(|it| it.amount.number().is_some_and(|it| it < 0)) =>
        {
            (icons::LOSS, BAD)
        }
        ScriptStep::Count(_) => (icons::STAR, GOOD),
        ScriptStep::Transfer { is_paid: true, .. } => (icons::COINS, BAD),
        ScriptStep::Transfer { .. } => (icons::GIFT, GOOD),
        ScriptStep::Chance { .. } | ScriptStep::Random(_) => (icons::DIE, OPEN),
        ScriptStep::Choose(_) => (icons::SIGNPOST, OPEN),
        ScriptStep::For(..) => (icons::PERSON, OPEN),
        ScriptStep::Swap(_) => (icons::SWAP, OPEN),
        _ => (icons::WAND, OPEN),
    })
}

fn of_op(op: Op) -> Option<Motif> {
    Some(match op {
        Op::Pay { .. } | Op::PayOr { .. } => (icons::COINS, BAD),
        Op::Repairs { .. } => (icons::HOUSE, BAD),
        Op::Collect { .. } => (icons::GIFT, GOOD),
        Op::KeepJailCard => (icons::SHIELD, GOOD),
        Op::MissTurns(_) => (icons::HOURGLASS, SLOW),
        Op::RollAgain => (icons::REPEAT, GOOD),
        Op::ReverseOrder => (icons::SWAP, OPEN),
        Op::Surcharge(_) => return None,
    })
}
