//! What one colour has to count in a part, and in how many climbs.

use super::lanes::{Lane, Line, lanes};
use super::lattice::Lattice;
use crate::count::class::{Class, Colour, Diagonals};
use crate::count::lines::Parity;
use crate::count::plan::Plan;
use crate::count::terms::{Place, Terms};
use crate::count::tree::{Branch, tree};
use crate::{Control, Result};

pub(super) struct Ascent {
    pub colour: Colour,
    /// The tree of the colour's rows on the even columns. A member is a place in that half of the sheet.
    pub first_rows: Vec<Branch>,
    pub lattice: Lattice,
    /// For each place in the other half, the placements on the odd columns.
    lines: Vec<Line>,
    lanes: Vec<Lane>,
    /// The lanes of a climb.
    width: usize,
}

impl Ascent {
    /// `None` if the colour has nothing to count.
    pub(super) fn new(
        plan: &Plan,
        terms: &Terms,
        colour: Colour,
        width: usize,
        control: &Control,
    ) -> Result<Option<Self>> {
        let [members, lines] = Parity::BOTH.map(|columns| terms.sheet.half(colour.rows_for(columns)).len());
        let class = |member, line, columns| {
            Class::new(plan, terms.row_set(place(colour, member, line)), colour, columns)
        };
        let kept_cells = |member, line| terms.kept(place(colour, member, line)).1;
        let cells_of_members: Vec<_> = (0..members)
            .map(|member| (0..lines).map(|line| kept_cells(member, line)).max().unwrap_or(0))
            .collect();
        let Some(&cells @ 1..) = cells_of_members.iter().max() else { return Ok(None) };
        let pool: Vec<_> = (0..members).map(|member| class(member, 0, Parity::Even)).collect();
        let first_rows = tree(plan.size(), &pool, &cells_of_members, 2);
        let lattice = Lattice::new(&pool[0], cells);

        let line = |line: usize| {
            let mut starts = Vec::new();
            if (0..members).any(|member| kept_cells(member, line) > 0) {
                let odd_set = terms.sheet.odd_sets.clone();
                class(0, line, Parity::Odd).list(odd_set, usize::MAX, control, |start| start, &mut starts)?;
            }
            Ok(Line::new(starts.iter().map(|start| start.diagonals).collect(), &first_rows, &lattice))
        };
        let lines = (0..lines).map(line).collect::<Result<Vec<_>>>()?;
        let lanes = lanes(&lines, width);
        Ok((!lanes.is_empty()).then_some(Self { colour, first_rows, lattice, lines, lanes, width }))
    }

    pub(super) fn climbs(&self) -> usize {
        self.lanes.len() / self.width
    }

    /// For each lane of a climb, the placements that it starts from.
    pub(super) fn starts(
        &self,
        climb: usize,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = Diagonals>> {
        self.lanes(climb).iter().map(|lane| lane.starts(&self.lines))
    }

    /// For each lane of a climb, the row set that it counts with a member.
    pub(super) fn places(&self, climb: usize, member: usize) -> impl Iterator<Item = Place> {
        self.lanes(climb).iter().map(move |lane| place(self.colour, member, lane.line))
    }

    fn lanes(&self, climb: usize) -> &[Lane] {
        &self.lanes[climb * self.width..][..self.width]
    }
}

fn place(colour: Colour, member: usize, line: usize) -> Place {
    if colour == Colour::White { [member, line] } else { [line, member] }
}
