use crate::{Explanation, QueryError};
use foeman_core::{ActorId, Vec3};
use foeman_space::{NavPoint, PolygonId};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// A point that survived every filter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Where it is.
    pub position: Vec3,
    /// From 0 to 1.
    pub score: f32,
    /// The actor that it stands for.
    pub actor: Option<ActorId>,
    /// Which way it faces: a wall's normal, or the facing of a spot or an actor.
    pub facing: Option<Vec3>,
    /// What it lies on, if it was projected.
    pub polygon: PolygonId,
    /// Which option of the query made it: 0 for the first, 1 for the first fallback.
    pub option: u32,
}

stored_struct!(Item as Item { position, score, actor, facing, polygon, option });

impl Item {
    /// A bare point of a query's first option, to check or defend.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            score: 0.0,
            actor: None,
            facing: None,
            polygon: PolygonId::UNKNOWN,
            option: 0,
        }
    }

    /// Its place on the navmesh.
    pub fn nav_point(&self) -> NavPoint {
        NavPoint::new(self.position, self.polygon)
    }
}

/// What a run found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The picked items, then the runners-up.
    pub(crate) ranked: Vec<Item>,
    pub(crate) picked: usize,
    pub(crate) kept_incumbent: bool,
    pub(crate) error: Option<QueryError>,
    pub(crate) explanation: Option<Box<Explanation>>,
}

stored_struct!(Answer as QueryAnswer { ranked, picked, kept_incumbent, error, explanation });

impl Answer {
    /// The picked items, best first. Empty if nothing survived.
    pub fn picked(&self) -> &[Item] {
        self.ranked.get(..self.picked).unwrap_or_default()
    }

    /// The picked items, then the runners-up that the request asked for, in the order in which
    /// they would have been picked.
    pub fn ranked(&self) -> &[Item] {
        &self.ranked
    }

    /// Whether the first item is the one given to [`Request::defend`](crate::Request::defend) or
    /// [`Request::recheck`](crate::Request::recheck).
    pub fn kept_incumbent(&self) -> bool {
        self.kept_incumbent
    }

    /// The answer itself, or why the run failed.
    pub fn result(&self) -> Result<&Self, &QueryError> {
        self.error.as_ref().map_or(Ok(self), Err)
    }

    /// How the run went, if the request asked for items or timings.
    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_deref()
    }

    pub(crate) fn clear(&mut self) {
        self.ranked.clear();
        (self.picked, self.kept_incumbent) = (0, false);
        (self.error, self.explanation) = (None, None);
    }
}
