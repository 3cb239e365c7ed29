// Calls every function of the header with each mistake that a caller can make.

#include "support.h"

typedef struct {
    const char *name, *first_type;
    int parameters;
    FoemanStatus (*call)(void);
} Function;

// What the calls are given, by type.
static struct {
    FoemanWorld *FoemanWorld;
    FoemanAssets *FoemanAssets;
    FoemanLevel *FoemanLevel;
    FoemanChunk *FoemanChunk;
    FoemanRegistry *FoemanRegistry;
    FoemanFileWatch *FoemanFileWatch;
    const FoemanCall *FoemanCall;
    FoemanActorId agent;
} live;

typedef struct {
    float number;
    uint32_t integer;
    // The parameter that is null, or -1.
    int nulled;
    // In place of the first parameter, if that is a handle.
    void *stale;
} Given;

static const Given SOUND = {1, 1, -1, NULL};
static Given given;

static void *pointer(int index, const void *sound) {
    return index == given.nulled ? NULL : (void *)sound;
}

static void *handle(int index, const void *sound) {
    return index == 0 && given.stale ? given.stale : pointer(index, sound);
}

static void *zeros(int index, size_t size) {
    static size_t buffers[8][64];
    memset(buffers[index], 0, sizeof buffers[index]);
    buffers[index][0] = size;
    return buffers[index];
}

#include "written.c"

#define EACH(function) for (const Function *function = FUNCTIONS; function < FUNCTIONS + COUNT(FUNCTIONS); function++)

static FoemanStatus attempt(const Function *function, Given with) {
    given = with;
    FoemanStatus status = function->call();
    check(status != FOEMAN_STATUS_PANIC && (status == FOEMAN_STATUS_OK || *foeman_last_error()), function->name, __FILE__, __LINE__);
    return status;
}

static void expect(const Function *function, Given with, FoemanStatus status) {
    check(attempt(function, with) == status, function->name, __FILE__, __LINE__);
}

static bool takes(const Function *function, const char *type) {
    return strstr(function->first_type, type);
}

static bool destroys(const Function *function) {
    return strstr(function->name, "_destroy");
}

static void attempt_bad_values(const Function *function, void (*after_each)(void)) {
    Given bad[] = {{NAN, 0, -1, NULL}, {INFINITY, 2, -1, NULL}, {-1, UINT32_MAX, -1, NULL}, {3e38f, 1, -1, NULL}, {0, 0, -1, NULL}};
    for (int i = -1 - (int)COUNT(bad); i < function->parameters; i++) {
        attempt(function, i < -1 ? bad[-2 - i] : (Given){1, 1, i, NULL});
        if (after_each) after_each();
    }
}

static int callbacks;

static FoemanNodeStatus meddle(const FoemanCall *call) {
    live.FoemanCall = call;
    callbacks++;
    EACH(function) {
        if (takes(function, "FoemanWorld *")) expect(function, SOUND, FOEMAN_STATUS_BUSY);
        if (takes(function, "FoemanCall *")) attempt_bad_values(function, NULL);
    }
    return 99;
}

static void calls_from_a_callback_are_refused(void) {
    FoemanAssets *assets;
    OK(foeman_registry_add_task(live.FoemanRegistry, &SIZED(FoemanPartDesc, .name = "game.meddle"), meddle, NULL, NULL));
    OK(load_text("version: 1\narchetype: imp\ntree: t\n---\nversion: 1\ntree: t\nroot: { selector: [game.meddle, log: failed] }", live.FoemanRegistry, &assets));
    live.FoemanWorld = create(assets, (FoemanWorldDesc){0});
    live.agent = add(live.FoemanWorld, "imp", AT(0, 0, 0));
    OK(foeman_world_tick(live.FoemanWorld, 0.1));
    CHECK(callbacks == 1 && drain_for(live.FoemanWorld, "log"));
    EACH(function) {
        if (takes(function, "FoemanCall *")) expect(function, SOUND, FOEMAN_STATUS_STALE_HANDLE);
    }
    OK(foeman_world_destroy(live.FoemanWorld));
}

static void new_world(void) {
    OK(foeman_world_create(&SIZED(FoemanWorldDesc, .assets = live.FoemanAssets, .level = live.FoemanLevel, .steering = true), &live.FoemanWorld));
    live.agent = add(live.FoemanWorld, "orc", AT(1, 0, 1));
    OK(foeman_world_register_target(live.FoemanWorld, add(live.FoemanWorld, NULL, AT(2, 0, 1)), true));
}

// What a call let in must not break a later tick either.
static void tick_and_renew(void) {
    OK(foeman_world_tick(live.FoemanWorld, 0.1));
    CHECK(!drain_for(live.FoemanWorld, "agent_failed"));
    OK(foeman_world_destroy(live.FoemanWorld));
    new_world();
}

int main(void) {
    const char *rows[] = {"...", "..."}, *path = "orc.yaml";
    live.FoemanAssets = load(path, NULL);
    OK(foeman_level_from_tiles(rows, COUNT(rows), &live.FoemanLevel));
    OK(foeman_registry_create(&live.FoemanRegistry));
    OK(foeman_chunk_create(&SIZED(FoemanChunkDesc, .vertex_count = 0), &live.FoemanChunk));
    OK(foeman_file_watch_create(&path, 1, &live.FoemanFileWatch));
    calls_from_a_callback_are_refused();
    void *destroyed = live.FoemanWorld;
    new_world();

    EACH(function) {
        if (takes(function, "FoemanWorld *") || takes(function, "FoemanAssets *") || takes(function, "FoemanLevel *") ||
            takes(function, "FoemanFileWatch *") || takes(function, "FoemanChunk *") || takes(function, "FoemanCall *") ||
            (takes(function, "FoemanRegistry *") && !takes(function, "**"))) {
            void *wrong_kind = takes(function, "FoemanLevel *") ? (void *)live.FoemanAssets : (void *)live.FoemanLevel;
            void *stale[] = {destroyed, wrong_kind, &given};
            expect(function, (Given){1, 1, 0, NULL}, destroys(function) ? FOEMAN_STATUS_OK : FOEMAN_STATUS_NULL_POINTER);
            for (size_t i = 0; i < COUNT(stale); i++) expect(function, (Given){1, 1, -1, stale[i]}, FOEMAN_STATUS_STALE_HANDLE);
        }
        if (!destroys(function)) attempt_bad_values(function, tick_and_renew);
    }
    EACH(function) {
        if (destroys(function)) {
            expect(function, SOUND, FOEMAN_STATUS_OK);
            expect(function, SOUND, FOEMAN_STATUS_STALE_HANDLE);
        }
    }
}
