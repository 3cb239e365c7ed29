// What a game does with one enemy, from loading it to a bug report.

#include "support.h"

typedef struct {
    FoemanWorld *world;
    FoemanActorId orc, player;
} Yard;

// A wall stands between the two.
static Yard yard(void) {
    const char *rows[] = {"....#....", "....#....", "....#....", ".........", "........."};
    FoemanLevel *level, *copy;
    FoemanBytes baked;
    OK(foeman_level_from_tiles(rows, COUNT(rows), &level));
    OK(foeman_level_to_baked(level, &baked));
    OK(foeman_level_from_baked(baked.data, baked.length, &copy));
    FoemanWorld *world = create(load("orc.yaml", NULL), (FoemanWorldDesc){.level = copy, .steering = true});
    OK(foeman_level_destroy(level));
    OK(foeman_level_destroy(copy));
    FoemanActorId orc = add(world, "orc", AT(1, 0, 1)), player = add(world, NULL, AT(8, 0, 1));
    OK(foeman_world_register_target(world, player, true));
    return (Yard){world, orc, player};
}

static void an_orc_runs_round_the_wall_and_attacks(Yard y) {
    const FoemanCommand *const *commands, *move = NULL;
    size_t count;
    OK(foeman_world_tick(y.world, 0.05));
    OK(foeman_world_drain_commands(y.world, &commands, &count));
    for (size_t i = 0; i < count; i++) move = commands[i]->kind == FOEMAN_COMMAND_KIND_MOVE ? commands[i] : move;
    CHECK(move && move->agent == y.orc && move->path_length == 4 && move->path[1].position.z >= 3);
    CHECK(play(y.world, y.orc, 100) >= 2);
    CHECK(is_near(actor(y.world, y.orc)->position, AT(8, 0, 1), 1.6f));
    const FoemanEvent *started = drain_for(y.world, "ability_started");
    CHECK(is(field(started, "ability").text, "swing") && field(started, "target").actor == y.player);
    FAILS(foeman_event_field(started, "colour", &(FoemanValue){0}), UNKNOWN_NAME, "`colour`");

    bool was_heard = true;
    OK(foeman_world_answer(y.world, (FoemanCommandHandle){y.orc, 1}, FOEMAN_ANSWER_FAILED, NULL, &was_heard));
    CHECK(!was_heard);
    OK(foeman_world_despawn(y.world, y.orc));
    CHECK(add(y.world, "orc", AT(1, 0, 1)) != y.orc);
    CHECK(foeman_world_kill(y.world, y.orc) == FOEMAN_STATUS_STALE_HANDLE);
}

static void keys_and_events_reach_a_tree(Yard y) {
    FoemanVec3 beat[] = {{1, 0, 1}, {2, 0, 4}};
    OK(foeman_world_set_key(y.world, y.orc, "beat", VALUE(ROUTE, .points = beat, .count = 2, .is_back_and_forth = true)));
    FoemanValue route = key(y.world, y.orc, "beat");
    CHECK(route.count == 2 && route.points[1].z == 4 && route.is_back_and_forth);
    FAILS(foeman_world_set_key(y.world, y.orc, "beet", &route), UNKNOWN_NAME, "beet");
    FAILS(foeman_world_set_key(y.world, y.orc, "gift", &route), BAD_ARGUMENT, "gift");
    FAILS(foeman_world_set_key(y.world, y.orc, "\xff", &route), BAD_ARGUMENT, "UTF-8");
    OK(foeman_world_kill(y.world, y.player));
    play(y.world, y.orc, 2);
    OK(foeman_world_send(y.world, y.orc, "present", VALUE(INT, .integer = 7), NULL));
    play(y.world, y.orc, 1);
    CHECK(key(y.world, y.orc, "gift").integer == 7);
}

