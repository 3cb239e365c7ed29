use foeman_store::{Fault, Stored, stored_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An actor's side: a number from 0 to 254, or none.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "Option<u8>", into = "Option<u8>")]
#[schemars(inline)]
pub struct Team(u8);

impl Stored for Team {
    type Form = Option<u8>;

    fn to_form(&self) -> Self::Form {
        self.number()
    }

    fn from_form(number: Self::Form) -> Result<Self, Fault> {
        number.try_into().map_err(Fault::damaged)
    }
}

impl Team {
    /// No side: neutral towards everyone.
    pub const NONE: Self = Self(u8::MAX);
    /// Team 0.
    pub const PLAYERS: Self = Self(0);
    /// Team 1.
    pub const ENEMIES: Self = Self(1);

    /// The team with this number; 255 is [`Team::NONE`].
    #[inline]
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The team's number, if it is a team.
    #[inline]
    pub fn number(self) -> Option<u8> {
        (self != Self::NONE).then_some(self.0)
    }

    /// How members of the two teams regard each other.
    #[inline]
    pub fn attitude(self, other: Self) -> Attitude {
        if self == Self::NONE || other == Self::NONE {
            Attitude::Neutral
        } else if self == other {
            Attitude::Friendly
        } else {
            Attitude::Hostile
        }
    }
}

impl Default for Team {
    fn default() -> Self {
        Self::NONE
    }
}

impl TryFrom<Option<u8>> for Team {
    type Error = &'static str;

    fn try_from(number: Option<u8>) -> Result<Self, Self::Error> {
        match number {
            Some(u8::MAX) => Err("a team is a number from 0 to 254, or `null` for none"),
            number => Ok(number.map_or(Self::NONE, Self)),
        }
    }
}

impl From<Team> for Option<u8> {
    fn from(team: Team) -> Self {
        team.number()
    }
}

/// How two actors regard each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attitude {
    /// On the same team.
    Friendly,
    /// One of the two has no team.
    Neutral,
    /// On different teams.
    Hostile,
}

stored_enum!(Attitude as Attitude { Friendly, Neutral, Hostile });

/// Whom an attack may hurt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DamageFilter {
    /// Everyone.
    Anyone,
    /// Hostile and neutral actors.
    #[default]
    Enemies,
    /// Friendly actors only.
    Friends,
    /// Neutral actors only.
    Neutrals,
}

impl DamageFilter {
    /// Whether a member of `attacker` may hurt a member of `victim`.
    pub fn allows(self, attacker: Team, victim: Team) -> bool {
        let attitude = attacker.attitude(victim);
        match self {
            Self::Anyone => true,
            Self::Enemies => attitude != Attitude::Friendly,
            Self::Friends => attitude == Attitude::Friendly,
            Self::Neutrals => attitude == Attitude::Neutral,
        }
    }
}
