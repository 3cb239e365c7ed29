//! The GLB container, and buffers.

use super::document::Buffer;
use crate::LevelError;
use crate::error::refuse;
use crate::import::read_file;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use foeman_core::load::resolve_path;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::path::Path;

/// The JSON, and the binary chunk, which is empty unless the file is a GLB that has one. The
/// crate's `Glb` would refuse a stray byte or an unknown chunk after the JSON.
pub fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), LevelError> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, &[]));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let (Some(length), Some(json)) = (word(8), chunk(12)) else {
        refuse!("the GLB is cut off after {} bytes", bytes.len());
    };
    if bytes.len() < length {
        refuse!(
            "the GLB is cut off: it has {} of its {length} bytes",
            bytes.len()
        );
    }
    let binary = chunk(20 + json.len()).unwrap_or_default();
    // The padding is bytes, and no part of the text.
    Ok((json.strip_suffix(b"  ").unwrap_or(json), binary))
}

pub fn load<'a>(
    buffer: &Buffer,
    binary: &'a [u8],
    folder: Option<&Path>,
) -> Result<Cow<'a, [u8]>, LevelError> {
    let Some(uri) = &buffer.uri else {
        return Ok(binary.into());
    };
    if uri.starts_with("data:") {
        let decoded = uri
            .split_once(";base64,")
            .and_then(|(_, text)| STANDARD.decode(text).ok());
        return decoded
            .map(Cow::from)
            .ok_or_else(|| LevelError::new("an embedded buffer is not valid base64"));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let Some(folder) = folder.filter(|_| !name.contains(':') && !name.starts_with(['/', '\\']))
    else {
        refuse!("the buffer {name:?} is neither embedded nor named by a path from the glTF file");
    };
    let path = resolve_path(folder, &*name);
    if !path.is_file() {
        refuse!("its buffer {} is missing", path.display());
    }
    Ok(read_file(&path)?.into())
}
