//! Where a finished placement is counted.

use crate::count::class::Class;
use crate::count::table::BATCH;

/// Several `d` climb together, told apart by a tag above the free columns, up to 12 bits in all.
/// It keeps the lists of a small board long enough to fill the lanes: 1.05 times faster at n = 19.
pub(super) fn tags(class: &Class) -> usize {
    1 << 12_usize.saturating_sub(class.all_columns.len())
}

/// The cells of a row of the table for each tag, each as the tag and the columns that it leaves free.
///
/// Rows are filled up to a whole batch with every column, which no finished placement leaves free.
pub(super) fn cells(class: &Class, kept: usize) -> Vec<u16> {
    let all = class.all_columns;
    let row = class.column_sets(0..kept).map(|set| all.without(set)).chain(std::iter::repeat(all));
    let row = row.take(kept.next_multiple_of(BATCH));
    (0..tags(class) as u32)
        .flat_map(|tag| row.clone().map(move |free| (tag << all.len() | free.0) as u16))
        .collect()
}
