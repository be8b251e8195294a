//! One step of the upper search: refute a node, split it, or hand it to the leaf search.

use std::ops::ControlFlow::{self, Break, Continue};

use super::leaf::LeafSearch;
use super::log::Event;
use super::model::Model;
use super::node::Node;
use super::position::Position;
use super::relax::Relaxation;
use super::split;
use super::sums::{Sums, Verdict};
use crate::Control;

/// The effort of a step for each open square, without the relaxation, in moves of the leaf search.
const WORK_PER_SQUARE: u64 = 4;
/// A position goes to the leaf search when its tree has about 2 to this power of moves, or fewer.
const SMALL_BITS: i64 = 15;
/// Up to this size the whole tree will probably be searched, so the narrowest split beats the surest. And
/// a quota would have the leaves, which know none, do the same work under each of its numbers.
const NEAR_LEAF_BITS: i64 = 28;
/// A position that is not tight gets no quota, and its fractions tell less, so it is near the leaves sooner.
const LOOSE_EXTRA_BITS: i64 = 12;

pub(super) enum Step {
    DeadEnd,
    /// The position is a solution.
    Complete,
    /// The position is best left to the leaf search.
    Small,
    /// Children that share the solutions between them, each with its chance, the likeliest last.
    Split(Vec<(Node, f64)>),
}

pub(super) struct Brancher<'a> {
    pub position: Position<'a>,
    pub relaxation: Relaxation,
    pub small_bits: i64,
    pub near_leaf_bits: i64,
    /// Done so far, for the caller to take.
    pub work: u64,
    sums: Sums,
    control: &'a Control,
}

impl<'a> Brancher<'a> {
    pub(super) fn new(model: &'a Model, control: &'a Control) -> Self {
        Self {
            position: Position::new(model),
            relaxation: Relaxation::default(),
            small_bits: SMALL_BITS,
            near_leaf_bits: NEAR_LEAF_BITS,
            work: 0,
            sums: Sums::default(),
            control,
        }
    }

    pub(super) fn step(&mut self, node: &Node) -> Step {
        self.position.load(node);
        self.work += WORK_PER_SQUARE * self.position.cells.len() as u64;
        let mut prices = node.prices().to_vec();
        let end = self.narrow(&mut prices);
        self.work += std::mem::take(&mut self.relaxation.work);
        let Self { position, relaxation, .. } = self;
        let (line, choices) = match end {
            // VeriPB must be shown each move of a leaf.
            Break(Step::Small) if position.log.is_for_veripb() => split::like_leaf(position),
            Break(step) => return step,
            Continue(true) => split::on_shortest_line(position, relaxation),
            Continue(false) => split::by_quota(position, relaxation)
                .unwrap_or_else(|| split::on_surest_line(position, relaxation)),
        };
        position.record(Event::Split(line));
        let parent = position.save(prices);
        Step::Split(choices.into_iter().map(|(choice, chance)| (parent.with(choice), chance)).collect())
    }

    /// Lets the sums and the relaxation take turns until neither learns more. If the position must then split,
    /// it tells whether that is near the leaves.
    fn narrow(&mut self, prices: &mut [f64]) -> ControlFlow<Step, bool> {
        let Self { position, relaxation, .. } = self;
        // Whether the position was tight when the relaxation last saw it, if it is unchanged since.
        let mut relaxed_as = None;
        loop {
            if !position.settle() {
                return Break(Step::DeadEnd);
            }
            if position.rows_left() == 0 {
                return Break(Step::Complete);
            }
            let bits = tree_bits(position);
            if LeafSearch::fits(position) && bits <= self.small_bits {
                return Break(Step::Small);
            }
            let is_tight = match self.sums.narrow(position) {
                Verdict::DeadEnd => return Break(Step::DeadEnd),
                Verdict::Narrowed => {
                    relaxed_as = None;
                    continue;
                }
                Verdict::Tight => true,
                Verdict::Loose => {
                    !position.quotas.is_empty()
                        || 2 * position.required_diagonals().count() > position.rows_left()
                }
            };
            let is_near_leaf = bits <= self.near_leaf_bits + if is_tight { 0 } else { LOOSE_EXTRA_BITS };
            if relaxed_as == Some(is_tight) {
                return Continue(is_near_leaf);
            }
            let extent = |position: &Position| (position.cells.len(), position.optional_diagonals().count());
            let before = extent(position);
            if !relaxation.tighten(position, prices, is_tight, is_near_leaf, self.control) {
                return Break(Step::DeadEnd);
            }
            if extent(position) == before {
                return Continue(is_near_leaf);
            }
            relaxed_as = Some(is_tight);
        }
    }
}

/// The size of the tree is guessed from the ways to choose a square in each row and column, less two bits
/// a row for the queens' attacks, and a little for each required diagonal. The guess is a fit to blocked
/// boards, excluded diagonals and prefixes, of 21 to 56 rows.
fn tree_bits(position: &Position) -> i64 {
    let ways = |counts: &[u32]| counts.iter().map(|&count| f64::from(count.max(1))).product();
    let bits: f64 = position.choices().chunks(16).map(|counts| libm::log2(ways(counts))).sum();
    let (rows, diagonals) = (position.rows_left() as i64, position.required_diagonals().count() as i64);
    bits as i64 / 2 - 2 * rows - diagonals / 3 - 10
}
