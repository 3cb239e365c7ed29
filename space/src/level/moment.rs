use super::state::Changes;
use super::{Level, LevelState};
use foeman_store::{Fault, Stored, form};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::sync::Arc;

/// A level's obstacles and doors as they once stood, for work that spans ticks. Taking one copies a
/// pointer. It is saved as a [`LevelState`].
#[derive(Clone)]
pub struct Moment(Arc<Changes>);

impl Stored for Moment {
    type Form = form::LevelState;

    fn to_form(&self) -> Self::Form {
        self.0.state.to_form()
    }

    fn from_form(form: Self::Form) -> Result<Self, Fault> {
        let changes = Changes::from_state(Stored::from_form(form)?);
        Ok(Self(Arc::new(changes.map_err(Fault::damaged)?)))
    }
}

impl Level {
    /// Keeps the obstacles and doors as they stand now.
    pub fn moment(&self) -> Moment {
        Moment(Arc::clone(&self.changes))
    }

    /// This level as it was at `moment`, or `None` if it has not been touched since.
    pub fn as_it_was(&self, moment: &Moment) -> Option<Self> {
        (!Arc::ptr_eq(&self.changes, &moment.0)).then(|| Self {
            changes: Arc::clone(&moment.0),
            ..self.clone()
        })
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.state == other.0.state
    }
}

impl fmt::Debug for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.state.fmt(f)
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.state.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let changes = Changes::from_state(LevelState::deserialize(deserializer)?);
        Ok(Self(Arc::new(changes.map_err(de::Error::custom)?)))
    }
}
