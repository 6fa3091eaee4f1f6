/* From a command to its words and operators. It follows bash's grammar only as far as the meaning
 * of a word depends on its place. Every step reads at least one byte, so any text comes to an end.
 */
#include "judge/arguments/reader.h"

enum { DEEPEST_SUBSTITUTION = 64 };

/* Longest first. */
static const char *const OPERATORS[] = {";;&", "<<<", "<<-", "&>>", ";;", ";&", "&&", "||",
                                        "|&",  "<<",  ">>",  "<&",  ">&", "<>", ">|", "&>",
                                        ";",   "&",   "|",   "<",   ">",  "(",  ")"};
static const char KEYWORDS[] = "if then elif else fi while until do done for select case esac "
                               "function time ! { } [[";
static const char DECLARATIONS[] = "export declare local readonly typeset";

typedef struct {
    char *marker;
    bool is_quoted;
    bool strips_tabs;
} Heredoc;

/* A list of commands: the whole script, or the inside of a substitution. */
typedef struct {
    Reader *reader;
    GPtrArray *lines;
    GString *line;
    GArray *heredocs;     /* whose bodies follow this line */
    const char *redirect; /* the operator whose operand comes next, or NULL */
    WordUse next_use;
    bool has_name;   /* the command's name has been read */
    bool declares;   /* and is one of DECLARATIONS */
    bool is_in_test; /* between [[ and ]] */
    size_t open_cases, open_parentheses;
} List;

static GString *start_token(List *list) {
    return g_string_append(list->line, list->line->len > 0 ? " " : "");
}

static void end_line(List *list) {
    if (list->line->len > 0) {
        g_ptr_array_add(list->lines, g_strdup(list->line->str));
    }
    g_string_truncate(list->line, 0);
    list->has_name = list->is_in_test;
}

static void add_argument(List *list, Word *word, WordUse use) {
    word_spell(word, use, list->reader->reading, g_string_append_c(start_token(list), '['));
    g_string_append_c(list->line, ']');
    list->reader->reading->counts[COUNT_WORDS]++;
}

static void read_heredoc(List *list, const Heredoc *heredoc) {
    Reader *reader = list->reader;
    g_autoptr(GString) body = g_string_new(NULL);
    while (*reader->rest) {
        if (heredoc->strips_tabs) {
            reader->rest += strspn(reader->rest, "\t");
        }
        Text line = {reader->rest, strcspn(reader->rest, "\n")};
        reader->rest += line.length;
        reader_takes(reader, "\n");
        if (text_is(line, heredoc->marker)) {
            break;
        }
        g_string_append_c(g_string_append_len(body, line.data, (gssize)line.length), '\n');
    }
    g_auto(Word) word = word_new();
    word_add(&word, TEXT("'"), BYTE_QUOTE);
    if (heredoc->is_quoted) {
        word_add(&word, text_of(body->str), BYTE_QUOTED);
    } else {
        read_heredoc_text(&(Reader){body->str, reader->depth, reader->reading}, &word);
    }
    add_argument(list, &word, WORD_UNSPLIT);
    end_line(list);
}

/* Queues the heredoc whose end marker is `word`; its body starts on the next line. */
static void expect_heredoc(List *list, const Word *word) {
    GString *marker = g_string_new(NULL);
    bool is_quoted = false;
    for (size_t i = 0; i < word->text->len; i++) {
        char kind = word->kinds->str[i];
        is_quoted |= kind == BYTE_QUOTE || kind == BYTE_QUOTED;
        g_string_append_len(marker, word->text->str + i, kind != BYTE_QUOTE);
    }
    Heredoc heredoc = {g_string_free(marker, FALSE), is_quoted, g_str_equal(list->redirect, "<<-")};
    g_array_append_val(list->heredocs, heredoc);
}

static void heredoc_clear(void *heredoc) {
    g_free(((Heredoc *)heredoc)->marker);
}

static void add_redirected(List *list, Word *word) {
    if (text_is_one_of(text_of(list->redirect), "<< <<-")) {
        expect_heredoc(list, word);
    }
    add_argument(list, word,
                 g_str_has_prefix(list->redirect, "<<") ? WORD_HERE_STRING : WORD_EXPANDED);
    list->redirect = NULL;
}

static void add_keyword(List *list, const Word *word) {
    g_string_append(start_token(list), word->text->str);
    list->is_in_test = word_is_bare(word, "[[");
    list->has_name = word_is_bare(word, "[[ case for select");
    list->declares = false;
    list->next_use = word_is_bare(word, "[[ case") ? WORD_UNSPLIT : WORD_EXPANDED;
    list->open_cases += word_is_bare(word, "case");
    list->open_cases -= list->open_cases > 0 && word_is_bare(word, "esac");
}

