# What the arena puts in place of a game's characters.
version: 1
body: swordsman
health: 60
abilities:
  equip: { wind_up: 0.6, grants: armed }
  combo: { wind_up: 0.4, hits: 2, recovery: 0.4, damage: 8, lunge: 1, tags: damage.melee }
---
version: 1
body: hero
health: 200
abilities:
  slash: { wind_up: 0.3, recovery: 0.3, damage: 20, tags: damage.melee }
---
version: 1
body: wanderer
health: 1000000
