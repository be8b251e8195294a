//! One solution, by each method.

use pyo3::prelude::*;
use queenly::Error;
use queenly::build::{self, Construction, Factor};
use queenly::puzzle::Outcome;
use queenly::write::Format;

use crate::board::Board;
use crate::job::Job;
use crate::puzzle::Puzzle;
use crate::raise;

fn in_memory(construction: &Construction) -> queenly::Result<Board> {
    let board = construction.to_board()?.into();
    let is_drawable = construction.size() <= Format::MAX_DRAWN_SIZE.into();
    Ok(if is_drawable { Board { tiles: construction.tiles().collect(), ..board } } else { board })
}

fn construction(size: u64, divide: bool) -> PyResult<Option<Construction>> {
    if divide { build::divide(size) } else { build::formula(size) }.map_err(raise)
}

#[pyfunction]
pub fn construct(py: Python<'_>, size: u64, divide: bool) -> PyResult<Option<Board>> {
    let build = |board| Job::run_linear(py, size as usize, move || in_memory(&board));
    construction(size, divide)?.map(build).transpose()
}

/// The columns of some rows, as 64-bit numbers in this machine's byte order.
#[pyfunction]
pub fn construct_rows(
    py: Python<'_>,
    size: u64,
    divide: bool,
    start: u64,
    stop: u64,
) -> PyResult<Option<Vec<u8>>> {
    let build = |board: Construction| {
        let bytes = move || Ok(board.columns(start..stop).flat_map(u64::to_ne_bytes).collect());
        Job::run_linear(py, stop.saturating_sub(start) as usize, bytes)
    };
    construction(size, divide)?.map(build).transpose()
}

#[pyfunction]
pub fn random(py: Python<'_>, size: u64, seed: u64, job: &Job) -> PyResult<Option<Board>> {
    job.run(py, move |control| Ok(build::random(size, seed, control)?.map(Board::from)))
}

#[derive(IntoPyObject)]
pub enum Verdict {
    Solved(Board),
    Impossible(String),
}

#[pyfunction]
pub fn search(
    py: Python<'_>,
    puzzle: &Puzzle,
    first: bool,
    seed: Option<u64>,
    job: &Job,
) -> PyResult<Verdict> {
    let puzzle = puzzle.0.clone();
    job.run(py, move |control| {
        let outcome = match seed {
            _ if first => puzzle.first(control),
            Some(seed) => puzzle.solve_with_seed(seed, control),
            None => puzzle.solve(control),
        };
        match outcome? {
            Outcome::Solved(solution) => Ok(Verdict::Solved(solution.into())),
            Outcome::Impossible(reason) => Ok(Verdict::Impossible(reason.to_string())),
            Outcome::GaveUp => Err(Error::Stopped),
        }
    })
}

#[derive(FromPyObject)]
pub enum Operand {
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
pub fn compose(py: Python<'_>, outer: Operand, inner: Operand) -> PyResult<(Board, Option<String>)> {
    Job::default().run(py, move |_| {
        let product = build::compose(outer.into_factor()?, inner.into_factor()?)?;
        Ok((in_memory(&product.board)?, product.flaw.map(|flaw| flaw.to_string())))
    })
}
