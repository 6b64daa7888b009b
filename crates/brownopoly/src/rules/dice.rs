//! The dice, and the chance of each throw.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::error::{Error, Result};
use crate::limits;
use crate::text::grouped;

/// The dice, and what the rules make of their faces. Each has at least one face. There are none
/// only if cards move the tokens, and a roll then has one throw, of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dice {
    pub(crate) faces: Vec<Vec<i32>>,
    /// The totals that earn another roll, in ascending order.
    pub(crate) again_on: Vec<i32>,
    /// The sets of faces that some `on_throw` names. Each is sorted, and so is the list.
    pub(crate) named: Vec<Vec<i32>>,
}

/// A place in [`Dice::named`], from 1.
pub(crate) type NamedFaces = NonZeroU16;

/// All that the rules need to know about a throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Throw {
    pub(crate) total: i32,
    pub(crate) double: bool,
    /// Whether `again_on` has its total.
    pub(crate) again: bool,
    pub(crate) named: Option<NamedFaces>,
}

impl Dice {
    /// `count` dice with the faces 1 to `sides`.
    pub(crate) fn standard(count: usize, sides: i32) -> Self {
        Self { faces: vec![(1..=sides).collect(); count], ..Self::default() }
    }

    /// The throw in which the dice show these faces.
    #[inline(always)]
    pub(crate) fn throw(&self, faces: &[i32]) -> Throw {
        let (total, double) = match *faces {
            [first, second] => (first + second, first == second),
            _ => {
                let alike = faces.iter().fold(true, |alike, &face| alike & (face == faces[0]));
                (faces.iter().sum(), alike & (faces.len() > 1))
            }
        };
        let named = if self.named.is_empty() { None } else { self.find_named(faces) };
        Throw { named, ..self.throw_of_total(total, double) }
    }

    /// A throw whose faces no `on_throw` names.
    pub(crate) fn throw_of_total(&self, total: i32, double: bool) -> Throw {
        Throw { total, double, again: self.again_on.binary_search(&total).is_ok(), named: None }
    }

    /// These faces in any order, if they are named.
    #[inline(never)]
    pub(crate) fn find_named(&self, faces: &[i32]) -> Option<NamedFaces> {
        let mut sorted = [0; limits::NAMED_DICE];
        let sorted = sorted.get_mut(..faces.len())?;
        sorted.copy_from_slice(faces);
        sorted.sort_unstable();
        let place = self.named.binary_search_by(|named| named[..].cmp(sorted)).ok()?;
        NonZeroU16::new(place as u16 + 1)
    }

    pub(crate) fn named_faces(&self, named: NamedFaces) -> &[i32] {
        &self.named[usize::from(named.get()) - 1]
    }

    /// In how many ways the dice can show these faces, in any order.
    pub(crate) fn ways_to_show(&self, faces: &[i32]) -> UBig {
        let mut still_to_show = BTreeMap::from([(faces.to_vec(), UBig::ONE)]);
        for die in &self.faces {
            let mut next: BTreeMap<Vec<i32>, UBig> = BTreeMap::new();
            for (left, ways) in &still_to_show {
                // Equal faces are one way.
                for at in (0..left.len()).filter(|&at| !left[..at].contains(&left[at])) {
                    let copies = die.iter().filter(|&&face| face == left[at]).count();
                    *next.entry([&left[..at], &left[at + 1..]].concat()).or_default() +=
                        ways * copies;
                }
            }
            still_to_show = next;
        }
        still_to_show.remove(&[][..]).unwrap_or_default()
    }

    /// The furthest that a throw moves, in either direction.
    pub(crate) fn longest_throw(&self) -> u32 {
        let highest: i32 = self.faces.iter().filter_map(|die| die.iter().max()).sum();
        highest.unsigned_abs().max(self.lowest_total().unsigned_abs())
    }

    pub(crate) fn lowest_total(&self) -> i32 {
        self.faces.iter().filter_map(|die| die.iter().min()).sum()
    }

    pub(crate) fn has_negative_face(&self) -> bool {
        self.faces.iter().flatten().any(|&face| face < 0)
    }

