//! The textbook algorithms, against plain recursions and against their own rules; then `trace` and `compare`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use queenly::textbook::{Algorithm, Cause, Comparison, Options, Search, Step, Summary, Variable, plot};
use queenly::{Control, Diagonal, Error, Problem, Puzzle, Reason, Square};
use serde_json::{Value, json};

use crate::common::{queenly, queenly_reading};

const SYSTEMATIC: [Algorithm; 3] = [Algorithm::Backtracking, Algorithm::ForwardChecking, Algorithm::Mrv];
const LOCAL: [Algorithm; 4] =
    [Algorithm::MinConflicts, Algorithm::HillClimbing, Algorithm::Annealing, Algorithm::Genetic];

fn attack(a: Square, b: Square) -> bool {
    a.row == b.row || a.column == b.column || a.row.abs_diff(b.row) == a.column.abs_diff(b.column)
}

fn attacks(queens: &[Square]) -> u32 {
    (0..queens.len())
        .map(|i| queens[..i].iter().filter(|&&other| attack(other, queens[i])).count() as u32)
        .sum()
}

fn allowed(puzzle: &Puzzle, row: u32) -> Vec<Square> {
    (0..puzzle.size())
        .map(|column| Square::new(row, column))
        .filter(|&square| !puzzle.forbids(square))
        .collect()
}

fn empty_rows(puzzle: &Puzzle, queens: &[Square]) -> Vec<u32> {
    (0..puzzle.size()).filter(|&row| queens.iter().all(|queen| queen.row != row)).collect()
}

/// Every move, with the attacks counted afresh on the board that it leaves.
fn neighbours(puzzle: &Puzzle, queens: &[Square]) -> Vec<(Square, u32)> {
    let rows = empty_rows(puzzle, &puzzle.queens().collect::<Vec<_>>());
    let squares = rows.into_iter().flat_map(|row| allowed(puzzle, row));
    let cost = |square: Square| {
        let mut moved = queens.to_vec();
        moved[square.row as usize] = square;
        (square, attacks(&moved))
    };
    squares.filter(|square| !queens.contains(square)).map(cost).collect()
}

