//! Pasted text: boards in any form that `queenly check` reads, a puzzle file, or a board of regions.

use queenly::check::Checker;
use queenly::read::{self, Reading};
use queenly::{Board, Puzzle};
use serde_json::{Value, json};

use crate::failure::{Failure, Message, Result, check_size};
use crate::play;
use crate::wire::{self, MAX_DRAWN, Picture};

const MAX_BYTES: usize = 2_000_000;

pub(crate) fn check_length(text: &str) -> Result<&str> {
    if text.len() > MAX_BYTES { Err(Failure::TooLong { limit: MAX_BYTES }) } else { Ok(text) }
}

/// Checks every board, and describes the one at `index`: by default the first wrong one, or else the first.
pub(crate) fn read(text: &str, index: Option<u64>) -> Result<Value> {
    let (reading, notes) = read::answers_or_problem(check_length(text)?)?;
    let mut reading = match reading {
        Reading::Answers(boards) => choose(boards, index)?,
        Reading::Problem(problem) => describe(&problem)?,
    };
    reading["notes"] = json!(notes.into_iter().map(Message::from).collect::<Vec<_>>());
    Ok(reading)
}

fn describe(puzzle: &Puzzle) -> Result<Value> {
    let mut reading = if puzzle.is_classic() {
        choose(vec![puzzle.to_board_blocking_diagonals()?], None)?
    } else {
        check_size(puzzle.size(), play::MAX_SIZE)?;
        json!({
            "boards": 1,
            "valid": 0,
            "index": 0,
            "report": wire::report_on(puzzle, &puzzle.to_board()?)?,
            "picture": Picture::of(puzzle)?,
        })
    };
    reading["puzzle"] = true.into();
    Ok(reading)
}

fn choose(boards: Vec<Board>, wanted: Option<u64>) -> Result<Value> {
    let (mut count, mut valid, mut chosen) = (0, 0, None);
    for board in boards {
        let is_valid = Checker::new().listing(0).check(&board).is_valid();
        let is_first_wrong = !is_valid && valid == count;
        if count == 0 || wanted.map_or(is_first_wrong, |index| index == count) {
            chosen = Some((count, board));
        }
        count += 1;
        valid += u64::from(is_valid);
    }
    let (index, board) = chosen.ok_or(Failure::NotOneBoard)?;
    Ok(json!({
        "boards": count,
        "valid": valid,
        "index": index,
        "report": wire::report(&board)?,
        "picture": (board.size() <= MAX_DRAWN).then(|| Picture::new(&board, [])),
    }))
}
