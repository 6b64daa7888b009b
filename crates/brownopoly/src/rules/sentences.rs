//! Every rule as a plain sentence, so that designers can see whether the file says what they meant.

use super::{
    DeckOrder, End, Figure, GroupKind, Holder, Hooks, HouseRules, Meeting, Moment, MoveKind,
    NamedFaces, Routes, Rules, Scripts, Wording,
};
use crate::ids::SquareId;
use crate::limits;
use crate::text::{capitalised, choices, counted, grouped, listed, printable};

/// A rule that holds only under some rules.
fn only(holds: bool, sentence: impl Into<String>) -> Option<String> {
    holds.then(|| sentence.into())
}

impl Rules {
    /// All rules, without the plain squares and the blank cards.
    pub(super) fn sentences(&self) -> Vec<String> {
        let of_scripts = self.scripts.iter().flat_map(|scripts| self.of_scripts(scripts));
        let of_routes = self.routes.iter().flat_map(|routes| self.of_routes(routes));
        let mut all = (self.of_moves().into_iter().flatten())
            .chain(of_routes.flatten())
            .chain(self.of_money().into_iter().flatten())
            .chain(of_scripts)
            .chain(self.squares.keys().filter_map(|square| self.of_square(square)))
            .chain(self.of_decks());
        let mut sentences = Vec::from_iter(all.by_ref().take(limits::SENTENCES));
        let most = grouped(limits::SENTENCES as u64);
        sentences
            .extend(only(all.next().is_some(), format!("only the first {most} rules are told")));
        sentences.push(self.ending_in_words());
        sentences.iter().map(|sentence| capitalised(sentence) + ".").collect()
    }

    fn of_moves(&self) -> Vec<Option<String>> {
        let squares = counted(self.size() as u64, "square");
        let board = match self.track.end {
            End::Loop => format!("the board is a ring of {squares}"),
            End::Exact => format!("the race has {squares}, and a move past the last is not made"),
            End::Overshoot => {
                format!("the race has {squares}, and a move past the last ends there")
            }
            End::Bounce => format!("the race has {squares}, and a move past the last bounces back"),
        };
        let starts = listed(self.starts.values().iter().map(|&square| self.label(square)));
        let roll = match self.move_with {
            Some(deck) => format!("a roll draws a card from {}", printable(&self.decks[deck].name)),
            None => format!("a roll throws {}", self.dice),
        };
        let jail = self.jail.square.map(|square| {
            let (tries, fine) = (counted(self.jail.attempts.into(), "throw"), self.jail.fine);
            let (jail, fine) = (self.label(square), self.money_text(fine));
            format!("jail is on {jail}, and a prisoner has {tries} for a double, or pays {fine}")
        });
        let again_on = &self.dice.again_on;
        vec![
            Some(board),
            only(self.listed_routes().is_empty(), format!("tokens start on {starts}")),
            Some(roll),
            only(self.has_speed_die, "after the first lap, the speed die is thrown too"),
            only(self.doubles.roll_again, "a double earns another roll"),
            self.doubles
                .jail_after
                .map(|it| format!("{} in a row jail you", counted(it.into(), "double"))),
            only(
                !again_on.is_empty(),
                format!("a total of {} earns another roll", choices(again_on)),
            ),
            jail,
            only(
                self.jail.square.is_some() && !self.jail.ends_turn,
                "being jailed does not end a turn",
            ),
            only(self.meeting != Meeting::Share, meeting(self.meeting)),
        ]
    }

