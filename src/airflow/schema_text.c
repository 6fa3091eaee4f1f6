/* A Param's `pattern` and `format`. */
#include "airflow/schema_text.h"

#include <glib.h>
#include <sys/socket.h>

#include "airflow/url.h"
#include "time/time.h"
#include "value/ops.h"

/* Compiling a pattern, beside reading it. */
enum { STEPS_PER_PATTERN = 500 };

/* Whether Python and PCRE agree on the pattern: no POSIX class, verb or {,n}, and only the escapes
 * and groups that mean the same in both. */
static bool is_common_syntax(Text pattern) {
    for (size_t i = 0; i + 1 < pattern.length; i++) {
        char next = pattern.data[i + 1];
        if (pattern.data[i] == '\\') {
            if (g_ascii_isalnum(next) && !strchr("AbBdDfnrsStwW", next)) {
                return false;
            }
            i++;
        } else if (pattern.data[i] == '(' && next == '?' && i + 2 < pattern.length &&
                   !strchr(":=!", pattern.data[i + 2]) &&
                   !(i == 0 && text_starts_with(pattern, TEXT("(?i)")))) {
            return false;
        }
    }
    return !text_has(pattern, "[:") && !text_has(pattern, "(*") && !text_has(pattern, "{,") &&
           !text_has_byte(pattern, '\0');
}

Answer text_matches_pattern(Vm *vm, Text pattern, Text text) {
    bool is_paid = vm_spend(vm, STEPS_PER_PATTERN + pattern.length + text.length);
    const char *source = is_paid ? vm_string(vm, pattern) : NULL;
    if (!source) {
        return ANSWER_FAILED;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex =
        is_common_syntax(pattern) ? g_regex_new(source, G_REGEX_NEWLINE_LF, 0, &error) : NULL;
    bool matches =
        regex && g_regex_match_full(regex, text.data, (gssize)text.length, 0, 0, NULL, &error);
    if (!regex || error) {
        vm_fail(vm, &UnsupportedError, "the pattern '%s' needs Python's re module", source);
        return ANSWER_FAILED;
    }
    return answer_of(matches);
}

/* Whether a parser took the text. */
static Answer was_parsed(Vm *vm, Value parsed) {
    if (!is_failed(parsed)) {
        return ANSWER_YES;
    }
    return vm_catch_any(vm) ? ANSWER_NO : ANSWER_FAILED;
}

static Answer is_date(Vm *vm, Text text) {
    Answer has_shape = text_matches_pattern(vm, TEXT("^[0-9]{4}-[0-9]{2}-[0-9]{2}$"), text);
    return has_shape == ANSWER_YES ? was_parsed(vm, datetime_fromisoformat(vm, text)) : has_shape;
}

static Answer is_time(Vm *vm, Text text) {
    return was_parsed(vm, datetime_strptime(vm, text, TEXT("%H:%M:%S")));
}

static Answer is_email(Vm *vm, Text text) {
    return answer_of(text_has(text, "@"));
}

static Answer is_ipv4(Vm *vm, Text text) {
    return answer_of(is_ip_address(text, AF_INET));
}

static Answer is_ipv6(Vm *vm, Text text) {
    return answer_of(is_ip_address(text, AF_INET6));
}

static Answer is_uuid(Vm *vm, Text text) {
    const char *string = vm_string(vm, text);
    if (!string) {
        return ANSWER_FAILED;
    }
    return answer_of(strlen(string) == text.length && g_uuid_string_is_valid(string));
}

/* For a format whose checker is a Python package: a text of the plain `shape` is certainly good. */
static Answer has_plain_shape(Vm *vm, Text text, const char *shape) {
    Answer answer = text_matches_pattern(vm, text_of(shape), text);
    if (answer == ANSWER_NO) {
        vm_fail(vm, &UnsupportedError, "checking the format of '%.*s' needs Python",
                TEXT_ARG(text));
        return ANSWER_FAILED;
    }
    return answer;
}

static Answer is_date_time(Vm *vm, Text text) {
    static const char SHAPE[] = "^[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt]([01][0-9]|2[0-3])(:[0-5][0-9]){2}"
                                "(\\.[0-9]+)?([Zz]|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$";
    enum { DATE_LENGTH = sizeof "2026-01-20" - 1 };
    if (!vm->libraries.has_rfc3339) {
        return ANSWER_YES;
    }
    Answer has_shape = text_matches_pattern(vm, text_of(SHAPE), text);
    return has_shape == ANSWER_YES ? is_date(vm, text_slice(text, 0, DATE_LENGTH)) : has_shape;
}

static Answer is_duration(Vm *vm, Text text) {
    if (!vm->libraries.has_isoduration) {
        return ANSWER_YES;
    }
    return has_plain_shape(
        vm, text,
        "^P(?=.)([0-9]+Y)?([0-9]+M)?([0-9]+D)?(T(?=.)([0-9]+H)?([0-9]+M)?([0-9]+S)?)?(?!\\s)$");
}

static Answer is_hostname(Vm *vm, Text text) {
    return has_plain_shape(vm, text, "^(?!.*--)(?=.{1,63}$)[a-z0-9]+([.-][a-z0-9]+)*(?!\\s)$");
}

static Answer is_regex(Vm *vm, Text text) {
    return text_matches_pattern(vm, text, TEXT("")) == ANSWER_FAILED ? ANSWER_FAILED : ANSWER_YES;
}

static const struct {
    const char *name;
    Answer (*check)(Vm *vm, Text text);
} FORMATS[] = {
    {"date", is_date},           {"time", is_time},
    {"email", is_email},         {"idn-email", is_email},
    {"ipv4", is_ipv4},           {"ipv6", is_ipv6},
    {"uuid", is_uuid},           {"duration", is_duration},
    {"regex", is_regex},         {"idn-hostname", is_hostname},
    {"date-time", is_date_time},
};

Answer text_has_format(Vm *vm, Text format, Text text) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (text_is(format, FORMATS[i].name)) {
            return FORMATS[i].check(vm, text);
        }
    }
    return ANSWER_YES;
}
