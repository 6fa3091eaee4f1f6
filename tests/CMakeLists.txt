pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# Each unit/NAME_test.c defines test_suite() and becomes the program tests/NAME_test.
add_library(unit_main STATIC unit/main.c)
target_link_libraries(unit_main PUBLIC runtime PkgConfig::CHECK)
target_include_directories(unit_main PUBLIC unit)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE unit_main)
  if(name MATCHES "^harness_")
    target_link_libraries(${name} PRIVATE harness)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

target_link_libraries(fuzz_replay_test PRIVATE fuzz_targets)
target_compile_definitions(fuzz_replay_test PRIVATE FINDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/finds")
