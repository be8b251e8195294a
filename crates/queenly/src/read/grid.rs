//! Rows of squares, gathered until they make a square.

use super::row::{Row, Symbol, Symbols, WIDEST};
use super::{Star, unreadable};
use crate::{Board, Error, Result, Square};

#[derive(Default)]
pub(super) struct Grid {
    /// Each with its line.
    rows: Vec<(u64, Row)>,
    /// Of the rows that are no fillers: how many, their width, symbols and labels.
    solid: usize,
    full_width: usize,
    symbols: Symbols,
    labelled: [bool; 2],
    has_inner_gap: bool,
    /// A blank line, a border or a filler has come since the last row.
    pub(super) after_gap: bool,
}

impl Grid {
    pub(super) fn width(&self) -> usize {
        self.full_width.saturating_sub(self.labelled.iter().filter(|&&label| label).count())
    }

    pub(super) fn line(&self) -> u64 {
        self.rows.first().map_or(1, |(line, _)| *line)
    }

    pub(super) fn is_labelled(&self) -> bool {
        self.labelled[0]
    }

    pub(super) fn has_only_fillers(&self) -> bool {
        self.solid == 0
    }

    pub(super) fn is_complete(&self) -> bool {
        self.solid > 0 && self.solid == self.width()
    }

    /// Whether fillers can stand for the rows that are missing, or are a whole board themselves.
    pub(super) fn is_complete_with_fillers(&self) -> bool {
        let width = self.rows.first().filter(|_| self.solid == 0).map_or(self.width(), |(_, row)| row.width);
        self.rows.len() >= width && self.rows.iter().filter(|(_, row)| self.fits(row, width)).count() >= width
    }

    /// Whether a board can end here with the next one directly below.
    pub(super) fn is_unbroken(&self) -> bool {
        !self.has_inner_gap
    }

    /// The number that its only row may be instead.
    pub(super) fn lone_number(&self) -> Option<u32> {
        self.solid_rows().next().filter(|_| self.solid == 1)?.1.lone_number()
    }

    /// Whether a row of numbers is rather the next list of columns than a ragged row of this matrix.
    pub(super) fn is_other_list(&self, row: &Row) -> bool {
        let differs = self.solid > 0 && row.width != self.full_width;
        differs && self.is_numeric() && (!row.numeric || self.after_gap || !self.resembles_matrix())
    }

    pub(super) fn push(&mut self, row: Row, line: u64) -> Result<()> {
        if row.width > WIDEST + 2 {
            return Err(unreadable(
                line,
                format!("a row has {} squares, and {WIDEST} is the most", row.width),
            ));
        }
        if row.filler.is_some() {
            // Only those that could be rows of the board are kept, so endless rules cost nothing.
            if self.solid == 0 && self.rows.last().is_some_and(|(_, last)| last.width != row.width) {
                self.rows.clear();
            }
            if (self.solid == 0 || row.width == self.full_width) && self.rows.len() < 3 * row.width {
                self.rows.push((line, row));
            }
            return Ok(());
        }
        if self.solid > 0 && row.width != self.full_width {
            let labels = self.full_width - self.width();
            let (width, expected) = (row.width.saturating_sub(labels), self.width());
            return Err(unreadable(
                line,
                format!("this row has {width} squares, and the one above has {expected}"),
            ));
        }
        self.has_inner_gap |= std::mem::take(&mut self.after_gap) && self.solid > 0;
        self.solid += 1;
        self.full_width = row.width;
        self.symbols = self.symbols.union(row.symbols);
        self.labelled = [0, 1].map(|end| self.labelled[end] || row.labelled[end]);
        self.rows.push((line, row));
        Ok(())
    }

    fn fits(&self, row: &Row, width: usize) -> bool {
        row.filler.is_none_or(|symbol| {
            let is_used = self.solid == 0 || symbol == Symbol::Block || self.symbols.has(symbol);
            row.width == width && is_used
        })
    }

    fn solid_rows(&self) -> impl Iterator<Item = &(u64, Row)> + Clone {
        self.rows.iter().filter(|(_, row)| row.filler.is_none())
    }

    fn is_numeric(&self) -> bool {
        self.solid_rows().all(|(_, row)| row.numeric && !row.is_one_number) && !self.is_labelled()
    }

    /// About one 1 a row, where lists of columns would have any number.
    fn resembles_matrix(&self) -> bool {
        let ones: usize = self.solid_rows().map(|(_, row)| row.marks.len()).sum();
        ones > self.solid / 2 && ones <= self.solid + self.solid / 2
    }

    /// The rows as lists of columns with their lines, if they are 0s and 1s that make no matrix.
    pub(super) fn as_lists(&self, among_lists: bool) -> Option<Vec<(u64, Vec<u32>)>> {
        let is_lists = !self.is_complete() && self.solid > 0 && self.is_numeric();
        let has_blanks = self.symbols.has(Symbol::Blank);
        (is_lists && (self.solid == 1 || !has_blanks && (among_lists || !self.resembles_matrix()))).then(
            || {
                let list = |row: &Row| {
                    if has_blanks {
                        return vec![1; row.marks.len()];
                    }
                    let mut numbers = vec![0; row.width];
                    row.marks.iter().for_each(|&(column, _)| numbers[column as usize] = 1);
                    numbers
                };
                self.solid_rows().map(|(line, row)| (*line, list(row))).collect()
            },
        )
    }

