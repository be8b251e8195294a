//! A wrong "impossible" is the worst fault, so every cut is held against plain enumeration on small boards,
//! and against a known solution on large ones.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::beam::Beam;
use super::branch::{Brancher, Step};
use super::leaf::player;
use super::log::{Log, ProofFormat};
use super::matrix::Matrix;
use super::node::Choice;
use super::position::Position;
use super::prices::Bill;
use super::search::Decision;
use super::sums::{Sums, Verdict};
use super::turn::{Goal, Task, Worker};
use super::{EarlyFinder, Model, Node, Search, StoredFinder, find_one};
use crate::board::Residual;
use crate::{Control, Diagonal, Kernel, Puzzle, Square, build};

fn model_of(puzzle: &Puzzle) -> Option<Model> {
    let control = Control::new();
    Some(Residual::of(puzzle, &control).unwrap().ok()?.model(&control).unwrap())
}

fn random_diagonal(size: u32, random: &mut Rng) -> Diagonal {
    [Diagonal::Sum, Diagonal::Difference][random.usize(..2)](random.u32(..2 * size - 1))
}

fn random_puzzle(size: u32, random: &mut Rng) -> Puzzle {
    let mut puzzle = Puzzle::classic(size).unwrap();
    for _ in 0..random.u32(size / 4..size) {
        puzzle.exclude(random_diagonal(size, random)).unwrap();
    }
    let (blocks, queens) = (random.u32(..size * size / 4), random.u32(..4) / 3);
    let mut square = || Square::new(random.u32(..size), random.u32(..size));
    (0..blocks).for_each(|_| puzzle.block(square()).unwrap());
    (0..queens).for_each(|_| puzzle.give_queen(square()).unwrap());
    puzzle
}

/// Every solution in order, a row and a square at a time.
fn plain_solutions(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    let mut boards: Vec<Vec<u32>> = vec![Vec::new()];
    for row in 0..puzzle.size() {
        let fits = |&column: &u32| {
            !puzzle.forbids(Square::new(row, column))
                && puzzle.queens().all(|queen| (queen.row == row) == (queen.column == column))
        };
        let allowed: Vec<_> = (0..puzzle.size()).filter(fits).collect();
        let extend = |board: &Vec<u32>| {
            let is_safe = |column: u32| {
                (1..).zip(board.iter().rev()).all(|(gap, &other)| ![0, gap].contains(&other.abs_diff(column)))
            };
            allowed
                .iter()
                .filter(|&&column| is_safe(column))
                .map(|&column| [board, &[column][..]].concat())
                .collect::<Vec<_>>()
        };
        boards = boards.iter().flat_map(extend).collect();
    }
    boards
}

/// The upper search is meant for large positions. Here it goes on down to the last rows.
#[test]
fn the_upper_search_finds_each_solution_once() {
    let (mut random, control, player) = (Rng::with_seed(1), Control::new(), player(Kernel::best()).unwrap());
    let (mut solvable, mut steps) = (0, BTreeMap::<String, u32>::new());
    for round in 0..8000 {
        let puzzle = random_puzzle(random.u32(5..=10), &mut random);
        let expected = plain_solutions(&puzzle);
        let Some(model) = model_of(&puzzle) else {
            assert!(expected.is_empty(), "{puzzle:?}");
            continue;
        };
        let goal =
            if round % 4 == 0 { Goal::Count } else { Goal::Find { wanted: usize::MAX, most_work: u64::MAX } };
        let mut worker = Worker::new(&model, goal, &*player, &control);
        worker.brancher.small_bits = random.i64(-24..-8);
        worker.brancher.near_leaf_bits = random.i64(-44..-8);
        if let Some(&format) = [ProofFormat::Queenly, ProofFormat::VeriPb].get(round % 3) {
            worker.brancher.position.log = Log::kept(format);
        }
        let (mut tasks, mut found, mut counted) = (vec![Task::Node(Node::root(&model))], Vec::new(), 0);
        while let Some(task) = tasks.pop() {
            let turn = worker.take_turn(task);
            found.extend(turn.found.iter().map(|placement| model.solution(placement).into_columns()));
            counted += turn.counted as usize;
            tasks.extend(turn.left);
            turn.steps
                .lines()
                .for_each(|step| *steps.entry(step.split(' ').next().unwrap().into()).or_default() += 1);
        }
        found.sort();
        match goal {
            Goal::Count => assert_eq!(counted, expected.len(), "{puzzle:?}"),
            _ => assert_eq!(found, expected, "{puzzle:?}"),
        }
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 1500, "{solvable}");
    for step in ["cut", "prices", "search", "split", "stuck", "sums"] {
        assert!(steps[step] > 200, "{steps:?}");
    }
}

