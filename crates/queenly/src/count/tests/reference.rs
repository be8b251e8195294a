//! A row set's sum straight from its definition, on coordinates. It shares no code with the kernels.

use std::collections::{BTreeSet, HashMap};

use crate::count::PlanKind;
use crate::{Puzzle, Square};

/// The sum for even rows `a`, odd rows `b` and odd columns `d`, over every set of even columns.
pub(crate) fn weighted_sum(puzzle: &Puzzle, plan: PlanKind, a: u32, b: u32, d: u32) -> u128 {
    let [white, black] = [true, false].map(|white| placements(puzzle, a, b, d, white));
    let all_even = (1 << puzzle.size().div_ceil(2)) - 1;
    let term = |(&c, &count): (&u32, &u128)| {
        let weight = match plan {
            PlanKind::Ranks => weight(puzzle, a, b, c, d),
            _ => weight_by_necklaces(puzzle.size() / 2, [a, b, c, d]),
        };
        weight * count * black.get(&(all_even ^ c)).unwrap_or(&0)
    };
    white.iter().map(term).sum()
}

/// How many ways one colour has, by the even columns that it takes.
fn placements(puzzle: &Puzzle, a: u32, b: u32, d: u32, white: bool) -> HashMap<u32, u128> {
    let size = puzzle.size();
    let white_row = |row: u32| [a, b][row as usize % 2] >> (row / 2) & 1 == 1;
    let squares_of = |row: u32| {
        let fits = |&column: &u32| {
            let square = Square::new(row, column);
            (row + column).is_multiple_of(2) == white
                && (column.is_multiple_of(2) || (d >> (column / 2) & 1 == 1) == white)
                && !puzzle.forbids(square)
                && puzzle.queens().all(|queen| queen.row != row || queen == square)
        };
        (row, (0..size).filter(fits).collect())
    };
    let mut rows: Vec<(u32, Vec<u32>)> =
        (0..size).filter(|&row| white_row(row) == white).map(squares_of).collect();
    rows.sort_by_key(|(_, columns)| columns.len());
    let mut counts = HashMap::new();
    place(&rows, &mut Vec::new(), &mut counts);
    counts
}

fn place(rows: &[(u32, Vec<u32>)], queens: &mut Vec<(u32, u32)>, counts: &mut HashMap<u32, u128>) {
    let Some((row, columns)) = rows.first() else {
        let even_columns =
            queens.iter().filter(|(_, column)| column % 2 == 0).map(|(_, column)| 1 << (column / 2)).sum();
        *counts.entry(even_columns).or_default() += 1;
        return;
    };
    for &column in columns {
        if queens.iter().all(|&(r, c)| c != column && r.abs_diff(*row) != c.abs_diff(column)) {
            queens.push((*row, column));
            place(&rows[1..], queens, counts);
            queens.pop();
        }
    }
}

/// The set as a binary number with a digit for each line, from the most central, and the lower on a tie.
fn rank(size: u32, parity: u32, set: u32) -> u32 {
    let mut lines: Vec<u32> = (parity..size).step_by(2).collect();
    lines.sort_by_key(|&line| (line.max(size - 1 - line), line));
    lines.iter().fold(0, |rank, line| 2 * rank + (set >> (line / 2) & 1))
}

fn weight(puzzle: &Puzzle, a: u32, b: u32, c: u32, d: u32) -> u128 {
    let (size, width) = (puzzle.size(), puzzle.size() / 2);
    if !puzzle.is_plain() {
        return 1;
    }
    if size % 2 == 1 {
        let reverse = |set: u32| (0..width).map(|bit| (set >> bit & 1) << (width - 1 - bit)).sum::<u32>();
        let pairs = [(b, reverse(b)), (d, reverse(d)), (d, b)];
        let kept = pairs.iter().all(|&(lower, higher)| rank(size, 1, lower) <= rank(size, 1, higher));
        return u128::from(kept) << pairs.iter().filter(|(one, other)| one != other).count();
    }
    let ranks = [rank(size, 0, a), rank(size, 1, b), rank(size, 0, c), rank(size, 1, d)];
    let keys = ranks.map(|rank| rank.min((1 << width) - 1 - rank));
    let kept = ranks[0] == keys[0] && keys.iter().all(|&key| key <= keys[0]);
    if kept { 24 / keys.iter().filter(|&&key| key == keys[0]).count() as u128 } else { 0 }
}

/// Every rotation of a set of so many lines, forwards and backwards.
fn necklace(width: u32, set: u32) -> BTreeSet<u32> {
    let moved =
        |to: &dyn Fn(u32) -> u32| (0..width).map(|line| (set >> line & 1) << (to(line) % width)).sum();
    (0..width).flat_map(|by| [moved(&|line| by + line), moved(&|line| by + width - line)]).collect()
}

fn weight_by_necklaces(width: u32, sets: [u32; 4]) -> u128 {
    let name = |set: u32| (set.count_ones(), necklace(width, set).first().copied());
    let names = |set: u32| [name(set), name((1 << width) - 1 - set)];
    let keys = sets.map(|set| {
        let [own, other] = names(set);
        (own != other, -(necklace(width, set).len() as i32), own.min(other))
    });
    let ([own, other], ties) = (names(sets[0]), keys.iter().filter(|&&key| key == keys[0]).count() as u128);
    let kept = own <= other && keys.iter().all(|&key| key <= keys[0]);
    u128::from(kept) * if own == other { 12 } else { 24 } / ties
}
