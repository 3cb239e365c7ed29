version: 1
archetype: watchman
tree: watchman
senses:
  sight: { radius: 14, half_angle: 50, detects: hostile, awareness: 0.7 }
  hearing: { range: 16, along_navmesh: true, awareness: 0.6 }
  team: { range: 30, delay: 1 }
  awareness: { hold: 1.5, decay: 0.25 }
---
# It only fights what it is sure of. Anything less is worth a look.
version: 1
mapping: watchman_senses
rules:
  - on: suspicious
    from: hostile
    if: mood == calm
    set: { mood: wary, spot: position }
  - on: hearing
    if: mood != alarmed
    set: { mood: searching, spot: position }
  - on: aware
    from: hostile
    set: { mood: alarmed, intruder: source }
  - on: unaware
    from: hostile
    if: mood == wary
    set: { mood: calm }
  - on: unaware
    from: hostile
    if: mood == alarmed
    set: { mood: searching, spot: position }
---
version: 1
tree: watchman
blackboard:
  mood: { enum: [calm, wary, searching, alarmed], default: calm }
  intruder: actor
  spot: point
root:
  services:
    - perceive: watchman_senses
  selector:
    - when: mood == alarmed
      sequence:
        - clear_focus
        - set_speed: run
        - move_to: { target: intruder, within: 1.8 }
        - focus: intruder
        - ability: seize
    - when: mood == searching
      restart_on_change: [spot]
      sequence:
        - clear_focus
        - set_speed: walk
        - move_to: { target: spot, within: 1 }
          optional: true
        - wait: 2
        - set: { mood: calm }
    - when: mood == wary
      sequence: [focus: spot, idle]
    - sequence: [clear_focus, idle]
---
version: 1
body: watchman
abilities:
  seize: { wind_up: 0.5, recovery: 0.8, damage: 1 }
