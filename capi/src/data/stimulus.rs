use crate::prelude::*;
use foeman::{AbilityContext, EndReason, Stimulus};

/// Something that an agent may react to: a wind-up, a hit, a grenade.
#[repr(C)]
pub struct FoemanStimulus {
    pub size: usize,
    /// What it is, such as "stimulus.attack_telegraphed".
    pub tag: *const c_char,
    pub source: FoemanActorId,
    /// Where it comes from, or null.
    pub origin: *const FoemanVec3,
    /// From the receiver towards the danger, or null.
    pub direction: *const FoemanVec3,
    /// The damage of a hit, or the charge of a wind-up from 0 to 1.
    pub magnitude: f32,
    pub time_to_impact: f64,
    /// More about it, such as "attack.unblockable".
    pub context_tags: *const *const c_char,
    pub context_tag_count: usize,
    /// The tags of the noticing filters that do not apply to it.
    pub bypass: *const *const c_char,
    pub bypass_count: usize,
}

impl FoemanStimulus {
    pub(crate) unsafe fn read(given: *const Self) -> Result<Stimulus> {
        let given = sized(given, "stimulus")?;
        let mut stimulus = Stimulus::new(read_tag(given.tag, "stimulus.tag")?)
            .with_magnitude(given.magnitude)
            .with_time_to_impact(duration(given.time_to_impact, "time_to_impact")?);
        stimulus.source = optional_actor(given.source)?;
        (stimulus.origin, stimulus.direction) = (
            optional_vector(given.origin),
            optional_vector(given.direction),
        );
        stimulus.context_tags =
            read_tags(given.context_tags, given.context_tag_count, "context_tags")?;
        stimulus.bypass = read_tags(given.bypass, given.bypass_count, "bypass")?;
        Ok(stimulus)
    }

    pub(crate) fn of(stimulus: &Stimulus, frame: Frame, store: &Store) -> Self {
        Self {
            size: size_of::<Self>(),
            tag: store.tag(Some(&stimulus.tag)),
            source: actor_bits(stimulus.source),
            origin: store.optional(stimulus.origin.map(|origin| frame.point_to_host(origin))),
            direction: store.optional(
                stimulus
                    .direction
                    .map(|direction| frame.direction_to_host(direction)),
            ),
            magnitude: stimulus.magnitude,
            time_to_impact: stimulus.time_to_impact.as_f64(),
            context_tags: store.tags(&stimulus.context_tags),
            context_tag_count: stimulus.context_tags.len(),
            bypass: store.tags(&stimulus.bypass),
            bypass_count: stimulus.bypass.len(),
        }
    }
}

/// What an ability is told as it starts.
#[repr(C)]
pub struct FoemanAbilityContext {
    pub size: usize,
    /// Whom it is aimed at.
    pub target: FoemanActorId,
    /// Another actor that it concerns, such as a door or a projectile.
    pub object: FoemanActorId,
    pub magnitude: f32,
    /// The tag of the stimulus that caused it, or null.
    pub event_tag: *const c_char,
    pub context_tags: *const *const c_char,
    pub context_tag_count: usize,
    /// Such as where a blow comes from, or null.
    pub direction: *const FoemanVec3,
    /// A point that goes with it, or null.
    pub point: *const FoemanVec3,
    /// From centre to centre, if there is a target. Foeman fills in this and the rest.
    pub target_distance: f32,
    /// A unit vector towards the target, or zero.
    pub target_direction: FoemanVec3,
    pub agent_tags: *const *const c_char,
    pub agent_tag_count: usize,
    pub target_tags: *const *const c_char,
    pub target_tag_count: usize,
}

impl FoemanAbilityContext {
    pub(crate) unsafe fn read(given: *const Self) -> Result<Option<AbilityContext>> {
        let Some(given) = optional_sized(given, "context")? else {
            return Ok(None);
        };
        let mut context = AbilityContext::aimed_at(optional_actor(given.target)?);
        (context.object, context.magnitude) = (optional_actor(given.object)?, given.magnitude);
        context.event_tag = optional_tag(given.event_tag, "event_tag")?;
        context.context_tags =
            read_tags(given.context_tags, given.context_tag_count, "context_tags")?;
        (context.direction, context.point) = (
            optional_vector(given.direction),
            optional_vector(given.point),
        );
        Ok(Some(context))
    }

    pub(crate) fn of(context: &AbilityContext, store: &Store) -> Self {
        Self {
            size: size_of::<Self>(),
            target: actor_bits(context.target),
            object: actor_bits(context.object),
            magnitude: context.magnitude,
            event_tag: store.tag(context.event_tag.as_ref()),
            context_tags: store.tags(&context.context_tags),
            context_tag_count: context.context_tags.len(),
            direction: store.optional(context.direction),
            point: store.optional(context.point),
            target_distance: context.target_distance.unwrap_or_default(),
            target_direction: context.target_direction.unwrap_or_default().into(),
            agent_tags: store.tags(&context.agent_tags),
            agent_tag_count: context.agent_tags.len(),
            target_tags: store.tags(&context.target_tags),
            target_tag_count: context.target_tags.len(),
        }
    }
}

/// Why a command, an action or a reaction ended.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum FoemanEndReason {
    Completed = 0,
    /// By a higher rank, a stagger, a change of set or death.
    Interrupted = 1,
    /// Its branch was aborted, or the game stopped it.
    Cancelled = 2,
    /// It was not answered, made no progress, or ran past its time limit.
    TimedOut = 3,
}

impl From<EndReason> for FoemanEndReason {
    fn from(reason: EndReason) -> Self {
        match reason {
            EndReason::Completed => Self::Completed,
            EndReason::Cancelled => Self::Cancelled,
            EndReason::TimedOut => Self::TimedOut,
            _ => Self::Interrupted,
        }
    }
}
