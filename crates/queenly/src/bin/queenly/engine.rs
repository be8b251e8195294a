//! The options that say what a count runs on.

use anyhow::Result;
use queenly::Kernel;
use queenly::count::Counter;
use queenly::puzzle::Puzzle;

use crate::context::Context;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Force an instruction set: scalar, avx2, avx512 or neon [default: the fastest here]
    #[arg(long)]
    kernel: Option<Kernel>,
}

impl EngineArgs {
    pub fn counter<'a>(&self, puzzle: &'a Puzzle, context: &Context) -> Result<Counter<'a>> {
        let counter = Counter::new(puzzle).control(&context.control);
        Ok(match self.kernel {
            Some(kernel) => counter.kernel(kernel),
            None => counter,
        })
    }
}
