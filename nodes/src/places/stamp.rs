use crate::prelude::*;
use crate::services::{Influence, InfluenceOrder, Stamp, StampBlend};
use foeman_core::math::signed_angle;
use foeman_space::{Ray, RayFilter, footprint};

/// With `in_sight`, a cell is seen if something this many metres tall would be.
const CROUCHED: f32 = 0.8;
/// Within this many metres, the field of view does not matter.
const UNDERFOOT: f32 = 1.5;

/// Stamps a layer of the influence maps, out to a walk of `radius`. As a task it succeeds at once, and
/// fails if a key that it reads is unset or a number is out of range. Others see the stamp on the next tick.
#[derive(Deserialize, JsonSchema)]
pub struct StampDef {
    /// The layer, which the settings must list.
    layer: Spanned<Name>,
    /// Its centre. The default is the agent.
    at: Option<InputDef<Place>>,
    /// In metres, and at most 64 cells.
    radius: InputDef<f32>,
    /// Its value at the centre. The default is 1.
    amount: Option<InputDef<f32>>,
    /// Whether the value falls evenly to 0 at the edge. The default is true.
    falloff: Option<InputDef<bool>>,
    /// How fast it spreads, in metres a second. Left out, it is everywhere at once.
    speed: Option<InputDef<f32>>,
    /// Seconds for which a cell keeps its value before that fades. The default is 0.
    hold: Option<InputDef<Seconds>>,
    /// How it meets what is there. The default is `max`.
    blend: Option<InputDef<Choice<StampBlend>>>,
    /// Only the cells in which the agent would see someone who crouched.
    in_sight: Option<InputDef<bool>>,
}

struct Stamper {
    layer: Name,
    at: Option<Input<Place>>,
    radius: Input<f32>,
    amount: Input<f32>,
    speed: Option<Input<f32>>,
    hold: Input<Seconds>,
    falloff: Input<bool>,
    blend: Input<Choice<StampBlend>>,
    in_sight: Input<bool>,
}

impl StampDef {
    fn stamper(self, compiler: &mut Compiler<'_, Game>) -> Option<Stamper> {
        let layer = compiler
            .assets()
            .tactics()
            .layer(&self.layer, compiler.diagnostics())?;
        let (cell_size, radius) = (layer.cell_size.get(), compiler.input(&self.radius));
        let most = Stamp::MAX_CELLS * cell_size;
        if radius
            .as_constant()
            .is_some_and(|&radius| radius <= 0.0 || radius > most)
        {
            let message = format!("on this layer a radius must be above 0 and at most {most} m");
            compiler.diagnostics().error(self.radius.span(), message);
        }
        Some(Stamper {
            layer: self.layer.into_inner(),
            at: compiler.optional_input(&self.at),
            radius,
            amount: compiler.input_or(&self.amount, 1.0),
            speed: compiler.optional_input(&self.speed),
            hold: compiler.input_or(&self.hold, Seconds::ZERO),
            falloff: compiler.input_or(&self.falloff, true),
            blend: compiler.input_or(&self.blend, Choice(StampBlend::Max)),
            in_sight: compiler.input_or(&self.in_sight, false),
        })
    }
}

impl Stamper {
    /// The ground is measured here, in the parallel phase.
    fn stamp(&self, cx: &mut Cx) -> Option<()> {
        let own = Some(cx.host.me().position());
        let stamp = Stamp {
            centre: self
                .at
                .as_ref()
                .map_or(own, |at| cx.position(cx.get(at)?))?,
            radius: cx.get(&self.radius)?,
            amount: cx.get(&self.amount)?,
            speed: self
                .speed
                .as_ref()
                .map_or(Some(None), |speed| cx.get(speed).map(Some))?,
            hold: cx.get(&self.hold)?,
            falloff: cx.get(&self.falloff)?,
            blend: cx.get(&self.blend)?.0,
            layer: self.layer.clone(),
        };
        let cell_size = cx
            .host
            .library()
            .tactics()
            .layers
            .get(stamp.layer.as_str())?
            .cell_size
            .get();
        stamp.is_sound(cell_size).then_some(())?;
        let mut ground = footprint(
            cx.host.navigation(),
            (stamp.centre, stamp.radius),
            cell_size,
            cx.host.scratch(),
        );
        if cx.get(&self.in_sight)? {
            ground.retain(|(point, _)| is_in_sight(*point, cx));
        }
        cx.host
            .ask::<Influence>(InfluenceOrder::Stamp(stamp.into(), ground));
        Some(())
    }
}

fn is_in_sight(point: Vec3, cx: &Cx) -> bool {
    let (me, view) = (
        cx.host.me(),
        cx.host.senses().and_then(|senses| senses.field_of_view()),
    );
    let offset = point - me.position();
    let is_in_view = |(radius, half_angle): (f32, f32)| {
        offset.length() <= radius && signed_angle(me.facing(), offset).abs() <= half_angle
    };
    let ray = Ray::new(
        me.position() + Vec3::Y * (0.9 * me.height()),
        point + Vec3::Y * CROUCHED,
    );
    (offset.length() <= UNDERFOOT || view.is_none_or(is_in_view))
        && !cx.host.collision().is_some_and(|walls| {
            walls.blocked(&ray.ignoring(Some(cx.host.id()), None), &RayFilter::ALL)
        })
}

impl TaskDef<Game> for StampDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let stamper = self.stamper(compiler)?;
        Some(move |cx: &mut Cx| Status::from(stamper.stamp(cx).is_some()))
    }
}

impl ServiceDef<Game> for StampDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Service<Game>> {
        let stamper = self.stamper(compiler)?;
        Some(move |cx: &mut Cx| _ = stamper.stamp(cx))
    }
}

/// Empties a layer of the influence maps, stamps that are still spreading included, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct ClearInfluenceDef {
    /// The layer.
    layer: Spanned<Name>,
}

impl TaskDef<Game> for ClearInfluenceDef {
    const SHORTHAND: Option<&'static str> = Some("layer");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        compiler
            .assets()
            .tactics()
            .layer(&self.layer, compiler.diagnostics())?;
        Some(move |cx: &mut Cx| {
            cx.host
                .ask::<Influence>(InfluenceOrder::Clear(self.layer.get().clone()));
            Status::Success
        })
    }
}
