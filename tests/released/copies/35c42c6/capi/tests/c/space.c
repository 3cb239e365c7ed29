// A game's own navmesh, physics and triangles, Z-up in centimetres.

#include "support.h"

// The floor is 50 cm up. A wall runs along x = 400, up to y = 300.
static const float FLOOR = 50, WALL = 400, WALL_END = 300;

typedef enum { SOUND, WINDING, NOT_A_NUMBER, ENDLESS, NO_STATUS } Answers;

static bool crosses_wall(FoemanVec3 a, FoemanVec3 b) {
    return (a.x < WALL) != (b.x < WALL) && a.y + (b.y - a.y) * (WALL - a.x) / (b.x - a.x) < WALL_END;
}

static void blocked(void *user, const FoemanRay *rays, size_t count, const FoemanRayFilter *filter, bool *out) {
    (void)user, (void)filter;
    for (size_t i = 0; i < count; i++) {
        CHECK(rays[i].from.z > FLOOR && rays[i].from.z < FLOOR + 200);
        out[i] = crosses_wall(rays[i].from, rays[i].to);
    }
}

static void project(void *user, const FoemanNavFilter *filter, const FoemanProjection *limits, const FoemanVec3 *points,
                    size_t count, FoemanNavPoint *grounds, bool *found) {
    (void)user, (void)filter;
    for (size_t i = 0; i < count; i++) {
        grounds[i] = (FoemanNavPoint){{points[i].x, points[i].y, FLOOR}, 77};
        found[i] = points[i].z - FLOOR <= limits->down && FLOOR - points[i].z <= limits->up;
    }
}

static FoemanPathStatus find_path(void *user, const FoemanNavFilter *filter, const FoemanPathRequest *request,
                                  FoemanWaypoint *corners, size_t room, size_t *count) {
    Answers answers = *(Answers *)user;
    FoemanVec3 from = request->from.position, to = request->to.position;
    CHECK(fabsf(filter->radius - 40) < 0.1f);
    *count = answers == WINDING ? 200 : answers == ENDLESS ? SIZE_MAX : crosses_wall(from, to) ? 3 : 2;
    for (size_t i = 0; i < *count && i < room; i++) {
        corners[i].position = i == 0 ? from : i + 1 == *count ? to : AT(WALL, WALL_END + 100 + (float)i, FLOOR);
    }
    if (answers == NOT_A_NUMBER) corners[1].position.x = NAN;
    return answers == NO_STATUS ? 99 : FOEMAN_PATH_STATUS_COMPLETE;
}

static bool raycast(void *user, const FoemanNavFilter *filter, const FoemanNavPoint *from, const FoemanVec3 *to,
                    FoemanNavPoint *end, FoemanVec3 *wall_normal) {
    (void)user, (void)filter;
    bool is_stopped = crosses_wall(from->position, *to);
    *end = is_stopped ? *from : (FoemanNavPoint){{to->x, to->y, FLOOR}, 77};
    *wall_normal = AT(from->position.x < WALL ? -1 : 1, 0, 0);
    return is_stopped;
}

static void an_orc_hunts_through_the_games_own_space(FoemanRaycastFn own_raycast) {
    Answers answers = SOUND;
    FoemanWorld *world = create(load("orc.yaml", NULL), (FoemanWorldDesc){
        .frame = {FOEMAN_AXES_Z_UP_LEFT_HANDED, 100},
        .steering = true,
        .collision = &SIZED(FoemanCollision, .blocked = blocked),
        .navigation = &SIZED(FoemanNavigation, .user = &answers, .project = project, .find_path = find_path, .raycast = own_raycast),
    });
    FoemanVec3 start = {0, 0, FLOOR}, goal = {800, 0, FLOOR};
    FoemanActorId orc = add(world, "orc", start);
    OK(foeman_world_register_target(world, add(world, NULL, goal), true));
    play(world, orc, 10);
    CHECK(!drain_for(world, "sensed") && actor(world, orc)->position.y > 50);
    CHECK(play(world, orc, 90) > 0);
    CHECK(is_near(field(drain_for(world, "sensed"), "position").point, goal, 0.1f));

    const FoemanPath *path;
    answers = WINDING;
    OK(foeman_world_find_path(world, orc, start, goal, &path));
    CHECK(path->status == FOEMAN_PATH_STATUS_COMPLETE && path->corner_count == 200);
    for (answers = NOT_A_NUMBER; answers <= NO_STATUS; answers++) {
        OK(foeman_world_find_path(world, orc, start, goal, &path));
        CHECK(path->status == FOEMAN_PATH_STATUS_UNREACHABLE && path->corner_count == 0);
    }
    OK(foeman_world_destroy(world));
}

