//! Which queens attack each other. A line with k queens holds k(k-1)/2 pairs, so none is visited.

use std::collections::BTreeMap;
use std::fmt;

use super::LineSet;
use super::lines::all_differ;
use crate::{Line, Square};

const SIEVE: u32 = 1 << 12;

/// Two queens on one line, whatever stands between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attack {
    /// The queen that comes first in reading order.
    pub first: Square,
    /// The other queen.
    pub second: Square,
    /// The kind of line that they share.
    pub line: Line,
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if self.line == Line::AntiDiagonal { "an" } else { "a" };
        write!(f, "{} and {} share {article} {}", self.first, self.second, self.line)
    }
}

/// The attacks on a board, from [`Board::attacks`](crate::Board::attacks).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attacks {
    /// The number of attacking pairs, listed or not.
    pub pairs: u64,
    /// The first pairs in reading order.
    pub listed: Vec<Attack>,
}

impl Attacks {
    /// Adds the first pairs on lines of one kind, and keeps the first `most` of all.
    fn list(
        &mut self,
        line: Line,
        size: u32,
        queens: impl Iterator<Item = Square>,
        is_crowded: impl Fn(u32) -> bool,
        most: usize,
    ) {
        // Those pairs lie on the first `most` crowded lines, among the first `most + 1` queens of each.
        let mut crowds: BTreeMap<u32, Vec<Square>> = BTreeMap::new();
        // Rules out nearly every other line by its low bits, before the slower look-up.
        let mut sieve = LineSet::new(SIEVE as usize);
        for queen in queens {
            let number = line.through(queen, size);
            if crowds.len() < most && is_crowded(number) {
                crowds.entry(number).or_default();
                sieve.insert(number % SIEVE);
            }
            if sieve.contains(number % SIEVE)
                && let Some(crowd) = crowds.get_mut(&number).filter(|crowd| crowd.len() <= most)
            {
                crowd.push(queen);
            }
        }
        for crowd in crowds.values() {
            let pairs = crowd.iter().enumerate().flat_map(|(index, &first)| {
                crowd[index + 1..].iter().map(move |&second| Attack { first, second, line })
            });
            self.listed.extend(pairs.take(most));
        }
        self.listed.sort_unstable();
        self.listed.truncate(most);
    }
}

/// The attacks among queens placed one a row, in linear time and at most 1.3 more bytes a queen.
pub(crate) fn attacks_among(columns: &[u32], most: usize) -> Attacks {
    let size = columns.len() as u32;
    let queens = (0..size).zip(columns).map(|(row, &column)| Square::new(row, column));
    let mut attacks = Attacks::default();
    for line in [Line::Column, Line::Diagonal, Line::AntiDiagonal] {
        let numbers = queens.clone().map(|queen| line.through(queen, size));
        if !all_differ(numbers.clone(), 2 * size as usize) {
            let (pairs, crowded) = tally(numbers, size);
            attacks.pairs += pairs;
            attacks.list(line, size, queens.clone(), |number| crowded.contains(number), most);
        }
    }
    attacks
}

/// The pairs on lines of one kind, and the lines that hold any.
fn tally(numbers: impl Iterator<Item = u32> + Clone, size: u32) -> (u64, LineSet) {
    let mut pairs = 0;
    let mut crowded = LineSet::new(2 * size as usize);
    // Half of the lines at a time, with a byte for each and the rare carries kept aside.
    for first in [0, size].into_iter().filter(|&first| numbers.clone().any(|number| number >= first)) {
        // The other half goes to a spare counter, since a branch here could not be predicted.
        let mut counts = vec![0u8; size as usize + 1];
        let mut carries: BTreeMap<u32, u64> = BTreeMap::new();
        for index in numbers.clone().map(|number| number.wrapping_sub(first).min(size)) {
            let count = &mut counts[index as usize];
            *count = count.wrapping_add(1);
            if *count == 0 {
                *carries.entry(index).or_default() += 256;
            }
        }
        for (&index, carry) in carries.range(..size) {
            pairs += pairs_among(carry + u64::from(std::mem::take(&mut counts[index as usize])));
            crowded.insert(first + index);
        }
        for (index, count) in (0..size).zip(counts) {
            pairs += pairs_among(count.into());
            crowded.insert_if(first + index, count > 1);
        }
    }
    (pairs, crowded)
}

/// The attacks among queens placed anyhow. The cost follows the queens, however large the board.
pub(super) fn attacks_among_squares(size: u32, queens: &[Square], most: usize) -> Attacks {
    let mut attacks = Attacks::default();
    for line in Line::ALL {
        let mut numbers: Vec<u32> = queens.iter().map(|&queen| line.through(queen, size)).collect();
        numbers.sort_unstable();
        let mut crowded = Vec::new();
        for crowd in numbers.chunk_by(u32::eq).filter(|crowd| crowd.len() > 1) {
            attacks.pairs += pairs_among(crowd.len() as u64);
            crowded.push(crowd[0]);
        }
        let is_crowded = |number| crowded.binary_search(&number).is_ok();
        attacks.list(line, size, queens.iter().copied(), is_crowded, most);
    }
    attacks
}

fn pairs_among(queens: u64) -> u64 {
    queens * queens.saturating_sub(1) / 2
}
