//! Steps and hints as sentences, in English and in Chinese.

use std::fmt;

use super::{Group, Hint, Squeeze, Step};
use crate::Square;
use crate::words::counted;
use crate::write::Language;

impl Step {
    /// Its sentence, which counts from 1.
    pub fn words(&self, language: Language) -> String {
        if language == Language::Chinese { self.chinese() } else { self.english() }
    }

    fn english(&self) -> String {
        let out = if self.struck().len() == 1 { "it is out" } else { "they are out" };
        let [any, all] = ["or", "and"].map(|conjunction| list(self.struck(), conjunction));
        let need = |groups: &[Group], queens: u32| {
            let verb = if groups.len() == 1 { "needs" } else { "need" };
            format!("{} still {verb} {}", named(groups), counted(queens.into(), "queen"))
        };
        let squeeze = |outcome: &Squeeze| match outcome {
            Squeeze::Queen(queen) => {
                format!("Without {queen} there is no room for that, so a queen goes there.")
            }
            Squeeze::Struck(_) => format!("A queen on {any} would leave no room for that, so {out}."),
        };
        capital(match self {
            Self::Forced { group, needs: 1, queen } => {
                format!("{group} has one open square, so a queen goes on {queen}.")
            }
            Self::Forced { group, needs, queen } => {
                format!(
                    "{} and has just {needs} open squares, so a queen goes on {queen}.",
                    need(&[*group], *needs)
                )
            }
            Self::Covering { group, .. } => {
                format!("A queen on {any} would leave {group} no open square, so {out}.")
            }
            Self::Confined { groups, within, needs, .. } if is_one_each(groups, within, *needs) => format!(
                "The open squares of {} lie in {}, so no other queen can stand there: that rules out {all}.",
                named(groups),
                named(within)
            ),
            Self::Confined { groups, within, needs, .. } => format!(
                "{}, in {}, where no more than that can go: that rules out {all}.",
                need(groups, *needs),
                named(within)
            ),
            Self::Blocks { groups, needs, outcome } => {
                format!("{}, and a 2 x 2 block holds only one. {}", need(groups, *needs), squeeze(outcome))
            }
            Self::Counting { region, own, within, needs, others, theirs, is_inside, least, outcome } => {
                let others = match (others.len(), is_inside) {
                    (0, true) => "no other region can put any".into(),
                    (0, false) => "no more than that can go".into(),
                    (_, true) => format!("{} can put at most {theirs}", named(others)),
                    (_, false) => format!("{} must put at least {theirs}", named(others)),
                };
                let (lines, most) = (named(within), own.saturating_sub(*least));
                let go = if *least == 1 { "goes" } else { "go" };
                let share = match (is_inside, most) {
                    (true, 0) => format!("puts {least} there, which is all that it still needs"),
                    (true, _) => format!("puts at least {least} there"),
                    (false, 0) => {
                        format!("can put none there, and the {own} that it still needs {go} outside {lines}")
                    }
                    (false, _) => format!(
                        "can put there at most {most} of the {own} that it still needs, and at least {least} {go} outside {lines}"
                    ),
                };
                format!(
                    "{}, and {others} there. So {region} {share}. {}",
                    need(within, *needs),
                    squeeze(outcome)
                )
            }
            Self::Trial { struck, forced, empty, stars } => format!(
                "Try {struck}: it forces {}, and then {empty} has {}, so {out}.",
                list(forced, "and"),
                if *stars == 1 { "no open square" } else { "no room for its queens" }
            ),
            Self::Search { struck } => {
                format!("Try {struck}: every way to go on fails, by trials within trials, so {out}.")
            }
            Self::Choice { group, queen } => {
                format!("More than one way to fill {group} leads to a solution: choose {queen}.")
            }
            Self::Contradiction { groups, within, needs } => match (&within[..], needs) {
                ([], 1) => format!("{} has no open square, so there is no solution.", named(groups)),
                ([], _) => {
                    format!("{}, with no room for so many, so there is no solution.", need(groups, *needs))
                }
                _ => format!(
                    "{}, which would put too many in {}, so there is no solution.",
                    need(groups, *needs),
                    named(within)
                ),
            },
        })
    }

