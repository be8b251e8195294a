//! The search tree, shared among threads so that its answers come in one order.
//!
//! All that is left of the tree waits on one agenda, in depth-first order. A thread takes the earliest
//! task, works on it briefly, and puts what it found and what remains back in the same place. Solutions
//! leave only from the front, so neither the number of threads nor their luck can change which is first.
//! The same goes for the work that counts against a limit, and for the steps of a proof.

use std::io::Write;
use std::sync::{Condvar, Mutex, PoisonError};

use super::log::ProofFormat;
use super::model::{Model, Placement};
use super::node::Node;
use super::self_check::checked_player;
use super::turn::{Goal, Task, Turn, Worker};
use crate::{Control, Kernel, Result};

/// Turns taken before other threads are worth starting.
const TURNS_ALONE: u64 = 4;

enum Entry {
    Waiting(Task),
    /// With the thread of this number.
    Taken(usize),
    /// Work done, which comes before what it found. Neighbours are merged, so the front holds all the work
    /// that one thread would have done by now.
    Spent(u64),
    Found(Vec<Placement>),
    Logged(String),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Decision {
    Found(Placement),
    Impossible,
    Open,
}

/// Threads hold no more than about this many bytes of a proof.
const PROOF_AHEAD: usize = 1 << 22;

pub(crate) struct Search {
    /// The front is the end of the vector.
    agenda: Vec<Entry>,
    counted: u128,
    kernel: Kernel,
}

impl Search {
    pub(crate) fn new(node: Node) -> Self {
        Self { agenda: vec![Entry::Waiting(Task::Node(node))], counted: 0, kernel: Kernel::best() }
    }

    /// Goes on with the [nodes that were left](Self::nodes_left) after so much work.
    pub(super) fn resume(nodes: Vec<Node>, work: u64) -> Self {
        let waiting = nodes.into_iter().rev().map(|node| Entry::Waiting(Task::Node(node)));
        Self { agenda: waiting.chain([Entry::Spent(work)]).collect(), counted: 0, kernel: Kernel::best() }
    }

    /// Nodes that have all the solutions that are not taken yet, in order. A leaf starts again.
    pub(super) fn nodes_left(&self, model: &Model) -> Vec<Node> {
        let solved = |placement: &Placement| {
            Node::new(model, placement.clone(), &[], Vec::new(), Vec::new(), vec![0.0; model.line_count()])
        };
        let nodes = |entry: &Entry| match entry {
            Entry::Waiting(Task::Node(node) | Task::Leaf(_, node)) => vec![node.clone()],
            Entry::Found(found) => found.iter().map(solved).collect(),
            _ => Vec::new(),
        };
        self.agenda.iter().rev().flat_map(nodes).collect()
    }

    /// All that [`decide`](Self::decide) has done.
    pub(super) fn work(&self) -> u64 {
        self.agenda.iter().map(|entry| if let Entry::Spent(work) = entry { *work } else { 0 }).sum()
    }

    /// Every kernel finds the same solutions in the same order.
    pub(crate) fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The next `wanted` solutions, or all that are left.
    pub(crate) fn find(&mut self, model: &Model, wanted: usize, control: &Control) -> Result<Vec<Placement>> {
        self.pursue(model, Goal::Find { wanted, most_work: u64::MAX }, control)?;
        let mut solutions = Vec::new();
        while solutions.len() < wanted
            && let Some(entry) = self.agenda.last_mut()
        {
            if let Entry::Found(found) = entry {
                solutions.extend(found.drain(..found.len().min(wanted - solutions.len())));
                if !found.is_empty() {
                    break;
                }
            }
            self.agenda.pop();
        }
        Ok(solutions)
    }

    /// Looks for the first solution until the search has done `most_work` in all.
    pub(super) fn decide(&mut self, model: &Model, most_work: u64, control: &Control) -> Result<Decision> {
        self.pursue(model, Goal::Find { wanted: 1, most_work }, control)?;
        Ok(match &self.agenda[..] {
            [Entry::Spent(_)] => Decision::Impossible,
            [.., Entry::Found(found), Entry::Spent(work)] if *work < most_work => {
                Decision::Found(found[0].clone())
            }
            _ => Decision::Open,
        })
    }

