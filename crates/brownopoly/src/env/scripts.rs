//! What a player sees of counters, hands and characters, and of the picks that scripts ask for.

use super::actions::most_options;
use super::fields::{Fields, squashed};
use crate::game::{DeedSet, HeldCard, Pick, View};
use crate::ids::Seat;
use crate::rules::{Counter, ScriptStep};

/// A counter with more values than this is shown by its size, and not by its share of the range.
const WIDE: i64 = 1000;

const KINDS: [&str; 8] =
    ["option", "player", "branch", "take_deed", "give_deed", "play_card", "discard", "build"];

fn shown(counter: &Counter, value: i64) -> f32 {
    match counter.max - counter.min {
        WIDE.. => squashed(value as f32, 20.0),
        range => (value - counter.min) as f32 / range.max(1) as f32,
    }
}

pub(super) fn write<S: DeedSet>(
    view: View<'_, S>,
    own: Seat,
    is_asked: bool,
    fields: &mut impl Fields,
) {
    let (scripts, ledger, state) = (view.scripts(), view.ledger(), &view.game.state);
    let players = state.players.count();
    for (id, counter) in scripts.counters.iter_enumerated().filter(|it| it.1.is_shared) {
        fields.put(
            format_args!("game.counter_{}", counter.name),
            shown(counter, ledger.counter(id, own)),
        );
    }
    fields.put("game.is_last_round", ledger.is_last_round.into());
    fields.put("game.throw", squashed(ledger.throw.map_or(0, |it| it.total) as f32, 6.0));
    fields.put(
        "game.rent_due",
        squashed(ledger.rent as f32, view.state.players[own].cash().abs().max(1) as f32),
    );
    for place in 0..players {
        let seat = own.after(place, players);
        for (id, counter) in scripts.counters.iter_enumerated().filter(|it| !it.1.is_shared) {
            fields.put(
                format_args!("player_{place}.counter_{}", counter.name),
                shown(counter, ledger.counter(id, seat)),
            );
        }
        fields.put(format_args!("player_{place}.laps"), squashed(ledger.of(seat).laps as f32, 3.0));
        fields.flags(
            format_args!("player_{place}.is_character"),
            0..scripts.characters.len(),
            ledger.of(seat).character.map(usize::from),
        );
        for (at, &card) in scripts.kept.keys().enumerate() {
            let copies = state.cards.hand(seat).filter(|it| (it.deck, it.card) == card).count();
            fields
                .put(format_args!("player_{place}.holds_card_{at}"), squashed(copies as f32, 1.0));
        }
    }
    let picks = Some(view)
        .filter(|_| is_asked && state.teams.as_ref().is_none_or(|it| it.turn.total.is_none()));
    of_picks(view, own, &picks.map(View::picks).unwrap_or_default(), fields);
}

/// The options come and go, so each says which of its kind it is, counted from 1 as a share of all.
fn of_picks<S: DeedSet>(view: View<'_, S>, own: Seat, picks: &[Pick], fields: &mut impl Fields) {
    let (rules, scripts, players) = (view.rules, view.scripts(), view.state.players.count());
    let card =
        |it: HeldCard| (scripts.kept.range(..=(it.deck, it.card)).count(), scripts.kept.len());
    let described = |&pick: &Pick| match pick {
        Pick::Option { option, .. } => (0, (option as usize + 1, most_options(rules))),
        Pick::Player(seat) => (1, ((seat.index() + players - own.index()) % players, players)),
        Pick::Branch(square) => (2, (square.index() + 1, rules.size())),
        Pick::Take(deed) => (3, (deed.index() + 1, rules.deeds.len())),
        Pick::Give(deed) => (4, (deed.index() + 1, rules.deeds.len())),
        Pick::PlayNoCard => (5, (0, 1)),
        Pick::Play(held) => (5, card(held)),
        Pick::Discard(held) => (6, card(held)),
        Pick::BuildNothing => (7, (0, 1)),
        Pick::Build(_) => (7, (1, 1)),
    };
    fields.flags("question.picks", KINDS.iter(), picks.first().map(|it| described(it).0));
    let choices = |steps: &[ScriptStep]| {
        steps.iter().filter(|it| matches!(it, ScriptStep::Choose(_))).count()
    };
    let choice = picks.first().and_then(|pick| match pick {
        Pick::Option { step, .. } => Some(choices(&scripts.steps[..*step as usize])),
        _ => None,
    });
    fields.flags("question.is_choice", 0..choices(&scripts.steps), choice);
    for at in 0..most_options(rules) {
        let which =
            picks.get(at).map(described).map_or(0.0, |(_, (place, all))| place as f32 / all as f32);
        fields.put(format_args!("question.option_{at}_is"), which);
    }
}
