//! An empty torus, by the kinds of its triples of queens.
//!
//! Shifts, multiplication by a unit, the rotations and reflections, and a turn by an eighth all take solutions to
//! solutions. So triples of squares fall into few *kinds*. For each kind, one triple is placed, and the solutions
//! through it that hold no triple of an earlier kind are searched. Each stands for as many as the kind has triples,
//! divided by how many of those it holds itself.

use std::collections::BTreeMap;

use super::units::Job;
use crate::board::Geometry;
use crate::board::Residual;
use crate::board::geometry::greatest_common_divisor;
use crate::general::model::Model;
use crate::general::search::{Exclude, Node, Search, Task, Visit};
use crate::{Control, Error, Kernel, Result, Square, Symmetry};

const NO_KIND: u32 = u32::MAX;
/// A unit's share of the solutions is no whole number, so its sum is in so many parts of one.
pub(super) const SCALE: u128 = 1 << 32;

pub(super) fn can_count(residual: &Residual) -> bool {
    let (puzzle, rules) = (residual.puzzle, residual.puzzle.rules());
    let is_plain_torus = rules.toroidal && puzzle.is_plain() && rules.symmetry == Symmetry::None;
    is_plain_torus && residual.geometry().is_square() && puzzle.height() <= 32 && residual.left >= Some(3)
}

pub(super) fn count(residual: &Residual, job: Job) -> Result<u128> {
    solutions(sum_units(residual, false, job)?)
}

/// The solutions, from the sum of every unit. Each has lost a few parts to rounding.
pub(super) fn solutions(sum: u128) -> Result<u128> {
    if sum.next_multiple_of(SCALE) - sum > SCALE / 64 {
        return Err(Error::FailedCheck(
            "the solutions of the torus do not divide into classes, so some are lost".into(),
        ));
    }
    Ok(sum.div_ceil(SCALE))
}

pub(super) fn unit_count(residual: &Residual, control: &Control) -> Result<usize> {
    Ok(units(&Model::new(residual), &Kinds::new(residual.geometry()), control)?.len())
}

/// An audit backtracks plainly.
pub(super) fn sum_units(residual: &Residual, is_audit: bool, job: Job) -> Result<u128> {
    // On an empty board, an option's number is its square's.
    let (model, kinds) = (&Model::new(residual), &Kinds::new(residual.geometry()));
    let units = &units(model, kinds, job.control)?;
    job.sum(units.len(), &|| {
        let mut search = Search::new(model, job.kernel, job.control)?;
        Ok(Box::new(move |unit| {
            let ((kind, node), mut by_triples) = (&units[unit], BTreeMap::<u128, u128>::new());
            let exclude =
                |placed: &[u32], excluded: &mut Vec<u32>| kinds.exclude_before(*kind, placed, excluded);
            let mut visit = |placed: &[u32]| {
                *by_triples.entry(kinds.triples_of(*kind, placed)).or_default() += 1;
                true
            };
            if is_audit {
                backtrack(model, node.clone(), &exclude, &mut visit, job.control)?;
            } else {
                let task = Task {
                    visit: Some(&mut visit),
                    exclude: (*kind > 0).then_some(&exclude),
                    ..Task::default()
                };
                search.run(node, task)?;
            }
            let of_kind = kinds.examples[*kind as usize].1 * SCALE;
            Ok(by_triples.into_iter().map(|(triples, count)| count * of_kind / triples).sum())
        }))
    })
}

/// For each kind, its triple with each way to begin the other queens in reading order. Ledgers depend on them.
fn units(model: &Model, kinds: &Kinds, control: &Control) -> Result<Vec<(u32, Node)>> {
    let mut search = Search::new(model, Kernel::Scalar, control)?;
    let (mut units, origin) = (Vec::new(), search.child(&Node::root(model), 0, None));
    for (kind, &(pair, _)) in (0..).zip(&kinds.examples) {
        let exclude = |placed: &[u32], excluded: &mut Vec<u32>| kinds.exclude_before(kind, placed, excluded);
        let place = |node: Option<Node>, square| search.child(&node?, square, Some(&exclude));
        let mut nodes = Vec::from_iter(pair.into_iter().fold(origin.clone(), place));
        // Each kind takes a fraction of the time of the one before.
        let wanted = (1_usize << kinds.size.saturating_sub(16).min(10)).unbounded_shr(kind);
        while nodes.len() < wanted && nodes.first().is_some_and(|node| node.left > Some(2)) {
            nodes = nodes.iter().flat_map(|node| children(model, node, &exclude)).collect();
        }
        units.extend(nodes.into_iter().map(|node| (kind, node)));
    }
    Ok(units)
}

/// A node with each queen that can come next in reading order, since enough rows are open from there on.
fn children(model: &Model, node: &Node, exclude: Exclude) -> Vec<Node> {
    let (square, left) = (|option: u32| model.orbits[option as usize][0], node.left.unwrap_or(0));
    let rows: Vec<_> = node.open.chunk_by(|&one, &other| square(one).row == square(other).row).collect();
    let firsts = rows[..(rows.len() + 1).saturating_sub(left as usize)].concat();
    let child = |(at, queen): (usize, u32)| {
        let (placed, mut excluded) = ([&node.placed[..], &[queen]].concat(), Vec::new());
        exclude(&placed, &mut excluded);
        let mut open = node.open[at + 1..].to_vec();
        open.retain(|other| {
            !model.geometry.excludes(square(queen), square(*other)) && !excluded.contains(other)
        });
        Node { placed, open, left: Some(left - 1) }
    };
    firsts.into_iter().enumerate().map(child).collect()
}

