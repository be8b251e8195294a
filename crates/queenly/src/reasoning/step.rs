//! The steps of reasoning, as data.

use serde_json::{Value, json};

use crate::write::Language;
use crate::{Letter, Square};

/// Squares that hold one queen, or in Star Battle as many as it has stars. They count from 0, and display for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Group {
    /// A row.
    Row(u32),
    /// A column.
    Column(u32),
    /// A region, as [`Regions`](crate::Regions) numbers and calls it.
    Region(u32, Letter),
}

/// One step. It displays as a sentence, counting from 1. A square is *open* while a queen could still stand on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A group has just as many open squares as it needs queens.
    Forced {
        /// The group.
        group: Group,
        /// How many queens it needs.
        needs: u32,
        /// The first of its squares.
        queen: Square,
    },
    /// A queen on any of some squares would leave a group with no open square.
    Covering {
        /// The group.
        group: Group,
        /// Those squares.
        struck: Vec<Square>,
    },
    /// The open squares of some groups lie within groups of another kind, which need no more queens than they do.
    Confined {
        /// The first groups.
        groups: Vec<Group>,
        /// Those that they lie within.
        within: Vec<Group>,
        /// How many queens either need.
        needs: u32,
        /// The other open squares of those.
        struck: Vec<Square>,
    },
    /// A group or two neighbouring lines have little room for their queens, since a 2 x 2 block holds only one.
    Blocks {
        /// The group, or the lines.
        groups: Vec<Group>,
        /// How many queens they need.
        needs: u32,
        /// What follows.
        outcome: Squeeze,
    },
    /// What the other regions can or must put in some neighbouring lines settles a region's share of them.
    Counting {
        /// The region.
        region: Group,
        /// How many queens it needs.
        own: u32,
        /// The lines.
        within: Vec<Group>,
        /// How many queens the lines need.
        needs: u32,
        /// The other regions that count.
        others: Vec<Group>,
        /// The most that they can put there if the share is inside the lines, and otherwise the least that they must.
        theirs: u32,
        /// Whether the share is the region's part inside the lines, or the part outside.
        is_inside: bool,
        /// How many queens that part has at least.
        least: u32,
        /// What follows.
        outcome: Squeeze,
    },
    /// A queen on a square would force others, until a group had no room.
    Trial {
        /// The square.
        struck: Square,
        /// The queens that it forces, in order.
        forced: Vec<Square>,
        /// The group.
        empty: Group,
        /// How many queens a group takes.
        stars: u32,
    },
    /// No solution has a queen on a square, but it takes trials within trials to see that.
    Search {
        /// The square.
        struck: Square,
    },
    /// A group can be filled in several ways that lead to a solution, so a square is picked.
    Choice {
        /// The group.
        group: Group,
        /// The square.
        queen: Square,
    },
    /// Some groups need more queens than they have room for, or than other groups take. There is no solution.
    Contradiction {
        /// The first groups.
        groups: Vec<Group>,
        /// The groups that they would overfill, if any.
        within: Vec<Group>,
        /// How many queens the first need.
        needs: u32,
    },
}

/// What follows where some squares have only just enough room for their queens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Squeeze {
    /// They would have too little without this square.
    Queen(Square),
    /// They would have too little with a queen on any of these.
    Struck(Vec<Square>),
}

impl Step {
    /// The queen that it places, if any.
    pub fn queen(&self) -> Option<Square> {
        match *self {
            Self::Forced { queen, .. }
            | Self::Choice { queen, .. }
            | Self::Blocks { outcome: Squeeze::Queen(queen), .. }
            | Self::Counting { outcome: Squeeze::Queen(queen), .. } => Some(queen),
            _ => None,
        }
    }

    /// The squares that it rules out, without those that a new queen attacks.
    pub fn struck(&self) -> &[Square] {
        match self {
            Self::Covering { struck, .. }
            | Self::Confined { struck, .. }
            | Self::Blocks { outcome: Squeeze::Struck(struck), .. }
            | Self::Counting { outcome: Squeeze::Struck(struck), .. } => struck,
            Self::Trial { struck, .. } | Self::Search { struck } => std::slice::from_ref(struck),
            _ => &[],
        }
    }

    /// One JSON object on one line, with rows, columns and regions counted from 0.
    pub fn to_json(&self) -> String {
        self.to_value(Language::English).to_string()
    }

    pub(super) fn to_value(&self, language: Language) -> Value {
        let (kind, groups, within): (_, Vec<Group>, &[Group]) = match self {
            Self::Forced { group, .. } => ("forced", vec![*group], &[]),
            Self::Covering { group, .. } => ("covering", vec![*group], &[]),
            Self::Confined { groups, within, .. } => ("confined", groups.clone(), within),
            Self::Blocks { groups, .. } => ("blocks", groups.clone(), &[]),
            Self::Counting { region, others, within, .. } => {
                ("counting", [&[*region], &others[..]].concat(), within)
            }
            Self::Trial { empty, .. } => ("trial", vec![*empty], &[]),
            Self::Search { .. } => ("search", Vec::new(), &[]),
            Self::Choice { group, .. } => ("choice", vec![*group], &[]),
            Self::Contradiction { groups, within, .. } => ("contradiction", groups.clone(), within),
        };
        let forced: &[Square] = if let Self::Trial { forced, .. } = self { forced } else { &[] };
        let named = |groups: &[Group]| groups.iter().map(|group| json!(group.parts())).collect::<Value>();
        json!({
            "kind": kind,
            "queen": self.queen().as_ref().map(pair),
            "struck": self.struck().iter().map(pair).collect::<Value>(),
            "groups": named(&groups),
            "within": named(within),
            "forced": forced.iter().map(pair).collect::<Value>(),
            "words": self.words(language),
        })
    }
}

pub(super) fn pair(square: &Square) -> Value {
    json!([square.row, square.column])
}

impl Group {
    pub(super) fn parts(self) -> (&'static str, u32) {
        match self {
            Self::Row(row) => ("row", row),
            Self::Column(column) => ("column", column),
            Self::Region(region, _) => ("region", region),
        }
    }
}
