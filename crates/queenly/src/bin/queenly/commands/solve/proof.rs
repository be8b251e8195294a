//! `--proof FILE`.

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use queenly::proof::{ProofFile, ProofFormat};
use queenly::{Error, Method, Problem};

use super::Args;
use crate::context::Context;
use crate::exit;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum FormatName {
    /// For tools/check_proof.py: short, and for the classic rules only
    Queenly,
    /// For VeriPB, under any rules; the model goes beside it, with the extension .opb
    Veripb,
}

pub(super) struct Proof<'a> {
    path: &'a Path,
    file: ProofFile<'a>,
}

impl<'a> Proof<'a> {
    pub(super) fn open(args: &'a Args, problem: Problem<'a>, method: Method) -> Result<Option<Self>> {
        let Some(path) = &args.proof else { return Ok(None) };
        let format = match args.proof_format {
            None | Some(FormatName::Queenly) => ProofFormat::Queenly,
            Some(FormatName::Veripb) => ProofFormat::VeriPb,
        };
        let file = ProofFile::open(path, format, problem, method)
            .with_context(|| format!("--proof {}", path.display()))?;
        Ok(Some(Self { path, file }))
    }

    pub(super) fn save(
        self,
        save: impl FnOnce(ProofFile) -> queenly::Result<Option<&'static str>>,
        context: &Context,
    ) -> Result<()> {
        match save(self.file) {
            Ok(note) => {
                note.inspect(|note| context.note(format_args!("note: {note}")));
                Ok(())
            }
            Err(Error::Stopped) => {
                exit::say("the answer stands, but its proof was not finished");
                Err(Error::Stopped.into())
            }
            // As text, since a closed pipe is forgiven only on standard output.
            Err(error) => bail!("no proof was saved in {}: {error}", self.path.display()),
        }
    }
}
