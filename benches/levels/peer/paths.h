// What is asked of a finished mesh.
#pragma once

#include "cells.h"

#include <DetourNavMeshQuery.h>

class Paths {
    static constexpr int longest = 4096;
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(longest);

    // Detour looks for a polygon by the heights of its corners, which on a hill can be far from the ground's.
    dtPolyRef locate(const Point& place, Point& onGround) {
        for (float height : {1.0f, 20.0f}) {
            dtPolyRef polygon = 0;
            query->findNearestPoly(place.data(), Point{0.5f, height, 0.5f}.data(), &filter, &polygon, onGround.data());
            if (polygon) return polygon;
        }
        return 0;
    }

public:
    std::vector<Point> corners = std::vector<Point>(longest);

    // Each search clears a table of the size that `nodes` gives, so short paths should ask for few.
    Paths(const dtNavMesh* mesh, int nodes) { require(dtStatusSucceed(query->init(mesh, nodes)), "making a query"); }

    // How many of `corners` the path has: none unless it is complete.
    int find(const Point& from, const Point& to) {
        Point start, end;
        const dtPolyRef first = locate(from, start), last = locate(to, end);
        int polygons = 0, count = 0;
        if (first && last) query->findPath(first, last, start.data(), end.data(), &filter, corridor.data(), &polygons, longest);
        if (polygons == 0 || corridor[polygons - 1] != last) return 0;
        query->findStraightPath(start.data(), end.data(), corridor.data(), polygons, corners[0].data(), nullptr, nullptr,
                                &count, longest);
        return count;
    }
};

// Square metres, seen from above.
inline double groundArea(const dtNavMesh& mesh) {
    double area = 0;
    for (int index = 0; index < mesh.getMaxTiles(); index++) {
        const dtMeshTile* tile = mesh.getTile(index);
        for (int polygon = 0; tile->header && polygon < tile->header->polyCount; polygon++) {
            const dtPoly& own = tile->polys[polygon];
            auto corner = [&](int at) { return &tile->verts[3 * own.verts[at]]; };
            for (int at = 2; at < own.vertCount; at++) area += dtTriArea2D(corner(0), corner(at - 1), corner(at)) / 2;
        }
    }
    return std::abs(area);
}
