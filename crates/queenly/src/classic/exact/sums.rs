//! The sums that whole diagonals must reach.
//!
//! Number a diagonal row - column, and an anti-diagonal row + column. However the queens stand, the
//! numbers of their diagonals have a sum that the rows and columns fix, and so have those of their
//! anti-diagonals. The squares of all these numbers add up to twice the squares of the rows and columns.
//!
//! So find, for each family, the least sum of squares of a set with the right size and sum. If the two
//! exceed what is due, there is no solution. Otherwise the rest is a budget, and a diagonal may be too
//! dear to take, or to leave out.
//!
//! Fractions would take a run of neighbours, and trade part of its first for part of the one after it.
//! Call these two the edges, a and b. Every set is that run with some flips, and flipping x adds
//! |(x - a)(x - b)| to the squares. [`Flips`] has the table of the cheapest.

use super::flips::{Flip, Flips, MAX_BUDGET};
use super::log::Event;
use super::model::Model;
use super::node::Node;
use super::position::Position;
use super::prices::Bill;

pub(super) enum Verdict {
    DeadEnd,
    /// Diagonals were closed or required, so the position needs settling.
    Narrowed,
    /// The budget is small, but every diagonal can still go either way.
    Tight,
    /// The budget is too large to be worth a table.
    Loose,
}

/// Whether the sums alone show that the whole problem has no solution. Where not even the plain sums are in
/// range, something else is usually to blame, such as rows that share too few columns, so that does not count.
pub(crate) fn cannot_reach_sums(model: &Model) -> bool {
    let (mut position, mut sums) = (Position::new(model), Sums::default());
    position.load(&Node::root(model));
    position.settle()
        && sums.budget(&position).is_some()
        && matches!(sums.narrow(&mut position), Verdict::DeadEnd)
}

#[derive(Default)]
pub(super) struct Sums {
    families: [Family; 2],
}

#[derive(Default)]
struct Family {
    /// The number and the line of each open diagonal that is not required, ascending.
    optional: Vec<(i64, usize)>,
    edges: (i64, i64),
    /// By how much the run falls short of the sum.
    shortfall: i64,
    /// The flips nearer to each edge.
    sides: [Flips; 2],
}

impl Sums {
    /// What fractions leave of the squares that are due, unless not even they reach the plain sums.
    fn budget(&mut self, position: &Position) -> Option<i128> {
        let [(rows, row_squares), (columns, column_squares)] =
            [0, 1].map(|family| required(position, family).1);
        let differences = self.families[0].choose_run(position, 2, rows - columns)?;
        let sums = self.families[1].choose_run(position, 3, rows + columns)?;
        Some(2 * (row_squares + column_squares) - differences - sums)
    }

    /// Prices under which all squares cost the same, so that the slack is at most the [budget](Self::budget).
    fn prices(&self, model: &Model) -> Vec<f64> {
        let [(a, b), (c, d)] = [0, 1].map(|family| self.families[family].edges);
        let price = |line| match (model.family_of(line), model.number(line)) {
            (0, row) => row * (2 * row - (a + b + c + d)),
            (1, column) => column * (2 * column + a + b - c - d),
            (2, difference) => -(difference - a) * (difference - b),
            (_, sum) => -(sum - c) * (sum - d),
        };
        (0..model.line_count()).map(|line| price(line) as f64).collect()
    }

    /// `position` is settled.
    pub(super) fn narrow(&mut self, position: &mut Position) -> Verdict {
        // VeriPB is given no table. Quotas do its work, in about a fifth more steps.
        let has_table = !position.log.is_for_veripb();
        let budget = match self.budget(position) {
            Some(budget @ 0..) => budget,
            _ if has_table => return refuted(position),
            Some(_) if Bill::default().refutes(position, &self.prices(position.model), 1.0) => {
                return Verdict::DeadEnd;
            }
            _ => return Verdict::Tight,
        };
        // Whole diagonals cost more than fractions by up to about the square of each run's width.
        let reach: i128 = self.families.iter().map(|family| i128::from(family.width()).pow(2)).sum();
        if 2 * budget > 3 * reach || budget > MAX_BUDGET.into() {
            return Verdict::Loose;
        }
        if !has_table {
            return Verdict::Tight;
        }
        let mut spare = budget as i16;
        let mut least = [0; 2];
        for (family, least) in self.families.iter_mut().zip(&mut least) {
            if !family.fill(spare) {
                return Verdict::Loose;
            }
            *least = family.least_cost();
            spare -= *least;
            if spare < 0 {
                return refuted(position);
            }
        }
        // A proof uses the table only to end a branch, which halves what its checker must know.
        if position.log.is_kept() {
            return Verdict::Tight;
        }
        let mut settled = Vec::new();
        for (family, least) in self.families.iter_mut().zip(least) {
            family.find_settled(spare + least, &mut settled);
        }
        if settled.is_empty() {
            return Verdict::Tight;
        }
        position.decide(&settled);
        Verdict::Narrowed
    }
}

