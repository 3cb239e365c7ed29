//! A host's mistakes get an error, and leave the world as it was.

use crate::host::{Host, SETS, orc, versioned};
use foeman::{
    Actor, Assets, Damage, Noise, Pose, Result, Spawn, Stimulus, Value, Vec3, Vital, World,
};

fn state(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.snapshot(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut host = Host::new(
        &(orc(
            "targeting:\nactions: swings\nsenses: { sight: }",
            "rage: float, foe: actor",
            "idle",
        ) + SETS),
    );
    let (agent, player, gone) = (
        host.enemy("orc", 0.0, 0.0),
        host.player(3.0, 0.0),
        host.enemy("orc", 1.0, 0.0),
    );
    host.world.despawn(gone).unwrap();
    host.run(0.5);
    let (nan, zero) = (Vec3::NAN, Vec3::ZERO);
    type Case<'a> = (&'a str, &'a dyn Fn(&mut World) -> Result);
    let cases: &[Case<'_>] = &[
        ("length", &|world| world.tick(f64::NAN)),
        ("length", &|world| world.tick(-0.1)),
        ("length", &|world| world.tick(f64::INFINITY)),
        ("position", &|world| world.set_pose(agent, nan, zero, zero)),
        ("velocity", &|world| {
            world.set_poses([
                Pose::new(agent, Vec3::X, zero, zero),
                Pose::new(player, zero, zero, nan),
            ])
        }),
        ("position", &|world| {
            world.add_actor(Actor::new("lost").at(nan)).map(drop)
        }),
        ("did you mean `orc`", &|world| {
            world.spawn("ork", Actor::new("a")).map(drop)
        }),
        ("did you mean `rage`", &|world| {
            world
                .spawn_with(Spawn::new("orc", Actor::new("a")).with_key("rag", 1.0f32))
                .map(drop)
        }),
        ("no tree `other`", &|world| {
            world.set_tree(agent, Some("other".into()))
        }),
        ("float", &|world| world.set_key(agent, "rage", true)),
        ("NaN", &|world| {
            world.set_key(agent, "rage", Value::Float(f32::NAN))
        }),
        ("removed", &|world| world.set_key(agent, "foe", gone)),
        ("removed", &|world| world.set_pose(gone, zero, zero, zero)),
        ("removed", &|world| world.kill(gone)),
        ("removed", &|world| world.despawn(gone)),
        ("plain actor", &|world| world.set_paused(player, true)),
        ("damage", &|world| world.damage(agent, Damage::new(-1.0))),
        ("loudness", &|world| {
            world.noise(Noise::at(zero).with_loudness(f32::NAN))
        }),
        ("magnitude", &|world| {
            world.stimulate(agent, Stimulus::new("a").with_magnitude(f32::INFINITY))
        }),
        ("size", &|world| world.set_size(agent, -1.0, 2.0)),
        ("vital", &|world| {
            world.set_vital(
                agent,
                "health",
                Vital {
                    current: f32::NAN,
                    max: 1.0,
                },
            )
        }),
        ("threat", &|world| world.add_threat(agent, player, f32::NAN)),
        ("gate", &|world| world.set_closed("gate", true)),
        ("not a saved", &|world| world.restore(b"nonsense").map(drop)),
    ];
    let before = state(&host.world);
    for (cause, call) in cases {
        let error = call(&mut host.world).unwrap_err().to_string();
        assert!(error.contains(cause), "`{error}` should mention `{cause}`");
        assert!(state(&host.world) == before, "{error}");
    }
}

#[test]
fn reports_about_the_dead_or_from_the_departed_are_harmless() {
    let mut host = Host::new(&(orc("reactions: guards\nsenses: { damage: }", "", "idle") + SETS));
    let (living, dead, archer) = (
        host.enemy("orc", 0.0, 0.0),
        host.enemy("orc", 1.0, 0.0),
        host.player(9.0, 0.0),
    );
    host.world
        .kill(dead)
        .and(host.world.kill(dead))
        .and(host.world.despawn(archer))
        .unwrap();
    for victim in [living, dead] {
        host.world
            .damage(victim, Damage::new(1.0).with_source(archer))
            .unwrap();
    }
    host.run(0.1);
    assert_eq!(
        (
            host.count("died"),
            host.count("reaction_started"),
            host.count("sensed")
        ),
        (1, 1, 1)
    );
}

#[test]
fn ticks_of_no_time_and_of_ten_seconds_are_fine() {
    let mut host = Host::new(&orc(
        "senses: { sight: }",
        "",
        "[log: start, wait: 5, log: end, idle]",
    ));
    host.enemy("orc", 0.0, 0.0);
    (0..50).for_each(|_| host.world.tick(0.0).unwrap());
    host.tick();
    assert_eq!(host.logs(), ["start"]);
    host.world.tick(10.0).unwrap();
    host.tick();
    assert_eq!(host.logs(), ["start", "end"]);
}

#[test]
fn a_host_that_never_drains_costs_bounded_memory() {
    let mut host = Host::new(&orc("", "", "{ log: chatter }"));
    (0..100).for_each(|x| _ = host.enemy("orc", x as f32, 0.0));
    (0..1500).for_each(|_| host.world.tick(0.01).unwrap());
    let kept = host.world.drain_events().len();
    assert!(
        kept <= 66_100 && kept as u64 + host.world.dropped_output() == 150_000,
        "{kept}"
    );
}

#[test]
fn an_agent_that_is_thrown_off_the_navmesh_fails_its_moves_and_recovers_when_it_is_back() {
    let mut host = Host::new(&orc(
        "",
        "",
        "[{ retry: forever, move_to: [5, 0, 0] }, log: arrived, idle]",
    ));
    let agent = host.enemy("orc", 0.0, 0.0);
    host.run(0.5);
    host.world
        .set_pose(agent, [500.0, 90.0, 0.0], Vec3::ZERO, Vec3::ZERO)
        .unwrap();
    host.run(30.0);
    assert!(host.logs().is_empty());
    host.world
        .set_pose(agent, [-3.0, 0.0, 3.0], Vec3::ZERO, Vec3::ZERO)
        .unwrap();
    host.run(10.0);
    assert_eq!(host.logs(), ["arrived"]);
}

#[test]
fn a_mistake_in_an_asset_names_its_line_and_cause() {
    let cases = [
        (
            "archetype: a\ntree: nope".into(),
            "<text>:3:7",
            "unknown tree",
        ),
        (
            "archetype: a\nsense: {}".into(),
            "<text>:3:1",
            "did you mean `senses`",
        ),
        (
            "archetype: a\nextends: b\n---\narchetype: b\nextends: a".into(),
            "<text>:",
            "a cycle",
        ),
        (
            orc("keys: { rage: lots }", "rage: int", "idle"),
            "<text>:4:",
            "lots",
        ),
        (
            orc("", "", "{ move_too: [1, 0, 0] }"),
            "<text>:9:",
            "did you mean `move_to`",
        ),
        (
            orc("", "", "{ action: swong }") + SETS,
            "<text>:9:",
            "did you mean `swing`",
        ),
        (
            orc("", "n: int", "{ query: { run: ring, into: n } }") + SETS,
            "<text>:9:",
            "int",
        ),
        (
            orc("", "", "{ services: [perceive: m], do: idle }")
                + "\n---\nmapping: m\nrules: [{ on: sigt, set: {} }]",
            "<text>:13:",
            "did you mean `sight`",
        ),
        (
            "settings: a\n---\nsettings: b".into(),
            "<text>:5:",
            "one `settings`",
        ),
    ];
    for (text, place, cause) in cases {
        let text: String = text;
        let error = Assets::from_text(&versioned(&text))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
}
