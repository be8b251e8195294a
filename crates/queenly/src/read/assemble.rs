//! Decides which rows belong together and what they are, by the first rule that fits:
//! a square of 0s and 1s, three or more pairs, one number a line, or a board to each list.

use std::collections::VecDeque;
use std::mem;

use super::columns::{self, Reading, Singles};
use super::coordinates::{Pairs, StatedSize};
use super::grid::Grid;
use super::row::{Row, WIDEST};
use super::{Base, Form, Options, unreadable};
use crate::{Board, Result};

pub(super) struct Assembler {
    /// The line of whatever is handed in next.
    pub(super) line: u64,
    /// A header has said that pairs are column, row.
    pub(super) column_first: bool,
    /// A header has said that rows of this many numbers start with a serial number.
    pub(super) numbered_width: Option<usize>,
    options: Options,
    pending: Pending,
    ruler: Option<Ruler>,
    stated: Option<StatedSize>,
    /// A board with more rows directly below it, which is sound only if those make a board too.
    above: Option<(u64, Board)>,
    ready: VecDeque<(u64, Board)>,
    count: u64,
}

/// Rows that do not make a board yet.
enum Pending {
    Nothing,
    Singles(Singles),
    Pairs(Pairs),
    Grid(Grid),
}

/// `a b c d`, `1 2 3 4` or `0 1 2 3`: the column labels of a grid, if one follows.
struct Ruler {
    width: usize,
    /// Its line and numbers, which are a board if no grid follows.
    list: Option<(u64, Vec<u32>)>,
}

impl Assembler {
    pub(super) fn new(options: Options) -> Self {
        Self {
            line: 1,
            column_first: false,
            numbered_width: None,
            options,
            pending: Pending::Nothing,
            ruler: None,
            stated: None,
            above: None,
            ready: VecDeque::new(),
            count: 0,
        }
    }

