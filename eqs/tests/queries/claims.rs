use crate::support::{Case, actor_ids, at, over, row};
use foeman_core::{Actors, Rng, Vec3};
use foeman_eqs::{ClaimError, Claims, Member, Sources};

#[test]
fn the_loser_of_a_point_gets_its_next_best_item() {
    let (ids, mut claims) = (actor_ids(3), Claims::default());
    let mut case = over(
        row(&[9.0, 8.0, 5.0]),
        "tests: [{ distance: {}, score: {} }]",
    );
    case.request.set_runners_up(2);
    let answer = case.run();
    let won: Vec<_> = ids
        .iter()
        .map(|&id| {
            claims
                .claim_first(id, answer.ranked(), 1.0)
                .map(|item| item.position.x)
        })
        .collect();
    assert_eq!(won, [Some(9.0), Some(5.0), None]);
}

#[test]
fn others_see_a_claim_until_it_is_released() {
    let (ids, mut claims) = (actor_ids(2), Claims::default());
    claims.claim(ids[0], at(3.0, 0.0), 1.0).unwrap();
    let seen_by = |id, claims: &Claims| {
        let case = Case::new("generate: { points: { of: claims } }")
            .with("self", [Member::at(Vec3::ZERO).with_actor(id)]);
        case.captured(&Sources::new(&Actors::default()).with_claims(claims))
            .positions()
    };
    assert_eq!(
        (seen_by(ids[0], &claims), seen_by(ids[1], &claims)),
        (vec![], row(&[3.0]))
    );
    assert!(claims.release(ids[0]).is_some() && claims.release(ids[0]).is_none());
    assert_eq!(seen_by(ids[1], &claims), []);
}

#[test]
fn a_refused_claim_leaves_the_old_one() {
    let (ids, mut claims) = (actor_ids(2), Claims::default());
    claims.claim(ids[0], Vec3::ZERO, 0.0).unwrap();
    claims.claim(ids[1], Vec3::X, 0.0).unwrap();
    assert_eq!(
        claims.claim(ids[1], Vec3::ZERO, 0.0),
        Err(ClaimError::Taken(ids[0]))
    );
    for (point, radius) in [
        (Vec3::NAN, 1.0),
        (Vec3::Z, f32::NAN),
        (Vec3::Z, -1.0),
        (Vec3::Z, 1e9),
    ] {
        assert_eq!(
            claims.claim(ids[1], point, radius),
            Err(ClaimError::BadNumber)
        );
    }
    assert_eq!(claims.get(ids[1]).unwrap().point, Vec3::X);
}

#[test]
fn random_claims_are_refused_exactly_when_they_would_overlap_even_after_a_snapshot() {
    let (ids, mut claims, mut rng, mut refused) =
        (actor_ids(300), Claims::default(), Rng::new(5), 0);
    for turn in 0..3000 {
        let (owner, radius) = (
            ids[rng.below(ids.len())],
            rng.range(0.0, 2.0) * rng.range(0.0, 3.0),
        );
        let point = at(rng.range(-60.0, 60.0), rng.range(-60.0, 60.0));
        let mut others = claims
            .to_vec()
            .into_iter()
            .filter(|other| other.owner != owner);
        let overlaps = others.any(|other| other.point.distance(point) < other.radius + radius);
        assert_eq!(claims.claim(owner, point, radius).is_err(), overlaps);
        refused += usize::from(overlaps);
        if turn % 7 == 0 {
            claims.release(ids[rng.below(ids.len())]);
        }
        if turn % 500 == 0 {
            let restored: Claims =
                postcard::from_bytes(&postcard::to_stdvec(&claims).unwrap()).unwrap();
            assert_eq!(restored.to_vec(), claims.to_vec());
            claims = restored;
        }
    }
    assert!(refused > 300 && claims.len() == claims.to_vec().len() && claims.len() > 200);
}
