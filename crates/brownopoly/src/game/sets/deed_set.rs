//! Sets of deeds as bits. The engine is generic over them, so that the usual board pays for one
//! word and the largest still plays.

use std::fmt::Debug;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::ids::DeedId;

const WORD_BITS: usize = u64::BITS as usize;

/// A set that a game's state stores.
pub(crate) trait DeedSet: Clone + Debug + PartialEq {
    /// What holds one value for each deed of a board whose sets are of this kind.
    type Array<T: Copy + Debug + PartialEq>: AsRef<[T]> + AsMut<[T]> + Clone + Debug + PartialEq;

    /// The empty set on a board with so many deeds.
    fn empty(deeds: usize) -> Self;
    fn array<T: Copy + Debug + PartialEq>(value: T, deeds: usize) -> Self::Array<T>;
    /// A deed's place in such an array.
    fn place(deed: DeedId) -> usize;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn set(&mut self, deed: DeedId, is_in: bool) {
        self.set_part(Part::of(deed), is_in);
    }

    #[inline(always)]
    fn set_group(&mut self, group: &GroupMask, is_in: bool) {
        for &part in group.parts(self.words().len()) {
            self.set_part(part, is_in);
        }
    }

    /// Has those deeds of a group that `source` has.
    #[inline(always)]
    fn copy_group(&mut self, group: &GroupMask, source: &Self) {
        for &part in group.parts(self.words().len()) {
            self.set_part(part, false);
            self.set_part(Part { bits: part.bits & source.word(part.word), ..part }, true);
        }
    }

    #[inline(always)]
    fn set_part(&mut self, Part { word, bits }: Part, is_in: bool) {
        let words = self.words_mut();
        let word = &mut words[if words.len() == 1 { 0 } else { word }];
        *word = *word & !bits | bits & u64::from(is_in).wrapping_neg();
    }
}

/// For boards with up to 64 deeds, whose state then needs no memory of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SmallSet([u64; 1]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LargeSet(Vec<u64>);

impl SmallSet {
    pub(crate) const CAPACITY: usize = WORD_BITS;
}

impl DeedSet for SmallSet {
    type Array<T: Copy + Debug + PartialEq> = [T; Self::CAPACITY];

    fn empty(_: usize) -> Self {
        Self([0])
    }

    fn array<T: Copy + Debug + PartialEq>(value: T, _: usize) -> Self::Array<T> {
        [value; Self::CAPACITY]
    }

    /// The remainder changes nothing, but spares a check of the bounds.
    #[inline(always)]
    fn place(deed: DeedId) -> usize {
        deed.index() % Self::CAPACITY
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl DeedSet for LargeSet {
    type Array<T: Copy + Debug + PartialEq> = Vec<T>;

    fn empty(deeds: usize) -> Self {
        Self(vec![0; deeds.div_ceil(WORD_BITS).max(1)])
    }

    fn array<T: Copy + Debug + PartialEq>(value: T, deeds: usize) -> Self::Array<T> {
        vec![value; deeds]
    }

    #[inline(always)]
    fn place(deed: DeedId) -> usize {
        deed.index()
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// One value for each deed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PerDeed<S: DeedSet, T: Copy + Debug + PartialEq>(S::Array<T>);

impl<S: DeedSet, T: Copy + Debug + PartialEq> PerDeed<S, T> {
    pub(crate) fn new(value: T, deeds: usize) -> Self {
        Self(S::array(value, deeds))
    }
}

impl<S: DeedSet, T: Copy + Debug + PartialEq> Index<DeedId> for PerDeed<S, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, deed: DeedId) -> &T {
        &self.0.as_ref()[S::place(deed)]
    }
}

impl<S: DeedSet, T: Copy + Debug + PartialEq> IndexMut<DeedId> for PerDeed<S, T> {
    #[inline(always)]
    fn index_mut(&mut self, deed: DeedId) -> &mut T {
        &mut self.0.as_mut()[S::place(deed)]
    }
}

/// Some bits of one word of a set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Part {
    word: usize,
    bits: u64,
}

impl Part {
    #[inline(always)]
    fn of(deed: DeedId) -> Self {
        Self { word: deed.index() / WORD_BITS, bits: 1 << (deed.index() % WORD_BITS) }
    }
}

/// The deeds of a group. It lists only the words that have some, so a large board makes it no slower.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupMask {
    first: Part,
    all: Arc<[Part]>,
}

impl GroupMask {
    /// `deeds` are in ascending order.
    pub(crate) fn of(deeds: &[DeedId]) -> Self {
        let words = deeds.chunk_by(|&a, &b| Part::of(a).word == Part::of(b).word);
        let all: Arc<[Part]> = words
            .map(|deeds| Part {
                word: Part::of(deeds[0]).word,
                bits: deeds.iter().map(|&deed| Part::of(deed).bits).sum(),
            })
            .collect();
        Self { first: all.first().copied().unwrap_or_default(), all }
    }

    #[inline(always)]
    fn parts(&self, word_count: usize) -> &[Part] {
        if word_count == 1 { std::slice::from_ref(&self.first) } else { &self.all }
    }
}

