//! The exact search in the steps of VeriPB.
//!
//! A new variable for each diagonal says whether it has a queen, which makes every line an equation. Prices are
//! then one weighted sum of those equations, and a quota counts the new variables. Whatever the search concludes
//! from these, VeriPB finds again by propagation.

use std::io::Write;
use std::ops::Range;

use super::log::ProofFormat;
use super::model::Model;
use super::node::Node;
use super::position::Position;
use super::prices::Bill;
use super::quota::Quota;
use super::search::Search;
use crate::board::Residual;
use crate::write::export::opb::Numbers;
use crate::write::veripb::{Literal, Name, Script};
use crate::{Control, Result};

pub(super) fn queen(model: &Model, square: u32) -> Literal {
    Literal::queen(model.square(square), model.size())
}

/// The line's number in its family, as the model of the proof counts.
fn group(model: &Model, line: usize) -> usize {
    let origin = if model.family_of(line) == 2 { i64::from(model.size()) - 1 } else { 0 };
    (model.number(line) + origin) as usize
}

/// That a diagonal has a queen.
fn is_taken(model: &Model, line: usize) -> Literal {
    Literal::new(if model.family_of(line) == 2 { "d" } else { "s" }, group(model, line))
}

/// The two halves of a line's equation, over the squares that are open in the present case.
fn line_equation(line: usize) -> [Name; 2] {
    [Name::Label("l", line), Name::Label("m", line)]
}

/// The least and the most queens on some neighbouring diagonals.
fn stretch_equation(model: &Model, lines: &Range<usize>) -> [Name; 2] {
    ["least", "most"].map(|word| Name::Label(word, lines.start * model.line_count() + lines.end))
}

fn squares_by_line(model: &Model) -> Vec<Vec<Literal>> {
    let mut lines = vec![Vec::new(); model.line_count()];
    for cell in &model.cells {
        cell.lines.iter().for_each(|&line| lines[line as usize].push(queen(model, cell.square)));
    }
    lines
}

/// Refutes cases of one classic puzzle.
pub(crate) struct Refuter<'a>(&'a Numbers);

impl<'a> Refuter<'a> {
    /// Defines the variables of the diagonals.
    pub(crate) fn new(
        root: &Residual,
        numbers: &'a Numbers,
        script: &mut Script,
        control: &Control,
    ) -> Result<Self> {
        let model = root.model(control)?;
        for (line, squares) in squares_by_line(&model).iter().enumerate().skip(model.families[2].start) {
            let at_most_one = numbers.groups[model.family_of(line)][group(&model, line)];
            script.weaken(Name::SCRATCH, at_most_one, squares.iter().map(|&queen| !queen), squares.len() - 1);
            script.define_count(is_taken(&model, line), squares, Name::SCRATCH);
        }
        Ok(Self(numbers))
    }

    /// Derives the clause, whose denial leaves `case`. False if that has a solution.
    pub(crate) fn refute(
        &self,
        case: &Residual,
        clause: &[Literal],
        script: &mut Script,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<bool> {
        let model = case.model(control)?;
        script.deny(clause.iter().copied());
        // Short equations make short sums.
        for (line, squares) in squares_by_line(&model).iter().enumerate() {
            let ([least, most], family) = (line_equation(line), model.family_of(line));
            let taken = (family >= 2).then(|| is_taken(&model, line));
            let whole = taken.map_or(self.0.groups[family][group(&model, line)], Literal::if_false);
            let (queens, empty) = (squares.iter().copied(), squares.iter().map(|&queen| !queen));
            script.propagate(least, queens.chain(taken.map(|taken| !taken)), 1);
            script.weaken(most, whole, empty.chain(taken), squares.len() - usize::from(taken.is_none()));
        }
        for diagonals in &model.families[2..] {
            for (side, name) in stretch_equation(&model, diagonals).into_iter().enumerate() {
                let rows = model.families[0].clone().map(|row| line_equation(row)[side]);
                let diagonals = diagonals.clone().map(|line| line_equation(line)[1 - side]);
                script.add(name, rows.chain(diagonals));
            }
        }
        script.send(out)?;
        let is_refuted = Search::new(Node::root(&model)).prove(&model, ProofFormat::VeriPb, out, control)?;
        script.contradict();
        Ok(is_refuted)
    }
}

pub(super) fn prices(position: &Position, bill: &Bill, script: &mut Script) {
    let weighted = |equation: [Name; 2], price: i64| (equation[usize::from(price > 0)], price.unsigned_abs());
    let lines = (0..position.counts.len()).filter(|&line| position.counts[line] > 0).map(|line| {
        let cheapest = bill.cheapest.get(line).copied().unwrap_or(0);
        weighted(line_equation(line), i64::from(bill.prices[line]) - i64::from(cheapest))
    });
    let stretches = position.stretches.iter().map(|stretch| {
        weighted(stretch_equation(position.model, &stretch.lines), bill.bounds[stretch.optional[0]].0.into())
    });
    script.sum(None, lines.chain(stretches));
}

/// Starts a case of a cut. It assumes at most the quota, and the cases before it have shown at least that.
pub(super) fn quota_case(position: &Position, quota: Quota, is_first: bool, script: &mut Script) {
    let model = position.model;
    let family = &model.families[model.family_of(quota.end)];
    let others = || position.quotas.iter().filter(|other| family.contains(&other.end));
    let before = others().rfind(|other| other.end < quota.end).copied();
    let before = before.unwrap_or(Quota { end: family.start, queens: 0 });
    let end = others().find(|other| other.end > quota.end).map_or(family.end, |other| other.end);
    let [left, right, whole] =
        [before.end..quota.end, quota.end..end, before.end..end].map(|lines| stretch_equation(model, &lines));
    let (taken, queens) =
        ((before.end..quota.end).map(|line| is_taken(model, line)), quota.queens - before.queens);
    if is_first {
        script.propagate(left[0], taken.clone(), queens);
    } else {
        script.add(left[0], [Name::LAST]);
    }
    script.deny_at_least(taken, queens + 1);
    script.add(left[1], [Name::LAST]);
    (0..2).for_each(|side| script.add(right[side], [whole[side], left[1 - side]]));
}
