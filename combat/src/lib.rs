//! Targeting, roles, attack tokens, actions and reactions for Foeman.