    /// The error for rows left over directly below a complete board.
    pub(super) fn too_tall(&self, rows_above: u32, line: u64) -> Error {
        not_square(line, rows_above as usize + self.solid, rows_above as usize)
    }

    /// The board and its first line, unless there were only rules.
    pub(super) fn into_board(mut self, star: Star) -> Result<Option<(u64, Board)>> {
        if self.solid == 0 {
            self.full_width = self.rows.first().map_or(0, |(_, row)| row.width);
            // Spare rows of a spreadsheet are no board, even when they make a square.
            let is_drawn = |(_, row): &(u64, Row)| row.filler != Some(Symbol::Blank);
            if self.rows.len() != self.full_width.max(2) || !self.rows.iter().all(is_drawn) {
                return Ok(None);
            }
        }
        self.drop_margins();
        self.drop_fillers()?;
        let (line, size) = (self.line(), self.width());
        let star = self.meaning_of_star(star)?;
        let (mut queens, mut blocks) = (Vec::new(), Vec::new());
        for (index, (_, row)) in (0..).zip(&self.rows) {
            for &(position, symbol) in &row.marks {
                let column =
                    position.checked_sub(self.labelled[0].into()).filter(|&column| (column as usize) < size);
                match (column, if symbol == Symbol::Star { star } else { symbol }) {
                    (Some(column), Symbol::Queen) => queens.push(Square::new(index, column)),
                    (Some(column), Symbol::Block) => blocks.push(Square::new(index, column)),
                    _ => {}
                }
            }
        }
        Ok(Some((line, Board::from_squares(size as u32, queens)?.with_blocks(blocks)?)))
    }

    /// Where empty cells are squares, a separator at the end of each line or an unused column looks like
    /// more of them. They go if the queens span just as many columns as there are rows.
    fn drop_margins(&mut self) {
        let positions = self.solid_rows().flat_map(|(_, row)| &row.marks).map(|&(position, _)| position);
        let (Some(left), Some(right)) = (positions.clone().min(), positions.max()) else { return };
        let could_fill = self.is_complete_with_fillers() || self.labelled != [false; 2];
        if self.symbols.has(Symbol::Blank)
            && !could_fill
            && self.solid > 3
            && (right - left + 1) as usize == self.solid
        {
            self.rows
                .iter_mut()
                .flat_map(|(_, row)| &mut row.marks)
                .for_each(|(position, _)| *position -= left);
            self.full_width = self.solid;
        }
    }

    /// Keeps just the fillers that are rows of the board, and demands a square.
    fn drop_fillers(&mut self) -> Result<()> {
        let size = self.width();
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|(_, row)| {
            row.filler.is_none() || !self.is_complete() && self.fits(row, self.full_width)
        });
        let is_filler = |(_, row): &&(u64, Row)| row.filler.is_some();
        let (above, below) =
            (rows.iter().take_while(is_filler).count(), rows.iter().rev().take_while(is_filler).count());
        // With spare rows at both ends, nothing tells where the board lies.
        match (rows.len().saturating_sub(size), above, below) {
            (excess, 0, _) if excess <= below => rows.truncate(size),
            (excess, _, 0) if excess <= above => drop(rows.drain(..excess)),
            _ => {}
        }
        self.rows = rows;
        match &self.rows[..] {
            [(line, row)] if row.is_one_number => Err(unreadable(
                *line,
                format!("a number of {size} digits is too large: boards go up to 1000000000 rows"),
            )),
            rows if rows.len() != size => Err(not_square(self.line(), rows.len(), size)),
            _ => Ok(()),
        }
    }

    fn meaning_of_star(&self, star: Star) -> Result<Symbol> {
        let symbols = self.symbols;
        let among_dashes = symbols.has(Symbol::Dash) && !symbols.has(Symbol::Dot);
        let first_star = self.rows.iter().find(|(_, row)| row.symbols.has(Symbol::Star));
        match (star, first_star) {
            (Star::Blocked, _) => Ok(Symbol::Block),
            (Star::Ask, Some((line, _))) if !among_dashes => Err(unreadable(
                *line,
                "'*' is a queen in some puzzles and a blocked square in others: \
                 say which with --star queen or --star blocked",
            )),
            _ if symbols.has(Symbol::Queen) && !symbols.has_empty() => Ok(Symbol::OtherEmpty),
            _ => Ok(Symbol::Queen),
        }
    }
}

fn not_square(line: u64, rows: usize, width: usize) -> Error {
    let rows = if rows == 1 { "1 row".into() } else { format!("{rows} rows") };
    unreadable(line, format!("the grid that starts here is not square: it has {rows} of {width} squares"))
}
