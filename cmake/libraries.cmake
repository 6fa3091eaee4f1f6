# Finds the C libraries. Someone who runs `pip install` may never have seen CMake, so whatever is
# missing is named at once, with the command that installs it.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "airpact runs only on Linux. Use a container, or WSL on Windows.")
endif()

set(runtime_modules glib-2.0>=2.70 yaml-0.1 libtommath)
set(harness_modules glib-2.0>=2.70 jansson>=2.14 yaml-0.1 lua5.4)

set(missing "")
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(RUNTIME_LIBS QUIET ${runtime_modules})
  pkg_check_modules(HARNESS_LIBS QUIET ${harness_modules})
  foreach(module IN LISTS runtime_modules harness_modules)
    string(REPLACE ">=" " >= " module ${module})
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --exists ${module} RESULT_VARIABLE is_missing)
    if(is_missing)
      list(APPEND missing ${module})
    endif()
  endforeach()
else()
  list(APPEND missing pkg-config)
endif()
find_path(UNISTRING_HEADERS unistr.h)
if(NOT UNISTRING_HEADERS)
  list(APPEND missing libunistring)
endif()
include(CheckFunctionExists)
check_function_exists(closefrom HAS_CLOSEFROM)
if(NOT HAS_CLOSEFROM)
  list(APPEND missing "glibc >= 2.34")
endif()

if(missing)
  list(REMOVE_DUPLICATES missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "airpact cannot be built from source without: ${missing}\n"
          "On Debian 12, Ubuntu 24.04 and later, this installs all that it needs:\n"
          " sudo apt-get install gcc pkg-config libglib2.0-dev libjansson-dev libyaml-dev "
          "liblua5.4-dev libtommath-dev libunistring-dev tzdata\n"
          "Elsewhere, install the development packages of those libraries. "
          "The wheel of a release needs none of them.")
endif()

# link_statically(PROGRAM LIBRARY...): does so if each library has an archive here.
include(CheckCSourceCompiles)
function(link_statically program)
  string(MAKE_C_IDENTIFIER "CAN_LINK_${program}_STATICALLY" is_possible)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  check_c_source_compiles("int main(void) { return 0; }" ${is_possible})
  if(NOT ${is_possible})
    return()
  endif()
  target_link_options(${program} PRIVATE -static LINKER:--gc-sections)
  # GLib's user look-ups, which nothing here calls, would need glibc's shared libraries.
  foreach(function getpwuid getpwuid_r getpwnam_r)
    target_link_options(${program} PRIVATE LINKER:--defsym=${function}=abort)
  endforeach()
  target_link_libraries(${program} PRIVATE ${ARGN})
endfunction()
