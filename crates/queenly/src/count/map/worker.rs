//! Adds the row sets of a section to a map, one at a time.

use std::sync::Mutex;

use super::Map;
use super::rules::{Cell, Paths, STARTS, WORDS, safe_squares};
use crate::count::cpu::{Class, Placement, starts_of_sets};
use crate::count::plan::Plan;
use crate::count::plan::colour::{Colour, Rows};
use crate::count::plan::hopeless::Hopeless;
use crate::count::plan::lines::Parity;
use crate::count::plan::section::Section;
use crate::count::plan::terms::{Place, Terms};
use crate::count::run::schedule::lock;
use crate::count::run::worker::{Listener, Worker};
use crate::simd::{MAX_WORDS, Simd, Vector, WithSimd};
use crate::sweep::Sweep;
use crate::{Control, Result, Square};

pub(in crate::count) struct NewMapper<'a>(pub &'a Plan);

impl<'a> WithSimd for NewMapper<'a> {
    type Output = Mapper<'a>;

    fn with<S: Simd>(self, simd: S) -> Self::Output {
        Mapper {
            plan: self.0,
            searcher: Box::new(Sweeper { simd, sweep: Sweep::new(simd, Paths::new(), 0) }),
        }
    }
}

/// A sweep with its kernel hidden, so that the rest is compiled only once.
trait Searcher {
    fn paths(&mut self) -> &mut Paths;

    /// Finishes up to [`STARTS`] placements on the odd columns in every way, on `all_columns`.
    fn search(&mut self, starts: &[Start], all_columns: u32);
}

struct Sweeper<S> {
    simd: S,
    sweep: Sweep<S, Paths, WORDS>,
}

impl<S: Simd> Searcher for Sweeper<S> {
    fn paths(&mut self) -> &mut Paths {
        &mut self.sweep.rules
    }

    fn search(&mut self, starts: &[Start], all_columns: u32) {
        let Self { simd, sweep } = self;
        let (simd, first_row) = (*simd, sweep.rules.rows.first().copied());
        sweep.set_rows(sweep.rules.rows.len());
        simd.run(
            #[inline(always)]
            || {
                for (first, starts) in (0..).step_by(S::Vector::WORDS).zip(starts.chunks(S::Vector::WORDS)) {
                    let mut words = [[0; MAX_WORDS]; 3];
                    for (lane, Start { placement, .. }) in starts.iter().enumerate() {
                        words[0][lane] = first + lane as u32;
                        (words[1][lane], words[2][lane]) =
                            (placement.diagonals.sums, placement.diagonals.differences);
                    }
                    let (free, sums, differences) =
                        (simd.splat(all_columns), simd.load(&words[1]), simd.load(&words[2]));
                    let (mut word, mut lanes) = (free, S::Vector::first_lanes(starts.len()));
                    if let Some(row) = first_row {
                        let untried = safe_squares(simd, row, [free, sums, differences]);
                        (word, lanes) = (free.or(untried.shift_left(16)), lanes & !untried.zero_lanes());
                    }
                    sweep.push(&[word, simd.load(&words[0]), simd.splat(0), sums, differences], lanes);
                }
            },
        );
        sweep.drain();
    }
}

/// A placement on the odd columns, and the worth of all that has grown from it in this section.
#[derive(Clone, Default)]
struct Start {
    placement: Placement,
    worth: u64,
}

/// The starts of one colour for one half of a row set, by their `d`.
struct StartList<'a> {
    class: Class<'a>,
    starts: Vec<Start>,
}

pub(in crate::count) struct Mapper<'a> {
    plan: &'a Plan,
    searcher: Box<dyn Searcher>,
}

/// Adds each of its sections to one map.
pub(super) struct MapWorker<'a> {
    pub mapper: Mapper<'a>,
    pub map: &'a Mutex<Map>,
}

/// What is gathered throughout a section.
struct Gathered<'a> {
    terms: &'a Terms<'a>,
    control: &'a Control,
    /// For each colour, by the place of the half that they depend on.
    lists: [Vec<StartList<'a>>; 2],
    map: Map,
}

impl Worker for MapWorker<'_> {
    /// The sums are all 0, since the map has the answer.
    fn sums(&mut self, sections: &[Section], control: &Control, listener: Listener) -> Result<Vec<u128>> {
        let mut done = 0;
        for neighbours in sections.chunk_by(Section::is_followed_by) {
            let whole = neighbours[0].through(&neighbours[neighbours.len() - 1]);
            let share = |part: f64| (done as f64 + part * neighbours.len() as f64) / sections.len() as f64;
            let map = self.mapper.map(&whole, control, &mut |part| listener(share(part)))?;
            lock(self.map).counts.iter_mut().zip(map.counts).for_each(|(sum, count)| *sum += count);
            done += neighbours.len();
        }
        Ok(vec![0; sections.len()])
    }
}

