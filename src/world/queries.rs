//! Queries that the game runs itself, and claims on points.

use super::{Call, World, mind};
use crate::error::require;
use crate::{Error, Frame, Game, QueryOptions, Result};
use foeman_bt::Tick;
use foeman_core::math::is_sane;
use foeman_core::{ActorError, ActorId, Actors, Name, Place, Vec3};
use foeman_eqs::{Answer, Claims, Explanation, Finished, Item, Member, Query, Request, Sources};
use foeman_nodes::Library;

/// One run of a query, for [`World::run_query`], or for a node to [start](QueryCall::start).
#[derive(Clone, Debug)]
#[must_use]
pub struct QueryCall {
    query: Name,
    querier: Place,
    contexts: Vec<(Name, Vec<Place>)>,
    parameters: Vec<(Name, f32)>,
    seed: Option<u64>,
}

impl QueryCall {
    /// A run of the named query whose `self` is an actor or a point. An agent's paths use its size and area costs.
    pub fn new(query: impl Into<Name>, querier: impl Into<Place>) -> Self {
        Self {
            query: query.into(),
            querier: querier.into(),
            contexts: Vec::new(),
            parameters: Vec::new(),
            seed: None,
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

    /// The seed of its random draws. The default is 0, or in a node a draw from the agent's stream.
    pub fn with_seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Submits it for the running node, within the world's budget. Its points are in metres with Y up.
    ///
    /// The node is resumed with the [answer](crate::Holding::take_query_answer), which lists every pick. The
    /// query is cancelled if the node ends first. To fill contexts from keys, and have mistakes found
    /// at load, see [`NodeQuery`](crate::NodeQuery).
    pub fn start(&self, cx: &mut Tick<'_, '_, Game>) -> Result {
        let (query, mut options) = (self.find(cx.host.library())?, QueryOptions::default());
        (options.claims, options.wants_all) = (true, true);
        mind::start_query(cx, query, options, |request, cx| {
            self.fill(request, query, cx.host.actors(), Frame::default())
        })
    }

    fn find<'a>(&self, library: &'a Library) -> Result<&'a Query> {
        let names = library.queries().map(|query| query.name());
        let query = library.query(self.query.as_str());
        Ok(query.ok_or_else(|| Error::unknown("query", &self.query, names))?)
    }

    fn fill(&self, request: &mut Request, query: &Query, actors: &Actors, frame: Frame) -> Result {
        let member = |place: &Place| match frame.place_from_host(*place) {
            Place::Actor(id) => Ok(Member::of_actor(
                id,
                actors.get(id).ok_or(ActorError::Stale(id))?,
            )),
            Place::Point(point) => {
                require(is_sane(point), "a point of the query").map(|()| Member::at(point))
            }
        };
        request.set_querier(member(&self.querier)?);
        self.seed
            .into_iter()
            .for_each(|seed| request.set_seed(seed));
        for (name, places) in &self.contexts {
            let names = query.contexts().iter().map(|slot| slot.name().get());
            let context = query
                .context(name.as_str())
                .ok_or_else(|| Error::unknown("context", name, names))?;
            request.set_context(
                context,
                places.iter().map(member).collect::<Result<Vec<_>>>()?,
            );
        }
        for (name, value) in &self.parameters {
            let names = query.parameters().iter().map(|slot| slot.name().get());
            let parameter = query
                .parameter(name.as_str())
                .ok_or_else(|| Error::unknown("parameter", name, names))?;
            request.set_parameter(parameter, *value);
        }
        Ok(())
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
        self.state
            .scheduler
            .finished()
            .filter_map(|finished| Some((ActorId::from_bits(finished.owner)?, finished)))
    }

    /// The points that actors have claimed, in metres with Y up.
    pub fn claims(&self) -> &Claims {
        &self.shared.services.claims
    }

    /// Claims a point for an actor in place of its last, and says whether it was free. Queries keep clear of claims.
    pub fn claim_point(
        &mut self,
        id: ActorId,
        point: impl Into<Vec3>,
        radius: f32,
    ) -> Result<bool> {
        let point = point.into();
        self.log_call(|| Call::ClaimPoint(id, point, radius));
        let (point, radius) = (
            self.frame.point_from_host(point),
            self.frame.length_from_host(radius),
        );
        self.actor(id)?;
        require(
            is_sane(point) && (0.0..=Claims::MAX_RADIUS).contains(&radius),
            "the claim's point or radius",
        )?;
        Ok(self.shared.services.claims.claim(id, point, radius).is_ok())
    }

    /// Gives up an actor's claim, and says whether it had one.
    pub fn release_point(&mut self, id: ActorId) -> bool {
        self.log_call(|| Call::ReleasePoint(id));
        self.shared.services.claims.release(id).is_some()
    }

    fn answer_query(&mut self, call: &QueryCall, is_explained: bool) -> Result<&Answer> {
        let query = call.find(self.shared.assets.library())?;
        let mut request = Request::new(query);
        call.fill(&mut request, query, &self.shared.actors, self.frame)?;
        if let Some(mind) = call.querier.actor().and_then(|id| self.minds.get(id)) {
            request.set_filter(mind.state.filter.clone());
        }
        request.set_explained(is_explained);
        request.capture(
            query,
            &Sources::new(&self.shared.actors)
                .with_spots(&self.shared.spots)
                .with_claims(&self.shared.services.claims),
        );
        Ok(query.run(
            &request,
            &self.shared.environment(&()),
            &mut self.scratch.queries,
        )?)
    }
}
