//! Keeps the lists that were used last, since the next units need most of them again.

use std::collections::VecDeque;
use std::ops::Range;

use crate::count::class::ClassId;

/// Older lists go once a shelf holds this much.
const MOST_BYTES: usize = 16 << 20;

pub(super) trait Bytes {
    fn bytes(&self) -> usize;
}

impl<T: Bytes> Bytes for Option<T> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, T::bytes)
    }
}

struct Entry<T> {
    class: ClassId,
    sets: Range<usize>,
    list: T,
    bytes: usize,
}

pub(super) struct Shelf<T> {
    /// The one used last is at the back.
    entries: VecDeque<Entry<T>>,
    most_classes: usize,
}

impl<T: Bytes> Shelf<T> {
    /// Room for a block's partners, its leader and the leader before.
    pub(super) fn new(row_sets_per_block: usize) -> Self {
        Self { entries: VecDeque::new(), most_classes: row_sets_per_block + 2 }
    }

    pub(super) fn get(&mut self, class: ClassId, sets: Range<usize>, make: impl FnOnce() -> T) -> &T {
        let found = self.entries.iter().position(|entry| entry.class == class && entry.sets == sets);
        let entry = found.and_then(|at| self.entries.remove(at)).unwrap_or_else(|| {
            self.make_room(&sets);
            let list = make();
            Entry { class, sets, bytes: list.bytes(), list }
        });
        self.entries.push_back(entry);
        &self.entries[self.entries.len() - 1].list
    }

    fn make_room(&mut self, sets: &Range<usize>) {
        // The next list is likely as large as the largest here.
        let next = self.entries.iter().map(|entry| entry.bytes).max().unwrap_or(0);
        while !self.entries.is_empty()
            && (self.entries.iter().map(|entry| entry.bytes).sum::<usize>() + next > MOST_BYTES
                || self.entries.iter().filter(|entry| entry.sets.start == sets.start).count()
                    >= self.most_classes)
        {
            self.entries.pop_front();
        }
    }
}