/// Empty boards, and puzzles whose given queens keep the rules. Many have no solution.
fn puzzles(count: usize) -> Vec<Puzzle> {
    let mut draws = fastrand::Rng::with_seed(20);
    let random = std::iter::repeat_with(|| {
        let size = draws.u32(1..=7);
        let mut puzzle = Puzzle::classic(size).unwrap();
        for _ in 0..draws.u32(..2 * size) {
            let square = Square::new(draws.u32(..size), draws.u32(..size));
            match draws.u32(..8) {
                0 | 1 => puzzle.give_queen(square),
                2 => puzzle.exclude(Diagonal::Sum(square.row + square.column)),
                _ => puzzle.block(square),
            }
            .unwrap();
        }
        puzzle
    });
    let is_sound = |puzzle: &Puzzle| {
        attacks(&puzzle.queens().collect::<Vec<_>>()) == 0
            && puzzle.queens().all(|queen| !puzzle.forbids(queen))
            && (0..puzzle.size()).all(|row| !allowed(puzzle, row).is_empty())
    };
    (1..=8).map(|size| Puzzle::classic(size).unwrap()).chain(random.filter(is_sound)).take(count).collect()
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn search(puzzle: &Puzzle, algorithm: Algorithm, options: Options) -> Search {
    Search::new(Problem::Puzzle(puzzle), algorithm, &options).unwrap()
}

fn compare(size: u64, algorithms: &[Algorithm], runs: u64, options: Options, threads: usize) -> Vec<Summary> {
    let mut comparison = Comparison::default();
    (comparison.algorithms, comparison.runs, comparison.options) = (algorithms.to_vec(), runs, options);
    comparison.run(Problem::Size(size), &Control::new().with_threads(threads)).unwrap()
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The systematic searches as recursions, which keep no domains and work everything out afresh.
#[derive(Debug, Default, PartialEq)]
struct Record {
    placed: Vec<Square>,
    solutions: Vec<Vec<Square>>,
    checks: u64,
}

impl Record {
    fn fill(&mut self, puzzle: &Puzzle, algorithm: Algorithm, queens: &[Square]) {
        let rows = empty_rows(puzzle, queens);
        let Some(&topmost) = rows.first() else { return self.solutions.push(queens.to_vec()) };
        let left = |row: u32| safe(puzzle, row, queens);
        let row = match algorithm {
            Algorithm::Backtracking => {
                for square in allowed(puzzle, topmost) {
                    let first = queens.iter().position(|&queen| attack(queen, square));
                    self.checks += first.map_or(queens.len(), |index| index + 1) as u64;
                }
                topmost
            }
            _ if rows.iter().any(|&row| left(row).is_empty()) => return,
            Algorithm::Mrv => *rows.iter().min_by_key(|&&row| (left(row).len(), row)).unwrap(),
            _ => topmost,
        };
        for square in left(row) {
            if algorithm != Algorithm::Backtracking {
                self.count_strike(puzzle, rows.iter().filter(|&&other| other != row), queens);
            }
            self.placed.push(square);
            let mut more = [queens, &[square]].concat();
            more.sort();
            self.fill(puzzle, algorithm, &more);
        }
    }

    fn count_strike<'a>(&mut self, puzzle: &Puzzle, rows: impl Iterator<Item = &'a u32>, earlier: &[Square]) {
        self.checks += rows.map(|&row| safe(puzzle, row, earlier).len() as u64).sum::<u64>();
    }
}

fn safe(puzzle: &Puzzle, row: u32, queens: &[Square]) -> Vec<Square> {
    allowed(puzzle, row)
        .into_iter()
        .filter(|&square| queens.iter().all(|&queen| !attack(queen, square)))
        .collect()
}

#[test]
fn systematic_searches_do_what_the_recursions_do() {
    let mut with_solutions = 0;
    for puzzle in puzzles(300) {
        let given: Vec<_> = puzzle.queens().collect();
        for algorithm in SYSTEMATIC {
            let (mut expected, mut got) = (Record::default(), Record::default());
            for done in (0..given.len()).filter(|_| algorithm != Algorithm::Backtracking) {
                expected.count_strike(&puzzle, empty_rows(&puzzle, &given).iter(), &given[..done]);
            }
            expected.fill(&puzzle, algorithm, &given);

            let mut search = search(&puzzle, algorithm, Options::default());
            while let Some(step) = search.next() {
                match step {
                    Step::Place(square) => got.placed.push(square),
                    Step::Solution { solution, .. } => {
                        assert!(search.queens().iter().map(|queen| &queen.column).eq(solution.columns()));
                        got.solutions.push(search.queens().to_vec());
                    }
                    _ => {}
                }
            }
            let counters = search.counters();
            got.checks = counters.checks;
            assert_eq!(got, expected, "{algorithm} on {puzzle:?}");
            assert_eq!([counters.steps, counters.backtracks], [got.placed.len() as u64; 2]);
            assert_eq!((search.queens(), search.gave_up()), (&given[..], None));
            with_solutions += usize::from(!got.solutions.is_empty());
        }
    }
    assert!((200..800).contains(&with_solutions), "{with_solutions}");
}

/// The steps of backtracking below these queens, without the solutions.
fn backtrack(size: u32, queens: &[Square], steps: &mut Vec<Step>) {
    let row = queens.len() as u32;
    for square in (0..size).filter(|_| row < size).map(|column| Square::new(row, column)) {
        steps.push(Step::Try(square));
        if let Some(&attacker) = queens.iter().find(|&&queen| attack(queen, square)) {
            steps.push(Step::Reject { square, attacker, line: attacker.line_to(square).unwrap().into() });
            continue;
        }
        steps.push(Step::Place(square));
        backtrack(size, &[queens, &[square]].concat(), steps);
        steps.push(Step::Backtrack(square));
    }
}

#[test]
fn backtracking_takes_the_steps_of_the_plain_recursion() {
    for size in 1..=7 {
        let mut expected = Vec::new();
        backtrack(size, &[], &mut expected);
        let steps = search(&Puzzle::classic(size).unwrap(), Algorithm::Backtracking, Options::default());
        assert!(steps.filter(|step| !matches!(step, Step::Solution { .. })).eq(expected), "size {size}");
    }
}

#[test]
fn the_struck_squares_are_the_attacked_ones() {
    let mut dead_ends = 0;
    for (puzzle, &algorithm) in puzzles(120).iter().zip(SYSTEMATIC[1..].iter().cycle()) {
        let (mut search, mut before) = (search(puzzle, algorithm, Options::default()), 0);
        while let Some(step) = search.next() {
            let (queens, struck) = (search.queens(), search.struck());
            assert!(struck.iter().all(|(square, queen)| queens.contains(queen) && attack(*square, *queen)));
            let (row, left) = match step {
                Step::Choose { variable: Variable::Row(row), left } => (row, left),
                Step::DeadEnd { variable: Variable::Row(row) } => (row, 0),
                step => {
                    if let Step::Strike { queen, squares } = step {
                        assert!(squares.iter().map(|&square| (square, queen)).eq(struck[before..].to_vec()));
                    }
                    before = struck.len();
                    continue;
                }
            };
            dead_ends += u32::from(left == 0);
            assert_eq!(safe(puzzle, row, queens).len(), left as usize);
            for row in empty_rows(puzzle, queens) {
                let mut open = allowed(puzzle, row);
                open.retain(|&square| struck.iter().all(|&(other, _)| other != square));
                assert_eq!(open, safe(puzzle, row, queens));
            }
        }
    }
    assert!(dead_ends > 100);
}

/// Follows a local search, and holds each step against the board before it. Returns the kinds of step seen.
fn follow(puzzle: &Puzzle, algorithm: Algorithm, options: Options) -> BTreeSet<String> {
    let (mut search, mut seen, mut sideways) = (search(puzzle, algorithm, options), BTreeSet::new(), 0);
    loop {
        let old = search.clone();
        let Some(step) = search.next() else { break };
        seen.insert(objects(&step.to_json())[0]["step"].as_str().unwrap().to_owned());
        let (queens, now) = (search.queens(), attacks(search.queens()));
        assert!(queens.iter().map(|queen| queen.row).eq(0..puzzle.size()));
        assert!(puzzle.queens().all(|queen| queens.contains(&queen)));
        assert!(queens.iter().all(|&queen| !puzzle.forbids(queen)));
        assert_eq!((search.attacks(), search.neighbours()), (now, neighbours(puzzle, queens)));

        let least = |row: Option<u32>| {
            let moves = old.neighbours().into_iter();
            moves.filter(|(to, _)| row.is_none_or(|row| to.row == row)).map(|(_, cost)| cost).min()
        };
        let conflicts =
            |queen: Square| old.queens().iter().filter(|&&other| attack(queen, other)).count() - 1;
        let shows = |columns: &[u32]| queens.iter().map(|queen| &queen.column).eq(columns);
        let is_still = old.queens() == queens;
        match step {
            Step::Start { columns, rows: None, attacks } | Step::Restart { columns, rows: None, attacks } => {
                assert!(shows(&columns) && attacks == now);
                sideways = 0;
            }
            Step::Move { from, to, before, after } => {
                let changed = old.queens().iter().zip(queens).filter(|(was, is)| was != is);
                assert!(changed.eq([(&from, &to)]) && (before, after) == (old.attacks(), now));
                sideways = if after < before { 0 } else { sideways + 1 };
                assert!(match algorithm {
                    Algorithm::MinConflicts =>
                        conflicts(from) > 0 && after <= before && Some(after) == least(Some(to.row)),
                    Algorithm::HillClimbing =>
                        after <= before && Some(after) == least(None) && Some(sideways) <= options.sideways,
                    _ => algorithm == Algorithm::Annealing,
                });
            }
            Step::Stay { queen, conflicts: count } => {
                assert!(is_still && count > 0 && count as usize == conflicts(queen));
                assert!(least(Some(queen.row)).is_none_or(|cost| cost >= now));
            }
            Step::Stuck { attacks, plateau } => {
                assert!(is_still && attacks == now && least(None).is_none_or(|cost| cost >= now));
                assert_eq!(plateau, least(None) == Some(now));
                assert!(!plateau || Some(sideways) == options.sideways);
            }
            Step::Refuse { from, to, before, after, chance } => {
                assert!(is_still && queens.contains(&from) && before == now && after > before);
                assert!(from.row == to.row && old.neighbours().contains(&(to, after)));
                let expected = (-f64::from(after - before) / old.temperature().unwrap()).exp();
                assert!((chance - expected).abs() < 1e-12);
            }
            Step::Generation { number, columns, rows: None, attacks: fewest, mean } => {
                let costs: Vec<_> = search.population().map(|(queens, _)| attacks(queens)).collect();
                assert!(search.population().map(|(_, cost)| cost).eq(costs.clone()) && costs.is_sorted());
                assert_eq!(Some(costs.len() as u64), options.population);
                assert_eq!(mean, f64::from(costs.iter().sum::<u32>()) / costs.len() as f64);
                assert!(shows(&columns) && [fewest, costs[0]] == [now; 2]);
                assert!(number == search.counters().steps && (number == 0 || now <= old.attacks()));
            }
            Step::Solution { solution, .. } => assert!(is_still && now == 0 && shows(solution.columns())),
            Step::GiveUp(cause) => assert!(is_still && now > 0 && search.gave_up() == Some(cause)),
            other => panic!("{other}"),
        }
    }
    assert_eq!(search.counters().solutions + u64::from(search.gave_up().is_some()), 1);
    assert!(Some(search.counters().steps) <= options.max_steps);
    seen
}

#[test]
fn local_searches_keep_their_rules() {
    let kinds = ["start move stay", "start move stuck restart", "start move refuse", "generation"];
    for (algorithm, kinds) in LOCAL.into_iter().zip(kinds) {
        let mut seen = BTreeSet::new();
        for (seed, puzzle) in (0..).zip(puzzles(100)) {
            let mut options = options(|o| (o.seed, o.max_steps) = (seed, Some(60)));
            match algorithm {
                Algorithm::HillClimbing => (options.sideways, options.restarts) = (Some(seed % 4), Some(3)),
                Algorithm::Genetic => options.population = Some(2 + seed % 9),
                _ => {}
            }
            seen.extend(follow(&puzzle, algorithm, options));
        }
        assert_eq!(seen, kinds.split(' ').chain(["solution", "give-up"]).map(String::from).collect());
    }
}

#[test]
fn local_searches_count_their_checks_as_the_manual_says() {
    let (n, pairs) = (12, 66);
    let formulas = [
        (pairs, n * (n - 1) + (n - 1) * (n - 1)),
        (pairs, n * n * (n - 1)),
        (pairs, 2 * (n - 1)),
        (50 * pairs, 49 * pairs),
    ];
    for (algorithm, (start, each)) in LOCAL.into_iter().zip(formulas) {
        let mut search = search(&Puzzle::classic(12).unwrap(), algorithm, Options::default());
        search.nth(2);
        search.neighbours();
        assert_eq!((search.counters().steps, search.counters().checks), (2, start + 2 * each), "{algorithm}");
    }
}

#[test]
fn annealing_takes_bad_moves_as_often_as_it_should_and_freezes() {
    // Nothing solves 3, so the run lasts: 2 * 0.9995^k falls below 0.01 at k = 10,594.
    let options = options(|o| (o.temperature, o.cooling) = (Some(2.0), Some(0.9995)));
    let mut search = search(&Puzzle::classic(3).unwrap(), Algorithm::Annealing, options);
    let (mut expected, mut taken) = (0.0, 0.0);
    while let (Some(temperature), Some(step)) = (search.temperature(), search.next()) {
        if let Step::Move { before, after, .. } | Step::Refuse { before, after, .. } = step
            && after > before
        {
            expected += (-f64::from(after - before) / temperature).exp();
            taken += f64::from(matches!(step, Step::Move { .. }));
        }
    }
    assert!(expected > 300.0 && (taken - expected).abs() < 3.0 * expected.sqrt(), "{taken} of {expected}");
    assert_eq!((search.gave_up(), search.counters().steps), (Some(Cause::Frozen), 10_594));
}

#[test]
fn a_child_is_a_cross_of_two_parents_unless_it_mutates() {
    for (mutation, crosses) in [(0.0, 20..=20), (1.0, 1..=8)] {
        let options = options(|o| (o.population, o.mutation) = (Some(20), Some(mutation)));
        let mut search = search(&Puzzle::classic(30).unwrap(), Algorithm::Genetic, options);
        let mut generation = || {
            search.next();
            search.population().map(|(queens, _)| queens.to_vec()).collect::<Vec<_>>()
        };
        let (parents, children) = (generation(), generation());
        let is_a_cross = |child: &&Vec<Square>| {
            let has = |rows: std::ops::Range<usize>| {
                parents.iter().any(|one| one[rows.clone()] == child[rows.clone()])
            };
            (1..30).any(|cut| has(0..cut) && has(cut..30))
        };
        assert!(crosses.contains(&children.iter().filter(is_a_cross).count()));
        assert!(children.iter().filter(|child| !parents.contains(child)).count() > 10);
    }
}

#[track_caller]
fn assert_within(value: f64, range: RangeInclusive<f64>) {
    assert!(range.contains(&value), "{value} is outside {range:?}");
}

/// Steepest hill climbing from the book's description: its rate, and the mean steps of a success.
fn plain_hill_climbing(runs: u32, max_sideways: u32) -> (f64, f64) {
    let (puzzle, mut draws) = (Puzzle::classic(8).unwrap(), fastrand::Rng::with_seed(4));
    let (mut solved, mut total) = (0.0, 0.0);
    for _ in 0..runs {
        let mut queens: Vec<_> = (0..8).map(|row| Square::new(row, draws.u32(..8))).collect();
        let (mut steps, mut sideways) = (0.0, 0);
        while let now @ 1.. = attacks(&queens) {
            let moves = neighbours(&puzzle, &queens).into_iter();
            let (cost, _, to) = moves.map(|(to, cost)| (cost, draws.u32(..), to)).min().unwrap();
            sideways = if cost < now { 0 } else { sideways + 1 };
            if cost > now || sideways > max_sideways {
                break;
            }
            (queens[to.row as usize], steps) = (to, steps + 1.0);
        }
        if attacks(&queens) == 0 {
            (solved, total) = (solved + 1.0, total + steps);
        }
    }
    (solved / f64::from(runs), total / solved)
}

/// The book has 14%, with 4 steps for a success and 3 for a failure; and with 100 sideways moves 94%, with
/// "roughly" 21 and 64. Its rules give about 19 and 62 there, here and in the plain version alike.
#[test]
fn hill_climbing_gives_the_figures_of_russell_and_norvig() {
    let climb = |runs, sideways| {
        compare(8, &[Algorithm::HillClimbing], runs, options(|o| o.sideways = Some(sideways)), 1).remove(0)
    };
    let strict = climb(10_000, 0);
    assert_within(strict.rate(), 0.13..=0.15);
    assert_within(strict.steps.unwrap(), 3.8..=4.2);
    assert_within(strict.failed_steps.unwrap(), 2.8..=3.2);

    let lenient = climb(4000, 100);
    assert_within(lenient.rate(), 0.93..=0.955);
    assert_within(lenient.steps.unwrap(), 21.0 - 3.0..=21.0 + 3.0);
    assert_within(lenient.failed_steps.unwrap(), 64.0 - 8.0..=64.0 + 8.0);

    let (rate, steps) = plain_hill_climbing(3000, 100);
    assert_within(lenient.rate() - rate, -0.015..=0.015);
    assert_within(lenient.steps.unwrap() - steps, -1.3..=1.3);
}

#[test]
fn the_defaults_solve_most_boards_of_eight() {
    let options = options(|o| (o.restarts, o.max_checks) = (Some(100), Some(1_000_000)));
    for summary in compare(8, &LOCAL, 40, options, 2) {
        assert!(summary.solved >= 34, "{summary:?}");
    }
}

#[test]
fn a_comparison_sums_up_the_traces_of_its_seeds_on_any_threads() {
    let capped = |seed| options(|o| (o.seed, o.max_steps) = (seed, Some(100)));
    let summaries = compare(8, Algorithm::ALL, 12, capped(u64::MAX - 3), 1);
    assert_eq!(summaries, compare(8, Algorithm::ALL, 12, capped(u64::MAX - 3), 5));
    for summary in &summaries {
        let (mut solved, mut failed, mut at_the_cap) = (Vec::new(), Vec::new(), 0);
        for run in 0..12 {
            let options = capped((u64::MAX - 3).wrapping_add(run));
            let mut search = search(&Puzzle::classic(8).unwrap(), summary.algorithm, options);
            let is_solved = search.any(|step| matches!(step, Step::Solution { .. }));
            if is_solved { &mut solved } else { &mut failed }.push(search.counters());
            at_the_cap += u64::from(search.gave_up() == Some(Cause::MaxSteps));
        }
        assert_eq!((summary.runs, summary.solved, summary.capped), (12, solved.len() as u64, at_the_cap));
        let means =
            [(solved, summary.steps, summary.checks), (failed, summary.failed_steps, summary.failed_checks)];
        for (runs, steps, checks) in means {
            let mean = |total: u64| (!runs.is_empty()).then(|| total as f64 / runs.len() as f64);
            assert_eq!(steps, mean(runs.iter().map(|run| run.steps).sum()));
            assert_eq!(checks, mean(runs.iter().map(|run| run.checks).sum()));
        }
        assert!(!summary.impossible);
    }
    assert_eq!((summaries[0].capped, summaries[1].solved), (12, 12));
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    for &algorithm in Algorithm::ALL {
        let mut original = search(&Puzzle::classic(9).unwrap(), algorithm, Options::default());
        original.nth(1);
        let copy: Vec<_> = original.clone().take(200).collect();
        assert!(copy.len() > 1 && original.take(200).eq(copy), "{algorithm}");
    }
}

#[test]
fn a_cap_allows_its_last_step_and_every_search_ends() {
    let last = |size, algorithm, options| {
        search(&Puzzle::classic(size).unwrap(), algorithm, options).last().unwrap()
    };
    let solves = |cap| {
        let mut search =
            search(&Puzzle::classic(8).unwrap(), Algorithm::Mrv, options(|o| o.max_steps = Some(cap)));
        search.any(|step| matches!(step, Step::Solution { .. }))
    };
    assert_eq!([solves(74), solves(75)], [false, true]);
    for &algorithm in Algorithm::ALL {
        let capped = options(|o| o.max_checks = Some(100));
        assert_eq!(last(20, algorithm, capped), Step::GiveUp(Cause::MaxChecks), "{algorithm}");
    }
    let causes = [Cause::MaxSteps, Cause::Stuck, Cause::Frozen, Cause::MaxSteps];
    assert_eq!(LOCAL.map(|algorithm| last(2, algorithm, Options::default())), causes.map(Step::GiveUp));
}

#[test]
fn a_broken_puzzle_takes_one_step() {
    let (first, second) = (Square::new(0, 0), Square::new(2, 2));
    let [mut clash, mut forbidden, mut full_row] = [(); 3].map(|()| Puzzle::classic(4).unwrap());
    [first, second].into_iter().for_each(|queen| clash.give_queen(queen).unwrap());
    forbidden.give_queen(first).and_then(|()| forbidden.block(first)).unwrap();
    (0..4).for_each(|column| full_row.block(Square::new(1, column)).unwrap());
    let cases = [
        (clash, Reason::GivenConflict(queenly::Conflict { first, second, rule: queenly::Rule::Diagonal })),
        (forbidden, Reason::GivenOnForbidden(first)),
        (full_row, Reason::EmptyRow(1)),
    ];
    for (puzzle, reason) in cases {
        for &algorithm in Algorithm::ALL {
            let mut search = search(&puzzle, algorithm, Options::default());
            assert!(search.by_ref().eq([Step::Impossible(reason)]));
            assert_eq!((search.attacks(), search.neighbours()), (attacks(search.queens()), Vec::new()));
        }
    }
}

#[test]
fn a_comparison_can_be_stopped() {
    let control = Control::new();
    control.stop();
    assert!(matches!(Comparison::default().run(Problem::Size(8), &control), Err(Error::Stopped)));
    for arguments in ["compare 200 --max-steps 1000000000000", "trace 40 -a forward-checking --json"] {
        let mut command = crate::common::command(&format!("{arguments} --threads 1 --timeout 0.1 -q"));
        let output = command.stdout(std::process::Stdio::null()).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{arguments}");
    }
}

/// Every `queenly` example in the manual prints what it says, which also holds the seeds to their steps.
#[test]
fn the_examples_of_the_manual_are_true() {
    let manual = include_str!("../../../../docs/algorithms.md");
    let blocks = manual.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ queenly ").skip(1)).collect();
    assert!(examples.len() > 5);
    for (arguments, shown) in examples.iter().filter_map(|example| example.split_once('\n')) {
        let printed = queenly(arguments).stdout;
        let is_true = match shown.split_once("...\n") {
            Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
            None => printed == shown,
        };
        assert!(is_true, "{arguments} prints:\n{printed}");
    }
}

#[test]
fn trace_takes_puzzles_and_tells_three_outcomes_apart() {
    for algorithm in Algorithm::ALL {
        let restarts = if *algorithm == Algorithm::HillClimbing { "--restarts 1000" } else { "" };
        let run = queenly(&format!(
            "trace puzzles/nauck-1850.param -a {algorithm} --seed 2 --limit 1 --json {restarts}"
        ));
        assert_eq!(run.stderr.contains("--seed changes nothing"), !algorithm.is_local());
        let columns = &objects(&run.answer()).pop().unwrap()["columns"];
        assert!([json!([2, 5, 7, 1, 3, 0, 6, 4]), json!([5, 2, 6, 1, 3, 7, 0, 4])].contains(columns));

        let none = queenly(&format!("trace 3 --algorithm {algorithm} --max-steps 50"));
        assert_eq!(none.code, if algorithm.is_local() { 3 } else { 1 });
        assert_eq!(none.stderr.contains("seed: "), algorithm.is_local());
    }
    let piped = queenly_reading("trace -a annealing", "Q . . .\n. Q . .\n. . . .\n. . . .\n");
    assert!(piped.code == 1 && piped.stdout.starts_with("no solution: the given queens (1,1) and (2,2)"));
    assert!(queenly("trace 5 -a min-conflicts --limit 2").stderr.contains("--limit changes nothing"));
    assert_eq!(queenly("trace 4").stderr, "Squares tried: 60. Solutions found: 2.\n");
}

#[test]
fn each_step_has_its_keys_in_json() {
    let first = |arguments: &str, kind: &str| {
        let steps = objects(&queenly(&format!("trace {arguments} --json --seed 3")).stdout);
        let Value::Object(step) = steps.into_iter().find(|step| step["step"] == kind).unwrap() else {
            panic!()
        };
        step.keys().skip(1).cloned().collect::<Vec<_>>().join(" ")
    };
    for (arguments, kind, keys) in [
        ("4 -a mrv", "choose", "row left"),
        ("4 -a mrv", "strike", "row column squares"),
        ("4 -a mrv", "dead-end", "row"),
        ("3 -a min-conflicts --max-steps 30", "stay", "row column conflicts"),
        ("3 -a hill-climbing --restarts 1", "restart", "columns attacks"),
        ("3 -a hill-climbing", "stuck", "attacks plateau"),
        ("3 -a hill-climbing", "give-up", "cause"),
        ("3 -a annealing", "move", "row column to attacks change"),
        ("3 -a annealing", "refuse", "row column to attacks change chance"),
        ("4 -a genetic", "generation", "number columns attacks mean"),
        ("4 --queen a1 --block a1", "impossible", "reason"),
    ] {
        assert_eq!(first(arguments, kind), keys);
    }
}

#[test]
fn the_default_cap_lets_backtracking_solve_20() {
    let summary = compare(20, &[Algorithm::Backtracking], 100, Options::default(), 1).remove(0);
    assert_eq!((summary.solved, summary.checks), (100, Some(25_428_842.0)));
}

#[test]
fn compare_gives_an_object_for_each_size_and_algorithm() {
    let lines = objects(&queenly("compare 3-4 --runs 5 --seed 1 --max-steps 500 --json").answer());
    let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name()).cycle().take(14);
    assert!(lines.iter().map(|line| line["algorithm"].as_str().unwrap()).eq(names));
    for (line, algorithm) in lines.iter().zip(Algorithm::ALL) {
        let got = [&line["n"], &line["solved"], &line["steps"], &line["impossible"]];
        assert_eq!(got, [&json!(3), &json!(0), &Value::Null, &json!(!algorithm.is_local())]);
    }
    assert_eq!(
        [&lines[7]["n"], &lines[7]["solved"], &lines[7]["steps"]],
        [&json!(4), &json!(5), &json!(8.0)]
    );
    assert!(queenly("compare 8 --queen a1 --queen b2 -a mrv,genetic").answer().ends_with("no solution\n"));
}

