//! The exact search where each group takes one queen: branch on the tightest group. Other models go to `learning`,
//! or if they are small to `quota_leaf`.
//!
//! ```text
//! search(open, left):
//!     if no queen is left: a solution
//!     if a family has fewer open groups than queens are left: none
//!     take the group with the fewest options, from the families with the fewest groups to spare
//!     for each of its options: search(what that leaves open, left - 1)
//!     if the family has a group to spare: search(open without the group, left)
//! ```
//!
//! So nothing says that a torus needs a queen on every diagonal, or a board of 5 x 8 in every row. It follows
//! from the numbers. Once few options are open, `leaf` goes on with a bit for each.

use std::sync::Arc;

use super::leaf::Leaf;
use super::model::Model;
use super::quota_leaf::QuotaLeaf;
use super::{learning, matching};
use crate::board::Family;
use crate::{Control, Kernel, Result};

/// With more queens to place among regions, the matching is worth more than the leaf's speed.
const MOST_LEAF_QUEENS_AMONG_REGIONS: u32 = 9;

/// A position of the search.
#[derive(Clone)]
pub(crate) struct Node {
    pub placed: Vec<u32>,
    pub open: Vec<u32>,
    pub left: Option<u32>,
}

impl Node {
    pub(crate) fn root(model: &Model) -> Self {
        Self { placed: Vec::new(), open: model.options().collect(), left: model.left }
    }
}

/// Some of a node's solutions, in less room than a node of their own.
pub(crate) struct Part {
    whole: Arc<Node>,
    /// How many of the first open options are closed.
    dropped: usize,
    /// An option to place.
    queen: Option<u32>,
}

impl From<Node> for Part {
    fn from(node: Node) -> Self {
        Self { whole: node.into(), dropped: 0, queen: None }
    }
}

/// Is given the options of each solution, and says whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> bool;
/// Is given the placed options, and adds those that the last of them rules out beyond the model.
pub(crate) type Exclude<'a> = &'a dyn Fn(&[u32], &mut Vec<u32>);

/// What a search is to do besides counting.
#[derive(Default)]
pub(crate) struct Task<'a> {
    pub visit: Option<Visit<'a>>,
    pub exclude: Option<Exclude<'a>>,
    /// It ends after about this many looks at an option or a group.
    pub budget: Option<u64>,
    /// It ends once this says no, as it must after a stop.
    pub is_wanted: Option<&'a dyn Fn() -> bool>,
}

/// How far a search has come.
pub(super) struct Walk<'a, 'b> {
    pub task: Task<'b>,
    pub control: &'a Control,
    pub placed: Vec<u32>,
    pub excluded: Vec<u32>,
    pub solutions: u64,
    pub looks_left: i64,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub(super) fn new(task: Task<'b>, node: &Node, control: &'a Control) -> Self {
        let looks_left = task.budget.and_then(|budget| budget.try_into().ok()).unwrap_or(i64::MAX);
        Self { task, control, placed: node.placed.clone(), excluded: Vec::new(), solutions: 0, looks_left }
    }

    /// Pays for a node, and says whether the search goes on.
    #[inline]
    pub(super) fn pay(&mut self, looks: usize) -> bool {
        self.looks_left -= looks as i64 + 1;
        self.looks_left > 0
            && self.task.is_wanted.map_or_else(|| !self.control.is_stopped(), |is_wanted| is_wanted())
    }

    /// Takes the placed options as a solution, and says whether the search goes on.
    #[inline]
    pub(super) fn found(&mut self) -> bool {
        self.solutions += 1;
        self.task.visit.as_mut().is_none_or(|visit| visit(&self.placed))
    }

    /// Places an option, and lists in `excluded` what the task rules out with it.
    #[inline]
    pub(super) fn place(&mut self, option: u32) {
        self.placed.push(option);
        if let Some(exclude) = self.task.exclude {
            self.excluded.clear();
            exclude(&self.placed, &mut self.excluded);
        }
    }
}

/// The group to branch on.
pub(super) struct Branch {
    pub group: u32,
    /// How many more queens its family has room for than are left.
    pub spare: u32,
}

