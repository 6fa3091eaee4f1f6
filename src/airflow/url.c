/* Splitting, quoting and unquoting URLs as Python 3.11 does. */
#include "airflow/url.h"

#include <arpa/inet.h>
#include <glib.h>

#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

bool is_ip_address(Text text, int family) {
    char string[INET6_ADDRSTRLEN] = "";
    struct in6_addr address;
    if (text.length >= sizeof string || text_has_byte(text, '\0')) {
        return false;
    }
    memcpy(string, text.data, text.length);
    return inet_pton(family, string, &address) == 1;
}

/* Takes from `*rest` what stands before the first `separator`. With none, that is all of it, and
 * `rest->data` becomes NULL. */
static Text take_until(Text *rest, char separator) {
    Text whole = *rest;
    const char *found = whole.length ? memchr(whole.data, separator, whole.length) : NULL;
    if (!found) {
        *rest = (Text){NULL, 0};
        return whole.data ? whole : TEXT("");
    }
    *rest = text_from(whole, (size_t)(found - whole.data) + 1);
    return text_slice(whole, 0, (size_t)(found - whole.data));
}

static Value without_controls(Vm *vm, Text text) {
    if ((unsigned char)text_byte(text, 0) > ' ' && !text_has_byte(text, '\t') &&
        !text_has_byte(text, '\r') && !text_has_byte(text, '\n')) {
        return str_value(text);
    }
    Buffer out = {vm};
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        bool is_leading = out.length == 0 && (unsigned char)byte <= ' ';
        if (!is_leading && byte != '\t' && byte != '\r' && byte != '\n') {
            buffer_add_byte(&out, byte);
        }
    }
    return buffer_value(&out);
}

static bool is_scheme(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (!g_ascii_isalnum(text.data[i]) && !is_among(text.data[i], "+-.")) {
            return false;
        }
    }
    return text.length > 0 && g_ascii_isalpha(text.data[0]);
}

static bool check_brackets(Vm *vm, Text netloc) {
    if (text_has_byte(netloc, '[') != text_has_byte(netloc, ']')) {
        return vm_fail(vm, &ValueError, "Invalid IPv6 URL");
    }
    take_until(&netloc, '[');
    if (!netloc.data) {
        return true;
    }
    Text host = take_until(&netloc, ']');
    return is_ip_address(take_until(&host, '%'), AF_INET6) ||
           vm_fail(vm, &ValueError, "the host in brackets is not an IPv6 address");
}

Value url_lower(Vm *vm, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if ((byte >= 'A' && byte <= 'Z') || byte >= UNICODE_FIRST_NON_ASCII) {
            return str_lower(vm, str_value(text));
        }
    }
    return str_value(text);
}

bool url_split(Vm *vm, Text text, Url *url) {
    Value clean = without_controls(vm, text);
    if (is_failed(clean)) {
        return false;
    }
    *url = (Url){TEXT(""), TEXT("")};
    Text rest = value_text(clean);
    Text scheme = take_until(&rest, ':');
    if (rest.data && is_scheme(scheme)) {
        url->scheme = value_text(url_lower(vm, scheme));
    } else {
        rest = value_text(clean);
    }
    rest = take_until(&rest, '#');
    url->path = take_until(&rest, '?');
    url->query = rest.data ? rest : TEXT("");
    if (text_starts_with(url->path, TEXT("//"))) {
        rest = text_from(url->path, 2);
        url->netloc = take_until(&rest, '/');
        url->path = text_from(url->path, 2 + url->netloc.length);
    }
    return !vm_failed(vm) && check_brackets(vm, url->netloc);
}

Authority url_authority(Text netloc) {
    const char *at_sign = memrchr(netloc.data, '@', netloc.length);
    size_t host_start = at_sign ? (size_t)(at_sign - netloc.data) + 1 : 0;
    Authority parts = {.host_and_port = text_from(netloc, host_start)};
    if (host_start > 0) {
        parts.password = text_slice(netloc, 0, host_start - 1);
        parts.user = take_until(&parts.password, ':');
    }
    parts.port = parts.host_and_port;
    if (text_has_byte(parts.port, '[')) {
        take_until(&parts.port, '[');
        parts.host = take_until(&parts.port, ']');
        take_until(&parts.port, ':');
    } else {
        parts.host = take_until(&parts.port, ':');
    }
    return parts;
}

static Value unquote(Vm *vm, Text text, char plus) {
    if (!text_has_byte(text, '%') && (plus == '+' || !text_has_byte(text, '+'))) {
        return text.length ? str_value(text) : STR("");
    }
    Buffer out = {vm};
    for (size_t i = 0; i < text.length; i++) {
        const char *at = text.data + i;
        if (*at == '%' && i + 2 < text.length && g_ascii_isxdigit(at[1]) &&
            g_ascii_isxdigit(at[2])) {
            buffer_add_byte(&out,
                            (char)(g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2])));
            i += 2;
        } else {
            buffer_add_byte(&out, (char)(*at == '+' ? plus : *at));
        }
    }
    return out.failed ? FAILED
                      : bytes_decode(vm, bytes_value(buffer_text(&out)), ABSENT, STR("replace"));
}

Value url_unquote(Vm *vm, Text text) {
    return unquote(vm, text, '+');
}

Value url_query_pairs(Vm *vm, Text query, bool keep_blank_values) {
    Value pairs = list_new(vm);
    while (query.length > 0) {
        Text value = take_until(&query, '&');
        bool is_empty = value.length == 0;
        Text name = take_until(&value, '=');
        if (is_empty || (value.length == 0 && !keep_blank_values)) {
            continue;
        }
        Value pair[] = {unquote(vm, name, ' '), unquote(vm, value, ' ')};
        if (vm_failed(vm) || !list_append(vm, pairs, tuple_of(vm, pair, 2))) {
            return FAILED;
        }
    }
    return pairs;
}

void buffer_add_query_pair(Buffer *out, const char *separator, Text name, Text value) {
    buffer_add_string(out, separator);
    buffer_add_url_quoted(out, name, " ");
    buffer_add_byte(out, '=');
    buffer_add_url_quoted(out, value, " ");
}
