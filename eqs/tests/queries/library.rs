//! The queries under `examples/queries` do what their comments say.

use crate::support::{Case, actor_ids, at, in_level, maze};
use foeman_core::load::Source;
use foeman_core::{Actor, Actors, Team, Vec3};
use foeman_eqs::{Claims, Item, Member, Query, QueryRegistry, Sources};
use foeman_space::{Collision, Level, Ray, RayFilter};

pub const FILES: [&str; 6] = ["strafe", "flank", "take_cover", "vantage", "flee", "search"];

pub fn load(name: &str) -> Query {
    let file = format!(
        "{}/../examples/queries/{name}.yaml",
        env!("CARGO_MANIFEST_DIR")
    );
    Query::from_source(&Source::read(file).unwrap(), &QueryRegistry::default()).unwrap()
}

/// What a query picks over several seeds, for an agent that is alone.
fn picks(
    level: &Level,
    name: &str,
    from: Vec3,
    context: &str,
    member: impl Into<Member>,
) -> Vec<Item> {
    let mut actors = Actors::default();
    let me = actors.insert(Actor::new("me").at(from)).unwrap();
    let case = Case::of(load(name))
        .with("self", Member::of_place(me, &actors))
        .with(context, [member]);
    let mut case = case.captured(&Sources::new(&actors));
    let pick = |seed| {
        case.request.set_seed(seed);
        case.try_in(&in_level(level))
            .unwrap()
            .picked()
            .first()
            .copied()
    };
    (0..12).filter_map(pick).collect()
}

fn sees(level: &Level, from: Vec3, to: Vec3) -> bool {
    !level.blocked(
        &Ray::new(from + Vec3::Y * 1.6, to + Vec3::Y),
        &RayFilter::ALL,
    )
}

fn open_ground() -> Level {
    Level::from_tiles(vec![".".repeat(30); 30]).unwrap()
}

#[test]
fn strafing_steps_to_either_neighbour_on_the_ring() {
    let (me, target) = (at(19.0, 15.0), at(15.0, 15.0));
    let steps = picks(&open_ground(), "strafe", me, "attack_target", target);
    for step in &steps {
        assert!((step.position.distance(target) - 4.0).abs() < 1e-3);
        assert!((step.position.distance(me) - 4.702).abs() < 1e-3);
    }
    assert!(
        steps.iter().any(|step| step.position.z > 15.0)
            && steps.iter().any(|step| step.position.z < 15.0)
    );
}

#[test]
fn strafing_finds_nothing_from_inside_a_closed_room() {
    assert_eq!(
        picks(
            &maze(),
            "strafe",
            at(17.5, 17.5),
            "attack_target",
            at(12.5, 14.0)
        ),
        []
    );
}

#[test]
fn a_group_spreads_over_the_sides_and_back_of_its_target() {
    let (level, target) = (
        open_ground(),
        Member::at(at(15.0, 15.0)).with_facing(Vec3::X),
    );
    let (mut actors, mut claims) = (Actors::default(), Claims::default());
    let group = [14.0, 15.0, 16.0].map(|z| {
        actors
            .insert(Actor::new("wolf").at(at(18.5, z)).with_team(Team::ENEMIES))
            .unwrap()
    });
    for wolf in group {
        let case = Case::of(load("flank"))
            .with("self", Member::of_place(wolf, &actors))
            .with("attack_target", [target]);
        let answer = case
            .captured(&Sources::new(&actors).with_claims(&claims))
            .try_in(&in_level(&level))
            .unwrap();
        assert!(claims.claim_first(wolf, answer.ranked(), 1.0).is_some());
    }
    let points = group.map(|wolf| claims.get(wolf).unwrap().point);
    for (index, point) in points.iter().enumerate() {
        assert!(point.x < 15.01, "{point} is in front of the target");
        assert!(
            points[..index]
                .iter()
                .all(|other| other.distance(*point) > 4.0),
            "{points:?}"
        );
    }
}

