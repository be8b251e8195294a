//! A form's export: a header, and a row for each student with their answers.

use super::class::{Answers, Submission};
use super::marker::Marker;
use super::names::pieces;
use super::pairing::without_common;
use super::table::{Role, Row, Table};
use crate::read::{self, Entry, Origin};
use crate::{Error, Result};

/// So many cells of a column show what it holds.
const SAMPLE: usize = 50;

/// Whether a header has one of these words.
fn says(header: &str, words: &str) -> bool {
    pieces(header).iter().any(|piece| words.split(' ').any(|word| word == piece))
}

/// The table in a text, if its header names students or the time of their answers.
pub(super) fn table(text: &str) -> Option<Table> {
    let table = Table::parse(text);
    let names_student = table.roles.iter().any(|&role| !matches!(role, Role::Other | Role::OtherId));
    let is_wide = |row: &Row| row.cells.len() > 1;
    (names_student && table.header.as_ref().is_some_and(is_wide) && table.rows.iter().any(is_wide))
        .then_some(table)
}

/// A table under any header, or none, if each row starts with a name.
pub(super) fn bare_table(text: &str) -> Option<Table> {
    let mut table = Table::parse(text);
    let is_answer =
        |row: &Row| row.cells.iter().skip(1).any(|cell| super::table::has_digit(cell) || cell.contains('\n'));
    if table.header.is_none() && !is_answer(table.rows.first()?) {
        table.header = Some(table.rows.remove(0));
    }
    let has_name =
        |row: &Row| row.cells.iter().any(|cell| cell.chars().filter(|it| it.is_alphabetic()).count() > 1);
    let wide = table.rows.iter().filter(|row| row.cells.len() > 1).count();
    (wide > 1 && 2 * wide > table.rows.len() && table.rows.iter().all(has_name)).then_some(table)
}

impl Marker<'_> {
    /// A submission for each row, unless no column holds answers.
    pub(super) fn rows(&self, file: &str, mut table: Table) -> Option<Vec<Submission>> {
        let width = table.rows.iter().chain(&table.header).map(|row| row.cells.len()).max()?;
        let headers: Vec<String> =
            (0..width).map(|at| table.header.as_ref().map_or("", |row| row.cell(at)).into()).collect();
        let cells = |column: usize| {
            table.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
        };
        let is_open = |&column: &usize| {
            table.roles.get(column).is_none_or(|&role| role == Role::Other)
                && !says(&headers[column], "score points grade feedback comment comments 总 分")
        };
        let share = |column: usize, is: &dyn Fn(&str) -> bool| {
            let sample: Vec<&str> = cells(column).take(SAMPLE).collect();
            (sample.iter().filter(|cell| is(cell)).count(), sample.len())
        };
        let is_number = |cell: &str| cell.parse::<u8>().is_ok();
        let holds_answers = |&column: &usize| {
            let (boards, filled) = share(column, &|cell| self.holds_answer(cell));
            let is_asked = says(&headers[column], "answer solution response 答")
                || filled == 0 && says(&headers[column], "puzzle problem q 题");
            boards > 0 && 4 * boards >= filled || is_asked && share(column, &is_number).0 == 0
        };
        let mut columns: Vec<usize> = (0..width).filter(is_open).filter(holds_answers).collect();
        let names_puzzle =
            |&column: &usize| !columns.contains(&column) && says(&headers[column], "puzzle problem 题");
        let puzzle_columns: Vec<usize> = (0..width).filter(is_open).filter(names_puzzle).collect();
        // A form may ask for the column of each row by itself.
        let is_spread = columns.is_empty();
        if is_spread {
            let holds_numbers = |&column: &usize| {
                let (numbers, filled) = share(column, &is_number);
                2 * numbers > filled
            };
            columns = (0..width)
                .filter(is_open)
                .filter(|column| !puzzle_columns.contains(column))
                .filter(holds_numbers)
                .collect();
            self.checker
                .shape
                .filter(|&[height, _]| height == columns.len() as u64 && table.header.is_some())?;
        }
        if !table.roles.iter().any(|role| role.is_of_student()) {
            table.guess_roles(&[&columns[..], &puzzle_columns].concat());
        }
        let numbers = column_numbers(columns.iter().map(|&column| &headers[column][..]));
        let submission = |row: &Row| {
            let cells = columns.iter().map(|&column| row.cell(column));
            let cells = match is_spread {
                true if cells.clone().all(str::is_empty) => vec![String::new()],
                true => vec![
                    cells.map(|cell| if cell.is_empty() { "?" } else { cell }).collect::<Vec<_>>().join(" "),
                ],
                false => cells.map(String::from).collect(),
            };
            let puzzle =
                puzzle_columns.iter().map(|&column| format!("puzzle {}\n", row.cell(column))).collect();
            let numbers = numbers.clone().filter(|_| !is_spread);
            let answers = Answers::Cells { cells, numbers, puzzle };
            Submission { file: file.into(), line: Some(row.line), student: table.student(row), answers }
        };
        Some(
            table
                .rows
                .iter()
                .filter(|row| table.header.as_ref().is_none_or(|header| header.cells != row.cells))
                .map(submission)
                .collect(),
        )
    }

    fn holds_answer(&self, cell: &str) -> bool {
        let is_time =
            cell.as_bytes().windows(4).any(|it| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']));
        let expected = read::Expected { purpose: read::Purpose::AnswersToSet, ..self.expected() };
        let is_board = |entry: Entry| entry.origin == Origin::NoSolution || entry.board.queens().len() > 2;
        !is_time
            && matches!(
                read::Answers::of_bytes(cell.as_bytes(), expected).next().map(|entry| entry.map(is_board)),
                Ok(Some(true))
            )
    }

    /// The cell of each puzzle of the set, if it has one.
    pub(super) fn cells_by_puzzle<'c>(
        &self,
        cells: &'c [String],
        numbers: Option<&[u64]>,
    ) -> Result<Vec<&'c str>> {
        let puzzles = self.set.puzzles.len();
        let places =
            numbers.and_then(|numbers| numbers.iter().map(|&number| self.set.place(number)).collect());
        let in_order = || (cells.len() == puzzles).then(|| (0..puzzles).collect());
        let Some::<Vec<usize>>(places) = places.or_else(in_order) else {
            let (columns, advice) = (cells.len(), "head each with its puzzle's number, as in 'Puzzle 3'");
            return Err(Error::Invalid(format!("{columns} columns answer {puzzles} puzzles: {advice}")));
        };
        let mut ordered = vec![""; puzzles];
        places.into_iter().zip(cells).for_each(|(place, cell)| ordered[place] = cell);
        Ok(ordered)
    }
}

/// The number in each header that tells it from the others, if all have one. That after `Puzzle` comes first, since
/// a form also numbers its questions.
fn column_numbers<'h>(headers: impl Iterator<Item = &'h str>) -> Option<Vec<u64>> {
    let headers: Vec<Vec<String>> = headers.map(pieces).collect();
    let after_task = |header: &Vec<String>| {
        header
            .windows(2)
            .filter(|two| ["puzzle", "problem", "第", "题"].contains(&&two[0][..]))
            .find_map(|two| two[1].parse().ok())
    };
    let first = |header: &Vec<String>| header.iter().find_map(|piece| piece.parse().ok());
    let all_differ = |numbers: &Vec<u64>| (1..numbers.len()).all(|at| !numbers[..at].contains(&numbers[at]));
    let named = headers.iter().map(after_task).collect::<Option<_>>().filter(all_differ);
    named.or_else(|| without_common(headers).iter().map(first).collect::<Option<_>>().filter(all_differ))
}
