//! A headless host for Foeman: bodies, abilities, scripted players and scenes.
