use crate::error::refuse;
use crate::{AreaDef, Geometry, LevelError, NavMeshDef, PolygonDef};
use foeman_core::Name;
use glam::Vec3;
use schemars::JsonSchema;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// A wall takes twelve triangles, and these about 500 MB in all.
const MAX_BLOCKS: usize = 250_000;
const MAX_TILES: usize = 16 << 20;
/// Merged runs of tiles stop at this many a side, which keeps a polygon's neighbours few.
const LONGEST_RUN: usize = 16;

/// A level drawn as rows of characters: `.` is floor, `#` is a wall, and a space is a pit, which
/// stops feet but not sight. Agents can walk right up to walls, and cannot slip between two that
/// meet at a corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TilesDef {
    /// Characters run along +X and rows along +Z. A short row ends in pits. A file may give
    /// them as one text, with a line for each.
    #[serde(deserialize_with = "rows")]
    #[schemars(extend("type" = ["array", "string"]))]
    pub rows: Vec<String>,
    /// The width of a tile in metres. Default 1.
    pub size: f32,
    /// The height of a wall in metres. Default 3.
    pub wall_height: f32,
    /// The outer corner of the first tile, at floor height. Default the origin.
    #[schemars(with = "[f32; 3]")]
    pub origin: Vec3,
    /// More characters for floor, each with the name of its area.
    pub legend: BTreeMap<char, Name>,
}

impl Default for TilesDef {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            size: 1.0,
            wall_height: 3.0,
            origin: Vec3::ZERO,
            legend: BTreeMap::new(),
        }
    }
}

/// In a block of YAML text, `#` does not start a comment.
fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    struct Rows;

    impl<'de> Visitor<'de> for Rows {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of rows, or a block of text")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
            Ok(text.lines().map(Into::into).collect())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(rows))
        }
    }

    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Rows)
    } else {
        Vec::deserialize(deserializer)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tile<'a> {
    Pit,
    Wall,
    Floor(Option<&'a Name>),
}

/// A block of like tiles, by its least and greatest corners on the floor.
struct Block<'a> {
    tile: Tile<'a>,
    min: Vec3,
    max: Vec3,
}

impl TilesDef {
    /// Tiles of the default size. Line endings and a byte order mark are no tiles, so the rows
    /// can come straight from a text file.
    pub fn new(rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bare = |row: String| row.trim_matches(['\u{feff}', '\r', '\n']).to_owned();
        Self {
            rows: rows.into_iter().map(Into::into).map(bare).collect(),
            ..Self::default()
        }
    }

    /// The walls and floors for rays, and the floors to walk on, whose areas are still to be
    /// defined.
    pub(crate) fn build(&self, areas: &[AreaDef]) -> Result<(Geometry, NavMeshDef), LevelError> {
        let (mut geometry, mut navmesh) = (Geometry::default(), NavMeshDef::default());
        for Block { tile, min, max } in self.blocks(areas)? {
            let Tile::Floor(area) = tile else {
                geometry.append(&Geometry::cuboid(min, max + Vec3::Y * self.wall_height)?)?;
                continue;
            };
            let corners = [min, min.with_z(max.z), max, max.with_z(min.z)];
            geometry.append(&Geometry::new(corners, [[0, 1, 2], [0, 2, 3]])?)?;
            let first = navmesh.vertices.len() as u32;
            navmesh.vertices.extend(corners);
            navmesh.polygons.push(PolygonDef {
                area: area.cloned(),
                ..PolygonDef::new(first..first + 4)
            });
        }
        if navmesh.polygons.is_empty() {
            refuse!("the tiles have no floor; `.` marks one");
        }
        Ok((geometry, navmesh))
    }

    fn check(&self) -> Result<(), LevelError> {
        for (name, metres) in [("size", self.size), ("wall_height", self.wall_height)] {
            if !(0.01..=1000.0).contains(&metres) {
                refuse!("the tiles' `{name}` is {metres}, and must be from 0.01 to 1,000");
            }
        }
        if self.rows.iter().map(String::len).sum::<usize>() > MAX_TILES {
            refuse!("there are more than 16 million tiles, which is the limit");
        }
        let is_unknown =
            |(_, tile): &(usize, char)| !".# ".contains(*tile) && !self.legend.contains_key(tile);
        for (row, text) in self.rows.iter().enumerate() {
            if let Some((column, tile)) = text.chars().enumerate().find(is_unknown) {
                let (row, column) = (row + 1, column + 1);
                refuse!(
                    "tile {column} of row {row} is {tile:?}, which is not `.`, `#`, a space or in the legend"
                );
            }
        }
        Ok(())
    }

    /// Covers the tiles with rectangles, greedily.
    fn blocks<'a>(&'a self, areas: &'a [AreaDef]) -> Result<Vec<Block<'a>>, LevelError> {
        self.check()?;
        let corner = |column: usize, row: usize| {
            self.origin + Vec3::new(column as f32, 0.0, row as f32) * self.size
        };
        let read = |mark: char, column: usize, row: usize| {
            let centre = corner(column, row).midpoint(corner(column + 1, row + 1));
            let by_volume = || Some(&areas[AreaDef::last_holding(areas, centre)?].name);
            match mark {
                ' ' => Tile::Pit,
                '#' => Tile::Wall,
                _ => Tile::Floor(self.legend.get(&mark).or_else(by_volume)),
            }
        };
        let read_row = |(row, text): (usize, &String)| {
            text.chars()
                .enumerate()
                .map(|(column, mark)| read(mark, column, row))
                .collect()
        };
        let mut left: Vec<Vec<Tile>> = self.rows.iter().enumerate().map(read_row).collect();
        let mut blocks = Vec::new();
        for row in 0..left.len() {
            for column in 0..left[row].len() {
                let tile = left[row][column];
                if tile == Tile::Pit {
                    continue;
                }
                if blocks.len() == MAX_BLOCKS {
                    refuse!(
                        "the tiles make more than 250,000 rectangles of wall or floor, which is the limit"
                    );
                }
                let run = |row: &[Tile]| {
                    row.iter()
                        .skip(column)
                        .take(LONGEST_RUN)
                        .take_while(|&&other| other == tile)
                        .count()
                };
                let width = run(&left[row]);
                let depth = left[row..]
                    .iter()
                    .take(LONGEST_RUN)
                    .take_while(|row| run(row) >= width)
                    .count();
                left[row..row + depth]
                    .iter_mut()
                    .for_each(|row| row[column..column + width].fill(Tile::Pit));
                blocks.push(Block {
                    tile,
                    min: corner(column, row),
                    max: corner(column + width, row + depth),
                });
            }
        }
        Ok(blocks)
    }
}
