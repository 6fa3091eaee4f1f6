/* The command line of bash and the shells like it. */
#include "attempt/shell/search.h"

typedef struct {
    bool has_command; /* -c */
    bool reads_input; /* -s */
    const Argument *operand;
} ShellOptions;

static ShellOptions read_shell_options(const Search *search, const Argument *word) {
    ShellOptions options = {0};
    for (; word && spend_on(search->scanner, 0); word = word->next) {
        Text text = word->text;
        if (text_is_one_of(text, "- --")) {
            word = word->next;
            break;
        }
        bool may_hold_options = !options.has_command && word->next &&
                                text_is(word->next->text, "-c") &&
                                leading_expansion(search->scanner, word->word.stretch);
        if (!is_among(text_byte(text, 0), "-+") && !may_hold_options) {
            break;
        }
        if (is_short_option(text, "c")) {
            check_spelling(search, word);
            options.has_command = true;
        }
        if (is_short_option(text, "i")) {
            demand_names(search->flow, TEXT("ENV"), DEMAND_PHRASE, &NAME_USE);
        }
        options.reads_input |= is_short_option(text, "s");
        bool takes_argument =
            text_is_one_of(text, "--rcfile --init-file") ||
            (!may_hold_options && text_byte(text, 1) != '-' && holds_any(text, "oO"));
        if (takes_argument && word->next) {
            word = word->next;
        }
    }
    options.operand = word;
    return options;
}

/* bash -c script [name [argument...]] */
static void run_shell_command(const Search *search, const Argument *shell, const Argument *script,
                              const Argument *end) {
    Flow *flow = search->flow;
    Scope *scope = new_scope(flow);
    const Use *use = use_here(search, &SHELL_USE, scope);
    run_words(search, script, script->next, use);
    pass_arguments(search->scanner, scope, 0, script->next, end);
    if (search->after_xargs) {
        Node *fields = reworked(flow, &search->stage->input);
        link_nodes(flow, &scope->joined[0], fields);
        link_nodes(flow, &scope->shifted, fields);
        for (size_t i = 0; i < NUMBERED_PARAMETERS; i++) {
            link_nodes(flow, &scope->numbered[i], fields);
        }
    }
    if (end && text_has(script->text, "{}")) { /* find puts the paths that it is given there */
        demand_source(flow, words_source(search->scanner, search->stage->words, shell),
                      DEMAND_FRAGMENT, use);
    }
}

/* Whether xargs puts its input inside `script`: the script holds the mark that -I names. */
static bool takes_inserts(const Search *search, const Argument *script) {
    for (const Argument *it = search->stage->words; it != script; it = it->next) {
        if (text_starts_with(it->text, TEXT("-I")) || text_is(it->text, "-J")) {
            Text mark = it->text.length > 2 ? text_from(it->text, 2) : it->next->text;
            return text_find(script->text, mark, 0) != TEXT_NOT_FOUND;
        }
    }
    return search->xargs_inserts;
}

const Argument *read_shell(const Search *search, const Argument *shell) {
    ShellOptions options = read_shell_options(search, shell->next);
    const Argument *operand = options.operand;
    if (options.has_command && operand) {
        const Argument *end = command_end(search, operand->next);
        run_shell_command(search, shell, operand, end);
        if (search->xargs_inserts && takes_inserts(search, operand)) {
            demand_node(search->flow, &search->stage->input, DEMAND_FRAGMENT, &SHELL_USE);
        }
        return end;
    }
    if (!search->may_run) {
        return operand;
    }
    search->stage->scope->runs_shell |= operand && holds_list(operand);
    Scope *scope = new_scope(search->flow);
    if (!operand || options.reads_input) {
        pass_arguments(search->scanner, scope, 1, operand, NULL);
        run_input(search, scope);
        return NULL;
    }
    run_file(search, operand, scope);
    return operand; /* the shell's name may have been a container's or a user's */
}
