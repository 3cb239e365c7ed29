//! An agent's place in its tree.

use super::*;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Success,
    Failure,
}

/// Nodes are numbered depth first, and keys as they are declared. Both hold while the fingerprint does.
#[derive(Serialize, Deserialize)]
pub struct Tree {
    pub name: Name,
    pub slots: Vec<(Name, Name)>,
    pub fingerprint: u64,
    pub board: Blackboard,
    /// Those that are not idle.
    pub nodes: Vec<Node>,
    pub waits: Vec<Wait>,
    pub states: NodeStates,
    pub messages: Vec<Message>,
    pub next_due: GameTime,
    pub rng: Rng,
    pub last_run: RunId,
    pub result: Option<Outcome>,
    pub run_once: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Blackboard {
    pub keys: Vec<(Name, Value)>,
    /// The keys of subtrees, which are numbered after the tree's own.
    pub private_keys: Vec<Value>,
    /// Changed keys that the tree has yet to see.
    pub unnoticed: Vec<u16>,
    /// Changed keys that have yet to raise an event.
    pub unreported: Vec<u16>,
    pub change_log: Option<Vec<(u16, Value)>>,
    /// There is a list while the agent is in a group.
    pub group_writes: Option<Vec<(u16, Value)>>,
    /// What each of `group_writes` does. Without one, it sets the key.
    #[serde(default)]
    pub group_edits: Vec<Edit>,
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    pub index: u16,
    pub phase: NodePhase,
    pub is_due: bool,
    pub has_live_child: bool,
    pub condition_held: bool,
    pub restarts: bool,
}

#[derive(Serialize, Deserialize)]
pub enum NodePhase {
    Idle,
    Watching,
    Pending,
    Active,
    Succeeding,
    Failing,
    Aborting,
}

#[derive(Serialize, Deserialize)]
pub struct Wait {
    pub node: u16,
    pub run: RunId,
    pub at: GameTime,
    /// A bit for each watched key. The last bit stands for all the keys after it too.
    pub keys: u64,
    pub every_tick: bool,
    pub holds: bool,
    pub listens: bool,
    pub is_alarm: bool,
}

#[derive(Serialize, Deserialize)]
pub enum NodeStates {
    /// The state of each running node by its index, and each memory by the hash of its owner.
    ByOwner {
        states: Vec<(u16, NodeState)>,
        memories: Vec<(u64, NodeState)>,
    },
    /// As the first release stored them: in postcard's encoding, in the order of the tree's slots.
    BySlot {
        states: Vec<Bytes>,
        memories: Vec<Bytes>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum NodeState {
    Cbor(Bytes),
    /// For the rare value that CBOR would change, such as `Some(None)`.
    Postcard(Bytes),
}

#[derive(Serialize, Deserialize)]
pub enum Edit {
    Set,
    Compute(Arithmetic),
    Take,
    GiveBack,
}

#[derive(Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Append,
    Remove,
    Index,
}