    fn chinese(&self) -> String {
        let squares = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string)).join("、");
        let (all, named) = (squares(self.struck()), named_in_chinese);
        let any = if self.struck().len() > 1 { format!("{all} 中的任何一格") } else { all.clone() };
        let need = |groups: &[Group], queens: u32| format!("{}还需要 {queens} 个皇后", named(groups));
        let squeeze = |outcome: &Squeeze| match outcome {
            Squeeze::Queen(queen) => format!("不用 {queen} 就放不下，所以皇后放在这一格。"),
            Squeeze::Struck(_) => format!("皇后若放在 {any}，就放不下了，所以排除。"),
        };
        let words = match self {
            Self::Forced { group, needs: 1, queen } => {
                format!("{}只剩一格可放，所以皇后放在 {queen}。", named(&[*group]))
            }
            Self::Forced { group, needs, queen } => {
                format!("{}，而恰好只剩 {needs} 格可放，所以皇后放在 {queen}。", need(&[*group], *needs))
            }
            Self::Covering { group, .. } => {
                format!("皇后若放在 {any}，{}就无格可放，所以排除。", named(&[*group]))
            }
            Self::Confined { groups, within, needs, .. } if is_one_each(groups, within, *needs) => {
                format!(
                    "{}可放的格子都在{}之内，那里不能再放别的皇后，所以排除 {all}。",
                    named(groups),
                    named(within)
                )
            }
            Self::Confined { groups, within, needs, .. } => {
                format!(
                    "{}，都得放在{}之内，而那里只能再放这么多，所以排除 {all}。",
                    need(groups, *needs),
                    named(within)
                )
            }
            Self::Blocks { groups, needs, outcome } => {
                format!("{}，而每个 2 x 2 方块只能放一个。{}", need(groups, *needs), squeeze(outcome))
            }
            Self::Counting { region, own, within, needs, others, theirs, is_inside, least, outcome } => {
                let others = match (others.len(), is_inside) {
                    (0, true) => "别的区域都放不进去".into(),
                    (0, false) => "不能再多".into(),
                    (_, true) => format!("{}在那里最多能放 {theirs} 个", named(others)),
                    (_, false) => format!("{}在那里至少要放 {theirs} 个", named(others)),
                };
                let (lines, most) = (named(within), own.saturating_sub(*least));
                let share = match (is_inside, most) {
                    (true, 0) => format!("还需要的 {own} 个都得放在那里"),
                    (true, _) => format!("至少要在那里放 {least} 个"),
                    (false, 0) => format!("不能放在那里，它还需要的 {own} 个都得放在{lines}之外"),
                    (false, _) => format!(
                        "还需要的 {own} 个中，最多 {most} 个能放在那里，至少 {least} 个要放在{lines}之外"
                    ),
                };
                format!(
                    "{}，{others}，所以{}{share}。{}",
                    need(within, *needs),
                    named(&[*region]),
                    squeeze(outcome)
                )
            }
            Self::Trial { struck, forced, empty, stars } => format!(
                "试放 {struck}：接着只能放 {}，于是{}{}，所以排除。",
                squares(forced),
                named(&[*empty]),
                if *stars == 1 { "无格可放" } else { "放不下所需的皇后" }
            ),
            Self::Search { struck } => format!("试放 {struck}：经过层层试探，每条路都走不通，所以排除。"),
            Self::Choice { group, queen } => {
                format!("{}有不止一种放法能通向解：选 {queen}。", named(&[*group]))
            }
            Self::Contradiction { groups, within, needs } => match (&within[..], needs) {
                ([], 1) => format!("{}已无格可放，所以无解。", named(groups)),
                ([], _) => format!("{}，却放不下，所以无解。", need(groups, *needs)),
                _ => format!("{}，这会使{}的皇后过多，所以无解。", need(groups, *needs), named(within)),
            },
        };
        // A region's letter comes with a space before it, which a clause does not start with.
        words.trim_start().replace("， ", "，")
    }
}

impl Hint {
    /// Its sentence, which counts from 1.
    pub fn words(&self, language: Language) -> String {
        let (english, chinese) = match *self {
            Self::Solved => ("The board is complete.".into(), "已经完成了。".into()),
            Self::Place { square } => {
                (format!("Place a queen on {square}."), format!("把皇后放在 {square}。"))
            }
            Self::Remove { square, is_enough: true } => (
                format!("The queen on {square} is wrong. Take her back, and the board can be completed."),
                format!("{square} 的皇后放错了。撤回她，棋盘就能补全。"),
            ),
            Self::Remove { square, .. } => (
                format!(
                    "The queen on {square} is wrong, and that is not the only mistake. Take her back first."
                ),
                format!("{square} 的皇后放错了，而且错的不止这一处。先撤回她。"),
            ),
            Self::Unblock { square, is_enough: true } => (
                format!("The cross on {square} is wrong. Rub it out, and the board can be completed."),
                format!("{square} 的叉打错了。去掉它，棋盘就能补全。"),
            ),
            Self::Unblock { square, .. } => (
                format!(
                    "The cross on {square} is wrong, and that is not the only mistake. Rub it out first."
                ),
                format!("{square} 的叉打错了，而且错的不止这一处。先去掉它。"),
            ),
            Self::Impossible(reason) => (
                format!("The puzzle has no solution: {reason}."),
                format!("此题无解：{}。", reason.words(Language::Chinese)),
            ),
        };
        if language == Language::Chinese { chinese } else { english }
    }
}

/// Whether the numbers of groups alone make the argument.
fn is_one_each(groups: &[Group], within: &[Group], needs: u32) -> bool {
    [groups.len(), within.len()] == [needs as usize; 2]
}

/// `a, b and c`
fn list(items: &[impl ToString], conjunction: &str) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn names(groups: &[Group]) -> Vec<String> {
    let name = |group: &Group| match *group {
        Group::Region(_, letter) => letter.0.into(),
        Group::Row(line) | Group::Column(line) => (u64::from(line) + 1).to_string(),
    };
    groups.iter().map(name).collect()
}

/// `rows 1 and 3`
fn named(groups: &[Group]) -> String {
    let kind = groups.first().map_or("", |group| group.parts().0);
    format!("{kind}{} {}", if groups.len() == 1 { "" } else { "s" }, list(&names(groups), "and"))
}

fn named_in_chinese(groups: &[Group]) -> String {
    let names = names(groups).join("、");
    match groups.first() {
        Some(Group::Row(_)) => format!("第 {names} 行"),
        Some(Group::Column(_)) => format!("第 {names} 列"),
        _ => format!(" {names} 区"),
    }
}

fn capital(mut words: String) -> String {
    words.get_mut(..1).map(str::make_ascii_uppercase);
    words
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&named(&[*self]))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.english())
    }
}
