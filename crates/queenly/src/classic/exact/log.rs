//! The steps of a search, written as a proof. docs/proofs.md describes both formats.

use super::node::{Choice, Node};
use super::position::Position;
use super::prices::Bill;
use super::turn::Task;
use super::veripb;
use crate::write::veripb::Script;

/// Which checker a proof is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofFormat {
    /// Queenly's own short format, for `tools/check_proof.py`. It takes the classic rules only.
    #[default]
    Queenly,
    /// Format 3.0 of VeriPB, with a model in the OPB format. It takes any rules.
    VeriPb,
}

pub(super) enum Event<'a> {
    /// They narrow the position, or refute it.
    Prices(&'a Bill),
    /// A required line is split into its squares. Any other is where a quota ends.
    Split(usize),
    /// The step that ends a refutation.
    End(&'static str),
}

/// Keeps nothing by default.
#[derive(Default)]
pub(super) struct Log {
    format: Option<ProofFormat>,
    script: Script,
}

impl Log {
    pub(super) fn kept(format: ProofFormat) -> Self {
        Self { format: Some(format), script: Script::default() }
    }

    pub(super) fn is_kept(&self) -> bool {
        self.format.is_some()
    }

    pub(super) fn is_for_veripb(&self) -> bool {
        self.format == Some(ProofFormat::VeriPb)
    }

    pub(super) fn add(&mut self, steps: &str) {
        write!(self.script, "{steps}");
    }

    pub(super) fn take(&mut self) -> String {
        self.script.take()
    }
}

impl Position<'_> {
    pub(super) fn record(&mut self, event: Event) {
        let Some(format) = self.log.format else { return };
        let mut script = std::mem::take(&mut self.log.script);
        match (format, event) {
            (ProofFormat::VeriPb, Event::Prices(bill)) => veripb::prices(self, bill, &mut script),
            // Its propagation finds the rest.
            (ProofFormat::VeriPb, _) => {}
            (ProofFormat::Queenly, Event::Prices(bill)) => {
                write!(script, "prices");
                let live = bill.prices.iter().zip(&self.counts).filter(|line| *line.1 > 0);
                live.for_each(|(price, _)| write!(script, " {price}"));
                writeln!(script);
            }
            (ProofFormat::Queenly, Event::Split(line)) => {
                let word = if self.required[line] { "split" } else { "cut" };
                let letter = ['r', 'c', 'd', 's'][self.model.family_of(line)];
                writeln!(script, "{word} {letter} {}", self.model.number(line));
            }
            (ProofFormat::Queenly, Event::End(step)) => writeln!(script, "{step}"),
        }
        self.log.script = script;
    }

    /// Puts the children of a split on a stack of tasks, each among the steps that make it a case.
    pub(super) fn push_cases(&self, children: impl Iterator<Item = Node>, tasks: &mut Vec<Task>) {
        let Some(format) = self.log.format else { return tasks.extend(children.map(Task::Node)) };
        let mut children: Vec<Node> = children.collect();
        let queens = |child: &Node| match child.choice {
            Some(Choice::Quota(quota)) => Some(quota.queens),
            _ => None,
        };
        let fewest = children.iter().filter_map(queens).min().unwrap_or(0);
        if format == ProofFormat::VeriPb {
            // Each case of a quota shows that there are more queens, which the next one needs.
            children.sort_by_key(|child| std::cmp::Reverse(queens(child)));
        }
        for (later, child) in children.into_iter().enumerate() {
            let [mut start, mut end] = [(); 2].map(|()| Script::default());
            match (format, child.choice.expect("a child has a choice")) {
                (ProofFormat::Queenly, Choice::Queen(queen)) => {
                    let square = self.model.square(queen.square);
                    writeln!(start, "queen {} {}", square.row, square.column);
                }
                (ProofFormat::Queenly, Choice::Quota(quota)) => {
                    writeln!(start, "quota {}", quota.queens - fewest)
                }
                // With the others ruled out, the last queen is forced.
                (ProofFormat::VeriPb, Choice::Queen(_)) if later == 0 => {}
                (ProofFormat::VeriPb, Choice::Queen(queen)) => {
                    start.deny([!veripb::queen(self.model, queen.square)]);
                    end.contradict();
                }
                (ProofFormat::VeriPb, Choice::Quota(quota)) => {
                    veripb::quota_case(self, quota, quota.queens == fewest, &mut start);
                    end.contradict();
                }
            }
            tasks.extend([Task::Steps(end.take()), Task::Node(child), Task::Steps(start.take())]);
        }
    }
}
