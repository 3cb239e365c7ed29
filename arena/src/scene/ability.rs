use super::BodyDef;
use foeman::base::load::{
    Diagnostic, Diagnostics, Entries, NonNegative, OneOrMany, Positive, Spanned,
};
use foeman::{DamageFilter, Name, Seconds, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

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
    /// Further windows by name, each with the seconds after the start at which it opens and closes.
    pub(crate) windows: Entries<Spanned<[Seconds; 2]>>,
    /// Metres that the body goes forward during the wind-up. It stops short of its target.
    pub(crate) lunge: NonNegative,
    /// Each hit launches this, and the damage is done where it arrives.
    pub(crate) projectile: Option<ProjectileDef>,
    /// Vitals that it gives back, as a reload does with `ammo`.
    pub(crate) restores: Entries<NonNegative>,
    /// Tags that the body has while it runs.
    pub(crate) holds_tags: OneOrMany<Tag>,
    /// A stimulus for the agents nearby as it starts, with the wind-up as its time to impact.
    pub(crate) announces: Option<AnnouncementDef>,
}

/// Something that flies. It goes straight, as far as `reach`, and hits the first wall or victim in its way.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct ProjectileDef {
    /// In metres a second.
    pub(crate) speed: Positive,
    /// It strays from its aim by up to this many degrees.
    #[serde(default)]
    pub(crate) spread: NonNegative,
    /// With this it is lobbed over everything, to where its target stood.
    pub(crate) blast: Option<BlastDef>,
}

/// An explosion, which hurts all in its radius that no wall shields. As it lands, it is the stimulus `stimulus.blast` for them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct BlastDef {
    /// In metres.
    pub(crate) radius: Positive,
    /// Seconds from landing until it goes off.
    #[serde(default)]
    pub(crate) fuse: Seconds,
    /// An influence layer that it stamps until then: 1 where it lies, and 0 at twice its radius.
    pub(crate) stamps: Option<Spanned<Name>>,
}

/// A stimulus that goes with an ability.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct AnnouncementDef {
    /// Its tag, such as `stimulus.heal`.
    pub(crate) tag: Tag,
    /// How far it carries, in metres. The default is 20.
    pub(crate) radius: Option<Positive>,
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
            windows: Entries::default(),
            lunge: NonNegative::default(),
            projectile: None,
            restores: Entries::default(),
            holds_tags: OneOrMany::default(),
            announces: None,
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

    pub(crate) fn blast(&self) -> Option<&BlastDef> {
        self.projectile.as_ref()?.blast.as_ref()
    }

    pub(super) fn check(&self, body: &BodyDef, diagnostics: &mut Diagnostics) {
        for (_, window) in self.windows.iter() {
            let [opens, closes] = **window;
            if opens >= closes || opens >= self.duration() {
                diagnostics.error(
                    window.span(),
                    "a window must open before it closes, and before the ability ends",
                );
            }
        }
        let vitals = || {
            body.vitals
                .names()
                .map(Name::as_str)
                .chain([BodyDef::HEALTH])
        };
        for (vital, _) in self
            .restores
            .iter()
            .filter(|(name, _)| vitals().all(|own| own != name.as_str()))
        {
            diagnostics.push(Diagnostic::unknown(
                vital.span(),
                "vital",
                vital.as_str(),
                vitals(),
            ));
        }
    }

    pub(crate) fn is_unblockable(&self) -> bool {
        Tag::new(Tag::UNBLOCKABLE).is_among(&self.tags)
    }
}
