//! Lists the blocks of a race, and compiles the moves from each by running the interpreter.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::key::Key;
use super::listed::{Listed, Listing, Onward};
use super::numbering::{Address, Numbering, State, outcomes};
use super::size::{MAX_BLOCKS, MAX_LINKS, MAX_POSITIONS, too_large};
use crate::error::Result;
use crate::exact::Outcomes;
use crate::explore::{Explored, Found, Limit, Process};
use crate::graph::Graph;
use crate::ids::Seat;
use crate::parallel::Pool;
use crate::progress::Monitor;
use crate::turn::{Due, Next, Race};

/// The blocks that one thread compiles at a time.
const BLOCKS_PER_JOB: usize = 16;

/// One option after one outcome of chance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link(u32);

impl Link {
    const LAST: u32 = 1 << 10;

    fn new(exit: usize, rank: u16) -> Self {
        Self((exit as u32) << 11 | u32::from(rank))
    }

    /// Its place among the [exits](Blocks::exits) of its block.
    #[inline(always)]
    pub(super) fn exit(self) -> usize {
        (self.0 >> 11) as usize
    }

    /// The rank of the mover's private tokens afterwards.
    #[inline(always)]
    pub(super) fn rank(self) -> usize {
        (self.0 % Self::LAST) as usize
    }

    /// Whether the options after its outcome end with it.
    #[inline(always)]
    pub(super) fn is_last(self) -> bool {
        self.0 & Self::LAST != 0
    }
}

const _: () = assert!(super::private::MAX_RANKS <= Link::LAST as usize);

/// How play comes from one block to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Exit {
    /// The turns that end on the way.
    pub(super) turns: u16,
    pub(super) then: Then,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Then {
    SameMover,
    OtherMover,
    MoverWins,
    /// The player in this seat, who is not the mover.
    OtherWins(u8),
    NobodyWins,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The ranks of the mover, and of the player who waits.
    pub(super) ranks: [u16; 2],
    pub(super) mover: Seat,
    /// Its place in [`Blocks::chances`].
    pub(super) chances: u16,
    /// How far its tokens have come, which play mostly raises.
    pub(super) progress: u32,
    /// Its place in [`Blocks::programs`].
    pub(super) program: u32,
}

impl Block {
    pub(super) fn positions(&self) -> usize {
        usize::from(self.ranks[0]) * usize::from(self.ranks[1])
    }
}

pub(super) struct Blocks {
    pub(super) keys: Vec<Key>,
    pub(super) all: Vec<Block>,
    /// An edge for each exit. One that ends the game leads back to its own block.
    pub(super) graph: Graph,
    exits: Vec<Exit>,
    /// For each rank of a block's mover and each outcome, the options. Many blocks have the same.
    pub(super) programs: IndexSet<Box<[Link]>, FxBuildHasher>,
    /// The chances of a decision's one outcome, of the throws, and of each deck's cards.
    pub(super) chances: Vec<Vec<f64>>,
}

impl Blocks {
    /// All that can follow from some positions.
    pub(super) fn of(
        numbering: &Numbering,
        starts: &[Key],
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let outcomes = outcomes(&numbering.rules)?;
        let all = outcomes.chances::<f64>();
        let decks = numbering.rules.decks.keys().map(|deck| Next::Card(deck, Default::default()));
        let of_chance =
            [Next::Rest(None)].into_iter().chain(decks).map(|next| all.of(next).to_vec());
        let chances = [vec![1.0]].into_iter().chain(of_chance).collect();
        let compiler = Compiler { numbering, outcomes };
        let mut compile = |keys: &[Key]| Ok(Some(pool.run(|| compiler.compile_all(keys, pool))));
        Ok(Self { chances, ..Self::explore(&mut compile, starts, MAX_BLOCKS, monitor)? })
    }

    /// All that can follow from some positions of a game that lists them itself, up to so many.
    pub(super) fn of_listing(
        (listing, most): (&mut dyn Listing, u64),
        starts: &[Key],
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let mut compile = |keys: &[Key]| {
            let listed = listing.list(keys, pool)?;
            Ok(listed.map(|all| all.into_iter().zip(keys).map(Compiled::of_listed).collect()))
        };
        let blocks = Self::explore(&mut compile, starts, most, monitor)?;
        Ok(Self { chances: listing.chances(), ..blocks })
    }

    /// Leaves the chances empty.
    fn explore(
        compile: Compile<'_>,
        starts: &[Key],
        most: u64,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let blocks = Self {
            keys: Vec::new(),
            all: Vec::new(),
            graph: Graph::new(),
            exits: Vec::new(),
            programs: IndexSet::default(),
            chances: Vec::new(),
        };
        let mut process = AllBlocks {
            compile,
            ready: VecDeque::new(),
            blocks,
            positions: 0,
            links: 0,
            fits: Ok(true),
        };
        let limit = Limit { states: most as usize, edges: MAX_LINKS as usize };
        match (Explored::of(&mut process, starts.iter().copied(), limit, monitor)?, process.fits?) {
            (Some(Explored { states, graph, .. }), true) => {
                Ok(Self { keys: states, graph, ..process.blocks })
            }
            _ => Err(too_large(
                "this game has more positions than its board suggests",
                most != MAX_BLOCKS,
            )),
        }
    }

