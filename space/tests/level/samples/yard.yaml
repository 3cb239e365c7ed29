version: 1
level: yard
geometry: yard.obj
areas:
  - name: pond
    cost: 4
    volumes:
      - box: { min: [3, -1, 3], max: [6, 1, 9] }
links:
  - { kind: ladder, from: [11, 0, 6], to: [13, 2, 6] }
spots:
  - { position: [15, 2, 6], facing: [-1, 0, 0], tags: [sniper.nest] }
