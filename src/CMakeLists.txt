pkg_check_modules(RUNTIME_LIBS REQUIRED glib-2.0 yaml-0.1 libtommath)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS
     base/*.c value/*.c time/*.c jinja/*.c airflow/*.c attempt/*.c)
add_library(runtime STATIC ${runtime_sources})
target_include_directories(runtime PUBLIC .)
target_include_directories(runtime SYSTEM PUBLIC ${RUNTIME_LIBS_INCLUDE_DIRS})
target_link_libraries(runtime PUBLIC ${RUNTIME_LIBS_LIBRARIES} unistring m)

file(GLOB task_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(airpact-task ${task_sources})
target_link_libraries(airpact-task PRIVATE runtime)

# A static program starts in less than half the time, and needs nothing from its image.
if(AIRPACT_STATIC AND NOT AIRPACT_SANITIZE)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${RUNTIME_LIBS_STATIC_LIBRARIES} unistring m)
  check_c_source_compiles("int main(void) { return 0; }" HAVE_STATIC_LIBRARIES)
  if(HAVE_STATIC_LIBRARIES)
    target_link_options(airpact-task PRIVATE -static LINKER:--gc-sections)
    # GLib's user look-ups, which nothing here calls, would need glibc's shared libraries.
    foreach(function getpwuid getpwuid_r getpwnam_r)
      target_link_options(airpact-task PRIVATE LINKER:--defsym=${function}=abort)
    endforeach()
    target_link_libraries(airpact-task PRIVATE ${RUNTIME_LIBS_STATIC_LIBRARIES})
  endif()
endif()
