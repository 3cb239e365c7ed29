// The steps that the queries are made of, written by hand on Detour and Embree. Nothing allocates once it is warm.
#pragma once

#include "level.h"

#include <DetourNavMeshQuery.h>

#include <cmath>

// The driver tries every sensible plan on each level and keeps the quickest.
struct Plan {
    bool pickBest;
    bool pathPerPoint;
    bool raysFirst;
    bool gatherOnce;  // one search for the polygons of all the points
    int packet;       // 1, 8 or 16 rays
};

struct Item {
    Point at;
    dtPolyRef polygon;
    float score;
    bool isKept;
};

class Steps {
public:
    std::vector<Item> items;

    Steps(const dtNavMesh* mesh, RTCScene scene) : scene(scene), mesh(mesh) {
        query.init(mesh, maxPolygons);
        filter.setAreaCost(1, mudCost);
#if RTC_VERSION_MAJOR >= 4
        rtcInitOccludedArguments(&context);
        context.flags = RTC_RAY_QUERY_FLAG_COHERENT;
#else
        rtcInitIntersectContext(&context);
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
#endif
    }

protected:
    static constexpr int maxPolygons = 2048;
    static constexpr float eyeHeight = 1.6f, mudCost = 3;

    static constexpr auto isBetter = [](const Item& a, const Item& b) { return a.score > b.score; };

    RTCScene scene;
    // Whether rays keep the items that are seen or the others, and how far above eye height they end.
    bool wantsSight = true;
    float rise = 0;

    void dropRejected() {
        items.erase(std::remove_if(items.begin(), items.end(), [](const Item& item) { return !item.isKept; }),
                    items.end());
    }

    void pick(const Plan& plan) {
        if (!plan.pickBest) return std::sort(items.begin(), items.end(), isBetter);
        if (items.empty()) return;
        items[0] = *std::min_element(items.begin(), items.end(), isBetter);
        items.resize(1);
    }

    // Visits each polygon in a box, with its tile.
    template <typename Visit> void forEachPolygon(const Point& centre, const Point& reach, Visit visit) {
        int count = 0;
        query.queryPolygons(centre.data(), reach.data(), &filter, corridor, &count, maxPolygons);
        for (int at = 0; at < count; at++) {
            const dtMeshTile* tile;
            const dtPoly* polygon;
            mesh->getTileAndPolyByRefUnsafe(corridor[at], &tile, &polygon);
            visit(corridor[at], *tile, *polygon);
        }
    }

    void dropOnto(Item& item) {
        const Point point = item.at;
        query.closestPointOnPoly(item.polygon, point.data(), item.at.data(), nullptr);
    }

    // Puts items that lie level with `centre`, and within `radius` of it along each axis, on the ground.
    void project(const Plan& plan, const Point& centre, float radius) {
        const float reach[3] = {0.5f, 4, 0.5f};
        points.clear();
        for (const Item& item : items) points.push_back(item.at);
        if (plan.gatherOnce) projectTogether(centre, {radius + reach[0], reach[1], radius + reach[2]});
        for (size_t at = 0; at < items.size(); at++) {
            Item& item = items[at];
            if (!plan.gatherOnce) query.findNearestPoly(points[at].data(), reach, &filter, &item.polygon, item.at.data());
            item.isKept = item.polygon && dtVdist2DSqr(points[at].data(), item.at.data()) <= 0.25f &&
                          std::abs(item.at[1] - centre[1]) <= 4;
        }
        dropRejected();
    }

    // Keeps the items that a path of at most `limit` leads to, and scores them by what is left of it.
    void keepNear(const Plan& plan, const Point& self, float limit, bool byCost) {
        const float reach[3] = {0.5f, 2, 0.5f};
        dtPolyRef start = 0, corridorEnd = 0;
        Point from;
        int length = 0;
        query.findNearestPoly(self.data(), reach, &filter, &start, from.data());
        if (!start || items.empty()) return items.clear();
        if (!plan.pathPerPoint)
            query.findPolysAroundCircle(start, from.data(), limit, &filter, corridor, nullptr, nullptr, &length,
                                        maxPolygons);
        for (Item& item : items) {
            if (plan.pathPerPoint) {
                query.findPath(start, item.polygon, from.data(), item.at.data(), &filter, corridor, &length, maxPolygons);
            } else if (item.polygon != corridorEnd) {
                corridorEnd = item.polygon;
                if (dtStatusFailed(query.getPathFromDijkstraSearch(item.polygon, corridor, &length, maxPolygons)))
                    length = 0;
            }
            item.isKept = length > 0 && corridor[length - 1] == item.polygon;
            if (!item.isKept) continue;
            const float metres = measure(from, item.at, length, byCost);
            item.isKept = metres <= limit;
            item.score = 1 - metres / limit;
        }
        dropRejected();
    }

