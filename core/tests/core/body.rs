use foeman_core::*;

struct Rig {
    actors: Actors,
    me: ActorId,
    foe: ActorId,
    body: Body,
    now: GameTime,
}

impl Rig {
    fn new() -> Self {
        let mut actors = Actors::default();
        let me = actors.insert(Actor::new("me").with_tag("armed")).unwrap();
        let foe = actors
            .insert(Actor::new("foe").at([10.0, 0.0, 0.0]))
            .unwrap();
        Self {
            actors,
            me,
            foe,
            body: Body::new(me),
            now: GameTime::ZERO,
        }
    }

    /// One tick in a world without walls.
    fn tick(&mut self, seconds: f64) -> Vec<CommandKind> {
        self.now += Seconds::new(seconds);
        self.body.update(&Surroundings::new(self.now, &self.actors));
        if let Some(request) = self.body.wants_path() {
            let ends = [Place::Actor(self.me), request.goal];
            let path = ends.map(|end| Waypoint::new(end.position(&self.actors).unwrap(), None));
            self.body.give_path(path.into(), true, &self.actors);
        }
        let mut commands = Vec::new();
        self.body.flush(&self.actors, &mut commands);
        commands.into_iter().map(|command| command.kind).collect()
    }

    fn start(
        &mut self,
        rank: Rank,
        adjust: impl FnOnce(&mut AbilityRequest),
    ) -> Result<CommandHandle, Refusal> {
        let mut request = AbilityRequest::new(
            Ability::Named("swing".into()),
            AbilityContext::aimed_at(self.foe),
        );
        adjust(&mut request);
        self.body.start_ability(rank, request, self.now)
    }

    fn put(&mut self, id: ActorId, x: f32) {
        self.actors
            .set_pose(id, Vec3::X * x, Vec3::X, Vec3::ZERO)
            .unwrap();
    }

    fn notices(&mut self, rank: Rank) -> Vec<NoticeKind> {
        std::iter::from_fn(|| self.body.take_notice(rank))
            .map(|notice| notice.kind)
            .collect()
    }
}

fn ended(reason: EndReason) -> NoticeKind {
    NoticeKind::Ended {
        reason,
        success: reason == EndReason::Completed,
    }
}

#[test]
fn a_higher_rank_displaces_an_ability_and_a_lower_one_is_turned_away() {
    let mut rig = Rig::new();
    let action = rig.start(Rank::Action, |_| {}).unwrap();
    rig.tick(0.1);
    assert_eq!(rig.start(Rank::Tree, |_| {}), Err(Refusal::Outranked));
    rig.start(Rank::Reaction, |_| {}).unwrap();
    assert!(
        matches!(rig.tick(0.1)[..], [CommandKind::Stop { handle, .. }, CommandKind::StartAbility { .. }] if handle == action)
    );
    assert_eq!(rig.notices(Rank::Action), [ended(EndReason::Interrupted)]);
}

#[test]
fn the_host_hears_only_of_the_winner() {
    let mut rig = Rig::new();
    rig.body.move_to(MoveRequest::new(rig.foe, 1.0));
    rig.start(Rank::Tree, |_| {}).unwrap();
    let reaction = rig.start(Rank::Reaction, |_| {}).unwrap();
    let commands = rig.tick(0.1);
    let [
        CommandKind::StartAbility {
            handle, context, ..
        },
    ] = &commands[..]
    else {
        panic!("{commands:?}")
    };
    assert_eq!(*handle, reaction);
    assert_eq!(
        (context.target_distance, context.target_direction),
        (Some(10.0), Some(Vec3::X))
    );
    assert_eq!(context.agent_tags, [Tag::new("armed")]);
}

#[test]
fn a_reaction_may_run_beside_an_action() {
    let mut rig = Rig::new();
    rig.start(Rank::Action, |_| {}).unwrap();
    rig.start(Rank::Reaction, |request| request.alongside = true)
        .unwrap();
    assert_eq!(rig.tick(0.1).len(), 2);
}

#[test]
fn a_displaced_move_waits_and_is_planned_again() {
    let mut rig = Rig::new();
    rig.body.move_to(MoveRequest::new(rig.foe, 1.0));
    rig.tick(0.1);
    let swing = rig.start(Rank::Action, |_| {}).unwrap();
    assert!(matches!(
        rig.tick(0.1)[..],
        [CommandKind::Stop { .. }, CommandKind::StartAbility { .. }]
    ));
    rig.body.answer(swing, Answer::Accepted);
    assert_eq!(rig.tick(60.0), []);
    rig.put(rig.me, 3.0);
    rig.body.answer(swing, Answer::Succeeded);
    assert!(
        matches!(&rig.tick(0.1)[..], [CommandKind::Move { path, .. }] if path[0].position.x == 3.0)
    );
    assert_eq!(rig.notices(Rank::Tree), []);
}

#[test]
fn an_ability_that_takes_the_face_channel_suspends_the_focus() {
    let mut rig = Rig::new();
    let focus = Some(Place::Actor(rig.foe));
    rig.body.set_focus(focus);
    assert_eq!(rig.tick(0.1), [CommandKind::Face(focus)]);
    let spin = rig
        .start(Rank::Tree, |request| request.takes = Channels::Face)
        .unwrap();
    assert_eq!(rig.tick(0.1)[0], CommandKind::Face(None));
    rig.body.answer(spin, Answer::Succeeded);
    assert_eq!(rig.tick(0.1), [CommandKind::Face(focus)]);
}