/// For each optional diagonal of a family, the least sum of squares of a set without it and with it.
fn least_squares(position: &Position, family: usize, sum: i64) -> (i64, BTreeMap<usize, [i64; 2]>) {
    let lines = || position.model.families[family].clone();
    let optional: Vec<_> = lines().filter(|&line| position.is_optional(line)).collect();
    let required: Vec<_> = lines().filter(|&line| position.required[line]).collect();
    let (mut least, mut by_line) =
        (1 << 40, BTreeMap::from_iter(optional.iter().map(|&line| (line, [1 << 40; 2]))));
    for set in (0_u32..1 << optional.len())
        .filter(|set| set.count_ones() as usize + required.len() == position.rows_left())
    {
        let taken = optional.iter().enumerate().filter(|line| set >> line.0 & 1 == 1).map(|line| line.1);
        let numbers = taken.chain(&required).map(|&line| position.model.number(line));
        if numbers.clone().sum::<i64>() == sum {
            let squares: i64 = numbers.map(|number| number * number).sum();
            least = least.min(squares);
            for (bit, both) in by_line.values_mut().enumerate() {
                let entry: &mut i64 = &mut both[(set >> bit & 1) as usize];
                *entry = squares.min(*entry);
            }
        }
    }
    (least, by_line)
}

