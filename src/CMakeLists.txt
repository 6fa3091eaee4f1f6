file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS
     base/*.c value/*.c time/*.c jinja/*.c airflow/*.c attempt/*.c)
add_library(runtime STATIC ${runtime_sources})
target_include_directories(runtime PUBLIC .)
target_include_directories(runtime SYSTEM PUBLIC ${RUNTIME_LIBS_INCLUDE_DIRS})
target_link_directories(runtime PUBLIC ${RUNTIME_LIBS_LIBRARY_DIRS})
target_link_libraries(runtime PUBLIC ${RUNTIME_LIBS_LIBRARIES} unistring m)
# GCC's generic tuning clears each small struct with `rep stos`, which is slow to start on any
# processor. This one uses plain stores, and asks for no newer instructions.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(runtime PRIVATE -mtune=skylake)
endif()

file(GLOB task_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(airpact-task ${task_sources})
target_link_libraries(airpact-task PRIVATE runtime)

# A static program starts in less than half the time, and needs nothing from its image.
if(AIRPACT_STATIC AND NOT AIRPACT_SANITIZE)
  link_statically(airpact-task ${RUNTIME_LIBS_STATIC_LIBRARIES} unistring m)
endif()
