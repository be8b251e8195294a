//! What the reader has to say, as data that a front end can word in its own language.

use std::fmt;

use serde::Serialize;

use crate::Error;
use crate::words::{counted, printable};

/// Why a text was refused. It displays as a sentence, and names the option that would settle a doubt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message above it")]
pub enum Cause {
    #[error("this is not a text file: it holds the control code {code:#04x}")]
    NotText { code: u32 },
    #[error("this line has bytes of another encoding: save as UTF-8")]
    OtherEncoding,
    #[error("{text} runs on for over a million characters")]
    RunsOn { text: Quote },
    #[error("this is a picture: only a puzzle of regions is read from one, as PNG, JPEG or WebP")]
    Picture,
    #[error("a bracket opens here and is never closed")]
    Unclosed,
    #[error("{text} closes no bracket")]
    Unopened { text: Quote },
    #[error("brackets are nested more than {limit} deep")]
    TooDeep { limit: usize },
    #[error("the file is cut short")]
    CutShort,
    #[error("this is neither JSON nor a literal of JavaScript or Python: {detail}")]
    BadLiteral { detail: String },

    #[error("found no board: the input is empty")]
    Empty,
    #[error("found no board: the input has only blank lines or separators")]
    OnlyBlank,
    #[error("found no board: {text} is not one")]
    NoBoard { text: Quote },
    #[error("found no board: the text says that there is no solution, which `check --problem` can judge")]
    SaysNone,
    #[error("this is marked as the answer, and it holds no board")]
    EmptyAnswer,
    #[error("this heading has the number of a further board, and no board is read below it")]
    EmptyHeading,
    #[error(
        "a board is called the answer above, and this is another: write 'Final answer:' before the one that is meant"
    )]
    TwoAnswers,
    #[error("{text} belongs to a puzzle file, which is given to `solve` or `check --problem`")]
    PuzzleFile { text: Quote },

    #[error(
        "{text} could be a board, or a part of one, and cannot be read: write it as a plain list or grid, or remove it"
    )]
    CouldBeBoard { text: Quote },
    #[error("{text} is in a comment and could be a board: take it out of the comment, or remove it")]
    BoardInComment { text: Quote },
    #[error(
        "{text} could be a board or other figures: give a board a line of its own, and remove the figures"
    )]
    BoardOrFigures { text: Quote },
    #[error(
        "these could be the numbers of the rows, or a board: put the columns on the next line, or remove them"
    )]
    RowNumbers,
    #[error(
        "queens seem to be placed here, but they fill no board: write the whole board, or say --last to judge only the last one"
    )]
    StrayQueens,
    #[error("this could be a board with spaces for its empty squares: write '.' in them")]
    SpacesForSquares,
    #[error(
        "these could be one board or a board each: use --format grid, or say --from columns or --from coordinates"
    )]
    OneBoardOrMany,
    #[error("this line has digits but is no board, which --strict refuses")]
    StrictDigits,
    #[error("the stated total is {stated}, and the file has {} for it", counted(*.found, "board"))]
    WrongTotal { stated: u64, found: u64 },

    #[error("expected a number, and found {text}")]
    NotNumber { text: Quote },
    #[error("a number is missing before {text}")]
    MissingNumber { text: Quote },
    #[error("{text} is negative")]
    Negative { text: Quote },
    #[error("{text} is not a whole number")]
    NotWhole { text: Quote },
    #[error("{text} is too large")]
    TooLarge { text: Quote },
    #[error("column {column} is off the board: {count} numbers make a board with columns {first} to {last}")]
    ColumnOffBoard { column: u32, count: usize, first: u32, last: u64 },
    #[error("column {number} is off the board: a lone number is a board of one square")]
    LoneNumber { number: u32 },
    #[error("{number} is neither the size of the board below, which is {size}, nor the number of boards")]
    NeitherSizeNorTotal { number: u32, size: u32 },
    #[error("{number} is off the {height} x {width} board")]
    OffBoard { number: u32, height: u32, width: u32 },
    #[error("the queens that start here name one square twice")]
    SquareTwice,
    #[error(
        "a SAT model of {count} variables is no board: it must have one for each square and no others, or come from the export of the problem that is checked"
    )]
    NotSatBoard { count: usize },
    #[error(
        "the first number could be a column or the size: give the size a line of its own, or say --base 0 or --base 1"
    )]
    ColumnOrSize,
    #[error("the 0 here could be the first column or an open row: say which with --base 0 or --base 1")]
    ColumnOrOpenRow,
    #[error(
        "these two numbers could be the size and the number of queens, or a square: remove them, or write n = ..."
    )]
    SizeOrSquare,
    #[error("the stated size is {stated}, and the board is {height} x {width}")]
    OtherSize { stated: u32, height: u32, width: u32 },
    #[error("the stated size is {stated}, and the board above has another")]
    SizeBelow { stated: u32 },
    #[error("the stated size is {stated}, and the problem's is {size}")]
    OtherProblem { stated: u32, size: u32 },

    #[error("this row has {width} squares, and the one above has {above}")]
    Ragged { width: u32, above: u32 },
    #[error("the grid that starts here is not square: it has {} of {width}", counted(*.height as u64, "row"))]
    NotSquare { height: usize, width: u32 },
    #[error(
        "the grid that starts here is not square, and its empty cells could be squares or padding: write '.' in the empty squares, or number the rows and columns"
    )]
    EmptyCells,
    #[error("a grid has at most {limit} columns")]
    TooWide { limit: usize },
    #[error("{text} is not a square: say what it means above the grid, as in 'K = queen, + = empty'")]
    NotSquareSymbol { text: Quote },
    #[error(
        "'*' is a queen in some puzzles and a blocked square in others: say --star queen or --star blocked"
    )]
    StarUnknown,
    #[error(
        "a matrix holds only 0 and 1: if the numbers are regions, say --rules regions, and otherwise add a legend such as '2 = blocked'"
    )]
    NotMatrix,
    #[error("this board has {}, and a board of {size} x {size} needs {size}", counted(*.found as u64, "region"))]
    RegionCount { found: usize, size: usize },
    #[error(
        "this board has {found} regions, and a board of {size} x {size} needs {size}: {text} in row {row} may be a stray"
    )]
    StrayLabel { found: usize, size: usize, text: Quote, row: usize },
    #[error(
        "{text} is no label of a region: write '#' for a square in no region, and give queens with --queen"
    )]
    NotRegion { text: Quote },
    #[error(
        "the numbers along the edge could be labels or regions: remove the labels, or write the regions as letters"
    )]
    LabelsOrRegions,

    #[error(
        "this remark could be a constraint: put it in the puzzle, give it with --queen or --block, or remove it"
    )]
    CouldBeConstraint,
    #[error("this puzzle has other pieces than queens, a rule that Queenly lacks")]
    OtherPieces,
    #[error(
        "this is Star Battle without its number of stars: write 'stars: K' above the board, or say --stars K"
    )]
    StarsUnknown,
    #[error(
        "the {stars} stars here could be a rating or a total: say --stars K for K in each row, or --stars 1 for the usual one"
    )]
    StarsInDoubt { stars: u32 },
    #[error("the number of stars is given twice: {first} and {second}")]
    TwoStarCounts { first: u32, second: u32 },
    #[error(
        "the text speaks of walls, and shows none: draw them with a legend such as 'W = wall', or remove the remark"
    )]
    WallsUnknown,
    #[error("this board has walls, which belong to a puzzle: give that with --problem")]
    WallsInAnswer,
    #[error("the text speaks of other rules: say --{option} {value}, or remove the remark")]
    UnappliedRules { option: &'static str, value: String },
    #[error("the text speaks of {}: write 'place: {queens}' above the board, say --place {queens}, or remove the remark", counted((*.queens).into(), "queen"))]
    UnappliedQueens { queens: u32 },
    #[error(
        "rules are stated for some of these puzzles and not for this one: state them for each, or give them with --rules"
    )]
    RulesForSome,
    #[error("a second board starts here, and a puzzle file holds one")]
    SecondBoard,
    #[error(
        "a second board starts here: a set holds grids, and if these numbers are regions, say --rules regions"
    )]
    ListsAsSet,
    #[error("another board starts here, of another kind: a set holds regions, or queens and blocked squares")]
    MixedSet,
    #[error("this board has a queen in every row, so it is an answer among the puzzles")]
    AnswerInSet,
    #[error("the file gives no size: expected n, or num facts")]
    NoSize,
    #[error("the file gives two sizes, {first} and {second}")]
    TwoSizes { first: u32, second: u32 },
    #[error("{text} is given twice")]
    GivenTwice { text: Quote },
    #[error(
        "found {text}, which could be a constraint: a puzzle's lists are queens or init, blocks, walls, diags and regions"
    )]
    UnknownList { text: Quote },
    #[error("expected a pair of whole numbers, found {text}")]
    NotPair { text: Quote },
    #[error("expected a fact named num, board, block, queen or diag, found {text}")]
    NotFact { text: Quote },
    #[error("the num facts must run from 1 without a gap, and num({first}) breaks the run")]
    GapInFacts { first: u32 },
    #[error(
        "square [{row},{column}] is off the board: here it has {height} rows and {width} columns, counted from {base}"
    )]
    SquareOffBoard { row: u32, column: u32, height: u32, width: u32, base: u32 },
    #[error("numdiags is {stated}, but diags lists {found}")]
    DiagonalCount { stated: u32, found: usize },
    #[error("the direction of diagonal [{number},{direction}] must be 0 or 1")]
    DiagonalDirection { number: u32, direction: u32 },
    #[error("diagonals are numbered only on a square board: block their squares")]
    DiagonalsOfRectangle,

    #[error("this is a {format} picture: save it as PNG, JPEG or WebP")]
    PictureFormat { format: &'static str },
    #[error("the picture is damaged or cut short ({detail})")]
    DamagedPicture { detail: String },
    #[error("found no board: the picture has no upright grid of at least 4 x 4 squares")]
    NoGrid,
    #[error("the picture has several grids: crop it to one")]
    SeveralGrids,
    #[error(
        "the grid has {height} x {width} squares, and a board of regions is square, up to 64 x 64: is a part cut off or covered?"
    )]
    GridShape { height: usize, width: usize },
    #[error(
        "a part of the board seems to be cut off or covered: take the picture again, with a margin on every side"
    )]
    GridCutOff,
    #[error("the colours and borders of the grid make {}, and a board of {size} x {size} needs {size}", counted(*.found as u64, "region"))]
    GridRegions { found: usize, size: usize },
    #[error("the region at row {row}, column {column} is unclear: something may cover the board there")]
    UnclearSquare { row: usize, column: usize },
    #[error("neither the colours nor the borders of the grid show clear regions")]
    UnclearColours,
    #[error("this looks like a sudoku or a table, and not like a board of regions")]
    Sudoku,
    #[error(
        "found no board: the page has no squares with colours. A game draws them once it has started, so copy the board's element from the browser's inspector"
    )]
    NoBoardInPage,
    #[error("the page has {count} coloured squares, which do not fill one square board")]
    PageSquares { count: usize },
    #[error("it is unclear where the page puts its squares: take a screenshot of the board")]
    PagePlaces,
    #[error("{text} is the code of a puzzle, and it is cut short or has something added")]
    DamagedCode { text: Quote },
    #[error("this is the address of a {text} puzzle, and only 'starbattle' is read")]
    OtherGame { text: Quote },
    #[error("the board of this address is {width} x {height}, and a board of regions is square")]
    AddressShape { width: u32, height: u32 },

    #[error("this is answer {number}, and there are only {puzzles} puzzles")]
    TooManyAnswers { number: u64, puzzles: usize },
    #[error("this answer has the number {number}, and no puzzle of the set has")]
    NoSuchPuzzle { number: u64 },
    #[error("this is a second answer to puzzle {number}")]
    AnsweredTwice { number: u64 },
    #[error("found no answer between <answer> and </answer>, or in \\boxed{{}}")]
    NoTag,
    /// The text is clear, and what it states makes no board or no problem.
    #[error("{detail}")]
    Invalid { detail: String },
}

