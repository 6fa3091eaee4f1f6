/* A small reader of bash. It steps over the values, and notes for each the construct around it.
 *
 * A take_ function consumes something if it comes next, and says whether it did. A read_ function
 * starts after a construct's opener, and consumes up to `closer`. Every loop consumes a byte or a
 * value, so any text comes to an end. The bytes of a value are never read as syntax. */
#include "judge/shell/places.h"

#include "judge/outcome.h"
#include "judge/shell/scripts.h"

enum { DEEPEST_NESTING = 200 };

typedef struct {
    GString *marker;
    bool quoted;
    bool strips_tabs;
    bool is_script;
} Heredoc;

typedef struct {
    Text text;
    size_t at;
    GArray *values;
    size_t next_value;
    unsigned depth;
    unsigned evaluated; /* inside this many constructs that read a value a second time */
    size_t joins_at;    /* a value that starts here joins a $ or a backslash */
    GQueue heredocs;    /* opened on this line, their bodies still to come */
    Scripts *scripts;
} Reader;

typedef void Construct(Reader *reader, const char *closer);
static Construct read_commands, read_double_quotes, read_evaluated, read_arithmetic, read_braces;

static MarkedValue *value_at(const Reader *reader, size_t index) {
    return index < reader->values->len ? &g_array_index(reader->values, MarkedValue, index) : NULL;
}

/* The author's text from here to the next value. */
static Text ahead(const Reader *reader) {
    const MarkedValue *value = value_at(reader, reader->next_value);
    return text_slice(reader->text, reader->at, value ? value->start : reader->text.length);
}

static bool at_end(const Reader *reader) {
    return reader->at >= reader->text.length && !value_at(reader, reader->next_value);
}

static bool take(Reader *reader, const char *word) {
    if (!word || !text_starts_with(ahead(reader), text_of(word))) {
        return false;
    }
    reader->at += strlen(word);
    return true;
}

bool consists_of(Text text, const char *characters) {
    for (size_t i = 0; i < text.length; i++) {
        if (!is_among(text.data[i], characters)) {
            return false;
        }
    }
    return text.length > 0;
}

size_t name_length(Text text) {
    size_t length = 0;
    while (is_among(text_byte(text, length), WORD_CHARACTERS)) {
        length++;
    }
    return length;
}

static Word start_word(const Reader *reader) {
    return (Word){reader->at, .first_value = reader->next_value};
}

static Word end_word(const Reader *reader, Word word) {
    return (Word){word.start, reader->at, word.first_value, reader->next_value};
}

static bool follows_value(const Reader *reader) {
    return reader->next_value > 0 && value_at(reader, reader->next_value - 1)->end == reader->at;
}

static bool follows_backslash(const Reader *reader) {
    return reader->joins_at == reader->at && reader->text.data[reader->at - 1] == '\\' &&
           !follows_value(reader);
}

/* Consumes the value that starts here, if one does, and notes how it is quoted and whether any
 * escaping is safe for it. */
static bool take_value(Reader *reader, Quoting quoting) {
    MarkedValue *value = value_at(reader, reader->next_value);
    if (!value || value->start != reader->at) {
        return false;
    }
    Text text = text_slice(reader->text, value->start, value->end);
    value->quoting = quoting;
    value->unquotable = reader->joins_at == reader->at || memchr(text.data, '\0', text.length) ||
                        (reader->evaluated && !is_number(text));
    if (follows_backslash(reader) && (quoting == QUOTING_DOUBLE || quoting == QUOTING_HEREDOC)) {
        value->start--; /* it has to be doubled, or it could escape the value's first byte */
    }
    reader->at = value->end;
    reader->next_value++;
    return true;
}

static bool take_escape(Reader *reader) {
    if (!take(reader, "\\")) {
        return false;
    }
    if (ahead(reader).length > 0) {
        reader->at++;
    } else {
        reader->joins_at = reader->at;
    }
    return true;
}

/* If `opener` comes next, reads it and the construct that it opens. */
static bool take_construct(Reader *reader, const char *opener, Construct *read,
                           const char *closer) {
    if (reader->depth >= DEEPEST_NESTING || !take(reader, opener)) {
        return false;
    }
    reader->depth++;
    read(reader, closer);
    reader->depth--;
    return true;
}

static bool take_parameter(Reader *reader) {
    if (take(reader, "$$") || take(reader, "$#")) {
        return true;
    }
    if (!take(reader, "$")) {
        return false;
    }
    reader->at += name_length(ahead(reader));
    reader->joins_at = reader->at;
    return true;
}

