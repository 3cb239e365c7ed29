//! glTF 2.0 and GLB. Only what places triangles is read, so textures, animations and their
//! extensions never get in the way.

mod accessors;
mod buffers;
mod document;
mod extensions;
mod instances;
mod pose;
mod prune;
mod scene;
mod soup;
mod surface;

use super::{NodeFilter, Units};
use crate::error::refuse;
use crate::{Geometry, LevelError, NavMeshDef};
use accessors::Accessors;
use document::Document;
use scene::Scene;
use soup::Soup;
use std::path::Path;

/// The cosine of 80°. What is steeper is a wall from either side.
const WALL: f32 = 0.173_648;

pub fn geometry(
    bytes: &[u8],
    folder: Option<&Path>,
    units: Units,
    filter: &NodeFilter,
) -> Result<Geometry, LevelError> {
    let mut soup = read(bytes, folder, units, filter)?;
    add_backs(&mut soup);
    Geometry::new(soup.vertices, soup.triangles)
}

pub fn navmesh(
    bytes: &[u8],
    folder: Option<&Path>,
    units: Units,
    filter: &NodeFilter,
) -> Result<NavMeshDef, LevelError> {
    let mut soup = read(bytes, folder, units, filter)?;
    // Strips are joined by triangles that repeat a corner.
    soup.triangles.retain(|corners| {
        let [a, b, c] = corners.map(|corner| soup.vertices[corner as usize]);
        a != b && b != c && c != a
    });
    NavMeshDef::check_size(soup.triangles.len())?;
    Ok(NavMeshDef::new(soup.vertices, soup.triangles))
}

fn read(
    bytes: &[u8],
    folder: Option<&Path>,
    units: Units,
    filter: &NodeFilter,
) -> Result<Soup, LevelError> {
    units.check()?;
    let (json, binary) = buffers::split(bytes)?;
    let document = Document::parse(json)?;
    extensions::check(&document.extensions_required)?;
    let scene = Scene::new(&document, filter)?;
    let buffers = document.buffers.iter();
    let buffers = buffers.map(|buffer| buffers::load(buffer, binary, folder));
    let accessors = Accessors::new(&document, buffers.collect::<Result<_, _>>()?);
    let soup = Soup::new(&scene, &document, &accessors, units)?;
    match (soup.triangles.is_empty(), filter.is_empty()) {
        (true, true) => refuse!("the glTF's scene has no triangles"),
        (true, false) => refuse!("the nodes that the filter keeps have no triangles"),
        (false, _) => Ok(soup),
    }
}

/// Gives each two-sided floor that faces down a twin that faces up. The twin starts at the same
/// corner, so a ray's arithmetic on it differs only in sign.
fn add_backs(soup: &mut Soup) {
    let faces_down = |&at: &usize| {
        let [a, b, c] = soup.triangles[at].map(|corner| soup.vertices[corner as usize]);
        (b - a).cross(c - a).normalize_or_zero().y < -WALL
    };
    let count = soup.triangles.len();
    let two_sided = (0..count).filter(|&at| soup.is_two_sided[at]);
    let floors: Vec<usize> = two_sided.filter(faces_down).collect();
    // The limit is on the file's own triangles, so with no room for twins they are turned over.
    let has_room = Geometry::check_size(count + floors.len(), 0).is_ok();
    for at in floors {
        let [a, b, c] = soup.triangles[at];
        if has_room {
            soup.triangles.push([a, c, b]);
        } else {
            soup.triangles[at] = [a, c, b];
        }
    }
}
