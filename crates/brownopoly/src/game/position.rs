//! A file that sets up a game in the middle: "who wins from here?"

use std::io::Read;

use super::state::cards::HeldCard;
use super::state::property::DeedState;
use super::state::switches::{SWITCHES, Switch};
use super::table::Table;
use crate::document::Shape::{self, Either, Flag, Integer, List, Named, Table as Keys, Text};
use crate::document::{Key, Node, Sources, Value};
use crate::encoding::read_unicode;
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{Seat, SquareId};
use crate::limits::{MONEY, REPEATS, ROUNDS, SEATS, SQUARES};
use crate::rules::{Name, Rules};
use crate::text::{choices, counted, folded, printable, quoted};
use crate::turn::{Team, Token};

const FORMAT: i64 = 1;
const MAX_NAME: usize = 40;
const SQUARE: Shape = Either(&Integer(0, SQUARES), &Text);

#[rustfmt::skip]
const POSITION: Shape = Keys(&[&[
    Key::new("format", Integer(1, FORMAT), "the version of this file format"),
    Key::new("to_move", Either(&Integer(1, SEATS as i64), &Text), "the player whose turn comes next, by name or from 1"),
    Key::new("round", Integer(1, ROUNDS as i64), "the round that is being played"),
    Key::new("turns_played", Integer(0, SEATS as i64 - 1), "the turns of this round that are over; by default one for each player listed before `to_move`"),
    Key::new("reversed", Flag, "whether the order of play is reversed, so that each turn goes to the player listed before"),
    Key::new("pot", Integer(0, MONEY), "the jackpot"),
    Key::new("counters", Named(&Integer(-MONEY, MONEY)), "the shared counters, as in { season = 2 }; one that is left out is at its start"),
    Key::new("debt", Keys(&[DEBT]), "what the player to move must now pay, which ends their turn, as in { amount = 600, to = \"Bob\" }"),
    Key::new("players", List(&Keys(&[PLAYER])), "one [[players]] table for each seat"),
]]);

#[rustfmt::skip]
const PLAYER: &[Key] = &[
    Key::new("name", Text, "what advice and pictures call the player, in up to 40 characters; by default \"Player 1\" and so on"),
    Key::new("cash", Integer(-MONEY, MONEY), "the player's cash"),
    Key::new("square", SQUARE, "where the token stands"),
    Key::new("tokens", List(&SQUARE), "where each of several tokens stands; those that are left out are on their route's first square"),
    Key::new("in_jail", Flag, "whether the player is a prisoner"),
    Key::new("missed_throws", Integer(0, REPEATS), "a prisoner's failed throws so far"),
    Key::new("turns_to_miss", Integer(0, REPEATS), "the turns that the player has yet to sit out"),
    Key::new("held", Flag, "whether the square holds the token; write `false` for one that has just been set free"),
    Key::new("jail_cards", Integer(0, 100), "cards held that free from jail"),
    Key::new("first_lap", Flag, "whether the player has yet to pass square 0"),
    Key::new("laps", Integer(0, ROUNDS as i64), "how often the player has reached or passed square 0, for rules that read `laps`"),
    Key::new("counters", Named(&Integer(-MONEY, MONEY)), "the player's counters, as in { stars = 2 }; one that is left out is at its start"),
    Key::new("hand", List(&Text), "the cards with `keep` that the player holds, each by its text"),
    Key::new("character", Text, "the name of the player's character"),
    Key::new("deeds", List(&Either(&SQUARE, &Keys(&[DEED]))), "what the player owns, each as a square or as a table such as { square = \"Baltic\", houses = 2 }"),
];

#[rustfmt::skip]
const DEBT: &[Key] = &[
    Key::new("amount", Integer(1, MONEY), "the whole payment, of which the player's cash may cover some"),
    Key::new("to", Either(&Integer(1, SEATS as i64), &Text), "the player who gets it, by name or from 1; by default it is the bank, or any jackpot"),
];

