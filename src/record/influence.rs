//! Pictures of the influence maps, a few in each second.

use super::format::{Detail, Entry, LayerPicture, point};
use foeman_core::{GameTime, Seconds};
use foeman_nodes::engine::WorldView;

const INTERVAL: Seconds = Seconds::new(0.5);
/// A larger layer is shown in part.
const MOST_CELLS: usize = 16_384;

#[derive(Default)]
pub(super) struct InfluenceTracker {
    /// When the last picture was taken, unless it was empty.
    shown: Option<GameTime>,
}

impl InfluenceTracker {
    pub fn entry(&mut self, world: &WorldView<'_>, is_key_frame: bool) -> Option<Entry> {
        let is_fresh = |shown: GameTime| (shown..shown + INTERVAL).contains(&world.now);
        if !is_key_frame && self.shown.is_some_and(is_fresh) {
            return None;
        }
        let layers = world
            .services
            .influence
            .layers(world.now)
            .map(|(name, cell_size, cells)| LayerPicture {
                name: name.clone(),
                cell_size: 100.0 * cell_size,
                cells: cells
                    .take(MOST_CELLS)
                    .map(|(ground, value)| (point(ground), (100.0 * value) as i32))
                    .collect(),
            });
        let layers: Vec<_> = layers.collect();
        let was_shown = std::mem::replace(&mut self.shown, layers.first().map(|_| world.now));
        was_shown.or(self.shown).map(|_| Entry {
            who: None,
            name: Entry::INFLUENCE.into(),
            text: String::new(),
            detail: Some(Detail::Influence(layers)),
        })
    }
}