static void overlaps(void *user, const FoemanShape *shape, const FoemanVec3 *centres, size_t count, const FoemanRayFilter *filter, bool *out) {
    (void)user, (void)filter;
    CHECK(shape->kind == FOEMAN_SHAPE_KIND_SPHERE && shape->radius == 50);
    for (size_t i = 0; i < count; i++) out[i] = fabsf(centres[i].x - WALL) < shape->radius;
}

// The way to the west is the shortest but for that to the east, where the wall is.
static void path_lengths(void *user, const FoemanNavFilter *filter, const FoemanPathFan *fan, const FoemanNavPoint *points,
                         size_t count, float *lengths) {
    (void)filter;
    CHECK(fan->place.polygon == 77 && !fan->is_towards_place);
    *(size_t *)user += count;
    for (size_t i = 0; i < count; i++) lengths[i] = points[i].position.x > 300 ? 400 : points[i].position.x < -300 ? 500 : 900;
}

static void a_query_asks_the_game_in_batches(void) {
    FoemanAssets *assets;
    size_t measured = 0, count;
    OK(load_text("version: 1\nquery: near\ngenerate: { circle: { around: self, radius: 4, points: 4 } }\npick: all\ntests:\n"
                 "- { overlap: { shape: { sphere: { radius: 0.5 } } }, keep: false }\n"
                 "- { path_length: { from: self }, keep: { max: 6 } }", NULL, &assets));
    FoemanWorld *world = create(assets, (FoemanWorldDesc){
        .frame = {FOEMAN_AXES_Z_UP_LEFT_HANDED, 100},
        .collision = &SIZED(FoemanCollision, .blocked = blocked, .overlaps = overlaps),
        .navigation = &SIZED(FoemanNavigation, .user = &measured, .project = project, .find_path = find_path, .path_lengths = path_lengths),
    });
    const FoemanItem *const *items;
    OK(foeman_world_run_query(world, &SIZED(FoemanQueryDesc, .name = "near", .querier.point = {0, 0, FLOOR}), &items, &count));
    CHECK(measured >= 3 && count == 1 && is_near(items[0]->position, AT(-400, 0, FLOOR), 0.1f));
    OK(foeman_world_destroy(world));
}

static void a_floor_bakes_in_each_frame(FoemanAxes axes) {
    bool z_up = axes >= FOEMAN_AXES_Z_UP_RIGHT_HANDED;
    FoemanVec3 y_up_floor[] = {{0, 0, 0}, {0, 0, 900}, {900, 0, 0}}, z_up_floor[] = {{0, 0, 0}, {900, 0, 0}, {0, 900, 0}};
    FoemanFrame frame = {axes, 100};
    FoemanLevel *level;
    FoemanMeshDesc mesh = SIZED(FoemanMeshDesc, .frame = frame, .vertices = z_up ? z_up_floor : y_up_floor, .vertex_count = 3,
                                .indices = (uint32_t[]){0, 1, 3}, .index_count = 3);
    CHECK(foeman_level_bake(&mesh, &level) == FOEMAN_STATUS_BAD_DATA);
    mesh.indices = (uint32_t[]){0, 1, 2};
    OK(foeman_level_bake(&mesh, &level));
    FoemanWorld *world = create(load("orc.yaml", NULL), (FoemanWorldDesc){.frame = frame, .level = level});
    FoemanVec3 ground;
    OK(foeman_world_project(world, FOEMAN_NOBODY, z_up ? AT(250, 250, 150) : AT(250, 150, 250), &ground));
    CHECK(is_near(ground, z_up ? AT(250, 250, 0) : AT(250, 0, 250), 25));
    OK(foeman_level_destroy(level));
    OK(foeman_world_destroy(world));
}

int main(void) {
    an_orc_hunts_through_the_games_own_space(raycast);
    an_orc_hunts_through_the_games_own_space(NULL);
    a_query_asks_the_game_in_batches();
    for (FoemanAxes axes = 0; axes <= FOEMAN_AXES_Z_UP_LEFT_HANDED; axes++) a_floor_bakes_in_each_frame(axes);
}
