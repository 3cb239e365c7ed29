//! What the query nodes share: choosing the query, asking it, and taking the answer.

use super::binding::BoundQuery;
use crate::EventKind;
use crate::agent::{Lease, Order, QueryLease};
use crate::prelude::*;
use foeman_bt::Memory;
use foeman_core::load::{Entries, Node};
use foeman_eqs::{Item, Request, Sources};

/// How many next-best items a query keeps in case others claim its first choices in the same tick.
const RUNNERS_UP: u32 = 12;

pub(super) struct Asker {
    usual: BoundQuery,
    /// The roles' positioning queries, or why one does not fit this scope.
    by_role: Vec<(Name, Result<BoundQuery, String>)>,
    /// So that a later check knows which of the query's options made the point.
    last_pick: Memory<Option<Item>>,
}

/// How one run is asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Asking {
    pub priority: u8,
    pub claims: bool,
    pub wants_all: bool,
}

impl Asker {
    pub(super) fn compile(
        run: &Spanned<Name>,
        with: &Entries<Node>,
        by_role: bool,
        compiler: &mut Compiler<'_, Game>,
    ) -> Option<Self> {
        let library = compiler.assets();
        compiler
            .documents()
            .resolve("query", run, compiler.diagnostics())?;
        let Some(query) = library.use_query(run.as_str()) else {
            return compiler.fail(Diagnostic::error(
                run.span(),
                format!("the query `{run}` has errors"),
            ));
        };
        let usual = BoundQuery::bind(query, with, run.span(), compiler)
            .map_err(|faults| compiler.diagnostics().extend(faults))
            .ok()?;
        let mut asker = Self {
            usual,
            by_role: Vec::new(),
            last_pick: compiler.shared_memory("query.last_pick"),
        };
        let roles = library
            .role_sets()
            .flat_map(|set| set.roles())
            .filter(|_| by_role);
        for query in roles.filter_map(|role| library.use_query(role.positioning()?.as_str())) {
            let bound = BoundQuery::bind(query, with, run.span(), compiler);
            asker.by_role.push((
                query.name().clone(),
                bound.map_err(|faults| faults[0].message().to_owned()),
            ));
        }
        for bound in asker.queries() {
            // A running node holds slots of the query, so any edit of that must restart it.
            let document = compiler
                .documents()
                .get("query", bound.query.name().as_str())?;
            compiler.read::<Node>(document.body());
        }
        for (name, _) in with.iter().filter(|(name, _)| {
            !asker
                .queries()
                .any(|bound| bound.names().any(|known| known == name.get()))
        }) {
            let error = Diagnostic::unknown(
                name.span(),
                "context or parameter",
                name.as_str(),
                asker.usual.names(),
            );
            compiler.diagnostics().push(error);
        }
        Some(asker)
    }

    fn queries(&self) -> impl Iterator<Item = &BoundQuery> {
        std::iter::once(&self.usual).chain(
            self.by_role
                .iter()
                .filter_map(|(_, bound)| bound.as_ref().ok()),
        )
    }

    /// The point as the item that a query last picked, if it is that.
    pub(super) fn as_item(&self, point: Vec3, cx: &Cx) -> Item {
        cx.recall(&self.last_pick)
            .filter(|item| item.position == point)
            .unwrap_or(Item::at(point))
    }

    /// Submits a run, and says whether it could. The answer wakes the node.
    pub(super) fn ask(
        &self,
        cx: &mut Cx,
        asking: Asking,
        adjust: impl FnOnce(&mut Request),
    ) -> bool {
        let role_query = cx.host.role().and_then(|role| role.positioning());
        let bound = match self
            .by_role
            .iter()
            .find(|(name, _)| role_query.is_some_and(|wanted| wanted.get() == name))
        {
            None => &self.usual,
            Some((_, Ok(bound))) => bound,
            Some((query, Err(cause))) => {
                cx.host.raise(EventKind::QueryFailed {
                    query: query.clone(),
                    cause: cause.clone(),
                });
                return false;
            }
        };
        let claims = asking.claims && cx.host.own.claim_radius().is_some();
        let mut request = cx.host.outbox.spare_requests.pop().unwrap_or_default();
        request.reset(&bound.query);
        request.set_seed(cx.rng().next_u64());
        request.set_filter(cx.host.own.filter.clone());
        request.set_runners_up(if claims { RUNNERS_UP } else { 0 });
        request.set_explained(cx.host.own.is_traced);
        bound.fill(&mut request, cx);
        adjust(&mut request);
        let world = cx.host.world;
        let sources = Sources::new(world.actors)
            .with_spots(world.spots)
            .with_claims(world.claims)
            .with_host(world.game);
        request.capture(&bound.query, &sources);
        let run = cx.hold();
        cx.host.lease(
            run,
            Lease::Query(QueryLease::Asked {
                ticket: None,
                claims,
                wants_all: asking.wants_all,
            }),
        );
        cx.host.order(Order::Query {
            run,
            request,
            priority: asking.priority,
        });
        true
    }

    pub(super) fn is_waiting(&self, cx: &mut Cx) -> bool {
        let run = cx.run_id();
        cx.host
            .leases_of(run)
            .any(|lease| matches!(lease, Lease::Query(QueryLease::Asked { .. })))
    }

    /// The first pick and, if they were asked for, all picks, once the answer has come.
    pub(super) fn take_answer(&self, cx: &mut Cx) -> Option<(Option<Item>, Vec<Item>)> {
        let run = cx.run_id();
        let mut answered = cx.host.own.leases.extract_if(.., |(holder, lease)| {
            *holder == run && matches!(lease, Lease::Query(QueryLease::Answered { .. }))
        });
        let Some((_, Lease::Query(QueryLease::Answered { best, all }))) = answered.next() else {
            return None;
        };
        drop(answered);
        if best.is_some() {
            cx.remember(&self.last_pick, best);
        }
        Some((best, all))
    }
}
