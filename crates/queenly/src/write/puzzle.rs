//! Puzzles, which unlike boards must state their rules.

use std::io::Write;

use super::grid::{GRID, WALL};
use super::{Format, Worksheet, Writer};
use crate::board::regions::Regions;
use crate::board::rules::{Place, Rules};
use crate::write::export::Export;
use crate::{Error, Puzzle, Result, Symmetry};

impl<W: Write> Writer<W> {
    /// Writes a puzzle with its rules, or refuses if the format would lose part of it.
    ///
    /// [`Format::Json`] gives a puzzle file, and [`Format::Svg`] a [`Worksheet`]. A drawing in text has the rules on
    /// lines above it, and shows the squares of excluded diagonals as blocked.
    ///
    /// ```
    /// use queenly::Puzzle;
    /// use queenly::write::{Format, Writer};
    ///
    /// let mut text = Vec::new();
    /// let mut writer = Writer::new(&mut text, Format::Grid);
    /// writer.puzzle(&Puzzle::new(2, 3, "toroidal".parse()?)?)?;
    /// writer.finish()?;
    /// assert_eq!(text, b"rules: toroidal\n...\n...\n\n");
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn puzzle(&mut self, puzzle: &Puzzle) -> Result<()> {
        match self.style.format {
            Format::Json => {
                let control = self.out.control.clone();
                let file = crate::memory::text(|text| puzzle.write_export(Export::Json, text, &control))?;
                self.out.write_all(file.as_bytes())?
            }
            Format::Svg => self
                .pages
                .get_or_insert_with(|| Worksheet::new(self.style.language))
                .add_puzzle(puzzle, "")?,
            _ => return self.draw_puzzle(puzzle),
        }
        self.written += 1;
        Ok(())
    }

    /// Tells it the puzzles that are to come. If their rules differ, the drawing of each states its own, even the
    /// usual ones, since a reader could otherwise take one puzzle's rules to be meant for all.
    pub fn expect_puzzles(&mut self, puzzles: &[Puzzle]) {
        self.states_usual_rules =
            puzzles.windows(2).any(|two| rule_lines(two[0].rules()).ne(rule_lines(two[1].rules())));
    }

    fn draw_puzzle(&mut self, puzzle: &Puzzle) -> Result<()> {
        let (format, board) = (self.style.format, puzzle.to_board_blocking_diagonals()?);
        format.check_puzzle(puzzle.rules(), !board.blocks().is_empty())?;
        format.check_size(board.size().into())?;
        if puzzle.queens().any(|queen| puzzle.forbids(queen)) {
            return Err(loss(format, "a given queen on a blocked square", "json"));
        }
        if !puzzle.walls().is_empty() && !matches!(format, Format::Grid | Format::Board) {
            return Err(loss(format, "walls", "grid, board, json or svg"));
        }
        let letters = puzzle.regions().filter(|_| format == Format::Grid);
        if letters.is_some() && puzzle.has_constraints() {
            return Err(loss(format, "regions with given queens or blocked squares", "board, json or svg"));
        }
        if puzzle.regions().is_some() {
            // The marks of a conflict would hide the letters of regions.
            let (geometry, queens) = (&puzzle.geometry, puzzle.queens().collect::<Vec<_>>());
            let is_crowded = geometry.miscounts(&queens).iter().any(|group| group.queens > group.stars);
            if is_crowded || geometry.conflicts(&queens, 0).0 > 0 {
                return Err(loss(format, "regions with given queens in conflict", "json or svg"));
            }
        }
        let comment = if format == Format::Latex { "% " } else { "" };
        rule_lines(puzzle.rules()).try_for_each(|line| writeln!(self.out, "{comment}{line}"))?;
        if self.states_usual_rules && rule_lines(puzzle.rules()).next().is_none() {
            writeln!(self.out, "{comment}rules: {}", puzzle.rules())?;
        }
        self.set_puzzle(puzzle);
        if !puzzle.walls().is_empty() {
            writeln!(self.out, "walls: {WALL}")?;
        }
        match letters {
            Some(regions) => {
                for row in regions.rows() {
                    let letter = |&region: &u8| {
                        if region == Regions::HOLE { '#' } else { regions.letters()[usize::from(region)] }
                    };
                    writeln!(self.out, "{}", row.iter().map(letter).collect::<String>())?;
                }
            }
            None if format == Format::Grid => GRID.draw(&mut self.out, &board, puzzle.walls())?,
            None => return self.board(&board),
        }
        self.written += 1;
        Ok(writeln!(self.out)?)
    }
}

impl Format {
    /// Refuses a format that can hold no puzzle of this kind, so that none need be made to find that out.
    pub fn check_puzzle(self, rules: Rules, has_blocks: bool) -> Result<()> {
        let what = match self {
            Self::Json | Self::Grid | Self::Board | Self::Svg => return Ok(()),
            _ if !self.draws_squares() => "a puzzle",
            _ if rules.regions => "regions",
            _ if has_blocks && !self.draws_blocks() => "blocked squares",
            _ => return Ok(()),
        };
        Err(loss(self, what, "grid, board, json or svg"))
    }
}

fn loss(format: Format, what: &str, others: &str) -> Error {
    Error::Invalid(format!("the format {format} cannot show {what}: use {others}"))
}

/// What a drawing does not show by itself, as the options of the same names take it.
pub(super) fn rule_lines(rules: Rules) -> impl Iterator<Item = String> {
    let names: Vec<&str> = rules.names().filter(|&name| name != "regions").collect();
    [
        (!names.is_empty()).then(|| format!("rules: {}", names.join(", "))),
        (rules.stars > 1).then(|| format!("stars: {}", rules.stars)),
        (rules.symmetry != Symmetry::None).then(|| format!("symmetry: {}", rules.symmetry)),
        (rules.place != Place::Full).then(|| format!("place: {}", rules.place)),
    ]
    .into_iter()
    .flatten()
}
