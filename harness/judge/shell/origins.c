/* Collects a scenario's literals and its data. A recording marks only the whole output of a tag, so
 * these two lists are all that the judge knows of what is inside one.
 *
 * The template is only cut into tokens, never evaluated: what the runtime believes about the origin
 * of a string has no say here. */
#include "judge/shell/origins.h"

#include "jinja/lexer.h"
#include "judge/outcome.h"
#include "value/json.h"
#include "value/str.h"

typedef struct {
    Origins *origins;
    Vm *vm;
    Environment environment;
    bool splits; /* the template takes some string apart, to pass its words one by one */
} Collector;

bool origins_include(const GPtrArray *strings, Text text) {
    for (size_t i = 0; i < strings->len; i++) {
        if (text_equal(origin_at(strings, i), text)) {
            return true;
        }
    }
    return false;
}

static void add_string(GPtrArray *strings, Text text) {
    if (text.length > 0) {
        g_ptr_array_add(strings, g_string_new_len(text.data, (gssize)text.length));
    }
}

static void add_once(GPtrArray *strings, Text text) {
    if (!origins_include(strings, text)) {
        add_string(strings, text);
    }
}

/* Whether something is always printed before a literal, and after it. */
typedef struct {
    bool before, after;
} Neighbours;

static void add_literal(Origins *origins, Text text, Neighbours neighbours) {
    add_once(origins->literals, text);
    if (!neighbours.before) {
        add_once(origins->first, text);
    }
    if (!neighbours.after) {
        add_once(origins->last, text);
    }
}

/* Adds the text of a block as a literal, and its trimmed forms too, as blocks are often passed
 * through `trim`. */
static void add_block_text(Origins *origins, Text text, Neighbours neighbours) {
    g_autofree char *copy = g_strndup(text.data, text.length);
    add_literal(origins, text, neighbours);
    add_literal(origins, text_of(g_strchomp(copy)), (Neighbours){neighbours.before, false});
    add_literal(origins, text_of(g_strchug(copy)), neighbours);
    while (g_ascii_isspace(text_byte(text, 0))) {
        text = text_from(text, 1);
    }
    add_literal(origins, text, neighbours);
}

static bool concatenates(TokenKind kind) {
    return kind == TOKEN_TILDE || kind == TOKEN_PLUS;
}

static TokenKind next_kind(Lexer ahead) {
    return lexer_next(&ahead).kind;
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

/* Where the reading of one template stands. */
typedef struct {
    Lexer lexer;
    TokenKind before;
    int open_blocks; /* that collect their text */
    bool in_join;    /* from the name `join` to its first argument */
} Cursor;

static void read_name(Collector *collector, Cursor *cursor, Text name) {
    Origins *origins = collector->origins;
    if (cursor->before != TOKEN_BLOCK_START) {
        cursor->in_join = text_is(name, "join");
        cursor->open_blocks += text_is(name, "recursive"); /* loop() collects text; never closed */
        origins->has_empty_text |= text_is(name, "if");
        origins->may_print_nothing |= cursor->in_join;
        collector->splits |= text_is_one_of(name, "split rsplit splitlines");
    } else if (collects_text(name, cursor->lexer)) {
        cursor->open_blocks++;
        origins->may_print_nothing = true;
    } else if (text_is_one_of(name, "endset endmacro endcall endfilter endblock")) {
        cursor->open_blocks--;
    }
}

static void read_token(Collector *collector, Cursor *cursor, Token token) {
    Origins *origins = collector->origins;
    TokenKind before = cursor->before;
    bool is_separator = cursor->in_join;
    cursor->in_join &= token.kind == TOKEN_OPEN_PAREN;
    if (token.kind == TOKEN_NAME) {
        read_name(collector, cursor, value_text(token.value));
    } else if (token.kind == TOKEN_TEXT && cursor->open_blocks > 0) {
        Neighbours tags = {before == TOKEN_PRINT_END,
                           next_kind(cursor->lexer) == TOKEN_PRINT_START};
        add_block_text(origins, value_text(token.value), tags);
    } else if (token.kind == TOKEN_STRING && before != TOKEN_EQ && before != TOKEN_NE) {
        Neighbours operands = {is_separator || concatenates(before),
                               is_separator || concatenates(next_kind(cursor->lexer))};
        origins->has_empty_text |= value_text(token.value).length == 0;
        add_literal(origins, value_text(token.value), operands);
    }
    cursor->before = token.kind;
}

/* Collects the literals of a template. A file may be included from inside a macro, so all of its
 * text counts. */
static void read_template(Collector *collector, Text source, bool is_file) {
    Value prepared = lexer_prepare(collector->vm, &collector->environment.syntax, source);
    if (!is_failed(prepared)) {
        Template template = {&collector->environment, TEXT(""), value_text(prepared)};
        Cursor cursor = {lexer_start(collector->vm, &template), TOKEN_END, is_file};
        for (Token token; (token = lexer_next(&cursor.lexer)).kind > TOKEN_END;) {
            read_token(collector, &cursor, token);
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
    collector->origins->has_empty_data |= text.length == 0;
    if (collector->splits) {
        add_words(collector->origins->data, text);
    } else {
        add_string(collector->origins->data, text);
    }
    g_autoptr(json_t) inner = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    read_data(collector, inner); /* a Variable or a connection may be JSON */
}

/* Collects every string in `value`, keys included, as data. */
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

static void read_templates(Collector *collector, const SentScenario *scenario) {
    if (scenario->jinja) {
        g_autofree char *options = json_to_string(scenario->jinja);
        Value kept = str_copy(collector->vm, text_of(options)); /* the syntax points into it */
        environment_configure(collector->vm, &collector->environment,
                              json_decode(collector->vm, value_text(kept)));
        vm_take_error(collector->vm); /* of an option that needs Python, and no lexer reads */
    }
    read_template(collector, command_in(scenario->fields), false);
    const char *name;
    json_t *file;
    json_object_foreach(scenario->files, name, file) {
        read_template(collector, json_text(file), !text_is(command_in(scenario->fields), name));
    }
}

static void string_free(void *string) {
    g_string_free(string, TRUE);
}

Origins *origins_of(const SentScenario *scenario) {
    Origins *origins = g_new0(Origins, 1);
    origins->literals = g_ptr_array_new_with_free_func(string_free);
    origins->first = g_ptr_array_new_with_free_func(string_free);
    origins->last = g_ptr_array_new_with_free_func(string_free);
    origins->data = g_ptr_array_new_with_free_func(string_free);
    Vm vm;
    vm_init(&vm);
    Collector collector = {origins, &vm, environment_default()};
    read_templates(&collector, scenario);
    vm_free(&vm);
    origins->may_print_nothing |= origins->has_empty_text;
    g_autoptr(json_t) data = sent_scenario_data(scenario);
    read_data(&collector, data);
    return origins;
}

void origins_free(Origins *origins) {
    g_ptr_array_unref(origins->literals);
    g_ptr_array_unref(origins->first);
    g_ptr_array_unref(origins->last);
    g_ptr_array_unref(origins->data);
    g_free(origins);
}
