/* The grammar of web and email addresses, as Jinja's urlize accepts them.
 *
 * Each word is first reduced to its shape, one ASCII byte for each character, so that the rules
 * need not know of Unicode or of case. */
#include "jinja/filters/address.h"

#include <glib.h>

#include "value/unicode.h"

#define DIGIT "0"
#define LETTER "abcdefghijklmnopqrstuvwxyz"
#define WORD LETTER DIGIT "_"
#define HEX DIGIT "abcdef"

enum { LONGEST_LABEL = 63, LONGEST_PORT = 5 };

static char shape_of_character(uint32_t character) {
    if (unicode_is_decimal(character)) {
        return '0';
    }
    switch (character) {
    case 0x130: /* Python's case-blind matching takes these four for ASCII letters. */
    case 0x131:
        return 'i';
    case 0x17F:
        return 's';
    case 0x212A:
        return 'k';
    default:
        if (character > 0 && character < UNICODE_FIRST_NON_ASCII) {
            return g_ascii_tolower((char)character);
        }
        return unicode_is_word(character) ? '_' : '!';
    }
}

/* NUL-terminated, and the caller may cut it up. NULL on failure. */
static char *shape_of(Vm *vm, Text word) {
    char *shape = vm_calloc(vm, word.length + 1, 1);
    for (size_t offset = 0, i = 0; shape && offset < word.length; i++) {
        shape[i] = shape_of_character(unicode_next(word, &offset));
    }
    return shape;
}

static bool skip(char **shape, const char *prefix) {
    bool present = g_str_has_prefix(*shape, prefix);
    *shape += present ? strlen(prefix) : 0;
    return present;
}

/* Moves over up to `most` bytes from `set`, and says whether there were at least `least`. */
static bool skip_run(char **shape, const char *set, size_t least, size_t most) {
    size_t length = MIN(strspn(*shape, set), most);
    *shape += length;
    return length >= least;
}

static bool is_run(char *shape, const char *set, size_t least, size_t most) {
    return skip_run(&shape, set, least, most) && *shape == '\0';
}

/* Moves over every "label." and so to the top-level domain. False at a label that is not allowed.
 */
static bool skip_labels(char **shape, size_t shortest, size_t longest) {
    while (strchr(*shape, '.')) {
        if (!skip_run(shape, WORD "%-", shortest, longest) || !skip(shape, ".")) {
            return false;
        }
    }
    return true;
}

/* After a scheme or "www.", nearly any name will do. */
static bool is_announced_host(char *host) {
    return skip_labels(&host, 1, SIZE_MAX) &&
           (skip(&host, "xn--") ? is_run(host, WORD "%", 2, LONGEST_LABEL - strlen("xn--"))
                                : is_run(host, LETTER, 2, LONGEST_LABEL));
}

static bool is_bare_host(char *host) {
    return strchr(host, '.') && skip_labels(&host, 2, LONGEST_LABEL) &&
           text_is_one_of(text_of(host), "com net int edu gov org info mil");
}

static bool is_ipv4(char *host) {
    for (int i = 0; i < 3; i++) {
        if (!skip_run(&host, DIGIT, 1, 3) || !skip(&host, ".")) {
            return false;
        }
    }
    return is_run(host, DIGIT, 1, 3);
}

/* Up to eight groups, of which only the first two need their colons. */
static bool is_ipv6(char *host) {
    if (!skip(&host, "[")) {
        return false;
    }
    for (int group = 0; group < 8; group++) {
        skip_run(&host, HEX, 0, 4);
        if (!skip(&host, ":") && group < 2) {
            return false;
        }
    }
    return strcmp(host, "]") == 0;
}

bool is_web_address(Vm *vm, Text word) {
    char *host = shape_of(vm, word);
    if (!host) {
        return false;
    }
    bool has_scheme = skip(&host, "http://") || skip(&host, "https://");
    host[strcspn(host, "/?#")] = '\0';
    char *colon = strrchr(host, ':');
    if (colon && is_run(colon + 1, DIGIT, 1, LONGEST_PORT)) {
        *colon = '\0';
    }
    if (has_scheme) {
        return is_announced_host(host) || is_ipv4(host) || is_ipv6(host);
    }
    return is_bare_host(host) || (skip(&host, "www.") && is_announced_host(host));
}

bool is_email_address(Vm *vm, Text word) {
    char *shape = shape_of(vm, word);
    char *at = shape ? strrchr(shape, '@') : NULL;
    if (!at || at == shape) {
        return false;
    }
    char *domain = at + 1;
    char *dot = strrchr(domain, '.');
    return dot && strspn(domain, WORD) > 0 && is_run(domain, WORD ".-", 1, SIZE_MAX) &&
           is_run(dot + 1, WORD, 1, SIZE_MAX);
}

bool is_scheme_prefix(Vm *vm, Text word) {
    char *shape = shape_of(vm, word);
    return shape && skip_run(&shape, WORD ".+-", 2, SIZE_MAX) && skip(&shape, ":") &&
           is_run(shape, "/", 0, 2);
}
