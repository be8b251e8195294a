//! The `queenly` program. It parses, calls the library and prints; it holds no queen logic.

mod commands;
mod context;
mod dry_run;
mod engine;
mod exit;
mod input;
mod output;
mod problem;
mod progress;
mod size;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::context::{CommonOptions, Context};

/// The N-Queens toolkit: list, count, build, check and complete boards
#[derive(Parser)]
#[command(name = "queenly", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonOptions,
}

const EXAMPLES: &str = "\
Examples:
  queenly list 8       the 92 ways to place 8 queens
  queenly count 18     666090624";

fn main() -> ExitCode {
    let cli = Cli::parse();
    match Context::start(cli.common) {
        Ok(context) => exit::conclude(cli.command.run(&context), context.interruption()),
        Err(error) => exit::conclude(Err(error), None),
    }
}
