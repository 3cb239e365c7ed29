//! Wavefront OBJ, with the line of every face kept for errors.

use super::filter::{NodeFilter, Selection, Verdict};
use super::{Units, quoted, triangulate};
use crate::bounds::in_range;
use crate::error::refuse;
use crate::{Geometry, LevelError, NavMeshDef, PolygonDef};
use foeman_core::load::decode_text;
use glam::Vec3;

const MAX_CORNERS: usize = 1024;

#[derive(Default)]
pub struct Obj {
    vertices: Vec<Vec3>,
    corners: Vec<u32>,
    /// Each face's line, and its range of `corners`.
    faces: Vec<(u32, u32, u32)>,
}

/// The filter's verdicts on the object and the groups that the next face is in.
struct Names<'a> {
    selection: Selection<'a>,
    object: Verdict,
    groups: Verdict,
    groups_have_faces: bool,
}

impl<'a> Names<'a> {
    fn new(filter: &'a NodeFilter) -> Self {
        let selection = Selection::new(filter);
        Self {
            object: selection.at_root(),
            groups: selection.at_root(),
            groups_have_faces: false,
            selection,
        }
    }

    fn begin_object(&mut self, name: &str) {
        let root = self.selection.at_root();
        self.object = self.selection.judge(root, name);
        // Exporters end the last object's groups here, but some name the group first.
        if self.groups_have_faces {
            self.groups = root;
        }
    }

    /// The standard makes each word a group, and exporters write one name with spaces in it.
    fn begin_groups(&mut self, names: &str) {
        let whole = self.selection.judge(self.selection.at_root(), names);
        self.groups = words(names).fold(whole, |all, name| self.selection.judge(all, name));
        self.groups_have_faces = false;
    }

    fn keeps_face(&mut self) -> bool {
        self.groups_have_faces = true;
        self.object.max(self.groups) == Verdict::Included
    }
}

pub fn parse(bytes: &[u8], units: Units, filter: &NodeFilter) -> Result<Obj, LevelError> {
    units.check()?;
    let Some(text) = decode_text(bytes) else {
        refuse!("the file is not text; levels are read from OBJ, glTF, GLB and baked files");
    };
    let (mut obj, mut names) = (Obj::default(), Names::new(filter));
    let mut lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(|line| line.split('#').next().unwrap_or_default())
        .zip(1..);
    let mut joined = String::new();
    while let Some((mut line, number)) = lines.next() {
        let keyword = words(line).next().unwrap_or_default();
        let name = || line.split_once(keyword).unwrap_or_default().1.trim();
        match keyword {
            "o" | "O" => names.begin_object(name()),
            "g" | "G" => names.begin_groups(name()),
            _ => {}
        }
        // Only these can go on to the next line: elsewhere a backslash may end a Windows path.
        if !matches!(keyword, "v" | "f" | "V" | "F") {
            continue;
        }
        joined.clear();
        while let Some(head) = line.trim_end().strip_suffix('\\') {
            joined.extend([head, " "]);
            line = lines.next().map_or("", |(line, _)| line);
        }
        joined.push_str(line);
        let mut words = words(&joined);
        let added = match words.next() {
            Some("v" | "V") => obj.add_vertex(words, units),
            _ if names.keeps_face() => obj.add_face(words, number),
            _ => Ok(()),
        };
        added.map_err(|error| error.at_line(number))?;
        Geometry::check_size(obj.corners.len() - 2 * obj.faces.len(), obj.vertices.len())?;
    }
    let count = obj.vertices.len();
    for (line, corners) in obj.faces() {
        if let Some(missing) = corners.iter().find(|&&corner| corner as usize >= count) {
            let cause = format!(
                "the face uses vertex {}, but the file has {count}",
                missing + 1
            );
            return Err(LevelError::new(cause).at_line(line));
        }
    }
    names.selection.finish()?;
    if obj.faces.is_empty() && !filter.is_empty() {
        refuse!("the objects and groups that the filter keeps have no faces");
    }
    if obj.faces.is_empty() {
        refuse!("the file has no faces; levels are read from OBJ, glTF, GLB and baked files");
    }
    Ok(obj)
}

/// Files that were joined end to end can have a byte order mark on any line.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.trim_start_matches('\u{feff}').split_whitespace()
}

impl Obj {
    pub fn into_geometry(self) -> Result<Geometry, LevelError> {
        let mut triangles = Vec::new();
        for (_, corners) in self.faces() {
            triangulate::add(corners, &self.vertices, &mut triangles);
        }
        Geometry::new(self.vertices, triangles)
    }

    pub fn into_navmesh(self) -> Result<NavMeshDef, LevelError> {
        NavMeshDef::check_size(self.faces.len())?;
        let polygon = |(line, corners): (u32, &[u32])| PolygonDef {
            line: Some(line),
            ..PolygonDef::new(corners.iter().copied())
        };
        Ok(NavMeshDef {
            polygons: self.faces().map(polygon).collect(),
            vertices: self.vertices,
            ..NavMeshDef::default()
        })
    }

    fn faces(&self) -> impl ExactSizeIterator<Item = (u32, &[u32])> {
        self.faces
            .iter()
            .map(|&(line, start, end)| (line, &self.corners[start as usize..end as usize]))
    }

    fn add_vertex<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
        units: Units,
    ) -> Result<(), LevelError> {
        let mut position = Vec3::ZERO;
        for axis in 0..3 {
            let Some(word) = words.next() else {
                refuse!("a vertex needs three numbers, and this has {axis}");
            };
            position[axis] = match word.parse::<f32>() {
                Ok(number) if number.is_finite() => number,
                _ if word.contains(',') => {
                    refuse!(
                        "{} is not a number; OBJ has decimal points, and spaces between numbers",
                        quoted(word)
                    )
                }
                _ => refuse!("{} is not a finite number", quoted(word)),
            };
        }
        let position = units.convert(position);
        if !in_range(position) {
            refuse!("the vertex is at {position}, which is not within 1,000 km of the origin");
        }
        self.vertices.push(position);
        Ok(())
    }

    fn add_face<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        line: u32,
    ) -> Result<(), LevelError> {
        let start = self.corners.len();
        for word in words {
            let number = word
                .split('/')
                .next()
                .and_then(|number| number.parse::<i32>().ok());
            let index = number.and_then(|number| match number {
                0 => None,
                1.. => Some(number as u32 - 1),
                _ => (self.vertices.len() as u32).checked_add_signed(number),
            });
            let Some(index) = index else {
                refuse!(
                    "{} names no vertex; they count from 1, or back from -1",
                    quoted(word)
                );
            };
            self.corners.push(index);
        }
        let count = self.corners.len() - start;
        if !(3..=MAX_CORNERS).contains(&count) {
            refuse!("the face has {count} corners, and must have 3 to 1,024");
        }
        self.faces
            .push((line, start as u32, self.corners.len() as u32));
        Ok(())
    }
}
