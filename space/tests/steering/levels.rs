use super::yard::{Yard, at, floor};
use foeman_space::{LevelDef, NavFilter, Navigation};

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn forty_agents_roam_real_levels_and_nobody_is_stuck() {
    let data = std::env::var_os("FOEMAN_TEST_DATA").expect("FOEMAN_TEST_DATA is not set");
    let mut faults = 0;
    for (name, scale) in [
        ("dungeon", 1.0),
        ("nav_test", 1.0),
        ("undulating", 1.0),
        ("pandora", 0.1),
    ] {
        let file = std::path::Path::new(&data).join(format!("levels/{name}.obj"));
        let mut def = LevelDef::from_file(file).unwrap();
        def.scale = scale;
        let mut yard = Yard::on(&def);
        let level = yard.level.clone().unwrap();
        let mut places = (0..).map(|seed| {
            level
                .random_place(seed, &NavFilter::DEFAULT)
                .unwrap()
                .position
        });
        while yard.walkers.len() < 40 {
            let place = places.next().unwrap();
            if yard
                .actors
                .iter()
                .all(|(_, other)| other.position().distance(place) > 1.0)
            {
                yard.add(place);
            }
        }
        let (mut arrived, mut failed) = (0, 0);
        for _ in 0..120 * 30 {
            for who in 0..40 {
                if yard.walkers[who].body.current_move().is_none() {
                    arrived += u32::from(yard.walkers[who].outcome == Some(true));
                    failed += u32::from(yard.walkers[who].outcome == Some(false));
                    yard.send(who, places.next().unwrap(), 0.3);
                }
            }
            yard.tick();
        }
        let paths: u32 = yard.walkers.iter().map(|walker| walker.paths).sum();
        let (overlap, stuck) = (yard.overlap, yard.stuck_ticks);
        println!(
            "{name}: {arrived} arrived, {failed} failed, {paths} paths, {stuck} ticks stuck, overlap {overlap:.3} m"
        );
        faults += u32::from(arrived < 80 || failed > 0 || stuck > 0 || overlap > 0.08);
    }
    assert_eq!(faults, 0);
}

#[test]
fn a_body_pushed_off_its_path_does_not_go_back_to_a_far_corner() {
    let (entrance, hall, exit) = (
        [0.0, 0.0, 2.0, 8.0],
        [0.0, 8.0, 20.0, 16.0],
        [20.0, 8.0, 30.0, 10.0],
    );
    let mut yard = Yard::on(&floor(&[entrance, hall, exit]));
    let who = yard.add_going(at(1.0, 1.0), at(29.0, 9.0));
    yard.run(4.0);
    // From here it sees the entrance, 18 m back, but not its goal, which is 14 m on.
    yard.put(who, at(19.0, 15.0));
    yard.expect_arrivals("pushed into the hall", 6.0);
}
