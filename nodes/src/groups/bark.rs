use crate::prelude::*;
use crate::services::{BarkOrder, Barks};

/// Asks to say a line, and succeeds at once. The line begins when nobody speaks within earshot and
/// it has cooled down, or is dropped when it expires. Fails if a key that it reads is unset.
#[derive(Deserialize, JsonSchema)]
pub struct BarkDef {
    /// The line's name.
    line: InputDef<Name>,
    /// Of the lines that wait, the highest is said first. The default is 0.
    priority: Option<InputDef<i64>>,
    /// Seconds for which it is worth saying. The default is 1.
    expires: Option<InputDef<Seconds>>,
}

impl TaskDef<Game> for BarkDef {
    const SHORTHAND: Option<&'static str> = Some("line");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (line, priority) = (
            compiler.input(&self.line),
            compiler.input_or(&self.priority, 0),
        );
        let expires = compiler.input_or(&self.expires, Seconds::new(1.0));
        if let Some(name) = line.as_constant()
            && let Some(known) = compiler.assets().tactics().barks.refuses(name)
        {
            return compiler.fail(Diagnostic::unknown(
                self.line.span(),
                "line",
                name.as_str(),
                known,
            ));
        }
        let order = move |cx: &Cx| {
            Some(BarkOrder {
                line: cx.get(&line)?,
                priority: cx.get(&priority)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                expires: cx.get(&expires)?,
            })
        };
        Some(move |cx: &mut Cx| {
            Status::from(order(cx).map(|order| cx.host.ask::<Barks>(order)).is_some())
        })
    }
}
