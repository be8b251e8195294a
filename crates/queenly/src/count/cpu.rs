//! Sums sheets on the processor: a table for each colour, and their weighted product.

use std::time::{Duration, Instant};

use super::fillers::Fillers;
use super::grown::Sink;
use super::plan::Plan;
use super::product::Product;
use super::schedule::{Listener, Worker};
use super::sheet::Sheet;
use super::table::Table;
use super::terms::{Place, Terms};
use super::tile::{Filler, Lining, parts};
use crate::simd::{Simd, WithSimd};
use crate::{Control, Kernel, Result};

/// How tables are filled. The sweep shares no work between row sets, so it can audit the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// The join or the tree, whichever suits the colour.
    Fastest,
    /// The plain sweep.
    Sweep,
}

pub(crate) trait Processor: Worker {
    /// The time that a sheet would take, from one line of each colour, which a `fraction` picks.
    fn sample(&mut self, sheet: &Sheet, fraction: f64, control: &Control) -> Result<Duration>;
}

/// Makes a worker that has not been through the self-check.
pub(super) struct Unchecked<'a>(pub &'a Plan, pub Method);

impl<'a> WithSimd for Unchecked<'a> {
    type Output = Box<dyn Processor + 'a>;

    fn with<S: Simd>(self, simd: S) -> Self::Output {
        let Self(plan, method) = self;
        Box::new(Cpu { plan, method, fillers: Fillers::new(simd, plan), first: Vec::new() })
    }
}

pub(crate) fn worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Processor + '_>> {
    super::self_check::demand(kernel, plan.size())?;
    kernel.dispatch(Unchecked(plan, method))
}

struct Cpu<'a, S> {
    plan: &'a Plan,
    method: Method,
    fillers: Fillers<'a, S>,
    /// The first colour's tables, one for each line that is held.
    first: Vec<Table>,
}

impl<S: Simd> Worker for Cpu<'_, S> {
    fn sums(&mut self, sheets: &[Sheet], control: &Control, listener: Listener) -> Result<Vec<u128>> {
        let mut sums = Vec::new();
        for neighbours in sheets.chunk_by(|a, b| a.rows == b.rows && a.odd_sets.end == b.odd_sets.start) {
            let whole = neighbours[0].through(&neighbours[neighbours.len() - 1]);
            let first = whole.odd_sets.start;
            let linings = Lining::of_both(self.plan.size(), &whole, self.method);
            let (parts, mut by_set) = (parts(self.plan, &whole, linings), vec![0; whole.odd_sets.len()]);
            for (number, part) in parts.iter().enumerate() {
                let mut listener = |done: f64| {
                    let done = (number as f64 + done) / parts.len() as f64;
                    listener((sums.len() as f64 + done * neighbours.len() as f64) / sheets.len() as f64)
                };
                let by_set = &mut by_set[part.odd_sets.start - first..];
                self.add_part(&Terms::new(self.plan, part), linings, by_set, control, &mut listener)?;
            }
            let sum = |sheet: &Sheet| {
                by_set[sheet.odd_sets.start - first..][..sheet.odd_sets.len()].iter().sum::<u128>()
            };
            sums.extend(neighbours.iter().map(sum));
        }
        Ok(sums)
    }
}

impl<S: Simd> Processor for Cpu<'_, S> {
    fn sample(&mut self, sheet: &Sheet, fraction: f64, control: &Control) -> Result<Duration> {
        let linings = Lining::of_both(self.plan.size(), sheet, self.method);
        let parts = parts(self.plan, sheet, linings);
        let pick = fraction * parts.len() as f64;
        let (part, mut seconds) = (&parts[pick as usize], 0.0);
        let mut table = self.first.pop().unwrap_or_default();
        for lining in linings {
            // A tree takes as long for each `d`, and on a large board one is long enough.
            let mut narrow = part.clone();
            if lining.filler == Filler::Tree && self.plan.size() > 24 {
                let set = part.odd_sets.start + part.odd_sets.len() / 2;
                narrow.odd_sets = set..set + 1;
            }
            let (terms, lines) =
                (Terms::new(self.plan, &narrow), part.half(lining.pooled_rows.other()).len() as f64);
            let (pool, line) = (lining.pool(self.plan, &terms), (pick.fract() * lines) as usize);
            let mut time_a_line = || -> Result<f64> {
                let started = Instant::now();
                self.fillers.fill(&terms, lining, &pool, line, Sink::Table(&mut table), control)?;
                Ok(started.elapsed().as_secs_f64() * part.odd_sets.len() as f64
                    / narrow.odd_sets.len() as f64)
            };
            // A join's first line makes lists that the others find ready.
            let first = time_a_line()?;
            seconds +=
                first + (lines - 1.0) * if lining.filler == Filler::Join { time_a_line()? } else { first };
        }
        self.first.push(table);
        Ok(Duration::from_secs_f64(seconds * parts.len() as f64))
    }
}

impl<S: Simd> Cpu<'_, S> {
    /// Adds to the sum of each `d`.
    fn add_part(
        &mut self,
        terms: &Terms,
        [first, second]: [Lining; 2],
        sums: &mut [u128],
        control: &Control,
        listener: Listener,
    ) -> Result<()> {
        let lines = |lining: Lining| terms.sheet.half(lining.pooled_rows.other()).len();
        let held = if first.pooled_rows == second.pooled_rows { 0 } else { lines(first) };
        let fills = (held + lines(second)) as f64;
        self.first.resize_with(held.max(1), Table::default);
        let [first_pool, second_pool] = [first, second].map(|lining| lining.pool(self.plan, terms));
        for (line, table) in self.first[..held].iter_mut().enumerate() {
            self.fillers.fill(terms, first, &first_pool, line, Sink::Table(table), control)?;
            listener((line + 1) as f64 / fills)?;
        }
        for line in 0..lines(second) {
            if held == 0 {
                self.fillers.fill(
                    terms,
                    first,
                    &first_pool,
                    line,
                    Sink::Table(&mut self.first[0]),
                    control,
                )?;
            }
            self.first.iter().try_for_each(Table::check)?;
            let member = |place: Place| {
                let table = &self.first[if held == 0 { 0 } else { place[second.pooled_rows as usize] }];
                (place, table, place[first.pooled_rows as usize] * terms.sheet.odd_sets.len())
            };
            let product =
                Product { terms, members: second.places(terms.sheet, line).map(member).collect(), sums };
            self.fillers.fill(terms, second, &second_pool, line, Sink::Product(product), control)?;
            listener((held + line + 1) as f64 / fills)?;
        }
        Ok(())
    }
}
