//! Counts one line of a colour, by whichever method its lining names.

use super::class::{Class, Placement};
use super::factor::Factor;
use super::grown::{Grow, Sink, grower};
use super::plan::Plan;
use super::sliced::Slicer;
use super::swept::Sweeper;
use super::table::Table;
use super::terms::Terms;
use super::tile::{Filler, Lining};
use crate::simd::Simd;
use crate::{Control, Result};

pub(super) struct Fillers<'a, S> {
    simd: S,
    plan: &'a Plan,
    // Each is made when it is first needed, since clearing its memory takes as long as a small count.
    slicer: Option<Slicer<S>>,
    grower: Option<Box<dyn Grow>>,
    sweeper: Option<Sweeper<S>>,
    /// The second colour's table, if it needs one.
    second: Table,
    /// For lists in the making.
    room: Vec<Placement>,
}

impl<'a, S: Simd> Fillers<'a, S> {
    pub(super) fn new(simd: S, plan: &'a Plan) -> Self {
        Self {
            simd,
            plan,
            slicer: None,
            grower: None,
            sweeper: None,
            second: Table::default(),
            room: Vec::new(),
        }
    }

    /// `pool` is the lining's [`Lining::pool`].
    pub(super) fn fill(
        &mut self,
        terms: &Terms,
        lining: Lining,
        pool: &[Class],
        line: usize,
        mut sink: Sink,
        control: &Control,
    ) -> Result<()> {
        let (Lining { colour, filler, pooled_columns, .. }, places) =
            (lining, lining.places(terms.sheet, line));
        let (kept_odd_sets, kept_even_sets): (Vec<_>, Vec<_>) =
            places.clone().map(|place| terms.kept(place)).unzip();
        let Some(wanted) = places.clone().find(|&place| terms.kept(place).0 > 0) else { return Ok(()) };
        let factor = &Factor {
            pool,
            common: &Class::new(self.plan, terms.row_set(wanted), colour, pooled_columns.other()),
            odd_sets: terms.sheet.odd_sets.clone(),
            kept_odd_sets: &kept_odd_sets,
            kept_even_sets: kept_even_sets.iter().copied().max().unwrap_or(0),
        };
        let (simd, size, room) = (self.simd, self.plan.size(), &mut self.room);
        let table = match &mut sink {
            _ if filler == Filler::Tree => {
                return self
                    .grower
                    .get_or_insert_with(|| grower(simd, size))
                    .fill(factor, sink, room, control);
            }
            Sink::Table(table) => table,
            Sink::Product(_) => &mut self.second,
        };
        match filler {
            Filler::Join => self
                .slicer
                .get_or_insert_with(|| Slicer::new(simd, size))
                .fill(factor, table, room, control)?,
            _ => self.sweeper.get_or_insert_with(|| Sweeper::new(simd)).fill(factor, table, room, control)?,
        }
        if let Sink::Product(mut product) = sink {
            self.second.check()?;
            self.simd.run(
                #[inline(always)]
                || product.add_table(self.simd, &self.second),
            );
        }
        Ok(())
    }
}
