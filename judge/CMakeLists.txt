# One folder, one target. Within a group, a folder may include only those listed above it: scripts/check_layers.sh
# reads the order here.
function(judge_layer folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(drivers|languages|templates)/[^/]*$") # these are data
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC ${ARGN})
  judge_compile_in_batches(judge_${name})
endfunction()

# Most of a source's compile time goes on the headers and templates that its neighbours use too. So names that are
# local to a file have to be unique in their folder. The sanitizer build checks that: it has one batch for each.
function(judge_compile_in_batches target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${JUDGE_BATCH})
  if(NOT target STREQUAL judge_base)
    target_precompile_headers(${target} REUSE_FROM judge_base)
  endif()
endfunction()

add_library(judge_kit INTERFACE)
target_include_directories(judge_kit INTERFACE ${PROJECT_SOURCE_DIR})

judge_layer(common/base judge_kit fmt::fmt PkgConfig::pcre2 PkgConfig::sodium PkgConfig::utf8proc
            Boost::headers nlohmann_json::nlohmann_json)
target_precompile_headers(judge_base PRIVATE <algorithm> <array> <chrono> <functional> <map> <memory> <mutex> <optional>
                          <set> <string> <variant> <vector> <fmt/core.h>)
judge_layer(common/os judge_base Boost::filesystem PkgConfig::archive Threads::Threads)

judge_layer(runner/sandbox judge_os PkgConfig::seccomp)
judge_layer(runner/store judge_os)
judge_layer(runner/exec judge_sandbox judge_store)

judge_layer(problem/model judge_base)
judge_layer(problem/input judge_model)
judge_layer(problem/formats judge_input judge_os PkgConfig::yaml pugixml::pugixml)
judge_layer(problem/inference judge_formats)
judge_layer(problem/statement judge_model judge_os PkgConfig::md4c)
judge_layer(problem/compare judge_model judge_os)

judge_layer(engine/toolchain judge_exec judge_model)
judge_layer(engine/evaluate judge_toolchain judge_compare judge_formats)
judge_layer(engine/harness judge_evaluate nlohmann_json::nlohmann_json)
judge_layer(engine/task_types judge_harness)
judge_layer(engine/checks judge_harness)
judge_layer(engine/prepare judge_task_types judge_checks)
judge_layer(engine/authoring judge_prepare judge_statement judge_inference)
judge_layer(engine/doctor judge_task_types)

judge_layer(course/similarity judge_model Boost::headers)
judge_layer(course/classroom judge_authoring judge_similarity date::date-tz ${csv_library})
judge_layer(course/report judge_classroom judge_doctor nlohmann_json::nlohmann_json PkgConfig::ctemplate)
judge_layer(course/export judge_report)

if(JUDGE_SERVER)
  judge_layer(apps/server judge_report SQLiteCpp PkgConfig::cjose PkgConfig::curl PkgConfig::microhttpd PkgConfig::nats)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.cpp)
add_library(judge_cli OBJECT ${cli_sources})
target_link_libraries(judge_cli PUBLIC judge_export CLI11::CLI11)
judge_compile_in_batches(judge_cli)

# The server's libraries take longer to load than a small problem takes to judge, and an exported autograder has no
# use for them. So `judge` goes without, and hands the server's commands over to a second program.
add_executable(judge apps/cli/server/exec_server.cpp)
target_link_libraries(judge PRIVATE judge_cli)
if(JUDGE_SERVER)
  add_executable(judge-server apps/cli/server/run_here.cpp)
  target_link_libraries(judge-server PRIVATE judge_cli judge_server)
endif()

# The kit, the languages, the catalogue, the templates and the hosted graders' scripts travel inside the program.
file(GLOB bundled CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     kit/*.hpp engine/toolchain/languages/*.* engine/authoring/templates/*.* engine/task_types/*/templates/*.*
     engine/harness/drivers/*.* course/classroom/*.py
     course/report/templates/*.* course/export/scripts/*.* apps/server/templates/*.* apps/server/db/*.sql)
add_custom_command(
  OUTPUT bundled_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${bundled}" -DOUTPUT=bundled_files.cpp
          -DCATALOGUE=${PROJECT_SOURCE_DIR}/po/ko.po -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${bundled} ${PROJECT_SOURCE_DIR}/po/ko.po ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(judge_base PRIVATE bundled_files.cpp)
set_source_files_properties(common/base/bundled.cpp PROPERTIES COMPILE_DEFINITIONS
  "JUDGE_VERSION=\"${PROJECT_VERSION}\";JUDGE_PROBLEMS=\"${PROJECT_SOURCE_DIR}/problems\"")
