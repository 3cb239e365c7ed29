//! What a bake tells its designer, and the links that it makes on request.

use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

/// For an agent 0.4 m in radius and 1.8 m tall that climbs 0.4 m.
fn baked(solids: &[(Vec3, Vec3)], more: &str) -> Level {
    let (folder, mut obj) = (tempfile::tempdir().unwrap(), String::new());
    for (corners, _) in boxes(solids).triangles() {
        obj.extend(corners.map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)));
        obj += "f -3 -2 -1\n";
    }
    let text = format!(
        "version: 1\nlevel: a\ngeometry: a.obj\nagents: [{{ radius: 0.4, height: 1.8, climb: 0.4 }}]\n{more}"
    );
    std::fs::write(folder.path().join("a.obj"), obj).unwrap();
    std::fs::write(folder.path().join("a.yaml"), text).unwrap();
    Level::load(folder.path().join("a.yaml")).unwrap()
}

/// A slab 6 m deep, from one X to another, with its top at `y`.
fn slab(west: f32, east: f32, y: f32) -> (Vec3, Vec3) {
    (at(west, -1.0, -3.0), at(east, y, 3.0))
}

fn near_misses(level: &Level) -> Vec<Finding> {
    let mut findings = level.survey();
    findings.retain(|finding| !matches!(finding.kind, FindingKind::Island { .. }));
    findings
}

#[test]
fn a_step_is_reported_only_if_it_is_just_too_high() {
    for (rise, count) in [(0.35, [0, 0]), (0.5, [1, 1]), (1.5, [0, 1])] {
        let level = baked(&[slab(-10.0, 0.0, 0.0), slab(0.0, 5.0, rise)], "");
        let misses = near_misses(&level);
        let islands = level.survey().len() - misses.len();
        assert_eq!(
            [misses.len().min(1), islands],
            count,
            "{:?}",
            level.survey()
        );
        for Finding { kind, at, .. } in misses {
            assert!(
                matches!(kind, FindingKind::Step { rise: found } if (found - rise).abs() < 0.03)
            );
            assert_near(at.x, 0.0, 0.4);
        }
    }
}

#[test]
fn a_door_is_reported_only_if_it_is_just_too_narrow() {
    for (width, count) in [(0.3, 0), (0.75, 1), (1.2, 0)] {
        let wall = |side: f32| (at(-0.1, 0.0, side * width / 2.0), at(0.1, 3.0, side * 3.0));
        let misses = near_misses(&baked(&[slab(-8.0, 8.0, 0.0), wall(1.0), wall(-1.0)], ""));
        assert_eq!(misses.len(), count, "{width}: {misses:?}");
        assert!(
            misses
                .iter()
                .all(|miss| miss.kind == FindingKind::Gap && miss.at.length() < 0.6)
        );
    }
}

#[test]
fn a_seam_between_ready_polygons_is_reported() {
    for (gap, count) in [(0.0, 0), (0.02, 1), (1.0, 0)] {
        let level = level_of(floors(&[
            [0.0, 0.0, 4.0, 1.0, 0.0],
            [4.0 + gap, 0.0, 4.0, 1.0, 0.0],
        ]));
        let kinds: Vec<_> = near_misses(&level)
            .into_iter()
            .map(|miss| miss.kind)
            .collect();
        assert_eq!(kinds, vec![FindingKind::Seam; count]);
    }
}

#[test]
fn links_are_generated_down_ledges_and_over_gaps_but_not_through_walls() {
    let wall = (at(19.9, 0.0, -3.0), at(20.1, 9.0, 3.0));
    let solids = [
        slab(-8.0, 0.0, 2.0),
        slab(0.0, 8.0, 0.0),
        slab(9.5, 28.0, 0.0),
        wall,
    ];
    let joins = |level: &Level, from, to| search(level, between(from, to), ANYONE).is_complete();
    let [top, foot, across, behind] =
        [(-4.0, 2.0), (4.0, 0.0), (14.0, 0.0), (24.0, 0.0)].map(|(x, y)| at(x, y, 0.0));
    for (rules, expected) in [
        ("drop: 3, jump: 2", [true, true]),
        ("drop: 3", [true, false]),
        ("drop: 1.5, jump: 2", [false, true]),
        ("jump: 1", [false, false]),
    ] {
        let level = baked(&solids, &format!("generate_links: {{ {rules} }}"));
        let level = Level::from_baked(&level.to_baked()).unwrap();
        assert_eq!(
            [joins(&level, top, foot), joins(&level, across, foot)],
            expected,
            "{rules}"
        );
        assert!(!joins(&level, foot, top) && !joins(&level, across, behind));
    }
}
