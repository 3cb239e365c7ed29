// From triangles to the walkable cells of each tile: the stages that baking and the tile cache share.
#pragma once

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using Point = std::array<float, 3>;
template <typename T> using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void require(bool holds, const char* step) {
    if (!holds) throw std::runtime_error(std::string(step) + " failed");
}

struct Agent {
    float radius, height, climb, slope;
};

// A quotient that misses a whole number only by rounding counts as that number.
inline int cellsUp(float length, float cell) { return std::ceil(length / cell - 1e-4f); }
inline int cellsDown(float length, float cell) { return std::floor(length / cell + 1e-4f); }

class Tiling {
public:
    const Agent agent;
    const float cellSize, cellHeight;
    const int tileCells, radius, height, climb, border;
    Point low, high;
    int columns, rows;
    // Whether a tile at the level's edge ends there, which saves empty cells. The tile cache needs whole tiles.
    bool isTrimmed = true;

    // Sorts the triangles into tiles in one pass, which is quicker than the demo's tree of chunks.
    Tiling(const std::vector<Point>& soup, Agent agent, float cellSize, float cellHeight, int tileCells)
        : agent(agent), cellSize(cellSize), cellHeight(cellHeight), tileCells(tileCells),
          radius(cellsUp(agent.radius, cellSize)), height(cellsUp(agent.height, cellHeight)),
          climb(cellsDown(agent.climb, cellHeight)), border(radius + 3), soup(soup) {
        rcCalcBounds(soup[0].data(), soup.size(), low.data(), high.data());
        high[1] += cellHeight;
        columns = cellsUp(high[0] - low[0], width());
        rows = cellsUp(high[2] - low[2], width());
        corners.resize(columns * rows);
        for (int first = 0; first < int(soup.size()); first += 3) {
            auto span = [&](int axis, int count) {
                const auto [least, most] = std::minmax({soup[first][axis], soup[first + 1][axis], soup[first + 2][axis]});
                auto tile = [&](float at) { return std::clamp(int((at - low[axis]) / width()), 0, count - 1); };
                return std::pair(tile(least - border * cellSize), tile(most + border * cellSize));
            };
            const auto across = span(0, columns), along = span(2, rows);
            for (int row = along.first; row <= along.second; row++)
                for (int column = across.first; column <= across.second; column++) {
                    std::vector<int>& own = corners[row * columns + column];
                    own.insert(own.end(), {first, first + 1, first + 2});
                }
        }
    }

    float width() const { return tileCells * cellSize; }

    // Calls `visit(column, row, cells)` for each tile that has ground.
    template <typename Visit> void forEachTile(rcContext* context, Visit visit) const {
        for (int tile = 0; tile < columns * rows; tile++) {
            if (corners[tile].empty()) continue;
            const auto cells = walkableCells(context, tile % columns, tile / columns);
            if (cells->spanCount > 0) visit(tile % columns, tile / columns, *cells);
        }
    }

    // An empty mesh with room for `tiles`. They share a reference's 22 bits with their polygons.
    Owned<dtNavMesh> navMesh(int tiles) const {
        dtNavMeshParams params{};
        dtVcopy(params.orig, low.data());
        params.tileWidth = params.tileHeight = width();
        params.maxTiles = dtNextPow2(std::max(tiles, 1));
        params.maxPolys = (1 << 22) / params.maxTiles;
        Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
        require(dtStatusSucceed(mesh->init(&params)), "making a navmesh");
        return mesh;
    }

private:
    const std::vector<Point>& soup;
    std::vector<std::vector<int>> corners;

    Owned<rcCompactHeightfield> walkableCells(rcContext* context, int column, int row) const {
        const float margin = border * cellSize;
        const Point from{low[0] + column * width() - margin, low[1], low[2] + row * width() - margin};
        auto cellsAlong = [&](int axis) {
            return 2 * border + (isTrimmed ? std::min(tileCells, cellsUp(high[axis] - from[axis] - margin, cellSize)) : tileCells);
        };
        const int across = cellsAlong(0), along = cellsAlong(2);
        const Point to{from[0] + across * cellSize, high[1], from[2] + along * cellSize};
        Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(context, *field, across, along, from.data(), to.data(), cellSize, cellHeight),
                "making a heightfield");
        const std::vector<int>& own = corners[row * columns + column];
        std::vector<unsigned char> areas(own.size() / 3);
        rcMarkWalkableTriangles(context, agent.slope, soup[0].data(), soup.size(), own.data(), areas.size(), areas.data());
        require(rcRasterizeTriangles(context, soup[0].data(), soup.size(), own.data(), areas.data(), areas.size(), *field, climb),
                "rasterising");
        rcFilterLowHangingWalkableObstacles(context, climb, *field);
        rcFilterLedgeSpans(context, height, climb, *field);
        rcFilterWalkableLowHeightSpans(context, height, *field);
        Owned<rcCompactHeightfield> cells(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        require(rcBuildCompactHeightfield(context, height, climb, *field, *cells), "compacting");
        if (cells->spanCount > 0) require(rcErodeWalkableArea(context, radius, *cells), "eroding");
        return cells;
    }
};
