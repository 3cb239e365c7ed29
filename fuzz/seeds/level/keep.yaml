version: 1
level: keep
tiles:
  size: 2
  rows:
    - "...#..."
    - ".~.D..."
    - "...#..."
  legend: { "~": water, D: gate }
areas:
  - { name: water, cost: 4 }
  - name: mud
    cost: 2
    volumes:
      - box: { min: [8, -1, 0], max: [14, 1, 6] }
links:
  - { kind: vault, name: window, from: [5, 0, 1], to: [9, 0, 1], one_way: true }
