use crate::yard::{INTRUDER, Yard};
use foeman::debug::{Layer, Shape, Sketch, score_colour};
use foeman::{Frame, QueryCall, Vec3};

fn shapes(sketch: &Sketch, layer: Layer) -> Vec<&Shape> {
    sketch
        .drawings()
        .iter()
        .filter(|drawing| drawing.layer == layer)
        .map(|drawing| &drawing.shape)
        .collect()
}

fn labels(sketch: &Sketch, layer: Layer) -> Vec<&str> {
    let texts = shapes(sketch, layer).into_iter().map(|shape| {
        if let Shape::Label { text, .. } = shape {
            text.as_str()
        } else {
            ""
        }
    });
    texts.filter(|text| !text.is_empty()).collect()
}

#[test]
fn a_fight_is_drawn_in_the_hosts_axes_and_unit() {
    let mut yard = Yard::in_frame(Frame::Z_UP_LEFT_HANDED.with_units_per_metre(100.0));
    let east = yard.world.frame().direction_to_host(Vec3::X);
    yard.play_until(18);
    let mut sketch = Sketch::default();
    for id in [yard.guard, yard.intruder] {
        sketch.add_actor(&yard.world, id).unwrap();
    }
    let sight = Shape::Sector {
        centre: Vec3::ZERO,
        towards: east,
        up: Vec3::Z,
        radius: 1200.0,
        half_angle: 50.0,
    };
    assert_eq!(shapes(&sketch, Layer::Sight), [&sight]);
    let edge = sight.lines()[0][1];
    assert!((edge.angle_between(east).to_degrees() - 50.0).abs() < 0.01 && edge.z == 0.0);
    assert_eq!(
        shapes(&sketch, Layer::Target),
        [&Shape::Line {
            from: Vec3::ZERO,
            to: east * 600.0
        }]
    );
    assert!(matches!(
        shapes(&sketch, Layer::Claim)[..],
        [Shape::Sector {
            radius: 100.0,
            half_angle: 180.0,
            ..
        }]
    ));
    assert_eq!(
        labels(&sketch, Layer::Body),
        ["guard\nfighting\naction", INTRUDER]
    );
    assert_eq!(
        labels(&sketch, Layer::Tokens),
        ["token.attack: 1 free of 2"]
    );
}

#[test]
fn a_path_and_a_lost_source_are_drawn_and_a_removed_actor_is_an_error() {
    let mut yard = Yard::new();
    yard.play_until(50);
    let mut sketch = Sketch::default();
    assert!(sketch.add_actor(&yard.world, yard.twin).is_err() && sketch.drawings().is_empty());
    sketch.add_actor(&yard.world, yard.guard).unwrap();
    assert!(
        matches!(shapes(&sketch, Layer::Path)[..], [.., Shape::Line { to, .. }] if to.x == 2.0)
    );
    assert!(
        matches!(shapes(&sketch, Layer::Memory)[0], Shape::Sector { centre, .. } if *centre == Vec3::X * 6.0)
    );
}

#[test]
fn a_query_and_the_navmesh_near_a_point_are_drawn() {
    let mut yard = Yard::new();
    let call = QueryCall::new("ahead", yard.guard).with_context("target", [Vec3::X * 6.0]);
    let explanation = yard.world.explain_query(&call).unwrap().unwrap();
    let mut sketch = Sketch::default();
    sketch.add_query(yard.world.frame(), &explanation);
    let circles = shapes(&sketch, Layer::Query)
        .into_iter()
        .filter(|shape| matches!(shape, Shape::Sector { .. }));
    assert_eq!(
        (circles.count(), labels(&sketch, Layer::Query)),
        (15, vec!["pick 1: 0.600"])
    );
    assert_eq!(
        [score_colour(0.0), score_colour(9.0)],
        [[72, 88, 170], [253, 231, 37]]
    );

    let edges = |centre: Vec3| {
        let mut sketch = Sketch::default();
        sketch.add_navmesh(&yard.world, centre, 40.0);
        sketch.drawings().len()
    };
    assert!(edges(Vec3::ZERO) >= 4 && edges(Vec3::X * 100.0) == 0);
}
