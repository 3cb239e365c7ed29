//! Queries that wait or are half run.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct Scheduler {
    pub tick: i64,
    pub tickets_issued: u64,
    pub pending: Vec<Submission>,
    pub finished: Vec<Submission>,
    pub moments: Moments,
}

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub ticket: Ticket,
    pub owner: u64,
    pub priority: u8,
    pub waiting_since: i64,
    pub status: SubmissionStatus,
    pub request: Request,
    pub state: QueryRun,
    pub answer: QueryAnswer,
    pub work: u64,
    pub appetite: u64,
}

#[derive(Serialize, Deserialize)]
pub enum SubmissionStatus {
    Pending,
    Cancelled,
    Done,
}

#[derive(Serialize, Deserialize)]
pub struct Moments {
    pub periods: Vec<Period>,
}

#[derive(Serialize, Deserialize)]
pub struct Period {
    pub last: Ticket,
    pub moments: [Option<LevelState>; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub query: Option<Name>,
    pub settings: RequestSettings,
    pub filter: NavFilter,
    pub slots: Vec<Option<[u32; 2]>>,
    pub members: Vec<Member>,
    pub parameters: Vec<Option<f32>>,
    pub known_actors: Vec<ActorId>,
    pub facts: Vec<Option<f32>>,
}

#[derive(Serialize, Deserialize)]
pub struct RequestSettings {
    pub fingerprint: u64,
    pub seed: u64,
    pub runners_up: u32,
    pub incumbent: Option<Incumbent>,
    pub explains_items: bool,
    pub is_timed: bool,
    pub is_captured: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Incumbent {
    pub item: Item,
    pub margin: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub position: Vec3,
    pub facing: Option<Vec3>,
    pub actor: Option<ActorId>,
    pub radius: f32,
    pub value: f32,
}

#[derive(Serialize, Deserialize)]
pub struct QueryRun {
    pub option: u64,
    pub phase: QueryPhase,
    pub items: Items,
    pub incumbent: Option<u32>,
    pub live: Vec<u32>,
    pub values: Vec<f32>,
    pub tallies: Vec<Tally>,
    pub columns: Vec<f32>,
    pub shortlist: Shortlist,
}

#[derive(Serialize, Deserialize)]
pub enum QueryPhase {
    Start,
    Generate,
    Project { next: u32 },
    Test(TestCursor),
    Shortlist,
    Pick,
    Done,
}

#[derive(Serialize, Deserialize)]
pub struct TestCursor {
    pub step: u64,
    pub pairing: u64,
    pub row: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub value: f64,
    pub count: u32,
    pub any_passed: bool,
    pub any_failed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Shortlist {
    pub stage: ShortlistStage,
    pub waiting: Vec<u32>,
    pub passed: Vec<u32>,
    pub scores: Vec<f32>,
    pub goal: u64,
    pub tries: u32,
}

#[derive(Serialize, Deserialize)]
pub enum ShortlistStage {
    Off,
    Before,
    Batches,
}

#[derive(Serialize, Deserialize)]
pub struct Items {
    pub points: Vec<NavPoint>,
    pub extras: Vec<Extra>,
    pub stretches: Vec<Stretch>,
    pub excess: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Extra {
    pub actor: Option<ActorId>,
    pub facing: Option<Vec3>,
}

#[derive(Serialize, Deserialize)]
pub struct Stretch {
    pub start: u32,
    pub end: u32,
    pub footing: Footing,
}

#[derive(Serialize, Deserialize)]
pub enum Footing {
    Loose,
    Grounded,
    Lattice {
        first: Vec3,
        spacing: f32,
        columns: u32,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub position: Vec3,
    pub score: f32,
    pub actor: Option<ActorId>,
    pub facing: Option<Vec3>,
    pub polygon: PolygonId,
    pub option: u32,
}

#[derive(Serialize, Deserialize)]
pub struct QueryAnswer {
    pub ranked: Vec<Item>,
    pub picked: u64,
    pub kept_incumbent: bool,
    pub error: Option<QueryError>,
    pub explanation: Option<QueryExplanation>,
}

#[derive(Serialize, Deserialize)]
pub enum QueryError {
    UnsetContext(Name),
    BadMember(Name),
    UnsetParameter(Name),
    BadParameter {
        name: Name,
        value: f32,
        line: u32,
        wanted: String,
    },
    BadPoint,
    TooManyItems(f64),
    TooManyPairs(Name),
    NotOffered(String),
    NotCaptured,
    QueryChanged,
    TooMuchToExplain(u64),
}

#[derive(Serialize, Deserialize)]
pub struct QueryExplanation {
    pub options: Vec<OptionReport>,
}

#[derive(Serialize, Deserialize)]
pub struct OptionReport {
    pub option: u32,
    pub generated: u32,
    pub generate_nanos: u64,
    pub project_nanos: u64,
    pub pick_nanos: u64,
    pub tests: Vec<TestReport>,
    pub items: Vec<ItemReport>,
}

#[derive(Serialize, Deserialize)]
pub struct TestReport {
    pub name: Name,
    pub line: u32,
    pub is_yes_no: bool,
    pub seen: u32,
    pub dropped: u32,
    pub nanos: u64,
    pub range: Option<[f32; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct ItemReport {
    pub position: Vec3,
    pub actor: Option<ActorId>,
    pub fate: Fate,
    pub score: Option<f32>,
    pub readings: Vec<Reading>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Picked(u32),
    Survived,
    OffNavmesh,
    Dropped(u32),
}

#[derive(Serialize, Deserialize)]
pub struct Reading {
    pub value: Option<f32>,
    pub score: Option<f32>,
}
