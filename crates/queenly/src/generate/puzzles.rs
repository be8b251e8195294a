//! A stream of different puzzles.
//!
//! Tries are numbered, and each has a seed of its own. Threads make them in batches, and they are taken in order,
//! so the stream does not depend on the threads. When tries bring nothing new any more, a small board's remaining
//! puzzles are enumerated.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;

use super::generator::Generator;
use super::{Clues, Graded, Recipe, split};
use crate::board::Residual;
use crate::{Control, Result, Selection, Solutions, Transform};

/// The puzzles of a larger board would take hours to enumerate, and far longer to run out.
const LARGEST_ENUMERATED: u32 = 13;
const MOST_TRIES_A_THREAD: u64 = 256;

/// The puzzles of a [`Recipe`]. They end when they run out, or with [`Error::Stopped`](crate::Error::Stopped).
pub struct Puzzles {
    generator: Generator,
    control: Control,
    seed: u64,
    source: Source,
    ready: VecDeque<Graded>,
    transforms: Vec<Transform>,
    /// The fingerprints of the puzzles so far, and of their solutions if those must differ.
    seen: HashSet<u64>,
    answers: HashSet<u64>,
}

enum Source {
    /// How many tries were made, and how many of the last brought nothing new.
    Tries {
        made: u64,
        fruitless: u64,
    },
    Enumeration(Box<Solutions>),
    Ended {
        is_complete: bool,
    },
}

impl Recipe {
    /// Different puzzles of this kind. The same seed gives the same ones on any machine and number of threads.
    pub fn puzzles(&self, seed: u64, control: &Control) -> Result<Puzzles> {
        self.check()?;
        let generator = Generator::new(self, control);
        let board = generator.empty_board()?;
        let transforms = if self.unique { board.geometry.transforms() } else { vec![Transform::Identity] };
        let is_open = match self.rules.regions {
            true => self.why_impossible(control)?.is_none(),
            false => Residual::of(&board, control)?.is_ok(),
        };
        let source = match is_open {
            true => Source::Tries { made: 0, fruitless: 0 },
            false => Source::Ended { is_complete: true },
        };
        Ok(Puzzles {
            generator,
            control: control.clone(),
            seed: self.seed_of_tries(seed),
            source,
            ready: VecDeque::new(),
            transforms,
            seen: HashSet::new(),
            answers: HashSet::new(),
        })
    }

    fn can_be_enumerated(&self) -> bool {
        self.size <= LARGEST_ENUMERATED
            && self.clues == Clues::Queens
            && !self.rules.regions
            && !self.impossible
    }

    /// So many tries in a row may bring nothing new. One on a larger board takes longer.
    fn patience(&self) -> u64 {
        let squares = u64::from(self.size.max(6).pow(2));
        match self.rules.regions {
            // With a symmetry, a try is shorter and fails more often.
            true => (15_000 / squares).max(150) * u64::from(8 / self.symmetry.class_size()),
            false if self.can_be_enumerated() => 1000,
            false => 2_000_000 / squares,
        }
    }
}

impl Puzzles {
    /// Whether they have ended, and it is proved that there are no others. Otherwise, no more turned up.
    pub fn is_complete(&self) -> bool {
        matches!(self.source, Source::Ended { is_complete: true })
    }

    /// Says whether it is new. Two that differ may share a fingerprint, and then the later one is left out.
    fn offer(&mut self, graded: Graded) -> bool {
        let solution = graded.solution.as_ref().filter(|_| self.generator.recipe.distinct_answers);
        let answer = solution.map(|solution| split::fingerprint(solution, &[Transform::Identity]));
        let is_new = answer.is_none_or(|answer| !self.answers.contains(&answer))
            && self.seen.insert(graded.puzzle.fingerprint(&self.transforms));
        if is_new {
            self.answers.extend(answer);
            self.ready.push_back(graded);
        }
        is_new
    }

    /// The next tries in order. The first batches are small, so that one puzzle comes soon.
    fn batch(&self, made: u64) -> Result<Vec<Option<Graded>>> {
        let threads = self.control.threads() as u64;
        let (next, end) =
            (AtomicU64::new(made), made + (made / 8).clamp(threads, threads * MOST_TRIES_A_THREAD));
        let (generator, seed) = (&self.generator, self.seed);
        let work = |_| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&number| number < end);
            let random = |number| Rng::with_seed(Rng::with_seed(seed.wrapping_add(number)).u64(..));
            numbers
                .map(|number| Ok((number, generator.attempt(&mut random(number))?)))
                .collect::<Result<Vec<_>>>()
        };
        let mut tries: Vec<_> =
            self.control.on_each_thread(work)?.into_iter().collect::<Result<Vec<_>>>()?.concat();
        tries.sort_unstable_by_key(|&(number, _)| number);
        Ok(tries.into_iter().map(|(_, puzzle)| puzzle).collect())
    }

    fn refill(&mut self) -> Result<()> {
        let recipe = self.generator.recipe.clone();
        match self.source {
            Source::Tries { mut made, mut fruitless } => {
                for puzzle in self.batch(made)? {
                    made += 1;
                    fruitless =
                        if puzzle.is_some_and(|puzzle| self.offer(puzzle)) { 0 } else { fruitless + 1 };
                    if fruitless == recipe.patience() {
                        break;
                    }
                }
                self.source = match fruitless == recipe.patience() {
                    false => Source::Tries { made, fruitless },
                    true if recipe.can_be_enumerated() => Source::Enumeration(
                        self.generator.empty_board()?.list(Selection::InOrder, &self.control)?.into(),
                    ),
                    true => Source::Ended { is_complete: false },
                };
            }
            Source::Enumeration(ref mut solutions) => match solutions.next().transpose()? {
                Some(solution) => {
                    let puzzles = self.generator.all_with_solution(&solution.queens().collect::<Vec<_>>())?;
                    puzzles.into_iter().for_each(|puzzle| _ = self.offer(puzzle));
                }
                None => self.source = Source::Ended { is_complete: true },
            },
            Source::Ended { .. } => {}
        }
        Ok(())
    }
}

impl Iterator for Puzzles {
    type Item = Result<Graded>;

    /// The lower bound is 0 whenever the next item needs more work.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.source, Source::Ended { .. }) {
            if let Err(error) = self.control.check().and_then(|()| self.refill()) {
                self.source = Source::Ended { is_complete: false };
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl std::iter::FusedIterator for Puzzles {}

impl std::fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}
