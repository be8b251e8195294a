//! The routes by which an audit counts a part of a puzzle again.

use super::method::Method;
use super::semi;
use super::units::Job;
use crate::board::Residual;
use crate::count::Map;
use crate::general::model::Model;
use crate::general::quotas::Quotas;
use crate::general::search::{Node, Search, Task};
use crate::{Puzzle, Regions, Result, Rules, Square};

/// The solutions that the search, and the search that learns, visit in some seconds.
const WITHIN_REACH: [u128; 2] = [1 << 28, 1 << 20];

/// Counts a puzzle that was `said` to have so many solutions, by another method than the one `used`. If no other
/// is within reach, it counts the board with its rows and columns exchanged, which goes through other states.
pub(super) fn count(puzzle: &Puzzle, used: Option<Method>, said: u128, job: Job) -> Result<u128> {
    let turned = transposed(puzzle)?;
    let Ok(residual) = Residual::of(&turned, job.control)? else { return Ok(0) };
    let mut model = Model::new(&residual);
    match used {
        Some(Method::Search) if said < WITHIN_REACH[1] && model.quotas.is_none() => {
            model.quotas = Some(Quotas::new(&residual, &model.orbits));
            let mut search = Search::new(&model, job.kernel, job.control)?;
            Ok(search.run(&Node::root(&model), Task::default())?.unwrap_or(0).into())
        }
        Some(method) if said >= WITHIN_REACH[0] && method != Method::Sweep && method.can_count(&residual) => {
            if method == Method::Semi {
                semi::recount(&residual, job)
            } else {
                method.count(&residual, job)
            }
        }
        _ => Method::Search.count(&residual, job),
    }
}

/// The map, from that of the board with its rows and columns exchanged.
pub(super) fn map(puzzle: &Puzzle, job: Job) -> Result<Map> {
    let (mut turned, mut map) = (super::map(&transposed(puzzle)?, job)?, Map::new(puzzle));
    puzzle.geometry.squares().for_each(|square| *map.at(square) = *turned.at(exchanged(square)));
    map.total = turned.total;
    Ok(map)
}

fn exchanged(Square { row, column }: Square) -> Square {
    Square::new(column, row)
}

/// Every rule holds for it just the same.
fn transposed(puzzle: &Puzzle) -> Result<Puzzle> {
    let (height, width) = (puzzle.width(), puzzle.height());
    let empty = match puzzle.regions() {
        None => Puzzle::new(height, width, Rules::CLASSIC)?,
        Some(regions) => {
            let row = |row| Vec::from_iter((0..width).map(|column| regions.of(Square::new(column, row))));
            Regions::with_holes(&Vec::from_iter((0..height).map(row)))?.into()
        }
    };
    let mut turned =
        empty.with_rules(puzzle.rules())?.with_walls(puzzle.walls().iter().copied().map(exchanged))?;
    turned.queens.extend(puzzle.queens().map(exchanged));
    turned
        .blocks
        .extend(puzzle.geometry.squares().filter(|&square| puzzle.is_blocked(square)).map(exchanged));
    Ok(turned)
}
