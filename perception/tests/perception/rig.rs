//! A small host: every agent has the same senses, and is updated only when it is due.

use crate::level::Wall;
use foeman_core::{Actor, ActorId, Actors, Damage, GameTime, Noise, Seconds, Team, Vec3};
use foeman_perception::{
    Earshot, Known, PerceptionEvent, PerceptionOutput, PerceptionState, RayBudget, SenseContext,
    SenseInput, SenseRegistry, Sensed, Senses,
};
use foeman_space::Scratch;
use std::collections::BTreeMap;

pub const STEP: f64 = 0.05;

pub struct Rig {
    pub actors: Actors,
    pub senses: Senses,
    pub wall: Option<Wall>,
    pub now: GameTime,
    /// At the origin, facing +X.
    pub guard: ActorId,
    pub minds: BTreeMap<ActorId, (PerceptionState, Vec<SenseInput>)>,
    pub events: Vec<(ActorId, PerceptionEvent)>,
    pub rays_per_tick: Option<u32>,
    pub budget: RayBudget,
    /// Of the last tick.
    pub output: PerceptionOutput,
    /// Updates every agent in every tick, the last first.
    pub is_eager: bool,
}

pub fn senses(text: &str) -> Senses {
    Senses::from_text(text, &SenseRegistry::default()).unwrap()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

impl Rig {
    pub fn new(text: &str) -> Self {
        Self::with(senses(text))
    }

    pub fn with(senses: Senses) -> Self {
        let mut actors = Actors::default();
        let guard = Actor::new("guard").with_team(Team::ENEMIES);
        let guard = actors.insert(guard).unwrap();
        Self {
            actors,
            senses,
            wall: None,
            now: GameTime::ZERO,
            guard,
            minds: [(guard, Default::default())].into(),
            events: Vec::new(),
            rays_per_tick: None,
            budget: RayBudget::default(),
            output: PerceptionOutput::default(),
            is_eager: false,
        }
    }

    pub fn add(&mut self, team: Team, x: f32, z: f32) -> ActorId {
        let actor = Actor::new("other").with_team(team).at([x, 0.0, z]);
        self.actors.insert(actor).unwrap()
    }

    pub fn hostile(&mut self, x: f32, z: f32) -> ActorId {
        self.add(Team::PLAYERS, x, z)
    }

    pub fn ally(&mut self, x: f32, z: f32) -> ActorId {
        let ally = self.add(Team::ENEMIES, x, z);
        self.minds.insert(ally, Default::default());
        ally
    }

    pub fn put(&mut self, actor: ActorId, x: f32, z: f32) {
        let position = Vec3::new(x, 0.0, z);
        (self
            .actors
            .set_pose(actor, position, Vec3::ZERO, Vec3::ZERO))
        .unwrap();
    }

    pub fn kill(&mut self, actor: ActorId) {
        self.actors.get_mut(actor).unwrap().set_alive(false);
    }

    pub fn state(&self) -> &PerceptionState {
        &self.minds[&self.guard].0
    }

    pub fn state_mut(&mut self) -> &mut PerceptionState {
        &mut self.minds.get_mut(&self.guard).unwrap().0
    }

    pub fn known(&self, source: ActorId) -> &Known {
        self.state().known(source).unwrap()
    }

    pub fn post(&mut self, agent: ActorId, input: impl Into<SenseInput>) {
        if let Some((_, inbox)) = self.minds.get_mut(&agent) {
            inbox.push(input.into());
        }
    }

    /// Tells the guard, and runs a tick.
    pub fn tell(&mut self, input: impl Into<SenseInput>) {
        self.post(self.guard, input);
        self.tick();
    }

    pub fn hit(&mut self, source: ActorId, amount: f32) {
        self.tell(Damage::new(amount).with_source(source));
    }

    /// Delivers a noise to whoever is in earshot, and runs a tick.
    pub fn sound(&mut self, noise: Noise) {
        let (mut earshot, mut listeners) = (Earshot::default(), Vec::new());
        earshot.include(&self.senses);
        earshot.listeners(&self.actors, &noise, |id| listeners.push(id));
        for listener in listeners {
            self.post(listener, noise.clone());
        }
        self.tick();
    }

    pub fn tick(&mut self) {
        self.now += Seconds::new(STEP);
        let context = SenseContext::new(&self.actors, self.now)
            .with_collision(self.wall.as_ref().map(|wall| wall as _))
            .with_navigation(self.wall.as_ref().map(|wall| wall as _))
            .with_budget(self.rays_per_tick.is_some());
        let (mut output, mut scratch) = (PerceptionOutput::default(), Scratch::new());
        let mut minds: Vec<_> = self.minds.iter_mut().collect();
        if self.is_eager {
            minds.reverse();
        }
        for (&agent, (state, inbox)) in minds {
            if self.is_eager || state.is_due(self.now) || !inbox.is_empty() {
                state.update(
                    agent,
                    &self.senses,
                    &context,
                    inbox,
                    &mut scratch,
                    &mut output,
                );
                inbox.clear();
                self.events
                    .extend(output.events.drain(..).map(|event| (agent, event)));
            }
        }
        let mut mail = Vec::new();
        for call in &output.calls {
            call.listeners(&self.actors, |id| mail.push((id, SenseInput::Call(*call))));
        }
        for request in &output.ray_requests {
            self.budget.request(*request, self.now);
        }
        let rays = self.rays_per_tick.unwrap_or(0);
        self.budget
            .grant(rays, self.now, |id, input| mail.push((id, input)));
        mail.into_iter()
            .for_each(|(id, input)| self.post(id, input));
        self.output = output;
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / STEP).round() as usize).for_each(|_| self.tick());
    }

    /// Runs one default interval of sight.
    pub fn look(&mut self) {
        self.run(0.2);
    }

    /// Takes the guard's events, in a few words each.
    pub fn story(&mut self) -> Vec<String> {
        let own = self
            .events
            .drain(..)
            .filter(|(agent, _)| *agent == self.guard);
        own.map(|(_, event)| words(&event)).collect()
    }

    /// Takes the events, and keeps the stimuli.
    pub fn stimuli(&mut self) -> Vec<Sensed> {
        let sensed = |(_, event)| match event {
            PerceptionEvent::Sensed(sensed) => Some(sensed),
            _ => None,
        };
        self.events.drain(..).filter_map(sensed).collect()
    }
}

pub fn words(event: &PerceptionEvent) -> String {
    match event {
        PerceptionEvent::Sensed(sensed) => sensed.sense.to_string(),
        PerceptionEvent::Lost { sense, .. } => format!("lost {sense}"),
        PerceptionEvent::Forgotten { .. } => "forgotten".into(),
        PerceptionEvent::AwarenessChanged { new, .. } => new.as_str().into(),
        PerceptionEvent::ThreatTargetChanged { .. } => "new threat target".into(),
        PerceptionEvent::TaunterChanged { .. } => "new taunter".into(),
        other => format!("{other:?}"),
    }
}
