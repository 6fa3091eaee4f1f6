# The runtime's side of compare.py. The nightly job builds it too, without the other tests.
add_executable(timetable_driver driver.c)
target_link_libraries(timetable_driver PRIVATE runtime)
set_target_properties(timetable_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
