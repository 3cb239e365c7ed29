//! Pairs of points from a CSV file, as people and spreadsheets write them.

use crate::failure::Failure;
use csv::{ReaderBuilder, StringRecord, Trim};
use foeman::base::Vec3;
use foeman::base::load::decode_text;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const COLUMNS: [&str; 6] = ["sx", "sy", "sz", "ex", "ey", "ez"];
/// How many lines of titles and notes may come before the header.
const MAX_PREAMBLE: usize = 50;
const MAX_BYTES: u64 = 128 << 20;

/// Where the header is, and what it says of the rows.
struct Header {
    line: usize,
    delimiter: u8,
    names: StringRecord,
}

pub fn read(path: &Path) -> Result<Vec<(Vec3, Vec3)>, Failure> {
    let file = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|opened| opened.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::new(format!("cannot read {file}: {cause}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Failure::new(format!(
            "{file}: the file is larger than 128 MiB; split it"
        )));
    }
    let text =
        decode_text(&bytes).ok_or_else(|| Failure::new(format!("{file}: the file is not text")))?;
    parse(&text).map_err(|(line, cause)| Failure::new(format!("{file}:{line}: {cause}")))
}

fn parse(text: &str) -> Result<Vec<(Vec3, Vec3)>, (usize, String)> {
    // The header is found, and errors are placed, by line. Excel for Mac can end lines with a lone CR.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let header = find_header(&text);
    let columns = header.columns().map_err(|cause| (header.line + 1, cause))?;
    let body = text
        .splitn(header.line + 2, '\n')
        .nth(header.line + 1)
        .unwrap_or_default();
    let mut pairs = Vec::new();
    for record in records(body, header.delimiter) {
        // A spreadsheet's `#N/A` also starts with `#`, and its row must not go missing.
        let starts_with = |mark| record.get(0).is_some_and(|first| first.starts_with(mark));
        let is_comment = starts_with("# ") || (starts_with("#") && record.len() == 1);
        if is_comment || record.iter().all(str::is_empty) {
            continue;
        }
        let line = || {
            // A record's position is before any blank lines that were skipped to reach it.
            let start = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            let blank = body[start..]
                .bytes()
                .take_while(|&byte| byte == b'\n')
                .count();
            header.line + 2 + body[..start].matches('\n').count() + blank
        };
        pairs.push(
            header
                .pair(&record, columns)
                .map_err(|cause| (line(), cause))?,
        );
    }
    Ok(pairs)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All);
    // With text from memory and rows of any length, reading cannot fail.
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
}

/// The first of the lines, and delimiters, that show the most of the columns.
fn find_header(text: &str) -> Header {
    let mut best = (
        0,
        Header {
            line: 0,
            delimiter: b',',
            names: StringRecord::new(),
        },
    );
    for (line, text) in text.lines().take(MAX_PREAMBLE).enumerate() {
        for delimiter in *b",;\t|" {
            let names = records(text, delimiter).next().unwrap_or_default();
            let header = Header {
                line,
                delimiter,
                names,
            };
            let known = COLUMNS
                .iter()
                .filter(|name| header.places(name).next().is_some())
                .count();
            if known > best.0 {
                best = (known, header);
            }
        }
    }
    best.1
}

impl Header {
    fn places(&self, wanted: &str) -> impl Iterator<Item = usize> {
        let is_wanted = move |name: &str| {
            name.trim_matches(['"', '#', ' '])
                .eq_ignore_ascii_case(wanted)
        };
        self.names
            .iter()
            .enumerate()
            .filter(move |(_, name)| is_wanted(name))
            .map(|(place, _)| place)
    }

    fn columns(&self) -> Result<[usize; 6], String> {
        let mut columns = [0; 6];
        for (column, name) in columns.iter_mut().zip(COLUMNS) {
            *column = match self.places(name).collect::<Vec<_>>()[..] {
                [place] => place,
                [] => {
                    return Err(format!(
                        "there is no column `{name}`; the header must name {}",
                        COLUMNS.join(",")
                    ));
                }
                _ => return Err(format!("the column `{name}` appears twice")),
            };
        }
        Ok(columns)
    }

    fn pair(&self, record: &StringRecord, columns: [usize; 6]) -> Result<(Vec3, Vec3), String> {
        if record
            .iter()
            .skip(self.names.len())
            .any(|extra| !extra.is_empty())
        {
            let (found, named) = (record.len(), self.names.len());
            return Err(format!(
                "the row has {found} values and the header {named}; are there decimal commas?"
            ));
        }
        let mut numbers = [0.0; 6];
        for ((number, column), name) in numbers.iter_mut().zip(columns).zip(COLUMNS) {
            let text = record.get(column).unwrap_or_default();
            let mut plain = text.trim_matches('"').replace('\u{2212}', "-");
            if self.delimiter != b',' {
                plain = plain.replace(',', ".");
            }
            *number = match plain.parse::<f32>() {
                Ok(number) if number.is_finite() => number,
                _ if text.is_empty() => return Err(format!("`{name}` is missing")),
                _ => {
                    return Err(format!(
                        "`{name}` is {:?}, which is not a finite number",
                        &text[..text.floor_char_boundary(40)]
                    ));
                }
            };
        }
        Ok((Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])))
    }
}
