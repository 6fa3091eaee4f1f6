/* Collects a scenario's literals and its data. A recording marks only the whole output of a tag, so
 * these two lists are all that the judge knows of what is inside one.
 *
 * The template is only cut into tokens, never evaluated: what the runtime believes about the origin
 * of a string has no say here. */
#include "judge/shell/origins.h"

#include "jinja/lexer.h"
#include "judge/outcome.h"
#include "value/json.h"

typedef struct {
    Origins *origins;
    Vm *vm;
    Environment environment;
    bool splits; /* the template takes some string apart, to pass its words one by one */
} Collector;

static void add_string(GPtrArray *strings, Text text) {
    if (text.length > 0) {
        g_ptr_array_add(strings, g_string_new_len(text.data, (gssize)text.length));
    }
}

static void add_literal(Origins *origins, Text text) {
    origins->may_print_nothing |= text.length == 0;
    for (size_t i = 0; i < origins->literals->len; i++) {
        if (text_equal(origin_at(origins->literals, i), text)) {
            return;
        }
    }
    add_string(origins->literals, text);
}

/* The text of a block, which is often passed through `trim`. */
static void add_block_text(Origins *origins, Text text) {
    g_autofree char *copy = g_strndup(text.data, text.length);
    add_literal(origins, text);
    add_literal(origins, text_of(g_strchomp(copy)));
    add_literal(origins, text_of(g_strchug(copy)));
    while (g_ascii_isspace(text_byte(text, 0))) {
        text = text_from(text, 1);
    }
    add_literal(origins, text);
}

/* Whether the statement that `name` starts collects its body, so that the body lies in a value. */
static bool collects_text(Text name, Lexer ahead) {
    if (!text_is(name, "set")) {
        return text_is_one_of(name, "macro call filter block");
    }
    TokenKind kind;
    do {
        kind = lexer_next(&ahead).kind;
    } while (kind == TOKEN_NAME || kind == TOKEN_COMMA || kind == TOKEN_DOT);
    return kind != TOKEN_ASSIGN;
}

/* A file may be included from inside a macro, so all of its text counts. */
static void read_template(Collector *collector, Text source, bool is_file) {
    Origins *origins = collector->origins;
    Value prepared = lexer_prepare(collector->vm, &collector->environment.syntax, source);
    if (is_failed(prepared)) {
        return;
    }
    Template template = {&collector->environment, TEXT(""), value_text(prepared)};
    Lexer lexer = lexer_start(collector->vm, &template);
    int open_blocks = is_file;
    TokenKind before = TOKEN_END;
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_END; before = token.kind) {
        if (token.kind == TOKEN_TEXT && open_blocks > 0) {
            add_block_text(origins, value_text(token.value));
        } else if (token.kind == TOKEN_STRING && before != TOKEN_EQ && before != TOKEN_NE) {
            add_literal(origins, value_text(token.value));
        } else if (token.kind == TOKEN_NAME && before == TOKEN_BLOCK_START) {
            Text name = value_text(token.value);
            open_blocks += collects_text(name, lexer);
            open_blocks -= text_is_one_of(name, "endset endmacro endcall endfilter endblock");
            origins->may_print_nothing |= open_blocks > is_file;
        } else if (token.kind == TOKEN_NAME) {
            Text name = value_text(token.value);
            origins->may_print_nothing |= text_is_one_of(name, "if join");
            collector->splits |= text_is_one_of(name, "split rsplit splitlines");
        }
    }
    vm_take_error(collector->vm); /* a file need not be a template */
}

static void add_words(GPtrArray *strings, Text text) {
    size_t start = 0;
    for (size_t end = 0; end <= text.length; end++) {
        if (end == text.length || g_ascii_isspace(text.data[end])) {
            add_string(strings, text_slice(text, start, end));
            start = end + 1;
        }
    }
}

static void read_data(Collector *collector, json_t *value);

static void read_data_text(Collector *collector, Text text) {
    (collector->splits ? add_words : add_string)(collector->origins->data, text);
    g_autoptr(json_t) inner = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    read_data(collector, inner); /* a Variable or a connection may be JSON */
}

static void read_data(Collector *collector, json_t *value) {
    if (json_is_string(value)) {
        read_data_text(collector, json_text(value));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        read_data(collector, json_array_get(value, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        read_data_text(collector, text_of(key));
        read_data(collector, member);
    }
}

static void read_templates(Collector *collector, const json_t *scenario) {
    const json_t *dag = json_object_get(scenario, "dag");
    if (json_object_size(json_object_get(dag, "jinja")) > 0) {
        g_autofree char *options = json_to_string(json_object_get(dag, "jinja"));
        environment_configure(collector->vm, &collector->environment,
                              json_decode(collector->vm, text_of(options)));
        vm_take_error(collector->vm); /* of an option that needs Python, and no lexer reads */
    }
    read_template(collector, outcome_command(scenario), false);
    const char *name;
    json_t *file;
    json_object_foreach(json_object_get(dag, "files"), name, file) {
        read_template(collector, json_text(file), !text_is(outcome_command(scenario), name));
    }
}

static void string_free(void *string) {
    g_string_free(string, TRUE);
}

Origins *origins_of(Text scenario) {
    Origins *origins = g_new0(Origins, 1);
    origins->literals = g_ptr_array_new_with_free_func(string_free);
    origins->data = g_ptr_array_new_with_free_func(string_free);
    g_autoptr(json_t) parsed = json_loadb(scenario.data, scenario.length, JSON_ALLOW_NUL, NULL);
    Vm vm;
    vm_init(&vm);
    Collector collector = {origins, &vm, environment_default()};
    read_templates(&collector, parsed);
    vm_free(&vm);
    json_object_del(parsed, "fields");
    json_object_del(json_object_get(parsed, "dag"), "files");
    read_data(&collector, parsed);
    return origins;
}

void origins_free(Origins *origins) {
    g_ptr_array_unref(origins->literals);
    g_ptr_array_unref(origins->data);
    g_free(origins);
}
