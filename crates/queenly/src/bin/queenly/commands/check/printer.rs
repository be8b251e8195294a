//! The verdicts of `check`, in words, JSON or CSV.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use queenly::check::{Mark, MarkedBoard, StudentMark};
use queenly::printable;
use queenly::write::{Format, Writer};
use serde_json::{Map, Value};

use super::sheet::Sheet;
use super::{Args, CANNOT_OPEN, Problem};
use crate::context::Context;
use crate::output::{self, Output};
use crate::{exit, input};

/// Verdicts go to standard output, unless a picture has that to itself.
pub(super) struct Printer<'a> {
    args: &'a Args,
    problem: &'a Problem,
    context: &'a Context,
    text: BufWriter<Box<dyn Write>>,
    picture: Option<Output>,
    sheet: Option<Sheet>,
    /// Nobody reads the output any more, which must not change the verdict.
    pub is_closed: bool,
    /// There are several files or students, so each gets a line.
    pub is_batch: bool,
    /// Some of those are the rows of a form.
    pub has_rows: bool,
    /// Those that have been printed.
    pub marks: Vec<Mark>,
}

/// A file, or a row of a form's export, with its mark.
pub(super) struct Row<'a> {
    pub path: &'a Path,
    pub line: Option<u64>,
    pub marked: StudentMark,
    /// What it is called in words, and its file in JSON.
    name: String,
    json_name: String,
}

impl<'a> Row<'a> {
    pub(super) fn new(path: &'a Path, line: Option<u64>, marked: StudentMark) -> Self {
        let mut parts = vec![input::name(path)];
        parts.extend(line.map(|line| format!("line {line}")));
        parts.extend(marked.student.known().next().map(|(_, name)| printable(name)));
        let mut name = parts.join(", ");
        if let Some(by) = marked.paired_by {
            let plural = if marked.puzzles.len() == 1 { "" } else { "s" };
            name += &format!(" (puzzle{plural} {}, by {by})", numbers(&marked.puzzles));
        }
        Self { path, line, marked, name, json_name: terminal_safe_json(&path.to_string_lossy().into()) }
    }

    /// Why it is unreadable, as a message of its own.
    fn blame(&self, cause: &str) -> String {
        match cause.strip_prefix(CANNOT_OPEN) {
            Some(cause) => format!("cannot open {}: {cause}", self.name),
            None => format!("{}: {cause}", self.name),
        }
    }
}

