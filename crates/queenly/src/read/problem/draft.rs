//! All that a text says of one problem, in whatever form, before the parts are held against one another.

use std::collections::BTreeSet;

use super::ReadOptions;
use crate::board::puzzle::{Diagonal, Puzzle};
use crate::board::rules::{Place, Rules};
use crate::read::Cause;
use crate::read::cause::located;
use crate::read::claim::{self, Claim, ListKind, Mention, Pairs};
use crate::{Error, Label, Result, Square};

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) line: u64,
    /// Each with its line.
    pub(super) claims: Vec<(u64, Claim)>,
    pub(super) label: Label,
}

impl Draft {
    pub(super) fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// What a text repeats is kept once, since the claims above a set are copied to each of its problems.
    pub(super) fn add(&mut self, line: u64, claim: Claim) {
        let is_like = |other: &Claim| {
            *other == claim || matches!((other, &claim), (Claim::Unread(_), Claim::Unread(_)))
        };
        if claim.has_squares() || !self.claims.iter().rev().take(32).any(|(_, other)| is_like(other)) {
            self.claims.push((line, claim));
        }
    }

    pub(super) fn extend(&mut self, claims: impl IntoIterator<Item = (u64, Claim)>) {
        claims.into_iter().for_each(|(line, claim)| self.add(line, claim));
    }

    pub(super) fn has(&self, is_wanted: impl Fn(&Claim) -> bool) -> bool {
        self.claims.iter().any(|(_, claim)| is_wanted(claim))
    }

    /// Without any other, a number of queens is the size.
    pub(super) fn has_size(&self) -> bool {
        self.has(|claim| {
            matches!(
                claim,
                Claim::Shape(_) | Claim::SpeaksOfQueens(_) | Claim::SpeaksOfK(_) | Claim::Fault(_)
            )
        })
    }

    pub(super) fn has_squares(&self) -> bool {
        self.has(Claim::has_squares)
    }

    fn side(&self, axis: usize) -> Result<u32> {
        let mut sides = self.claims.iter().filter_map(|(line, claim)| match claim {
            Claim::Shape(shape) => Some((*line, shape[axis]?)),
            Claim::Regions(regions) => Some((*line, regions.size())),
            Claim::Board(board) => Some((*line, [board.height(), board.width()][axis])),
            _ => None,
        });
        let queens = self.claims.iter().find_map(|(line, claim)| match *claim {
            Claim::SpeaksOfQueens(queens) | Claim::SpeaksOfK(queens) => Some((*line, queens)),
            _ => None,
        });
        let (_, first) = sides.next().or(queens).ok_or(Cause::NoSize.at(self.line))?;
        sides
            .find(|&(_, side)| side != first)
            .map_or(Ok(first), |(line, second)| Err(Cause::TwoSizes { first, second }.at(line)))
    }

    /// Each mention of stars is believed, or is overruled by a number that is sure, or is refused.
    fn weigh_mentions(&mut self, told: Rules, is_star_battle: bool) -> Result<()> {
        let (side, is_told) = (self.side(0).unwrap_or(u32::MAX), names_stars(told));
        let is_stated = self.has(|claim| matches!(claim, Claim::Stars(_) | Claim::SpeaksOfStars(_)));
        for (line, claim) in &mut self.claims {
            let Claim::MentionsStars(stars, mention) = *claim else { continue };
            match mention {
                Mention::Plain if claim::stars_fit(stars, side) || is_stated && !is_told => {
                    *claim = Claim::SpeaksOfStars(stars)
                }
                _ if is_told || is_stated || stars < 2 => {}
                _ if is_star_battle => return Err(Cause::StarsInDoubt { stars }.at(*line)),
                Mention::Drawn => {}
                _ => *claim = Claim::SpeaksOfRules(Rules { stars, ..claim::NO_TOUCH }),
            }
        }
        self.claims.retain(|(_, claim)| !matches!(claim, Claim::MentionsStars(..)));
        Ok(())
    }

    /// The one number of stars that the text and the `told` rules agree on, if either has any.
    fn stars(&self, told: Rules) -> Result<Option<u32>> {
        let mut counts = self.claims.iter().filter_map(|(line, claim)| Some((*line, claim.stars()?)));
        let Some(first) = Some(told.stars).filter(|&stars| stars > 1).or_else(|| Some(counts.next()?.1))
        else {
            return Ok(None);
        };
        counts
            .find(|&(_, stars)| stars != first)
            .map_or(Ok(Some(first)), |(line, second)| Err(Cause::TwoStarCounts { first, second }.at(line)))
    }

