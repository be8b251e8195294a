//! Boards on standard output: `--format`, `--lang`, and what suits the terminal.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queenly::write::{Format, Language, Style, Writer};
use queenly::{Board, Problem, Puzzle};

use crate::context::Context;
use crate::problems::Problems;

/// Buffered standard output. End it with `finish` or `cut_short`, which report a failed write.
pub(crate) type Output = Writer<AutoStream<io::Stdout>>;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// How to write boards [default: board on a terminal that it fits, otherwise columns]
    #[arg(long, short, value_name = "F", ignore_case = true, value_parser = formats())]
    pub format: Option<Format>,
    /// The language of headings, totals and explanations
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    lang: Lang,
}

// It goes after `OutputArgs`, whose format it sets.
#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.default_value_if("json", "true", "json")))]
pub(crate) struct JsonAlias {
    /// The same as --format json
    #[arg(id = "json", long, conflicts_with = "format")]
    _is_given: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Lang {
    #[default]
    En,
    Zh,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| PossibleValue::new(format.name()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl OutputArgs {
    /// For a solution of this size, with nothing around it.
    pub(crate) fn single(&self, size: u64, context: &Context) -> Result<Output> {
        Ok(self.open(self.format_for_size(size)?, context))
    }

    /// For a list of a problem's solutions with headings and a total, or for one alone.
    pub(crate) fn for_problem(&self, problem: Problem, is_list: bool, context: &Context) -> Result<Output> {
        let style = self.style(self.format_for_size(problem.size())?);
        let mut output = if is_list { Writer::list(stdout(), style) } else { Writer::new(stdout(), style) };
        if let Problem::Puzzle(puzzle) = problem {
            self.suit(&mut output, puzzle)?;
            output.set_puzzle(puzzle);
        }
        Ok(output.under(&context.control))
    }

    /// Lists of many problems follow one another, which pictures cannot.
    pub(crate) fn suit_lists_of(&self, problems: &Problems) -> Result<()> {
        if self.format == Some(Format::Svg) {
            problems.demand_one("a picture of many solutions takes")
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.format == Some(Format::Json)
    }

    /// Where a row can hold several queens, a list of columns is not the default, and is refused before any work.
    pub(crate) fn suit(&self, output: &mut Output, puzzle: &Puzzle) -> Result<()> {
        match output.format() {
            _ if puzzle.has_one_queen_a_row() => {}
            Format::Columns if self.format.is_none() => output.set_format(Format::Grid),
            format @ (Format::Columns | Format::Csv | Format::Tuple) => {
                bail!(
                    "the format {format} has one queen for each row, and here a row can hold several: use grid, coordinates or json"
                )
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn open(&self, format: Format, context: &Context) -> Output {
        Writer::new(stdout(), self.style(format)).under(&context.control)
    }

    /// The format asked for, or else the default that loses nothing of this board.
    pub(crate) fn format_for(&self, board: &Board) -> Format {
        let is_a_list_of_columns = board.columns().is_some() && board.blocks().is_empty();
        let plain = if is_a_list_of_columns { Format::Columns } else { Format::Grid };
        self.format.unwrap_or(if fits_terminal(board.size().into()) { Format::Board } else { plain })
    }

    fn format_for_size(&self, size: u64) -> Result<Format> {
        let format = self.format.unwrap_or(if fits_terminal(size) { Format::Board } else { Format::Columns });
        format.check_size(size)?;
        Ok(format)
    }

    pub(crate) fn style(&self, format: Format) -> Style {
        let mut style = Style::from(format);
        style.colour = wants_colour();
        style.language = match self.lang {
            Lang::En => Language::English,
            Lang::Zh => Language::Chinese,
        };
        style
    }
}

/// Whether standard output is a terminal wide enough for the format `board`.
pub(crate) fn fits_terminal(size: u64) -> bool {
    let width = || terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into());
    io::stdout().is_terminal() && Format::board_fits(size, width())
}

/// Follows the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
fn wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Unbuffered. The writer colours only on request, so nothing has to be filtered out here.
pub(crate) fn stdout() -> AutoStream<io::Stdout> {
    AutoStream::new(io::stdout(), if wants_colour() { ColorChoice::Always } else { ColorChoice::AlwaysAnsi })
}
