/* The zone database on disk. A name comes from a template, so it is checked before any file is
 * opened: it can never lead out of the folder, nor to the machine's own zone. */
#include "time/zone_database.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 255, STEPS_PER_FILE = 200 };

const char *zone_database_folder(void) {
    const char *folder = getenv("TZDIR");
    return folder && *folder ? folder : ZONE_FOLDER;
}

static bool is_plain_path(Text name) {
    for (size_t start = 0; start <= name.length;) {
        size_t end = text_find(name, TEXT("/"), start);
        Text part = text_slice(name, start, end == TEXT_NOT_FOUND ? name.length : end);
        if (part.length == 0 || text_is_one_of(part, ". ..") || text_has_byte(part, '\0')) {
            return false;
        }
        start += part.length + 1;
    }
    return true;
}

static ZoneSearch read_open_file(Vm *vm, int descriptor, Text *content) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return ZONE_IS_REGION;
    }
    size_t size = (size_t)status.st_size;
    char *data = vm_alloc(vm, size);
    if (!data) {
        return ZONE_FAILED;
    }
    *content = (Text){data, size};
    return read(descriptor, data, size) == (ssize_t)size ? ZONE_FOUND : ZONE_BAD_FILE;
}

static ZoneSearch read_file(Vm *vm, Text name, Text *content) {
    Buffer path = {vm};
    buffer_printf(&path, "%s/%.*s", zone_database_folder(), TEXT_ARG(name));
    if (!buffer_add_byte(&path, '\0') || !vm_spend(vm, STEPS_PER_FILE)) {
        return ZONE_FAILED;
    }
    int descriptor = open(path.data, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return ZONE_UNKNOWN;
    }
    ZoneSearch result = read_open_file(vm, descriptor, content);
    close(descriptor);
    return result;
}

/* Airflow knows old names such as US/Eastern on any machine, but newer distributions install their
 * files separately. The database's index still lists each as "L America/New_York US/Eastern". */
static ZoneSearch read_link(Vm *vm, Text name, Text *content) {
    Text index;
    ZoneSearch result = read_file(vm, TEXT("tzdata.zi"), &index);
    if (result != ZONE_FOUND) {
        return result;
    }
    for (size_t at = 0; (at = text_find(index, TEXT("\nL "), at)) != TEXT_NOT_FOUND;) {
        at += strlen("\nL ");
        size_t gap = text_find(index, TEXT(" "), at), end = text_find(index, TEXT("\n"), at);
        if (gap < end && end != TEXT_NOT_FOUND &&
            text_equal(text_slice(index, gap + 1, end), name)) {
            return read_file(vm, text_slice(index, at, gap), content);
        }
    }
    return ZONE_UNKNOWN;
}

/* A name is unknown only if there is a database for it to be missing from. */
static ZoneSearch read_zone_file(Vm *vm, Text name, Text *content) {
    ZoneSearch result = read_file(vm, name, content);
    if (result == ZONE_UNKNOWN) {
        result = read_link(vm, name, content);
    }
    if (result == ZONE_UNKNOWN && read_file(vm, TEXT("UTC"), content) != ZONE_FOUND) {
        vm_fail(vm, &UnsupportedError,
                "the zone '%.*s' needs the time zone database, which is not in %s: install "
                "tzdata, or set TZDIR",
                TEXT_ARG(name), zone_database_folder());
        return ZONE_FAILED;
    }
    return result;
}

ZoneSearch zone_find(Vm *vm, Text name, const Zone **zone) {
    if (name.length > LONGEST_NAME || text_is(name, "localtime")) {
        vm_fail(vm, &UnsupportedError, "what this zone name means depends on the machine");
        return ZONE_FAILED;
    }
    if (!is_plain_path(name)) {
        return ZONE_BAD_NAME;
    }
    Text content;
    ZoneSearch result = read_zone_file(vm, name, &content);
    if (result != ZONE_FOUND) {
        return result;
    }
    *zone = zone_parse(vm, content);
    return *zone ? ZONE_FOUND : vm_failed(vm) ? ZONE_FAILED : ZONE_BAD_FILE;
}
