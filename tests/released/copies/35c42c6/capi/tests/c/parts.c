// One part of each kind, in a world that is Z-up in centimetres.

#include "support.h"

static int endings[3];

static FoemanNodeStatus drum(const FoemanCall *call) {
    int64_t *beats = call->state;
    CHECK(call->user == endings);
    OK(foeman_call_hold_tag(call, "drumming"));
    OK(foeman_call_set_output(call, 1, VALUE(INT, .integer = ++*beats)));
    CHECK(foeman_call_set_output(call, 0, VALUE(INT, .integer = 0)) == FOEMAN_STATUS_BAD_ARGUMENT);
    OK(foeman_call_wake_after(call, 0.2));
    return *beats < call->arguments[0].integer ? FOEMAN_NODE_STATUS_WAITING : FOEMAN_NODE_STATUS_SUCCESS;
}

static void end_drum(const FoemanCall *call, FoemanEnding ending) {
    ((int *)call->user)[ending]++;
}

static FoemanNodeStatus start_walk(const FoemanCall *call) {
    FoemanNodeStatus status;
    OK(foeman_call_start_move(call, (FoemanPlace){.point = call->arguments[0].point}, 10, &status));
    return status;
}

static FoemanNodeStatus resume_walk(const FoemanCall *call) {
    FoemanNodeStatus status;
    OK(foeman_call_command_status(call, &status));
    return status;
}

static void pulse(const FoemanCall *call) {
    OK(foeman_call_set_output(call, 0, VALUE(INT, .integer = call->arguments[0].integer + 1)));
}

static bool is_odd(const FoemanCall *call) {
    FAILS(foeman_call_hold_tag(call, "odd"), REFUSED, "only a task or a service");
    return call->arguments[0].integer % 2 == 1;
}

static void half(const FoemanCall *call, FoemanValue *result) {
    *result = *VALUE(FLOAT, .number = (float)call->arguments[0].integer / 2);
}

static size_t row(const FoemanCall *call, const FoemanPlace *centre, FoemanPlace *items, size_t room) {
    size_t count = 0;
    for (; count < room && count < (size_t)call->arguments[0].integer; count++) {
        items[count].point = AT(centre->point.x, centre->point.y + 100.0f * (float)count, centre->point.z);
    }
    return count;
}

static void along(const FoemanCall *call, const FoemanPlace *items, size_t count, float *values) {
    for (size_t i = 0; i < count; i++) values[i] = call->arguments[0].number * items[i].point.y / 100;
}

static bool allowed(const FoemanCall *call) {
    return call->arguments[0].boolean;
}

static float liking(const FoemanCall *call) {
    return call->arguments[0].number;
}

static FoemanActorId farthest(const FoemanCall *call, const FoemanCandidate *const *candidates, size_t count) {
    const FoemanCandidate *best = candidates[0];
    const FoemanActorInfo *info;
    for (size_t i = 1; i < count; i++) best = candidates[i]->distance > best->distance ? candidates[i] : best;
    OK(foeman_call_actor(call, best->target, &info));
    CHECK(fabsf(info->position.x - best->distance) < 1);
    return best->target;
}

