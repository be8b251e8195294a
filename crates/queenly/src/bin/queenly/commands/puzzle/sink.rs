//! Where new puzzles go.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use queenly::Student;
use queenly::generate::{Clues, Extras, Graded, Recipe};
use queenly::write::{Format, Language, Worksheet};

use super::Args;
use crate::context::Context;
use crate::output::{self, Output};

pub(super) enum Sink {
    /// With the number of puzzles in each part of a split.
    Records(BufWriter<io::Stdout>, Extras, HashMap<String, u64>),
    Pages(Worksheet, Language),
    Puzzles(Box<Output>),
}

/// Those of the puzzles, or of their key.
pub(super) fn pages(args: &Args) -> Worksheet {
    Worksheet::new(args.output.style(Format::Svg).language).title(args.title.as_deref().unwrap_or_default())
}

impl Sink {
    pub(super) fn new(recipe: &Recipe, args: &Args, context: &Context) -> Result<Self> {
        let language = args.output.style(Format::Svg).language;
        ensure!(
            args.output.format == Some(Format::Svg) || args.title.is_none() && args.per_page.is_none(),
            "--title and --per-page are for printed pages: add --format svg"
        );
        if args.json || args.prompt || args.split.is_some() {
            let mut extras = Extras::default();
            (extras.split, extras.prompt) = (args.split.clone(), args.prompt.then_some(language));
            return Ok(Self::Records(
                BufWriter::with_capacity(1 << 16, io::stdout()),
                extras,
                HashMap::new(),
            ));
        }
        let usual = if output::fits_terminal(recipe.size.into()) { Format::Board } else { Format::Grid };
        let format = args.output.format.unwrap_or(usual);
        format.check_puzzle(recipe.rules, recipe.clues == Clues::Blocks)?;
        ensure!(
            !matches!(format, Format::Latex | Format::Json) || args.roster.is_none(),
            "the format {format} cannot show students: use grid, board, svg or --json"
        );
        Ok(match (format, args.per_page) {
            (Format::Svg, Some(boards)) => {
                Self::Pages(pages(args).per_page(boards.try_into().unwrap_or(u32::MAX))?, language)
            }
            (Format::Svg, None) => Self::Pages(pages(args), language),
            _ => Self::Puzzles(args.output.open(format, context).into()),
        })
    }

    pub(super) fn add(&mut self, graded: &Graded, student: &Student) -> Result<()> {
        match self {
            Self::Records(out, extras, parts) => {
                extras.student.clone_from(student);
                if let Some(split) = &extras.split {
                    *parts
                        .entry(split.part_with(&graded.puzzle, graded.solution.as_ref()).into())
                        .or_default() += 1;
                }
                writeln!(out, "{}", graded.to_record(extras)?)?
            }
            Self::Pages(sheet, language) => {
                sheet.set_student(student);
                sheet.add_puzzle(&graded.puzzle, graded.grade.difficulty().name(*language))?
            }
            Self::Puzzles(output) => output.student(student).and_then(|()| output.puzzle(&graded.puzzle))?,
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        match self {
            Self::Records(out, ..) => out.flush()?,
            Self::Puzzles(output) => output.flush()?,
            Self::Pages(..) => {}
        }
        Ok(())
    }

    pub(super) fn finish(mut self, context: &Context) -> Result<()> {
        self.flush()?;
        match &self {
            Self::Pages(sheet, _) => sheet.write(io::stdout())?,
            Self::Records(_, Extras { split: Some(split), .. }, parts) => {
                let part = |name| format!("{name} {}", parts.get(name).unwrap_or(&0));
                context
                    .note(format_args!("split: {}", split.names().map(part).collect::<Vec<_>>().join(", ")));
            }
            _ => {}
        }
        Ok(())
    }
}
