/* What connections and assets need of Python's urllib.parse. It accepts far more than RFC 3986
 * does, and what it makes of a sloppy URI is what Airflow's users get, so GLib's parser cannot
 * stand in. */
#ifndef AIRPACT_AIRFLOW_URL_H
#define AIRPACT_AIRFLOW_URL_H

#include "value/value.h"

/* A part that is not there is empty. */
typedef struct {
    Text scheme; /* in lower case */
    Text netloc;
    Text path;
    Text query;
} Url;

/* The parts of a netloc, still quoted. `data` is NULL for a user or password that is not there. */
typedef struct {
    Text user;
    Text password;
    Text host_and_port;
    Text host;
    Text port;
} Authority;

/* urlsplit, with its ValueErrors. */
bool url_split(Vm *vm, Text text, Url *url);

Authority url_authority(Text netloc);

/* str.lower for a scheme or a host, which seldom needs it and is then not copied. */
Value url_lower(Vm *vm, Text text);

/* unquote, as a str. */
Value url_unquote(Vm *vm, Text text);

/* parse_qsl: a list of (name, value) tuples. */
Value url_query_pairs(Vm *vm, Text query, bool keep_blank_values);

/* Adds one pair of urlencode, after `separator`. */
void buffer_add_query_pair(Buffer *out, const char *separator, Text name, Text value);

/* Whether `text` is an address of the family AF_INET or AF_INET6. */
bool is_ip_address(Text text, int family);

#endif
