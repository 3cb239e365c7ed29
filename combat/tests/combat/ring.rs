//! A small world with no trees: agents, one hero for them to fight, and a host that the test plays.

use foeman_combat::*;
use foeman_core::load::{Diagnostics, Documents, Node, Source};
use foeman_core::*;
use foeman_space::{Collision, Navigation};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const STEP: Seconds = Seconds::new(0.05);
pub const ACTIONS: SetKind = SetKind::Actions;
pub const REACTIONS: SetKind = SetKind::Reactions;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Archetype {
    actions: Option<ActionsDef>,
    reactions: Option<ReactionsDef>,
    notice: Vec<FilterDef>,
    tokens: TokensDef,
}

pub fn read<T: serde::de::DeserializeOwned>(
    text: &str,
    diagnostics: &mut Diagnostics,
) -> Option<T> {
    Node::parse(&Source::new("archetype.yaml", text), diagnostics)[0].read(diagnostics)
}

/// `sets` are documents without their `version` line.
pub fn compile(
    registry: &CombatRegistry,
    sets: &[&str],
    archetype: &str,
) -> (SetLibrary, Loadout, Tokens, Diagnostics) {
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    for set in sets {
        let source = Source::new("sets.yaml", format!("version: 1\n{set}"));
        documents.add_source(&source, &mut diagnostics);
    }
    let def: Archetype = read(archetype, &mut diagnostics).unwrap_or_default();
    let library = SetLibrary::compile(&documents, registry, &def.tokens, &mut diagnostics);
    let notice = registry.filters.compile(&def.notice, &mut diagnostics);
    let (actions, reactions) = (def.actions.as_ref(), def.reactions.as_ref());
    let loadout = Loadout::compile(actions, reactions, notice, &library, &mut diagnostics);
    (library, loadout, Tokens::new(&def.tokens), diagnostics)
}

pub fn action_set(name: &str, actions: &str) -> String {
    format!("action_set: {name}\nactions: {{ {actions} }}")
}

pub fn reaction_set(name: &str, reactions: &str, rules: &str) -> String {
    format!("reaction_set: {name}\nreactions: {{ {reactions} }}\nrules: {{ {rules} }}")
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Agent {
    pub state: FighterState,
    pub body: Body,
    pub rng: Rng,
    pub opponent: Option<ActorId>,
}

impl Agent {
    fn parts<'a>(&'a mut self, loadout: &'a Loadout) -> FighterParts<'a> {
        FighterParts::new(loadout, &mut self.state, &mut self.body, &mut self.rng)
    }

    fn has_notices(&self) -> bool {
        self.body.has_notice(Rank::Action) || self.body.has_notice(Rank::Reaction)
    }
}

struct Crowd<'a> {
    loadout: &'a Loadout,
    agents: &'a mut BTreeMap<ActorId, Agent>,
    holds: &'a mut Vec<(ActorId, u64, bool)>,
}

impl Roster for Crowd<'_> {
    fn parts(&mut self, agent: ActorId) -> Option<FighterParts<'_>> {
        Some(self.agents.get_mut(&agent)?.parts(self.loadout))
    }

    fn hold_answered(&mut self, holder: ActorId, key: u64, granted: bool) {
        self.holds.push((holder, key, granted));
    }
}

pub struct Ring {
    pub now: GameTime,
    pub seed: Rng,
    pub actors: Actors,
    pub tokens: Tokens,
    pub library: SetLibrary,
    pub loadout: Loadout,
    pub agents: BTreeMap<ActorId, Agent>,
    pub outbox: Outbox,
    /// At (2, 0, 0), in front of agents, who spawn at the origin.
    pub hero: ActorId,
    pub events: Vec<(GameTime, CombatEvent)>,
    pub commands: Vec<Command>,
    pub holds: Vec<(ActorId, u64, bool)>,
    pub navigation: Option<Box<dyn Navigation>>,
    pub collision: Option<Box<dyn Collision>>,
    pub fallback_filters: NoticeFilters,
    pub unknown_to_agents: Vec<ActorId>,
    pub logging: bool,
    /// Whether each agent thinks into an outbox of its own, as on many threads.
    pub outbox_each: bool,
}

impl Ring {
    pub fn new(sets: &[&str], archetype: &str) -> Self {
        Self::with_registry(&CombatRegistry::default(), sets, archetype)
    }

