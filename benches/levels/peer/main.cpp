// Reads an agent and triangles, then answers one line for each request. Times are in seconds.
//   bake CELL_SIZE CELL_HEIGHT TILE_CELLS PARTITION   the processor time, and the area of ground
//   cache CELL_SIZE CELL_HEIGHT TILE_CELLS            the area of ground
//   path FROM TO                                      the corners, on the mesh that was made last
//   carve CENTRE HALF_SIZE FROM TO                    the time to add a box and find a path, and its corners
#include "cache.h"
#include "paths.h"

#include <chrono>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <optional>

template <typename T> static T next() {
    T value;
    require(bool(std::cin >> value), "reading a request");
    return value;
}

static Point nextPoint() { return {next<float>(), next<float>(), next<float>()}; }

int main() try {
    std::ios::sync_with_stdio(false);
    std::cout << std::setprecision(9);
    const Agent agent{next<float>(), next<float>(), next<float>(), next<float>()};
    std::vector<Point> soup(next<size_t>());
    std::generate(soup.begin(), soup.end(), nextPoint);

    Owned<dtNavMesh> mesh(nullptr, dtFreeNavMesh);
    std::optional<Cache> cache;
    std::optional<Paths> paths;
    auto nextTiling = [&] { return Tiling{soup, agent, next<float>(), next<float>(), next<int>()}; };
    auto printCorners = [&](int count) {
        for (int at = 0; at < count; at++)
            for (float number : paths->corners[at]) std::cout << ' ' << number;
    };
    for (std::string request; std::cin >> request; std::cout << std::endl) {
        if (request == "bake") {
            const std::clock_t start = std::clock();
            const Tiling tiling = nextTiling();
            const std::vector<TileData> tiles = bake(tiling, Partition(next<int>()));
            const double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
            cache.reset();
            mesh = join(tiling, tiles);
            paths.emplace(mesh.get(), 65535);
            std::cout << seconds << ' ' << groundArea(*mesh);
        } else if (request == "cache") {
            cache.emplace(nextTiling(), mesh);
            paths.emplace(mesh.get(), 2048);
            std::cout << groundArea(*mesh);
        } else if (request == "path") {
            const Point from = nextPoint(), to = nextPoint();
            printCorners(paths.value().find(from, to));
        } else {
            const Point centre = nextPoint(), half = nextPoint(), from = nextPoint(), to = nextPoint();
            const auto start = std::chrono::steady_clock::now();
            const dtObstacleRef obstacle = cache.value().add(mesh.get(), centre, half);
            const int count = paths->find(from, to);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            cache->remove(mesh.get(), obstacle);
            std::cout << taken.count();
            printCorners(count);
        }
    }
} catch (const std::exception& error) {
    std::cerr << "peer: " << error.what() << '\n';
    return 1;
}
