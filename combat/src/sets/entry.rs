//! What actions and reactions have in common.

use super::CooldownDef;
use crate::Scorers;
use crate::gates::Gates;
use foeman_core::{Ability, AbilityContext, AbilityRequest, Channels, Name, Seconds, Tag};
use std::sync::Arc;

/// Whose tags a condition reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Agent,
    Target,
    World,
}

#[derive(Debug)]
pub(crate) struct TagCondition {
    pub side: Side,
    pub tag: Tag,
    /// Otherwise it blocks.
    pub required: bool,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub id: Name,
    pub enabled: bool,
    pub ability: Ability,
    pub takes: Channels,
    pub timeout: Option<Seconds>,
    pub adds_tags: Arc<[Tag]>,
    pub tag_conditions: Vec<TagCondition>,
    pub weight: f32,
    pub gates: Gates,
    pub scorers: Scorers,
    pub cooldown: CooldownDef,
    pub magnitude: f32,
    pub context_tags: Vec<Tag>,
}

impl Entry {
    pub fn add_tag_conditions(&mut self, side: Side, required: &[Tag], blocking: &[Tag]) {
        for (tags, required) in [(required, true), (blocking, false)] {
            let condition = |tag: &Tag| TagCondition {
                side,
                tag: tag.clone(),
                required,
            };
            self.tag_conditions.extend(tags.iter().map(condition));
        }
    }

    /// What the body is asked for: the call's context, and what the entry adds to it.
    pub fn request(&self, mut context: AbilityContext) -> AbilityRequest {
        if context.magnitude == 0.0 {
            context.magnitude = self.magnitude;
        }
        context.context_tags.extend_from_slice(&self.context_tags);
        let mut request = AbilityRequest::new(self.ability.clone(), context);
        (request.takes, request.timeout) = (self.takes, self.timeout);
        request
    }
}

/// Declares an authored entry: the shared fields, and then its own.
macro_rules! entry_def {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        struct $name {
            /// When off, it never starts.
            #[serde(default = "crate::defaults::on")]
            enabled: bool,
            /// The name of the host's ability. By default the entry's id.
            ability: Option<Name>,
            /// Asks for whichever of the host's abilities carries this tag, in place of a name.
            ability_tag: Option<Spanned<Tag>>,
            /// The channels that it takes from the tree while it runs.
            #[serde(default)]
            takes: foeman_core::Channels,
            /// The longest that it may run. Without one, only the host's answer is limited, to 10 s.
            timeout: Option<Spanned<foeman_core::Seconds>>,
            /// Tags that the agent has while it runs.
            #[serde(default)]
            adds_tags: OneOrMany<Tag>,
            /// Tags that the agent must all have.
            #[serde(default)]
            requires: OneOrMany<Tag>,
            /// Tags that the agent must not have.
            #[serde(default)]
            blocked_by: OneOrMany<Tag>,
            /// What the scorers multiply. An entry that scores 0 is never chosen.
            #[serde(default = "crate::defaults::weight")]
            weight: foeman_core::load::NonNegative,
            /// Conditions that must all pass, tried in order.
            #[serde(default)]
            gates: OneOrMany<crate::GateDef>,
            /// Factors on the weight.
            #[serde(default)]
            scorers: OneOrMany<crate::ScorerDef>,
            /// A duration in seconds, or the full settings.
            cooldown: Option<MapOr<super::CooldownDef, foeman_core::Seconds>>,
            /// The magnitude that the ability is given, unless the call or stimulus has one.
            #[serde(default)]
            magnitude: f32,
            /// Tags that are added to the ability's context.
            #[serde(default)]
            context_tags: OneOrMany<Tag>,
            $($(#[$field_doc])* $field: $type,)*
        }

        impl $name {
            fn entry(&self, id: &Name, registry: &CombatRegistry, diagnostics: &mut Diagnostics) -> Entry {
                use foeman_core::Ability;
                if let (Some(_), Some(tag)) = (&self.ability, &self.ability_tag) {
                    diagnostics.error(tag.span(), "give `ability` or `ability_tag`, not both");
                }
                if let Some(timeout) = self.timeout.as_ref().filter(|timeout| timeout.is_zero()) {
                    diagnostics.error(timeout.span(), "a timeout must be above 0; leave it out to have none");
                }
                let mut entry = Entry {
                    id: id.clone(),
                    enabled: self.enabled,
                    ability: match &self.ability_tag {
                        Some(tag) => Ability::Tagged(tag.get().clone()),
                        None => Ability::Named(self.ability.as_ref().unwrap_or(id).clone()),
                    },
                    takes: self.takes,
                    timeout: self.timeout.as_deref().copied(),
                    adds_tags: self.adds_tags[..].into(),
                    tag_conditions: Vec::new(),
                    weight: self.weight.get(),
                    gates: registry.gates.compile(&self.gates, diagnostics),
                    scorers: registry.scorers.compile(&self.scorers, diagnostics),
                    cooldown: match self.cooldown {
                        Some(MapOr::Map(cooldown)) => cooldown,
                        Some(MapOr::Other(duration)) => super::CooldownDef { duration, ..Default::default() },
                        None => Default::default(),
                    },
                    magnitude: self.magnitude,
                    context_tags: self.context_tags.to_vec(),
                };
                entry.add_tag_conditions(super::Side::Agent, &self.requires, &self.blocked_by);
                entry
            }
        }
    };
}
pub(super) use entry_def;