impl Cause {
    pub(crate) fn at(self, line: u64) -> Error {
        Error::Unreadable { line, cause: self }
    }

    pub(super) fn in_picture(self) -> Error {
        self.at(0)
    }

    /// The sentence for a front end that has no command line. Its advice is about the text alone.
    ///
    /// ```
    /// let advice = queenly::read::Cause::StarsUnknown.without_options();
    /// assert!(advice.ends_with("write 'stars: K' above the board"));
    /// ```
    pub fn without_options(&self) -> String {
        let advice = match self {
            Self::SaysNone => "the text says that there is no solution".into(),
            Self::PuzzleFile { text } => {
                return format!("{text} belongs to a puzzle, which is given by itself");
            }
            Self::StrictDigits => return "this line has digits but is no board".into(),
            Self::StrayQueens => "write the whole board".into(),
            Self::OneBoardOrMany => "draw one board with 'Q' and '.'".into(),
            Self::ColumnOrSize => "give the size a line of its own".into(),
            Self::ColumnOrOpenRow => "draw the board with 'Q' and '.'".into(),
            Self::StarUnknown => "write 'Q' for a queen and '#' for a blocked square".into(),
            Self::NotMatrix => "write regions as letters, or add a legend such as '2 = blocked'".into(),
            Self::NotRegion { .. } => "write the letter of its region, or '#' for a square in none".into(),
            Self::CouldBeConstraint => "draw it on the board, or remove it".into(),
            Self::StarsUnknown | Self::StarsInDoubt { .. } => "write 'stars: K' above the board".into(),
            Self::WallsInAnswer => "give the puzzle by itself".into(),
            Self::UnappliedRules { option, value } => {
                format!("write '{option}: {value}' above the board, or remove the remark")
            }
            Self::UnappliedQueens { queens } => {
                format!("write 'place: {queens}' above the board, or remove the remark")
            }
            Self::RulesForSome => "state them for each".into(),
            Self::ListsAsSet => "if these numbers are regions, write 'rules: regions' above them".into(),
            _ => return self.to_string(),
        };
        // The advice is what follows the first colon that is not in the user's own text.
        let sentence = self.to_string();
        let quoted = if let Self::NotRegion { text } = self { text.to_string().len() } else { 0 };
        let end = sentence[quoted..].find(": ").map_or(sentence.len(), |at| quoted + at);
        format!("{}: {advice}", &sentence[..end])
    }
}