    pub fn with_registry(registry: &CombatRegistry, sets: &[&str], archetype: &str) -> Self {
        let (library, loadout, tokens, diagnostics) = compile(registry, sets, archetype);
        assert!(!diagnostics.has_errors(), "{diagnostics}");
        let mut actors = Actors::default();
        let hero = Actor::new("hero")
            .at([2.0, 0.0, 0.0])
            .with_facing(Vec3::NEG_X);
        Self {
            now: GameTime::ZERO,
            seed: Rng::new(7),
            hero: actors.insert(hero.with_team(Team::PLAYERS)).unwrap(),
            actors,
            tokens,
            library,
            loadout,
            agents: BTreeMap::new(),
            outbox: Outbox::default(),
            events: Vec::new(),
            commands: Vec::new(),
            holds: Vec::new(),
            navigation: None,
            collision: None,
            fallback_filters: NoticeFilters::default(),
            unknown_to_agents: Vec::new(),
            logging: false,
            outbox_each: false,
        }
    }

    /// One agent that has these actions and reactions, and acts only when told to.
    pub fn duel(actions: &str, reactions: &str, rules: &str) -> (Self, ActorId) {
        let sets = [
            action_set("main", actions),
            reaction_set("main", reactions, rules),
        ];
        let archetype = "{ actions: { default: main, poll: tree }, reactions: main }";
        let mut ring = Self::new(&[&sets[0], &sets[1]], archetype);
        let agent = ring.spawn();
        (ring, agent)
    }

    pub fn acting(actions: &str) -> (Self, ActorId) {
        Self::duel(actions, "", "")
    }

    pub fn reacting(reactions: &str, rules: &str) -> (Self, ActorId) {
        Self::duel("", reactions, rules)
    }

    pub fn spawn(&mut self) -> ActorId {
        let id = self.add(Actor::new("agent").with_team(Team::ENEMIES));
        let agent = Agent {
            state: FighterState::default(),
            body: Body::new(id),
            rng: self.seed.keyed(id.to_bits()),
            opponent: Some(self.hero),
        };
        self.agents.insert(id, agent);
        self.call(id, |fighter| fighter.catch_up());
        id
    }

    pub fn add(&mut self, actor: Actor) -> ActorId {
        self.actors.insert(actor).unwrap()
    }

    pub fn actor(&mut self, id: ActorId) -> &mut Actor {
        self.actors.get_mut(id).unwrap()
    }

    pub fn agent(&mut self, id: ActorId) -> &mut Agent {
        self.agents.get_mut(&id).unwrap()
    }

    pub fn state(&self, id: ActorId) -> &FighterState {
        &self.agents[&id].state
    }

    pub fn running(&self, id: ActorId, kind: SetKind) -> Option<&str> {
        self.state(id).running(kind).map(Name::as_str)
    }

    pub fn has_tag(&self, id: ActorId, tag: &str) -> bool {
        self.actors.get(id).unwrap().tags().has(&Tag::new(tag))
    }

    pub fn move_hero(&mut self, to: [f32; 3]) {
        self.actors
            .set_pose(self.hero, to.into(), Vec3::ZERO, Vec3::ZERO)
            .unwrap();
    }