    pub(super) fn take(&mut self) -> Option<(u64, Board)> {
        self.ready.pop_front()
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// A list of numbers, the last of them written with `digits` digits. A long list is taken, not copied.
    #[inline]
    pub(super) fn numbers(&mut self, numbers: &mut Vec<u32>, digits: usize) -> Result<()> {
        if self.numbered_width == Some(numbers.len()) {
            numbers.remove(0);
        }
        match (&numbers[..], self.options.form) {
            ([], _) => Ok(()),

            (&[number], _) => self.single(number, digits),
            (&[_, _], None) | (_, Some(Form::Coordinates)) => self.pairs(numbers),
            _ => self.list(numbers),
        }
    }

    pub(super) fn chess_square(&mut self, file: u32, rank: u32) -> Result<()> {
        self.pair(rank, file, true)
    }

    /// The stated size of the boards that follow.
    pub(super) fn size(&mut self, size: u32, likely_base: Option<Base>) -> Result<()> {
        self.end()?;
        self.stated = Some(StatedSize { size, likely_base });
        Ok(())
    }

    pub(super) fn column_letters(&mut self, width: usize) -> Result<()> {
        self.end()?;
        self.ruler = Some(Ruler { width, list: None });
        Ok(())
    }

    /// Column labels touch their grid, so numbers with a blank line below them are a board.
    pub(super) fn blank_line(&mut self) -> Result<()> {
        if matches!((&self.pending, &self.ruler), (Pending::Nothing, Some(Ruler { list: Some(_), .. }))) {
            self.emit_ruler()?;
        }
        self.gap()
    }

    /// A blank line or the like, which ends a board only if that is whole.
    pub(super) fn gap(&mut self) -> Result<()> {
        let ends = match &mut self.pending {
            Pending::Nothing => false,
            Pending::Singles(singles) => singles.ends_at_gap(),
            Pending::Pairs(pairs) => pairs.ends_at_gap(),
            Pending::Grid(grid) => {
                grid.after_gap = true;
                false
            }
        };
        if ends { self.end() } else { Ok(()) }
    }

    /// A heading, the end of a list of lists, or the end of the input: whatever is pending ends here.
    pub(super) fn end(&mut self) -> Result<()> {
        self.settle(false)
    }

    pub(super) fn row(&mut self, row: Row) -> Result<()> {
        match &mut self.pending {
            Pending::Singles(singles) if row.lone_number() == Some(1) => {
                return singles.push(1, 1, self.line);
            }
            Pending::Singles(_) | Pending::Pairs(_) if row.filler.is_some() => return self.gap(),
            // A 1 directly above a grid is its number, not a board of one square.
            Pending::Singles(singles) if singles.numbers == [1] && singles.line + 1 == self.line => {}
            Pending::Grid(grid) if grid.is_complete() && !grid.after_gap && row.filler.is_some() => {
                return self.gap();
            }
            Pending::Grid(grid) if grid.is_complete() && !grid.after_gap => self.start_grid_below()?,
            Pending::Grid(grid) if grid.is_complete() || grid.is_other_list(&row) => self.end()?,
            Pending::Grid(grid) if grid.after_gap && grid.is_complete_with_fillers() => self.end()?,
            Pending::Grid(_) => {}
            _ if self
                .ruler
                .as_ref()
                .is_some_and(|ruler| (0..=2).contains(&row.width.wrapping_sub(ruler.width))) => {}
            _ => self.end_before(Some(row.width))?,
        }
        let mut grid = match mem::replace(&mut self.pending, Pending::Nothing) {
            Pending::Grid(grid) => grid,
            _ => Grid::default(),
        };
        grid.push(row, self.line)?;
        self.pending = Pending::Grid(grid);
        Ok(())
    }

    fn start_grid_below(&mut self) -> Result<()> {
        if let Pending::Grid(grid) = &self.pending
            && !grid.is_unbroken()
        {
            let cause =
                "the grid that starts here is not square, or a blank line parts it in the wrong place";
            return Err(unreadable(grid.line(), cause));
        }
        self.end()?;
        self.above = self.ready.pop_back();
        Ok(())
    }

    /// A number that stands alone.
    #[inline]
    pub(super) fn single(&mut self, number: u32, digits: usize) -> Result<()> {
        match &mut self.pending {
            Pending::Singles(singles) if digits < 10 => singles.push(number, digits, self.line),
            _ if self.options.form == Some(Form::Coordinates) => self.size(number, None),
            _ => self.doubtful_single(number, digits),
        }
    }

    /// One that starts a list, or that could be a row of a matrix.
    fn doubtful_single(&mut self, number: u32, digits: usize) -> Result<()> {
        let in_list = matches!(&self.pending, Pending::Singles(singles) if singles.numbers.len() > 1);
        if digits == 10
            && !in_list
            && let Some(row) = Row::of_run(&format!("{number:010}"))
        {
            return self.row(Row { numeric: true, is_one_number: true, ..row });
        }
        self.reconsider_lone_number();
        if let Pending::Singles(singles) = &mut self.pending {
            return singles.push(number, digits, self.line);
        }
        self.end_before(None)?;
        self.pending = Pending::Singles(Singles::new(number, digits, self.line));
        Ok(())
    }

    /// Numbers follow what looked like the first row of a grid, so that was a number too.
    fn reconsider_lone_number(&mut self) {
        if let Pending::Grid(grid) = &self.pending
            && let Some(number) = grid.lone_number()
        {
            self.pending = Pending::Singles(Singles::new(number, 0, grid.line()));
        }
    }

    fn pairs(&mut self, numbers: &[u32]) -> Result<()> {
        let (pairs, []) = numbers.as_chunks() else {
            return Err(unreadable(
                self.line,
                "coordinates come in pairs, and this line has a number to spare",
            ));
        };
        pairs.iter().try_for_each(|&[first, second]| match self.column_first {
            true => self.pair(second, first, false),
            false => self.pair(first, second, false),
        })
    }

    fn pair(&mut self, row: u32, column: u32, is_chess: bool) -> Result<()> {
        self.reconsider_lone_number();
        match &mut self.pending {
            Pending::Pairs(pairs) if pairs.is_chess == is_chess => return pairs.push(row, column, self.line),
            Pending::Singles(singles) if singles.numbers.len() == 1 => {
                self.stated = Some(StatedSize { size: singles.numbers[0], likely_base: None });
            }
            _ => self.end_before(None)?,
        }
        self.pending = Pending::Pairs(Pairs::new(self.line, is_chess, self.stated));
        self.pair(row, column, is_chess)
    }

    fn list(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        let width = numbers.len();
        if self.options.form != Some(Form::Columns) {
            let labelled = self.ruler.as_ref().is_some_and(|ruler| ruler.width + 1 == width);
            if let Some(row) = Row::of_numbers(numbers, labelled) {
                return self.row(row);
            }
            if width <= WIDEST && numbers[0] < 2 && numbers.iter().copied().eq((numbers[0]..).take(width)) {
                return self.numbers_in_order(numbers.clone());
            }
        }
        if self.options.form == Some(Form::Grid) {
            return Err(unreadable(self.line, "a matrix holds only 0 and 1"));
        }
        self.drop_heading(Some(width));
        self.settle(true)?;
        let numbers = if width > WIDEST { mem::take(numbers) } else { numbers.clone() };
        self.emit_columns(self.line, numbers)
    }

    fn numbers_in_order(&mut self, numbers: Vec<u32>) -> Result<()> {
        let is_footer = matches!(&self.pending, Pending::Grid(grid)
            if grid.is_complete() && grid.width() == numbers.len() && (grid.is_labelled() || !grid.after_gap));
        self.drop_heading(Some(numbers.len()));
        self.settle(true)?;
        self.ruler = Some(Ruler { width: numbers.len(), list: (!is_footer).then_some((self.line, numbers)) });
        Ok(())
    }

    /// Ends what is pending, before data of another kind whose size may be known.
    fn end_before(&mut self, size: Option<usize>) -> Result<()> {
        self.drop_heading(size);
        self.end()
    }

    /// Forgets a line that only gave the next board's size or number, or the total to come, and a title
    /// like `Q1` or `c1,c2,c3` that passed for chess.
    fn drop_heading(&mut self, size: Option<usize>) {
        let is_heading = match &self.pending {
            Pending::Singles(singles) => {
                let &[only] = &singles.numbers[..] else { return };
                let is_number = u64::from(only) == self.count + 1;
                let is_total = self.count == 0 && matches!(singles.reading(), Reading::OneList);
                only > 1 && size.is_some_and(|size| size == only as usize || is_number || is_total)
            }
            Pending::Pairs(pairs) if pairs.is_chess => {
                pairs.iter().zip(pairs.iter().skip(1)).all(|(one, next)| one.column == next.column)
            }
            Pending::Pairs(pairs) => {
                pairs.len() == 1
                    && pairs.iter().all(|pair| pair.row == pair.column && size == Some(pair.row as usize))
            }
            _ => false,
        };
        if is_heading {
            self.pending = Pending::Nothing;
        }
    }

    /// Turns what is pending into boards. `before_list` says that a list of columns comes next.
    fn settle(&mut self, before_list: bool) -> Result<()> {
        match mem::replace(&mut self.pending, Pending::Nothing) {
            Pending::Nothing => self.emit_ruler(),
            Pending::Singles(singles) => self.emit_singles(singles),
            Pending::Pairs(pairs) => self.emit_pairs(pairs),
            Pending::Grid(grid) => self.emit_grid(grid, before_list),
        }
    }

    fn emit_ruler(&mut self) -> Result<()> {
        match self.ruler.take().and_then(|ruler| ruler.list) {
            Some((line, numbers)) => self.emit_columns(line, numbers),
            None => Ok(()),
        }
    }

    fn emit_singles(&mut self, singles: Singles) -> Result<()> {
        // Many programs end a list with the bare total.
        if self.count > 1 && matches!(singles.numbers[..], [total] if u64::from(total) == self.count) {
            return Ok(());
        }
        match singles.reading() {
            Reading::Matrix(rows) if self.options.form != Some(Form::Columns) => {
                self.emit_rows(singles.line, rows)
            }
            Reading::ListEach(lists) => {
                (singles.line..).zip(lists).try_for_each(|(line, list)| self.emit_columns(line, list))
            }
            _ => {
                let board = columns::board(singles.numbers, self.options.base, singles.most.1)?;
                self.emit(singles.line, board);
                Ok(())
            }
        }
    }

    fn emit_pairs(&mut self, pairs: Pairs) -> Result<()> {
        let line = pairs.line;
        let is_larger = pairs.stated.is_some_and(|stated| stated.size > 2);
        if pairs.len() > 2 || pairs.is_chess || is_larger || self.options.form == Some(Form::Coordinates) {
            let board = pairs.into_board(self.options.base)?;
            self.emit(line, board);
            return Ok(());
        }
        let lists = pairs.iter().map(|pair| vec![pair.row, pair.column]);
        if pairs.len() == 2 && pairs.is_binary() {
            return self.emit_rows(line, lists.filter_map(|list| Row::of_numbers(&list, false)).collect());
        }
        (line..).zip(lists).try_for_each(|(line, list)| self.emit_columns(line, list))
    }

    /// Rows that were held as something else until they proved to be matrices.
    fn emit_rows(&mut self, first_line: u64, rows: Vec<Row>) -> Result<()> {
        let now = self.line;
        for (line, row) in (first_line..).zip(rows) {
            self.line = line;
            self.row(row)?;
        }
        self.line = now;
        self.end()
    }

    fn emit_grid(&mut self, grid: Grid, before_list: bool) -> Result<()> {
        if let Some((line, board)) = self.above.take() {
            if !grid.is_complete() && !grid.is_complete_with_fillers() {
                return Err(grid.too_tall(board.size(), line));
            }
            self.ready.push_back((line, board));
        }
        if let Some(lists) = grid.as_lists(before_list).filter(|_| self.options.form != Some(Form::Grid)) {
            self.emit_ruler()?;
            return lists.into_iter().try_for_each(|(line, list)| self.emit_columns(line, list));
        }
        if grid.has_only_fillers() {
            self.emit_ruler()?;
        }
        self.ruler = None;
        if let Some((line, board)) = grid.into_board(self.options.star)? {
            self.emit(line, board);
        }
        Ok(())
    }

    fn emit_columns(&mut self, line: u64, numbers: Vec<u32>) -> Result<()> {
        self.emit(line, columns::board(numbers, self.options.base, line)?);
        Ok(())
    }

    fn emit(&mut self, line: u64, board: Board) {
        self.ready.push_back((line, board));
        self.count += 1;
    }
}
