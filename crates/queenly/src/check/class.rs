//! The marks of a class: a file or a form's row for each student, who may have a puzzle of their own.

use std::collections::BTreeMap;
use std::io::Read;

use super::form;
use super::mark::{Mark, MarkedBoard};
use super::marker::{Marker, Scope};
use super::pairing::{Clues, PairedBy, Shares};
use super::table::Table;
use super::whole_text::whole_text;
use crate::read::{Expected, Purpose};
use crate::words::counted;
use crate::{Error, Label, Puzzle, Result, Student};

/// A note names so many students.
const MOST_NAMED: usize = 10;
const UNPAIRED: &str =
    "nothing shows which puzzle this answers: give it its student's name, or its puzzle's number or id";

/// What one student handed in.
#[derive(Clone, Debug)]
pub struct Submission {
    /// The name of its file.
    pub file: String,
    /// In a form's export, the line of its row.
    pub line: Option<u64>,
    /// In a form's export, whose row it is.
    pub student: Student,
    pub(super) answers: Answers,
}

#[derive(Clone, Debug)]
pub(super) enum Answers {
    Text(String),
    /// With the numbers in their columns' headers, and what other cells say of the puzzle.
    Cells {
        cells: Vec<String>,
        numbers: Option<Vec<u64>>,
        puzzle: String,
    },
    Unreadable(String),
}

/// The mark of a [`Submission`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StudentMark {
    /// Whose it is, by the set or else by the form.
    pub student: Student,
    /// If each student has their own, the numbers of the puzzles that it was held against.
    pub puzzles: Vec<u64>,
    /// What paired it with those.
    pub paired_by: Option<PairedBy>,
    /// The verdict.
    pub mark: Mark,
    /// The boards that were judged, numbered by their puzzles' places in the whole set.
    pub boards: Vec<MarkedBoard>,
}

/// What [`Marker::mark_one_each`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// One for each submission, in order.
    pub marks: Vec<StudentMark>,
    /// How they were paired with their puzzles, in words.
    pub pairing: String,
    /// Who is missing, who came twice, and where a name and a text disagree, in words.
    pub notes: Vec<String>,
}

impl Submission {
    /// A file that cannot be opened or read.
    pub fn unreadable(file: &str, cause: impl ToString) -> Self {
        Self::of_file(file, Answers::Unreadable(cause.to_string()))
    }

    fn of_file(file: &str, answers: Answers) -> Self {
        Self { file: file.into(), line: None, student: Student::default(), answers }
    }

    /// Whether a file that starts with these bytes could be a form's export.
    pub fn could_be_export(start: &[u8]) -> bool {
        whole_text(start).is_ok_and(|text| form::table(&text).is_some())
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}, line {line}", self.file))
    }

    fn text(&self) -> String {
        match &self.answers {
            Answers::Text(text) => text.clone(),
            Answers::Cells { cells, puzzle, .. } => format!("{puzzle}{}", cells.join("\n\n")),
            Answers::Unreadable(_) => String::new(),
        }
    }
}

