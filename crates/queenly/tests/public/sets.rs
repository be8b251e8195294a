//! Sets of puzzles, their grades and their steps, against the plain reference of the variants.

use std::collections::BTreeSet;

use queenly::generate::{Clues, Graded, Recipe};
use queenly::read::ReadOptions;
use queenly::reasoning::{Difficulty, Hint, Step};
use queenly::{Control, Puzzle, Rules, Square};

use crate::common::{queenly, queenly_reading};
use crate::variants::reference::{Case, Queens, cases};

fn pairs(squares: impl Iterator<Item = Square>) -> Queens {
    squares.map(|square| (square.row.into(), square.column.into())).collect()
}

fn case_of(puzzle: &Puzzle) -> Case {
    let (size, regions) = (
        puzzle.height().into(),
        puzzle.regions().map(|regions| regions.rows().map(<[u8]>::to_vec).collect()),
    );
    Case {
        height: size,
        width: size,
        rules: puzzle.rules(),
        regions,
        given: pairs(puzzle.queens()),
        walls: Vec::new(),
        blocked: pairs(puzzle.blocks()),
    }
}

fn make(recipe: &Recipe, count: usize) -> Vec<Graded> {
    recipe.puzzles(3, &Control::new()).unwrap().take(count).collect::<Result<_, _>>().unwrap()
}

/// The grade by the scale's definition: each rule is applied wherever it can be, on every set of groups.
fn reference_grade(case: &Case) -> Difficulty {
    let size = case.height;
    let all = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let is_attacked = |square| case.given.iter().any(|&queen| queen != square && case.attacks(queen, square));
    let mut open: Queens =
        all.filter(|square| !case.blocked.contains(square) && !is_attacked(*square)).collect();
    let kinds = if case.regions.is_some() { 3 } else { 2 };
    let number = |kind, (row, column): (i64, i64)| match (kind, &case.regions) {
        (2, Some(rows)) => rows[row as usize][column as usize].into(),
        _ => [row, column][kind],
    };
    for difficulty in [Difficulty::Easy, Difficulty::Medium] {
        let mut before = 0;
        while std::mem::replace(&mut before, open.len()) != open.len() {
            for (kind, set) in (0..kinds).flat_map(|kind| (1..1_u32 << size).map(move |set| (kind, set))) {
                let is_inside = |square| set >> number(kind, square) & 1 == 1;
                let inside: Queens = open.iter().copied().filter(|&square| is_inside(square)).collect();
                if set.count_ones() == 1 && (inside.len() < 2 || difficulty > Difficulty::Easy) {
                    open.retain(|&square| {
                        is_inside(square) || !inside.iter().all(|&queen| case.attacks(queen, square))
                    });
                }
                for other in (0..kinds).filter(|_| difficulty > Difficulty::Easy) {
                    let within: BTreeSet<i64> = inside.iter().map(|&square| number(other, square)).collect();
                    match within.len().cmp(&(set.count_ones() as usize)) {
                        std::cmp::Ordering::Less => open.clear(),
                        std::cmp::Ordering::Equal => open
                            .retain(|&square| is_inside(square) || !within.contains(&number(other, square))),
                        std::cmp::Ordering::Greater => {}
                    }
                }
            }
        }
        if open.len() <= size as usize {
            return difficulty;
        }
    }
    Difficulty::Hard
}

pub(crate) fn is_connected(rows: &[Vec<u8>], region: u8) -> bool {
    let size = rows.len();
    let mut left: Vec<_> =
        (0..size * size).map(|at| (at / size, at % size)).filter(|at| rows[at.0][at.1] == region).collect();
    let mut reached = left.split_off(left.len() - 1);
    while let Some((row, column)) = reached.pop() {
        reached.extend(left.extract_if(.., |at| at.0.abs_diff(row) + at.1.abs_diff(column) == 1));
    }
    left.is_empty()
}

