//! The board that every algorithm works on. It counts their work, so all are measured in the same way.

use std::sync::Arc;

use super::random::Random;
use super::variables::Variables;
use super::{Cause, Options, Step};
use crate::{Rule, Square};

/// The work of a search so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Queens placed by a systematic search; queens picked by min-conflicts; moves made by hill climbing;
    /// moves proposed by annealing; generations bred by the genetic algorithm.
    pub steps: u64,
    /// Tests of whether queens on two squares break a rule. This is the same work in every algorithm.
    pub checks: u64,
    /// Squares that a systematic search tried. Forward checking tries only safe ones.
    pub tries: u64,
    /// Queens taken back.
    pub backtracks: u64,
    /// New starts from a random board.
    pub restarts: u64,
    /// Solutions found.
    pub solutions: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    pub variables: Arc<Variables>,
    /// A systematic search has them in reading order. A local search has one for each variable, in their order.
    pub queens: Vec<Square>,
    /// The pairs of queens that break a rule, and in Star Battle the queens that a group has too many.
    pub attacks: u32,
    pub counters: Counters,
    max_steps: u64,
    max_checks: u64,
}

impl Position {
    /// The given queens alone.
    pub(super) fn new(variables: Arc<Variables>, options: &Options) -> Self {
        Self {
            queens: variables.given.clone(),
            attacks: Counters::default().attacks_among(&variables, &variables.given),
            variables,
            counters: Counters::default(),
            max_steps: options.max_steps.unwrap_or(u64::MAX),
            max_checks: options.max_checks.unwrap_or(u64::MAX),
        }
    }

    /// Fails once a cap is reached.
    pub(super) fn may_go_on(&self) -> Result<(), Cause> {
        if self.counters.steps >= self.max_steps {
            Err(Cause::MaxSteps)
        } else if self.counters.checks >= self.max_checks {
            Err(Cause::MaxChecks)
        } else {
            Ok(())
        }
    }

    /// Counts a step, unless a cap forbids it.
    pub(super) fn take_step(&mut self) -> Result<(), Cause> {
        self.may_go_on()?;
        self.counters.steps += 1;
        Ok(())
    }

    pub(super) fn place(&mut self, queen: Square) {
        let above = self.queens.partition_point(|&other| other < queen);
        self.queens.insert(above, queen);
    }

    pub(super) fn take_back(&mut self, queen: Square) -> Step {
        self.queens.retain(|&other| other != queen);
        self.counters.backtracks += 1;
        Step::Backtrack(queen)
    }

    /// Puts a random, full board in place of this one.
    pub(super) fn scatter(&mut self, random: &mut Random) {
        self.queens = self.variables.random_board(random);
        self.attacks = self.counters.attacks_among(&self.variables, &self.queens);
    }

    /// Moves a variable's queen. The caller has worked out the attacks that follow.
    pub(super) fn move_to(&mut self, variable: usize, to: Square, attacks: u32) -> Step {
        let from = std::mem::replace(&mut self.queens[variable], to);
        let before = std::mem::replace(&mut self.attacks, attacks);
        Step::Move { from, to, before, after: attacks }
    }

    /// The attacks that a variable's queen would add to those of the others, on this square.
    pub(super) fn conflicts(&mut self, variable: usize, square: Square) -> u32 {
        self.counters.conflicts(&self.variables, &self.queens, variable, square)
    }

    /// The open variables whose queens are attacked, each with her conflicts.
    pub(super) fn attacked(&mut self) -> Vec<(usize, u32)> {
        // The lists of a step have their room from the start: growing one takes a lock that threads may share.
        let (variables, mut attacked) = (&*self.variables, Vec::with_capacity(self.queens.len()));
        for &variable in &variables.open {
            let conflicts = self.counters.conflicts(variables, &self.queens, variable, self.queens[variable]);
            if conflicts > 0 {
                attacked.push((variable, conflicts));
            }
        }
        attacked
    }

