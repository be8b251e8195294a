//! A scratch folder in which the program reads and writes files.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

use crate::common::{Run, command};

pub(crate) struct Folder(TempDir);

impl Folder {
    /// With these names and texts as its files.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Empty if there is no such file.
    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_command(command(arguments).stdin(Stdio::null()))
    }

    /// With this file as standard input.
    pub(crate) fn run_reading(&self, arguments: &str, name: &str) -> Run {
        self.run_command(command(arguments).stdin(File::open(self.path(name)).unwrap()))
    }

    /// For a command with streams of its own.
    pub(crate) fn run_command(&self, command: &mut Command) -> Run {
        to_run(command.current_dir(self.0.path()).output().unwrap())
    }

    /// End it with [`finish`].
    pub(crate) fn start(&self, mut command: Command) -> Child {
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }
}

pub(crate) fn finish(child: Child) -> Run {
    to_run(child.wait_with_output().unwrap())
}

fn to_run(output: Output) -> Run {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}
