//! The lexicographically first solution.

use serde::{Deserialize, Serialize};

use super::exact::{Model, Placement, StoredFinder};
use super::order::Prefixes;
use crate::board::Residual;
use crate::error::check_size;
use crate::{Control, Error, Outcome, Puzzle, Reason, Result, Solution};

impl Puzzle {
    /// The most rows without a given queen that [`first`](Self::first) takes.
    pub const MAX_FIRST_ROWS: u32 = 128;

    /// Like [`first`](Self::first), for a search under the classic rules that may be stopped and taken up again.
    ///
    /// A prefix is the columns of the first few rows that have no given queen. The search passes over all
    /// that comes before `start`, so "impossible" says nothing of that. Several times a second it tells
    /// `reached` of the prefix that it has come to, having ruled out all between.
    ///
    /// ```
    /// use queenly::{Control, Puzzle};
    ///
    /// let (puzzle, mut last) = (Puzzle::classic(8)?, Vec::new());
    /// let next = puzzle.first_from(&[0, 5], |prefix| last = prefix.to_vec(), &Control::new())?;
    /// assert_eq!(next.solution().unwrap().columns(), [0, 5, 7, 2, 6, 3, 1, 4]);
    /// assert_eq!(last, [0, 5, 7, 2, 6, 3, 1, 4]);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn first_from(
        &self,
        start: &[u32],
        mut reached: impl FnMut(&[u32]),
        control: &Control,
    ) -> Result<Outcome> {
        if !self.is_classic() && start.is_empty() {
            return self.first(control);
        }
        self.demand_resumable()?;
        Outcome::of(self.find_first(start, None, &mut |search| reached(&search.prefix), control))
    }

    /// Fails if [`first_from`](Self::first_from) takes no prefix, and reports none.
    pub(crate) fn demand_resumable(&self) -> Result<()> {
        self.demand_classic("a prefix records the row-by-row search of the classic rules")
    }

    pub(crate) fn check_first_rows(open_rows: u64) -> Result<()> {
        check_size(
            "the number of open rows for the first solution",
            open_rows.max(1),
            Self::MAX_FIRST_ROWS.into(),
        )
    }

    /// `watch` sees the search after each slice of work, the last one too, even if it was stopped.
    pub(crate) fn find_first(
        &self,
        start: &[u32],
        progress: Option<Progress>,
        watch: &mut dyn FnMut(&FirstSearch),
        control: &Control,
    ) -> Result<Result<Solution, Reason>> {
        Self::check_first_rows(self.open_rows())?;
        let residual = match Residual::of(self, control)? {
            Ok(residual) => residual,
            Err(reason) => return Ok(Err(reason)),
        };
        if start.len() > residual.rows.len() {
            let (columns, rows) = (start.len(), residual.rows.len());
            return Err(Error::Invalid(format!(
                "the prefix has {columns} columns, and the board has {rows} open rows"
            )));
        }
        if let Some(&column) = start.iter().find(|&&column| column >= self.size()) {
            let (column, size) = (u64::from(column) + 1, self.size());
            return Err(Error::Invalid(format!(
                "the prefix names column {column}, and the board has {size}"
            )));
        }
        let model = residual.model(control)?;
        let mut search = FirstSearch {
            prefixes: Prefixes::starting_at(&model, start),
            prefix: start.to_vec(),
            is_over: false,
            model,
        };
        progress.map(|progress| search.resume(progress)).transpose()?;
        loop {
            let found = search.advance(control);
            watch(&search);
            if let Some(found) = found? {
                return self.checked(found);
            }
        }
    }
}

/// A search for the first solution, between two slices of its work.
pub(crate) struct FirstSearch {
    /// Where it has come to.
    pub prefix: Vec<u32>,
    pub is_over: bool,
    model: Model,
    prefixes: Prefixes,
}

/// The work inside a prefix, as a checkpoint holds it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The earliest solution found so far.
    solution: Option<Placement>,
    finder: Option<StoredFinder>,
}

impl FirstSearch {
    fn advance(&mut self, control: &Control) -> Result<Option<Result<Solution, Reason>>> {
        let model = &self.model;
        let found = self.prefixes.advance(model, 1, control)?;
        self.is_over = found.is_some();
        let first = found.as_ref().and_then(|found| found.first());
        let earliest = || self.prefixes.earliest().map(|node| node.placed().collect());
        if let Some(queens) = first.cloned().or_else(earliest) {
            self.prefix = queens.into_iter().map(|queen| model.square(queen).column).collect();
        }
        let first = first.map(|placement| model.solution(placement));
        Ok(found.map(|_| first.ok_or_else(|| model.reason_for_none())))
    }

    pub(crate) fn progress(&self) -> Progress {
        let finder = self.prefixes.finder.as_ref().map(|finder| finder.store(&self.model));
        Progress { solution: self.prefixes.known().cloned(), finder }
    }

    fn resume(&mut self, Progress { solution, finder }: Progress) -> Result<()> {
        let model = &self.model;
        let misfit =
            || Error::Invalid("this checkpoint is damaged: its search does not fit the board".into());
        if let Some(solution) = solution {
            let is_on_board = solution.iter().all(|&queen| (queen as usize) < model.cells.len());
            (is_on_board && solution.len() == model.rows()).then_some(()).ok_or_else(misfit)?;
            self.prefixes.learn(solution);
        }
        self.prefixes.finder = finder.map(|finder| finder.restore(model).ok_or_else(misfit)).transpose()?;
        Ok(())
    }
}
