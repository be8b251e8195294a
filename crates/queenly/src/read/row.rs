//! One row of a grid, however it was written.

/// The widest row that is taken for part of a grid.
pub(super) const WIDEST: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Queen,
    Block,
    Star,
    /// Not a square, but the row's number beside it.
    Label,
    /// The empty squares differ in what they tell about stars and about rules between boards.
    Dot,
    Dash,
    Underscore,
    Blank,
    OtherEmpty,
}

impl Symbol {
    pub(super) fn of(character: char) -> Option<Self> {
        Some(match character {
            'Q' | 'q' | '1' | '♛' | '♕' | '👑' | '👸' | '●' | '★' | '后' => Self::Queen,
            '#' | 'x' | 'X' | '×' => Self::Block,
            '*' => Self::Star,
            '.' | '·' | '•' | '∙' | '⋅' | '・' => Self::Dot,
            '-' => Self::Dash,
            '_' => Self::Underscore,
            '0' | 'o' | 'O' | '○' | '□' | '■' | '▢' | '☐' | '◻' | '◼' | '⬜' | '⬛' | '░' | '▒' => {
                Self::OtherEmpty
            }
            _ => return None,
        })
    }

    /// A whole field that stands for one square.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::Blank),
            (Some(only), None) => Self::of(only),
            _ if word.eq_ignore_ascii_case("true") => Some(Self::Queen),
            _ if word.eq_ignore_ascii_case("false") => Some(Self::OtherEmpty),
            _ => None,
        }
    }

    pub(super) fn of_number(number: u32) -> Option<Self> {
        [Self::OtherEmpty, Self::Queen].get(number as usize).copied()
    }

    fn is_empty(self) -> bool {
        !matches!(self, Self::Queen | Self::Block | Self::Star)
    }
}

/// The symbols that occur somewhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Symbols(u16);

impl Symbols {
    pub(super) fn has(self, symbol: Symbol) -> bool {
        self.0 >> symbol as u8 & 1 == 1
    }

    pub(super) fn has_empty(self) -> bool {
        self.0 >> Symbol::Dot as u8 != 0
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Only the squares that are not empty are kept.
#[derive(Default)]
pub(super) struct Row {
    pub(super) width: usize,
    pub(super) marks: Vec<(u32, Symbol)>,
    pub(super) symbols: Symbols,
    /// The first or last field can be no square, so the grid has row labels there. Both count in `width`,
    /// because other rows' labels of 0 and 1 look like squares.
    pub(super) labelled: [bool; 2],
    /// It repeats this one symbol, as a rule between boards or a spreadsheet's spare row would.
    pub(super) filler: Option<Symbol>,
    /// It was a list of numbers, and may yet turn out to be a board of its own.
    pub(super) numeric: bool,
    /// It was a single run of digits, too long for a column.
    pub(super) is_one_number: bool,
}

impl FromIterator<Symbol> for Row {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let mut row = Self::default();
        for symbol in symbols {
            if !symbol.is_empty() {
                row.marks.push((row.width as u32, symbol));
            }
            row.symbols.0 |= 1 << symbol as u8;
            row.width += 1;
        }
        row
    }
}

impl Row {
    /// A row with nothing between its squares, such as `.Q..`.
    pub(super) fn of_run(run: &str) -> Option<Self> {
        run.chars().map(Symbol::of).collect()
    }

    /// A row of 0s and 1s, perhaps after a label.
    pub(super) fn of_numbers(numbers: &[u32], labelled: bool) -> Option<Self> {
        let (label, squares) = numbers.split_at(labelled.into());
        if squares.len() > WIDEST || squares.iter().any(|&number| number > 1) {
            return None;
        }
        let symbols = numbers.iter().map(|&number| Symbol::of_number(number).unwrap_or(Symbol::Label));
        Some(Self {
            numeric: true,
            labelled: [label.iter().any(|&label| label > 1), false],
            ..symbols.collect()
        })
    }

    /// The number that this may be instead: a 1 beside a spreadsheet's unused columns, or 10^9.
    pub(super) fn lone_number(&self) -> Option<u32> {
        match self.marks[..] {
            [_] if self.numeric && self.symbols.has(Symbol::Blank) => Some(1),
            [(0, _)] if self.is_one_number && self.width == 10 => Some(1_000_000_000),
            _ => None,
        }
    }
}
