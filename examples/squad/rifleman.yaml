version: 1
archetype: rifleman
tree: rifleman
squad: fireteam
group: alpha
senses:
  sight: { radius: 45, half_angle: 100, detects: hostile, memory: 30 }
  damage:
  awareness: { hold: 20 }
targeting: { selector: closest, aware_only: true }
movement: { walk: 2, run: 4.5 }
---
# The squad hands out the jobs, and each job is one way to use cover.
version: 1
tree: rifleman
blackboard:
  foe: actor
  refuge: point
root:
  services:
    - track: { target: foe }
  selector:
    - name: flee a grenade
      if: influence('danger', self) > 0.3
      when: influence('danger', self) > 0.15
      sequence:
        - bark: { line: grenade, priority: 9 }
        - clear_focus
        - set_speed: sprint
        - query: { run: out_of_danger, into: refuge }
        - move_to: refuge

    - name: fall back
      when: has_job('job.fall_back')
      sequence:
        - bark: { line: fall_back, priority: 5, expires: 3 }
        - repeat: forever
          selector:
            - cover: { query: rear_cover, from: last_known(foe) }
              subtree: fight_from_cover
              with: { foe: foe }
            - wait: 0.5

    - name: flank
      when: has_job('job.flank')
      selector:
        - cover: { query: flank_cover, from: last_known(foe) }
          sequence:
            - bark: { line: flanking, priority: 2, expires: 3 }
            - subtree: fight_from_cover
              with: { foe: foe }
        - decline_job

    - name: suppress or hold
      when: is_set(foe)
      selector:
        - cover: { query: front_cover, from: last_known(foe) }
          subtree: fight_from_cover
          with: { foe: foe }
        - name: with no cover to be had, fight in the open
          sequence: [focus: foe, subtree: reload_if_low, ability: burst, wait: 1]

    - sequence: [clear_focus, idle]
---
version: 1
tree: fight_from_cover
arguments:
  foe: actor
root:
  - clear_focus
  - set_speed: run
  - hide
  - focus: foe
  - repeat: forever
    sequence:
      - hold_tag: state.crouching
        sequence:
          - subtree: reload_if_low
          - wait: { seconds: 1, deviation: 0.5 }
      - optional: true
        selector:
          - if: has_job('job.suppress')
            sequence: [peek, ability: long_burst]
          - token: { tag: token.fire, scope: group }
            sequence: [peek, ability: burst]
      - hide
---
version: 1
tree: reload_if_low
root:
  skip_unless: vital(self, 'ammo') < 8
  sequence:
    - bark: reloading
    - ability: reload
