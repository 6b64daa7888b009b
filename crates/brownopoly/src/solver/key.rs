//! A position packed into a few words. Saved solutions hold such keys, so their layout is a format.

use std::hash::{Hash, Hasher};

pub(super) const WORDS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub(crate) [u64; WORDS]);

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// Goes over the fields of a position in a fixed order, either to pack them or to unpack them.
pub(super) trait Fields {
    /// Takes a field's value and the most that it can be, and gives the value that it is to have.
    fn field(&mut self, value: u64, most: u64) -> u64;

    fn number<T: Into<u64> + TryFrom<u64> + Copy>(&mut self, value: &mut T, most: usize) {
        *value = T::try_from(self.field((*value).into(), most as u64)).unwrap_or(*value);
    }

    fn index<T: Into<usize> + From<usize> + Copy>(&mut self, value: &mut T, count: usize) {
        *value =
            (self.field((*value).into() as u64, count.saturating_sub(1) as u64) as usize).into();
    }

    fn flag(&mut self, value: &mut bool) {
        *value = self.field((*value).into(), 1) == 1;
    }
}

/// The place of the next field. No field lies across two words.
#[derive(Default)]
struct Cursor {
    word: usize,
    bit: u32,
}

impl Cursor {
    /// The word and the first bit of a field, and a mask as wide as it.
    #[inline(always)]
    fn next(&mut self, most: u64) -> (usize, u32, u64) {
        let width = u64::BITS - most.leading_zeros();
        if self.bit + width >= u64::BITS {
            (self.word, self.bit) = (self.word + 1, 0);
        }
        self.bit += width;
        (self.word, self.bit - width, u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0))
    }
}

#[derive(Default)]
pub(super) struct Packer {
    key: Key,
    cursor: Cursor,
}

impl Packer {
    /// The key, unless the fields have taken more room than it has.
    pub(super) fn finish(self) -> Option<Key> {
        (self.cursor.word < WORDS).then_some(self.key)
    }
}

impl Fields for Packer {
    #[inline(always)]
    fn field(&mut self, value: u64, most: u64) -> u64 {
        let (word, bit, mask) = self.cursor.next(most);
        self.key.0[word % WORDS] |= (value & mask) << bit;
        value
    }
}

pub(super) struct Unpacker(Key, Cursor);

impl Unpacker {
    pub(super) fn new(key: Key) -> Self {
        Self(key, Cursor::default())
    }
}

impl Fields for Unpacker {
    #[inline(always)]
    fn field(&mut self, _: u64, most: u64) -> u64 {
        let (word, bit, mask) = self.1.next(most);
        self.0.0[word % WORDS] >> bit & mask
    }
}
