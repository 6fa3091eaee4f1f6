/* What commands read and print. A command that is not known may print any part of its arguments and
 * of the input that it is given. */
#include "attempt/shell/flow.h"

/* These read the input of the commands around them too. */
#define FILTERS "sed awk tr cut head tail sort uniq grep jq rev xargs envsubst base64"
#define PRINTS_NO_ARGUMENT "curl wget cd test [ true false : sleep mkdir rm touch set export local"
#define STANDARD_INPUT "- /dev/stdin"

Stage *new_stage(Scanner *scanner, Stage *parent) {
    Flow *flow = scanner->flow;
    Stage *stage = vm_alloc(scanner->vm, sizeof *stage);
    if (!stage) {
        flow->spare_stage = (Stage){.scanner = scanner, .scope = &flow->spare_scope};
        return &flow->spare_stage;
    }
    *stage = (Stage){.scanner = scanner,
                     .parent = parent,
                     .scope = parent ? parent->scope : new_scope(flow),
                     .in_loop = parent && parent->in_loop};
    *(flow->waiting ? &flow->last_waiting->next : &flow->waiting) = stage;
    flow->last_waiting = stage;
    return stage;
}

void stage_add_word(Scanner *scanner, Word word) {
    Stage *stage = scanner->stage;
    Argument *argument = vm_alloc(scanner->vm, sizeof *argument);
    if (argument) {
        *argument = (Argument){word, word_text(scanner, word)};
        *(stage->words ? &stage->last_word->next : &stage->words) = argument;
        stage->last_word = argument;
    }
}

Node *file_content(Stage *stage, const Argument *path) {
    const Expansion *expansion = leading_expansion(stage->scanner, path->word.stretch);
    if (expansion && expansion->input) {
        return expansion->node;
    }
    if (text_is_one_of(path->text, STANDARD_INPUT) ||
        text_starts_with(path->text, TEXT("/dev/fd/")) ||
        text_starts_with(path->text, TEXT("/proc/self/fd/"))) {
        return &stage->input;
    }
    return file_named(stage->scanner->flow, path->text);
}

static void write_file(Stage *stage, const Argument *path, Node *written, bool appends) {
    Flow *flow = stage->scanner->flow;
    const Expansion *expansion = leading_expansion(stage->scanner, path->word.stretch);
    Node *file = expansion && expansion->input ? expansion->input : file_named(flow, path->text);
    link_nodes(flow, file, appends ? reworked(flow, written) : written);
}

void stage_redirect(Scanner *scanner, Word target, bool reads, bool appends) {
    Stage *stage = scanner->stage;
    Argument path = {target, word_text(scanner, target)};
    if (reads) {
        link_nodes(scanner->flow, &stage->input, file_content(stage, &path));
        stage->has_own_input |= !text_is_one_of(path.text, STANDARD_INPUT);
    } else {
        write_file(stage, &path, &stage->output, appends);
    }
}

/* Whether the author wrote an option here. A value that looks like one may still be printed. */
static bool is_option(const Argument *argument) {
    if (!argument || argument->text.length < 2 || has_values(argument->word.stretch)) {
        return false;
    }
    return argument->text.data[0] == '-' && !holds_any(argument->text, "$` ");
}

static const Argument *skip_options(const Argument *argument) {
    for (; is_option(argument); argument = argument->next) {
        if (text_is(argument->text, "--")) {
            return argument->next;
        }
    }
    return argument;
}

static Node *node_of(Stage *stage, Text name) {
    return assigned_node(stage->scanner->flow, name);
}

/* Whether a format of printf puts each argument in a bare word, by %q. */
static bool escapes_arguments(const Argument *format) {
    Text text = format->text;
    for (size_t at = 0; at < text.length; at++) {
        char next = text_byte(text, at + 1);
        if ((text.data[at] == '%' && next != 'q') || (text.data[at] == '\\' && next != 'n')) {
            return false;
        }
    }
    return !has_values(format->word.stretch) && !holds_any(text, "'\"`$([<#");
}

static void link_printf(Stage *stage, const Argument *format) {
    Flow *flow = stage->scanner->flow;
    Node *target = &stage->output;
    if (format && text_is(format->text, "-v") && format->next) {
        target = node_of(stage, format->next->text);
        format = format->next->next;
    } else if (format && text_starts_with(format->text, TEXT("-v"))) {
        target = node_of(stage, text_from(format->text, 2));
        format = format->next;
    }
    if (format && format->next && !format->next->next && text_is_one_of(format->text, "%s %s\\n")) {
        add_source(flow, target, words_source(stage->scanner, format->next, NULL));
    } else if (format) {
        NodeKind kind = escapes_arguments(format) ? NODE_ESCAPED : NODE_REWORKED;
        link_nodes(flow, target, new_node(flow, kind, words_source(stage->scanner, format, NULL)));
    }
}

