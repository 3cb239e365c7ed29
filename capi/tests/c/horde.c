// Tiers, the budget for paths, and velocities in one array, in a world that is Z-up in centimetres.

#include "support.h"

static const char RUNNER[] =
    "{ version: 1, archetype: runner, tree: run, tiers: [{ within: 10 }, { think_interval: 1, avoidance: none }] }\n"
    "---\n"
    "{ version: 1, tree: run, blackboard: { goal: point }, root: { move_to: goal } }\n";

static uint32_t tier_of(const FoemanWorld *world, FoemanActorId agent) {
    uint32_t tier;
    OK(foeman_world_tier(world, agent, &tier));
    return tier;
}

static void tick(FoemanWorld *world, int ticks) {
    while (ticks-- > 0) OK(foeman_world_tick(world, 0.05));
}

int main(void) {
    FoemanAssets *assets;
    OK(load_text(RUNNER, NULL, &assets));
    FoemanWorld *world = create(assets, (FoemanWorldDesc){.steering = true, .frame = {FOEMAN_AXES_Z_UP_LEFT_HANDED, 100}});
    FoemanActorId player = add(world, NULL, AT(0, 0, 0));
    FoemanActorId runners[] = {add(world, "runner", AT(500, 0, 0)), add(world, "runner", AT(5000, 0, 0))};
    for (size_t i = 0; i < COUNT(runners); i++) {
        OK(foeman_world_set_key(world, runners[i], "goal", VALUE(POINT, .point = AT(2000, 3000, 0))));
    }
    OK(foeman_world_set_budgets(world, &SIZED(FoemanBudgets, .path_units = 1000)));
    tick(world, 10);
    CHECK(tier_of(world, runners[0]) == 0 && tier_of(world, runners[1]) == 1);

    const FoemanVec3 *velocities, *facings;
    const FoemanSteering *const *steering;
    size_t count;
    OK(foeman_world_velocities(world, &velocities, &facings, &count));
    OK(foeman_world_steering(world, runners, COUNT(runners), &steering));
    for (size_t i = 0; i < COUNT(runners); i++) {
        size_t index = foeman_actor_index(runners[i]);
        CHECK(index < count && velocities[index].y > 50 && velocities[index].z == 0);
        CHECK(is_near(velocities[index], steering[i]->velocity, 0) && is_near(facings[index], steering[i]->facing, 0));
    }
    CHECK(is_near(velocities[foeman_actor_index(player)], AT(0, 0, 0), 0));

    OK(foeman_world_set_tier(world, runners[0], &(uint32_t){1}));
    tick(world, 10);
    CHECK(tier_of(world, runners[0]) == 1);
    FAILS(foeman_world_set_tier(world, runners[0], &(uint32_t){2}), BAD_ARGUMENT, "tier");
    OK(foeman_world_set_tier(world, runners[0], NULL));
    tick(world, 10);
    CHECK(tier_of(world, runners[0]) == 0);
    OK(foeman_world_destroy(world));
}