    /// Every possible throw with its chance, in ascending order.
    pub(crate) fn throws(&self) -> Result<Vec<(Throw, RBig)>> {
        let dice: Vec<BTreeMap<i32, u32>> =
            self.faces.iter().map(|die| multiplicities(die)).collect();
        let mut ways = BTreeMap::from([(0, UBig::ONE)]);
        let mut work = 0;
        for die in &dice {
            work += (ways.len() * die.len()) as u64;
            if work > limits::LISTING_WORK {
                return Err(Error::too_large(format!(
                    "listing every throw of these dice takes over {} steps",
                    grouped(limits::LISTING_WORK)
                )));
            }
            let mut next: BTreeMap<i32, UBig> = BTreeMap::new();
            for (total, count) in &ways {
                for (face, &copies) in die {
                    *next.entry(total + face).or_default() += count * copies;
                }
            }
            ways = next;
        }
        let alike = dice.first().into_iter().flat_map(|die| die.keys()).map(|&face| {
            let copies = dice.iter().map(|die| UBig::from(die.get(&face).copied().unwrap_or(0)));
            (self.throw(&vec![face; dice.len()]), copies.product())
        });
        let doubles = alike.filter(|(throw, _)| throw.double && throw.named.is_none());
        let named = self.named.iter().map(|faces| (self.throw(faces), self.ways_to_show(faces)));
        let mut throws: Vec<(Throw, UBig)> = doubles.chain(named).collect();
        for (throw, count) in &throws {
            ways.entry(throw.total).and_modify(|all| *all -= count);
        }
        throws.extend(ways.into_iter().map(|(total, n)| (self.throw_of_total(total, false), n)));
        throws.retain(|(_, count)| !count.is_zero());
        throws.sort();
        let all: UBig = self.faces.iter().map(|die| UBig::from(die.len())).product();
        let chance = |count: UBig| RBig::from_parts(count.into(), all.clone());
        Ok(throws.into_iter().map(|(throw, count)| (throw, chance(count))).collect())
    }

    /// The [throws](Self::throws), with a double and its like as one unless doubles count.
    pub(crate) fn distinct_throws(&self, counts_doubles: bool) -> Result<Vec<(Throw, RBig)>> {
        let mut throws = self.throws()?;
        throws.iter_mut().for_each(|(throw, _)| throw.double &= counts_doubles);
        throws.dedup_by(|later, earlier| {
            let is_alike = later.0 == earlier.0;
            if is_alike {
                earlier.1 += &later.1;
            }
            is_alike
        });
        Ok(throws)
    }

    /// The mean number of squares that a throw moves, in either direction.
    pub(crate) fn mean_length(&self) -> Result<f64> {
        if self.lowest_total() < 0 {
            let part = |(throw, chance): &(Throw, RBig)| {
                f64::from(throw.total.abs()) * chance.to_f64().value()
            };
            return Ok(self.throws()?.iter().map(part).sum());
        }
        let mean =
            |die: &Vec<i32>| die.iter().copied().map(f64::from).sum::<f64>() / die.len() as f64;
        Ok(self.faces.iter().map(mean).sum())
    }

    pub(crate) fn can_throw_a_double(&self) -> bool {
        let dice: Vec<_> = self.faces.iter().map(|die| multiplicities(die)).collect();
        dice.len() > 1 && dice[0].keys().any(|face| dice.iter().all(|die| die.contains_key(face)))
    }

    /// The number of sides, if all dice are alike and numbered from 1.
    pub(crate) fn standard_sides(&self) -> Option<i32> {
        let sides = self.faces.first()?.len() as i32;
        self.faces.iter().all(|die| die.iter().copied().eq(1..=sides)).then_some(sides)
    }
}

fn multiplicities(die: &[i32]) -> BTreeMap<i32, u32> {
    let mut copies = BTreeMap::new();
    for &face in die {
        *copies.entry(face).or_default() += 1;
    }
    copies
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.standard_sides() {
            Some(sides) => write!(out, "{}d{sides}", self.faces.len()),
            None if self.faces.is_empty() => out.write_str("no dice"),
            None if self.faces.iter().map(Vec::len).sum::<usize>() <= 24 => {
                write!(out, "{:?}", self.faces)
            }
            None => out.write_str("custom dice"),
        }
    }
}
