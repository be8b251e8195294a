//! `--method first`: the search, and how it tells how far it has come.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use indicatif::{ProgressBar, ProgressStyle};
use queenly::{Checkpoint, Error, Outcome, Puzzle};

use super::Args;
use super::prefix::Prefix;
use crate::context::Context;

/// A shorter search shows nothing.
const SHOW_AFTER: Duration = Duration::from_millis(500);

pub(super) fn search(puzzle: &Puzzle, args: &Args, context: &Context) -> Result<Outcome> {
    let style =
        ProgressStyle::with_template("{elapsed} gone, at {msg}").expect("the template is well formed");
    let line = if context.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() }.with_style(style);
    let (start, started) = (args.start.clone().unwrap_or_default(), Instant::now());
    let mut reached = start.clone();
    let report = |prefix: &[u32]| {
        reached = Prefix(prefix.to_vec());
        if started.elapsed() >= SHOW_AFTER {
            line.set_message(if prefix.is_empty() { "the first row".into() } else { reached.join(" ") });
        }
    };
    let outcome = match &args.checkpoint {
        None => puzzle.first_from(&start.0, report, &context.control),
        Some(path) => {
            let warn = |error: &Error| {
                line.suspend(|| context.note(format_args!("note: {error}; the search goes on")))
            };
            let checkpoint =
                Checkpoint::open(path, puzzle).with_context(|| format!("--checkpoint {}", path.display()))?;
            checkpoint.search(report, warn, &context.control)
        }
    };
    line.finish_and_clear();
    match (&outcome, &args.checkpoint) {
        (Ok(Outcome::GaveUp), Some(_)) => {
            context.note("the work so far is saved; the same command goes on from there")
        }
        (Ok(Outcome::GaveUp) | Err(Error::Io(_)), _) if !reached.0.is_empty() => {
            context.note(format_args!("to go on from here, use --start {}", reached.join(",")));
        }
        _ => {}
    }
    Ok(outcome?)
}
