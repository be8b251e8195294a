//! Every plan for other rules: its blocks add up, its audit agrees block by block, and its numbering stays.

use std::collections::{BTreeMap, BTreeSet};

use super::{PlanKind, Sum};
use crate::count::{Counter, Map};
use crate::{Board, Control, Place, Puzzle, Regions, Rules, Square, Symmetry};

fn puzzle([height, width]: [u32; 2], names: &str, place: Place, symmetry: Symmetry) -> Puzzle {
    Puzzle::new(height, width, Rules { place, symmetry, ..names.parse().unwrap() }).unwrap()
}

fn square(size: u32, names: &str) -> Puzzle {
    puzzle([size; 2], names, Place::Full, Symmetry::None)
}

/// Of every `step`th block. An audit is told that each holds so many solutions.
fn sums(puzzle: &Puzzle, plan: PlanKind, step: usize, said: Option<u128>) -> Vec<Sum> {
    let (blocks, mut sums) = (super::of(puzzle, plan).unwrap(), BTreeMap::new());
    let keep = |block, sum| {
        assert!(sums.insert(block, sum).is_none());
        Ok(())
    };
    let (counter, recorded) =
        (Counter::new(puzzle).control(&Control::new().with_threads(1)), |_| said.unwrap());
    counter.sum_wanted(&*blocks, |block| block % step == 0, said.map(|_| &recorded as _), keep).unwrap();
    assert_eq!(sums.len(), blocks.count().div_ceil(step));
    sums.into_values().collect()
}

fn listed(puzzle: &Puzzle) -> Map {
    let mut map = Map::new(puzzle);
    for solution in puzzle.solutions(&Control::new().with_threads(1)).unwrap() {
        Board::from(solution.unwrap()).queens().for_each(|queen| *map.at(queen) += 1);
        map.total += 1;
    }
    map
}

fn random_puzzle(random: &mut fastrand::Rng) -> Puzzle {
    let height = random.u32(1..=7);
    let width = if random.u8(..3) == 0 { random.u32(1..=6) } else { height };
    let names =
        ["classic", "classic", "toroidal", "super", "semi", "toroidal,semi", "no-touch"][random.usize(..7)];
    let few = if height * width <= 30 { Place::Any } else { Place::Exactly(3) };
    let place = [Place::Full, Place::Full, few, Place::Exactly(random.u32(..5))][random.usize(..4)];
    let turn = if height == width { Symmetry::QuarterTurn } else { Symmetry::None };
    let symmetry = [Symmetry::None, Symmetry::None, Symmetry::HalfTurn, turn][random.usize(..4)];
    let mut puzzle = puzzle([height, width], names, place, symmetry);
    let squares = [(); 3].map(|()| Square::new(random.u32(..height), random.u32(..width)));
    match random.u8(..7) {
        0 => squares.into_iter().for_each(|square| puzzle.block(square).unwrap()),
        1 => puzzle.give_queen(squares[0]).unwrap(),
        2 if names != "no-touch" => return puzzle.with_walls(squares).unwrap(),
        _ => {}
    }
    puzzle
}

#[test]
fn every_plan_that_takes_a_puzzle_adds_up_to_its_list_and_passes_its_audit() {
    let (mut random, mut met) = (fastrand::Rng::with_seed(3), BTreeSet::new());
    let bands: Vec<Vec<u32>> =
        (0..7).map(|row| (0..7).map(|column| (row + column / 3) % 7).collect()).collect();
    let stars = Puzzle::new(8, 8, Rules::CLASSIC.with_stars(2).unwrap()).unwrap();
    let others = [Regions::new(&bands).unwrap().into(), stars, square(11, "toroidal"), square(9, "classic")];
    for puzzle in (0..250).map(|_| random_puzzle(&mut random)).chain(others) {
        let expected = listed(&puzzle);
        for plan in PlanKind::ALL {
            let Ok(blocks) = super::of(&puzzle, plan) else {
                assert!(
                    ![PlanKind::Prefixes, PlanKind::Map, PlanKind::of(&puzzle)].contains(&plan),
                    "{puzzle:?}"
                );
                continue;
            };
            let counted = sums(&puzzle, plan, 1, None);
            for said in [0, u128::MAX] {
                assert_eq!(sums(&puzzle, plan, 1, Some(said)), counted, "{plan}: {puzzle:?}");
            }
            let counted = Vec::from_iter(&counted);
            assert_eq!(blocks.total(&counted).unwrap(), expected.total, "{plan}: {puzzle:?}");
            let map = blocks.map(&counted).map(Result::unwrap);
            assert_eq!(map.as_ref(), (plan == PlanKind::Map).then_some(&expected), "{puzzle:?}");
            if expected.total > 0 {
                met.insert(format!("{plan} {}", blocks.details().split(" divisor").next().unwrap()));
            }
        }
    }
    let has = |plan: &str| met.iter().any(|met| met.starts_with(plan));
    assert!(PlanKind::ALL.into_iter().all(|plan| has(plan.name())), "{met:?}");
    let squares = ["prefixes", "torus", "semi", "half-turn", "partial"].map(|plan| format!("squares,{plan}"));
    assert!(
        squares.iter().map(|by| &**by).chain(["ranks", "prefixes"]).all(|by| has(&format!("map by={by}"))),
        "{met:?}"
    );
}

