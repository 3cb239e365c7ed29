use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

struct Ledger {
    actors: Actors,
    tokens: Tokens,
    ids: Vec<ActorId>,
}

/// Actor 0 is the usual target.
fn ledger(rows: &str) -> Ledger {
    let mut diagnostics = load::Diagnostics::default();
    let def = read(rows, &mut diagnostics).unwrap_or_else(|| panic!("{diagnostics}"));
    let mut actors = Actors::default();
    let ids = (0..5)
        .map(|_| actors.insert(Actor::new("x")).unwrap())
        .collect();
    Ledger {
        actors,
        tokens: Tokens::new(&def),
        ids,
    }
}

impl Ledger {
    fn claim(&mut self, holder: usize, costs: &[(&str, u32)]) -> Result<Receipt, ClaimError> {
        let costs: Vec<_> = costs
            .iter()
            .map(|(tag, cost)| TokenCost::new(*tag, *cost))
            .collect();
        self.tokens
            .claim(&self.actors, self.ids[holder], self.ids[0], &costs)
    }

    fn free(&self, pool: &str) -> Option<u32> {
        self.tokens.free(self.ids[0], &tag(pool))
    }

    fn log(&mut self) -> Vec<String> {
        let tell = |event| match event {
            TokenEvent::Claimed { cost, .. } => format!("+{cost}"),
            TokenEvent::Released { cost, .. } => format!("-{cost}"),
            TokenEvent::Refused { tag, .. } => format!("no {tag}"),
            TokenEvent::Availability { free, budget, .. } => format!("{free}/{budget}"),
            TokenEvent::BudgetChanged { budget, .. } => format!("budget {budget:?}"),
            other => panic!("{other:?}"),
        };
        self.tokens.drain_events().map(tell).collect()
    }
}

#[test]
fn a_budget_is_the_override_else_the_row_else_unlimited() {
    let mut it =
        ledger("{ grab: { reissue_delay: 1 }, shut: 0, token.ranged: { reissue_delay: 1 } }");
    let budget = |it: &Ledger, target: usize, pool| it.tokens.budget(it.ids[target], &tag(pool));
    let budgets =
        ["token.attack", "token.ranged", "grab", "shut", "other"].map(|pool| budget(&it, 0, pool));
    assert_eq!(budgets, [Some(2), Some(2), Some(1), Some(0), None]);
    assert_eq!(
        it.tokens.row(&tag("token.attack")).unwrap().reissue_delay,
        Seconds::ZERO
    );
    assert_eq!(
        it.claim(1, &[("shut", 1)]),
        Err(ClaimError::Full(tag("shut")))
    );
    assert!(
        it.claim(1, &[("other", u32::MAX)]).is_ok() && it.claim(2, &[("other", u32::MAX)]).is_ok()
    );

    it.tokens.set_overrides(
        it.ids[0],
        &[(tag("grab"), 4), (tag("shut"), 3), (tag("other"), 1)],
    );
    assert_eq!(
        [
            budget(&it, 0, "grab"),
            budget(&it, 1, "grab"),
            it.free("other")
        ],
        [Some(4), Some(1), Some(0)]
    );
    it.tokens.clear_override(it.ids[0], &tag("grab"));
    assert_eq!(
        [budget(&it, 0, "grab"), budget(&it, 0, "shut")],
        [Some(1), Some(3)]
    );
    it.tokens.clear_overrides(it.ids[0]);
    assert_eq!(
        [budget(&it, 0, "shut"), budget(&it, 0, "other")],
        [Some(0), None]
    );
}

#[test]
fn one_tag_costs_its_largest_cost_and_several_are_claimed_together_or_not_at_all() {
    let mut it = ledger("{ a: 4, b: 1 }");
    it.claim(1, &[("a", 1), ("a", 3), ("b", 1)]).unwrap();
    assert_eq!(it.log(), ["+3", "1/4", "+1", "0/1"]);
    assert_eq!(
        it.claim(2, &[("a", 1), ("b", 1)]),
        Err(ClaimError::Full(tag("b")))
    );
    assert_eq!(it.log(), ["no b"]);
    assert_eq!(it.free("a"), Some(1));
}

#[test]
fn a_freed_slot_cools_and_availability_is_raised_when_the_delay_ends() {
    let mut it = ledger("{ a: { budget: 2, reissue_delay: 1 } }");
    let receipts = [1, 2].map(|holder| it.claim(holder, &[("a", 1)]).unwrap());
    it.log();
    it.tokens.release(receipts[0]);
    it.tokens.advance(GameTime::new(0.5));
    it.tokens.release(receipts[1]);
    it.tokens.advance(GameTime::new(0.99));
    assert!(it.claim(1, &[("a", 1)]).is_err());
    assert_eq!(it.log(), ["-1", "-1", "no a"]);
    it.tokens.advance(GameTime::new(1.0));
    assert_eq!(it.log(), ["1/2"]);
    it.tokens.advance(GameTime::new(1.5));
    assert_eq!(it.log(), ["2/2"]);
}

#[test]
fn an_unlimited_tag_never_raises_availability() {
    let mut it = ledger("{}");
    let receipt = it.claim(1, &[("other", 2)]).unwrap();
    it.tokens.release(receipt);
    assert_eq!(it.log(), ["+2", "-2"]);
}

