/* Reads a greeting's keys, and checks them against the protocol. */
#include "target/greeting.h"

enum { PROTOCOL = 1 };

const char *const ENGINE_NAMES[] = {
    [ENGINE_UNSTATED] = "?", [ENGINE_OWN] = "own", [ENGINE_JINJA2] = "jinja2"};

Versions versions_read(const json_t *json) {
    return (Versions){(json_t *)json, json_member_string(json, "airflow")};
}

static Engine engine_named(Text name) {
    for (Engine engine = ENGINE_OWN; engine <= ENGINE_JINJA2; engine++) {
        if (text_is(name, ENGINE_NAMES[engine])) {
            return engine;
        }
    }
    return ENGINE_UNSTATED;
}

Greeting greeting_read(const json_t *json) {
    const json_t *engine = json_object_get(json, "engine");
    Greeting greeting = {.json = (json_t *)json,
                         .name = json_member_string(json, "name"),
                         .version = json_member_string(json, "version"),
                         .engine = engine_named(json_text(engine)),
                         .note = json_member_string(json, "note"),
                         .versions = versions_read(json_object_get(json, "versions"))};
    if (json_integer_value(json_object_get(json, "protocol")) != PROTOCOL) {
        greeting.flaw = "its first line is not a greeting with \"protocol\": 1";
    } else if (engine && greeting.engine == ENGINE_UNSTATED) {
        greeting.flaw = "its \"engine\" is neither \"own\" nor \"jinja2\"";
    }
    return greeting;
}
