use std::io::{self, Write};

use anyhow::Result;
use queenly::write::Export;

use crate::context::Context;
use crate::exit::Answer;
use crate::problem::ProblemArgs;

/// Write a puzzle as a model for another solver, a JSON puzzle file or a puzz.link address
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly export 8 --queen b5 --queen d4 --to json > nauck.json
  queenly export nauck.json --to dimacs | cadical
  queenly export nauck.json --to asp | clingo --models 0
  queenly export nauck.json --to opb > nauck.opb
  queenly export nauck.json --to minizinc > nauck.mzn
  queenly export board.png --to puzzlink")]
pub(crate) struct Args {
    /// What to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    #[command(flatten)]
    problem: ProblemArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// A CNF formula for SAT solvers and model counters
    #[value(alias = "cnf")]
    Dimacs,
    /// Linear constraints on variables of 0 or 1, for pseudo-Boolean and integer solvers
    Opb,
    /// A MiniZinc model
    #[value(alias = "mzn")]
    Minizinc,
    /// An answer set program, for clingo
    Asp,
    /// The same, by the extension of its files
    #[value(hide = true)]
    Lp,
    /// A puzzle file
    Json,
    /// The address of a board of regions at puzz.link
    #[value(alias = "puzz.link")]
    Puzzlink,
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    let to = match args.to {
        Target::Dimacs => Export::Dimacs,
        Target::Minizinc => Export::MiniZinc,
        Target::Opb => Export::Opb,
        Target::Asp => Export::Asp,
        Target::Lp => {
            context.note("note: lp is an answer set program for clingo, as --to asp; for linear constraints, use --to opb");
            Export::Asp
        }
        Target::Json => Export::Json,
        Target::Puzzlink => Export::PuzzLink,
    };
    args.problem.problems()?.each(|problem, label| {
        // Puzzle files and addresses have a line each, and so make a set. Models each have a comment that names them.
        let title = |sign| label.title().map_or(Ok(()), |title| writeln!(io::stdout(), "{sign} {title}"));
        match to {
            Export::Dimacs => title('c')?,
            Export::MiniZinc | Export::Asp => title('%')?,
            _ => {}
        }
        problem.to_puzzle()?.export(to, io::stdout(), &context.control)?;
        // Its first line must be its header.
        (to == Export::Opb).then(|| title('*')).transpose()?;
        Ok(Answer::Yes)
    })
}
