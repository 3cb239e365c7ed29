version: 1
body: champion
health: 1000
abilities:
  leap: { wind_up: 0.7, recovery: 0.5, damage: 12, lunge: 6 }
  slash: { wind_up: 0.45, recovery: 0.6, damage: 6, lunge: 0.8, windows: { combo: [0.5, 0.9] } }
  backhand: { wind_up: 0.35, recovery: 0.6, damage: 6, lunge: 0.8, windows: { combo: [0.45, 0.8] } }
  thrust: { wind_up: 0.3, recovery: 0.5, damage: 9, lunge: 1.2, half_angle: 25 }
  overhead: { wind_up: 0.9, recovery: 0.7, damage: 16, lunge: 0.8, tags: attack.unblockable }
  false_overhead: { wind_up: 0.9, recovery: 0.7, damage: 16 }
  punish: { wind_up: 0.6, recovery: 0.4, damage: 14, lunge: 6, stagger: 0.5 }
  parry: { recovery: 0.6, parry: true, stagger: 0.5, holds_tags: state.guarding }
---
version: 1
body: thrall
abilities:
  jab: { wind_up: 0.4, recovery: 0.4, damage: 2, lunge: 1 }
---
version: 1
body: hero
health: 2000
run: 5.5
abilities:
  cut: { wind_up: 0.4, recovery: 0.3, damage: 10 }
  drink: { wind_up: 1.5, heal: 100, announces: { tag: stimulus.heal } }
