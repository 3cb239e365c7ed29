//! From a definition to a mesh that can be searched.

use super::outline::{Outline, check_corners};
use super::{Edge, NONE, NavMesh, NavMeshDef, Polygon, Side, Zones, heights, stitch};
use crate::bounds::{Bounds, in_range};
use crate::bvh::Bvh;
use crate::error::refuse;
use crate::flat::flat;
use crate::{AreaDef, LevelError};
use glam::Vec3;
use std::fmt::Display;

/// So many load within 1 GiB.
const MAX_POLYGONS: usize = 1_000_000;

impl NavMeshDef {
    pub(crate) fn check_size(polygons: usize) -> Result<(), LevelError> {
        if polygons > MAX_POLYGONS {
            refuse!("the navmesh has {polygons} polygons, and the limit is a million");
        }
        Ok(())
    }
}

pub fn build(def: NavMeshDef) -> Result<NavMesh, LevelError> {
    def.agent.check()?;
    AreaDef::check_all(&def.areas)?;
    NavMeshDef::check_size(def.polygons.len())?;
    let tolerance = Bounds::of(def.vertices.iter().copied().filter(|&at| in_range(at))).tolerance();
    let outlines = convex_outlines(&def, tolerance)?;
    if outlines.is_empty() {
        refuse!("the navmesh has no polygons");
    }
    let (mut polygons, mut edges, mut sides, mut facets) = (vec![], vec![], vec![], vec![]);
    for (index, outline) in outlines.iter().enumerate() {
        let vertex = |corner: u32| def.vertices[corner as usize];
        let (first_edge, first_facet) = (edges.len() as u32, facets.len() as u32);
        for (start, end) in outline
            .edges()
            .map(|(start, end)| (vertex(start), vertex(end)))
        {
            let along = flat(end) - flat(start);
            edges.push(Edge {
                start: flat(start),
                polygon: index as u32,
                twin: NONE,
                neighbour: NONE,
                corner: NONE,
            });
            sides.push(Side {
                start,
                normal: along.perp().normalize().as_vec2(),
                length: along.length() as f32,
            });
        }
        let corners: Vec<Vec3> = outline.corners.iter().copied().map(vertex).collect();
        let detail = &def.polygons[outline.source].detail;
        let mut bounds = Bounds::of(corners.iter().copied());
        let with_detail = bounds.union(Bounds::of(detail.iter().flatten().copied()));
        (bounds.min.y, bounds.max.y) = (with_detail.min.y, with_detail.max.y);
        heights::add_facets(&corners, detail, &mut facets);
        polygons.push(Polygon {
            first_edge,
            end_edge: edges.len() as u32,
            facets: first_facet..facets.len() as u32,
            rims: 0..0,
            bounds,
            zone: NONE,
            area: area_of(&def, outline.source)?,
            has_links: false,
        });
    }
    join_edges(&def, &outlines, &mut edges)?;
    let rims = list_rims(&mut polygons, &edges);
    let boxes: Vec<Bounds> = polygons.iter().map(|polygon| polygon.bounds).collect();
    let mut mesh = NavMesh {
        def,
        polygons,
        edges,
        sides,
        facets,
        rims,
        wedges: Vec::new(),
        links: Vec::new(),
        link_starts: Vec::new(),
        link_costs: Default::default(),
        zones: Zones::default(),
        tree: Bvh::of_boxes(&boxes),
        tolerance,
    };
    mesh.find_wedges();
    mesh.attach_links()?;
    mesh.find_zones();
    Ok(mesh)
}

fn list_rims(polygons: &mut [Polygon], edges: &[Edge]) -> Vec<u32> {
    let mut rims = Vec::new();
    for index in 0..polygons.len() {
        let (first, area) = (rims.len() as u32, polygons[index].area);
        let beyond = |edge: u32| polygons.get(edges[edge as usize].neighbour as usize);
        let is_rim = |&edge: &u32| beyond(edge).is_none_or(|other| other.area != area);
        rims.extend(polygons[index].edges().filter(is_rim));
        polygons[index].rims = first..rims.len() as u32;
    }
    rims
}