#[rustfmt::skip]
const DEED: &[Key] = &[
    Key::new("square", SQUARE, "the deed's square"),
    Key::new("houses", Integer(0, 4), "its houses, and for a hotel write `hotel = true`"),
    Key::new("hotel", Flag, "whether it has a hotel"),
    Key::new("mortgaged", Flag, "whether it is mortgaged"),
];

/// Where a game starts from. It is checked against the rules when a game is set up.
#[derive(Clone, Debug)]
pub struct Position {
    name: String,
    text: String,
    /// The file's keys alone, without its comments and its layout.
    pub(crate) content: String,
    /// Each player's, or else "Player 1" and so on.
    pub(crate) names: Vec<String>,
}

impl Position {
    /// Reads a position file, which messages call `name`.
    pub fn read(name: &str, input: impl Read) -> Result<Self> {
        let text = read_unicode(name, input)?;
        let mut sources = Sources::default();
        let root = POSITION.read(name, &text, FORMAT, &mut sources);
        let names = root.as_ref().map_or(Vec::new(), |root| names(root, &mut sources));
        let (root, _) = sources.finish(root, ErrorKind::Input)?;
        Ok(Self { name: name.to_owned(), text, content: root.to_toml(), names })
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.names.len()
    }

    /// The seat of the player with this name in any letter case, or else with this number from 1.
    pub fn find_player(&self, name: &str) -> Result<usize> {
        let named = self.names.iter().position(|own| folded(own) == folded(name.trim()));
        let numbered = (1..=self.players()).position(|number| name.trim() == number.to_string());
        named.or(numbered).ok_or_else(|| {
            Error::input(format!(
                "{} has no player {}. Give {}, or a number from 1 to {}",
                self.name,
                quoted(name),
                choices(self.names.iter().map(|name| quoted(name))),
                self.players()
            ))
        })
    }

    /// Refuses a position that is silent on something which these rules make a difference of.
    /// At a real table no default would be right.
    pub fn check_is_complete(&self, rules: &Rules) -> Result<()> {
        let mut sources = Sources::default();
        let root = POSITION.read(&self.name, &self.text, FORMAT, &mut sources);
        let root = root.expect("it was parsed before");
        let players = root.get("players").map_or(&[][..], Node::items);
        let says = |key: &str| players.iter().any(|player| player.get(key).is_some());
        let own_deeds = |it: &Node| it.get("deeds").is_some_and(|deeds| !deeds.items().is_empty());
        // Under that ban, only a player who is past the first lap can have bought a deed.
        let may_be_banned = rules.house_rules.no_buying_first_lap
            && !(rules.deal.deeds == 0 && players.iter().all(own_deeds));
        let unsaid =
            SWITCHES.iter().find(|it| (it.is_part_of)(rules) && root.get(it.key).is_none());
        let reads = |name| rules.scripts.as_ref().is_some_and(|scripts| scripts.reads(name));
        let draws_lots =
            rules.scripts.as_ref().is_some_and(|it| !it.characters.is_empty() && !it.deals_by_seat);
        let missing = match rules.goal.rounds {
            Some(last) if root.get("round").is_none() => format!(
                "which round is being played, and the game ends after round {last}. Add a first line such as `round = {}`",
                last.div_ceil(2)
            ),
            _ if (rules.has_speed_die || may_be_banned) && !says("first_lap") => format!(
                "who is still on the first lap, which matters to {}. Give each player `first_lap = true` or `first_lap = false`",
                if may_be_banned { "buying" } else { "the speed die" }
            ),
            _ if reads(Name::Round) && root.get("round").is_none() => {
                "which round is being played, and the rules depend on it. Add a first line such as `round = 3`".to_owned()
            }
            _ if reads(Name::Laps) && !says("laps") => {
                "how many laps the players have made, and the rules depend on it. Give each player `laps`".to_owned()
            }
            _ if draws_lots && !players.iter().all(|player| player.get("character").is_some()) => {
                "who has which character. Give each player a `character`".to_owned()
            }
            _ if let Some(Switch { key, text, .. }) = unsaid => format!(
                "whether {}. Add a first line `{key} = true` or `{key} = false`",
                text.to_lowercase()
            ),
            _ => return Ok(()),
        };
        Err(Error::input(format!("{} does not say {missing}", self.name)))
    }

