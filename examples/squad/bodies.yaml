version: 1
body: rifleman
health: 400
vitals: { ammo: 24 }
abilities:
  burst:
    { wind_up: 0.4, hits: 3, hit_interval: 0.12, recovery: 0.2, damage: 2, reach: 45, costs: { ammo: 3 }, projectile: { speed: 150, spread: 2 } }
  long_burst:
    { wind_up: 0.2, hits: 8, hit_interval: 0.15, recovery: 0.2, damage: 2, reach: 45, costs: { ammo: 8 }, projectile: { speed: 150, spread: 5 } }
  reload: { wind_up: 1.8, restores: { ammo: 24 } }
---
version: 1
body: gunner
health: 2000
abilities:
  shoot: { wind_up: 0.3, recovery: 0.2, damage: 8, reach: 45, projectile: { speed: 150, spread: 1 } }
  grenade:
    wind_up: 0.5
    damage: 80
    reach: 45
    projectile: { speed: 20, blast: { radius: 3.5, fuse: 2.5, stamps: danger } }
