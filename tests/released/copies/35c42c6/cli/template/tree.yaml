version: 1
tree: guard
blackboard:
  beat: route
  mood: { enum: [calm, chasing, searching], default: calm }
  intruder: actor
  last_seen: point
root:
  services:
    - perceive: guard_senses
  selector:
    - when: mood == chasing
      sequence:
        - set_speed: run
        - move_to: { target: intruder, within: 1.5 }
        - wait: 0.5

    - when: mood == searching
      sequence:
        - set_speed: walk
        - optional: true
          time_limit: 8
          move_to: last_seen
        - wait: 2
        - log: Must have been the wind.
        - set: { mood: calm }

    - sequence:
        - set_speed: walk
        - patrol: { route: beat, pause: 1 }
