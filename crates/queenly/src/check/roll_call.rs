//! Whether some boards are all the solutions of a problem, each once.

use std::fmt;

use serde_json::{Value, json};

use super::Listing;
use crate::board::order::Key;
use crate::count::Counter;
use crate::words::counted;
use crate::{Board, Control, Puzzle, Result, Selection, Solution, Solutions, Transform};

/// With more open rows, counting what is missing could take hours.
const MOST_ROWS_COUNTED: u64 = 18;
/// The same under other rules, for the longer side.
const LONGEST_SIDE_COUNTED: u32 = 13;

/// Collects boards, to name the solutions that are missing or repeated among them.
///
/// ```
/// use queenly::check::RollCall;
/// use queenly::{Board, Control, Puzzle};
///
/// let puzzle = Puzzle::classic(4)?;
/// let mut roll_call = RollCall::new(&puzzle, &Control::new())?;
/// roll_call.add(&Board::from_columns(vec![1, 3, 0, 2])?);
/// assert_eq!(roll_call.finish(20)?.missing.listed[0].columns(), [2, 0, 3, 1]);
/// # Ok::<(), queenly::Error>(())
/// ```
pub struct RollCall<'a> {
    puzzle: &'a Puzzle,
    control: Control,
    solutions: Solutions,
    /// The puzzle's, if one solution of each class is demanded.
    symmetries: Option<Vec<Transform>>,
    boards: u64,
    /// The columns of the right boards, packed so that their bytes sort as they do, and their numbers.
    packed: Vec<u8>,
    numbers: Vec<u64>,
}

/// A solution that came again. Boards are numbered from 1 in the order that they were added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The solution, or the least of its class.
    pub solution: Solution,
    /// The board that repeats it.
    pub board: u64,
    /// The board where it came first.
    pub first: u64,
}

/// What a [`RollCall`] found. It displays as a verdict with its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many different solutions were there.
    pub present: u64,
    /// The solutions that were not, in lexicographic order.
    pub missing: Listing<Solution>,
    /// False if more are missing than counted. That happens only past 18 open rows, or a side of 13 under other rules.
    pub missing_is_exact: bool,
    /// The boards that repeat an earlier one.
    pub repeated: Listing<Repeat>,
    /// Whether all of this counts classes, each named by its least solution.
    pub of_classes: bool,
    /// Whether a row can hold several queens, so that a solution is no list of columns.
    has_shared_rows: bool,
}

impl<'a> RollCall<'a> {
    /// Refuses a puzzle that is too large to list.
    pub fn new(puzzle: &'a Puzzle, control: &Control) -> Result<Self> {
        Self::of(puzzle, Selection::InOrder, control)
    }

    /// With [`Selection::Unique`], it demands one solution from each class, whichever it is.
    pub(super) fn of(puzzle: &'a Puzzle, selection: Selection, control: &Control) -> Result<Self> {
        let (solutions, control) = (puzzle.list(selection, control)?, control.clone());
        let symmetries = (selection == Selection::Unique).then(|| puzzle.symmetries());
        Ok(Self {
            puzzle,
            control,
            solutions,
            symmetries,
            boards: 0,
            packed: Vec::new(),
            numbers: Vec::new(),
        })
    }

    /// The bytes that a column is packed in.
    fn bytes(&self) -> usize {
        self.puzzle.width().ilog(256) as usize + 1
    }

    /// The number of solutions or classes, unless counting them could take hours.
    fn total(&self) -> Result<Option<u128>> {
        let is_quick = match self.puzzle.is_classic() {
            true => self.puzzle.open_rows() <= MOST_ROWS_COUNTED,
            false => self.puzzle.size() <= LONGEST_SIDE_COUNTED,
        };
        let counter = Counter::new(self.puzzle).control(&self.control);
        let count =
            || if self.symmetries.is_some() { Ok(counter.classes()?.unique()) } else { counter.count() };
        is_quick.then(count).transpose()
    }

    /// Takes the next board. One that does not solve the puzzle only uses up a number.
    pub fn add(&mut self, board: &Board) {
        self.add_if(board, self.puzzle.is_solved_by(board));
    }

    /// As [`add`](Self::add), for a board that has been checked.
    pub(super) fn add_if(&mut self, board: &Board, is_valid: bool) {
        self.boards += 1;
        if is_valid {
            let symmetries = self.symmetries.as_deref().unwrap_or(&[Transform::Identity]);
            pack(
                self.puzzle.geometry.least_of_class(board.queens(), symmetries),
                self.bytes(),
                &mut self.packed,
            );
            self.numbers.push(self.boards);
        }
    }

