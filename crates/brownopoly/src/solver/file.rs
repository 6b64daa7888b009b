//! A solution as a file: a line of JSON, then the blocks and the figures as little-endian words, and
//! last a checksum of all that.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::key::{Key, WORDS};
use super::numbering::Numbering;
use super::schedule::Place;
use super::size::{MAX_BLOCKS, MAX_POSITIONS};
use super::solution::{Facts, Solution};
use crate::encoding::unreadable;
use crate::error::{Error, Hint, Result};
use crate::rules::Rules;
use crate::text::{as_json, quoted};

const FORMAT: u64 = 1;
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// The keys that the header of every later format will have.
#[derive(Serialize, Deserialize)]
struct Versioned {
    brownopoly: String,
    format: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    version: Versioned,
    name: String,
    fingerprint: String,
    is_duel: bool,
    blocks: u64,
    facts: Facts,
}

/// FNV-1a over whole words, with a rotation so that their high bits count too.
struct Checksum(u64);

impl Checksum {
    fn of(text: &str) -> Self {
        let mut sum = Self(0xcbf2_9ce4_8422_2325);
        text.bytes().for_each(|byte| sum.add(byte.into()));
        sum
    }

    fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    }
}

/// Tells apart rules that may be played differently. Comments, layout and the title do not count.
fn fingerprint(rules: &Rules) -> String {
    let mut keys: Value = serde_json::from_str(&rules.to_json()).unwrap_or_default();
    keys["name"] = Value::Null;
    keys["players"] = rules.players().into();
    keys.sort_all_objects();
    format!("{:016x}", Checksum::of(&keys.to_string()).0)
}

fn of_other_rules(name: &str) -> Error {
    let message = format!(
        "this is a solution of other rules or another number of players, called {}",
        quoted(name)
    );
    Error::input(message).with_hint(Hint::Ask("solve"))
}

impl Solution {
    /// Refuses rules other than those that were solved.
    pub(crate) fn check_fits(&self, rules: &Rules) -> Result<()> {
        let own = &self.numbering.rules;
        if fingerprint(own) == fingerprint(rules) {
            Ok(())
        } else {
            Err(of_other_rules(own.name()))
        }
    }

    /// Writes a file that [`read`](Self::read) opens in any later version.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let rules = &self.numbering.rules;
        let header = as_json(&Header {
            version: Versioned { brownopoly: "solution".to_owned(), format: FORMAT },
            name: rules.name().chars().take(200).collect(),
            fingerprint: fingerprint(rules),
            is_duel: self.numbering.is_duel,
            blocks: self.blocks.len() as u64,
            facts: self.facts.clone(),
        }) + "\n";
        let (mut out, mut sum) = (BufWriter::with_capacity(1 << 16, out), Checksum::of(&header));
        out.write_all(header.as_bytes())?;
        let mut blocks = Vec::from_iter(&self.blocks);
        blocks.sort_unstable_by_key(|&(_, place)| place);
        let blocks = blocks.into_iter().flat_map(|(key, &Place { first, rows })| {
            key.0.into_iter().chain([u64::from(first) | u64::from(rows) << 32])
        });
        for word in blocks.chain(self.figures.iter().map(|figure| figure.to_bits())) {
            sum.add(word);
            out.write_all(&word.to_le_bytes())?;
        }
        out.write_all(&sum.0.to_le_bytes())?;
        out.flush()
    }

    /// Reads the solution of these rules, for so many players, from a file that messages call `name`.
    pub fn read(name: &str, input: impl Read, rules: &Rules, players: usize) -> Result<Self> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let mut line = Vec::new();
        let read = input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
        read.map_err(|cause| unreadable(name, &cause))?;
        let header = Header::read(&line).map_err(|error| error.at(name))?;
        let rules = super::as_solved(&rules.seating(players))?;
        if header.fingerprint != fingerprint(&rules) {
            return Err(of_other_rules(&header.name).at(name));
        }
        let Header { is_duel, blocks: count, facts, .. } = header;
        let width = if is_duel { 1 } else { rules.players() as u64 + 1 };
        if count > MAX_BLOCKS || facts.positions > if is_duel { MAX_POSITIONS } else { MAX_BLOCKS }
        {
            return Err(Error::too_large("this solution is past the limit on positions").at(name));
        }
        let mut sum = Checksum::of(&String::from_utf8_lossy(&line));
        let mut word = |sum: &mut Checksum| {
            let mut bytes = [0; 8];
            input.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
                io::ErrorKind::UnexpectedEof => damaged("it is cut short").at(name),
                _ => unreadable(name, &cause),
            })?;
            sum.add(u64::from_le_bytes(bytes));
            Ok::<_, Error>(u64::from_le_bytes(bytes))
        };
        let mut blocks = rustc_hash::FxHashMap::default();
        for _ in 0..count {
            let mut key = Key::default();
            for at in 0..WORDS {
                key.0[at] = word(&mut sum)?;
            }
            let place = word(&mut sum)?;
            blocks.insert(key, Place { first: place as u32, rows: (place >> 32) as u16 });
        }
        let mut figures = Vec::with_capacity((facts.positions * width) as usize);
        for _ in 0..facts.positions * width {
            figures.push(f64::from_bits(word(&mut sum)?));
        }
        if sum.0 != word(&mut Checksum(0))? || (is_duel && rules.players() != 2) {
            return Err(damaged("its contents have changed").at(name));
        }
        Ok(Self { numbering: Numbering::new(&rules, is_duel)?, blocks, figures, facts })
    }
}

fn damaged(cause: &str) -> Error {
    Error::input(format!("this solution is damaged: {cause}")).with_hint(Hint::Ask("solve"))
}

impl Header {
    fn read(line: &[u8]) -> Result<Self> {
        match serde_json::from_slice(line) {
            Ok(Versioned { brownopoly, format }) if brownopoly == "solution" && format > FORMAT => {
                Err(Error::input(format!(
                    "this solution has format {format}, and the newest known is {FORMAT}. Upgrade Brownopoly"
                )))
            }
            Ok(Versioned { brownopoly, .. }) if brownopoly == "solution" => {
                serde_json::from_slice(line).map_err(|_| damaged("its first line is incomplete"))
            }
            _ => Err(Error::input("this is no solution, as `solve` writes one")
                .with_hint(Hint::Ask("solve"))),
        }
    }
}
