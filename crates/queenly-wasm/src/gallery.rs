//! All solutions of a board: their number, their map, and a page of them at a time.

use std::collections::HashMap;

use queenly::count::Counter;
use queenly::search::Ranks;
use queenly::{Puzzle, Solution, Transform};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Result, check_size};
use crate::setup::Problem;
use crate::wire::At;
use crate::{Progress, one_thread};

const MAX_SIZE: u32 = 18;

/// The total, and how it falls into classes. Up to [`MAX_SIZE`] a JavaScript number holds it exactly.
pub(crate) fn count(problem: &Problem, progress: Progress) -> Result<Value> {
    let board = problem.to_puzzle(MAX_SIZE)?;
    let classes = Counter::new(&board).control(&one_thread()).on_progress(progress).classes()?;
    Ok(json!({
        "solutions": classes.solutions() as u64,
        "unique": classes.unique() as u64,
        "classes": classes.by_size().map(|(members, count)| json!([members, count as u64])).collect::<Value>(),
    }))
}

/// How many solutions use each square, and the picture of that which the program draws.
pub(crate) fn map(problem: &Problem, progress: Progress) -> Result<Value> {
    let board = problem.to_puzzle(MAX_SIZE)?;
    let map = Counter::new(&board).control(&one_thread()).on_progress(progress).map()?;
    let uses: Vec<Vec<_>> = map.rows().map(|row| row.iter().map(|&uses| uses as u64).collect()).collect();
    Ok(json!({"solutions": map.solutions() as u64, "uses": uses, "svg": map.to_svg()}))
}

/// A stretch of the list of solutions, or of that of their classes.
#[derive(Deserialize)]
pub(crate) struct Page {
    #[serde(flatten)]
    problem: Problem,
    unique: bool,
    start: u64,
    length: u8,
}

/// Keeps the counts that lead to a page, so that the pages around it come at once.
#[derive(Default)]
pub(crate) struct Gallery {
    lists: HashMap<(u32, bool), Ranks>,
}

impl Gallery {
    fn list(&mut self, size: u32, unique: bool) -> Result<&mut Ranks> {
        let start = if unique { Ranks::unique } else { Ranks::new };
        let fresh = start(check_size(size, MAX_SIZE)?.into(), &one_thread())?;
        Ok(self.lists.entry((size, unique)).or_insert(fresh))
    }

    /// Up to `length` solutions from `start` on, in lexicographic order. A short page tells where the list ends.
    pub(crate) fn page(&mut self, Page { problem, unique, start, length }: Page) -> Result<Value> {
        let puzzle = problem.to_puzzle(MAX_SIZE)?;
        if !(puzzle.is_classic() && puzzle.is_plain()) {
            return page_by_listing(&puzzle, start, length.into());
        }
        let list = self.list(puzzle.size(), unique)?;
        let page = list.solutions(start.into(), length.into())?;
        let total = if page.len() < length.into() { Some(list.total()? as u64) } else { None };
        Ok(json!({"boards": page.iter().map(images).collect::<Value>(), "total": total}))
    }

    /// Where a solution is listed, and as which of the images of the entry there.
    pub(crate) fn find(&mut self, columns: Vec<u32>, unique: bool) -> Result<Value> {
        let solution = Solution::new(columns)?;
        let entry = if unique { solution.least_of_class() } else { solution.clone() };
        let rank = self.list(solution.size(), unique)?.rank(&entry)?;
        let image = Transform::ALL.iter().position(|&transform| entry.transformed(transform) == solution);
        Ok(json!({"rank": rank.map(|rank| rank as u64), "image": image}))
    }
}

/// A solution under each of [`Transform::ALL`], itself first.
fn images(solution: &Solution) -> Value {
    Transform::ALL.iter().map(|&transform| queens(&solution.transformed(transform))).collect()
}

fn queens(solution: &Solution) -> Value {
    solution.queens().map(|queen| json!(At::from(queen))).collect()
}

/// Only the empty classic board has ranks to jump to. A turn need not keep any other, so its entries have no images.
fn page_by_listing(puzzle: &Puzzle, start: u64, length: usize) -> Result<Value> {
    let (mut solutions, mut passed) = (puzzle.solutions(&one_thread())?, 0);
    while passed < start && solutions.next_columns()?.is_some() {
        passed += 1;
    }
    let page = solutions.take(length).map(|solution| Ok(json!([queens(&solution?)])));
    let page = page.collect::<Result<Vec<_>>>()?;
    Ok(json!({"total": (page.len() < length).then_some(passed + page.len() as u64), "boards": page}))
}