    /// Compares the boards with the solutions, and lists up to `most` faults of each kind.
    pub fn finish(mut self, most: usize) -> Result<Coverage> {
        let (geometry, bytes) = (&self.puzzle.geometry, self.bytes());
        let length = geometry.height as usize * geometry.key_width() * bytes;
        let solution = |packed: &[u8]| geometry.solution(geometry.queens_of_key(&unpack(packed, bytes)));
        let board = |index: usize| &self.packed[index * length..][..length];
        let mut order: Vec<usize> = (0..self.numbers.len()).collect();
        order.sort_unstable_by_key(|&index| (board(index), index));
        let groups = order.chunk_by(|&one, &other| board(one) == board(other));
        let present = groups.clone().count() as u64;

        let mut repeats: Vec<(usize, usize)> =
            groups.clone().flat_map(|group| group[1..].iter().map(|&again| (again, group[0]))).collect();
        repeats.sort_unstable();
        let repeat = |&(again, first): &(usize, usize)| Repeat {
            solution: solution(board(first)),
            board: self.numbers[again],
            first: self.numbers[first],
        };
        let repeated =
            Listing { count: repeats.len() as u64, listed: repeats.iter().take(most).map(repeat).collect() };

        // Both sides are in order, so one walk finds the gaps. It stops once it has seen enough of them.
        let (mut groups, mut packed, mut listed) = (groups.peekable(), Vec::new(), Vec::new());
        while listed.len() <= most
            && let Some(columns) = self.solutions.next_columns()?
        {
            packed.clear();
            pack(columns.iter().map(|column| column.wrapping_add(1)), bytes, &mut packed);
            if groups.next_if(|group| board(group[0]) == packed).is_none() {
                listed.push(solution(&packed));
            }
        }
        let found = listed.len() as u64;
        let count = if listed.len() <= most {
            Some(found)
        } else {
            self.total()?.map(|total| total as u64 - present)
        };
        listed.truncate(most);
        Ok(Coverage {
            present,
            missing: Listing { count: count.unwrap_or(found), listed },
            missing_is_exact: count.is_some(),
            repeated,
            of_classes: self.symmetries.is_some(),
            has_shared_rows: !geometry.has_one_a_line(),
        })
    }
}

fn pack(columns: impl IntoIterator<Item = u32>, bytes: usize, packed: &mut Vec<u8>) {
    packed.extend(columns.into_iter().flat_map(|column| column.to_be_bytes().into_iter().skip(4 - bytes)));
}

fn unpack(packed: &[u8], bytes: usize) -> Key {
    packed
        .chunks(bytes)
        .map(|bytes| bytes.iter().fold(0, |column, &byte| column << 8 | u32::from(byte)))
        .collect()
}

impl Coverage {
    /// Whether every solution was there exactly once.
    pub fn is_complete(&self) -> bool {
        self.missing.count == 0 && self.repeated.count == 0
    }

    /// The column of each row's queen from 0, or -1. Where rows are shared, each queen's row and column.
    fn value_of(&self, solution: &Solution) -> Value {
        match self.has_shared_rows {
            true => solution.queens().map(|queen| json!([queen.row, queen.column])).collect(),
            false => {
                Board::from(solution.clone()).rows().map(|column| column.map_or(-1, i64::from)).collect()
            }
        }
    }

    fn words_for(&self, solution: &Solution) -> String {
        let words: Vec<String> = match self.has_shared_rows {
            true => solution.queens().map(|queen| queen.to_string()).collect(),
            false => Board::from(solution.clone())
                .rows()
                .map(|column| column.map_or(0, |at| at + 1).to_string())
                .collect(),
        };
        words.join(" ")
    }

    pub(super) fn to_value(&self) -> Value {
        let repeat = |Repeat { solution, board, first }: &_| json!({"columns": self.value_of(solution), "first": first, "board": board});
        json!({
            "complete": self.is_complete(),
            "unique": self.of_classes,
            "present": self.present,
            "missing_count": self.missing.count,
            "missing_is_exact": self.missing_is_exact,
            "missing": self.missing.listed.iter().map(|solution| self.value_of(solution)).collect::<Value>(),
            "repeated_count": self.repeated.count,
            "repeated": self.repeated.listed.iter().map(repeat).collect::<Value>(),
        })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (missing, repeated) = (&self.missing, &self.repeated);
        let noun = if self.of_classes { "class" } else { "solution" };
        if self.is_complete() {
            return write!(
                f,
                "complete: the problem has {}, and each is here once",
                counted(self.present, noun)
            );
        }
        let at_least = if self.missing_is_exact { "" } else { "at least " };
        let total = counted(self.present + missing.count, noun);
        write!(f, "not each {noun} once: {} of {at_least}{total}, ", self.present)?;
        write!(f, "{at_least}{} missing, {} repeated", missing.count, repeated.count)?;
        missing
            .listed
            .iter()
            .try_for_each(|solution| write!(f, "\n  missing: {}", self.words_for(solution)))?;
        if let more @ 1.. = missing.unlisted() {
            write!(f, "\n  and {at_least}{more} more missing")?;
        }
        for Repeat { solution, board, first } in &repeated.listed {
            let of = if self.of_classes { "the class of " } else { "" };
            write!(f, "\n  repeated: {of}{} is board {first} and board {board}", self.words_for(solution))?;
        }
        if let more @ 1.. = repeated.unlisted() {
            write!(f, "\n  and {more} more repeated")?;
        }
        Ok(())
    }
}
