//! The plans of the methods that would lose their speed on prefixes. A block is one of the method's own units.

use super::method::{Method, colours};
use super::units::Job;
use super::{half_turn, partial, recount, semi, torus};
use crate::board::Residual;
use crate::count::blocks::{Blocks, Request, Sum};
use crate::count::{Counter, PlanKind};
use crate::{Control, Error, Puzzle, Result};

const METHODS: [(PlanKind, Method); 4] = [
    (PlanKind::Torus, Method::Torus),
    (PlanKind::Semi, Method::Semi),
    (PlanKind::HalfTurn, Method::HalfTurn),
    (PlanKind::Partial, Method::Partial),
];

/// The plan that goes with the quickest method.
pub(crate) fn plan_of(puzzle: &Puzzle) -> PlanKind {
    first_plan(puzzle, |method, residual| Method::choose(residual).is_ok_and(|quickest| quickest == method))
}

/// The plan of the counts that make up a map, unless it is better made of maps. Ledgers depend on it, so it asks
/// only what a method can do, and not how soon.
pub(crate) fn plan_of_throughs(puzzle: &Puzzle) -> Option<PlanKind> {
    if puzzle.queens_wanted().is_some_and(|queens| queens as usize <= 4 + puzzle.queens().len()) {
        return Some(PlanKind::Prefixes);
    }
    Some(first_plan(puzzle, Method::can_count)).filter(|&plan| plan != PlanKind::Prefixes)
}

fn first_plan(puzzle: &Puzzle, suits: fn(Method, &Residual) -> bool) -> PlanKind {
    let residual = Residual::of(puzzle, &Control::new()).ok().and_then(Result::ok);
    let residual = residual.filter(|residual| Method::choose(residual).is_ok());
    let first =
        residual.and_then(|residual| METHODS.into_iter().find(|&(_, method)| suits(method, &residual)));
    first.map_or(PlanKind::Prefixes, |(plan, _)| plan)
}

pub(crate) struct Units {
    method: Method,
    count: usize,
}

impl Units {
    pub(crate) fn new(puzzle: &Puzzle, kind: PlanKind) -> Result<Self> {
        let (control, method) = (&Control::new(), METHODS.into_iter().find(|&(own, _)| own == kind));
        let Some((residual, (_, method))) = Residual::of(puzzle, control)?
            .ok()
            .zip(method)
            .filter(|(residual, (_, method))| method.can_count(residual))
        else {
            return Err(Error::Invalid(format!(
                "this problem has no plan of {kind}: its own is {}, and prefixes take any",
                PlanKind::of(puzzle)
            )));
        };
        let count = match method {
            Method::Torus => torus::unit_count(&residual, control)?,
            Method::Semi => semi::unit_count(&residual),
            Method::HalfTurn => half_turn::unit_count(&colours(&residual)),
            _ => partial::unit_count(&colours(&residual)),
        };
        Ok(Self { method, count })
    }
}

impl Blocks for Units {
    fn count(&self) -> usize {
        self.count
    }

    fn details(&self) -> String {
        format!("divisor={}", if self.method == Method::Torus { torus::SCALE } else { 1 })
    }

    fn sum(&self, counter: &Counter, request: Request) -> Result<()> {
        let (whole, finished) = (counter.job()?, |unit, sum: u128| (request.finished)(unit, sum.into()));
        let job = whole.only(request.wanted, &finished);
        let Ok(residual) = &Residual::of(counter.puzzle, job.control)? else { return Ok(()) };
        let case = match (self.method, request.audit) {
            (Method::Torus, audit) => return torus::sum_units(residual, audit.is_some(), job).map(drop),
            (method, None) => return method.count(residual, job).map(drop),
            (Method::Semi, _) => semi::case,
            (Method::HalfTurn, _) => half_turn::case,
            _ => return partial::recount(colours(residual), job).map(drop),
        };
        let sum = |unit: usize, job: Job| {
            let (puzzle, weight) = case(residual, unit)?;
            let said = request.audit.map_or(0, |recorded| recorded(unit));
            let solutions =
                if weight > 0 { recount::count(&puzzle, Some(self.method), said, job)? } else { 0 };
            Ok(Sum::from(solutions * u128::from(weight)))
        };
        request.one_by_one(whole, || Ok(sum))
    }

    fn total(&self, sums: &[&Sum]) -> Result<u128> {
        let sum = sums.iter().map(|sum| sum.first()).sum();
        if self.method == Method::Torus { torus::solutions(sum) } else { Ok(sum) }
    }
}
