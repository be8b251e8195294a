//! The prefix of `--start`.

use anyhow::{Context, Result, ensure};

/// The columns of the first open rows, counted from 0.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Prefix(pub Vec<u32>);

impl Prefix {
    /// Reads `1 3 5` or `1,3,5`, which count from 1.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let words = text.split(|letter: char| letter.is_whitespace() || ",，;()[]".contains(letter));
        let columns = words.filter(|word| !word.is_empty()).map(|word| {
            let column: u32 = word.parse().ok().context("expected columns, such as 1,3,5")?;
            ensure!(column > 0, "columns count from 1");
            Ok(column - 1)
        });
        columns.collect::<Result<_>>().map(Self)
    }

    pub(super) fn join(&self, separator: &str) -> String {
        self.0.iter().map(|column| (column + 1).to_string()).collect::<Vec<_>>().join(separator)
    }
}
