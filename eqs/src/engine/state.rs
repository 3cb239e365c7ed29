use crate::compile::Plan;
use crate::extend::Footing;
use crate::{Items, MAX_ITEMS};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// How far a run has got. Lists hold item ids in rising order, except `passed`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunState {
    pub(super) option: usize,
    pub(super) phase: Phase,
    pub(super) items: Items,
    pub(super) incumbent: Option<u32>,
    /// The items that are going through the tests.
    pub(super) live: Vec<u32>,
    /// For each live item, the present test's value so far.
    pub(super) values: Vec<f32>,
    /// Instead of `values`, while a test goes through several members.
    pub(super) tallies: Vec<Tally>,
    /// A column by id for each step. Only steps that score or are explained fill theirs.
    pub(super) columns: Vec<f32>,
    pub(super) shortlist: Shortlist,
}

stored_struct!(RunState as QueryRun {
    option, phase, items, incumbent, live, values, tallies, columns, shortlist,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    #[default]
    Start,
    Generate,
    Project {
        next: u32,
    },
    Test(Cursor),
    Shortlist,
    Pick,
    Done,
}

stored_enum!(Phase as QueryPhase {
    Start, Generate, Project { next }, Test(cursor), Shortlist, Pick, Done,
});

/// The next measurement: of this step, against this pairing of members, from this live item on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cursor {
    pub step: usize,
    pub pairing: u64,
    pub row: usize,
}

stored_struct!(Cursor as TestCursor { step, pairing, row });

/// One item's values against the members so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    /// Their sum, least or greatest.
    pub value: f64,
    /// How many members gave a value.
    pub count: u32,
    pub any_passed: bool,
    pub any_failed: bool,
}

stored_struct!(Tally as Tally { value, count, any_passed, any_failed });

/// The state of running costly tests on a few items at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shortlist {
    pub stage: Stage,
    /// Items that have passed the other tests, and have not met the costly ones.
    pub waiting: Vec<u32>,
    /// Items that have passed every test.
    pub passed: Vec<u32>,
    /// By id: the score of a passed item, and the most that a waiting one could get. Empty until
    /// the ranges are known.
    pub scores: Vec<f32>,
    /// What the last batch was chosen for, and how many in a row were.
    pub goal: usize,
    pub tries: u32,
}

stored_struct!(Shortlist as Shortlist { stage, waiting, passed, scores, goal, tries });

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage {
    /// Every test runs on every item.
    #[default]
    Off,
    /// The tests that cannot wait are running.
    Before,
    /// The tests that waited are running on a batch.
    Batches,
}

stored_enum!(Stage as ShortlistStage { Off, Before, Batches });

impl RunState {
    /// Forgets the run, and keeps the memory.
    pub fn clear(&mut self) {
        self.begin_option(0);
        self.phase = Phase::Start;
    }

    pub fn has_started(&self) -> bool {
        self.phase != Phase::Start
    }

    pub(super) fn begin_option(&mut self, option: usize) {
        (self.option, self.phase, self.incumbent) = (option, Phase::Generate, None);
        self.items.clear();
        self.live.clear();
        self.values.clear();
        self.tallies.clear();
        self.columns.clear();
        let list = &mut self.shortlist;
        (list.stage, list.goal, list.tries) = (Stage::Off, 0, 0);
        list.waiting.clear();
        list.passed.clear();
        list.scores.clear();
    }

    #[inline]
    pub(super) fn column(&self, step: usize) -> &[f32] {
        let len = self.items.points.len();
        &self.columns[step * len..][..len]
    }

    /// Whether it is safe to go on from, as a damaged snapshot may not be.
    pub(super) fn fits(&self, plan: &Plan) -> bool {
        let (len, list) = (self.items.points.len(), &self.shortlist);
        let mut ids = [&self.live, &list.waiting, &list.passed]
            .into_iter()
            .flatten()
            .chain(&self.incumbent);
        let covered = self.items.stretches.iter().try_fold(0, |start, stretch| {
            let is_whole = !matches!(stretch.footing, Footing::Lattice { columns: 0, .. });
            (stretch.start == start && stretch.end > start && is_whole).then_some(stretch.end)
        });
        let phase_fits = match self.phase {
            Phase::Generate => len == 0,
            Phase::Project { next } => next as usize <= len,
            Phase::Test(cursor) => cursor.row <= self.live.len(),
            Phase::Start | Phase::Shortlist | Phase::Pick => true,
            Phase::Done => false,
        };
        phase_fits
            && len <= MAX_ITEMS
            && covered == Some(len as u32)
            && self.columns.len() == len * plan.steps.len()
            && (list.scores.is_empty() || list.scores.len() == len)
            && ids.all(|&id| (id as usize) < len)
    }
}
