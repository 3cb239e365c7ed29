//! A move ends when it should and says how, and who cannot fight leaves the fight to others.

use crate::host::{DT, Host, assets, builder, enemy_at, orc};
use foeman::space::{AgentDef, Geometry, NavMesh, NavMeshDef};
use foeman::{ActorId, Level, Place, Vec3, World};

/// A floor of 30 by 20 m with these boxes on it.
pub fn yard(boxes: &[[[f32; 3]; 2]]) -> Level {
    let mut geometry = Geometry::cuboid(Vec3::NEG_Y, Vec3::new(30.0, 0.0, 20.0)).unwrap();
    for &[low, high] in boxes {
        let block = Geometry::cuboid(low.into(), high.into()).unwrap();
        geometry.append(&block).unwrap();
    }
    let def = NavMeshDef::bake(&geometry, &AgentDef::sized(0.4, 1.8), &[], &mut |_| {});
    Level::new(Some(geometry), vec![NavMesh::new(def.unwrap()).unwrap()]).unwrap()
}

fn mover(sections: &str, within: f32) -> String {
    let go = format!("move_to: {{ target: goal, within: {within} }}");
    let root = format!("[set_speed: run, selector: [[{go}, log: done], log: failed], idle]");
    orc(sections, "goal: place", &root)
}

fn start(text: &str, level: Level) -> (Host, ActorId) {
    let mut host = Host::of(builder(&assets(text)).level(level).build().unwrap());
    let id = host.enemy("orc", 2.0, 10.0);
    (host, id)
}

/// How the move ends and when, if it does in a minute. `each_tick` is given the time.
fn ending(
    host: &mut Host,
    id: ActorId,
    goal: impl Into<Place>,
    mut each_tick: impl FnMut(&mut World, f32),
) -> Option<(String, f32)> {
    host.world.set_key(id, "goal", goal.into()).unwrap();
    (0..(60.0 / DT) as u32).find_map(|tick| {
        let time = tick as f32 * DT as f32;
        each_tick(&mut host.world, time);
        host.tick();
        Some((host.logs().pop()?, time))
    })
}

fn put(world: &mut World, id: ActorId, at: [f32; 3]) {
    world.set_pose(id, at, Vec3::X, Vec3::ZERO).unwrap();
}

#[test]
fn a_move_approaches_a_goal_however_far_it_is_off_the_navmesh() {
    for beyond in [2.0, 4.0, 10.0, 500.0, 50_000.0] {
        let (mut host, id) = start(&mover("", 0.3), yard(&[]));
        let goal = Vec3::new(10.0, 0.0, 20.0 + beyond);
        assert_eq!(ending(&mut host, id, goal, |_, _| {}).unwrap().0, "failed");
        assert!(host.position(id).z > 19.0, "{beyond}");
    }
}

#[test]
fn a_move_succeeds_only_within_range_of_a_goal_overhead() {
    for (height, within, expected) in [
        (1.2, 0.3, "done"),
        (1.5, 2.0, "done"),
        (3.0, 2.0, "failed"),
        (5.5, 2.0, "failed"),
        (3.0, 4.0, "done"),
    ] {
        let (mut host, id) = start(&mover("", within), yard(&[]));
        let goal = Vec3::new(15.0, height, 10.0);
        let (how, _) = ending(&mut host, id, goal, |_, _| {}).unwrap();
        assert_eq!(how, expected, "{height} m up, within {within} m");
        let is_near = host.position(id).distance(goal) <= within.max(1.8) + 0.05;
        assert_eq!(is_near, how == "done", "{height} m up, within {within} m");
    }
}

#[test]
fn a_body_that_creeps_nearer_arrives() {
    for speed in [0.02, 0.05, 0.12] {
        let (mut host, id) = start(
            &mover(&format!("movement: {{ run: {speed} }}"), 0.3),
            yard(&[]),
        );
        let goal = Vec3::new(3.3, 0.0, 10.0);
        assert_eq!(ending(&mut host, id, goal, |_, _| {}).unwrap().0, "done");
    }
}

#[test]
fn a_move_fails_in_its_patience_when_a_player_fills_the_only_door() {
    let walls = [
        [[10.0, 0.0, 0.0], [10.3, 3.0, 9.2]],
        [[10.0, 0.0, 10.8], [10.3, 3.0, 20.0]],
    ];
    for (x, sway) in [(9.9, 0.0), (10.15, 0.0), (10.4, 0.0), (10.15, 4.0)] {
        let (mut host, id) = start(&mover("movement: { patience: 10 }", 1.0), yard(&walls));
        host.player(x, 10.0);
        let target = host.player(20.0, 10.0);
        let pace = |world: &mut World, time: f32| {
            put(world, target, [20.0, 0.0, 10.0 + sway * time.sin()])
        };
        let (how, time) = ending(&mut host, id, target, pace).unwrap();
        assert!(
            how == "failed" && (10.0..20.0).contains(&time),
            "{x}: {how} at {time}"
        );
    }
}

