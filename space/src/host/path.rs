use super::NavPoint;
use foeman_core::Name;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How hard a search tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Search {
    /// The true shortest path seen from above, wherever costs are uniform.
    #[default]
    Exact,
    /// The shortest path through one good corridor of polygons.
    Quick,
}

/// One path to find.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathRequest {
    /// The start.
    pub from: NavPoint,
    /// The goal.
    pub to: NavPoint,
    /// Exact or quick.
    pub search: Search,
    /// Whether to go as near as possible to a goal that cannot be reached.
    pub partial: bool,
}

impl PathRequest {
    /// An exact search that accepts only a complete path.
    pub fn new(from: NavPoint, to: NavPoint) -> Self {
        Self {
            from,
            to,
            search: Search::Exact,
            partial: false,
        }
    }

    /// Chooses the search.
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Chooses whether a partial path will do.
    pub fn with_partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }
}

/// How far a path gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathStatus {
    /// It ends at the goal.
    Complete,
    /// The goal cannot be reached, and the path ends as near to it as one can get.
    Partial,
    /// There is no path, and there are no points.
    #[default]
    Unreachable,
}

/// A leg of a path that leaves the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathLink {
    /// The link leads from this point of the path to the next.
    pub start: usize,
    /// What it is, such as `jump` or `ladder`.
    pub kind: Name,
}

/// The corners of a path, with its start and end. Reuse one, and searches do not allocate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    status: PathStatus,
    points: Vec<Vec3>,
    links: Vec<PathLink>,
    cost: Option<f32>,
}

impl Path {
    /// How far it gets.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// Whether it ends at the goal.
    pub fn is_complete(&self) -> bool {
        self.status == PathStatus::Complete
    }

    /// The start, each corner and the end.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The legs that use a link, in order.
    pub fn links(&self) -> &[PathLink] {
        &self.links
    }

    /// The length in three dimensions, from corner to corner.
    pub fn length(&self) -> f32 {
        self.sum_legs(|_, leg| leg.length())
    }

    /// The length seen from above.
    pub fn flat_length(&self) -> f32 {
        self.sum_legs(|_, leg| leg.xz().length())
    }

    /// The length or cost, as [`Navigation::path_lengths`](crate::Navigation::path_lengths)
    /// counts it.
    pub fn measure(&self, measure: Measure) -> f32 {
        if let (Measure::Cost, Some(cost)) = (measure, self.cost) {
            return cost;
        }
        self.sum_legs(|index, leg| {
            let is_link = self.links.iter().any(|link| link.start == index);
            if is_link {
                leg.length()
            } else {
                leg.xz().length()
            }
        })
    }

    fn sum_legs(&self, length: impl Fn(usize, Vec3) -> f32) -> f32 {
        let legs = self.points.windows(2).enumerate();
        legs.fold(0.0, |sum, (index, ends)| {
            sum + length(index, ends[1] - ends[0])
        })
    }

    /// Makes it empty and unreachable, as a search does first.
    pub fn clear(&mut self) {
        self.status = PathStatus::Unreachable;
        self.points.clear();
        self.links.clear();
        self.cost = None;
    }

    /// Adds the start, or a point that is walked to.
    pub fn push(&mut self, point: Vec3) {
        self.points.push(point);
    }

    /// Adds a point that is reached from the last one by a link.
    pub fn push_link(&mut self, kind: Name, landing: Vec3) {
        if let Some(start) = self.points.len().checked_sub(1) {
            self.links.push(PathLink { start, kind });
        }
        self.points.push(landing);
    }

    /// Says how far the points get.
    pub fn set_status(&mut self, status: PathStatus) {
        self.status = status;
    }

    /// Gives the cost, where it differs from the length.
    pub fn set_cost(&mut self, cost: f32) {
        self.cost = Some(cost);
    }

    /// Turns it round.
    pub(crate) fn reverse(&mut self) {
        self.points.reverse();
        self.links.reverse();
        for link in &mut self.links {
            link.start = self.points.len() - 2 - link.start;
        }
    }

    /// Goes on along the legs of `other` between two of its points, the first of which it ends at.
    pub(crate) fn extend_with(&mut self, other: &Self, first: usize, last: usize) {
        let shift = self.points.len().saturating_sub(1);
        let links = other.links.iter();
        for link in links.filter(|link| (first..last).contains(&link.start)) {
            let (start, kind) = (link.start - first + shift, link.kind.clone());
            self.links.push(PathLink { start, kind });
        }
        let new = first + usize::from(!self.points.is_empty());
        self.points.extend_from_slice(&other.points[new..=last]);
    }

    /// Brings it into another frame.
    #[doc(hidden)]
    pub fn convert(&mut self, point: impl Fn(Vec3) -> Vec3, cost: impl Fn(f32) -> f32) {
        self.points
            .iter_mut()
            .for_each(|corner| *corner = point(*corner));
        self.cost = self.cost.map(cost);
    }
}

/// Which way a walk goes between the shared place and each point. One-way links make them differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// From the place to each point.
    #[default]
    FromPlace,
    /// From each point to the place.
    ToPlace,
}

/// What is summed along a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Metres seen from above, plus the full length of any links.
    #[default]
    Length,
    /// The same, with each metre multiplied by the cost of its area.
    Cost,
}

/// Paths between one place and many points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathFan {
    /// The end that all the paths share.
    pub place: NavPoint,
    /// Whether they start or end there.
    pub travel: Travel,
    /// Length or cost.
    pub measure: Measure,
    /// Paths that measure more than this count as missing, which keeps the search small.
    pub limit: f32,
}

impl PathFan {
    /// Lengths without a limit.
    pub fn new(place: NavPoint, travel: Travel) -> Self {
        Self {
            place,
            travel,
            measure: Measure::Length,
            limit: f32::INFINITY,
        }
    }

    /// Chooses length or cost.
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Sets the inclusive limit.
    pub fn with_limit(self, limit: f32) -> Self {
        Self { limit, ..self }
    }

    /// The path to or from one point.
    pub fn request(&self, point: NavPoint) -> PathRequest {
        match self.travel {
            Travel::FromPlace => PathRequest::new(self.place, point),
            Travel::ToPlace => PathRequest::new(point, self.place),
        }
    }
}
