//! `queenly._native`: the library behind plain handles. The package's Python source gives it its manners.

mod arrays;
mod board;
mod check;
mod count;
mod estimate;
mod job;
mod ledger;
mod mark;
mod puzzle;
mod rules;
mod sets;
mod solutions;
mod solve;
mod textbook;
mod year;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use queenly::Error;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::arrays::{Batches, Bytes};
    #[pymodule_export]
    use crate::board::{Board, read_boards};
    #[pymodule_export]
    use crate::check::Demand;
    #[pymodule_export]
    use crate::count::{Counter, Recorder};
    #[pymodule_export]
    use crate::estimate::Estimator;
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::ledger::Ledger;
    #[pymodule_export]
    use crate::mark::{Reading, mark, mark_class, mark_each};
    #[pymodule_export]
    use crate::puzzle::Puzzle;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::sets::{make_puzzles, parts_of, read_records, read_roster, worksheet};
    #[pymodule_export]
    use crate::solutions::Solutions;
    #[pymodule_export]
    use crate::solve::{compose, construct_rows, solve};
    #[pymodule_export]
    use crate::textbook::{Trace, compare};
    #[pymodule_export]
    use crate::year::make_year;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The ordinary Python exception for each of the library's errors.
fn raise(error: Error) -> PyErr {
    match error {
        Error::Io(cause) => cause.into(),
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        Error::Stopped => {
            PyTimeoutError::new_err("gave up at the time limit, before the answer was complete")
        }
        Error::ZeroSize | Error::TooLarge { .. } | Error::Invalid(_) | Error::Unreadable { .. } => {
            PyValueError::new_err(error.to_string())
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
