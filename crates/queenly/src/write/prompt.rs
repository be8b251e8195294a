//! A puzzle as a question for a language model, and the answer that the question asks for.

use std::fmt::Write;

use super::Language;
use super::grid::WALL;
use super::instructions::Task;
use crate::error::check_size;
use crate::{Board, Puzzle, Regions, Result, Square};

const WIDEST: u64 = 200;

impl Puzzle {
    /// The rules, the board and the form of the answer, in words. It does not tell whether there is a solution.
    ///
    /// ```
    /// use queenly::write::Language;
    ///
    /// let puzzle: queenly::Puzzle = ".Q..\n....\n....\n....".parse()?;
    /// assert!(puzzle.prompt(Language::English)?.contains(". Q . .\n"));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn prompt(&self, language: Language) -> Result<String> {
        check_size("the board size for a prompt", self.size().into(), WIDEST)?;
        let (height, width) = (self.height(), self.width());
        let mut text = match language {
            Language::English => format!("Place queens on this {height} x {width} board.\n"),
            Language::Chinese => format!("请在下面 {height} 行 {width} 列的棋盘上放置皇后。\n"),
        };
        let rules = Task::of(&self.geometry).rules(language);
        let _ = writeln!(text, "{}", rules.join(language.either(" ", "")));
        if let Some(regions) = self.regions() {
            let legend = language.either(
                "The regions, with one letter for all the squares of each:",
                "区域如下，字母相同的格子属于同一个区域：",
            );
            let letter = |square| regions.of(square).map_or('#', Regions::letter);
            let _ = write!(text, "\n{legend}\n{}", self.grid(letter));
        }
        if self.regions().is_none_or(|regions| self.has_constraints() || regions.has_holes()) {
            let _ = write!(text, "\n{}", self.pieces(language));
        }
        let _ = match language {
            Language::English => write!(
                text,
                "\nEnd your reply with the whole board between <answer> and </answer>: one line for each row, from \
                 the top, with {width} symbols parted by spaces. Write Q for every queen and . for every other \
                 square. If the puzzle cannot be solved, write no solution between the tags."
            ),
            Language::Chinese => write!(
                text,
                "\n请在回答的最后，把整个棋盘写在 <answer> 和 </answer> 之间：从上到下每行写一行，每行 {width} \
                 个符号，用空格隔开。所有皇后写作 Q，其余格子写作 . 。如果无解，请在标签之间写“无解”。"
            ),
        };
        Ok(text)
    }

    /// A solution, or the lack of one, in the form that the [prompt](Self::prompt) asks for.
    pub fn prompt_answer(&self, solution: Option<&Board>, language: Language) -> String {
        match solution {
            Some(board) => {
                format!("<answer>\n{}</answer>", self.grid(|at| if board.has_queen(at) { 'Q' } else { '.' }))
            }
            None => format!("<answer>{}</answer>", language.no_solution()),
        }
    }

    /// The given queens, the blocked squares and the walls, below the meaning of each symbol that is used.
    fn pieces(&self, language: Language) -> String {
        let grid = self.grid(|square| match square {
            _ if self.queens.contains(&square) && self.forbids(square) => '!',
            _ if self.queens.contains(&square) => 'Q',
            _ if self.geometry.is_wall(square) => WALL,
            _ if self.forbids(square) => '#',
            _ => '.',
        });
        let meanings = [
            ('.', "is an empty square.", "是空格。"),
            ('Q', "is a given queen, which stays and counts.", "是已给出的皇后，不能移动，也计入总数。"),
            ('#', "takes no queen, but does not stop attacks.", "不能放皇后，但不阻挡攻击。"),
            (WALL, "is a wall, which takes no queen.", "是墙，不能放皇后。"),
            ('!', "is a given queen on a square that takes none.", "是已给出的皇后，但这一格不能放皇后。"),
        ];
        let used = meanings.into_iter().filter(|&(symbol, ..)| grid.contains(symbol));
        let legend: Vec<String> = used
            .map(|(symbol, english, chinese)| format!("'{symbol}' {}", language.either(english, chinese)))
            .collect();
        format!("{}\n{grid}", legend.join(" "))
    }

    fn grid(&self, symbol: impl Fn(Square) -> char) -> String {
        let end = |square: Square| if square.column + 1 == self.width() { '\n' } else { ' ' };
        self.geometry.squares().flat_map(|square| [symbol(square), end(square)]).collect()
    }
}
