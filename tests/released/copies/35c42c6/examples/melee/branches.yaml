version: 1
tree: frozen
arguments:
  attacker: actor
  state: enemy_state
  stun: { type: float, default: 0.8 }
root:
  - turn_to: attacker
    optional: true  # a trap has nobody behind it
  - clear_focus
  - set_speed: idle
  - wait: stun
  - set: { state: attacking }
---
version: 1
tree: attacking
arguments:
  attack_target: actor
  defend_radius: float
  spot: point
root:
  - if: not has_tag(self, 'armed')
    optional: true
    sequence:
      - focus: attack_target
      - equip

  - name: strike, then reposition
    repeat: forever
    selector:
      - sequence:
          - set_speed: run
          - clear_focus
          - move_to: { target: attack_target, within: defend_radius }
          - focus: attack_target
          - if: distance(self, attack_target) <= defend_radius + 0.5  # a crowd may stop it short
            optional: true  # a parried swing still leads on to the strafe
            ability: { run: combo, if_missing: default_attack }
          - name: strafe
            if: distance(self, attack_target) <= defend_radius + 1
            optional: true  # with no free spot, carry on
            sequence:
              - set_speed: walk
              - query: { run: strafe, into: spot }
              - move_to: spot
                time_limit: 4

      - name: glare at a target that is out of reach
        sequence: [focus: attack_target, wait: 1]
---
version: 1
tree: investigating
arguments:
  spot: point
  state: enemy_state
root:
  - clear_focus
  - set_speed: walk
  - move_to: { target: spot, within: 1 }
    optional: true
  - wait: 2
  - set: { state: passive }
---
version: 1
tree: passive
arguments:
  route: route
root:
  - clear_focus
  - set_speed: walk
  - selector:
      - when: is_set(route)
        patrol: route
      - name: stand guard
        do: idle
