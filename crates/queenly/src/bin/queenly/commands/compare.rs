use std::io::{self, Write};

use anyhow::{Result, bail};
use queenly::Problem;
use queenly::textbook::{Algorithm, Comparison, Summary, plot};

use super::trace::tuning::{TuningArgs, algorithms};
use crate::context::Context;
use crate::exit::Answer;
use crate::problem::ProblemArgs;
use crate::progress::Progress;

/// Compare the textbook algorithms: how often each succeeds, and with how much work
#[derive(clap::Args)]
#[command(after_help = "\
The problem may also be a range of sizes, such as 4-20. Each run ends at its first solution.
Unless another cap is given, a local search gives up after 10000000 checks, and a systematic one,
which is run only once, after 100000000.

A check is one test of whether queens on two squares break a rule. A step is a queen placed (backtracking,
forward-checking, mrv), a queen picked (min-conflicts), a move made (hill-climbing) or proposed
(annealing), or a generation (genetic). Both are means of the solved runs, then of the failed ones.

Examples:
  queenly compare 8
  queenly compare 8 --runs 1000 -a hill-climbing --sideways 100    94%, as in Russell and Norvig
  queenly compare 4-20 --format svg > growth.svg")]
pub(crate) struct Args {
    /// Only these, separated by commas [default: all]
    #[arg(long = "algorithm", short, alias = "algorithms", value_name = "A", value_delimiter = ',',
          ignore_case = true, value_parser = algorithms())]
    algorithms: Vec<Algorithm>,
    /// How often to run each
    #[arg(long, value_name = "K", allow_negative_numbers = true, default_value_t = Comparison::default().runs)]
    runs: u64,
    /// A table, one JSON object a line, or a plot of a range of sizes
    #[arg(long, short, value_name = "F", value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    tuning: TuningArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Svg,
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    let format = if args.json { Format::Json } else { args.format };
    let problems = args.problem.problems()?;
    if !problems.is_range && format == Format::Svg {
        bail!("a plot needs a range of sizes, such as 4-20");
    }
    let mut comparison = Comparison::default();
    if !args.algorithms.is_empty() {
        comparison.algorithms = args.algorithms;
    }
    comparison.runs = args.runs;
    comparison.options = args.tuning.options(&comparison.algorithms, context);
    problems.iter().rev().try_for_each(|problem| comparison.check(problem))?;
    compare(&comparison, &problems.iter().collect::<Vec<_>>(), format, context)
}

/// Lines come as each size is done, so a run that is stopped keeps them.
fn compare(
    comparison: &Comparison,
    problems: &[Problem],
    format: Format,
    context: &Context,
) -> Result<Answer> {
    let (mut out, mut all) = (io::stdout().lock(), Vec::new());
    let progress = (format == Format::Svg).then(|| Progress::start(context));
    for (done, &problem) in (1..).zip(problems) {
        let summaries = comparison.run(problem, &context.control)?;
        match format {
            Format::Table => write_rows(&mut out, &summaries, all.is_empty())?,
            Format::Json => {
                summaries.iter().try_for_each(|summary| writeln!(out, "{}", summary.to_json()))?
            }
            Format::Svg => progress.iter().for_each(|bar| bar.set(f64::from(done) / problems.len() as f64)),
        }
        all.extend(summaries);
    }
    drop(progress);
    if format == Format::Svg {
        out.write_all(plot(&all).as_bytes())?;
    }
    out.flush()?;
    if all.iter().any(|summary| summary.capped > 0) {
        context.note("Some runs gave up at the cap: --max-checks or --max-steps sets another.");
    }
    Ok(Answer::Yes)
}

fn write_rows(out: &mut impl Write, summaries: &[Summary], is_first: bool) -> io::Result<()> {
    let heading = ["n", "algorithm", "solved", "steps", "checks", "failed steps", "failed checks", ""];
    if is_first { write_row(out, heading.map(String::from)) } else { writeln!(out) }?;
    for summary in summaries {
        let mean = |mean: Option<f64>, decimals| mean.map_or("-".into(), |mean| format!("{mean:.decimals$}"));
        let remark = match summary.capped {
            _ if summary.impossible => "no solution".into(),
            0 => String::new(),
            capped if capped == summary.runs => "capped".into(),
            capped => format!("{capped} capped"),
        };
        let row = [
            summary.size.to_string(),
            summary.algorithm.to_string(),
            percentage(summary),
            mean(summary.steps, 1),
            mean(summary.checks, 0),
            mean(summary.failed_steps, 1),
            mean(summary.failed_checks, 0),
            remark,
        ];
        write_row(out, row)?;
    }
    Ok(())
}

/// Rounding never claims that all runs were solved, or none.
fn percentage(summary: &Summary) -> String {
    let (percent, is_mixed) = (100.0 * summary.rate(), (1..summary.runs).contains(&summary.solved));
    format!("{:.1}%", if is_mixed { percent.clamp(0.1, 99.9) } else { percent })
}

fn write_row(out: &mut impl Write, cells: [String; 8]) -> io::Result<()> {
    let [n, algorithm, solved, steps, checks, failed_steps, failed_checks, remark] = cells;
    let line = format!(
        "{n:>3}  {algorithm:<16} {solved:>6} {steps:>9} {checks:>9} {failed_steps:>13} {failed_checks:>14}  {remark}"
    );
    writeln!(out, "{}", line.trim_end())
}
