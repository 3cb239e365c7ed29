//! What the page asks about a level. Its points are in centimetres.

use crate::failure::Failure;
use foeman::record::format::point;
use foeman::space::{FindingKind, NavFilter, NavPoint, Path, PathRequest, Projection, Scratch};
use foeman::{Vec3, World};
use serde_json::{Value, json};

/// A click tells only the storey, and so may be far above or below the ground.
const NEAR_A_CLICK: [Projection; 2] = [
    Projection::new(0.5, 2.0, 2.0),
    Projection::new(2.0, 200.0, 200.0),
];

const MAX_FINDINGS: usize = 500;

pub fn metres(centimetres: [f32; 3]) -> Vec3 {
    Vec3::from(centimetres) / 100.0
}

pub fn under(world: &World, click: [f32; 3]) -> Result<NavPoint, Failure> {
    let at = Some(metres(click)).filter(|at| foeman::base::math::is_sane(*at));
    let project = |limits| {
        world
            .navigation()?
            .project(at?, limits, &NavFilter::default())
    };
    (NEAR_A_CLICK.iter().find_map(project))
        .ok_or_else(|| Failure::new("There is no navmesh there."))
}

pub fn path(world: &World, from: [f32; 3], to: [f32; 3]) -> Result<Value, Failure> {
    let request = PathRequest::new(under(world, from)?, under(world, to)?).with_partial(true);
    let mut path = Path::default();
    if let Some(navigation) = world.navigation() {
        navigation.find_path(
            &request,
            &NavFilter::default(),
            &mut Scratch::default(),
            &mut path,
        );
    }
    Ok(json!({
        "points": path.points().iter().copied().map(point).collect::<Vec<_>>(),
        "length": path.length(),
        "is_complete": path.is_complete(),
    }))
}

pub fn survey(world: &World) -> Vec<Value> {
    let findings = world
        .level()
        .map(|level| level.survey())
        .unwrap_or_default();
    let described = findings.iter().take(MAX_FINDINGS).map(|finding| {
        json!({
            "at": point(finding.at),
            "is_island": matches!(finding.kind, FindingKind::Island { .. }),
            "text": finding.to_string(),
        })
    });
    described.collect()
}
