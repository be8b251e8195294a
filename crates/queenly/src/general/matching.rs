//! The argument across lines and regions: if three regions lie within three rows, those rows are theirs.
//!
//! A solution pairs each row with a column, each row with a region, and each column with a region. An option
//! that is in no such pairing can go. This is Régin's filter for "all different", on bits.

use super::model::Model;
use super::search::keep;

/// Moves the options that can stay to the front, and says how many they are. Every family has up to 64 groups.
///
/// `tell` is shown each pairing that it argues from: the two families, the open options, and each group's partners.
pub(super) fn narrow(
    model: &Model,
    open: &mut [u32],
    left: u32,
    mut tell: impl FnMut([usize; 2], &[u32], &[u64]),
) -> usize {
    let mut kept = open.len();
    if model.families.len() != 3 || open.iter().any(|&option| model.queens(option) != 1) {
        return kept;
    }
    let group =
        |option, family: usize| model.groups(option)[family] as usize - model.families[family].1.start;
    let mut settled = 0;
    for [from, to] in [[0, 2], [1, 2], [0, 1]].into_iter().cycle() {
        let mut partners = [0_u64; 64];
        open[..kept].iter().for_each(|&option| partners[group(option, from)] |= 1 << group(option, to));
        let counts = [
            partners.iter().filter(|&&partners| partners != 0).count() as u32,
            partners.iter().fold(0, |all, partners| all | partners).count_ones(),
        ];
        let before = kept;
        if counts == [left; 2] {
            let partners = &partners[..model.families[from].1.len()];
            tell([from, to], &open[..kept], partners);
            let Some(usable) = usable(partners) else { return 0 };
            kept =
                keep(&mut open[..kept], |option| usable[group(option, from)] >> group(option, to) & 1 == 1);
        }
        settled = if kept == before { settled + 1 } else { 1 };
        if settled == 3 {
            break;
        }
    }
    kept
}

/// Sets of partners within which as many groups lie, or one within which more do. They give all that [`narrow`] drops.
pub(super) fn tight_sets(partners: &[u64]) -> Vec<u64> {
    let mut sets =
        Pairing::of(partners).map_or_else(|crowded| vec![crowded], |pairing| pairing.reach.to_vec());
    sets.retain(|&set| set != 0);
    sets.sort_unstable();
    sets.dedup();
    sets
}

/// A pairing of all the groups that have partners.
struct Pairing {
    /// The group that each partner is paired with.
    owners: [usize; 64],
    /// For each partner, those that its group could move to, and theirs in turn. They are the smallest set
    /// around it within which as many groups lie.
    reach: [u64; 64],
}

impl Pairing {
    /// Where there is none, gives partners within which more groups lie than they are.
    fn of(partners: &[u64]) -> Result<Self, u64> {
        let mut owners = [usize::MAX; 64];
        for group in (0..partners.len()).filter(|&group| partners[group] != 0) {
            let mut tried = 0;
            pair(group, partners, &mut owners, &mut tried).then_some(()).ok_or(tried)?;
        }
        let mut reach = owners.map(|owner| partners.get(owner).copied().unwrap_or(0));
        let used = 64 - partners.iter().fold(0, |all, some| all | some).leading_zeros() as usize;
        for through in (0..used).filter(|&partner| owners[partner] != usize::MAX) {
            let onward = reach[through];
            reach[..used]
                .iter_mut()
                .for_each(|reach| *reach |= onward & (*reach >> through & 1).wrapping_neg());
        }
        Ok(Self { owners, reach })
    }
}

/// Of each group's partners, those that it has in some pairing.
fn usable(partners: &[u64]) -> Option<[u64; 64]> {
    let (Pairing { owners, reach }, mut usable) = (Pairing::of(partners).ok()?, [0; 64]);
    // A group can take another partner if its own comes free for the last in a chain of such moves.
    for (own, &owner) in owners.iter().enumerate().filter(|&(_, &owner)| owner != usize::MAX) {
        let mut others = partners[owner];
        while others != 0 {
            let other = others.trailing_zeros();
            usable[owner] |= (reach[other as usize] >> own & 1) << other;
            others &= others - 1;
        }
    }
    Some(usable)
}

/// Finds a partner for a group, moving others along.
fn pair(group: usize, partners: &[u64], owners: &mut [usize; 64], tried: &mut u64) -> bool {
    while partners[group] & !*tried != 0 {
        let partner = (partners[group] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << partner;
        if owners[partner] == usize::MAX || pair(owners[partner], partners, owners, tried) {
            owners[partner] = group;
            return true;
        }
    }
    false
}
