//! No shortcut, order, thread count or budget may change an answer.

use crate::plain::Plain;
use crate::recipe::{Pick, Recipe};
use crate::support::{Case, at, in_level, in_yard, maze};
use crate::yard::Yard;
use foeman_core::{Rng, Vec3, Workers};
use foeman_eqs::{Answer, Budget, Item, QueryScratch};
use std::collections::BTreeMap;

type Contexts = BTreeMap<&'static str, Vec<Vec3>>;

fn random_contexts(rng: &mut Rng) -> Contexts {
    let several = 2 + rng.below(2);
    let mut places = |count| {
        (0..count)
            .map(|_| {
                Vec3::new(
                    rng.range(0.0, 24.0),
                    rng.range(0.0, 1.5),
                    rng.range(0.0, 24.0),
                )
            })
            .collect()
    };
    [("self", 1), ("one", 1), ("several", several), ("nobody", 0)]
        .into_iter()
        .map(|(name, count)| (name, places(count)))
        .collect()
}

/// The same request for the recipe, with its tests in a new order.
fn case(recipe: &Recipe, contexts: &Contexts, seed: u64, order: &mut Rng) -> Case {
    let mut case = Case::new(&recipe.text(order));
    for slot in case.query.contexts() {
        case.request
            .set_context(slot.id(), contexts[slot.name().as_str()].iter().copied());
    }
    case.request.set_seed(seed);
    case.request.set_runners_up([0, 0, 3][seed as usize % 3]);
    case
}

fn summary(items: &[Item]) -> Vec<(Vec3, f32)> {
    items
        .iter()
        .map(|item| (item.position, item.score))
        .collect()
}

#[test]
fn the_engine_equals_the_plain_evaluator_on_random_queries() {
    let (level, mut answered) = (maze(), 0);
    for seed in 0..250 {
        let rng = &mut Rng::new(seed);
        let (recipe, contexts) = (Recipe::random(rng), random_contexts(rng));
        let expected = Plain {
            level: &level,
            contexts: &contexts,
        }
        .evaluate(&recipe);
        let answer = case(&recipe, &contexts, seed, rng)
            .try_in(&in_level(&level))
            .unwrap();
        let (found, text) = (summary(answer.picked()), recipe.text(rng));
        let best = expected.first().map_or(0.0, |first| first.1);
        let drawn_from = |floor: f32| {
            let is_eligible = |item: &(Vec3, f32)| expected.contains(item) && item.1 >= floor;
            assert!(
                found.len() == expected.len().min(1) && found.iter().all(is_eligible),
                "seed {seed}: {found:?}\n{text}"
            );
        };
        match recipe.pick {
            Pick::All => assert_eq!(found, expected, "seed {seed}\n{text}"),
            Pick::Top(count) => assert_eq!(
                found,
                expected[..count.min(expected.len())],
                "seed {seed}\n{text}"
            ),
            Pick::Best => drawn_from(best),
            Pick::NearBest(share) => drawn_from(share * best),
            Pick::Weighted => drawn_from(best.min(f32::MIN_POSITIVE)),
        }
        answered += usize::from(!found.is_empty());
    }
    assert!(answered > 150, "only {answered} queries picked anything");
}

#[test]
fn shortcuts_test_order_threads_and_budgets_change_nothing() {
    let (level, mut scratch) = (maze(), QueryScratch::default());
    let (environment, workers) = (
        in_level(&level),
        [Workers::inline(), Workers::with_threads(3)],
    );
    let gist = |answer: &Answer| {
        (
            answer.ranked().to_vec(),
            answer.picked().len(),
            answer.kept_incumbent(),
        )
    };
    for seed in 1000..1400 {
        let rng = &mut Rng::new(seed);
        let (recipe, contexts) = (Recipe::random(rng), random_contexts(rng));
        let held = rng
            .chance(0.3)
            .then(|| Item::at(contexts["one"][0] + Vec3::X));
        let mut variant = || {
            let mut case = case(&recipe, &contexts, seed, rng);
            held.into_iter()
                .for_each(|item| case.request.defend(item, 0.3));
            case
        };
        let mut exhaustive = variant();
        exhaustive.request.set_explained(true);
        let expected = gist(&exhaustive.try_in(&environment).unwrap());

        let case = variant();
        let direct = case
            .query
            .run_split(&case.request, &environment, &workers[1], &mut scratch)
            .unwrap();
        assert_eq!(gist(direct), expected, "seed {seed}");
        let budget = Budget::Units([60, 700, 3000, 20_000][rng.below(4)]);
        let [(one, one_work), (three, three_work)] = workers
            .each_ref()
            .map(|workers| case.sliced(&environment, budget, workers));
        assert_eq!(
            (gist(&one), gist(&three)),
            (expected.clone(), expected),
            "seed {seed}"
        );
        assert_eq!(one_work, three_work, "seed {seed}");
    }
}