fn backtrack(model: &Model, node: Node, exclude: Exclude, visit: Visit, control: &Control) -> Result<()> {
    if node.left == Some(0) {
        visit(&node.placed);
        return Ok(());
    }
    control.check()?;
    children(model, &node, exclude)
        .into_iter()
        .try_for_each(|child| backtrack(model, child, exclude, visit, control))
}

/// Squares are numbered in reading order, and so are the steps from one to another.
struct Kinds {
    size: u32,
    /// Each square's row and column.
    places: Vec<[u32; 2]>,
    /// For each kind, two squares that make such a triple with square 0, and how many triples it has.
    examples: Vec<([u32; 2], u128)>,
    /// For each step between two queens, the steps from the first to a third, with their kinds, ascending.
    thirds: Vec<Vec<(u32, u32)>>,
}

impl Kinds {
    fn new(geometry: &Geometry) -> Self {
        let (size, squares) = (geometry.height, geometry.height * geometry.height);
        let places = (0..squares).map(|square| [square / size, square % size]).collect();
        let mut kinds =
            Self { size, places, examples: Vec::new(), thirds: vec![Vec::new(); squares as usize] };
        let is_free =
            |&[row, column]: &[u32; 2]| !geometry.excludes(Square::new(0, 0), Square::new(row, column));
        let free: Vec<bool> = kinds.places.iter().map(is_free).collect();
        let steps: Vec<u32> = (0..squares).filter(|&step| free[step as usize]).collect();
        let maps = kinds.linear_maps(&free);

        let (mut kind_of, mut members) = (vec![NO_KIND; (squares * squares) as usize], Vec::new());
        for (&one, &other) in steps.iter().flat_map(|one| steps.iter().map(move |other| (one, other))) {
            if kind_of[(one * squares + other) as usize] != NO_KIND || !free[kinds.step(one, other) as usize]
            {
                continue;
            }
            // The same triple, seen from each of its squares.
            let views = [[0, one, other], [one, 0, other], [other, 0, one]]
                .map(|[from, a, b]| [a, b].map(|to| kinds.step(from, to)));
            let images = maps.iter().flat_map(|map| views.map(|view| view.map(|step| map[step as usize])));
            let is_new = |&[a, b]: &[u32; 2]| {
                std::mem::replace(&mut kind_of[(a * squares + b) as usize], 0) == NO_KIND
            };
            members.push(images.flat_map(|[a, b]| [[a, b], [b, a]]).filter(is_new).collect::<Vec<_>>());
        }
        // A large kind rules out the most in the searches after its own.
        members.sort_by_key(|pairs| std::cmp::Reverse(pairs.len()));
        for (kind, pairs) in (0..).zip(members) {
            kinds.examples.push((pairs[0], pairs.len() as u128 * u128::from(squares) / 6));
            pairs.into_iter().for_each(|[second, third]| kinds.thirds[second as usize].push((third, kind)));
        }
        kinds
    }

    /// The image of each step, under each multiple of a turn or a reflection that keeps what a queen attacks.
    fn linear_maps(&self, free: &[bool]) -> Vec<Vec<u32>> {
        let (size, mut maps) = (self.size, Vec::new());
        let minus = |number: u32| (size - number) % size;
        for scale in 1..size {
            for [a, b] in [[scale, 0], [0, scale], [scale, scale], [scale, minus(scale)]] {
                for [c, d] in [[minus(b), a], [b, minus(a)]] {
                    let image = |&[row, column]: &[u32; 2]| {
                        (a * row + b * column) % size * size + (c * row + d * column) % size
                    };
                    let map: Vec<u32> = self.places.iter().map(image).collect();
                    let is_one_to_one = greatest_common_divisor((a * a + b * b) % size, size) == 1;
                    if is_one_to_one
                        && map.iter().zip(free).all(|(&image, &is_free)| free[image as usize] == is_free)
                    {
                        maps.push(map);
                    }
                }
            }
        }
        maps
    }

    #[inline]
    fn square(&self, [row, column]: [u32; 2]) -> u32 {
        let wrapped = |line: u32| line.min(line.wrapping_sub(self.size));
        wrapped(row) * self.size + wrapped(column)
    }

    #[inline]
    fn step(&self, from: u32, to: u32) -> u32 {
        let ([row, column], [to_row, to_column]) = (self.places[from as usize], self.places[to as usize]);
        self.square([to_row + self.size - row, to_column + self.size - column])
    }

    /// The squares that make a triple with two queens, and its kind, up to kind `end`.
    #[inline]
    fn thirds(&self, first: u32, second: u32, end: u32) -> impl Iterator<Item = (u32, u32)> {
        let [row, column] = self.places[first as usize];
        let thirds =
            self.thirds[self.step(first, second) as usize].iter().take_while(move |&&(_, kind)| kind < end);
        thirds.map(move |&(step, kind)| {
            let [down, right] = self.places[step as usize];
            (self.square([row + down, column + right]), kind)
        })
    }

    /// Adds the squares that would make a triple of an earlier kind with the last queen and another.
    fn exclude_before(&self, kind: u32, placed: &[u32], excluded: &mut Vec<u32>) {
        let Some((&last, earlier)) = placed.split_last() else { return };
        for &queen in earlier {
            excluded.extend(self.thirds(last, queen, kind).map(|(square, _)| square));
        }
    }

    fn triples_of(&self, kind: u32, queens: &[u32]) -> u128 {
        let mut triples = 0;
        for (at, &first) in queens.iter().enumerate() {
            for (between, &second) in queens[..at].iter().enumerate() {
                let is_queen = |&(square, of): &(u32, u32)| of == kind && queens[..between].contains(&square);
                triples += self.thirds(first, second, kind + 1).filter(is_queen).count() as u128;
            }
        }
        triples
    }
}