#[test]
fn the_opponent_is_the_living_actor_last_focused() {
    let mut rig = Rig::new();
    rig.body.set_focus(Some(rig.foe.into()));
    rig.body.set_focus(None);
    assert_eq!(rig.body.focused_opponent(&rig.actors), Some(rig.foe));
    rig.actors.get_mut(rig.foe).unwrap().set_alive(false);
    assert_eq!(rig.body.focused_opponent(&rig.actors), None);
}

#[test]
fn an_unanswered_ability_times_out_and_late_answers_are_harmless() {
    let mut rig = Rig::new();
    let swing = rig.start(Rank::Tree, |_| {}).unwrap();
    rig.tick(0.0);
    assert_eq!(rig.tick(9.9), []);
    assert!(matches!(
        rig.tick(0.1)[..],
        [CommandKind::Stop {
            reason: EndReason::TimedOut,
            ..
        }]
    ));
    assert!(!rig.body.answer(swing, Answer::Succeeded));
    assert_eq!(rig.notices(Rank::Tree), [ended(EndReason::TimedOut)]);
}

#[test]
fn repeated_answers_count_once_and_an_end_implies_acceptance() {
    let mut rig = Rig::new();
    let swing = rig.start(Rank::Tree, |_| {}).unwrap();
    rig.tick(0.1);
    assert!(rig.body.answer(swing, Answer::Succeeded));
    assert!(!rig.body.answer(swing, Answer::Failed));
    assert_eq!(
        rig.notices(Rank::Tree),
        [NoticeKind::Accepted, ended(EndReason::Completed)]
    );
    assert_eq!(rig.body.drain_events().count(), 2);
}

#[test]
fn an_ability_that_the_host_did_not_list_is_never_tried() {
    let mut rig = Rig::new();
    rig.body.set_available(Some(
        [BodyAbility::new("roll").with_tag("evade.left")].into(),
    ));
    assert_eq!(rig.start(Rank::Tree, |_| {}), Err(Refusal::Missing));
    assert!(
        rig.start(Rank::Tree, |request| request.ability =
            Ability::Tagged("evade".into()))
            .is_ok()
    );
}

#[test]
fn a_stagger_interrupts_even_a_reaction_until_its_time_is_up() {
    let mut rig = Rig::new();
    rig.start(Rank::Reaction, |_| {}).unwrap();
    rig.body.stagger(GameTime::new(1.0));
    assert_eq!(rig.notices(Rank::Reaction), [ended(EndReason::Interrupted)]);
    assert_eq!(rig.start(Rank::Reaction, |_| {}), Err(Refusal::Staggered));
    rig.tick(1.0);
    assert!(rig.start(Rank::Tree, |_| {}).is_ok());
}

#[test]
fn a_move_follows_its_actor_and_ends_in_range_measured_between_edges() {
    let mut rig = Rig::new();
    let mut request = MoveRequest::new(rig.foe, 1.0);
    request.between_edges = true;
    rig.body.move_to(request);
    let [CommandKind::Move { handle: first, .. }] = rig.tick(0.1)[..] else {
        panic!()
    };
    rig.put(rig.foe, 20.0);
    assert!(
        matches!(&rig.tick(0.1)[..], [CommandKind::Move { path, .. }] if path[1].position.x == 20.0)
    );
    assert!(!rig.body.answer(first, Answer::Succeeded));
    rig.put(rig.me, 18.1);
    assert_eq!(rig.tick(0.1), []);
    rig.put(rig.me, 18.3);
    rig.tick(0.1);
    assert_eq!(rig.notices(Rank::Tree), [ended(EndReason::Completed)]);
}

#[test]
fn a_goal_behind_a_wall_is_not_reached_however_near() {
    let rig = Rig::new();
    let (request, me) = (
        MoveRequest::new(rig.foe, 20.0),
        rig.actors.get(rig.me).unwrap(),
    );
    let open = Surroundings::new(rig.now, &rig.actors);
    assert!(request.is_met(me, &open));
    assert!(!request.is_met(me, &open.with_walls(&|_, _| true)));
}

#[test]
fn a_move_that_makes_no_progress_is_planned_again_and_then_times_out() {
    let mut rig = Rig::new();
    rig.body.move_to(MoveRequest::new(Vec3::Z * 9.0, 0.5));
    let commands: Vec<_> = (0..60).flat_map(|_| rig.tick(0.1)).collect();
    assert_eq!(
        commands
            .iter()
            .filter(|c| matches!(c, CommandKind::Move { .. }))
            .count(),
        3
    );
    assert_eq!(rig.notices(Rank::Tree), [ended(EndReason::TimedOut)]);
}

#[test]
fn a_turn_ends_when_the_body_faces_its_goal() {
    let mut rig = Rig::new();
    rig.body.turn_to(Vec3::Z.into(), 5.0, rig.now);
    assert!(matches!(rig.tick(0.1)[..], [CommandKind::Turn { .. }]));
    rig.actors
        .set_pose(rig.me, Vec3::ZERO, Vec3::Z, Vec3::ZERO)
        .unwrap();
    rig.tick(0.1);
    assert_eq!(rig.notices(Rank::Tree), [ended(EndReason::Completed)]);
}
