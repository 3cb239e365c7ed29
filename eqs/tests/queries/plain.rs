//! The rules of a query, written as plainly as possible: every test on every item, one at a time,
//! in the file's order, with no bounds, batches or early stops.

use crate::recipe::{Generator, Kind, OptionRecipe, Recipe, ScoreRecipe, TestRecipe};
use foeman_core::Vec3;
use foeman_core::math::turned;
use foeman_space::{
    Collision, Level, NavFilter, NavPoint, Navigation, PathFan, Projection, Ray, RayFilter,
    Scratch, Travel,
};
use std::collections::BTreeMap;

pub struct Plain<'a> {
    pub level: &'a Level,
    pub contexts: &'a BTreeMap<&'static str, Vec<Vec3>>,
}

const ANYONE: &NavFilter = &NavFilter::DEFAULT;

impl Plain<'_> {
    /// Every survivor of the first option that has any, with its score: best first, ties in
    /// generation order.
    pub fn evaluate(&self, recipe: &Recipe) -> Vec<(Vec3, f32)> {
        let mut results = recipe.options.iter().map(|option| self.option(option));
        let mut survivors = results
            .find(|survivors| !survivors.is_empty())
            .unwrap_or_default();
        survivors.sort_by(|a, b| b.1.total_cmp(&a.1));
        survivors
    }

    fn option(&self, option: &OptionRecipe) -> Vec<(Vec3, f32)> {
        let tests: Vec<&TestRecipe> = option
            .tests
            .iter()
            .filter(|test| !self.contexts[test.context].is_empty())
            .collect();
        let mut survivors = Vec::new();
        for item in self
            .generate(option)
            .into_iter()
            .filter_map(|point| self.ground(point))
        {
            let values: Vec<Vec<Option<f32>>> = tests
                .iter()
                .map(|test| {
                    self.contexts[test.context]
                        .iter()
                        .map(|&member| self.measure(test.kind, item, member))
                        .collect()
                })
                .collect();
            if tests
                .iter()
                .zip(&values)
                .all(|(test, values)| passes(test, values))
            {
                survivors.push((item.position, values));
            }
        }

        let (mut sums, mut total) = (vec![0.0; survivors.len()], 0.0);
        for (index, test) in tests.iter().enumerate() {
            let Some(score) = &test.score else { continue };
            let raw: Vec<f32> = survivors
                .iter()
                .map(|(_, values)| blend(score.of, &values[index]))
                .collect();
            let seen = [
                raw.iter().copied().fold(f32::MAX, f32::min),
                raw.iter().copied().fold(f32::MIN, f32::max),
            ];
            let range = if test.kind.is_yes_no() {
                [0.0, 1.0]
            } else {
                score.range.unwrap_or(seen)
            };
            total += f64::from(score.weight.abs());
            for (sum, &value) in sums.iter_mut().zip(&raw) {
                *sum += f64::from(given(score, range, value));
            }
        }
        let score = |sum: f64| {
            if total == 0.0 {
                1.0
            } else {
                (sum / total) as f32
            }
        };
        survivors
            .iter()
            .zip(sums)
            .map(|((position, _), sum)| (*position, score(sum)))
            .collect()
    }

    fn generate(&self, option: &OptionRecipe) -> Vec<Vec3> {
        let around = |&centre: &Vec3| -> Vec<Vec3> {
            match option.generator {
                Generator::Grid(side) => {
                    let corner = centre - Vec3::new(1.0, 0.0, 1.0) * ((side - 1) as f32 / 2.0);
                    (0..side * side)
                        .map(|at| corner + Vec3::new((at % side) as f32, 0.0, (at / side) as f32))
                        .collect()
                }
                Generator::Circle(points) => (0..points)
                    .map(|at| centre + turned(Vec3::X * 4.0, 360.0 / points as f32 * at as f32))
                    .collect(),
            }
        };
        self.contexts[option.around]
            .iter()
            .flat_map(around)
            .collect()
    }

    fn ground(&self, point: Vec3) -> Option<NavPoint> {
        self.level.project(point, &Projection::DEFAULT, ANYONE)
    }

    fn measure(&self, kind: Kind, item: NavPoint, member: Vec3) -> Option<f32> {
        let (level, scratch, eyes) = (self.level, &mut Scratch::new(), Vec3::Y * 1.6);
        let (mut number, mut answer) = ([0.0], [false]);
        match (kind, self.ground(member)) {
            (Kind::Distance, _) => number[0] = item.position.distance(member),
            (Kind::Height, _) => number[0] = item.position.y - member.y,
            (Kind::WallDistance, _) => {
                level.wall_distances(&[item], 3.0, ANYONE, scratch, &mut number);
                number[0] = number[0].min(3.0);
            }
            (Kind::PathLength, start) => {
                level.path_lengths(
                    &PathFan::new(start?, Travel::FromPlace),
                    &[item],
                    ANYONE,
                    scratch,
                    &mut number,
                );
            }
            (Kind::Sight, _) => {
                answer[0] = !level.blocked(
                    &Ray::new(member + eyes, item.position + eyes),
                    &RayFilter::ALL,
                )
            }
            (Kind::PathExists, Some(start)) => {
                answer[0] = level.reachable(start, item, ANYONE, scratch)
            }
            (Kind::StraightWalk, Some(start)) => {
                level.straight_walks(start, &[item], ANYONE, scratch, &mut answer)
            }
            (Kind::PathExists | Kind::StraightWalk, None) => {}
        }
        Some(if kind.is_yes_no() {
            f32::from(answer[0])
        } else {
            number[0]
        })
        .filter(|value| value.is_finite())
    }
}

fn passes(test: &TestRecipe, values: &[Option<f32>]) -> bool {
    let ([min, max], any) = test.keep.unwrap_or(([f32::MIN, f32::MAX], true));
    let mut answers = values
        .iter()
        .map(|value| value.is_some_and(|value| (min..=max).contains(&value)));
    if any {
        answers.any(|yes| yes)
    } else {
        answers.all(|yes| yes)
    }
}

fn blend(of: &str, values: &[Option<f32>]) -> f32 {
    let values = values.iter().flatten().copied();
    match of {
        "min" => values.fold(f32::MAX, f32::min),
        "max" => values.fold(f32::MIN, f32::max),
        _ => (values.clone().map(f64::from).sum::<f64>() / values.count() as f64) as f32,
    }
}

fn given(score: &ScoreRecipe, [low, high]: [f32; 2], value: f32) -> f32 {
    let value = value.clamp(low, high);
    let t = match score.ideal {
        Some(ideal) if low == high && ideal == low => 1.0,
        Some(ideal) => 1.0 - (value - ideal).abs() / (ideal - low).max(high - ideal),
        None if low == high => 1.0,
        None => (value - low) / (high - low),
    };
    let curved = score.curve.1.at(t).clamp(0.0, 1.0);
    if score.weight < 0.0 {
        -score.weight * (1.0 - curved)
    } else {
        score.weight * curved
    }
}
