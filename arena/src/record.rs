use foeman::{Event, EventInfo, Field, GameTime, Name};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

/// What the arena itself reports, beside the world's events.
pub(crate) const ARENA_EVENTS: &[EventInfo] = &[
    EventInfo::new("noise_made", "A noise was made.", &["position", "loudness"]),
    EventInfo::new(
        "player_ability",
        "A player began an ability.",
        &["ability", "target"],
    ),
    EventInfo::new(
        "telegraphed",
        "A wind-up was announced to its target.",
        &["ability", "target", "angle", "unblockable"],
    ),
    EventInfo::new(
        "hit",
        "A blow landed. `health` is what the target has left.",
        &["ability", "target", "damage", "health"],
    ),
    EventInfo::new(
        "missed",
        "A blow found nobody in reach.",
        &["ability", "target"],
    ),
    EventInfo::new(
        "parried",
        "The agent parried a blow that came from `angle` degrees off its front.",
        &["ability", "attacker", "angle"],
    ),
    EventInfo::new(
        "dodged",
        "The agent dodged a blow.",
        &["ability", "attacker"],
    ),
    EventInfo::new(
        "healed",
        "The agent healed the target.",
        &["ability", "target", "amount", "health"],
    ),
    EventInfo::new(
        "taunted",
        "The agent taunted the hostiles in reach.",
        &["ability"],
    ),
    EventInfo::new(
        "announced",
        "An ability was announced to the agents nearby.",
        &["ability", "tag"],
    ),
    EventInfo::new(
        "landed",
        "The agent's charge came to rest.",
        &["ability", "position"],
    ),
    EventInfo::new(
        "exploded",
        "The agent's charge went off.",
        &["ability", "position"],
    ),
    EventInfo::new(
        "call_refused",
        "The fight did not allow a cue's `call` for the agent just then.",
        &["cause"],
    ),
    EventInfo::new("note", "The script said something.", &["text"]),
];

/// Every event that a scene can raise or expect: the world's, then the arena's own.
pub fn event_catalog() -> impl Iterator<Item = &'static EventInfo> + Clone {
    Event::CATALOG.iter().chain(ARENA_EVENTS)
}

/// One line of a scene's log: an event with names in place of ids. It serialises as one flat map.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    time: GameTime,
    event: &'static str,
    /// `agent` first, if there is one.
    fields: Vec<(&'static str, Value)>,
    /// It is a key's change to a name, such as an enum's value.
    pub(crate) is_state: bool,
}

impl Record {
    pub(crate) fn new(time: GameTime, event: &'static str, agent: Option<&Name>) -> Self {
        let fields = agent.iter().map(|name| ("agent", json!(name))).collect();
        Self {
            time,
            event,
            fields,
            is_state: false,
        }
    }

    pub(crate) fn with<'a>(mut self, name: &'static str, field: impl Into<Field<'a>>) -> Self {
        self.fields.push((name, field.into().to_json(&|_| None)));
        self
    }

    /// An event of a world, with the names that `name_of` gives its actors.
    pub fn of(event: &Event, name_of: &dyn Fn(foeman::ActorId) -> Option<Name>) -> Self {
        let agent = event.agent().and_then(name_of);
        let mut record = Self::new(event.time(), event.name(), agent.as_ref());
        event
            .kind()
            .for_each_field(|name, field| record.fields.push((name, field.to_json(name_of))));
        // A run keeps every record.
        record.fields.shrink_to_fit();
        record.is_state = matches!(
            event.kind(),
            foeman::EventKind::KeyChanged {
                value: foeman::Value::Name(_),
                ..
            }
        );
        record
    }

    /// Seconds since the scene began, to the millisecond.
    pub fn time(&self) -> f64 {
        (self.time.as_f64() * 1000.0).round() / 1000.0
    }

    /// The event's name, such as `ability_started`.
    pub fn event(&self) -> &'static str {
        self.event
    }

    /// The name of the actor that it is about.
    pub fn agent(&self) -> Option<&str> {
        self.field("agent").as_str()
    }

    /// Its fields besides `agent`, in words.
    pub(crate) fn details(&self) -> String {
        let shown = self
            .fields
            .iter()
            .filter(|(name, value)| *name != "agent" && !value.is_null());
        let words = shown.map(|(name, value)| match value.as_str() {
            Some(text) => format!("{name} {text}"),
            None => format!("{name} {value}"),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    /// A field's value, or null.
    pub fn field(&self, name: &str) -> &Value {
        let found = self.fields.iter().find(|(field, _)| *field == name);
        found.map_or(&Value::Null, |(_, value)| value)
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("time", &self.time())?;
        map.serialize_entry("event", self.event)?;
        for (name, value) in &self.fields {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

/// Writes the time, the agent, the event and its fields on one line.
impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let agent = self.agent().unwrap_or("-").escape_debug();
        write!(f, "{:7.2}  {agent} {}", self.time(), self.event)?;
        let shown = self
            .fields
            .iter()
            .filter(|(name, value)| *name != "agent" && !value.is_null());
        shown
            .into_iter()
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}
