use crate::prelude::*;

/// Keeps keys up to date with what the combat services and perception know. It runs in the tick of
/// each change, and at its interval for the values that drift.
#[derive(Deserialize, JsonSchema)]
pub struct TrackDef {
    /// Gets the agent's opponent: its assigned target, or without targeting whom it last focused.
    target: Option<OutputDef<ActorId>>,
    /// Gets its role.
    role: Option<OutputDef<Tag>>,
    /// Gets the distance that its role prefers. It is left alone while the role has none.
    role_range: Option<OutputDef<f32>>,
    /// Gets who tops its threat table.
    threat_target: Option<OutputDef<ActorId>>,
    /// Gets the known source that ranks highest.
    most_relevant: Option<OutputDef<ActorId>>,
    /// Gets its highest awareness of anyone who is not a friend, from 0 to 1.
    awareness: Option<OutputDef<f32>>,
    /// Gets where it last sensed whoever it is most aware of. It is left alone while nobody is known.
    last_known: Option<OutputDef<Vec3>>,
}

impl ServiceDef<Game> for TrackDef {
    const INTERVAL: Option<f32> = Some(0.25);

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Service<Game>> {
        Some(Track {
            target: self.target.map(|key| compiler.output(&key)),
            role: self.role.map(|key| compiler.output(&key)),
            role_range: self.role_range.map(|key| compiler.output(&key)),
            threat_target: self.threat_target.map(|key| compiler.output(&key)),
            most_relevant: self.most_relevant.map(|key| compiler.output(&key)),
            awareness: self.awareness.map(|key| compiler.output(&key)),
            last_known: self.last_known.map(|key| compiler.output(&key)),
        })
    }
}

struct Track {
    target: Option<Output<ActorId>>,
    role: Option<Output<Tag>>,
    role_range: Option<Output<f32>>,
    threat_target: Option<Output<ActorId>>,
    most_relevant: Option<Output<ActorId>>,
    awareness: Option<Output<f32>>,
    last_known: Option<Output<Vec3>>,
}

fn keep<T: foeman_bt::KeyType>(
    cx: &mut Cx,
    key: &Option<Output<T>>,
    value: impl FnOnce(&Cx) -> Option<T>,
) {
    if let Some(key) = key {
        match value(cx) {
            Some(value) => cx.set(key, value),
            None => cx.clear(key),
        }
    }
}

impl Service<Game> for Track {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Cx) {
        cx.hold_attention();
    }

    fn run(&self, (): &mut (), cx: &mut Cx) {
        keep(cx, &self.target, |cx| cx.host.opponent());
        keep(cx, &self.role, |cx| Some(cx.host.role()?.tag().clone()));
        keep(cx, &self.threat_target, |cx| {
            cx.host.perception().threat_target()
        });
        keep(cx, &self.most_relevant, |cx| {
            Some(cx.host.perception().most_relevant()?.source())
        });
        if let Some((key, range)) = self
            .role_range
            .zip(cx.host.role().and_then(|role| role.range()))
        {
            cx.set(&key, range);
        }
        let others = cx
            .host
            .perception()
            .all_known()
            .iter()
            .filter(|known| known.attitude() != foeman_core::Attitude::Friendly);
        let keenest = others.max_by(|a, b| a.awareness().total_cmp(&b.awareness()));
        let keenest = keenest.map(|known| (known.awareness(), known.last_position()));
        keep(cx, &self.awareness, |_| {
            Some(keenest.map_or(0.0, |(awareness, _)| awareness))
        });
        if let Some((key, (_, position))) = self.last_known.zip(keenest) {
            cx.set(&key, position);
        }
    }
}
