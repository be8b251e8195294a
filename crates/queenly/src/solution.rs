/// n queens on an n x n board, no two of which attack each other.
///
/// Solutions order lexicographically by their columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    columns: Vec<u32>,
}

impl Solution {
    /// For searches that cannot produce anything but a solution.
    pub(crate) fn trusted(columns: Vec<u32>) -> Self {
        Self { columns }
    }

    /// The number of rows, columns and queens.
    pub fn size(&self) -> u32 {
        self.columns.len() as u32
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The column of each row's queen, without a copy.
    pub fn into_columns(self) -> Vec<u32> {
        self.columns
    }
}
