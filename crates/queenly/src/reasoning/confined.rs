//! If some groups lie within others that need no more queens than they do, the others take no further queen.

use std::ops::ControlFlow::{self, Continue};
use std::ops::RangeInclusive;

use super::arguments::{Argument, Finding};
use super::bits::ones;
use super::position::{Groups, Kind, MAX_SIZE, Position};
use crate::Rules;

/// For each group of one kind, those of another with which it shares an open square.
type Partners = [u64; MAX_SIZE];

/// Gives each queen that the groups of one kind need a seat in a partner, which has as many as it needs queens.
struct Seating<'a> {
    partners: &'a Partners,
    free: [u8; MAX_SIZE],
    seated: [u8; MAX_SIZE],
    guests: [[u8; Rules::MAX_STARS as usize]; MAX_SIZE],
}

impl Seating<'_> {
    /// Finds a seat for one queen of a group, moving others along.
    fn seat(&mut self, group: usize, tried: &mut u64) -> bool {
        if let Some(partner) = ones(self.partners[group]).find(|&partner| self.free[partner] > 0) {
            self.guests[partner][usize::from(self.seated[partner])] = group as u8;
            self.free[partner] -= 1;
            self.seated[partner] += 1;
            return true;
        }
        while let Some(partner) = ones(self.partners[group] & !*tried).next() {
            *tried |= 1 << partner;
            for seat in 0..usize::from(self.seated[partner]) {
                if self.seat(self.guests[partner][seat].into(), tried) {
                    self.guests[partner][seat] = group as u8;
                    return true;
                }
            }
        }
        false
    }
}

impl Position<'_> {
    /// Offers each least set of groups, of one of these sizes, that others fill, if that rules out a square.
    pub(super) fn each_confined(
        &self,
        sizes: RangeInclusive<u32>,
        offer: &mut dyn FnMut(Argument) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (kinds, mut sets) = (self.layout.kinds(), Vec::new());
        for (from, to) in kinds.iter().flat_map(|&from| kinds.iter().map(move |&to| (from, to))) {
            if from == to {
                continue;
            }
            let partners = self.partners(from, to);
            let filled = match *sizes.end() {
                1 => partners,
                _ => match self.least_filled(from, to, &partners) {
                    Ok(filled) => filled,
                    Err(_) if *sizes.end() == 2 => continue,
                    Err(too_few) => return offer(Argument::Confined(from, Groups(to, too_few))),
                },
            };
            for &within in &filled[..self.layout.size] {
                let straddles =
                    |group: usize| partners[group] & within != 0 && partners[group] & !within != 0;
                let set = (from, Groups(to, within));
                if sizes.contains(&within.count_ones())
                    && ones(self.unfilled(from)).any(straddles)
                    && !sets.contains(&set)
                {
                    sets.push(set);
                }
            }
        }
        sets.sort_by_key(|(_, within)| within.1.count_ones());
        sets.into_iter().try_for_each(|(from, within)| offer(Argument::Confined(from, within)))?;
        Continue(())
    }

    fn partners(&self, from: Kind, to: Kind) -> Partners {
        let mut partners = [0; MAX_SIZE];
        for row in ones(self.unfilled(Kind::Row)) {
            for column in ones(self.open[row]) {
                let square = crate::Square::new(row as u32, column as u32);
                partners[self.layout.number(from, square)] |= 1 << self.layout.number(to, square);
            }
        }
        partners
    }

    /// For each partner, the least set around it that the groups within it fill. Or else a set that they overfill.
    fn least_filled(&self, from: Kind, to: Kind, partners: &Partners) -> Result<Partners, u64> {
        let mut seating =
            Seating { partners, free: [0; MAX_SIZE], seated: [0; MAX_SIZE], guests: [[0; _]; _] };
        ones(self.unfilled(to)).for_each(|partner| seating.free[partner] = self.need(to, partner) as u8);
        for group in ones(self.unfilled(from)) {
            for _ in 0..self.need(from, group) {
                let mut tried = 0;
                seating.seat(group, &mut tried).then_some(()).ok_or(tried)?;
            }
        }
        // A partner reaches those that its guests could move to, and theirs in turn.
        let mut reach = [0; MAX_SIZE];
        for partner in ones(self.unfilled(to)) {
            let guests = &seating.guests[partner][..seating.seated[partner].into()];
            reach[partner] = guests.iter().fold(0, |all, &guest| all | partners[usize::from(guest)]);
        }
        for through in ones(self.unfilled(to)) {
            let onward = reach[through];
            for reach in &mut reach[..self.layout.size] {
                *reach |= onward & (*reach >> through & 1).wrapping_neg();
            }
        }
        Ok(reach)
    }

    /// The unfilled groups of a kind whose open squares all lie within these.
    pub(super) fn lying_in(&self, kind: Kind, Groups(other, within): Groups) -> Groups {
        let outside = self.squares_of(Groups(other, self.unfilled(other) & !within));
        Groups(
            kind,
            outside.fold(self.unfilled(kind), |set, square| set & !(1 << self.layout.number(kind, square))),
        )
    }

    pub(super) fn confine(&self, kind: Kind, within: Groups) -> Option<Finding> {
        let inner = self.lying_in(kind, within);
        match self.needs(inner).cmp(&self.needs(within)) {
            std::cmp::Ordering::Less => None,
            std::cmp::Ordering::Greater => Some(Finding::Contradiction),
            std::cmp::Ordering::Equal => {
                let (mut struck, own) = (self.area(within), self.area(inner));
                struck.iter_mut().zip(&own[..self.layout.size]).for_each(|(struck, own)| *struck &= !own);
                self.progress(struck, [0; MAX_SIZE])
            }
        }
    }
}
