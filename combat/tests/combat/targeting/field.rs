//! A small host that runs perception, targeting and roles, with no tree and no world.

use foeman_combat::{
    AssignContext, Assigner, Combatants, RoleSet, ScorerRegistry, SelectorRegistry, Targeting,
    TargetingEvent, TargetingRules, TargetingSettings,
};
use foeman_core::load::{Diagnostics, Document, Node, Source};
use foeman_core::{Actor, ActorId, Actors, GameTime, Rng, Seconds, Team, Vec3};
use foeman_perception::{
    PerceptionOutput, PerceptionState, SenseContext, SenseInput, SenseRegistry, Senses,
};
use foeman_space::Scratch;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Minds {
    pub rules: BTreeMap<ActorId, Arc<TargetingRules>>,
    pub perception: BTreeMap<ActorId, (PerceptionState, Vec<SenseInput>)>,
    /// How often targeting has asked about an agent.
    pub reads: Cell<usize>,
}

impl Combatants for Minds {
    fn rules(&self, agent: ActorId) -> Option<&TargetingRules> {
        self.reads.set(self.reads.get() + 1);
        self.rules.get(&agent).map(|rules| &**rules)
    }

    fn perception(&self, agent: ActorId) -> Option<&PerceptionState> {
        self.perception.get(&agent).map(|(state, _)| state)
    }
}

pub struct Field {
    pub actors: Actors,
    pub targeting: Targeting,
    pub settings: TargetingSettings,
    pub minds: Minds,
    pub now: GameTime,
    pub events: Vec<TargetingEvent>,
    /// Of every agent that has any.
    pub senses: Senses,
}

pub fn node(text: &str) -> Node {
    let mut diagnostics = Diagnostics::default();
    let roots = Node::parse(&Source::new("test.yaml", text), &mut diagnostics);
    diagnostics
        .into_result(Some(roots))
        .unwrap()
        .pop()
        .unwrap_or_default()
}

pub fn load_roles(roles: &str, diagnostics: &mut Diagnostics) -> Option<RoleSet> {
    let root = node(&format!("version: 1\nrole_set: pack\nroles: {roles}"));
    let document = Document::new(&root, diagnostics)?;
    RoleSet::from_document(&document, &ScorerRegistry::default(), diagnostics)
}

pub fn compile(
    section: &str,
    roles: Option<&str>,
    selectors: &SelectorRegistry,
) -> Result<Arc<TargetingRules>, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let roles = roles.and_then(|roles| load_roles(roles, &mut diagnostics));
    let rules = node(section).read(&mut diagnostics).and_then(|def| {
        TargetingRules::compile(&def, roles.map(Arc::new), selectors, &mut diagnostics)
    });
    diagnostics.into_result(rules.map(Arc::new))
}

pub fn rules(section: &str) -> Arc<TargetingRules> {
    compile(section, None, &SelectorRegistry::default()).unwrap()
}

pub fn rules_with_roles(section: &str, roles: &str) -> Arc<TargetingRules> {
    compile(section, Some(roles), &SelectorRegistry::default()).unwrap()
}

impl Field {
    pub fn new() -> Self {
        let senses = "senses: { damage: }\nthreat:";
        Self {
            actors: Actors::default(),
            targeting: Targeting::new(Rng::new(7)),
            settings: TargetingSettings::default(),
            minds: Minds::default(),
            now: GameTime::ZERO,
            events: Vec::new(),
            senses: Senses::from_text(senses, &SenseRegistry::default()).unwrap(),
        }
    }

