//! From triangles to a navmesh, by Recast's pipeline with its demo's settings.

mod outlines;

use crate::bounds::Bounds;
use crate::error::refuse;
use crate::{AgentDef, AreaDef, Geometry, LevelError, NavMeshDef, PolygonDef};
use glam::{UVec3, Vec3};
use rerecast::{
    Aabb3d, AreaType, CompactHeightfield, ConvexVolume, DetailNavmesh, HeightfieldBuilder,
    PolygonNavmesh, TriMesh,
};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The pipeline numbers its cells of ground in 24 bits.
const MAX_COLUMNS: f32 = 16.0e6;
const MAX_CELLS_ALONG: f32 = 60_000.0;
/// In cells: smaller islands are dropped, and smaller regions merged.
const LEAST_ISLAND: u16 = 8 * 8;
const LEAST_REGION: u16 = 20 * 20;
const LONGEST_WALL_METRES: f32 = 12.0;
const DETAIL_SPACING_CELLS: f32 = 6.0;

impl NavMeshDef {
    /// Finds where `agent` can walk on `geometry`, with polygons cut along the volumes of `areas`.
    /// `progress` hears the name of each stage as it starts.
    pub fn bake(
        geometry: &Geometry,
        agent: &AgentDef,
        areas: &[AreaDef],
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, LevelError> {
        agent.check()?;
        AreaDef::check_all(areas)?;
        if geometry.triangles().len() == 0 {
            refuse!("the level has no triangles");
        }
        let bounds = check_volume(geometry.extent(), agent)?;
        check_floors(geometry, agent)?;
        // The pipeline indexes and subtracts without checks, and odd geometry must not end the game.
        let run = AssertUnwindSafe(|| {
            let field = walkable_cells(geometry, bounds, agent, progress)?;
            polygons(field, agent, areas, progress)
        });
        let def = catch_unwind(run).unwrap_or_else(|_| Err(failed("the baker broke down")))?;
        if def.polygons.is_empty() {
            let size = bounds.size();
            refuse!(
                "the level has no floor for an agent {} m tall and {} m in radius. It measures \
                 {:.1} by {:.1} m and is {:.1} m high: check the scale and the up axis, and that \
                 the floors face up",
                agent.height,
                agent.radius,
                size.x,
                size.z,
                size.y
            );
        }
        Ok(def)
    }
}

fn failed(cause: impl Display) -> LevelError {
    LevelError::new(format_args!(
        "baking failed: {cause}; another cell size may help"
    ))
}

fn check_volume(bounds: Bounds, agent: &AgentDef) -> Result<Bounds, LevelError> {
    let size = bounds.size();
    let cells = size / Vec3::new(agent.cell_size, agent.cell_height, agent.cell_size);
    if cells.x * cells.z > MAX_COLUMNS || cells.max_element() > MAX_CELLS_ALONG {
        refuse!(
            "the level is too large to bake: {:.0} by {:.0} m and {:.0} m high, which is {:.0} by \
             {:.0} by {:.0} cells. The limits are 16 million cells seen from above and 60,000 \
             along any axis: check the scale, or use larger cells",
            size.x,
            size.z,
            size.y,
            cells.x,
            cells.z,
            cells.y
        );
    }
    if agent.radius / agent.cell_size > 100.0 || agent.height / agent.cell_height > 250.0 {
        refuse!("the cells are too small: the agent may be 100 cells in radius and 250 tall");
    }
    // A level that is one flat floor still needs a cell of height to be in.
    let mut bounds = bounds;
    bounds.max = bounds
        .max
        .max(bounds.min + Vec3::new(agent.cell_size, agent.cell_height, agent.cell_size));
    Ok(bounds)
}

/// Storeys count towards the same 24 bits as one wide floor does.
fn check_floors(geometry: &Geometry, agent: &AgentDef) -> Result<(), LevelError> {
    let floor = |([a, b, c], _): ([Vec3; 3], _)| f64::from((b - a).cross(c - a).y.max(0.0)) / 2.0;
    let area: f64 = geometry.triangles().map(floor).sum();
    let cells = area / f64::from(agent.cell_size * agent.cell_size);
    if cells > f64::from(MAX_COLUMNS) {
        refuse!(
            "the level is too large to bake: its floors cover {area:.0} m², which is {cells:.0} \
             cells. The limit is 16 million: check the scale, or use larger cells"
        );
    }
    Ok(())
}

/// How many cells make a length. A quotient that misses a whole number only by rounding is that
/// number.
fn cells(length: f32, cell: f32, round: fn(f32) -> f32) -> u16 {
    let count = length / cell;
    let is_whole = (count - count.round()).abs() < 1e-4;
    (if is_whole {
        count.round()
    } else {
        round(count)
    }) as u16
}

fn walkable_cells(
    geometry: &Geometry,
    bounds: Bounds,
    agent: &AgentDef,
    progress: &mut dyn FnMut(&str),
) -> Result<CompactHeightfield, LevelError> {
    progress("filling cells");
    let level_enough = libm::cosf(agent.slope.to_radians());
    let mut triangles = TriMesh::default();
    for (([a, b, c], _), index) in geometry.triangles().zip(0..) {
        let is_floor = (b - a).cross(c - a).normalize_or_zero().y > level_enough;
        triangles.vertices.extend([a, b, c].map(Vec3::to_vec3a));
        triangles
            .indices
            .push(UVec3::new(0, 1, 2) + 3 * index as u32);
        triangles.area_types.push(if is_floor {
            AreaType::DEFAULT_WALKABLE
        } else {
            AreaType::NOT_WALKABLE
        });
    }
    let height = cells(agent.height, agent.cell_height, f32::ceil);
    let climb = cells(agent.climb, agent.cell_height, f32::floor);
    let builder = HeightfieldBuilder {
        aabb: Aabb3d {
            min: bounds.min,
            max: bounds.max,
        },
        cell_size: agent.cell_size,
        cell_height: agent.cell_height,
    };
    let mut field = builder.build().map_err(failed)?;
    field
        .rasterize_triangles(&triangles, climb)
        .map_err(failed)?;
    progress("finding floors");
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(height, climb);
    field.filter_walkable_low_height_spans(height);
    let mut field = field.into_compact(height, climb).map_err(failed)?;
    field.erode_walkable_area(cells(agent.radius, agent.cell_size, f32::ceil));
    Ok(field)
}

fn polygons(
    mut field: CompactHeightfield,
    agent: &AgentDef,
    areas: &[AreaDef],
    progress: &mut dyn FnMut(&str),
) -> Result<NavMeshDef, LevelError> {
    for (area, number) in areas.iter().zip(1..=u8::MAX) {
        for (vertices, min_y, top) in area.volumes.iter().map(|volume| volume.prism()) {
            // Baked ground lies up to a cell above the triangles that the designer sees.
            let (max_y, area) = (top + agent.cell_height, AreaType(number));
            field.mark_convex_poly_area(&ConvexVolume {
                vertices,
                min_y,
                max_y,
                area,
            });
        }
    }
    progress("growing regions");
    field.build_distance_field();
    field
        .build_regions(0, LEAST_ISLAND, LEAST_REGION)
        .map_err(failed)?;
    progress("making polygons");
    let longest_wall = cells(LONGEST_WALL_METRES, agent.cell_size, f32::floor);
    let mesh = outlines::polygons(&field, longest_wall, !areas.is_empty())?;
    progress("sampling heights");
    let spacing = DETAIL_SPACING_CELLS * agent.cell_size;
    let detail = DetailNavmesh::new(&mesh, &field, spacing, agent.cell_height).map_err(failed)?;
    Ok(define(&mesh, &detail, agent, areas))
}

fn define(
    mesh: &PolygonNavmesh,
    detail: &DetailNavmesh,
    agent: &AgentDef,
    areas: &[AreaDef],
) -> NavMeshDef {
    let cell = Vec3::new(agent.cell_size, agent.cell_height, agent.cell_size);
    let polygons =
        mesh.polygons()
            .zip(&detail.meshes)
            .zip(&mesh.areas)
            .map(|((corners, patch), area)| {
                let vertices = &detail.vertices[patch.base_vertex_index as usize..];
                // The pipeline lifts detail vertices one cell above the polygons.
                let vertex = |at: u8| vertices[usize::from(at)] - Vec3::Y * agent.cell_height;
                let triangles = detail.triangles[patch.base_triangle_index as usize..].iter();
                PolygonDef {
                    area: areas
                        .get(usize::from(area.0).wrapping_sub(1))
                        .map(|area| area.name.clone()),
                    detail: triangles
                        .take(patch.triangle_count as usize)
                        .map(|corners| corners.map(vertex))
                        .collect(),
                    ..PolygonDef::new(corners.map(u32::from))
                }
            });
    NavMeshDef {
        agent: *agent,
        vertices: mesh
            .vertices
            .iter()
            .map(|at| mesh.aabb.min + at.as_vec3() * cell)
            .collect(),
        polygons: polygons.collect(),
        areas: areas.to_vec(),
        links: Vec::new(),
        is_baked: true,
    }
}
