//! Sets of puzzles, and their pages.

use pyo3::prelude::*;
use queenly::check::Roster;
use queenly::generate::{Clues, Extras, Recipe, Split};
use queenly::write::Worksheet;
use queenly::{Error, Student};

use crate::board::Source;
use crate::job::Job;
use crate::puzzle::{Puzzle, language};
use crate::raise;
use crate::rules::Rules;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wishes {
    level: Option<u8>,
    symmetry: String,
    blocks: bool,
    givens: Option<(u32, u32)>,
    difficulty: Option<String>,
    impossible: bool,
    unique: bool,
    distinct_answers: bool,
    /// Each gets `count` puzzles.
    students: Vec<[String; 3]>,
    split: Option<Vec<(String, f64)>>,
    /// Whether it is in Chinese.
    prompt: Option<bool>,
}

/// Up to `count` records as JSON, and whether it is proved that there are no others.
#[pyfunction]
pub(crate) fn make_puzzles(
    py: Python<'_>,
    size: u32,
    count: usize,
    rules: &Rules,
    wishes: Wishes,
    seed: u64,
    job: &Job,
) -> PyResult<(Vec<String>, bool)> {
    let mut recipe = Recipe::new(size);
    (recipe.rules, recipe.impossible, recipe.unique) = (rules.0, wishes.impossible, wishes.unique);
    (recipe.level, recipe.symmetry) =
        (wishes.level, Recipe::symmetry_named(&wishes.symmetry).map_err(raise)?);
    recipe.clues = if wishes.blocks { Clues::Blocks } else { Clues::Queens };
    recipe.givens = wishes.givens.map(|(fewest, most)| fewest..=most);
    recipe.difficulty = wishes.difficulty.map(|name| name.parse()).transpose().map_err(raise)?;
    recipe.distinct_answers = wishes.distinct_answers;
    let mut extras = Extras::default();
    extras.split = wishes.split.map(Split::new).transpose().map_err(raise)?;
    extras.prompt = wishes.prompt.map(language);
    job.run(py, move |control| {
        let mut puzzles = recipe.puzzles(seed, control)?;
        let mut records = Vec::new();
        for student in wishes.students {
            extras.student = Student::new(student);
            for graded in puzzles.by_ref().take(count) {
                records.push(graded?.to_record(&extras)?);
            }
        }
        Ok((records, puzzles.is_complete()))
    })
}

/// The students of a file, or with these names, and the notes on them.
#[pyfunction]
pub(crate) fn read_roster(
    py: Python<'_>,
    file: Option<Source>,
    names: Vec<String>,
) -> PyResult<(Vec<[String; 3]>, Vec<String>)> {
    let named = |name| Student::new([name, String::new(), String::new()]);
    let roster = match file {
        Some(file) => file.read(py, |text| Roster::read(text))?,
        None => Roster::of(names.into_iter().map(named).collect()).map_err(raise)?,
    };
    Ok((roster.students.iter().map(|student| student.fields().map(String::from)).collect(), roster.notes))
}

/// The puzzle of each record in JSON, read on all threads.
#[pyfunction]
pub(crate) fn read_records(
    py: Python<'_>,
    records: Vec<(usize, String)>,
    rules: &Rules,
    job: &Job,
) -> PyResult<Vec<Puzzle>> {
    let rules = rules.0;
    job.run(py, move |control| {
        control.map(&records, |(place, text)| {
            let fault = |fault: &dyn ToString| {
                Error::Invalid(format!("the puzzle at index {place}: {}", fault.to_string()))
            };
            let read = queenly::Puzzle::read_labelled(text.as_bytes(), Default::default(), rules);
            let (mut puzzles, mut labels, _) = read.map_err(|error| fault(&error))?;
            let only = puzzles.pop().zip(labels.pop()).filter(|_| puzzles.is_empty());
            only.map(|(puzzle, label)| Puzzle(puzzle.into(), label))
                .ok_or_else(|| fault(&"this is several puzzles, not one"))
        })
    })
}

/// The name of each puzzle's part.
#[pyfunction]
pub(crate) fn parts_of(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    shares: Vec<(String, f64)>,
) -> PyResult<Vec<String>> {
    Job::default().run(py, move |control| {
        let (split, one_thread) = (Split::new(shares)?, control.clone().with_threads(1));
        control.map(&puzzles, |puzzle| split.part_of(&puzzle.get().0, &one_thread).map(String::from))
    })
}

/// The puzzles with their captions as SVG, or else their answer key.
#[pyfunction]
pub(crate) fn worksheet(
    py: Python<'_>,
    puzzles: Vec<(Py<Puzzle>, String)>,
    key: bool,
    chinese: bool,
    title: String,
    per_page: Option<u32>,
) -> PyResult<String> {
    Job::default().run(py, move |control| {
        let (mut sheet, mut svg) = (
            per_page
                .into_iter()
                .try_fold(Worksheet::new(language(chinese)).title(&title), Worksheet::per_page)?,
            Vec::new(),
        );
        for (Puzzle(puzzle, label), caption) in
            puzzles.iter().map(|(puzzle, caption)| (puzzle.get(), caption))
        {
            sheet.set_student(&label.student);
            match key {
                true => sheet
                    .add_answer(puzzle, puzzle.solve(control)?.decided()?.ok().map(Into::into).as_ref())?,
                false => sheet.add_puzzle(puzzle, caption)?,
            }
        }
        sheet.write(&mut svg)?;
        Ok(String::from_utf8_lossy(&svg).into_owned())
    })
}
