//! The board's symmetries, as weights: one term stands for its images, which are left out.

use super::lines::{Lines, Parity};
use super::plan::RowSet;
use crate::puzzle::Puzzle;

/// Each variant that has symmetry carries all the odd lines of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weights {
    /// A puzzle: every term counts once.
    Plain,
    /// An empty board of odd size. The symmetries reverse `b`, reverse `d` and swap the two.
    OddBoard(Lines),
    /// An empty board of even size. The symmetries permute `a`, `reverse b`, `c` and `reverse d`, each up
    /// to complement, like the sides of a square. The term kept is the one where `a` is largest.
    EvenBoard(Lines),
}

fn up_to_reversal(set: Lines, all: Lines) -> Lines {
    set.min(set.reversed(all))
}

fn side(set: Lines, parity: Parity, all: Lines) -> Lines {
    let set = if parity == Parity::Odd { set.reversed(all) } else { set };
    set.min(all.without(set))
}

impl Weights {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let all = Parity::Odd.all(puzzle.size());
        match puzzle.size() % 2 {
            _ if !puzzle.is_plain() => Self::Plain,
            1 => Self::OddBoard(all),
            _ => Self::EvenBoard(all),
        }
    }

    /// An even board's weights are 8 over a number of ties, so they are tripled to stay whole.
    pub(super) fn divisor(self) -> u128 {
        if matches!(self, Self::EvenBoard(_)) { 3 } else { 1 }
    }

    /// The weight of a term whose `b`, `c` and `d` are all kept. It depends on `c` only by [`Self::ties`].
    pub(crate) fn weight(self, rows: RowSet, odd_columns: Lines, even_columns_tie: bool) -> u32 {
        match self {
            Self::Plain => 1,
            Self::OddBoard(all) => {
                let (b, d) = (rows.odd, odd_columns);
                1 << (u32::from(b != b.reversed(all)) + u32::from(d != d.reversed(all)) + u32::from(d != b))
            }
            Self::EvenBoard(_) => {
                let odd_ties = |set| u32::from(self.ties(rows, Parity::Odd, set));
                24 / (1 + odd_ties(rows.odd) + odd_ties(odd_columns) + u32::from(even_columns_tie))
            }
        }
    }

    /// Whether a set is level with `a`. Such sets are the last of those kept.
    pub(crate) fn ties(self, rows: RowSet, parity: Parity, set: Lines) -> bool {
        matches!(self, Self::EvenBoard(all) if side(set, parity, all) == rows.even)
    }

    pub(super) fn keeps_columns(self, rows: RowSet, parity: Parity, set: Lines) -> bool {
        match self {
            Self::Plain => true,
            Self::OddBoard(_) => parity == Parity::Even || set <= rows.odd,
            Self::EvenBoard(all) => side(set, parity, all) <= rows.even,
        }
    }

    pub(super) fn keeps_partner(self, leader: Lines, partner: Lines) -> bool {
        !matches!(self, Self::EvenBoard(all) if side(partner, Parity::Odd, all) > leader)
    }

    /// Which half of a row set leads, and so decides what is kept.
    pub(super) fn leader_parity(self) -> Parity {
        if matches!(self, Self::OddBoard(_)) { Parity::Odd } else { Parity::Even }
    }

    pub(super) fn row_set(self, leader: Lines, partner: Lines) -> RowSet {
        match self {
            Self::OddBoard(_) => RowSet { even: partner, odd: leader },
            _ => RowSet { even: leader, odd: partner },
        }
    }

    /// Turns ascending lists of `a` and `b` into leaders and partners.
    pub(super) fn arrange_rows(self, mut a: Vec<Lines>, mut b: Vec<Lines>) -> (Vec<Lines>, Vec<Lines>) {
        match self {
            Self::Plain => (a, b),
            Self::OddBoard(all) => {
                b.retain(|&set| set == up_to_reversal(set, all));
                (b, a)
            }
            Self::EvenBoard(all) => {
                a.retain(|&set| set == side(set, Parity::Even, all));
                b.sort_by_key(|&set| side(set, Parity::Odd, all));
                (a, b)
            }
        }
    }

    /// Orders ascending lists of `c` and `d` so that the sets kept for any rows come first.
    pub(super) fn arrange_columns(self, c: &mut [Lines], d: &mut Vec<Lines>) {
        match self {
            Self::Plain => {}
            Self::OddBoard(all) => d.retain(|&set| set == up_to_reversal(set, all)),
            Self::EvenBoard(all) => {
                c.sort_by_key(|&set| side(set, Parity::Even, all));
                d.sort_by_key(|&set| side(set, Parity::Odd, all));
            }
        }
    }
}
