//! Levels that other people made, found through `FOEMAN_TEST_DATA`.

use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;
use std::path::PathBuf;

/// The polygons round a corner on stairs may put it on either tread.
const STEP: f32 = 0.5;

fn levels() -> Vec<(&'static str, Level)> {
    let data =
        PathBuf::from(std::env::var_os("FOEMAN_TEST_DATA").expect("FOEMAN_TEST_DATA is not set"));
    let load = |name: &'static str| {
        let mut def = LevelDef::default();
        match name {
            "iron_harvest" | "aurora" => {
                def.navmesh = Some(data.join(format!("navmeshes/{name}.navmesh.obj")))
            }
            _ => def.geometry = Some(data.join(format!("levels/{name}.obj"))),
        }
        def.scale = if name == "pandora" { 0.1 } else { 1.0 };
        (name, def.load().unwrap())
    };
    [
        "dungeon",
        "nav_test",
        "undulating",
        "pandora",
        "iron_harvest",
        "aurora",
    ]
    .map(load)
    .into()
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn batches_agree_with_single_answers_at_every_vector_width() {
    for (name, level) in levels() {
        for seed in 0..12 {
            let place = level.random_place(seed, ANYONE).unwrap();
            let grid = Grid {
                first: place.position - at(14.0, 0.0, 14.0),
                spacing: 1.5,
                columns: 20,
                rows: 20,
            };
            let mut points =
                assert_projections_agree(&level, &grid, &Projection::new(0.5, 4.0, 4.0));
            let heads: Vec<Vec3> = points
                .iter()
                .map(|point| point.position + Vec3::Y * 1.6)
                .collect();
            let eye = place.position + Vec3::Y;
            let singly: Vec<bool> = heads
                .iter()
                .map(|&head| blocked(&level, head, eye))
                .collect();
            for (width, level) in level.at_each_vector_width() {
                assert_eq!(fan(&level, eye, &heads), singly, "{name}, {width}");
            }
            points
                .extend((100..103).filter_map(|far| level.random_place(seed * far + far, ANYONE)));
            let spread = PathFan::new(place, Travel::FromPlace);
            assert_lengths_are_stable(&level, spread, &points, ANYONE);
            for (&point, length) in points.iter().zip(lengths(&level, spread, &points, ANYONE)) {
                let back = search(&level, PathRequest::new(point, place), ANYONE);
                assert_near(
                    length,
                    if back.is_complete() {
                        back.flat_length()
                    } else {
                        f32::INFINITY
                    },
                    0.01,
                );
            }
        }
    }
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn a_body_can_walk_every_exact_and_quick_path() {
    let mut scratch = Scratch::new();
    for (name, level) in levels() {
        for (seed, kind) in (0..60).zip([Search::Exact, Search::Quick].into_iter().cycle()) {
            let [mut body, goal] =
                [seed, seed + 1000].map(|seed| level.random_place(seed, ANYONE).unwrap());
            let path = search(
                &level,
                PathRequest::new(body, goal).with_search(kind),
                ANYONE,
            );
            assert!(path.is_complete());
            for &corner in path.points() {
                let gap = |body: NavPoint| (corner - body.position).with_y(0.0);
                for _ in 0..=(gap(body).length() / 0.2) as u32 + 2 {
                    body = level.slide(
                        body,
                        body.position + gap(body).clamp_length_max(0.2),
                        ANYONE,
                        &mut scratch,
                    );
                }
                assert!(
                    gap(body).length() <= 0.02 && (body.position.y - corner.y).abs() <= STEP,
                    "{name}: stuck at {body:?} short of {corner}"
                );
            }
        }
    }
}
