cmake_minimum_required(VERSION 3.25)

if(NOT DEFINED ENV{CXX})
    find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ c++)
endif()
if(NOT DEFINED ENV{CC})
    find_program(CMAKE_C_COMPILER NAMES clang-19 clang cc)
endif()

project(Cere VERSION 0.1.0 DESCRIPTION "A desktop companion for coding agents" LANGUAGES C CXX)

option(CERE_TESTS "Define the test and benchmark targets" OFF)
option(CERE_WERROR "Treat warnings in the programs as errors" OFF)

include(cmake/Toolchain.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Gui Svg Qml Quick QuickTemplates2)
find_package(QCoro6 REQUIRED COMPONENTS Coro)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(SQLite3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Md4c REQUIRED IMPORTED_TARGET md4c md4c-html)

include(cmake/Modules.cmake)

add_subdirectory(src/base)
add_subdirectory(src/avatars)
add_subdirectory(src/protocol)
add_subdirectory(src/compositor)
add_subdirectory(src/keeper)
add_subdirectory(src/bus)
add_subdirectory(src/shelltools)
add_subdirectory(src/broker)
add_subdirectory(src/cli)
add_subdirectory(src/ui)

include(cmake/Install.cmake)

if(CERE_TESTS)
    enable_testing()
    add_subdirectory(tests EXCLUDE_FROM_ALL)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
