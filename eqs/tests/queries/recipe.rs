//! Random queries, as data that the plain evaluator reads and as text that the engine reads.

use foeman_core::{Curve, Rng};
use serde_json::{Value, json};

pub struct Recipe {
    pub options: Vec<OptionRecipe>,
    pub pick: Pick,
}

pub struct OptionRecipe {
    pub around: &'static str,
    pub generator: Generator,
    pub tests: Vec<TestRecipe>,
}

#[derive(Clone, Copy)]
pub enum Generator {
    /// Points on a side, a metre apart.
    Grid(u32),
    Circle(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Distance,
    Height,
    PathLength,
    WallDistance,
    Sight,
    PathExists,
    StraightWalk,
}

pub struct TestRecipe {
    pub kind: Kind,
    pub context: &'static str,
    /// The bounds, and whether one member is enough.
    pub keep: Option<([f32; 2], bool)>,
    pub score: Option<ScoreRecipe>,
}

pub struct ScoreRecipe {
    pub range: Option<[f32; 2]>,
    pub ideal: Option<f32>,
    pub curve: (Value, Curve),
    pub weight: f32,
    pub of: &'static str,
}

#[derive(Clone, Copy)]
pub enum Pick {
    Best,
    All,
    Top(usize),
    NearBest(f32),
    Weighted,
}

fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

impl Kind {
    pub fn is_yes_no(self) -> bool {
        matches!(self, Self::Sight | Self::PathExists | Self::StraightWalk)
    }
}

impl Recipe {
    pub fn random(rng: &mut Rng) -> Self {
        let (top, share) = (1 + rng.below(12), one_of(rng, &[0.0, 0.5, 0.9, 1.0]));
        let pick = one_of(
            rng,
            &[
                Pick::Best,
                Pick::Best,
                Pick::All,
                Pick::Top(top),
                Pick::NearBest(share),
                Pick::Weighted,
            ],
        );
        let options = (0..1 + rng.below(2))
            .map(|_| OptionRecipe::random(rng))
            .collect();
        Self { options, pick }
    }

    /// The body of its file, with each option's tests in a random order.
    pub fn text(&self, order: &mut Rng) -> String {
        let options: Vec<Value> = self
            .options
            .iter()
            .map(|option| option.json(order))
            .collect();
        let pick = match self.pick {
            Pick::Best => json!("best"),
            Pick::All => json!("all"),
            Pick::Top(count) => json!({ "top": count }),
            Pick::NearBest(share) => json!({ "near_best": share }),
            Pick::Weighted => json!("weighted"),
        };
        let (first, fallbacks) = (&options[0], json!(options[1..]));
        format!(
            "generate: {}\ntests: {}\nfallbacks: {fallbacks}\npick: {pick}",
            first["generate"], first["tests"]
        )
    }
}

impl OptionRecipe {
    fn random(rng: &mut Rng) -> Self {
        let size = 1 + rng.below(16) as u32;
        Self {
            around: one_of(rng, &["self", "self", "one", "several"]),
            generator: one_of(
                rng,
                &[
                    Generator::Grid(size),
                    Generator::Grid(size),
                    Generator::Circle(4 * size),
                ],
            ),
            tests: (0..rng.below(6)).map(|_| TestRecipe::random(rng)).collect(),
        }
    }

    fn json(&self, order: &mut Rng) -> Value {
        let around = self.around;
        let generate = match self.generator {
            Generator::Grid(side) => {
                json!({ "grid": { "around": around, "half_size": (side - 1) as f32 / 2.0, "spacing": 1 } })
            }
            Generator::Circle(points) => {
                json!({ "circle": { "around": around, "radius": 4, "points": points } })
            }
        };
        let mut tests: Vec<Value> = self.tests.iter().map(TestRecipe::json).collect();
        order.shuffle(&mut tests);
        json!({ "generate": generate, "tests": tests })
    }
}

impl TestRecipe {
    fn random(rng: &mut Rng) -> Self {
        use Kind::*;
        let kinds = [
            Distance,
            Distance,
            Distance,
            Height,
            PathLength,
            PathLength,
            WallDistance,
            Sight,
            Sight,
            Sight,
            PathExists,
            StraightWalk,
        ];
        let kind = one_of(rng, &kinds);
        let bounds = match kind {
            _ if kind.is_yes_no() => [one_of(rng, &[1.0, 1.0, 0.0]); 2],
            Height => [-1.0, 1.0],
            WallDistance => [rng.range(0.0, 1.5), 5.0],
            _ => [rng.range(0.0, 4.0), rng.range(6.0, 25.0)],
        };
        let keep = rng.chance(0.55).then_some((bounds, rng.chance(0.5)));
        let score = (keep.is_none() || rng.chance(0.5)).then(|| ScoreRecipe::random(rng, kind));
        let context = if kind == WallDistance {
            "self"
        } else {
            one_of(rng, &["self", "one", "one", "several", "several", "nobody"])
        };
        Self {
            kind,
            context,
            keep,
            score,
        }
    }

    fn json(&self) -> Value {
        let context = self.context;
        let mut test = match self.kind {
            Kind::Distance => json!({ "distance": { "to": context } }),
            Kind::Height => json!({ "distance": { "to": context, "mode": "height" } }),
            Kind::PathLength => json!({ "path_length": { "from": context } }),
            Kind::WallDistance => json!({ "wall_distance": { "limit": 3 } }),
            Kind::Sight => json!({ "line_of_sight": { "to": context } }),
            Kind::PathExists => json!({ "path_exists": { "from": context } }),
            Kind::StraightWalk => json!({ "straight_walk": { "from": context } }),
        };
        if let Some(([min, max], any)) = self.keep {
            let of = if any { "any" } else { "all" };
            test["keep"] = match self.kind.is_yes_no() {
                true => json!({ "is": min == 1.0, "of": of }),
                false => json!({ "min": min, "max": max, "of": of }),
            };
        }
        if let Some(ScoreRecipe {
            range,
            ideal,
            curve,
            weight,
            of,
        }) = &self.score
        {
            test["score"] = json!({ "range": range, "ideal": ideal, "curve": curve.0, "weight": weight, "of": of });
        }
        test
    }
}

impl ScoreRecipe {
    fn random(rng: &mut Rng, kind: Kind) -> Self {
        let bump = json!([[0, 0.25], [0.5, 1], [1, 0]]);
        let names = [
            "linear",
            "linear",
            "inverse",
            "square",
            "sqrt",
            "smoothstep",
            "sine",
            "constant",
        ];
        let written = if rng.chance(0.1) {
            bump
        } else {
            json!(one_of(rng, &names))
        };
        let is_number = !kind.is_yes_no();
        Self {
            range: (is_number && rng.chance(0.5))
                .then(|| [rng.range(0.0, 2.0), rng.range(2.0, 15.0)]),
            ideal: (is_number && rng.chance(0.3)).then(|| rng.range(0.0, 10.0)),
            curve: (written.clone(), serde_json::from_value(written).unwrap()),
            weight: one_of(rng, &[1.0, 1.0, 2.5, 0.3, -1.0, -0.7, 0.0]),
            of: one_of(rng, &["mean", "min", "max"]),
        }
    }
}