    /// Makes a call as in the parallel phase: nothing is settled.
    pub fn unsettled<T>(&mut self, id: ActorId, call: impl FnOnce(&mut Fighter<'_>) -> T) -> T {
        let agent = self.agents.get_mut(&id).unwrap();
        let field = Battlefield::new(self.now, &self.library, &self.actors, &self.tokens)
            .with_level(self.navigation.as_deref(), self.collision.as_deref())
            .with_logging(self.logging);
        let is_aware = |other| !self.unknown_to_agents.contains(&other);
        let (opponent, mut own) = (agent.opponent, Outbox::default());
        let outbox = if self.outbox_each {
            &mut own
        } else {
            &mut self.outbox
        };
        let mut fighter = Fighter::new(field, agent.parts(&self.loadout), outbox)
            .with_opponent(opponent)
            .with_awareness(&is_aware)
            .with_fallback_filters(&self.fallback_filters);
        let result = call(&mut fighter);
        self.outbox.append(&mut own);
        result
    }

    /// Makes a call as the host does between ticks.
    pub fn call<T>(&mut self, id: ActorId, call: impl FnOnce(&mut Fighter<'_>) -> T) -> T {
        let result = self.unsettled(id, call);
        self.settle();
        result
    }

    pub fn act(&mut self, id: ActorId, action: &str) -> Result<RunHandle, Denial> {
        self.call(id, |fighter| fighter.request_action(action, None))
    }

    pub fn react(&mut self, id: ActorId, reaction: &str) -> Result<RunHandle, Denial> {
        self.call(id, |fighter| fighter.react(reaction, Cause::None))
    }

    pub fn settle(&mut self) {
        let mut crowd = Crowd {
            loadout: &self.loadout,
            agents: &mut self.agents,
            holds: &mut self.holds,
        };
        let (actors, tokens) = (&mut self.actors, &mut self.tokens);
        self.outbox.settle(
            self.now,
            &self.library,
            actors,
            tokens,
            &self.seed,
            &mut crowd,
        );
        self.events
            .extend(self.outbox.drain_events().map(|event| (self.now, event)));
        for agent in self.agents.values_mut() {
            agent.body.flush(&self.actors, &mut self.commands);
            agent.body.drain_events().for_each(drop);
        }
    }

    pub fn tick(&mut self) {
        self.now += STEP;
        let ids: Vec<ActorId> = self.agents.keys().copied().collect();
        for &id in &ids {
            if self.agents[&id].has_notices() {
                self.unsettled(id, |fighter| fighter.catch_up());
            }
        }
        self.settle();
        for &id in &ids {
            let agent = self.agents.get_mut(&id).unwrap();
            agent
                .body
                .update(&Surroundings::new(self.now, &self.actors));
            if agent.has_notices() || self.now >= agent.state.next_due() {
                self.unsettled(id, |fighter| fighter.think());
            }
        }
        self.settle();
    }

    pub fn wait(&mut self, seconds: f64) {
        let end = self.now + Seconds::new(seconds);
        while self.now < end {
            self.tick();
        }
    }

    /// Answers the agent's latest ability. The agent reads it in the next tick or call.
    pub fn answer(&mut self, id: ActorId, answer: Answer) {
        let (handle, ..) = self.abilities(id).pop().expect("an ability was sent");
        self.agent(id).body.answer(handle, answer);
    }

    /// Answers, and has the agent read it with no time passing.
    pub fn reply(&mut self, id: ActorId, answer: Answer) {
        self.answer(id, answer);
        self.call(id, |fighter| fighter.catch_up());
    }

    /// Runs an action from its request to its successful end.
    pub fn perform(&mut self, id: ActorId, action: &str) {
        self.act(id, action).unwrap();
        self.reply(id, Answer::Succeeded);
    }

    pub fn abilities(&self, id: ActorId) -> Vec<(CommandHandle, Ability, AbilityContext)> {
        let own = self.commands.iter().filter(|command| command.agent == id);
        own.filter_map(|command| match command.kind.clone() {
            CommandKind::StartAbility {
                handle,
                ability,
                context,
                ..
            } => Some((handle, ability, *context)),
            _ => None,
        })
        .collect()
    }

    pub fn last_context(&self, id: ActorId) -> AbilityContext {
        self.abilities(id).pop().expect("an ability was sent").2
    }

    /// Takes the events, a few words each, without those that tell of availability.
    pub fn story(&mut self) -> Vec<String> {
        self.events
            .drain(..)
            .filter_map(|(_, event)| tell(event))
            .collect()
    }
}

fn tell(event: CombatEvent) -> Option<String> {
    use CombatEvent::*;
    Some(match event {
        Token(TokenEvent::Claimed { tag, cost, .. }) => format!("claimed {cost} {tag}"),
        Token(TokenEvent::Released { tag, cost, .. }) => format!("released {cost} {tag}"),
        Token(TokenEvent::Refused { tag, .. }) => format!("denied {tag}"),
        ActionStarted { action: id, .. } | ReactionStarted { reaction: id, .. } => {
            format!("{id} started")
        }
        ActionRefused {
            action: id, reason, ..
        }
        | ReactionRefused {
            reaction: id,
            reason,
            ..
        } => format!("{id} refused: {reason}"),
        ActionEnded {
            action: id, reason, ..
        }
        | ReactionEnded {
            reaction: id,
            reason,
            ..
        } => format!("{id} {reason}"),
        CooldownStarted { id, .. } => format!("{id} cooling"),
        CooldownEnded { id, .. } => format!("{id} ready"),
        SetChanged { kind, new, .. } => {
            format!("{kind} {}", new.as_ref().map_or("none", Name::as_str))
        }
        _ => return None,
    })
}

pub fn ended(reason: EndReason, success: bool) -> RunStatus {
    RunStatus::Ended { reason, success }
}

pub fn tag(text: &str) -> Tag {
    Tag::new(text)
}

pub fn swing(source: ActorId) -> Stimulus {
    Stimulus::new(Tag::ATTACK_TELEGRAPHED).with_source(source)
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!(
        (found - wanted).abs() <= tolerance,
        "found {found}, wanted {wanted}"
    );
}

/// A wall across the X axis at `x`, up to `height`.
pub struct Wall {
    pub x: f32,
    pub height: f32,
}

impl Collision for Wall {
    fn blocked(&self, ray: &foeman_space::Ray, _: &foeman_space::RayFilter) -> bool {
        let share = (self.x - ray.from.x) / (ray.to.x - ray.from.x);
        (0.0..=1.0).contains(&share) && ray.from.lerp(ray.to, share).y < self.height
    }
}