    fn of_routes(&self, routes: &Routes) -> Vec<Option<String>> {
        let words = Wording::full(self);
        let duties = routes.must.iter().map(|kind| match kind {
            MoveKind::Capture => "capture",
            MoveKind::Enter => "enter a token",
            MoveKind::ClearEntry => "clear the square where tokens enter",
        });
        let duties = Vec::from_iter(duties).join(", or else ");
        let limit = routes.again_limit.map(|limit| {
            let then = words.effect(&routes.on_again_limit);
            format!("{limit} throws that earn another end a turn, and the token that moved last is to {then}")
        });
        let mut all = vec![
            only(routes.tokens > 1, format!("each player has {} tokens", routes.tokens)),
            only(
                routes.finish_squares > 1,
                format!(
                    "a token has finished on any of its last {} squares",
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
            only(routes.has_blocks, "two tokens of one player on a square block the others' way"),
            only(!duties.is_empty(), format!("if you can, you must {duties}")),
            limit,
            only(
                !routes.on_capture.is_blank(),
                format!("after a capture, {}", words.effect(&routes.on_capture)),
            ),
        ];
        all.extend((1..).zip(self.listed_routes()).map(|(number, route)| {
            let [from, to] = [0, route.last()].map(|step| self.label(route.square(step)));
            Some(format!(
                "route {number} takes {} from {from} to {to}",
                counted(route.last().into(), "step")
            ))
        }));
        all
    }

    fn of_money(&self) -> Vec<Option<String>> {
        let (words, money) = (Wording::full(self), |amount| self.money_text(amount));
        let opening = match &self.opening_formula {
            Some((formula, _)) => words.money(formula),
            None => listed(self.opening_cash.values().iter().copied().map(money)),
        };
        let by_seat = if self.opening_formula.is_none() && self.opening_cash.differs() {
            ", by seat"
        } else {
            ""
        };
        let salary =
            self.scripts.as_ref().and_then(|it| it.salary.as_ref()).map(|it| words.money(it));
        let salary = salary.or(only(self.money.salary > 0, money(self.money.salary)));
        let (has_deeds, supply) = (!self.deeds.is_empty(), self.supply());
        let HouseRules {
            jackpot,
            double_go,
            no_auctions,
            no_rent_in_jail,
            no_buying_first_lap,
            uneven_building,
            unlimited_buildings,
            double_ones_bonus,
            no_trading,
            must_buy,
            no_mortgages,
            build_on_landing,
        } = self.house_rules;
        let streets =
            || self.deeds.iter().filter(|it| self.groups[it.group].kind == GroupKind::Street);
        let (has_streets, has_sites) =
            (streets().next().is_some(), streets().any(|it| it.rents.len() > 1));
        let paid = if self.deal.is_paid { ", and pays their prices" } else { "" };
        vec![
            only(self.has_money(), format!("the opening cash is {opening}{by_seat}")),
            salary.map(|it| {
                format!("for reaching or passing {}, collect {it}", self.label(SquareId::START))
            }),
            self.money.min.map(|min| {
                format!("cash never falls below {}, and nobody goes bankrupt", money(min))
            }),
            self.money.max.map(|max| format!("cash never rises above {}", money(max))),
            only(self.can_ruin(), "a player who cannot pay is bankrupt"),
            only(has_deeds && !no_auctions && !must_buy, "a deed that is declined is auctioned"),
            only(has_deeds && !no_mortgages, "deeds can be mortgaged"),
            only(has_deeds && !no_trading, "players can trade deeds"),
            only(
                has_streets,
                "a whole group of streets doubles the rent of those without buildings",
            ),
            only(has_sites, "the bank usually buys buildings back at half their cost"),
            only(
                has_sites && !unlimited_buildings,
                format!(
                    "the bank has {} houses and {} hotels, and a hotel replaces {}",
                    supply.houses,
                    supply.hotels,
                    counted(self.houses_per_hotel.into(), "house")
                ),
            ),
            only(unlimited_buildings, "the bank never runs out of buildings"),
            only(
                self.deal.deeds > 0,
                format!("each player is dealt {}{paid}", counted(self.deal.deeds.into(), "deed")),
            ),
            only(jackpot, "fines and fees go into a jackpot"),
            only(double_go, "landing on the first square earns a second salary"),
            only(no_auctions, "a deed that is declined stays with the bank"),
            only(no_rent_in_jail, "a prisoner collects no rent"),
            only(no_buying_first_lap, "nobody gets a deed on their first lap"),
            only(uneven_building && !build_on_landing, "a group need not be built evenly"),
            only(
                build_on_landing,
                "you build only on a street of yours where you have just landed, and need not own its group",
            ),
            only(
                double_ones_bonus > 0,
                format!("a double of ones earns {}", money(double_ones_bonus)),
            ),
            only(no_trading, "players cannot trade"),
            only(must_buy, "whoever lands on a free deed has to buy it"),
            only(no_mortgages, "deeds cannot be mortgaged"),
        ]
    }

    fn of_scripts(&self, scripts: &Scripts) -> Vec<String> {
        let words = Wording::full(self);
        let hooks = |hooks: &Hooks, whose: &str| {
            let used = Moment::ALL.into_iter().filter(|it| !hooks.at(it.0).is_empty());
            Vec::from_iter(
                used.map(|(at, _, when)| format!("{whose}{when}, {}", words.script(hooks.at(at)))),
            )
        };
        let mut all = Vec::from_iter(scripts.counters.iter().map(|it| {
            let whose = if it.is_shared { "all players share" } else { "each player has" };
            let start = words.expr(&it.start);
            format!(
                "{whose} a count of {}, which starts at {start} and stays from {} to {}",
                it.name, it.min, it.max
            )
        }));
        all.extend(hooks(&scripts.hooks, ""));
        let names = listed(scripts.characters.iter().map(|it| match it.text.as_str() {
            "" => printable(&it.name).into_owned(),
            text => format!("{} (\"{}\")", printable(&it.name), printable(text)),
        }));
        let how = if scripts.deals_by_seat { "by seat" } else { "by lot" };
        all.extend(only(!names.is_empty(), format!("the characters are dealt {how}: {names}")));
        for character in &scripts.characters {
            all.extend(hooks(&character.hooks, &format!("as {}, ", printable(&character.name))));
        }
        all.extend(scripts.adjustments.iter().map(|(&(figure, holder), amount)| {
            let scope = match holder {
                Holder::Square(square) => format!("on {}, ", self.label(square)),
                Holder::Group(group) => format!("in {}, ", printable(&self.groups[group].name)),
                Holder::Game => String::new(),
                Holder::Character(it) => {
                    format!("as {}, ", printable(&scripts.characters[it].name))
                }
            };
            let what = match figure {
                Figure::Price => "a deed costs you",
                Figure::HouseCost => "a building costs you",
                Figure::Resale => "for a building the bank pays you",
                Figure::Income => "the rent that you charge is",
                Figure::Rent => "the rent that you pay is",
            };
            format!("{scope}{what} {}", words.money(amount))
        }));
        let limit = counted(scripts.hand_limit as u64, "card");
        all.extend(only(!scripts.kept.is_empty(), format!("a player can keep up to {limit}")));
        all
    }

    fn of_square(&self, id: SquareId) -> Option<String> {
        let (square, words) = (&self.squares[id], Wording::full(self));
        let amounts = |amounts: &[i64]| listed(amounts.iter().map(|&it| self.money_text(it)));
        let deed = square.deed.map(|deed| {
            let (deed, group) = (&self.deeds[deed], self.group_of(deed));
            let (rents, house) = (amounts(&deed.rents), self.money_text(deed.house_cost));
            let rents = match group.kind {
                GroupKind::Street if deed.rents.len() == 1 => format!("a rent of {rents}"),
                GroupKind::Street => {
                    format!("rents of {rents} by its buildings, which cost {house} each")
                }
                GroupKind::Railway => format!("rents of {rents} by the number owned"),
                GroupKind::Utility => {
                    format!("rents of {} times the throw by the number owned", listed(&deed.rents))
                }
            };
            format!(
                "a deed of {} for {}, with {rents}",
                printable(&group.name),
                self.money_text(deed.price)
            )
        });
        let effect = &self.effects[id];
        let verb = if square.is_left_by_entering { "enter" } else { "leave" };
        let mut parts = vec![
            deed,
            (!effect.is_blank()).then(|| words.effect(effect)),
            only(square.is_parking && self.house_rules.jackpot, "collect the jackpot"),
            only(square.holds, "wait here until another token takes your place"),
            square
                .restricts_throws()
                .then(|| format!("{verb} only on a throw of {}", choices(&square.leave_on))),
            square.meeting.map(|it| meeting(it).to_owned()),
        ];
        let throws = self.on_throw.range((id, NamedFaces::MIN)..=(id, NamedFaces::MAX));
        parts.extend(throws.map(|(&(_, faces), effect)| {
            let faces = listed(self.dice.named_faces(faces));
            Some(format!("on throwing {faces} from here, {}", words.effect(effect)))
        }));
        if let Some(junction) = self.paths().map(|paths| &paths.junctions[id]) {
            let is_usual = junction.next.iter().all(|&next| next == self.track.turned(id, 1));
            let next = choices(junction.next.iter().map(|&next| self.label(next)));
            parts.extend([
                junction
                    .enter_if
                    .as_ref()
                    .map(|it| format!("you may step on to it only if {}", words.condition(it))),
                only(junction.stops, "every move forwards stops here"),
                only(
                    !junction.on_pass.is_empty(),
                    format!("in passing forwards, {}", words.script(junction.on_pass)),
                ),
                only(!is_usual, format!("the way leads on to {next}")),
            ]);
        }
        let parts = Vec::from_iter(parts.into_iter().flatten().map(|part| capitalised(&part)));
        (!parts.is_empty()).then(|| format!("{}: {}", self.label(id), parts.join(". ")))
    }

    fn of_decks(&self) -> impl Iterator<Item = String> {
        self.decks.iter().flat_map(move |deck| {
            let (name, words) = (printable(&deck.name), Wording::full(self));
            let order = match deck.order {
                DeckOrder::Random => "each drawn at random from all",
                DeckOrder::Cycle => "drawn in the listed order",
                DeckOrder::Shuffle => "shuffled once a game",
                DeckOrder::Reshuffle => "shuffled whenever they run out",
            };
            let all =
                format!("the deck {name} has {}, {order}", counted(deck.size().into(), "card"));
            let cards = deck.cards.iter().filter(|card| !card.effect.is_blank());
            [all].into_iter().chain(cards.map(move |card| {
                let text = only(!card.text.is_empty(), format!(" \"{}\"", printable(&card.text)));
                let (copies, what) =
                    (counted(card.copies.into(), "card"), words.effect(&card.effect));
                format!("{copies}{} of {name}: {}", text.unwrap_or_default(), capitalised(&what))
            }))
        })
    }
}

fn meeting(meeting: Meeting) -> &'static str {
    match meeting {
        Meeting::Share => "tokens are safe from each other",
        Meeting::Undo => "a token that ends its roll on another goes back",
        Meeting::Swap => "a token that another lands on goes to where that one came from",
        Meeting::SendHome => "a token that another lands on goes back to its start",
        Meeting::Forbid => "no token may move onto a rival's",
    }
}
