//! The students of a class.

use std::collections::HashMap;
use std::io::Read;

use super::table::{Role, Row, Table, has_digit};
use super::whole_text::whole_text;
use crate::read::Cause;
use crate::words::counted;
use crate::{Result, Student};

/// The students in a list of names, or in a table as a spreadsheet saves it.
///
/// ```
/// let roster = queenly::check::Roster::read("Class 3B\n\nSurname;First name\nLee;Ann\nOkafor;Ben\n".as_bytes())?;
/// assert_eq!(roster.students[1].name, "Ben Okafor");
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roster {
    /// In the file's order. No two are the same.
    pub students: Vec<Student>,
    /// What was passed over or renamed, in words.
    pub notes: Vec<String>,
}

impl Roster {
    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read(source: impl Read) -> Result<Self> {
        let text = whole_text(source)?;
        let mut table = Table::demand_utf8(&text).map(|()| Table::parse(&text))?;
        if !table.roles.iter().any(|role| role.is_of_student()) {
            take_unknown_header(&mut table);
        }
        let (mut students, mut passed_over) = (Vec::new(), Vec::from_iter(&table.titles));
        for row in &table.rows {
            match table.student(row) {
                student if student.is_unknown() || is_no_student(row, &table) => passed_over.push(row),
                student => students.push(student),
            }
        }
        let note = |row: &&Row| format!("passed over line {}: {}", row.line, row.cells.join(" ").trim());
        let roster = Self::of(students)?;
        Ok(Self { notes: passed_over.iter().map(note).chain(roster.notes).collect(), ..roster })
    }

    /// Students whom nothing else tells apart get `(2)`, `(3)` and so on after their names.
    pub fn of(mut students: Vec<Student>) -> Result<Self> {
        if students.is_empty() || students.iter().any(Student::is_unknown) {
            return Err(Cause::Invalid { detail: "a roster needs a name for each student".into() }.at(1));
        }
        let (mut seen, mut notes) = (HashMap::new(), Vec::new());
        for student in &mut students {
            while let times @ 2.. = *seen.entry(student.clone()).and_modify(|times| *times += 1).or_insert(1)
            {
                let (listed, name) = (counted(times, "time"), format!("{} ({times})", student.name));
                notes.push(format!("{student} is listed {listed}, and the last is called {name}"));
                student.name = name;
            }
        }
        Ok(Self { students, notes })
    }
}

/// A header that is repeated, or the row below the header in a grade book of Canvas.
fn is_no_student(row: &Row, table: &Table) -> bool {
    table.header.as_ref().is_some_and(|header| header.cells == row.cells) || row.cell(0) == "Points Possible"
}

/// Takes off the rows on top that are unlike the students below them.
fn take_unknown_header(table: &mut Table) {
    table.guess_roles(&[]);
    let Table { rows, roles, .. } = &*table;
    let has_figure = |row: &Row| row.cells.iter().any(|cell| has_digit(cell) || cell.contains('@'));
    let is_unlike = |at: &usize| {
        let (row, below) = (&rows[*at], &rows[at + 1..]);
        let is_apart = |two: &[Row]| two[1].line > two[0].line + 1;
        let has_numbers = roles.iter().any(|role| matches!(role, Role::OtherId | Role::Email));
        row.cell(0).starts_with('#')
            || row.cell(0).ends_with([':', '：'])
            || below.len() > 1
                && (row.cells.len() == 1 && has_numbers && below[below.len() / 2].cells.len() > 1
                    || is_apart(&rows[*at..]) && !below.windows(2).any(is_apart)
                    || has_figure(row) && !below.iter().any(has_figure)
                    || has_numbers && !has_figure(row) && below.iter().all(has_figure))
    };
    let above = (0..rows.len()).take_while(is_unlike).count();
    table.titles.extend(table.header.take().into_iter().chain(table.rows.drain(..above)));
    table.guess_roles(&[]);
}
