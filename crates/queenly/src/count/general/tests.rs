//! Each method against plain backtracking over squares, on every puzzle that it can count.

use std::collections::BTreeMap;

use super::colours::Colours;
use super::method::Method;
use super::units::Job;
use super::{partial, semi};
use crate::board::Residual;
use crate::general::model::Model;
use crate::general::quotas::Quotas;
use crate::general::search::{Node, Search, Task};
use crate::testing::kernels;
use crate::{Control, Kernel, Place, Puzzle, Rules, Square, Symmetry};

/// Fills the rows in turn, each with a queen or none, and holds each queen against all above her.
fn reference(puzzle: &Puzzle, queens: &mut Vec<(i64, i64)>, row: i64) -> u128 {
    let (height, width, rules) = (i64::from(puzzle.height()), i64::from(puzzle.width()), puzzle.rules());
    let wanted = match rules.place {
        Place::Full => Some(height.min(width)),
        Place::Exactly(queens) => Some(queens.into()),
        Place::Any | Place::Most => None,
    };
    let placed = queens.len() as i64;
    if wanted.is_some_and(|wanted| placed > wanted || placed + height - row < wanted) {
        return 0;
    }
    if row == height {
        return puzzle.queens().all(|given| queens.contains(&(given.row.into(), given.column.into()))).into();
    }
    let attacks = |(r, c): (i64, i64), column: i64| {
        let reaches = |down: i64, right: i64| match rules.toroidal {
            true => (r + down - row) % height == 0 && (c + right - column) % width == 0,
            false => (r + down, c + right) == (row, column),
        };
        let slides = |right: i64| {
            (0..if rules.toroidal { height * width } else { height }).any(|k| reaches(k, k * right))
        };
        let leaps = || {
            (-2..=2_i64).any(|down| (-2..=2).any(|right| (down * right).abs() == 2 && reaches(down, right)))
        };
        c == column || slides(-1) || !rules.semi && slides(1) || rules.knights && leaps()
    };
    let mut found = 0;
    for choice in (0..width).map(Some).chain([None]) {
        let opposite =
            queens.iter().find(|queen| queen.0 == height - 1 - row).map(|queen| width - 1 - queen.1);
        let is_turned = match (2 * row + 1).cmp(&height) {
            std::cmp::Ordering::Less => true,
            std::cmp::Ordering::Equal => choice.is_none_or(|column| 2 * column + 1 == width),
            std::cmp::Ordering::Greater => choice == opposite,
        };
        let is_open = |column| {
            !puzzle.blocks().any(|block| block == Square::new(row as u32, column as u32))
                && !queens.iter().any(|&queen| attacks(queen, column))
        };
        if (is_turned || rules.symmetry == Symmetry::None) && choice.is_none_or(is_open) {
            queens.extend(choice.map(|column| (row, column)));
            found += reference(puzzle, queens, row + 1);
            queens.truncate(placed as usize);
        }
    }
    found
}

