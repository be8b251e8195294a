//! What a record holds on request.

use super::{Graded, Split};
use crate::words::ascii_json;
use crate::write::Language;
use crate::{Result, Student};

/// The keys that [`Graded::to_record`] adds to those of [`Graded::to_json`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// `student`, `student_id` and `student_email`, as far as they are known.
    pub student: Student,
    /// `split`, the name of its part.
    pub split: Option<Split>,
    /// `prompt`, and the `answer` that it asks for, in this language.
    pub prompt: Option<Language>,
}

impl Graded {
    /// As [`to_json`](Self::to_json), with more keys.
    pub fn to_record(&self, extras: &Extras) -> Result<String> {
        let (puzzle, solution, mut record) = (&self.puzzle, self.solution.as_ref(), self.to_json()?);
        record.pop();
        let mut add = |key: &str, value: String| record.extend([",\"", key, "\":", &value]);
        extras.student.known().for_each(|(key, field)| add(key, ascii_json(field)));
        if let Some(split) = &extras.split {
            add("split", ascii_json(split.part_with(puzzle, solution)));
        }
        if let Some(language) = extras.prompt {
            add("prompt", serde_json::Value::from(puzzle.prompt(language)?).to_string());
            add("answer", serde_json::Value::from(puzzle.prompt_answer(solution, language)).to_string());
        }
        Ok(record + "}")
    }
}
