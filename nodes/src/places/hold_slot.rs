use crate::agent::hold_service;
use crate::prelude::*;
use crate::services::{SlotFigure, SlotOrder, SlotShape, Slots};

/// Holds a slot round an actor or behind it while the branch runs. All who ask for the same shape,
/// radius and spacing at one anchor share a layout, which spreads them without crossings, keeps to
/// the room that there is, and closes up when one leaves. `keep_slot` walks there. Fails if the
/// anchor is unset, is the agent itself, dies or goes, or if 64 others hold slots of that layout.
/// The shape and its sizes are read as the branch starts.
#[derive(Deserialize, JsonSchema)]
pub struct HoldSlotDef {
    /// Whom the slots go with. The default is the agent's opponent.
    anchor: Option<InputDef<ActorId>>,
    /// How they lie. The default is `ring`.
    shape: Option<InputDef<Choice<SlotFigure>>>,
    /// Metres from the anchor to the ring, or to the first row. The default is 2.5.
    radius: Option<InputDef<f32>>,
    /// Metres between neighbours, and in a ring the least. The default is 1.5.
    spacing: Option<InputDef<f32>>,
}

const MOST_METRES: f32 = 100.0;

fn is_usable(metres: &f32) -> bool {
    *metres > 0.0 && *metres <= MOST_METRES
}

impl DecoratorDef<Game> for HoldSlotDef {
    const SHORTHAND: Option<&'static str> = Some("anchor");
    const ORDER: u16 = 490;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        let mut length = |written: &Option<InputDef<f32>>, default| {
            let input = compiler.input_or(written, default);
            if let (Some(written), Some(false)) = (written, input.as_constant().map(is_usable)) {
                let message = format!("this must be above 0, and can be {MOST_METRES} m at most");
                compiler.diagnostics().error(written.span(), message);
            }
            input
        };
        Some(HoldSlot {
            radius: length(&self.radius, 2.5),
            spacing: length(&self.spacing, 1.5),
            figure: compiler.input_or(&self.shape, Choice(SlotFigure::Ring)),
            anchor: compiler.optional_input(&self.anchor),
        })
    }
}

struct HoldSlot {
    anchor: Option<Input<ActorId>>,
    figure: Input<Choice<SlotFigure>>,
    radius: Input<f32>,
    spacing: Input<f32>,
}

impl HoldSlot {
    fn shape(&self, cx: &Cx) -> Option<SlotShape> {
        Some(SlotShape {
            figure: cx.get(&self.figure)?.0,
            radius: cx.get(&self.radius).filter(is_usable)?,
            spacing: cx.get(&self.spacing).filter(is_usable)?,
        })
    }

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
        self.anchor(cx).is_some() && self.shape(cx).is_some()
    }

    fn refusal(&self, cx: &Cx) -> Option<Note> {
        let keys = self.anchor.as_ref().map_or(&[][..], Input::keys);
        Some(Note::new("had no living anchor, or no shape").with_keys(keys, cx.blackboard()))
    }

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some((anchor, shape)) = self.anchor(cx).zip(self.shape(cx)) else {
            return cx.refuse(self);
        };
        self.anchor.iter().for_each(|anchor| cx.watch_input(anchor));
        cx.hold_attention();
        let run = hold_service::<Slots>(cx);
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
            None if cx.child_is_running(0) || !cx.host.has_unsettled_orders() => {
                cx.fail(|_| Note::new("had no slot"))
            }
            _ => Status::Waiting,
        }
    }
}
