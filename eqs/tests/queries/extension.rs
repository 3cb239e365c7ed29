//! A game's own generator, test and context.

use crate::support::{Case, load_with, row};
use foeman_core::{Actors, Vec3};
use foeman_eqs::{
    Allowed, Compiler, Context, ContextDef, ContextRef, Environment, Generator, GeneratorDef,
    Member, NumberDef, QueryRegistry, Sources, Test, TestDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

struct Game {
    camp: Vec3,
    heat: f32,
}

/// Points a metre apart along +X.
#[derive(Deserialize, JsonSchema)]
struct LineDef {
    from: ContextRef,
    points: NumberDef,
}

impl GeneratorDef for LineDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        let points = compiler.number(&self.points, Allowed::Count);
        Generator::new(compiler.context(&self.from), move |generation, _, items| {
            (0..generation.number(points) as u32)
                .for_each(|x| items.push(generation.centre().position + Vec3::X * x as f32));
            items.push(Vec3::NAN);
        })
    }
}

/// The heat of the fires at the item.
#[derive(Deserialize, JsonSchema)]
struct HeatDef {}

impl TestDef for HeatDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let fires = compiler.context(&ContextRef::named("fires"));
        Test::number(move |batch, _, values| {
            let fire = |item| {
                batch
                    .members(fires)
                    .iter()
                    .find(|fire| fire.position == item)
            };
            batch.map_positions(values, |item| {
                fire(item).map_or(f32::NAN, |fire| {
                    fire.value * batch.host::<Game>().unwrap().heat
                })
            });
        })
    }
}

/// Where the band sleeps.
#[derive(Deserialize, JsonSchema)]
struct CampDef {}

impl ContextDef for CampDef {
    fn compile(self, _: &mut Compiler) -> Context {
        Context::gathered(|world, members| {
            members.push(world.host::<Game>()?.camp.into());
            Some(())
        })
    }
}

fn registry() -> QueryRegistry {
    let mut registry = QueryRegistry::default();
    registry.add_generator::<LineDef>("game.line").unwrap();
    registry.add_test::<HeatDef>("game.heat").unwrap();
    registry.add_context::<CampDef>("game.camp").unwrap();
    registry
}

#[test]
fn a_game_adds_its_own_generator_test_and_context() {
    let text = "
generate: { game.line: { from: game.camp, points: 3 } }
project: false
tests: [{ game.heat: , score: { range: [0, 10] } }]
pick: all";
    let game = Game {
        camp: Vec3::X * 10.0,
        heat: 2.0,
    };
    let case = Case::of(load_with(&registry(), text).unwrap())
        .with("fires", [Member::at(Vec3::X * 11.0).with_value(4.0)]);
    let case = case.captured(&Sources::new(&Actors::default()).with_host(&game));
    let answer = case.try_in(&Environment::new().with_host(&game)).unwrap();
    let found: (Vec<_>, Vec<_>) = answer
        .picked()
        .iter()
        .map(|item| (item.position, item.score))
        .unzip();
    assert_eq!(found, (row(&[11.0, 10.0, 12.0]), vec![0.8, 0.0, 0.0]));
}

#[test]
fn a_games_names_need_a_prefix_and_cannot_repeat() {
    assert!(registry().add_test::<HeatDef>("heat").is_err());
    assert!(registry().add_test::<HeatDef>("game.heat").is_err());
}

#[test]
fn everything_registered_describes_itself_in_the_schema() {
    let registry = registry();
    for description in registry
        .generators()
        .chain(registry.tests())
        .chain(registry.contexts())
    {
        assert!(description.summary().len() > 15, "{}", description.name());
    }
    let schema = registry.schema();
    assert!(!schema.to_string().contains("\"$ref\""));
    for option in [&schema, &schema["properties"]["fallbacks"]["items"]] {
        let tests = &option["properties"]["tests"]["items"]["properties"];
        assert_eq!(
            tests["game.heat"]["description"],
            "The heat of the fires at the item."
        );
        assert!(tests["path_length"].to_string().contains("\"from\"") && tests["keep"].is_object());
        assert!(
            option["properties"]["generate"]
                .to_string()
                .contains("game.line")
        );
    }
}