fn refuted(position: &mut Position) -> Verdict {
    position.record(Event::End("sums"));
    Verdict::DeadEnd
}

/// How many lines of a family are required, and the sums of their numbers and of their squares.
fn required(position: &Position, family: usize) -> (usize, (i64, i128)) {
    let lines = position.model.families[family].clone().filter(|&line| position.required[line]);
    lines.map(|line| position.model.number(line)).fold((0, (0, 0)), |(count, (sum, squares)), number| {
        (count + 1, (sum + number, squares + i128::from(number * number)))
    })
}

impl Family {
    /// The least sum of squares in fractions, unless not even they reach `sum`.
    fn choose_run(&mut self, position: &Position, family: usize, sum: i64) -> Option<i128> {
        let (taken, (taken_sum, taken_squares)) = required(position, family);
        let lines = position.model.families[family].clone().filter(|&line| position.is_optional(line));
        self.optional.clear();
        self.optional.extend(lines.map(|line| (position.model.number(line), line)));

        let length = position.rows_left().checked_sub(taken)?;
        let last_start = self.optional.len().checked_sub(length)?;
        let number = |place: usize| self.optional[place].0;
        let (mut start, mut shortfall) = (0, sum - taken_sum - (0..length).map(number).sum::<i64>());
        while start + 1 < last_start && shortfall >= number(start + length) - number(start) {
            shortfall -= number(start + length) - number(start);
            start += 1;
        }
        let (a, b) = match self.optional.last() {
            None => (0, 0),
            Some(&(last, _)) if last_start == 0 => (number(0), last + 1),
            Some(_) => (number(start), number(start + length)),
        };
        let run: i128 = (start..start + length).map(|place| i128::from(number(place).pow(2))).sum();
        (self.edges, self.shortfall) = ((a, b), shortfall);
        (0..=b - a).contains(&shortfall).then(|| taken_squares + run + i128::from(shortfall * (a + b)))
    }

    fn width(&self) -> i64 {
        self.edges.1 - self.edges.0
    }

    /// False if the tables would be too large.
    fn fill(&mut self, budget: i16) -> bool {
        let (a, b) = self.edges;
        let flip = |&(number, line): &(i64, usize)| Flip {
            line,
            adds: !(a..b).contains(&number),
            distance: (number - a).abs().min((number - b).abs()) as usize,
            cost: ((number - a) * (number - b)).abs(),
        };
        let (left, right) = self.optional.split_at(self.optional.partition_point(|line| 2 * line.0 < a + b));
        self.sides[0].fill(left.iter().map(flip), budget)
            && self.sides[1].fill(right.iter().map(flip), budget)
    }

    /// A flip on the left lowers the sum by its distance from a, and one on the right raises it by its
    /// distance from b. Each diagonal that one side gains, the other must lose. This gives by how much the
    /// other side's distances must exceed those of `side`, when `side` gains so many.
    fn gap(&self, side: usize) -> impl Fn(i64) -> i64 + use<> {
        let (shortfall, width) = (if side == 0 { self.shortfall } else { -self.shortfall }, self.width());
        move |gained| shortfall + gained * width
    }

    fn least_cost(&self) -> i16 {
        self.sides[0].least_with(&self.sides[1], self.gap(0))
    }

    /// Adds each diagonal that all sets within `budget` take (true), or all leave out.
    fn find_settled(&mut self, budget: i16, settled: &mut Vec<(usize, bool)>) {
        let gaps = [self.gap(0), self.gap(1)];
        let [left, right] = &mut self.sides;
        left.find_settled(right, &gaps[0], budget, settled);
        right.find_settled(left, &gaps[1], budget, settled);
    }
}
