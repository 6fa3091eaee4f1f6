/* Fuzzes the parsers of dates, formats and data, each through a template that calls it.
 *
 * The parts: the name of a parser, and the texts `a` and `b` that its template reads. */
#include "rig.h"
#include "targets.h"
#include "value/containers.h"
#include "value/unicode.h"

#define EACH_MOMENT                                                                                \
    "{% set d = macros.datetime(1, 1, 1) %}"                                                       \
    "{% for x in (logical_date, logical_date.date(), logical_date.time(), d, d.date()) %}"

/* The first to fail ends the attempt, so those that take most codes come first. */
#define EACH_VALUE "{% for x in (97, -10**30, true, -1234567.891, 1e300, 'aé') %}"

static const struct {
    const char *name; /* ci/fuzz seeds a parser from the templates that hold its name */
    const char *template;
} PARSERS[] = {
    {"fromisoformat", "{{ [macros.datetime.fromisoformat(a), logical_date.fromisoformat(a)] }}"},
    {"date().fromisoformat", "{{ [logical_date.date().fromisoformat(a)] }}"},
    {"time().fromisoformat", "{{ [logical_date.time().fromisoformat(a)] }}"},
    {"isoparse", "{% set d = macros.dateutil.parser.isoparse(a) %}{{ [d, d.timestamp()] }}"},
    {"parser.parse", "{{ [macros.dateutil.parser.parse(a, dayfirst=b == 'd')] }}"},
    {"strptime", "{{ [macros.datetime.strptime(a, b), macros.time.strptime(a, b)] }}"},
    {"ds_format", "{{ macros.ds_format(ds, '%Y-%m-%d', a) }}{{ macros.ds_format(a, b, b) }}"},
    {"ds_format_locale", "{{ macros.ds_format_locale(ds, '%Y-%m-%d', a, b or none) }}"},
    {"strftime", EACH_MOMENT "{{ x.strftime(a) }}{% endfor %}{{ macros.time.strftime(a) }}"},
    {"date.format", EACH_MOMENT "{{ x.format(a) if x.format is defined }}{% endfor %}"},
    {"timezone", "{{ logical_date.in_timezone(a).add(years=50).isoformat() }}"},
    {"gettz", "{{ logical_date.astimezone(macros.dateutil.tz.gettz(a)).isoformat() }}"},
    {"{:", EACH_VALUE "{{ ('{:' ~ a ~ '}').format(x) }}{% endfor %}"},
    {".format", "{{ a.format(1.5, b, [7], logical_date, k={'k': 2**70}) }}"},
    {"%", EACH_VALUE "{{ a % x }}{% endfor %}"},
    {"% (", "{{ a % (3, 2.5, b) }}"},
    {"% {", "{{ a % {'k': 1, 'b': b} }}"},
    {"int", "{{ a | int(base=b | int) }}{{ a | float }}"},
    {"loads", "{{ macros.json.loads(a) | tojson }}"},
    {"safe_load", "{{ macros.yaml.dump(macros.yaml.safe_load(a)) }}"},
    {"UUID", "{{ macros.uuid.UUID(a).fields }}"},
    {"urlize", "{{ a | urlize }}{{ a | striptags }}{{ a | wordwrap(7) }}"},
    {"literal", "{{ a }}"},
    {"conn", "{{ [conn.c.host, conn.c.port, conn.c.get_uri(), conn.c.extra_dejson] }}"},
};

static Value dict_of(Vm *vm, Value key, Value value) {
    Value dict = dict_new(vm);
    dict_set(vm, dict, key, value);
    return dict;
}

static const char *parse(Vm *vm, Text input) {
    Text name = value_text(next_part(vm, &input));
    for (size_t i = 0; i < COUNT_OF(PARSERS); i++) {
        if (text_is(name, PARSERS[i].name)) {
            Value a = next_part(vm, &input);
            Scenario scenario = scenario_default(release_newest());
            scenario.fields = dict_of(vm, STR("text"), str_value(text_of(PARSERS[i].template)));
            scenario.dag.native = text_is(name, "literal");
            scenario.dag.macros = dict_of(vm, STR("a"), a);
            dict_set(vm, scenario.dag.macros, STR("b"), next_part(vm, &input));
            if (text_is(name, "conn")) {
                scenario.connections = dict_of(vm, STR("c"), a);
            }
            Budget budget = SMALL_BUDGET;
            return watch_attempt(vm, &scenario, PROFILE_STRICT, &budget);
        }
    }
    return NULL;
}

const char *fuzz_formats(Text input) {
    if (!unicode_is_valid(input)) {
        return NULL;
    }
    Vm vm;
    vm_init(&vm);
    const char *broken = parse(&vm, input);
    vm_free(&vm);
    return broken;
}
