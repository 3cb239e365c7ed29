version: 1
settings: boss
tokens: { token.bite: 1 }
---
version: 1
archetype: whelp
tree: whelp
targeting: { selector: first }
actions: { default: whelp_bites, poll: tree }
---
version: 1
tree: whelp
blackboard:
  attack_target: actor
root:
  services:
    - track: { target: attack_target }
  subtree: brawl
  with: { attack_target: attack_target, reach: 1.6 }
---
version: 1
action_set: whelp_bites
actions:
  bite:
    gates: [distance: { max: 2.4 }, token: token.bite]