#[test]
fn every_method_of_variants_meets_the_reference() {
    let (mut random, control, mut nonzero) =
        (fastrand::Rng::with_seed(17), Control::new().with_threads(1), BTreeMap::new());
    let kernels = kernels("every_method_of_variants_meets_the_reference");
    for round in 0..1000 {
        let symmetry = if round % 3 == 0 { Symmetry::HalfTurn } else { Symmetry::None };
        let place =
            [Place::Full, Place::Full, Place::Any, Place::Exactly(random.u32(..6))][random.usize(..4)];
        let [toroidal, knights, semi] = [4, 5, 3].map(|odds| random.u8(..odds) == 0);
        let largest = if symmetry == Symmetry::HalfTurn && place == Place::Full { 11 } else { 7 };
        let height = random.u32(1..=largest);
        let width = if random.u8(..3) == 0 { random.u32(1..=7) } else { height };
        let rules = Rules { toroidal, knights, semi, symmetry, place, ..Rules::CLASSIC };
        let mut puzzle = Puzzle::new(height, width, rules).unwrap();
        if random.bool() {
            let mut square = || Square::new(random.u32(..height), random.u32(..width));
            (0..round % 4).for_each(|_| puzzle.block(square()).unwrap());
            (0..round % 5 / 3).for_each(|_| puzzle.give_queen(square()).unwrap());
        }
        let expected = reference(&puzzle, &mut Vec::new(), 0);
        let Ok(residual) = Residual::of(&puzzle, &control).unwrap() else {
            assert_eq!(expected, 0, "{puzzle:?}");
            continue;
        };
        let mut model = Model::new(&residual);
        model.quotas = Some(Quotas::new(&residual, &model.orbits));
        let learnt =
            Search::new(&model, Kernel::Scalar, &control).unwrap().run(&Node::root(&model), Task::default());
        assert_eq!(learnt.unwrap().map(u128::from), Some(expected), "the search that learns: {puzzle:?}");
        for method in Method::ALL.into_iter().filter(|method| method.can_count(&residual)) {
            for &kernel in &kernels {
                let job = Job::silent(kernel, &control);
                assert_eq!(
                    method.count(&residual, job).unwrap(),
                    expected,
                    "{method:?} on {kernel}: {puzzle:?}"
                );
            }
            if method == Method::Partial {
                let colours = Colours::of(&residual, &Model::new(&residual)).unwrap();
                let fixed_rows = round % (colours.rows.len() + 1);
                let summed_rows = round / 8 % (colours.rows.len() - fixed_rows + 1);
                let sliced_rows = round / 3 % (colours.rows.len() - fixed_rows - summed_rows + 1);
                let cut = partial::Cut { summed_rows, fixed_rows, sliced_rows, most_tallied: 5 };
                let job = Job::silent(Kernel::Scalar, &control);
                assert_eq!(partial::count_in_passes(&colours, cut, job).unwrap(), expected, "{puzzle:?}");
            }
            *nonzero.entry(format!("{method:?}")).or_insert(0) += u32::from(expected > 0);
        }
    }
    assert!(nonzero.len() == Method::ALL.len() && nonzero.values().all(|&count| count >= 5), "{nonzero:?}");
}

/// These have more options than a leaf holds, and more rows than a unit.
#[test]
fn methods_agree_with_the_search_on_larger_boards() {
    let control = Control::new();
    let job = Job::silent(Kernel::best(), &control);
    let half_turn = Rules { symmetry: Symmetry::HalfTurn, ..Rules::CLASSIC };
    let named = |names: &str, place| Rules { place, ..names.parse().unwrap() };
    for (method, height, width, rules, blocked) in [
        (Method::HalfTurn, 18, 18, half_turn, 9),
        (Method::HalfTurn, 17, 17, half_turn, 5),
        (Method::Sweep, 16, 16, named("super", Place::Full), 40),
        (Method::Sweep, 20, 6, named("super,semi", Place::Full), 30),
        (Method::Partial, 11, 13, named("classic", Place::Exactly(5)), 7),
        (Method::Partial, 20, 19, named("classic", Place::Exactly(3)), 30),
        (Method::Semi, 11, 11, named("semi", Place::Full), 12),
        (Method::Torus, 12, 12, named("toroidal", Place::Exactly(9)), 0),
        (Method::Torus, 13, 13, named("toroidal,super", Place::Full), 0),
    ] {
        let (mut puzzle, mut random) =
            (Puzzle::new(height, width, rules).unwrap(), fastrand::Rng::with_seed(5));
        (0..blocked)
            .for_each(|_| puzzle.block(Square::new(random.u32(..height), random.u32(..width))).unwrap());
        let residual = Residual::of(&puzzle, &control).unwrap().ok().unwrap();
        let expected = Method::Search.count(&residual, job).unwrap();
        assert!(expected > 0 && method.can_count(&residual), "{puzzle}");
        assert_eq!(method.count(&residual, job).unwrap(), expected, "{puzzle}");
        if method == Method::Semi {
            assert_eq!(semi::count_in_units(&residual, 5, job).unwrap(), expected);
        }
    }
}
