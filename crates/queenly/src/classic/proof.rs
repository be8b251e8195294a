//! Proofs in Queenly's own format, which docs/proofs.md describes.

use std::io::Write;

use super::exact::{Model, Node, ProofFormat, Search};
use crate::board::Residual;
use crate::{Control, Error, Puzzle, Result, Solution};

impl Puzzle {
    /// What every proof starts with, before the number of its format.
    pub(crate) const PROOF_HEADING: &str = "queenly proof";

    /// Fails if no proof could be written, whatever the search finds.
    pub(crate) fn demand_provable(&self) -> Result<()> {
        self.demand_classic("other rules need the proof format veripb, since the steps of Queenly's own rest on the classic rules")
    }

    /// Searches again, and writes why the puzzle has no solution. It is an error if it has one.
    ///
    /// ```
    /// let mut proof = Vec::new();
    /// queenly::Puzzle::classic(3)?.prove_impossible(&mut proof, &queenly::Control::new())?;
    /// assert_eq!(proof, b"queenly proof 1\nimpossible\nsearch\n");
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn prove_impossible(&self, mut out: impl Write, control: &Control) -> Result<()> {
        self.demand_provable()?;
        let model = Residual::of(self, control)?.ok().map(|residual| residual.model(control)).transpose()?;
        writeln!(out, "{} 1\nimpossible", Self::PROOF_HEADING)?;
        match model {
            Some(model) => {
                write_steps(&model, Node::root(&model), &mut out, "the puzzle has a solution", control)?
            }
            // The checker meets each simple reason by itself.
            None => writeln!(out, "stuck")?,
        }
        Ok(out.flush()?)
    }

    /// Searches again, and writes why no solution comes before this one. It is an error if one does.
    pub fn prove_first(&self, first: &Solution, mut out: impl Write, control: &Control) -> Result<()> {
        self.demand_provable()?;
        Self::check_first_rows(self.open_rows())?;
        if !first.is_permutation() || !self.accepts_columns(first.columns()) {
            return Err(Error::Invalid("the board to prove first does not solve the puzzle".into()));
        }
        let model = Residual::unexamined(self).model(control)?;
        write!(out, "{} 1\nfirst", Self::PROOF_HEADING)?;
        first.columns().iter().try_for_each(|column| write!(out, " {column}"))?;
        writeln!(out)?;
        let mut prefix = Node::root(&model);
        for row in model.open_rows() {
            for child in prefix.split_first_row(&model) {
                let square = model.square(child.queen().expect("a child has a queen").square);
                if square.column == first.columns()[row as usize] {
                    prefix = child;
                    break;
                }
                writeln!(out, "queen {} {}", square.row, square.column)?;
                write_steps(&model, child, &mut out, "another solution comes before this one", control)?;
            }
        }
        Ok(out.flush()?)
    }
}

fn write_steps(
    model: &Model,
    node: Node,
    out: &mut dyn Write,
    if_solvable: &str,
    control: &Control,
) -> Result<()> {
    if !Search::new(node).prove(model, ProofFormat::Queenly, out, control)? {
        return Err(Error::Invalid(format!("there is no proof: {if_solvable}")));
    }
    Ok(())
}
