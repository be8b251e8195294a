//! The number of solutions through each square.
//!
//! A placement of one colour is part of as many solutions as the other colour has placements on the lines
//! that it leaves. So each placement is visited, and that number is added to its squares (`worker`, `rules`).

mod rules;
mod worker;

use std::fmt;
use std::sync::{Mutex, PoisonError};

use self::worker::MapWorker;
pub(super) use self::worker::NewMapper;
use super::blocks::Orbits;
use super::plan::Plan;
use super::run::schedule::{self, Event};
use super::run::worker::Worker;
use super::{Counter, general};
use crate::error::check_size;
use crate::words::counted;
use crate::write::heat_map::HeatMap;
use crate::{Error, Puzzle, Result, Square};

/// How many solutions have a queen on each square. It displays as a table.
///
/// ```
/// let puzzle = queenly::count::empty_board(9)?;
/// let map = queenly::count::Counter::new(&puzzle).map()?;
/// assert_eq!(map.rows().next().unwrap(), [28, 30, 47, 44, 54, 44, 47, 30, 28]);
/// assert_eq!(map.solutions(), 352);
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    shape: [u32; 2],
    counts: Vec<u128>,
    pub(super) total: u128,
}

impl Map {
    /// The largest empty board that can be mapped.
    pub const MAX_SIZE: u32 = 25;
    /// The largest puzzle.
    pub const MAX_PUZZLE_SIZE: u32 = 1000;

    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self::of_shape([puzzle.height(), puzzle.width()])
    }

    fn of_shape(shape: [u32; 2]) -> Self {
        Self { shape, counts: vec![0; (shape[0] * shape[1]) as usize], total: 0 }
    }

    /// The board's height and width.
    pub fn shape(&self) -> [u32; 2] {
        self.shape
    }

    /// The number of all solutions.
    pub fn solutions(&self) -> u128 {
        self.total
    }

    /// Each row's counts, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u128]> {
        self.counts.chunks_exact(self.shape[1] as usize)
    }

    /// A heat map in SVG. Each square shows its count, or its share of the solutions where counts are long.
    pub fn to_svg(&self) -> String {
        let ([height, width], total) = (self.shape, self.total);
        let are_short = self.rows().flatten().all(|&count| count < 100_000);
        let values: Vec<f64> = self.rows().flatten().map(|&count| count as f64).collect();
        let in_brief = |count: f64| {
            if are_short { count.to_string() } else { format!("{:.1}%", 100.0 * count / total as f64) }
        };
        HeatMap {
            width: width as usize,
            values: &values,
            caption: format!(
                "{} on {height} x {width}",
                counted(total.try_into().unwrap_or(u64::MAX), "solution")
            ),
            in_full: &|count| count.to_string(),
            on_scale: &in_brief,
            in_brief: &in_brief,
        }
        .to_svg()
    }

    pub(super) fn at(&mut self, Square { row, column }: Square) -> &mut u128 {
        &mut self.counts[(row * self.shape[1] + column) as usize]
    }

    /// Gives it this total, if every row and column adds up to that.
    pub(super) fn demand_total(self, total: u128) -> Result<Self> {
        let of_column = |column: usize| self.rows().map(|row| row[column]).sum::<u128>();
        let is_right =
            self.rows().enumerate().all(|(line, row)| [row.iter().sum(), of_column(line)] == [total; 2]);
        is_right.then_some(Self { total, ..self }).ok_or_else(|| {
            Error::FailedCheck(format!("a line of the map does not add up to {total}, so it is wrong"))
        })
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.counts.iter().max().map_or(0, |most| most.to_string().len());
        self.rows().try_for_each(|row| {
            let cells: Vec<String> = row.iter().map(|count| format!("{count:width$}")).collect();
            writeln!(f, "{}", cells.join(" "))
        })
    }
}

impl Counter<'_> {
    /// The number of solutions through each square. It takes many times as long as the count, and does
    /// not run on a device.
    pub fn map(&self) -> Result<Map> {
        self.settled(|counter| counter.settled_map())
    }

    fn settled_map(&self) -> Result<Map> {
        let size = self.puzzle.size();
        if self.is_on_a_device() {
            return Err(Error::Invalid("a map is counted on the processor, and not on a device".into()));
        }
        if !self.puzzle.is_classic() || self.map_uses_exact_search() {
            check_size("the size of a puzzle for a map", size.into(), Map::MAX_PUZZLE_SIZE.into())?;
            return if self.puzzle.is_classic() {
                self.map_by_search()
            } else {
                general::map(self.puzzle, self.job()?)
            };
        }
        check_size("the board size for a map", size.into(), Map::MAX_SIZE.into())?;
        let map = self.map_by_colours()?;
        // The count shares no search with the map, so it checks the kernel too.
        map.demand_total(self.of(self.puzzle).count()?)
    }

    /// What makes the [`map`](Self::map): a kernel's name, or `search`.
    pub fn map_engine_name(&self) -> &'static str {
        if self.map_uses_exact_search() { "search" } else { self.chosen_kernel().name() }
    }

    fn map_uses_exact_search(&self) -> bool {
        let is_too_wide = self.puzzle.size() > Map::MAX_SIZE && !self.puzzle.is_plain() && !self.is_forced();
        self.puzzle.is_classic() && is_too_wide || self.uses_exact_search()
    }

    fn map_by_search(&self) -> Result<Map> {
        let mut map = Map::new(self.puzzle);
        for solution in self.puzzle.solutions_in_any_order(&self.control)? {
            (0..).zip(solution?.columns()).for_each(|(row, &column)| *map.at(Square::new(row, column)) += 1);
            map.total += 1;
        }
        Ok(map)
    }

    fn map_by_colours(&self) -> Result<Map> {
        let (plan, map) = (&Plan::new(self.puzzle)?, Mutex::new(Map::new(self.puzzle)));
        let report = |event| {
            if let Event::Progress(fraction) = event {
                (self.progress)(fraction);
            }
            Ok(())
        };
        let hire = |_| {
            let mapper = self.chosen_kernel().dispatch(NewMapper(plan))?;
            Ok(Box::new(MapWorker { mapper, map: &map }) as Box<dyn Worker>)
        };
        schedule::run(plan, |_| true, &self.threads_worth_starting(), hire, report)?;
        let map = map.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Each term of an empty board stands for its images too, so its squares' counts are shared among theirs.
        let orbits = Orbits::of(self.puzzle);
        orbits.unfold(&[&orbits.fold(map, 1)], plan.weights().divisor())
    }
}
