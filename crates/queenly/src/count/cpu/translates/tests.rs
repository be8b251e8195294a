//! The plan of necklaces, and every way to sum it, against the reference and the sweep.

use std::collections::HashSet;

use super::counts::Counts;
use super::representative::Placing;
use crate::count::cpu::processor::Unchecked;
use crate::count::cpu::worker;
use crate::count::plan::lines::{LineMask, Parity, RowSet};
use crate::count::plan::section::Section;
use crate::count::plan::{Plan, PlanKind};
use crate::count::run::worker::Method;
use crate::count::tests::by_definition;
use crate::simd::{MAX_WORDS, Portable, WithSimd};
use crate::testing::kernels;
use crate::{Control, Error, Kernel, Puzzle};

fn necklaces(size: u32) -> (Puzzle, Plan) {
    let puzzle = Puzzle::classic(size).unwrap();
    let plan = Plan::of_kind(&puzzle, PlanKind::Necklaces).unwrap();
    (puzzle, plan)
}

fn sums(plan: &Plan, kernel: Kernel, method: Method, threads: usize, sections: &[Section]) -> Vec<u128> {
    worker(plan, kernel, method, threads).unwrap().sums(sections, &Control::new(), &mut |_| Ok(())).unwrap()
}

/// On every kernel, on the widest portable vectors, and by a team.
fn assert_sums(kernels: &[Kernel], plan: &Plan, sections: &[Section], expected: &[u128]) {
    let size = plan.size();
    for method in [Method::Fastest, Method::Strips, Method::Bins] {
        for &kernel in kernels {
            assert_eq!(
                sums(plan, kernel, method, 1, sections),
                expected,
                "size {size}, {kernel}, {method:?}"
            );
        }
        let mut team = Unchecked(plan, method, 3).with(Portable::<MAX_WORDS>);
        let sums = team.sums(sections, &Control::new(), &mut |_| Ok(())).unwrap();
        assert_eq!(sums, expected, "size {size}, a team on the widest vectors, {method:?}");
    }
}

/// For each number of white queens from `fewest` on, the last few `a`, `b` and `d` of a block in the middle.
fn corners(plan: &Plan, fewest: usize, extent: [usize; 3]) -> Vec<Section<'_>> {
    let blocks: Vec<_> = (0..plan.block_count()).map(|block| plan.block(block)).collect();
    let layers = blocks.chunk_by(|a, b| a.last().odd.len() == b.last().odd.len());
    let corners = layers.map(|layer| layer[layer.len() / 2].kept_corner(plan, extent));
    corners.filter(|corner| 2 * corner.last().odd.len() >= fewest).collect()
}

#[test]
fn every_block_of_small_boards() {
    let kernels = kernels("every_block_of_small_boards");
    for size in (2..=14).step_by(2) {
        let (puzzle, plan) = necklaces(size);
        let blocks: Vec<_> = (0..plan.block_count()).map(|block| plan.block(block)).collect();
        let expected = by_definition(&puzzle, &plan, &blocks);
        assert_sums(&kernels, &plan, &blocks, &expected);
        assert_eq!(sums(&plan, Kernel::best(), Method::Sweep, 1, &blocks), expected, "size {size}");
        let listed = crate::list(size).unwrap().count() as u128;
        assert_eq!(plan.solutions(expected.iter().sum()).unwrap(), listed, "size {size}");
    }
}

#[test]
fn corners_of_larger_boards() {
    let kernels = kernels("corners_of_larger_boards");
    for (size, fewest, extent) in
        [(18, 4, [6, 6, 4]), (20, 6, [4, 4, 3]), (22, 8, [2, 2, 2]), (24, 10, [2, 1, 1])]
    {
        let (puzzle, plan) = necklaces(size);
        let sections = corners(&plan, fewest, extent);
        let expected = by_definition(&puzzle, &plan, &sections);
        assert!(expected.iter().any(|&sum| sum > 0), "size {size}");
        assert_sums(&kernels, &plan, &sections, &expected);
    }
}

/// These are past the reference. They hold translates of one another, and counts of several digits.
#[test]
fn sections_of_the_largest_boards_agree_with_the_sweep() {
    for (size, fewest, extent) in
        [(20, 6, [20, 20, 20]), (24, 8, [8, 8, 6]), (26, 10, [5, 5, 3]), (28, 10, [3, 3, 2])]
    {
        let (_, plan) = necklaces(size);
        let sections = corners(&plan, fewest, extent);
        let swept = sums(&plan, Kernel::best(), Method::Sweep, 1, &sections);
        assert!(swept.iter().filter(|&&sum| sum > 0).count() > 1, "size {size}");
        for (method, threads) in [(Method::Fastest, 2), (Method::Strips, 1)] {
            assert_eq!(
                sums(&plan, Kernel::best(), method, threads, &sections),
                swept,
                "size {size}, {method:?}"
            );
        }
    }
}

/// The lines as they lie from the first, each with its parity, or their mirror image if that is less.
fn pattern(lines: RowSet) -> Vec<(u32, u32)> {
    let of_half = |half: Parity| lines.half(half).indices().map(move |index| half.line(index));
    let mut numbers: Vec<_> = Parity::BOTH.into_iter().flat_map(of_half).collect();
    numbers.sort_unstable();
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    let forwards: Vec<_> = numbers.iter().map(|line| (line - first, line % 2)).collect();
    forwards.min(numbers.iter().rev().map(|line| (last - line, line % 2)).collect())
}

