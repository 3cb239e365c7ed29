//! Claimed points.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub owner: ActorId,
    pub point: Vec3,
    pub radius: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Claims(pub Vec<Claim>);

#[derive(Serialize, Deserialize)]
pub struct ClaimLease {
    pub radius: f32,
}
