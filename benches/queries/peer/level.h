// Reads the triangles that the driver sends, into one Embree scene.
#pragma once

#include "navmesh.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

// Null if the level has no geometry.
inline RTCScene readScene() {
    const std::vector<Point> soup = readPoints();
    if (soup.empty()) return nullptr;
    RTCDevice device = rtcNewDevice("threads=1,frequency_level=simd512");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Point), soup.size());
    std::memcpy(vertices, soup.data(), soup.size() * sizeof(Point));
    auto* indices = static_cast<unsigned*>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, soup.size() / 3));
    for (unsigned index = 0; index < soup.size(); index++) indices[index] = index;
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);
    return scene;
}
