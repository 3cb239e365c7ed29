//! The query that is being tuned: its last good text, and runs of it.

use super::placement;
use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::query::{Bindings, Setup};
use foeman::base::Vec3;
use foeman::base::load::Source;
use foeman::eqs::{ContextId, Member, Origin, QueryScratch, Request};
use foeman::record::format::{ContextPicture, Plan, Point, QueryPicture, metres};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

pub struct Session {
    file: PathBuf,
    /// What the file last held, or why it could not be read.
    text: Result<String, String>,
    revision: u32,
    /// What is wrong with the file, while `setup` keeps the last good query.
    error: Option<String>,
    setup: Setup,
    plan: Plan,
    /// From the flags, and then from the first placing, so that they stay put when others move.
    contexts: HashMap<String, Vec<Member>>,
    parameters: HashMap<String, f32>,
    scratch: QueryScratch,
}

/// What the page has changed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    contexts: HashMap<String, Vec<Placed>>,
    parameters: HashMap<String, f32>,
    seed: u64,
}

/// A position and a heading in degrees.
type Placed = (Point, Option<i32>);

impl Session {
    pub fn open(file: &Path, bindings: &Bindings, level: &LevelArgs) -> Result<Self, Failure> {
        let source = Source::read(file)?;
        let setup = Setup::load(&source, bindings, level)?;
        let request = setup.request(0);
        let slots = setup.query.contexts().iter();
        let bound = slots.filter_map(|slot| {
            Some((
                slot.name().to_string(),
                request.members(slot.id())?.to_vec(),
            ))
        });
        Ok(Self {
            file: file.to_owned(),
            text: Ok(source.text().to_owned()),
            revision: 0,
            error: None,
            plan: setup.level.as_ref().map(Plan::of).unwrap_or_default(),
            contexts: bound.collect(),
            parameters: bindings
                .numbers()
                .map(|(name, number)| (name.to_owned(), number))
                .collect(),
            setup,
            scratch: QueryScratch::default(),
        })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Reads the file again, and returns how often it has changed. Comparing the text sees every
    /// way in which an editor saves.
    pub fn refresh(&mut self) -> u32 {
        let source = Source::read(&self.file).map_err(|fault| fault.to_string());
        let text = source.clone().map(|source| source.text().to_owned());
        if text != self.text {
            (self.text, self.revision) = (text, self.revision.wrapping_add(1));
            self.error = source
                .and_then(|source| {
                    self.setup
                        .reload(&source)
                        .map_err(|faults| faults.to_string())
                })
                .err();
        }
        self.revision
    }

    pub fn run(&mut self, order: Order) -> Value {
        self.refresh();
        let mut request = Request::new(&self.setup.query);
        request.set_seed(order.seed);
        request.set_explained(true);
        self.bind_contexts(&order, &mut request);
        let query = &self.setup.query;
        let parameters = query.parameters().iter().map(|slot| {
            let name = slot.name().as_str();
            let given = order.parameters.get(name).or(self.parameters.get(name));
            let value = given.copied().or(slot.default()).unwrap_or(1.0);
            request.set_parameter(slot.id(), value);
            // Through text, so that 0.1 does not gain digits.
            json!([name, value.to_string()])
        });
        let parameters: Vec<Value> = parameters.collect();
        self.setup.capture(&mut request);

        let began = Instant::now();
        let answer = query.run(&request, &self.setup.environment(), &mut self.scratch);
        let micros = began.elapsed().as_micros() as u64;
        let contexts = ContextPicture::all_of(query, &request);
        let picture = answer.as_ref().ok().map(|answer| {
            QueryPicture::new(query.name().clone(), contexts.clone(), answer.explanation())
        });
        json!({
            "revision": self.revision,
            "error": self.error.clone().or(answer.err().map(|fault| fault.to_string())),
            "picture": picture,
            "contexts": contexts,
            "parameters": parameters,
            "micros": micros,
        })
    }

    fn bind_contexts(&mut self, order: &Order, request: &mut Request) {
        let level = self.setup.level.as_ref();
        let member = |&(position, heading): &Placed| {
            let position = metres(position);
            let member = Member::at(placement::on_ground(level, position).unwrap_or(position));
            heading
                .map(|degrees| (degrees as f32).to_radians())
                .map_or(member, |angle| {
                    member.with_facing(Vec3::new(angle.cos(), 0.0, angle.sin()))
                })
        };
        for slot in self.setup.query.contexts() {
            let name = slot.name().as_str();
            let querier = request
                .members(ContextId::SELF)
                .and_then(<[_]>::first)
                .map(|member| member.position);
            let starting = self.contexts.entry(name.to_owned()).or_insert_with(|| {
                match (slot.origin(), querier) {
                    (Origin::Gathered, _) => Vec::new(),
                    (_, None) => vec![
                        Member::at(placement::for_querier(level, &self.plan)).with_facing(Vec3::X),
                    ],
                    (_, Some(querier)) => {
                        let position = placement::for_context(level, querier, slot.id().index());
                        vec![
                            Member::at(position).with_facing(
                                (querier - position).with_y(0.0).normalize_or(Vec3::X),
                            ),
                        ]
                    }
                }
            });
            match order.contexts.get(name) {
                Some(placed) => request.set_context(slot.id(), placed.iter().map(member)),
                None => request.set_context(slot.id(), starting.iter().copied()),
            }
        }
    }
}
