//! Foeman's side, through the public interface.

use crate::Result;
use crate::case::{Case, Kind};
use cpu_time::ThreadTime;
use foeman_core::Vec3;
use foeman_core::load::Source;
use foeman_eqs::{ContextId, Environment, Item, Query, QueryRegistry, QueryScratch, Request};
use std::hint::black_box;
use std::ops::Range;

pub struct Ours<'a> {
    pub query: Query,
    pub environment: Environment<'a>,
    places: &'a [[Vec3; 4]],
    targets: usize,
    target: ContextId,
    request: Request,
    scratch: QueryScratch,
}

impl<'a> Ours<'a> {
    pub fn new(case: &'a Case, pick_best: bool) -> Result<Self> {
        let has_rays = case.level.geometry().is_some();
        let lines = case.kind.text().split_inclusive('\n');
        let text: String = lines
            .filter(|line| has_rays || !line.contains("line_of_sight"))
            .collect();
        let text = if pick_best {
            text.replace("pick: all", "pick: best")
        } else {
            text
        };
        let query = Query::from_source(
            &Source::new(case.kind.name(), text),
            &QueryRegistry::default(),
        )?;
        Ok(Self {
            environment: Environment::new()
                .with_navigation(&case.level)
                .with_collision(&case.level),
            places: &case.places,
            targets: if case.kind == Kind::Cover { 3 } else { 1 },
            target: query.context("target").ok_or("the query has no target")?,
            request: Request::new(&query),
            scratch: QueryScratch::default(),
            query,
        })
    }

    pub fn request(&mut self, index: usize) -> &Request {
        let [querier, targets @ ..] = self.places[index];
        self.request.reset(&self.query);
        self.request.set_querier(querier);
        self.request
            .set_context(self.target, targets.into_iter().take(self.targets));
        &self.request
    }

    pub fn run(&mut self, index: usize) -> &[Item] {
        self.request(index);
        let answer = self
            .query
            .run(&self.request, &self.environment, &mut self.scratch);
        answer.expect("every context is set").picked()
    }

    /// This thread's processor seconds for some of the queries.
    pub fn time(&mut self, queries: Range<usize>) -> f64 {
        let start = ThreadTime::now();
        for index in queries {
            black_box(self.run(index));
        }
        start.elapsed().as_secs_f64()
    }
}
