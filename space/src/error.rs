use std::fmt;
use std::path::Path;

/// Why a level could not be loaded, baked or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    file: Option<String>,
    line: Option<u32>,
    cause: String,
}

impl LevelError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn at_line(self, line: impl Into<Option<u32>>) -> Self {
        let line = line.into();
        Self { line, ..self }
    }

    /// Names the file, unless a step nearer to the cause already has.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.display().to_string());
        self
    }

    pub(crate) fn of_chunk(self, name: &foeman_core::Name) -> Self {
        Self {
            cause: format!("in the chunk `{name}`: {}", self.cause),
            ..self
        }
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for LevelError {}

/// Returns a [`LevelError`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::LevelError::new(format_args!($($cause)*)))
    };
}
pub(crate) use refuse;
