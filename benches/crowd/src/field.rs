//! The ground, the runners on it, and how well they keep apart.

use foeman::base::Rng;
use foeman::base::math::turned;
use foeman::space::{LevelDef, TilesDef};
use foeman::{Actor, Actors, Level, Vec3};
use foeman_bench_trees::Result;
use std::collections::BTreeSet;

/// Metres between runners, which is also the width of a tile.
const SPACING: f32 = 2.0;
/// How far each has to run, in tiles. So much open ground lies round them.
const RUN: usize = 15;
/// Bodies count as overlapping from this many metres.
const OVERLAP: f32 = 0.05;

pub struct Field {
    pub level: Level,
    /// The start and the goal of each runner, in no order of place.
    pub ends: Vec<[Vec3; 2]>,
}

/// A wall 6 m long in each 20 m square, lying one way and the other by turns.
fn is_wall(column: usize, row: usize) -> bool {
    let (along, across) = if (column / 10 + row / 10).is_multiple_of(2) {
        (column, row)
    } else {
        (row, column)
    };
    (3..6).contains(&(along % 10)) && across % 10 == 4
}

impl Field {
    /// `side` times `side` runners, each with a goal of its own in a direction of its own.
    pub fn new(side: usize) -> Result<Self> {
        let (width, mut rng) = (side + side / 10 + 2 * RUN + 4, Rng::new(1));
        let tile = |column, row| if is_wall(column, row) { '#' } else { '.' };
        let rows = (0..width).map(|row| {
            (0..width)
                .map(|column| tile(column, row))
                .collect::<String>()
        });
        let mut def = LevelDef::default();
        def.tiles.insert(TilesDef::new(rows)).size = SPACING;

        let tiles = (0..).map(|at| (RUN + 2 + at % side, RUN + 2 + at / side));
        let (mut taken, mut ends) = (BTreeSet::new(), Vec::new());
        for (column, row) in tiles
            .filter(|&(column, row)| !is_wall(column, row))
            .take(side * side)
        {
            let start = Vec3::new(column as f32 + 0.5, 0.0, row as f32 + 0.5);
            let mut draw = || start + turned(Vec3::X * RUN as f32, rng.range(0.0, 360.0));
            let draws = std::iter::repeat_with(|| draw().floor()).take(10_000);
            let goal = { draws }.find(|at| {
                let tile = (at.x as usize, at.z as usize);
                !is_wall(tile.0, tile.1) && taken.insert(tile)
            });
            // Where every tile in reach is taken, it has only a step to go.
            let goal = goal.map_or(start.floor(), |goal| goal + Vec3::new(0.5, 0.0, 0.5));
            ends.push([start * SPACING, goal * SPACING]);
        }
        ends.sort_by_cached_key(|_| rng.next_u64());
        Ok(Self {
            level: def.load()?,
            ends,
        })
    }

    /// Adds the runners that are within a metre of their goals.
    pub fn note_arrivals(&self, places: &[Vec3], arrived: &mut BTreeSet<usize>) {
        let is_there = |&runner: &usize| places[runner].distance(self.ends[runner][1]) <= 1.0;
        arrived.extend((0..places.len()).filter(is_there));
    }
}

/// How many pairs of bodies overlap, and the deepest overlap in metres.
pub fn overlaps(places: &[Vec3]) -> Result<(usize, f32)> {
    let (mut actors, mut found) = (Actors::default(), (0, 0.0_f32));
    for &place in places {
        let body = Actor::new("runner").at(place);
        let reach = 2.0 * body.radius();
        actors.within(place, reach, |_, other| {
            let depth = reach - other.position().distance(place);
            found = (found.0 + usize::from(depth > OVERLAP), found.1.max(depth));
        });
        actors.insert(body)?;
    }
    Ok(found)
}