#[test]
fn every_kind_of_puzzle_has_its_one_solution_and_its_grade() {
    let difficulties = [None, Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)];
    for (rules, clues, size) in [
        ("classic", Clues::Queens, 8),
        ("classic", Clues::Blocks, 7),
        ("regions", Clues::Queens, 7),
        ("semi", Clues::Blocks, 6),
    ] {
        let mut recipe = Recipe::new(size);
        (recipe.rules, recipe.clues) = (rules.parse().unwrap(), clues);
        let mut all = case_of(&make(&recipe, 1)[0].puzzle);
        (all.given, all.blocked) = Default::default();
        let solutions = if rules == "regions" { Vec::new() } else { all.solutions() };
        for (difficulty, impossible) in
            difficulties.into_iter().flat_map(|difficulty| [(difficulty, false), (difficulty, true)])
        {
            (recipe.difficulty, recipe.impossible) = (difficulty, impossible);
            let made = make(&recipe, 3);
            assert_eq!(made.len(), 3, "{recipe:?}");
            for Graded { puzzle, solution, grade, .. } in made {
                let case = case_of(&puzzle);
                let found = match &case.regions {
                    Some(rows) => (0..size as u8)
                        .all(|region| is_connected(rows, region))
                        .then(|| case.solutions())
                        .unwrap(),
                    None => solutions.iter().filter(|queens| case.is_solved_by(queens)).cloned().collect(),
                };
                assert_eq!(
                    found,
                    Vec::from_iter(solution.as_ref().map(|board| pairs(board.queens()))),
                    "{case:?}"
                );
                assert_eq!(
                    (solution.is_none(), grade.difficulty()),
                    (impossible, reference_grade(&case)),
                    "{case:?}"
                );
                assert!(difficulty.is_none_or(|wanted| wanted == grade.difficulty()));
                assert!(grade.difficulty() > Difficulty::Easy || grade.forced > 0);
                assert_eq!(puzzle.explain(&Control::new()).unwrap().grade, grade, "{case:?}");
            }
        }
    }
}

#[test]
fn small_boards_run_out_after_just_the_puzzles_that_there_are() {
    for (size, givens, known) in
        [(1, None, 1), (3, None, 0), (6, None, 24), (7, Some(3..=4), 0), (8, None, 1908)]
    {
        let mut recipe = Recipe::new(size);
        recipe.givens = givens.clone();
        let empty = case_of(&Puzzle::new(size, size, recipe.rules).unwrap());
        let solutions = empty.solutions();
        let is_enough = |given: &Queens| {
            solutions.iter().filter(|all| given.iter().all(|queen| all.contains(queen))).count() == 1
        };
        let subsets = solutions.iter().flat_map(|all| {
            (0..1 << size).map(|set| all.iter().copied().filter(|queen| set >> queen.0 & 1 == 1).collect())
        });
        let is_wanted = |given: &Queens| {
            let has_spare = (0..given.len()).any(|at| is_enough(&[&given[..at], &given[at + 1..]].concat()));
            let (count, range) = (given.len() as u32, givens.clone().unwrap_or(0..=size));
            range.contains(&count) && (!has_spare || givens.is_some())
        };
        let expected: BTreeSet<Queens> = subsets.filter(is_enough).filter(is_wanted).collect();
        assert!(givens.is_some() && !expected.is_empty() || expected.len() == known);

        let mut puzzles = recipe.puzzles(1, &Control::new()).unwrap();
        let made: Vec<Queens> =
            puzzles.by_ref().map(|graded| pairs(graded.unwrap().puzzle.queens())).collect();
        assert!(puzzles.is_complete() && made.len() == expected.len());
        assert_eq!(BTreeSet::from_iter(made), expected);
        recipe.unique = true;
        let classes: BTreeSet<_> =
            expected.iter().map(|given| empty.class(given, &empty.symmetries()).swap_remove(0)).collect();
        assert_eq!(make(&recipe, usize::MAX).len(), classes.len());
    }
}

