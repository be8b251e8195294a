//! Keeps the lists that were used last, since the next units need most of them again.

use std::collections::VecDeque;
use std::ops::Range;

use crate::count::class::{Class, ClassId};

pub(super) trait Bytes {
    fn bytes(&self) -> usize;
}

impl<T: Bytes> Bytes for Option<T> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, T::bytes)
    }
}

struct Entry<T> {
    classes: Vec<ClassId>,
    sets: Range<usize>,
    list: T,
    bytes: usize,
}

pub(super) struct Shelf<T> {
    /// The one used last is at the back.
    entries: VecDeque<Entry<T>>,
    most_classes: usize,
    most_bytes: usize,
}

impl<T: Bytes> Shelf<T> {
    /// Older lists go once it holds those of `most_classes`, or `most_bytes`.
    pub(super) fn new(most_classes: usize, most_bytes: usize) -> Self {
        Self { entries: VecDeque::new(), most_classes, most_bytes }
    }

    pub(super) fn get(&mut self, classes: &[Class], sets: Range<usize>, make: impl FnOnce() -> T) -> &T {
        let classes: Vec<_> = classes.iter().map(|class| class.id).collect();
        let found = self.entries.iter().position(|entry| entry.sets == sets && entry.classes == classes);
        let entry = found.and_then(|at| self.entries.remove(at)).unwrap_or_else(|| {
            self.make_room(&sets);
            let list = make();
            Entry { classes, sets, bytes: list.bytes(), list }
        });
        self.entries.push_back(entry);
        &self.entries[self.entries.len() - 1].list
    }

    fn make_room(&mut self, sets: &Range<usize>) {
        // The next list is likely as large as the largest here.
        let next = self.entries.iter().map(|entry| entry.bytes).max().unwrap_or(0);
        while !self.entries.is_empty()
            && (self.entries.iter().map(|entry| entry.bytes).sum::<usize>() + next > self.most_bytes
                || self
                    .entries
                    .iter()
                    .filter(|entry| entry.sets.start == sets.start)
                    .map(|entry| entry.classes.len())
                    .sum::<usize>()
                    >= self.most_classes)
        {
            self.entries.pop_front();
        }
    }
}