/* Consumes an escape or an expansion: what bash acts on both in a bare word and between double
 * quotes. */
static bool take_expansion(Reader *reader) {
    return take_escape(reader) || take_construct(reader, "$((", read_arithmetic, "))") ||
           take_construct(reader, "$(", read_commands, ")") ||
           take_construct(reader, "${", read_braces, "}") ||
           take_construct(reader, "$[", read_arithmetic, "]") ||
           take_construct(reader, "`", read_evaluated, "`") || take_parameter(reader);
}

static void read_single_quotes(Reader *reader, const char *closer) {
    while (!at_end(reader) && !take(reader, closer)) {
        if (!take_value(reader, QUOTING_SINGLE)) {
            reader->at++;
        }
    }
}

static void read_ansi_quotes(Reader *reader, const char *closer) {
    while (!at_end(reader) && !take(reader, closer)) {
        if (!(take_value(reader, QUOTING_ANSI) || take_escape(reader))) {
            reader->at++;
        }
    }
}

static void read_double_quotes(Reader *reader, const char *closer) {
    while (!at_end(reader) && !take(reader, closer)) {
        if (!(take_value(reader, QUOTING_DOUBLE) || take_expansion(reader))) {
            reader->at++;
        }
    }
}

static bool take_word_part(Reader *reader) {
    return take_value(reader, QUOTING_NONE) ||
           take_construct(reader, "'", read_single_quotes, "'") ||
           take_construct(reader, "$'", read_ansi_quotes, "'") ||
           take_construct(reader, "\"", read_double_quotes, "\"") || take_expansion(reader);
}

/* Reads a construct whose text bash evaluates again, so that only a number is safe in it. */
static void read_evaluated(Reader *reader, const char *closer) {
    reader->evaluated++;
    while (!at_end(reader) && !take(reader, closer)) {
        bool nested = *closer == ')' && take_construct(reader, "(", read_evaluated, ")");
        if (!(nested || take_word_part(reader))) {
            reader->at++;
        }
    }
    reader->evaluated--;
}

static void read_arithmetic(Reader *reader, const char *closer) {
    Word expression = start_word(reader);
    read_evaluated(reader, closer);
    scripts_note_arithmetic(reader->scripts, end_word(reader, expression));
}

/* Of the forms of ${ }, these evaluate a variable: ${a[i]}, ${s:i}, ${!name} and ${name@P}. */
static void read_braces(Reader *reader, const char *closer) {
    Text text = ahead(reader);
    g_autofree char *opening =
        g_strndup(text.data, MIN(text_find(text, TEXT("}"), 0), text.length));
    bool evaluates =
        g_regex_match_simple("^(!|#?\\w+(\\[[^@*]|:[^-=?+]|@P))", opening, G_REGEX_RAW, 0);
    if (evaluates) {
        read_arithmetic(reader, closer);
    } else {
        read_evaluated(reader, closer);
    }
}

static bool at_one_of(const Reader *reader, const char *characters) {
    return is_among(text_byte(ahead(reader), 0), characters);
}

static void read_comment(Reader *reader, const char *closer) {
    reader->evaluated++;
    while (!at_end(reader) && !at_one_of(reader, closer)) {
        if (!take_value(reader, QUOTING_NONE)) {
            reader->at++;
        }
    }
    reader->evaluated--;
}

static void read_evaluated_word(Reader *reader, const char *closer) {
    while (take(reader, " ") || take(reader, "\t")) {
    }
    reader->evaluated++;
    while (!at_end(reader) && !at_one_of(reader, closer)) {
        if (!take_word_part(reader)) {
            reader->at++;
        }
    }
    reader->evaluated--;
}

static void read_let(Reader *reader, const char *closer) {
    Word expressions = start_word(reader);
    read_evaluated_word(reader, closer);
    scripts_note_arithmetic(reader->scripts, end_word(reader, expressions));
}

/* Reads the word after <<, and queues the heredoc, whose body starts on the next line. */
static void read_end_marker(Reader *reader, const char *closer) {
    Heredoc *heredoc = g_new0(Heredoc, 1);
    heredoc->strips_tabs = take(reader, "-");
    heredoc->marker = g_string_new(NULL);
    size_t start = reader->at;
    read_evaluated_word(reader, closer);
    for (const char *c = reader->text.data + start; c < reader->text.data + reader->at; c++) {
        if (*c == '\'' || *c == '"' || *c == '\\') {
            heredoc->quoted = true;
        } else if (heredoc->marker->len > 0 || !g_ascii_isspace(*c)) {
            g_string_append_c(heredoc->marker, *c);
        }
    }
    g_queue_push_tail(&reader->heredocs, heredoc);
}

