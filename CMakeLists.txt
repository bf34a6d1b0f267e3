cmake_minimum_required(VERSION 3.22)
project(judge VERSION 0.1.0 LANGUAGES CXX)

option(JUDGE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(JUDGE_WERROR "Treat compiler warnings as errors" OFF)
option(JUDGE_TESTS "Build the tests and benchmarks" ON)

include(cmake/settings.cmake)

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

add_subdirectory(judge)

if(JUDGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
