version: 1
body: raider
health: 150
abilities:
  slash: { wind_up: 0.5, recovery: 0.4, damage: 6, lunge: 1, tags: damage.melee }
  overhead: { wind_up: 0.9, recovery: 0.6, damage: 14, lunge: 1.6, tags: damage.melee }
  parry: { recovery: 0.7, parry: true, half_angle: 75, stagger: 0.4 }
  dodge: { recovery: 0.8, dodge: 2 }
---
version: 1
body: knight
health: 2000
abilities:
  cut: { wind_up: 0.4, recovery: 0.3, damage: 10, tags: damage.melee }
  smash: { wind_up: 0.6, recovery: 0.5, damage: 20, tags: [damage.melee, attack.unblockable] }
---
version: 1
body: squire
health: 2000
abilities:
  cut: { wind_up: 0.4, recovery: 0.3, damage: 8, tags: damage.melee }
  throw: { wind_up: 0.5, recovery: 0.3, damage: 8, reach: 5 }
  volley: { wind_up: 0.5, recovery: 0.3, damage: 3, reach: 18, area: true, half_angle: 180 }
