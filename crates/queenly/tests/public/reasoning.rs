//! Steps, ratings and hints on boards of regions, against a list of every solution.

use std::collections::BTreeSet;

use fastrand::Rng;
use queenly::generate::Recipe;
use queenly::reasoning::{Difficulty, Hint, Step};
use queenly::write::Language;
use queenly::{Control, Puzzle, Regions, Rules, Square};
use serde_json::Value;

use crate::common::{queenly, queenly_reading};

type Rows = Vec<Vec<u8>>;

/// Every way to fill the rows and columns of a board without regions.
fn placements(size: u32, stars: u32) -> Vec<Vec<Square>> {
    let mut all = vec![Vec::<Square>::new()];
    for queen in 0..size * stars {
        let longer = |queens: &Vec<Square>| {
            let fits = |new: &Square| {
                queens.iter().filter(|old| old.column == new.column).count() < stars as usize
                    && queens
                        .iter()
                        .all(|old| old < new && (new.row - old.row).max(old.column.abs_diff(new.column)) > 1)
            };
            let row = (0..size).map(|column| Square::new(queen / stars, column));
            Vec::from_iter(row.filter(fits).map(|new| [&queens[..], &[new]].concat()))
        };
        all = all.iter().flat_map(longer).collect();
    }
    all
}

fn puzzle_of(rows: &Rows, stars: u32) -> Puzzle {
    Puzzle::from(Regions::new(rows).unwrap()).with_rules(Rules::CLASSIC.with_stars(stars).unwrap()).unwrap()
}

/// A board of each level, and some that differ from it in a few squares, and so have any number of solutions.
fn boards(size: u32, stars: u32, variations: usize) -> Vec<Rows> {
    let (mut recipe, mut random, mut boards) = (Recipe::new(size), Rng::with_seed(5), Vec::new());
    (recipe.rules.regions, recipe.rules.stars) = (true, stars);
    for level in 1..=4 {
        recipe.level = Some(level);
        let made = recipe.puzzles(1, &Control::new().with_threads(1)).unwrap().next().unwrap().unwrap();
        let rows: Rows = made.puzzle.regions().unwrap().rows().map(Vec::from).collect();
        boards.push(rows.clone());
        for _ in 0..variations {
            let mut rows = rows.clone();
            for _ in 0..random.u32(1..30) {
                let [one, other] = [(); 2].map(|()| random.u32(1..size) as usize);
                let ((row, column), from) = if random.bool() {
                    ((one, other), rows[one - 1][other])
                } else {
                    ((one - 1, other - 1), rows[one - 1][other])
                };
                rows[row][column] = from;
            }
            boards.extend(Regions::new(&rows).is_ok().then_some(rows));
        }
    }
    boards
}

/// A space parts a letter or digit from a Chinese character, and none starts a clause.
fn is_well_spaced(words: &str) -> bool {
    let characters = Vec::from_iter("。".chars().chain(words.chars()));
    characters.windows(2).all(|pair| match *pair {
        ['一'..='鿿', other] | [other, '一'..='鿿'] => !other.is_ascii_alphanumeric(),
        [before, ' '] => !"，。： ".contains(before),
        _ => true,
    })
}