static void a_batch_with_one_bad_item_changes_nothing(Yard y) {
    FoemanActorDesc descs[] = {SIZED(FoemanActorDesc, .name = "a", .archetype = "orc"),
                               SIZED(FoemanActorDesc, .name = "b", .archetype = "ork")};
    FoemanActorId ids[2];
    const FoemanActorId *all;
    size_t count;
    FAILS(foeman_world_add_actors(y.world, descs, 2, ids), UNKNOWN_NAME, "did you mean `orc`");
    OK(foeman_world_actors(y.world, &all, &count));
    CHECK(count == 2);
    FoemanPose poses[] = {{.actor = y.orc, .position = {2, 0, 2}}, {.actor = y.player, .position = {NAN, 0, 0}}};
    CHECK(foeman_world_set_poses(y.world, poses, 2) == FOEMAN_STATUS_BAD_ARGUMENT);
    CHECK(actor(y.world, y.orc)->position.x == 1);
}

static void snapshots_and_saves_give_the_same_future(Yard y) {
    FoemanBytes kept[2];
    play(y.world, y.orc, 20);
    digest(y.world);
    OK(foeman_world_snapshot(y.world, &kept[0]));
    OK(foeman_world_save(y.world, &kept[1]));
    play(y.world, y.orc, 80);
    uint64_t future = digest(y.world);
    for (size_t i = 0; i < COUNT(kept); i++) {
        OK(foeman_world_restore(y.world, kept[i].data, kept[i].length, NULL));
        CHECK(foeman_world_restore(y.world, kept[i].data, kept[i].length - 1, NULL) == FOEMAN_STATUS_BAD_DATA);
        play(y.world, y.orc, 80);
        CHECK(digest(y.world) == future);
    }
    FoemanActorId twin;
    OK(foeman_world_save_agent(y.world, y.orc, &kept[0]));
    OK(foeman_world_restore_agent(y.world, kept[0].data, kept[0].length, &twin, NULL));
    CHECK(twin != y.orc && is(view(y.world, twin)->archetype, "orc"));
}

static void a_reload_from_memory_says_what_it_cost(Yard y) {
    FoemanAssets *edited;
    const FoemanResets *resets;
    play(y.world, y.orc, 5);
    FAILS(load_text("version: 1\ntree: chase\nroot: idel", NULL, &edited), BAD_DATA, "pack/orc.yaml:3:7");
    OK(load_text("version: 1\narchetype: orc\ntree: chase\n---\nversion: 1\ntree: chase\nroot: [log: edited, idle]", NULL, &edited));
    OK(foeman_world_reload(y.world, edited, &resets));
    OK(foeman_assets_destroy(edited));
    CHECK(resets->count > 0 && resets->items[0]->agent == y.orc && resets->items[0]->text[0]);
    play(y.world, y.orc, 1);
    CHECK(is(field(drain_for(y.world, "log"), "text").text, "edited"));
}

static void an_input_log_replays_and_names_the_tick_that_differs(Yard y) {
    FoemanBytes log;
    const FoemanReplay *replay;
    OK(foeman_world_start_input_log(y.world));
    play(y.world, y.orc, 60);
    OK(foeman_world_finish_input_log(y.world, &log));
    OK(foeman_input_log_replay(log.data, log.length, NULL, NULL, &replay));
    CHECK(replay->ticks == 60 && replay->first_difference == 0);

    const char *row = ".........", *rows[] = {row, row, row, row, row};
    FoemanLevel *open;
    OK(foeman_level_from_tiles(rows, COUNT(rows), &open));
    OK(foeman_input_log_replay(log.data, log.length, NULL, &SIZED(FoemanWorldDesc, .level = open), &replay));
    CHECK(replay->first_difference == 1);
    OK(foeman_level_destroy(open));
}

static size_t lines_on(const FoemanSketch *sketch, FoemanDrawingLayer layer) {
    size_t lines = 0;
    for (size_t i = 0; i < sketch->count; i++) lines += sketch->drawings[i]->layer == layer ? sketch->drawings[i]->line_count : 0;
    return lines;
}

