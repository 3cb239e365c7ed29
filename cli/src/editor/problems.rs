//! Errors and missed expectations, placed for the page.

use super::project::Project;
use foeman::base::load::{Diagnostic, Severity, Span};
use foeman::record::format::Micros;
use foeman_arena::Miss;
use serde_json::{Value, json};
use std::path::Path;

/// Without the project's folder, which every file's name begins with.
pub fn short(project: &Project, text: impl ToString) -> String {
    let folder = project.root.join("").display().to_string();
    text.to_string().trim_end().replace(&folder, "")
}

fn path(project: &Project, span: &Span) -> Option<String> {
    project.path_of(Path::new(span.file_name()))
}

pub fn problem(project: &Project, diagnostic: &Diagnostic) -> Value {
    let (span, path) = (diagnostic.span(), path(project, diagnostic.span()));
    let place = |offset: usize| match span.source().filter(|source| !source.text().is_empty()) {
        Some(source) => {
            let point = source.span(offset..offset);
            [point.line(), point.column()]
        }
        None => [0, 0],
    };
    let message = match path {
        Some(_) => diagnostic.message().into(),
        None => format!("{span}: {}", diagnostic.message()),
    };
    json!({
        "path": path,
        "from": place(span.bytes().start),
        "to": place(span.bytes().end),
        "is_error": diagnostic.severity() == Severity::Error,
        "message": short(project, message),
        "help": diagnostic.help().map(|help| short(project, help)),
    })
}

pub fn miss(project: &Project, miss: &Miss) -> Value {
    let told = miss.to_string();
    let headline = told.lines().next().unwrap_or_default();
    json!({
        "seed": miss.seed(),
        "text": headline.split_once(" s: ").map_or(headline, |(_place, cause)| cause),
        "time": (miss.time() * 1e6).round() as Micros,
        "agent": miss.agent(),
        "path": path(project, miss.span()),
        "line": miss.span().line(),
    })
}