#[test]
fn every_step_holds_in_every_solution_and_images_have_the_same_score() {
    let (control, mut kinds) = (Control::new().with_threads(1), BTreeSet::new());
    for (size, stars) in [(8, 1), (9, 2)] {
        let placements = placements(size, stars);
        for mut rows in boards(size, stars, 25) {
            let fills_regions = |queens: &&Vec<Square>| {
                let mut counts = vec![0; size as usize];
                queens
                    .iter()
                    .for_each(|at| counts[usize::from(rows[at.row as usize][at.column as usize])] += 1);
                counts.iter().all(|&count| count == stars)
            };
            let mut solutions = Vec::from_iter(placements.iter().filter(fills_regions));
            let explanation = puzzle_of(&rows, stars).explain(&control).unwrap();
            assert_eq!(explanation.outcome.is_ok(), !solutions.is_empty(), "{rows:?}");
            assert_eq!(explanation.rated().is_some(), solutions.len() < 2, "{rows:?}");
            for step in &explanation.steps {
                let holds =
                    |solution: &&Vec<Square>| step.queen().is_none_or(|queen| solution.contains(&queen));
                assert!(
                    !solutions.iter().copied().flatten().any(|queen| step.struck().contains(queen)),
                    "{step} {rows:?}"
                );
                assert!(
                    matches!(step, Step::Choice { .. }) || solutions.iter().all(holds),
                    "{step} {rows:?}"
                );
                let chinese = step.words(Language::Chinese);
                assert!(!chinese.contains("queen") && is_well_spaced(&chinese), "{chinese}");
                if let Step::Counting { own, needs, theirs, is_inside: false, least, .. } = step {
                    assert_eq!(own - least, needs - theirs, "{step}");
                    let premise = match needs - theirs {
                        0 => format!("none there, and the {own} that"),
                        most => format!("at most {most} of the {own} that"),
                    };
                    assert!(
                        step.to_string().contains(&premise) && step.to_string().contains(" outside "),
                        "{step}"
                    );
                    assert!(
                        chinese.contains(&format!("还需要的 {own} 个")) && chinese.contains("之外"),
                        "{chinese}"
                    );
                    kinds.insert("\"outside\"".to_owned());
                }
                solutions.retain(holds);
                kinds.insert(serde_json::from_str::<Value>(&step.to_json()).unwrap()["kind"].to_string());
            }
            let grade = explanation.grade;
            assert_eq!(grade.level() == 5, grade.difficulty() == Difficulty::Hard, "{rows:?}");
            // A transposition, then a reflection, then other numbers for the regions.
            for image in 0..3 {
                let last = size as usize - 1;
                let square = |row: usize, column: usize| {
                    [rows[column][row], rows[last - row][column], last as u8 - rows[row][column]][image]
                };
                rows = (0..=last).map(|row| (0..=last).map(|column| square(row, column)).collect()).collect();
                assert_eq!(
                    puzzle_of(&rows, stars).explain(&control).unwrap().grade.score(),
                    grade.score(),
                    "{rows:?}"
                );
            }
        }
    }
    for kind in [
        "forced",
        "covering",
        "confined",
        "blocks",
        "counting",
        "outside",
        "trial",
        "choice",
        "contradiction",
    ] {
        assert!(kinds.contains(&format!("{kind:?}")), "no {kind} in {kinds:?}");
    }
}

#[test]
fn hints_lead_to_the_solution_never_repeat_and_name_a_mistake() {
    let control = Control::new().with_threads(1);
    for (size, stars) in [(8, 1), (9, 2)] {
        let (mut told, mut explained) = (0, 0);
        for rows in boards(size, stars, 0) {
            let puzzle = puzzle_of(&rows, stars);
            let explanation = puzzle.explain(&control).unwrap();
            let solution = Vec::from_iter(explanation.outcome.unwrap().queens());
            let hint =
                |moves: &[Square], marks: &[Square]| puzzle.hint_with_marks(moves, marks, &control).unwrap();
            let (mut moves, mut marks) = (Vec::new(), Vec::new());
            while moves.len() < solution.len() {
                let advice = hint(&moves, &marks);
                let Hint::Place { square, .. } = advice.hint else { panic!("{advice:?}") };
                assert!(solution.contains(&square) && !moves.contains(&square));
                assert_eq!(advice.steps.last().and_then(Step::queen), Some(square));
                for step in &advice.steps[..advice.steps.len() - 1] {
                    let is_news = |struck| !marks.contains(struck) && !solution.contains(struck);
                    assert!(!step.struck().is_empty() && step.struck().iter().all(is_news), "{step}");
                    marks.extend(step.struck());
                }
                told += if moves.is_empty() { advice.steps.len() } else { 0 };
                moves.push(square);
            }
            explained += 1 + explanation.steps.iter().position(|step| step.queen().is_some()).unwrap();
            assert_eq!(hint(&moves, &marks).hint, Hint::Solved);

            let (right, wrong) = (solution[3], marks[0]);
            assert_eq!(
                hint(&[wrong, solution[0]], &[]).hint,
                Hint::Remove { square: wrong, is_enough: true }
            );
            assert_eq!(hint(&[], &[right, wrong]).hint, Hint::Unblock { square: right, is_enough: true });
            assert_eq!(hint(&[wrong], &[right]).hint, Hint::Remove { square: wrong, is_enough: false });
            let mut pictured = puzzle.clone();
            pictured.give_queen(wrong).unwrap();
            assert_eq!(
                pictured.hint(&[], &control).unwrap().hint,
                Hint::Remove { square: wrong, is_enough: true }
            );
        }
        assert!(told < explained, "{told} steps in hints, and {explained} up to the first queens");
    }
}

