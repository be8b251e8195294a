//! A board as a person keeps it: the queens so far, and the squares that are still open. A row is a word of bits.

use std::sync::Arc;

use super::bits::{has, ones, squares};
use crate::board::Geometry;
use crate::board::regions::Regions;
use crate::board::rules::Rules;
use crate::{Control, Square};

pub(crate) const MAX_SIZE: usize = 64;

/// A set of squares.
pub(crate) type Squares = [u64; MAX_SIZE];

/// What stays as it is while a puzzle is solved.
#[derive(Clone)]
pub(crate) struct Layout {
    pub size: usize,
    /// How many queens each group takes.
    pub stars: u8,
    /// For each square, row by row, those that its queen attacks whatever else is on the board, itself included.
    attacks: Arc<[u64]>,
    /// The squares of each region, and the region of each square. Both are empty if there are no regions.
    regions: Vec<Squares>,
    region_of: Vec<u8>,
    pub letters: Vec<char>,
}

impl Layout {
    /// Among regions, no square has one yet.
    pub(crate) fn new(size: u32, rules: Rules) -> Self {
        let (geometry, lines) = (Geometry::new(size, size, rules), size as usize);
        let mut attacks = vec![0; lines.pow(3)];
        let all = Square::all(size, size);
        for (queen, rows) in all.clone().zip(attacks.chunks_mut(lines)) {
            let shares_group = |&square: &Square| {
                let is_shared = |&family| geometry.group(family, square) == geometry.group(family, queen);
                square == queen || rules.stars == 1 && geometry.families().iter().any(is_shared)
            };
            for square in all.clone().filter(shares_group).chain(geometry.neighbours(queen)) {
                rows[square.row as usize] |= 1 << square.column;
            }
        }
        let regions = if rules.regions { lines } else { 0 };
        Self {
            size: lines,
            stars: rules.stars as u8,
            attacks: attacks.into(),
            regions: vec![[0; MAX_SIZE]; regions],
            region_of: vec![0; regions * lines],
            letters: (0..regions as u32).map(Regions::letter).collect(),
        }
    }

    pub(crate) fn set_regions(&mut self, regions: &Regions) {
        self.letters = regions.letters().into();
        let all = self.all();
        squares(&all[..self.size])
            .for_each(|square| self.set_region(square, regions.of(square).map(|region| region as usize)));
    }

    pub(crate) fn set_region(&mut self, square: Square, region: Option<usize>) {
        let (row, slot) = (
            square.row as usize,
            &mut self.region_of[square.row as usize * self.size + square.column as usize],
        );
        self.regions[usize::from(*slot)][row] &= !(1 << square.column);
        if let Some(region) = region {
            *slot = region as u8;
            self.regions[region][row] |= 1 << square.column;
        }
    }

    pub(crate) fn region(&self, region: usize) -> &Squares {
        &self.regions[region]
    }

    /// Only if there are regions.
    #[inline]
    pub(crate) fn region_of(&self, square: Square) -> usize {
        self.region_of[square.row as usize * self.size + square.column as usize].into()
    }

    /// Rows, columns, and perhaps regions.
    pub(super) fn kinds(&self) -> &'static [Kind] {
        &Kind::ALL[usize::from(self.regions.is_empty())..]
    }

    /// Which group of a kind holds a square.
    #[inline]
    pub(super) fn number(&self, kind: Kind, square: Square) -> usize {
        match kind {
            Kind::Region => self.region_of(square),
            Kind::Row => square.row as usize,
            Kind::Column => square.column as usize,
        }
    }

    pub(crate) fn all(&self) -> Squares {
        std::array::from_fn(|row| if row < self.size { u64::MAX >> (MAX_SIZE - self.size) } else { 0 })
    }
}

/// The kinds of group, in the order in which people look at them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Region,
    Row,
    Column,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Region, Self::Row, Self::Column];
}

/// Some groups of one kind, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Groups(pub Kind, pub u64);

#[derive(Clone)]
pub(crate) struct Position<'a> {
    pub layout: &'a Layout,
    pub open: Squares,
    /// For each kind of group, how many more queens each needs, and those that need any.
    needs: [[u8; MAX_SIZE]; 3],
    unfilled: [u64; 3],
}

/// What a search for a solution came to.
#[derive(PartialEq, Eq)]
pub(crate) enum Found {
    /// The queens that it added.
    Solution(Vec<Square>),
    Nothing,
    GaveUp,
}

impl<'a> Position<'a> {
    pub(crate) fn new(layout: &'a Layout, open: Squares) -> Self {
        let all = u64::MAX >> (MAX_SIZE - layout.size);
        Self {
            layout,
            open,
            needs: [[layout.stars; MAX_SIZE]; 3],
            unfilled: Kind::ALL.map(|kind| if layout.kinds().contains(&kind) { all } else { 0 }),
        }
    }

    /// A bit for each group of this kind that needs a queen.
    pub(super) fn unfilled(&self, kind: Kind) -> u64 {
        self.unfilled[kind as usize]
    }

    pub(super) fn need(&self, kind: Kind, number: usize) -> u32 {
        self.needs[kind as usize][number].into()
    }

    /// How many more queens these groups need together.
    pub(super) fn needs(&self, Groups(kind, set): Groups) -> u32 {
        ones(set).map(|number| self.need(kind, number)).sum()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.unfilled(Kind::Row) == 0
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        has(&self.open, square)
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        squares(&self.open[..self.layout.size])
    }

