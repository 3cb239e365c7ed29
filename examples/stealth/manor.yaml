version: 1
level: manor
geometry: manor.obj
areas:
  - name: shadow
    volumes: [box: { min: [-20, -1, 6], max: [20, 2, 14] }]
  - name: storeroom_door
    volumes: [box: { min: [13.5, -1, -7.3], max: [16.5, 2, -6.2] }]
