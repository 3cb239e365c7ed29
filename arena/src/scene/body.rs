use foeman::base::load::{Diagnostics, Documents, Entries, NonNegative, OneOrMany, Positive};
use foeman::{Actor, BodyAbility, DamageFilter, Gait, Name, Seconds, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

/// What the arena puts in place of a game's character: its size, its speeds and timed abilities.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct BodyDef {
    /// In metres.
    pub(crate) radius: Positive,
    /// In metres.
    pub(crate) height: Positive,
    /// The vital `health`. The body dies when it runs out.
    pub(crate) health: Positive,
    /// Other vitals, which start full.
    pub(crate) vitals: Entries<NonNegative>,
    /// How much of each vital comes back in a second.
    pub(crate) regenerate: Entries<NonNegative>,
    /// Named numbers for gates and scorers.
    pub(crate) attributes: Entries<f32>,
    /// Tags that it starts with.
    pub(crate) tags: OneOrMany<Tag>,
    /// A player's pace, in metres a second. An agent's is in its archetype's `movement`.
    pub(crate) walk: Positive,
    /// A player's pace, in metres a second.
    pub(crate) run: Positive,
    /// A player's pace, in metres a second.
    pub(crate) sprint: Positive,
    /// In degrees a second.
    pub(crate) turn_rate: Positive,
    /// Multiplies the threat that it causes.
    pub(crate) threat_factor: NonNegative,
    /// What it can do, by name.
    pub(crate) abilities: Entries<AbilityDef>,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            radius: Positive::new(0.4),
            height: Positive::new(1.8),
            health: Positive::new(100.0),
            vitals: Entries::default(),
            regenerate: Entries::default(),
            attributes: Entries::default(),
            tags: OneOrMany::default(),
            walk: Positive::new(1.6),
            run: Positive::new(4.5),
            sprint: Positive::new(6.5),
            turn_rate: Positive::new(540.0),
            threat_factor: NonNegative::new(1.0),
            abilities: Entries::default(),
        }
    }
}

impl BodyDef {
    pub(crate) const HEALTH: &str = "health";

    pub(crate) fn actor(&self, name: &Name, health: &Name) -> Actor {
        let full = self.health.get();
        let mut actor = Actor::new(name)
            .with_size(self.radius.get(), self.height.get())
            .with_vital(health, full, full);
        for (vital, max) in self.vitals.iter() {
            actor = actor.with_vital(vital.get(), max.get(), max.get());
        }
        for (attribute, value) in self.attributes.iter() {
            actor = actor.with_attribute(attribute.get(), *value);
        }
        self.tags.iter().fold(actor, Actor::with_tag)
    }

    pub(crate) fn speed(&self, gait: Gait) -> f32 {
        match gait {
            Gait::Idle => 0.0,
            Gait::Walk => self.walk.get(),
            Gait::Sprint => self.sprint.get(),
            _ => self.run.get(),
        }
    }

    /// Its abilities as the world is told of them, in the file's order.
    pub(crate) fn listed_abilities(&self) -> impl Iterator<Item = BodyAbility> {
        self.abilities.iter().map(|(name, def)| {
            def.activation_tags
                .iter()
                .fold(BodyAbility::new(name.get()), BodyAbility::with_tag)
        })
    }
}

/// Reports what is wrong with the `body` documents.
pub fn check_bodies(documents: &Documents, diagnostics: &mut Diagnostics) {
    for document in documents.of_kind("body") {
        document.body().read::<BodyDef>(diagnostics);
    }
}

/// A timed ability: a wind-up, then its effects, then the window `recovery`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct AbilityDef {
    /// Seconds until it takes effect.
    pub(crate) wind_up: Seconds,
    /// Seconds from its last effect until it ends.
    pub(crate) recovery: Seconds,
    /// How many times it takes effect.
    pub(crate) hits: u8,
    /// Seconds between those.
    pub(crate) hit_interval: Seconds,
    /// Damage of each hit.
    pub(crate) damage: NonNegative,
    /// Tags of the damage and of its telegraph, such as `damage.melee` or `attack.unblockable`.
    pub(crate) tags: OneOrMany<Tag>,
    /// Whom the damage may hurt.
    pub(crate) hurts: DamageFilter,
    /// How far it reaches, in metres between the bodies' edges. Walls stop it.
    pub(crate) reach: NonNegative,
    /// How far from the front it reaches, in degrees to each side.
    pub(crate) half_angle: NonNegative,
    /// Hit everyone in reach, not only the target.
    pub(crate) area: bool,
    /// Announce the wind-up of a blow to those that it threatens.
    pub(crate) telegraph: bool,
    /// Seconds for which a hit staggers its victim, or a parry the attacker.
    pub(crate) stagger: Seconds,
    /// Health given to the target. Agents that know of the healer gain that much threat.
    pub(crate) heal: NonNegative,
    /// Taunt the hostiles in reach for this many seconds.
    pub(crate) taunt: Option<Seconds>,
    /// Make a noise this loud.
    pub(crate) noise: Option<NonNegative>,
    /// Tags that the body gains for good.
    pub(crate) grants: OneOrMany<Tag>,
    /// While it runs, parry blows from within `half_angle` of the front, unless they are unblockable.
    pub(crate) parry: bool,
    /// Move this many metres away from the danger, and avoid all blows, while it runs.
    pub(crate) dodge: Option<NonNegative>,
    /// Vitals that it spends. The body refuses it when it has too little.
    pub(crate) costs: Entries<NonNegative>,
    /// Tags by which a reaction can ask for it.
    pub(crate) activation_tags: OneOrMany<Tag>,
}

impl Default for AbilityDef {
    fn default() -> Self {
        Self {
            wind_up: Seconds::ZERO,
            recovery: Seconds::ZERO,
            hits: 1,
            hit_interval: Seconds::new(0.4),
            damage: NonNegative::default(),
            tags: OneOrMany::default(),
            hurts: DamageFilter::Enemies,
            reach: NonNegative::new(1.6),
            half_angle: NonNegative::new(75.0),
            area: false,
            telegraph: true,
            stagger: Seconds::ZERO,
            heal: NonNegative::default(),
            taunt: None,
            noise: None,
            grants: OneOrMany::default(),
            parry: false,
            dodge: None,
            costs: Entries::default(),
            activation_tags: OneOrMany::default(),
        }
    }
}

impl AbilityDef {
    /// When the effect numbered `hit`, from 0, is due after the start.
    pub(crate) fn hit_time(&self, hit: u8) -> Seconds {
        self.wind_up + self.hit_interval.scaled(f32::from(hit))
    }

    pub(crate) fn duration(&self) -> Seconds {
        self.hit_time(self.hits.saturating_sub(1)) + self.recovery
    }

    pub(crate) fn is_unblockable(&self) -> bool {
        Tag::new(Tag::UNBLOCKABLE).is_among(&self.tags)
    }
}