/// These are large enough to have several blocks. Never regenerate the numbers: ledgers hold these sums.
#[test]
fn blocks_never_change_and_agree_with_their_audit() {
    let half_turn = |size, names| puzzle([size; 2], names, Place::Full, Symmetry::HalfTurn);
    let mut found = Vec::new();
    for (puzzle, plan, step, said) in [
        (square(13, "super"), PlanKind::Prefixes, 1, 0),
        (half_turn(16, "super"), PlanKind::Prefixes, 7, 0),
        (puzzle([12, 9], "super", Place::Exactly(4), Symmetry::None), PlanKind::Prefixes, 3, 0),
        (square(19, "toroidal"), PlanKind::Torus, 3, 0),
        (square(15, "semi"), PlanKind::Semi, 1, u128::MAX),
        (half_turn(18, "classic"), PlanKind::HalfTurn, 1, 0),
        (half_turn(17, "classic"), PlanKind::HalfTurn, 1, u128::MAX),
        (puzzle([9; 2], "classic", Place::Any, Symmetry::None), PlanKind::Partial, 1, 0),
        (puzzle([13, 9], "classic", Place::Exactly(6), Symmetry::None), PlanKind::Partial, 1, 0),
        (square(11, "classic"), PlanKind::Map, 1, 0),
        (square(9, "semi"), PlanKind::Map, 1, 0),
        (square(11, "super"), PlanKind::Map, 1, 0),
    ] {
        assert!(plan == PlanKind::Map || plan == PlanKind::of(&puzzle), "{puzzle}");
        let counted = sums(&puzzle, plan, step, None);
        assert_eq!(sums(&puzzle, plan, step, Some(said)), counted, "{puzzle}");
        let text = Vec::from_iter(counted.iter().map(Sum::to_string)).join(" ");
        found.push((counted.len(), crc32fast::hash(text.as_bytes())));
    }
    assert_eq!(
        found,
        [
            (132, 0x0da5_375d),
            (262, 0x2ae0_1faa),
            (24, 0x77db_54d5),
            (36, 0x8bc0_6b60),
            (2, 0xad61_bd18),
            (8, 0x6dd9_8371),
            (4, 0x6803_fb1e),
            (4, 0xb334_d979),
            (8, 0xb5f4_2a85),
            (6, 0x2f0a_53cc),
            (26, 0xc5c1_e8d3),
            (71, 0xfffd_9e90)
        ]
    );
}

#[test]
fn large_problems_keep_their_numbers_of_blocks() {
    let problems = [
        square(29, "toroidal"),
        square(22, "semi"),
        square(17, "super"),
        puzzle([32; 2], "classic", Place::Full, Symmetry::HalfTurn),
        puzzle([17; 2], "classic", Place::Any, Symmetry::None),
        puzzle([20; 2], "classic", Place::Any, Symmetry::None),
        puzzle([20; 2], "classic", Place::Exactly(12), Symmetry::None),
    ];
    let count = |puzzle: &Puzzle| super::of(puzzle, PlanKind::of(puzzle)).map_or(0, |blocks| blocks.count());
    assert_eq!(problems.each_ref().map(count), [14_497, 4096, 9451, 1024, 16, 512, 1024]);
}
