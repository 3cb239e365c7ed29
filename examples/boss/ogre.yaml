version: 1
archetype: ogre
tree: ogre
senses:
  sight: { radius: 30, half_angle: 180, detects: hostile }
  damage:
threat: { margin: 1.1, half_life: 20 }
targeting: { selector: threat, ignore_redistribution: true }
actions: { default: ogre_calm, poll: tree }
reactions: ogre_flinches
movement: { run: 3.5 }
---
# At half health it enrages once: new sets, and a second whelp may bite at a time.
version: 1
tree: ogre
blackboard:
  attack_target: actor
root:
  services:
    - track: { target: attack_target }
  parallel:
    - sequence:
        - name: first phase
          wait_until: vital_share(self, 'health') < 0.5
        - override_sets: { actions: ogre_enraged, reactions: ogre_unflinching, mode: after_current }
        - set_budget: { tag: token.bite, budget: 2 }
        - log: roars, and the whelps grow bold
        - name: second phase
          idle:
    - subtree: brawl
      with: { attack_target: attack_target, reach: 2.6 }
---
version: 1
tree: brawl
arguments:
  attack_target: actor
  reach: float
root:
  repeat: forever
  selector:
    - when: is_set(attack_target)
      restart_on_change: [attack_target]
      sequence:
        - focus: attack_target
        - set_speed: run
        - move_to: { target: attack_target, within: reach }
        - action
    - wait: 0.2
---
version: 1
action_set: ogre_calm
recovery: 0.8
actions:
  club: { gates: { distance: { max: 3.2 } } }
---
version: 1
action_set: ogre_enraged
recovery: 0.3
actions:
  pummel: { gates: { distance: { max: 3.2 } } }
  stomp: { weight: 2, cooldown: 6 }
---
version: 1
reaction_set: ogre_flinches
reactions:
  reel: { gates: { magnitude: { min: 100 } } }
rules:
  heavy_hit: { stimulus: stimulus.damage, links: reel }
---
version: 1
reaction_set: ogre_unflinching
reactions:
  snarl: { cancel_action: false, cooldown: 5 }
rules:
  any_hit: { stimulus: stimulus.damage, links: snarl }
