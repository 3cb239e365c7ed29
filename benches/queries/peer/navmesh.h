// Reads the navmesh that the driver sends, into one Detour tile.
#pragma once

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iostream>
#include <map>
#include <stdexcept>
#include <vector>

using Point = std::array<float, 3>;

template <typename T> T next() {
    T value;
    if (!(std::cin >> value)) throw std::runtime_error("the input ended early");
    return value;
}

inline std::vector<Point> readPoints() {
    std::vector<Point> points(next<size_t>());
    for (Point& point : points) point = {next<float>(), next<float>(), next<float>()};
    return points;
}

// Detour's detail mesh: each polygon's corners first, then its other vertices.
struct Detail {
    std::vector<unsigned> meshes;
    std::vector<Point> vertices;
    std::vector<unsigned char> triangles;

    void add(const std::vector<Point>& corners, const std::vector<Point>& soup) {
        std::vector<Point> own = corners;
        auto isOnRim = [&](const Point& a, const Point& b) {
            for (size_t i = 0, j = corners.size() - 1; i < corners.size(); j = i++) {
                float share;
                auto gap = [&](const Point& p) {
                    return dtDistancePtSegSqr2D(p.data(), corners[j].data(), corners[i].data(), share);
                };
                if (gap(a) < 1e-5f && gap(b) < 1e-5f) return true;
            }
            return false;
        };
        const unsigned firstTriangle = triangles.size() / 4;
        for (size_t first = 0; first < soup.size(); first += 3) {
            unsigned char flags = 0;
            for (int side = 0; side < 3; side++) {
                const Point& at = soup[first + side];
                auto same = [&](const Point& p) { return dtVdist2DSqr(p.data(), at.data()) < 1e-5f; };
                const size_t index = std::find_if(own.begin(), own.end(), same) - own.begin();
                if (index == own.size()) own.push_back(at);
                if (index > 255 || soup.size() / 3 > 255)
                    throw std::runtime_error("a polygon has too many heights for Detour");
                triangles.push_back(index);
                flags |= isOnRim(at, soup[first + (side + 1) % 3]) << (2 * side);
            }
            triangles.push_back(flags);
        }
        meshes.insert(meshes.end(), {unsigned(vertices.size()), unsigned(own.size()), firstTriangle,
                                     unsigned(soup.size() / 3)});
        vertices.insert(vertices.end(), own.begin(), own.end());
    }
};

inline dtNavMesh* readNavMesh() {
    constexpr int corners = DT_VERTS_PER_POLYGON;
    const std::vector<Point> vertices = readPoints();
    const int count = next<int>();
    std::vector<unsigned short> polygons(count * 2 * corners, 0xffff);
    std::map<std::pair<int, int>, std::pair<int, int>> edges;
    std::vector<unsigned char> areas;
    Detail detail;
    for (int polygon = 0; polygon < count; polygon++) {
        unsigned short* own = &polygons[polygon * 2 * corners];
        areas.push_back(next<int>());
        std::vector<Point> outline(next<size_t>());
        if (outline.size() > corners) throw std::runtime_error("a polygon has too many corners for Detour");
        for (size_t i = 0; i < outline.size(); i++) outline[i] = vertices[own[i] = next<int>()];
        for (size_t i = 0; i < outline.size(); i++) edges[{own[i], own[(i + 1) % outline.size()]}] = {polygon, i};
        detail.add(outline, readPoints());
    }
    for (const auto& [ends, owner] : edges) {
        const auto twin = edges.find({ends.second, ends.first});
        if (twin != edges.end()) polygons[(owner.first * 2 + 1) * corners + owner.second] = twin->second.first;
    }

    dtNavMeshCreateParams params{};
    dtVcopy(params.bmin, vertices[0].data());
    dtVcopy(params.bmax, vertices[0].data());
    for (const Point& at : detail.vertices) dtVmin(params.bmin, at.data()), dtVmax(params.bmax, at.data());
    params.cs = params.ch = dtVdist(params.bmin, params.bmax) / 65000;
    std::vector<unsigned short> cells;
    for (const Point& at : vertices)
        for (int axis = 0; axis < 3; axis++) cells.push_back((at[axis] - params.bmin[axis]) / params.cs + 0.5f);
    const std::vector<unsigned short> flags(count, 1);
    params.verts = cells.data();
    params.vertCount = vertices.size();
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = count;
    params.nvp = corners;
    if (!detail.triangles.empty()) {
        params.detailMeshes = detail.meshes.data();
        params.detailVerts = detail.vertices[0].data();
        params.detailVertsCount = detail.vertices.size();
        params.detailTris = detail.triangles.data();
        params.detailTriCount = detail.triangles.size() / 4;
    }
    params.walkableHeight = 2;
    params.walkableRadius = 0.6f;
    params.walkableClimb = 0.9f;
    params.buildBvTree = true;

    unsigned char* data;
    int size;
    dtNavMesh* mesh = dtAllocNavMesh();
    if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA)))
        throw std::runtime_error("Detour refused the navmesh");
    // The builder takes only quantised vertices. Both sides must have the same ones.
    const dtNavMesh& built = *mesh;
    std::memcpy(built.getTile(0)->verts, vertices.data(), vertices.size() * sizeof(Point));
    return mesh;
}
