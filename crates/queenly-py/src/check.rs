//! Verdicts on boards and on files of them.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use queenly::check::{Checker, Marker, Scope};
use queenly::read::Options;
use queenly::{Error, Place};

use crate::board::{Board, Source, overrule};
use crate::job::Job;
use crate::puzzle::Puzzle;
use crate::raise;
use crate::rules::Rules;

/// A report as JSON, and in words.
type Verdict = (String, String);

/// What is demanded of each board, and how many faults of each kind are listed.
#[pyclass(frozen, module = "queenly._native")]
#[derive(Clone)]
pub struct Demand {
    size: Option<u64>,
    rules: queenly::Rules,
    /// One, or one for each answer of a file.
    puzzles: Vec<Arc<queenly::Puzzle>>,
    are_many: bool,
    most: usize,
}

impl Demand {
    fn checker(&self) -> queenly::Result<Checker<'_>> {
        let checker = match (self.puzzles.first(), self.size) {
            (Some(puzzle), _) => Checker::for_puzzle(puzzle),
            (_, Some(size)) => Checker::for_size(size),
            _ => Checker::for_rules(self.rules)?,
        };
        Ok(checker.listing(self.most))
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
        let mut puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect();
        for puzzle in puzzles.iter_mut().filter(|puzzle| puzzle.rules().place == Place::Most) {
            let unsettled = puzzle.clone();
            if let Some(settled) = Job::default().run(py, move |control| unsettled.settled(control))? {
                *puzzle = settled.into();
            }
        }
        Ok(Self { size, rules: rules.0, puzzles, are_many, most })
    }

    /// For each board three 64-bit numbers: whether it is valid, its attacking pairs, and its empty rows.
    fn score_all<'py>(
        &self,
        py: Python<'py>,
        boards: PyBuffer<i32>,
        height: u32,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (demand, mut columns) = (self.clone(), Vec::new());
        columns.try_reserve_exact(boards.item_count()).map_err(|_| raise(Error::OutOfMemory))?;
        columns.resize(boards.item_count(), 0);
        boards.copy_to_slice(py, &mut columns)?;
        let scores =
            Job::default().run(py, move |control| demand.checker()?.score_all(&columns, height, control))?;
        PyByteArray::new_with(py, 3 * size_of::<u64>() * scores.len(), |bytes| {
            let numbers = scores
                .iter()
                .flat_map(|score| [score.is_valid.into(), score.attacking_pairs, score.empty_rows.into()]);
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(numbers)
                .for_each(|(slot, number)| *slot = u64::to_ne_bytes(number));
            Ok(())
        })
    }

    fn check(&self, py: Python<'_>, board: &Board) -> PyResult<Verdict> {
        let (demand, board) = (self.clone(), board.board.clone());
        let work = board.queens().len().max(self.most);
        Job::run_linear(py, work, move || {
            let report = demand.checker()?.try_check(&board)?;
            Ok((report.to_json(), report.to_string()))
        })
    }

    /// The verdict on each board, and then the file's as JSON, or why it is unreadable.
    fn mark(
        &self,
        py: Python<'_>,
        source: Source,
        scope: &str,
        reading: (Option<u8>, Option<String>, bool),
        job: &Job,
    ) -> PyResult<(Vec<Verdict>, Option<String>, Option<String>)> {
        let (base, star, strict) = reading;
        let mut options = Options::default();
        overrule(&mut options, base, star.as_deref())?;
        options.strict = strict;
        let scope = match scope {
            "last" => Scope::Last,
            "all" => Scope::All,
            "unique" => Scope::AllUnique,
            _ => Scope::Each,
        };
        let demand = self.clone();
        job.run(py, move |control| {
            let many: Vec<_> =
                demand.puzzles.iter().filter(|_| demand.are_many).map(|puzzle| (**puzzle).clone()).collect();
            let marker = Marker::new(demand.checker()?).options(options).scope(scope).control(control);
            let marker = if many.is_empty() { marker } else { marker.for_each(&many) };
            let mut verdicts = Vec::new();
            let source: Box<dyn Read> = match source {
                Source::Text(text) => Box::new(io::Cursor::new(text)),
                Source::Bytes(bytes) => Box::new(io::Cursor::new(bytes)),
                Source::File(path) => match File::open(path) {
                    Ok(file) => Box::new(file),
                    Err(cause) => return Ok((verdicts, None, Some(format!("cannot open it: {cause}")))),
                },
            };
            let mut marking = marker.read(source)?;
            let judged = marking.by_ref().try_for_each(|marked| {
                marked.map(|marked| verdicts.push((marked.report.to_json(), marked.report.to_string())))
            });
            match judged.and_then(|()| marking.finish()) {
                Ok(mark) => Ok((verdicts, Some(mark.to_json()), None)),
                Err(error @ (Error::Stopped | Error::OutOfMemory)) => Err(error),
                Err(error) => Ok((verdicts, None, Some(error.to_string()))),
            }
        })
    }
}
