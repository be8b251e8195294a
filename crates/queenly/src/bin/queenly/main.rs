//! The `queenly` program. It parses, calls the library and prints; it holds no queen logic.

mod allocator;
mod commands;
mod context;
mod engine;
mod exit;
mod expect;
mod input;
mod output;
mod problem;
mod problems;
mod progress;
mod rules;
mod size;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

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
  queenly list 8                     the 92 ways to place 8 queens
  queenly count 18                   666090624
  queenly estimate 100               about 2.4e117, with its error
  queenly trace 4                    backtracking, step by step
  queenly compare 8                  seven textbook algorithms, side by side
  queenly solve 1000000              one solution for a million
  queenly solve 8 --queen d4         one with a queen on d4
  queenly count 13 --rules toroidal  other rules: 4524 on a torus
  echo 2 4 1 3 | queenly check       is this board right?

Exit codes: 0 answered, 1 the answer is no, 2 bad usage or input, 3 incomplete.";

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| without_control_characters(error).exit());
    match Context::start(cli.common) {
        Ok(context) => exit::conclude(cli.command.run(&context), context.interruption()),
        Err(error) => exit::conclude(Err(error), None),
    }
}

/// A usage error quotes the arguments, so it is made again from arguments that are safe to print. Help is made
/// here too, with the commands that were deferred.
fn without_control_characters(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|argument| queenly::printable(&argument.to_string_lossy()));
    let mut program = Cli::command();
    program.build();
    program.try_get_matches_from(arguments).err().unwrap_or(error)
}
