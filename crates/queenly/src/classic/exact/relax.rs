//! The relaxation in which queens may be split into fractions.
//!
//! Give every line a price. A square's share of a queen is e to the minus sum of its four prices, and an
//! optional diagonal stays empty with a share of e to the minus its own. Repricing each family in turn, so
//! that every line's shares add up to 1, converges to the most even fractional solution (Sinkhorn's
//! method). The shares then say which squares are likely. Where no fractional solution exists, the prices
//! run apart, and become a [proof](super::prices).
//!
//! Floats meet only +, *, /, the square root and `libm`, in a fixed order, so every machine gets the same
//! bits.

use super::newton::{self, Newton, share_at};
use super::position::Position;
use super::prices::Bill;
use crate::Control;

/// A price of 1 in the integers of a proof.
const UNIT: f64 = 100.0;

/// While no price is further from 0, a share can be a product of four powers, which saves one for each square.
const MILD_PRICE: f64 = 70.0;

/// With leaps: repricings of each family in a turn, and the least and most turns for a position.
const LEAP_ROUNDS: u32 = 4;
const LEAST_LEAP_TURNS: u32 = 4;
const MOST_LEAP_TURNS: u32 = 200;
/// Near the leaves a longer look costs more than it prunes.
const LEAST_TURNS_NEAR_LEAF: u32 = 2;
/// Leaps go on while the slack falls fast enough to reach 0 in this many turns.
const PATIENCE: i64 = 200;
/// Far from the leaves they also go on while a turn changes some weight by this much over the number of
/// rows. Lines that are one queen short of room never calm down below that.
const CALM: f64 = 5.0;

const NEWTON_ROUNDS: u32 = 2;
const NEWTON_TURNS: u32 = 30;
/// Newton's method ends with a step whose decrement is below this.
const NEAR: f64 = 0.1;

/// A stop does not cut a position of up to so many squares short, so a search that is resumed splits as it would have.
const MOST_UNBROKEN_SQUARES: usize = 128 * 128;

/// The effort of a turn for each open square, in moves of the leaf search.
const WORK_PER_SQUARE: u64 = 4;

#[derive(Default)]
pub(super) struct Relaxation {
    /// Of each cell of the position.
    pub shares: Vec<f64>,
    /// The share with which each line stays empty.
    pub vacancies: Vec<f64>,
    /// Done so far, for the caller to take.
    pub work: u64,
    newton: Newton,
    /// Whether the last Hessian is of the present position.
    has_hessian: bool,
    bill: Bill,
    sums: Vec<f64>,
    factors: Vec<f64>,
    /// The prices before the last leap.
    earlier: Vec<f64>,
}

impl Relaxation {
    /// Closes what squares it can, settles the position again and leaves its shares. False at a dead end.
    ///
    /// On a tight position, repricing a family at a time is too slow to show a contradiction, and Newton's
    /// method takes the place of the leaps.
    pub(super) fn tighten(
        &mut self,
        position: &mut Position,
        prices: &mut [f64],
        is_tight: bool,
        is_near_leaf: bool,
        control: &Control,
    ) -> bool {
        let by_newton = is_tight && newton::fits(position);
        let (rounds, turns) =
            if by_newton { (NEWTON_ROUNDS, NEWTON_TURNS) } else { (LEAP_ROUNDS, MOST_LEAP_TURNS) };
        let least_turns = if is_near_leaf { LEAST_TURNS_NEAR_LEAF } else { LEAST_LEAP_TURNS };
        let (mut last_slack, mut has_converged) = (i64::MAX, false);
        let is_large = position.cells.len() > MOST_UNBROKEN_SQUARES;
        let is_stopped = || is_large && control.is_stopped();
        self.earlier.clear();
        self.has_hessian = false;
        for turn in 1.. {
            self.balance(position, prices, rounds);
            self.work += WORK_PER_SQUARE * position.cells.len() as u64;
            if self.bill.refutes(position, prices, UNIT) {
                return false;
            }
            if self.bill.narrow(position) {
                if !position.settle() {
                    return false;
                }
                (has_converged, self.has_hessian) = (false, false);
                // The shares must be those of the cells that are left, whatever the turn.
                if is_stopped() {
                    self.balance(position, prices, rounds);
                    break;
                }
                continue;
            }
            let slack = self.bill.slack;
            let stalled = (last_slack - slack).saturating_mul(PATIENCE) <= slack && turn >= least_turns;
            if has_converged
                || !by_newton && stalled && (is_near_leaf || self.is_calm(position))
                || turn >= turns
                || is_stopped()
            {
                break;
            }
            last_slack = slack;
            if !by_newton {
                if turn > LEAST_LEAP_TURNS && !is_near_leaf {
                    let drift: Vec<_> =
                        prices.iter().zip(&self.earlier).map(|(now, then)| now - then).collect();
                    if self.bill.refutes_along(position, &drift) {
                        return false;
                    }
                }
                self.leap(prices, f64::from(turn) / f64::from(turn + 1));
                continue;
            }
            let decrement = self.newton.aim(position, &self.shares, &self.vacancies);
            (has_converged, self.has_hessian) = (decrement < NEAR, true);
            self.work += self.newton.work();
            if !has_converged && self.bill.refutes_along(position, &self.newton.direction) {
                return false;
            }
            self.newton.advance(position, prices, decrement);
        }
        true
    }

