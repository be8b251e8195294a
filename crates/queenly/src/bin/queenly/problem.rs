//! The `PROBLEM` argument and the constraints that go with it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail};
use queenly::read::{Cause, ReadOptions};
use queenly::{Problem, Puzzle, Rules, Square};

use crate::input::InputArgs;
use crate::problems::{Named, Problems};
use crate::rules::RuleArgs;
use crate::size::{looks_like_size, parse_range, parse_shape, parse_size};

#[derive(clap::Args)]
pub(crate) struct ProblemArgs {
    /// A board size such as 8 or 5x8, a range such as 4-12, or a file of puzzles: a grid, regions, a screenshot, a saved page, CSPLib, JSON or ASP facts [default: standard input]
    #[arg(allow_negative_numbers = true)]
    problem: Option<String>,
    #[command(flatten)]
    constraints: ConstraintArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl ProblemArgs {
    /// Reads the file or standard input, so call it once.
    pub(crate) fn problems(&self) -> Result<Problems> {
        self.problems_under(&self.constraints)
    }

    /// One puzzle without the squares of `--queen` and `--block`, and those squares. `what` takes one problem.
    pub(crate) fn in_play(&self, what: &str) -> Result<(Puzzle, [Vec<Square>; 2])> {
        let bare = ConstraintArgs { queens: Vec::new(), blocks: Vec::new(), ..self.constraints.clone() };
        let problems = self.problems_under(&bare)?;
        problems.demand_one(what)?;
        let puzzle = problems.into_puzzles()?.remove(0);
        let queens = parse_squares("--queen", &self.constraints.queens, &puzzle)?;
        let crosses = parse_squares("--block", &self.constraints.blocks, &puzzle)?;
        Ok((puzzle, [queens, crosses]))
    }

    fn problems_under(&self, constraints: &ConstraintArgs) -> Result<Problems> {
        if self.problem.is_none() && io::stdin().is_terminal() {
            bail!("name a board size, such as 8, or a puzzle file");
        }
        let problem = self.problem.as_deref().unwrap_or("-");
        if (looks_like_size(problem) || parse_shape(problem).is_some()) && !is_written_out(problem) {
            self.input.note_unused();
        }
        constraints.problems(problem, &self.input)
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Constraints")]
pub(crate) struct ConstraintArgs {
    /// Demand a queen here: ROW,COLUMN from 1 at the top left, or a chess square such as d4 (repeatable, or several as in 1,2/3,4)
    #[arg(long = "queen", value_name = "SQUARE", allow_hyphen_values = true)]
    queens: Vec<String>,
    /// Forbid a queen here; attacks still pass through (repeatable)
    #[arg(long = "block", value_name = "SQUARE", allow_hyphen_values = true)]
    blocks: Vec<String>,
    /// Put a wall here, which holds no queen and stops attacks (repeatable)
    #[arg(long = "wall", value_name = "SQUARE", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// Keep only the first D excluded diagonals of the file [default: all]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    diagonals: Option<usize>,
    /// Take only the file's puzzle with this id, as it is printed below its board
    #[arg(long, value_name = "ID")]
    id: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl ConstraintArgs {
    /// Whether it names no square, no diagonal and no id. It may name rules.
    pub(crate) fn is_empty(&self) -> bool {
        let names_square = !(self.queens.is_empty() && self.blocks.is_empty() && self.walls.is_empty());
        !names_square && self.diagonals.is_none() && self.id.is_none()
    }

    /// Whether it names no square, no diagonal and no rule.
    pub(crate) fn adds_nothing(&self) -> Result<bool> {
        Ok(self.is_empty() && self.rules.rules()? == Rules::CLASSIC)
    }

    /// What `problem` names (a size, a range, a shape, a file, or `-`), with these rules and constraints added.
    pub(crate) fn problems(&self, problem: &str, input: &InputArgs) -> Result<Problems> {
        if is_written_out(problem) {
            return self.read(problem.as_bytes(), "the argument", input);
        }
        // A file may be named `8x8`.
        let shape = parse_shape(problem).filter(|_| !Path::new(problem).is_file());
        let range = parse_range(problem)?;
        let all = match (shape, range.clone()) {
            (Some(shape), _) => vec![self.empty_board(shape?)?],
            (_, Some(sizes)) => sizes.map(|size| self.empty_board([size; 2])).collect::<Result<_>>()?,
            _ if problem == "-" => return self.read(io::stdin(), "standard input", input),
            _ if looks_like_size(problem) => vec![self.empty_board([parse_size(problem)?; 2])?],
            _ => return self.read(open(problem)?, problem, input),
        };
        Ok(Problems { all, is_range: range.is_some(), labels: Vec::new() })
    }

    /// The puzzles of a file, with these rules and constraints added.
    pub(crate) fn read(&self, source: impl io::Read, name: &str, input: &InputArgs) -> Result<Problems> {
        let mut options = ReadOptions::default();
        (options.board, options.diagonals) = (input.puzzle_options(), self.diagonals);
        let (mut puzzles, mut labels, notes) =
            Puzzle::read_labelled(source, options, self.rules.told()?).with_context(|| name.to_owned())?;
        notes.iter().for_each(|note| crate::context::note(format_args!("note: {name}: {note}")));
        if let Some(id) = &self.id {
            let at = puzzles.iter().position(|puzzle| puzzle.has_id(id));
            let at = at.with_context(|| format!("no puzzle in {name} has the id '{id}'"))?;
            (puzzles, labels) = (vec![puzzles.swap_remove(at)], vec![labels.swap_remove(at)]);
        }
        let all = puzzles.into_iter().map(|puzzle| self.with_squares(puzzle)).collect::<Result<_>>()?;
        Ok(Problems { all, is_range: false, labels })
    }

    fn empty_board(&self, shape: [u64; 2]) -> Result<Named> {
        if self.diagonals.is_some() {
            bail!("--diagonals needs a puzzle file that lists diagonals");
        }
        if self.id.is_some() {
            bail!("--id needs a file of puzzles");
        }
        if shape[0] == shape[1] && self.adds_nothing()? {
            return Ok(Named::Size(shape[0]));
        }
        let [height, width] = shape.map(|size| Problem::Size(size).to_puzzle().map(|square| square.size()));
        self.with_squares(Puzzle::new(height?, width?, self.rules.rules()?)?)
    }

    fn with_squares(&self, mut puzzle: Puzzle) -> Result<Named> {
        self.rules.demand_no_removal(puzzle.rules())?;
        for queen in parse_squares("--queen", &self.queens, &puzzle)? {
            puzzle.give_queen(queen)?;
        }
        for block in parse_squares("--block", &self.blocks, &puzzle)? {
            puzzle.block(block)?;
        }
        let walls = parse_squares("--wall", &self.walls, &puzzle)?;
        Ok(Named::Puzzle(puzzle.with_walls(walls)?.into()))
    }
}

fn parse_squares(option: &str, texts: &[String], puzzle: &Puzzle) -> Result<Vec<Square>> {
    let shape = [puzzle.height(), puzzle.width()];
    texts
        .iter()
        .flat_map(|text| text.split('/'))
        .map(|text| parse_square(text, shape).with_context(|| format!("{option} {text}")))
        .collect()
}

/// Whether an argument is no file's name, but an address or a board of regions on one line, perhaps with a slip.
pub(crate) fn is_written_out(problem: &str) -> bool {
    let is_board = || match problem.parse::<Puzzle>() {
        Ok(puzzle) => puzzle.regions().is_some(),
        Err(queenly::Error::Unreadable {
            cause: Cause::DamagedCode { .. } | Cause::OtherGame { .. },
            ..
        }) => true,
        Err(queenly::Error::Unreadable {
            cause:
                Cause::Ragged { .. }
                | Cause::NotSquare { .. }
                | Cause::RegionCount { .. }
                | Cause::StrayLabel { .. },
            ..
        }) => !problem.contains('.'),
        // The name of a file seldom has four parts in capitals alone.
        Err(_) => {
            problem
                .split('-')
                .filter(|row| row.len() > 2 && row.bytes().all(|b| b.is_ascii_uppercase()))
                .count()
                > 3
        }
    };
    !Path::new(problem).exists() && (problem.contains("?starbattle") || problem.len() > 10 && is_board())
}

fn open(path: &str) -> Result<File> {
    File::open(path)
        .with_context(|| format!("'{path}' is neither a board size nor a file that can be opened"))
}

/// `4,2` and `(4, 2)` count from the top left, and `b5` from the bottom left.
fn parse_square(text: &str, [height, width]: [u32; 2]) -> Result<Square> {
    let bare = text.trim().trim_matches(['(', ')', '[', ']']).to_ascii_lowercase();
    let number = |digits: &str| digits.trim().parse::<i128>().ok();
    let place = match (bare.split_once([',', '，', ' ']), bare.as_bytes()) {
        (Some((row, column)), _) => number(row).zip(number(column)),
        (None, [file @ b'a'..=b'z', b'0'..=b'9', ..]) => {
            number(&bare[1..]).map(|rank| (i128::from(height) + 1 - rank, (file - b'a' + 1).into()))
        }
        _ => None,
    };
    let Some((row, column)) = place else {
        bail!("expected ROW,COLUMN, such as 4,2, or a chess square, such as d4")
    };
    if !(1..=height.into()).contains(&row) || !(1..=width.into()).contains(&column) {
        let columns = if height == width { String::new() } else { format!(" and {width}") };
        bail!("this square is off the board, whose rows and columns run from 1 to {height}{columns}");
    }
    Ok(Square::new(row as u32 - 1, column as u32 - 1))
}
