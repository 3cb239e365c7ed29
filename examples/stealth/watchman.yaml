version: 1
archetype: watchman
tree: watchman
group: watch
senses:
  sight:
    radius: 14
    half_angle: 55
    detects: hostile
    awareness: 1.5
    visibility: { areas: { shadow: 0.15 } }
    notices: [thing.body, door.open]
  hearing: { range: 20 }
  awareness: { hold: 1.5, decay: 0.25 }
movement: { walk: 1.6, run: 4 }
---
version: 1
mapping: watchman_senses
rules:
  - { on: aware, from: hostile, set: { intruder: source } }
  - { on: unsensed, source: intruder, after: 3, set: { clue: position, intruder: unset } }
  - { on: noticed, tag: thing.body, from: friendly, set: { clue: position } }
  - { on: noticed, tag: door.open, set: { open_door: source } }
---
version: 1
tree: watchman
blackboard:
  beat: route
  intruder: actor
  clue: point  # where this watchman has found a body, or lost an intruder
  spot: point
  open_door: { type: actor, shared: true }
  door_keeper: { type: actor, shared: true }
  search_until: { type: float, shared: true, default: 0 }
root:
  services:
    - perceive: watchman_senses
  selector:
    - name: chase
      when: is_alive(intruder)
      sequence: [set_speed: run, move_to: { target: intruder, within: 1.5 }, ability: seize]

    - name: raise the alarm
      when: is_set(clue)
      sequence:
        - bark: { line: man_down, priority: 5, expires: 3 }
        # Whoever did it may by now be anywhere that a walk leads from here.
        - stamp: { layer: prey, at: clue, radius: 30, speed: 3 }
        - use: { object: alarm, within: 50 }
          optional: true
        - set: { search_until: now() + 30, clue: unset }

    - name: search
      when: now() < search_until
      claim: 6
      services:
        - stamp: { layer: prey, radius: 9, amount: 0, blend: set, in_sight: true }
      repeat: forever
      selector:
        - sequence:
            - set_speed: run
            - query: { run: hiding_place, into: spot }
            - move_to: { target: spot, within: 1 }
            - wait: { seconds: 1.5, deviation: 0.5 }
        - wait: 1

    - name: stand down
      when: search_until > 0
      sequence:
        - bark: { line: all_clear, expires: 3 }
        - clear_influence: prey
        - set: { search_until: 0 }
        - wait: 1

    - name: shut a door
      when: is_set(open_door)
      hold_key: door_keeper
      sequence:
        - use: { object: door, thing: open_door }
          optional: true
        - clear: open_door

    - sequence: [set_speed: walk, patrol: beat]
---
# Where the prey may be and nobody has looked, out of sight if possible, and away from the others' goals.
version: 1
query: hiding_place
generate:
  random: { radius: 25, points: 120, reachable: true }
tests:
  - influence: { layer: prey }
    score: { weight: 3 }
  - line_of_sight: { to: self }
    score: inverse
  - distance: { to: self }
    keep: { min: 3 }
    score: inverse
  - in_volume: { around: { claims: { within: 50 } }, margin: 6 }
    keep: false
---
version: 1
body: watchman
abilities:
  seize: { wind_up: 0.5, recovery: 0.8, damage: 1 }
  sit: { wind_up: 0.8 }
  ring: { wind_up: 1.5 }
  shut: { wind_up: 0.6 }
