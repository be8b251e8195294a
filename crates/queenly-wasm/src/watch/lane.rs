//! One search, with what the page draws of it.

use std::rc::Rc;

use queenly::textbook::{Algorithm, Counters, Options, Search, Step};
use queenly::{Board, Conflict, Puzzle, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use super::history::History;
use super::tree::Tree;
use crate::failure::Result;
use crate::play;
use crate::setup::Problem;
use crate::wire::{self, At};

const MAX_SIZE: u32 = 32;
/// How many boards of a population are shown, the fittest first.
const MAX_SHOWN: usize = 12;

/// What `queenly trace` would be told.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Run {
    #[serde(flatten)]
    problem: Problem,
    algorithm: String,
    #[serde(default)]
    seed: u64,
    sideways: Option<u64>,
    restarts: Option<u64>,
    temperature: Option<f64>,
    cooling: Option<f64>,
    population: Option<u64>,
    mutation: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Lane {
    puzzle: Rc<Puzzle>,
    algorithm: Algorithm,
    search: Search,
    last: Option<Step>,
    steps: u64,
    has_ended: bool,
    rejected: u64,
    /// Whether hill climbing was last stuck on a plateau.
    is_on_plateau: bool,
    tree: Tree,
    history: History,
}

impl Lane {
    pub(super) fn new(run: &Run) -> Result<Self> {
        let (puzzle, algorithm) = (run.problem.to_puzzle(MAX_SIZE)?, run.algorithm.parse()?);
        let mut options = Options::default();
        (options.seed, options.sideways, options.restarts) = (run.seed, run.sideways, run.restarts);
        (options.temperature, options.cooling) = (run.temperature, run.cooling);
        (options.population, options.mutation) = (run.population, run.mutation);
        Ok(Self {
            algorithm,
            search: Search::new((&puzzle).into(), algorithm, &options)?,
            puzzle: Rc::new(puzzle),
            last: None,
            steps: 0,
            has_ended: false,
            rejected: 0,
            is_on_plateau: false,
            tree: Tree::default(),
            history: History::new(),
        })
    }

    pub(super) fn counters(&self) -> Counters {
        self.search.counters()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn is_at_solution(&self) -> bool {
        matches!(self.last, Some(Step::Solution { .. }))
    }

    /// Finding that nothing is left counts as a step too, so that the end can be stepped into and out of.
    /// A local search says by itself how it ends.
    pub(super) fn advance(&mut self) {
        self.last = self.search.next();
        self.steps += 1;
        let is_local = self.algorithm.is_local();
        match self.last {
            Some(Step::Reject { .. } | Step::NoRoom { .. }) => self.rejected += 1,
            Some(Step::Place(square)) => {
                self.tree.grow(self.search.queens().len() - self.puzzle.queens().len() - 1, square.into());
            }
            Some(Step::Stuck { plateau, .. }) => self.is_on_plateau = plateau,
            Some(Step::Solution { .. }) => self.has_ended = is_local,
            Some(Step::GiveUp(_) | Step::Impossible(_)) | None => self.has_ended = true,
            Some(_) => {}
        }
        if is_local {
            self.history.record(self.search.attacks());
        }
    }

    /// The step as the program prints it, with what else the page needs to word it and to draw it.
    fn event(&self) -> Result<Value> {
        let Some(step) = &self.last else {
            return Ok(json!({"step": if self.has_ended { "end" } else { "ready" }}));
        };
        let mut event = wire::parsed(&step.to_json())?;
        match *step {
            Step::Reject { square, attacker, line: rule } => {
                let (first, second) = (square.min(attacker), square.max(attacker));
                event["path"] = self.puzzle.line_of_attack(Conflict { first, second, rule }).into();
            }
            Step::GiveUp(_) => event["plateau"] = self.is_on_plateau.into(),
            Step::Impossible(reason) => event["reason"] = play::describe(reason),
            _ => {}
        }
        Ok(event)
    }

    pub(super) fn describe(&self) -> Result<Value> {
        let (search, counters) = (&self.search, self.counters());
        let squares = |queens: &[Square]| queens.iter().copied().map(At::from).collect::<Vec<_>>();
        let mut lane = json!({
            "algorithm": self.algorithm.name(),
            "step": self.steps,
            "event": self.event()?,
            "queens": squares(search.queens()),
            "counters": {
                "tried": counters.tries,
                "rejected": self.rejected,
                "steps": counters.steps,
                "backtracks": counters.backtracks,
                "restarts": counters.restarts,
                "checks": counters.checks,
                "attacks": search.attacks(),
                "solutions": counters.solutions,
            },
        });
        if self.algorithm.is_local() {
            let costs = search.neighbours().into_iter().map(|(square, cost)| json!([At::from(square), cost]));
            let population = search.population().take(MAX_SHOWN);
            let board =
                Board::rectangle(self.puzzle.height(), self.puzzle.width(), search.queens().iter().copied())?;
            lane["local"] = json!({
                "report": wire::report_on(&self.puzzle, &board)?,
                "costs": costs.collect::<Value>(),
                "history": self.history,
                "temperature": search.temperature(),
                "population": population.map(|(queens, cost)| json!([squares(queens), cost])).collect::<Value>(),
            });
        } else {
            lane["tree"] = self.tree.describe();
            lane["struck"] = search.struck().iter().map(|&(square, _)| json!(At::from(square))).collect();
        }
        Ok(lane)
    }
}