/// Gives a line to what the model refuses.
pub(super) fn located(line: u64) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::OutOfMemory | Error::Unreadable { .. } => error,
        _ => Cause::Invalid { detail: error.to_string() }.at(line),
    }
}

/// The user's text in a message: safe to print, and cut to a readable length. It displays in quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Quote(String);

impl Quote {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Quote {
    fn from(text: &str) -> Self {
        let text = text.trim();
        Self(match text.char_indices().nth(30) {
            Some((end, _)) => format!("{}...", printable(&text[..end])),
            None => printable(text),
        })
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}

/// Something harmless that the reader passed over or found odd. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The first line that it is about, counted from 1, or 0 in a picture.
    pub line: u64,
    /// What there is to say.
    #[serde(flatten)]
    pub about: About,
}

/// What a [`Note`] says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are plain")]
pub enum About {
    /// The first few lines that have digits and are no boards, and how many more there are.
    PassedOver { lines: Vec<u64>, more: u64 },
    /// A total that is not the number of boards. Programs often print only the first few.
    WrongTotal { stated: u64, found: u64 },
    /// A puzzle that is not square.
    Rectangle { height: u32, width: u32 },
    /// A list of columns that is a puzzle, because each 0 is an open row.
    OpenRows,
    /// A game in progress, whose queens and crosses may be wrong.
    Marks { squares: usize },
    /// A picture in black and white, as those of Star Battle are, which does not say how many stars it has.
    OneStar,
    /// A region of a picture in several pieces, one of them here. It could be two regions of one colour.
    Scattered { row: usize, column: usize },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line;
        match self.about {
            About::PassedOver { ref lines, more } => {
                let listed = lines.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                match lines.len() {
                    1 => write!(f, "passed over line {listed}, which has digits but is no board"),
                    _ => write!(f, "passed over lines {listed}{more}, which have digits but are no boards"),
                }
            }
            About::WrongTotal { stated, found } => {
                write!(f, "{}", Cause::WrongTotal { stated, found }.at(line))
            }
            About::Rectangle { height, width } => {
                write!(f, "line {line}: the grid is not square, and is read as a board of {height} x {width}")
            }
            About::OpenRows => write!(f, "each 0 is read as an open row, and the columns count from 1"),
            About::Marks { squares } => write!(
                f,
                "left out the marks on {}: a player's queens and crosses are no part of the puzzle",
                counted(squares as u64, "square")
            ),
            About::Scattered { row, column } => write!(
                f,
                "the region at row {row}, column {column} lies in several pieces, which have one colour"
            ),
            About::OneStar => write!(
                f,
                "the picture does not give a number of stars, so each row, column and region takes one"
            ),
        }
    }
}
