pkg_check_modules(HARNESS_LIBS REQUIRED IMPORTED_TARGET glib-2.0 jansson yaml-0.1 lua5.4)

file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS
     support/*.c corpus/*.c target/*.c judge/*.c dags/*.c analysis/*.c report/*.c)
add_library(harness STATIC ${harness_sources})
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC runtime PkgConfig::HARNESS_LIBS)
set_source_files_properties(support/paths.c PROPERTIES
                            COMPILE_DEFINITIONS AIRPACT_CHECKOUT="${PROJECT_SOURCE_DIR}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(airpact ${cli_sources})
target_link_libraries(airpact PRIVATE harness)
