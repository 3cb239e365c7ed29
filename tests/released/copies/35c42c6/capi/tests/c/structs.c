// Programs built against an earlier or a later header.

#include "support.h"

typedef struct {
    size_t size;
    const char *name, *archetype;
    FoemanVec3 position, facing;
} OlderActorDesc;

typedef struct {
    FoemanActorDesc known;
    uint64_t later;
} NewerActorDesc;

int main(void) {
    FoemanWorld *world = create(load("orc.yaml", NULL), (FoemanWorldDesc){0});
    FoemanActorId ids[2];

    // On the heap, where a read past its end would be seen.
    OlderActorDesc *older = malloc(2 * sizeof *older);
    older[0] = SIZED(OlderActorDesc, .name = "first", .position = {1, 0, 0});
    older[1] = SIZED(OlderActorDesc, .name = "second", .archetype = "orc", .position = {2, 0, 0});
    OK(foeman_world_add_actors(world, (const FoemanActorDesc *)older, 2, ids));
    free(older);
    const FoemanActorInfo *second = actor(world, ids[1]);
    CHECK(is(second->name, "second") && second->position.x == 2 && second->radius == 0.4f && second->velocity.x == 0);

    NewerActorDesc newer[] = {{.known = {.size = sizeof *newer, .name = "third"}}, {.known = {.size = sizeof *newer, .name = "fourth"}}};
    OK(foeman_world_add_actors(world, &newer[0].known, 2, ids));
    CHECK(is(actor(world, ids[1])->name, "fourth"));
    newer[1].later = 1;
    FAILS(foeman_world_add_actors(world, &newer[0].known, 2, ids), BAD_ARGUMENT, "this release of Foeman lacks");

    size_t unset[] = {0, 3, 0xCDCDCDCD, SIZE_MAX};
    for (size_t i = 0; i < COUNT(unset); i++) {
        FAILS(foeman_world_add_actors(world, &(FoemanActorDesc){.size = unset[i], .name = "x"}, 1, ids), BAD_ARGUMENT, "sizeof");
    }
    FAILS(foeman_world_set_key(world, ids[0], "gift", &(FoemanValue){.kind = 99}), BAD_ARGUMENT, "cannot be 99");
    OK(foeman_world_destroy(world));
}
