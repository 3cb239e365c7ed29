use std::{fmt, io};

/// 128 random bits in hexadecimal, which a server's printed address carries.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub const LENGTH: usize = 32;

    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// It takes the same time wherever the first wrong character is.
    pub fn is(&self, given: &[u8]) -> bool {
        let pairs = self.0.bytes().zip(given);
        given.len() == Self::LENGTH && pairs.fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
