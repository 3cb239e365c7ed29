//! The nearest target, without a look at all of them.

use super::roster::{Ranked, Roster, Side};
use super::selection::opponent_distance;
use foeman_core::{Actor, ActorId, Actors, Team, Vec3};

/// Up to this many targets, looking at each is quickest.
const FEW: usize = 32;
/// The circles that are searched in the actors' grid, in metres.
const RADII: [f32; 2] = [16.0, 48.0];
/// After this many searches in one pass, building trees costs less than carrying on without them.
const SEARCHES_BEFORE_TREES: usize = 256;
/// A search that finds nobody in the grid looks at every target, so it counts as this many.
const FULL_SCAN: usize = 32;

/// Lives for one pass, during which nobody moves.
#[derive(Default)]
pub(super) struct Nearest {
    searches: usize,
    /// A k-d tree for each side: the middle entry splits the rest, on X and Z in turn.
    trees: Vec<(Team, Vec<(Vec3, Ranked)>)>,
}

struct Search<'a> {
    agent: (ActorId, &'a Actor),
    actors: &'a Actors,
    roster: &'a Roster,
    best: Option<(f32, Ranked)>,
}

impl Nearest {
    pub fn find(
        &mut self,
        agent: (ActorId, &Actor),
        actors: &Actors,
        roster: &Roster,
    ) -> Option<ActorId> {
        let mut search = Search {
            agent,
            actors,
            roster,
            best: None,
        };
        for side in roster.opposing(agent.1.team()) {
            if side.by_order.len() <= FEW {
                search.scan(side);
            } else if self.searches >= SEARCHES_BEFORE_TREES {
                search.descend(self.tree(side, actors), 0, Vec3::ZERO);
            } else if search.look_around(side) {
                self.searches += 1;
            } else {
                self.searches += FULL_SCAN;
                search.scan(side);
            }
        }
        search.best.map(|(_, (_, target))| target)
    }

    fn tree(&mut self, side: &Side, actors: &Actors) -> &[(Vec3, Ranked)] {
        let built = self.trees.iter().position(|(team, _)| *team == side.team);
        let index = built.unwrap_or_else(|| {
            let place = |entry: &Ranked| Some((actors.get(entry.1)?.position(), *entry));
            let mut tree: Vec<_> = side.by_order.iter().filter_map(place).collect();
            split(&mut tree, 0);
            self.trees.push((side.team, tree));
            self.trees.len() - 1
        });
        &self.trees[index].1
    }
}

fn split(tree: &mut [(Vec3, Ranked)], axis: usize) {
    if tree.len() > 1 {
        let by_axis = |a: &(Vec3, Ranked), b: &(Vec3, Ranked)| a.0[axis].total_cmp(&b.0[axis]);
        let (low, _, high) = tree.select_nth_unstable_by(tree.len() / 2, by_axis);
        split(low, 2 - axis);
        split(high, 2 - axis);
    }
}

impl Search<'_> {
    fn offer(&mut self, entry: Ranked) {
        if let Some(distance) = opponent_distance(self.agent, entry.1, self.actors)
            && self.best.is_none_or(|best| (distance, entry) < best)
            && self.roster.get(entry.1).is_some()
        {
            self.best = Some((distance, entry));
        }
    }

    fn could_beat(&self, distance_squared: f32) -> bool {
        self.best.is_none_or(|(best, _)| distance_squared <= best)
    }

    fn scan(&mut self, side: &Side) {
        side.by_order.iter().for_each(|entry| self.offer(*entry));
    }

    /// Says whether no target of this side that it has not seen can be the nearest.
    fn look_around(&mut self, side: &Side) -> bool {
        let (actors, centre) = (self.actors, self.agent.1.position());
        RADII.into_iter().any(|radius| {
            let wanted = |team| team == side.team;
            actors.within_teams(centre, radius, wanted, |id, _| {
                if let Some(pool) = self.roster.get(id) {
                    self.offer((pool.order, id));
                }
            });
            !self.could_beat(radius * radius)
        })
    }

    /// `gap` is how far the agent is known to be from all of `tree`, along each axis.
    fn descend(&mut self, tree: &[(Vec3, Ranked)], axis: usize, mut gap: Vec3) {
        let (low, rest) = tree.split_at(tree.len() / 2);
        let Some((&(position, entry), high)) = rest.split_first() else {
            return;
        };
        let offset = self.agent.1.position() - position;
        let (near, far) = if offset[axis] < 0.0 {
            (low, high)
        } else {
            (high, low)
        };
        self.descend(near, 2 - axis, gap);
        if self.could_beat(offset.length_squared()) {
            self.offer(entry);
        }
        gap[axis] = offset[axis];
        if self.could_beat(gap.length_squared()) {
            self.descend(far, 2 - axis, gap);
        }
    }
}
