//! The search that learns against the one in a word, which the public tests hold to a count by rows.

use crate::board::Residual;
use crate::general::model::Model;
use crate::general::search::{Node, Search, Task, Walk};
use crate::{Control, Kernel, Puzzle, Regions, Rules, Square};

#[test]
fn bands_and_covers_neither_add_nor_lose_solutions() {
    let (mut random, control, mut solvable) = (fastrand::Rng::with_seed(7), Control::new(), 0);
    for round in 0..150 {
        // Each square joins the nearest star of a solution, and the stars make regions two by two.
        let (size, rules) = (9 + round % 3, Rules::CLASSIC.with_stars(2).unwrap());
        let planted =
            Puzzle::new(size, size, rules).unwrap().solve_by(crate::Method::Random(round.into()), &control);
        let mut stars: Vec<Square> = planted.unwrap().solution().unwrap().queens().collect();
        stars.sort_by_key(|star| (star.row / 3, star.column));
        let region = |row: u32, column: u32| {
            let distance = |&at: &usize| stars[at].row.abs_diff(row) + stars[at].column.abs_diff(column);
            (0..stars.len()).min_by_key(distance).unwrap() / 2
        };
        let rows: Vec<Vec<usize>> =
            (0..size).map(|row| (0..size).map(|column| region(row, column)).collect()).collect();
        let mut puzzle = Puzzle::from(Regions::new(&rows).unwrap()).with_rules(rules).unwrap();
        (0..round % 4).for_each(|_| puzzle.give_queen(stars[random.usize(..stars.len())]).unwrap());
        (0..round % 7)
            .for_each(|_| puzzle.block(Square::new(random.u32(..size), random.u32(..size))).unwrap());

        let Ok(residual) = Residual::of(&puzzle, &control).unwrap() else { continue };
        let model = Model::new(&residual);
        let root = Node::root(&model);
        let expected =
            Search::new(&model, Kernel::Scalar, &control).unwrap().run(&root, Task::default()).unwrap();
        let mut walk = Walk::new(Task::default(), &root, &control);
        assert!(super::run(&model, model.quotas.as_ref().unwrap(), &root, &mut walk));
        assert_eq!(Some(walk.solutions), expected, "{puzzle:?}");
        solvable += u32::from(walk.solutions > 1);
    }
    assert!(solvable > 50, "{solvable}");
}
