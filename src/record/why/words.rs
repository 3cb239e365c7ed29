use crate::record::format::{Micros, Point, metres};

pub fn clock(time: Micros) -> String {
    format!("{:.2} s", time as f64 / 1e6)
}

/// Keeps a name in a recording from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The lines of `text`, with the time before the first.
pub fn timed(time: Micros, text: &str) -> Vec<String> {
    format!("{}  {}", clock(time), text.replace('\n', "\n  "))
        .lines()
        .map(String::from)
        .collect()
}

pub fn place(position: Point) -> String {
    let [x, y, z] = metres(position).to_array();
    format!("({x:.2}, {y:.2}, {z:.2})")
}

pub fn list<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.collect::<Vec<_>>().join(", ")
}
