//! Writes a document as a person would. A serde writer would not keep which scalars are quoted, and in
//! a tree that tells text from a key.

use foeman_core::load::Node;

/// The widest that a map or list of scalars may be on one line.
const MAX_INLINE: usize = 80;

pub fn write(document: &Node) -> String {
    let mut out = String::new();
    block(document, 0, &mut out);
    out
}

/// The cursor is already at `indent`, after spaces or a dash.
fn block(node: &Node, indent: usize, out: &mut String) {
    let new_line = |index: usize, out: &mut String| {
        out.extend(std::iter::repeat_n(
            ' ',
            if index == 0 { 0 } else { indent },
        ));
    };
    for (index, (key, value)) in node.as_map().unwrap_or_default().iter().enumerate() {
        new_line(index, out);
        *out += &scalar(key, true);
        match inline(value).filter(|_| indent > 0 || is_atom(value)) {
            Some(line) => *out += &format!(": {line}\n"),
            None => {
                *out += &format!(":\n{:1$}", "", indent + 2);
                block(value, indent + 2, out);
            }
        }
    }
    for (index, item) in node.as_list().unwrap_or_default().iter().enumerate() {
        new_line(index, out);
        *out += "- ";
        match inline(item).filter(|_| item.as_map().is_none_or(<[_]>::is_empty)) {
            Some(line) => *out += &format!("{line}\n"),
            None => block(item, indent + 2, out),
        }
    }
}

fn is_atom(node: &Node) -> bool {
    node.as_map().unwrap_or_default().is_empty() && node.as_list().unwrap_or_default().is_empty()
}

fn inline(node: &Node) -> Option<String> {
    let part = |node: &Node| node.as_str().map(|_| scalar(node, true));
    let line = match (node.as_map(), node.as_list()) {
        (Some([]), _) => "{}".into(),
        (Some(entries), _) => {
            let entry =
                |(key, value): &(Node, Node)| Some(format!("{}: {}", part(key)?, part(value)?));
            format!(
                "{{ {} }}",
                entries
                    .iter()
                    .map(entry)
                    .collect::<Option<Vec<_>>>()?
                    .join(", ")
            )
        }
        (_, Some(items)) => format!(
            "[{}]",
            items
                .iter()
                .map(part)
                .collect::<Option<Vec<_>>>()?
                .join(", ")
        ),
        _ => return Some(scalar(node, false)),
    };
    (line.len() <= MAX_INLINE).then_some(line)
}

fn scalar(node: &Node, in_flow: bool) -> String {
    let is_safe = |text: &&str| {
        let harmless = |c: char| {
            c.is_alphanumeric() || " _.$-+*/=<>!()';".contains(c) || (c == ',' && !in_flow)
        };
        let first = text.strip_prefix('-').unwrap_or(text);
        first.starts_with(|c: char| c.is_alphanumeric() || "_$(".contains(c))
            && !text.ends_with(' ')
            && text.chars().all(harmless)
    };
    if let Some(text) = node.as_plain().filter(is_safe) {
        return text.into();
    }
    if node.is_null() {
        return "null".into();
    }
    let escaped = node.as_str().unwrap_or_default().chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", c as u32)
        }
        _ if c.is_control() => format!("\\u{:04x}", c as u32),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
