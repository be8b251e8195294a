use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use queenly::read::{self, Base, Star};
use queenly::write::{self, Format};
use queenly::{Error, Solution, Square, Tile, Transform};

use crate::job::Job;
use crate::raise;

#[pyclass(frozen, module = "queenly._native")]
pub struct Board {
    pub board: Arc<queenly::Board>,
    /// Only pictures show them.
    pub tiles: Arc<[Tile]>,
    /// What it solves. Only its formats follow that puzzle's rules.
    pub puzzle: Option<Arc<queenly::Puzzle>>,
}

impl From<queenly::Board> for Board {
    fn from(board: queenly::Board) -> Self {
        Self { board: Arc::new(board), tiles: Arc::default(), puzzle: None }
    }
}

impl From<Solution> for Board {
    fn from(solution: Solution) -> Self {
        queenly::Board::from(solution).into()
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn from_columns(py: Python<'_>, columns: PyBuffer<u32>) -> PyResult<Self> {
        let mut copy = Vec::new();
        copy.try_reserve_exact(columns.item_count()).map_err(|_| raise(Error::OutOfMemory))?;
        copy.resize(columns.item_count(), 0);
        columns.copy_to_slice(py, &mut copy)?;
        queenly::Board::from_columns(copy).map(Self::from).map_err(raise)
    }

    #[staticmethod]
    fn from_squares(shape: (u32, u32), queens: Vec<(u32, u32)>, blocks: Vec<(u32, u32)>) -> PyResult<Self> {
        let board = queenly::Board::rectangle(shape.0, shape.1, squares(queens)).map_err(raise)?;
        board.with_blocks(squares(blocks)).map(Self::from).map_err(raise)
    }

    fn size(&self) -> u32 {
        self.board.size()
    }

    fn shape(&self) -> (u32, u32) {
        (self.board.height(), self.board.width())
    }

    /// Its image under the transform with this place in `Transform::ALL`.
    fn transformed(&self, transform: usize) -> PyResult<Self> {
        let transform = *Transform::ALL.get(transform).ok_or_else(|| PyIndexError::new_err(transform))?;
        self.board.transformed(transform).map(Self::from).map_err(raise)
    }

    /// Its different images in order, so that the least of its class comes first.
    fn images(&self) -> PyResult<Vec<Self>> {
        Ok(self.board.class().map_err(raise)?.into_iter().map(Self::from).collect())
    }

    fn has_columns(&self) -> bool {
        self.board.columns().is_some()
    }

    fn columns(&self) -> PyResult<&[u32]> {
        let lack = "this board does not have one queen in each row, so it has no columns: see its queens";
        self.board.columns().ok_or_else(|| PyValueError::new_err(lack))
    }

    fn column(&self, row: usize) -> PyResult<u32> {
        self.columns()?.get(row).copied().ok_or_else(|| PyIndexError::new_err(row))
    }

    /// Where the columns lie, for NumPy. They neither move nor change while this object lives.
    fn address(&self) -> PyResult<usize> {
        Ok(self.columns()?.as_ptr().expose_provenance())
    }

    fn queens(&self) -> Vec<(u32, u32)> {
        pairs(self.board.queens())
    }

    fn blocks(&self) -> Vec<(u32, u32)> {
        pairs(self.board.blocks().iter().copied())
    }

    fn equals(&self, other: &Self) -> bool {
        self.board == other.board
    }

    fn format<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyString>> {
        let format: Format = name.parse().map_err(raise)?;
        let (board, tiles, size) = (self.board.clone(), self.tiles.clone(), self.board.size() as usize);
        let items = if format.draws_squares() { size.saturating_mul(size) } else { size };
        let puzzle = self.puzzle.clone();
        let text = Job::run_linear(py, items, move || match puzzle {
            Some(puzzle) => write::to_string_for(&puzzle, &board, format),
            None => write::to_string_with_tiles(&board, &tiles, format),
        })?;
        // Unlike a returned `String`, this raises `MemoryError` if the copy fails.
        PyString::from_bytes(py, text.as_bytes())
    }
}

pub(crate) fn squares(pairs: Vec<(u32, u32)>) -> impl Iterator<Item = Square> {
    pairs.into_iter().map(|(row, column)| Square::new(row, column))
}

pub(crate) fn pairs(squares: impl Iterator<Item = Square>) -> Vec<(u32, u32)> {
    squares.map(|square| (square.row, square.column)).collect()
}

/// Text, the contents of a file, or its path.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Text(String),
    Bytes(PyBackedBytes),
    File(PathBuf),
}

impl Source {
    /// Errors name the file.
    pub(crate) fn read<T: Send + 'static>(
        self,
        py: Python<'_>,
        read: impl FnOnce(&mut dyn io::Read) -> queenly::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        match self {
            Self::Text(text) => Job::run_linear(py, text.len(), move || read(&mut text.as_bytes())),
            Self::Bytes(bytes) => Job::default().run(py, move |_| read(&mut &bytes[..])),
            Self::File(path) => Job::default().run(py, move |_| {
                let outcome = File::open(&path).map_err(Error::Io).and_then(|mut file| read(&mut file));
                outcome.map_err(|error| match error {
                    Error::Io(cause) => {
                        io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
                    }
                    Error::OutOfMemory => error,
                    error => Error::Invalid(format!("{}: {error}", path.display())),
                })
            }),
        }
    }
}

pub(crate) fn overrule(options: &mut read::Options, base: Option<u8>, star: Option<&str>) -> PyResult<()> {
    options.base = base.map(|base| if base == 0 { Base::Zero } else { Base::One });
    options.star = match star {
        None => options.star,
        Some("queen") => Star::Queen,
        Some("blocked") => Star::Blocked,
        Some(other) => {
            return Err(PyValueError::new_err(format!("star is 'queen' or 'blocked', not '{other}'")));
        }
    };
    Ok(())
}

/// The boards, and the reader's notes.
#[pyfunction]
pub(crate) fn read_boards(
    py: Python<'_>,
    source: Source,
    base: Option<u8>,
    star: Option<&str>,
    strict: bool,
) -> PyResult<(Vec<Board>, Vec<String>)> {
    let mut options = read::Options::default();
    overrule(&mut options, base, star)?;
    options.strict = strict;
    source.read(py, move |text| {
        let mut reader = read::Reader::new(text, options);
        let boards = reader.by_ref().map(|board| board.map(Board::from)).collect::<Result<_, _>>()?;
        Ok((boards, reader.notes().iter().map(ToString::to_string).collect()))
    })
}
