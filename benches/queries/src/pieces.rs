//! Our polygons, cut to the corners and heights that Detour can hold.

use foeman_core::Vec3;
use foeman_space::{NavMeshDef, PolygonDef};
use std::io::{self, Write};

const MOST_CORNERS: usize = 6;
const MOST_TRIANGLES: usize = 255;
/// In square metres, doubled. A piece of less is a line.
const LEAST_AREA: f32 = 1e-3;

type Triangle = [Vec3; 3];

/// Twice the area of a triangle that faces up.
fn turn(a: Vec3, b: Vec3, c: Vec3) -> f32 {
    (b - a).cross(c - a).y
}

fn fan(corners: &[Vec3]) -> impl Iterator<Item = Triangle> {
    (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]])
}

fn area(corners: &[Vec3]) -> f32 {
    fan(corners).map(|[a, b, c]| turn(a, b, c)).sum()
}

pub fn write_points(out: &mut impl Write, points: &[Vec3]) -> io::Result<()> {
    writeln!(out, "{}", points.len())?;
    points
        .iter()
        .try_for_each(|at| writeln!(out, "{} {} {}", at.x, at.y, at.z))
}

/// Each piece faces up and has detail triangles.
pub struct Pieces {
    vertices: Vec<Vec3>,
    polygons: Vec<PolygonDef>,
}

impl Pieces {
    pub fn of(mesh: &NavMeshDef) -> Self {
        let mut pieces = Self {
            vertices: mesh.vertices.clone(),
            polygons: Vec::new(),
        };
        for polygon in &mesh.polygons {
            let mut corners = polygon.corners.to_vec();
            if area(&pieces.outline(&corners)) < 0.0 {
                corners.reverse();
            }
            let first = pieces.polygons.len();
            pieces.add(corners, polygon.detail.clone());
            pieces.polygons[first..]
                .iter_mut()
                .for_each(|piece| piece.area.clone_from(&polygon.area));
        }
        pieces
    }

    /// As peer/navmesh.h reads them.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write_points(out, &self.vertices)?;
        writeln!(out, "{}", self.polygons.len())?;
        for polygon in &self.polygons {
            writeln!(
                out,
                "{} {}",
                u8::from(polygon.area.is_some()),
                polygon.corners.len()
            )?;
            polygon
                .corners
                .iter()
                .try_for_each(|corner| writeln!(out, "{corner}"))?;
            write_points(out, polygon.detail.as_flattened())?;
        }
        Ok(())
    }

    fn outline(&self, corners: &[u32]) -> Vec<Vec3> {
        let at = |&corner: &u32| self.vertices[corner as usize];
        corners.iter().map(at).collect()
    }

    fn add(&mut self, corners: Vec<u32>, mut detail: Vec<Triangle>) {
        if corners.len() <= MOST_CORNERS && detail.len() <= MOST_TRIANGLES {
            if detail.is_empty() {
                detail.extend(fan(&self.outline(&corners)));
            }
            let mut piece = PolygonDef::new(corners);
            piece.detail = detail;
            return self.polygons.push(piece);
        }
        let halves = self.halves(&corners);
        for part in halves.unwrap_or_else(|| self.slices(&corners, &detail)) {
            let outline = self.outline(&part);
            let within = detail.iter().flat_map(|&it| clipped(it, &outline));
            self.add(part, within.collect());
        }
    }

    /// The two sides of the shortest diagonal, among those that leave the fewest pieces.
    fn halves(&self, corners: &[u32]) -> Option<Vec<Vec<u32>>> {
        let (count, twice) = (corners.len(), corners.repeat(2));
        let sides = |from, to| vec![twice[from..=to].to_vec(), twice[to..=from + count].to_vec()];
        let lengths = 2..MOST_CORNERS.min(count - 1);
        (0..count)
            .flat_map(|from| lengths.clone().map(move |len| sides(from, from + len)))
            .filter(|sides| sides.iter().all(|it| area(&self.outline(it)) > LEAST_AREA))
            .min_by_key(|sides| {
                let ends = self.outline(&[sides[0][0], sides[1][0]]);
                let length = ends[0].distance(ends[1]);
                (sides[1].len().max(MOST_CORNERS), length.to_bits())
            })
    }

    /// A triangle from each edge to a new vertex in the middle.
    fn slices(&mut self, corners: &[u32], detail: &[Triangle]) -> Vec<Vec<u32>> {
        let middle = self.outline(corners).iter().sum::<Vec3>() / corners.len() as f32;
        let gap = |at: &&Vec3| (**at - middle).with_y(0.0).length().to_bits();
        let nearest = detail.as_flattened().iter().min_by_key(gap);
        let (count, new) = (corners.len(), self.vertices.len() as u32);
        self.vertices
            .push(middle.with_y(nearest.unwrap_or(&middle).y));
        let slice = |at: usize| vec![corners[at], corners[(at + 1) % count], new];
        (0..count).map(slice).collect()
    }
}

/// The part of a triangle that is within a convex outline.
fn clipped(triangle: Triangle, outline: &[Vec3]) -> Vec<Triangle> {
    let sides = |ring: &[Vec3]| -> Vec<(Vec3, Vec3)> {
        let ends = ring.iter().cycle().skip(1);
        ring.iter().copied().zip(ends.copied()).collect()
    };
    let mut part = triangle.to_vec();
    for (from, to) in sides(outline) {
        for (start, end) in sides(&std::mem::take(&mut part)) {
            let (here, there) = (turn(from, to, start), turn(from, to, end));
            part.extend((here >= 0.0).then_some(start));
            part.extend((here * there < 0.0).then(|| start.lerp(end, here / (here - there))));
        }
    }
    let has_room = |&[a, b, c]: &Triangle| turn(a, b, c).abs() > LEAST_AREA;
    fan(&part).filter(has_room).collect()
}
