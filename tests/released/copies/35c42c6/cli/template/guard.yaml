version: 1
archetype: guard
tree: guard
senses:
  sight: { radius: 10, half_angle: 60, detects: hostile }
