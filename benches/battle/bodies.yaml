# The siege's bodies, with the health to last.
version: 1
body: raider
health: 1000000
abilities:
  slash: { wind_up: 0.5, recovery: 0.4, damage: 6, tags: damage.melee }
  overhead: { wind_up: 0.9, recovery: 0.6, damage: 14, tags: damage.melee }
  parry: { recovery: 0.7, parry: true, half_angle: 75, stagger: 0.4 }
  dodge: { recovery: 0.8, dodge: 2 }
---
version: 1
body: knight
health: 1000000
abilities:
  cut: { wind_up: 0.4, recovery: 0.3, damage: 10, tags: damage.melee }
  smash: { wind_up: 0.6, recovery: 0.5, damage: 20, reach: 3, area: true, tags: [damage.melee, attack.unblockable] }
