//! Where to split a position that the relaxation has left standing.

use std::ops::Range;

use super::node::Choice;
use super::position::Position;
use super::quota::Quota;
use super::relax::Relaxation;

/// A line, and the ways to decide it with their chances, the likeliest last.
pub(super) type Split = (usize, Vec<(Choice, f64)>);

/// A quota must strain the fractions by this much. A diagonal that nothing else depends on has about 2.
const LEAST_STRAIN: f64 = 1.0;
/// And by so much more when some square is nearly certain, since its line is then a cheap split.
const STRAIN_AGAINST_CERTAINTY: f64 = 4.5;
/// A number of queens this close to a whole one would hardly change in its likeliest child.
const NEARLY_WHOLE: f64 = 0.05;

/// On the required line whose queen is least in doubt.
pub(super) fn on_surest_line(position: &Position, relaxation: &Relaxation) -> Split {
    let mut doubts = vec![0.0; position.counts.len()];
    for (cell, share) in position.cells.iter().zip(&relaxation.shares) {
        // The power 3/4.
        let doubt = (share * share.sqrt()).sqrt();
        cell.lines.iter().for_each(|&line| doubts[line as usize] += doubt);
    }
    let required = (0..doubts.len()).filter(|&line| position.required[line]);
    let surest = required.min_by(|&a, &b| doubts[a].total_cmp(&doubts[b]));
    on_line(position, relaxation, surest.expect("a row is left"))
}

/// On the row or column with the fewest open squares.
pub(super) fn on_shortest_line(position: &Position, relaxation: &Relaxation) -> Split {
    let shortest = position.lines_by_reach().into_iter().min_by_key(|&line| position.counts[line]);
    on_line(position, relaxation, shortest.expect("a row is left"))
}

/// On the required line with the fewest open squares, as the leaf search would. It needs no fractions.
pub(super) fn like_leaf(position: &Position) -> Split {
    let required = (0..position.counts.len()).filter(|&line| position.required[line]);
    let line = required.min_by_key(|&line| position.counts[line]).expect("a row is left");
    let squares = position.cells.iter().filter(|cell| cell.lines.contains(&(line as u32)));
    (line, squares.map(|&queen| (Choice::Queen(queen), 1.0)).collect())
}

fn on_line(position: &Position, relaxation: &Relaxation, line: usize) -> Split {
    let squares =
        position.cells.iter().zip(&relaxation.shares).filter(|(cell, _)| cell.lines.contains(&(line as u32)));
    let mut choices: Vec<_> = squares.map(|(&queen, &share)| (Choice::Queen(queen), share)).collect();
    choices.sort_by(|a, b| a.1.total_cmp(&b.1));
    (line, choices)
}

/// A place to cut a stretch of diagonals in two.
struct Cut {
    /// The lines before it.
    lines: Range<usize>,
    /// How many of them are optional, and how many queens the fractions give to those.
    optional: usize,
    queens: f64,
    /// How far that is from a whole number, against how far it can easily move.
    strain: f64,
}

/// On the number of queens in some neighbouring diagonals, if the fractions lean hard on one that is not whole.
pub(super) fn by_quota(position: &Position, relaxation: &Relaxation) -> Option<Split> {
    let mut cuts = Vec::new();
    for family in &position.model.families[2..] {
        let own = position.stretches.iter().filter(|stretch| family.contains(&stretch.lines.start));
        let mut stretches: Vec<_> = own.map(|stretch| stretch.lines.clone()).collect();
        if stretches.is_empty() {
            stretches.push(family.clone());
        }
        for lines in stretches {
            let optional: Vec<_> = lines.clone().filter(|&line| position.is_optional(line)).collect();
            let mut queens = 0.0;
            for (place, (pair, variance)) in
                optional.windows(2).zip(relaxation.variances(position, &optional)?).enumerate()
            {
                queens += 1.0 - relaxation.vacancies[pair[0]];
                let part = queens - queens.floor();
                if part.min(1.0 - part) > NEARLY_WHOLE {
                    let strain = part * (1.0 - part) / variance;
                    cuts.push(Cut { lines: lines.start..pair[1], optional: place + 1, queens, strain });
                }
            }
        }
    }
    let likeliest = relaxation.shares.iter().copied().fold(0.0, f64::max);
    let cut = cuts.into_iter().max_by(|a, b| a.strain.total_cmp(&b.strain));
    let Cut { lines, optional, queens, .. } =
        cut.filter(|cut| cut.strain > LEAST_STRAIN + STRAIN_AGAINST_CERTAINTY * likeliest)?;

    let before =
        position.quotas.iter().find(|quota| quota.end == lines.start).map_or(0, |quota| quota.queens);
    let certain = before + position.certain_on(&lines);
    let choice = |extra: usize| {
        let miss = extra as f64 - queens;
        let quota = Quota { end: lines.end, queens: certain + extra };
        (Choice::Quota(quota), libm::exp(-3.0 * miss * miss))
    };
    let mut choices: Vec<_> = (0..=optional).map(choice).collect();
    choices.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some((lines.end, choices))
}
