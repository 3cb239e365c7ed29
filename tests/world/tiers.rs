//! Levels of detail, and budgets that serve the near first.

use crate::host::{Host, assets, builder, field, orc, versioned};
use crate::throng::{Throng, at, runner};
use foeman::{Assets, Budgets, Vec3};
use std::num::NonZero;

const TIERS: &str = "tiers:
  - { within: 10 }
  - { within: 20, think_interval: 0.5, sight_interval: 1, avoidance: contact }
  - { think_interval: 2, sight_interval: 4, avoidance: none }";
const SIGHT: &str = "senses: { sight: { radius: 60, half_angle: 180, interval: 0.1 } }";
const BUSY: &str = "{ repeat: forever, sequence: [log: tick, wait: 0.01] }";

#[test]
fn the_nearest_player_chooses_the_tier_unless_the_game_does() {
    let mut host = Host::new(&orc(TIERS, "", "idle"));
    let (orc, player) = (host.enemy("orc", 0.0, 0.0), host.player(25.0, 0.0));
    host.player(-30.0, 0.0);
    host.tick();
    assert_eq!(host.world.mind(orc).unwrap().tier(), 2);
    let tier_at = |host: &mut Host, x: f32| {
        host.world
            .set_pose(player, at(x, 0.0), Vec3::X, Vec3::ZERO)
            .unwrap();
        host.run(0.3);
        host.world.mind(orc).unwrap().tier()
    };
    let there_and_back = [20.5, 19.0, 9.0, 10.5, 11.5, 21.0, 23.0].map(|x| tier_at(&mut host, x));
    assert_eq!(there_and_back, [2, 1, 0, 0, 1, 1, 2]);

    host.world.set_tier(orc, Some(1)).unwrap();
    assert!(host.world.set_tier(orc, Some(3)).is_err());
    host.world.restore(host.world.save().unwrap()).unwrap();
    assert_eq!([tier_at(&mut host, 1.0), tier_at(&mut host, 30.0)], [1, 1]);
    host.world.set_tier(orc, None).unwrap();
    assert_eq!(tier_at(&mut host, 1.0), 0);
    host.world.kill(player).unwrap();
    assert_eq!(tier_at(&mut host, 1.0), 2);
    host.world
        .reload(&assets(&crate::host::orc("", "", "idle")))
        .unwrap();
    assert_eq!(tier_at(&mut host, 1.0), 0);
}

#[test]
fn a_tier_sets_how_often_an_agent_thinks_and_looks() {
    for (distance, thinks, scans) in [(5.0, 160, 80), (15.0, 16, 8), (25.0, 4, 2)] {
        let mut host = Host::new(&orc(&format!("{TIERS}\n{SIGHT}"), "", BUSY));
        let orc = host.enemy("orc", 0.0, 0.0);
        host.player(distance, 0.0);
        host.run(1.0);
        let count = |host: &mut Host, ticks| {
            (0..ticks).fold([0, 0], |[thinks, scans], _| {
                host.tick();
                [
                    thinks + host.world.stats().thinks,
                    scans + host.world.stats().scans,
                ]
            })
        };
        assert_eq!(count(&mut host, 160), [thinks, scans], "at {distance} m");
        host.world.set_tier(orc, Some(0)).unwrap();
        assert!(distance < 10.0 || count(&mut host, 1) == [1, 1]);
    }
}

#[test]
fn a_runner_keeps_its_pace_and_its_path_as_its_tier_changes() {
    let mut throng = Throng::new(&runner(TIERS, 0.3, false), field());
    throng.player(at(0.0, 3.0));
    let (orc, mut tiers) = (throng.send(at(-30.0, 0.0), at(30.0, 0.0)), Vec::new());
    throng.run(1.0);
    while throng.position(orc).x < 28.0 {
        throng.tick();
        tiers.push(throng.world.mind(orc).unwrap().tier());
        assert!(throng.world.velocities()[orc.index()].distance(Vec3::X * 4.0) < 1e-3);
        assert_eq!(throng.world.stats().paths, 0);
    }
    tiers.dedup();
    assert_eq!(tiers, [2, 1, 0, 1, 2]);
    throng.finish(|_| {});
}

#[test]
fn a_tier_sets_how_well_two_who_meet_avoid_each_other() {
    let [full, contact, none] = [0, 1, 2].map(|tier| {
        let mut throng = Throng::new(&runner(TIERS, 0.3, false), field());
        let pair = [
            throng.send(at(-5.0, 0.0), at(5.0, 0.0)),
            throng.send(at(5.0, 0.1), at(-5.0, 0.1)),
        ];
        pair.iter()
            .for_each(|&id| throng.world.set_tier(id, Some(tier)).unwrap());
        let mut turned_at = 0.0_f32;
        let (_, overlap) = throng.finish(|throng| {
            if throng.position(pair[0]).z != 0.0 || throng.position(pair[1]).z != 0.1 {
                turned_at = turned_at.max(throng.position(pair[1]).x - throng.position(pair[0]).x);
            }
        });
        (turned_at, overlap)
    });
    assert!(full.0 > 2.0 && full.1 <= 0.01, "{full:?}");
    assert!(contact.0 < 1.2 && contact.1 <= 0.01, "{contact:?}");
    assert!(none.0 == 0.0 && none.1 > 0.5, "{none:?}");
}

