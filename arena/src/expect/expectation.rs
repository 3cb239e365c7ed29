use super::{Landmark, NameMatch, Pattern};
use foeman::base::load::{Diagnostics, MapOr, NonNegative, OneOrMany, Share, Span, Spanned};
use foeman::{Name, Seconds};
use schemars::JsonSchema;
use serde::Deserialize;

/// The first event that matches, or a time in seconds.
pub(crate) type Moment = MapOr<Pattern, Seconds>;

/// One thing that must hold in every run. It has exactly one of `happens`, `never`, `in_order`,
/// `first`, `whenever`, `at_most`, `keep_apart`, `stays_within` and `never_idle_for`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ExpectationDef {
    /// What it means, for the report.
    that: Option<String>,
    /// Look only at what follows this time or event, which must come.
    after: Option<Moment>,
    /// Look only at what comes before this time or event.
    by: Option<Moment>,
    /// This event must happen.
    happens: Option<Pattern>,
    /// With `happens`: at least this many times.
    times: Option<u32>,
    /// With `happens`: for each of these agents.
    for_each: Option<NameMatch>,
    /// With `happens`: bounds on how often in a minute, in place of `times`.
    per_minute: Option<Rate>,
    /// With `happens`: it must make up at least `share` of the events that match this, in place of `times`.
    out_of: Option<Pattern>,
    /// This event must not happen.
    never: Option<Pattern>,
    /// These events must happen in this order, with any others in between.
    in_order: Option<Vec<Pattern>>,
    /// This event must happen, and `before` must not happen until it has.
    first: Option<Pattern>,
    /// With `first`: the event that must wait.
    before: Option<Pattern>,
    /// This event must happen, and each time it must be followed by `then`.
    whenever: Option<Pattern>,
    /// With `whenever`: the event that must follow.
    then: Option<Pattern>,
    /// With `whenever`: how soon, in seconds. The default is 1.
    within: Option<Seconds>,
    /// With `whenever`: fields in which the two events must agree.
    #[serde(default)]
    same: OneOrMany<Spanned<Name>>,
    /// At most this many agents may be between `from` and `to` at once, and one must be at some time.
    at_most: Option<u32>,
    /// With `at_most`: the event with which an agent starts to count.
    from: Option<Pattern>,
    /// With `at_most`: the event with which it stops.
    to: Option<Pattern>,
    /// With `at_most`: count apart for each value of this field of `from`, such as `target`.
    per: Option<Spanned<Name>>,
    /// These living actors must stay `distance` from one another.
    keep_apart: Option<NameMatch>,
    /// With `keep_apart`: metres between centres.
    distance: Option<NonNegative>,
    /// The living actors in `who` must stay within this many metres of `of`.
    stays_within: Option<NonNegative>,
    /// With `stays_within`: a point, or the nearest living actor of these names.
    of: Option<Landmark>,
    /// None of the living actors in `who` may stand on one spot with no ability for this many seconds.
    never_idle_for: Option<Seconds>,
    /// With `stays_within` and `never_idle_for`: the actors.
    who: Option<NameMatch>,
    /// With `keep_apart` and `stays_within`: the share of the time for which it must hold of an actor, on average.
    /// With `out_of`: the share of those events. The default is 1.
    share: Option<Share>,
}

/// Bounds on a rate, which are inclusive.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(super) struct Rate {
    /// The least.
    pub min: Option<NonNegative>,
    /// The greatest.
    pub max: Option<NonNegative>,
}

/// What is measured of some actors on every tick.
#[derive(Clone, Debug)]
pub(crate) enum Measure {
    Apart(f32),
    Within(f32, Landmark),
    BusyWithin(Seconds),
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub(super) span: Span,
    pub(super) that: Option<String>,
    pub(super) after: Option<Moment>,
    pub(super) by: Option<Moment>,
    pub(super) rule: Rule,
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    Happens {
        pattern: Pattern,
        times: u32,
        for_each: Option<NameMatch>,
    },
    Never(Pattern),
    InOrder(Vec<Pattern>),
    First {
        first: Pattern,
        later: Pattern,
    },
    Whenever {
        cause: Pattern,
        effect: Pattern,
        within: Seconds,
        same: Vec<Spanned<Name>>,
    },
    AtMost {
        limit: u32,
        from: Pattern,
        to: Pattern,
        per: Option<Spanned<Name>>,
    },
    Rate {
        pattern: Pattern,
        rate: Rate,
        for_each: Option<NameMatch>,
    },
    Share {
        part: Pattern,
        whole: Pattern,
        share: f32,
    },
    Stays {
        who: NameMatch,
        measure: Measure,
        share: f32,
    },
}

