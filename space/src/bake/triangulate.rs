//! Filling a region's outlines with triangles.

use crate::flat::sides;
use glam::IVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

pub struct Filling {
    pub points: Vec<IVec2>,
    /// Anticlockwise.
    pub triangles: Vec<[u32; 3]>,
}

/// The triangles on the left of all the outlines, unless those disagree on what is inside.
pub fn fill(outlines: &[Vec<IVec2>]) -> Option<Filling> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut rings = Vec::new();
    for outline in outlines {
        let ring = outline
            .iter()
            .map(|at| mesh.insert(Point2::new(at.x.into(), at.y.into())).ok());
        rings.push(ring.collect::<Option<Vec<_>>>()?);
    }
    let mut edges = Vec::new();
    for (from, to) in rings.iter().flat_map(|ring| sides(ring)) {
        (mesh.try_add_constraint(from, to).len() == 1).then_some(())?;
        edges.push((from, to));
    }
    let walls = edges
        .into_iter()
        .map(|(from, to)| mesh.get_edge_from_neighbors(from, to));
    let walls = walls.collect::<Option<Vec<_>>>()?;
    let mut is_inside = vec![false; mesh.num_all_faces()];
    let mut pending: Vec<_> = walls.iter().map(|wall| wall.face()).collect();
    let mut triangles = Vec::new();
    while let Some(face) = pending.pop() {
        let face = face.as_inner()?;
        if !std::mem::replace(&mut is_inside[face.fix().index()], true) {
            triangles.push(face.vertices().map(|vertex| vertex.fix().index() as u32));
            let open = face
                .adjacent_edges()
                .into_iter()
                .filter(|edge| !edge.is_constraint_edge());
            pending.extend(open.map(|edge| edge.rev().face()));
        }
    }
    let points = mesh
        .vertices()
        .map(|vertex| IVec2::new(vertex.position().x as i32, vertex.position().y as i32));
    let is_sound = walls
        .iter()
        .all(|wall| !is_inside[wall.rev().face().fix().index()]);
    is_sound.then(|| Filling {
        points: points.collect(),
        triangles,
    })
}
