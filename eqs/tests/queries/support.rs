use crate::yard::Yard;
use foeman_core::Vec3;
use foeman_core::load::{Diagnostics, Source};
use foeman_eqs::{
    Answer, Environment, Member, Query, QueryError, QueryRegistry, QueryScratch, Request,
};

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn in_yard(yard: &Yard) -> Environment<'_> {
    Environment::new()
        .with_navigation(yard)
        .with_collision(yard)
}

/// `body` starts on line 3.
pub fn load_with(registry: &QueryRegistry, body: &str) -> Result<Query, Diagnostics> {
    Query::from_source(
        &Source::new("q.yaml", format!("version: 1\nquery: q\n{body}")),
        registry,
    )
}

/// A query and a request for it, with `self` at the origin.
pub struct Case {
    pub query: Query,
    pub request: Request,
}

impl Case {
    pub fn new(body: &str) -> Self {
        Self::of(load_with(&QueryRegistry::standard(), body).unwrap())
    }

    pub fn of(query: Query) -> Self {
        let mut request = Request::new(&query);
        request.set_querier(Vec3::ZERO);
        Self { query, request }
    }

    pub fn with<M: Into<Member>>(
        mut self,
        context: &str,
        members: impl IntoIterator<Item = M>,
    ) -> Self {
        self.request
            .set_context(self.query.context(context).unwrap(), members);
        self
    }

    pub fn try_in(&self, environment: &Environment) -> Result<Answer, QueryError> {
        self.query
            .run(&self.request, environment, &mut QueryScratch::default())
            .cloned()
    }

    pub fn try_run(&self) -> Result<Answer, QueryError> {
        self.try_in(&in_yard(&Yard::default()))
    }

    pub fn run(&self) -> Answer {
        self.try_run().unwrap()
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.run()
            .picked()
            .iter()
            .map(|item| item.position)
            .collect()
    }
}