    // Keeps the items that pass the rays from each eye. With `stopAtFirst` it goes best first.
    void keepByRays(int packet, const Point* eyes, int eyeCount, bool stopAtFirst) {
        for (size_t first = 0; first < items.size(); first += packet) {
            const int count = std::min<size_t>(packet, items.size() - first);
            Item* batch = &items[first];
            // The first packet often settles it, so the rest is sorted only when it does not.
            if (stopAtFirst && first == 0) std::partial_sort(batch, batch + count, batch + items.size(), isBetter);
            if (stopAtFirst && first == size_t(packet)) std::sort(items.begin() + first, items.end(), isBetter);
            int left = count;
            for (int eye = 0; eye < eyeCount && left > 0; eye++) {
                if (packet == 1) castOne(*batch, eyes[eye]);
                if (packet == 8) castPacket<RTCRay8, 8>(rtcOccluded8, batch, left, eyes[eye]);
                if (packet == 16) castPacket<RTCRay16, 16>(rtcOccluded16, batch, left, eyes[eye]);
                left = std::partition(batch, batch + left, [](const Item& item) { return item.isKept; }) - batch;
            }
            if (stopAtFirst && left > 0) items.resize(first + count);
        }
        dropRejected();
    }

private:
    const dtNavMesh* mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
#if RTC_VERSION_MAJOR >= 4
    RTCOccludedArguments context;
#else
    RTCIntersectContext context;
#endif
    dtPolyRef corridor[maxPolygons];
    std::vector<Point> points;
    std::vector<std::array<Point, 2>> boxes;

    // Chooses as findNearestPoly does. Sixteen points at a time are tested against a polygon's box.
    void projectTogether(const Point& centre, const Point& reach) {
        boxes.clear();
        for (size_t at = 0; at < points.size(); at++) {
            if (at % 16 == 0) boxes.push_back({points[at], points[at]});
            dtVmin(boxes.back()[0].data(), points[at].data());
            dtVmax(boxes.back()[1].data(), points[at].data());
            items[at].score = INFINITY;
        }
        forEachPolygon(centre, reach, [&](dtPolyRef id, const dtMeshTile& tile, const dtPoly& polygon) {
            Point low{INFINITY, INFINITY, INFINITY}, high{-INFINITY, -INFINITY, -INFINITY};
            for (int corner = 0; corner < polygon.vertCount; corner++) {
                dtVmin(low.data(), tile.verts + 3 * polygon.verts[corner]);
                dtVmax(high.data(), tile.verts + 3 * polygon.verts[corner]);
            }
            auto meets = [&](const Point& from, const Point& to) {
                return to[0] >= low[0] - 0.5f && from[0] <= high[0] + 0.5f && to[2] >= low[2] - 0.5f &&
                       from[2] <= high[2] + 0.5f;
            };
            for (size_t box = 0; box < boxes.size(); box++) {
                if (!meets(boxes[box][0], boxes[box][1])) continue;
                for (size_t at = 16 * box; at < std::min(16 * box + 16, points.size()); at++) {
                    if (items[at].score == 0 || !meets(points[at], points[at])) continue;
                    Point ground;
                    bool isOver;
                    query.closestPointOnPoly(id, points[at].data(), ground.data(), &isOver);
                    const float drop = std::max(0.0f, std::abs(ground[1] - centre[1]) - tile.header->walkableClimb);
                    const float gap = isOver ? drop * drop : dtVdistSqr(points[at].data(), ground.data());
                    if (gap < items[at].score) items[at] = {ground, id, gap, true};
                }
            }
        });
    }

    // The length or the cost of the straight path through the corridor.
    float measure(const Point& from, const Point& to, int length, bool byCost) {
        constexpr int most = 64;
        float corners[most * 3], sum = 0;
        dtPolyRef entered[most];
        int count = 0;
        query.findStraightPath(from.data(), to.data(), corridor, length, corners, nullptr, byCost ? entered : nullptr,
                               &count, most, byCost ? DT_STRAIGHTPATH_AREA_CROSSINGS : 0);
        for (int at = 1; at < count; at++) {
            unsigned char area = 0;
            if (byCost) mesh->getPolyArea(entered[at - 1], &area);
            sum += dtVdist2D(corners + 3 * at - 3, corners + 3 * at) * (area ? mudCost : 1);
        }
        return sum;
    }

    void castOne(Item& item, const Point& eye) {
        RTCRay ray{eye[0], eye[1] + eyeHeight, eye[2], 0, item.at[0] - eye[0], item.at[1] - eye[1] + rise,
                   item.at[2] - eye[2], 0, 1, ~0u, 0, 0};
#if RTC_VERSION_MAJOR >= 4
        rtcOccluded1(scene, &ray, &context);
#else
        rtcOccluded1(scene, &context, &ray);
#endif
        item.isKept = (ray.tfar >= 0) == wantsSight;
    }

    template <typename Rays, int width, typename Cast>
    void castPacket(Cast cast, Item* batch, int count, const Point& eye) {
        alignas(64) int valid[width] = {};
        Rays rays{};
        for (int lane = 0; lane < count; lane++) {
            valid[lane] = -1;
            rays.org_x[lane] = eye[0], rays.org_y[lane] = eye[1] + eyeHeight, rays.org_z[lane] = eye[2];
            rays.dir_x[lane] = batch[lane].at[0] - eye[0];
            rays.dir_y[lane] = batch[lane].at[1] - eye[1] + rise;
            rays.dir_z[lane] = batch[lane].at[2] - eye[2];
            rays.tfar[lane] = 1;
            rays.mask[lane] = ~0u;
        }
#if RTC_VERSION_MAJOR >= 4
        cast(valid, scene, &rays, &context);
#else
        cast(valid, scene, &context, &rays);
#endif
        for (int lane = 0; lane < count; lane++) batch[lane].isKept = (rays.tfar[lane] >= 0) == wantsSight;
    }
};
