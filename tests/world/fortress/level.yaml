version: 1
level: fortress
tiles:
  size: 4
  rows: [".......#....", ".......#....", ".......#....", "..#....#....", ".......#....", ".......#...."]
areas:
  - { name: moat, cost: 2, volumes: [box: { min: [20, -1, 16], max: [28, 1, 24] }] }
  - { name: garden, volumes: [prism: { outline: [[36, 16], [46, 16], [40, 22]], bottom: -1, top: 1 }] }
links:
  - { kind: ladder, name: wall_ladder, from: [26, 0, 10], to: [34, 0, 10], max_radius: 1 }
spots:
  - { position: [15, 0, 6], facing: [-1, 0, 0], tags: [sniper.nest] }
chunks:
  lookout: { spots: [position: [2, 0, 22]], loaded: false }
