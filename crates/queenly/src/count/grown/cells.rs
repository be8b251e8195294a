//! Where a finished placement is counted.

use crate::count::class::Class;
use crate::count::table::BATCH;

/// On a small board two `d` climb together, told apart by a tag above the free columns. It keeps the lists
/// long enough to fill the lanes: 1.05 times faster at n = 19.
pub(super) fn tags(class: &Class) -> usize {
    if class.all_columns.len() <= 10 { 2 } else { 1 }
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
