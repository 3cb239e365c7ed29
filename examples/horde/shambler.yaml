# Near the player a shambler has its wits about it. Far off it thinks less and walks through the others.
version: 1
archetype: shambler
tree: shambler
targeting: { selector: closest }
movement: { run: 3.2, patience: 30 }
tiers:
  - { within: 20 }
  - { within: 45, think_interval: 0.25, avoidance: contact }
  - { think_interval: 1, avoidance: none }
---
version: 1
tree: shambler
blackboard: { prey: actor }
root:
  services:
    - track: { target: prey }
  selector:
    - when: is_set(prey)
      sequence:
        - set_speed: run
        - move_to: { target: prey, within: 1.5 }
        - ability: { run: claw, target: prey }
    - wait: 0.5
---
version: 1
settings: horde
budgets: { path_units: 20000, thinks: 1000 }
---
version: 1
body: shambler
abilities:
  claw: { wind_up: 0.4, recovery: 0.6, damage: 1 }
---
version: 1
body: survivor
health: 5000
