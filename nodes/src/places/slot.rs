use crate::agent::hold_service;
use crate::prelude::*;
use crate::services::{SlotFigure, SlotOrder, SlotShape, Slots};
use foeman_core::load::Positive;

/// Holds a slot round an actor or behind it while the branch runs. All who ask for the same shape,
/// radius and spacing at one anchor share a layout, which spreads them without crossings, keeps to
/// the room that there is, and closes up when one leaves. `keep_slot` walks there. Fails if the
/// anchor is unset, is the agent itself, dies or goes, or if 64 others hold slots of that layout.
#[derive(Deserialize, JsonSchema)]
pub struct SlotDef {
    /// Whom the slots go with. The default is the agent's opponent.
    anchor: Option<InputDef<ActorId>>,
    /// How they lie. The default is `ring`.
    shape: Option<SlotFigure>,
    /// Metres from the anchor to the ring, or to the first row. The default is 2.5.
    radius: Option<Spanned<Positive>>,
    /// Metres between neighbours, and in a ring the least. The default is 1.5.
    spacing: Option<Spanned<Positive>>,
}

const MOST_METRES: f32 = 100.0;

impl DecoratorDef<Game> for SlotDef {
    const SHORTHAND: Option<&'static str> = Some("anchor");
    const ORDER: u16 = 490;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        for length in self
            .radius
            .iter()
            .chain(&self.spacing)
            .filter(|it| it.get().get() > MOST_METRES)
        {
            compiler.diagnostics().error(
                length.span(),
                format!("this can be {MOST_METRES} m at most"),
            );
        }
        let shape = SlotShape {
            figure: self.shape.unwrap_or(SlotFigure::Ring),
            radius: self.radius.map_or(2.5, |it| it.get().get()),
            spacing: self.spacing.map_or(1.5, |it| it.get().get()),
        };
        Some(HoldSlot {
            anchor: compiler.optional_input(&self.anchor),
            shape,
        })
    }
}

struct HoldSlot {
    anchor: Option<Input<ActorId>>,
    shape: SlotShape,
}

impl HoldSlot {
    fn anchor(&self, cx: &Cx) -> Option<ActorId> {
        let anchor = self
            .anchor
            .as_ref()
            .map_or(cx.host.opponent(), |anchor| cx.get(anchor))?;
        let actor = cx.host.actors().get(anchor)?;
        let is_thing = actor.team() == foeman_core::Team::NONE;
        (anchor != cx.host.id() && (actor.is_alive() || is_thing)).then_some(anchor)
    }
}

impl Decorator<Game> for HoldSlot {
    type State = ();

    fn admits(&self, cx: &Cx) -> bool {
        self.anchor(cx).is_some()
    }

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some(anchor) = self.anchor(cx) else {
            return Status::Failure;
        };
        self.anchor.iter().for_each(|anchor| cx.watch_input(anchor));
        cx.hold_attention();
        let (run, shape) = (hold_service::<Slots>(cx), self.shape);
        cx.host.ask::<Slots>(SlotOrder::Join { run, anchor, shape });
        Status::Waiting
    }

    fn resume(&self, state: &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let run = cx.run_id().to_bits();
        match cx
            .host
            .services()
            .slots
            .of(cx.host.id())
            .filter(|held| held.run == run)
        {
            Some(held) if Some(held.anchor) != self.anchor(cx) => self.start(state, cx),
            Some(_) if !cx.child_is_running(0) => cx.start_child(0),
            None if cx.child_is_running(0) || !cx.host.has_unsettled_orders() => Status::Failure,
            _ => Status::Waiting,
        }
    }
}
