//! What one table is asked to hold.

use std::ops::Range;

use super::class::Class;

/// One colour's placements on a few row sets that agree in the rows whose queens take even columns.
pub(super) struct Factor<'a> {
    /// The pool: each row set's class on the odd columns.
    pub odd: &'a [Class<'a>],
    /// The class on the even columns that they all have.
    pub even: &'a Class<'a>,
    /// The `d` to make lists for, so that other row sets can share them.
    pub odd_sets: Range<usize>,
    /// How many of those, from the first, are in the table.
    pub kept_odd_sets: usize,
    /// How many `c`, from the first, are in the table.
    pub kept_even_sets: usize,
}

impl Factor<'_> {
    pub(super) fn table_rows(&self) -> usize {
        self.kept_odd_sets * self.odd.len()
    }
}

/// The row of a table for the `set`th `d` of one `member` of a pool. Rows that are kept come first.
#[inline(always)]
pub(super) fn table_row(set: usize, member: usize, members: usize) -> usize {
    set * members + member
}