/// One thread's room for searching a model.
pub(crate) struct Search<'a> {
    model: &'a Model,
    control: &'a Control,
    kernel: Kernel,
    leaf: Leaf,
    /// How many open options each group has.
    sizes: Vec<u32>,
    /// Each group and option that the latest option excludes holds `mark`.
    group_marks: Vec<u64>,
    option_marks: Vec<u64>,
    mark: u64,
    has_regions: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(model: &'a Model, kernel: Kernel, control: &'a Control) -> Result<Self> {
        Ok(Self {
            model,
            control,
            kernel,
            leaf: Leaf::new(model, kernel)?,
            sizes: vec![0; model.worth.len()],
            group_marks: vec![0; model.worth.len()],
            option_marks: vec![0; model.orbits.len()],
            mark: 0,
            has_regions: model.families.iter().any(|(family, _)| *family == Family::Regions),
        })
    }

    /// The number of solutions below a node, or `None` if the task ended the search first.
    pub(crate) fn run(&mut self, node: &Node, task: Task) -> Result<Option<u64>> {
        let mut walk = Walk::new(task, node, self.control);
        let is_whole = match &self.model.quotas {
            Some(quotas) => match QuotaLeaf::at(self.model, quotas, node, self.kernel)? {
                Some(mut leaf) => leaf.run(&mut walk),
                None => learning::run(self.model, quotas, node, &mut walk),
            },
            None => self.descend(&mut node.open.clone(), node.left, &mut walk),
        };
        self.control.check()?;
        Ok(is_whole.then_some(walk.solutions))
    }

    /// Says whether the search goes on. It reorders `open`.
    fn descend(&mut self, mut open: &mut [u32], left: Option<u32>, walk: &mut Walk) -> bool {
        loop {
            if left == Some(0) || left.is_none() && open.is_empty() {
                return walk.found();
            }
            if !walk.pay(open.len() + self.sizes.len()) {
                return false;
            }
            if let Some(solutions) = self.last_queens(open, left.filter(|_| walk.task.visit.is_none())) {
                walk.solutions += solutions;
                return true;
            }
            let wants_matching = self.has_regions && left > Some(MOST_LEAF_QUEENS_AMONG_REGIONS);
            if let Some(left) = left.filter(|_| wants_matching) {
                let kept = matching::narrow(self.model, open, left, |_, _, _| {});
                open = &mut open[..kept];
            }
            let Some(branch) = self.branch(open, left) else { return true };
            if open.len() <= Leaf::MOST_OPTIONS && !wants_matching {
                return self.leaf.run(self.model, open, left, &self.sizes, &branch, walk);
            }
            let rest = keep(open, |option| !self.model.groups(option).contains(&branch.group));
            let members;
            (open, members) = open.split_at_mut(rest);
            for &option in members.iter() {
                let Some(left) = after(self.model, option, left) else { continue };
                walk.place(option);
                let kept = self.narrow(open, option, &walk.excluded);
                if !self.descend(&mut open[..kept], left, walk) {
                    return false;
                }
                walk.placed.pop();
            }
            if branch.spare == 0 {
                return true;
            }
        }
    }

    /// The ways to place the last queen or two, where they can be counted without placing them.
    fn last_queens(&mut self, open: &[u32], left: Option<u32>) -> Option<u64> {
        let (model, pairs) = (self.model, |count: u64| count * count.saturating_sub(1) / 2);
        match left? {
            1 => Some(open.iter().filter(|&&option| model.queens(option) == 1).count() as u64),
            2 if model.has_single_conflicts => {
                self.count_sizes(open);
                self.mark += 1;
                let mut conflicts: u64 = self.sizes.iter().map(|&size| pairs(size.into())).sum();
                for &option in open {
                    conflicts += model
                        .neighbours(option)
                        .iter()
                        .filter(|&&other| self.option_marks[other as usize] == self.mark)
                        .count() as u64;
                    self.option_marks[option as usize] = self.mark;
                }
                Some(pairs(open.len() as u64) - conflicts)
            }
            _ => None,
        }
    }

    fn count_sizes(&mut self, open: &[u32]) {
        self.sizes.fill(0);
        for &option in open {
            self.model.groups(option).iter().for_each(|&group| self.sizes[group as usize] += 1);
        }
    }

    /// `None` if the queens that are left do not fit.
    fn branch(&mut self, open: &[u32], left: Option<u32>) -> Option<Branch> {
        self.count_sizes(open);
        let mut best = (u32::MAX, u32::MAX, 0);
        for (_, groups) in &self.model.families {
            let live = || groups.clone().filter(|&group| self.sizes[group] > 0);
            let room: u32 = live().map(|group| self.model.worth[group]).sum();
            let (size, group) = live().map(|group| (self.sizes[group], group as u32)).min()?;
            best = best.min((room.checked_sub(left.unwrap_or(0))?, size, group));
        }
        Some(Branch { spare: best.0, group: best.2 })
    }

    /// Moves the options that can stand with this one to the front, and says how many they are.
    fn narrow(&mut self, open: &mut [u32], option: u32, excluded: &[u32]) -> usize {
        self.mark += 1;
        self.model.groups(option).iter().for_each(|&group| self.group_marks[group as usize] = self.mark);
        for &other in self.model.neighbours(option).iter().chain(excluded) {
            self.option_marks[other as usize] = self.mark;
        }
        keep(open, |other| {
            let is_marked = self.option_marks[other as usize] == self.mark;
            let groups = self.model.groups(other).iter();
            !groups.fold(is_marked, |is_marked, &group| {
                is_marked | (self.group_marks[group as usize] == self.mark)
            })
        })
    }

    /// The node after one of its open options, unless it is plain that it has no solution.
    pub(crate) fn child(&mut self, node: &Node, option: u32, exclude: Option<Exclude>) -> Option<Node> {
        let mut child = Node { left: after(self.model, option, node.left)?, ..node.clone() };
        child.placed.push(option);
        if let Some(quotas) = &self.model.quotas {
            child.open.retain(|other| *other != option && !self.model.neighbours(option).contains(other));
            return quotas.narrow(&child.placed, &mut child.open).then_some(child);
        }
        let mut excluded = Vec::new();
        exclude.inspect(|exclude| exclude(&child.placed, &mut excluded));
        let kept = self.narrow(&mut child.open, option, &excluded);
        child.open.truncate(kept);
        Some(child)
    }

    /// Cuts a node that has open options by the next queen of its first open row, or by there being none.
    /// The solutions of each part come before those of the next.
    pub(crate) fn cut_in_order(&self, mut node: Node) -> Vec<Part> {
        // Options are numbered in reading order, and each is decided in the row of its first square.
        let square = |&option: &u32| self.model.orbits[option as usize][0];
        node.open.sort_unstable();
        let row = square(&node.open[0]).row;
        let in_row = node.open.partition_point(|option| square(option).row == row);
        // A row that ends comes before one that goes on, but after one with a further queen before its last.
        let queens = self.model.given.iter().copied().chain(self.model.squares(&node.placed));
        let last = queens.filter(|queen| queen.row == row).max();
        let before_last = node.open.partition_point(|option| Some(square(option)) < last);
        let whole = Arc::new(node);
        let part = |dropped, queen| Part { whole: whole.clone(), dropped, queen };
        let mut parts: Vec<Part> = (0..in_row).map(|at| part(at + 1, Some(whole.open[at]))).collect();
        parts.insert(before_last, part(in_row, None));
        parts
    }

    /// The node of a part, unless it is plain that it has no solution.
    pub(crate) fn node_of(&mut self, Part { whole, dropped, queen }: Part) -> Option<Node> {
        let mut node =
            Node { placed: whole.placed.clone(), open: whole.open[dropped..].to_vec(), left: whole.left };
        match (queen, &self.model.quotas) {
            (Some(option), _) => self.child(&node, option, None),
            (None, Some(quotas)) => quotas.narrow(&node.placed, &mut node.open).then_some(node),
            (None, None) => Some(node),
        }
    }

    /// Cuts a node into about `wanted` parts, which have its solutions between them.
    pub(crate) fn split(&mut self, node: Node, wanted: usize, exclude: Option<Exclude>) -> Vec<Node> {
        let (mut parts, mut waiting) = (Vec::new(), std::collections::VecDeque::from([node]));
        while parts.len() + waiting.len() < wanted
            && let Some(mut node) = waiting.pop_front()
        {
            if node.left.is_some_and(|left| left < 3) || node.open.len() < Leaf::MOST_OPTIONS / 2 {
                parts.push(node);
            } else if self.model.quotas.is_some() {
                waiting.extend(self.cut_in_order(node).into_iter().filter_map(|part| self.node_of(part)));
            } else if let Some(Branch { group, spare }) = self.branch(&node.open, node.left) {
                let rest = keep(&mut node.open, |option| !self.model.groups(option).contains(&group));
                let members = node.open.split_off(rest);
                waiting.extend(members.iter().filter_map(|&option| self.child(&node, option, exclude)));
                // What is left without the group is nearly as large as the whole, so it is cut next.
                if spare > 0 {
                    waiting.push_front(node);
                }
            }
        }
        parts.extend(waiting);
        parts
    }
}

/// The queens that are left after an option, unless it has more than are left.
#[inline]
pub(super) fn after(model: &Model, option: u32, left: Option<u32>) -> Option<Option<u32>> {
    left.map_or(Some(None), |left| left.checked_sub(model.queens(option)).map(Some))
}

/// Moves the options that are `wanted` to the front, in their order, and says how many they are.
#[inline]
pub(super) fn keep(open: &mut [u32], wanted: impl Fn(u32) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..open.len() {
        let is_wanted = wanted(open[at]);
        open.swap(kept, at);
        kept += usize::from(is_wanted);
    }
    kept
}
