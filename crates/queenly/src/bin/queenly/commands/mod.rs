//! One file a command, each with its own `Args` and `run`.

mod completions;

use anyhow::Result;

use crate::context::Context;
use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Command {
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::Completions(args) => completions::run(args),
        }
    }
}
