//! One file a command, each with its own `Args` and `run`.

mod completions;
mod export;
mod puzzle;

use anyhow::Result;

use crate::context::Context;
use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Command {
    Puzzle(puzzle::Args),
    Export(export::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::Puzzle(args) => puzzle::run(args, context),
            Self::Export(args) => export::run(args, context),
            Self::Completions(args) => completions::run(args),
        }
    }
}
