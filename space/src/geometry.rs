use crate::bounds::{Bounds, in_range};
use crate::error::refuse;
use crate::{Layers, LevelError};
use foeman_store::{Fault, Stored, form};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// So many load within 1 GiB.
const MAX_TRIANGLES: usize = 4_000_000;

/// The triangles of a level, in metres with Y up. Rays meet both sides of each; only the side that
/// winds anticlockwise can be walked on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Geometry {
    vertices: Vec<Vec3>,
    triangles: Vec<([u32; 3], Layers)>,
}

impl Stored for Geometry {
    type Form = form::Geometry;

    fn to_form(&self) -> Self::Form {
        form::Geometry {
            vertices: self.vertices.iter().map(Vec3::to_array).collect(),
            triangles: self
                .triangles
                .iter()
                .map(|(corners, layers)| (*corners, layers.0))
                .collect(),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self, Fault> {
        let triangles = form.triangles.0.into_iter();
        Self::try_from(Parts {
            vertices: form.vertices.0.into_iter().map(Vec3::from).collect(),
            triangles: triangles
                .map(|(corners, layers)| (corners, Layers(layers)))
                .collect(),
        })
        .map_err(Fault::damaged)
    }
}

/// [`Geometry`] before it is checked.
#[derive(Deserialize)]
struct Parts {
    vertices: Vec<Vec3>,
    triangles: Vec<([u32; 3], Layers)>,
}

impl TryFrom<Parts> for Geometry {
    type Error = LevelError;

    fn try_from(
        Parts {
            vertices,
            triangles,
        }: Parts,
    ) -> Result<Self, LevelError> {
        Self::check_size(triangles.len(), vertices.len())?;
        for (index, (corners, _)) in triangles.iter().enumerate() {
            for &corner in corners {
                let Some(&at) = vertices.get(corner as usize) else {
                    refuse!(
                        "triangle {index} uses vertex {corner}, but there are only {}",
                        vertices.len()
                    );
                };
                if !in_range(at) {
                    refuse!(
                        "vertex {corner} is at {at}, which is not within 1,000 km of the origin"
                    );
                }
            }
        }
        Ok(Self {
            vertices,
            triangles,
        })
    }
}

impl Geometry {
    /// Triangles on [`Layers::LEVEL`], each as three indices into `vertices`.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, LevelError> {
        Self::try_from(Parts {
            vertices: vertices.into_iter().map(Into::into).collect(),
            triangles: triangles
                .into_iter()
                .map(|corners| (corners, Layers::LEVEL))
                .collect(),
        })
    }

    pub(crate) fn check_size(triangles: usize, vertices: usize) -> Result<(), LevelError> {
        if triangles > MAX_TRIANGLES {
            refuse!("the level has more than 4 million triangles, which is the limit");
        }
        if vertices > 3 * MAX_TRIANGLES {
            refuse!("the level has more than 12 million vertices, which is the limit");
        }
        Ok(())
    }

    /// A solid box between two opposite corners.
    pub fn cuboid(corner: Vec3, opposite: Vec3) -> Result<Self, LevelError> {
        let is_low = corner.cmplt(opposite);
        let (min, max) = (
            Vec3::select(is_low, corner, opposite),
            Vec3::select(is_low, opposite, corner),
        );
        let pick = |bits: u32| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), max, min);
        let faces = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        Self::new(
            (0..8).map(pick),
            faces
                .into_iter()
                .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]),
        )
    }

    /// Moves every triangle to `layers`.
    pub fn on_layers(mut self, layers: Layers) -> Self {
        self.triangles
            .iter_mut()
            .for_each(|triangle| triangle.1 = layers);
        self
    }

    /// Adds the triangles of `other`, which keep their layers.
    pub fn append(&mut self, other: &Self) -> Result<(), LevelError> {
        Self::check_size(
            self.triangles.len() + other.triangles.len(),
            self.vertices.len() + other.vertices.len(),
        )?;
        let shift = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        let shifted =
            |&(corners, layers): &([u32; 3], Layers)| (corners.map(|at| at + shift), layers);
        self.triangles.extend(other.triangles.iter().map(shifted));
        Ok(())
    }

    /// Each triangle's corners and layers.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = ([Vec3; 3], Layers)> {
        let triangles = self.triangles.iter();
        triangles.map(|&(corners, layers)| (corners.map(|at| self.vertices[at as usize]), layers))
    }

    #[cfg(feature = "bake")]
    pub(crate) fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    #[cfg(feature = "bake")]
    #[inline]
    pub(crate) fn indices(&self, triangle: u32) -> [u32; 3] {
        self.triangles[triangle as usize].0
    }

    #[cfg(feature = "bake")]
    #[inline]
    pub(crate) fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let ([a, b, c], at) = (self.indices(triangle), |at| self.vertices[at as usize]);
        [at(a), at(b), at(c)]
    }

    pub(crate) fn extent(&self) -> Bounds {
        Bounds::of(self.triangles().flat_map(|(corners, _)| corners))
    }
}
