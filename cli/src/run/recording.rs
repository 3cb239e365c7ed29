//! The file of `--record`.

use crate::failure::Failure;
use foeman::base::load::nearest;
use foeman::record::Recorder;
use foeman::{ActorId, World};
use foeman_arena::Arena;
use std::path::Path;

/// Without `agents`, every mind is recorded.
pub fn start(arena: &mut Arena, path: &Path, agents: &[String]) -> Result<(), Failure> {
    let chosen = agents.iter().map(|name| agent_named(arena.world(), name));
    let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
    let recorder = Recorder::to_file(path)?.with_title(arena.scene().name().as_str());
    let recorder = if chosen.is_empty() {
        recorder
    } else {
        recorder.only(chosen)
    };
    Ok(arena.world_mut().start_recording(recorder)?)
}

pub fn finish(arena: &mut Arena, path: &Path) -> Result<(), Failure> {
    arena
        .world_mut()
        .stop_recording()
        .map_err(|cause| unwritable(path, &cause))
}

fn unwritable(path: &Path, cause: &std::io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {cause}", path.display()))
}

fn agent_named(world: &World, name: &str) -> Result<ActorId, Failure> {
    let found = world
        .actors()
        .named(name)
        .filter(|id| world.mind(*id).is_ok());
    found.ok_or_else(|| {
        let agents = world.agents().filter_map(|(id, _)| world.actors().get(id));
        let names: Vec<&str> = agents.map(|actor| actor.name().as_str()).collect();
        let advice = nearest(name, &names).map(|meant| format!(": did you mean `{meant}`?"));
        Failure::new(format!(
            "the scene has no agent `{name}`{}",
            advice.unwrap_or_default()
        ))
    })
}
