//! What a call to react asks for, and why.

use crate::Denial;
use crate::scorers::multiply;
use crate::sets::Reaction;
use foeman_core::math::is_sane;
use foeman_core::{AbilityContext, ActorId, Name, Stimulus, Tag};
use foeman_store::stored_struct;
use std::borrow::Cow;

/// Which reactions to choose from.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ReactionChoice {
    category: Option<Tag>,
    links: Vec<(Name, f32)>,
}

stored_struct!(ReactionChoice as ReactionChoice { category, links });

impl ReactionChoice {
    /// Every reaction of the set in force.
    pub fn all() -> Self {
        Self::default()
    }

    /// Keeps those in this category or below it.
    pub fn in_category(mut self, category: impl Into<Tag>) -> Self {
        self.category = Some(category.into());
        self
    }

    /// Keeps only linked reactions, and links this one with a factor on its weight.
    pub fn with_link(mut self, id: impl Into<Name>, factor: f32) -> Self {
        self.links.push((id.into(), factor));
        self
    }

    /// The weight with which a reaction takes part, if it does.
    pub(super) fn weight_of(&self, reaction: &Reaction) -> Option<f32> {
        let link = self.links.iter().find(|(id, _)| *id == reaction.entry.id);
        let factor = link
            .map(|(_, factor)| *factor)
            .or(self.links.is_empty().then_some(1.0))?;
        (reaction.is_in(self.category.as_ref())).then(|| multiply(reaction.entry.weight, factor))
    }
}

/// What a reaction answers. It is what the stimulus gates see and what the ability is told.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// Nothing in particular. The target is the opponent.
    #[default]
    None,
    /// A stimulus. Its source is the target.
    Stimulus(&'a Stimulus),
    /// A context, which the gates read as a stimulus from its target with no time to impact.
    Context(&'a AbilityContext),
}

impl<'a> From<&'a Stimulus> for Cause<'a> {
    fn from(stimulus: &'a Stimulus) -> Self {
        Self::Stimulus(stimulus)
    }
}

impl<'a> From<&'a AbilityContext> for Cause<'a> {
    fn from(context: &'a AbilityContext) -> Self {
        Self::Context(context)
    }
}

impl<'a> Cause<'a> {
    pub(super) fn source(self) -> Option<ActorId> {
        match self {
            Self::None => None,
            Self::Stimulus(stimulus) => stimulus.source,
            Self::Context(context) => context.target,
        }
    }

    pub(super) fn tag(self) -> Option<&'a Tag> {
        match self {
            Self::None => None,
            Self::Stimulus(stimulus) => Some(&stimulus.tag),
            Self::Context(context) => context.event_tag.as_ref(),
        }
    }

    pub(super) fn stimulus(self, blank: &'a Stimulus) -> Cow<'a, Stimulus> {
        match self {
            Self::None => Cow::Borrowed(blank),
            Self::Stimulus(stimulus) => Cow::Borrowed(stimulus),
            Self::Context(context) => {
                let mut stimulus = Stimulus::new(self.tag().unwrap_or(&blank.tag));
                (stimulus.source, stimulus.origin) = (context.target, context.point);
                (stimulus.direction, stimulus.magnitude) = (context.direction, context.magnitude);
                stimulus.context_tags.clone_from(&context.context_tags);
                Cow::Owned(stimulus)
            }
        }
    }

    pub(super) fn context(self, opponent: Option<ActorId>) -> AbilityContext {
        match self {
            Self::None => AbilityContext::aimed_at(opponent),
            Self::Stimulus(stimulus) => {
                let mut context = AbilityContext::aimed_at(stimulus.source);
                (context.event_tag, context.point) = (Some(stimulus.tag.clone()), stimulus.origin);
                (context.direction, context.magnitude) = (stimulus.direction, stimulus.magnitude);
                context.context_tags.clone_from(&stimulus.context_tags);
                context
            }
            Self::Context(given) => {
                let mut context = given.clone();
                context.target = context.target.or(opponent);
                context
            }
        }
    }
}

pub(super) fn check_context(context: &AbilityContext) -> Result<(), Denial> {
    let mut vectors = context.direction.into_iter().chain(context.point);
    if context.magnitude.is_finite() && vectors.all(is_sane) {
        Ok(())
    } else {
        Err(Denial::BadContext)
    }
}
