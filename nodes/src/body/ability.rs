use crate::prelude::*;
use foeman_core::{Ability, AbilityContext, AbilityRequest, Channels, Refusal};

/// Has the host play an ability, and waits for its end. Succeeds if the host says that it did its
/// job. Fails if the body lacks it, or it is refused, displaced or times out. While the body is
/// staggered, or an action or a reaction has it, the task waits its turn.
#[derive(Deserialize, JsonSchema)]
pub struct AbilityDef {
    /// The ability's name.
    run: InputDef<Name>,
    /// The ability to play instead, if the host has not listed `run` among the body's.
    if_missing: Option<InputDef<Name>>,
    /// Whom it is aimed at. The default is the agent's opponent.
    target: Option<InputDef<ActorId>>,
    /// A point that goes with it.
    point: Option<InputDef<Place>>,
    /// A strength that goes with it.
    magnitude: Option<InputDef<f32>>,
    /// The other channels of the body that it takes. The default is `move`.
    takes: Option<InputDef<Choice<Channels>>>,
    /// The longest that it may run, in seconds.
    timeout: Option<InputDef<Seconds>>,
    /// When its branch is interrupted, let it play on for up to this many seconds.
    finish_within: Option<InputDef<Seconds>>,
}

impl TaskDef<Game> for AbilityDef {
    const SHORTHAND: Option<&'static str> = Some("run");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(PlayAbility {
            run: compiler.input(&self.run),
            if_missing: compiler.optional_input(&self.if_missing),
            target: compiler.optional_input(&self.target),
            point: compiler.optional_input(&self.point),
            magnitude: compiler.input_or(&self.magnitude, 0.0),
            takes: compiler.input_or(&self.takes, Choice(Channels::Move)),
            timeout: compiler.optional_input(&self.timeout),
            finish_within: compiler.optional_input(&self.finish_within),
        })
    }
}

struct PlayAbility {
    run: Input<Name>,
    if_missing: Option<Input<Name>>,
    target: Option<Input<ActorId>>,
    point: Option<Input<Place>>,
    magnitude: Input<f32>,
    takes: Input<Choice<Channels>>,
    timeout: Option<Input<Seconds>>,
    finish_within: Option<Input<Seconds>>,
}

impl PlayAbility {
    fn request(&self, cx: &Cx) -> Option<AbilityRequest> {
        let names = std::iter::once(&self.run).chain(&self.if_missing);
        let mut abilities = names.filter_map(|name| cx.get(name)).map(Ability::Named);
        let ability = abilities.find(|ability| cx.host.body().has_ability(ability))?;
        let mut context = AbilityContext::aimed_at(match &self.target {
            Some(target) => Some(cx.get(target)?),
            None => cx.host.opponent(),
        });
        context.point = self
            .point
            .as_ref()
            .and_then(|place| cx.position(cx.get(place)?));
        context.magnitude = cx.get(&self.magnitude)?;
        let mut request = AbilityRequest::new(ability, context);
        request.takes = cx.get(&self.takes)?.0;
        request.timeout = self.timeout.as_ref().and_then(|timeout| cx.get(timeout));
        Some(request)
    }
}

impl Task<Game> for PlayAbility {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Cx) -> Status {
        play(cx, |cx| self.request(cx))
    }

    fn wind_down(&self, (): &mut (), cx: &mut Cx) -> Option<Seconds> {
        let limit = cx.get(self.finish_within.as_ref()?);
        limit.filter(|_| cx.command_status() == Some(Status::Waiting))
    }
}

/// Starts the ability unless this run has, and gives the task's status.
pub(super) fn play(cx: &mut Cx, request: impl FnOnce(&Cx) -> Option<AbilityRequest>) -> Status {
    if let Some(status) = cx.command_status() {
        return status;
    }
    match request(cx).map(|request| cx.start_ability(request)) {
        Some(Ok(())) => Status::Waiting,
        Some(Err(Refusal::Missing)) => cx.fail(|_| Note::new("is an ability that the body lacks")),
        None => cx.fail(|_| Note::new("is an ability that the body lacks, or has an unset key")),
        Some(Err(_)) => Status::Running,
    }
}
