//! The sentences about each square, card and character.

use super::turn::meeting;
use super::{only, sentences};
use crate::ids::{CharacterId, SquareId};
use crate::rules::{Card, Deed, GroupKind, Holder, Moment, Rules, Wording};
use crate::text::{capitalised, choices, counted, listed, printable};

impl Rules {
    /// Those that have a name, or do something.
    pub(super) fn of_squares(&self) -> impl Iterator<Item = (String, String)> {
        self.squares.iter_enumerated().filter_map(|(id, square)| {
            let deed = square.deed.map(|deed| self.of_deed(&self.deeds[deed]));
            let all = Vec::from_iter(deed.into_iter().chain(self.square_in_sentences(id)));
            let plain = match () {
                _ if self.goal.is_reached_on(id) => "The finish.",
                _ if self.jail.square == Some(id) => "The jail.",
                _ if id == SquareId::START => "The first square.",
                _ => "Nothing happens.",
            };
            let label =
                if square.name.is_empty() { capitalised(&self.label(id)) } else { self.label(id) };
            let words = if all.is_empty() { plain.to_owned() } else { all.join(" ") };
            (!all.is_empty() || !square.name.is_empty()).then_some((label, words))
        })
    }

    fn of_deed(&self, deed: &Deed) -> String {
        let (group, rents) = (&self.groups[deed.group], self.listed_rents(deed));
        let (amounts, house) =
            (listed(rents.iter().map(|&it| self.money_text(it))), self.money_text(deed.house_cost));
        let rents = match group.kind {
            GroupKind::Street if rents.len() == 1 => format!("a rent of {amounts}"),
            GroupKind::Street => {
                format!("rents of {amounts} by its buildings, which cost {house} each")
            }
            GroupKind::Railway => format!("rents of {amounts} by the number owned"),
            GroupKind::Utility => {
                format!("rents of {} times the throw by the number owned", listed(rents))
            }
        };
        format!(
            "A deed of {} for {}, with {rents}.",
            printable(&group.name),
            self.money_text(deed.price)
        )
    }

    /// All that a square does, apart from being a deed.
    pub(crate) fn square_in_sentences(&self, id: SquareId) -> Vec<String> {
        let (square, effect, words) =
            (&self.squares[id], &self.effects[id], Wording::in_lines(self));
        let totals = || choices(&square.leave_on);
        let junction = self.paths().map(|paths| &paths.junctions[id]);
        let mut parts = vec![
            junction.and_then(|it| it.enter_if.as_ref()).map(|it| {
                format!("you may step on to it only if {}. With no other way, your move ends before it, unless it goes to a named square", words.condition(it))
            }),
            only(junction.is_some_and(|it| it.stops), "every move forwards stops here"),
            (!effect.is_blank()).then(|| words.effect(effect)),
            only(square.is_parking && self.house_rules.jackpot, "collect the jackpot"),
            only(square.holds, "wait here until another token takes your place"),
            square.restricts_throws().then(|| match square.is_left_by_entering {
                true => format!("a token leaves only on a throw of {}, and then goes to the next square of its way", totals()),
                false => format!("leave only on a throw of {}", totals()),
            }),
            square.meeting.map(|it| meeting(it).to_owned()),
        ];
        parts.extend(self.throws_from(id).map(|(faces, effect)| {
            Some(format!("on throwing {faces} from here, {} instead", words.effect(effect)))
        }));
        if let Some(junction) = junction {
            let next = choices(junction.next.iter().map(|&next| self.label(next)));
            let passing = || format!("in passing forwards, {}", words.script(junction.on_pass));
            parts.push((!junction.on_pass.is_empty()).then(passing));
            parts.push(only(
                junction.turns_aside(id, self.track),
                format!("the next square is {next}"),
            ));
        }
        parts.extend(self.adjustments_of(Holder::Square(id)).into_iter().map(Some));
        sentences(parts)
    }

    pub(crate) fn card_in_a_sentence(&self, card: &Card) -> String {
        capitalised(&Wording::in_lines(self).effect(&card.effect)) + "."
    }

    pub(super) fn of_cards(&self) -> impl Iterator<Item = (String, String)> {
        self.decks.iter().flat_map(move |deck| {
            deck.cards.iter().map(move |card| {
                let text = only(!card.text.is_empty(), format!(", \"{}\"", printable(&card.text)));
                let copies =
                    only(card.copies > 1, format!(" ({})", counted(card.copies.into(), "card")));
                let subject = format!(
                    "{}{}{}",
                    deck.title(),
                    text.unwrap_or_default(),
                    copies.unwrap_or_default()
                );
                (subject, self.card_in_a_sentence(card))
            })
        })
    }

    pub(crate) fn character_in_sentences(&self, id: CharacterId) -> Vec<String> {
        let Some(scripts) = &self.scripts else { return Vec::new() };
        let hooks = Moment::ALL.map(|moment| self.hook(&scripts.characters[id].hooks, moment.0));
        let adjustments = self.adjustments_of(Holder::Character(id)).into_iter().map(Some);
        sentences(hooks.into_iter().chain(adjustments).collect())
    }

    pub(super) fn of_characters(&self) -> impl Iterator<Item = (String, String)> {
        let all = self.scripts.iter().flat_map(|scripts| scripts.characters.iter_enumerated());
        all.map(|(id, character)| {
            let text =
                only(!character.text.is_empty(), format!(" (\"{}\")", printable(&character.text)));
            let own = self.character_in_sentences(id);
            let words =
                if own.is_empty() { "No rule of its own.".to_owned() } else { own.join(" ") };
            (format!("{}{}", printable(&character.name), text.unwrap_or_default()), words)
        })
    }
}