#[test]
fn cover_is_behind_the_nearest_wall_and_faces_away_from_it() {
    let (level, threat) = (maze(), at(2.0, 10.0));
    let spots = picks(&level, "take_cover", at(9.0, 16.5), "threats", threat);
    assert_eq!(spots.len(), 12);
    for spot in spots {
        assert!(!sees(&level, threat, spot.position));
        assert!(
            spot.option == 0 && (spot.position.x - 9.1).abs() < 0.01 && spot.position.z > 13.0,
            "{spot:?}"
        );
        assert_eq!(spot.facing, Some(Vec3::X));
    }
    assert_eq!(
        picks(
            &open_ground(),
            "take_cover",
            at(9.0, 16.5),
            "threats",
            threat
        ),
        []
    );
}

#[test]
fn a_vantage_point_sees_the_target_from_about_the_ideal_range() {
    let (level, me, target) = (maze(), at(5.0, 12.0), at(13.0, 12.0));
    assert!(!sees(&level, me, target));
    let view = picks(&level, "vantage", me, "target", target)[0].position;
    assert!(
        sees(&level, target, view) && (view.distance(target) - 8.0).abs() < 1.0,
        "{view}"
    );
}

#[test]
fn fleeing_goes_far_and_never_past_the_threat() {
    let corridor = Level::from_tiles(vec![".".repeat(40); 3]).unwrap();
    // The far end beyond the threat is farther from it than the near end is.
    let refuges = picks(&corridor, "flee", at(6.0, 1.5), "threats", at(10.0, 1.5));
    assert!(
        refuges.len() == 12 && refuges.iter().all(|refuge| refuge.position.x < 2.0),
        "{refuges:?}"
    );
    let cornered = picks(&corridor, "flee", at(1.0, 1.5), "threats", at(3.0, 1.5));
    assert!(cornered.len() == 12 && cornered.iter().all(|refuge| refuge.option == 1));
}

#[test]
fn a_search_looks_where_the_searcher_cannot_see_and_splits_up() {
    let (level, me) = (maze(), at(4.0, 13.0));
    let sighting = Member::at(at(8.5, 16.0)).with_facing(Vec3::X);
    let places = picks(&level, "search", me, "last_seen", sighting);
    assert_eq!(places.len(), 12);
    for place in &places {
        assert!(
            !sees(&level, me, place.position) && place.position.x > 8.5,
            "{place:?}"
        );
        assert!(place.position.distance(sighting.position) <= 10.0);
    }

    let mut claims = Claims::default();
    claims
        .claim(actor_ids(1)[0], places[0].position, 1.0)
        .unwrap();
    let second = Case::of(load("search"))
        .with("self", [me])
        .with("last_seen", [sighting]);
    let second = second.captured(&Sources::new(&Actors::default()).with_claims(&claims));
    assert!(
        second.try_in(&in_level(&level)).unwrap().picked()[0]
            .position
            .distance(places[0].position)
            > 2.5
    );
}

#[test]
fn the_query_in_the_manual_falls_back_to_where_it_stands() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/queries.md");
    let page = std::fs::read_to_string(page).unwrap();
    let text = page
        .split("```")
        .find_map(|block| block.strip_prefix("yaml"))
        .unwrap();
    let source = Source::new("queries.md", text);
    let walled_off = Level::from_tiles(["...#..."]).unwrap();
    let from = at(1.5, 0.5);
    for (target, option) in [(at(2.5, 0.5), 0), (at(5.5, 0.5), 1)] {
        let case = Case::of(Query::from_source(&source, &QueryRegistry::default()).unwrap())
            .with("self", [from])
            .with("target", [target]);
        let answer = case.try_in(&in_level(&walled_off)).unwrap();
        assert_eq!(answer.picked()[0].option, option);
        assert!(answer.picked()[0].position.distance(from) < 1.0);
    }
}
