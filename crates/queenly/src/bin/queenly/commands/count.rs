use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use queenly::count::{self, Classes};
use serde_json::json;

use crate::context::Context;
use crate::engine::EngineArgs;
use crate::exit::Answer;
use crate::problem::ProblemArgs;
use crate::progress::Progress;

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly count 18                      666090624
  queenly count 8 --unique --explain    12, and how the 92 solutions make 12 classes
  queenly count 8 --queen a8            those with a queen in the top left corner
  queenly count 24 --dry-run            how long it would take")]
pub struct Args {
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    /// Show how the solutions fall into classes
    #[arg(long, requires = "unique")]
    explain: bool,
    /// Print one JSON object, with the kernel, threads and time
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Answer> {
    let started = Instant::now();
    let puzzle = match args.problem.plain_size()? {
        Some(size) => count::empty_board(size)?,
        None => args.problem.puzzle()?,
    };
    let progress = Progress::start(context);
    let counter = args.engine.counter(&puzzle, context)?.on_progress(|done| progress.set(done));
    let classes = args.unique.then(|| counter.classes()).transpose()?;
    let answer = classes.map_or_else(|| counter.count(), |classes| Ok(classes.unique()))?;
    let kernel = counter.engine_name();
    drop(counter);
    drop(progress);

    let mut out = io::stdout();
    if args.json {
        let mut report = json!({
            "n": puzzle.size(),
            "solutions": answer.to_string(),
            "unique": args.unique,
            "kernel": kernel,
            "threads": context.control.threads(),
            "seconds": started.elapsed().as_secs_f64(),
        });
        if let Some(classes) = classes {
            report["total"] = classes.solutions().to_string().into();
            report["classes"] =
                classes.by_size().map(|(size, count)| (size.to_string(), count.to_string())).collect();
        }
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "{answer}")?;
    }
    if let Some(classes) = classes.filter(|_| args.explain) {
        crate::exit::say(&explain(&classes));
    }
    Ok(Answer::Yes)
}

/// `92 = 11 classes of 8 and 1 of 4`
fn explain(classes: &Classes) -> String {
    let mut text = format!("{} = ", classes.solutions());
    let last = classes.by_size().count().saturating_sub(1);
    for (place, (size, count)) in classes.by_size().enumerate() {
        text += &match place {
            0 if count == 1 => format!("1 class of {size}"),
            0 => format!("{count} classes of {size}"),
            _ if place == last => format!(" and {count} of {size}"),
            _ => format!(", {count} of {size}"),
        };
    }
    if classes.unique() == 0 { text + "no classes" } else { text }
}
