version: 1
archetype: raider
tree: raider
senses:
  sight: { radius: 40, half_angle: 110, detects: hostile }
  damage:
threat: { margin: 1.1 }
targeting: { selector: balanced, roles: pack }
actions: { default: raider_attacks, poll: tree, role_swap: after_current }
reactions: raider_defences
notice:
  - distance: { max: 20 }
movement: { walk: 2, run: 4.5 }
---
# Whoever wins a token steps in and strikes. The others circle, each at its role's distance.
version: 1
tree: raider
blackboard:
  attack_target: actor
  spot: point
root:
  services:
    - track: { target: attack_target }
  selector:
    - when: is_set(attack_target)
      restart_on_change: [attack_target]
      repeat: forever
      selector:
        - name: close in
          if: distance(self, attack_target) > 10
          sequence:
            - clear_focus
            - set_speed: run
            - move_to: { target: attack_target, within: 8 }

        - name: attack
          if: has_role('role.attacker') or has_role('role.flanker')
          cooldown: { seconds: 1.5, deviation: 0.5 }
          token: token.attack
          time_limit: 5
          sequence:
            - focus: attack_target
            - set_speed: run
            - move_to: { target: attack_target, within: 1.8 }
            - action

        - name: circle
          claim: 1.2
          sequence:
            - focus: attack_target
            - set_speed: { gait: walk, by_role: true }
            - query: { run: surround, into: spot }
            - move_to: spot
              time_limit: 2.5
              optional: true
            - wait: { seconds: 0.4, deviation: 0.2 }

        - wait: 0.3
    - sequence: [clear_focus, idle]
---
# A place on a ring around the target, towards its sides and back, and clear of the others.
version: 1
query: surround
parameters:
  range: 5
generate:
  circle: { around: attack_target, radius: range, points: 20 }
tests:
  - distance: { to: self }
    keep: { min: 1, max: 9 }
    score: { curve: inverse, range: [0, 9] }
  - path_exists: { from: self }
    keep: true
  - dot: { a: { facing: attack_target }, b: { from: attack_target, to: item }, flat: true }
    score: { curve: inverse, range: [0, 1], weight: 0.5 }
  - distance: { to: { allies: { within: 15, nearest: 8 } } }
    score: { of: min, range: [0, 4], weight: 2 }
  - in_volume: { around: { claims: { within: 15 } }, margin: 1.2 }
    keep: false
pick: best
