use super::{BodyDef, DeedDef};
use crate::expect::{NameMatch, Pattern};
use foeman::base::load::{
    Diagnostic, Diagnostics, Documents, NonNegative, OneOrMany, Positive, Spanned,
};
use foeman::{Gait, Name, Seconds, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// One step of what a scripted player does. Each begins when the one before is over.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StepDef {
    /// Stand for this many seconds.
    Wait(Seconds),
    /// Stand until this event happens.
    WaitFor(Pattern),
    /// Walk to a point.
    WalkTo(#[schemars(with = "[f32; 3]")] Vec3),
    /// Run to a point.
    RunTo(#[schemars(with = "[f32; 3]")] Vec3),
    /// Become this tall, in metres, as when crouching.
    SetHeight(Positive),
    /// Make a noise this loud.
    Noise(NonNegative),
    /// Use abilities on others.
    Fight(FightDef),
    /// Go from one random place to the next.
    Roam(RoamDef),
    /// Do what a cue can, such as open a door.
    Do(OneOrMany<Spanned<DeedDef>>),
    /// Start the plan again.
    Repeat,
}

/// Turn to someone, close in, use an ability, pause, and again.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct FightDef {
    /// The abilities to draw from. Repeat a name to make it likelier.
    pub(crate) with: OneOrMany<Spanned<Name>>,
    /// On the nearest of these. The default is the nearest hostile.
    pub(crate) on: Option<NameMatch>,
    /// Seconds from the end of one use to the start of the next, give or take a quarter.
    #[serde(default)]
    pub(crate) pause: Seconds,
    /// Stop after this many uses.
    pub(crate) times: Option<u32>,
    /// Stop after this long. With neither limit it stops when nobody is left.
    pub(crate) seconds: Option<Seconds>,
    /// Stay on the spot, and wait for them to come within reach.
    #[serde(default)]
    pub(crate) hold_ground: bool,
}

/// Wander over the largest connected piece of ground.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct RoamDef {
    /// The pace.
    pub(crate) gait: Gait,
    /// Stop after this long. The default is on reaching the first place.
    pub(crate) seconds: Option<Seconds>,
}

impl StepDef {
    pub(crate) fn deeds(&self) -> &[Spanned<DeedDef>] {
        match self {
            Self::Do(deeds) => deeds,
            _ => &[],
        }
    }

    pub(crate) fn check(
        &self,
        body: &BodyDef,
        actor_names: &[Name],
        documents: &Documents,
        diagnostics: &mut Diagnostics,
    ) {
        self.deeds()
            .iter()
            .for_each(|deed| deed.check(actor_names, documents, diagnostics));
        match self {
            Self::WaitFor(pattern) => pattern.check(actor_names, diagnostics),
            Self::Fight(fight) => {
                fight
                    .on
                    .iter()
                    .for_each(|names| names.check(actor_names, diagnostics));
                for name in fight
                    .with
                    .iter()
                    .filter(|name| body.abilities.get(name.as_str()).is_none())
                {
                    diagnostics.push(Diagnostic::unknown(
                        name.span(),
                        "ability",
                        name.as_str(),
                        body.abilities.names(),
                    ));
                }
            }
            _ => {}
        }
    }
}
