//! The header's functions, read from its text.

pub struct Prototype {
    pub name: String,
    /// The type of each parameter.
    pub parameters: Vec<String>,
}

/// The header without comments and directives, on one line.
pub fn code(header: &str) -> String {
    let lines = header
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with(['#', '/']));
    lines.collect::<Vec<_>>().join(" ")
}

/// Every function that gives a status.
pub fn all(code: &str) -> Vec<Prototype> {
    let read = |statement: &str| {
        let (name, parameters) = statement
            .trim()
            .strip_prefix("FoemanStatus ")?
            .split_once('(')?;
        let type_of = |parameter: &str| {
            parameter
                .trim_end_matches(|c: char| c != ' ' && c != '*')
                .trim()
                .to_owned()
        };
        Some(Prototype {
            name: name.into(),
            parameters: parameters.split(',').map(type_of).collect(),
        })
    };
    let found: Vec<_> = code.split(';').filter_map(read).collect();
    assert_eq!(found.len(), code.matches("FoemanStatus foeman_").count());
    assert!(found.len() > 100);
    found
}
