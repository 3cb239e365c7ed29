version: 1
archetype: soldier
tree: soldier
senses:
  sight: { radius: 45, half_angle: 180, detects: hostile }
  damage:
targeting: { selector: closest }
actions: { default: sword, poll: tree }
---
version: 1
archetype: archer
extends: soldier
tree: archer
actions: { default: bow }
---
version: 1
settings: factions
targeting: { cycle: 3, refresh_targets: true }
---
version: 1
tree: soldier
blackboard:
  attack_target: actor
root:
  services:
    - track: { target: attack_target }
  selector:
    - when: is_set(attack_target)
      restart_on_change: [attack_target]
      sequence:
        - clear_focus
        - set_speed: run
        - move_to: { target: attack_target, within: 1.8 }
        - focus: attack_target
        - action
    - wait: 0.3
---
# Hide, come out for a shot, and hide again.
version: 1
tree: archer
blackboard:
  attack_target: actor
  spot: point
root:
  services:
    - track: { target: attack_target }
  selector:
    - when: is_set(attack_target)
      sequence:
        - set_speed: run
        - name: take cover
          optional: true
          claim: 1
          sequence:
            - clear_focus
            - query: { run: take_cover, into: spot, with: { threats: attack_target } }
            - move_to: spot
            - log: is in cover
            - wait: { seconds: 1, deviation: 0.3 }
        - name: find a line of fire
          optional: true
          race:
            - wait_until: line_of_sight(attack_target) and distance(self, attack_target) < 20
            - move_to: { target: attack_target, within: 2 }
        - focus: attack_target
        - turn_to: attack_target
        - action
    - wait: 0.3
---
version: 1
action_set: sword
recovery: 0.3
actions:
  slash:
    gates: [distance: { max: 2.6 }, token: token.attack]
---
version: 1
action_set: bow
actions:
  shoot:
    gates: [line_of_sight, token: token.ranged]
---
version: 1
body: soldier
health: 150
abilities:
  slash: { wind_up: 0.5, recovery: 0.4, damage: 10, tags: damage.melee }
---
version: 1
body: archer
health: 100
abilities:
  shoot: { wind_up: 0.7, recovery: 0.3, damage: 12, reach: 25 }