    /// The blocks that a block leads to, and how.
    #[inline(always)]
    pub(super) fn exits(&self, block: u32) -> impl Iterator<Item = (u32, Exit)> {
        self.graph
            .row(block)
            .iter()
            .copied()
            .zip(self.exits[self.graph.span(block)].iter().copied())
    }

    /// Whether some position leaves its mover a choice.
    pub(super) fn has_choices(&self) -> bool {
        self.programs.iter().flatten().any(|link| !link.is_last())
    }

    /// Whether a mover can somewhere keep the dice for ever, whatever chance brings.
    pub(super) fn has_an_endless_turn(&self) -> bool {
        // A block, a rank of its mover, and the options after each outcome.
        type Row<'a> = (u32, usize, &'a [&'a [Link]]);
        let can_stay = |(block, _, outcomes): Row<'_>, stays: &dyn Fn((u32, usize)) -> bool| {
            let (to, exits) = (self.graph.row(block), &self.exits[self.graph.span(block)]);
            let keeps = |link: &Link| {
                exits[link.exit()] == Exit { turns: 0, then: Then::SameMover }
                    && stays((to[link.exit()], link.rank()))
            };
            outcomes.iter().all(|options| options.iter().any(keeps))
        };
        let (mut left, mut outcomes) = (Vec::new(), Vec::new());
        for (number, block) in self.graph.nodes().zip(&self.all) {
            outcomes.clear();
            outcomes
                .extend(self.programs[block.program as usize].split_inclusive(|it| it.is_last()));
            let rows = outcomes.chunks(self.chances[usize::from(block.chances)].len()).enumerate();
            let rows = rows.filter(|&(rank, row)| can_stay((number, rank, row), &|_| true));
            left.extend(rows.map(|(rank, row)| (number, rank, row.to_vec())));
        }
        let mut staying = FxHashSet::from_iter(left.iter().map(|&(block, rank, _)| (block, rank)));
        // Blocks were found from the start on, and the ways out lie towards the end.
        left.reverse();
        loop {
            let before = left.len();
            left.retain(|&(block, rank, ref row)| {
                can_stay((block, rank, row), &|to| staying.contains(&to))
                    || !staying.remove(&(block, rank))
            });
            if left.len() == before {
                return before > 0;
            }
        }
    }

    pub(super) fn may_end_without_a_winner(&self) -> bool {
        self.exits.iter().any(|exit| exit.then == Then::NobodyWins)
    }
}

#[derive(Default)]
struct Compiled {
    block: Block,
    exits: Vec<(Key, Exit)>,
    links: Vec<Link>,
    /// Whether it leads to a position with too many parts for a key.
    overflows: bool,
}

/// Works out some blocks, unless the game has turned out too large.
type Compile<'a> = &'a mut dyn FnMut(&[Key]) -> Result<Option<Vec<Compiled>>>;

impl Compiled {
    fn of_listed((Listed { mover, progress, chances, onward }, &own): (Listed, &Key)) -> Self {
        let exit = |&(to, turns): &(Onward, u16)| {
            let (key, then) = match to {
                Onward::To(key, next) => {
                    (key, if next == mover { Then::SameMover } else { Then::OtherMover })
                }
                Onward::Won(winner) if winner == mover => (own, Then::MoverWins),
                Onward::Won(winner) => (own, Then::OtherWins(winner.index() as u8)),
                Onward::NobodyWins => (own, Then::NobodyWins),
            };
            (key, Exit { turns, then })
        };
        let is_last = |at: usize| chances > 0 || at + 1 == onward.len();
        let links = (0..onward.len())
            .map(|at| Link(Link::new(at, 0).0 | (Link::LAST * u32::from(is_last(at)))));
        let block = Block { ranks: [1; 2], mover, chances: chances as u16, progress, program: 0 };
        Self {
            block,
            exits: onward.iter().map(exit).collect(),
            links: links.collect(),
            overflows: false,
        }
    }
}

struct Compiler<'a> {
    numbering: &'a Numbering,
    outcomes: Outcomes<'a>,
}

