/// The most names that advice lists when none is near.
const MAX_LISTED: usize = 12;
/// Longer text is no misspelt name, and comparing it would be slow.
const MAX_COMPARED_BYTES: usize = 128;

/// The one of `known` that `typed` is most likely a slip for.
#[doc(hidden)]
pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    if typed.len() > MAX_COMPARED_BYTES {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).max(1);
    let slips = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::osa_distance(&typed, &name);
        let (short, long) = if name.len() < typed.len() {
            (&name, &typed)
        } else {
            (&typed, &name)
        };
        let is_part = short.len() >= 4 && long.contains(short.as_str());
        (edits <= allowed || is_part).then_some(edits)
    };
    let scored = known
        .into_iter()
        .filter_map(|name| Some((slips(name.as_ref())?, name)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, name)| name)
}

pub(super) fn advice<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let known: Vec<S> = known.into_iter().collect();
    if let Some(name) = nearest(typed, &known) {
        return Some(format!("did you mean `{}`?", name.as_ref()));
    }
    (1..=MAX_LISTED).contains(&known.len()).then(|| {
        let quoted: Vec<String> = known
            .iter()
            .map(|name| format!("`{}`", name.as_ref()))
            .collect();
        format!("the choices are {}", quoted.join(", "))
    })
}
