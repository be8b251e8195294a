//! One solution, by each method.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::mpsc;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queenly::build::{self, Construction, Factor};
use queenly::proof::{ProofFile, ProofFormat};
use queenly::write::Format;
use queenly::{Checkpoint, Control, Method};

use crate::board::Board;
use crate::job::Job;
use crate::puzzle::Problem;
use crate::raise;

fn in_memory(construction: &Construction) -> queenly::Result<Board> {
    let board = construction.to_board()?.into();
    let is_drawable = construction.size() <= Format::MAX_DRAWN_SIZE.into();
    Ok(if is_drawable { Board { tiles: construction.tiles().collect(), ..board } } else { board })
}

/// The columns of some rows, as 64-bit numbers in this machine's byte order.
#[pyfunction]
pub(crate) fn construct_rows(
    py: Python<'_>,
    size: u64,
    divide: bool,
    start: u64,
    stop: u64,
) -> PyResult<Option<Bound<'_, PyBytes>>> {
    let build = |board: Construction| {
        PyBytes::new_with(py, size_of::<u64>() * stop.saturating_sub(start) as usize, |bytes| {
            let slots = bytes.as_chunks_mut().0.iter_mut().zip(board.columns(start..stop));
            py.detach(|| slots.for_each(|(slot, column)| *slot = column.to_ne_bytes()));
            Ok(())
        })
    };
    if divide { build::divide(size) } else { build::formula(size) }.map_err(raise)?.map(build).transpose()
}

#[derive(IntoPyObject)]
pub(crate) enum Verdict {
    Solved(Board),
    Impossible(String),
}

/// The files of a search, from a dictionary.
#[derive(FromPyObject, Default)]
#[pyo3(from_item_all)]
pub(crate) struct Files {
    checkpoint: Option<PathBuf>,
    proof: Option<PathBuf>,
    is_for_veripb: bool,
}

/// The method `random` comes with its seed.
#[pyfunction]
#[pyo3(signature = (problem, method, seed, job, files = None))]
pub(crate) fn solve(
    py: Python<'_>,
    problem: Problem,
    method: Option<&str>,
    seed: u64,
    job: &Job,
    files: Option<Files>,
) -> PyResult<Verdict> {
    let method = match method {
        None => Method::Quickest,
        Some("formula") => Method::Formula,
        Some("divide") => Method::Divide,
        Some("random") => Method::Random(seed),
        Some("first") => Method::First,
        Some(name) => return Err(PyValueError::new_err(format!("no method is called {name}"))),
    };
    let Files { checkpoint, proof, is_for_veripb } = files.unwrap_or_default();
    let format = if is_for_veripb { ProofFormat::VeriPb } else { ProofFormat::Queenly };
    let is_instant = matches!(problem, Problem::Size(..10_000)) && method != Method::First && proof.is_none();
    let (warn, warnings) = mpsc::channel();
    let solve = move |control: &Control| {
        let (asked, tell) = (problem.borrowed(), |text: &str| _ = warn.send(text.to_owned()));
        let puzzle = checkpoint.is_some().then(|| asked.for_first()).transpose()?;
        let checkpoint =
            checkpoint.zip(puzzle.as_deref()).map(|(path, puzzle)| Checkpoint::open(&path, puzzle));
        let checkpoint = checkpoint.transpose()?;
        let proof = proof.map(|path| ProofFile::open(&path, format, asked, method)).transpose()?;
        if let Some(construction) = asked.construction(method)? {
            proof.map_or(Ok(None), |proof| proof.save_built(&construction, control))?.map(tell);
            return in_memory(&construction).map(Verdict::Solved);
        }
        let outcome = match checkpoint {
            None => asked.solve(method, control)?,
            Some(checkpoint) => {
                checkpoint.search(|_| {}, |error| tell(&format!("{error}; the search goes on")), control)?
            }
        };
        let found = outcome.decided()?;
        proof.map_or(Ok(None), |proof| proof.save(found.as_ref().ok(), control))?.map(tell);
        Ok(match found {
            Ok(solution) => Verdict::Solved(problem.wrap(solution)),
            Err(reason) => Verdict::Impossible(reason.to_string()),
        })
    };
    let pass_on = || {
        warnings
            .try_iter()
            .try_for_each(|text| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 2))
    };
    let verdict =
        if is_instant { solve(&job.control()).map_err(raise) } else { job.run_watched(py, pass_on, solve) };
    pass_on().and(verdict)
}

#[derive(FromPyObject)]
pub(crate) enum Operand {
    Size(u64),
    Board(Py<Board>),
}

impl Operand {
    fn into_factor(self) -> queenly::Result<Factor> {
        match self {
            Self::Size(size) => Factor::of_size(size),
            Self::Board(board) => Factor::of_board(queenly::Board::clone(&board.get().board)),
        }
    }
}

/// The product, and its flaw if it is no solution.
#[pyfunction]
pub(crate) fn compose(py: Python<'_>, outer: Operand, inner: Operand) -> PyResult<(Board, Option<String>)> {
    Job::default().run(py, move |_| {
        let product = build::compose(outer.into_factor()?, inner.into_factor()?)?;
        Ok((in_memory(&product.board)?, product.flaw.map(|flaw| flaw.to_string())))
    })
}
