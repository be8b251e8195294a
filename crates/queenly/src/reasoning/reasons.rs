//! Why a puzzle has no solution, in either language.

use crate::write::Language;
use crate::{Conflict, Letter, Miscount, Reason, Rule, Symmetry};

impl Reason {
    /// Its clause, which counts from 1.
    pub fn words(&self, language: Language) -> String {
        if language != Language::Chinese {
            return self.to_string();
        }
        let line = |number: u32, rule| format!("第 {} {}", u64::from(number) + 1, noun(rule));
        let region = |Letter(letter)| format!("{letter} 区");
        match *self {
            Self::GivenConflict(Conflict { first, second, rule }) => {
                let how = match rule {
                    Rule::KnightsMove => "相隔一个马步".into(),
                    Rule::Touch => "相邻".into(),
                    Rule::Symmetry => "在旋转后互相冲突".into(),
                    _ => format!("在同一{}", noun(rule)),
                };
                format!("给定的皇后 {first} 和 {second} {how}")
            }
            Self::GivenOnForbidden(queen) => format!("给定的皇后 {queen} 在禁放的格子或被排除的对角线上"),
            Self::GivenOnVoid(queen) => format!("给定的皇后 {queen} 在墙上，或不在任何区域内"),
            Self::EmptyRow(row) => format!("{}无格可放", line(row, Rule::Row)),
            Self::EmptyColumn(column) => format!("{}无格可放", line(column, Rule::Column)),
            Self::EmptyRegion(_, letter) => format!("{}无格可放", region(letter)),
            Self::Exhausted => "完整的搜索排除了所有放法".into(),
            Self::TwoOrThree(size) => format!("{size} 阶棋盘没有解，只有 2 阶和 3 阶如此"),
            Self::DiagonalSums => "可用的对角线凑不出各行各列所要求的和".into(),
            Self::GivenCrowd(Miscount { rule, number, queens, stars, letter }) => {
                format!(
                    "{}已给定 {queens} 个皇后，却只能放 {stars} 个",
                    letter.map_or_else(|| line(number, rule), region)
                )
            }
            Self::TooLittleRoom { rule, room, queens } => {
                format!("还要放 {queens} 个皇后，而各{}一共只放得下 {room} 个", noun(rule))
            }
            Self::TooManyGiven { given, queens } => {
                format!("给定了 {given} 个皇后，而一个解只有 {queens} 个")
            }
            Self::TooFewGroups { rule, left, queens } => {
                format!("还要放 {queens} 个皇后，而可放的{}数只有 {left}", noun(rule))
            }
            Self::OddOnesOut { symmetry, queens } => {
                let (degrees, set) = if symmetry == Symmetry::HalfTurn { (180, 2) } else { (90, 4) };
                format!("旋转 {degrees} 度不变时，除正中一格外皇后须 {set} 个一组，{queens} 个皇后做不到")
            }
            Self::Torus { size, divisor } => {
                format!("环面棋盘的阶数是 {divisor} 的倍数时没有解，而 {size} 正是如此")
            }
        }
    }
}

fn noun(rule: Rule) -> &'static str {
    match rule {
        Rule::Row => "行",
        Rule::Column => "列",
        Rule::Diagonal => "对角线",
        Rule::AntiDiagonal => "反对角线",
        Rule::WrappedDiagonal => "环绕对角线",
        Rule::WrappedAntiDiagonal => "环绕反对角线",
        Rule::Region => "区域",
        Rule::KnightsMove => "马步",
        Rule::Touch => "相邻",
        Rule::Symmetry => "对称",
    }
}
