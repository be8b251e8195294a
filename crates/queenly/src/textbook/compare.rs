//! Many runs of each algorithm, summed up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;

use super::search::variables_of;
use super::variables::Variables;
use super::{Algorithm, Cause, Counters, MAX_SIZE, Options, Search};
use crate::error::check_size;
use crate::{Control, Error, Problem, Result};

/// Algorithms to run on one problem, each run up to its first solution.
///
/// ```
/// use queenly::textbook::{Algorithm, Comparison};
/// use queenly::{Control, Problem};
///
/// let mut comparison = Comparison::default();
/// comparison.algorithms = vec![Algorithm::Backtracking, Algorithm::Mrv];
/// let summaries = comparison.run(Problem::Size(8), &Control::new())?;
/// assert_eq!((summaries[0].steps, summaries[1].steps), (Some(113.0), Some(75.0)));
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// All of them, by default.
    pub algorithms: Vec<Algorithm>,
    /// The runs of each: 100 by default. A systematic search always does the same, so one stands for all.
    pub runs: u64,
    /// Each algorithm takes its own. The runs have the seeds from `seed` upwards. Without either cap, a run
    /// gives up after [`DEFAULT_MAX_CHECKS`](Self::DEFAULT_MAX_CHECKS), or ten times as many if it is the only one
    /// of a systematic search.
    pub options: Options,
}

/// How one algorithm did. A mean of no runs is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The size of the board, or the longer side of a rectangle.
    pub size: u32,
    /// How many runs there were.
    pub runs: u64,
    /// How many found a solution.
    pub solved: u64,
    /// How many gave up at a cap.
    pub capped: u64,
    /// Whether the algorithm proved that there is no solution.
    pub impossible: bool,
    /// The mean [steps](Counters::steps) of the runs that found a solution.
    pub steps: Option<f64>,
    /// Their mean [checks](Counters::checks).
    pub checks: Option<f64>,
    /// The mean steps of the other runs.
    pub failed_steps: Option<f64>,
    /// Their mean checks.
    pub failed_checks: Option<f64>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { algorithms: Algorithm::ALL.to_vec(), runs: 100, options: Options::default() }
    }
}

impl Comparison {
    /// The most runs of an algorithm.
    pub const MAX_RUNS: u64 = 1_000_000;
    /// The cap on a run of a local search. It is on checks, which are the same work in every algorithm.
    pub const DEFAULT_MAX_CHECKS: u64 = 10_000_000;

    /// Fails at once if [`run`](Self::run) would refuse.
    pub fn check(&self, problem: Problem) -> Result<()> {
        check_size("the board size for comparing", problem.size(), MAX_SIZE.into())?;
        if self.runs == 0 || self.algorithms.is_empty() {
            return Err(Error::Invalid("a comparison needs at least one algorithm and one run".into()));
        }
        check_size("the number of runs", self.runs, Self::MAX_RUNS)?;
        self.options.check(&self.algorithms)
    }

    /// A summary for each algorithm, in their order. It is the same on any number of threads.
    pub fn run(&self, problem: Problem, control: &Control) -> Result<Vec<Summary>> {
        self.check(problem)?;
        let variables = variables_of(problem, control)?;
        self.algorithms.iter().map(|&algorithm| self.summarise(&variables, algorithm, control)).collect()
    }

    fn summarise(
        &self,
        variables: &Arc<Variables>,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Summary> {
        let runs = self.all_runs(variables, algorithm, control)?;
        let copies = self.runs / runs.len() as u64;
        let count = |wanted: fn(&Run) -> bool| copies * runs.iter().filter(|run| wanted(run)).count() as u64;
        let mean = |solved: bool, counter: fn(&Counters) -> u64| {
            let chosen = || runs.iter().filter(|run| run.is_solved() == solved);
            // Whole numbers add up to the same in any order.
            let total: u128 = chosen().map(|run| u128::from(counter(&run.counters))).sum();
            chosen().next().map(|_| total as f64 / chosen().count() as f64)
        };
        Ok(Summary {
            algorithm,
            size: variables.geometry.height.max(variables.geometry.width),
            runs: self.runs,
            solved: count(Run::is_solved),
            capped: count(|run| matches!(run.gave_up, Some(Cause::MaxSteps | Cause::MaxChecks))),
            impossible: count(|run| !run.is_solved() && run.gave_up.is_none()) > 0,
            steps: mean(true, |counters| counters.steps),
            checks: mean(true, |counters| counters.checks),
            failed_steps: mean(false, |counters| counters.steps),
            failed_checks: mean(false, |counters| counters.checks),
        })
    }

    /// In no particular order.
    fn all_runs(
        &self,
        variables: &Arc<Variables>,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Vec<Run>> {
        let wanted = if algorithm.is_local() { self.runs } else { 1 };
        let control = control.clone().with_threads(control.threads().min(wanted as usize));
        let taken = AtomicU64::new(0);
        let by_thread = control.on_each_thread(|_| {
            let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
            let numbers = numbers.take_while(|&number| number < wanted);
            numbers
                .map(|number| self.one_run(variables, algorithm, number, &control))
                .collect::<Result<Vec<_>>>()
        })?;
        Ok(by_thread.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn one_run(
        &self,
        variables: &Arc<Variables>,
        algorithm: Algorithm,
        number: u64,
        control: &Control,
    ) -> Result<Run> {
        let mut options = Options { seed: self.options.seed.wrapping_add(number), ..self.options };
        if !options.has_a_cap() {
            // A systematic search runs only once, so more patience with it costs little.
            options.max_checks = Some(Self::DEFAULT_MAX_CHECKS * if algorithm.is_local() { 1 } else { 10 });
        }
        let mut search = Search::unchecked(variables.clone(), algorithm, options);
        while search.counters().solutions == 0 && search.next().is_some() {
            control.check()?;
        }
        Ok(Run { counters: search.counters(), gave_up: search.gave_up() })
    }
}

#[derive(Clone, Copy)]
struct Run {
    counters: Counters,
    gave_up: Option<Cause>,
}

impl Run {
    fn is_solved(&self) -> bool {
        self.counters.solutions > 0
    }
}

impl Summary {
    /// The share of the runs that found a solution, from 0 to 1.
    pub fn rate(&self) -> f64 {
        self.solved as f64 / self.runs as f64
    }

    /// One line of JSON, with no nested value.
    pub fn to_json(&self) -> String {
        let object = json!({
            "algorithm": self.algorithm.name(),
            "n": self.size,
            "runs": self.runs,
            "solved": self.solved,
            "rate": self.rate(),
            "steps": self.steps,
            "checks": self.checks,
            "failed_steps": self.failed_steps,
            "failed_checks": self.failed_checks,
            "capped": self.capped,
            "impossible": self.impossible,
        });
        object.to_string()
    }
}
