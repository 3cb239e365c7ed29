// Reads a level and places in fours (the querier and three others), then answers one line for each request:
//   time|show vantage|cover|ring PICK_BEST PATH_PER_POINT RAYS_FIRST GATHER_ONCE PACKET FIRST END
// `time` gives this thread's processor nanoseconds for those queries, and `show` what they picked.
#include "queries.h"

#include <ctime>
#include <iomanip>
#include <string>

static long long nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main() try {
    std::ios::sync_with_stdio(false);
    std::cout << std::setprecision(9);
    const dtNavMesh* mesh = readNavMesh();
    Queries queries(mesh, readScene());
    const std::vector<Point> places = readPoints();
    for (std::string request; std::cin >> request;) {
        const std::string name = next<std::string>();
        const bool isCover = name == "cover", isRing = name == "ring";
        const Plan plan{next<bool>(), next<bool>(), next<bool>(), next<bool>(), next<int>()};
        const size_t first = next<size_t>(), end = next<size_t>();
        const bool show = request == "show";
        const long long start = nanoseconds();
        for (size_t at = first; at < end; at++) {
            const Point &self = places.at(4 * at), *others = &self + 1;
            if (isCover) queries.cover(plan, self, others);
            else if (isRing) queries.ring(plan, self, *others);
            else queries.vantage(plan, self, *others);
            if (!show) continue;
            for (const Item& item : queries.items)
                std::cout << item.at[0] << ' ' << item.at[1] << ' ' << item.at[2] << ' ' << item.score << ' ';
        }
        if (!show) std::cout << nanoseconds() - start;
        std::cout << std::endl;
    }
} catch (const std::exception& error) {
    std::cerr << "peer: " << error.what() << '\n';
    return 1;
}
