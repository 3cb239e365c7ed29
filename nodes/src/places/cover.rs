use crate::agent::hold_service;
use crate::prelude::*;
use crate::services::{CoverOrder, Covers, HeldCover};
use crate::{NodeQuery, QueryOptions};
use foeman_core::GameTime;
use foeman_core::load::{Entries, Node};
use foeman_space::{Cover, CoverFinder, NavPoint};
use foeman_store::{serde_by_form, stored_enum};

const JUDGE_INTERVAL: Seconds = Seconds::new(0.3);
/// Cover from which no peek point has seen the threat for this long is given up.
const BLIND_FOR: Seconds = Seconds::new(2.0);
/// How often it asks again when others reserve its pick first.
const MOST_TRIES: u8 = 8;

/// Reserves the cover that a query picks, and holds it while the branch runs. `hide` and `peek` walk
/// to its points. Fails if there is none. The branch is aborted, and this fails, when the threat
/// can see the hide point, or when no peek point has seen the threat for 2 s.
#[derive(Deserialize, JsonSchema)]
pub struct CoverDef {
    /// The query, which usually generates `cover_points`.
    query: Spanned<Name>,
    /// The threat, which is also the query's context `target`. The default is the agent's opponent.
    #[schemars(with = "Option<InputDef<Place>>")]
    from: Option<Node>,
    /// Values for the query's other contexts and parameters.
    #[serde(default)]
    with: Entries<Node>,
    /// With `false`, cover need have no peek point. The default is true.
    peek: Option<InputDef<bool>>,
    /// How tall the body is when it stands, in metres. The default is 1.8.
    stature: Option<InputDef<f32>>,
}

impl DecoratorDef<Game> for CoverDef {
    const SHORTHAND: Option<&'static str> = Some("query");
    const ORDER: u16 = 530;

    fn compile(mut self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        let query = compiler.assets().query(self.query.as_str());
        let reads_target = query.is_some_and(|query| query.context("target").is_some());
        if let Some(from) = self
            .from
            .as_ref()
            .filter(|_| reads_target && self.with.get("target").is_none())
        {
            self.with
                .0
                .push((Spanned::new("target".into(), from.span()), from.clone()));
        }
        Some(HoldCover {
            from: compiler.optional_input(&self.from.map(Into::into)),
            stature: compiler.input_or(&self.stature, CoverFinder::USUAL_STATURE),
            needs_peek: compiler.input_or(&self.peek, true),
            query: NodeQuery::compile(&self.query, &self.with, false, compiler)?,
        })
    }
}

struct HoldCover {
    query: NodeQuery,
    from: Option<Input<Place>>,
    needs_peek: Input<bool>,
    stature: Input<f32>,
}

#[derive(Clone, Copy)]
enum Search {
    Querying { tries: u8 },
    Reserving { tries: u8 },
    Holding { blind_since: Option<GameTime> },
}

impl Default for Search {
    fn default() -> Self {
        Self::Querying { tries: 0 }
    }
}

stored_enum!(Search as CoverSearch { Querying { tries }, Reserving { tries }, Holding { blind_since } });
serde_by_form!(Search);

