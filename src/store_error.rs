use foeman_store::{Fault, Kind};

/// Why stored bytes could not be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// They do not begin as this kind of data does.
    #[error("this is not {0}")]
    WrongKind(&'static str),
    /// A later release wrote them.
    #[error("it is in format {0}, and this release reads up to format {newest}", newest = Kind::SAVE.version)]
    NewerFormat(u16),
    /// They end too soon.
    #[error("it is cut off")]
    CutOff,
    /// A checksum is wrong, or the parts do not fit together.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A snapshot was taken by another release, or with other assets. A saved game would load.
    #[error("the snapshot was taken by another release or with other assets")]
    Foreign,
    /// A node's state could not be serialised, or there is over 512 MiB to store.
    #[error("it cannot be stored: {0}")]
    Unstorable(String),
    /// A later release wrote a part of them that this one can neither read nor do without.
    #[error("its section `{name}` is of version {version}, which needs a later release")]
    #[non_exhaustive]
    NewerSection {
        /// The section's name.
        name: String,
        /// Its version.
        version: u16,
    },
}

impl From<Fault> for crate::Error {
    fn from(fault: Fault) -> Self {
        Self::Store(match fault {
            Fault::WrongKind(what) => StoreError::WrongKind(what),
            Fault::Version(version) => match u16::try_from(version) {
                Ok(version @ 1..) => StoreError::NewerFormat(version),
                _ => StoreError::Damaged(format!("its version is {version}")),
            },
            Fault::NewerSection(name, version) => StoreError::NewerSection { name, version },
            Fault::CutOff => StoreError::CutOff,
            Fault::Damaged(cause) => StoreError::Damaged(cause),
            Fault::Unstorable(cause) => StoreError::Unstorable(cause),
        })
    }
}