impl Compiler<'_> {
    fn compile_all(&self, keys: &[Key], pool: &Pool) -> Vec<Compiled> {
        if keys.len() <= BLOCKS_PER_JOB {
            let mut known = FxHashMap::default();
            return keys.iter().map(|&key| self.compile(key, &mut known)).collect();
        }
        let (first, second) = keys.split_at(keys.len() / 2);
        let (mut all, more) =
            pool.join(|| self.compile_all(first, pool), || self.compile_all(second, pool));
        all.extend(more);
        all
    }

    /// `known` is only memory to work in.
    fn compile(&self, key: Key, known: &mut FxHashMap<(Key, Exit), usize>) -> Compiled {
        let (numbering, rules) = (self.numbering, &self.numbering.rules);
        let mut bare = State { race: Race::at_start(rules), places: 0 };
        let ranks = numbering.unpack(key, &mut bare);
        let mover = bare.race.seats.status.mover().unwrap_or_default();
        let due = bare.race.due(rules);
        let (chances, outcomes) = match (due, bare.race.next) {
            (Due::Chance, next @ Next::Card(deck, _)) => {
                (2 + deck.index(), self.outcomes.count(next))
            }
            (Due::Chance, next) => (1, self.outcomes.count(next)),
            _ => (0, 1),
        };
        let block = Block {
            ranks,
            mover,
            chances: chances as u16,
            progress: progress(&bare.race),
            program: 0,
        };
        let mut compiled = Compiled { block, ..Compiled::default() };
        let (mut before, mut drawn, mut after) = (bare.clone(), bare.clone(), bare.clone());
        known.clear();
        for rank in 0..ranks[0] {
            before.race.clone_from(&bare.race);
            numbering.rank_mover(&mut before.race, rank);
            for outcome in 0..outcomes {
                drawn.race.clone_from(&before.race);
                drawn.places = before.places;
                let mut turns = 0;
                if due == Due::Chance {
                    let outcome = self.outcomes.take(before.race.next, outcome, &mut drawn.places);
                    turns = drawn.race.follow(rules, outcome);
                }
                let is_decided_here = due != Due::Chance || drawn.race.waits_for_a_token();
                match is_decided_here.then(|| drawn.race.due(rules)) {
                    Some(Due::Decision(options)) => (0..options).for_each(|option| {
                        after.race.clone_from(&drawn.race);
                        after.places = drawn.places;
                        let turns = after.race.decide(rules, option);
                        self.link(&mut compiled, known, key, &mut after, turns);
                    }),
                    _ => self.link(&mut compiled, known, key, &mut drawn, turns),
                }
                compiled.links.last_mut().expect("an outcome has an option").0 |= Link::LAST;
            }
        }
        compiled
    }

    fn link(
        &self,
        compiled: &mut Compiled,
        known: &mut FxHashMap<(Key, Exit), usize>,
        own_key: Key,
        after: &mut State,
        turns: u16,
    ) {
        let status = after.race.seats.status;
        let then = match status.mover() {
            Some(mover) if mover == compiled.block.mover => Then::SameMover,
            Some(_) => Then::OtherMover,
            None if status.winner().is_some() => Then::MoverWins,
            None => Then::NobodyWins,
        };
        let address = self.numbering.address(after);
        compiled.overflows |= address.is_none() && status.mover().is_some();
        let Address { key, ranks } = address.unwrap_or(Address { key: own_key, ranks: [0; 2] });
        let exit = (key, Exit { turns, then });
        let place = *known.entry(exit).or_insert_with(|| {
            compiled.exits.push(exit);
            compiled.exits.len() - 1
        });
        compiled.links.push(Link::new(place, ranks[usize::from(then == Then::OtherMover)]));
    }
}

/// Twice the steps of all tokens, and one more in the middle of a roll.
fn progress(race: &Race) -> u32 {
    let steps: u32 = match &race.teams {
        Some(teams) => teams.seats().flat_map(|seat| teams.of(seat).steps()).map(u32::from).sum(),
        None => race.seats.tokens.iter().map(|token| token.square.index() as u32).sum(),
    };
    2 * steps + u32::from(!matches!(race.next, Next::Rest(_)))
}

/// The process whose states are the keys of blocks.
struct AllBlocks<'a> {
    compile: Compile<'a>,
    ready: VecDeque<Compiled>,
    blocks: Blocks,
    positions: u64,
    links: u64,
    /// Whether the game is within the limits so far. Once it is not, no more is listed.
    fits: Result<bool>,
}

impl Process for AllBlocks<'_> {
    type State = Key;

    fn prepare(&mut self, keys: &[Key]) {
        if let Ok(true) = self.fits {
            let compiled = (self.compile)(keys);
            self.fits = compiled.map(|all| all.map(|all| self.ready = all.into()).is_some());
        }
    }

    fn expand(&mut self, _: Key, found: &mut Found<'_, Self>) {
        let Some(Compiled { block, exits, links, overflows }) = self.ready.pop_front() else {
            return;
        };
        exits.iter().for_each(|&(key, _)| found.edge(self, key));
        let blocks = &mut self.blocks;
        let count = links.len() as u64;
        let (program, is_new) = blocks.programs.insert_full(links.into());
        blocks.all.push(Block { program: program as u32, ..block });
        blocks.exits.extend(exits.iter().map(|&(_, exit)| exit));
        self.positions += block.positions() as u64;
        self.links += count * u64::from(is_new);
        if overflows || self.positions > MAX_POSITIONS || self.links > MAX_LINKS {
            self.fits = Ok(false);
        }
    }
}
