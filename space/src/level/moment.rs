use super::state::Changes;
use super::{Level, LevelState};
use crate::LevelError;
use foeman_store::{Fault, Stored, form};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A level as it once stood, for work that spans ticks. Taking one copies a pointer. It is saved as
/// a [`LevelState`].
#[derive(Clone)]
pub struct Moment(Kept);

#[derive(Clone)]
enum Kept {
    Taken(Arc<Changes>),
    /// Its meshes are made when a level first asks for them, unless it does not fit that level.
    Saved(Arc<(LevelState, OnceLock<Option<Arc<Changes>>>)>),
}

impl Moment {
    fn saved(state: LevelState) -> Result<Self, LevelError> {
        state.check()?;
        Ok(Self(Kept::Saved(Arc::new((state, OnceLock::new())))))
    }

    fn state(&self) -> &LevelState {
        match &self.0 {
            Kept::Taken(changes) => &changes.state,
            Kept::Saved(saved) => &saved.0,
        }
    }
}

impl Stored for Moment {
    type Form = form::LevelState;

    fn to_form(&self) -> Self::Form {
        self.state().to_form()
    }

    fn from_form(form: Self::Form) -> Result<Self, Fault> {
        Self::saved(Stored::from_form(form)?).map_err(Fault::damaged)
    }
}

impl Level {
    /// Keeps the level as it stands now.
    pub fn moment(&self) -> Moment {
        Moment(Kept::Taken(Arc::clone(&self.changes)))
    }

    /// This level as it was at `moment`, or `None` if it has not been touched since.
    pub fn as_it_was(&self, moment: &Moment) -> Option<Self> {
        let changes = match &moment.0 {
            Kept::Taken(changes) => changes,
            Kept::Saved(saved) => saved
                .1
                .get_or_init(|| self.changes_for(&saved.0).ok())
                .as_ref()?,
        };
        (!Arc::ptr_eq(&self.changes, changes)).then(|| Self {
            changes: Arc::clone(changes),
            ..self.clone()
        })
    }
}

impl Stored for Level {
    type Form = (form::Bytes, form::LevelState);

    fn to_form(&self) -> Self::Form {
        (self.first_baked().into(), self.state().to_form())
    }

    fn from_form((bytes, state): Self::Form) -> Result<Self, Fault> {
        let mut level = Self::from_baked(&bytes).map_err(Fault::damaged)?;
        level
            .restore(Stored::from_form(state)?)
            .map_err(Fault::damaged)?;
        Ok(level)
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.state(), other.state()) || self.state() == other.state()
    }
}

impl fmt::Debug for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.state().fmt(f)
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::saved(LevelState::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