    fn is_calm(&self, position: &Position) -> bool {
        let most = 1.0 + CALM / position.rows_left() as f64;
        self.factors[..position.choices().len()].iter().all(|&factor| factor < most && factor * most > 1.0)
    }

    /// Repeats a growing `part` of the last turn's change, so that prices that run apart gather speed.
    fn leap(&mut self, prices: &mut [f64], part: f64) {
        if self.earlier.is_empty() {
            return self.earlier.extend(&*prices);
        }
        for (price, earlier) in prices.iter_mut().zip(&mut self.earlier) {
            *price += part * (*price - std::mem::replace(earlier, *price));
        }
    }

    /// Reprices every family so many times.
    fn balance(&mut self, position: &Position, prices: &mut [f64], rounds: u32) {
        let (cells, families) = (&position.cells, &position.model.families);
        self.set_shares(position, prices);
        self.set_vacancies(position, prices);
        self.factors.clear();
        self.factors.resize(prices.len(), 1.0);
        self.sums.clone_from(&self.vacancies);
        let (sums, vacancies) = (&mut self.sums[..], &mut self.vacancies[..]);
        for (cell, share) in cells.iter().zip(&self.shares) {
            sums[cell.lines[2] as usize] += share;
        }
        for _ in 0..rounds {
            for (family, next) in [(2, 3), (3, 1), (1, 0), (0, 2)] {
                let lines = families[family].clone();
                // Each sum turns into the factor by which its line's shares change.
                for ((sum, factor), vacancy) in sums[lines.clone()]
                    .iter_mut()
                    .zip(&mut self.factors[lines.clone()])
                    .zip(&mut vacancies[lines])
                {
                    let load = if *sum > 0.0 { *sum } else { 1.0 };
                    // Going half as far again converges sooner.
                    *sum = 1.0 / (load * load.sqrt().clamp(0.5, 2.0)).clamp(1e-30, 1e30);
                    *factor *= *sum;
                    *vacancy *= *sum;
                }
                if next == 1 {
                    meet_quotas(position, vacancies);
                }
                sums[families[next].clone()].copy_from_slice(&vacancies[families[next].clone()]);
                for (cell, share) in cells.iter().zip(&mut self.shares) {
                    *share *= sums[cell.lines[family] as usize];
                    sums[cell.lines[next] as usize] += *share;
                }
            }
        }
        for (price, &factor) in prices.iter_mut().zip(&self.factors) {
            *price = Some(*price - libm::log(factor)).filter(|price| price.is_finite()).unwrap_or(0.0);
        }
    }

    fn set_shares(&mut self, position: &Position, prices: &[f64]) {
        let all_lines = position.cells.iter().map(|cell| cell.lines.map(|line| line as usize));
        self.shares.clear();
        if prices.iter().any(|price| price.abs() > MILD_PRICE) {
            return self
                .shares
                .extend(all_lines.map(|lines| share_at(lines.iter().map(|&line| prices[line]).sum())));
        }
        self.factors.clear();
        self.factors.extend(prices.iter().map(|&price| share_at(price)));
        self.shares
            .extend(all_lines.map(|lines| lines.iter().map(|&line| self.factors[line]).product::<f64>()));
    }

    fn set_vacancies(&mut self, position: &Position, prices: &[f64]) {
        self.vacancies.clear();
        self.vacancies.resize(prices.len(), 0.0);
        position.optional_diagonals().for_each(|line| self.vacancies[line] = share_at(prices[line]));
        for stretch in &position.stretches {
            let least = stretch.optional.iter().map(|&line| prices[line]).fold(f64::MAX, f64::min);
            stretch.optional.iter().for_each(|&line| self.vacancies[line] = share_at(prices[line] - least));
        }
        meet_quotas(position, &mut self.vacancies);
    }

    /// How freely the number of queens can vary on the first one, two, three... of these optional diagonals.
    /// Only Newton's method can tell.
    pub(super) fn variances(&self, position: &Position, lines: &[usize]) -> Option<Vec<f64>> {
        self.has_hessian.then(|| self.newton.variances(position, lines))
    }

    /// A guess at log2 of the number of solutions: the Bethe entropy of the shares.
    pub(super) fn entropy(&self) -> f64 {
        let bits = |share: f64| if share > 0.0 && share < 1.0 { -share * libm::log2(share) } else { 0.0 };
        let squares: f64 = self.shares.iter().map(|&share| bits(share) - 3.0 * bits(1.0 - share)).sum();
        squares + self.vacancies.iter().map(|&vacancy| bits(vacancy)).sum::<f64>()
    }
}

/// Scales the vacancies of each stretch to the number that its quotas leave.
fn meet_quotas(position: &Position, vacancies: &mut [f64]) {
    for stretch in &position.stretches {
        let total: f64 = stretch.optional.iter().map(|&line| vacancies[line]).sum();
        stretch.optional.iter().for_each(|&line| vacancies[line] *= stretch.vacant() as f64 / total);
    }
}
