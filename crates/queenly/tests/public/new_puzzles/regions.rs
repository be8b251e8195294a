//! New boards of regions: their levels, stars and symmetry, and a year of them.

use std::collections::BTreeSet;

use queenly::count::Counter;
use queenly::generate::Recipe;
use queenly::{Control, Symmetry};
use serde_json::Value;

use crate::common::{queenly, queenly_reading};
use crate::sets::is_connected;

#[test]
fn a_board_has_one_solution_its_level_and_its_symmetry_and_gives_nothing_away() {
    let control = Control::new();
    for (size, stars, level, symmetry) in [
        (7, 1, 1, Symmetry::HalfTurn),
        (8, 1, 3, Symmetry::HalfTurn),
        (9, 1, 2, Symmetry::QuarterTurn),
        (8, 1, 5, Symmetry::None),
        (9, 2, 2, Symmetry::HalfTurn),
        (10, 2, 3, Symmetry::None),
        (14, 3, 1, Symmetry::None),
    ] {
        let mut recipe = Recipe::new(size);
        (recipe.rules.regions, recipe.rules.stars) = (true, stars);
        (recipe.level, recipe.symmetry) = (Some(level), symmetry);
        let made = recipe.puzzles(2, &control).unwrap().next().unwrap().unwrap();
        assert_eq!(Counter::new(&made.puzzle).count().unwrap(), 1, "{recipe:?}");
        let explanation = made.puzzle.explain(&control).unwrap();
        assert_eq!((explanation.grade, explanation.outcome.ok()), (made.grade, made.solution));
        assert_eq!((made.grade.level(), made.grade.searches, made.grade.trials > 0), (level, 0, level == 5));

        let rows = Vec::from_iter(made.puzzle.regions().unwrap().rows().map(Vec::from));
        for region in 0..size as u8 {
            let squares = rows.iter().flatten().filter(|&&other| other == region).count() as u32;
            assert!(
                is_connected(&rows, region) && (2 * stars..=size * size * 45 / 100).contains(&squares),
                "{rows:?}"
            );
        }
        let last = size as usize - 1;
        let with_image = |(row, column): (usize, usize)| match symmetry {
            Symmetry::HalfTurn => (rows[row][column], rows[last - row][last - column]),
            Symmetry::QuarterTurn => (rows[row][column], rows[column][last - row]),
            _ => (rows[row][column], 0),
        };
        let squares = (0..=last).flat_map(|row| (0..=last).map(move |column| (row, column)));
        assert_eq!(BTreeSet::from_iter(squares.map(with_image)).len(), size as usize, "{rows:?}");
    }
}

#[test]
fn a_year_grows_through_each_week() {
    let mut recipe = Recipe::new(7);
    recipe.rules.regions = true;
    let control = Control::new();
    // It begins on a Friday.
    let days =
        recipe.year(2027, 7..=9, 1, &control).unwrap().take(10).collect::<Result<Vec<_>, _>>().unwrap();
    let week = days[3..].iter().map(|day| (day.graded.puzzle.size(), day.graded.grade.level()));
    assert!(week.eq([(7, 1), (7, 2), (8, 2), (8, 3), (8, 3), (9, 4), (9, 4)]));
    assert_eq!(BTreeSet::from_iter(days.iter().map(|day| day.graded.puzzle.id())).len(), 10);
    let line = days[3].to_json().unwrap();
    let record: Value = serde_json::from_str(&line).unwrap();
    assert!(record["date"] == "2027-01-04" && record["weekday"] == "Monday" && record["level"] == 1);
    assert_eq!(queenly_reading("count", line).answer(), "1\n");
}

#[test]
fn a_board_that_cannot_be_made_says_why() {
    for (arguments, cause) in [
        ("8 --level 6", "from 1 to 5"),
        ("8 --level 5 --difficulty medium", "disagree"),
        ("10 --stars 2 --difficulty easy", "ask for level 1"),
        ("10 --stars 0", "from 1 to"),
        ("9 --symmetry mirror", "second solution"),
        ("10 --symmetry quarter-turn", "multiple of 4"),
        ("5 --rules regions --level 4", "level 4 a size of at least 6"),
        ("5 --level 4", "level 4 a size of at least 6"),
        ("--symmetry half-turn", "name a board size"),
        ("8 --symmetry 180", "no symmetry"),
        (
            "7-11 --year 2027 --stars 2",
            "Monday would have size 7, but a board of size 7 has no room for 2 queens",
        ),
        ("7-11 --year 2027 --stars 2", "try sizes 9-11"),
        ("3-9 --year 2027 --symmetry", "Monday would have size 3"),
        ("4-5 --year 2027", "Saturday would have size 5"),
        ("8-11 --year 2027 --symmetry quarter-turn", "multiple of 4, or one more: try sizes 12-13"),
        ("--year 2027 --stars 5", "up to 4 stars"),
        ("--year 0", "from 1 to 9999"),
        ("--year 2027 --count 3", "cannot be used with"),
    ] {
        queenly(&format!("puzzle {arguments}")).assert_refused(cause);
    }
    for arguments in ["7 --stars 2", "3 --symmetry", "19 --stars 5"] {
        let run = queenly(&format!("puzzle {arguments}"));
        assert!(run.code == 1 && run.stderr.contains("with no two touching"), "{}", run.stderr);
    }
}

#[test]
fn a_size_may_follow_the_symmetry() {
    assert_eq!(
        queenly("puzzle --symmetry 7 --seed 1").answer(),
        queenly("puzzle 7 --symmetry --seed 1").answer()
    );
}

#[test]
fn the_usual_sizes_of_a_year_have_boards() {
    for stars in 1..=4 {
        for symmetry in [Symmetry::None, Symmetry::HalfTurn, Symmetry::QuarterTurn] {
            let mut recipe = Recipe::new(1);
            (recipe.rules.regions, recipe.rules.stars, recipe.symmetry) = (true, stars, symmetry);
            let year = recipe.year(2027, recipe.sizes_of_a_week().unwrap(), 1, &Control::new());
            assert_eq!(year.err().map(|error| error.to_string()), None, "{recipe:?}");
        }
    }
}

#[test]
fn from_level_3_no_region_fixes_a_star_by_its_shape() {
    let mut recipe = Recipe::new(10);
    (recipe.rules.regions, recipe.rules.stars, recipe.level) = (true, 2, Some(3));
    for made in recipe.puzzles(3, &Control::new()).unwrap().take(6) {
        let rows = Vec::from_iter(made.unwrap().puzzle.regions().unwrap().rows().map(Vec::from));
        for region in 0..10 {
            let squares = (0..100_usize).map(|at| (at / 10, at % 10)).filter(|at| rows[at.0][at.1] == region);
            let pairs = squares.clone().flat_map(|one| squares.clone().map(move |other| [one, other]));
            let apart = pairs.filter(|[one, other]| one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) > 1);
            assert!(
                squares.clone().all(|square| apart.clone().any(|pair| !pair.contains(&square))),
                "{rows:?}"
            );
        }
    }
}
