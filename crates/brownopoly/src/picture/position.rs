//! The tokens, owners and buildings of a position, on top of a heat map.

use super::element::{Element, element, label, rect};
use super::fit::{shortened, width};
use super::scale::hex;
use super::style::Style;
use crate::commentary::Commentary;
use crate::error::Result;
use crate::game::{DeedView, Position, Table};
use crate::ids::SquareId;
use crate::limits::{ROUNDS, SEATS};
use crate::rules::{HOTEL, Rules};
use crate::text::{counted, listed};

/// Okabe and Ito's colours, which colour-blind readers can tell apart, a little darkened for white figures.
pub(crate) const SEAT_COLOURS: [u32; SEATS] =
    [0xc44e00, 0x0064a0, 0x007a5a, 0xa8507f, 0x9c6b00, 0x222222, 0x3579a3, 0x6b6b6b];
const RADIUS: f64 = 12.0;
const LINE: f64 = 34.0;

pub(super) struct Pieces {
    table: Table,
    names: Vec<String>,
}

impl Pieces {
    pub(super) fn new(rules: &Rules, position: &Position) -> Result<Self> {
        let table = Table::opening(rules, position.players(), ROUNDS, Some(position))?;
        Ok(Self { table, names: position.names.clone() })
    }

    pub(super) fn of_table(table: &Table) -> Self {
        let words = Commentary::new(table, &[]);
        let names = (0..table.players().len()).map(|seat| words.name(seat)).collect();
        Self { table: table.clone(), names }
    }

    fn owned(&self, square: usize) -> Option<(usize, DeedView<'_>)> {
        let deed = self.table.deeds().find(|deed| deed.square == square)?;
        Some((deed.owner?, deed))
    }

    /// The seat of each token on a square.
    fn tokens(&self, square: usize) -> impl Iterator<Item = usize> {
        let here = move |seat| {
            self.table.tokens(seat).into_iter().filter(move |&on| on == square).map(move |_| seat)
        };
        (0..self.names.len()).flat_map(here)
    }

    /// Whose a square is and what stands on it, if it is anybody's.
    pub(super) fn note(&self, square: usize) -> Option<String> {
        let (owner, deed) = self.owned(square)?;
        let state = match deed.level {
            _ if deed.mortgaged => ", mortgaged".to_owned(),
            0 => String::new(),
            HOTEL => ", hotel".to_owned(),
            houses => format!(", {}", counted(houses.into(), "house")),
        };
        Some(format!("{}{state}", self.names[owner]))
    }

    /// A square's tokens, owner and buildings, as marks for a narrow cell of the terminal.
    pub(super) fn marks(&self, square: usize) -> Option<String> {
        let mut marks: String = self.tokens(square).map(|seat| format!("@{}", seat + 1)).collect();
        if let Some((owner, deed)) = self.owned(square) {
            marks += &format!("#{}", owner + 1);
            marks += &match deed.level {
                _ if deed.mortgaged => "m".to_owned(),
                0 => String::new(),
                HOTEL => "H".to_owned(),
                houses => format!("+{houses}"),
            };
        }
        Some(marks).filter(|marks| !marks.is_empty())
    }

