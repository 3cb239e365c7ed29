// Foeman's pool, the game's job system and neither give the same events.

#include "support.h"
#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    FoemanWorld *world;
    pthread_t thread;
    atomic_int rolls, rolls_elsewhere;
    int batches, lines, phases, ticks_ended;
} Game;

static const char *DICE = "version: 1\narchetype: gambler\ntree: roll\n---\n"
                          "version: 1\ntree: roll\nblackboard: { luck: float }\nroot: [game.roll: luck, log: rolled]";

static FoemanNodeStatus roll(const FoemanCall *call) {
    Game *game = call->world_user;
    float luck;
    game->rolls++;
    game->rolls_elsewhere += !pthread_equal(pthread_self(), game->thread);
    FAILS(foeman_world_kill(game->world, call->agent), BUSY, "callback");
    OK(foeman_call_random(call, &luck));
    OK(foeman_call_set_output(call, 0, VALUE(FLOAT, .number = luck)));
    return FOEMAN_NODE_STATUS_SUCCESS;
}

static void logger(void *user, FoemanLogLevel level, const char *text) {
    Game *game = user;
    CHECK(pthread_equal(pthread_self(), game->thread) && level == FOEMAN_LOG_LEVEL_INFO && strstr(text, "rolled"));
    game->lines++;
}

static void phase_hook(void *user, const char *phase) {
    Game *game = user;
    CHECK(pthread_equal(pthread_self(), game->thread) && !is(phase, "other"));
    game->phases += is(phase, "think");
    game->ticks_ended += !phase;
}

typedef struct {
    FoemanJobFn job;
    void *data;
} Job;

static void *work(void *job) {
    ((Job *)job)->job(((Job *)job)->data);
    return NULL;
}

static void a_thread_for_each(void *user, uint32_t count, FoemanJobFn job, void *data) {
    Game *game = user;
    Job shared = {job, data};
    pthread_t threads[4];
    CHECK(pthread_equal(pthread_self(), game->thread) && count <= COUNT(threads));
    game->batches++;
    for (uint32_t i = 0; i < count; i++) CHECK(pthread_create(&threads[i], NULL, work, &shared) == 0);
    for (uint32_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static void a_full_queue(void *user, uint32_t count, FoemanJobFn job, void *data) {
    (void)count, (void)job, (void)data;
    ((Game *)user)->batches++;
}

static uint64_t gamble(Game *game, uint32_t threads, FoemanParallelForFn parallel_for) {
    enum { AGENTS = 400, TICKS = 3 };
    FoemanRegistry *registry;
    FoemanAssets *assets;
    FoemanParameter into = {"into", FOEMAN_VALUE_KIND_FLOAT, FOEMAN_USAGE_OUTPUT};
    OK(foeman_registry_create(&registry));
    OK(foeman_registry_add_task(registry, &SIZED(FoemanPartDesc, .name = "game.roll", .parameters = &into, .parameter_count = 1), roll, NULL, NULL));
    OK(load_text(DICE, registry, &assets));
    OK(foeman_registry_destroy(registry));
    game->thread = pthread_self();
    game->world = create(assets, (FoemanWorldDesc){
        .threads = threads,
        .jobs = parallel_for ? &SIZED(FoemanJobSystem, .user = game, .parallel_for = parallel_for) : NULL,
        .user = game,
        .logger = logger,
        .phase_hook = phase_hook,
    });
    for (int i = 0; i < AGENTS; i++) add(game->world, "gambler", AT(i, 0, 0));
    for (int i = 0; i < TICKS; i++) OK(foeman_world_tick(game->world, 0.1));
    uint64_t events = digest(game->world);
    CHECK(game->rolls == AGENTS * TICKS && game->lines == game->rolls && game->phases == TICKS && game->ticks_ended == TICKS);
    OK(foeman_world_destroy(game->world));
    return events;
}

static void *gamble_alone(void *events) {
    CHECK(is(foeman_last_error(), ""));
    *(uint64_t *)events = gamble(&(Game){0}, 1, NULL);
    return NULL;
}

int main(void) {
    Game alone = {0}, pooled = {0}, hosted = {0}, refused = {0};
    uint64_t events = gamble(&alone, 0, NULL), beside;
    CHECK(alone.rolls_elsewhere == 0);
    CHECK(gamble(&hosted, 4, a_thread_for_each) == events && hosted.batches > 0 && hosted.rolls_elsewhere > 0);
    CHECK(gamble(&refused, 4, a_full_queue) == events && refused.batches > 0 && refused.rolls_elsewhere == 0);

    pthread_t other;
    CHECK(pthread_create(&other, NULL, gamble_alone, &beside) == 0);
    CHECK(gamble(&pooled, 3, NULL) == events);
    pthread_join(other, NULL);
    CHECK(beside == events);
}