    /// The problem, with the `told` rules added to its own.
    pub(super) fn into_puzzle(mut self, options: ReadOptions, told: Rules) -> Result<Puzzle> {
        let (mut stated, mut regions, mut base, mut is_column_first) = (Rules::CLASSIC, None, None, false);
        let is_star_battle = self.has(|claim| matches!(claim, Claim::Regions(_) | Claim::NamesStarBattle));
        self.weigh_mentions(told, is_star_battle)?;
        let stars = self.stars(told)?;
        for (line, claim) in &self.claims {
            match claim {
                Claim::SpeaksOfStars(_) if !is_star_battle => {}
                Claim::Stars(own) | Claim::SpeaksOfStars(own) => {
                    stated = stated.with_stars(*own).map_err(located(*line))?
                }
                Claim::NamesStarBattle if stars.is_none() && told.has_diagonals() => {
                    return Err(Cause::StarsUnknown.at(*line));
                }
                Claim::Rules(rules) => stated = stated.and(*rules).map_err(located(*line))?,
                Claim::Regions(own) => regions = Some(own.clone()),
                Claim::Base(own) => base = Some(*own),
                Claim::ColumnFirst(own) => is_column_first = *own,
                Claim::Fault(cause) => return Err(cause.clone().at(*line)),
                Claim::Unread(name) if !self.has_squares() => {
                    return Err(Cause::UnknownList { text: name[..].into() }.at(*line));
                }
                _ => {}
            }
        }
        // Here, since a puzzle forgets that a full board's number of queens was stated.
        let (rules, shape) = (stated.and(told)?, [self.side(0)?, self.side(1)?]);
        let puzzle = regions.map_or_else(
            || Puzzle::new(shape[0], shape[1], rules),
            |regions| Puzzle::from(regions).with_rules(rules),
        );
        let mut puzzle = puzzle.map_err(located(self.line))?;
        let (mut diagonals, mut remarks) = (Vec::new(), Vec::new());
        for (line, claim) in self.claims {
            let base = options.board.base.map(|base| base as u32).or(base);
            match claim {
                Claim::Board(board) => {
                    puzzle.queens.extend(board.queens());
                    puzzle.blocks.extend(board.blocks());
                }
                Claim::List(ListKind::Queens, list) => {
                    puzzle.queens.append(&mut squares(list, shape, base, is_column_first)?)
                }
                Claim::List(ListKind::Blocks, list) => {
                    puzzle.blocks.append(&mut squares(list, shape, base, is_column_first)?)
                }
                Claim::List(ListKind::Walls, list) => {
                    let walls = squares(list, shape, base, is_column_first)?;
                    puzzle = puzzle.with_walls(walls).map_err(located(line))?
                }
                Claim::Walls(walls) => puzzle = puzzle.with_walls(walls).map_err(located(line))?,
                Claim::List(ListKind::Diagonals, list) => diagonals.extend(list.pairs),
                claim => remarks.push((line, claim)),
            }
        }
        for (line, claim) in remarks {
            contradiction(&claim, &puzzle, diagonals.len()).map_or(Ok(()), |cause| Err(cause.at(line)))?;
        }
        exclude(&mut puzzle, &diagonals, options.diagonals).map(|()| puzzle)
    }
}

/// Whether the rules that were told have a number of stars. One star is the same as `no-touch`.
pub(super) fn names_stars(told: Rules) -> bool {
    told.no_touch || told.stars > 1
}

/// How a claim that sets nothing is at odds with the problem, if it is.
fn contradiction(claim: &Claim, puzzle: &Puzzle, diagonals: usize) -> Option<Cause> {
    let (rules, given) = (puzzle.rules(), puzzle.queens().len() as u32);
    match *claim {
        Claim::DiagonalCount(stated) if stated as usize != diagonals => {
            Some(Cause::DiagonalCount { stated, found: diagonals })
        }
        Claim::SpeaksOfRules(spoken) if rules.and(spoken).ok() != Some(rules) => {
            Some(claim::unapplied(spoken))
        }
        Claim::SpeaksOfQueens(queens) if rules.place != Place::Any => {
            let all = puzzle.geometry.queens().unwrap_or(0);
            (![all, given, all.saturating_sub(given), 1].contains(&queens))
                .then_some(Cause::UnappliedQueens { queens })
        }
        Claim::SpeaksOfK(k) => match contradiction(&Claim::SpeaksOfQueens(k), puzzle, diagonals)? {
            _ if rules.regions || k == rules.stars => {
                contradiction(&Claim::SpeaksOfStars(k), puzzle, diagonals)
            }
            cause => Some(cause),
        },
        Claim::SpeaksOfStars(stars) if stars != rules.stars => {
            Some(Cause::UnappliedRules { option: "stars", value: stars.to_string() })
        }
        Claim::SpeaksOfWalls if puzzle.walls().is_empty() => Some(Cause::WallsUnknown),
        _ => None,
    }
}

fn squares(
    list: Pairs,
    [height, width]: [u32; 2],
    told: Option<u32>,
    is_column_first: bool,
) -> Result<BTreeSet<Square>> {
    let base = told.unwrap_or(list.base);
    let square = |(line, [one, other]): (u32, [u32; 2])| {
        let [row, column] = if is_column_first { [other, one] } else { [one, other] };
        match Square::new(row.wrapping_sub(base), column.wrapping_sub(base)) {
            square if square.row < height && square.column < width => Ok(square),
            _ => Err(Cause::SquareOffBoard { row, column, height, width, base }.at(line.into())),
        }
    };
    list.pairs.into_iter().map(square).collect()
}

/// Excludes the first `kept` diagonals. Those that are dropped must still be right.
fn exclude(puzzle: &mut Puzzle, diagonals: &[(u32, [u32; 2])], kept: Option<usize>) -> Result<()> {
    let (kept, listed) = (kept.unwrap_or(diagonals.len()), diagonals.len());
    if kept > listed {
        return Err(Error::Invalid(format!("cannot keep {kept} diagonals: the puzzle lists {listed}")));
    }
    let mut dropped = Puzzle::classic(puzzle.height())?;
    for (index, &(line, pair)) in diagonals.iter().enumerate() {
        let diagonal = match pair {
            _ if puzzle.height() != puzzle.width() => {
                return Err(Cause::DiagonalsOfRectangle.at(line.into()));
            }
            [number, 0] => Diagonal::Difference(number),
            [number, 1] => Diagonal::Sum(number),
            [number, direction] => return Err(Cause::DiagonalDirection { number, direction }.at(line.into())),
        };
        if index < kept { &mut *puzzle } else { &mut dropped }
            .exclude(diagonal)
            .map_err(located(line.into()))?;
    }
    Ok(())
}