/// Lends a finder for this agent against a threat, if the world has ground and walls.
pub(super) fn with_finder<T>(
    (threat, stature): (Vec3, f32),
    cx: &mut Cx,
    call: impl FnOnce(&CoverFinder<'_>, &mut foeman_space::Scratch) -> T,
) -> Option<T> {
    let (navigation, collision) = cx.host.navigation().zip(cx.host.collision())?;
    let filter = &cx.host.nav_filter().clone();
    Some(call(
        &CoverFinder {
            navigation,
            collision,
            filter,
            threat,
            stature,
        },
        cx.host.scratch(),
    ))
}

impl HoldCover {
    fn judge(&self, hide: Vec3, threat: Vec3, cx: &mut Cx) -> Option<HeldCover> {
        let stature = cx.get(&self.stature).filter(|&metres| metres > 0.0)?;
        let run = cx.run_id().to_bits();
        let cover = with_finder((threat, stature), cx, |finder, scratch| {
            finder.at(NavPoint::at(hide), scratch)
        })??;
        Some(HeldCover {
            run,
            cover,
            threat,
            stature,
        })
    }

    fn is_blind(&self, cover: &Cover, cx: &Cx) -> bool {
        cx.get(&self.needs_peek) == Some(true) && cover.peek_points().is_empty()
    }

    fn threat(&self, cx: &Cx) -> Option<Vec3> {
        let opponent = || cx.host.opponent().map(Place::from);
        cx.position(
            self.from
                .as_ref()
                .map_or_else(opponent, |from| cx.get(from))?,
        )
    }

    fn search(&self, tries: u8, state: &mut Search, cx: &mut Cx) -> Status {
        *state = Search::Querying { tries };
        if tries >= MOST_TRIES {
            return cx.fail(|_| Note::new("found only cover that was taken or of no use"));
        }
        if self.threat(cx).is_none() {
            return cx.refuse(self);
        }
        match self.query.start(cx, QueryOptions::default(), |_| {}) {
            true => Status::Waiting,
            false => Status::Failure,
        }
    }

    fn reserve(&self, hide: Vec3, cx: &mut Cx) -> Option<()> {
        let held = self
            .judge(hide, self.threat(cx)?, cx)
            .filter(|it| !self.is_blind(&it.cover, cx))?;
        hold_service::<Covers>(cx);
        cx.host.ask::<Covers>(CoverOrder::Reserve(held));
        Some(())
    }

    /// Or why the cover is lost. A threat that is no longer known counts as where it last was.
    fn review(
        &self,
        held: &HeldCover,
        blind_since: &mut Option<GameTime>,
        cx: &mut Cx,
    ) -> Result<(), &'static str> {
        let threat = self.threat(cx).unwrap_or(held.threat);
        let judged = self
            .judge(held.cover.hide_point(), threat, cx)
            .ok_or("flanked")?;
        *blind_since = self
            .is_blind(&judged.cover, cx)
            .then(|| blind_since.unwrap_or(cx.now()));
        if blind_since.is_some_and(|since| cx.now().since(since) >= BLIND_FOR) {
            return Err("blind");
        }
        if (&judged.cover, threat) != (&held.cover, held.threat) {
            cx.host.ask::<Covers>(CoverOrder::Update(judged));
        }
        cx.wake_after(JUDGE_INTERVAL);
        Ok(())
    }
}

impl Decorator<Game> for HoldCover {
    type State = Search;

    fn admits(&self, cx: &Cx) -> bool {
        self.threat(cx).is_some()
    }

    fn refusal(&self, _: &Cx) -> Option<Note> {
        Some(Note::new("knew of no threat to hide from"))
    }

    fn start(&self, state: &mut Search, cx: &mut Branch<'_, '_, Game>) -> Status {
        self.search(0, state, cx)
    }

    fn resume(&self, state: &mut Search, cx: &mut Branch<'_, '_, Game>) -> Status {
        let run = cx.run_id().to_bits();
        let held = cx
            .host
            .services()
            .covers
            .of(cx.host.id())
            .filter(|held| held.run == run);
        match (&mut *state, held) {
            (&mut Search::Querying { tries }, _) => {
                match self.query.take_answer(cx).map(|answer| answer.best) {
                    None if cx.is_query_pending() => Status::Waiting,
                    None => self.search(tries, state, cx),
                    Some(None) => Status::Failure,
                    Some(Some(item)) if self.reserve(item.position, cx).is_some() => {
                        *state = Search::Reserving { tries };
                        Status::Waiting
                    }
                    Some(Some(_)) => self.search(tries + 1, state, cx),
                }
            }
            (Search::Reserving { .. }, Some(_)) => {
                *state = Search::Holding { blind_since: None };
                cx.wake_after(JUDGE_INTERVAL);
                cx.start_child(0)
            }
            (Search::Reserving { .. }, None) if cx.host.has_unsettled_orders() => Status::Waiting,
            (&mut Search::Reserving { tries }, None) => self.search(tries + 1, state, cx),
            (Search::Holding { .. }, None) => cx.fail(|_| Note::new("lost its cover")),
            (Search::Holding { .. }, Some(_)) if cx.timer_is_pending() => Status::Waiting,
            (Search::Holding { blind_since }, Some(held)) => {
                match self.review(held, blind_since, cx) {
                    Ok(()) => Status::Waiting,
                    Err(cause) => {
                        cx.host.ask::<Covers>(CoverOrder::Leave { run, cause });
                        cx.fail(|_| Note::new(format!("left its cover: {cause}")))
                    }
                }
            }
        }
    }
}
