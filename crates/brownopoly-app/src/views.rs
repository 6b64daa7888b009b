//! A table as plain data, for a front end that draws it.

use brownopoly::{Commentary, CounterView, DeedView, SwitchView, Table};
use serde::Serialize;

/// All that the players can see.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableView<'a> {
    /// The round, from 1.
    pub round: u32,
    /// The seat whose turn it is.
    pub mover: usize,
    /// By seat.
    pub players: Vec<PlayerView>,
    /// In board order.
    pub deeds: Vec<DeedView<'a>>,
    /// The houses and the hotels that the bank has.
    pub supply: [u32; 2],
    /// The jackpot.
    pub pot: i64,
    /// The facts that are on or off, under rules that have any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub switches: Vec<SwitchView>,
    /// The counters that all players share.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub counters: Vec<CounterView>,
}

/// One player, as all can see them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "the fields are those of the library's `Player`")]
pub struct PlayerView {
    pub name: String,
    pub cash: i64,
    pub net_worth: i64,
    pub square: usize,
    /// The squares of their tokens, under rules with several or with routes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub tokens: Vec<usize>,
    /// The route that they take then, by its place in the rules' list.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub route: Option<usize>,
    pub in_jail: bool,
    pub is_bankrupt: bool,
    pub is_held: bool,
    pub turns_to_miss: u32,
    pub jail_cards: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub counters: Vec<CounterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub hand: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub character: Option<String>,
}

impl<'a> TableView<'a> {
    pub(crate) fn of(table: &'a Table, names: &[String]) -> Self {
        let words = Commentary::new(table, names);
        let players = table.players().iter().enumerate().map(|(seat, player)| PlayerView {
            name: words.name(seat),
            cash: player.cash(),
            net_worth: table.net_worth(seat).unwrap_or_default(),
            square: player.square(),
            tokens: table.route(seat).map_or(Vec::new(), |_| table.tokens(seat)),
            route: table.route(seat),
            in_jail: player.in_jail(),
            is_bankrupt: player.is_bankrupt(),
            is_held: player.is_held(),
            turns_to_miss: player.turns_to_miss(),
            jail_cards: table.jail_cards(seat),
            counters: table.counters(Some(seat)),
            hand: table.hand(seat),
            character: table.character(seat).map(str::to_owned),
        });
        Self {
            round: table.round(),
            mover: table.mover(),
            players: players.collect(),
            deeds: table.deeds().collect(),
            supply: table.supply(),
            pot: table.pot(),
            switches: table.switches().collect(),
            counters: table.counters(None),
        }
    }
}
