//! A level and the places that both sides run the query from.

use crate::Result;
use foeman_core::Vec3;
use foeman_space::{Level, LevelDef, NavFilter, Navigation, Scratch};
use std::path::Path;

const TARGET_RANGE: f32 = 20.0;

pub struct Case {
    pub level: Level,
    /// The querier and the target.
    pub places: Vec<[Vec3; 2]>,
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
            let target = near
                .iter()
                .find(|point| point.position.distance(querier) <= TARGET_RANGE)?;
            Some([querier, target.position])
        };
        let places = (0..).filter_map(pair).take(count).collect();
        Ok(Self { level, places })
    }
}