impl ExpectationDef {
    /// Takes out the fields of one rule.
    fn take_rule(&mut self) -> Result<Rule, &'static str> {
        Ok(if let Some(pattern) = self.happens.take() {
            if let Some(whole) = self.out_of.take() {
                return Ok(Rule::Share {
                    part: pattern,
                    whole,
                    share: self.take_share(),
                });
            }
            let for_each = self.for_each.take();
            match self.per_minute.take() {
                Some(Rate {
                    min: None,
                    max: None,
                }) => return Err("`per_minute` needs `min` or `max`"),
                Some(rate) => Rule::Rate {
                    pattern,
                    rate,
                    for_each,
                },
                None => Rule::Happens {
                    pattern,
                    times: self.times.take().unwrap_or(1),
                    for_each,
                },
            }
        } else if let Some(pattern) = self.never.take() {
            Rule::Never(pattern)
        } else if let Some(patterns) = self.in_order.take() {
            Rule::InOrder(
                Some(patterns)
                    .filter(|all| !all.is_empty())
                    .ok_or("`in_order` is empty")?,
            )
        } else if let Some(first) = self.first.take() {
            Rule::First {
                first,
                later: self.before.take().ok_or("`first` needs `before`")?,
            }
        } else if let Some(cause) = self.whenever.take() {
            Rule::Whenever {
                cause,
                effect: self.then.take().ok_or("`whenever` needs `then`")?,
                within: self.within.take().unwrap_or(Seconds::new(1.0)),
                same: std::mem::take(&mut self.same.0),
            }
        } else if let Some(limit) = self.at_most.take() {
            let (from, to) = self
                .from
                .take()
                .zip(self.to.take())
                .ok_or("`at_most` needs `from` and `to`")?;
            Rule::AtMost {
                limit,
                from,
                to,
                per: self.per.take(),
            }
        } else if let Some(who) = self.keep_apart.take() {
            let distance = self
                .distance
                .take()
                .ok_or("`keep_apart` needs `distance`")?
                .get();
            Rule::Stays {
                who,
                measure: Measure::Apart(distance),
                share: self.take_share(),
            }
        } else if let Some(distance) = self.stays_within.take() {
            let (who, of) = self
                .who
                .take()
                .zip(self.of.take())
                .ok_or("`stays_within` needs `who` and `of`")?;
            Rule::Stays {
                who,
                measure: Measure::Within(distance.get(), of),
                share: self.take_share(),
            }
        } else if let Some(length) = self.never_idle_for.take() {
            let who = self.who.take().ok_or("`never_idle_for` needs `who`")?;
            Rule::Stays {
                who,
                measure: Measure::BusyWithin(length),
                share: 1.0,
            }
        } else {
            return Err(
                "an expectation needs one of `happens`, `never`, `in_order`, `first`, `whenever`, `at_most`, `keep_apart`, `stays_within` and `never_idle_for`",
            );
        })
    }

    fn take_share(&mut self) -> f32 {
        self.share.take().map_or(1.0, Share::get)
    }

    fn leftover(&self) -> Option<&'static str> {
        let given = [
            ("times", self.times.is_some()),
            ("for_each", self.for_each.is_some()),
            ("never", self.never.is_some()),
            ("in_order", self.in_order.is_some()),
            ("first", self.first.is_some()),
            ("before", self.before.is_some()),
            ("whenever", self.whenever.is_some()),
            ("then", self.then.is_some()),
            ("within", self.within.is_some()),
            ("same", !self.same.is_empty()),
            ("at_most", self.at_most.is_some()),
            ("from", self.from.is_some()),
            ("to", self.to.is_some()),
            ("per", self.per.is_some()),
            ("keep_apart", self.keep_apart.is_some()),
            ("distance", self.distance.is_some()),
            ("per_minute", self.per_minute.is_some()),
            ("out_of", self.out_of.is_some()),
            ("stays_within", self.stays_within.is_some()),
            ("of", self.of.is_some()),
            ("never_idle_for", self.never_idle_for.is_some()),
            ("who", self.who.is_some()),
            ("share", self.share.is_some()),
        ];
        given
            .into_iter()
            .find_map(|(name, given)| given.then_some(name))
    }
}

impl Expectation {
    pub(crate) fn compile(
        written: Spanned<ExpectationDef>,
        actor_names: &[Name],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let span = written.span().clone();
        let mut def = written.into_inner();
        let rule = def
            .take_rule()
            .map_err(|cause| diagnostics.error(&span, cause))
            .ok()?;
        if let Some(field) = def.leftover() {
            diagnostics.error(
                &span,
                format!("`{field}` does not belong in this kind of expectation"),
            );
        }
        rule.check(actor_names, diagnostics);
        for moment in def.after.iter().chain(&def.by) {
            if let MapOr::Map(pattern) = moment {
                pattern.check(actor_names, diagnostics);
            }
        }
        Some(Self {
            span,
            that: def.that,
            after: def.after,
            by: def.by,
            rule,
        })
    }

    /// Whom it watches on every tick, and for what.
    pub(crate) fn watched(&self) -> Option<(&NameMatch, &Measure)> {
        match &self.rule {
            Rule::Stays { who, measure, .. } => Some((who, measure)),
            _ => None,
        }
    }
}

impl Rule {
    fn check(&self, actor_names: &[Name], diagnostics: &mut Diagnostics) {
        let (patterns, names) = match self {
            Self::Happens {
                pattern, for_each, ..
            }
            | Self::Rate {
                pattern, for_each, ..
            } => (vec![pattern], for_each.as_ref()),
            Self::Share { part, whole, .. } => (vec![part, whole], None),
            Self::Never(pattern) => (vec![pattern], None),
            Self::InOrder(patterns) => (patterns.iter().collect(), None),
            Self::First { first, later } => (vec![first, later], None),
            Self::Whenever {
                cause,
                effect,
                same,
                ..
            } => {
                for field in same {
                    cause.check_field(field, diagnostics);
                    effect.check_field(field, diagnostics);
                }
                (vec![cause, effect], None)
            }
            Self::AtMost { from, to, per, .. } => {
                per.iter()
                    .for_each(|field| from.check_field(field, diagnostics));
                (vec![from, to], None)
            }
            Self::Stays { who, measure, .. } => {
                if let Measure::Within(_, Landmark::Actors(names)) = measure {
                    names.check(actor_names, diagnostics);
                }
                (Vec::new(), Some(who))
            }
        };
        patterns
            .iter()
            .for_each(|pattern| pattern.check(actor_names, diagnostics));
        names
            .iter()
            .for_each(|names| names.check(actor_names, diagnostics));
    }
}
