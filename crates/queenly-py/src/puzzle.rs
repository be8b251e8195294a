use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenly::read::ReadOptions;
use queenly::write::{self, Export, Format};
use queenly::{Diagonal, Regions};

use crate::board::{Board, Source, overrule, pairs, squares};
use crate::job::Job;
use crate::raise;
use crate::rules::Rules;

type Pairs = Vec<(u32, u32)>;

#[pyclass(frozen, module = "queenly._native")]
pub struct Puzzle(pub Arc<queenly::Puzzle>, pub queenly::Label);

impl From<queenly::Puzzle> for Puzzle {
    fn from(puzzle: queenly::Puzzle) -> Self {
        Self(Arc::new(puzzle), Default::default())
    }
}

/// A size or a puzzle, which another thread can take along.
#[derive(FromPyObject)]
pub(crate) enum Problem {
    Size(u64),
    Puzzle(Py<Puzzle>),
}

impl Problem {
    pub(crate) fn borrowed(&self) -> queenly::Problem<'_> {
        match self {
            Self::Size(size) => queenly::Problem::Size(*size),
            Self::Puzzle(puzzle) => queenly::Problem::Puzzle(&puzzle.get().0),
        }
    }

    /// A board whose formats and pictures follow this problem's rules.
    pub(crate) fn wrap(&self, board: impl Into<Board>) -> Board {
        let puzzle = if let Self::Puzzle(puzzle) = self { Some(puzzle.get().0.clone()) } else { None };
        Board { puzzle, ..board.into() }
    }
}

#[derive(FromPyObject)]
enum Start {
    Shape(u32, u32),
    Puzzle(Py<Puzzle>),
}

#[pymethods]
impl Puzzle {
    /// Diagonals are as in puzzle files: a number, and 1 for a sum or 0 for a difference.
    #[new]
    fn new(
        start: Start,
        rules: &Rules,
        queens: Pairs,
        blocks: Pairs,
        diagonals: Vec<(u32, u8)>,
        walls: Pairs,
    ) -> PyResult<Self> {
        let puzzle = match start {
            Start::Shape(height, width) => queenly::Puzzle::new(height, width, rules.0),
            Start::Puzzle(puzzle) => (*puzzle.get().0).clone().with_rules(rules.0),
        };
        let mut puzzle = puzzle.and_then(|puzzle| puzzle.with_walls(squares(walls))).map_err(raise)?;
        squares(queens).try_for_each(|queen| puzzle.give_queen(queen)).map_err(raise)?;
        squares(blocks).try_for_each(|block| puzzle.block(block)).map_err(raise)?;
        for (number, kind) in diagonals {
            let diagonal = if kind == 1 { Diagonal::Sum(number) } else { Diagonal::Difference(number) };
            puzzle.exclude(diagonal).map_err(raise)?;
        }
        Ok(puzzle.into())
    }

    /// An empty board, or the error that names the limit of counting.
    #[staticmethod]
    fn to_count(size: u64) -> PyResult<Self> {
        queenly::count::empty_board(size).map(Self::from).map_err(raise)
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        source: Source,
        diagonals: Option<usize>,
        base: Option<u8>,
        star: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.diagonals = diagonals;
        overrule(&mut options.board, base, star)?;
        source.read(py, move |text| queenly::Puzzle::read(text, options).map(Self::from))
    }

    #[staticmethod]
    fn generate(py: Python<'_>, size: u64, seed: u64, job: &Job) -> PyResult<Option<Self>> {
        job.run(py, move |control| Ok(queenly::Puzzle::generate(size, seed, control)?.map(Self::from)))
    }

    fn is_classic(&self) -> bool {
        self.0.is_classic()
    }

    fn is_plain(&self) -> bool {
        self.0.is_plain()
    }

    fn queens(&self) -> Vec<(u32, u32)> {
        pairs(self.0.queens())
    }

    fn blocks(&self) -> Vec<(u32, u32)> {
        pairs(self.0.blocks())
    }

    fn diagonals(&self) -> Vec<(u32, u8)> {
        let pair = |diagonal| match diagonal {
            Diagonal::Difference(number) => (number, 0),
            Diagonal::Sum(number) => (number, 1),
        };
        self.0.diagonals().map(pair).collect()
    }