    pub(super) fn set_up(&self, table: &mut Table) -> Result<()> {
        if self.players() != table.players().len() {
            let name = &self.name;
            let own = self.players();
            let wanted = table.players().len();
            return Err(Error::input(format!(
                "{name} has {own} [[players]], and the game has {wanted}"
            )));
        }
        let mut sources = Sources::default();
        let root = POSITION
            .read(&self.name, &self.text, FORMAT, &mut sources)
            .expect("it was parsed before");
        for (seat, player) in root.get("players").map_or(&[][..], Node::items).iter().enumerate() {
            seat_player(table, Seat::new(seat), player, &mut sources);
            table.set_up_belongings(Some(Seat::new(seat)), player, &mut sources);
        }
        table.set_up_belongings(None, &root, &mut sources);
        let rules = table.rules.clone();
        table.state_mut().stand_for_leaders(&rules);
        let mover = match root.text("to_move") {
            Some(name) => self.find_player(name).unwrap_or(SEATS),
            None => root.integer("to_move").unwrap_or(1) as usize - 1,
        };
        let last_round = table.rules.last_round.min(table.state().turn.max_rounds);
        let turn = &mut table.state_mut().turn;
        turn.start_with(Seat::new(mover));
        turn.round = root.integer("round").unwrap_or(1) as u32;
        if turn.round > last_round {
            let message = format!("the game stops after round {last_round}");
            sources.error(root.place_of("round"), message, "lower it, or allow more rounds");
        }
        if mover >= self.players() {
            sources.error(
                root.place_of("to_move"),
                "there is no such player",
                "give a name, or a number from 1",
            );
        }
        set_up_round(table, &root, &mut sources);
        table.state_mut().pot = root.integer("pot").unwrap_or(0);
        if table.pot() > 0 && !table.rules.house_rules.jackpot {
            sources.error(
                root.place_of("pot"),
                "these rules have no jackpot",
                "set `house_rules.jackpot`, or remove it",
            );
        }
        table.state_mut().bank = table.state().balancing_bank();
        if root.get("debt").is_some() && !table.rules.has_money() {
            sources.error(root.place_of("debt"), "these rules have no money", "remove the debt");
        }
        let debt = root.get("debt").and_then(|node| self.debt(node, mover, &mut sources));
        sources.finish(Some(()), ErrorKind::Input)?;
        if let Some(violation) = table.violation() {
            return Err(Error::input(violation).at(&self.name));
        }
        debt.into_iter().for_each(|(amount, to)| table.end_roll_with_debt(amount, to));
        Ok(())
    }

    /// The amount, and the player who gets it.
    fn debt(
        &self,
        node: &Node,
        mover: usize,
        sources: &mut Sources,
    ) -> Option<(i64, Option<Seat>)> {
        let name =
            node.integer("to").map(|it| it.to_string()).or(node.text("to").map(str::to_owned));
        let is_the_bank = |name: &String| {
            self.find_player(name).is_err()
                && ["bank", "the bank"].contains(&&*name.trim().to_lowercase())
        };
        let to = name
            .filter(|name| !is_the_bank(name))
            .map(|name| self.find_player(&name).ok().filter(|&seat| seat != mover));
        if to == Some(None) {
            let others =
                self.names.iter().enumerate().filter(|it| it.0 != mover).map(|it| quoted(it.1));
            let help = format!("give {}, or leave it out for the bank", choices(others));
            sources.error(node.place_of("to"), "this is none of the other players", help);
        }
        if node.get("amount").is_none() {
            sources.error(
                node.place,
                "a debt needs an `amount`",
                "write it like `debt = { amount = 600 }`",
            );
        }
        Some((node.integer("amount")?, to.flatten().map(Seat::new)))
    }
}