const LARGE: &str = "
generate: { grid: { half_size: 12, spacing: 0.2 } }
tests:
  - { path_length: {}, keep: { max: 14 }, score: inverse }
  - { line_of_sight: { to: others }, keep: { of: any } }
  - { distance: { to: others }, score: { of: min } }
  - { random: {}, score: { weight: 0.1 } }
pick: all";

#[test]
fn one_large_query_split_across_threads_gives_the_same_bits() {
    let level = maze();
    let case = Case::new(LARGE)
        .with("self", [at(12.0, 12.0)])
        .with("others", [at(2.0, 2.0), at(22.0, 5.0)]);
    let expected = case.try_in(&in_level(&level)).unwrap();
    assert!(expected.picked().len() > 2000);
    for threads in [2, 5] {
        let (workers, mut scratch) = (Workers::with_threads(threads), QueryScratch::default());
        assert!(
            case.query
                .run_split(&case.request, &in_level(&level), &workers, &mut scratch)
                .unwrap()
                == &expected
        );
        assert!(
            case.sliced(&in_level(&level), Budget::Units(100_000), &workers)
                .0
                == expected
        );
    }
}

#[test]
fn many_requests_side_by_side_get_their_own_answers() {
    let (level, case) = (
        maze(),
        Case::new("generate: { random: { radius: 5, points: 20 } }"),
    );
    let seeded = |seed| {
        let mut request = case.request.clone();
        request.set_querier(if seed == 7 { Vec3::NAN } else { at(12.0, 12.0) });
        request.set_seed(seed);
        request
    };
    let requests: Vec<_> = (0..100).map(seeded).collect();
    let (mut scratch, mut answers) = (QueryScratch::default(), Vec::new());
    case.query.run_many(
        &requests,
        &in_level(&level),
        &Workers::with_threads(3),
        &mut scratch,
        &mut answers,
    );
    assert_eq!(
        answers
            .iter()
            .filter(|answer| answer.result().is_ok())
            .count(),
        99
    );
    for (request, answer) in requests.iter().zip(&answers) {
        assert_eq!(
            answer.result().map_err(Clone::clone),
            case.query.run(request, &in_level(&level), &mut scratch)
        );
    }
}

#[test]
fn rays_stop_once_no_item_can_win_even_with_a_default_range() {
    let rays = |score: &str, pick: &str| {
        let yard = Yard::default();
        let tests = format!(
            "[{{ line_of_sight: {{ to: target }}, keep: true }}, {{ distance: {{}}, score: {score} }}]"
        );
        let case = Case::new(&format!(
            "generate: {{ grid: {{ half_size: 9.5, spacing: 1 }} }}\ntests: {tests}\npick: {pick}"
        ));
        case.with("target", [at(-8.0, 0.0)])
            .try_in(&in_yard(&yard))
            .unwrap();
        yard.take_ray_count()
    };
    assert_eq!(rays("{ range: [0, 20], curve: inverse }", "all"), 400);
    assert!(rays("{ range: [0, 20], curve: inverse }", "best") <= 8);
    for pick in ["best", "{ top: 5 }", "{ near_best: 0.8 }", "weighted"] {
        assert!(rays("inverse", pick) <= 40, "{pick}");
    }
}
