/* libFuzzer's entry point. It is compiled once for each target, which FUZZ_TARGET names. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *broken = FUZZ_TARGET((Text){(const char *)data, size});
    if (broken) {
        fprintf(stderr, "Broken promise: %s\n", broken);
        abort();
    }
    return 0;
}
