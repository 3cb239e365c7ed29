version: 1
enum: enemy_state
values: [passive, attacking, being_hit, investigating, dead]
---
# What the enemy makes of what it sees, hears and feels.
version: 1
mapping: melee_senses
target: attack_target
rules:
  - on: damage
    if: is_set(source)
    set: { attack_target: source }
  - on: damage
    if: is_set(attack_target) and state != being_hit
    set: { state: attacking }
  - on: damage
    tag: damage.melee
    set: state = being_hit; hits += 1

  - on: hearing
    if: state == passive or state == investigating
    set: { point_of_interest: position, state: investigating }

  - on: seeing
    from: hostile
    if: not is_alive(attack_target)
    set: { attack_target: source }
  - on: seeing
    from: hostile
    if: state != being_hit and is_alive(attack_target)
    set: { state: attacking }

  - on: unsensed
    source: attack_target
    after: 3
    if: state == attacking and is_alive(attack_target)
    set: point_of_interest = position; state = investigating; attack_target = unset
  - if: state == attacking and not is_alive(attack_target)
    set: state = passive; attack_target = unset

  - on: death
    set: { state: dead }
