/* What every unit test program shares. */
#ifndef AIRPACT_TESTS_SUITE_H
#define AIRPACT_TESTS_SUITE_H

#include <check.h>

/* Defined once by each NAME_test.c. */
Suite *test_suite(void);

/* A new test case in `suite`, with no time limit: speed belongs to the benchmarks. */
TCase *suite_add_case(Suite *suite, const char *name);

#endif
