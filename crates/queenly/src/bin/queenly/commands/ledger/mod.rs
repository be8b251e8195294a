mod audit;
mod merge;
mod status;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use queenly::Puzzle;
use queenly::count::PlanKind;
use queenly::count::ledger::{Ledger, Recorder};

use crate::context::Context;
use crate::exit::{self, Answer};

/// The most damaged lines, runs of numbers and the like that a message lists.
const LISTED: usize = 10;

/// The state, sum and re-check of long counts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly count 24 --shard 3/16 --ledger 24-3.ledger    one slice; run it again to resume
  queenly ledger status 24-*.ledger                     progress, time left and what is missing
  queenly ledger merge 24-*.ledger                      the total, once every block is there
  queenly ledger audit 24-*.ledger --sample 100         recompute 100 blocks by another route")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Status(status::Args),
    Merge(merge::Args),
    Audit(audit::Args),
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    match args.action {
        Action::Status(args) => status::run(&args, context),
        Action::Merge(args) => merge::run(&args, context),
        Action::Audit(args) => audit::run(&args, context),
    }
}

#[derive(clap::Args)]
struct Files {
    /// Ledgers of one problem [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Files {
    fn read(&self, context: &Context) -> Result<Ledger> {
        if self.files.is_empty() && io::stdin().is_terminal() {
            bail!("name one or more ledger files");
        }
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input } else { &self.files[..] };
        let (ledger, notes) = Ledger::read_all(paths.iter().map(|path| open(path, context)))?;
        notes.iter().for_each(|note| context.note(format_args!("note: {note}")));
        Ok(ledger)
    }
}

fn open(path: &Path, context: &Context) -> queenly::Result<(String, Box<dyn Read>)> {
    if context.control.is_stopped() {
        return Err(queenly::Error::Stopped);
    }
    if path == Path::new("-") {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = crate::input::name(path);
    let file = File::open(path)
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot open {name}: {cause}")))?;
    Ok((name, Box::new(file)))
}

/// Opens a ledger for writing, and names its damage.
pub(super) fn recorder(path: &Path, puzzle: &Puzzle, plan: Option<PlanKind>) -> Result<Recorder> {
    if path == Path::new("-") {
        bail!("a ledger is read and written, so it must be a file");
    }
    queenly::saved::refuse_own_output(path).with_context(|| path.display().to_string())?;
    let recorder = Recorder::open_with(path, puzzle, plan)?;
    name_damage(recorder.ledger());
    Ok(recorder)
}

/// Says why a whole ledger of a large board takes a while to give its total.
pub(super) fn note_check(ledger: &Ledger, context: &Context) {
    const SLOW_TO_CHECK: u32 = 26;
    let puzzle = ledger.puzzle();
    if puzzle.is_classic()
        && puzzle.is_plain()
        && puzzle.size() >= SLOW_TO_CHECK
        && matches!(ledger.total(), Ok(Some(_)))
    {
        context.note("checking the total against the symmetric solutions");
    }
}

fn name_damage(ledger: &Ledger) {
    for place in ledger.damage().iter().take(LISTED) {
        exit::say(&format!("warning: {place} is damaged, and is left out"));
    }
    if ledger.damage().len() > LISTED {
        exit::say(&format!("warning: {} lines are damaged in all", ledger.damage().len()));
    }
}

/// `1-3, 7, 9-12`, from ascending numbers.
fn ranges(numbers: impl IntoIterator<Item = usize>) -> String {
    let numbers: Vec<usize> = numbers.into_iter().collect();
    listing(numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    }))
}

fn listing(mut items: impl Iterator<Item = impl Display>) -> String {
    let listed: Vec<String> = items.by_ref().take(LISTED).map(|item| item.to_string()).collect();
    listed.join(", ") + if items.next().is_some() { ", ..." } else { "" }
}
