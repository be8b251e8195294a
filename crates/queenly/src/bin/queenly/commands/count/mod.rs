mod dry_run;
pub(super) mod map;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use queenly::count::ledger::{Ledger, Shard};
use queenly::count::{self, Classes, Counter, Map, PlanKind};
use queenly::{Problem, Puzzle};
use serde_json::{Value, json};

use crate::context::Context;
use crate::engine::EngineArgs;
use crate::exit::Answer;
use crate::expect::ExpectArgs;
use crate::problem::ProblemArgs;
use crate::problems::Label;
use crate::progress::Progress;

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly count 18                      666090624
  queenly count 8 --unique --explain    12, and how the 92 solutions make 12 classes
  queenly count 4-12                    a line for each size, as in an OEIS b-file
  queenly count 9 --map                 the solutions through each square
  queenly count 8 --queen a8            those with a queen in the top left corner
  queenly count 4-15 --rules super      superqueens, which also move as knights
  queenly count 12 --place 8            8 queens on 12 x 12
  queenly count 24 --ledger 24.ledger   a count that can be stopped and resumed
  queenly count 24 --dry-run            how long it would take")]
pub(crate) struct Args {
    /// Count as one those rotations and reflections of a solution that solve the problem too
    #[arg(long)]
    unique: bool,
    /// On a torus, also count as one the solutions that are shifts of each other
    #[arg(long, requires = "unique", conflicts_with = "explain")]
    shifts: bool,
    /// Show how the solutions fall into classes of rotations and reflections
    #[arg(long)]
    explain: bool,
    /// Print one JSON object, with the kernel, threads and time
    #[arg(long)]
    json: bool,
    /// Sample the work for 4 seconds, or as many as given, and print how long the count would take on this machine
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["ledger", "expect"], num_args = 0..=1, require_equals = true,
          default_missing_value = "4", value_parser = crate::context::seconds)]
    dry_run: Option<Duration>,
    /// Record finished work in this file; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    /// Count only slice I of K, from 1, into the ledger; `queenly ledger merge` gives the total
    #[arg(
        long,
        value_name = "I/K",
        conflicts_with_all = ["unique", "explain", "expect"],
        allow_hyphen_values = true
    )]
    shard: Option<Shard>,
    /// Cut the count into blocks by this plan, such as ranks or prefixes; all its shards need the same [default: the
    /// ledger's, or the problem's own]
    #[arg(long, conflicts_with = "map")]
    plan: Option<PlanKind>,
    /// Print the number of solutions through each square
    #[arg(long, conflicts_with_all = ["unique", "explain"])]
    map: bool,
    /// How to write the map [default: table]
    #[arg(long, short, value_name = "F", value_enum, ignore_case = true, conflicts_with = "json")]
    format: Option<map::Format>,
    #[command(flatten)]
    expect: ExpectArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    fn wants_classes(&self) -> bool {
        self.unique && !self.shifts || self.explain
    }

    fn plan(&self) -> Option<PlanKind> {
        self.plan.or(self.map.then_some(PlanKind::Map))
    }
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    if args.shard.is_some() && args.ledger.is_none() && args.dry_run.is_none() {
        bail!("a shard needs a file for its work: give it with --ledger <FILE>");
    }
    if args.format.is_some() && !args.map {
        bail!("--format is for --map: a count is one number, or an object with --json");
    }
    let problems = args.problem.problems()?;
    if args.ledger.is_some() || problems.is_range && args.expect.is_given() {
        problems.demand_one("--ledger and --expect take")?;
    }
    if matches!(args.format, Some(map::Format::Svg)) {
        problems.demand_one("a heat map takes")?;
    }
    // The last size that has any solution is at most three below the end, and must be within the limit.
    for problem in problems.iter().rev().take(4).filter(|_| problems.is_range) {
        Counter::new(&*to_count(problem)?).control(&context.control).method_name()?;
    }
    problems.each(|problem, label| count(&*to_count(problem)?, label, &args, context))
}

