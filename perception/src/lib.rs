//! Senses, memory, awareness and threat for Foeman.