#define PART(NAME, KIND, USAGE)                                                                    \
    &SIZED(FoemanPartDesc, .name = "game." NAME, .parameter_count = 1,                             \
           .parameters = &(FoemanParameter){"value", FOEMAN_VALUE_KIND_##KIND, FOEMAN_USAGE_##USAGE})

static FoemanRegistry *parts(void) {
    FoemanRegistry *registry;
    FoemanParameter both[] = {{"times", FOEMAN_VALUE_KIND_INT, FOEMAN_USAGE_REQUIRED}, {"into", FOEMAN_VALUE_KIND_INT, FOEMAN_USAGE_OUTPUT}};
    FoemanPartDesc desc = SIZED(FoemanPartDesc, .name = "game.drum", .parameters = both, .parameter_count = 2, .user = endings);
    OK(foeman_registry_create(&registry));
    OK(foeman_registry_add_task(registry, &desc, drum, NULL, end_drum));
    FAILS(foeman_registry_add_task(registry, &desc, drum, NULL, NULL), BAD_ARGUMENT, "game.drum");
    OK(foeman_registry_add_task(registry, PART("walk", POINT, REQUIRED), start_walk, resume_walk, NULL));
    OK(foeman_registry_add_service(registry, PART("pulse", INT, OUTPUT), pulse));
    OK(foeman_registry_add_condition(registry, PART("is_odd", INT, REQUIRED), is_odd));
    OK(foeman_registry_add_function(registry, PART("half", INT, REQUIRED), FOEMAN_VALUE_KIND_FLOAT, half));
    OK(foeman_registry_add_generator(registry, PART("row", INT, REQUIRED), 16, row));
    OK(foeman_registry_add_test(registry, PART("along", FLOAT, REQUIRED), false, along));
    OK(foeman_registry_add_gate(registry, PART("allowed", BOOL, REQUIRED), allowed));
    OK(foeman_registry_add_scorer(registry, PART("liking", FLOAT, REQUIRED), liking));
    OK(foeman_registry_add_selector(registry, PART("farthest", FLOAT, OPTIONAL), farthest));
    return registry;
}

static void files_are_checked_against_the_parameters(const FoemanRegistry *registry) {
    FoemanAssets *assets;
    const char *json;
    FAILS(load_text("version: 1\ntree: t\nroot: game.drum", registry, &assets), BAD_DATA, "`times` is missing");
    FAILS(load_text("version: 1\ntree: t\nroot: { game.drum: { times: 1, onto: x } }", registry, &assets), BAD_DATA, "3:32");
    FAILS(load_text("version: 1\ntree: t\nroot: { game.drum: true }", registry, &assets), BAD_DATA, "3:20");
    OK(foeman_registry_declarations(registry, &json));
    OK(load_text(json, NULL, &assets));
    OK(foeman_assets_destroy(assets));
    CHECK(strstr(json, "game.drum") && strstr(json, "times"));
}

int main(void) {
    FoemanRegistry *registry = parts();
    files_are_checked_against_the_parameters(registry);
    FoemanWorld *world = create(load("parts.yaml", registry), (FoemanWorldDesc){.frame = {FOEMAN_AXES_Z_UP_LEFT_HANDED, 100}, .steering = true});
    OK(foeman_registry_destroy(registry));
    OK(foeman_world_register_target(world, add(world, NULL, AT(500, 0, 0)), false));
    FoemanActorId distant = add(world, NULL, AT(900, 0, 0));
    OK(foeman_world_register_target(world, distant, false));
    FoemanActorId shaman = add(world, "shaman", AT(0, 0, 0));

    // A task's state is saved with the world.
    FoemanBytes save;
    play(world, shaman, 7);
    CHECK(key(world, shaman, "beats").integer == 2 && is(actor(world, shaman)->tags[0], "drumming"));
    OK(foeman_world_save(world, &save));
    OK(foeman_world_restore(world, save.data, save.length, NULL));
    play(world, shaman, 4);
    CHECK(endings[FOEMAN_ENDING_SUCCEEDED] == 1 && key(world, shaman, "sum").number == 1.5f);

    CHECK(play(world, shaman, 80) == 1);
    CHECK(is_near(key(world, shaman, "spot").point, AT(0, 300, 0), 0.1f));
    CHECK(is_near(actor(world, shaman)->position, AT(0, 300, 0), 12));
    CHECK(key(world, shaman, "pulses").integer >= 8);
    const FoemanEvent *cast = drain_for(world, "action_started");
    CHECK(is(field(cast, "action").text, "hex") && field(cast, "target").actor == distant);
    OK(foeman_world_kill(world, shaman));
    CHECK(endings[FOEMAN_ENDING_ABORTED] == 1 && endings[FOEMAN_ENDING_FAILED] == 0);
    OK(foeman_world_destroy(world));
}