/// Forty far agents spawn before four near ones. Gives the ticks until all the near ones, and until all, are served.
fn ticks_until_served(
    sections: &str,
    root: &str,
    set: impl Fn(&mut Budgets),
    event: &str,
) -> [u64; 2] {
    let ring = "\n---\nquery: ring\ngenerate: { circle: { around: self, radius: 2, points: 50 } }\npick: best";
    let text = orc(
        &format!("tiers: [{{ within: 10 }}, {{}}]\n{sections}"),
        "spot: point",
        root,
    ) + ring;
    let (mut host, mut budgets) = (
        Host::of(builder(&assets(&text)).build().unwrap()),
        Budgets::default(),
    );
    set(&mut budgets);
    host.world.set_budgets(budgets);
    let ids: Vec<_> = (0..44)
        .map(|index| {
            host.enemy(
                "orc",
                if index < 40 { 20.0 } else { 5.0 },
                (index % 40) as f32 - if index < 40 { 20.0 } else { 0.0 },
            )
        })
        .collect();
    host.player(0.0, 0.0);
    [&ids[40..], &ids[..]].map(|some| {
        let is_served = |host: &Host, id| match event {
            "path" => host.world.mind(id).unwrap().body().walking().is_some(),
            _ => host
                .events
                .iter()
                .any(|it| it.name() == event && it.agent() == Some(id)),
        };
        while !some.iter().all(|&id| is_served(&host, id)) {
            host.tick();
            assert!(host.world.ticks() < 500, "{event} starves");
        }
        host.world.ticks()
    })
}

#[test]
fn every_budget_serves_the_near_first_and_starves_nobody() {
    let walk =
        "[set_speed: idle, { query: { run: ring, into: spot } }, log: asked, move_to: spot, idle]";
    let far_walk = "[set_speed: walk, move_to: [-30, 0, 0], idle]";
    let cases = [
        ticks_until_served("", BUSY, |it| it.thinks = NonZero::new(4), "log"),
        ticks_until_served("", far_walk, |it| it.paths = NonZero::new(2), "path"),
        ticks_until_served(
            "",
            walk,
            |it| it.query_units = NonZero::new(1500),
            "query_finished",
        ),
        ticks_until_served(
            SIGHT,
            "idle",
            |it| it.sight_rays = NonZero::new(4),
            "awareness_changed",
        ),
    ];
    assert!(
        cases
            .iter()
            .all(|&[near, all]| near <= 5 && all >= 4 * near),
        "{cases:?}"
    );
}

#[test]
fn scans_that_a_ray_budget_holds_back_do_not_run() {
    let mut host = Host::new(&orc(SIGHT, "", "idle"));
    let mut budgets = Budgets::default();
    budgets.sight_rays = NonZero::new(20);
    host.world.set_budgets(budgets);
    let ids: Vec<_> = (0..200)
        .map(|index| host.enemy("orc", (index / 20) as f32, (index % 20) as f32))
        .collect();
    let player = host.player(-5.0, 0.0);
    host.run(3.0);
    for _ in 0..60 {
        host.tick();
        let stats = host.world.stats();
        assert!(
            stats.scans == 10 && stats.sight_rays <= 20 && stats.scans_waiting > 150,
            "{stats:?}"
        );
    }
    for id in ids {
        let seen = host
            .world
            .mind(id)
            .unwrap()
            .perception()
            .known(player)
            .unwrap()
            .last_sensed();
        assert!(host.world.now().since(seen).as_f32() < 1.5);
    }
}

#[test]
fn tiers_that_could_not_mean_what_they_say_are_refused() {
    for (tiers, message) in [
        (
            "[{ within: 20 }, { within: 10 }, {}]",
            "from the nearest out",
        ),
        ("[{}, { within: 10 }, {}]", "from the nearest out"),
        ("[{ within: 20 }]", "the last tier holds at any distance"),
        ("[{}, {}, {}, {}, {}, {}, {}, {}, {}]", "at most 8 tiers"),
        ("[{ avoidance: some }]", "contact"),
    ] {
        let refused =
            Assets::from_text(&versioned(&format!("archetype: orc\ntiers: {tiers}"))).unwrap_err();
        assert!(refused.to_string().contains(message), "{refused}");
    }
}
