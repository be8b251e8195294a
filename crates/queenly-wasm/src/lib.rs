//! The engine of the web page: one JSON request in, one JSON answer out.
//!
//! Squares are `[row, column]`, counted from 0. `web/src/engine/protocol.ts` has the same shapes as types.
//!
//! ```text
//! {"ask": "count", "size": 8}
//! {"value": {"solutions": 92, "unique": 12, "classes": [[8, 11], [4, 1]]}}
//! ```
//!
//! Its tests, in `web/tests/engine.spec.js`, run the very WebAssembly that the page carries.

#[cfg(target_arch = "wasm32")]
mod abi;
mod build;
mod estimate;
mod failure;
mod gallery;
mod paste;
mod play;
mod puzzles;
mod scan;
mod setup;
mod watch;
mod wire;

use queenly::Control;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::play::Position;
use crate::setup::Problem;
use crate::wire::Picture;

/// Told the fraction of a long job that is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Watch { runs: Vec<watch::Run>, from: u64, to: u64, stop_at_solution: bool },
    Inspect { position: Position },
    Survey { position: Position },
    Completions { position: Position },
    Hint { position: Position },
    Grade(Problem),
    Solve { position: Position },
    Puzzle(puzzles::Order),
    Read { text: String, index: Option<u64> },
    Count(Problem),
    Page(gallery::Page),
    Find { columns: Vec<u32>, unique: bool },
    Map(Problem),
    Estimate(Problem),
    Shares(Problem),
    Scan { width: u32, height: u32 },
    Divide { size: u32 },
    Factor { text: String },
    Product { outer: String, inner: String },
    Svg { picture: Picture },
}

/// Answers requests. It remembers where it was only to be quick, so a new one gives the same answers.
#[derive(Default)]
pub struct Engine {
    replay: watch::Replay,
    gallery: gallery::Gallery,
}

impl Engine {
    /// `{"value": ...}`, or `{"failure": ...}` for a request that has no answer.
    ///
    /// A request's JSON may be followed by a zero byte and the pixels of a picture.
    pub fn answer(&mut self, request: &[u8], progress: Progress) -> String {
        let end = request.iter().position(|&byte| byte == 0).unwrap_or(request.len());
        let pixels = request.get(end + 1..).unwrap_or_default();
        let request = serde_json::from_str(&String::from_utf8_lossy(&request[..end])).map_err(Failure::other);
        match request.and_then(|request| self.dispatch(request, pixels, progress)) {
            Ok(value) => json!({"value": value}),
            Err(failure) => json!({"failure": failure}),
        }
        .to_string()
    }

    fn dispatch(&mut self, request: Request, pixels: &[u8], progress: Progress) -> Result<Value> {
        match request {
            Request::Watch { runs, from, to, stop_at_solution } => {
                self.replay.frame(runs, from, to, stop_at_solution)
            }
            Request::Inspect { position } => position.inspect(),
            Request::Survey { position } => position.survey(),
            Request::Completions { position } => position.completions(progress),
            Request::Hint { position } => position.hint(),
            Request::Solve { position } => position.solve(),
            Request::Puzzle(order) => order.make(),
            Request::Grade(problem) => puzzles::grade(&problem),
            Request::Read { text, index } => paste::read(&text, index),
            Request::Count(problem) => gallery::count(&problem, progress),
            Request::Page(page) => self.gallery.page(page),
            Request::Find { columns, unique } => self.gallery.find(columns, unique),
            Request::Map(problem) => gallery::map(&problem, progress),
            Request::Estimate(problem) => estimate::total(&problem, progress),
            Request::Shares(problem) => estimate::shares(&problem, progress),
            Request::Scan { width, height } => scan::scan(pixels, width, height),
            Request::Divide { size } => build::divide(size),
            Request::Factor { text } => build::describe_factor(&text),
            Request::Product { outer, inner } => build::product(&outer, &inner),
            Request::Svg { picture } => Ok(picture.to_svg()?.into()),
        }
    }
}

/// A worker has one thread, and the page stops a job by ending the worker.
fn one_thread() -> Control {
    Control::new().with_threads(1)
}
