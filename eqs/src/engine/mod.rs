//! Runs a query as a series of small steps, so that it can stop after any of them.

mod generate;
mod measure;
mod measurer;
mod meter;
mod pick;
mod project;
mod rank;
mod report;
mod run;
mod score;
mod scratch;
mod shortlist;
mod state;
mod validate;

pub(crate) use meter::{Meter, estimate};
pub(crate) use run::Job;
pub use scratch::QueryScratch;
pub(crate) use scratch::ThreadScratch;
pub(crate) use state::RunState;

use crate::{Answer, Environment, Query, QueryError, Request};
use foeman_core::Workers;

impl Query {
    /// Runs one request on the calling thread. The answer lives in `scratch` until its next use.
    pub fn run<'s>(
        &self,
        request: &Request,
        environment: &Environment,
        scratch: &'s mut QueryScratch,
    ) -> Result<&'s Answer, QueryError> {
        self.run_split(request, environment, &Workers::inline(), scratch)
    }

    /// Like [`Query::run`], and shares each stage that is large enough among the workers.
    pub fn run_split<'s>(
        &self,
        request: &Request,
        environment: &Environment,
        workers: &Workers,
        scratch: &'s mut QueryScratch,
    ) -> Result<&'s Answer, QueryError> {
        scratch.threads(1);
        let job = Job {
            query: self,
            request,
            environment,
            workers,
        };
        job.finish(&mut scratch.threads[0], &mut scratch.answer);
        scratch.answer.result().map_err(Clone::clone)
    }

    /// Runs many requests side by side, and leaves one answer for each in `answers`. See
    /// [`Answer::result`] for their errors.
    pub fn run_many(
        &self,
        requests: &[Request],
        environment: &Environment,
        workers: &Workers,
        scratch: &mut QueryScratch,
        answers: &mut Vec<Answer>,
    ) {
        answers.resize_with(requests.len(), Answer::default);
        // Several at a time, so that threads seldom meet at the queue or share a cache line,
        // but so few that they finish together.
        let share = (requests.len() / (64 * workers.threads())).clamp(1, 16);
        let shares = requests.chunks(share).zip(answers.chunks_mut(share));
        workers.for_each_with(
            scratch.threads(workers.threads()),
            shares,
            |thread, (requests, answers)| {
                for (request, answer) in requests.iter().zip(answers) {
                    let job = Job {
                        query: self,
                        request,
                        environment,
                        workers: &Workers::inline(),
                    };
                    job.finish(thread, answer);
                }
            },
        );
    }
}
