//! The bytes between a game and the editor.
//!
//! The editor opens with [`MAGIC`], the newest version of recordings that it reads as four bytes,
//! and the secret. Then each message is its length as four bytes and its content: an order in JSON,
//! or a report in postcard. No browser can send that opening, so no web page can reach a game.

use std::io::{self, Read, Write};

pub const MAGIC: &[u8; 8] = b"FOEMANAT";
pub const SCHEME: &str = "foeman://";
pub const MAX_ORDER_BYTES: usize = 32 << 20;
pub const MAX_REPORT_BYTES: usize = 256 << 20;

pub fn write(out: &mut impl Write, content: &[u8]) -> io::Result<()> {
    let length = u32::try_from(content.len()).map_err(io::Error::other)?;
    out.write_all(&[&length.to_le_bytes(), content].concat())
}

pub fn read(input: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        let message = format!("a message is larger than {} MiB", limit >> 20);
        return Err(io::Error::other(message));
    }
    let mut content = Vec::new();
    match input.take(length as u64).read_to_end(&mut content)? == length {
        true => Ok(content),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
