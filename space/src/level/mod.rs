//! The built-in implementation of both traits.

mod baked;
mod collision;
mod def;
mod moment;
mod navigation;
mod obstacle;
mod state;

pub use def::LevelDef;
pub use moment::Moment;
pub use obstacle::{Obstacle, ObstacleId};
pub use state::LevelState;

use crate::collide::Triangles;
use crate::error::refuse;
use crate::{Geometry, LevelError, NavMesh, Spots};
use foeman_core::Name;
use state::Changes;
use std::fmt;
use std::sync::Arc;

/// Geometry and navmeshes that never change, and one world's obstacles and closed doors.
///
/// Cloning copies a few pointers. A clone shares the geometry for good, and from then on has its own
/// obstacles: give one to each world.
#[derive(Clone)]
pub struct Level {
    fixed: Arc<Fixed>,
    spots: Arc<Spots>,
    changes: Arc<Changes>,
    simd: fearless_simd::Level,
}

struct Fixed {
    geometry: Option<(Geometry, Triangles)>,
    /// By rising radius, then height.
    navmeshes: Vec<NavMesh>,
    area_names: Vec<Name>,
    /// The areas, and the kinds and names of links.
    closable: Vec<Name>,
}

impl Level {
    /// A level from its parts. Without geometry it casts no rays, and without a navmesh it finds no
    /// paths.
    pub fn new(
        geometry: Option<Geometry>,
        mut navmeshes: Vec<NavMesh>,
    ) -> Result<Self, LevelError> {
        let size = |mesh: &NavMesh| (mesh.agent().radius, mesh.agent().height);
        navmeshes.sort_by(|a, b| {
            size(a)
                .0
                .total_cmp(&size(b).0)
                .then(size(a).1.total_cmp(&size(b).1))
        });
        if let Some(pair) = navmeshes
            .windows(2)
            .find(|pair| size(&pair[0]) == size(&pair[1]))
        {
            let (radius, height) = size(&pair[0]);
            refuse!("two navmeshes are for an agent {height} m tall and {radius} m in radius");
        }
        let sorted = |mut names: Vec<Name>| {
            names.sort();
            names.dedup();
            names
        };
        let areas = navmeshes.iter().flat_map(|mesh| &mesh.def().areas);
        let area_names = sorted(areas.map(|area| area.name.clone()).collect());
        let links = navmeshes.iter().flat_map(|mesh| &mesh.def().links);
        let link_names = links.flat_map(|link| link.name.iter().chain([&link.kind]));
        let closable = sorted(link_names.chain(&area_names).cloned().collect());
        let geometry = geometry.map(|geometry| {
            let triangles = Triangles::new(&geometry);
            (geometry, triangles)
        });
        Ok(Self {
            fixed: Arc::new(Fixed {
                geometry,
                navmeshes,
                area_names,
                closable,
            }),
            spots: Arc::default(),
            changes: Arc::default(),
            simd: fearless_simd::Level::new(),
        })
    }

    /// Replaces its spots.
    pub fn with_spots(self, spots: Spots) -> Self {
        let spots = Arc::new(spots);
        Self { spots, ..self }
    }

    /// The places that a designer marked, for queries.
    pub fn spots(&self) -> &Spots {
        &self.spots
    }

    /// The triangles that rays meet.
    pub fn geometry(&self) -> Option<&Geometry> {
        self.fixed.geometry.as_ref().map(|(geometry, _)| geometry)
    }

    /// One for each size of agent, smallest first.
    pub fn navmeshes(&self) -> &[NavMesh] {
        &self.fixed.navmeshes
    }

    /// The same level at each level of vector instructions that this processor has, widest first,
    /// with their names. All give the same answers, bit for bit.
    #[doc(hidden)]
    pub fn at_each_vector_width(&self) -> Vec<(&'static str, Self)> {
        use fearless_simd::Level as Simd;
        let mut levels = vec![("best", self.simd)];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(self.simd.as_avx2().map(|token| ("avx2", Simd::Avx2(token))));
            levels.extend(
                self.simd
                    .as_sse4_2()
                    .map(|token| ("sse4.2", Simd::Sse4_2(token))),
            );
        }
        levels.push(("baseline", Simd::baseline()));
        levels
            .into_iter()
            .map(|(name, simd)| {
                (
                    name,
                    Self {
                        simd,
                        ..self.clone()
                    },
                )
            })
            .collect()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Level")
            .field(
                "triangles",
                &self.geometry().map(|geometry| geometry.triangles().len()),
            )
            .field("navmeshes", &self.navmeshes())
            .field("state", self.state())
            .finish()
    }
}
