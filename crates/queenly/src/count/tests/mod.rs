//! Kernels are held against the reference unit by unit, since errors can cancel in a total.

pub(crate) mod reference;

use super::class::{Class, Colour};
use super::cpu::{Method, worker};
use super::factor::Factor;
use super::lines::{Lines, Parity};
use super::plan::{Plan, RowSet, Unit};
use super::sliced::Slicer;
use super::swept::Sweeper;
use super::table::Table;
use super::{Counter, schedule};
use crate::puzzle::Puzzle;
use crate::simd::{Simd, WithSimd};
use crate::testing::kernels;
use crate::{Control, Kernel, Square};

fn assert_units(kernels: &[Kernel], puzzle: &Puzzle, plan: &Plan, units: &[Unit]) -> u128 {
    let by_definition = |unit: &Unit| {
        let sets = &plan.column_sets(unit.rows, Parity::Odd)[unit.odd_sets.clone()];
        sets.iter().map(|d| reference::weighted_sum(puzzle, unit.rows.even.0, unit.rows.odd.0, d.0)).sum()
    };
    let expected: Vec<u128> = units.iter().map(by_definition).collect();
    for &kernel in kernels {
        for method in [Method::Fastest, Method::Sweep] {
            let sums = worker(plan, kernel, method).unwrap().sums(units, &Control::new()).unwrap();
            assert_eq!(sums, expected, "size {}, {kernel}, {method:?}", plan.size());
        }
    }
    expected.iter().sum()
}

pub(super) fn all_units(plan: &Plan, most_sets: usize) -> Vec<Unit> {
    (0..plan.block_count()).flat_map(|block| plan.units(block, most_sets)).collect()
}

pub(super) fn random_units(plan: &Plan, count: usize, most_sets: usize) -> Vec<Unit> {
    let mut random = fastrand::Rng::with_seed(plan.size().into());
    let mut draw = || {
        let units: Vec<_> = plan.units(random.usize(..plan.block_count()), most_sets).collect();
        random.choice(units).unwrap()
    };
    (0..count).map(|_| draw()).collect()
}

pub(super) fn random_puzzle(size: u32, blocked_share: f64, queens: usize, seed: u64) -> Puzzle {
    let (mut puzzle, mut random) = (Puzzle::new(size).unwrap(), fastrand::Rng::with_seed(seed));
    for square in (0..size * size).map(|at| Square::new(at / size, at % size)) {
        if random.f64() < blocked_share {
            puzzle.block(square).unwrap();
        }
    }
    for _ in 0..queens {
        puzzle.give_queen(Square::new(random.u32(..size), random.u32(..size))).unwrap();
    }
    puzzle
}

#[test]
fn every_unit_of_small_boards() {
    let kernels = kernels("every_unit_of_small_boards");
    for size in 1..=13 {
        let puzzle = Puzzle::new(size).unwrap();
        let plan = Plan::new(&puzzle).unwrap();
        let [whole, sliced] =
            [512, 3].map(|most_sets| assert_units(&kernels, &puzzle, &plan, &all_units(&plan, most_sets)));
        assert_eq!(whole, sliced);
    }
}

#[test]
fn sampled_units_of_larger_boards() {
    let kernels = kernels("sampled_units_of_larger_boards");
    for (size, count, most_sets) in [
        (16, 40, 512),
        (17, 30, 512),
        (19, 12, 512),
        (20, 12, 512),
        (21, 4, 512),
        (22, 3, 256),
        (24, 3, 24),
        (25, 2, 6),
        (28, 2, 1),
    ] {
        let puzzle = Puzzle::new(size).unwrap();
        let plan = Plan::new(&puzzle).unwrap();
        assert!(
            assert_units(&kernels, &puzzle, &plan, &random_units(&plan, count, most_sets)) > 0,
            "size {size}"
        );
    }
}

#[test]
fn pooled_units_of_neighbouring_blocks() {
    let kernels = kernels("pooled_units_of_neighbouring_blocks");
    for (size, leaders, partners) in [(15, 20, 32), (17, 9, 10), (19, 4, 4)] {
        let puzzle = Puzzle::new(size).unwrap();
        let plan = Plan::new(&puzzle).unwrap();
        let blocks = (plan.block_count() / 2..).take(leaders);
        let units: Vec<_> = blocks.flat_map(|block| plan.units(block, 512).take(partners)).collect();
        assert!(assert_units(&kernels, &puzzle, &plan, &units) > 0, "size {size}");
    }
}