    pub fn assign(&mut self) -> Assigner<'_> {
        let context = AssignContext::new(&self.actors, &self.minds, &self.settings, self.now);
        self.targeting.assign(context, &mut self.events)
    }

    pub fn actor(&mut self, name: &str, team: Team, x: f32) -> ActorId {
        let actor = Actor::new(name).with_team(team).at([x, 0.0, 0.0]);
        self.actors.insert(actor).unwrap()
    }

    /// A registered player.
    pub fn target(&mut self, name: &str, x: f32) -> ActorId {
        let target = self.actor(name, Team::PLAYERS, x);
        self.assign().register(target, true).unwrap();
        target
    }

    pub fn agent(&mut self, name: &str, x: f32, rules: &Arc<TargetingRules>) -> ActorId {
        let agent = self.actor(name, Team::ENEMIES, x);
        self.enlist(agent, rules);
        agent
    }

    pub fn agent_with_senses(&mut self, rules: &Arc<TargetingRules>) -> ActorId {
        let agent = self.agent("orc", 0.0, rules);
        self.minds.perception.insert(agent, Default::default());
        agent
    }

    pub fn enlist(&mut self, agent: ActorId, rules: &Arc<TargetingRules>) {
        self.minds.rules.insert(agent, rules.clone());
        self.targeting.add_agent(agent);
    }

    pub fn put(&mut self, actor: ActorId, x: f32) {
        (self
            .actors
            .set_pose(actor, Vec3::X * x, Vec3::ZERO, Vec3::ZERO))
        .unwrap();
    }

    pub fn kill(&mut self, actor: ActorId) {
        self.actors.get_mut(actor).unwrap().set_alive(false);
        self.targeting.actor_changed(actor);
    }

    pub fn despawn(&mut self, actor: ActorId) {
        self.actors.remove(actor).unwrap();
        self.minds.rules.remove(&actor);
        self.minds.perception.remove(&actor);
        self.targeting.actor_changed(actor);
    }

    pub fn set_team(&mut self, actor: ActorId, team: Team) {
        self.actors.set_team(actor, team).unwrap();
        self.targeting.actor_changed(actor);
    }

    /// Tells an agent's senses, and runs a tick.
    pub fn tell(&mut self, agent: ActorId, input: impl Into<SenseInput>) {
        if let Some((_, inbox)) = self.minds.perception.get_mut(&agent) {
            inbox.push(input.into());
        }
        self.tick();
    }

    /// A tenth of a second.
    pub fn tick(&mut self) {
        self.now += Seconds::new(0.1);
        let context = SenseContext::new(&self.actors, self.now);
        for (&agent, (state, inbox)) in &mut self.minds.perception {
            let (mut output, scratch) = (PerceptionOutput::default(), &mut Scratch::new());
            state.update(agent, &self.senses, &context, inbox, scratch, &mut output);
            inbox.clear();
            for event in &output.events {
                self.targeting.perceived(agent, event);
            }
        }
        self.assign().tick();
    }

    pub fn run_until(&mut self, seconds: f64) {
        while self.now < GameTime::new(seconds) {
            self.tick();
        }
    }

    pub fn target_of(&self, agent: ActorId) -> Option<ActorId> {
        self.targeting.target_of(agent)
    }

    pub fn loads(&self) -> Vec<usize> {
        let load = |target| self.targeting.combatants(target).len();
        self.targeting.targets().map(load).collect()
    }

    /// Takes the events, in a few words each. Nobody, no role and the despawned are `-`.
    pub fn story(&mut self) -> Vec<String> {
        let name = |id: Option<ActorId>| {
            let actor = id.and_then(|id| self.actors.get(id));
            actor.map_or("-", |actor| actor.name().as_str())
        };
        let words = |event| match event {
            TargetingEvent::TargetRegistered { target, .. } => {
                format!("registered {}", name(Some(target)))
            }
            TargetingEvent::TargetChanged { agent, new, .. } => {
                format!("{} fights {}", name(Some(agent)), name(new))
            }
            TargetingEvent::TargetLost { agent, reason, .. } => {
                format!("{} lost: {reason:?}", name(Some(agent)))
            }
            TargetingEvent::Orphaned { agents, .. } => {
                let names: Vec<_> = agents.into_iter().map(Some).map(name).collect();
                format!("orphaned {}", names.join(" "))
            }
            TargetingEvent::RoleChanged { agent, new, .. } => {
                let role = new.as_ref().map_or("-", |role| role.as_str());
                format!("{} is {role}", name(Some(agent)))
            }
            other => format!("{other:?}"),
        };
        self.events.drain(..).map(words).collect()
    }
}
