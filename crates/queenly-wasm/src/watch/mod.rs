//! Textbook searches as a film that can be wound both ways, in bounded memory.
//!
//! A search only runs forwards, so going back means replaying from a bookmark.

mod history;
mod lane;
mod tree;

use serde_json::{Value, json};

use self::lane::Lane;
pub(crate) use self::lane::Run;
use crate::failure::{Failure, Result};

/// How many searches may run side by side.
const MAX_LANES: usize = 2;
/// The work for one request. The page asks again for the rest, and so stays in charge.
const WORK_PER_REQUEST: u64 = 30_000_000;
const WORK_PER_BOOKMARK: u64 = 300_000;
/// Work is counted in checks, and a step takes about as long as so many of them.
const WORK_PER_STEP: u64 = 12;
const MAX_BOOKMARKS: usize = 256;

#[derive(Default)]
pub(crate) struct Replay {
    runs: Vec<Run>,
    now: Option<Moment>,
    /// In order, and none later than `now`.
    bookmarks: Vec<Moment>,
}

impl Replay {
    /// Winds to step `from`, then plays towards step `to`, and describes where it got to.
    pub(crate) fn frame(
        &mut self,
        runs: Vec<Run>,
        from: u64,
        to: u64,
        stop_at_solution: bool,
    ) -> Result<Value> {
        if !(1..=MAX_LANES).contains(&runs.len()) {
            return Err(Failure::other(format!("watch 1 to {MAX_LANES} searches")));
        }
        if runs != self.runs {
            *self = Self { runs, ..Self::default() };
        }
        let mut now = self.rewind(from.min(to))?;
        let enough = now.work + WORK_PER_REQUEST;
        let mut arrived = now.steps == to || now.has_ended();
        while !arrived && now.work < enough {
            let stretch = now.work / WORK_PER_BOOKMARK;
            now.advance();
            if now.work / WORK_PER_BOOKMARK > stretch {
                self.bookmark(&now);
            }
            arrived =
                stop_at_solution && now.solved && now.steps > from || now.steps == to || now.has_ended();
        }
        let now = self.now.insert(now);
        Ok(json!({
            "step": now.steps,
            "arrived": arrived,
            "solved": now.solved,
            "ended": now.has_ended(),
            "lanes": now.lanes.iter().map(Lane::describe).collect::<Result<Value>>()?,
        }))
    }

    /// The latest moment in hand that is not after `step`.
    fn rewind(&mut self, step: u64) -> Result<Moment> {
        let usable = |moment: &Moment| moment.steps <= step;
        self.bookmarks.retain(usable);
        match self.now.take().filter(usable).or_else(|| self.bookmarks.last().cloned()) {
            Some(moment) => Ok(moment),
            None => Ok(Moment {
                steps: 0,
                work: 0,
                solved: false,
                lanes: self.runs.iter().map(Lane::new).collect::<Result<_>>()?,
            }),
        }
    }

    /// Bookmarks thin out with age, since most steps back are short.
    fn bookmark(&mut self, now: &Moment) {
        if self.bookmarks.len() == MAX_BOOKMARKS {
            let gap_for_age = |index: usize| {
                let gap = self.bookmarks[index + 1].steps - self.bookmarks[index - 1].steps;
                gap as f64 / (now.steps - self.bookmarks[index].steps) as f64
            };
            let spare = (1..MAX_BOOKMARKS - 1).min_by(|&a, &b| gap_for_age(a).total_cmp(&gap_for_age(b)));
            self.bookmarks.remove(spare.unwrap_or(0));
        }
        self.bookmarks.push(now.clone());
    }
}

/// The searches, which take a step each at a time. One that has ended waits for the other, and so does one that
/// is at a solution, so that their counters can be compared there.
#[derive(Clone)]
struct Moment {
    steps: u64,
    work: u64,
    /// Whether there is a solution, and every search has one or has ended.
    solved: bool,
    lanes: Vec<Lane>,
}

impl Moment {
    fn advance(&mut self) {
        self.steps += 1;
        let waits = |lane: &Lane| lane.has_ended() || lane.is_at_solution() && !self.solved;
        for lane in self.lanes.iter_mut().filter(|lane| !waits(lane)) {
            let before = lane.counters().checks;
            lane.advance();
            self.work += WORK_PER_STEP + lane.counters().checks - before;
        }
        self.solved = self.lanes.iter().any(Lane::is_at_solution)
            && self.lanes.iter().all(|lane| lane.is_at_solution() || lane.has_ended());
    }

    fn has_ended(&self) -> bool {
        self.lanes.iter().all(Lane::has_ended)
    }
}
