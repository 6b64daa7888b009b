//! Resolves the names in a rules file, and holds what its effects add to the rules as they are read.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, TiVec};

use super::expression::Vocabulary;
use crate::document::{Node, Place, Sources, Value};
use crate::ids::{ChoiceId, DeckId, GroupId, SquareId};
use crate::limits;
use crate::rules::{ChoiceOption, Expr, Group, Scripts, Square};
use crate::text::{choices, quoted, suggestion};

/// What a file's references can point at.
pub(super) struct Names<'a> {
    squares: &'a [Square],
    /// The first square of each name, and whether another shares it.
    square_by_name: FxHashMap<&'a str, (SquareId, bool)>,
    pub(super) groups: Lookup<'a>,
    decks: Lookup<'a>,
    /// Whether `jail.square` is written, be it right or wrong.
    has_jail: bool,
    /// A faulty `size` or `squares` leaves the board unknown, and references cannot be judged.
    pub(super) board_is_known: bool,
    /// Those of the effects that have been read.
    pub(super) choices: RefCell<TiVec<ChoiceId, Vec<ChoiceOption>>>,
    pub(super) words: Vocabulary<'a>,
    /// Whether the rules have scripts, so that every choice is to be one.
    pub(super) has_scripts: bool,
    /// The parts of those that effects have given so far.
    pub(super) scripts: RefCell<Scripts>,
    pub(super) conditions: RefCell<Vec<(Expr, Place)>>,
    /// A move or a draw under `who`, or at one of the moments of a turn.
    pub(super) move_outside_a_roll: Cell<Option<Place>>,
}

pub(super) struct Lookup<'a> {
    names: Vec<&'a str>,
    index: FxHashMap<&'a str, usize>,
}

impl<'a> Lookup<'a> {
    fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.collect();
        Self { index: names.iter().copied().zip(0..).collect(), names }
    }

    pub(super) fn find<Id: From<usize>>(
        &self,
        noun: &str,
        node: &Node,
        sources: &mut Sources,
    ) -> Option<Id> {
        let name = node.as_text()?;
        let found = self.index.get(name).copied();
        if found.is_none() {
            let help = sources.has_room().then(|| suggestion(name, self.names.iter().copied()));
            let message = format!("there is no {noun} {}", quoted(name));
            sources.error(node.place, message, help.unwrap_or_default());
        }
        found.map(Id::from)
    }
}

impl<'a> Names<'a> {
    pub(super) fn new(
        root: &'a Node,
        squares: &'a TiSlice<SquareId, Square>,
        groups: &'a TiSlice<GroupId, Group>,
        has_scripts: bool,
    ) -> Self {
        let mut square_by_name = FxHashMap::default();
        for (index, square) in
            squares.iter_enumerated().filter(|(_, square)| !square.name.is_empty())
        {
            let entry = square_by_name.entry(square.name.as_str());
            entry.and_modify(|(_, shared)| *shared = true).or_insert((index, false));
        }
        let decks = root.get("decks").map_or(&[][..], Node::entries);
        let keys = |key, most| {
            let entries = root.get(key).map_or(&[][..], Node::entries);
            entries.iter().take(most).map(|entry| entry.key.as_str()).collect()
        };
        let is_sound = |key| !root.get(key).is_some_and(Node::is_rejected);
        Self {
            squares: &squares.raw,
            square_by_name,
            groups: Lookup::new(groups.iter().map(|group| group.name.as_str())),
            decks: Lookup::new(decks.iter().map(|entry| entry.key.as_str())),
            has_jail: root.get("jail.square").is_some() || !is_sound("jail"),
            board_is_known: root.get("squares").is_some()
                && is_sound("squares")
                && is_sound("size"),
            choices: RefCell::default(),
            words: Vocabulary {
                counters: keys("counters", limits::COUNTERS),
                groups: groups.iter().map(|group| group.name.as_str()).collect(),
                characters: keys("characters", limits::CHARACTERS),
            },
            has_scripts,
            scripts: RefCell::default(),
            conditions: RefCell::default(),
            move_outside_a_roll: Cell::default(),
        }
    }

    pub(super) fn square(&self, node: &Node, sources: &mut Sources) -> Option<SquareId> {
        let last = self.squares.len() - 1;
        let (message, help) = match &node.value {
            _ if !self.board_is_known => return None,
            Value::Integer(index) if *index as usize <= last => {
                return Some(SquareId::new(*index as usize));
            }
            Value::Integer(index) => {
                (format!("there is no square {index}"), format!("the squares run from 0 to {last}"))
            }
            Value::Text(name) => match self.square_by_name.get(name.as_str()) {
                Some(&(index, false)) => return Some(index),
                _ if !sources.has_room() => Default::default(),
                Some(_) => {
                    let shared = (0..=last).filter(|&at| self.squares[at].name == *name);
                    let help = format!("give an index instead: {}", choices(shared));
                    (format!("several squares are called {}", quoted(name)), help)
                }
                None => {
                    let names = self.squares.iter().map(|square| square.name.as_str());
                    let help = match name.parse::<u32>() {
                        Ok(_) => "write an index without quotes".to_owned(),
                        Err(_) => suggestion(name, names.filter(|name| !name.is_empty())),
                    };
                    (format!("there is no square {}", quoted(name)), help)
                }
            },
            _ => return None,
        };
        sources.error(node.place, message, help);
        None
    }

    pub(super) fn find_deck(&self, node: &Node, sources: &mut Sources) -> Option<DeckId> {
        self.decks.find("deck", node, sources)
    }

    /// Reports `node`, which sends a player to jail, if the rules have none.
    pub(super) fn require_jail(&self, node: &Node, sources: &mut Sources) {
        if !self.has_jail {
            let help = "say where jailed tokens stand, with `square` under [jail]";
            sources.error(node.place, "this jails a player, but there is no `jail.square`", help);
        }
    }
}
