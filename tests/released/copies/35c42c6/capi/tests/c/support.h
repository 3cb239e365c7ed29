// Checks, and the least host that the programs need.

#include <foeman.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define SIZED(Type, ...) ((Type){.size = sizeof(Type), __VA_ARGS__})
#define VALUE(KIND, ...) (&(FoemanValue){.kind = FOEMAN_VALUE_KIND_##KIND, __VA_ARGS__})
#define AT(x, y, z) ((FoemanVec3){x, y, z})

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define OK(call) CHECK((call) == FOEMAN_STATUS_OK)
#define FAILS(call, STATUS, words) CHECK((call) == FOEMAN_STATUS_##STATUS && strstr(foeman_last_error(), words))

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, text, foeman_last_error());
        exit(1);
    }
}

static inline bool is(const char *text, const char *expected) {
    return text && strcmp(text, expected) == 0;
}

static inline bool is_near(FoemanVec3 a, FoemanVec3 b, float within) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) <= within;
}

static inline FoemanAssets *load(const char *path, const FoemanRegistry *registry) {
    FoemanAssets *assets;
    OK(foeman_assets_load(&SIZED(FoemanAssetsDesc, .paths = &path, .path_count = 1, .registry = registry), &assets));
    return assets;
}

static inline FoemanStatus load_text(const char *text, const FoemanRegistry *registry, FoemanAssets **assets) {
    FoemanFile file = {"pack/orc.yaml", text, strlen(text)};
    return foeman_assets_load(&SIZED(FoemanAssetsDesc, .files = &file, .file_count = 1, .registry = registry), assets);
}

// A world that holds the only reference to its assets.
static inline FoemanWorld *create(FoemanAssets *assets, FoemanWorldDesc desc) {
    FoemanWorld *world;
    desc.size = sizeof desc;
    desc.assets = assets;
    OK(foeman_world_create(&desc, &world));
    OK(foeman_assets_destroy(assets));
    return world;
}

// An enemy, or with no archetype a player.
static inline FoemanActorId add(FoemanWorld *world, const char *archetype, FoemanVec3 position) {
    FoemanActorId id;
    FoemanActorDesc desc = SIZED(FoemanActorDesc, .name = archetype ? archetype : "player", .archetype = archetype,
                                 .position = position, .team = archetype ? FOEMAN_TEAM_ENEMIES : FOEMAN_TEAM_PLAYERS);
    OK(foeman_world_add_actors(world, &desc, 1, &id));
    return id;
}

static inline const FoemanActorInfo *actor(const FoemanWorld *world, FoemanActorId id) {
    const FoemanActorInfo *info;
    OK(foeman_world_actor(world, id, &info));
    return info;
}

static inline const FoemanAgentView *view(const FoemanWorld *world, FoemanActorId id) {
    const FoemanAgentView *found;
    OK(foeman_world_view(world, id, &found));
    return found;
}

static inline FoemanValue key(const FoemanWorld *world, FoemanActorId id, const char *name) {
    FoemanValue value;
    OK(foeman_world_key(world, id, name, &value));
    return value;
}

// Plays ticks of 0.05 s in which one body goes where it is steered, and abilities succeed at once.
// It gives how many began.
static inline int play(FoemanWorld *world, FoemanActorId body, int ticks) {
    int abilities = 0;
    while (ticks-- > 0) {
        const FoemanCommand *const *commands;
        size_t count;
        OK(foeman_world_tick(world, 0.05));
        OK(foeman_world_drain_commands(world, &commands, &count));
        for (size_t i = 0; i < count; i++) {
            if (commands[i]->kind == FOEMAN_COMMAND_KIND_START_ABILITY) {
                OK(foeman_world_answer(world, commands[i]->handle, FOEMAN_ANSWER_SUCCEEDED, NULL, NULL));
                abilities++;
            }
        }
        const FoemanSteering *const *steering;
        OK(foeman_world_steering(world, &body, 1, &steering));
        FoemanVec3 p = actor(world, body)->position, v = steering[0]->velocity;
        FoemanPose pose = {body, {p.x + v.x / 20, p.y + v.y / 20, p.z + v.z / 20}, steering[0]->facing, v};
        OK(foeman_world_set_poses(world, &pose, 1));
    }
    return abilities;
}

// Drains the events, and finds the last of a name.
static inline const FoemanEvent *drain_for(FoemanWorld *world, const char *name) {
    const FoemanEvent *const *events;
    size_t count;
    OK(foeman_world_drain_events(world, &events, &count));
    while (count > 0 && !is(events[count - 1]->name, name)) count--;
    return count > 0 ? events[count - 1] : NULL;
}

static inline FoemanValue field(const FoemanEvent *event, const char *name) {
    FoemanValue value;
    OK(foeman_event_field(event, name, &value));
    return value;
}

// Drains the events into a hash of their names, times, agents and numbers.
static inline uint64_t digest(FoemanWorld *world) {
    const FoemanEvent *const *events;
    size_t count;
    uint64_t hash = 0;
    OK(foeman_world_drain_events(world, &events, &count));
    CHECK(count > 0);
    for (size_t i = 0; i < count; i++) {
        for (const char *letter = events[i]->name; *letter; letter++) hash = hash * 31 + (uint64_t)*letter;
        hash = hash * 31 + events[i]->agent + (uint64_t)(events[i]->time * 1000);
        for (size_t f = 0; f < events[i]->field_count; f++) {
            hash = hash * 31 + (uint64_t)(fabsf(events[i]->fields[f].value.number) * 1e6f);
        }
    }
    return hash;
}
