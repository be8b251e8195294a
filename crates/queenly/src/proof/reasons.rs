//! The simple reasons against a puzzle, in the steps of VeriPB. Those that need no sum are left to its propagation.

use crate::board::{Family, Orbit, Residual};
use crate::write::export::opb::Numbers;
use crate::write::veripb::{Literal, Name, Script};
use crate::{Puzzle, Reason};

/// What a residual takes for granted under a symmetry.
pub(super) fn of_symmetry(puzzle: &Puzzle, numbers: &Numbers, script: &mut Script) {
    let (geometry, turns) = (&puzzle.geometry, puzzle.geometry.turns());
    if turns.len() == 1 {
        return;
    }
    for square in geometry.squares() {
        if Orbit::of(square, geometry, turns).attacks_itself(geometry) {
            script.propagate(None, [!Literal::queen(square, geometry.width)], 1);
        }
    }
    if geometry.queens().is_none() {
        return;
    }
    // Every orbit but the centre counts twice or four times. Rounding the total decides the centre, or refutes it.
    let (order, bounds) = (turns.len() as u64, [0, 1].map(|side| Name::Label("orbits", side)));
    for side in 0..2 {
        let images = numbers.images.iter().map(|image| image[side]);
        script.add(bounds[side], images.chain(numbers.total[side].iter().copied()));
    }
    for side in 0..2 {
        script.sum_over(order, Name::SCRATCH, [(bounds[side], 1)]);
        script.sum(None, [(Name::SCRATCH, order), (bounds[1 - side], 1)]);
        script.delete([Name::SCRATCH]);
    }
    script.delete(bounds);
}

pub(super) fn explain(puzzle: &Puzzle, reason: Reason, numbers: &Numbers, script: &mut Script) {
    let enough = numbers.total[0].iter().copied();
    match reason {
        Reason::TooFewGroups { .. } | Reason::TooLittleRoom { .. } => {
            let residual = Residual::new(puzzle, puzzle.geometry.turns());
            for (groups, room) in numbers.groups.iter().zip(&residual.room) {
                let open = groups.iter().zip(room).filter(|(_, room)| **room > 0).map(|(&group, _)| group);
                script.add(None, open.chain(enough.clone()));
            }
        }
        Reason::Torus { size, divisor } => {
            // Each square's weights add up to a multiple of the size, but those of all the groups do not.
            let weight = |family, group: i64| match (divisor, family) {
                (2, Family::Diagonals) => 0,
                (2, Family::AntiDiagonals) => group,
                (2, _) => -group,
                (_, Family::Diagonals) => (group + 1).pow(2),
                (_, Family::AntiDiagonals) => group.pow(2),
                _ => -2 * group.pow(2),
            };
            let (size, families) = (u64::from(size), puzzle.geometry.families());
            let weighted = families.iter().zip(&numbers.groups).flat_map(|(&family, groups)| {
                (0..)
                    .zip(groups)
                    .map(move |(group, &name)| (name, weight(family, group).rem_euclid(size as i64) as u64))
            });
            script.sum_over(size, Name::SCRATCH, weighted.clone());
            let rest = weighted.map(|(name, weight)| (name, size - weight));
            let enough = enough.map(|name| (name, families.len() as u64 * size));
            script.sum(None, rest.chain(enough).chain([(Name::SCRATCH, size)]));
        }
        _ => {}
    }
}