#[test]
fn lines_have_one_representative_for_each_pattern() {
    let placings =
        Parity::BOTH.map(|guide| Placing::AtAnEdge { guide }).into_iter().chain([Placing::AroundTheGuide]);
    let mut random = fastrand::Rng::with_seed(1);
    for (placing, width) in placings.flat_map(|placing| [1, 2, 7, 13, 14].map(|width| (placing, width))) {
        let all = LineMask((1 << width) - 1);
        let (mut patterns, mut representatives) = (HashSet::new(), HashSet::new());
        for _ in 0..5000 {
            // Few lines, so that many sets are translates of one another.
            let mut half = || LineMask((0..3).fold(0, |set, _| set | 1 << random.u32(..width)));
            let lines = RowSet { even: half(), odd: half() };
            let (_, representative) = placing.of(lines, all);
            assert_eq!(pattern(representative), pattern(lines));
            let room = if placing == Placing::AroundTheGuide { 0xffff } else { all.0 };
            assert!(representative.even.0 <= room && representative.odd.0 <= all.0);
            patterns.insert(pattern(lines));
            representatives.insert([representative.even, representative.odd]);
        }
        assert_eq!(representatives.len(), patterns.len());
    }
}

/// If every term were 1, the weighted sum would be the number of all terms.
#[test]
fn the_weights_add_up_to_the_number_of_all_terms() {
    for (size, kind) in
        (2..=30).step_by(2).flat_map(|size| [PlanKind::Ranks, PlanKind::Necklaces].map(|kind| (size, kind)))
    {
        let Ok(plan) = Plan::of_kind(&Puzzle::classic(size).unwrap(), kind) else {
            assert_eq!((size, kind), (30, PlanKind::Necklaces));
            continue;
        };
        let (weights, mut sum) = (plan.weights(), 0);
        for tile in plan.whole_tiles() {
            let [even, odd] = Parity::BOTH.map(|half| plan.column_sets(tile.last(), half));
            let mut partners = tile.rows[1].to_vec();
            partners.sort_by_key(|&set| weights.key(Parity::Odd, set));
            let others =
                [(Parity::Odd, &partners[..]), (Parity::Even, even), (Parity::Odd, &odd[tile.odd_sets])];
            for &a in tile.rows[0] {
                // A weight depends only on whether each other key is below the leader's or level with it.
                let [b, c, d] = others.map(|(half, sets)| {
                    let [tied, after] = [0, 1].map(|step| {
                        sets.partition_point(|&set| {
                            weights.key(half, set) < weights.key(Parity::Even, a) + step
                        })
                    });
                    [&sets[..tied], &sets[tied..after]]
                });
                for choice in 0..8 {
                    let [b, c, d] = [b[choice & 1], c[choice >> 1 & 1], d[choice >> 2]];
                    let terms = (b.len() * c.len() * d.len()) as u128;
                    sum += if terms > 0 {
                        terms * u128::from(weights.of_term([a, b[0], c[0], d[0]]))
                    } else {
                        0
                    };
                }
            }
        }
        let half = u128::from(size / 2);
        let choose = |lines| (0..lines).fold(1, |ways, line| ways * (half - line) / (line + 1));
        assert_eq!(
            sum,
            3 * (0..=half).map(|lines| choose(lines).pow(4)).sum::<u128>(),
            "size {size}, {kind}"
        );
    }
}

#[test]
fn the_blocks_of_a_tile_share_out_its_necklaces() {
    for size in (2..=28).step_by(2) {
        let (_, plan) = necklaces(size);
        for (blocks, tile) in plan.tiles().zip(plan.whole_tiles()) {
            let parts: Vec<_> = blocks.map(|block| plan.block(block).rows[1]).collect();
            assert_eq!(parts.concat(), tile.rows[1]);
            let necklace = |set: &LineMask| plan.weights().necklace(*set);
            assert!(parts.windows(2).all(|two| two[0].last().map(necklace) != two[1].first().map(necklace)));
        }
    }
}

#[test]
fn counts_are_exact_in_every_digit_or_refused() {
    let mut counts = Counts::default();
    counts.reset(5..6, 64..192);
    let add = |count| counts.write(5, 128, |row, first| row.add(first, &[1, count]));
    let numbers = [127, 1, 16_383, u32::MAX, u32::MAX];
    numbers.into_iter().try_for_each(add).unwrap();
    let row = counts.read(5);
    let digit =
        |digit| u64::from(bytemuck::cast_slice::<_, u8>(row.pieces(digit).unwrap())[65]) << (7 * digit);
    assert_eq!((0..row.digits()).map(digit).sum::<u64>(), numbers.map(u64::from).iter().sum::<u64>());
    drop(row);
    assert!([u32::MAX; 7].into_iter().try_for_each(add).is_err());
}

#[test]
fn a_team_stops_at_the_first_error_and_reports_that_one() {
    let (_, plan) = necklaces(20);
    let (mut team, mut calls) = (worker(&plan, Kernel::best(), Method::Bins, 3).unwrap(), 0);
    let outcome = team.sums(&[plan.block(plan.block_count() - 1)], &Control::new(), &mut |_| {
        calls += 1;
        if calls < 5 { Ok(()) } else { Err(Error::Invalid("the disk is full".into())) }
    });
    assert_eq!(outcome.unwrap_err().to_string(), "the disk is full");
    assert!(calls < 8, "{calls}");
}
