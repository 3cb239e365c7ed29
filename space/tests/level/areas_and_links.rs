use crate::support::*;
use foeman_space::*;

const POND: [&str; 5] = [".......", "..www..", "..www..", "..www..", "......."];

#[test]
fn a_filter_changes_or_forbids_what_an_area_costs() {
    let level = wet_tiles(&POND, 5.0).load().unwrap();
    let request = between(at(0.5, 0.0, 2.5), at(6.5, 0.0, 2.5));
    let round = 3.0 + 3.0 * 2f32.sqrt();
    let cases = [
        (NavFilter::DEFAULT, round, round),
        (NavFilter::DEFAULT.with_cost("water", 1.0), 6.0, 6.0),
        (NavFilter::DEFAULT.with_cost("water", 1.1), 6.0, 6.3),
        (NavFilter::DEFAULT.with_cost("water", 0.5), 6.0, 4.5),
        (
            NavFilter::DEFAULT
                .with_cost("water", 0.5)
                .forbidding("water"),
            round,
            round,
        ),
    ];
    for (filter, length, cost) in cases {
        let path = search(&level, request, &filter);
        assert_near(path.flat_length(), length, 1e-3);
        assert_near(path.measure(Measure::Cost), cost, 1e-3);
        let fan = PathFan::new(request.from, Travel::FromPlace).with_measure(Measure::Cost);
        assert_near(lengths(&level, fan, &[request.to], &filter)[0], cost, 1e-3);
    }
}

#[test]
fn a_forbidden_area_has_walls_and_no_ground() {
    let (level, dry) = (
        wet_tiles(&POND, 5.0).load().unwrap(),
        NavFilter::DEFAULT.forbidding("water"),
    );
    let (middle, shore) = (
        ground(&level, at(3.5, 0.0, 2.5)),
        ground(&level, at(1.75, 0.0, 2.5)),
    );
    assert_eq!(
        (level.area(middle, ANYONE), level.area(shore, ANYONE)),
        (Some("water".into()), None)
    );
    assert_eq!(level.area_names(), ["water"]);
    assert_eq!(
        level.project(middle.position, &Projection::DEFAULT, &dry),
        None
    );
    let pushed_out = level.project(at(2.25, 0.0, 2.5), &Projection::DEFAULT, &dry);
    assert_eq!(pushed_out.unwrap().position, at(2.0, 0.0, 2.5));
    let mut distance = [0.0];
    level.wall_distances(&[shore], 9.0, &dry, &mut Scratch::new(), &mut distance);
    assert_eq!(distance, [0.25]);
}

fn ledge(link: LinkDef) -> NavMeshDef {
    let mut def = floors(&[[0.0, 0.0, 10.0, 10.0, 4.0], [11.0, 0.0, 10.0, 10.0, 0.0]]);
    def.links.push(link);
    def
}

fn drop() -> LinkDef {
    LinkDef::new("jump", at(9.0, 4.0, 5.0), at(12.0, 0.0, 5.0))
}

#[test]
fn a_path_says_where_it_takes_a_link_and_counts_its_full_length() {
    let level = level_of(ledge(drop()));
    let (top, bottom) = (at(6.0, 4.0, 1.0), at(14.0, 0.0, 5.0));
    for kind in [Search::Exact, Search::Quick] {
        let path = search(&level, between(top, bottom).with_search(kind), ANYONE);
        assert_eq!(path.points(), [top, drop().from, drop().to, bottom]);
        let links: Vec<_> = path
            .links()
            .iter()
            .map(|link| (link.start, link.kind.as_str()))
            .collect();
        assert_eq!(links, [(1, "jump")]);
        assert_eq!(
            (path.flat_length(), path.measure(Measure::Length)),
            (10.0, 12.0)
        );
    }
    assert!(search(&level, between(bottom, top), ANYONE).is_complete());
    assert!(
        !search(
            &level,
            between(top, bottom),
            &NavFilter::DEFAULT.forbidding("jump")
        )
        .is_complete()
    );
    let wary = search(
        &level,
        between(top, bottom),
        &NavFilter::DEFAULT.with_cost("jump", 3.0),
    );
    assert_near(wary.measure(Measure::Cost), 22.0, 1e-4);
}

