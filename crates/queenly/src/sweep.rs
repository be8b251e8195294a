//! Backtracking on many states at once, for listing and for counting.
//!
//! A sweep visits the same tree as this recursion, in another order:
//!
//! ```text
//! search(row, state):
//!     if row is past the last: finish(state)
//!     for each queen in state.open: search(row + 1, play(state, queen))
//! ```
//!
//! States wait in one buffer a row. In a step, every lane of a vector plays its lowest open square.
//! Children that can go on are packed into the next row's buffer, and parents with squares left are
//! packed back. No branch depends on a state, so none is mispredicted.

use std::array::from_fn;

use crate::simd::{MAX_WORDS, Simd, Vector};

/// States to a step: enough to hide the loop's start, and few enough to stay in the first-level cache.
const BATCH: usize = 256;
/// A buffer is stepped as soon as it holds a batch, so it never holds two.
const CAPACITY: usize = 2 * BATCH + MAX_WORDS;

/// A search whose states are `WORDS` words. Word 0 holds the open squares of the row to fill next.
pub(crate) trait Rules<const WORDS: usize> {
    /// The states after each lane puts its `queen` in `row`, and a bit for each lane that cannot go on.
    ///
    /// Unless `row` is the last, a lane with no open square in the next row cannot go on.
    fn play<S: Simd>(
        &self,
        simd: S,
        row: usize,
        state: [S::Vector; WORDS],
        queen: S::Vector,
    ) -> ([S::Vector; WORDS], u32);

    /// Takes states that have a queen in every row, one slice a word.
    fn finish(&mut self, states: [&[u32]; WORDS]);
}

#[derive(Clone)]
struct Buffer<const WORDS: usize> {
    words: [[u32; CAPACITY]; WORDS],
    len: usize,
}

impl<const WORDS: usize> Buffer<WORDS> {
    /// Writes the chosen lanes from `at` on, and returns where they end.
    #[inline(always)]
    fn pack<V: Vector>(&mut self, at: usize, state: [V; WORDS], lanes: u32) -> usize {
        assert!(at <= CAPACITY - MAX_WORDS);
        for word in 0..WORDS {
            state[word].compress(lanes).store(&mut self.words[word][at..]);
        }
        at + lanes.count_ones() as usize
    }
}

pub(crate) struct Sweep<S, R, const WORDS: usize> {
    simd: S,
    rules: R,
    /// One for each row, and one for finished states.
    buffers: Vec<Buffer<WORDS>>,
}

impl<S: Simd, R: Rules<WORDS>, const WORDS: usize> Sweep<S, R, WORDS> {
    pub(crate) fn new(simd: S, rules: R, rows: usize) -> Self {
        Self { simd, rules, buffers: vec![Buffer { words: [[0; CAPACITY]; WORDS], len: 0 }; rows + 1] }
    }

    /// Adds a state to search from. If there are rows to fill, it must have an open square.
    pub(crate) fn push(&mut self, state: [u32; WORDS]) {
        let first = &mut self.buffers[0];
        for (buffer, word) in first.words.iter_mut().zip(state) {
            buffer[first.len] = word;
        }
        first.len += 1;
        if first.len >= BATCH {
            self.step_full_buffers();
        }
    }

    /// Searches all that is left.
    pub(crate) fn drain(mut self) -> R {
        while let Some(row) = self.buffers.iter().position(|buffer| buffer.len > 0) {
            self.step(row);
            self.step_full_buffers();
        }
        self.rules
    }

    fn step_full_buffers(&mut self) {
        while let Some(row) = self.buffers.iter().rposition(|buffer| buffer.len >= BATCH) {
            self.step(row);
        }
    }

    fn step(&mut self, row: usize) {
        let (simd, rules) = (self.simd, &mut self.rules);
        match &mut self.buffers[row..] {
            [parents, children, ..] => simd.run(
                #[inline(always)]
                || play_batch(simd, rules, row, parents, children),
            ),
            [finished] => {
                rules.finish(from_fn(|word| &finished.words[word][..finished.len]));
                finished.len = 0;
            }
            [] => {}
        }
    }
}

#[inline(always)]
fn play_batch<S: Simd, const WORDS: usize>(
    simd: S,
    rules: &impl Rules<WORDS>,
    row: usize,
    parents: &mut Buffer<WORDS>,
    children: &mut Buffer<WORDS>,
) {
    let end = parents.len.min(2 * BATCH);
    let mut at = end.saturating_sub(BATCH);
    let (mut waiting, mut born) = (at, children.len);
    while at < end {
        let live = S::Vector::first_lanes(end - at);
        let mut state = [simd.splat(0); WORDS];
        for (vector, words) in state.iter_mut().zip(&parents.words) {
            *vector = simd.load(&words[at..]);
        }
        let later_squares = state[0].and(state[0].wrapping_sub(simd.splat(1)));
        let (child, stuck) = rules.play(simd, row, state, state[0].xor(later_squares));
        born = children.pack(born, child, live & !stuck);
        state[0] = later_squares;
        waiting = parents.pack(waiting, state, live & !later_squares.zero_lanes());
        at += S::Vector::WORDS;
    }
    (parents.len, children.len) = (waiting, born);
}