impl Mapper<'_> {
    /// The weighted solutions of a section through each square.
    pub(in crate::count) fn map(
        &mut self,
        section: &Section,
        control: &Control,
        listener: Listener,
    ) -> Result<Map> {
        let terms = &Terms::new(self.plan, section, Hopeless::LeftOut);
        let lists =
            [Colour::White, Colour::Black].map(|colour| start_lists(self.plan, terms, colour, control));
        let [white, black] = lists;
        let mut gathered =
            Gathered { terms, control, lists: [white?, black?], map: Map::of_shape([self.plan.size(); 2]) };
        let [height, width] = section.rows.map(<[_]>::len);
        for even in 0..height {
            (0..width).try_for_each(|odd| self.add_row_set([even, odd], &mut gathered))?;
            listener((even + 1) as f64 / height as f64)?;
        }
        let mut map = gathered.map;
        for StartList { class, starts } in gathered.lists.iter().flatten() {
            for (at, row) in class.row_numbers().enumerate() {
                for Start { placement, worth } in starts {
                    let column = Parity::Odd.line(placement.column(at) as u32);
                    *map.at(Square::new(row, column)) += u128::from(*worth);
                }
            }
        }
        Ok(map)
    }

    /// The colour with fewer queens is searched twice: to count it, and again once the other is counted.
    fn add_row_set(&mut self, place: Place, gathered: &mut Gathered) -> Result<()> {
        let (odd_sets @ 1.., even_sets) = gathered.terms.kept(place) else { return Ok(()) };
        let [white, black] = Rows::of_both_colours(self.plan.size(), gathered.terms.row_set(place));
        let (fewer, more) = if white.queens < black.queens {
            (Colour::White, Colour::Black)
        } else {
            (Colour::Black, Colour::White)
        };
        // The last cell of a row is for every `c` that is not kept.
        let paths = self.searcher.paths();
        paths.cells.clear();
        paths.cells.resize(odd_sets * (even_sets + 1), Cell::default());
        paths.has_worth = false;
        self.search(fewer, place, gathered)?;
        for colour in [more, fewer] {
            let (paths, weights) = (self.searcher.paths(), gathered.terms.weights(place));
            for (set, cells) in paths.cells.chunks_exact_mut(even_sets + 1).enumerate() {
                for (range, weight) in weights(set) {
                    let weigh = |cell: &mut Cell| {
                        *cell = Cell { worth: cell.placements * u64::from(weight), placements: 0 }
                    };
                    cells[range].iter_mut().for_each(weigh);
                }
            }
            paths.has_worth = true;
            self.search(colour, place, gathered)?;
        }
        Ok(())
    }

    fn search(&mut self, colour: Colour, place: Place, gathered: &mut Gathered) -> Result<()> {
        let Gathered { terms, control, lists, map } = gathered;
        let class = Class::new(self.plan, terms.row_set(place), colour, Parity::Even);
        let ((odd_sets, even_sets), all) = (terms.kept(place), class.all_columns);
        let paths = self.searcher.paths();
        paths.rows.clone_from(&class.rows);
        paths.places[..=all.0 as usize].fill(even_sets as u16);
        (0..)
            .zip(class.column_sets(0..even_sets))
            .for_each(|(cell, set)| paths.places[all.without(set).0 as usize] = cell);

        let starts = &mut lists[colour as usize][place[colour.rows_for(Parity::Odd) as usize]].starts;
        let kept = starts.partition_point(|start| start.placement.set() < odd_sets);
        for starts in starts[..kept].chunks_mut(STARTS) {
            control.check()?;
            for (slot, start) in self.searcher.paths().starts.iter_mut().zip(&*starts) {
                *slot = [(start.placement.set() * (even_sets + 1)) as u64, 0];
            }
            self.searcher.search(starts, all.0);
            starts
                .iter_mut()
                .zip(&*self.searcher.paths().starts)
                .for_each(|(start, [_, worth])| start.worth += worth);
        }
        let paths = self.searcher.paths();
        if paths.has_worth {
            let rows: Vec<u32> = class.row_numbers().collect();
            paths.take_worth(all.len(), |at, column, worth| {
                *map.at(Square::new(rows[at], Parity::Even.line(column))) += u128::from(worth);
            });
        }
        Ok(())
    }
}

fn start_lists<'a>(
    plan: &'a Plan,
    terms: &Terms,
    colour: Colour,
    control: &Control,
) -> Result<Vec<StartList<'a>>> {
    let half = colour.rows_for(Parity::Odd);
    let list = |&set| {
        let class = Class::new(plan, terms.section.last().with_half(half, set), colour, Parity::Odd);
        let mut placements = Vec::new();
        class.list(
            terms.section.odd_sets.clone(),
            usize::MAX,
            control,
            |placement| placement,
            &mut placements,
        )?;
        let mut next = starts_of_sets(&placements, terms.section.odd_sets.len(), 1);
        let mut starts = vec![Start::default(); placements.len()];
        for placement in placements {
            starts[next[placement.set()]].placement = placement;
            next[placement.set()] += 1;
        }
        Ok(StartList { class, starts })
    };
    terms.section.half(half).iter().map(list).collect()
}
