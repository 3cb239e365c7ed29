//! Where searches are kept between ticks.

use crate::navmesh::Access;
use crate::search::Backward;
use crate::{Level, NavFilter, NavPoint};
use foeman_core::Name;

/// The searches that [`Routes`](super::Routes) names. No answer depends on what it held before.
#[derive(Default)]
pub struct RouteMemory {
    /// In the order of the fields, once they have been recalled. Spare ones follow.
    pub(super) fields: Vec<Kept>,
    pub(super) sliced: Kept,
}

/// All that a search follows from, but the level.
#[derive(Clone, PartialEq)]
pub(super) struct Subject {
    pub filter: NavFilter,
    pub goal: NavPoint,
    /// With its haste.
    pub start: Option<(NavPoint, f64)>,
}

#[derive(Default)]
pub(super) struct Kept {
    pub search: Backward,
    subject: Option<Subject>,
    revision: u64,
    closed: Vec<Name>,
}

impl Kept {
    pub fn is_about(&self, subject: &Subject, access: &Access) -> bool {
        self.subject.as_ref() == Some(subject)
            && self.revision == access.mesh.revision()
            && self.closed == access.closed()
    }

    /// Brings the search to at least `slices`, and says how many of them it needs.
    pub fn grow(&mut self, level: &Level, subject: &Subject, slices: u32) -> Option<u32> {
        let access = level.choose(&subject.filter)?;
        if !self.is_about(subject, &access) {
            let goal = level.locate(&access, &subject.goal)?;
            let start = match &subject.start {
                Some((start, haste)) => Some((level.locate(&access, start)?, *haste)),
                None => None,
            };
            self.search.begin(access, goal, start);
            (self.subject, self.revision) = (Some(subject.clone()), access.mesh.revision());
            access.closed().clone_into(&mut self.closed);
        }
        Some(self.search.grow_to(access, slices))
    }
}