    #[staticmethod]
    fn of_regions(rows: Vec<Vec<Option<u32>>>) -> PyResult<Self> {
        Ok(queenly::Puzzle::from(Regions::with_holes(&rows).map_err(raise)?).into())
    }

    /// The problems of a text or a file, and the reader's notes.
    #[staticmethod]
    fn read_all(
        py: Python<'_>,
        source: Source,
        rules: &Rules,
        base: Option<u8>,
        star: Option<&str>,
    ) -> PyResult<(Vec<Self>, Vec<String>)> {
        let (mut options, rules) = (ReadOptions::default(), rules.0);
        overrule(&mut options.board, base, star)?;
        source.read(py, move |text| {
            let (puzzles, labels, notes) = queenly::Puzzle::read_labelled(text, options, rules)?;
            Ok((
                puzzles.into_iter().zip(labels).map(|(puzzle, label)| Self(puzzle.into(), label)).collect(),
                notes.iter().map(ToString::to_string).collect(),
            ))
        })
    }

    fn shape(&self) -> (u32, u32) {
        (self.0.height(), self.0.width())
    }

    fn id(&self) -> String {
        self.0.id()
    }

    fn prompt(&self, chinese: bool) -> PyResult<String> {
        self.0.prompt(language(chinese)).map_err(raise)
    }

    fn describe(&self) -> String {
        self.0.to_string()
    }

    fn walls(&self) -> Pairs {
        pairs(self.0.walls().iter().copied())
    }

    fn regions(&self) -> Option<Vec<Vec<Option<u32>>>> {
        let region = |&region: &u8| (region != Regions::HOLE).then_some(region.into());
        Some(self.0.regions()?.rows().map(|row| row.iter().map(region).collect()).collect())
    }

    /// The puzzle with its rules: a drawing, or JSON if no drawing holds all of it.
    fn text(&self) -> PyResult<String> {
        let write = |format| {
            let mut text = Vec::new();
            let mut writer = write::Writer::new(&mut text, format);
            writer.puzzle(&self.0).and_then(|()| writer.finish())?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        };
        let drawing = if self.0.regions().is_some() { Format::Board } else { Format::Grid };
        write(drawing).or_else(|_: queenly::Error| write(Format::Json)).map_err(raise)
    }

    fn picture(&self) -> PyResult<String> {
        self.0
            .to_board_blocking_diagonals()
            .and_then(|board| write::to_string_for(&self.0, &board, Format::Svg))
            .map_err(raise)
    }

    /// The explanation as JSON, and the solution.
    fn explain(&self, py: Python<'_>, chinese: bool, job: &Job) -> PyResult<(String, Option<Board>)> {
        let puzzle = self.0.clone();
        let explanation = job.run(py, move |control| puzzle.explain(control))?;
        Ok((
            explanation.to_json_in(language(chinese)),
            explanation.outcome.ok().map(|board| Board { puzzle: Some(self.0.clone()), ..board.into() }),
        ))
    }

    /// The hint as JSON.
    fn hint(
        &self,
        py: Python<'_>,
        moves: Pairs,
        crosses: Pairs,
        chinese: bool,
        job: &Job,
    ) -> PyResult<String> {
        let (puzzle, [moves, crosses]) =
            (self.0.clone(), [moves, crosses].map(|all| Vec::from_iter(squares(all))));
        let advice = job.run(py, move |control| puzzle.hint_with_marks(&moves, &crosses, control))?;
        Ok(advice.to_json_in(language(chinese)))
    }

    fn export(&self, py: Python<'_>, to: &str) -> PyResult<String> {
        let (puzzle, to) = (self.0.clone(), export_named(to)?);
        Job::default().run(py, move |control| puzzle.export_to_string(to, control))
    }
}

pub(crate) fn language(chinese: bool) -> write::Language {
    if chinese { write::Language::Chinese } else { write::Language::English }
}

fn export_named(name: &str) -> PyResult<Export> {
    match name.to_ascii_lowercase().as_str() {
        "dimacs" => Ok(Export::Dimacs),
        "opb" => Ok(Export::Opb),
        "minizinc" => Ok(Export::MiniZinc),
        "asp" => Ok(Export::Asp),
        "json" => Ok(Export::Json),
        "puzzlink" => Ok(Export::PuzzLink),
        _ => Err(PyValueError::new_err(format!(
            "cannot export to '{name}': choose dimacs, opb, minizinc, asp, json or puzzlink"
        ))),
    }
}
