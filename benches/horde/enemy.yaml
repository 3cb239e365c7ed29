# The reference melee enemy, with an assigned target and a token for each attack.
version: 1
archetype: horde
extends: swordsman
senses:
  sight: { interval: 0.2, hidden_by: [hidden] }
targeting: { selector: closest, aware_only: true }
---
version: 1
archetype: tiered_horde
extends: horde
tiers:
  - { within: 30 }
  - { within: 60, think_interval: 0.25, sight_interval: 0.5, avoidance: contact }
  - { think_interval: 1, sight_interval: 2, avoidance: none }
---
# In place of the example's branch of this name.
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

  - repeat: forever
    selector:
      - name: close in
        if: distance(self, attack_target) > 7
        sequence:
          - set_speed: run
          - clear_focus
          - move_to: { target: attack_target, within: 5 }

      - name: strike
        cooldown: 3
        token: token.attack
        sequence:
          - set_speed: run
          - move_to: { target: attack_target, within: defend_radius }
          - focus: attack_target
          - ability: combo

      - name: strafe
        sequence:
          - focus: attack_target
          - set_speed: walk
          - query: { run: strafe, into: spot }
          - move_to: spot
            time_limit: 4

      - wait: 1