#[test]
fn a_move_fails_when_its_target_paces_behind_a_wall() {
    let wall = [[10.0, 0.0, 0.0], [10.3, 3.0, 20.0]];
    let (mut host, id) = start(
        &mover("movement: { patience: 10, run: 2 }", 1.0),
        yard(&[wall]),
    );
    let target = host.player(12.0, 10.0);
    let pace =
        |world: &mut World, time: f32| put(world, target, [12.0, 0.0, 10.0 + 6.0 * time.sin()]);
    let (how, time) = ending(&mut host, id, target, pace).unwrap();
    assert!(how == "failed" && time < 25.0, "{how} at {time}");
}

#[test]
fn a_chase_goes_on_while_it_keeps_up_over_new_ground() {
    let (mut host, id) = start(&mover("movement: { patience: 3, run: 1 }", 1.0), yard(&[]));
    let target = host.player(6.0, 10.0);
    let flee =
        |world: &mut World, time: f32| put(world, target, [(6.0 + time).min(26.0), 0.0, 10.0]);
    let (how, time) = ending(&mut host, id, target, flee).unwrap();
    assert!(how == "done" && time > 20.0, "{how} at {time}");
}

const BRAWL: &str = "
---
role_set: parts
roles:
  - { tag: role.front, limit: 2, priority: 1, scorers: [distance: { optimal_min: 0, max: 30 }] }
  - { tag: role.rear }";

fn brawlers(sections: &str, attack: &str) -> String {
    let blow = "sequence: [move_to: { target: foe, within: 1.5 }, ability: hit]";
    let root = format!(
        "{{ services: [track: {{ target: foe }}], repeat: forever, selector: [{{ {attack}, {blow} }}, wait: 0.3] }}"
    );
    orc(sections, "foe: actor", &root) + BRAWL
}

const BY_ROLE: (&str, &str) = (
    "targeting: { roles: parts }",
    "when: \"has_role('role.front')\"",
);
const BY_TOKEN: (&str, &str) = ("targeting: {}", "token: token.attack");

#[test]
fn roles_and_tokens_go_to_those_who_can_reach_the_target() {
    let wall = [[10.0, 0.0, 0.0], [10.3, 3.0, 20.0]];
    for (sections, attack) in [BY_ROLE, BY_TOKEN] {
        let blows = [0, 6].map(|walled_off| {
            let world = builder(&assets(&brawlers(sections, attack))).level(yard(&[wall]));
            let mut host = Host::of(world.build().unwrap());
            host.player(11.5, 10.0);
            for place in 0..walled_off {
                host.enemy("orc", 9.0, 7.0 + place as f32);
            }
            host.enemy("orc", 20.0, 8.0);
            host.enemy("orc", 20.0, 12.0);
            host.run(40.0);
            host.count("ability_started")
        });
        assert!(
            blows[0] > 20 && 4 * blows[1] > 3 * blows[0],
            "{attack}: {blows:?}"
        );
    }
}

#[test]
fn one_that_was_cut_off_gets_the_role_when_a_way_opens() {
    let wall = [[10.0, 0.0, 0.0], [10.3, 3.0, 20.0]];
    let text = brawlers(
        &format!("{}\nmovement: {{ walk: 0.1 }}", BY_ROLE.0),
        BY_ROLE.1,
    );
    let mut host = Host::of(
        builder(&assets(&text))
            .level(yard(&[wall]))
            .build()
            .unwrap(),
    );
    host.player(12.5, 10.0);
    let near = host.enemy("orc", 9.0, 10.0);
    host.enemy("orc", 29.0, 2.0);
    host.enemy("orc", 29.0, 18.0);
    let role = |host: &Host| host.world.targeting().role_of(near).unwrap().to_string();
    host.run(8.0);
    assert_eq!(role(&host), "role.rear");
    host.world.replace_level(yard(&[])).unwrap();
    host.run(8.0);
    assert_eq!(role(&host), "role.front");
}

#[test]
fn a_paused_agent_gives_back_its_role_and_its_tokens() {
    for (sections, attack) in [BY_ROLE, BY_TOKEN] {
        let mut host = Host::new(&brawlers(sections, attack));
        let player = host.player(0.0, 0.0);
        let far = [-25.0, 25.0].map(|x| host.world.spawn("orc", enemy_at(x, 0.0)).unwrap());
        host.run(1.0);
        let has_part = |host: &Host, id| {
            let mut holders = host.world.tokens().holders(player, &"token.attack".into());
            host.world.targeting().role_of(id).is_some() || holders.any(|holder| holder == id)
        };
        assert!(far.iter().any(|&id| has_part(&host, id)), "{attack}");
        far.iter()
            .for_each(|&id| host.world.set_paused(id, true).unwrap());
        host.run(1.0);
        assert!(!far.iter().any(|&id| has_part(&host, id)), "{attack}");
        far.iter()
            .for_each(|&id| host.world.set_paused(id, false).unwrap());
        host.run(25.0);
        assert!(host.count("ability_started") > 0, "{attack}");
    }
}
