//! The levels that both sides are given.

use crate::Result;
use foeman_core::Vec3;
use foeman_space::{Geometry, Units, UpAxis};
use std::path::Path;

pub struct Map {
    pub geometry: Geometry,
    /// Places on the ground that neither side chose, to compare paths between.
    pub pairs: Vec<[Vec3; 2]>,
}

impl Map {
    pub fn load(data: &Path, name: &str) -> Result<Self> {
        let units = Units::new(if name == "pandora" { 0.1 } else { 1.0 }, UpAxis::Y);
        let geometry = Geometry::load(data.join(format!("levels/{name}.obj")), units)?;
        let file = data.join(format!("levels/{name}.paths.csv"));
        let rows = std::fs::read_to_string(&file)
            .map_err(|cause| format!("{}: {cause}", file.display()))?;
        let pair = |row: &str| {
            let numbers: Vec<f32> = row.split(',').map_while(|cell| cell.parse().ok()).collect();
            let ends = numbers
                .get(..6)
                .ok_or_else(|| format!("`{row}` is not two places"))?;
            Ok([&ends[..3], &ends[3..]].map(Vec3::from_slice))
        };
        let pairs = rows.lines().skip(1).map(pair).collect::<Result<_>>()?;
        Ok(Self { geometry, pairs })
    }
}

/// A floor of 96 m square with pillars. Unlike those of a real level, its copies join into one
/// piece of ground, so they show any cost that grows with what is connected.
pub fn yard() -> Result<Geometry> {
    let mut yard = Geometry::cuboid(Vec3::NEG_Y, Vec3::new(96.0, 0.0, 96.0))?;
    for pillar in 0..64u8 {
        let foot = Vec3::new(
            f32::from(pillar % 8) + 0.4,
            0.0,
            f32::from(pillar / 8) + 0.4,
        ) * 12.0;
        yard.append(&Geometry::cuboid(foot, foot + Vec3::new(1.5, 4.0, 1.5))?)?;
    }
    Ok(yard)
}

/// Ten copies side by side. The first stays where it was, so the same boxes can be put on it.
pub fn tenfold(geometry: &Geometry) -> Result<Geometry> {
    let corners = || geometry.triangles().flat_map(|(corners, _)| corners);
    let size = corners().fold(Vec3::MIN, Vec3::max) - corners().fold(Vec3::MAX, Vec3::min);
    let shifts = (0..10u8).map(|copy| size * Vec3::new((copy % 5).into(), 0.0, (copy / 5).into()));
    let vertices = shifts.flat_map(|shift| corners().map(move |at| at + shift));
    let triangles = (0..10 * geometry.triangles().len() as u32)
        .map(|at| [0, 1, 2].map(|corner| 3 * at + corner));
    Ok(Geometry::new(vertices, triangles)?)
}
