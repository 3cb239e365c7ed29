//! A scene's triangles in the world.

use super::accessors::Accessors;
use super::document::{Document, Node};
use super::scene::Scene;
use super::surface::Surface;
use super::{instances, pose};
use crate::import::Units;
use crate::{Geometry, LevelError};
use glam::{DMat4, Vec3};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

#[derive(Default)]
pub struct Soup {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, whether its material is two-sided.
    pub is_two_sided: Vec<bool>,
}

/// A mesh that is checked and counted, and not yet read.
struct Mesh<'a> {
    surfaces: Vec<Surface<'a>>,
    weights: &'a [f32],
    /// How many numbers each morph target has, over all surfaces.
    target_sizes: Vec<usize>,
    /// How many of those the mesh's own weights bring in.
    morph_size: usize,
    vertex_count: usize,
    triangle_count: usize,
}

impl<'a> Mesh<'a> {
    fn new(index: usize, document: &'a Document, data: &Accessors) -> Result<Self, LevelError> {
        let json = document.meshes.get(index)?;
        let mut mesh = Self {
            surfaces: Vec::new(),
            weights: json.weights.as_deref().unwrap_or_default(),
            target_sizes: Vec::new(),
            morph_size: 0,
            vertex_count: 0,
            triangle_count: 0,
        };
        for primitive in &json.primitives {
            if let Some(surface) = Surface::new(primitive, document, data)? {
                mesh.vertex_count += surface.vertex_count;
                mesh.triangle_count += surface.triangle_count;
                Geometry::check_size(mesh.triangle_count, mesh.vertex_count)?;
                let targets = primitive.targets.as_deref().unwrap_or_default();
                let sizes = &mut mesh.target_sizes;
                sizes.resize(sizes.len().max(targets.len()), 0);
                for (size, target) in sizes.iter_mut().zip(targets) {
                    *size += target.positions.map_or(0, |_| 3 * surface.vertex_count);
                }
                mesh.surfaces.push(surface);
            }
        }
        mesh.morph_size = mesh.morph_size_with(mesh.weights);
        Ok(mesh)
    }

    fn morph_size_with(&self, weights: &[f32]) -> usize {
        let targets = self.target_sizes.iter().zip(weights);
        let used = targets.filter(|(_, weight)| **weight != 0.0);
        used.fold(0, |sum, (size, _)| size.saturating_add(sum))
    }
}

/// The meshes in use, by number. A small file can ask for endless copies, so this counts them all
/// before any is made.
fn count_meshes<'a>(
    scene: &Scene,
    document: &'a Document,
    data: &Accessors,
) -> Result<BTreeMap<usize, Mesh<'a>>, LevelError> {
    let (mut meshes, mut triangles, mut vertices, mut morphs) = (BTreeMap::new(), 0, 0, 0);
    for &(node, index, _) in &scene.chosen {
        let mesh = match meshes.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Mesh::new(index, document, data)?),
        };
        let copies = instances::count(node, data)?;
        triangles = copies
            .saturating_mul(mesh.triangle_count)
            .saturating_add(triangles);
        vertices = copies
            .saturating_mul(mesh.vertex_count)
            .saturating_add(vertices);
        Geometry::check_size(triangles, vertices)?;
        let weights = node.json.weights.as_deref();
        let size = weights.map_or(mesh.morph_size, |weights| mesh.morph_size_with(weights));
        morphs = size.saturating_add(morphs);
        Accessors::check_work(morphs)?;
    }
    Ok(meshes)
}

/// A surface in its node's pose.
struct Posed {
    positions: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    is_two_sided: bool,
}

impl Soup {
    pub fn new(
        scene: &Scene,
        document: &Document,
        data: &Accessors,
        units: Units,
    ) -> Result<Self, LevelError> {
        let meshes = count_meshes(scene, document, data)?;
        let (mut soup, mut skins) = (Self::default(), BTreeMap::new());
        for &(node, mesh, transform) in &scene.chosen {
            let mesh = &meshes[&mesh];
            if mesh.surfaces.is_empty() || instances::count(node, data)? == 0 {
                continue;
            }
            let copies = instances::transforms(node, data)?;
            for surface in &mesh.surfaces {
                let joints = match skin_of(node, surface).map(|skin| skins.entry(skin)) {
                    Some(Entry::Occupied(known)) => Some(known.into_mut()),
                    Some(Entry::Vacant(new)) => {
                        let joints = pose::joints(*new.key(), document, &scene.transforms, data)?;
                        Some(new.insert(joints))
                    }
                    None => None,
                };
                // A skinned mesh goes where its joints are, wherever its own node is.
                let transform = joints.as_ref().map_or(transform, |_| DMat4::IDENTITY);
                let weights = node.json.weights.as_deref().unwrap_or(mesh.weights);
                let posed = Posed::new(surface, weights, joints.map(|all| &all[..]), data)?;
                for copy in copies.clone() {
                    soup.add(&posed, transform * copy, units);
                }
            }
        }
        Ok(soup)
    }

    fn add(&mut self, posed: &Posed, transform: DMat4, units: Units) {
        let first = self.vertices.len() as u32;
        let place = |&at: &[f64; 3]| units.convert(transform.transform_point3(at.into()).as_vec3());
        self.vertices.extend(posed.positions.iter().map(place));
        let is_mirrored = transform.determinant() < 0.0;
        self.triangles.extend(posed.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| first + corner);
            if is_mirrored { [a, c, b] } else { [a, b, c] }
        }));
        self.is_two_sided
            .resize(self.triangles.len(), posed.is_two_sided);
    }
}

fn skin_of(node: &Node, surface: &Surface) -> Option<usize> {
    let skin = node.json.skin?.value();
    pose::influences(surface.primitive).next().map(|_| skin)
}

impl Posed {
    fn new(
        surface: &Surface,
        weights: &[f32],
        joints: Option<&[DMat4]>,
        data: &Accessors,
    ) -> Result<Self, LevelError> {
        let (mut positions, mut triangles) = (surface.positions(data)?, surface.triangles(data)?);
        pose::morph(&mut positions, surface.primitive, weights, data)?;
        if let Some(joints) = joints {
            let is_mirrored = pose::skin(&mut positions, surface.primitive, joints, data)?;
            for corners in &mut triangles {
                if is_mirrored[corners[0] as usize] {
                    corners.swap(1, 2);
                }
            }
        }
        Ok(Self {
            positions,
            triangles,
            is_two_sided: surface.is_two_sided,
        })
    }
}
