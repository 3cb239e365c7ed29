//! The GLB container, buffers and accessors. Every offset is checked against the bytes at hand.

use super::item;
use super::schema::{Buffer, Document};
use crate::error::refuse;
use crate::import::read_file;
use crate::{Geometry, LevelError};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use foeman_core::load::resolve_path;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::path::Path;

/// The JSON, and the binary chunk, which is empty unless the file is a GLB that has one.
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
    Ok((json, chunk(20 + json.len()).unwrap_or_default()))
}

pub fn load_buffer<'a>(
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

type Reader = fn(&[u8]) -> f64;

/// The numbers of an accessor that has `width` in each element.
pub fn numbers(
    document: &Document,
    buffers: &[Cow<[u8]>],
    index: usize,
    width: usize,
) -> Result<Vec<f64>, LevelError> {
    let accessor = item(&document.accessors, index, "accessor")?;
    let shape = if width == 1 { "SCALAR" } else { "VEC3" };
    let (Some(view), None, true) = (
        accessor.buffer_view,
        accessor.sparse,
        accessor.shape == shape,
    ) else {
        refuse!("accessor {index} must be a {shape} that lies in a buffer and is not sparse");
    };
    let (size, full, read): (usize, f64, Reader) = match accessor.component_type {
        5120 => (1, 127.0, |b| f64::from(b[0] as i8)),
        5121 => (1, 255.0, |b| b[0].into()),
        5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
        5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
        5125 => (4, 1.0, |b| {
            u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()
        }),
        5126 => (4, 1.0, |b| {
            f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()
        }),
        other => refuse!("accessor {index} has the unknown component type {other}"),
    };
    let view = item(&document.buffer_views, view, "buffer view")?;
    let buffer = item(buffers, view.buffer, "buffer")?;
    let bytes = buffer
        .get(view.byte_offset..)
        .and_then(|bytes| bytes.get(accessor.byte_offset..view.byte_length));
    let stride = view.byte_stride.unwrap_or(0).max(size * width);
    let elements = bytes
        .unwrap_or_default()
        .chunks(stride)
        .take(accessor.count);
    // No primitive within the limits has more indices than this, nor more vertices.
    Geometry::check_size(elements.len() / 3, 0)?;
    let components = elements.flat_map(|element| element.chunks_exact(size).take(width));
    let divisor = if accessor.normalized { full } else { 1.0 };
    let numbers: Vec<f64> = components.map(|bytes| read(bytes) / divisor).collect();
    if numbers.len() != accessor.count.saturating_mul(width) {
        refuse!("accessor {index} runs past the end of its buffer, which may be cut off");
    }
    Ok(numbers)
}
