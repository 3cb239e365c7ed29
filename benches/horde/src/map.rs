//! The level: a square of yards, each with walls, one player and its enemies.

use crate::Result;
use foeman::base::Rng;
use foeman::space::{LevelDef, TilesDef};
use foeman::{Level, Vec3};

const TILE: f32 = 2.0;
/// Doorways join the yards, and the walls inside block sight and bend paths.
const YARD: [&str; 20] = [
    "########....########",
    "#...................",
    "#...................",
    "#..####.......##....",
    "#..#...........#....",
    "#..#...........#....",
    "#.......#...........",
    "#...........#.......",
    "....................",
    "....................",
    "......#.............",
    ".............#......",
    "#...................",
    "#........##.........",
    "#...#...........#...",
    "#...#...........#...",
    "#...###......####...",
    "#...................",
    "#...................",
    "#...................",
];
const YARD_WIDTH: f32 = TILE * YARD.len() as f32;

pub struct Map {
    pub level: Level,
    yards_across: usize,
}

impl Map {
    pub fn with_yards(yards: usize) -> Result<Self> {
        let yards_across = (yards as f64).sqrt().ceil() as usize;
        let rows = YARD
            .iter()
            .cycle()
            .take(YARD.len() * yards.div_ceil(yards_across));
        let mut tiles = TilesDef::new(rows.map(|row| row.repeat(yards_across)));
        tiles.size = TILE;
        let mut def = LevelDef::default();
        def.tiles = Some(tiles);
        Ok(Self {
            level: def.load()?,
            yards_across,
        })
    }

    pub fn centre(&self, yard: usize) -> Vec3 {
        let (column, row) = (yard % self.yards_across, yard / self.yards_across);
        Vec3::new(column as f32 + 0.5, 0.0, row as f32 + 0.5) * YARD_WIDTH
    }

    /// A seeded place on the floor of a yard, up to `reach` from `around` along each axis.
    pub fn place(&self, yard: usize, around: Vec3, reach: f32, rng: &mut Rng) -> Vec3 {
        let corner = self.centre(yard) - Vec3::new(0.5, 0.0, 0.5) * YARD_WIDTH;
        loop {
            let place = around + Vec3::new(rng.range(-reach, reach), 0.0, rng.range(-reach, reach));
            let tile = ((place - corner) / TILE).floor();
            let row = YARD.get(tile.z as isize as usize).map(|row| row.as_bytes());
            if row.and_then(|row| row.get(tile.x as isize as usize)) == Some(&b'.') {
                return place;
            }
        }
    }
}
