//! A node laid out for work: its open squares in a list, and how many lie on each line.

use std::cmp::Reverse;
use std::ops::Range;

use super::log::{Event, Log};
use super::model::{Cell, Model, Placement};
use super::node::{Node, keep};
use super::quota::{Quota, Stretch};

pub(super) struct Position<'a> {
    pub model: &'a Model,
    pub placed: Placement,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// Open squares on each line, as of the last [`count`](Self::count) or [`settle`](Self::settle).
    pub counts: Vec<u32>,
    /// Whether each line must yet get a queen, as the rows and columns without one must, and some diagonals.
    pub required: Vec<bool>,
    /// In the order of their lines.
    pub quotas: Vec<Quota>,
    /// As of the last [`settle`](Self::settle).
    pub stretches: Vec<Stretch>,
    pub log: Log,
    taken: Vec<bool>,
}

impl<'a> Position<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let lines = model.line_count();
        Self {
            model,
            placed: Vec::new(),
            cells: Vec::new(),
            counts: vec![0; lines],
            required: vec![false; lines],
            quotas: Vec::new(),
            stretches: Vec::new(),
            log: Log::default(),
            taken: vec![false; lines],
        }
    }

    pub(super) fn load(&mut self, node: &Node) {
        self.placed.clear();
        self.placed.extend(node.placed());
        node.list_open(self.model, &mut self.cells);
        self.quotas.clear();
        self.quotas.extend(node.quotas());
        self.quotas.sort_unstable();
        let (sides, diagonals) = self.required.split_at_mut(self.model.families[1].end);
        sides.fill(true);
        diagonals.fill(false);
        node.required().for_each(|line| self.required[line] = true);
        for line in self.placed.iter().flat_map(|&queen| self.model.cells[queen as usize].lines) {
            self.required[line as usize] = false;
        }
    }

    pub(super) fn save(&self, prices: Vec<f64>) -> Node {
        let required = self.required_diagonals().map(|line| line as u32).collect();
        Node::new(self.model, self.placed.clone(), &self.cells, required, self.quotas.clone(), prices)
    }

    pub(super) fn rows_left(&self) -> usize {
        self.model.rows() - self.placed.len()
    }

    /// The counts of the rows and columns.
    pub(super) fn choices(&self) -> &[u32] {
        &self.counts[..self.model.families[1].end]
    }

    pub(super) fn longest_line(&self) -> usize {
        self.choices().iter().max().map_or(0, |&count| count as usize)
    }

    fn diagonals(&self) -> Range<usize> {
        self.choices().len()..self.counts.len()
    }

    pub(super) fn required_diagonals(&self) -> impl Iterator<Item = usize> {
        self.diagonals().filter(|&line| self.required[line])
    }

    pub(super) fn optional_diagonals(&self) -> impl Iterator<Item = usize> {
        self.diagonals().filter(|&line| self.is_optional(line))
    }

    /// Whether the line is a diagonal that may get a queen, and need not.
    pub(super) fn is_optional(&self, line: usize) -> bool {
        self.counts[line] > 0 && !self.required[line]
    }

    /// The rows and columns without a queen, first those whose squares attack the most on average.
    pub(super) fn lines_by_reach(&self) -> Vec<usize> {
        let mut reach = vec![0_u64; self.choices().len()];
        for cell in &self.cells {
            let attacked: u32 = cell.lines.iter().map(|&line| self.counts[line as usize]).sum();
            reach[cell.lines[0] as usize] += u64::from(attacked);
            reach[cell.lines[1] as usize] += u64::from(attacked);
        }
        let mut lines: Vec<_> = (0..reach.len()).filter(|&line| self.counts[line] > 0).collect();
        lines.sort_by_cached_key(|&line| {
            // In sixteenths, and without the line's own squares, which any choice on it closes.
            let count = u64::from(self.counts[line]);
            Reverse(16 * reach[line] / count - 16 * count)
        });
        lines
    }

    pub(super) fn play(&mut self, queen: Cell) {
        self.placed.push(queen.square);
        queen.lines.iter().for_each(|&line| self.required[line as usize] = false);
        keep(&mut self.cells, |_, cell| !cell.meets(&queen));
    }

    /// Requires each diagonal that comes with true, and closes the others.
    pub(super) fn decide(&mut self, diagonals: &[(usize, bool)]) {
        self.taken.fill(false);
        for &(line, is_used) in diagonals {
            (self.required[line], self.taken[line]) = (is_used, !is_used);
        }
        keep(&mut self.cells, |_, cell| is_free(&self.taken, cell));
    }

    pub(super) fn count(&mut self) {
        self.counts.fill(0);
        for line in self.cells.iter().flat_map(|cell| cell.lines) {
            self.counts[line as usize] += 1;
        }
    }

    /// Queens that these diagonals have, or are sure to get.
    pub(super) fn certain_on(&self, lines: &Range<usize>) -> usize {
        let family = self.model.family_of(lines.start);
        let is_on =
            |&&queen: &&u32| lines.contains(&(self.model.cells[queen as usize].lines[family] as usize));
        self.placed.iter().filter(is_on).count() + lines.clone().filter(|&line| self.required[line]).count()
    }

    /// Of each family that has a quota, all but those that are done with.
    fn list_stretches(&mut self) {
        self.stretches.clear();
        for family in &self.model.families[2..] {
            let mut quotas =
                self.quotas.iter().copied().filter(|quota| family.contains(&quota.end)).peekable();
            let last = quotas.peek().map(|_| Quota { end: family.end, queens: self.model.rows() });
            let mut before = Quota { end: family.start, queens: 0 };
            for quota in quotas.chain(last) {
                let lines = before.end..quota.end;
                let wanted = quota.queens as i64 - (before.queens + self.certain_on(&lines)) as i64;
                let optional: Vec<_> = lines.clone().filter(|&line| self.is_optional(line)).collect();
                if wanted != 0 || !optional.is_empty() {
                    self.stretches.push(Stretch { lines, optional, wanted });
                }
                before = quota;
            }
        }
    }

    /// Plays every square that is the last of a required line, and follows every quota that leaves no
    /// choice. False at a dead end.
    pub(super) fn settle(&mut self) -> bool {
        loop {
            self.count();
            let counts = self.counts.iter().zip(&self.required);
            let fewest =
                counts.map(|(&count, &is_required)| if is_required { count } else { u32::MAX }).min();
            // Each queen needs a diagonal of each family to itself.
            let live =
                |lines: &Range<usize>| self.counts[lines.clone()].iter().filter(|&&count| count > 0).count();
            if fewest == Some(0)
                || self.model.families[2..].iter().any(|lines| live(lines) < self.rows_left())
            {
                self.record(Event::End("stuck"));
                return false;
            }
            if fewest != Some(1) {
                self.list_stretches();
                if self.stretches.iter().any(|stretch| stretch.freedom() < 0) {
                    self.record(Event::End("stuck"));
                    return false;
                }
                let Some(stretch) = self.stretches.extract_if(.., |stretch| stretch.freedom() == 0).next()
                else {
                    return true;
                };
                self.decide(
                    &stretch.optional.iter().map(|&line| (line, stretch.wanted > 0)).collect::<Vec<_>>(),
                );
                continue;
            }
            self.taken.fill(false);
            for cell in &self.cells {
                let lines = cell.lines.map(|line| line as usize);
                let is_forced = lines.iter().any(|&line| self.counts[line] == 1 && self.required[line]);
                if is_forced && is_free(&self.taken, cell) {
                    self.placed.push(cell.square);
                    lines.iter().for_each(|&line| (self.taken[line], self.required[line]) = (true, false));
                }
            }
            keep(&mut self.cells, |_, cell| is_free(&self.taken, cell));
        }
    }
}

fn is_free(taken: &[bool], cell: &Cell) -> bool {
    cell.lines.iter().fold(true, |free, &line| free & !taken[line as usize])
}