/// Sets the switches, and how far the round has come.
fn set_up_round(table: &mut Table, root: &Node, sources: &mut Sources) {
    let (rules, players) = (table.rules.clone(), table.players().len());
    for key in SWITCHES.iter().map(|switch| switch.key) {
        if root.flag(key) == Some(true) && !rules.turn_on(key, table.state_mut()) {
            sources.error(root.place_of(key), "that cannot happen under these rules", "remove it");
        }
    }
    match root.integer("turns_played").map(|turns| turns as usize) {
        Some(turns) if turns >= players => {
            let message = format!("a round is over after {players} turns");
            sources.error(root.place_of("turns_played"), message, "lower it");
        }
        Some(turns) => table.state_mut().turn.clock = Seat::new(turns),
        None => {}
    }
}

fn names(root: &Node, sources: &mut Sources) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (number, player) in (1..).zip(root.get("players").map_or(&[][..], Node::items)) {
        let written = player.text("name").map(str::trim).filter(|name| !name.is_empty());
        let name = written.map_or(format!("Player {number}"), |name| printable(name).into_owned());
        let is_taken = names.iter().take(SEATS).any(|other| folded(other) == folded(&name));
        if is_taken || name.chars().count() > MAX_NAME {
            let help =
                format!("give each player a name of their own, of up to {MAX_NAME} characters");
            let message = if is_taken { "this name is taken" } else { "this name is too long" };
            sources.error(player.place_of("name"), message, help);
        }
        names.push(name);
    }
    names
}

fn find_square(table: &Table, node: &Node, sources: &mut Sources) -> Option<SquareId> {
    let name =
        node.as_integer().map(|index| index.to_string()).or(node.as_text().map(str::to_owned));
    let found = name.map_or_else(
        || Err(Error::input("a deed needs a `square`")),
        |name| table.rules.find_square(&name),
    );
    found
        .inspect_err(|error| {
            sources.error(node.place, error.message(), "give a square's name or index")
        })
        .ok()
        .map(SquareId::new)
}

/// Reads a player's `square` or `tokens`, and gives the square of the first.
fn place_tokens(
    table: &mut Table,
    seat: Seat,
    node: &Node,
    sources: &mut Sources,
) -> Option<SquareId> {
    let rules = table.rules.clone();
    let listed = node.get("tokens").map_or(&[][..], Node::items);
    let key = if node.get("tokens").is_some() { "tokens" } else { "square" };
    if node.get("square").is_some() && (key == "tokens" || rules.tokens() > 1) {
        let help = "list all of a player's squares, as in `tokens = [3, 12]`";
        sources.error(node.place_of("square"), "`tokens` takes the place of `square` here", help);
    } else if listed.len() > rules.tokens() {
        let message = format!("a player has {}", counted(rules.tokens() as u64, "token"));
        sources.error(node.place_of(key), message, "list one square for each");
    }
    let is_free = node.flag("in_jail") != Some(true) && node.get("missed_throws").is_none();
    let teams = table.state().teams.clone();
    let route = teams.as_ref().map(|teams| teams.route(&rules, seat));
    let mut squares = Vec::new();
    for item in listed.iter().chain(node.get("square")).take(rules.tokens()) {
        let Some(at) = find_square(table, item, sources) else { continue };
        let step = route.map(|route| route.step_of(at));
        let is_start = rules.starts.values().contains(&at) || step == Some(Some(0));
        let along = (teams.as_ref().map(|teams| teams.route_id(seat)), 0);
        let moves_on = rules.target(at, rules.effects[at].action, along).is_some()
            && !rules.may_rest_anywhere();
        let label = rules.label(at);
        if step == Some(None) {
            let message = format!("{label} is not on this player's route");
            sources.error(item.place, message, "choose another square");
        } else if (route.is_none() && rules.goal.is_reached_on(at))
            || (moves_on && is_free && !is_start)
        {
            sources.error(
                item.place,
                format!("no token waits on {label}"),
                "choose another square",
            );
        } else {
            squares.push(at);
        }
    }
    squares.extend(rules.jail.square.filter(|_| !is_free && squares.is_empty()));
    if let Some((teams, route)) = table.state_mut().teams.as_mut().zip(route) {
        let placed = squares.iter().filter_map(|&square| route.step_of(square));
        let steps = Vec::from_iter(placed.chain(teams.of(seat).steps()).take(rules.tokens()));
        teams.all[seat.index()] = Team::of(steps);
        if teams.have_finished(&rules, seat) {
            let message = "this player has finished, so the game is over";
            sources.error(node.place_of(key), message, "leave a token on its way");
        }
    }
    squares.first().copied()
}

