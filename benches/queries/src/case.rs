//! A level and the places that both sides run the query from.

use crate::Result;
use foeman_core::Vec3;
use foeman_space::{AreaDef, Level, LevelDef, NavFilter, NavMesh, Navigation, Scratch};
use std::path::Path;

const TARGET_RANGE: f32 = 20.0;

/// A third of the squares of this many metres are mud, where a metre costs three.
const MUD_PATCH: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Vantage,
    /// Against three threats.
    Cover,
    /// On ground with area costs.
    Ring,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["vantage", "cover", "ring"][self as usize]
    }

    pub fn text(self) -> &'static str {
        [
            include_str!("../vantage.yaml"),
            include_str!("../cover.yaml"),
            include_str!("../ring.yaml"),
        ][self as usize]
    }
}

pub struct Case {
    pub kind: Kind,
    pub level: Level,
    /// The querier, the target, and two more threats.
    pub places: Vec<[Vec3; 4]>,
}

impl Case {
    pub fn load(data: &Path, name: &str, count: usize) -> Result<Self> {
        let (geometry, mut def) = (data.join(format!("levels/{name}.obj")), LevelDef::default());
        if geometry.exists() {
            def.geometry = Some(geometry);
        } else {
            def.navmesh = Some(data.join(format!("navmeshes/{name}.navmesh.obj")));
        }
        def.scale = if name == "pandora" { 0.1 } else { 1.0 };
        let (level, mut scratch) = (def.load()?, Scratch::new());
        let pair = |seed| {
            let (querier, mut near) = (
                level.random_place(seed, &NavFilter::DEFAULT)?.position,
                Vec::new(),
            );
            level.random_points(
                querier,
                TARGET_RANGE,
                8,
                seed,
                &NavFilter::DEFAULT,
                &mut scratch,
                &mut near,
            );
            let mut others = near.iter().map(|point| point.position);
            let mut other = || others.find(|point| point.distance(querier) <= TARGET_RANGE);
            let target = other()?;
            Some([
                querier,
                target,
                other().unwrap_or(target),
                other().unwrap_or(target),
            ])
        };
        let places = (0..).filter_map(pair).take(count).collect();
        Ok(Self {
            kind: Kind::Vantage,
            level,
            places,
        })
    }

    /// The same places for another query, or `None` if the level cannot serve it.
    pub fn for_query(&self, kind: Kind) -> Result<Option<Self>> {
        let mut level = self.level.clone();
        if kind == Kind::Ring {
            let mut def = level.navmeshes()[0].def().clone();
            for polygon in &mut def.polygons {
                let corners = polygon
                    .corners
                    .iter()
                    .map(|&corner| def.vertices[corner as usize]);
                let patch =
                    (corners.sum::<Vec3>() / polygon.corners.len() as f32 / MUD_PATCH).floor();
                polygon.area = ((patch.x + patch.z).rem_euclid(3.0) == 0.0).then(|| "mud".into());
            }
            def.areas.push(AreaDef::new("mud", 3.0));
            level = Level::new(level.geometry().cloned(), vec![NavMesh::new(def)?])?;
        }
        let is_served = kind != Kind::Cover || level.geometry().is_some();
        Ok(is_served.then(|| Self {
            kind,
            level,
            places: self.places.clone(),
        }))
    }
}
