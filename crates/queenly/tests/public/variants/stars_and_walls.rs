//! Star Battle, walls, and as many queens as fit, on boards past the reach of the reference and through the program.

use queenly::count::Counter;
use queenly::write::{Format, Writer};
use queenly::{Control, Puzzle, Rules, Selection, Square};

use super::reference::{Case, random_regions};
use crate::common::{queenly, queenly_reading};

const TWO_STARS: &str = "regions/two-stars-9.txt --stars 2";

/// Places two stars in each row in turn. `taken` has the stars of each column, and then of each region.
fn count_by_rows(rows: &[Vec<u8>], taken: &mut [u8], above: u32) -> u128 {
    let Some((row, below)) = rows.split_first() else { return 1 };
    let (size, mut count) = (row.len(), 0);
    for (left, right) in (0..size).flat_map(|left| (left + 2..size).map(move |right| (left, right))) {
        let stars = 1 << left | 1 << right;
        let groups = [left, right, size + usize::from(row[left]), size + usize::from(row[right])];
        groups.iter().for_each(|&group| taken[group] += 1);
        if stars & (above | above << 1 | above >> 1) == 0 && groups.iter().all(|&group| taken[group] <= 2) {
            count += count_by_rows(below, taken, stars);
        }
        groups.iter().for_each(|&group| taken[group] -= 1);
    }
    count
}

#[test]
fn two_stars_meet_a_count_by_rows() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(6), Vec::new());
    let rules = "regions".parse::<Rules>().unwrap().with_stars(2).unwrap();
    // Rows as regions leave the most solutions, and squares moved among them ever fewer.
    let mut boards: Vec<Vec<Vec<u8>>> = (0..2).map(|_| random_regions(10, &mut random)).collect();
    for moved in [0, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 120] {
        let mut rows: Vec<Vec<u8>> = (0..10).map(|row| vec![row; 10]).collect();
        (0..moved).for_each(|_| rows[random.usize(..10)][random.usize(1..10)] = random.u8(..10));
        boards.push(rows);
    }
    for rows in boards {
        let expected = count_by_rows(&rows, &mut [0; 20], 0);
        let variant = Case::empty(10, 10, rules, Some(rows)).variant();
        assert_eq!(Counter::new(&variant).count().unwrap(), expected, "{variant:?}");
        if expected < 30_000 {
            let boards = variant.list(Selection::InOrder, &Control::new()).unwrap();
            let listed: Vec<Vec<Square>> = boards.map(|board| board.unwrap().queens().collect()).collect();
            assert!(listed.len() as u128 == expected && listed.is_sorted_by(|one, next| one < next));
        }
        counts.push(expected);
    }
    assert!(counts.contains(&0) && counts.iter().filter(|&&count| count > 1000).count() > 3, "{counts:?}");
}

#[test]
fn the_program_solves_checks_and_draws_star_battle() {
    let grid = queenly(&format!("solve {TWO_STARS}")).answer();
    assert!(grid.lines().take(9).all(|row| row.matches('Q').count() == 2), "{grid}");
    assert_eq!(queenly(&format!("count {TWO_STARS}")).answer(), "1\n");
    assert!(queenly(&format!("list {TWO_STARS} --json")).answer().starts_with("[[0,3],[0,5],[1,1],"));
    queenly_reading(&format!("check --all --problem {TWO_STARS}"), &grid).answer();
    queenly_reading("check --stars 2", &grid).answer();

    let wrong = grid.replacen("...Q.Q...", "Q..QQ....", 1);
    let run = queenly_reading(&format!("check --problem {TWO_STARS}"), &wrong);
    for fault in [
        "(1,4) and (1,5) touch",
        "row 1 has 3 queens, and takes 2",
        "column 6 has 1 queen,",
        "region A has 3",
    ] {
        assert!(run.code == 1 && run.stdout.contains(fault), "{fault}: {}", run.stdout);
    }
    let picture = queenly_reading(&format!("check --problem {TWO_STARS} --format svg"), &wrong).stdout;
    assert!(picture.matches("class=\"region\"").count() == 9 && picture.contains("touch</title>"));

    let both = queenly("list 8 --stars 2").answer();
    let run = queenly_reading("check --problem 8 --stars 2 --all", both.split("\n\n").next().unwrap());
    assert!(run.code == 1 && run.stdout.contains("missing: (1,5) (1,7) (2,1)"), "{}", run.stdout);
}

#[test]
fn a_wall_stops_attacks_in_verdicts_and_pictures() {
    let (problem, board) = ("--problem 3 --place 2 --wall 1,2", "Q.Q\n...\n...\n");
    queenly_reading(&format!("check {problem}"), board).answer();
    let picture = queenly_reading(&format!("check {problem} --format svg"), board).answer();
    assert!(picture.contains("class=\"walls\"") && !picture.contains("class=\"attack\""));
    let around = queenly_reading(&format!("check {problem} --rules toroidal --format svg"), board);
    assert!(around.code == 1 && around.stdout.matches("class=\"attack\"").count() == 1, "{}", around.stdout);
    let run = queenly_reading(&format!("check {problem}"), ".Q.\n...\nQ..\n");
    assert!(run.stdout.contains("1 queen on a blocked square or a wall: (1,2)"), "{}", run.stdout);
}

