use super::{Layer, Sketch};
use crate::state_name::state_of;
use crate::{Actor, ActorId, Mind, Result, Vec3, World};

impl Sketch {
    /// Adds an actor's body, claim and token pools, and an agent's sight, memory, path and target.
    pub fn add_actor(&mut self, world: &World, id: ActorId) -> Result {
        let (actor, mind, frame) = (world.actor(id)?, world.mind(id).ok(), world.frame());
        let (feet, radius) = (actor.position(), actor.radius());
        let mut pen = self.pen(frame, Layer::Body);
        pen.circle(feet, radius);
        pen.line(feet, feet + actor.facing() * 2.0 * radius);
        pen.label(
            feet + Vec3::Y * actor.height(),
            caption(world, id, actor, mind),
        );
        if let Some(claim) = world.claims().get(id) {
            self.pen(frame, Layer::Claim)
                .circle(claim.point, claim.radius);
        }
        if world.tokens().was_ever_target(id) {
            let pools: Vec<String> = world
                .tokens()
                .status_in_use(id)
                .iter()
                .map(pool_text)
                .collect();
            if !pools.is_empty() {
                self.pen(frame, Layer::Tokens).label(feet, pools.join("\n"));
            }
        }
        if let Some(target) = world
            .targeting()
            .target_of(id)
            .and_then(|target| world.actors().get(target))
        {
            self.pen(frame, Layer::Target).line(feet, target.position());
        }
        mind.into_iter()
            .for_each(|mind| self.add_mind(world, actor, mind));
        Ok(())
    }

    fn add_mind(&mut self, world: &World, actor: &Actor, mind: &Mind) {
        let frame = world.frame();
        if let Some((radius, half_angle)) = mind
            .senses()
            .and_then(|senses| senses.field_of_view())
            .filter(|_| actor.is_alive())
        {
            self.pen(frame, Layer::Sight).sector(
                actor.position(),
                actor.facing(),
                radius,
                half_angle,
            );
        }
        let mut pen = self.pen(frame, Layer::Memory);
        for known in mind
            .perception()
            .all_known()
            .iter()
            .filter(|known| !known.is_sensed_now())
        {
            let Some(source) = world.actors().get(known.source()) else {
                continue;
            };
            pen.circle(known.last_position(), source.radius());
            pen.label(
                known.last_position(),
                format!("{}? {}", source.name(), known.level().as_str()),
            );
        }
        let mut pen = self.pen(frame, Layer::Path);
        for leg in mind
            .body()
            .walking()
            .into_iter()
            .flat_map(|(_, path, _)| path.windows(2))
        {
            pen.line(leg[0].position, leg[1].position);
        }
    }
}

fn caption(world: &World, id: ActorId, actor: &Actor, mind: Option<&Mind>) -> String {
    let mut lines = vec![actor.name().to_string()];
    lines.extend((!actor.is_alive()).then(|| "dead".into()));
    lines.extend(
        mind.and_then(|mind| state_of(mind, "state"))
            .map(|state| state.to_string()),
    );
    lines.extend(world.targeting().role_of(id).map(ToString::to_string));
    if let Some(state) = mind.and_then(Mind::tree) {
        let running = state
            .active_nodes()
            .filter_map(|node| state.tree().outline().node(node));
        lines.extend(
            running
                .filter(|node| node.children().is_empty())
                .map(|node| node.label().to_owned()),
        );
    }
    lines.join("\n")
}

fn pool_text(pool: &foeman_combat::PoolStatus) -> String {
    let cooling = if pool.cooling > 0 {
        format!(", {} cooling", pool.cooling)
    } else {
        String::new()
    };
    match pool.free.zip(pool.budget) {
        Some((free, budget)) => format!("{}: {free} free of {budget}{cooling}", pool.tag),
        None => format!("{}: unlimited{cooling}", pool.tag),
    }
}
