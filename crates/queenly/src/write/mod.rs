//! Writes boards as text and as pictures.
//!
//! ```
//! use queenly::write::{Format, Writer};
//!
//! let mut text = Vec::new();
//! let mut list = Writer::list(&mut text, Format::Tuple);
//! list.columns(&[1, 3, 0, 2])?;
//! list.columns(&[2, 0, 3, 1])?;
//! list.finish()?;
//! assert_eq!(text, b"(1, 3, 0, 2)\n(2, 0, 3, 1)\nTotal solutions: 2\n");
//! # Ok::<(), queenly::Error>(())
//! ```

mod buffer;
pub(crate) mod colours;
pub(crate) mod export;
mod grid;
pub(crate) mod heat_map;
mod instructions;
mod line;
mod notation;
mod prompt;
mod puzzle;
mod scene;
mod style;
mod svg;
mod svg_rules;
mod terminal;
pub(crate) mod veripb;
mod worksheet;

use std::io::Write;

use buffer::Buffer;
pub use export::Export;
pub(crate) use grid::WALL;
use line::LineFormat;
use scene::Scene;
pub use style::{Format, Language, Style};
pub use worksheet::Worksheet;

use crate::board::Geometry;
use crate::board::rules::Rules;
use crate::{Board, Control, Error, Puzzle, Result, Solution, Tile};

/// One board as text, or as an SVG document.
///
/// ```
/// use queenly::write::{Format, to_string};
///
/// let board = queenly::Board::from_columns(vec![1, 3, 0, 2])?;
/// assert_eq!(to_string(&board, Format::Grid)?, ".Q..\n...Q\nQ...\n..Q.\n\n");
/// assert!(to_string(&board, Format::Svg)?.starts_with("<svg"));
/// # Ok::<(), queenly::Error>(())
/// ```
pub fn to_string(board: &Board, style: impl Into<Style>) -> Result<String> {
    to_string_with_tiles(board, &[], style)
}

/// As [`to_string`], with tiles marked in [`Format::Board`] and [`Format::Svg`].
pub fn to_string_with_tiles(board: &Board, tiles: &[Tile], style: impl Into<Style>) -> Result<String> {
    crate::memory::text(|text| {
        let mut writer = Writer::new(text, style);
        writer.board_with_tiles(board, tiles).and_then(|()| writer.finish())
    })
}

/// As [`to_string`], for a board of this puzzle: see [`Writer::set_puzzle`].
pub fn to_string_for(puzzle: &Puzzle, board: &Board, style: impl Into<Style>) -> Result<String> {
    crate::memory::text(|text| {
        let mut writer = Writer::new(text, style);
        writer.set_puzzle(puzzle);
        writer.board(board).and_then(|()| writer.finish())
    })
}

/// Writes a stream of boards through a buffer of its own.
///
/// End with [`finish`](Self::finish) or [`cut_short`](Self::cut_short): dropping it loses the buffer.
pub struct Writer<W> {
    out: Buffer<W>,
    style: Style,
    is_list: bool,
    written: u64,
    /// A picture's size comes first in its text, so its boards wait here.
    sheet: Vec<svg::Picture>,
    pages: Option<Worksheet>,
    /// That of the problem, if one is set.
    geometry: Option<Geometry>,
    /// Some puzzles have other rules, so those without say so too.
    states_usual_rules: bool,
}

impl<W: Write> Writer<W> {
    /// Writes boards with nothing around them.
    pub fn new(out: W, style: impl Into<Style>) -> Self {
        Self {
            out: Buffer::new(out),
            style: style.into(),
            is_list: false,
            written: 0,
            sheet: Vec::new(),
            pages: None,
            geometry: None,
            states_usual_rules: false,
        }
    }

    /// Writes a list of solutions, with the headings and the total that the format has.
    pub fn list(out: W, style: impl Into<Style>) -> Self {
        Self { is_list: true, ..Self::new(out, style) }
    }

    /// Lets `control` stop the writing of a very large board midway.
    #[must_use]
    pub fn under(mut self, control: &Control) -> Self {
        self.out.control = control.clone();
        self
    }

    /// Takes the boards that follow as those of these rules. Drawings then show what breaks them, and a list of
    /// columns can have a row without a queen: 0 where columns count from 1, and -1 where they count from 0.
    pub fn set_rules(&mut self, rules: Rules) {
        self.geometry = Some(Geometry::new(1, 1, rules));
    }

    /// As [`set_rules`](Self::set_rules), and [`Format::Board`] and [`Format::Svg`] show the puzzle's regions and
    /// walls. Where a row can hold several queens, [`Format::Json`] gives a board as its queens' rows and columns.
    pub fn set_puzzle(&mut self, puzzle: &Puzzle) {
        self.geometry = Some(puzzle.geometry.clone());
    }

    /// The format in use.
    pub fn format(&self) -> Format {
        self.style.format
    }

    /// Changes the format for the boards that follow.
    pub fn set_format(&mut self, format: Format) {
        self.style.format = format;
    }

    /// How many boards it has been given.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// Writes a board of one queen a row. The formats of one line allocate nothing.
    #[inline]
    pub fn columns(&mut self, columns: &[u32]) -> Result<()> {
        let Some(line) = LineFormat::of(self.style.format) else {
            return match self.style.format.draws_squares() {
                true => self.board(&Board::from_columns(columns.to_vec())?),
                false => self.stream(columns.iter().map(|&column| column.into())),
            };
        };
        self.written += 1;
        line.write(&mut self.out, columns)
    }