#[test]
fn the_table_says_exactly_what_all_sets_of_diagonals_say() {
    let (mut random, mut verdicts) = (Rng::with_seed(2), [0; 3]);
    for _ in 0..4000 {
        let Some(model) = model_of(&random_puzzle(random.u32(5..=8), &mut random)) else { continue };
        let mut position = Position::new(&model);
        position.load(&Node::root(&model));
        position.count();
        let required =
            position.optional_diagonals().filter(|_| random.u32(..12) == 0).map(|line| (line, true));
        position.decide(&required.collect::<Vec<_>>());
        if !position.settle() {
            continue;
        }
        let total = |family: usize, power| -> i64 {
            model.families[family]
                .clone()
                .filter(|&line| position.required[line])
                .map(|line| model.number(line).pow(power))
                .sum()
        };
        let families = [(2, total(0, 1) - total(1, 1)), (3, total(0, 1) + total(1, 1))];
        let families = families.map(|(family, sum)| least_squares(&position, family, sum));
        let spare = 2 * (total(0, 2) + total(1, 2)) - families[0].0 - families[1].0;
        let open = position.cells.clone();

        match Sums::default().narrow(&mut position) {
            Verdict::Loose => {}
            Verdict::DeadEnd => {
                assert!(spare < 0);
                verdicts[0] += 1;
            }
            verdict => {
                assert!(spare >= 0);
                let mut closed = BTreeSet::new();
                for (least, by_line) in families {
                    for (line, [without, with]) in by_line {
                        assert_eq!(position.required[line], without > least + spare);
                        closed.extend((with > least + spare).then_some(line as u32));
                    }
                }
                let kept = open.iter().filter(|cell| !cell.lines.iter().any(|line| closed.contains(line)));
                assert!(kept.map(|cell| cell.square).eq(position.cells.iter().map(|cell| cell.square)));
                verdicts[1 + usize::from(matches!(verdict, Verdict::Tight))] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

/// A random solution, with most of the unused diagonals near the middle excluded, which makes the sums tight.
fn planted(size: u32, open_rows: u32, random: &mut Rng) -> (Puzzle, Vec<u32>) {
    let solution = build::random(size.into(), random.u64(..), &Control::new().with_threads(1))
        .unwrap()
        .unwrap()
        .into_columns();
    let used: BTreeSet<_> = (0..)
        .zip(&solution)
        .flat_map(|(row, &column)| [(0, row + column), (1, row + size - 1 - column)])
        .collect();
    let (mut puzzle, percent) = (Puzzle::classic(size).unwrap(), random.u32(60..=100));
    for (kind, number) in (0..2).flat_map(|kind| (0..2 * size - 1).map(move |number| (kind, number))) {
        if !used.contains(&(kind, number))
            && number.abs_diff(size) < size * 3 / 4
            && random.u32(..100) < percent
        {
            puzzle.exclude([Diagonal::Sum, Diagonal::Difference][kind](number)).unwrap();
        }
    }
    (0..size - open_rows)
        .for_each(|row| puzzle.give_queen(Square::new(row, solution[row as usize])).unwrap());
    (puzzle, solution)
}

/// Checks that the position still stands for the solution whose squares these are.
fn assert_holds(position: &Position, queens: &[u32]) {
    let open = position.cells.iter().map(|cell| cell.square).filter(|square| queens.contains(square));
    assert_eq!(
        BTreeSet::from_iter(open.chain(position.placed.iter().copied())),
        BTreeSet::from_iter(queens.iter().copied())
    );
    let used: BTreeSet<_> =
        queens.iter().flat_map(|&queen| position.model.cells[queen as usize].lines).collect();
    assert!(position.required_diagonals().all(|line| used.contains(&(line as u32))));
}

fn queens_of(model: &Model, solution: &[u32]) -> Vec<u32> {
    let is_queen = |&square: &u32| solution[model.square(square).row as usize] == model.square(square).column;
    (0..model.cells.len() as u32).filter(is_queen).collect()
}

#[test]
fn no_step_on_a_large_board_cuts_a_known_solution() {
    let (mut random, control, mut quotas) = (Rng::with_seed(3), Control::new(), 0);
    let mut sizes: Vec<_> =
        (20..=56).cycle().take(110).map(|size| (size, size - random.u32(..size / 3))).collect();
    sizes.extend([(100, 100), (128, 90), (300, 60), (5000, 80), (300_000, 100)]);
    for (size, open_rows) in sizes {
        let (puzzle, solution) = planted(size, open_rows, &mut random);
        let model = model_of(&puzzle).unwrap();
        let (queens, mut brancher, mut node) =
            (queens_of(&model, &solution), Brancher::new(&model, &control), Node::root(&model));
        (brancher.small_bits, brancher.near_leaf_bits) = (i64::MIN, i64::MIN);
        loop {
            let step = brancher.step(&node);
            assert_holds(&brancher.position, &queens);
            let mut children = match step {
                Step::Split(children) => children,
                Step::Complete => break,
                Step::DeadEnd | Step::Small => panic!("{puzzle:?}"),
            };
            children.retain(|(child, _)| match child.choice.unwrap() {
                Choice::Queen(queen) => queens.contains(&queen.square),
                Choice::Quota(quota) => quota.is_met_by(&queens, &model),
            });
            assert_eq!(children.len(), 1, "{puzzle:?}");
            node = children.remove(0).0;
            quotas += usize::from(node.queen().is_none());
        }
    }
    assert!(quotas > 100, "{quotas}");
}

#[test]
fn no_prices_at_all_cut_a_known_solution() {
    let (mut random, mut narrowed) = (Rng::with_seed(4), 0);
    for _ in 0..400 {
        let (puzzle, solution) = planted(10, random.u32(5..=10), &mut random);
        let model = model_of(&puzzle).unwrap();
        let (queens, mut position) = (queens_of(&model, &solution), Position::new(&model));
        position.load(&Node::root(&model));
        assert!(position.settle());
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e9];
        // Keep each change that lowers the slack, so that the prices come to bite.
        let (mut prices, mut bill, mut least) = (vec![0.0; model.line_count()], Bill::default(), i64::MAX);
        prices.iter_mut().for_each(|price| *price = random.f64());
        for _ in 0..400 {
            let mut changed = prices.clone();
            let change =
                if random.u32(..20) == 0 { odd[random.usize(..odd.len())] } else { random.f64() - 0.5 };
            changed[random.usize(..model.line_count())] += change;
            assert!(!bill.refutes(&mut position, &changed, 100.0));
            if bill.slack < least && change.abs() < 1.0 {
                (prices, least) = (changed, bill.slack);
            }
        }
        assert!(!bill.refutes(&mut position, &prices, 100.0));
        narrowed += usize::from(bill.narrow(&mut position));
        assert_holds(&position, &queens);
    }
    assert!(narrowed > 20, "{narrowed}");
}

#[test]
fn the_factors_solve_their_matrix() {
    let mut random = Rng::with_seed(5);
    for size in [1, 2, 15, 16, 17, 50] {
        let mut entries = vec![vec![0.0; size]; size];
        let mut matrix = Matrix::default();
        matrix.reset(size);
        for (row, column) in (0..size).flat_map(|row| (row..size).map(move |column| (row, column))) {
            let entry = if row == column { size as f64 } else { random.f64() * f64::from(random.bool()) };
            (entries[row][column], entries[column][row]) = (entry, entry);
            matrix.set(row, column, entry);
        }
        matrix.factorise();
        let mut target: Vec<_> = (0..size).map(|_| random.f64()).collect();
        let (solved, dot) =
            (matrix.solve(&target), |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>());
        assert!(entries.iter().zip(&target).all(|(row, value)| (dot(row, &solved) - value).abs() < 1e-12));
        let form = dot(&target, &solved);
        matrix.eliminate_in(&mut target, 0);
        assert!((matrix.inverse_form(&target) - form).abs() < 1e-12);
    }
}

/// Each square is open with this chance.
fn sparse(size: u32, chance: f64, seed: u64) -> Puzzle {
    let (mut puzzle, mut random) = (Puzzle::classic(size).unwrap(), Rng::with_seed(seed));
    let squares = (0..size * size).map(|place| Square::new(place / size, place % size));
    squares.filter(|_| random.f64() > chance).for_each(|square| puzzle.block(square).unwrap());
    puzzle
}

#[test]
fn beams_and_limits_on_work_end_alike_on_any_number_of_threads() {
    let (mut found, mut undecided) = (0, 0);
    for seed in 0..4 {
        let puzzle = sparse(64, 0.135, seed);
        let Some(model) = model_of(&puzzle) else { continue };
        let ends = |threads| {
            let (control, root) = (Control::new().with_threads(threads), Node::root(&model));
            let mut search = Search::new(root.clone());
            let decided =
                [100_000, 400_000, 1_600_000].map(|work| search.decide(&model, work, &control).unwrap());
            let (mut beam, mut found) = (Beam::new(root.clone()), None);
            while found.is_none() && !beam.waiting.is_empty() {
                found = beam.advance(&model, 24, 50_000 * threads as u64, &control).unwrap();
            }
            ((found, beam.work), decided, find_one(&model, &root, &control).unwrap())
        };
        let alone = ends(1);
        assert_eq!(alone, ends(4));
        let ((by_beam, _), decided, _) = alone;
        found += by_beam
            .iter()
            .inspect(|placement| assert!(puzzle.accepts_columns(model.solution(placement).columns())))
            .count();
        undecided += decided.iter().filter(|answer| **answer == Decision::Open).count();
    }
    assert!(found > 0 && undecided > 0, "{found} found, {undecided} undecided");
}

#[test]
fn a_search_that_is_stored_after_every_slice_ends_as_one_that_is_not() {
    let (control, mut stored_beams) = (Control::new().with_threads(1), 0);
    for seed in 0..3 {
        let Some(model) = model_of(&sparse(64, 0.135, seed)) else { continue };
        let mut end = |is_stored: bool| {
            let (mut finder, mut slices) = (EarlyFinder::new(Node::root(&model)), 0);
            loop {
                match finder.advance(&model, &control).unwrap() {
                    Decision::Open => slices += 1,
                    decision => return (decision, slices),
                }
                // Otherwise these boards are done before the first beam.
                finder.turns.iter_mut().filter(|turns| turns.width == 2).for_each(|turns| turns.allowed = 1);
                if is_stored {
                    stored_beams += finder.turns.iter().filter(|turns| turns.beam.is_some()).count();
                    let text = serde_json::to_string(&finder.store(&model)).unwrap();
                    finder = serde_json::from_str::<StoredFinder>(&text).unwrap().restore(&model).unwrap();
                }
            }
        };
        assert_eq!(end(true), end(false));
    }
    assert!(stored_beams > 10, "{stored_beams}");
}

#[test]
fn the_nodes_that_are_left_of_a_search_have_all_its_other_solutions() {
    let (mut random, mut midway) = (Rng::with_seed(6), 0);
    for round in 0..60 {
        let (puzzle, control) =
            (sparse(22, 0.36, round), Control::new().with_threads(1 + round as usize % 3));
        let Some(model) = model_of(&puzzle) else { continue };
        let sorted = |mut search: Search| {
            let found = search.find(&model, usize::MAX, &control).unwrap();
            Vec::from_iter(BTreeSet::from_iter(
                found.iter().map(|placement| model.solution(placement).into_columns()),
            ))
        };
        let mut search = Search::new(Node::root(&model));
        search.decide(&model, random.u64(1..200_000), &control).unwrap();
        let left = search.nodes_left(&model);
        midway += usize::from(left.len() > 1);
        assert_eq!(sorted(Search::resume(left, 0)), sorted(Search::new(Node::root(&model))));
    }
    assert!(midway > 10, "{midway}");
}