fn fault(def: &NavMeshDef, polygon: usize, cause: impl Display) -> LevelError {
    LevelError::new(format_args!("polygon {polygon} {cause}")).at_line(def.polygons[polygon].line)
}

fn convex_outlines(def: &NavMeshDef, tolerance: f32) -> Result<Vec<Outline>, LevelError> {
    let vertices = &def.vertices;
    let welded = (!def.is_baked).then(|| stitch::weld(vertices, tolerance));
    let mut outlines = Vec::with_capacity(def.polygons.len());
    for (index, polygon) in def.polygons.iter().enumerate() {
        let at_polygon = |cause: String| fault(def, index, cause);
        check_corners(&polygon.corners, vertices).map_err(at_polygon)?;
        if !polygon.detail.iter().flatten().all(|&at| in_range(at)) {
            return Err(fault(
                def,
                index,
                "has a detail triangle that is out of range",
            ));
        }
        let Some(welded) = &welded else {
            outlines.extend(Outline::new(index, polygon.corners.clone(), vertices));
            continue;
        };
        let corners = polygon
            .corners
            .iter()
            .map(|&corner| welded[corner as usize]);
        let Some(outline) = Outline::new(index, corners.collect(), vertices) else {
            let cause = "is degenerate: seen from above it has no area, or an edge with no length";
            return Err(fault(def, index, cause));
        };
        outline
            .check_convex(vertices, tolerance.into())
            .map_err(at_polygon)?;
        outlines.push(outline);
    }
    if !def.is_baked {
        stitch::mend_junctions(&mut outlines, vertices, tolerance);
    }
    let mut convex = Vec::with_capacity(outlines.len());
    for outline in outlines {
        outline.split_into(vertices, &mut convex);
    }
    Ok(convex)
}

fn area_of(def: &NavMeshDef, index: usize) -> Result<u8, LevelError> {
    let polygon = &def.polygons[index];
    let found = if let Some(name) = &polygon.area {
        let named = def.areas.iter().position(|area| area.name == *name);
        let cause = || format!("is in the area `{name}`, which the navmesh does not define");
        Some(named.ok_or_else(|| fault(def, index, cause()))?)
    } else if def.is_baked {
        None
    } else {
        let corners = polygon
            .corners
            .iter()
            .map(|&corner| def.vertices[corner as usize]);
        let centre = corners.sum::<Vec3>() / polygon.corners.len() as f32;
        AreaDef::last_holding(&def.areas, centre)
    };
    Ok(found.map_or(0, |area| area as u8 + 1))
}

fn join_edges(
    def: &NavMeshDef,
    outlines: &[Outline],
    edges: &mut [Edge],
) -> Result<(), LevelError> {
    let mut by_ends: Vec<((u32, u32), u32)> =
        outlines.iter().flat_map(Outline::edges).zip(0..).collect();
    by_ends.sort_unstable();
    let repeated = by_ends.windows(2).find(|pair| pair[0].0 == pair[1].0);
    if let (Some(pair), false) = (repeated, def.is_baked) {
        let source = |at: usize| outlines[edges[pair[at].1 as usize].polygon as usize].source;
        let cause = format!(
            "overlaps polygon {}: both lie on the same side of an edge",
            source(0)
        );
        return Err(fault(def, source(1), cause));
    }
    by_ends.dedup_by_key(|(ends, _)| *ends);
    for &((start, end), edge) in &by_ends {
        if let Ok(at) = by_ends.binary_search_by_key(&(end, start), |(ends, _)| *ends) {
            let twin = by_ends[at].1;
            edges[edge as usize].twin = twin;
            edges[edge as usize].neighbour = edges[twin as usize].polygon;
        }
    }
    Ok(())
}
