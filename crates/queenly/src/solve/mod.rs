//! One solution of a puzzle: the choice among the engines.

mod checkpoint;
mod most;

pub use self::checkpoint::Checkpoint;
use crate::board::Residual;
use crate::{Board, Control, Error, Outcome, Puzzle, Reason, Result, Solution, build, classic, general};

/// How to find one solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The formula for a size, and a search for a puzzle.
    #[default]
    Quickest,
    /// A closed form, for an empty classic board of up to 10^18.
    Formula,
    /// Divide and conquer, for an empty classic board of up to 10^18.
    Divide,
    /// Another solution for each seed, where solutions are plentiful.
    Random(u64),
    /// The lexicographically first, with up to [`Puzzle::MAX_FIRST_ROWS`] open rows.
    First,
}

impl Puzzle {
    /// Finds a solution or proves that there is none. The answer is the same on any machine and number of threads.
    ///
    /// ```
    /// use queenly::{Control, Outcome, Puzzle, Square};
    ///
    /// let mut puzzle = Puzzle::classic(4)?;
    /// puzzle.give_queen(Square::new(0, 1))?;
    /// assert_eq!(puzzle.solve(&Control::new())?.solution().unwrap().columns(), [1, 3, 0, 2]);
    ///
    /// puzzle.block(Square::new(1, 3))?;
    /// let Outcome::Impossible(reason) = puzzle.solve(&Control::new())? else { panic!() };
    /// assert_eq!(reason.to_string(), "row 2 has no open square");
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn solve(&self, control: &Control) -> Result<Outcome> {
        self.solve_by(Method::Quickest, control)
    }

    /// Finds the lexicographically first solution.
    ///
    /// ```
    /// let first = queenly::Puzzle::classic(8)?.first(&queenly::Control::new())?;
    /// assert_eq!(first.solution().unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn first(&self, control: &Control) -> Result<Outcome> {
        self.solve_by(Method::First, control)
    }

    /// As [`solve`](Self::solve), by any method.
    pub fn solve_by(&self, method: Method, control: &Control) -> Result<Outcome> {
        Outcome::of(self.find(method, control))
    }

    /// Why there is no solution, if there is none. Giving up is [`Error::Stopped`].
    pub fn why_impossible(&self, control: &Control) -> Result<Option<Reason>> {
        Ok(self.find(Method::Quickest, control)?.err())
    }

    /// Whether a board has this shape, and its queens meet every rule and constraint.
    ///
    /// For as many queens as fit, that takes a search, unless the puzzle is [settled](Self::settled) first.
    pub fn is_solved_by(&self, board: &Board) -> bool {
        self.settled(&Control::new()).is_ok_and(|settled| settled.as_ref().unwrap_or(self).accepts(board))
    }

    fn find(&self, method: Method, control: &Control) -> Result<Result<Solution, Reason>> {
        if let Some(settled) = self.settled(control)? {
            return settled.find(method, control);
        }
        let seed = match method {
            Method::Formula | Method::Divide => return self.built(method),
            Method::First if self.is_classic() => return self.find_first(&[], None, &mut |_| {}, control),
            Method::Random(seed) => Some(seed),
            Method::Quickest | Method::First => None,
        };
        let found = match Residual::of(self, control)? {
            Err(reason) => Err(reason),
            Ok(residual) if self.is_classic() => classic::find(&residual, seed.unwrap_or(0), control)?,
            Ok(residual) if method == Method::First => {
                let batch =
                    general::Listing::new(&residual, control)?.next_batch(control)?.ok_or(Reason::Exhausted);
                batch.map(|keys| self.geometry.solution(self.geometry.queens_of_key(&keys[0])))
            }
            Ok(residual) => general::find(&residual, seed, control)?.ok_or(Reason::Exhausted),
        };
        self.checked(found)
    }

    fn built(&self, method: Method) -> Result<Result<Solution, Reason>> {
        self.demand_classic(
            "formula and divide build classic boards only, so use first, random or the default",
        )?;
        if !self.is_plain() {
            return Err(Error::Invalid(
                "formula and divide build plain boards only (empty boards): for a puzzle, use first, random or the default"
                    .into(),
            ));
        }
        method.build(self.size().into())
    }
}

impl Method {
    /// The solution of an empty classic board by divide and conquer, or for any other method by the formula.
    pub(crate) fn construction(self, size: u64) -> Result<Option<build::Construction>> {
        if self == Self::Divide { build::divide(size) } else { build::formula(size) }
    }

    /// The same, in memory.
    pub(crate) fn build(self, size: u64) -> Result<Result<Solution, Reason>> {
        let board = self.construction(size)?.map(|built| built.to_board()).transpose()?;
        Ok(board.and_then(Board::into_columns).map(Solution::trusted).ok_or(Reason::TwoOrThree(size as u32)))
    }
}
