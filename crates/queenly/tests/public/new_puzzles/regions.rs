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
        ("--year 0", "from 1 to 9999"),
        ("--year 2027 --count 3", "cannot be used with"),
    ] {
        queenly(&format!("puzzle {arguments}")).assert_refused(cause);
    }
    let run = queenly("puzzle 7 --stars 2");
    assert!(run.code == 1 && run.stderr.contains("no puzzle"), "{}", run.stderr);
}
