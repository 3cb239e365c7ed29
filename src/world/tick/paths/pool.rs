//! Using the memory of old paths again.

use foeman_core::Waypoint;
use foeman_space::Path;
use std::collections::VecDeque;
use std::sync::Arc;

/// A path with more corners than this is rare, and gets memory of its own.
const LONGEST: usize = 64;
/// How many lent paths are looked at for each new one. More would find the free ones sooner.
const CHECKS: usize = 3;
const SPARES: usize = 3;

/// A path is shared with its body and with the host, so it is free once nobody else holds it.
#[derive(Default)]
pub(super) struct PathPool {
    lent: VecDeque<Arc<[Waypoint]>>,
    /// By their number of corners.
    free: Vec<Vec<Arc<[Waypoint]>>>,
}

impl PathPool {
    pub fn corners_of(&mut self, path: &Path) -> Arc<[Waypoint]> {
        self.free.resize_with(LONGEST + 1, Vec::new);
        for _ in 0..CHECKS {
            match self.lent.pop_front() {
                Some(old) if Arc::strong_count(&old) == 1 => self.free[old.len()].push(old),
                held => self.lent.extend(held),
            }
        }
        let link_to = |index: usize| path.links().iter().find(|link| link.start + 1 == index);
        let corners = path.points().iter().enumerate();
        let corners =
            corners.map(|(index, at)| Waypoint::new(*at, link_to(index).map(|it| it.kind.clone())));
        let mut used = self.free.get_mut(corners.len()).and_then(Vec::pop);
        let filled = match used.as_mut().and_then(Arc::get_mut) {
            Some(places) => {
                places
                    .iter_mut()
                    .zip(corners)
                    .for_each(|(place, corner)| *place = corner);
                used.unwrap_or_default()
            }
            None => {
                let new: Arc<[Waypoint]> = corners.collect();
                // So the pool reaches the size that it needs in few steps.
                if let Some(free) = self.free.get_mut(new.len()) {
                    free.extend((0..SPARES).map(|_| Arc::from(&*new)));
                }
                new
            }
        };
        self.lent
            .extend((filled.len() <= LONGEST).then(|| Arc::clone(&filled)));
        filled
    }
}
