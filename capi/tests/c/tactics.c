// Squads, barks, things, stops and influence maps.

#include "support.h"

static const char *const TROOP =
    "version: 1\nsettings: s\ninfluence: { danger: }\n---\n"
    "version: 1\nsquad: troop\njobs: [{ tag: job.rest, limit: 1 }]\n---\n"
    "version: 1\nobject: bench\n---\n"
    "version: 1\narchetype: trooper\nsquad: troop\ngroup: red\ntree: main\n---\n"
    "version: 1\ntree: main\nblackboard: { beat: route }\n"
    "root: { selector: [{ when: is_set(beat), token: { tag: token.rest, scope: group }, patrol: beat },\n"
    "  { hold_slot: leader(), do: keep_slot }, idle] }\n";

static const FoemanTactics *tactics(const FoemanWorld *world, FoemanActorId id) {
    const FoemanTactics *held;
    OK(foeman_world_tactics(world, id, &held));
    return held;
}

int main(void) {
    FoemanAssets *assets;
    OK(load_text(TROOP, NULL, &assets));
    FoemanWorld *world = create(assets, (FoemanWorldDesc){0});
    FoemanActorId one = add(world, "trooper", AT(0, 0, 0)), two = add(world, "trooper", AT(5, 0, 0)), bench;
    const char *tag = "object.bench";
    FoemanActorDesc thing = SIZED(FoemanActorDesc, .name = "bench", .position = AT(0, 0, 3), .tags = &tag, .tag_count = 1);
    OK(foeman_world_add_thing(world, &thing, &bench));

    FoemanStop stop = SIZED(FoemanStop, .point = 1, .object = "bench");
    const FoemanValue *route = VALUE(ROUTE, .points = &AT(0, 0, 0), .count = 1);
    FAILS(foeman_world_set_route(world, one, "beat", route, &stop, 1), BAD_ARGUMENT, "stop");
    stop.point = 0;
    OK(foeman_world_set_route(world, one, "beat", route, &stop, 1));
    OK(foeman_world_bark(world, two, "hello", 0, 1));
    play(world, one, 3);

    const FoemanSquad *squad;
    OK(foeman_world_squad_of(world, two, &squad));
    CHECK(squad->leader == one && squad->member_count == 2 && squad->members[1] == two && squad->morale == 1);
    OK(foeman_world_squad_of(world, bench, &squad));
    CHECK(squad == NULL);
    CHECK(is(tactics(world, one)->job, "job.rest") && tactics(world, one)->seat_thing == bench);
    CHECK(tactics(world, two)->slot_anchor == one && is(tactics(world, two)->line, "hello") && !tactics(world, two)->has_cover);

    const FoemanTokenHolder *holders;
    size_t count;
    bool was_speaking;
    OK(foeman_world_shared_token_holders(world, "red", "token.rest", &holders, &count));
    CHECK(count == 1 && holders[0].holder == one && holders[0].count == 1);
    OK(foeman_world_end_bark(world, two, &was_speaking));
    CHECK(was_speaking && tactics(world, two)->line == NULL);

    float value;
    FoemanStamp stamp = SIZED(FoemanStamp, .layer = "danger", .radius = 3, .amount = 2, .is_flat = true, .blend = FOEMAN_STAMP_BLEND_ADD);
    OK(foeman_world_stamp_influence(world, &stamp));
    OK(foeman_world_stamp_influence(world, &stamp));
    OK(foeman_world_influence(world, "danger", AT(1, 0, 1), &value));
    CHECK(value == 4);
    OK(foeman_world_clear_influence(world, "danger"));
    OK(foeman_world_influence(world, "danger", AT(1, 0, 1), &value));
    CHECK(value == 0);
    CHECK(foeman_world_clear_influence(world, "dnager") != FOEMAN_STATUS_OK);
    OK(foeman_world_destroy(world));
}
