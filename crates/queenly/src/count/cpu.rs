//! Sums sheets on the processor, each in the way that suits it.

use std::time::{Duration, Instant};

use super::binned::{self, Binner};
use super::crowding::suits_bins;
use super::lined::Liner;
use super::plan::Plan;
use super::schedule::{Listener, Worker};
use super::sheet::Sheet;
use super::terms::Terms;
use super::tile::{self, Lining};
use crate::simd::{Simd, WithSimd};
use crate::{Control, Kernel, Result};

/// How tables are filled. The sweep shares no work between row sets, so it can audit the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// The bins, the join or the tree, whichever suits the sheet.
    Fastest,
    /// The join or the tree. This and the next let each be checked on any sheet.
    Lines,
    /// The bins, wherever they can.
    Bins,
    /// The plain sweep.
    Sweep,
}

pub(crate) trait Processor: Worker {
    /// The time that a sheet would take, from a little of each colour, which a `fraction` picks.
    fn sample(&mut self, sheet: &Sheet, fraction: f64, control: &Control) -> Result<Duration>;
}

/// Makes a worker that has not been through the self-check.
pub(super) struct Unchecked<'a>(pub &'a Plan, pub Method);

impl<'a> WithSimd for Unchecked<'a> {
    type Output = Box<dyn Processor + 'a>;

    fn with<S: Simd>(self, simd: S) -> Self::Output {
        let Self(plan, method) = self;
        Box::new(Cpu { simd, plan, method, liner: None, binner: None })
    }
}

pub(crate) fn worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Processor + '_>> {
    super::self_check::demand(kernel, plan.size())?;
    kernel.dispatch(Unchecked(plan, method))
}

struct Cpu<'a, S: Simd> {
    simd: S,
    plan: &'a Plan,
    method: Method,
    /// Only the one in use is kept, since either may take most of a thread's memory.
    liner: Option<Liner<'a, S>>,
    binner: Option<Binner<'a, S>>,
}

#[derive(Clone, Copy)]
enum Way {
    Lines([Lining; 2]),
    Bins,
}

impl<'a, S: Simd> Cpu<'a, S> {
    fn liner(&mut self) -> &mut Liner<'a, S> {
        self.binner = None;
        self.liner.get_or_insert_with(|| Liner::new(self.simd, self.plan))
    }

    fn binner(&mut self) -> &mut Binner<'a, S> {
        self.liner = None;
        self.binner.get_or_insert_with(|| Binner::new(self.simd, self.plan, binned::level_bytes(self.plan)))
    }

    /// The way to sum a sheet, and the parts that it must be cut into.
    fn choose<'s>(&self, sheet: &Sheet<'s>) -> (Way, Vec<Sheet<'s>>) {
        let size = self.plan.size();
        let wants_bins = match self.method {
            Method::Fastest => suits_bins(self.plan, sheet),
            method => method == Method::Bins,
        };
        if wants_bins && binned::can_sum(size, sheet) {
            return (Way::Bins, binned::parts(self.plan, sheet));
        }
        let linings = Lining::of_both(size, sheet, self.method);
        (Way::Lines(linings), tile::parts(self.plan, sheet, linings))
    }
}

impl<S: Simd> Worker for Cpu<'_, S> {
    fn sums(&mut self, sheets: &[Sheet], control: &Control, listener: Listener) -> Result<Vec<u128>> {
        let mut sums = Vec::new();
        for neighbours in sheets.chunk_by(|a, b| a.rows == b.rows && a.odd_sets.end == b.odd_sets.start) {
            let whole = neighbours[0].through(&neighbours[neighbours.len() - 1]);
            let first = whole.odd_sets.start;
            let ((way, parts), mut by_set) = (self.choose(&whole), vec![0; whole.odd_sets.len()]);
            for (number, part) in parts.iter().enumerate() {
                let mut listener = |done: f64| {
                    let done = (number as f64 + done) / parts.len() as f64;
                    listener((sums.len() as f64 + done * neighbours.len() as f64) / sheets.len() as f64)
                };
                let (terms, by_set) =
                    (&Terms::new(self.plan, part), &mut by_set[part.odd_sets.start - first..]);
                match way {
                    Way::Lines(linings) => {
                        self.liner().add_part(terms, linings, by_set, control, &mut listener)?
                    }
                    Way::Bins => by_set[0] += self.binner().sum(terms, control, &mut listener)?,
                }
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
        let (way, parts) = self.choose(sheet);
        let pick = fraction * parts.len() as f64;
        let terms = &Terms::new(self.plan, &parts[pick as usize]);
        let is_new = if let Way::Bins = way { self.binner.is_none() } else { self.liner.is_none() };
        let mut sample = || match way {
            Way::Lines(linings) => self.liner().sample(terms, linings, pick.fract(), control),
            Way::Bins => self.binner().sample(terms, pick.fract(), control),
        };
        let (started, mut seconds) = (Instant::now(), sample()?);
        // Memory is slow when it is first touched, which would distort a short sample.
        if is_new && started.elapsed() < Duration::from_millis(500) {
            seconds = sample()?;
        }
        Ok(Duration::from_secs_f64(seconds * parts.len() as f64))
    }
}