fn to_count(problem: Problem<'_>) -> Result<Cow<'_, Puzzle>> {
    if let Problem::Size(size) = problem {
        empty_board(size).map(Cow::Owned)
    } else {
        Ok(problem.to_puzzle()?)
    }
}

fn empty_board(size: u64) -> Result<Puzzle> {
    count::empty_board(size).map_err(|error| match error {
        queenly::Error::TooLarge { .. } => {
            let (most, size) = (queenly::estimate::MAX_ROWS, size.min(queenly::estimate::MAX_ROWS.into()));
            anyhow!(
                "{error}: `queenly estimate {size}` gives a number with an error bar, for sizes up to {most}"
            )
        }
        error => error.into(),
    })
}

fn count(puzzle: &Puzzle, label: Label, args: &Args, context: &Context) -> Result<Answer> {
    let (started, rules, settled) = (Instant::now(), puzzle.rules(), puzzle.settled(&context.control)?);
    if let Some(queens) = settled.as_ref().and_then(Puzzle::queens_wanted) {
        context.note(format_args!("the most queens that fit: {queens}"));
    }
    let (is_classic, puzzle) = (puzzle.is_classic(), settled.as_ref().unwrap_or(puzzle));
    let mut counter = args.engine.counter(puzzle, context)?;
    if args.shifts {
        puzzle.demand_shifts()?;
    }
    if let Some(plan) = args.plan().filter(|_| !args.map || args.dry_run.is_some() && args.shard.is_some()) {
        counter = counter.plan(plan);
    }
    if let Some(sampling) = args.dry_run {
        return dry_run::run(counter, sampling, puzzle.size(), label, args, context);
    }
    let mut report = json!({"n": puzzle.size()});
    if args.json && !is_classic {
        report["shape"] = json!([puzzle.height(), puzzle.width()]);
        report["rules"] = rules.to_string().into();
        if !puzzle.walls().is_empty() {
            report["walls"] = puzzle.walls().iter().map(|wall| json!([wall.row, wall.column])).collect();
        }
        report["queens"] = puzzle.queens_wanted().into();
        report["method"] = counter.method_name()?.into();
    }
    let (kernel, found) = match &args.ledger {
        Some(path) => (counter.block_engine_name(), count_with_ledger(counter, puzzle, path, args, context)?),
        None if args.map => (counter.map_engine_name(), count_in_memory(counter, puzzle, args, context)?),
        None => (counter.engine_name(), count_in_memory(counter, puzzle, args, context)?),
    };
    let found = match found {
        Found::Total(total) if args.shifts => {
            report["total"] = total.to_string().into();
            Found::Total(puzzle.classes_with_shifts(total, &context.control)?)
        }
        found => found,
    };
    print(found, report, kernel, started, label, args, context)
}

/// `report` has the keys of the problem, for JSON.
fn print(
    found: Found,
    mut report: Value,
    kernel: &str,
    started: Instant,
    label: Label,
    args: &Args,
    context: &Context,
) -> Result<Answer> {
    let answer = match &found {
        Found::Total(total) => Some(*total),
        Found::Classes(classes) => {
            report["total"] = classes.solutions().to_string().into();
            report["classes"] =
                classes.by_size().map(|(size, count)| (size.to_string(), count.to_string())).collect();
            Some(if args.unique { classes.unique() } else { classes.solutions() })
        }
        Found::Map(map) => {
            report["map"] = if args.json { map::to_json(map) } else { json!(null) };
            Some(map.solutions())
        }
        Found::Shard(shard) => {
            report["shard"] = shard.to_string().into();
            None
        }
    };
    let text = if args.json {
        if let Some(answer) = answer {
            report["solutions"] = answer.to_string().into();
        }
        report["unique"] = args.unique.into();
        report["kernel"] = kernel.into();
        report["threads"] = if args.engine.is_device() { 0 } else { context.control.threads() }.into();
        report["seconds"] = started.elapsed().as_secs_f64().into();
        format!("{report}\n")
    } else if let Found::Map(map) = &found {
        label.print_heading(false)?;
        args.format.unwrap_or_default().text(map)
    } else {
        answer.map(|answer| format!("{}{answer}\n", label.prefix())).unwrap_or_default()
    };
    let written = io::stdout().write_all(text.as_bytes());
    if let (Found::Classes(classes), true) = (found, args.explain) {
        crate::exit::say(&explain(&classes));
    }
    args.expect.verdict(answer, written)
}

enum Found {
    Total(u128),
    Classes(Classes),
    Map(Map),
    /// A finished shard has no number to print.
    Shard(Shard),
}

fn count_in_memory(counter: Counter, puzzle: &Puzzle, args: &Args, context: &Context) -> Result<Found> {
    /// Less work than this is soon done again.
    const WORTH_KEEPING: Duration = Duration::from_secs(3);
    let could_keep = puzzle.size() <= Ledger::MAX_SIZE;
    if !args.map {
        note_memory(&counter, context);
    }
    let (started, progress) = (Instant::now(), Progress::start(context));
    let counter = counter.on_progress(move |done| progress.set(done));
    let found = match (args.map, args.wants_classes()) {
        (true, _) => counter.map().map(Found::Map),
        (_, true) => counter.classes().map(Found::Classes),
        _ => counter.count().map(Found::Total),
    };
    drop(counter);
    if could_keep && matches!(found, Err(queenly::Error::Stopped)) && started.elapsed() >= WORTH_KEEPING {
        context.note("note: with --ledger FILE, the work so far would have been kept for the next run");
    }
    Ok(found?)
}

fn note_memory(counter: &Counter, context: &Context) {
    if let Some(bytes @ 1_000_000_000..) = counter.memory() {
        context.note(format_args!("note: this count takes up to {} of memory", dry_run::memory(bytes)));
    }
}

fn count_with_ledger(
    counter: Counter,
    puzzle: &Puzzle,
    path: &Path,
    args: &Args,
    context: &Context,
) -> Result<Found> {
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut recorder = super::ledger::recorder(path, puzzle, args.plan())?;
    let counter = counter.plan(recorder.ledger().plan());
    note_memory(&counter, context);
    let blocks = recorder.ledger().block_count(shard);
    let recorded = |ledger: &Ledger| blocks - ledger.missing(shard).count();
    let state = |ledger: &Ledger| {
        let whose = args.shard.map(|shard| format!(" of shard {shard}")).unwrap_or_default();
        format!("{} holds {} of the {blocks} blocks{whose}", path.display(), recorded(ledger))
    };
    if (1..blocks).contains(&recorded(recorder.ledger())) {
        context.note(format_args!("resuming: {}", state(recorder.ledger())));
    }
    let is_by_ranks = recorder.ledger().plan() == PlanKind::Ranks && !args.engine.is_forced();
    if is_by_ranks && puzzle.size() > 20 && Counter::new(puzzle).uses_exact_search() {
        context
            .note("note: the exact search would count this puzzle sooner: give a new ledger --plan prefixes");
    }

    let progress = Progress::start(context);
    let outcome = counter.on_progress(move |done| progress.set(done)).resume(&mut recorder, shard);
    let ledger = recorder.close()?;
    if matches!(outcome, Err(queenly::Error::Stopped)) {
        context.note(format_args!("{}: the same command resumes the count", state(&ledger)));
    }
    outcome?;
    if args.shard.is_none() {
        super::ledger::note_check(&ledger, context);
    }
    let found = match args.shard {
        Some(shard) => {
            context
                .note(format_args!("shard {shard} is finished: `queenly ledger merge` adds up the shards"));
            Some(Found::Shard(shard))
        }
        None if args.map => ledger.map()?.map(Found::Map),
        None if args.wants_classes() => ledger.classes(&context.control)?.map(Found::Classes),
        None => ledger.checked_total(&context.control)?.map(Found::Total),
    };
    found.context("the count ended without recording every block")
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
