//! Marks of texts and files: one, many on all threads, or those of a class.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use queenly::check::{Mark, MarkedBoard, Marker, Scope, Submission};
use queenly::read::{Base, Options};
use queenly::{Control, Puzzle};

use crate::board::{Board, Source, overrule};
use crate::check::{Demand, Verdict, verdict};
use crate::job::Job;

/// How answers are read, and which of them count.
#[pyclass(frozen, module = "queenly._native")]
#[derive(Clone, Copy)]
pub struct Reading {
    options: Options,
    scope: Scope,
    is_tagged: bool,
}

#[pymethods]
impl Reading {
    #[new]
    fn new(scope: &str, tagged: bool, base: Option<u8>, star: Option<&str>, strict: bool) -> PyResult<Self> {
        let mut options = Options::default();
        overrule(&mut options, base, star)?;
        options.strict = strict;
        let scope = match scope {
            "last" => Scope::Last,
            "all" => Scope::All,
            "unique" => Scope::AllUnique,
            _ => Scope::Each,
        };
        Ok(Self { options, scope, is_tagged: tagged })
    }
}

impl Reading {
    fn marker<'a>(self, demand: &'a Demand, place: usize, control: &Control) -> queenly::Result<Marker<'a>> {
        let marker = Marker::new(demand.checker(place)?).options(self.options).scope(self.scope);
        Ok(marker.tagged(self.is_tagged).control(control))
    }

    /// That of answers to all the puzzles together.
    fn whole_marker<'a>(
        self,
        demand: &'a Demand,
        set: &'a [Puzzle],
        control: &Control,
    ) -> queenly::Result<Marker<'a>> {
        let marker = self.marker(demand, 0, control)?;
        Ok(if set.is_empty() { marker } else { marker.for_each(set).labelled(&demand.labels) })
    }
}

fn set_of(demand: &Demand) -> Vec<Puzzle> {
    demand.puzzles.iter().filter(|_| demand.are_many).map(|puzzle| (**puzzle).clone()).collect()
}

#[derive(FromPyObject)]
pub(crate) enum Answer {
    Source(Source),
    /// Python's own numbers as text. They count from 0 unless a base is given.
    Numbers((String,)),
}

/// The mark as JSON, the verdict on each board, and the last board with its line and its span in characters.
type Marked = (String, Vec<Verdict>, Option<(Board, u64, Option<(usize, usize)>)>);

fn marked((mark, mut boards): (Mark, Vec<MarkedBoard>), text: Option<&str>) -> Marked {
    let verdicts = boards.iter().map(|marked| verdict(&marked.report)).collect();
    let last = boards.pop().filter(|last| last.report.says_none.is_none() && mark.unreadable.is_none()).map(
        |last| {
            let span = text.map(|text| {
                let span = last.span(text);
                let start = text[..span.start].chars().count();
                (start, start + text[span].chars().count())
            });
            (last.board.into(), last.line, span)
        },
    );
    (mark.to_json(), verdicts, last)
}

fn cannot_open(cause: std::io::Error) -> String {
    format!("cannot open it: {cause}")
}

fn mark_one(marker: Marker, mut options: Options, answer: Option<&Answer>) -> queenly::Result<Marked> {
    let unreadable = |cause: &str| (Mark::unreadable(cause), Vec::new());
    Ok(match answer {
        None => marked(unreadable("there is no answer"), None),
        Some(Answer::Source(Source::Text(text))) => marked(marker.mark_text(text)?, Some(text)),
        Some(Answer::Source(Source::Bytes(bytes))) => marked(marker.mark(&bytes[..])?, None),
        Some(Answer::Source(Source::File(path))) => marked(
            File::open(path)
                .map_or_else(|cause| Ok(unreadable(&cannot_open(cause))), |file| marker.mark(file))?,
            None,
        ),
        Some(Answer::Numbers((text,))) => {
            options.base.get_or_insert(Base::Zero);
            marked(marker.options(options).tagged(false).mark(text.as_bytes())?, None)
        }
    })
}

/// One answer, to all the puzzles.
#[pyfunction]
pub(crate) fn mark(
    py: Python<'_>,
    answer: Option<Answer>,
    demand: &Demand,
    reading: &Reading,
    job: &Job,
) -> PyResult<Marked> {
    let (demand, reading) = (demand.clone(), *reading);
    job.run(py, move |control| {
        mark_one(reading.whole_marker(&demand, &set_of(&demand), control)?, reading.options, answer.as_ref())
    })
}

/// Many answers, each to the puzzle at its place, or all to the only one.
#[pyfunction]
pub(crate) fn mark_each(
    py: Python<'_>,
    answers: Vec<Option<Answer>>,
    demand: &Demand,
    reading: &Reading,
    job: &Job,
) -> PyResult<Vec<Marked>> {
    let (demand, reading) = (demand.clone(), *reading);
    job.run(py, move |control| {
        let one_thread = control.clone().with_threads(1);
        control.map(&Vec::from_iter(answers.iter().enumerate()), |&(place, answer)| {
            mark_one(reading.marker(&demand, place, &one_thread)?, reading.options, answer.as_ref())
        })
    })
}

/// A mark with the place of its file, the line of its row, its student, its puzzles, and what paired it with them.
type OfStudent = (Marked, usize, Option<u64>, [String; 3], Vec<u64>, Option<String>);

/// The marks of files and of the rows of forms, with any warnings.
#[pyfunction]
pub(crate) fn mark_class(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    demand: &Demand,
    reading: &Reading,
    one_each: bool,
    job: &Job,
) -> PyResult<(Vec<OfStudent>, Vec<String>)> {
    let (demand, reading) = (demand.clone(), *reading);
    job.run(py, move |control| {
        let set = set_of(&demand);
        let marker = reading.whole_marker(&demand, &set, control)?;
        let (mut files, mut submissions) = (Vec::new(), Vec::new());
        for (place, path) in paths.iter().enumerate() {
            let name = path.to_string_lossy();
            match File::open(path) {
                Ok(file) => submissions.extend(marker.submissions(&name, file, one_each && paths.len() == 1)),
                Err(cause) => submissions.push(Submission::unreadable(&name, cannot_open(cause))),
            }
            files.resize(submissions.len(), place);
        }
        let (marks, warnings) = if one_each {
            marker.mark_one_each(&submissions).map(|class| (class.marks, class.notes))?
        } else {
            let marks = control.map(&submissions, |submission| marker.mark_submission(submission))?;
            let warning = marker.one_each_warning(marks.iter().map(|marked| &marked.mark));
            (
                marks,
                Vec::from_iter(warning.map(|warning| warning + ": for a puzzle each, pass one_each=True")),
            )
        };
        let marks = marks.into_iter().zip(files).zip(&submissions).map(|((one, file), submission)| {
            let (student, by) =
                (one.student.fields().map(String::from), one.paired_by.map(|by| by.to_string()));
            (marked((one.mark, one.boards), None), file, submission.line, student, one.puzzles, by)
        });
        Ok((marks.collect(), warnings))
    })
}
