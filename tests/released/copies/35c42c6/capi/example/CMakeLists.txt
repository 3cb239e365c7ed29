cmake_minimum_required(VERSION 3.20)
project(dungeon LANGUAGES CXX)

# An installed package if CMAKE_PREFIX_PATH has one, and otherwise the source.
find_package(foeman 0.1 CONFIG QUIET)
if(NOT foeman_FOUND)
    add_subdirectory(.. foeman)
endif()

add_executable(dungeon main.cpp)
target_compile_features(dungeon PRIVATE cxx_std_17)
target_compile_definitions(dungeon PRIVATE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/troll.yaml")
target_link_libraries(dungeon PRIVATE foeman::static)