static void heredoc_free(void *heredoc) {
    g_string_free(((Heredoc *)heredoc)->marker, TRUE);
    g_free(heredoc);
}

/* Whether any line of `lines` is the end marker or, with `tabs_count`, loses leading tabs. */
static bool ends_or_loses_tabs(const Heredoc *heredoc, Text lines, bool tabs_count) {
    for (size_t start = 0; start <= lines.length;) {
        size_t end = MIN(text_find(lines, TEXT("\n"), start), lines.length);
        size_t first = start;
        while (heredoc->strips_tabs && first < end && lines.data[first] == '\t') {
            first++;
        }
        Text marker = {heredoc->marker->str, heredoc->marker->len};
        if ((tabs_count && first > start) || text_equal(text_slice(lines, first, end), marker)) {
            return true;
        }
        start = end + 1;
    }
    return false;
}

/* Reads one of the author's lines. Says whether the heredoc goes on after it. */
static bool read_heredoc_line(Reader *reader, const Heredoc *heredoc) {
    size_t first_value = reader->next_value;
    while (heredoc->strips_tabs && take(reader, "\t")) {
    }
    size_t start = reader->at;
    while (!at_end(reader) && !at_one_of(reader, "\n")) {
        bool expands = !heredoc->quoted;
        if (!take_value(reader, expands ? QUOTING_HEREDOC : QUOTING_VERBATIM) &&
            !(expands && take_expansion(reader))) {
            reader->at++;
        }
    }
    bool has_values = reader->next_value > first_value;
    bool is_altered =
        ends_or_loses_tabs(heredoc, text_slice(reader->text, start, reader->at), has_values);
    for (size_t i = first_value; i < reader->next_value; i++) {
        value_at(reader, i)->unquotable |= is_altered;
    }
    return take(reader, "\n") && (has_values || !is_altered);
}

/* Reads the bodies of the heredocs that the line just ended has opened. */
static void read_heredoc_bodies(Reader *reader, const char *closer) {
    GQueue heredocs = reader->heredocs;
    g_queue_init(&reader->heredocs);
    for (GList *link = heredocs.head; link; link = link->next) {
        const Heredoc *heredoc = link->data;
        Word body = end_word(reader, start_word(reader));
        while (read_heredoc_line(reader, heredoc)) {
            body = end_word(reader, body);
        }
        if (heredoc->is_script) {
            /* A last line that holds values is no end marker. */
            bool is_cut_short = reader->next_value > body.end_value;
            scripts_note_input(reader->scripts, is_cut_short ? end_word(reader, body) : body);
        }
    }
    g_queue_clear_full(&heredocs, heredoc_free);
}

static bool at_word_start(const Reader *reader) {
    return !follows_value(reader) &&
           (reader->at == 0 || strchr(WORD_BREAKS, reader->text.data[reader->at - 1]));
}

/* [[ ]] evaluates its operands only beside these operators; elsewhere they are ordinary words. */
static void read_test(Reader *reader, const char *closer) {
    Text rest = text_from(reader->text, reader->at);
    Text test = text_slice(rest, 0, MIN(text_find(rest, TEXT(" ]]"), 0), rest.length));
    g_autofree char *words = g_strndup(test.data, test.length);
    bool evaluates = g_regex_match_simple("\\s(-(eq|ne|lt|le|gt|ge|v)|=~)\\s", words, 0, 0);
    if (evaluates) {
        read_arithmetic(reader, closer);
    } else {
        read_commands(reader, closer);
    }
}

/* NAME[ opens a subscript, which is arithmetic. */
static bool take_subscript(Reader *reader) {
    Text text = ahead(reader);
    size_t length = name_length(text);
    if (length == 0 || !text_starts_with(text_from(text, length), TEXT("["))) {
        return false;
    }
    reader->at += length;
    take_construct(reader, "[", read_arithmetic, "]");
    return true;
}

