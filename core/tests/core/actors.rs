use foeman_core::*;

#[test]
fn a_removed_id_never_names_a_later_actor() {
    let mut actors = Actors::default();
    let first = actors.insert(Actor::new("first")).unwrap();
    actors.remove(first).unwrap();
    let second = actors.insert(Actor::new("second")).unwrap();
    assert_eq!(first.index(), second.index());
    assert!(actors.get(first).is_none());
    assert_eq!(actors.remove(first), Err(ActorError::Stale(first)));
    assert_eq!(actors.len(), 1);
}

#[test]
fn a_nan_position_is_refused_by_name_and_changes_nothing() {
    let mut actors = Actors::default();
    let id = actors
        .insert(Actor::new("ogre").at([1.0, 0.0, 0.0]))
        .unwrap();
    let error = actors
        .set_pose(id, Vec3::NAN, Vec3::Z, Vec3::ZERO)
        .unwrap_err();
    assert!(
        error.to_string().contains("position given for `ogre`"),
        "{error}"
    );
    assert_eq!(actors.get(id).unwrap().position(), Vec3::X);
    assert_eq!(actors.get(id).unwrap().facing(), Vec3::X);
    assert!(
        actors
            .insert(Actor::new("imp").with_vital("health", f32::NAN, 1.0))
            .is_err()
    );
}

#[test]
fn vitals_and_attributes_are_read_live() {
    let (health, armour) = (Name::new("health"), Name::new("armour"));
    let mut actor = Actor::new("ogre").with_vital("health", 80.0, 80.0);
    actor
        .set_vital(
            &health,
            Vital {
                current: 20.0,
                max: 80.0,
            },
        )
        .unwrap();
    actor.set_attribute(&armour, 3.0).unwrap();
    assert_eq!(actor.vital(&health).unwrap().share(), 0.25);
    assert_eq!(
        (actor.attribute(&armour), actor.vital(&armour)),
        (Some(3.0), None)
    );
}

#[test]
fn the_grid_finds_what_a_scan_finds_and_in_the_same_order_after_a_round_trip() {
    let mut rng = Rng::new(1);
    let mut actors = Actors::default();
    let mut ids = Vec::new();
    let place = |rng: &mut Rng| Vec3::new(rng.range(-90.0, 90.0), 0.0, rng.range(-90.0, 90.0));
    for round in 0..600 {
        let team = Team::new(rng.below(3) as u8);
        ids.push(
            actors
                .insert(Actor::new("a").at(place(&mut rng)).with_team(team))
                .unwrap(),
        );
        let other = rng.below(ids.len());
        match round % 4 {
            0 => actors.remove(ids.swap_remove(other)).map(drop),
            1 => actors.set_team(ids[other], Team::NONE),
            _ => actors.set_pose(ids[other], place(&mut rng), Vec3::X, Vec3::ZERO),
        }
        .unwrap();
    }
    let restored: Actors = postcard::from_bytes(&postcard::to_stdvec(&actors).unwrap()).unwrap();
    for radius in [0.0, 7.0, 30.0, 1e4, f32::INFINITY] {
        let centre = place(&mut rng);
        let found = |actors: &Actors| {
            let mut found = Vec::new();
            actors.within(centre, radius, |id, _| found.push(id));
            found
        };
        let mut near = found(&actors);
        assert_eq!(near, found(&restored));
        near.sort();
        let scanned = actors
            .iter()
            .filter(|(_, a)| a.position().distance(centre) <= radius);
        assert_eq!(
            near,
            scanned.map(|(id, _)| id).collect::<Vec<_>>(),
            "radius {radius}"
        );
    }
}
