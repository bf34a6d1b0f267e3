find_package(GTest REQUIRED)
if(NOT JUDGE_FUZZ)
  add_compile_options(-O0) # compiling the tests takes longer than running them
endif()

add_library(test_support STATIC support/workspace.cpp support/processes.cpp support/zip.cpp)
target_link_libraries(test_support PUBLIC judge_os nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE
  JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" JUDGE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(server_support STATIC support/caller.cpp support/mock_lms.cpp support/served.cpp)
target_link_libraries(server_support PUBLIC test_support judge_server)

add_executable(in_setting support/in_setting.cpp)
target_link_libraries(in_setting PRIVATE judge_os PkgConfig::seccomp)

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC test_support GTest::gmock)
target_precompile_headers(test_main PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/core.h>)

function(judge_tests name)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_main judge_export)
  target_precompile_headers(${name} REUSE_FROM test_main)
endfunction()

judge_tests(unit_tests kit common runner/store runner/exec problem engine/toolchain engine/evaluate engine/authoring
            engine/harness course apps fuzz)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/targets.cpp fuzz/targets/*.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz_targets PUBLIC test_support judge_export judge_server)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD ON)
find_library(rapidcheck_library rapidcheck REQUIRED)
target_link_libraries(unit_tests PRIVATE fuzz_targets ${rapidcheck_library})
add_test(NAME unit COMMAND unit_tests)
set_tests_properties(unit PROPERTIES LABELS unit)

judge_tests(prepare_tests engine/prepare)
add_dependencies(prepare_tests judge)
add_test(NAME prepare COMMAND prepare_tests)

# Each suite is one process, so that its tests share a cache of compiles.
function(judge_suites folder)
  judge_tests(${folder}_tests ${folder})
  add_dependencies(${folder}_tests judge judge-server in_setting)
  file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(path IN LISTS suites)
    file(STRINGS ${path} declarations REGEX "^(class|using) [A-Za-z]+ (: public|=) Judge")
    list(TRANSFORM declarations REPLACE "^[a-z]+ ([A-Za-z]+) .*" "\\1.*")
    list(JOIN declarations : filter)
    if(NOT filter)
      message(FATAL_ERROR "${path} declares no suite")
    endif()
    cmake_path(GET path STEM name)
    string(REGEX REPLACE _test$ "" name ${name})
    add_test(NAME ${folder}.${name} COMMAND ${folder}_tests --gtest_filter=${filter})
  endforeach()
endfunction()

judge_suites(end_to_end)
judge_suites(web)
target_link_libraries(web_tests PRIVATE server_support)
foreach(name journeys teacher_journeys department_journeys lms_journeys)
  add_test(NAME web.${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/web/${name}.py $<TARGET_FILE:judge>)
endforeach()
add_test(NAME web.yaml_edit COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/yaml_edit_test.mjs $<TARGET_FILE:judge>)

add_test(NAME structure COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/engine/structure_facts_test.py)
file(GLOB bundled_problems CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/problems/*.yaml)
add_test(NAME differential COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/differential/compare_runtimes.py
         $<TARGET_FILE:judge> ${bundled_problems})
set_tests_properties(differential PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME docs COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/examples_test.py $<TARGET_FILE:judge>)

# The same limits and containment, on each kind of host. See support/in_setting.cpp.
judge_tests(sandbox_tests runner/sandbox)
add_dependencies(sandbox_tests judge judge-server in_setting)
foreach(setting root user root-container user-container root-no-landlock)
  add_test(NAME sandbox.${setting} COMMAND sandbox_tests)
  set_tests_properties(sandbox.${setting} PROPERTIES ENVIRONMENT JUDGE_TEST_SETTING=${setting} SKIP_RETURN_CODE 77)
endforeach()

foreach(way package clone)
  add_test(NAME ship.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ship/installed.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(ship.${way} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3000)
endforeach()

if(JUDGE_FUZZ)
  add_executable(fuzzer fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(bench ${bench_sources})
target_link_libraries(bench PRIVATE server_support judge_export)
target_compile_options(bench PRIVATE -O2)
add_dependencies(bench judge judge-server in_setting)