/* How bash treats the word after `word`. In [[ ]], only what follows a comparison is a pattern. */
static WordUse use_after(const List *list, const Word *word) {
    if (!list->is_in_test || word_is_bare(word, "= == !=")) {
        return WORD_EXPANDED;
    }
    return word_is_bare(word, "=~") ? WORD_REGEX : WORD_UNSPLIT;
}

static bool is_keyword(const List *list, const Word *word) {
    if (list->is_in_test) {
        return word_is_bare(word, "]]");
    }
    return !list->has_name && word_is_bare(word, KEYWORDS);
}

/* Adds a word as what its place makes it: an operand of a redirection, a keyword, an assignment or
 * an argument. */
static void add_word(List *list, Word *word) {
    if (list->redirect) {
        add_redirected(list, word);
    } else if (is_keyword(list, word)) {
        add_keyword(list, word);
    } else if (!list->has_name && word_is_assignment(word)) {
        word_spell(word, WORD_UNSPLIT, list->reader->reading, start_token(list));
    } else {
        if (!list->has_name) {
            list->declares = word_is_bare(word, DECLARATIONS);
        }
        WordUse use = list->declares && word_is_assignment(word) ? WORD_UNSPLIT : list->next_use;
        list->next_use = use_after(list, word);
        list->has_name = true;
        add_argument(list, word, use);
    }
}

/* Reads an operator, with the file descriptor before it. Gives false, having read nothing, unless
 * one comes next. */
static bool read_operator(List *list) {
    Reader *reader = list->reader;
    const char *start = reader->rest;
    size_t descriptor = strspn(start, G_CSET_DIGITS);
    if (start[descriptor] == '<' || start[descriptor] == '>') {
        reader->rest += descriptor;
    }
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        if (reader_takes(reader, OPERATORS[i])) {
            g_string_append_len(start_token(list), start, reader->rest - start);
            reader->reading->counts[COUNT_OPERATORS]++;
            list->redirect = strpbrk(OPERATORS[i], "<>") ? OPERATORS[i] : NULL;
            list->has_name = list->is_in_test || (list->has_name && list->redirect);
            list->open_parentheses += *start == '(';
            list->open_parentheses -= *start == ')' && list->open_parentheses > 0;
            return true;
        }
    }
    return false;
}

static void read_token(List *list) {
    Reader *reader = list->reader;
    if (reader_takes(reader, " ") || reader_takes(reader, "\t") || reader_takes(reader, "\\\n")) {
        return;
    }
    if (reader_takes(reader, "\n")) {
        end_line(list);
        for (size_t i = 0; i < list->heredocs->len; i++) {
            read_heredoc(list, &g_array_index(list->heredocs, Heredoc, i));
        }
        g_array_set_size(list->heredocs, 0);
    } else if (*reader->rest == '#') {
        reader->rest += strcspn(reader->rest, "\n");
    } else if (reader->rest[0] == '(' && reader->rest[1] == '(') {
        copy_bracketed(reader, start_token(list));
    } else if (!read_operator(list)) {
        g_auto(Word) word = word_new();
        read_word(reader, &word);
        add_word(list, &word);
    }
}

/* Reads commands to the end of the text or of the substitution, and gives their spelling, a string
 * for each line. The caller frees the array. */
static GPtrArray *read_list(Reader *reader) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) heredocs = g_array_new(FALSE, FALSE, sizeof(Heredoc));
    g_array_set_clear_func(heredocs, heredoc_clear);
    List list = {reader, g_ptr_array_new_with_free_func(g_free), line, heredocs};
    while (*reader->rest) {
        bool can_close = reader->depth > 0 && list.open_parentheses + list.open_cases == 0;
        if (can_close && reader_takes(reader, ")")) {
            break;
        }
        read_token(&list);
    }
    end_line(&list);
    return list.lines;
}

void read_substitution(Reader *reader, GString *out) {
    g_string_append_c(out, '(');
    if (reader->depth == DEEPEST_SUBSTITUTION) {
        g_string_append(out, reader->rest);
        reader->rest += strlen(reader->rest);
        return;
    }
    reader->depth++;
    g_autoptr(GPtrArray) lines = read_list(reader);
    reader->depth--;
    for (size_t i = 0; i < lines->len; i++) {
        g_string_append_printf(out, "%s%s", i > 0 ? " ; " : "", (const char *)lines->pdata[i]);
    }
    g_string_append_c(out, ')');
}

Reading read_command(Text command) {
    Reading reading = {NULL};
    g_autofree char *text = g_strndup(command.data, command.length);
    reading.lines = read_list(&(Reader){text, 0, &reading});
    if (strlen(text) < command.length) {
        g_ptr_array_add(reading.lines, g_strdup("(a NUL, which no command can hold)"));
    }
    return reading;
}

void reading_clear(Reading *reading) {
    g_ptr_array_unref(reading->lines);
}