    pub(crate) fn count(mut self, model: &Model, control: &Control) -> Result<u128> {
        self.pursue(model, Goal::Count, control)?;
        Ok(self.counted)
    }

    /// Writes the steps that rule out every placement. False if it meets a solution instead.
    pub(crate) fn prove(
        mut self,
        model: &Model,
        format: ProofFormat,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<bool> {
        while let Some(entry) = self.agenda.last() {
            match entry {
                Entry::Found(_) => return Ok(false),
                Entry::Logged(steps) => out.write_all(steps.as_bytes())?,
                _ => {
                    self.pursue(model, Goal::Prove(format), control)?;
                    continue;
                }
            }
            self.agenda.pop();
        }
        Ok(true)
    }

    fn pursue(&mut self, model: &Model, goal: Goal, control: &Control) -> Result<()> {
        let player = &*checked_player(self.kernel)?;
        let (shared, returned) = (Mutex::new(self), Condvar::new());
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        // Returns whether the goal is reached.
        let serve = |thread: usize, mut turns: u64| {
            let mut worker = Worker::new(model, goal, player, control);
            let mut search = lock();
            while turns > 0 && !control.is_stopped() {
                match search.take(thread, goal) {
                    Next::Reached => return true,
                    Next::Wait => search = returned.wait(search).unwrap_or_else(PoisonError::into_inner),
                    Next::Work(task) => {
                        drop(search);
                        let turn = worker.take_turn(task);
                        search = lock();
                        search.put_back(thread, turn, goal);
                        returned.notify_all();
                        turns -= 1;
                    }
                }
            }
            false
        };
        if serve(0, TURNS_ALONE) || control.on_each_thread(|thread| serve(thread, u64::MAX))?.contains(&true)
        {
            return Ok(());
        }
        control.check()
    }

    fn take(&mut self, thread: usize, goal: Goal) -> Next {
        let (wanted, most_work) = match goal {
            Goal::Find { wanted, most_work } => (wanted, most_work),
            Goal::Count | Goal::Prove(_) => (1, u64::MAX),
        };
        let (mut found, mut spent, mut logged, mut next) = (0, 0, 0, Next::Reached);
        for entry in self.agenda.iter_mut().rev() {
            match entry {
                _ if found >= wanted || spent >= most_work || logged >= PROOF_AHEAD => break,
                Entry::Spent(work) => spent += *work,
                Entry::Found(solutions) => found += solutions.len(),
                Entry::Logged(steps) => logged += steps.len(),
                Entry::Taken(_) => next = Next::Wait,
                Entry::Waiting(_) => {
                    if let Entry::Waiting(task) = std::mem::replace(entry, Entry::Taken(thread)) {
                        return Next::Work(task);
                    }
                }
            }
        }
        next
    }

    fn put_back(&mut self, thread: usize, turn: Turn, goal: Goal) {
        let place =
            self.agenda.iter().rposition(|entry| matches!(entry, Entry::Taken(taker) if *taker == thread));
        let place = place.expect("the task left its mark");
        let found = Some(turn.found).filter(|found| !found.is_empty()).map(Entry::Found);
        let done = match goal {
            Goal::Find { most_work, .. } if most_work < u64::MAX => Some(Entry::Spent(turn.work)),
            Goal::Prove(_) => Some(Entry::Logged(turn.steps)),
            Goal::Find { .. } | Goal::Count => None,
        };
        let is_timed = matches!(done, Some(Entry::Spent(_)));
        self.agenda.splice(place..=place, turn.left.into_iter().map(Entry::Waiting).chain(found).chain(done));
        if is_timed {
            self.agenda.dedup_by(|entry, kept| match (entry, kept) {
                (Entry::Spent(work), Entry::Spent(total)) => {
                    *total += *work;
                    true
                }
                _ => false,
            });
        }
        self.counted += u128::from(turn.counted);
    }
}

enum Next {
    Work(Task),
    /// All that could matter is with other threads.
    Wait,
    Reached,
}
