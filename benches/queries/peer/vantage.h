// vantage.yaml, written by hand on Detour and Embree. Nothing allocates once it is warm.
#pragma once

#include "level.h"

#include <DetourNavMeshQuery.h>

#include <cmath>

// The driver tries every sensible plan on each level and keeps the quickest.
struct Plan {
    bool pickBest;
    bool pathPerPoint;
    bool raysFirst;
    int packet;  // 1, 8 or 16 rays
};

struct Item {
    Point at;
    dtPolyRef polygon;
    float score;
    bool isKept;
};

class Vantage {
public:
    std::vector<Item> items;

    Vantage(const dtNavMesh* mesh, RTCScene scene) : scene(scene) {
        query.init(mesh, maxPolygons);
#if RTC_VERSION_MAJOR >= 4
        rtcInitOccludedArguments(&context);
        context.flags = RTC_RAY_QUERY_FLAG_COHERENT;
#else
        rtcInitIntersectContext(&context);
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
#endif
    }

    void run(const Plan& plan, const Point& self, const Point& target) {
        generate(self);
        if (scene && plan.raysFirst) keepVisible(plan.packet, target, false);
        keepNear(plan.pathPerPoint, self);
        if (scene && !plan.raysFirst && !plan.pickBest) keepVisible(plan.packet, target, false);
        for (Item& item : items) {
            const float distance = std::min(dtVdist(item.at.data(), target.data()), 30.0f);
            item.score = (item.score + 2 * (1 - std::abs(distance - 8) / 22)) / 3;
        }
        if (!plan.pickBest) return std::sort(items.begin(), items.end(), isBetter);
        if (scene && !plan.raysFirst) keepVisible(plan.packet, target, true);
        if (items.empty()) return;
        items[0] = *std::min_element(items.begin(), items.end(), isBetter);
        items.resize(1);
    }

private:
    static constexpr int maxPolygons = 2048;
    static constexpr float maxLength = 15, eyeHeight = 1.6f;

    static constexpr auto isBetter = [](const Item& a, const Item& b) { return a.score > b.score; };

    dtNavMeshQuery query;
    dtQueryFilter filter;
    RTCScene scene;
#if RTC_VERSION_MAJOR >= 4
    RTCOccludedArguments context;
#else
    RTCIntersectContext context;
#endif
    dtPolyRef corridor[maxPolygons];
    float corners[64 * 3];

    void dropRejected() {
        items.erase(std::remove_if(items.begin(), items.end(), [](const Item& item) { return !item.isKept; }),
                    items.end());
    }

    // Four by four at a time, which makes coherent packets of rays.
    void generate(const Point& self) {
        const float reach[3] = {0.5f, 4, 0.5f};
        items.clear();
        for (int tile = 0; tile < 25; tile++) {
            for (int cell = 0; cell < 16; cell++) {
                const float point[3] = {self[0] - 9.5f + tile % 5 * 4 + cell % 4, self[1],
                                        self[2] - 9.5f + tile / 5 * 4 + cell / 4};
                Item item{};
                query.findNearestPoly(point, reach, &filter, &item.polygon, item.at.data());
                if (item.polygon && dtVdist2DSqr(point, item.at.data()) <= 0.25f && std::abs(item.at[1] - self[1]) <= 4)
                    items.push_back(item);
            }
        }
    }

    void keepNear(bool pathPerPoint, const Point& self) {
        const float reach[3] = {0.5f, 2, 0.5f};
        dtPolyRef start = 0, corridorEnd = 0;
        Point from;
        int length = 0;
        query.findNearestPoly(self.data(), reach, &filter, &start, from.data());
        if (!start || items.empty()) return items.clear();
        if (!pathPerPoint)
            query.findPolysAroundCircle(start, from.data(), maxLength, &filter, corridor, nullptr, nullptr, &length,
                                        maxPolygons);
        for (Item& item : items) {
            if (pathPerPoint) {
                query.findPath(start, item.polygon, from.data(), item.at.data(), &filter, corridor, &length, maxPolygons);
            } else if (item.polygon != corridorEnd) {
                corridorEnd = item.polygon;
                if (dtStatusFailed(query.getPathFromDijkstraSearch(item.polygon, corridor, &length, maxPolygons)))
                    length = 0;
            }
            item.isKept = length > 0 && corridor[length - 1] == item.polygon;
            if (!item.isKept) continue;
            int count = 0;
            query.findStraightPath(from.data(), item.at.data(), corridor, length, corners, nullptr, nullptr, &count, 64);
            float metres = 0;
            for (int at = 1; at < count; at++) metres += dtVdist2D(corners + 3 * at - 3, corners + 3 * at);
            item.isKept = metres <= maxLength;
            item.score = 1 - metres / maxLength;
        }
        dropRejected();
    }

    void keepVisible(int packet, const Point& target, bool stopAtFirst) {
        for (size_t first = 0; first < items.size(); first += packet) {
            const int count = std::min<size_t>(packet, items.size() - first);
            Item* batch = &items[first];
            // The first packet often settles it, so the rest is sorted only when it does not.
            if (stopAtFirst && first == 0) std::partial_sort(batch, batch + count, batch + items.size(), isBetter);
            if (stopAtFirst && first == size_t(packet)) std::sort(items.begin() + first, items.end(), isBetter);
            if (packet == 1) castOne(*batch, target);
            if (packet == 8) castPacket<RTCRay8, 8>(rtcOccluded8, batch, count, target);
            if (packet == 16) castPacket<RTCRay16, 16>(rtcOccluded16, batch, count, target);
            if (stopAtFirst && std::any_of(batch, batch + count, [](const Item& item) { return item.isKept; }))
                items.resize(first + count);
        }
        dropRejected();
    }

    void castOne(Item& item, const Point& eye) {
        RTCRay ray{eye[0], eye[1] + eyeHeight, eye[2], 0, item.at[0] - eye[0], item.at[1] - eye[1],
                   item.at[2] - eye[2], 0, 1, ~0u, 0, 0};
#if RTC_VERSION_MAJOR >= 4
        rtcOccluded1(scene, &ray, &context);
#else
        rtcOccluded1(scene, &context, &ray);
#endif
        item.isKept = ray.tfar >= 0;
    }

    template <typename Rays, int width, typename Cast>
    void castPacket(Cast cast, Item* batch, int count, const Point& eye) {
        alignas(64) int valid[width] = {};
        Rays rays{};
        for (int lane = 0; lane < count; lane++) {
            valid[lane] = -1;
            rays.org_x[lane] = eye[0], rays.org_y[lane] = eye[1] + eyeHeight, rays.org_z[lane] = eye[2];
            rays.dir_x[lane] = batch[lane].at[0] - eye[0];
            rays.dir_y[lane] = batch[lane].at[1] - eye[1];
            rays.dir_z[lane] = batch[lane].at[2] - eye[2];
            rays.tfar[lane] = 1;
            rays.mask[lane] = ~0u;
        }
#if RTC_VERSION_MAJOR >= 4
        cast(valid, scene, &rays, &context);
#else
        cast(valid, scene, &context, &rays);
#endif
        for (int lane = 0; lane < count; lane++) batch[lane].isKept = rays.tfar[lane] >= 0;
    }
};
