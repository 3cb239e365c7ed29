//! The words for a token that was denied.

use crate::prelude::*;
use crate::services::PoolName;
use foeman_core::GameTime;

/// Why the agent cannot have a target's tokens.
pub(crate) fn of_target(target: ActorId, tag: &Tag, cx: &Cx) -> Note {
    let (agent, now) = (&*cx.host, cx.now());
    if let Some(over) = agent.token_pause(target).filter(|&over| now < over) {
        let note = Note::new(format!(
            "left `{tag}` to others, having found no way to its owner"
        ));
        return note.with("owner", target).until(over);
    }
    let note = Note::new(format!("was denied `{tag}`")).with("owner", target);
    let mut pools = agent.tokens().status(target).into_iter();
    let Some(pool) = pools.find(|pool| pool.tag == *tag) else {
        return note;
    };
    let back = pool.next_reissue.map(|wait| now.deadline(wait));
    with_slots(
        note.with("budget", pool.budget),
        pool.holders,
        pool.cooling,
        back,
    )
}

/// Why it cannot have its group's, or the world's.
pub(super) fn of_shared(pool: &PoolName, cx: &Cx) -> Note {
    let (agent, (group, tag)) = (&*cx.host, pool);
    let owner = group
        .as_ref()
        .map_or("the world".into(), |group| format!("the group {group}"));
    let note = Note::new(format!("was denied `{tag}`"))
        .with("owner", owner.as_str())
        .with(
            "budget",
            agent.tokens().row(tag).map_or(1, |row| row.budget),
        );
    let shared = &agent.services().shared_tokens;
    let holders = shared.holders(pool).map(|(holder, _)| holder).collect();
    let cooling = shared.cooling(pool).iter();
    let slots = cooling.clone().map(|(_, slots)| slots).sum();
    with_slots(note, holders, slots, cooling.map(|(back, _)| *back).min())
}

fn with_slots(note: Note, holders: Vec<ActorId>, cooling: u32, back: Option<GameTime>) -> Note {
    let note = note.with("holders", holders);
    match cooling {
        0 => note,
        _ => note.with("cooling", cooling).until(back),
    }
}
