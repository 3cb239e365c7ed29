use super::meter::PROJECT_COST;
use super::run::Run;
use super::scratch::{Lane, at_least};
use super::state::Phase;
use crate::Inputs;
use crate::extend::{Footing, Stretch};
use foeman_space::{Grid, NavPoint, Projection};

impl Run<'_> {
    /// Puts items from `next` on onto the navmesh, and makes those that land live.
    pub(super) fn project(&mut self, next: u32) -> Option<Phase> {
        let len = self.state.items.points.len() as u32;
        let Some(limits) = self.inputs.projection.filter(|_| next < len) else {
            self.state.live.extend(next..len);
            return Some(self.next_test(0));
        };
        let count = self
            .meter
            .pay_for_some(u64::from(len - next), PROJECT_COST, 0, 1)?;
        let (end, threads) = (next + count as u32, self.threads_for(count * PROJECT_COST));
        let (inputs, items) = (&self.inputs, &mut self.state.items);

        self.buffers.grounds.resize(count as usize, None);
        let mut unshared = &mut self.buffers.grounds[..];
        let stretches = items
            .stretches
            .iter()
            .filter(|stretch| stretch.end > next && stretch.start < end);
        let pieces = stretches.filter_map(|stretch| {
            let points =
                &items.points[stretch.start.max(next) as usize..stretch.end.min(end) as usize];
            Some((stretch, points, unshared.split_off_mut(..points.len())?))
        });
        let lanes = at_least(&mut self.buffers.lanes, threads);
        self.job
            .workers
            .for_each_with(lanes, pieces, |lane, (stretch, points, grounds)| {
                project_piece(inputs, &limits, stretch, points, lane, grounds);
            });

        apply_projection(
            next,
            &self.buffers.grounds,
            &mut items.points[next as usize..],
            &mut self.state.live,
        );
        Some(if end == len {
            self.next_test(0)
        } else {
            Phase::Project { next: end }
        })
    }
}

/// Moves the points that found ground onto it, and lists their ids, which start at `first`.
fn apply_projection(
    first: u32,
    grounds: &[Option<NavPoint>],
    points: &mut [NavPoint],
    live: &mut Vec<u32>,
) {
    let mut len = live.len();
    live.resize(len + grounds.len(), 0);
    let ids = &mut live[..];
    for (row, (point, ground)) in points.iter_mut().zip(grounds).enumerate() {
        if let Some(ground) = ground {
            (*point, ids[len]) = (*ground, first + row as u32);
            len += 1;
        }
    }
    live.truncate(len);
}

fn project_piece(
    inputs: &Inputs,
    limits: &Projection,
    stretch: &Stretch,
    points: &[NavPoint],
    lane: &mut Lane,
    grounds: &mut [Option<NavPoint>],
) {
    let (navigation, workspace) = (inputs.navigation(), &mut lane.workspace);
    let len = stretch.end - stretch.start;
    match stretch.footing {
        Footing::Grounded => grounds
            .iter_mut()
            .zip(points)
            .for_each(|(ground, point)| *ground = Some(*point)),
        Footing::Lattice {
            first,
            spacing,
            columns,
        } if points.len() == len as usize => {
            let grid = Grid {
                first,
                spacing,
                columns,
                rows: len / columns,
            };
            navigation.project_grid(
                &grid,
                limits,
                inputs.filter(),
                &mut workspace.space,
                grounds,
            );
        }
        _ => {
            workspace.positions.clear();
            workspace
                .positions
                .extend(points.iter().map(|point| point.position));
            navigation.project_batch(
                &workspace.positions,
                limits,
                inputs.filter(),
                &mut workspace.space,
                grounds,
            );
        }
    }
}
