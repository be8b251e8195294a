//! Traces, samples and estimates under other rules, against the reference and against counts.

use queenly::count::Counter;
use queenly::estimate::{Estimate, Estimator};
use queenly::textbook::{Algorithm, Options, Search, Step};
use queenly::{Control, Diagonal, Place, Puzzle, Regions, Rules, Solution, Square, Symmetry};

use super::reference::{Case, Queens, all_cases};
use crate::common::{data, queenly};

fn queens(squares: impl Iterator<Item = Square>) -> Queens {
    let mut queens: Queens = squares.map(|queen| (queen.row.into(), queen.column.into())).collect();
    queens.sort_unstable();
    queens
}

fn puzzle(height: u32, width: u32, names: &str, symmetry: &str, stars: u32, place: Place) -> Puzzle {
    let mut rules = names.parse::<Rules>().unwrap().with_symmetry(symmetry).unwrap();
    rules.place = place;
    Puzzle::new(height, width, if stars > 1 { rules.with_stars(stars).unwrap() } else { rules }).unwrap()
}

#[test]
fn every_algorithm_finds_just_the_solutions_of_the_reference() {
    let (mut traced, mut solved_locally) = (0, 0);
    for (seed, case) in
        (0..).zip(all_cases()).filter(|(_, case)| case.rules.place != Place::Any && case.height < 7)
    {
        let (puzzle, mut solutions) = (case.variant(), case.solutions());
        solutions.sort_unstable();
        for &algorithm in Algorithm::ALL {
            let mut options = Options::default();
            (options.seed, options.max_steps) = (seed, algorithm.is_local().then_some(15));
            let Ok(mut search) = Search::new((&puzzle).into(), algorithm, &options) else {
                assert!(
                    case.rules.symmetry != Symmetry::None
                        || case.rules.place == Place::Most && solutions.is_empty(),
                    "{case:?}"
                );
                continue;
            };
            let mut found = Vec::new();
            while let Some(step) = search.next() {
                if let Step::Solution { solution, .. } = &step {
                    found.push(queens(solution.queens()));
                } else if algorithm.is_local() && !matches!(step, Step::Impossible(_)) {
                    let is_solution = solutions.contains(&queens(search.queens().iter().copied()));
                    assert_eq!(search.attacks() == 0, is_solution, "{algorithm}: {case:?}");
                }
            }
            found.sort_unstable();
            if algorithm.is_local() {
                assert!(found.iter().all(|queens| solutions.contains(queens)), "{algorithm}: {case:?}");
                solved_locally += found.len();
            } else {
                assert_eq!(found, solutions, "{algorithm}: {case:?}");
                traced += usize::from(!found.is_empty());
            }
        }
    }
    assert!(traced > 1500 && solved_locally > 1500, "{traced} {solved_locally}");
}

#[test]
fn two_stars_are_traced() {
    let stars = puzzle(8, 8, "classic", "none", 2, Place::Full);
    for algorithm in [Algorithm::Backtracking, Algorithm::ForwardChecking, Algorithm::Mrv] {
        let steps = Search::new((&stars).into(), algorithm, &Options::default()).unwrap();
        let found =
            steps.filter_map(
                |step| if let Step::Solution { solution, .. } = step { Some(solution) } else { None },
            );
        let mut listed: Vec<Solution> =
            stars.solutions(&Control::new()).unwrap().map(Result::unwrap).collect();
        found.for_each(|solution| {
            drop(listed.remove(listed.iter().position(|other| *other == solution).unwrap()))
        });
        assert_eq!(listed, [], "{algorithm}");
    }
    let words = queenly("trace 8 --stars 2 --limit 1").answer();
    assert!(words.contains("its column is full") && words.contains("solution 1: (1,2) (1,4) (2,6)"));
}

#[test]
fn small_puzzles_are_estimated_and_sampled_as_the_reference_says() {
    let (control, mut sampled) = (Control::new().with_threads(1), 0);
    for (number, case) in all_cases().into_iter().step_by(13).enumerate() {
        let (puzzle, solutions) = (case.variant(), case.solutions());
        // Without solutions, the particles take long to give up.
        if solutions.is_empty() && number % 8 > 0 {
            continue;
        }
        let estimator = || Estimator::new(&puzzle).control(&control).error(0.05);
        assert_eq!(estimator().estimate().unwrap(), Estimate::Counted(solutions.len() as u128), "{case:?}");
        match estimator().never_count().estimate().unwrap() {
            Estimate::Sampled(about) => {
                let ratio = 10_f64.powf(about.log10) / solutions.len() as f64;
                assert!(
                    (ratio - 1.0).abs() < 5.0 * about.relative_error + 1e-9,
                    "{ratio} {about:?} {case:?}"
                );
                sampled += 1;
            }
            Estimate::Counted(total) => assert_eq!(total, solutions.len() as u128, "{case:?}"),
            _ => assert!(solutions.is_empty(), "{case:?}"),
        }
        for estimator in [estimator(), estimator().never_count()] {
            let samples: Vec<Queens> =
                estimator.sample(3).unwrap().map(|sample| queens(sample.unwrap().queens())).collect();
            assert_eq!(samples.len(), if solutions.is_empty() { 0 } else { 3 });
            assert!(samples.iter().all(|sample| solutions.contains(sample)), "{case:?}");
        }
    }
    assert!(sampled > 70, "{sampled}");
}

