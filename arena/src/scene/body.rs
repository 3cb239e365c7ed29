use super::AbilityDef;
use foeman::base::load::{Diagnostics, Documents, Entries, NonNegative, OneOrMany, Positive};
use foeman::{Actor, BodyAbility, Gait, Name, Tag};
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
    /// Its height while it has the tag `state.crouching`. The default is half of `height`.
    crouch_height: Option<Positive>,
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
            crouch_height: None,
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

    pub(crate) fn crouch_height(&self) -> f32 {
        self.crouch_height
            .map_or(0.5 * self.height.get(), Positive::get)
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
        if let Some(body) = document.body().read::<BodyDef>(diagnostics) {
            body.abilities
                .iter()
                .for_each(|(_, ability)| ability.check(&body, diagnostics));
        }
    }
}
