use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use queenly::check::{Checker, Marker};
use queenly::read::{self, Cause, ReadOptions, Reader};
use queenly::write::Format;
use queenly::{Board, Error, Puzzle, Rules};

use crate::context::Context;
use crate::exit::Answer;
use crate::input::{self, Boards, InputArgs};
use crate::output::{Output, OutputArgs, fits_terminal};
use crate::problem::{ConstraintArgs, is_written_out};
use crate::size::{looks_like_size, parse_range, parse_shape};

/// So much of a file is looked at to tell puzzles from boards.
const HEAD: usize = 1 << 20;

/// Print boards or puzzles in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | queenly show --format grid
  queenly show answers.csv --format svg > answers.svg
  queenly show regions.txt --format svg > regions.svg
  queenly show screenshot.png
  queenly show mine.txt --problem regions.txt")]
pub(crate) struct Args {
    /// A file of boards or of puzzles, in any common form, or a size such as 8, 5x8 or 4-6; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw the boards on this puzzle's regions and walls, and by its rules; many puzzles take a board each
    #[arg(long, short, allow_negative_numbers = true)]
    problem: Option<String>,
    #[command(flatten)]
    constraints: ConstraintArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    let name = input::name(&args.file);
    let source = || input::open(&args.file, context).with_context(|| format!("cannot open {name}"));
    let mut output = args.output.open(Format::Columns, context);
    let shown = match (&args.problem, args.problem_itself()) {
        (Some(problem), _) => args.show_answers(source()?, &name, problem, &mut output, context),
        (_, Some(problem)) => {
            args.show_puzzles(args.constraints.problems(problem, &args.input)?.into_puzzles()?, &mut output)
        }
        _ if args.constraints.adds_nothing()? => args.show_either(source()?, &name, &mut output, context),
        _ => args
            .show_puzzles(args.constraints.read(source()?, &name, &args.input)?.into_puzzles()?, &mut output),
    };
    // The boards before a fault still come out, but never half a picture.
    if shown.is_err() {
        output.flush()?;
    }
    shown?;
    output.finish()?;
    Ok(Answer::Yes)
}

impl Args {
    /// The argument, if it is a size, a shape, a range or a board written out, and no file has that name.
    fn problem_itself(&self) -> Option<&str> {
        let is_size = |text: &&str| {
            looks_like_size(text) || parse_shape(text).is_some() || !matches!(parse_range(text), Ok(None))
        };
        self.file
            .to_str()
            .filter(|text| is_size(text) || is_written_out(text))
            .filter(|_| !self.file.exists())
    }

    fn show_either(
        &self,
        mut source: Box<dyn Read>,
        name: &str,
        output: &mut Output,
        context: &Context,
    ) -> Result<()> {
        let mut head = Vec::new();
        source
            .by_ref()
            .take(HEAD as u64)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        let has_puzzles = self.begins_puzzles(&head);
        let source = Box::new(io::Cursor::new(head).chain(source));
        if has_puzzles {
            return self
                .show_puzzles(self.constraints.read(source, name, &self.input)?.into_puzzles()?, output);
        }
        let mut boards = Boards::new(source, name, self.input.options(), context);
        boards.try_for_each(|found| {
            let (line, board) = found?;
            output.set_format(self.output.format_for(&board));
            output.board(&board).with_context(|| format!("the board on line {line} of {name}"))
        })
    }

    /// A file holds boards, unless it does not begin with one, or has regions or walls, which boards would lose.
    fn begins_puzzles(&self, head: &[u8]) -> bool {
        if read::picture_format(head).is_some() {
            return true;
        }
        let (mut unread, mut options) = (head, ReadOptions::default());
        let mut has_no_board =
            || matches!(Reader::new(&mut unread, self.input.options()).next(), Some(Err(_)));
        let text = io::read_to_string(read::decode(head)).unwrap_or_default();
        if head.len() == HEAD {
            // A board that is cut off here may still be right.
            return has_no_board() && (!unread.is_empty() || text.trim_start().starts_with('<'));
        }
        options.board = self.input.puzzle_options();
        let is_more = |puzzle: &Puzzle| {
            puzzle.regions().is_some_and(|regions| read::shows_regions(&text, regions))
                || !puzzle.walls().is_empty()
        };
        match Puzzle::read_all(head, options, Rules::CLASSIC) {
            Ok((puzzles, _)) => puzzles.iter().any(is_more) || has_no_board(),
            // A coloured table would lose its regions, and pass for an empty board.
            Err(Error::Unreadable {
                cause: Cause::RegionCount { .. } | Cause::StrayLabel { .. }, ..
            }) if text.contains("<td") => true,
            Err(_) => has_no_board() && read::looks_like_problem(&text),
        }
    }

    fn show_puzzles(&self, puzzles: Vec<Puzzle>, output: &mut Output) -> Result<()> {
        output.expect_puzzles(&puzzles);
        for puzzle in puzzles {
            output.set_format(self.format_on(&puzzle, &puzzle.to_board()?));
            if output.format() == Format::Svg {
                output.set_puzzle(&puzzle);
                output.board(&puzzle.to_board_blocking_diagonals()?)?;
            } else {
                output.puzzle(&puzzle)?;
            }
        }
        Ok(())
    }

    fn show_answers(
        &self,
        source: Box<dyn Read>,
        name: &str,
        problem: &str,
        output: &mut Output,
        context: &Context,
    ) -> Result<()> {
        ensure!(
            problem != "-" || !input::is_standard_input(&self.file),
            "the problem and the boards cannot both come from standard input"
        );
        let problems = self.constraints.problems(problem, &self.input.only_star())?;
        let (labels, puzzles) = (problems.labels.clone(), problems.into_puzzles()?);
        let settled = |puzzle: Puzzle| Ok(puzzle.settled(&context.control)?.unwrap_or(puzzle));
        let puzzles = puzzles.into_iter().map(settled).collect::<Result<Vec<_>>>()?;
        let marker = Marker::new(Checker::for_puzzle(&puzzles[0]))
            .options(self.input.options())
            .control(&context.control);
        let mut marking =
            if puzzles.len() > 1 { marker.for_each(&puzzles).labelled(&labels) } else { marker }
                .read(source)?;
        for marked in marking.by_ref() {
            let marked = marked.with_context(|| name.to_owned())?;
            let puzzle = &puzzles[(marked.number as usize).min(puzzles.len()) - 1];
            output.set_format(self.format_on(puzzle, &marked.board));
            output.set_puzzle(puzzle);
            output
                .board(&marked.board)
                .with_context(|| format!("the board on line {} of {name}", marked.line))?;
        }
        marking.finish().map(drop).with_context(|| name.to_owned())
    }

    /// Of the formats in text, only `board` shows queens and regions together.
    fn format_on(&self, puzzle: &Puzzle, board: &Board) -> Format {
        let has_both = puzzle.regions().is_some() && board.queens().len() + board.blocks().len() > 0;
        let is_drawn = has_both || fits_terminal(puzzle.size().into());
        self.output.format.unwrap_or(if is_drawn { Format::Board } else { Format::Grid })
    }
}
