// vantage.yaml, cover.yaml and ring.yaml.
#pragma once

#include "steps.h"

class Queries : public Steps {
public:
    using Steps::Steps;

    void vantage(const Plan& plan, const Point& self, const Point& target) {
        items.clear();
        // Four by four at a time, which makes coherent packets of rays.
        for (int tile = 0; tile < 25; tile++)
            for (int cell = 0; cell < 16; cell++)
                add({self[0] - 9.5f + tile % 5 * 4 + cell % 4, self[1], self[2] - 9.5f + tile / 5 * 4 + cell / 4});
        project(plan, self, 9.5f);
        wantsSight = true, rise = 0;
        if (scene && plan.raysFirst) keepByRays(plan.packet, &target, 1, false);
        keepNear(plan, self, 15, false);
        for (Item& item : items) {
            const float distance = std::min(dtVdist(item.at.data(), target.data()), 30.0f);
            item.score = (item.score + 2 * (1 - std::abs(distance - 8) / 22)) / 3;
        }
        if (scene && !plan.raysFirst) keepByRays(plan.packet, &target, 1, plan.pickBest);
        pick(plan);
    }

    void cover(const Plan& plan, const Point& self, const Point* threats) {
        constexpr float radius = 12, spacing = 1.5f, offset = 0.1f;
        items.clear();
        forEachPolygon(self, {radius, radius, radius}, [&](dtPolyRef id, const dtMeshTile& tile, const dtPoly& polygon) {
            for (int edge = 0; edge < polygon.vertCount; edge++) {
                if (polygon.neis[edge]) continue;
                const float* start = tile.verts + 3 * polygon.verts[edge];
                const float* end = tile.verts + 3 * polygon.verts[(edge + 1) % polygon.vertCount];
                const float count = std::max(1.0f, std::round(dtVdist(start, end) / spacing));
                const float inward = offset / dtVdist2D(start, end);
                for (int index = 0; index < count; index++) {
                    Point at;
                    dtVlerp(at.data(), start, end, (index + 0.5f) / count);
                    if (dtVdistSqr(at.data(), self.data()) > radius * radius) continue;
                    at[0] += (end[2] - start[2]) * inward, at[2] -= (end[0] - start[0]) * inward;
                    auto isNear = [&](const Point& threat) { return dtVdistSqr(at.data(), threat.data()) < 9; };
                    if (std::any_of(threats, threats + 3, isNear)) continue;
                    add(at).polygon = id;
                    dropOnto(items.back());
                }
            }
        });
        wantsSight = false, rise = 1 - eyeHeight;
        if (plan.raysFirst) keepByRays(plan.packet, threats, 3, false);
        keepNear(plan, self, radius, false);
        if (!plan.raysFirst) keepByRays(plan.packet, threats, 3, plan.pickBest);
        pick(plan);
    }

    void ring(const Plan& plan, const Point& self, const Point& target) {
        static const std::vector<Point> spokes = [] {
            std::vector<Point> all;
            for (int at = 0; at < 24; at++) all.push_back({cosf(at * float(M_PI) / 12), 0, sinf(at * float(M_PI) / 12)});
            return all;
        }();
        items.clear();
        for (const Point& spoke : spokes)
            for (float radius : {4, 6, 8, 10})
                add({target[0] + spoke[0] * radius, target[1], target[2] + spoke[2] * radius});
        project(plan, target, 10);
        keepNear(plan, self, 40, true);
        pick(plan);
    }

private:
    Item& add(const Point& at) { return items.emplace_back(Item{at, 0, 0, true}); }
};
