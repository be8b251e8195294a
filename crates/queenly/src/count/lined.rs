//! Sums a sheet line by line: a table for each colour, and their weighted product.

use std::time::Instant;

use super::fillers::Fillers;
use super::grown::Sink;
use super::plan::Plan;
use super::product::Product;
use super::schedule::Listener;
use super::table::Table;
use super::terms::{Place, Terms};
use super::tile::{Filler, Lining};
use crate::simd::Simd;
use crate::{Control, Result};

pub(super) struct Liner<'a, S> {
    plan: &'a Plan,
    fillers: Fillers<'a, S>,
    /// The first colour's tables, one for each line that is held.
    first: Vec<Table>,
}

impl<'a, S: Simd> Liner<'a, S> {
    pub(super) fn new(simd: S, plan: &'a Plan) -> Self {
        Self { plan, fillers: Fillers::new(simd, plan), first: Vec::new() }
    }

    /// Adds to the sum of each `d`.
    pub(super) fn add_part(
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

    /// The seconds that [`Self::add_part`] would take, from one line of each colour, which a `fraction` picks.
    pub(super) fn sample(
        &mut self,
        terms: &Terms,
        linings: [Lining; 2],
        fraction: f64,
        control: &Control,
    ) -> Result<f64> {
        let (mut table, mut seconds) = (self.first.pop().unwrap_or_default(), 0.0);
        for lining in linings {
            let lines = terms.sheet.half(lining.pooled_rows.other()).len() as f64;
            let (pool, line) = (lining.pool(self.plan, terms), (fraction * lines) as usize);
            let mut time_a_line = || -> Result<f64> {
                let started = Instant::now();
                self.fillers.fill(terms, lining, &pool, line, Sink::Table(&mut table), control)?;
                Ok(started.elapsed().as_secs_f64())
            };
            // A join's first line makes lists that the others find ready.
            let first = time_a_line()?;
            seconds +=
                first + (lines - 1.0) * if lining.filler == Filler::Join { time_a_line()? } else { first };
        }
        self.first.push(table);
        Ok(seconds)
    }
}
