//! One file a command, each with its own `Args` and `run`.

mod check;
mod completions;
mod compose;
mod export;
mod puzzle;
mod show;
mod solve;

use anyhow::Result;

use crate::context::Context;
use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Show(show::Args),
    Compose(compose::Args),
    Puzzle(puzzle::Args),
    Export(export::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::Solve(args) => solve::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Show(args) => show::run(args, context),
            Self::Compose(args) => compose::run(args, context),
            Self::Puzzle(args) => puzzle::run(args, context),
            Self::Export(args) => export::run(args, context),
            Self::Completions(args) => completions::run(args),
        }
    }
}