pub(super) fn numbers(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &'a Args, problem: &'a Problem, context: &'a Context) -> Self {
        let picture =
            (args.output.format == Some(Format::Svg)).then(|| args.output.open(Format::Svg, context));
        let text: Box<dyn Write> =
            if picture.is_some() { Box::new(io::stderr()) } else { Box::new(output::stdout()) };
        Self {
            args,
            problem,
            context,
            text: BufWriter::with_capacity(1 << 16, text),
            picture,
            sheet: args.csv.then(|| Sheet::new(problem, args.one_each)),
            is_closed: false,
            is_batch: args.files.len() > 1 || args.one_each,
            has_rows: false,
            marks: Vec::new(),
        }
    }

    /// `is_alone` says that its file has no other board.
    pub(super) fn board(&mut self, file: &Row, marked: &MarkedBoard, is_alone: bool) -> Result<()> {
        let args = self.args;
        if args.json {
            let report = marked.report.to_json();
            let keys = report.strip_suffix('}').unwrap_or(&report);
            self.print(|printer| Ok(writeln!(printer.text, "{keys},\"file\":{}}}", file.json_name)?))
        } else if args.csv || args.json_summary || self.is_batch && args.output.format.is_none() {
            Ok(())
        } else {
            self.print(|printer| printer.board_in_words(file, marked, is_alone))
        }
    }

    fn board_in_words(&mut self, file: &Row, marked: &MarkedBoard, is_alone: bool) -> Result<()> {
        let MarkedBoard { number, line, board, report, .. } = marked;
        if self.is_batch {
            write!(self.text, "{}: ", file.name)?;
        }
        if !is_alone {
            write!(self.text, "board {number} (line {line}): ")?;
        }
        writeln!(self.text, "{report}")?;
        let is_worth_drawing = || !report.is_valid() && output::fits_terminal(board.size().into());
        if let Some(picture) = &mut self.picture {
            self.problem.set_on(*number, picture);
            picture.board(board)?;
        } else if let Some(mut format) =
            self.args.output.format.or_else(|| is_worth_drawing().then_some(Format::Board))
        {
            // A wrong answer with open rows has no list of columns, and must not end a batch.
            if board.columns().is_none() && !format.draws_squares() && self.is_batch {
                format = Format::Grid;
            }
            let mut drawing =
                Writer::new(&mut self.text, self.args.output.style(format)).under(&self.context.control);
            self.problem.set_on(*number, &mut drawing);
            drawing.board(board)?;
            drawing.finish()?;
        }
        Ok(())
    }

    /// The verdict of a file whose boards have been printed.
    pub(super) fn file(&mut self, path: &Path, mark: Mark) -> Result<()> {
        let mut marked = StudentMark::default();
        marked.mark = mark;
        self.submission(path, None, marked)
    }

    /// The boards of a file or a form's row, and its verdict.
    pub(super) fn submission(
        &mut self,
        path: &Path,
        line: Option<u64>,
        mut marked: StudentMark,
    ) -> Result<()> {
        self.has_rows |= line.is_some();
        self.is_batch |= line.is_some();
        let (args, boards) = (self.args, std::mem::take(&mut marked.boards));
        let row = Row::new(path, line, marked);
        boards.iter().try_for_each(|board| self.board(&row, board, boards.len() == 1))?;
        let mark = &row.marked.mark;
        match &mark.unreadable {
            _ if args.csv => self.sheet.iter_mut().for_each(|sheet| sheet.add(&row)),
            _ if args.json_summary => self.line(summary(&row)?)?,
            Some(cause) if !self.is_batch || args.json => {
                self.flush()?;
                exit::say(&format!("error: {}", row.blame(cause)));
            }
            _ if self.is_batch => {
                self.conclusion(format_args!("{}: {}: {mark}", row.name, mark.verdict()))?
            }
            _ => {
                if mark.boards != 1 || mark.unanswered > 0 {
                    self.conclusion(mark.tally())?;
                }
                mark.coverage.iter().try_for_each(|coverage| self.conclusion(coverage))?;
            }
        }
        for note in mark.notes.iter().filter(|_| !args.csv && !args.json_summary) {
            self.note(format_args!("{}: {note}", row.name))?;
        }
        self.marks.push(row.marked.mark);
        Ok(())
    }

    pub(super) fn note(&mut self, note: impl Display) -> Result<()> {
        self.flush().map(|()| self.context.note(format_args!("note: {note}")))
    }

    /// Goes to standard error even with `--quiet`.
    pub(super) fn insist(&mut self, message: impl Display) -> Result<()> {
        self.flush().map(|()| exit::say(&message.to_string()))
    }

    /// Stays out of JSON and CSV, which have their objects or rows and nothing else.
    pub(super) fn conclusion(&mut self, conclusion: impl Display) -> Result<()> {
        if !(self.args.json || self.args.json_summary || self.args.csv) {
            return self.line(conclusion);
        }
        self.flush()?;
        conclusion.to_string().lines().for_each(|line| self.context.note(line));
        Ok(())
    }

    /// Prints the rows of `--csv`, which no file may follow.
    pub(super) fn end_sheet(&mut self) -> Result<()> {
        self.print(|printer| printer.sheet.take().map_or(Ok(()), |sheet| sheet.write(&mut printer.text)))
    }

    /// Never ends with half a picture.
    pub(super) fn finish(mut self, is_whole: bool) -> Result<()> {
        self.print(|printer| {
            Ok(printer.picture.take().filter(|_| is_whole).map(Writer::finish).transpose().map(drop)?)
        })?;
        self.flush()
    }

    fn line(&mut self, line: impl Display) -> Result<()> {
        self.print(|printer| Ok(writeln!(printer.text, "{line}")?))
    }

    fn flush(&mut self) -> Result<()> {
        self.print(|printer| Ok(printer.text.flush()?))
    }

    /// Every write goes through here, so that a closed pipe is no error.
    fn print(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let result = write(self);
        self.is_closed = result.as_ref().is_err_and(exit::is_closed_pipe);
        if self.is_closed { Ok(()) } else { result }
    }
}

fn summary(Row { path, line, marked, .. }: &Row) -> Result<String> {
    let mut object = Map::from_iter([("file".to_owned(), path.to_string_lossy().into())]);
    object.extend(serde_json::from_str::<Map<_, _>>(&marked.mark.to_json())?);
    object.extend(line.map(|line| ("line".into(), line.into())));
    object.extend(marked.student.known().map(|(key, field)| (key.into(), field.into())));
    if let Some(by) = marked.paired_by {
        object.extend([
            ("puzzles".into(), marked.puzzles.clone().into()),
            ("paired_by".into(), by.to_string().into()),
        ]);
    }
    Ok(terminal_safe_json(&Value::Object(object)))
}

/// JSON escapes only the first 32 control characters by itself.
fn terminal_safe_json(value: &Value) -> String {
    let escaped = |character: char| match character.to_string() {
        text if printable(&text) == text => text,
        _ => format!("\\u{:04x}", u32::from(character)),
    };
    value.to_string().chars().map(escaped).collect()
}
