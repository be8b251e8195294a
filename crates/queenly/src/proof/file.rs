//! A proof in a file, with its model beside it.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read};
use std::path::{Path, PathBuf};

use super::{Claim, ProofFormat, VERIPB_HEADING, cases, objective};
use crate::build::Construction;
use crate::saved::Destination;
use crate::write::export::opb;
use crate::{Control, Error, Method, Place, Problem, Puzzle, Result, Solution};

const SEVERAL: &str = "there is more than one solution, so no proof is written";
const SOLVABLE: &str =
    "there is a solution, so no proof is written; the proof format veripb can show that it is the only one";
const MOST: &str =
    "the model states how many queens fit, so this does not prove that number; for that, ask for one more";

/// A place for the proof of a problem's answer. A plain file is replaced only by a whole proof, and only if it is
/// empty or holds a proof.
#[derive(Debug)]
pub struct ProofFile<'a> {
    problem: Problem<'a>,
    method: Method,
    proof: Destination,
    /// For VeriPB.
    model: Option<Destination>,
}

impl<'a> ProofFile<'a> {
    /// Fails now if the method's answer could not be saved with a proof. A model gets the extension `.opb`.
    pub fn open(path: &Path, format: ProofFormat, problem: Problem<'a>, method: Method) -> Result<Self> {
        if format == ProofFormat::VeriPb {
            let puzzle = problem.to_puzzle()?;
            puzzle.check_opb_size()?;
            (method == Method::First).then(|| objective::check_first(&puzzle)).transpose()?;
        } else if let Problem::Puzzle(puzzle) = problem {
            puzzle.demand_provable()?;
        }
        let is_proof = |start: &str| {
            [Puzzle::PROOF_HEADING, VERIPB_HEADING].iter().any(|heading| start.starts_with(heading))
        };
        let proof = Destination::open(path, "proof", is_proof)?;
        let model = (format == ProofFormat::VeriPb).then(|| open_model(path)).transpose()?;
        Ok(Self { problem, method, proof, model })
    }

    /// Proves what the answer says: that there is no solution, that this is the first, or else that it is the only
    /// one. It gives a note for the user if that cannot be done, or leaves something unproved.
    pub fn save(self, solution: Option<&Solution>, control: &Control) -> Result<Option<&'static str>> {
        let claim = match solution {
            None => Claim::Impossible,
            Some(first) if self.method == Method::First => Claim::First(first),
            Some(_) if self.model.is_none() => return Ok(Some(SOLVABLE)),
            Some(only) => Claim::Only(only),
        };
        let asked = self.problem.to_puzzle()?;
        let settled = asked.settled(control)?;
        let puzzle = settled.as_ref().unwrap_or(&asked);
        if matches!(claim, Claim::Only(_)) && !holds(puzzle, claim, control)? {
            return Ok(Some(SEVERAL));
        }
        let proof = self.proof.draft()?;
        match (&self.model, solution) {
            (Some(model), _) => {
                let model = model.draft()?;
                puzzle.prove_for_veripb(claim, model.file(), proof.file(), control)?;
                model.keep()?;
            }
            (None, Some(first)) => puzzle.prove_first(first, BufWriter::new(proof.file()), control)?,
            (None, None) => puzzle.prove_impossible(BufWriter::new(proof.file()), control)?,
        }
        proof.keep()?;
        Ok((asked.rules().place == Place::Most && solution.is_some()).then_some(MOST))
    }

    /// The same for a solution that was built by a rule, and may not fit in memory.
    pub fn save_built(self, board: &Construction, control: &Control) -> Result<Option<&'static str>> {
        // On any larger board, its mirror image is another.
        if board.size() > 1 {
            return Ok(Some(SEVERAL));
        }
        let solution = self.problem.solve(self.method, control)?.solution();
        self.save(solution.as_ref(), control)
    }
}

/// The usual searches find a second solution far sooner than one that must write each step.
fn holds(puzzle: &Puzzle, claim: Claim, control: &Control) -> Result<bool> {
    let mut holds = true;
    cases::each(puzzle, claim, &mut |case, _| {
        holds = holds && case.why_impossible(control)?.is_some();
        Ok(())
    })?;
    Ok(holds)
}

fn open_model(proof: &Path) -> Result<Destination> {
    let (path, extension) = (proof.with_extension("opb"), proof.extension());
    if extension.map_or(proof.exists() && !proof.is_file(), |extension| extension.eq_ignore_ascii_case("opb"))
    {
        return Err(Error::Invalid(
            "the model goes beside the proof with the extension .opb, so the proof needs another, such as .pbp".into(),
        ));
    }
    let refusal = |why: String| Error::Invalid(format!("its model goes to {}: {why}", path.display()));
    if let Some(other) = other_proof_of(&path, proof) {
        return Err(refusal(format!(
            "the proof {} needs that file, so choose another name",
            other.display()
        )));
    }
    let is_model = |start: &str| start.lines().nth(1).is_some_and(|line| line.starts_with(opb::HEADING));
    let model = Destination::open(&path, "model of Queenly's", is_model)
        .map_err(|error| refusal(error.to_string()))?;
    if is_edited(&path) {
        return Err(refusal("this file holds no model as Queenly wrote it, so it is left as it is".into()));
    }
    Ok(model)
}

/// An export with more or fewer constraints than its header says is someone's own work.
fn is_edited(model: &Path) -> bool {
    let file = model.is_file().then(|| File::open(model).ok()).flatten();
    let mut lines = file.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    let Some(header) = lines.next() else { return false };
    let constraints = lines.filter(|line| !line.starts_with('*') && !line.starts_with("min:")).count();
    !header.ends_with(&format!("#constraint= {constraints}"))
}

/// Proofs such as `first.48` and `first.62` would share a model.
fn other_proof_of(model: &Path, proof: &Path) -> Option<PathBuf> {
    let folder =
        std::path::absolute(model).ok().filter(|model| model.is_file())?.parent()?.read_dir().ok()?;
    let is_proof = |path: &PathBuf| {
        let mut start = [0; VERIPB_HEADING.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == VERIPB_HEADING.as_bytes()
    };
    let neighbours = folder.flatten().map(|entry| model.with_file_name(entry.file_name()));
    neighbours
        .filter(|path| path.file_stem() == model.file_stem() && path.file_name() != proof.file_name())
        .find(is_proof)
}
