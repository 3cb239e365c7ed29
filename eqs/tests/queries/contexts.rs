use crate::support::{Case, at, over, row};
use foeman_core::{Actor, Actors, Team, Vec3};
use foeman_eqs::{Member, Origin, QueryError, Sources};

#[test]
fn an_unset_context_is_an_error_for_that_run() {
    let case = over(
        [Vec3::X],
        "tests: [{ distance: { to: target }, score: {} }]",
    );
    assert_eq!(
        case.try_run(),
        Err(QueryError::UnsetContext("target".into()))
    );
    assert_eq!(case.with("target", [Vec3::Z]).positions(), [Vec3::X]);
}

#[test]
fn an_empty_list_passes_filters_and_is_left_out_of_scores() {
    let tests = "tests:
  - { distance: { to: nobody }, keep: { max: 0, of: any }, score: { weight: 9 } }
  - { distance: { to: self }, score: { range: [0, 4] } }";
    assert_eq!(
        over(row(&[1.0, 3.0]), tests)
            .with("nobody", row(&[]))
            .scores(),
        [0.25, 0.75]
    );
}

#[test]
fn nothing_surviving_is_a_normal_answer() {
    assert_eq!(
        over([Vec3::X], "tests: [{ distance: {}, keep: { min: 2 } }]").positions(),
        []
    );
    assert_eq!(over(row(&[]), "").positions(), []);
}

#[test]
fn allies_and_hostiles_are_the_living_within_a_radius_nearest_first() {
    let mut actors = Actors::default();
    let mut add = |x, team| {
        actors
            .insert(Actor::new("a").at(at(x, 0.0)).with_team(team))
            .unwrap()
    };
    let [me, _, _, _, fallen] = [0.0, 9.0, -2.0, 31.0, 1.0].map(|x| add(x, Team::ENEMIES));
    add(4.0, Team::PLAYERS);
    add(5.0, Team::NONE);
    actors.get_mut(fallen).unwrap().set_alive(false);
    let listed = |context| {
        let case = Case::new(&format!(
            "generate: {{ points: {{ of: {context} }} }}\nproject: false\npick: all"
        ));
        case.with("self", Member::of_place(me, &actors))
            .captured(&Sources::new(&actors))
            .positions()
    };
    assert_eq!(listed("allies"), row(&[-2.0, 9.0]));
    assert_eq!(
        listed("{ allies: { within: 40 } }"),
        row(&[-2.0, 9.0, 31.0])
    );
    assert_eq!(listed("{ allies: { nearest: 1 } }"), row(&[-2.0]));
    assert_eq!(listed("hostiles"), row(&[4.0]));
}

#[test]
fn a_query_lists_who_must_fill_each_context() {
    let case = Case::new(
        "
generate: [perceived, { points: { of: allies } }, { points: { of: target } }]
tests: [{ distance: { to: target }, score: {} }]",
    );
    let slots = case.query.contexts().iter();
    let slots: Vec<_> = slots
        .map(|slot| {
            (
                slot.name().as_str(),
                slot.origin(),
                slot.name().span().line(),
            )
        })
        .collect();
    let expected = [
        ("self", Origin::Querier, 2),
        ("perceived", Origin::Caller, 4),
        ("allies", Origin::Gathered, 4),
        ("target", Origin::Caller, 4),
    ];
    assert_eq!(slots, expected);
}

#[test]
fn setting_a_context_again_replaces_it_and_spares_the_others() {
    let case = over(
        row(&[1.0, 2.0]),
        "tests: [{ distance: { to: post }, score: { range: [0, 10] } }]",
    );
    let case = case
        .with("post", row(&[6.0]))
        .with("self", row(&[]))
        .with("items", row(&[5.0, 4.0, 3.0]));
    assert_eq!(case.scores(), [0.1, 0.2, 0.3]);
}

#[test]
fn a_query_sees_actors_as_they_were_when_it_was_captured() {
    let mut actors = Actors::default();
    let thief = actors
        .insert(Actor::new("thief").at(Vec3::X).with_tag("wanted"))
        .unwrap();
    let case = Case::new("generate: actors\ntests: [{ tags: { all: wanted }, keep: true }]");
    assert_eq!(case.try_run(), Err(QueryError::NotCaptured));
    let case = case.captured(&Sources::new(&actors));
    actors.remove(thief).unwrap();
    assert_eq!(
        (case.run().picked()[0].actor, case.positions()),
        (Some(thief), vec![Vec3::X])
    );
}