/* Only where a command starts is `case` a keyword, and `let` a builtin. */
static bool at_command_start(const Reader *reader) {
    size_t end = reader->at;
    while (end > 0 && strchr(" \t", reader->text.data[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && !strchr(WORD_BREAKS, reader->text.data[start - 1])) {
        start--;
    }
    return start == end || text_is_one_of(text_slice(reader->text, start, end),
                                          "! { do elif else if then time until while");
}

static bool take_command_opener(Reader *reader) {
    return at_one_of(reader, "lc") && at_command_start(reader) &&
           (take_construct(reader, "let ", read_let, "\n;&|)") ||
            take_construct(reader, "case ", read_commands, "esac"));
}

static bool take_word_opener(Reader *reader) {
    return at_word_start(reader) && (take_construct(reader, "#", read_comment, "\n") ||
                                     take_construct(reader, "((", read_arithmetic, "))") ||
                                     take_construct(reader, "[[", read_test, "]]") ||
                                     take_command_opener(reader) || take_subscript(reader));
}

/* The pipeline that is being read. */
typedef struct {
    GArray *words;
    size_t earlier_heredocs; /* that were open when it began */
} Pipeline;

/* Hands the pipeline's words to scripts.c, marks its heredocs if a shell will run them, and starts
 * the next pipeline. */
static void end_pipeline(Reader *reader, Pipeline *pipeline) {
    if (scripts_note_pipeline(reader->scripts, pipeline->words)) {
        GList *link = g_queue_peek_nth_link(&reader->heredocs, pipeline->earlier_heredocs);
        for (; link; link = link->next) {
            ((Heredoc *)link->data)->is_script = true;
        }
    }
    g_array_set_size(pipeline->words, 0);
    pipeline->earlier_heredocs = reader->heredocs.length;
}

/* Adds `part` to the last word if it touches that, and as a new word if not. */
static void add_word_part(const Reader *reader, GArray *words, Word part) {
    Word *last = words->len > 0 ? &g_array_index(words, Word, words->len - 1) : NULL;
    bool touches = last && last->end == part.start;
    if (touches && last->first_value == last->end_value) {
        touches = !text_is_one_of(text_slice(reader->text, last->start, last->end), "| <<<");
    }
    if (touches) {
        *last = end_word(reader, *last);
    } else {
        g_array_append_val(words, part);
    }
}

/* Reads what separates words or commands, if that comes next. */
static bool take_break(Reader *reader, Pipeline *pipeline) {
    Word word = start_word(reader);
    if (take(reader, "||") || take(reader, ";") || take(reader, "&")) {
        end_pipeline(reader, pipeline);
    } else if (take(reader, "|&") || take(reader, "|") || take(reader, "<<<")) {
        word = end_word(reader, word);
        word.end -= reader->text.data[word.end - 1] == '&';
        g_array_append_val(pipeline->words, word);
    } else if (at_one_of(reader, "\n")) {
        end_pipeline(reader, pipeline);
        if (!take_construct(reader, "\n", read_heredoc_bodies, NULL)) {
            reader->at++;
        }
        pipeline->earlier_heredocs = 0;
    } else if (!take_construct(reader, "<<", read_end_marker, WORD_BREAKS) &&
               !take_construct(reader, ">&", read_evaluated_word, WORD_BREAKS) &&
               !take(reader, "\\\n")) {
        reader->at += at_one_of(reader, " \t<>)");
    }
    return reader->at > word.start;
}

/* Reads a list of commands: the whole script, or the inside of $( ), ( ) or `case`. */
static void read_commands(Reader *reader, const char *closer) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Word));
    Pipeline pipeline = {words, reader->heredocs.length};
    while (!at_end(reader) && !take(reader, closer)) {
        Word part = start_word(reader);
        if (!take_break(reader, &pipeline)) {
            if (!(take_word_opener(reader) || take_word_part(reader) ||
                  take_construct(reader, "(", read_commands, ")"))) {
                reader->at++;
            }
            add_word_part(reader, words, end_word(reader, part));
        }
    }
    end_pipeline(reader, &pipeline);
}

void place_values(Text command, GArray *values) {
    Reader reader = {command, .values = values, .joins_at = TEXT_NOT_FOUND,
                     .scripts = scripts_new(command, values)};
    read_commands(&reader, NULL);
    scripts_finish(reader.scripts);
    g_queue_clear_full(&reader.heredocs, heredoc_free);
}

GArray *recorded_marks(const Observation *answer) {
    size_t command_length = command_in(answer->fields).length;
    GArray *values = g_array_new(FALSE, FALSE, sizeof(MarkedValue));
    size_t least = 0;
    for (size_t i = 0; i < observation_mark_count(answer); i++) {
        ObservedMark mark = observation_mark(answer, i);
        MarkedValue value = {.start = CLAMP(mark.start, least, command_length)};
        least = value.end = CLAMP(mark.end, value.start, command_length);
        g_array_append_val(values, value);
    }
    return values;
}

GArray *marked_values(const Observation *answer) {
    GArray *values = recorded_marks(answer);
    place_values(command_in(answer->fields), values);
    return values;
}
