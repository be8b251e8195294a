//! `solve` for a range or a file of many puzzles.

use anyhow::Result;
use queenly::{Board, Method};

use super::Args;
use crate::context::Context;
use crate::exit::Answer;
use crate::problems::Problems;

/// An answer for each puzzle, in order.
pub(super) fn solve_each(problems: &Problems, args: &Args, context: &Context) -> Result<Answer> {
    if args.start.is_some() || args.checkpoint.is_some() || args.proof.is_some() || args.rows.is_some() {
        problems.demand_one("--start, --checkpoint, --proof and --rows take")?;
    }
    let largest =
        problems.iter().max_by_key(|problem| problem.size()).expect("an argument names at least one problem");
    let (mut output, method) = (args.output.single(largest.size(), context)?, args.method(largest, context));
    problems.iter().try_for_each(|problem| args.output.suit(&mut output, &*problem.to_puzzle()?))?;
    if method == Method::First {
        largest.for_first()?;
    }
    let answer = problems.each(|problem, label| {
        // The sizes of a range take ever longer, so each answer shows before the next is sought.
        if problems.is_range {
            output.flush()?;
        }
        let solution = problem.solve(method, &context.control)?.decided()?;
        if let (Err(reason), Some(title)) = (&solution, label.title()) {
            context.note(format_args!("{} is impossible: {reason}", title.to_lowercase()));
        }
        let board = solution.ok().map(Board::from);
        output.answer(&*problem.to_puzzle()?, board.as_ref())?;
        Ok(if board.is_some() { Answer::Yes } else { Answer::No })
    });
    // The answers before a fault still come out.
    let answer = answer.or_else(|error| output.flush().map_err(Into::into).and(Err(error)))?;
    output.finish()?;
    Ok(answer)
}
