//! The query that is being tuned: its last good text, and runs of it.

use super::placement;
use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::query::{Bindings, Setup, context_flags};
use foeman::base::Vec3;
use foeman::base::load::Source;
use foeman::eqs::{ContextId, Member, Origin, QueryScratch, Request};
use foeman::record::format::{ContextPicture, Limit, Plan, Point, QueryPicture, metres};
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
    /// From the flags, the first placing or the page. They are kept here, so that they outlast it.
    contexts: HashMap<String, Vec<Member>>,
    parameters: HashMap<String, f32>,
    seed: u64,
    scratch: QueryScratch,
}

/// What the page has changed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    contexts: HashMap<String, Vec<Placed>>,
    /// `None` goes back to the file's default.
    parameters: HashMap<String, Option<f32>>,
    seed: Option<u64>,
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
            seed: 0,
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
        self.take(order);
        let mut request = Request::new(&self.setup.query);
        request.set_seed(self.seed);
        request.set_explained(true);
        self.bind_contexts(&mut request);
        let (query, mut flags) = (&self.setup.query, Vec::new());
        for slot in query.contexts() {
            let name = slot.name().as_str();
            flags.extend(
                self.contexts
                    .get(name)
                    .into_iter()
                    .flat_map(|it| context_flags(name, it)),
            );
        }
        // Through text, so that 0.1 does not gain digits.
        let parameters = query.parameters().iter().map(|slot| {
            let name = slot.name().as_str();
            let given = self.parameters.get(name).copied();
            let value = given.or(slot.default()).unwrap_or(1.0);
            request.set_parameter(slot.id(), value);
            flags.push(["--set".into(), format!("{name}={value}")]);
            let overridden = slot.default().filter(|_| given.is_some());
            json!([name, value.to_string(), overridden.map(|it| it.to_string())])
        });
        let parameters: Vec<Value> = parameters.collect();
        self.setup.capture(&mut request);
        // What only a running world can gather is an empty list here.
        for slot in query.contexts() {
            if request.members(slot.id()).is_none() {
                request.set_context(slot.id(), std::iter::empty::<Member>());
                flags.extend(context_flags(slot.name().as_str(), &[]));
                self.setup.capture(&mut request);
            }
        }
        flags.push(["--seed".into(), self.seed.to_string()]);

        let began = Instant::now();
        let answer = query.run(&request, &self.setup.environment(), &mut self.scratch);
        let micros = began.elapsed().as_micros() as u64;
        let contexts = ContextPicture::all_of(query, &request);
        let explanation = answer.as_ref().ok().map(|answer| answer.explanation());
        let picture =
            explanation.map(|it| QueryPicture::new(query.name().clone(), contexts.clone(), it));
        json!({
            "revision": self.revision,
            "picture": picture,
            "limits": Limit::all_of(query, &request, explanation.flatten()),
            "error": self.error.clone().or(answer.err().map(|fault| fault.to_string())),
            "contexts": contexts,
            "parameters": parameters,
            "seed": self.seed,
            "flags": flags,
            "micros": micros,
        })
    }

    fn take(&mut self, order: Order) {
        let level = self.setup.level.as_ref();
        let member = |(position, heading): Placed| {
            let position = metres(position);
            let facing = heading.map(|degrees| {
                let angle = (degrees as f32).to_radians();
                Vec3::new(angle.cos(), 0.0, angle.sin())
            });
            placed(
                placement::on_ground(level, position).unwrap_or(position),
                facing,
            )
        };
        for (name, members) in order.contexts {
            self.contexts
                .insert(name, members.into_iter().map(member).collect());
        }
        for (name, value) in order.parameters {
            match value {
                Some(value) => self.parameters.insert(name, value),
                None => self.parameters.remove(&name),
            };
        }
        self.seed = order.seed.unwrap_or(self.seed);
    }

    /// Binds all but those that are left to be gathered.
    fn bind_contexts(&mut self, request: &mut Request) {
        let level = self.setup.level.as_ref();
        for slot in self.setup.query.contexts() {
            let name = slot.name().as_str();
            if slot.origin() == Origin::Gathered && !self.contexts.contains_key(name) {
                continue;
            }
            let querier = request.members(ContextId::SELF).and_then(<[_]>::first);
            let members = self.contexts.entry(name.to_owned()).or_insert_with(|| {
                let (position, facing) = match querier.map(|member| member.position) {
                    None => (placement::for_querier(level, &self.plan), Vec3::X),
                    Some(querier) => {
                        let position = placement::for_context(level, querier, slot.id().index());
                        (
                            position,
                            (querier - position).with_y(0.0).normalize_or(Vec3::X),
                        )
                    }
                };
                vec![placed(position, Some(facing))]
            });
            request.set_context(slot.id(), members.iter().copied());
        }
    }
}

/// A member whose numbers are short, since they are shown as flags.
fn placed(position: Vec3, facing: Option<Vec3>) -> Member {
    // Adding zero turns -0 into 0.
    let short = |vector: Vec3| (vector * 1000.0).round() / 1000.0 + Vec3::ZERO;
    let member = Member::at(short(position));
    facing.map_or(member, |facing| member.with_facing(short(facing)))
}
