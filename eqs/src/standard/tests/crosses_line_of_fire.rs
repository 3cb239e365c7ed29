use crate::{Allowed, Compiler, ContextRef, NumberDef, Test, TestDef};
use foeman_core::glam::{Vec2, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;

/// Whether a straight move to the item crosses a shooter's line of fire or ends in it, seen from
/// above. Stepping out of the line does not count.
#[derive(Deserialize, JsonSchema)]
pub struct CrossesLineOfFireDef {
    /// Who is shooting.
    shooters: ContextRef,
    /// What they shoot at. Without it, they shoot along their facing.
    target: Option<ContextRef>,
    /// Where the move starts.
    #[serde(default)]
    from: ContextRef,
    /// The length in metres of a line along a facing.
    #[serde(default = "NumberDef::whole::<30>")]
    range: NumberDef,
    /// An item within this many metres of the line is in it.
    #[serde(default = "a_body")]
    clearance: NumberDef,
}

fn a_body() -> NumberDef {
    0.5.into()
}

impl TestDef for CrossesLineOfFireDef {
    fn compile(self, compiler: &mut Compiler) -> Test {
        let (shooters, from) = (
            compiler.context(&self.shooters),
            compiler.context(&self.from),
        );
        let target = self.target.map(|target| compiler.context(&target));
        let range = compiler.number(&self.range, Allowed::Length);
        let clearance = compiler.number(&self.clearance, Allowed::Length);
        let test = Test::yes_no(move |batch, _, answers| {
            let shooter = batch.member(shooters);
            let muzzle = shooter.position.xz();
            let fire = match target {
                Some(target) => batch.member(target).position.xz() - muzzle,
                None => {
                    shooter.facing.unwrap_or_default().xz().normalize_or_zero()
                        * batch.number(range)
                }
            };
            let (start, clearance) = (
                batch.member(from).position.xz() - muzzle,
                batch.number(clearance),
            );
            if fire.length_squared() > 0.0 {
                batch.map_positions(answers, |item| {
                    let end = item.xz() - muzzle;
                    let nearest = fire * (end.dot(fire) / fire.length_squared()).clamp(0.0, 1.0);
                    nearest.distance(end) <= clearance || crosses(start, end, fire)
                });
            }
        });
        [shooters, from]
            .into_iter()
            .chain(target)
            .fold(test, Test::against)
            .with_cost(3)
    }
}

/// Whether a move passes from one side to the other of the line from the origin to `fire`.
fn crosses(start: Vec2, end: Vec2, fire: Vec2) -> bool {
    let step = end - start;
    fire.perp_dot(start) * fire.perp_dot(end) < 0.0
        && step.perp_dot(-start) * step.perp_dot(fire - start) <= 0.0
}
