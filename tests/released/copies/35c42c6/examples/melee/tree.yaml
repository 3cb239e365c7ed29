version: 1
tree: melee
blackboard:
  state: { enum: enemy_state, default: passive }
  attack_target: actor
  point_of_interest: point
  defend_radius: float
  patrol_route: route
  hits: { type: int, default: 0 }  # counted by the senses, so that each hit restarts the stun
root:
  services:
    - perceive: melee_senses
  selector:
    - when: state == being_hit
      restart_on_change: [hits]
      subtree: frozen
      with: { attacker: attack_target, state: state }

    - when: state == attacking
      restart_on_change: [attack_target]
      subtree: attacking
      with: { attack_target: attack_target, defend_radius: defend_radius, spot: point_of_interest }

    - when: state == investigating
      restart_on_change: [point_of_interest]
      subtree: investigating
      with: { spot: point_of_interest, state: state }

    - when: state == passive
      subtree: passive
      with: { route: patrol_route }
