//! The fields of an observation, as numbers or as their names.

use std::fmt::Display;

/// Takes the fields of an observation in their order.
pub(super) trait Fields {
    fn put(&mut self, name: impl Display, value: f32);

    /// A field `name_label` for each label. Those at the places in `set` are 1.
    fn flags(
        &mut self,
        name: impl Display,
        labels: impl ExactSizeIterator<Item: Display>,
        set: impl IntoIterator<Item = usize>,
    );
}

impl Fields for Vec<String> {
    fn put(&mut self, name: impl Display, _: f32) {
        self.push(name.to_string());
    }

    fn flags(
        &mut self,
        name: impl Display,
        labels: impl ExactSizeIterator<Item: Display>,
        _: impl IntoIterator<Item = usize>,
    ) {
        self.extend(labels.map(|label| format!("{name}_{label}")));
    }
}

/// Fills an array that is all zeros.
pub(super) struct Values<'a> {
    all: &'a mut [f32],
    next: usize,
}

impl<'a> Values<'a> {
    pub(super) fn new(all: &'a mut [f32]) -> Self {
        all.fill(0.0);
        Self { all, next: 0 }
    }
}

impl Fields for Values<'_> {
    #[inline(always)]
    fn put(&mut self, _: impl Display, value: f32) {
        self.all[self.next] = value;
        self.next += 1;
    }

    #[inline(always)]
    fn flags(
        &mut self,
        _: impl Display,
        labels: impl ExactSizeIterator<Item: Display>,
        set: impl IntoIterator<Item = usize>,
    ) {
        set.into_iter().for_each(|at| self.all[self.next + at] = 1.0);
        self.next += labels.len();
    }
}

/// From any size to -1..1, with `half` as a half.
#[inline]
pub(super) fn squashed(value: f32, half: f32) -> f32 {
    value / (value.abs() + half)
}
