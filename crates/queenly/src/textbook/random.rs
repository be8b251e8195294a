/// Random choices that are the same on every machine: none is drawn as a `usize`.
#[derive(Clone, Debug)]
pub(super) struct Random(fastrand::Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number from 0 up to `end`, which is left out.
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.0.u32(..end as u32) as usize
    }

    /// One of the items, of which there must be some.
    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// One of the cheapest items, with its cost.
    pub(super) fn pick_cheapest<T: Copy>(&mut self, priced: &[(T, u32)]) -> Option<(T, u32)> {
        let least = priced.iter().map(|&(_, cost)| cost).min()?;
        let mut ties = priced.iter().filter(|&&(_, cost)| cost == least);
        let lot = self.below(ties.clone().count());
        ties.nth(lot).copied()
    }

    /// True with this chance.
    pub(super) fn happens(&mut self, chance: f64) -> bool {
        f64::from(self.0.u32(..)) < chance * (f64::from(u32::MAX) + 1.0)
    }
}
