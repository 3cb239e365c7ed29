version: 1
level: courtyard
geometry: courtyard.obj
agents:
  - { radius: 0.5, height: 1.8, climb: 0.4, cell_size: 0.2, cell_height: 0.1 }