    /// Each square of a variable with its conflicts. First comes its queen's own, whose conflicts are known.
    pub(super) fn choices(&mut self, variable: usize, conflicts: u32) -> Vec<(Square, u32)> {
        let (variables, queen) = (&*self.variables, self.queens[variable]);
        let mut choices = Vec::with_capacity(variables.squares(variable).len());
        choices.push((queen, conflicts));
        for square in variables.moves(variable, queen) {
            choices.push((square, self.counters.conflicts(variables, &self.queens, variable, square)));
        }
        choices
    }

    /// Every board one move away, as the variable and its new square, and the attacks after the move.
    pub(super) fn neighbours(&mut self) -> Vec<((usize, Square), u32)> {
        let variables = &*self.variables;
        let mut neighbours =
            Vec::with_capacity(variables.open.iter().map(|&at| variables.squares(at).len()).sum());
        for &variable in &variables.open {
            let queen = self.queens[variable];
            let mut conflicts = |square| self.counters.conflicts(variables, &self.queens, variable, square);
            let without_her = self.attacks - conflicts(queen);
            for square in variables.moves(variable, queen) {
                neighbours.push(((variable, square), without_her + conflicts(square)));
            }
        }
        neighbours
    }

    pub(super) fn is_solved(&self) -> bool {
        self.queens.len() == self.variables.count() && self.attacks == 0
    }

    pub(super) fn columns(&self) -> Vec<u32> {
        self.queens.iter().map(|queen| queen.column).collect()
    }

    /// The row of each queen, unless there is one in each.
    pub(super) fn rows(&self) -> Option<Vec<u32>> {
        (!self.variables.are_rows).then(|| self.queens.iter().map(|queen| queen.row).collect())
    }

    pub(super) fn start(&self) -> Step {
        Step::Start { columns: self.columns(), rows: self.rows(), attacks: self.attacks }
    }

    pub(super) fn announce(&mut self) -> Step {
        self.counters.solutions += 1;
        Step::Solution {
            solution: self.variables.geometry.solution(self.queens.iter().copied()),
            counters: self.counters,
        }
    }
}

/// Every test of two squares is made here, so the count is of work really done.
impl Counters {
    #[inline]
    pub(super) fn check(&mut self, variables: &Variables, first: Square, second: Square) -> Option<Rule> {
        self.checks += 1;
        variables.broken_rule(first, second)
    }

    /// It passes over the queen of this variable, or over none for `usize::MAX`.
    #[inline(always)]
    fn conflicts(
        &mut self,
        variables: &Variables,
        queens: &[Square],
        variable: usize,
        square: Square,
    ) -> u32 {
        if !variables.is_classic {
            return self.conflicts_by_rules(variables, queens, variable, square);
        }
        // Sums and no branches, so that the compiler tests several queens at once.
        let (mut checks, mut conflicts) = (0, 0);
        for queen in queens {
            let is_other = (variable == usize::MAX) | (queen.row != variable as u32);
            checks += u32::from(is_other);
            conflicts += u32::from(is_other & queen.line_to(square).is_some());
        }
        self.checks += u64::from(checks);
        conflicts
    }

    #[inline(never)]
    fn conflicts_by_rules(
        &mut self,
        variables: &Variables,
        queens: &[Square],
        variable: usize,
        square: Square,
    ) -> u32 {
        let others = queens.iter().enumerate().filter(|&(at, _)| at != variable).map(|(_, &queen)| queen);
        let pairs = others.clone().filter(|&queen| self.check(variables, queen, square).is_some()).count();
        (pairs + variables.full_groups(others, square).count()) as u32
    }

    pub(super) fn attacks_among(&mut self, variables: &Variables, queens: &[Square]) -> u32 {
        (0..queens.len()).map(|at| self.conflicts(variables, &queens[..at], usize::MAX, queens[at])).sum()
    }
}
