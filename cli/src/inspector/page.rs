//! Puts data into the inspector's page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;

const TEMPLATE: &str = include_str!("../../inspector/dist/page.html");
const DATA_MARK: &str = "<!--data-->";

/// Higher levels take twice the time for a few per cent.
const EFFORT: u8 = 5;

/// The page's data, as named pieces of JSON that it unpacks when it needs them. They are in
/// base 64, so no text from a user's file can become markup.
#[derive(Default)]
pub struct Page {
    pieces: String,
}

impl Page {
    /// `id` is one of our own words, never a user's.
    pub fn add(&mut self, id: &str, json: &[u8]) {
        self.pieces += &format!("<script type=\"application/octet-stream\" id=\"data-{id}\">");
        STANDARD.encode_string(compress_to_vec_zlib(json, EFFORT), &mut self.pieces);
        self.pieces += "</script>\n";
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn into_html(self) -> String {
        TEMPLATE.replacen(DATA_MARK, &self.pieces, 1)
    }
}
