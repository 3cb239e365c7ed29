# The reference melee enemy. Its senses write its keys (senses.yaml), and its tree decides (tree.yaml).
version: 1
archetype: swordsman
tree: melee
keys: { defend_radius: 2 }
senses:
  sight: { radius: 12, half_angle: 60, detects: hostile }
  hearing: { range: 15 }
  damage:
movement: { walk: 1.8, run: 4.5 }
