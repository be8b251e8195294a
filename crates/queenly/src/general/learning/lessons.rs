//! Sets of facts that cannot all hold. Each is looked at only when one of its first two facts comes to hold.

use super::fact::Fact;
use super::formula::Formula;
use super::trail::{Cause, Trail};

/// So many lessons are kept at first. The number grows whenever some are forgotten.
const FIRST_ROOM: usize = 2000;

#[derive(Default)]
struct Lesson {
    /// If it is the cause of a fact, the first is that fact's opposite. A forgotten lesson has none.
    facts: Vec<Fact>,
    /// How many levels its facts had. With fewer, it applies more often.
    levels: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    lesson: u32,
    /// While this holds, the lesson has nothing to say.
    excuse: Fact,
}

pub(super) struct Lessons {
    all: Vec<Lesson>,
    /// The numbers of forgotten lessons.
    vacant: Vec<u32>,
    /// For each fact, the lessons to look at when it comes to hold.
    watches: Vec<Vec<Watch>>,
    /// The first so many are those of the formula, and are never forgotten.
    given: usize,
    room: usize,
}

impl Lessons {
    pub(super) fn new(formula: &Formula) -> Self {
        let watches = vec![Vec::new(); 2 * formula.variables()];
        let mut lessons = Self { all: Vec::new(), vacant: Vec::new(), watches, given: 0, room: FIRST_ROOM };
        formula.clashes.iter().for_each(|clash| _ = lessons.keep(clash.clone(), 0));
        Self { given: lessons.all.len(), ..lessons }
    }

    pub(super) fn facts(&self, lesson: u32) -> &[Fact] {
        &self.all[lesson as usize].facts
    }

    /// The latest facts come first. It gives the lesson's number.
    pub(super) fn keep(&mut self, facts: Vec<Fact>, levels: usize) -> u32 {
        let lesson = self.vacant.pop().unwrap_or_else(|| {
            self.all.push(Lesson::default());
            self.all.len() as u32 - 1
        });
        if let [first, second, ..] = facts[..] {
            self.watches[first.index()].push(Watch { lesson, excuse: second.opposite() });
            self.watches[second.index()].push(Watch { lesson, excuse: first.opposite() });
        }
        self.all[lesson as usize] = Lesson { facts, levels };
        lesson
    }

    /// Adds what the lessons make of a new fact. If all of one holds, it says no, and that is the `clash`.
    #[inline]
    pub(super) fn apply(&mut self, fact: Fact, trail: &mut Trail, clash: &mut Vec<Fact>) -> bool {
        let mut watches = std::mem::take(&mut self.watches[fact.index()]);
        watches.retain_mut(|watch| {
            if trail.holds(watch.excuse) || !clash.is_empty() {
                return true;
            }
            let facts = &mut self.all[watch.lesson as usize].facts;
            if facts[0] == fact {
                facts.swap(0, 1);
            }
            watch.excuse = facts[0].opposite();
            if trail.holds(watch.excuse) {
                return true;
            }
            match facts[2..].iter().position(|&other| !trail.holds(other)) {
                Some(place) => {
                    facts.swap(1, place + 2);
                    self.watches[facts[1].index()].push(*watch);
                    return false;
                }
                None if trail.holds(facts[0]) => clash.extend(&*facts),
                None => trail.add(watch.excuse, Cause::Lesson(watch.lesson)),
            }
            true
        });
        self.watches[fact.index()] = watches;
        clash.is_empty()
    }

    /// If there are too many, forgets the worse half, but for those that are the cause of a fact. It gives their numbers.
    pub(super) fn forget_some(&mut self, trail: &Trail) -> Vec<u32> {
        if self.all.len() - self.vacant.len() < self.given + self.room {
            return Vec::new();
        }
        self.room += FIRST_ROOM / 8;
        let is_idle = |&lesson: &u32| {
            let concluded = self.facts(lesson).first().map(|fact| fact.opposite());
            concluded.is_some_and(|fact| !trail.holds(fact) || trail.cause(fact) != Cause::Lesson(lesson))
        };
        let mut idle: Vec<u32> = (self.given as u32..self.all.len() as u32).filter(is_idle).collect();
        idle.sort_by_key(|&lesson| (self.all[lesson as usize].levels, self.facts(lesson).len()));
        let forgotten = idle.split_off(idle.len() / 2);
        for &lesson in &forgotten {
            self.all[lesson as usize] = Lesson::default();
            self.vacant.push(lesson);
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !self.all[watch.lesson as usize].facts.is_empty());
        }
        forgotten
    }
}