/// A stored set, or a combination of some. Its words are worked out as they are read, so that
/// combining large sets takes no memory.
pub(crate) trait Deeds: Copy {
    /// At least 1. For a [`SmallSet`] the compiler knows it, and removes every loop over words.
    fn word_count(self) -> usize;
    fn word(self, at: usize) -> u64;

    #[inline(always)]
    fn and(self, other: impl Deeds) -> impl Deeds {
        Combined(self, other, |own, other| own & other)
    }

    #[inline(always)]
    fn without(self, other: impl Deeds) -> impl Deeds {
        Combined(self, other, |own, other: u64| own & !other)
    }

    /// Those that are also in `other`, or all if there are none.
    #[inline(always)]
    fn preferring(self, other: impl Deeds) -> impl Deeds {
        let all_or_none = select_unpredictable(self.and(other).is_empty(), u64::MAX, 0);
        Combined(self, other, move |own, other| own & (other | all_or_none))
    }

    #[inline(always)]
    fn has(self, deed: DeedId) -> bool {
        let Part { word, bits } = Part::of(deed);
        self.word(word) & bits != 0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (0..self.word_count()).all(|at| self.word(at) == 0)
    }

    /// In board order.
    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = DeedId> {
        let mut part = Part { word: 0, bits: self.word(0) };
        std::iter::from_fn(move || self.next_in(&mut part))
    }

    /// Takes the next deed from what is left of a word, or from a later word.
    #[inline(always)]
    fn next_in(self, part: &mut Part) -> Option<DeedId> {
        while part.bits == 0 {
            if part.word >= self.word_count() - 1 {
                return None;
            }
            *part = Part { word: part.word + 1, bits: self.word(part.word + 1) };
        }
        let deed = part.word * WORD_BITS + part.bits.trailing_zeros() as usize;
        part.bits &= part.bits - 1;
        Some(DeedId::new(deed))
    }

    #[inline(always)]
    fn first(self) -> Option<DeedId> {
        self.iter().next()
    }

    #[inline(always)]
    fn last(self) -> Option<DeedId> {
        (0..self.word_count()).rev().find_map(|word| last_of(word, self.word(word)))
    }

    #[inline(always)]
    fn has_all(self, group: &GroupMask) -> bool {
        group.parts(self.word_count()).iter().all(|part| part.bits & !self.word(part.word) == 0)
    }

    #[inline(always)]
    fn has_any(self, group: &GroupMask) -> bool {
        group.parts(self.word_count()).iter().any(|part| part.bits & self.word(part.word) != 0)
    }

    #[inline(always)]
    fn count_in(self, group: &GroupMask) -> usize {
        let parts = group.parts(self.word_count()).iter();
        parts.map(|part| (part.bits & self.word(part.word)).count_ones() as usize).sum()
    }

    /// One deed of each group that it has some of.
    #[inline(always)]
    fn one_of_each<'a>(
        self,
        group_of: impl Fn(DeedId) -> &'a GroupMask,
    ) -> impl Iterator<Item = DeedId> {
        let mut part = Part { word: 0, bits: self.word(0) };
        std::iter::from_fn(move || {
            loop {
                let deed = self.next_in(&mut part)?;
                let mut own = group_of(deed)
                    .parts(self.word_count())
                    .iter()
                    .filter(|own| own.bits & self.word(own.word) != 0);
                // Its group has been met before, if it has deeds in an earlier word.
                if let Some(first) = own.next()
                    && (self.word_count() == 1 || first.word == part.word)
                {
                    part.bits &= !first.bits;
                    return Some(deed);
                }
            }
        })
    }

    #[inline(always)]
    fn iter_in(self, group: &GroupMask) -> impl Iterator<Item = DeedId> {
        let mut parts = group.parts(self.word_count()).iter();
        let own = move |part: &Part| Part { bits: part.bits & self.word(part.word), ..*part };
        let mut part = parts.next().map(own).unwrap_or_default();
        std::iter::from_fn(move || {
            while part.bits == 0 {
                part = own(parts.next()?);
            }
            self.next_in(&mut part)
        })
    }

    /// The last deed of a group that is not in this set.
    #[inline(always)]
    fn last_missing(self, group: &GroupMask) -> Option<DeedId> {
        let mut parts = group.parts(self.word_count()).iter().rev();
        parts.find_map(|part| last_of(part.word, part.bits & !self.word(part.word)))
    }
}

#[inline(always)]
fn last_of(word: usize, bits: u64) -> Option<DeedId> {
    bits.checked_ilog2().map(|bit| DeedId::new(word * WORD_BITS + bit as usize))
}

impl<S: DeedSet> Deeds for &S {
    #[inline(always)]
    fn word_count(self) -> usize {
        self.words().len()
    }

    #[inline(always)]
    fn word(self, at: usize) -> u64 {
        self.words()[if self.word_count() == 1 { 0 } else { at }]
    }
}

#[derive(Clone, Copy)]
struct Combined<A, B, F>(A, B, F);

impl<A: Deeds, B: Deeds, F: Fn(u64, u64) -> u64 + Copy> Deeds for Combined<A, B, F> {
    #[inline(always)]
    fn word_count(self) -> usize {
        self.0.word_count()
    }

    #[inline(always)]
    fn word(self, at: usize) -> u64 {
        (self.2)(self.0.word(at), self.1.word(at))
    }
}
