version: 1
scene: long_siege
description: The siege's raiders, a hundred of them, against twelve players. Nobody falls, so the fight never thins.
level: ../../examples/levels/courtyard.yaml
assets: [../../examples/siege/raider.yaml, ../../examples/siege/rules.yaml]
seconds: 300
actors:
  - { name: raider, count: 100, archetype: raider }
  - name: knight
    count: 12
    body: knight
    plan:
      - fight: { with: [cut, cut, smash], pause: 1.2, hold_ground: true }
---
version: 1
body: raider
health: 5000
abilities:
  slash: { wind_up: 0.5, recovery: 0.4, damage: 6, tags: damage.melee }
  overhead: { wind_up: 0.9, recovery: 0.6, damage: 14, tags: damage.melee }
  parry: { recovery: 0.7, parry: true, half_angle: 75, stagger: 0.4 }
  dodge: { recovery: 0.8, dodge: 2 }
---
version: 1
body: knight
health: 20000
abilities:
  cut: { wind_up: 0.4, recovery: 0.3, damage: 10, tags: damage.melee }
  smash: { wind_up: 0.6, recovery: 0.5, damage: 20, tags: [damage.melee, attack.unblockable] }
