use crate::Name;
use foeman_store::{stored_newtype, stored_struct};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::borrow::Cow;
use std::fmt;

/// A dotted name such as `damage.melee`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Tag(Name);

stored_newtype!(Tag as String);

/// Text that is not a dotted name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a tag: write words joined by single dots, such as `damage.melee`")]
pub struct TagError(String);

impl Tag {
    /// While an agent has this tag, none of its actions may start.
    pub const ACTION_BLOCKED: &str = "action.blocked";
    /// While an agent has this tag, none of its reactions may start.
    pub const REACTION_BLOCKED: &str = "reaction.blocked";
    /// By convention, held by an agent while it reacts.
    pub const REACTION_ACTIVE: &str = "state.reaction_active";
    /// By convention, held by an actor that damage cannot hurt.
    pub const INVULNERABLE: &str = "state.invulnerable";
    /// The stimulus of a wind-up.
    pub const ATTACK_TELEGRAPHED: &str = "stimulus.attack_telegraphed";
    /// The stimulus of a hit that landed.
    pub const DAMAGE: &str = "stimulus.damage";
    /// Marks an attack that cannot be parried.
    pub const UNBLOCKABLE: &str = "attack.unblockable";

    /// Allocates, so make a tag once and clone it. Use [`Tag::parse`] for text that a person typed.
    pub fn new(text: &str) -> Self {
        Self(Name::new(text))
    }

    /// Like [`Tag::new`], but refuses empty parts, commas and white space.
    pub fn parse(text: &str) -> Result<Self, TagError> {
        let is_word = |part: &str| {
            !part.is_empty() && !part.contains(|c: char| c.is_whitespace() || c == ',')
        };
        if text.split('.').all(is_word) {
            Ok(Self::new(text))
        } else {
            Err(TagError(text.to_owned()))
        }
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The tag as a name.
    pub fn name(&self) -> &Name {
        &self.0
    }

    /// Whether this is `asked` or lies below it: `a.b.c` matches `a.b`, and `a.bc` does not.
    #[inline]
    pub fn matches(&self, asked: &Tag) -> bool {
        match self.as_str().as_bytes().get(asked.as_str().len()) {
            None => self == asked,
            Some(b'.') => self.as_str().starts_with(asked.as_str()),
            Some(_) => false,
        }
    }

    /// Whether any of `tags` matches this one.
    #[inline]
    pub fn is_among(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| tag.matches(self))
    }
}

impl From<&str> for Tag {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&Tag> for Tag {
    fn from(tag: &Tag) -> Self {
        tag.clone()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<'de> Deserialize<'de> for Tag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Name::deserialize(deserializer).map(Self);
        }
        Self::parse(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for Tag {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Tag".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": "string", "x-kind": "tag" })
    }
}

/// Tags with a count each: a tag that was added twice stays until it is removed twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TagSet {
    /// In the order first added. No count is zero.
    counts: Vec<(Tag, u32)>,
}

stored_struct!(TagSet as TagSet { counts });

impl TagSet {
    /// Adds one to the tag's count.
    pub fn add(&mut self, tag: impl Into<Tag>) {
        let tag = tag.into();
        match self.counts.iter_mut().find(|(held, _)| *held == tag) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => self.counts.push((tag, 1)),
        }
    }

    /// Takes one from the count of exactly this tag, and says whether it was there.
    pub fn remove(&mut self, tag: &Tag) -> bool {
        let Some(index) = self.counts.iter().position(|(held, _)| held == tag) else {
            return false;
        };
        match &mut self.counts[index].1 {
            0 | 1 => drop(self.counts.remove(index)),
            count => *count -= 1,
        }
        true
    }

    /// Whether the set holds `asked` or a tag below it.
    #[inline]
    pub fn has(&self, asked: &Tag) -> bool {
        self.iter().any(|tag| tag.matches(asked))
    }

    /// Whether the set has each of `asked`.
    pub fn has_all(&self, asked: &[Tag]) -> bool {
        asked.iter().all(|tag| self.has(tag))
    }

    /// Whether the set has one of `asked`.
    pub fn has_any(&self, asked: &[Tag]) -> bool {
        asked.iter().any(|tag| self.has(tag))
    }

    /// How many times exactly this tag is held.
    pub fn count(&self, tag: &Tag) -> u32 {
        let entry = self.counts.iter().find(|(held, _)| held == tag);
        entry.map_or(0, |(_, count)| *count)
    }

    /// Each tag once, in the order first added.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Tag> {
        self.counts.iter().map(|(tag, _)| tag)
    }

    /// Whether there is no tag.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

impl<T: Into<Tag>> FromIterator<T> for TagSet {
    fn from_iter<I: IntoIterator<Item = T>>(tags: I) -> Self {
        let mut set = Self::default();
        tags.into_iter().for_each(|tag| set.add(tag));
        set
    }
}
