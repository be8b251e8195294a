//! Verdicts on boards.

use std::sync::Arc;

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use queenly::check::{Checker, Report, Score};
use queenly::{Control, Error, Label, Place};

use crate::board::Board;
use crate::job::Job;
use crate::puzzle::Puzzle;
use crate::raise;
use crate::rules::Rules;

/// A thread takes so many numbers of a table at a time.
const BATCH: usize = 1 << 16;

/// A report as JSON, and in words.
pub(crate) type Verdict = (String, String);

pub(crate) fn verdict(report: &Report) -> Verdict {
    (report.to_json(), report.to_string())
}

/// What is demanded of each board, and how many faults of each kind are listed.
#[pyclass(frozen, module = "queenly._native")]
#[derive(Clone)]
pub struct Demand {
    size: Option<u64>,
    rules: queenly::Rules,
    /// One, or one for each answer.
    pub(crate) puzzles: Vec<Arc<queenly::Puzzle>>,
    pub(crate) labels: Arc<[Label]>,
    pub(crate) are_many: bool,
    most: usize,
}

impl Demand {
    /// That of the answer at this place.
    pub(crate) fn checker(&self, place: usize) -> queenly::Result<Checker<'_>> {
        let checker = match (self.puzzles.get(if self.are_many { place } else { 0 }), self.size) {
            (Some(puzzle), _) => Checker::for_puzzle(puzzle),
            (_, Some(size)) => Checker::for_size(size),
            _ => Checker::for_rules(self.rules)?,
        };
        Ok(checker.listing(self.most))
    }

    fn scores(&self, columns: &[i32], height: u32, control: &Control) -> queenly::Result<Vec<Vec<Score>>> {
        let length = height.max(1) as usize;
        let step = if self.are_many { length } else { length * BATCH.div_ceil(length) };
        // An empty table must have the right width too.
        let places = Vec::from_iter(0..columns.len().div_ceil(step).max(1));
        control.map(&places, |&place| {
            self.checker(place)?.score_all(
                &columns[place * step..columns.len().min((place + 1) * step)],
                height,
                control,
            )
        })
    }
}

#[pymethods]
impl Demand {
    #[new]
    fn new(
        py: Python<'_>,
        size: Option<u64>,
        rules: &Rules,
        puzzles: Vec<Py<Puzzle>>,
        are_many: bool,
        most: usize,
    ) -> PyResult<Self> {
        let labels = puzzles.iter().map(|puzzle| puzzle.get().1.clone()).collect();
        let mut puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect();
        for puzzle in puzzles.iter_mut().filter(|puzzle| puzzle.rules().place == Place::Most) {
            let unsettled = puzzle.clone();
            if let Some(settled) = Job::default().run(py, move |control| unsettled.settled(control))? {
                *puzzle = settled.into();
            }
        }
        Ok(Self { size, rules: rules.0, puzzles, labels, are_many, most })
    }

    /// For each board four times 64 bits: whether it is valid, its attacking pairs, its empty rows, and its score.
    fn score_all<'py>(
        &self,
        py: Python<'py>,
        boards: PyBuffer<i32>,
        height: u32,
        job: &Job,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (demand, mut columns) = (self.clone(), Vec::new());
        columns.try_reserve_exact(boards.item_count()).map_err(|_| raise(Error::OutOfMemory))?;
        columns.resize(boards.item_count(), 0);
        boards.copy_to_slice(py, &mut columns)?;
        let scores = job.run(py, move |control| demand.scores(&columns, height, control))?;
        PyByteArray::new_with(
            py,
            4 * size_of::<u64>() * scores.iter().map(Vec::len).sum::<usize>(),
            |bytes| {
                let numbers = scores.iter().flatten().flat_map(|score| {
                    [
                        score.is_valid.into(),
                        score.attacking_pairs,
                        score.empty_rows.into(),
                        score.score.to_bits(),
                    ]
                });
                bytes
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(numbers)
                    .for_each(|(slot, number)| *slot = u64::to_ne_bytes(number));
                Ok(())
            },
        )
    }

    fn check(&self, py: Python<'_>, board: &Board) -> PyResult<Verdict> {
        let (demand, board) = (self.clone(), board.board.clone());
        let work = board.queens().len().max(self.most);
        Job::run_linear(py, work, move || Ok(verdict(&demand.checker(0)?.try_check(&board)?)))
    }
}
