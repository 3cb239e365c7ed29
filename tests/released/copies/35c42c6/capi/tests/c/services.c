// The combat services, driven by the game.

#include "support.h"

static FoemanWorld *world;
static FoemanActorId one, two, hero, healer;

static void targets_and_roles(void) {
    const FoemanActorId *combatants;
    size_t count;
    CHECK(view(world, one)->target == hero && is(view(world, one)->role, "role.front"));
    OK(foeman_world_force_role(world, two, "role.front", true));
    CHECK(is(view(world, two)->role, "role.front") && view(world, two)->is_role_locked);
    OK(foeman_world_unlock_role(world, two));
    OK(foeman_world_register_target(world, healer, false));
    OK(foeman_world_transfer_combatants(world, hero, healer, true, &count));
    CHECK(count == 2 && view(world, two)->target == healer);
    OK(foeman_world_spread_targets(world));
    OK(foeman_world_combatants(world, hero, &combatants, &count));
    CHECK(count == 1 && view(world, combatants[0])->target == hero);
}

static void tokens(void) {
    FoemanTokens cost = {"token.attack", 2};
    FoemanReceipt receipt;
    const FoemanPoolStatus *const *pools;
    size_t count;
    bool was_held;
    OK(foeman_world_set_token_budget(world, "token.attack", 2, &(double){0}));
    OK(foeman_world_claim_tokens(world, one, hero, &cost, 1, &receipt));
    CHECK(foeman_world_claim_tokens(world, two, hero, &cost, 1, NULL) == FOEMAN_STATUS_REFUSED);
    FAILS(foeman_world_can_act(world, two, "swing", FOEMAN_NOBODY), REFUSED, "token");
    OK(foeman_world_token_pools(world, hero, &pools, &count));
    while (count > 1 && !is(pools[0]->tag, "token.attack")) pools++, count--;
    CHECK(count > 0 && pools[0]->held == 2 && pools[0]->free == 0 && pools[0]->holders[0] == one);
    OK(foeman_world_release_tokens(world, receipt, &was_held));
    CHECK(was_held);
    OK(foeman_world_release_tokens(world, receipt, &was_held));
    CHECK(!was_held);
    OK(foeman_world_can_act(world, two, "swing", FOEMAN_NOBODY));
}

static void actions_and_sets(void) {
    uint32_t run;
    FoemanRunStatus status;
    FAILS(foeman_world_start_action(world, one, "smash", NULL, &run), UNKNOWN_NAME, "smash");
    OK(foeman_world_override_set(world, one, FOEMAN_SET_KIND_ACTIONS, "rage", false));
    OK(foeman_world_start_action(world, one, "smash", NULL, &run));
    CHECK(play(world, one, 2) == 1);
    OK(foeman_world_run_status(world, one, run, &status));
    const FoemanAgentView *now = view(world, one);
    CHECK(status == FOEMAN_RUN_STATUS_SUCCEEDED && is(now->action_set, "rage"));
    CHECK(now->cooldown_count == 1 && is(now->cooldowns[0]->id, "smash"));
}

static void reactions(void) {
    const char *chosen;
    OK(foeman_world_select_reaction(world, one, &SIZED(FoemanReactionChoice, .category = "defence"), NULL, NULL, &chosen));
    CHECK(is(chosen, "parry"));
    OK(foeman_world_stagger(world, two, INFINITY));
    OK(foeman_world_telegraph(world, AT(0, 0, 0), 10, &SIZED(FoemanStimulus, .tag = "stimulus.attack_telegraphed", .source = hero, .time_to_impact = 0.5)));
    CHECK(play(world, one, 2) == 1);
    const FoemanEvent *started = drain_for(world, "reaction_started");
    CHECK(started && started->agent == one && field(started, "target").actor == hero);
}

static float doubled(void *user, FoemanActorId agent, float amount) {
    CHECK(user == &healer && agent == one);
    return 2 * amount;
}

static void threat_and_knowledge(void) {
    const FoemanThreatRow *rows;
    const FoemanKnown *const *known;
    size_t count;
    OK(foeman_world_damage(world, one, 10, hero, NULL, 0));
    OK(foeman_world_noise(world, AT(0, 0, 3), 1, healer, NULL));
    play(world, one, 1);
    CHECK(view(world, one)->threat_target == hero);
    OK(foeman_world_known(world, two, &known, &count));
    CHECK(count == 1 && known[0]->source == healer && known[0]->last_position.z == 3);
    OK(foeman_world_set_threat_callback(world, healer, doubled, &healer));
    OK(foeman_world_add_threat(world, one, healer, 8));
    play(world, one, 1);
    CHECK(view(world, one)->threat_target == healer);
    OK(foeman_world_taunt(world, one, hero, 3));
    play(world, one, 1);
    CHECK(view(world, one)->taunter == hero);
    OK(foeman_world_forget(world, one, hero));
    play(world, one, 1);
    OK(foeman_world_threat_table(world, one, &rows, &count));
    CHECK(count == 1 && rows[0].source == healer && fabsf(rows[0].amount - 16) < 1);
}

int main(void) {
    void (*tests[])(void) = {targets_and_roles, tokens, actions_and_sets, reactions, threat_and_knowledge};
    for (size_t i = 0; i < COUNT(tests); i++) {
        world = create(load("orc.yaml", NULL), (FoemanWorldDesc){0});
        one = add(world, "puppet", AT(1, 0, 0));
        two = add(world, "puppet", AT(-3, 0, 0));
        hero = add(world, NULL, AT(2, 0, 0));
        healer = add(world, NULL, AT(0, 0, 3));
        OK(foeman_world_register_target(world, hero, true));
        play(world, one, 1);
        tests[i]();
        OK(foeman_world_destroy(world));
    }
}
