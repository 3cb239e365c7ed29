//! A game's node can do what a standard one does.

use crate::host::{Host, SETS, builder, orc, versioned};
use foeman::base::load::{Entries, Node, Spanned};
use foeman::bt::{Compiler, NodeType, Status, Task, TaskDef, Tick};
use foeman::combat::TokenCost;
use foeman::{
    AssetLoader, Assets, Budgets, EventKind, Frame, Game, Holding, Name, NodeQuery, QueryCall,
    QueryOptions, Registry, Value, Vec3,
};

type Cx<'a, 'c> = Tick<'a, 'c, Game>;

fn load(root: &str, task: NodeType<Game>) -> Result<Assets, String> {
    let mut registry = Registry::default();
    registry.nodes.add("game.task", task).unwrap();
    let sections = "targeting: { roles: parts }\nactions: { default: swings, poll: tree }";
    let text = versioned(&(orc(sections, "far: { type: float, default: 6 }", root) + SETS));
    let loader = AssetLoader::new()
        .registry(registry)
        .text("orc.yaml", &text);
    loader.load().map_err(|errors| errors.to_string())
}

fn host(root: &str, task: NodeType<Game>) -> Host {
    Host::of(builder(&load(root, task).unwrap()).build().unwrap())
}

fn raised(host: &Host) -> Vec<Value> {
    let values = host.events.iter().filter_map(|event| match event.kind() {
        EventKind::Custom { value, .. } => Some(value.clone()),
        _ => None,
    });
    values.collect()
}

/// Claims the nearest point of a ring round the origin, raises it, and stays.
fn scout() -> NodeType<Game> {
    NodeType::task_fn("Scouts.", |cx: &mut Cx| {
        if let Some(answer) = cx.take_query_answer() {
            cx.host
                .raise("found", answer.best.map(|item| item.position));
        } else if !cx.is_query_pending() {
            cx.hold_claims(1.0);
            let call = QueryCall::new("ring", cx.host.id()).with_context("target", [Vec3::ZERO]);
            call.start(cx).unwrap();
        }
        Status::Waiting
    })
}

#[test]
fn a_closure_asks_a_query_claims_its_pick_and_raises_it_in_the_hosts_frame() {
    let frame = Frame::Z_UP_LEFT_HANDED.with_units_per_metre(100.0);
    let mut host = Host::of(
        builder(&load("game.task", scout()).unwrap())
            .frame(frame)
            .build()
            .unwrap(),
    );
    let agents = [(); 2].map(|()| {
        host.world
            .spawn("orc", foeman::Actor::new("a").at([0.0, 900.0, 0.0]))
            .unwrap()
    });
    host.run(0.2);
    let points: Vec<Vec3> = raised(&host)
        .iter()
        .map(|value| value.to().unwrap())
        .collect();
    assert!(points[0].distance(Vec3::Y * 400.0) < 0.1 && points[0].distance(points[1]) > 200.0);
    assert_eq!((points.len(), host.world.claims().len()), (2, 2));
    host.world.set_tree(agents[0], None).unwrap();
    assert_eq!(host.world.claims().len(), 1);
}

#[test]
fn a_query_waits_for_the_budget_and_is_cancelled_with_its_node() {
    let mut host = host(
        "[{ time_limit: 0.2, optional: true, do: game.task }, idle]",
        scout(),
    );
    let mut budgets = Budgets::default();
    budgets.query_units = 1.try_into().ok();
    host.world.set_budgets(budgets);
    host.enemy("orc", 9.0, 0.0);
    host.run(0.1);
    assert_eq!(host.world.stats().queries_waiting, 1);
    host.run(0.3);
    assert_eq!(
        (host.world.stats().queries_waiting, raised(&host).len()),
        (0, 0)
    );
}

#[test]
fn a_misspelt_query_is_refused_and_leaves_nothing_waiting() {
    let task = NodeType::task_fn("Misspells.", |cx: &mut Cx| {
        let error = QueryCall::new("rung", cx.host.id()).start(cx).unwrap_err();
        cx.host.raise(error.to_string(), Value::Unset);
        Status::from(!cx.is_query_pending())
    });
    let mut host = host("[game.task, log: refused, idle]", task);
    host.enemy("orc", 0.0, 0.0);
    host.tick();
    assert_eq!(
        host.texts("custom", "name"),
        ["there is no query `rung`; did you mean `ring`?"]
    );
    assert_eq!(host.logs(), ["refused"]);
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct BoundDef {
    run: Spanned<Name>,
    with: Entries<Node>,
}

impl TaskDef<Game> for BoundDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let query = NodeQuery::compile(&self.run, &self.with, false, compiler)?;
        Some(move |cx: &mut Cx| match query.take_answer(cx) {
            Some(answer) => {
                cx.host
                    .raise("found", answer.best.map(|item| item.position));
                Status::Success
            }
            None if cx.is_query_pending() || query.start(cx, QueryOptions::default(), |_| {}) => {
                Status::Waiting
            }
            None => Status::Failure,
        })
    }
}

#[test]
fn a_query_that_is_bound_to_keys_is_checked_at_load() {
    let root = |with| format!("[game.task: {{ run: ring, with: {{ {with} }} }}, idle]");
    let error = load(&root("rang: far"), NodeType::task::<BoundDef>()).unwrap_err();
    assert!(error.contains("did you mean `range`?"), "{error}");

    let mut host = host(&root("range: far"), NodeType::task::<BoundDef>());
    host.player(0.0, 0.0);
    host.enemy("orc", 9.0, 0.0);
    host.run(0.2);
    assert!(
        raised(&host)[0]
            .to::<Vec3>()
            .unwrap()
            .distance(Vec3::X * 6.0)
            < 0.01
    );
}

#[test]
fn a_node_takes_a_role_and_tokens_and_follows_an_action() {
    let task = NodeType::task_fn("Strikes.", |cx: &mut Cx| match cx.token_status() {
        None => {
            assert!(cx.host.force_role(Some("role.rear".into()), true));
            assert!(!cx.host.force_role(Some("role.chef".into()), true));
            cx.host.set_token_budget("token.grab".into(), 1);
            cx.hold_tokens(
                cx.host.opponent().unwrap(),
                TokenCost::new("token.attack", 2),
            )
        }
        Some(Status::Success) => cx.follow_run(|cx| {
            cx.host
                .with_fighter(|fighter| fighter.request_action("shout", None))
        }),
        Some(status) => status,
    });
    let mut host = host("[game.task, log: struck, idle]", task);
    let player = host.player(0.0, 0.0);
    let agents = [1.0, 2.0].map(|x| host.enemy("orc", x, 0.0));
    host.run(2.0);
    assert_eq!((host.count("agent_failed"), host.logs().len()), (0, 2));
    assert_eq!(host.texts("action_ended", "action"), ["shout"; 2]);
    assert_eq!(
        (host.count("token_claimed"), host.count("token_released")),
        (2, 2)
    );
    assert_eq!(
        host.world.tokens().budget(player, &"token.grab".into()),
        Some(1)
    );
    assert_eq!(
        host.world.targeting().role_of(agents[0]),
        Some(&"role.rear".into())
    );
}
