//! One copy of the standard library's sort, for the many lists that are short or seldom sorted.
//!
//! Rust compiles its sort again for each type of item and of comparison, and each copy adds about 2 KB to the download.
//! These methods sort indices instead, through a comparison that is not inlined. They are stable.
#![forbid(unsafe_code)]

use std::cmp::Ordering;

pub trait SortCompactly<T> {
    fn sort_compactly_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn sort_compactly_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_compactly_by(|a, b| key(a).cmp(&key(b)));
    }

    fn sort_compactly(&mut self)
    where
        T: Ord,
    {
        self.sort_compactly_by(T::cmp);
    }
}

impl<T> SortCompactly<T> for [T] {
    fn sort_compactly_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (a, b) in sorting_swaps(self.len(), &mut |a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

#[inline(never)]
fn sorting_swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let (mut sources, mut swaps) = (Vec::from_iter(0..length), Vec::new());
    sources.sort_by(|&a, &b| compare(a, b));
    // The item at `start` travels round its cycle, and leaves each place with the item that belongs there.
    for start in 0..length {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
        {
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_the_stable_sort_has_it() {
        for length in 0..=6 {
            for number in 0..4u32.pow(length) {
                let mut list: Vec<_> = (0..length).map(|index| (number >> (2 * index) & 3, index)).collect();
                let mut expected = list.clone();
                expected.sort_by_key(|item| item.0);
                list.sort_compactly_by_key(|item| item.0);
                assert_eq!(list, expected);
            }
        }
    }
}