#[test]
fn no_step_rules_out_a_solution_and_a_hint_ends_with_its_queen() {
    let (control, mut kinds) = (Control::new(), BTreeSet::new());
    let mut large = Recipe::new(15);
    large.difficulty = Some(Difficulty::Hard);
    let known = make(&large, 12)
        .into_iter()
        .map(|graded| (graded.puzzle, vec![pairs(graded.solution.unwrap().queens())]));
    let small = cases().into_iter().filter(|case| case.variant().explain(&control).is_ok());
    for (puzzle, mut solutions) in small.map(|case| (case.variant(), case.solutions())).chain(known) {
        let explanation = puzzle.explain(&control).unwrap();
        assert_eq!(explanation.outcome.is_ok(), !solutions.is_empty(), "{puzzle:?}");
        for step in &explanation.steps {
            let (queen, struck) = (pairs(step.queen().into_iter()), pairs(step.struck().iter().copied()));
            let holds = |solution: &Queens| queen.iter().all(|queen| solution.contains(queen));
            assert!(solutions.iter().flatten().all(|square| !struck.contains(square)), "{step} {puzzle:?}");
            assert_eq!(
                solutions.iter().all(holds),
                !matches!(step, Step::Choice { .. }),
                "{step} {puzzle:?}"
            );
            solutions.retain(holds);
            kinds.insert(
                serde_json::from_str::<serde_json::Value>(&step.to_json()).unwrap()["kind"].to_string(),
            );
        }
        let advice = puzzle.hint(&[], &control).unwrap();
        if let Hint::Place { square, .. } = advice.hint {
            assert_eq!(advice.steps.last().unwrap().queen(), Some(square));
        }
    }
    assert!(kinds.len() >= 7, "{kinds:?}");
}

#[test]
fn a_seed_gives_the_same_set_on_any_number_of_threads() {
    for kind in ["10 --count 300 --unique", "7 --count 10 --rules regions", "7 --count 9999"] {
        let [one, three] =
            [1, 3].map(|threads| queenly(&format!("puzzle {kind} --seed 9 --json --threads {threads}")));
        assert!(one.stdout == three.stdout && one.stdout.len() > 1000, "{kind}");
        assert_eq!(one.stdout.lines().collect::<BTreeSet<_>>().len(), one.stdout.lines().count());
        assert_eq!(
            (one.code == 3, one.stderr.contains("ran out")),
            (kind.contains("9999"), kind.contains("9999"))
        );
    }
}

