//! Proofs that another program checks: that a puzzle is impossible, or that a solution is the first or the only one.
//!
//! [`Puzzle::prove_for_veripb`] writes one for [VeriPB](https://gitlab.com/MIAOresearch/software/VeriPB) under any rules.
//! [`Puzzle::prove_impossible`] and [`Puzzle::prove_first`] write Queenly's own format. A [`ProofFile`] saves either.

mod cases;
mod file;
mod objective;
mod reasons;

use std::io::{BufWriter, Write};

pub use self::file::ProofFile;
use crate::board::Residual;
pub use crate::classic::ProofFormat;
use crate::write::export::opb::Numbers;
use crate::write::veripb::{Literal, Script};
use crate::{Control, Error, Puzzle, Result, Solution, classic, general};

/// What a proof for VeriPB starts with, before the number of its format.
const VERIPB_HEADING: &str = "pseudo-Boolean proof version";

/// What a proof shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// The puzzle has no solution.
    Impossible,
    /// This is a solution, and none comes before it in a list.
    First(&'a Solution),
    /// This is a solution, and there is no other.
    Only(&'a Solution),
}

impl<'a> Claim<'a> {
    fn solution(self) -> Option<&'a Solution> {
        match self {
            Self::Impossible => None,
            Self::First(solution) | Self::Only(solution) => Some(solution),
        }
    }

    fn denial(self) -> Error {
        let why = match self {
            Self::Impossible => "the puzzle has a solution",
            Self::First(_) => "another solution comes before this one",
            Self::Only(_) => "the puzzle has another solution",
        };
        Error::Invalid(format!("there is no proof: {why}"))
    }
}

enum Refuter<'a> {
    Classic(classic::Refuter<'a>),
    General(Box<general::Refuter<'a>>),
}

impl Puzzle {
    /// Searches again, and writes a model in the OPB format and a proof about it. It is an error if the claim is false.
    ///
    /// The model of as many queens as fit states their number. Neither writer needs a buffer.
    ///
    /// ```
    /// use queenly::{Control, Puzzle, proof::Claim};
    ///
    /// let (torus, mut model, mut proof) = (Puzzle::new(9, 9, "toroidal".parse()?)?, Vec::new(), Vec::new());
    /// torus.prove_for_veripb(Claim::Impossible, &mut model, &mut proof, &Control::new())?;
    /// assert!(model.starts_with(b"* #variable= 81 #constraint= 36\n"));
    /// assert!(proof.starts_with(b"pseudo-Boolean proof version 3.0\n"));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn prove_for_veripb(
        &self,
        claim: Claim,
        model: impl Write,
        proof: impl Write,
        control: &Control,
    ) -> Result<()> {
        self.check_opb_size()?;
        if let Some(settled) = self.settled(control)? {
            return settled.prove_for_veripb(claim, model, proof, control);
        }
        if claim.solution().is_some_and(|solution| !self.accepts(&solution.clone().into())) {
            return Err(Error::Invalid("there is no proof: the board does not solve the puzzle".into()));
        }
        let (mut model, mut proof, mut script) =
            (BufWriter::new(model), BufWriter::new(proof), Script::default());
        let least = objective::of(self, claim)?;
        let numbers = self.write_opb(least.as_ref().map(|least| &least.objective), &mut model, control)?;
        model.flush()?;

        writeln!(script, "{VERIPB_HEADING} 3.0");
        if let Some(least) = &least {
            write!(script, "sol");
            least.assignment.iter().for_each(|literal| write!(script, " {literal}"));
            writeln!(script, ";");
        }
        self.refute_cases(claim, &numbers, &mut script, &mut proof, control)?;
        // A bound on the objective has long numbers, which would slow every step after it.
        least.iter().for_each(|least| writeln!(script, "obji {};", least.value));
        script.propagate(None, [], 1);
        let conclusion = least.map_or("UNSAT".into(), |least| format!("BOUNDS {0} {0}", least.value));
        writeln!(script, "output NONE;\nconclusion {conclusion};\nend pseudo-Boolean proof;");
        script.send(&mut proof)?;
        Ok(proof.flush()?)
    }

    fn refute_cases(
        &self,
        claim: Claim,
        numbers: &Numbers,
        script: &mut Script,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        reasons::of_symmetry(self, numbers, script);
        let refuter = match Residual::of(self, control)? {
            Err(reason) => {
                reasons::explain(self, reason, numbers, script);
                return Ok(());
            }
            Ok(root) if self.is_classic() => {
                Refuter::Classic(classic::Refuter::new(&root, numbers, script, control)?)
            }
            Ok(root) => Refuter::General(general::Refuter::new(&root, numbers, script)?.into()),
        };
        cases::each(self, claim, &mut |case: &Puzzle, clause: &[Literal]| {
            let is_refuted = match (Residual::of(case, control)?, &refuter) {
                (Err(reason), _) => {
                    reasons::explain(case, reason, numbers, script);
                    script.propagate(None, clause.iter().copied(), 1);
                    true
                }
                (Ok(case), Refuter::Classic(refuter)) => {
                    refuter.refute(&case, clause, script, out, control)?
                }
                (Ok(case), Refuter::General(refuter)) => {
                    refuter.refute(&case, clause, script, out, control)?
                }
            };
            is_refuted.then_some(()).ok_or_else(|| claim.denial())
        })
    }
}
