//! Queries that the game runs itself, and claims on points.

use super::{Call, World};
use crate::error::require;
use crate::{Error, Result};
use foeman_core::math::is_sane;
use foeman_core::{ActorId, Name, Place, Vec3};
use foeman_eqs::{Answer, Claims, Explanation, Finished, Item, Member, Query, Request, Sources};

/// One run of a query, for [`World::run_query`].
#[derive(Clone, Debug)]
#[must_use]
pub struct QueryCall {
    query: Name,
    querier: Place,
    contexts: Vec<(Name, Vec<Place>)>,
    parameters: Vec<(Name, f32)>,
    seed: u64,
}

impl QueryCall {
    /// A run of the named query whose `self` is an actor or a point. An agent's paths use its size and area costs.
    pub fn new(query: impl Into<Name>, querier: impl Into<Place>) -> Self {
        Self {
            query: query.into(),
            querier: querier.into(),
            contexts: Vec::new(),
            parameters: Vec::new(),
            seed: 0,
        }
    }

    /// Binds a context to actors or points.
    pub fn with_context(
        mut self,
        name: impl Into<Name>,
        members: impl IntoIterator<Item = impl Into<Place>>,
    ) -> Self {
        self.contexts
            .push((name.into(), members.into_iter().map(Into::into).collect()));
        self
    }

    /// Sets a parameter. Like the numbers in files, it is in metres.
    pub fn with_parameter(mut self, name: impl Into<Name>, value: f32) -> Self {
        self.parameters.push((name.into(), value));
        self
    }

    /// The seed of its random draws. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl World {
    /// Runs a query now, outside any budget, and gives what it picks, best first.
    pub fn run_query(&mut self, call: &QueryCall) -> Result<Vec<Item>> {
        let frame = self.frame;
        Ok(self
            .answer_query(call, false)?
            .picked()
            .iter()
            .map(|item| frame.item_to_host(*item))
            .collect())
    }

    /// Runs a query now, and tells why each item won or lost, in metres with Y up.
    pub fn explain_query(&mut self, call: &QueryCall) -> Result<Option<Explanation>> {
        Ok(self.answer_query(call, true)?.explanation().cloned())
    }

    /// The agents' queries that ended in the last tick, in metres with Y up. Those of traced agents carry an explanation.
    pub fn finished_queries(&self) -> impl Iterator<Item = (ActorId, Finished<'_>)> {
        self.books
            .scheduler
            .finished()
            .filter_map(|finished| Some((ActorId::from_bits(finished.owner)?, finished)))
    }

    /// The points that actors have claimed, in metres with Y up.
    pub fn claims(&self) -> &Claims {
        &self.stage.claims
    }

    /// Claims a point for an actor in place of its last, and says whether it was free. Queries keep clear of claims.
    pub fn claim_point(
        &mut self,
        id: ActorId,
        point: impl Into<Vec3>,
        radius: f32,
    ) -> Result<bool> {
        let point = point.into();
        self.note(|| Call::ClaimPoint(id, point, radius));
        let (point, radius) = (
            self.frame.point_from_host(point),
            self.frame.length_from_host(radius),
        );
        self.actor(id)?;
        require(
            is_sane(point) && (0.0..=Claims::MAX_RADIUS).contains(&radius),
            "the claim's point or radius",
        )?;
        Ok(self.stage.claims.claim(id, point, radius).is_ok())
    }

    /// Gives up an actor's claim, and says whether it had one.
    pub fn release_point(&mut self, id: ActorId) -> bool {
        self.note(|| Call::ReleasePoint(id));
        self.stage.claims.release(id).is_some()
    }

    fn answer_query(&mut self, call: &QueryCall, is_explained: bool) -> Result<&Answer> {
        let library = self.stage.assets.library();
        let unknown = || {
            Error::unknown(
                "query",
                &call.query,
                library.queries().map(|query| query.name()),
            )
        };
        let query = library.query(call.query.as_str()).ok_or_else(unknown)?;
        let mut request = self.request(query, call)?;
        request.set_explained(is_explained);
        request.capture(
            query,
            &Sources::new(&self.stage.actors)
                .with_spots(&self.stage.spots)
                .with_claims(&self.stage.claims),
        );
        Ok(query.run(
            &request,
            &self.stage.space.environment(&()),
            &mut self.workbench.queries,
        )?)
    }

    fn request(&self, query: &Query, call: &QueryCall) -> Result<Request> {
        let member = |place: &Place| match self.frame.place_from_host(*place) {
            Place::Actor(id) => Ok(Member::of_actor(id, self.actor(id)?)),
            Place::Point(point) => {
                require(is_sane(point), "a point of the query").map(|()| Member::at(point))
            }
        };
        let mut request = Request::new(query);
        request.set_querier(member(&call.querier)?);
        request.set_seed(call.seed);
        if let Some(mind) = call.querier.actor().and_then(|id| self.minds.get(id)) {
            request.set_filter(mind.own.filter.clone());
        }
        for (name, places) in &call.contexts {
            let unknown = || {
                Error::unknown(
                    "context",
                    name,
                    query.contexts().iter().map(|slot| slot.name().get()),
                )
            };
            request.set_context(
                query.context(name.as_str()).ok_or_else(unknown)?,
                places.iter().map(member).collect::<Result<Vec<_>>>()?,
            );
        }
        for (name, value) in &call.parameters {
            let unknown = || {
                Error::unknown(
                    "parameter",
                    name,
                    query.parameters().iter().map(|slot| slot.name().get()),
                )
            };
            request.set_parameter(query.parameter(name.as_str()).ok_or_else(unknown)?, *value);
        }
        Ok(request)
    }
}
