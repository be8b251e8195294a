use crate::error::check_size;
use crate::{Line, Result, Solution, Square};

/// The steps of the textbook search: fill the rows from the top, and try each row's squares from the left.
///
/// ```
/// use queenly::search::Step;
///
/// let until_solved = queenly::trace(8)?.take_while(|step| !matches!(step, Step::Solution(_)));
/// assert_eq!(until_solved.filter(|step| matches!(step, Step::Try(_))).count(), 876);
/// # Ok::<(), queenly::Error>(())
/// ```
pub fn trace(size: u32) -> Result<Trace> {
    Trace::new(size.into())
}

/// One thing that backtracking does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// It looks at a square. The next step rejects it or places a queen there.
    Try(Square),
    /// A queen above attacks the square.
    Reject {
        /// The square that was tried.
        square: Square,
        /// The topmost queen that attacks it.
        attacker: Square,
        /// The line that they share.
        line: Line,
    },
    /// The square is safe and gets a queen.
    Place(Square),
    /// Every row has its queen.
    Solution(Solution),
    /// Nothing is left to try below this queen, so she is taken back.
    Backtrack(Square),
}

/// The iterator of [`trace`]. It is small, so a clone is a cheap way to come back to a step.
#[derive(Clone, Debug)]
pub struct Trace {
    size: u32,
    columns: Vec<u32>,
    next: Next,
    tries: u64,
    solutions: u64,
}

#[derive(Clone, Copy, Debug)]
enum Next {
    Try(u32),
    Judge(u32),
    Announce,
    Backtrack,
}

impl Trace {
    /// As [`trace`], for a size that may be far too large.
    pub fn new(size: u64) -> Result<Self> {
        check_size("the board size for tracing", size, super::MAX_SIZE.into())?;
        Ok(Self { size: size as u32, columns: Vec::new(), next: Next::Try(0), tries: 0, solutions: 0 })
    }

    /// The columns of the queens now on the board, from the top row down.
    pub fn queens(&self) -> &[u32] {
        &self.columns
    }

    /// The number of squares tried so far.
    pub fn tries(&self) -> u64 {
        self.tries
    }

    /// The number of solutions found so far.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    fn in_next_row(&self, column: u32) -> Square {
        Square::new(self.columns.len() as u32, column)
    }

    fn after(&self, column: u32) -> Next {
        if column + 1 < self.size { Next::Try(column + 1) } else { Next::Backtrack }
    }

    fn judge(&mut self, square: Square) -> (Step, Next) {
        let mut queens = (0..).zip(&self.columns).map(|(row, &column)| Square::new(row, column));
        if let Some((attacker, line)) = queens.find_map(|queen| Some((queen, queen.line_to(square)?))) {
            return (Step::Reject { square, attacker, line }, self.after(square.column));
        }
        self.columns.push(square.column);
        (Step::Place(square), if square.row + 1 == self.size { Next::Announce } else { Next::Try(0) })
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step;
        (step, self.next) = match self.next {
            Next::Try(column) => {
                self.tries += 1;
                (Step::Try(self.in_next_row(column)), Next::Judge(column))
            }
            Next::Judge(column) => self.judge(self.in_next_row(column)),
            Next::Announce => {
                self.solutions += 1;
                (Step::Solution(Solution::trusted(self.columns.clone())), Next::Backtrack)
            }
            Next::Backtrack => {
                let column = self.columns.pop()?;
                (Step::Backtrack(self.in_next_row(column)), self.after(column))
            }
        };
        Some(step)
    }
}