#[test]
fn a_set_reads_back_and_its_answers_are_marked_one_by_one() {
    let folder = tempfile::tempdir().unwrap();
    let (set, key) = (folder.path().join("set"), folder.path().join("key"));
    let (set_name, key_name) = (set.display(), key.display());
    let formats = ["--format grid", "--format board", "--format json", "--json"];
    for (kind, format) in ["", "--clues blocks", "--rules regions", "--impossible"]
        .iter()
        .flat_map(|kind| formats.map(|format| (kind, format)))
    {
        std::fs::write(
            &set,
            queenly(&format!("puzzle 8 --count 4 --seed 2 {kind} {format} --key {key_name}")).answer(),
        )
        .unwrap();
        let (answers, is_impossible) = (std::fs::read_to_string(&key).unwrap(), kind.contains("impossible"));
        assert_eq!(
            queenly(&format!("count {set_name}")).answer(),
            if is_impossible { "0\n" } else { "1\n" }.repeat(4),
            "{kind} {format}"
        );
        let solved = queenly(&format!("solve {set_name}"));
        assert_eq!((solved.code, &solved.stdout), (is_impossible.into(), &answers));
        for answers in [answers, queenly(&format!("solve {set_name} {format}")).stdout] {
            assert!(
                queenly_reading(&format!("check --problem {set_name}"), answers)
                    .answer()
                    .ends_with("4 boards: all valid\n")
            );
        }
    }
    std::fs::write(&set, queenly(&format!("puzzle 8 --count 3 --seed 2 --key {key_name}")).answer()).unwrap();
    let answers = std::fs::read_to_string(&key).unwrap();
    let [first, second, third] = answers.lines().collect::<Vec<_>>()[..] else { panic!() };
    for (answers, code, words) in [
        (vec![second, first, third], 1, "3 boards: 1 valid, 2 wrong"),
        (
            vec![first, "No solution.", third],
            1,
            "board 2 (line 2): wrong: the answer says that there is no solution",
        ),
        (vec![&format!("1. {first}"), "2.", &format!("3) {third}")], 1, "2 answers for 3 puzzles: 2 valid"),
        (vec!["Puzzle 2", second, "", "**3.**", third], 1, "2 answers for 3 puzzles: 2 valid"),
        (vec![&format!("2. {second}"), &format!("1. {first}")], 1, "2 answers for 3 puzzles: 2 valid"),
        (vec![first], 1, "1 answer for 3 puzzles: 1 valid, 0 wrong, 2 missing"),
        (vec![first, second, third, first], 2, "there are only 3 puzzles"),
    ] {
        let run = queenly_reading(&format!("check --problem {set_name}"), answers.join("\n"));
        assert!(
            run.code == code && (run.stdout.clone() + &run.stderr).contains(words),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
    for label in [
        "Problem 3: ",
        "Problem 3:",
        "Problem 3 - ",
        "Question #3: ",
        "Exercise 3. ",
        "No. 3: ",
        "Puzzle No. 3: ",
        "**Problem 3**: ",
        "Puzzle 3 (hard): ",
        "Q3: ",
        "Q3:\n",
        "第3题：",
        "第 3 题 ",
        "题目3\n",
        "Puzzle 3\nSolution 1: ",
        "第3题\n答案1：",
    ] {
        let run = queenly_reading(&format!("check --problem {set_name}"), format!("{first}\n{label}{third}"));
        assert!(run.stdout.contains("2 valid, 0 wrong, 1 missing"), "{label}: {}{}", run.stdout, run.stderr);
    }
    let variables = |answer: &str| -> String {
        (1..).zip(answer.split(' ')).map(|(row, column)| format!("Q{row}: {column}\n")).collect()
    };
    queenly_reading(&format!("check --problem {set_name}"), [first, second, third].map(variables).join("\n"))
        .answer();
    let listed = format!("Puzzle 1:\n{first}\nPuzzle 2:\n{second}\nPuzzle 3:\n{third}\n");
    assert_eq!(queenly(&format!("list {set_name}")).answer(), listed);

    let records = queenly("puzzle 8 --count 3 --seed 2 --json").answer();
    queenly_reading(&format!("check --problem {set_name}"), &records).answer();
    assert_eq!(
        queenly_reading("count", format!("[{}]", records.trim().replace('\n', ",\n"))).answer(),
        "1\n1\n1\n"
    );
}

/// As a spreadsheet saves grids of six columns, with `empty` in the empty squares.
fn as_cells(grids: &str, separator: &str, empty: &str, gap: &str) -> String {
    let cell = |square: char| if square == '.' { empty.into() } else { square.to_string() };
    let row = |row: &str| {
        if row.is_empty() { gap.into() } else { row.chars().map(cell).collect::<Vec<_>>().join(separator) }
    };
    grids.trim().lines().map(|line| row(line) + "\n").collect()
}

fn ruled(grids: &str) -> String {
    let rule = "-".repeat(25) + "\n";
    let row = |row: &str| format!("| {} |\n{rule}", as_cells(row, " | ", " ", "").trim_end_matches('\n'));
    grids
        .trim()
        .split("\n\n")
        .map(|grid| rule.clone() + &grid.lines().map(row).collect::<String>() + "\n")
        .collect()
}

#[test]
fn a_set_as_people_save_it_has_the_same_puzzles_or_is_refused() {
    let read = |text: &str| {
        Puzzle::read_all(text.as_bytes(), ReadOptions::default(), Rules::CLASSIC).map(|read| read.0)
    };
    for (seed, clues) in (0..30).flat_map(|seed| ["queens", "blocks"].map(|clues| (seed, clues))) {
        let grids =
            queenly(&format!("puzzle 6 --count {} --clues {clues} --seed {seed}", 2 + seed % 2)).answer();
        let clean = read(&grids).unwrap();
        for text in [
            grids.replace('\n', "\r"),
            grids.replace('\n', "\r\r\n"),
            grids.replace('\n', "\n\n"),
            ruled(&grids),
            as_cells(&grids, ",", ".", ",,,,,"),
            as_cells(&grids, ",", "", ""),
            as_cells(&grids, ",", "", "---"),
            as_cells(&grids, "\t", "", "---"),
        ] {
            assert_eq!(read(&text).ok().as_ref(), Some(&clean), "{text}");
        }
        for separator in [",", ";", "\t"] {
            let text = as_cells(&grids, separator, "", &separator.repeat(5));
            assert!(read(&text).ok().is_none_or(|puzzles| puzzles == clean), "{text}");
        }
    }
    let regions = queenly("puzzle 7 --count 3 --rules regions --seed 1").answer();
    assert_eq!(read(&regions.replace('\n', "\r")).unwrap(), read(&regions).unwrap());
    queenly_reading("count --strict", format!("Set 2024\n\n{regions}")).assert_refused("--strict refuses");
    queenly_reading("count --strict", format!("Daily puzzles\n\n{regions}")).answer();
    // One puzzle may have a stray row, or be double-spaced.
    for gaps in [["", ",,,\n", "", ""], ["", ",,,\n", "", ",,,\n,,,\n,,,\n"], [",,,\n"; 4]] {
        let text: String = ["#,,,\n", ",,#,\n", ",#,,\n", ",,,#\n"]
            .iter()
            .zip(gaps)
            .flat_map(|(row, gap)| [row, gap])
            .collect();
        assert_eq!(read(&text).unwrap(), read("#...\n..#.\n.#..\n...#").unwrap());
    }
}

#[test]
fn no_puzzle_is_passed_over_beside_a_board_of_regions() {
    let regions = queenly("puzzle 9 --rules regions --seed 1").answer();
    for title in [
        "#101",
        "*----------*",
        "One queen per row\nOne queen per column\nOne queen per region\nNo two may touch",
    ] {
        assert_eq!(queenly_reading("count", format!("{title}\n{regions}")).answer(), "1\n");
    }
    let smaller = queenly("puzzle 6 --rules regions --seed 1").answer();
    assert_eq!(queenly_reading("count", [regions.trim(), &smaller].join("\n")).answer(), "1\n1\n");
    for kind in ["8", "8 --clues blocks", "5 --clues blocks"] {
        let other = queenly(&format!("puzzle {kind} --seed 1")).answer();
        for boards in [[&regions, &other], [&other, &regions]] {
            queenly_reading("count", boards.map(|board| board.trim()).join("\n"))
                .assert_refused("another board");
        }
    }
}

#[test]
fn a_damaged_set_is_refused_and_never_read_as_something_else() {
    let (grids, regions) =
        (queenly("puzzle 8 --count 4").answer(), queenly("puzzle 7 --count 3 --rules regions").answer());
    let edit = |text: &str, lines: std::ops::Range<usize>, change: fn(&str) -> String| -> String {
        text.lines()
            .enumerate()
            .map(|(at, line)| if lines.contains(&at) { change(line) } else { format!("{line}\n") })
            .collect()
    };
    for text in [
        edit(&grids, 19..20, |_| String::new()),
        edit(&grids, 3..4, |line| format!("{line}\n{line}\n")),
        edit(&regions, 9..10, |_| String::new()),
        "0 1 0 0\n0 0 0 0\n0 0 0 0\n".into(),
        ".Q..\n....\n....\n....\n\n2 4 1 3\n".into(),
    ] {
        queenly_reading("count", &text).assert_refused("line ");
    }
}

#[test]
fn sheets_have_pages_and_the_key_marks_the_given_queens() {
    let folder = tempfile::tempdir().unwrap();
    let key = folder.path().join("key.svg");
    let sheet =
        queenly(&format!("puzzle 8 --count 13 --givens 4 --format svg --key {}", key.display())).answer();
    let key = std::fs::read_to_string(key).unwrap();
    assert!(sheet.contains("height=\"891mm\"") && key.contains("height=\"594mm\""));
    let count =
        |svg: &str| ["class=\"puzzle\"", "<use ", "class=\"given\""].map(|part| svg.matches(part).count());
    assert_eq!((count(&sheet), count(&key)), ([13, 13 * 4, 0], [13, 13 * 8, 13 * 4]));
}

#[test]
fn a_recipe_without_meaning_says_why() {
    for (arguments, cause) in [
        ("puzzle 8 --count 0", "at least 1"),
        ("puzzle 8 --givens 5-3", "runs upwards"),
        ("puzzle 8 --givens 8", "at most 7"),
        ("puzzle 8 --difficulty brutal", "no difficulty"),
        ("puzzle 8 --rules regions --givens 2", "no givens"),
        ("puzzle 21 --rules regions", "goes up to 20"),
        ("puzzle 65 --count 2", "goes up to 64"),
        ("puzzle 8 --count 2 --format columns", "cannot show"),
        ("puzzle 8 --count 1001 --format svg", "up to 1000"),
        ("puzzle 8 --clues blocks --format stars", "cannot show"),
        ("solve 65 --explain", "goes up to 64"),
        ("solve 5x8 --explain", "every row and column"),
    ] {
        queenly(arguments).assert_refused(cause);
    }
}
