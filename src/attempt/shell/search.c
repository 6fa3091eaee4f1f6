/* The ways in which a command can name a script: by words, by its input, or by a file. */
#include "attempt/shell/search.h"

const Use SHELL_USE = {"in a script for an inner shell",
                       "pass it as an argument: bash -c 'echo \"$1\"' _ {{ value }}"};
const Use INPUT_USE = {"in a script that a shell reads from its input or a file",
                       "pass it as an argument, and write \"$1\" in the script: "
                       "bash -s -- {{ value }} <<'EOF'"};
const Use COMMAND_USE = {"in a command that a program hands to a shell",
                         "quote it for that shell: \"echo $(printf %q {{ value }})\""};

Text program_name(Text path) {
    size_t start = path.length;
    while (start > 0 && path.data[start - 1] != '/') {
        start--;
    }
    return text_from(path, start);
}

bool is_short_option(Text text, const char *letters) {
    return text_byte(text, 0) == '-' && text_byte(text, 1) != '-' && holds_any(text, letters);
}

const Use *use_here(const Search *search, const Use *kind, Scope *scope) {
    Use *use = vm_alloc(search->flow->vm, sizeof *use);
    if (!use) {
        return kind;
    }
    *use = (Use){kind->place, kind->advice, new_stage(search->scanner, search->stage)};
    use->depth = search->scanner->use ? search->scanner->use->depth + 1 : 0;
    if (scope) {
        use->stage->scope = scope;
    }
    return use;
}

void run_words(const Search *search, const Argument *first, const Argument *end, const Use *use) {
    demand_source(search->flow, words_source(search->scanner, first, end), DEMAND_SCRIPT, use);
}

void run_input(const Search *search, Scope *scope) {
    demand_node(search->flow, &search->stage->input, DEMAND_SCRIPT,
                use_here(search, &INPUT_USE, scope));
}

void run_setting(const Search *search, const Argument *setting) {
    Source source = words_source(search->scanner, setting, setting->next);
    source.after = '=';
    demand_source(search->flow, source, DEMAND_SCRIPT, use_here(search, &COMMAND_USE, NULL));
}

void run_file(const Search *search, const Argument *path, Scope *scope) {
    pass_arguments(search->scanner, scope, 1, path->next, NULL);
    demand_node(search->flow, file_content(search->stage, path), DEMAND_SCRIPT,
                use_here(search, &INPUT_USE, scope));
}

bool value_spells_option(const Search *search, const Argument *word) {
    Stretch stretch = word->word.stretch;
    return text_byte(word->text, 0) == '-' && has_values(stretch) &&
           text_byte(search->scanner->slots[stretch.start.slot].piece->text, 0) == '-';
}

void check_spelling(const Search *search, const Argument *option) {
    if (value_spells_option(search, option)) {
        refuse(search->scanner, option->word.stretch.start.slot,
               "would be an option that runs a script; put -- before it, or write that option in "
               "the template");
    }
}

/* The word that ends the command of find's -exec, or NULL. */
static const Argument *end_of_command(const Argument *word) {
    while (word && !text_is_one_of(word->text, "; -exec -execdir")) {
        word = word->next;
    }
    return word;
}

const Argument *command_end(const Search *search, const Argument *word) {
    for (const Argument *it = search->stage->words; it != word; it = it->next) {
        if (!has_values(it->word.stretch) &&
            text_is_one_of(it->text, "-exec -execdir -ok -okdir")) {
            return end_of_command(word);
        }
    }
    return NULL;
}
