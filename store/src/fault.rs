/// Why bytes could not be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// They do not begin as this kind of file does.
    #[error("this is not {0}")]
    WrongKind(&'static str),
    /// The container's version is 0, or is from a later release.
    #[error("it is of version {0}")]
    Version(u32),
    /// A section that cannot be done without is from a later release.
    #[error("its section `{0}` is of version {1}, which needs a later release")]
    NewerSection(String, u16),
    /// They end too soon.
    #[error("it is cut off")]
    CutOff,
    /// A checksum is wrong, or the parts do not fit together.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A value could not be encoded, or there is too much.
    #[error("it cannot be stored: {0}")]
    Unstorable(String),
}

impl Fault {
    /// [`Fault::Damaged`], from any cause.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// [`Fault::Unstorable`], from any cause.
    pub fn unstorable(cause: impl ToString) -> Self {
        Self::Unstorable(cause.to_string())
    }
}
