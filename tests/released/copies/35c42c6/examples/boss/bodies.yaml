version: 1
body: ogre
radius: 0.5
health: 2000
abilities:
  club: { wind_up: 0.8, recovery: 0.5, damage: 25, reach: 2.5 }
  pummel: { wind_up: 0.4, hits: 3, recovery: 0.4, damage: 12, reach: 2.5 }
  stomp: { wind_up: 1, recovery: 0.6, damage: 20, reach: 3, area: true, half_angle: 180 }
  reel: { recovery: 1.5 }
  snarl: { recovery: 0.5 }
---
version: 1
body: whelp
abilities:
  bite: { wind_up: 0.6, recovery: 0.6, damage: 3 }
---
version: 1
body: tank
health: 3000
threat_factor: 3
abilities:
  bash: { wind_up: 0.3, recovery: 0.4, damage: 5, reach: 2.5 }
  challenge: { wind_up: 0.2, taunt: 4, reach: 20 }
---
version: 1
body: mage
health: 1000
abilities:
  bolt: { wind_up: 0.5, recovery: 0.3, damage: 40, reach: 20 }
---
version: 1
body: healer
health: 1000
abilities:
  mend: { wind_up: 0.8, heal: 40, reach: 20 }
