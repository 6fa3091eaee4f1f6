pkg_check_modules(RUNTIME_LIBS REQUIRED glib-2.0 yaml-0.1 libtommath)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS
     base/*.c value/*.c time/*.c jinja/*.c airflow/*.c attempt/*.c)
add_library(runtime STATIC ${runtime_sources})
target_include_directories(runtime PUBLIC .)
target_include_directories(runtime SYSTEM PUBLIC ${RUNTIME_LIBS_INCLUDE_DIRS})
target_link_libraries(runtime PUBLIC ${RUNTIME_LIBS_LIBRARIES} unistring m)
