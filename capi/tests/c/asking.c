// A task that asks a query and raises what it found, in a world that is Z-up in centimetres.

#include "support.h"

static FoemanNodeStatus scout(const FoemanCall *call) {
    FoemanNodeStatus status;
    const FoemanItem *const *items;
    size_t count;
    if (foeman_call_take_query_answer(call, &status, &items, &count) == FOEMAN_STATUS_REFUSED) {
        FoemanPlace centre = {.point = AT(0, 100, 0)};
        FoemanQueryDesc desc = SIZED(FoemanQueryDesc, .name = "rung", .querier = {.actor = call->agent},
                                     .contexts = &(FoemanContext){"centre", &centre, 1}, .context_count = 1);
        FAILS(foeman_call_start_query(call, &desc), UNKNOWN_NAME, "did you mean `ring`");
        desc.name = "ring";
        OK(foeman_call_start_query(call, &desc));
        OK(foeman_call_take_query_answer(call, &status, &items, &count));
        CHECK(status == FOEMAN_NODE_STATUS_WAITING && count == 0);
        return status;
    }
    CHECK(status == FOEMAN_NODE_STATUS_SUCCESS && count == 1);
    OK(foeman_call_raise(call, "found", VALUE(POINT, .point = items[0]->position)));
    return status;
}

static const char *const FILES =
    "version: 1\narchetype: scout\ntree: scout\n---\n"
    "version: 1\ntree: scout\nroot: [game.scout, idle]\n---\n"
    "version: 1\nquery: ring\nproject: false\n"
    "generate: { circle: { around: centre, radius: 4, points: 8 } }\n"
    "tests: [{ distance: { to: self }, score: { curve: inverse } }]\n";

int main(void) {
    FoemanRegistry *registry;
    FoemanAssets *assets;
    OK(foeman_registry_create(&registry));
    OK(foeman_registry_add_task(registry, &SIZED(FoemanPartDesc, .name = "game.scout"), scout, NULL, NULL));
    OK(load_text(FILES, registry, &assets));
    OK(foeman_registry_destroy(registry));
    FoemanWorld *world = create(assets, (FoemanWorldDesc){.frame = {FOEMAN_AXES_Z_UP_LEFT_HANDED, 100}});
    play(world, add(world, "scout", AT(0, 900, 0)), 3);

    const FoemanEvent *found = drain_for(world, "custom");
    CHECK(found && is(field(found, "name").text, "found"));
    CHECK(is_near(field(found, "value").point, AT(0, 500, 0), 0.1f));
    OK(foeman_world_destroy(world));
}