#[test]
fn the_program_gives_hints_and_speaks_chinese() {
    let json = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    let wrong = queenly("solve 4 --hint --queen 1,1");
    assert!(wrong.code == 1 && wrong.stdout.starts_with("The queen on (1,1) is wrong."), "{}", wrong.stdout);
    assert!(
        queenly("solve 4 --hint --queen 1,2 --block 2,4").stdout.starts_with("The cross on (2,4) is wrong.")
    );
    assert!(queenly("solve 4 --hint --queen 1,2 --lang zh").answer().ends_with("把皇后放在 (2,4)。\n"));
    assert_eq!(
        json(queenly("solve 4 --hint --queen 1,2 --json").answer())["square"],
        serde_json::json!([1, 3])
    );
    queenly("solve 4-5 --hint").assert_refused("one size");
    queenly("solve 8 --hint --place any").assert_refused("a number of queens");
    let reason = "给定的皇后 (1,1) 和 (2,2) 在同一对角线";
    assert!(queenly("solve 4 --explain --lang zh --queen 1,1/2,2").stderr.contains(reason));
    assert_eq!(json(queenly("solve 4 --explain --lang zh --queen 1,1/2,2 --json").stdout)["reason"], reason);
    assert!(queenly("solve 3 --hint --lang zh").stdout.starts_with("此题无解：完整的搜索"));

    let set = queenly("puzzle 6 --count 2 --seed 1 --json").answer();
    let id = format!("--id {}", json(set.lines().next().unwrap().into())["id"].as_str().unwrap());
    queenly_reading("solve --hint", &set).assert_refused(&id);
    queenly_reading(&format!("solve --hint {id}"), &set).answer();

    let record = queenly("puzzle 9 --stars 2 --seed 1 --json").answer();
    let explained = json(queenly_reading("solve --explain --json --lang zh", &record).answer());
    for key in ["solution", "difficulty", "level", "score"] {
        assert!(!explained[key].is_null() && explained[key] == json(record.clone())[key], "{key}");
    }
    assert!(explained["steps"][0]["words"].as_str().unwrap().ends_with('。'));
}

#[test]
fn the_options_that_a_hint_names_lead_on_without_a_repeated_step() {
    let board = queenly("puzzle 8 --rules regions --level 4 --seed 1 --json").answer();
    let (mut command, mut told) = ("solve --hint".to_owned(), BTreeSet::new());
    for _ in 0..8 {
        let run = queenly_reading(&command, &board);
        command = format!("{command} {}", run.stderr.split_once("for the next hint, add: ").unwrap().1);
        for line in run.answer().lines().filter(|line| line.ends_with('.')) {
            let step = line.split_once(". ").map_or(line, |(_, step)| step);
            assert!(told.insert(step.to_owned()), "{step}");
        }
    }
    assert!(
        command.contains('/')
            && queenly_reading(&command, &board).answer().ends_with("The board is complete.\n")
    );
}