    /// For each row, the squares that one more queen would rule out, her own included.
    #[inline]
    pub(super) fn ruled_out(&self, queen: Square) -> impl Iterator<Item = u64> + use<'a> {
        let (layout, own_row) = (self.layout, queen.row as usize);
        let fills = |kind, number| self.need(kind, number) == 1;
        let at = own_row * layout.size + queen.column as usize;
        let region = layout.region_of.get(at).map(|&region| usize::from(region));
        let region = region.filter(|&region| fills(Kind::Region, region));
        let region = region.map_or(&[0; MAX_SIZE], |region| &layout.regions[region]);
        let column = u64::from(fills(Kind::Column, queen.column as usize)) << queen.column;
        let full_row = if fills(Kind::Row, own_row) { own_row } else { MAX_SIZE };
        let rows = layout.attacks[at * layout.size..][..layout.size].iter().zip(region).enumerate();
        rows.map(
            move |(row, (attacked, in_region))| {
                if row == full_row { u64::MAX } else { attacked | in_region | column }
            },
        )
    }

    /// Only on an open square.
    #[inline]
    pub(crate) fn place(&mut self, queen: Square) {
        let ruled_out = self.ruled_out(queen);
        self.open.iter_mut().zip(ruled_out).for_each(|(open, out)| *open &= !out);
        for &kind in self.layout.kinds() {
            let number = self.layout.number(kind, queen);
            let need = &mut self.needs[kind as usize][number];
            *need -= 1;
            self.unfilled[kind as usize] &= !(u64::from(*need == 0) << number);
        }
    }

    /// Places a queen if her square is open, and says whether it was.
    pub(super) fn try_place(&mut self, queen: Square) -> bool {
        self.is_open(queen).then(|| self.place(queen)).is_some()
    }

    pub(crate) fn strike(&mut self, square: Square) {
        self.open[square.row as usize] &= !(1 << square.column);
    }

    /// Calls `visit` with the choices of each unfilled group, its kind and its number.
    ///
    /// Its *choices* are its open squares, less all but one of the queens that it needs. With one it is forced.
    #[inline]
    pub(super) fn each_group(&self, mut visit: impl FnMut(u16, Kind, usize)) {
        let (layout, mut sizes) = (self.layout, [[0_u16; MAX_SIZE]; 3]);
        for row in ones(self.unfilled(Kind::Row)) {
            let (mut rest, mut count) = (self.open[row], 0);
            let regions = layout.region_of.get(row * layout.size..).unwrap_or_default();
            while rest != 0 {
                let column = rest.trailing_zeros() as usize;
                sizes[Kind::Column as usize][column] += 1;
                regions
                    .get(column)
                    .inspect(|&&region| sizes[Kind::Region as usize][usize::from(region) % MAX_SIZE] += 1);
                (rest, count) = (rest & (rest - 1), count + 1);
            }
            sizes[Kind::Row as usize][row] = count;
        }
        for kind in Kind::ALL {
            for number in ones(self.unfilled(kind)) {
                let choices =
                    (sizes[kind as usize][number] + 1).saturating_sub(self.need(kind, number) as u16);
                visit(choices, kind, number);
            }
        }
    }

    /// The first of the unfilled groups that have the fewest choices, and that number.
    pub(crate) fn tightest(&self) -> Option<(Groups, u16)> {
        // The size, the kind and the number in one word, whose least is found without a branch.
        let mut best = u32::MAX;
        self.each_group(|size, kind, number| {
            best = best.min(u32::from(size) << 16 | (kind as u32) << 8 | number as u32)
        });
        let [number, kind, ..] = best.to_le_bytes();
        Some((Groups(*Kind::ALL.get(usize::from(kind))?, 1 << number), (best >> 16) as u16))
    }

    /// The open squares of some groups in one row.
    #[inline]
    fn row_of(&self, Groups(kind, set): Groups, row: usize) -> u64 {
        self.open[row]
            & match kind {
                Kind::Row => (set >> row & 1).wrapping_neg(),
                Kind::Column => set,
                Kind::Region => ones(set).fold(0, |all, region| all | self.layout.regions[region][row]),
            }
    }

    /// The open squares of some groups.
    #[inline]
    pub(super) fn area(&self, groups: Groups) -> Squares {
        let mut area = [0; MAX_SIZE];
        ones(self.unfilled(Kind::Row)).for_each(|row| area[row] = self.row_of(groups, row));
        area
    }

    /// The same, in reading order.
    pub(super) fn squares_of(&self, groups: Groups) -> impl Iterator<Item = Square> + Clone + '_ {
        let rows = if groups.0 == Kind::Row { groups.1 } else { self.unfilled(Kind::Row) };
        ones(rows).flat_map(move |row| {
            ones(self.row_of(groups, row)).map(move |column| Square::new(row as u32, column as u32))
        })
    }

    /// Backtracks on the tightest group, from the square that `pick` chooses among so many, for up to `nodes`.
    pub(crate) fn search(
        &self,
        nodes: &mut u32,
        pick: &mut impl FnMut(u16) -> u16,
        control: &Control,
    ) -> Found {
        let Some((group, size)) = self.tightest() else { return Found::Solution(Vec::new()) };
        let first = if size > 1 { pick(size).into() } else { 0 };
        for queen in self.squares_of(group).skip(first).chain(self.squares_of(group).take(first)) {
            if *nodes == 0 || control.is_stopped() {
                return Found::GaveUp;
            }
            *nodes -= 1;
            let mut child = self.clone();
            child.place(queen);
            match child.search(nodes, pick, control) {
                Found::Nothing => {}
                Found::GaveUp => return Found::GaveUp,
                Found::Solution(mut queens) => {
                    queens.push(queen);
                    return Found::Solution(queens);
                }
            }
        }
        Found::Nothing
    }
}
