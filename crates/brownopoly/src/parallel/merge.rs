//! How the results of jobs are put together.

use std::collections::BTreeMap;

/// A result of some jobs that can take in that of others. The order must make no difference, so
/// that neither threads nor a split can change the whole.
pub(crate) trait Merge {
    fn merge(&mut self, other: Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

impl<First: Merge, Second: Merge> Merge for (First, Second) {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.merge(other.1);
    }
}

/// Item by item, and as long as the longer list.
impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: Self) {
        let mut more = other.into_iter();
        self.iter_mut().zip(&mut more).for_each(|(own, more)| own.merge(more));
        self.extend(more);
    }
}

/// Results that stay apart, each under a number that only its own job has.
impl<T> Merge for BTreeMap<u64, T> {
    fn merge(&mut self, other: Self) {
        self.extend(other);
    }
}
