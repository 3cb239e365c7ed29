//! The token ledger.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct Tokens {
    pub rows: Vec<(Tag, TokenRow)>,
    pub pools: BTreeMap<ActorId, Vec<TokenPool>>,
    pub claims: BTreeMap<ActorId, Vec<TokenClaim>>,
    pub reissues: Vec<(GameTime, ActorId)>,
    pub receipts_issued: u64,
    pub now: GameTime,
    pub events: Vec<TokenEvent>,
}

#[derive(Serialize, Deserialize)]
pub struct TokenPool {
    pub tag: Tag,
    pub budget_override: Option<u32>,
    pub holders: Vec<(ActorId, u32)>,
    pub cooling: Vec<(GameTime, u32)>,
}

#[derive(Serialize, Deserialize)]
pub enum TokenLease {
    Direct(u64),
    Action,
    Hold(u64),
}

#[derive(Serialize, Deserialize)]
pub struct TokenClaim {
    pub lease: TokenLease,
    pub target: ActorId,
    pub tag: Tag,
    pub cost: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub holder: ActorId,
    pub target: ActorId,
    pub serial: u64,
}

#[derive(Serialize, Deserialize)]
pub struct TokenRow {
    pub budget: u32,
    pub reissue_delay: Seconds,
}

#[derive(Serialize, Deserialize)]
pub struct TokenCost {
    pub tag: Tag,
    pub cost: NonZeroU32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenEvent {
    Claimed {
        holder: ActorId,
        target: ActorId,
        tag: Tag,
        cost: u32,
    },
    Released {
        holder: ActorId,
        target: ActorId,
        tag: Tag,
        cost: u32,
    },
    Refused {
        holder: ActorId,
        target: ActorId,
        tag: Tag,
        cost: u32,
    },
    Availability {
        target: ActorId,
        tag: Tag,
        free: u32,
        budget: u32,
    },
    BudgetChanged {
        target: Option<ActorId>,
        tag: Tag,
        budget: Option<u32>,
    },
}
