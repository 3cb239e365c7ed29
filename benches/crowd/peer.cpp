// Reads a navmesh, and a start and a goal for each runner. Then for each number that it reads, it plays
// that many ticks, and answers with their processor seconds and every runner's X and Z.
#include "../queries/peer/navmesh.h"

#include <DetourCrowd.h>

#include <ctime>
#include <iomanip>

static double seconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

// The crowd's own queue plans a few paths in a tick, so each runner is handed its whole corridor.
static void send(dtCrowd& crowd, dtCrowdAgent& runner, const Point& goal) {
    constexpr int most = 256;
    const dtNavMeshQuery& query = *crowd.getNavMeshQuery();
    dtPolyRef corridor[most];
    int length = 0;
    query.findNearestPoly(goal.data(), crowd.getQueryHalfExtents(), crowd.getFilter(0), &runner.targetRef,
                          runner.targetPos);
    query.findPath(runner.corridor.getFirstPoly(), runner.targetRef, runner.npos, runner.targetPos, crowd.getFilter(0),
                   corridor, &length, most - 1);
    if (length == 0 || corridor[length - 1] != runner.targetRef) throw std::runtime_error("a runner has no path");
    runner.corridor.setCorridor(runner.targetPos, corridor, length);
    runner.targetState = DT_CROWDAGENT_TARGET_VALID;
}

int main() try {
    std::ios::sync_with_stdio(false);
    dtNavMesh* mesh = readNavMesh();
    const std::vector<Point> ends = readPoints();
    const int count = ends.size() / 2;
    dtCrowdAgentParams runner{};
    runner.radius = 0.4f;
    runner.height = 1.8f;
    runner.maxSpeed = 4;
    runner.maxAcceleration = 12;
    runner.collisionQueryRange = 12 * runner.radius;
    runner.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;

    dtCrowd crowd;
    if (!crowd.init(count, runner.radius, mesh)) throw std::runtime_error("DetourCrowd refused the runners");
    // The lowest of the four qualities in Recast's demo: 11 samples.
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    for (int at = 0; at < count; at++)
        send(crowd, *crowd.getEditableAgent(crowd.addAgent(ends[2 * at].data(), &runner)), ends[2 * at + 1]);

    for (int ticks; std::cin >> ticks;) {
        const double start = seconds();
        for (int tick = 0; tick < ticks; tick++) crowd.update(1.0f / 30, nullptr);
        std::cout << std::setprecision(9) << seconds() - start;
        for (int at = 0; at < count; at++)
            std::cout << ' ' << crowd.getAgent(at)->npos[0] << ' ' << crowd.getAgent(at)->npos[2];
        std::cout << std::endl;
    }
} catch (const std::exception& error) {
    std::cerr << "peer: " << error.what() << '\n';
    return 1;
}
