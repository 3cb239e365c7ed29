//! An agent's actions, reactions and cooldowns.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct FighterState {
    pub active: bool,
    pub shut_down: bool,
    pub logging: bool,
    pub has_news: bool,
    pub view_changed: bool,
    pub handles_issued: u32,
    pub next_poll: GameTime,
    pub recovered_at: GameTime,
    pub role: Option<Tag>,
    pub stimuli: Vec<Stimulus>,
    pub actions: Track,
    pub reactions: Track,
    pub chosen: Option<ChosenAction>,
    pub rules_answered: Vec<(Name, GameTime)>,
    pub outcomes: Vec<(RunHandle, RunStatus)>,
    pub decision: LastDecision,
    pub explanations: Vec<ReactionExplanation>,
    #[serde(default)]
    pub refused_by: Option<ActorId>,
}

#[derive(Serialize, Deserialize)]
pub struct Track {
    pub chain: SetChain,
    pub cooldowns: Cooldowns,
    pub running: Option<Run>,
}

#[derive(Serialize, Deserialize)]
pub struct SetChain {
    pub overriding: Option<Name>,
    pub provided: Option<RoleSets>,
    pub own_default: Option<Name>,
    pub in_force: Option<SetRef>,
    pub waiting: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Cooldowns {
    pub slots: Vec<Cooldown>,
    pub next_end: Option<GameTime>,
    pub streak: Option<(Name, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Cooldown {
    pub id: Name,
    pub until: GameTime,
    pub length: Seconds,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub handle: RunHandle,
    pub command: CommandHandle,
    pub id: Name,
    pub target: Option<ActorId>,
    pub since: GameTime,
    pub accepted: bool,
    pub tags: Vec<Tag>,
    pub cooldown: CooldownDef,
    pub context: Option<AbilityContext>,
    pub recovery: Seconds,
    pub follows: Option<Seconds>,
    pub open_windows: Vec<Name>,
    pub wait_for_end: bool,
    pub rule: Option<Name>,
    #[serde(default)]
    pub delayed_windows: Vec<(Name, GameTime)>,
    #[serde(default)]
    pub feints_at: Option<GameTime>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    Waiting,
    Running { accepted: bool },
    NotStarted(Denial),
    Refused(Name),
    Ended { reason: EndReason, success: bool },
    Forgotten,
}

#[derive(Serialize, Deserialize)]
pub struct ChosenAction {
    pub handle: RunHandle,
    pub place: u64,
    pub target: Option<ActorId>,
    pub context: Option<AbilityContext>,
    pub is_follow_up: bool,
}

#[derive(Serialize, Deserialize)]
pub struct LastDecision {
    pub time: GameTime,
    pub set: Option<SetRef>,
    pub target: Option<ActorId>,
    pub tally: Scores,
    pub chosen: Option<u64>,
    pub thwarted: Option<Denial>,
}

#[derive(Serialize, Deserialize)]
pub enum Veto {
    Disabled,
    Cooldown,
    Consecutive,
    Recovery,
    ActionBlocked,
    Body(Refusal),
    Tag(u32),
    Gate(u32),
}

#[derive(Serialize, Deserialize)]
pub struct ScoreRow {
    pub place: u32,
    pub factor_count: u32,
    pub score: Result<f32, Veto>,
}

#[derive(Serialize, Deserialize)]
pub struct Scores {
    pub rows: Vec<ScoreRow>,
    pub factors: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct ReactionChoice {
    pub category: Option<Tag>,
    pub links: Vec<(Name, f32)>,
}

#[derive(Serialize, Deserialize)]
pub struct CooldownDef {
    pub duration: Seconds,
    pub randomization: f32,
    pub initial: Seconds,
    pub spawn_chance: f32,
    pub interrupt_refund: f32,
    pub max_consecutive: Option<NonZeroU32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SetKind {
    Actions,
    Reactions,
}

#[derive(Serialize, Deserialize)]
pub struct SetRef {
    pub name: Name,
    pub hint: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SwapMode {
    Immediate,
    AfterCurrent,
}

#[derive(Serialize, Deserialize)]
pub struct RoleSets {
    pub default: Option<Name>,
    pub roles: Vec<(Tag, Name)>,
}

#[derive(Serialize, Deserialize)]
pub struct Considered {
    pub id: Name,
    pub score: Result<f32, Denial>,
    pub factors: Vec<(Name, f32)>,
}

#[derive(Serialize, Deserialize)]
pub struct ReactionExplanation {
    pub time: GameTime,
    pub stimulus: Option<Tag>,
    pub source: Option<ActorId>,
    pub steps: Vec<ReactionStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReactionStep {
    Filtered(Name),
    Unnoticed,
    HookAnswered,
    RuleSkipped(Name, Denial),
    RuleApplied(Name),
    Considered(Considered),
    Selected(Name),
    Denied(Denial),
    Started(Name),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Denial {
    AgentGone,
    TargetGone,
    BadContext,
    NoSet(SetKind),
    UnknownSet(SetKind, Name),
    UnknownId(Name),
    Busy,
    NothingEligible,
    SetChanged,
    LostRace(Tag),
    Disabled,
    Cooldown,
    Consecutive,
    Recovery,
    AgentLacks(Tag),
    AgentHas(Tag),
    TargetLacks(Tag),
    TargetHas(Tag),
    WorldLacks(Tag),
    WorldHas(Tag),
    Gate {
        place: u64,
        name: Name,
        inverted: bool,
    },
    Body(Refusal),
    OtherStimulus(Tag),
    StimulusLacks(Tag),
    StimulusHas(Tag),
    Interval,
    Roll,
}
