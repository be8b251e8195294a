//! Shares out the starts among lanes. A bin costs as much as its fullest lane, so those that climb
//! together should be about as full.

use super::lattice::Lattice;
use crate::count::class::Diagonals;
use crate::count::tree::Branch;

/// About the most placements in a climb's last bins. Half as many are 1.1 times slower at n = 28, and with
/// more the bins below them outgrow their room.
const MOST_LOAD: f64 = 6e6;

/// The placements of one set of rows on the odd columns.
pub(super) struct Line {
    starts: Vec<Diagonals>,
    /// About how many of them reach the last bins.
    load: f64,
}

impl Line {
    pub(super) fn new(starts: Vec<Diagonals>, first_rows: &[Branch], lattice: &Lattice) -> Self {
        let queens = lattice.queens() as i32 - 2;
        // The chance that two queens on so many columns attack each other, fitted at n = 24 to 28.
        let clash = (3.1 / lattice.all_columns.len() as f64).min(0.5);
        let ways: f64 = starts.iter().map(|&start| ways(first_rows, queens, start)).sum();
        Self { load: ways * (1.0 - clash).powi(queens * (queens - 1) / 2), starts }
    }
}

/// The ways to add so many queens on an average path, if they did not attack each other.
fn ways(branches: &[Branch], queens: i32, start: Diagonals) -> f64 {
    if queens == 0 {
        return 1.0;
    }
    let through = |branch: &Branch| {
        f64::from(branch.row.safe_squares(start).count_ones()) * ways(&branch.branches, queens - 1, start)
    };
    branches.iter().map(through).sum::<f64>() / branches.len() as f64
}

/// One of some equal shares of a line.
pub(super) struct Lane {
    pub line: usize,
    share: usize,
    shares: usize,
}

impl Lane {
    /// Neighbouring starts are alike, so they are dealt out in turn.
    pub(super) fn starts(&self, lines: &[Line]) -> impl ExactSizeIterator<Item = Diagonals> {
        lines[self.line].starts.iter().copied().skip(self.share).step_by(self.shares)
    }
}

/// A multiple of `width`, from the emptiest to the fullest.
pub(super) fn lanes(lines: &[Line], width: usize) -> Vec<Lane> {
    let least_shares =
        |line: &Line| ((line.load * width as f64 / MOST_LOAD) as usize + 1).min(line.starts.len());
    let mut shares: Vec<_> = lines.iter().map(least_shares).collect();
    let load = |line: usize, shares: usize| lines[line].load / shares as f64;
    while !shares.iter().sum::<usize>().is_multiple_of(width) {
        let used = (0..lines.len()).filter(|&line| shares[line] > 0);
        let fullest = used.max_by(|&a, &b| load(a, shares[a]).total_cmp(&load(b, shares[b])));
        shares[fullest.expect("the sum is not 0")] += 1;
    }
    let of_line = |(line, shares)| (0..shares).map(move |share| Lane { line, share, shares });
    let mut lanes: Vec<_> = shares.into_iter().enumerate().flat_map(of_line).collect();
    lanes.sort_by(|a, b| load(a.line, a.shares).total_cmp(&load(b.line, b.shares)));
    lanes
}
