version: 1
settings: fortress
tokens: { token.attack: { budget: 2, reissue_delay: 0.3 } }
targeting: { cycle: 4 }
influence: { danger: { half_life: 5 } }
---
version: 1
archetype: raider
tree: raider
group: pack
senses: { sight: { radius: 40, half_angle: 180, detects: hostile }, hearing:, damage:, touch:, team: }
threat:
targeting: { selector: balanced, roles: pack }
actions: { default: attacks, poll: tree }
reactions: defences
area_costs: { moat: 3 }
---
version: 1
tree: raider
blackboard:
  foe: actor
  spot: point
  heard: point
  mood: { enum: mood, default: calm }
  rally: { type: point, shared: true }
root:
  services: [perceive: raider_senses]
  selector:
    - when: is_set(foe)
      repeat: forever
      selector:
        - cooldown: 1.5
          token: token.attack
          hold_tag: state.attacking
          sequence: [focus: foe, move_to: { target: foe, within: 1.8 }, action]
        - claim: 1.2
          sequence:
            - query: { run: surround, into: spot }
            - { move_to: spot, time_limit: 2.5, optional: true }
            - wait: 0.4
        - wait: 0.3
    - slot: rest
      subtree: nap
      with: { length: 2.5 }
---
version: 1
enum: mood
values: [calm, angry]
---
version: 1
mapping: raider_senses
target: foe
rules:
  - { on: hearing, set: { heard: position } }
  - { on: seeing, from: hostile, set: { mood: angry } }
  - { on: unsensed, source: foe, set: { mood: calm } }
---
version: 1
tree: nap
arguments: { length: float }
root: { wait: length }
---
version: 1
tree: pace
arguments: { length: float }
root: [move_to: [6, 0, 6], wait: length]
---
# Every standard node that keeps a state or a memory, all running at once.
version: 1
archetype: sentry
tree: sentry
keys: { route: [[3, 0, 3], [3, 0, 20], [9, 0, 20]] }
---
version: 1
tree: sentry
blackboard: { route: route, laps: { type: int, default: 0 }, post: point }
root:
  services: [{ query: { run: nearby, into: post }, every: 0.2 }]
  parallel:
    - patrol: { route: route, pause: 0.2 }
    - game.count
    - { repeat: 1000, sequence: [wait: 0.3, set: laps += 1] }
    - shuffled_sequence: [wait: 1, wait: 1.5, wait: 60, wait: 70]
    - utility: [{ score: 2, do: fail }, { score: 1, wait: 60 }]
    - with_background: { main: { wait: 60 }, background: { wait: 50 } }
    - resuming_sequence: [wait: 0.1, wait: 60]
    - sequence:
        - { once: true, log: first }
        - { max_runs: 3, log: counted }
        - { cooldown: 90, wait_for_event: alarm }
        - log: alarmed
        - idle
---
version: 1
archetype: climber
tree: climber
---
version: 1
tree: climber
root: [move_to: [41, 0, 11], log: across, turn_to: [0, 0, 0], ability: cheer, idle]
---
version: 1
query: surround
parameters: { range: 5 }
generate: { circle: { around: foe, radius: range, points: 20 } }
tests:
  - { distance: { to: self }, score: { curve: inverse } }
  - { path_exists: { from: self }, keep: true }
pick: best
---
version: 1
query: nearby
generate: { grid: { around: self, half_size: 3, spacing: 1 } }
tests: [{ line_of_sight: { from: self }, keep: true }, { distance: { to: self }, score: { weight: 1 } }]
pick: best
---
version: 1
role_set: pack
roles: [{ tag: role.attacker, limit: 2, priority: 1, range: 3 }, { tag: role.waiter, range: 6 }]
---
version: 1
action_set: attacks
actions:
  slash: { gates: { token: token.attack }, adds_tags: state.swinging, cooldown: 0.5 }
  shout: { automatic: false, cooldown: { duration: 30, randomization: 0 } }
---
version: 1
action_set: rage
actions: { smash: { cooldown: 2 }, shout: { automatic: false } }
---
version: 1
reaction_set: defences
reactions:
  parry: { category: defence, cooldown: 2 }
  wince: { cancel_action: false }
rules:
  blow: { stimulus: stimulus.attack_telegraphed, links: parry }
  hurt: { stimulus: stimulus.damage, links: wince }
---
version: 1
archetype: trooper
tree: trooper
group: troop
squad: troop
senses: { sight: { radius: 30, half_angle: 180, detects: hostile, notices: object.well } }
targeting: { selector: closest }
---
version: 1
squad: troop
jobs: [{ tag: job.draw, limit: 1 }, { tag: job.hide, limit: 1 }, { tag: job.ring }]
---
version: 1
object: well
stay: 30
---
version: 1
query: shelter
generate: { cover_points: { radius: 20, peek: false } }
tests: [{ distance: { to: self }, score: inverse }]
---
version: 1
tree: trooper
root:
  repeat: forever
  selector:
    - when: has_job('job.draw')
      token: { tag: token.bucket, scope: group }
      do: [bark: { line: thirsty, expires: 9 }, use: well]
    - when: has_job('job.hide')
      cover: { query: shelter, peek: false }
      do: [stamp: { layer: danger, radius: 4, speed: 0.5 }, hide, idle]
    - when: has_job('job.ring')
      hold_slot: { radius: 6 }
      do: [bark: { line: ready, expires: 9 }, keep_slot]
    - wait: 0.2