#[test]
fn a_cut_below_what_is_held_only_stops_new_claims() {
    let mut it = ledger("{ a: 3 }");
    let receipts = [1, 2].map(|holder| it.claim(holder, &[("a", 1)]).unwrap());
    it.log();
    it.tokens.set_budget(&tag("a"), 1);
    assert_eq!(it.tokens.holders(it.ids[0], &tag("a")).count(), 2);
    it.tokens.release(receipts[0]);
    assert!(it.claim(3, &[("a", 1)]).is_err());
    it.tokens.release(receipts[1]);
    it.tokens.set_override(it.ids[0], &tag("a"), 5);
    assert_eq!(
        it.log(),
        [
            "budget Some(1)",
            "0/1",
            "-1",
            "no a",
            "-1",
            "1/1",
            "budget Some(5)",
            "5/5"
        ]
    );
}

#[test]
fn new_rows_replace_the_old_and_keep_claims() {
    let mut it = ledger("{ a: 1, token.attack: 5 }");
    it.claim(1, &[("a", 1), ("token.attack", 1)]).unwrap();
    it.tokens
        .set_rows(&TokensDef::default().with_row("b", TokenRowDef::new(3)));
    assert_eq!(
        ["a", "b", "token.attack"].map(|pool| it.free(pool)),
        [None, Some(3), Some(1)]
    );
}

#[test]
fn a_wiped_target_is_as_new_and_old_receipts_do_not_touch_later_claims() {
    let mut it = ledger("{ a: { budget: 1, reissue_delay: 5 } }");
    it.tokens.set_override(it.ids[0], &tag("a"), 2);
    let [cooling, held] = [1, 2].map(|holder| it.claim(holder, &[("a", 1)]).unwrap());
    it.tokens.release(cooling);
    it.log();
    it.tokens.wipe(it.ids[0]);
    assert_eq!(it.log(), ["-1", "budget Some(1)", "1/1"]);
    assert!(!it.tokens.was_ever_target(it.ids[0]) && it.tokens.held_by(it.ids[2]).next().is_none());
    it.claim(2, &[("a", 1)]).unwrap();
    assert!(!it.tokens.release(held));
    it.tokens.advance(GameTime::new(9.0));
    assert_eq!(it.free("a"), Some(0));
}

#[test]
fn release_is_idempotent_and_safe_after_the_target_has_gone() {
    let mut it = ledger("{ a: 1, b: 1 }");
    let first = it.claim(1, &[("a", 1)]).unwrap();
    assert_eq!(Receipt::from_bits(first.to_bits()), Some(first));
    assert!(it.tokens.release(first) && !it.tokens.release(first));
    let second = it.claim(1, &[("a", 1), ("b", 1)]).unwrap();
    assert!(!it.tokens.release(first));
    it.tokens
        .claim(&it.actors, it.ids[1], it.ids[4], &[TokenCost::new("a", 1)])
        .unwrap();
    assert_eq!(
        [
            it.tokens.release_all(it.ids[1]),
            it.tokens.release_all(it.ids[1])
        ],
        [3, 0]
    );
    assert!(!it.tokens.release(second));

    let third = it.claim(1, &[("a", 1)]).unwrap();
    it.actors.remove(it.ids[0]).unwrap();
    it.tokens.remove_actor(it.ids[0]);
    assert!(!it.tokens.release(third));
    assert_eq!(
        it.claim(1, &[("a", 1)]),
        Err(ClaimError::NotAlive(it.ids[0]))
    );
}

#[test]
fn a_holder_can_always_claim_what_it_has_and_keeps_it_until_its_last_claim_goes() {
    let mut it = ledger("{ a: 1 }");
    let first = it.claim(1, &[("a", 1)]).unwrap();
    let can = |it: &Ledger, holder: usize, cost| {
        it.tokens
            .can_claim(it.ids[holder], it.ids[0], &TokenCost::new("a", cost))
    };
    assert!(can(&it, 1, 1) && !can(&it, 1, 2) && !can(&it, 2, 1));
    let second = it.claim(1, &[("a", 1)]).unwrap();
    it.tokens.release(first);
    assert!(it.tokens.holds(it.ids[1], it.ids[0], &tag("a")));
    it.tokens.release(second);
    assert!(
        !it.tokens.holds(it.ids[1], it.ids[0], &tag("a")) && it.tokens.was_ever_target(it.ids[0])
    );
    assert_eq!(it.log(), ["+1", "0/1", "-1", "1/1"]);
}

#[test]
fn status_lists_every_pool_by_tag() {
    let mut it = ledger("{ z: { budget: 5, reissue_delay: 2 } }");
    it.claim(2, &[("z", 2), ("b", 1)]).unwrap();
    it.claim(1, &[("z", 1)]).unwrap();
    let receipt = it.claim(3, &[("z", 1)]).unwrap();
    it.tokens.release(receipt);
    it.tokens.advance(GameTime::new(0.5));
    let status = it.tokens.status(it.ids[0]);
    let tags: Vec<_> = status.iter().map(|pool| pool.tag.as_str()).collect();
    assert_eq!(tags, ["b", "token.attack", "token.ranged", "z"]);
    let z = &status[3];
    assert_eq!(
        (z.budget, z.free, z.held, z.cooling),
        (Some(5), Some(1), 3, 1)
    );
    assert_eq!(z.holders, [it.ids[2], it.ids[1]]);
    assert_near(z.next_reissue.unwrap().as_f32(), 1.5, 1e-3);
    assert_eq!((status[0].budget, status[0].held), (None, 1));
}
