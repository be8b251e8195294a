//! The general exact search, which takes any groups and neighbours, and learns from each dead end.
//!
//! ```text
//! loop:
//!     draw every conclusion from the quotas, the neighbours and the lessons
//!     at a dead end: find the few facts that caused it, keep them as a lesson, and go back to where it applies
//!     with every option decided: a solution; take the other side of the latest guess
//!     otherwise: guess at the option that recent dead ends involved most
//! ```
//!
//! This is conflict-driven clause learning. It never goes back past a guess whose first side is finished, so it
//! meets each solution once and stores none, as clasp does.

mod fact;
mod formula;
mod lessons;
mod proof;
#[cfg(test)]
mod tests;
mod trail;

use self::fact::Fact;
pub(super) use self::formula::Formula;
use self::lessons::Lessons;
pub(crate) use self::proof::Refuter;
use self::trail::{Cause, Trail};
use super::model::Model;
use super::quotas::{Quota, Quotas};
use super::search::{Node, Walk};

/// What each dead end leaves of the weight of those before it.
const DECAY: f32 = 0.95;
/// Dead ends between fresh starts, times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 100;

/// What a proof must know of the lessons, which go by their numbers.
enum Event<'a> {
    Learnt(u32, &'a [Fact]),
    Forgot(&'a [u32]),
}

/// Says whether the search goes on.
type Record<'a> = &'a mut dyn FnMut(Event) -> bool;

struct Learner<'a> {
    trail: Trail<'a>,
    lessons: Lessons,
    /// The open options of the node, whose order settles ties.
    open: &'a [u32],
    /// How much each variable had to do with recent dead ends, and what the next one adds.
    weights: Vec<f32>,
    increment: f32,
    /// Up to this level, some guesses have a finished side.
    floor: usize,
    /// Room for tracing a dead end.
    is_seen: Vec<bool>,
}

/// Gives the walk each solution below a node, and says whether that came to its end.
pub(super) fn run(model: &Model, quotas: &Quotas, node: &Node, walk: &mut Walk) -> bool {
    search_formula(model.formula.get_or_init(|| Formula::new(model, quotas)), node, walk, &mut |_| true)
}

fn search_formula(formula: &Formula, node: &Node, walk: &mut Walk, record: Record) -> bool {
    let Some(trail) = Trail::at(formula, node) else { return true };
    // Before any dead end, the options of small groups are the likeliest to be placed.
    let mut weights = vec![0.0; formula.variables()];
    for Quota { options, .. } in &formula.quotas.all {
        let weight = 1e-3 / (options.len() * options.len()) as f32;
        options.iter().for_each(|&option| weights[option as usize] += weight);
    }
    let (lessons, is_seen) = (Lessons::new(formula), vec![false; formula.variables()]);
    let mut learner =
        Learner { trail, lessons, open: &node.open, weights, increment: 1.0, floor: 0, is_seen };
    learner.search(walk, record)
}

impl Learner<'_> {
    fn search(&mut self, walk: &mut Walk, record: Record) -> bool {
        let (mut dead_ends, mut restarts, mut clash) = (0, 1, Vec::new());
        while walk.pay(self.open.len()) {
            if !self.trail.conclude(&mut self.lessons, &mut clash) {
                if self.trail.level() > self.floor {
                    let lesson = self.learn(&mut clash);
                    if !record(Event::Learnt(lesson, self.lessons.facts(lesson))) {
                        return false;
                    }
                    dead_ends += 1;
                } else if !self.take_other_side() {
                    return true;
                }
            } else if dead_ends >= RESTART_UNIT * luby(restarts) {
                (dead_ends, restarts) = (0, restarts + 1);
                self.trail.go_back(self.floor);
                if !record(Event::Forgot(&self.lessons.forget_some(&self.trail))) {
                    return false;
                }
            } else if let Some(option) = self.weightiest() {
                self.trail.guess(Fact::new(option, true));
            } else {
                if walk.task.visit.is_some() {
                    walk.placed.clear();
                    walk.placed.extend(self.trail.placed());
                }
                if !walk.found() {
                    return false;
                }
                if !self.take_other_side() {
                    return true;
                }
            }
        }
        false
    }

    fn weightiest(&self) -> Option<u32> {
        let undecided = self.open.iter().copied().filter(|&option| self.trail.is_undecided(option));
        undecided.reduce(
            |best, next| if self.weights[next as usize] > self.weights[best as usize] { next } else { best },
        )
    }

    /// Says whether there was a guess left.
    fn take_other_side(&mut self) -> bool {
        let Some(guess) = self.trail.latest_guess() else { return false };
        self.floor = self.trail.level() - 1;
        self.trail.go_back(self.floor);
        self.trail.add(guess.opposite(), Cause::Guess);
        true
    }

    /// Replaces the facts of a clash by their causes, latest first, until only one is of the latest level.
    /// It gives the number of the lesson that they make.
    fn learn(&mut self, clash: &mut Vec<Fact>) -> u32 {
        let (level, mut earlier, mut pending, mut at) =
            (self.trail.level(), Vec::new(), 0, self.trail.facts.len());
        let pivot = loop {
            for fact in clash.drain(..).filter(|&fact| self.trail.level_of(fact) > 0) {
                if !std::mem::replace(&mut self.is_seen[fact.variable()], true) {
                    self.weights[fact.variable()] += self.increment;
                    if self.trail.level_of(fact) == level { pending += 1 } else { earlier.push(fact) }
                }
            }
            at = self.trail.facts[..at]
                .iter()
                .rposition(|fact| self.is_seen[fact.variable()])
                .expect("a clash has a fact of the latest level");
            let fact = self.trail.facts[at];
            self.is_seen[fact.variable()] = false;
            pending -= 1;
            if pending == 0 {
                break fact;
            }
            self.trail.causes(fact, &self.lessons, clash);
        };
        // A fact that follows from the others adds nothing.
        let mut lesson = vec![pivot];
        lesson.extend(earlier.iter().filter(|&&fact| {
            clash.clear();
            !self.trail.causes(fact, &self.lessons, clash)
                || clash
                    .iter()
                    .any(|&cause| !self.is_seen[cause.variable()] && self.trail.level_of(cause) > 0)
        }));
        clash.clear();
        earlier.iter().for_each(|fact| self.is_seen[fact.variable()] = false);
        lesson[1..].sort_by_key(|&fact| std::cmp::Reverse(self.trail.level_of(fact)));
        let levels =
            lesson.chunk_by(|&one, &other| self.trail.level_of(one) == self.trail.level_of(other)).count();
        self.trail.go_back(lesson.get(1).map_or(0, |&fact| self.trail.level_of(fact)).max(self.floor));
        let number = self.lessons.keep(lesson, levels);
        self.trail.add(pivot.opposite(), Cause::Lesson(number));
        self.age_weights();
        number
    }

    fn age_weights(&mut self) {
        const LARGE: f32 = 1e20;
        self.increment /= DECAY;
        if self.increment > LARGE {
            self.weights.iter_mut().for_each(|weight| *weight /= LARGE);
            self.increment /= LARGE;
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, from term 1.
fn luby(term: u64) -> u64 {
    let half = 1 << term.ilog2();
    if term + 1 == 2 * half { half } else { luby(term + 1 - half) }
}
