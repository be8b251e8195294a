//! What prices on the lines prove.
//!
//! Put any price on each line, and let a square cost the sum of its four. A solution pays for every required
//! line once, and at most for the dearest optional diagonals that the quotas allow. If the cheapest squares
//! already cost more, there is none. This is checked in integers and holds for any prices, so rounding can
//! weaken it but never make it wrong.

use super::log::Event;
use super::node::keep;
use super::position::Position;

/// Keeps what a square costs beyond the cheapest within an `i32`.
const MAX_PRICE: f64 = (1 << 26) as f64;
/// The largest price when a direction serves as the prices.
const DIRECTION_UNITS: f64 = 1e5;

#[derive(Default)]
pub(super) struct Bill {
    pub prices: Vec<i32>,
    /// For each cell, by how much its cost exceeds the least that its row and column must pay.
    excess: Vec<i32>,
    /// What each row and column with an open square must pay at least.
    pub cheapest: Vec<i32>,
    /// For each optional diagonal, the prices of the last of its stretch that is paid for and of the next.
    /// Outside the stretches both are 0.
    pub bounds: Vec<(i32, i32)>,
    /// What a solution may spend beyond the cheapest squares.
    pub slack: i64,
}

impl Bill {
    /// Whether these prices, times `scale`, show that the position has no solution.
    pub(super) fn refutes(&mut self, position: &mut Position, prices: &[f64], scale: f64) -> bool {
        let whole = |(price, &count): (&f64, &u32)| {
            if count > 0 { (price * scale).clamp(-MAX_PRICE, MAX_PRICE) as i32 } else { 0 }
        };
        self.prices.clear();
        self.prices.extend(prices.iter().zip(&position.counts).map(whole));
        self.bounds.clear();
        self.bounds.resize(prices.len(), (0, 0));
        self.slack = 0;
        for stretch in &position.stretches {
            let mut dearest: Vec<_> = stretch.optional.iter().map(|&line| self.prices[line]).collect();
            dearest.sort_unstable_by(|a, b| b.cmp(a));
            let (mut last_in, mut first_out) =
                (dearest[stretch.wanted as usize - 1], dearest[stretch.wanted as usize]);
            // A single sum of constraints has one price for the stretch. Any between the two gives the same slack.
            if position.log.is_for_veripb() {
                last_in = last_in.midpoint(first_out);
                first_out = last_in;
            }
            stretch.optional.iter().for_each(|&line| self.bounds[line] = (last_in, first_out));
            self.slack += stretch.wanted * i64::from(last_in);
        }
        for (line, &price) in self.prices.iter().enumerate() {
            self.slack +=
                i64::from(if position.required[line] { price } else { (price - self.bounds[line].0).max(0) });
        }

        let cost = |lines: [u32; 4]| lines.iter().map(|&line| self.prices[line as usize]).sum::<i32>();
        self.excess.clear();
        self.excess.extend(position.cells.iter().map(|cell| cost(cell.lines)));
        self.cheapest.clear();
        self.cheapest.resize(position.choices().len(), i32::MAX);
        for family in [0, 1] {
            for (cell, &excess) in position.cells.iter().zip(&self.excess) {
                let cheapest = &mut self.cheapest[cell.lines[family] as usize];
                *cheapest = excess.min(*cheapest);
            }
            for (cell, excess) in position.cells.iter().zip(&mut self.excess) {
                *excess -= self.cheapest[cell.lines[family] as usize];
            }
        }
        let paid = self.cheapest.iter().filter(|&&cost| cost != i32::MAX);
        self.slack -= paid.map(|&cost| i64::from(cost)).sum::<i64>();
        if self.slack < 0 {
            position.record(Event::Prices(self));
        }
        self.slack < 0
    }

    /// Prices that run apart do so in a direction that is itself a proof, long before they are.
    pub(super) fn refutes_along(&mut self, position: &mut Position, direction: &[f64]) -> bool {
        let largest = direction.iter().fold(0.0, |most: f64, change| most.max(change.abs()));
        self.refutes(position, direction, DIRECTION_UNITS / largest)
    }

    /// After prices that refute nothing: closes the squares that cost more than the slack, and decides the
    /// diagonals for which one way does. False if there are none.
    pub(super) fn narrow(&self, position: &mut Position) -> bool {
        let is_dear = |cost: i32| i64::from(cost) > self.slack;
        let verdict = |line: usize| {
            let ((last_in, first_out), price) = (self.bounds[line], self.prices[line]);
            is_dear((price - first_out).max(last_in - price)).then_some((line, price >= last_in))
        };
        let decided: Vec<_> = position.optional_diagonals().filter_map(verdict).collect();
        if decided.is_empty() && !is_dear(self.excess.iter().fold(0, |most, &excess| most.max(excess))) {
            return false;
        }
        position.record(Event::Prices(self));
        keep(&mut position.cells, |index, _| !is_dear(self.excess[index]));
        position.decide(&decided);
        true
    }
}
