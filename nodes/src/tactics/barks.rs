use foeman_core::load::{Diagnostic, Diagnostics, Entries, Positive, Spanned};
use foeman_core::{Name, Seconds};
use schemars::JsonSchema;
use serde::Deserialize;

/// Who may speak, and what.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BarksDef {
    /// Within this many metres of a speaker nobody else speaks.
    pub(crate) earshot: Positive,
    /// Seconds of silence between two lines.
    pub(crate) gap: Seconds,
    /// The lines, by name. If there are none, any name is a line with the defaults.
    pub(crate) lines: Entries<LineDef>,
}

impl Default for BarksDef {
    fn default() -> Self {
        Self {
            earshot: Positive::new(20.0),
            gap: Seconds::new(0.3),
            lines: Entries::default(),
        }
    }
}

/// One thing that can be said.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct LineDef {
    /// How long it takes, unless the game ends it sooner.
    pub seconds: Seconds,
    /// Seconds from its end until it may be said again within earshot.
    pub cooldown: Seconds,
    /// It cuts off a line of a lower priority, and does not wait for it.
    pub interrupts: bool,
    /// The line with which the nearest ally answers.
    pub reply: Option<Spanned<Name>>,
}

static USUAL_LINE: LineDef = LineDef {
    seconds: Seconds::new(1.5),
    cooldown: Seconds::new(5.0),
    interrupts: false,
    reply: None,
};

impl Default for LineDef {
    fn default() -> Self {
        USUAL_LINE.clone()
    }
}

impl BarksDef {
    pub(crate) fn line(&self, name: &Name) -> &LineDef {
        self.lines.get(name.as_str()).unwrap_or(&USUAL_LINE)
    }

    /// The lines that there are, if this is not one.
    #[doc(hidden)]
    pub fn refuses(&self, name: &Name) -> Option<impl Iterator<Item = &Name> + use<'_>> {
        let is_unknown = !self.lines.is_empty() && self.lines.get(name.as_str()).is_none();
        is_unknown.then(|| self.lines.names())
    }

    pub(super) fn check(&self, diagnostics: &mut Diagnostics) {
        for (name, line) in self.lines.iter() {
            let Some(reply) = &line.reply else { continue };
            if let Some(known) = self.refuses(reply) {
                diagnostics.push(Diagnostic::unknown(
                    reply.span(),
                    "line",
                    reply.as_str(),
                    known,
                ));
            }
            let replies = std::iter::successors(Some(reply), |it| self.line(it).reply.as_ref());
            if replies.take(self.lines.len()).any(|later| later == name) {
                diagnostics.error(
                    reply.span(),
                    format!("the replies to `{name}` lead back to it, and would never end"),
                );
            }
        }
    }
}
