cmake_minimum_required(VERSION 3.22)
project(airpact VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Contract tests and context parity for Apache Airflow templates")

option(AIRPACT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(AIRPACT_TESTS "Build the unit tests, which need Check" OFF)
option(AIRPACT_STATIC "Link airpact-task statically where the platform allows" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE AIRPACT_VERSION="${PROJECT_VERSION}")
# Builtins share one signature, and their tables leave trailing slots empty.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Werror
                    -Wno-unused-parameter -Wno-missing-field-initializers)
if(AIRPACT_SANITIZE)
  add_compile_definitions(AIRPACT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
add_subdirectory(src)
add_subdirectory(harness)
add_subdirectory(bench EXCLUDE_FROM_ALL)
include(cmake/install.cmake)
if(AIRPACT_TESTS)
  add_subdirectory(tests)
endif()
