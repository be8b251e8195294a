//! The `PROBLEM` argument and the constraints that go with it.

use anyhow::Result;
use queenly::puzzle::Puzzle;

use crate::size::parse_size;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A board size
    #[arg(allow_negative_numbers = true)]
    problem: String,
}

impl ProblemArgs {
    /// The size, if the problem is a bare size with no constraint. It may be past a puzzle's limit.
    pub fn plain_size(&self) -> Result<Option<u64>> {
        parse_size(&self.problem).map(Some)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        Ok(Puzzle::new(parse_size(&self.problem)?.try_into()?)?)
    }
}