impl Marker<'_> {
    /// A submission for each row of a form's export, and otherwise one for the file.
    ///
    /// The only file of a class, which `is_whole_class` says, needs no header that is known.
    pub fn submissions(&self, file: &str, source: impl Read, is_whole_class: bool) -> Vec<Submission> {
        let text = match whole_text(source) {
            Ok(text) => text,
            Err(cause) => return vec![Submission::unreadable(file, cause)],
        };
        let table = form::table(&text).or_else(|| is_whole_class.then(|| form::bare_table(&text))?);
        match (table.and_then(|table| self.rows(file, table)), Table::demand_utf8(&text)) {
            (Some(rows), Ok(())) => rows,
            (Some(_), Err(cause)) => vec![Submission::unreadable(file, cause)],
            (None, _) => vec![Submission::of_file(file, Answers::Text(text))],
        }
    }

    /// Marks a submission against the whole problem.
    pub fn mark_submission(&self, submission: &Submission) -> Result<StudentMark> {
        let (mark, boards) = match &submission.answers {
            Answers::Unreadable(cause) => (Mark::unreadable(cause), Vec::new()),
            Answers::Text(text) => self.mark(text.as_bytes())?,
            Answers::Cells { cells, numbers, .. } if cells.len() > 1 && !self.set.puzzles.is_empty() => {
                match self.cells_by_puzzle(cells, numbers.as_deref()) {
                    Ok(cells) => self.mark_cells(&cells)?,
                    Err(cause) => (Mark::unreadable(cause), Vec::new()),
                }
            }
            Answers::Cells { cells, .. } if cells.concat().is_empty() => {
                let puzzles = self.set.puzzles.len();
                (
                    Mark {
                        unanswered: puzzles.max(1) as u64,
                        scores: vec![None; puzzles],
                        ..Mark::default()
                    },
                    Vec::new(),
                )
            }
            Answers::Cells { cells, .. } => self.mark(cells.join("\n\n").as_bytes())?,
        };
        Ok(StudentMark { student: submission.student.clone(), mark, boards, ..StudentMark::default() })
    }

    /// A cell that cannot be read costs only its own puzzle.
    fn mark_cells(&self, cells: &[&str]) -> Result<(Mark, Vec<MarkedBoard>)> {
        let (mut whole, mut all_boards) = (Mark::default(), Vec::new());
        for (place, cell) in cells.iter().enumerate() {
            let marker = self.clone().for_each(&self.set.puzzles[place..=place]);
            let (mark, boards) = match cell.is_empty() {
                true => (Mark { unanswered: 1, ..Mark::default() }, Vec::new()),
                false => marker.mark(cell.as_bytes())?,
            };
            whole.scores.push((mark.unanswered == 0).then(|| mark.score()));
            if let Some(cause) = mark.unreadable {
                whole.unreadable.get_or_insert(format!("puzzle {}: {cause}", self.set.number(place)));
                whole.unanswered += 1;
                continue;
            }
            let is_denial = mark.boards == 0 && mark.unanswered == 0;
            whole.boards += u64::from(is_denial);
            whole.valid += u64::from(is_denial && mark.is_right());
            whole.sum_of_scores += if is_denial { mark.score() } else { 0.0 };
            whole.unanswered += mark.unanswered;
            whole.notes.extend(mark.notes);
            for board in boards {
                let board = MarkedBoard { number: place as u64 + 1, ..board };
                whole.add(&board);
                all_boards.push(board);
            }
        }
        Ok((whole, all_boards))
    }

    /// Marks each submission against its own puzzles of the [set](Self::for_each).
    ///
    /// ```
    /// use queenly::check::{Checker, Marker};
    ///
    /// let set = [".Q..\n....\n....\n....".parse()?, "..Q.\n....\n....\n....".parse()?];
    /// let marker = Marker::new(Checker::new()).for_each(&set);
    /// let files = [("2.txt", "3 1 4 2"), ("1.txt", "2 4 1 3")];
    /// let submissions = files.map(|(name, text)| marker.submissions(name, text.as_bytes(), false)).concat();
    /// assert!(marker.mark_one_each(&submissions)?.marks.iter().all(|marked| marked.mark.is_right()));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn mark_one_each(&self, submissions: &[Submission]) -> Result<Class> {
        if self.set.puzzles.is_empty() {
            return Err(Error::Invalid("a puzzle for each student needs a set of puzzles".into()));
        }
        let (shares, texts) =
            (Shares::of(&self.set), Vec::from_iter(submissions.iter().map(Submission::text)));
        let name = |submission: &Submission| {
            let is_alone =
                || submissions.iter().filter(|other| other.file == submission.file).nth(1).is_none();
            let file = if submission.line.is_none() || is_alone() { &submission.file[..] } else { "" };
            format!("{file} {}", submission.student.fields().join(" "))
        };
        let clues =
            submissions.iter().zip(&texts).map(|(submission, text)| Clues { name: name(submission), text });
        let expected = Expected { purpose: Purpose::AnswersToSet, ..self.expected() };
        let found = shares.pair(&clues.collect::<Vec<_>>(), expected);
        let marks =
            self.control.map(&Vec::from_iter(submissions.iter().zip(&found)), |&(submission, found)| {
                let Some(&(by, share)) = found.first() else {
                    let mark = Mark::unreadable(match &submission.answers {
                        Answers::Unreadable(cause) => cause,
                        _ => UNPAIRED,
                    });
                    return Ok(StudentMark {
                        student: submission.student.clone(),
                        mark,
                        ..StudentMark::default()
                    });
                };
                Ok(StudentMark { paired_by: Some(by), ..self.mark_share(submission, &shares.places[share])? })
            })?;
        let mut ways = BTreeMap::new();
        marks.iter().for_each(|marked| *ways.entry(marked.paired_by).or_insert(0) += 1);
        let way = |(by, count): (Option<PairedBy>, u64)| {
            by.map_or(format!("{count} not at all"), |by| format!("{count} by {by}"))
        };
        let pairing = format!("paired {}", ways.into_iter().map(way).collect::<Vec<_>>().join(", "));
        Ok(Class { marks, pairing, notes: self.notes(submissions, &shares, &found) })
    }

    fn mark_share(&self, submission: &Submission, places: &[usize]) -> Result<StudentMark> {
        let numbers: Vec<u64> = places.iter().map(|&place| self.set.number(place)).collect();
        let puzzles: Vec<Puzzle> = places.iter().map(|&place| self.set.puzzles[place].clone()).collect();
        let label = |&number: &u64| Label { number: number.try_into().ok(), ..Label::default() };
        let labels: Vec<Label> = numbers.iter().map(label).collect();
        let mut marked = self.clone().for_each(&puzzles).labelled(&labels).mark_submission(submission)?;
        let is_by_puzzle = self.scope == Scope::Each || places.len() > 1;
        for board in &mut marked.boards {
            board.number = places[if is_by_puzzle { board.number as usize - 1 } else { 0 }] as u64 + 1;
        }
        let first_wrong = marked.boards.iter().find(|marked| !marked.report.is_valid());
        marked.mark.solves = first_wrong.and_then(|marked| self.set.solved_by(&marked.board));
        if places.len() == 1 {
            marked.mark.scores.clear();
        }
        let student = self.set.student(places[0]);
        Ok(StudentMark { student: student.cloned().unwrap_or(marked.student), puzzles: numbers, ..marked })
    }

    fn notes(
        &self,
        submissions: &[Submission],
        shares: &Shares,
        found: &[Vec<(PairedBy, usize)>],
    ) -> Vec<String> {
        let owner = |share: usize| {
            let place = shares.places[share][0];
            let student = self.set.student(place);
            student.map_or_else(|| format!("puzzle {}", self.set.number(place)), Student::to_string)
        };
        let (mut notes, mut names) = (Vec::new(), vec![Vec::new(); shares.places.len()]);
        for (submission, found) in submissions.iter().zip(found) {
            let Some(&(by, share)) = found.first() else { continue };
            names[share].push(submission.name());
            // A number in a file's name may only count the files.
            if let Some(&(other_by, other)) =
                found.iter().find(|it| it.1 != share && it.0 <= PairedBy::Heading)
            {
                let (name, [one, other]) = (submission.name(), [share, other].map(owner));
                notes.push(format!("{name} goes with {one} by {by}, but its {other_by} is that of {other}"));
            }
        }
        for (share, names) in names.iter().enumerate().filter(|(_, names)| names.len() > 1) {
            notes.push(format!(
                "{} has {}: {}",
                owner(share),
                counted(names.len() as u64, "submission"),
                names.join("; ")
            ));
        }
        let absent: Vec<usize> = (0..names.len()).filter(|&share| names[share].is_empty()).collect();
        if !absent.is_empty() {
            let named: Vec<String> = absent.iter().take(MOST_NAMED).map(|&share| owner(share)).collect();
            let more = if absent.len() > named.len() {
                format!(" and {} more", absent.len() - named.len())
            } else {
                String::new()
            };
            notes.push(format!("nothing was handed in for {}{more}", named.join("; ")));
            if found.iter().flatten().any(|&(by, _)| by == PairedBy::Order) {
                let advice = "put each puzzle's number in its file's name";
                notes.push(format!("the order is wrong from wherever an answer is missing: {advice}"));
            }
        }
        notes
    }

    /// A warning if these marks against a whole set look like those of students with a puzzle each.
    pub fn one_each_warning<'m>(&self, marks: impl IntoIterator<Item = &'m Mark>) -> Option<String> {
        let marks: Vec<&Mark> = marks.into_iter().filter(|mark| mark.unreadable.is_none()).collect();
        let single = marks.iter().filter(|mark| mark.answers_one_of_many()).count();
        let has_students = self.set.has_students();
        let is_likely = single > 1 && 2 * single >= marks.len()
            || marks.iter().any(|mark| mark.solves.is_some() || has_students && mark.unanswered > 0);
        is_likely.then(|| {
            format!(
                "these answers seem to be to different puzzles, and each was marked against all {}",
                self.set.puzzles.len()
            )
        })
    }
}
