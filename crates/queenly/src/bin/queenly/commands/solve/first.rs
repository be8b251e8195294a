//! `--method first`: the search, and how it tells how far it has come.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use queenly::{Checkpoint, Error, Outcome, Puzzle};

use super::prefix::Prefix;
use crate::context::Context;

/// A shorter search shows nothing.
const SHOW_AFTER: Duration = Duration::from_millis(500);

pub(super) fn search(
    puzzle: &Puzzle,
    start: Prefix,
    checkpoint: Option<Checkpoint>,
    context: &Context,
) -> Result<Outcome> {
    let style =
        ProgressStyle::with_template("{elapsed} gone, at {msg}").expect("the template is well formed");
    let line = if context.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() }.with_style(style);
    let (is_kept, started) = (checkpoint.is_some(), Instant::now());
    let mut reached = start.clone();
    let report = |prefix: &[u32]| {
        reached = Prefix(prefix.to_vec());
        if started.elapsed() >= SHOW_AFTER {
            line.set_message(if prefix.is_empty() { "the first row".into() } else { reached.join(" ") });
        }
    };
    let outcome = match checkpoint {
        None => puzzle.first_from(&start.0, report, &context.control),
        Some(checkpoint) => {
            let warn = |error: &Error| {
                line.suspend(|| context.note(format_args!("note: {error}; the search goes on")))
            };
            checkpoint.search(report, warn, &context.control)
        }
    };
    line.finish_and_clear();
    match &outcome {
        Ok(Outcome::GaveUp) if is_kept && reached.0.is_empty() => {
            context.note("the work so far is saved; the same command goes on from there");
        }
        _ if reached.0.is_empty() => {}
        Ok(Outcome::GaveUp) if is_kept => {
            context.note(format_args!("reached {}; the same command goes on from there", reached.join(" ")));
        }
        Ok(Outcome::GaveUp) | Err(Error::Io(_)) => {
            context.note(format_args!("to go on from here, use --start {}", reached.join(",")));
        }
        _ => {}
    }
    Ok(outcome?)
}