    /// Writes columns as they come, in constant memory: a board of any size, or some rows of one.
    ///
    /// Only the formats that draw no squares can do that. Coordinates take the first row given as row 1.
    pub fn stream(&mut self, columns: impl IntoIterator<Item = u64>) -> Result<()> {
        let format = self.style.format;
        if format.draws_squares() {
            return Err(Error::Invalid(format!(
                "the format {format} draws whole boards: use columns, json or tuple"
            )));
        }
        self.written += 1;
        match LineFormat::of(format) {
            Some(line) => line.stream(&mut self.out, columns.into_iter()),
            None => notation::coordinates(&mut self.out, columns.into_iter()),
        }
    }

    /// Writes a solution. If some row has no queen or several, its puzzle must have been [set](Self::set_puzzle).
    pub fn solution(&mut self, solution: &Solution) -> Result<()> {
        if solution.is_permutation() {
            self.columns(solution.columns())
        } else {
            self.board(&solution.clone().into())
        }
    }

    /// Writes any board, or refuses if the format would lose part of it.
    pub fn board(&mut self, board: &Board) -> Result<()> {
        self.board_with_tiles(board, &[])
    }

    /// As [`board`](Self::board), with tiles marked in [`Format::Board`] and [`Format::Svg`].
    pub fn board_with_tiles(&mut self, board: &Board, tiles: &[Tile]) -> Result<()> {
        let format = self.style.format;
        let loss = |what: &str| {
            Error::Invalid(format!("the format {format} cannot show {what}: use grid, board or svg"))
        };
        if !board.blocks().is_empty() && !format.draws_blocks() {
            return Err(loss("blocked squares"));
        }
        let shares_rows = self.geometry.as_ref().is_some_and(|geometry| !geometry.has_one_a_line());
        if !format.draws_squares() && self.geometry.is_some() && (shares_rows || board.columns().is_none()) {
            match LineFormat::of(format) {
                Some(_) if shares_rows && format == Format::Json => notation::pairs(&mut self.out, board)?,
                Some(_) if board.rows().flatten().count() < board.queens().len() => {
                    return Err(loss("two queens in a row"));
                }
                Some(line) => line.write_with_gaps(&mut self.out, board.rows())?,
                None => notation::squares(
                    &mut self.out,
                    board.queens().map(|queen| [queen.row, queen.column].map(u64::from)),
                )?,
            }
            self.written += 1;
            return Ok(());
        }
        if !format.draws_squares() {
            return self.columns(board.columns().ok_or_else(|| loss("a board without one queen a row"))?);
        }
        format.check_size(board.size().into())?;
        let side = board.height().min(board.width());
        if tiles.iter().any(|tile| tile.row.max(tile.column).saturating_add(tile.size) > side.into()) {
            return Err(Error::Invalid("a tile lies off the board".into()));
        }
        if format == Format::Svg && self.sheet.len() == Format::MAX_SHEET {
            self.sheet.clear();
            return Err(Error::Invalid(format!(
                "a picture holds up to {} boards, and there are more",
                Format::MAX_SHEET
            )));
        }
        self.written += 1;
        let geometry = match &self.geometry {
            Some(geometry) => geometry.fitted_to(board),
            None => Geometry::new(board.height(), board.width(), Rules::CLASSIC),
        };
        if format == Format::Svg {
            self.sheet.push(svg::Picture {
                board: board.clone(),
                tiles: tiles.to_vec(),
                geometry,
                given: Vec::new(),
            });
            return Ok(());
        }
        if format == Format::Fen {
            return notation::fen(&mut self.out, board);
        }
        if self.is_list && !matches!(format, Format::Grid | Format::Latex) {
            writeln!(self.out, "{}:", self.style.language.heading(self.written))?;
        }
        match format {
            Format::Board => {
                terminal::draw(&mut self.out, &Scene::new(board, tiles, &geometry), self.style.colour)?
            }
            Format::Latex => notation::latex(&mut self.out, board)?,
            Format::Stars => grid::STARS.draw(&mut self.out, board, &[])?,
            Format::Matrix => grid::MATRIX.draw(&mut self.out, board, &[])?,
            _ => grid::GRID.draw(&mut self.out, board, &[])?,
        }
        Ok(self.out.write_all(b"\n")?)
    }

    /// Writes the answer to one of many puzzles: its solution, or a line that says that it has none.
    ///
    /// [`Format::Svg`] makes a [`Worksheet`] of them.
    pub fn answer(&mut self, puzzle: &Puzzle, solution: Option<&Board>) -> Result<()> {
        self.set_puzzle(puzzle);
        match (self.style.format, solution) {
            (Format::Svg, _) => self
                .pages
                .get_or_insert_with(|| Worksheet::new(self.style.language))
                .add_answer(puzzle, solution)?,
            (_, Some(board)) => return self.board(board),
            (Format::Json, None) => writeln!(self.out, "[]")?,
            (format, None) => {
                writeln!(self.out, "no solution{}", if format.draws_squares() { "\n" } else { "" })?
            }
        }
        self.written += 1;
        Ok(())
    }

    /// Hands on all text so far. A picture waits for the end.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Ends a complete stream, with the total if it is a list in a format that has one.
    pub fn finish(mut self) -> Result<()> {
        if self.is_list && matches!(self.style.format, Format::Tuple | Format::Board) {
            writeln!(self.out, "{}", self.style.language.total(self.written))?;
        }
        self.cut_short()
    }

    /// Ends a stream that lacks some boards, and so has no total.
    pub fn cut_short(mut self) -> Result<()> {
        self.pages.iter().try_for_each(|pages| pages.write(&mut self.out))?;
        if !self.sheet.is_empty() {
            let headings = self.is_list.then_some(self.style.language);
            svg::draw(&mut self.out, &self.sheet, headings)?;
        }
        self.flush()
    }
}
