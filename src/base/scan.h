/* Searching, counting and recasing long texts, many bytes at a time, for a price that follows the
 * work. */
#ifndef AIRPACT_BASE_SCAN_H
#define AIRPACT_BASE_SCAN_H

#include "base/vm.h"

/* text_find, paid for. Past the budget it gives TEXT_NOT_FOUND, with LimitError pending. */
size_t scan_for(Vm *vm, Text text, Text needle, size_t start);

/* The characters in UTF-8 text, paid for. */
size_t scan_characters(Vm *vm, Text text);

/* Copies `text`, changing the case of the 26 ASCII letters from `first` on. The caller pays. */
void scan_flip_case(char *out, Text text, char first);

/* The offset of the first byte `first` that follows a space at or after `start`, or TEXT_NOT_FOUND.
 * It is for the program's own lists of words, and costs no steps. */
size_t scan_for_word(Text words, char first, size_t start);

#endif
