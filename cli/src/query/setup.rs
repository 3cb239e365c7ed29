use super::Bindings;
use crate::failure::Failure;
use crate::level_args::LevelArgs;
use foeman::base::load::{Diagnostic, Diagnostics, Source, Span};
use foeman::base::{Actor, ActorId, Actors};
use foeman::eqs::{ContextId, Environment, Query, QueryError, Request, Sources};
use foeman::space::Level;

/// A query with its level and the flags' bindings, checked against each other.
pub struct Setup {
    pub query: Query,
    pub level: Option<Level>,
    bound: Request,
    /// The querier alone, so that `allies` and the like are empty lists unless they are set.
    actors: Actors,
    querier: ActorId,
    file: Span,
}

impl Setup {
    pub fn load(source: &Source, bindings: &Bindings, level: &LevelArgs) -> Result<Self, Failure> {
        let query = Query::from_source(source, &foeman::nodes::query_registry())?;
        let bound = bindings.request(&query)?;
        let mut actors = Actors::default();
        let querier = actors.insert(Actor::new("self"))?;
        let file = Span::file(source.name());
        let setup = Self {
            query,
            level: level.load()?,
            bound,
            actors,
            querier,
            file,
        };
        let mut diagnostics = Diagnostics::default();
        setup
            .query
            .check_environment(&setup.environment(), &mut diagnostics);
        if diagnostics.has_errors() && setup.level.is_none() {
            let first = setup
                .query
                .needs()
                .first()
                .map_or(&setup.file, |need| &need.span);
            let help = "pass --level FILE or --navmesh FILE; a query that needs neither says `project: false`";
            return Err(
                Diagnostic::error(first, "this needs a level, and none was given")
                    .with_help(help)
                    .into(),
            );
        }
        Ok(diagnostics.into_result(Some(setup))?)
    }

    /// Takes the query's new text, unless it has errors. The flags' bindings are dropped.
    pub fn reload(&mut self, source: &Source) -> Result<(), Diagnostics> {
        let query = Query::from_source(source, &foeman::nodes::query_registry())?;
        let mut diagnostics = Diagnostics::default();
        query.check_environment(&self.environment(), &mut diagnostics);
        self.query = diagnostics.into_result(Some(query))?;
        self.bound = Request::new(&self.query);
        Ok(())
    }

    pub fn environment<'a>(&'a self) -> Environment<'a> {
        let with_level = |level: &'a Level| {
            Environment::new()
                .with_navigation(level)
                .with_collision(level)
        };
        self.level
            .as_ref()
            .map_or_else(Environment::new, with_level)
    }

    /// A request with what the flags bind.
    pub fn request(&self, seed: u64) -> Request {
        let mut request = self.bound.clone();
        request.set_seed(seed);
        request
    }

    pub fn capture(&self, request: &mut Request) {
        if let Some(&[querier]) = request.members(ContextId::SELF) {
            request.set_querier(querier.with_actor(self.querier));
        }
        let sources = Sources::new(&self.actors);
        let marked = self
            .level
            .as_ref()
            .map(|level| sources.with_spots(level.spots()));
        request.capture(&self.query, &marked.unwrap_or(sources));
    }

    /// The error at its place in the file, with the flag that mends it.
    pub fn to_failure(&self, error: &QueryError) -> Failure {
        let query = &self.query;
        let place = |name: &str| {
            let contexts = query.contexts().iter().map(|slot| slot.name());
            let mut names = contexts.chain(query.parameters().iter().map(|slot| slot.name()));
            names
                .find(|known| known.as_str() == name)
                .map_or(&self.file, |known| known.span())
        };
        let (span, help) = match error {
            QueryError::UnsetContext(name) if name == "self" => {
                (&self.file, "pass --at X,Y,Z".into())
            }
            QueryError::UnsetContext(name) => (
                place(name.as_str()),
                format!("pass --set {name}=X,Y,Z, or --set {name}= for an empty list"),
            ),
            QueryError::UnsetParameter(name) => {
                (place(name.as_str()), format!("pass --set {name}=NUMBER"))
            }
            _ => return Diagnostic::error(&self.file, error.to_string()).into(),
        };
        Diagnostic::error(span, error.to_string())
            .with_help(help)
            .into()
    }
}