#[test]
fn samples_are_even() {
    let regions = std::fs::read_to_string(data("regions/letters-9.txt")).unwrap().parse::<Puzzle>().unwrap();
    let mut rules = Rules::CLASSIC;
    rules.place = Place::Exactly(2);
    let walled = Case { walls: vec![(1, 1)], ..Case::empty(4, 4, rules, None) }.variant();
    for puzzle in [
        puzzle(4, 4, "classic", "none", 1, Place::Any),
        puzzle(4, 7, "super", "none", 1, Place::Exactly(3)),
        walled,
    ] {
        let solutions: Vec<Solution> =
            puzzle.solutions(&Control::new()).unwrap().map(Result::unwrap).collect();
        for estimator in [Estimator::new(&puzzle), Estimator::new(&puzzle).never_count()] {
            let mut draws = vec![0.0; solutions.len()];
            for sample in estimator.sample(20 * solutions.len() as u64).unwrap().map(Result::unwrap) {
                draws[solutions.iter().position(|solution| *solution == sample).unwrap()] += 1.0;
            }
            let (chi_squared, freedom) = (
                draws.iter().map(|draws| (draws - 20.0_f64).powi(2) / 20.0).sum::<f64>(),
                draws.len() as f64,
            );
            assert!(
                (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
                "{puzzle}: {chi_squared} of {freedom}"
            );
        }
    }
    assert!(Estimator::new(&regions).sample(1).unwrap().is_exact());
}

/// The share of intervals of two standard errors that hold the count, for each puzzle.
fn coverage(seeds: u64) -> Vec<(Puzzle, f64)> {
    let walls = [(2, 3), (5, 5), (7, 1), (4, 8)].map(|(row, column)| Square::new(row, column));
    let boxes: Vec<Vec<u32>> =
        (0..12).map(|row| (0..12).map(|column| row / 3 * 3 + column / 4).collect()).collect();
    let puzzles = [
        Puzzle::from(Regions::new(&boxes).unwrap()),
        puzzle(16, 16, "super", "none", 1, Place::Full),
        puzzle(17, 17, "toroidal", "none", 1, Place::Full),
        puzzle(20, 20, "classic", "half-turn", 1, Place::Full),
        puzzle(12, 12, "classic", "none", 1, Place::Exactly(8)),
        puzzle(9, 14, "classic", "none", 1, Place::Any),
        puzzle(10, 10, "classic", "none", 2, Place::Full),
        puzzle(10, 10, "classic", "none", 1, Place::Full).with_walls(walls).unwrap(),
    ];
    let measure = |puzzle: Puzzle| {
        let truth = Counter::new(&puzzle).count().unwrap() as f64;
        let holds = |&seed: &u64| {
            let estimate = Estimator::new(&puzzle).never_count().error(0.05).seed(seed).estimate().unwrap();
            let Estimate::Sampled(about) = estimate else { panic!("{puzzle}") };
            (truth / 10_f64.powf(about.log10) - 1.0).abs() <= 2.0 * about.relative_error
        };
        let share = (0..seeds).filter(holds).count() as f64 / seeds as f64;
        (puzzle, share)
    };
    puzzles.into_iter().map(measure).collect()
}

#[test]
fn error_bars_hold_the_truth() {
    let shares = coverage(8);
    assert!(shares.iter().map(|(_, share)| share).sum::<f64>() > 0.85 * shares.len() as f64, "{shares:?}");
}

#[test]
#[ignore = "it takes minutes, and gives the manual's table"]
fn error_bars_hold_the_truth_on_many_seeds() {
    for (puzzle, share) in coverage(200) {
        println!("{puzzle}: {:.1}%", 100.0 * share);
        assert!(share > 0.9);
    }
}

#[test]
fn an_estimated_map_is_near_the_counted_one() {
    let mut puzzle = puzzle(7, 10, "classic", "none", 1, Place::Exactly(6));
    puzzle.give_queen(Square::new(1, 2)).unwrap();
    let (map, estimator) = (Counter::new(&puzzle).map().unwrap(), Estimator::new(&puzzle).never_count());
    let (_, shares) = estimator.map().unwrap();
    for (&count, share) in map.rows().flatten().zip(shares.rows().flatten()) {
        assert!(
            (count as f64 / map.solutions() as f64 - share).abs() < 0.03 && (count == 0) == (*share == 0.0)
        );
    }
    assert!(map.to_svg().contains("on 7 x 10") && shares.to_svg().contains("(7,10): "));
    assert!(shares.to_svg().contains("estimated shares"));
}

#[test]
fn excluded_diagonals_keep_the_symmetries_that_they_have() {
    for (diagonals, symmetries) in [
        (&[Diagonal::Sum(8), Diagonal::Difference(8)][..], 8),
        (&[Diagonal::Sum(8)], 4),
        (&[Diagonal::Sum(3)], 2),
        (&[Diagonal::Sum(3), Diagonal::Difference(3)], 2),
        (&[Diagonal::Sum(3), Diagonal::Difference(5)], 1),
    ] {
        let mut puzzle = Puzzle::classic(9).unwrap();
        diagonals.iter().for_each(|&diagonal| puzzle.exclude(diagonal).unwrap());
        assert_eq!(puzzle.symmetries().len(), symmetries, "{diagonals:?}");
        let listed = puzzle.list(queenly::Selection::Unique, &Control::new()).unwrap().count();
        assert_eq!(Counter::new(&puzzle).classes().unwrap().unique(), listed as u128);
    }
}
