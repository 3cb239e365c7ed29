// A game's own overlay, and the port for the editor.

#include "support.h"

int main(void) {
    FoemanAssets *assets;
    OK(load_text("{ version: 1, archetype: scout, tree: scout }\n---\n"
                 "{ version: 1, tree: scout, blackboard: { spot: point, alert: bool },\n"
                 "  root: [query: { run: ring, into: spot }, set: { alert: true }, idle] }\n---\n"
                 "{ version: 1, query: ring, generate: { circle: { around: self, radius: 4, points: 8 } }, project: false }",
                 NULL, &assets));
    FoemanWorld *world = create(assets, (FoemanWorldDesc){0});
    FoemanActorId scout = add(world, "scout", AT(0, 0, 0));
    const char *why, *address;
    OK(foeman_world_why(world, &why));
    CHECK(is(why, ""));
    OK(foeman_world_set_debug_agent(world, scout));

    FAILS(foeman_world_listen(world, &SIZED(FoemanListener, .address = "here"), &address), BAD_ARGUMENT, "127.0.0.1");
    OK(foeman_world_listen(world, &SIZED(FoemanListener, .title = "Keep"), &address));
    CHECK(strstr(address, "foeman://127.0.0.1:") == address);
    for (int tick = 0; tick < 3; tick++) {
        bool should_pause = true;
        OK(foeman_world_should_pause(world, &should_pause));
        CHECK(!should_pause);
        OK(foeman_world_tick(world, 0.1));
    }
    OK(foeman_world_stop_listening(world));

    OK(foeman_world_why(world, &why));
    CHECK(strstr(why, "scout at 0.30 s") && strstr(why, "alert = true"));
    const FoemanKey *const *keys;
    size_t count;
    OK(foeman_world_keys(world, scout, &keys, &count));
    CHECK(count == 2 && is(keys[0]->name, "spot") && is_near(keys[0]->value.point, key(world, scout, "spot").point, 0));
    const FoemanSketch *sketch;
    OK(foeman_sketch_last_query(world, &sketch));
    CHECK(sketch->count == 8 + 1);
    OK(foeman_world_destroy(world));
}
