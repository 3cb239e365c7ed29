use crate::prelude::*;
use foeman_core::Noise;

/// Makes a noise where the agent stands, which others hear on the next tick, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct MakeNoiseDef {
    /// Multiplies the range of each listener. The default is 1.
    loudness: Option<InputDef<f32>>,
    /// What kind of noise it is.
    tag: Option<InputDef<Tag>>,
}

impl TaskDef<Game> for MakeNoiseDef {
    const SHORTHAND: Option<&'static str> = Some("loudness");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (loudness, tag) = (
            compiler.input_or(&self.loudness, 1.0),
            compiler.optional_input(&self.tag),
        );
        Some(move |cx: &mut Cx| {
            let mut noise = Noise::at(cx.host.me().position()).with_source(cx.host.id());
            noise.loudness = cx.get(&loudness).unwrap_or(0.0);
            noise.tag = tag.as_ref().and_then(|tag| cx.get(tag));
            cx.host.make_noise(noise);
            Status::Success
        })
    }
}