#[test]
fn a_one_way_link_leads_one_way_in_every_kind_of_search() {
    let level = level_of(ledge(drop().one_way()));
    let (top, bottom) = (
        ground(&level, at(6.0, 4.0, 1.0)),
        ground(&level, at(14.0, 0.0, 5.0)),
    );
    let cases = [
        (top, Travel::FromPlace, bottom, 12.0),
        (bottom, Travel::ToPlace, top, 12.0),
        (top, Travel::ToPlace, bottom, f32::INFINITY),
        (bottom, Travel::FromPlace, top, f32::INFINITY),
    ];
    for (place, travel, point, expected) in cases {
        let (fan, mut reachable) = (PathFan::new(place, travel), [false]);
        assert_eq!(lengths(&level, fan, &[point], ANYONE), [expected]);
        assert_eq!(
            search(&level, fan.request(point), ANYONE).is_complete(),
            expected.is_finite()
        );
        level.reachable_batch(
            place,
            travel,
            &[point],
            ANYONE,
            &mut Scratch::new(),
            &mut reachable,
        );
        assert_eq!(reachable, [expected.is_finite()]);
    }
}

#[test]
fn a_link_is_taken_only_when_it_is_shorter() {
    let mut def = wet_tiles(&[".#.", ".#.", ".#.", ".#.", "..."], 1.0);
    def.links
        .push(LinkDef::new("vault", at(0.5, 0.0, 0.5), at(2.5, 0.0, 0.5)));
    let level = def.load().unwrap();
    let links = |z| {
        search(&level, between(at(0.5, 0.0, z), at(2.5, 0.0, z)), ANYONE)
            .links()
            .len()
    };
    assert_eq!((links(1.0), links(3.5)), (1, 0));
}

#[test]
fn marks_that_make_no_sense_are_refused() {
    let adrift = LinkDef::new("jump", at(9.0, 4.0, 5.0), at(50.0, 0.0, 5.0));
    assert_refused(
        NavMesh::new(ledge(adrift.clone())),
        "link 0 (`jump`) has an end at [50, 0, 5]",
    );
    let mut only_for_the_small = adrift;
    only_for_the_small.max_radius = Some(0.3);
    assert!(NavMesh::new(ledge(only_for_the_small)).is_ok());
    assert_refused(wet_tiles(&POND, -1.0).load(), "`water` costs -1");
    let mut def = wet_tiles(&POND, 2.0);
    def.areas[0].volumes.push(VolumeDef::Box {
        min: at(1.0, 0.0, 0.0),
        max: at(0.0, 1.0, 1.0),
    });
    assert_refused(def.load(), "volume 0 of the area `water`");
}

#[test]
fn links_between_the_same_floors_keep_their_own_kinds_names_and_directions() {
    let beside = |kind, z| LinkDef::new(kind, at(9.0, 4.0, z), at(12.0, 0.0, z));
    let mut def = ledge(drop().one_way());
    def.links.extend([
        beside("jump", 6.0),
        beside("ladder", 1.0).named("west"),
        beside("ladder", 9.0).named("east"),
    ]);
    let level = level_of(def);
    let up = between(at(12.0, 0.0, 9.0), at(9.0, 4.0, 9.0));
    let without = |names: &[&str]| {
        names
            .iter()
            .fold(NavFilter::DEFAULT, |filter, name| filter.forbidding(*name))
    };
    for names in [&["ladder"][..], &["jump", "west"], &["jump", "east"]] {
        assert!(
            search(&level, up, &without(names)).is_complete(),
            "{names:?}"
        );
    }
    assert!(!search(&level, up, &without(&["jump", "west", "east"])).is_complete());
    let rusty = search(&level, up, &NavFilter::DEFAULT.with_cost("east", 1.5));
    assert_near(rusty.measure(Measure::Cost), 7.5, 1e-4);
}

#[test]
fn the_level_in_the_manual_has_a_window_that_leads_past_its_gate() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/levels.md");
    let page = std::fs::read_to_string(page).unwrap();
    let text = page
        .split("```")
        .find_map(|block| block.strip_prefix("yaml"))
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.yaml");
    std::fs::write(&path, text).unwrap();
    let mut level = Level::load(path).unwrap();
    level.set_closed("gate", true).unwrap();
    let (west, east) = (at(1.0, 0.0, 5.0), at(13.0, 0.0, 5.0));
    assert!(search(&level, between(west, east), &NavFilter::DEFAULT).is_complete());
    assert!(!search(&level, between(east, west), &NavFilter::DEFAULT).is_complete());
}