#[test]
fn the_most_queens_are_found_and_demanded() {
    let run = queenly("count 3 --place most");
    assert!(run.stdout == "8\n" && run.stderr.contains("fit: 2"), "{}", run.stderr);
    assert_eq!(queenly("count 8 --place most --unique").answer(), "12\n");
    assert_eq!(queenly("solve 8 --wall 4,4 --place most --format grid").answer().matches('Q').count(), 9);
    queenly_reading("check --problem 3 --place most", "Q..\n..Q\n...\n").answer();
    for problem in ["--problem 3", ""] {
        let run = queenly_reading(&format!("check {problem} --place most"), "...\n.Q.\n...\n");
        assert!(run.code == 1 && run.stdout.contains("asks for 2 queens"), "{}", run.stdout);
    }
}

/// So many queens would take the recursive search too deep.
#[test]
fn a_large_board_of_many_walls_is_filled() {
    let mut rules = Rules::CLASSIC;
    rules.place = "most".parse().unwrap();
    let squares = (0..128).flat_map(|row| (0..128).map(move |column| Square::new(row, column)));
    let walls = squares.filter(|square| square.row % 2 == 1 || square.column % 4 == 3);
    let variant = Puzzle::new(128, 128, rules).unwrap().with_walls(walls).unwrap();
    assert_eq!(variant.settled(&Control::new()).unwrap().unwrap().queens_wanted(), Some(64 * 32));
}

#[test]
fn a_written_puzzle_states_its_stars_and_walls() {
    let written = |variant: &Puzzle, format| {
        let mut text = Vec::new();
        let mut writer = Writer::new(&mut text, format);
        writer.puzzle(variant).and_then(|()| writer.finish()).map(|()| String::from_utf8(text).unwrap())
    };
    let walled = Puzzle::new(2, 3, Rules::CLASSIC).unwrap().with_walls([Square::new(0, 1)]).unwrap();
    assert_eq!(written(&walled, Format::Grid).unwrap(), "walls: W\n.W.\n...\n\n");
    assert_eq!(
        written(&walled, Format::Json).unwrap(),
        "{\"height\": 2, \"width\": 3, \"walls\": [[0,1]]}\n"
    );
    assert!(
        written(&walled, Format::Svg).unwrap().contains("A wall ends")
            && written(&walled, Format::Stars).is_err()
    );

    let rules = "regions".parse::<Rules>().unwrap().with_stars(2).unwrap();
    let holed = Case::empty(2, 2, rules, Some(vec![vec![0, u8::MAX], vec![1, 1]])).variant();
    assert_eq!(written(&holed, Format::Grid).unwrap(), "stars: 2\nA#\nBB\n\n");
    assert_eq!(
        written(&holed, Format::Json).unwrap(),
        "{\"n\": 2, \"stars\": 2, \"regions\": [[0,null], [1,1]]}\n"
    );
    assert!(written(&holed, Format::Svg).unwrap().contains("Have 2 queens in each row, column and region."));
}

#[test]
fn what_has_no_meaning_with_stars_or_walls_says_why() {
    for (arguments, cause) in [
        ("count 8 --stars 0", "goes from 1 to 32"),
        ("count 8 --stars 2 --rules toroidal", "do not combine"),
        ("count 8 --stars 2 --wall 1,1", "block the square instead"),
        ("solve 200 --stars 2", "goes up to 128"),
        ("solve 200 --wall 1,1", "goes up to 128"),
        ("solve 8 --wall 9,1", "off the board"),
        ("list 8 --stars 2 --format columns", "a row can hold several"),
        ("solve 8 --wall 2,2 --explain", "no walls"),
    ] {
        queenly(arguments).assert_refused(cause);
    }
    for (arguments, reason) in [
        ("8 --wall 2,2 --queen 2,2", "stands on a wall"),
        ("9 --stars 2 --queen 1,1 --queen 1,3 --queen 1,5", "row 1 has 3 queens"),
        ("8 --wall 2,2 --place 10", "the room in the rows (9)"),
    ] {
        let run = queenly(&format!("solve {arguments}"));
        assert!(run.code == 1 && run.stderr.contains(reason), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_title_states_the_stars_without_a_note() {
    let run = queenly("count saved/two-stars-title.txt");
    assert_eq!((&run.stdout[..], &run.stderr[..]), ("1\n", ""));
}

#[test]
fn show_keeps_the_regions_and_walls_that_could_pass_for_boards() {
    for (text, shown) in [
        (r#"{"regions": [[0,0,1,1], [0,2,2,1], [3,3,2,1], [3,3,3,1]]}"#, "AABB\nACCB\nDDCB\nDDDB\n\n"),
        ("0 0 1 1\n0 2 2 1\n3 3 2 1\n3 3 3 1\n", "AABB\nACCB\nDDCB\nDDDB\n\n"),
        (r#"{"n": 3, "walls": [[0,1]], "queens": [[0,0]]}"#, "walls: W\nQW.\n...\n...\n\n"),
        ("1 1 2 4\n3 4 1 2\n2 3 4 1\n4 2 1 3\n", "1 1 2 4\n3 4 1 2\n2 3 4 1\n4 2 1 3\n"),
    ] {
        assert_eq!(queenly_reading("show", text).answer(), shown, "{text}");
    }
}