#[test]
fn units_of_puzzles_up_to_the_widest() {
    let kernels = kernels("units_of_puzzles_up_to_the_widest");
    for (size, blocked_share, most_sets) in
        [(14, 0.1, 512), (19, 0.2, 512), (26, 0.3, 16), (31, 0.45, 4), (32, 0.45, 4)]
    {
        let puzzle = random_puzzle(size, blocked_share, 1, 7);
        let plan = Plan::new(&puzzle).unwrap();
        assert!(
            assert_units(&kernels, &puzzle, &plan, &random_units(&plan, 8, most_sets)) > 0,
            "size {size}"
        );
    }
}

/// Whole units this large are past the reference, which has checked the sweep on slices of them.
#[test]
fn the_join_agrees_with_the_sweep_on_whole_units_of_large_boards() {
    for size in [24, 25, 26] {
        let plan = Plan::new(&Puzzle::new(size).unwrap()).unwrap();
        let units = random_units(&plan, 2, 512);
        let sums =
            |method| worker(&plan, Kernel::best(), method).unwrap().sums(&units, &Control::new()).unwrap();
        assert_eq!(sums(Method::Fastest), sums(Method::Sweep), "size {size}");
    }
}

#[test]
fn a_full_byte_counter_is_noticed_and_the_sum_stays_right() {
    // White has the ten middle columns, and its two classes are rows far apart, so they seldom attack.
    let mut puzzle = Puzzle::new(32).unwrap();
    for square in (0..32 * 32).map(|at| Square::new(at / 32, at % 32)) {
        if (10..20).contains(&square.column) != (square.row + square.column).is_multiple_of(2) {
            puzzle.block(square).unwrap();
        }
    }
    let plan = Plan::new(&puzzle).unwrap();
    let rows = RowSet { even: Lines(0b101_0101_0001), odd: Lines(0b1_1111 << 11) };

    struct Fills<'a>(&'a Plan, RowSet);
    impl WithSimd for Fills<'_> {
        type Output = (bool, u128);
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let [odd, even] =
                [Parity::Odd, Parity::Even].map(|columns| Class::new(self.0, self.1, Colour::White, columns));
            let factor =
                Factor { odd: &[odd], even: &even, odd_sets: 0..1, kept_odd_sets: 1, kept_even_sets: 1 };
            let (mut table, mut room, control) = (Table::default(), Vec::new(), Control::new());
            let joined =
                Slicer::new(simd, 32, 1).fill(&factor, &mut table, &mut room, &control).unwrap().is_ok();
            Sweeper::new(simd, 1).fill(&factor, &mut table, &mut room, &control).unwrap();
            (joined, table.dot(0, &table, 0, 0..1))
        }
    }
    let placements =
        reference::placements(&puzzle, rows.even.0, rows.odd.0, 0b1_1111 << 5, true)[&(0b1_1111 << 5)];
    for kernel in kernels("a_full_byte_counter_is_noticed_and_the_sum_stays_right") {
        assert_eq!(
            kernel.dispatch(Fills(&plan, rows)).unwrap(),
            (false, placements * placements),
            "{kernel}"
        );
    }
}

#[test]
fn puzzles_count_as_the_exact_search_does() {
    let mut solvable = 0;
    for seed in 0..300 {
        let puzzle = random_puzzle(1 + seed as u32 % 13, (seed % 4) as f64 / 10.0, seed as usize % 3, seed);
        let control = Control::new().with_threads(1 + seed as usize % 3);
        let by_colours = Counter::new(&puzzle).kernel(Kernel::best()).control(&control).count().unwrap();
        assert_eq!(by_colours, puzzle.count_by_search(&control).unwrap(), "{puzzle:?}");
        solvable += usize::from(by_colours > 0);
    }
    assert!(solvable > 80);
}

#[test]
fn the_order_of_work_holds_every_block_once() {
    for blocks in [0, 1, 15, 16, 17, 1000] {
        let mut order: Vec<_> = schedule::spread(blocks).collect();
        order.sort_unstable();
        assert_eq!(order, (0..blocks).collect::<Vec<_>>());
    }
}

#[test]
fn no_empty_board_has_a_million_blocks() {
    for size in 1..=32 {
        assert!(Plan::new(&Puzzle::new(size).unwrap()).unwrap().block_count() < 1_000_000, "size {size}");
    }
}