static void a_world_is_recorded_and_sketched(Yard y) {
    FoemanBytes early, late;
    FAILS(foeman_world_recent_recording(y.world, &early), REFUSED, "ring");
    FAILS(foeman_world_start_recording(y.world, &SIZED(FoemanRecorder, .path = "no/such/folder")), BAD_DATA, "no/such/folder");
    OK(foeman_world_start_recording(y.world, &SIZED(FoemanRecorder, .ring = 10)));
    OK(foeman_world_recent_recording(y.world, &early));
    play(y.world, y.orc, 5);
    OK(foeman_world_annotate(y.world, y.orc, "note", "here"));
    OK(foeman_world_recent_recording(y.world, &late));
    CHECK(late.length > early.length);
    OK(foeman_world_stop_recording(y.world));

    const FoemanSketch *sketch;
    OK(foeman_sketch_actor(y.world, y.orc, &sketch));
    CHECK(lines_on(sketch, FOEMAN_DRAWING_LAYER_PATH) >= 2 && lines_on(sketch, FOEMAN_DRAWING_LAYER_TARGET) == 1);
    OK(foeman_sketch_navmesh(y.world, AT(4, 0, 2), 20, &sketch));
    CHECK(lines_on(sketch, FOEMAN_DRAWING_LAYER_NAVMESH) >= 8);
}

static void a_query_runs_alone(Yard y) {
    FoemanContext danger = {"danger", &(FoemanPlace){.actor = y.player}, 1};
    FoemanQueryDesc query = SIZED(FoemanQueryDesc, .name = "flee", .querier.actor = y.orc, .contexts = &danger, .context_count = 1,
                                  .parameters = &(FoemanNumber){"range", 2}, .parameter_count = 1);
    const FoemanItem *const *items;
    const FoemanSketch *sketch;
    size_t count;
    OK(foeman_world_run_query(y.world, &query, &items, &count));
    CHECK(count == 1 && is_near(items[0]->position, AT(-1, 0, 1), 0.01f));
    OK(foeman_sketch_query(y.world, &query, &sketch));
    CHECK(lines_on(sketch, FOEMAN_DRAWING_LAYER_QUERY) >= 8);
}

static void an_obstacle_blocks_rays_while_it_is_there(Yard y) {
    FoemanRay rays[] = {{.from = {1, 1, 1}, .to = {8, 1, 1}}, {.from = {1, 1, 4}, .to = {8, 1, 4}}};
    FoemanShape crate = {.kind = FOEMAN_SHAPE_KIND_BOX, .half_size = {1, 1, 1}};
    bool blocked[2];
    uint64_t id;
    OK(foeman_world_add_obstacle(y.world, &SIZED(FoemanObstacleDesc, .shape = crate, .centre = {4, 1, 4}), &id));
    OK(foeman_world_blocked(y.world, rays, 2, FOEMAN_LAYER_OBSTACLES, blocked));
    CHECK(!blocked[0] && blocked[1]);
    OK(foeman_world_remove_obstacle(y.world, id));
    OK(foeman_world_blocked(y.world, rays, 2, UINT32_MAX, blocked));
    CHECK(blocked[0] && !blocked[1]);
}

static void a_watch_reports_a_new_file_once(const char *beside) {
    char name[1024];
    const char *path = name;
    FoemanFileWatch *watch;
    int changes = 0;
    snprintf(name, sizeof name, "%s.yaml", beside);
    OK(foeman_file_watch_create(&path, 1, &watch));
    FILE *file = fopen(path, "w");
    CHECK(file && fputs("version: 1", file) >= 0 && fclose(file) == 0);
    for (int look = 0; look < 4; look++) {
        bool has_changed;
        OK(foeman_file_watch_has_changed(watch, &has_changed));
        changes += has_changed;
    }
    CHECK(changes == 1);
    OK(foeman_file_watch_destroy(watch));
}

int main(int count, char **arguments) {
    a_watch_reports_a_new_file_once(arguments[count - 1]);
    void (*tests[])(Yard) = {
        an_orc_runs_round_the_wall_and_attacks,
        keys_and_events_reach_a_tree,
        a_batch_with_one_bad_item_changes_nothing,
        snapshots_and_saves_give_the_same_future,
        a_reload_from_memory_says_what_it_cost,
        an_input_log_replays_and_names_the_tick_that_differs,
        a_world_is_recorded_and_sketched,
        a_query_runs_alone,
        an_obstacle_blocks_rays_while_it_is_there,
    };
    CHECK(foeman_api_version() == FOEMAN_API_VERSION);
    for (size_t i = 0; i < COUNT(tests); i++) {
        Yard y = yard();
        tests[i](y);
        OK(foeman_world_destroy(y.world));
    }
}
