//! The ledgers of a count, read as one.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use queenly::count::ledger::{self, Recorder, Selection};

use crate::count::Counter;
use crate::job::Job;
use crate::puzzle::Puzzle;

#[pyclass(frozen, module = "queenly._native")]
pub struct Ledger {
    ledger: Arc<ledger::Ledger>,
    /// Files without work, and damaged lines.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Self> {
        Job::default().run(py, move |_| {
            let open = |path: &PathBuf| match File::open(path) {
                Ok(file) => Ok((path.display().to_string(), file)),
                Err(cause) => {
                    Err(io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into())
                }
            };
            let (ledger, mut notes) = ledger::Ledger::read_all(paths.iter().map(open))?;
            notes.extend(
                ledger.damage().iter().take(10).map(|place| format!("{place} is damaged, and is left out")),
            );
            Ok(Self { ledger: ledger.into(), notes })
        })
    }

    fn puzzle(&self) -> Puzzle {
        self.ledger.puzzle().clone().into()
    }

    fn status(&self) -> String {
        self.ledger.to_json()
    }

    fn has_unmended_damage(&self) -> bool {
        self.ledger.has_unmended_damage()
    }

    /// The total, unless a block is missing. The records are first gathered in the file `into`, if there is one.
    fn merge(
        &self,
        py: Python<'_>,
        unique: bool,
        into: Option<PathBuf>,
        job: &Job,
    ) -> PyResult<Option<u128>> {
        let mut ledger = self.ledger.clone();
        job.run(py, move |control| {
            if let Some(path) = into {
                // Records that disagree are refused before a file is made.
                ledger.total()?;
                let mut recorder = Recorder::open_with(path, ledger.puzzle(), Some(ledger.plan()))?;
                recorder.copy_from(&ledger)?;
                ledger = recorder.close()?.into();
            }
            if unique {
                Ok(ledger.classes(control)?.map(|classes| classes.unique()))
            } else {
                ledger.checked_total(control)
            }
        })
    }

    fn map(&self) -> PyResult<Option<Vec<Vec<u128>>>> {
        Ok(self.ledger.map().map_err(crate::raise)?.as_ref().map(crate::count::rows))
    }

    /// How many blocks were recomputed, on what, and each mismatch in words. Without a sample, it is all of them.
    fn audit(
        &self,
        py: Python<'_>,
        counter: &Counter,
        sample: Option<usize>,
        seed: u64,
    ) -> PyResult<(usize, &'static str, Vec<String>)> {
        let (ledger, selection) =
            (self.ledger.clone(), sample.map_or(Selection::All, |blocks| Selection::Sample { blocks, seed }));
        counter.run(py, move |counter| {
            let mut mismatches = Vec::new();
            let audit =
                counter.audit(&ledger, selection, |mismatch| mismatches.push(mismatch.to_string()))?;
            Ok((audit.blocks, audit.engine, mismatches))
        })
    }
}
