//! What crosses the boundary is in the host's frame.

use crate::host::{Host, SETS, assets, builder, orc};
use foeman::space::{Collision, Ray, RayFilter};
use foeman::{Actor, CommandKind, Frame, QueryCall, Team, Vec3};
use std::sync::Arc;

const CENTIMETRES: Frame = Frame::Z_UP_LEFT_HANDED.with_units_per_metre(100.0);

#[test]
fn every_frame_undoes_its_own_conversion() {
    let point = Vec3::new(1.0, 2.0, 3.0);
    for (axes, up) in [
        (Frame::Y_UP_RIGHT_HANDED, Vec3::Y),
        (Frame::Y_UP_LEFT_HANDED, Vec3::Y),
        (Frame::Z_UP_RIGHT_HANDED, Vec3::Z),
        (Frame::Z_UP_LEFT_HANDED, Vec3::Z),
    ] {
        let frame = axes.with_units_per_metre(8.0);
        assert_eq!(
            (
                frame.point_from_host(frame.point_to_host(point)),
                frame.direction_to_host(Vec3::Y)
            ),
            (point, up)
        );
    }
    assert!(
        builder(&assets("archetype: a"))
            .frame(CENTIMETRES.with_units_per_metre(0.0))
            .build()
            .is_err()
    );
}

#[test]
fn commands_keys_and_queries_are_converted_and_files_are_not() {
    let assets = assets(
        &(orc(
            "",
            "spot: point",
            "[set: { spot: [1, 0, 2] }, move_to: { target: spot, within: 0.5 }]",
        ) + SETS),
    );
    let mut host = Host::of(builder(&assets).frame(CENTIMETRES).build().unwrap());
    let agent = host
        .world
        .spawn(
            "orc",
            Actor::new("a")
                .with_size(40.0, 180.0)
                .at([-300.0, 0.0, 0.0]),
        )
        .unwrap();
    host.tick();
    let Some(CommandKind::Move {
        path, stop_within, ..
    }) = host.commands.pop()
    else {
        panic!("no move")
    };
    assert_eq!(path[path.len() - 1].position, Vec3::new(100.0, 200.0, 0.0));
    assert!((40.0..=50.0).contains(&stop_within));
    assert_eq!(host.key(agent, "spot"), Vec3::new(100.0, 200.0, 0.0).into());
    let call =
        QueryCall::new("ring", Vec3::new(0.0, 900.0, 0.0)).with_context("target", [Vec3::ZERO]);
    assert!(
        host.world.run_query(&call).unwrap()[0]
            .position
            .distance(Vec3::Y * 400.0)
            < 0.1
    );
}

#[test]
fn an_actor_without_a_size_has_a_persons_in_any_unit() {
    let mut host = Host::of(
        builder(&assets("archetype: a"))
            .frame(CENTIMETRES)
            .build()
            .unwrap(),
    );
    let id = host.world.add_actor(Actor::new("plain")).unwrap();
    let (actor, usual) = (host.world.actor(id).unwrap(), Actor::new("usual"));
    assert_eq!(
        (actor.radius(), actor.height()),
        (usual.radius(), usual.height())
    );
}

/// A wall across x = 500 cm that is this many centimetres high, in a Z-up frame.
struct Wall(f32);

impl Collision for Wall {
    fn blocked(&self, ray: &Ray, _: &RayFilter) -> bool {
        (ray.from.x < 500.0) != (ray.to.x < 500.0) && ray.from.z.max(ray.to.z) < self.0
    }
}

#[test]
fn the_hosts_own_collision_is_asked_in_its_frame() {
    for (height, is_seen) in [(100.0, true), (300.0, false)] {
        let mut host = Host::of(
            builder(&assets("archetype: eye\nsenses: { sight: }"))
                .frame(CENTIMETRES)
                .collision(Arc::new(Wall(height)))
                .build()
                .unwrap(),
        );
        let person = |team| {
            Actor::new("a")
                .with_size(40.0, 180.0)
                .with_facing(Vec3::X)
                .with_team(team)
        };
        let eye = host.world.spawn("eye", person(Team::ENEMIES)).unwrap();
        let player = host
            .world
            .add_actor(person(Team::PLAYERS).at([1000.0, 0.0, 0.0]))
            .unwrap();
        host.tick();
        assert_eq!(
            host.world.mind(eye).unwrap().perception().sees(player),
            is_seen
        );
    }
}