    /// A line for each player.
    pub(super) fn players(&self) -> Vec<String> {
        let rules = self.table.rules();
        let line = |(seat, name): (usize, &String)| {
            let player = &self.table.players()[seat];
            let place = if player.in_jail() {
                match player.token.jail_attempt - 1 {
                    0 => "in jail".to_owned(),
                    missed => format!("in jail after {}", counted(missed.into(), "throw")),
                }
            } else {
                let tokens = self.table.tokens(seat);
                let on = tokens.chunk_by(|a, b| a == b).map(|same| {
                    let count =
                        if tokens.len() > 1 { format!("{} ", same.len()) } else { String::new() };
                    format!("{count}on {}", rules.label(SquareId::new(same[0])))
                });
                listed(on)
            };
            let cards = match self.table.jail_cards(seat) as u64 {
                0 => String::new(),
                cards => format!(", {}", counted(cards, "jail card")),
            };
            let is_mover = seat == self.table.mover();
            let switches = self.table.switches().filter(|it| it.is_on && is_mover);
            let switches = String::from_iter(switches.map(|it| format!(". {}", it.text)));
            let turn = if is_mover { ", to move" } else { "" };
            let own = String::from_iter(
                self.table.belongings(Some(seat)).iter().map(|it| format!(", {it}")),
            );
            let shared = self.table.belongings(None).into_iter().filter(|_| is_mover);
            let switches =
                switches + &String::from_iter(shared.map(|it| format!(". Shared: {it}")));
            let shows_cash = !(rules.has_teams() || rules.scripts.is_some()) || rules.has_money();
            let cash =
                if shows_cash { rules.money_text(player.cash()) + ", " } else { String::new() };
            format!("{name}: {cash}{place}{cards}{own}{turn}{switches}")
        };
        self.names.iter().enumerate().map(line).collect()
    }

    /// A square's frame in its owner's colour, its buildings and its tokens.
    pub(super) fn on_square(&self, square: usize, [x, y, w, h]: [f64; 4]) -> Element {
        let mut pieces = element("g");
        if let Some((owner, deed)) = self.owned(square) {
            let frame = rect([x + 3.0, y + 3.0, w - 6.0, h - 6.0])
                .set("fill", "none")
                .stroke(&hex(SEAT_COLOURS[owner]), 5)
                .set_if(deed.mortgaged, "stroke-dasharray", "7 6");
            let (count, length, colour) = if deed.level == HOTEL {
                (1, 28.0, "#d7191c")
            } else {
                (deed.level, 11.0, "#1a9641")
            };
            let building = |at: u8| {
                let place = [x + 6.0 + 14.0 * f64::from(at), y - 3.0, length, 12.0];
                rect(place).set("fill", colour).set("stroke", "#ffffff")
            };
            pieces = pieces.child(frame).children((0..count).map(building));
        }
        let seats = Vec::from_iter(self.tokens(square));
        if self.table.rules.has_teams() {
            // A row for each player, over the square's lettering.
            let teams = Vec::from_iter(seats.chunk_by(|a, b| a == b));
            let spread = |at: usize, count: usize, room: f64| {
                let step = (2.0 * RADIUS + 2.0).min((room - 2.0 * RADIUS) / count as f64);
                room / 2.0 + step * (at as f64 - (count - 1) as f64 / 2.0)
            };
            let rows = teams.iter().enumerate().flat_map(|(row, team)| {
                let y = y + spread(row, teams.len(), h);
                (0..team.len()).map(move |at| token(team[at], x + spread(at, team.len(), w), y))
            });
            return pieces.children(rows);
        }
        let step = (2.0 * RADIUS).min((h - 2.0 * RADIUS) / seats.len().max(1) as f64);
        let at =
            |(place, seat)| token(seat, x + w - RADIUS + 4.0, y + RADIUS + step * place as f64);
        pieces.children(seats.into_iter().enumerate().map(at))
    }

    /// The players' lines below the board, and where those end.
    pub(super) fn key(&self, top: f64, room: f64) -> (Element, f64) {
        let line = |(seat, text): (usize, String)| {
            let y = top + LINE * seat as f64;
            let text = shortened(&text, (room - 36.0) / 22.0, width);
            [
                token(seat, RADIUS, y + 4.0),
                label(36.0, y + 12.0, 22.0, "start", text).style(Style::Ink),
            ]
        };
        let lines = self.players().into_iter().enumerate().flat_map(line);
        (element("g").children(lines), top + LINE * self.names.len() as f64 + 8.0)
    }
}

fn token(seat: usize, x: f64, y: f64) -> Element {
    let disc = element("circle").at(["cx", "cy", "r"], [x, y, RADIUS]);
    let number = label(x, y + 6.0, 17.0, "middle", (seat + 1).to_string());
    element("g")
        .child(disc.fill(SEAT_COLOURS[seat]).stroke("#ffffff", 2))
        .child(number.fill(0xffffff).bold())
}
