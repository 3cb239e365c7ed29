use crate::{ActorId, Level, Mind};
use foeman_nodes::engine::WorldView;

/// What a recording reads of a world.
pub(crate) struct Subject<'a> {
    pub view: WorldView<'a>,
    pub level: Option<&'a Level>,
    pub minds: &'a dyn MindLookup,
}

pub(crate) trait MindLookup {
    fn mind(&self, id: ActorId) -> Option<&Mind>;
}
