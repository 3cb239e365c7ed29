use crate::prelude::*;
use foeman_eqs::Claims;

/// While the branch runs, the agent's queries claim the point that they pick, and pass over points
/// that others have claimed. An agent has one claim, which ends with the branch.
#[derive(Deserialize, JsonSchema)]
pub struct ClaimDef {
    /// The radius of the claim, in metres, up to 100.
    radius: InputDef<f32>,
}

impl DecoratorDef<Game> for ClaimDef {
    const SHORTHAND: Option<&'static str> = Some("radius");
    const ORDER: u16 = 530;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        let radius = compiler.input(&self.radius);
        if radius
            .as_constant()
            .is_some_and(|radius| !(0.0..=Claims::MAX_RADIUS).contains(radius))
        {
            return compiler.fail(Diagnostic::error(
                self.radius.span(),
                "a claim's radius must be from 0 to 100 m",
            ));
        }
        Some(Claim(radius))
    }
}

struct Claim(Input<f32>);

impl Decorator<Game> for Claim {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let radius = cx.get(&self.0).unwrap_or(0.0);
        cx.hold_claims(radius);
        cx.start_child(0)
    }
}
