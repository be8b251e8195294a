//! Kernels are held against the reference unit by unit, since errors can cancel in a total.

pub(crate) mod reference;

use super::class::{Class, Colour};
use super::cpu::{Method, worker};
use super::crowding::is_hopeless;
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
        (16, 30, 512),
        (17, 12, 512),
        (19, 4, 512),
        (20, 4, 512),
        (22, 2, 64),
        (24, 2, 6),
        (25, 2, 2),
        (28, 1, 1),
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
        [(14, 0.1, 512), (19, 0.2, 512), (26, 0.3, 8), (31, 0.35, 1), (32, 0.35, 1)]
    {
        let puzzle = random_puzzle(size, blocked_share, 0, 7);
        let plan = Plan::new(&puzzle).unwrap();
        assert!(
            assert_units(&kernels, &puzzle, &plan, &random_units(&plan, 4, most_sets)) > 0,
            "size {size}"
        );
    }
}

/// Whole units this large are past the reference, which has checked the sweep on slices of them.
#[test]
fn the_join_agrees_with_the_sweep_on_whole_units_of_large_boards() {
    for size in [21, 24, 25] {
        let plan = Plan::new(&Puzzle::new(size).unwrap()).unwrap();
        let units = random_units(&plan, 2, 512);
        let sums =
            |method| worker(&plan, Kernel::best(), method).unwrap().sums(&units, &Control::new()).unwrap();
        assert_eq!(sums(Method::Fastest), sums(Method::Sweep), "size {size}");
    }
}

#[test]
fn a_full_byte_counter_is_noticed_and_the_sweep_stands_in() {
    struct Fills(Plan);
    impl WithSimd for Fills {
        type Output = ();
        fn with<S: Simd>(self, simd: S) {
            // With no queen on the odd columns, every placement of eight scattered rows lands in one byte.
            let class =
                |rows, columns| Class::new(&self.0, RowSet { even: rows, odd: rows }, Colour::White, columns);
            let (odd, even) = ([class(Lines(0), Parity::Odd)], class(Lines(0x5555), Parity::Even));
            let factor =
                Factor { odd: &odd, even: &even, odd_sets: 0..1, kept_odd_sets: 1, kept_even_sets: 1 };
            let (mut table, mut list, control) = (Table::default(), Vec::new(), Control::new());
            assert!(
                Slicer::new(simd, 32, 1).fill(&factor, &mut table, &mut list, &control).unwrap().is_err()
            );
            assert!(list.len() < 1_000_000, "it was the list that was refused");

            Sweeper::new(simd, 1).fill(&factor, &mut table, &mut list, &control).unwrap();
            list.clear();
            assert!(
                even.list(0..1, usize::MAX, &control, |placement| placement, &mut list).is_ok()
                    && list.len() > 255
            );
            assert_eq!(table.row(0).dot(table.row(0)), (list.len() as u128).pow(2));
        }
    }
    for kernel in kernels("a_full_byte_counter_is_noticed_and_the_sweep_stands_in") {
        kernel.dispatch(Fills(Plan::new(&Puzzle::new(32).unwrap()).unwrap())).unwrap();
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
fn hopeless_row_sets_have_no_solution() {
    let puzzle = Puzzle::new(12).unwrap();
    let (plan, mut hopeless) = (Plan::new(&puzzle).unwrap(), 0);
    for solution in crate::list(12).unwrap() {
        let columns = solution.unwrap().into_columns();
        let white = |parity: Parity| {
            parity.all(12).filter(|index| columns[parity.line(index) as usize] % 2 == parity as u32)
        };
        assert!(!is_hopeless(12, RowSet { even: white(Parity::Even), odd: white(Parity::Odd) }));
    }
    for block in 0..plan.block_count() {
        hopeless += plan.row_sets(block).filter(|&rows| is_hopeless(12, rows)).count();
    }
    assert!(hopeless > 0);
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
