//! A proof in a file, with its model beside it.

use std::io::BufWriter;
use std::path::Path;

use super::{Claim, ProofFormat, VERIPB_HEADING, cases};
use crate::saved::Destination;
use crate::write::export::opb;
use crate::{Control, Error, Method, Problem, Puzzle, Result, Solution};

/// A place for the proof of a problem's answer. A plain file is replaced only by a whole proof, and only if it is
/// empty or holds a proof.
#[derive(Debug)]
pub struct ProofFile<'a> {
    problem: Problem<'a>,
    proof: Destination,
    /// For VeriPB.
    model: Option<Destination>,
}

impl<'a> ProofFile<'a> {
    /// Fails now if no proof could be saved, whatever the answer. A model gets the extension `.opb`.
    pub fn open(path: &Path, format: ProofFormat, problem: Problem<'a>) -> Result<Self> {
        let mut model = None;
        if format == ProofFormat::VeriPb {
            problem.to_puzzle()?.check_opb_size()?;
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("opb")) {
                return Err(Error::Invalid(
                    "the model gets the extension .opb, so the proof needs another, such as .pbp".into(),
                ));
            }
            model = Some(path.with_extension("opb"));
        } else if let Problem::Puzzle(puzzle) = problem {
            puzzle.demand_provable()?;
        }
        let is_proof = |start: &str| {
            [Puzzle::PROOF_HEADING, VERIPB_HEADING].iter().any(|heading| start.starts_with(heading))
        };
        let proof = Destination::open(path, "proof", is_proof)?;
        let is_model = |start: &str| start.lines().nth(1).is_some_and(|line| line.starts_with(opb::HEADING));
        let model = model.map(|path| {
            Destination::open(&path, "model of Queenly's", is_model)
                .map_err(|error| Error::Invalid(format!("its model goes to {}: {error}", path.display())))
        });
        Ok(Self { problem, proof, model: model.transpose()? })
    }

    /// Proves what a method's answer says: that there is no solution, that this is the first, or else that it is
    /// the only one. Where that cannot be done, it saves nothing and says why.
    pub fn save(
        self,
        method: Method,
        solution: Option<&Solution>,
        control: &Control,
    ) -> Result<Option<&'static str>> {
        let claim = match solution {
            None => Claim::Impossible,
            Some(first) if method == Method::First => Claim::First(first),
            Some(only) => Claim::Only(only),
        };
        if let Some(why) = self.why_none(claim, control)? {
            return Ok(Some(why));
        }
        let (puzzle, proof) = (self.problem.to_puzzle()?, self.proof.draft()?);
        match (&self.model, claim.solution()) {
            (Some(model), _) => {
                let model = model.draft()?;
                puzzle.prove_for_veripb(claim, model.file(), proof.file(), control)?;
                model.keep()?;
            }
            (None, Some(first)) => puzzle.prove_first(first, BufWriter::new(proof.file()), control)?,
            (None, None) => puzzle.prove_impossible(BufWriter::new(proof.file()), control)?,
        }
        proof.keep()?;
        Ok(None)
    }

    /// The usual searches find a second solution far sooner than one that must write each step.
    fn why_none(&self, claim: Claim, control: &Control) -> Result<Option<&'static str>> {
        if !matches!(claim, Claim::Only(_)) {
            return Ok(None);
        }
        if self.model.is_none() {
            return Ok(Some(
                "there is a solution, so no proof is written; the proof format veripb can show that it is the only one",
            ));
        }
        let (puzzle, mut is_only) = (self.problem.to_puzzle()?, true);
        cases::each(puzzle.settled(control)?.as_ref().unwrap_or(&puzzle), claim, &mut |case, _| {
            is_only = is_only && case.why_impossible(control)?.is_some();
            Ok(())
        })?;
        Ok((!is_only).then_some("there is more than one solution, so no proof is written"))
    }
}