#[test]
fn the_plot_has_a_mark_for_each_value() {
    let svg = queenly("compare 3-9 -a backtracking,mrv --format svg").answer();
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && !svg.contains("genetic"));
    // 3 has no solution, so it is only in the panel of rates.
    assert_eq!(svg.matches("runs solved)").count(), 2 * (6 + 6 + 7));
    let height = |hint: &str| {
        let mark = svg.lines().find(|line| line.contains(hint)).unwrap();
        mark.split(['(', ')']).nth(1).unwrap().split(' ').nth(1).unwrap().parse::<f64>().unwrap()
    };
    let [low, middle, high] =
        ["5: 5.0", "6: 31.0", "8: 113.0"].map(|at| height(&format!("backtracking, size {at}")));
    let on_a_log_scale = (113.0_f64 / 5.0).ln() / (31.0_f64 / 5.0).ln();
    assert!(high < low && ((high - low) / (middle - low) - on_a_log_scale).abs() < 0.01);
    assert!(!plot(&[]).contains("NaN"));
}

#[test]
fn bad_options_are_refused() {
    for (arguments, cause) in [
        ("trace 8 -a sideways", "possible values"),
        ("trace 8 --sideways 3", "hill-climbing only"),
        ("trace 8 -a annealing --restarts 3", "hill-climbing only"),
        ("trace 8 -a genetic --cooling 0.5", "annealing only"),
        ("compare 8 -a mrv,annealing --population 9", "genetic only"),
        ("trace 8 -a hill-climbing --restarts 1000001", "at most"),
        ("trace 8 -a hill-climbing --sideways -1", "--sideways"),
        ("trace 8 -a annealing --temperature nan", "above 0"),
        ("trace 8 -a annealing --cooling 1", "below 1"),
        ("trace 8 -a genetic --population 1", "from 2"),
        ("trace 8 -a genetic --mutation 1.5", "from 0 to 1"),
        ("trace 65", "up to 64"),
        ("trace 201 -a mrv", "up to 200"),
        ("compare 4-1000", "up to 200"),
        ("compare 0", "at least 1"),
        ("compare 8 --runs 0", "one run"),
        ("compare 8 --runs 1000001", "up to 1000000"),
        ("compare 8 --format svg", "range of sizes"),
        ("compare 4-8 --queen 5,5", "off the board"),
    ] {
        queenly(arguments).assert_refused(cause);
    }
}