/* read and mapfile. The array after -a is taken for one of the names. */
static void link_read(Stage *stage, const Argument *names, Text fallback) {
    Flow *flow = stage->scanner->flow;
    Node *fields = reworked(flow, &stage->input);
    link_nodes(flow, node_of(stage, fallback), fields);
    for (; names; names = names->next) {
        link_nodes(flow, node_of(stage, names->text), fields);
        if (names->next && text_is_one_of(names->text, "-p -d -u -n -N")) {
            names = names->next;
        }
    }
}

static void link_cat(Stage *stage, const Argument *paths) {
    Flow *flow = stage->scanner->flow;
    if (!paths) {
        link_nodes(flow, &stage->output, &stage->input);
    } else if (paths->next) {
        stage->output.kind = NODE_REWORKED;
    }
    for (; paths; paths = paths->next) {
        link_nodes(flow, &stage->output, file_content(stage, paths));
    }
}

static void link_tee(Stage *stage, const Argument *arguments) {
    link_nodes(stage->scanner->flow, &stage->output, &stage->input);
    for (const Argument *path = skip_options(arguments); path; path = path->next) {
        write_file(stage, path, &stage->input, is_option(arguments));
    }
}

/* Says whether `name` is a builtin that stores what it is given. */
static bool link_storing_builtin(Stage *stage, Text name, const Argument *rest) {
    Scanner *scanner = stage->scanner;
    if (text_is(name, "in") && stage->parent && stage->parent->loop_variable.length > 0) {
        Node *variable = node_of(stage, stage->parent->loop_variable);
        for (; rest; rest = rest->next) {
            add_source(scanner->flow, variable, words_source(scanner, rest, rest->next));
        }
    } else if (text_is(name, "read")) {
        link_read(stage, rest, TEXT("REPLY"));
    } else if (text_is_one_of(name, "mapfile readarray")) {
        link_read(stage, rest, TEXT("MAPFILE"));
    } else if (text_is(name, "set")) {
        pass_arguments(scanner, stage->scope, 1, skip_options(rest), NULL);
    } else if (text_is(name, "getopts")) {
        Node *options = new_node(scanner->flow, NODE_REWORKED, words_source(scanner, rest, NULL));
        link_nodes(scanner->flow, options, &stage->scope->shifted);
        link_nodes(scanner->flow, node_of(stage, TEXT("OPTARG")), options);
    } else if (text_is(name, "exec") && !rest && stage->parent) {
        link_nodes(scanner->flow, &stage->parent->input, &stage->input);
    } else {
        return false;
    }
    return true;
}

static void link_program(Stage *stage, Text name, const Argument *rest) {
    Flow *flow = stage->scanner->flow;
    if (text_is(name, "echo")) {
        while (is_option(rest) && text_is_one_of(rest->text, "-n -e -E -ne -en")) {
            rest = rest->next;
        }
        add_source(flow, &stage->output, words_source(stage->scanner, rest, NULL));
    } else if (text_is(name, "printf")) {
        link_printf(stage, rest);
    } else if (text_is(name, "cat")) {
        link_cat(stage, skip_options(rest));
    } else if (text_is(name, "tee")) {
        link_tee(stage, rest);
    } else if (text_is(name, "sudo") && rest && text_is(rest->text, "tee")) {
        link_tee(stage, rest->next);
    } else if (!text_is_one_of(name, PRINTS_NO_ARGUMENT)) {
        Node *printed = new_node(flow, NODE_REWORKED, words_source(stage->scanner, rest, NULL));
        if (text_is_one_of(name, FILTERS) || (stage->has_own_input && !text_is(name, "wc"))) {
            link_nodes(flow, printed, &stage->input);
        }
        link_nodes(flow, &stage->output, printed);
    }
}

void call_function(Stage *stage, Scope *function, const Argument *arguments) {
    pass_arguments(stage->scanner, function, 1, arguments, NULL);
    link_nodes(stage->scanner->flow, &function->input, &stage->input);
    link_nodes(stage->scanner->flow, &stage->output, &function->output);
}

static void link_command(Stage *stage) {
    Flow *flow = stage->scanner->flow;
    const Argument *command = stage->words;
    while (text_is_one_of(command->text, "command builtin") && skip_options(command->next)) {
        command = skip_options(command->next);
    }
    Scope *function = find_function(flow, command->text);
    if (function) {
        call_function(stage, function, command->next);
    }
    if (!link_storing_builtin(stage, command->text, command->next)) {
        link_program(stage, program_name(command->text), command->next);
    }
    add_source(flow, node_of(stage, TEXT("_")),
               words_source(stage->scanner, stage->last_word, NULL));
    find_scripts(stage, command);
}

void link_stage(Stage *stage) {
    Flow *flow = stage->scanner->flow;
    Stage *parent = stage->parent;
    if (parent && !stage->has_own_input) {
        link_nodes(flow, &stage->input, &parent->input);
    }
    if (parent && !stage->has_own_reader) {
        if (parent->output.sources) {
            parent->output.kind = NODE_REWORKED;
        }
        link_nodes(flow, &parent->output, &stage->output);
    }
    if (stage->words) {
        link_command(stage);
    } else if (stage->has_own_input) {
        link_nodes(flow, &stage->output, &stage->input); /* as in $(<file) */
    }
}
