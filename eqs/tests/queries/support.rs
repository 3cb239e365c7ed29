use crate::yard::Yard;
use foeman_core::load::{Diagnostics, Source};
use foeman_core::{Actor, ActorId, Actors, Vec3, Workers};
use foeman_eqs::{
    Answer, Budget, Environment, ItemReport, Member, Query, QueryError, QueryRegistry,
    QueryScratch, Request, Scheduler, Sources,
};
use foeman_space::Level;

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
        Self::of(load_with(&QueryRegistry::default(), body).unwrap())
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

/// A query over the points of the context `items`, which are not projected.
pub fn over<M: Into<Member>>(items: impl IntoIterator<Item = M>, rest: &str) -> Case {
    Case::new(&format!(
        "generate: {{ points: {{ of: items }} }}\nproject: false\n{rest}"
    ))
    .with("items", items)
}

/// Points along +X.
pub fn row(distances: &[f32]) -> Vec<Vec3> {
    distances.iter().map(|&x| at(x, 0.0)).collect()
}

impl Case {
    pub fn captured(mut self, sources: &Sources) -> Self {
        self.request.capture(&self.query, sources);
        self
    }

    /// Every item of the last option that ran, in generation order.
    pub fn explained(&self) -> Vec<ItemReport> {
        let mut request = self.request.clone();
        request.set_explained(true);
        let (yard, mut scratch) = (Yard::default(), QueryScratch::default());
        let answer = self
            .query
            .run(&request, &in_yard(&yard), &mut scratch)
            .unwrap();
        answer
            .explanation()
            .unwrap()
            .options
            .last()
            .unwrap()
            .items
            .clone()
    }

    /// Each item's score, or -1 if it was dropped.
    pub fn scores(&self) -> Vec<f32> {
        self.explained()
            .iter()
            .map(|item| item.score.unwrap_or(-1.0))
            .collect()
    }

    /// Runs it through a scheduler, and gives the answer and the work of each tick.
    pub fn sliced(
        &self,
        environment: &Environment,
        budget: Budget,
        workers: &Workers,
    ) -> (Answer, Vec<u64>) {
        let (mut scheduler, mut scratch, mut work) =
            (Scheduler::default(), QueryScratch::default(), Vec::new());
        let ticket = scheduler.submit(&self.request, 0, 0);
        while scheduler.is_pending(ticket) {
            work.push(scheduler.tick(
                budget,
                |_| Some(&self.query),
                environment,
                workers,
                &mut scratch,
            ));
            assert!(work.len() < 1_000_000, "the run does not end");
        }
        (
            scheduler.outcome(ticket).unwrap().result.unwrap().clone(),
            work,
        )
    }
}

#[track_caller]
pub fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-4;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} is not {expected:?}"
    );
}

#[track_caller]
pub fn assert_points(found: &[Vec3], expected: &[Vec3]) {
    let numbers = |points: &[Vec3]| {
        points
            .iter()
            .flat_map(|point| point.to_array())
            .collect::<Vec<_>>()
    };
    assert_near(&numbers(found), &numbers(expected));
}

pub fn actor_ids(count: usize) -> Vec<ActorId> {
    let mut actors = Actors::default();
    (0..count)
        .map(|_| actors.insert(Actor::new("actor")).unwrap())
        .collect()
}

/// 24 m square, with walls to walk round, a closed room and a pit.
pub fn maze() -> Level {
    let tile = |x: usize, z: usize| match (x, z) {
        (8, 3..=14) | (14..=20, 9) | (3..=5, 18) => '#',
        (16..=21, 16 | 21) | (16 | 21, 16..=21) => '#',
        (11..=12, 4..=6) => ' ',
        _ => '.',
    };
    Level::from_tiles((0..24).map(|z| (0..24).map(|x| tile(x, z)).collect::<String>())).unwrap()
}

pub fn in_level(level: &Level) -> Environment<'_> {
    Environment::new()
        .with_navigation(level)
        .with_collision(level)
}
