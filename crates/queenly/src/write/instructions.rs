//! A puzzle's rules in words, for the top of a printed page and for a prompt.

use super::Language;
use super::puzzle::rule_lines;
use super::svg::Picture;
use crate::Symmetry;
use crate::board::Geometry;
use crate::board::regions::Regions;
use crate::board::rules::{Place, Rules};
use crate::words::counted;

/// Whether it applies, and its words in English and in Chinese.
type Sentence = (bool, &'static str, &'static str);

/// What all the puzzles of one page share, since it is said once.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Task {
    rules: Rules,
    /// How many queens, unless every row and column is filled.
    place: Place,
    has_walls: bool,
}

impl Task {
    pub(super) fn of(geometry: &Geometry) -> Self {
        let has_walls = !geometry.walls().is_empty();
        let place = match (geometry.rules.place, geometry.queens()) {
            (Place::Full, Some(queens)) if has_walls || !geometry.is_square() => Place::Exactly(queens),
            (place, _) => place,
        };
        Self { rules: geometry.rules, place, has_walls }
    }

    /// Up to three lines. A key repeats the rules only if its boards do not show them.
    pub(super) fn instructions(self, page: &[Picture], is_key: bool, language: Language) -> Vec<String> {
        let has_holes = |picture: &Picture| picture.geometry.regions.as_ref().is_some_and(Regions::has_holes);
        let has_blocks = page.iter().any(|picture| !picture.board.blocks().is_empty() || has_holes(picture));
        let has_given = page.iter().any(|picture| !picture.given.is_empty());
        let marks = [
            (has_blocks && !is_key, "Crossed squares stay empty.", "打叉的格子不能放皇后。"),
            (has_given, "The given queens are ringed in blue.", "蓝圈内是题目给出的皇后。"),
        ];
        let mut lines = self.lines(&marks, language);
        lines.drain(..usize::from(is_key && rule_lines(self.rules).next().is_none()));
        lines
    }

    /// The rules alone, in up to three lines.
    pub(super) fn rules(self, language: Language) -> Vec<String> {
        self.lines(&[], language)
    }

    fn lines(self, marks: &[Sentence], language: Language) -> Vec<String> {
        let Self { rules, .. } = self;
        let line = |sentences: &[Sentence]| {
            let apply = sentences.iter().filter(|(applies, ..)| *applies);
            apply.map(|(_, english, chinese)| language.either(english, chinese)).collect::<Vec<_>>().join(" ")
        };
        let turns = [
            (
                rules.symmetry == Symmetry::HalfTurn,
                "The queens must look the same after a half turn.",
                "棋盘旋转 180 度后，皇后的位置不变。",
            ),
            (
                rules.symmetry == Symmetry::QuarterTurn,
                "The queens must look the same after a quarter turn.",
                "棋盘旋转 90 度后，皇后的位置不变。",
            ),
        ];
        let lines = [
            self.goal(language) + self.attacks(language),
            line(&[
                (self.has_walls, "A wall ends any line.", "墙会截断所在的行、列和斜线。"),
                (rules.toroidal, "Diagonals wrap around the edges.", "斜线越过边界后从对边继续。"),
                (rules.knights, "No two may be a knight's move apart.", "任意两个皇后不能相隔一个马步。"),
                (rules.knights && rules.toroidal, "Those moves wrap too.", "马步越过边界后也从对边继续。"),
            ]),
            line(&[&turns, marks].concat()),
        ];
        lines.into_iter().filter(|line| !line.is_empty()).collect()
    }

    fn goal(self, language: Language) -> String {
        let groups = match self.rules.regions {
            true => language.either("each row, column and region", "每行、每列、每个区域"),
            false => language.either("each row and column", "每行、每列"),
        };
        let stars = self.rules.stars;
        let [most, most_in_chinese] = match stars {
            1 => ["one".into(), "一个".into()],
            _ => [stars.to_string(), format!(" {stars} 个")],
        };
        let number = match (self.place, language) {
            (Place::Full, Language::English) => {
                return format!("Have {most} queen{} in {groups}. ", if stars == 1 { "" } else { "s" });
            }
            (Place::Full, Language::Chinese) => return format!("{groups}各有{most_in_chinese}皇后。"),
            (Place::Exactly(queens), Language::English) => counted(queens.into(), "queen"),
            (Place::Exactly(queens), Language::Chinese) => format!("共有 {queens} 个皇后"),
            (Place::Any, _) => language.either("any number of queens", "皇后个数不限").into(),
            (Place::Most, _) => language.either("as many queens as fit", "放尽可能多的皇后").into(),
        };
        match language {
            Language::English => format!("Have {number}, at most {most} in {groups}. "),
            Language::Chinese => format!("{number}，{groups}最多{most_in_chinese}。"),
        }
    }

    fn attacks(self, language: Language) -> &'static str {
        match self.rules {
            rules if !rules.has_diagonals() => language
                .either("No two may touch, even at a corner.", "任意两个皇后不能相邻，斜角相邻也不行。"),
            Rules { semi: true, .. } => language.either(
                "No two may share a diagonal that rises to the right.",
                "任意两个皇后不能在同一条向右上方的斜线上。",
            ),
            _ => language.either("No two may share a diagonal.", "任意两个皇后不能在同一条斜线上。"),
        }
    }
}
