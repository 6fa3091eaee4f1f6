pkg_check_modules(HARNESS_LIBS REQUIRED IMPORTED_TARGET glib-2.0 jansson yaml-0.1 lua5.4)
