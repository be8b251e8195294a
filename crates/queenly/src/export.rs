//! A problem for another solver.

use std::io::Write;

use crate::write::export::Export;
use crate::{Control, Puzzle, Result};

impl Puzzle {
    /// What [`export`](Self::export) writes.
    pub fn export_to_string(&self, to: Export, control: &Control) -> Result<String> {
        crate::memory::text(|text| self.export(to, text, control))
    }

    /// Writes a model with exactly one answer for each solution, or JSON that [`read`](Self::read) reads back.
    ///
    /// A model of as many queens as fit states their number, which takes a search. `out` needs no buffer.
    ///
    /// ```
    /// use queenly::{Puzzle, write::Export};
    ///
    /// let puzzle: Puzzle = "letting n = 8 letting init = [[3,1],[4,3]]".parse()?;
    /// let mut json = Vec::new();
    /// puzzle.export(Export::Json, &mut json, &queenly::Control::new())?;
    /// assert_eq!(json, b"{\"n\": 8, \"blocks\": [], \"queens\": [[3,1], [4,3]]}\n");
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn export(&self, to: Export, out: impl Write, control: &Control) -> Result<()> {
        let settled =
            if matches!(to, Export::Json | Export::PuzzLink) { None } else { self.settled(control)? };
        settled.as_ref().unwrap_or(self).write_export(to, out, control)
    }
}
