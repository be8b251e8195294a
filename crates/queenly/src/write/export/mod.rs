//! Puzzles for other solvers. Each model has exactly one answer for each solution, so counts agree too.

mod asp;
pub(crate) mod dimacs;
mod json;
mod minizinc;
pub(crate) mod opb;
mod puzz_link;

use std::fmt::Display;
use std::io::{BufWriter, Write};

pub(crate) use self::asp::ASP_RULES;
use crate::board::Residual;
use crate::error::check_size;
use crate::{Control, Diagonal, Error, Puzzle, Result, Square};

/// What [`Puzzle::export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// A CNF formula for SAT solvers and model counters.
    Dimacs,
    /// Linear constraints in the OPB format, for pseudo-Boolean solvers and for VeriPB.
    Opb,
    /// A MiniZinc model.
    MiniZinc,
    /// An answer set program, for clingo. [`Puzzle::read`] reads that of a classic puzzle back.
    Asp,
    /// A puzzle file, which [`Puzzle::read`] reads back.
    Json,
    /// The address of a board of regions at puzz.link, which [`Puzzle::read`] reads back.
    PuzzLink,
}

impl Puzzle {
    /// The most open squares of a model. A [JSON](Export::Json) file has no such limit.
    pub const MAX_EXPORTED_SQUARES: usize = 10_000_000;

    /// For a model, the rules must not ask for as many queens as fit.
    pub(crate) fn write_export(&self, to: Export, out: impl Write, control: &Control) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match to {
            Export::Json => self.write_json(&mut out)?,
            Export::PuzzLink => self.write_puzz_link(&mut out)?,
            Export::Dimacs => self.write_dimacs(&self.candidates(control)?, &mut out, control)?,
            Export::Opb => self.write_opb(None, &mut out, control).map(drop)?,
            Export::MiniZinc => self.write_minizinc(&self.candidates(control)?, &mut out, control)?,
            // The solver works out the open squares itself, but they are held to the same limit.
            Export::Asp => self.candidates(control).and_then(|_| self.write_asp(&mut out))?,
        }
        Ok(out.flush()?)
    }

    /// The open squares and the given queens that stand where they may, row by row.
    fn candidates(&self, control: &Control) -> Result<Vec<Square>> {
        let limit = Self::MAX_EXPORTED_SQUARES;
        let size = u64::from(self.height()) * u64::from(self.width());
        if !self.is_classic() {
            check_size("the number of squares in a model of other rules", size, limit as u64 / 10)?;
        }
        let too_many =
            || Error::Invalid(format!("a model goes up to {limit} open squares, and this puzzle has more"));
        let mut squares = Residual::unexamined(self).squares(limit, control)?.ok_or_else(too_many)?;
        squares.extend(self.queens().filter(|&queen| !self.forbids(queen)));
        squares.sort();
        Ok(squares)
    }

    /// The diagonals as CSPLib numbers them.
    fn diagonal_pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.diagonals().map(|diagonal| match diagonal {
            Diagonal::Difference(number) => (number, 0),
            Diagonal::Sum(number) => (number, 1),
        })
    }

    /// The given queens, and then the forbidden squares, each with whether it has a queen.
    fn decided_squares(&self) -> impl Iterator<Item = (Square, bool)> + '_ {
        let forbidden = self.geometry.squares().filter(|&square| self.forbids(square));
        self.queens().map(|queen| (queen, true)).chain(forbidden.map(|square| (square, false)))
    }
}

fn join(out: &mut impl Write, items: impl Iterator<Item = impl Display>) -> std::io::Result<()> {
    items
        .enumerate()
        .try_for_each(|(index, item)| write!(out, "{}{item}", if index == 0 { "" } else { ", " }))
}