fn seat_player(table: &mut Table, seat: Seat, node: &Node, sources: &mut Sources) {
    let rules = table.rules.clone();
    let square = place_tokens(table, seat, node, sources);
    let player = &mut table.state_mut().players[seat];
    let in_jail = node.flag("in_jail").unwrap_or(node.get("missed_throws").is_some());
    player.cash = node.integer("cash").unwrap_or(player.cash);
    player.has_lapped = node.flag("first_lap") != Some(true);
    let start = rules.starts.of(seat);
    let at = square.unwrap_or(start);
    let missed_throws = node.integer("missed_throws").unwrap_or(0) as u16;
    player.token = Token {
        jail_attempt: if in_jail { 1 + missed_throws } else { 0 },
        is_held: node.flag("held").unwrap_or(rules.squares[at].holds && !in_jail && at != start),
        turns_to_miss: node.integer("turns_to_miss").unwrap_or(0) as u16,
        ..Token::on(at)
    };
    if player.token.turns_to_miss > rules.most_turns_to_miss() {
        let message = match rules.most_turns_to_miss() {
            0 => "nobody misses a turn under these rules".to_owned(),
            most => format!("under these rules nobody has more than {most} to miss"),
        };
        sources.error(node.place_of("turns_to_miss"), message, "lower it");
    }
    if in_jail && missed_throws >= rules.jail.attempts {
        let message =
            format!("too many attempts: a prisoner leaves on throw {}", rules.jail.attempts);
        sources.error(
            node.place_of("missed_throws"),
            message,
            "count only the throws that have failed",
        );
    }
    if !in_jail && missed_throws > 0 {
        sources.error(
            node.place_of("missed_throws"),
            "only a prisoner misses throws",
            "set `in_jail = true`",
        );
    }
    for _ in 0..node.integer("jail_cards").unwrap_or(0) {
        let mut cards = rules
            .decks
            .iter_enumerated()
            .flat_map(|(deck, all)| (0..).zip(&all.cards).map(move |(card, it)| (deck, card, it)));
        let held = |deck, card| {
            table
                .state()
                .cards
                .held
                .iter()
                .filter(|held| (held.deck, held.card) == (deck, card))
                .count()
        };
        let Some((deck, card, _)) = cards.find(|&(deck, card, it)| {
            it.effect.is_jail_card() && held(deck, card) < it.copies as usize
        }) else {
            sources.error(
                node.place_of("jail_cards"),
                "the decks do not have so many jail cards",
                "lower it",
            );
            break;
        };
        table.state_mut().cards.hold(HeldCard { holder: seat, deck, card });
    }
    for deed in node.get("deeds").map_or(&[][..], Node::items) {
        let named = if matches!(deed.value, Value::Table(_)) {
            deed.get("square").unwrap_or(deed)
        } else {
            deed
        };
        let Some(square) = find_square(table, named, sources) else { continue };
        let houses = deed.integer("houses").unwrap_or(0) as u8;
        let has_hotel = deed.flag("hotel") == Some(true);
        let level = if has_hotel { rules.hotel_level() } else { houses };
        let state = DeedState {
            owner: Some(seat),
            level,
            is_mortgaged: deed.flag("mortgaged") == Some(true),
        };
        let cause = match rules.squares[square].deed {
            None => "is no deed",
            Some(id) if table.deed_state(id).owner.is_some() => "is listed twice",
            Some(_) if has_hotel && houses > 0 => "cannot have both houses and a hotel",
            Some(_) if houses >= rules.hotel_level() => {
                "has more houses than `buildings.houses_per_hotel` allows"
            }
            Some(_) if !table.buildings_left().covers(rules.buildings_at(level)) => {
                "needs more buildings than the bank has left"
            }
            Some(id) => {
                table.set_up_deed(id, state);
                continue;
            }
        };
        sources.error(
            named.place,
            format!("{} {cause}", rules.label(square)),
            "change or remove it",
        );
    }
}
