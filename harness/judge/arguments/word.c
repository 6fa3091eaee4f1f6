/* Which bare characters of a word bash acts on. The others mean the same with quotes or without. */
#include "judge/arguments/word.h"

Word word_new(void) {
    return (Word){g_string_new(NULL), g_string_new(NULL)};
}

void word_clear(Word *word) {
    g_string_free(word->text, TRUE);
    g_string_free(word->kinds, TRUE);
}

void word_add(Word *word, Text text, ByteKind kind) {
    g_string_append_len(word->text, text.data, (gssize)text.length);
    for (size_t i = 0; i < text.length; i++) {
        g_string_append_c(word->kinds, (char)kind);
    }
}

static size_t bare_prefix(const Word *word) {
    return strspn(word->kinds->str, (char[]){BYTE_BARE, '\0'});
}

bool word_is_bare(const Word *word, const char *names) {
    return bare_prefix(word) == word->text->len && text_is_one_of(text_of(word->text->str), names);
}

bool word_is_assignment(const Word *word) {
    const char *text = word->text->str;
    size_t name = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (name == 0 || g_ascii_isdigit(text[0]) || bare_prefix(word) <= name) {
        return false;
    }
    if (text[name] == '[') {
        return strstr(text, "]=") != NULL;
    }
    size_t sign = name + (text[name] == '+');
    return text[sign] == '=' && bare_prefix(word) > sign;
}

/* The first bare byte from `start` on that is one of `bytes`, or else the word's length. */
static size_t find_bare(const Word *word, size_t start, const char *bytes) {
    for (size_t i = start; i < word->text->len; i++) {
        if (word->kinds->str[i] == BYTE_BARE && strchr(bytes, word->text->str[i])) {
            return i;
        }
    }
    return word->text->len;
}

/* Makes those of `bytes` active that are bare from `start` up to `end`, and counts them. */
static size_t activate(Word *word, size_t start, size_t end, const char *bytes) {
    size_t count = 0;
    for (size_t i = start; i < end; i++) {
        if (word->kinds->str[i] == BYTE_BARE && strchr(bytes, word->text->str[i])) {
            word->kinds->str[i] = BYTE_ACTIVE;
            count++;
        }
    }
    return count;
}

/* The offset just past the last bare `byte`, or 0. */
static size_t end_of_last(const Word *word, char byte) {
    size_t end = word->text->len;
    while (end > 0 &&
           (word->text->str[end - 1] != byte || word->kinds->str[end - 1] != BYTE_BARE)) {
        end--;
    }
    return end;
}

/* Makes the braces and commas of a brace expansion active, and counts them. */
static size_t activate_braces(Word *word) {
    size_t start = find_bare(word, 0, "{");
    size_t end = end_of_last(word, '}');
    if (start >= end) {
        return 0;
    }
    g_autofree char *inside = g_strndup(word->text->str + start, end - start);
    bool expands = find_bare(word, start, ",") < end ||
                   g_regex_match_simple("\\{(-?\\d+\\.\\.-?\\d+|[a-zA-Z]\\.\\.[a-zA-Z])[.}]",
                                        inside, G_REGEX_RAW, 0);
    return expands ? activate(word, start, end, "{,}") : 0;
}

/* Makes the characters of a file pattern active, and counts them. A URL is no pattern in practice:
 * it could match only in a folder that is named like `s3:`. */
static size_t activate_globs(Word *word) {
    if (strstr(word->text->str, "://")) {
        return 0;
    }
    return activate(word, find_bare(word, 0, "["), end_of_last(word, ']'), "[]!^") +
           activate(word, 0, word->text->len, "*?");
}

/* A tilde expands at the start, after the = of an assignment, or after a : in one or in a
 * here-string, if no quote comes before the next slash. */
static size_t activate_tildes(Word *word, WordUse use) {
    const char *text = word->text->str;
    const char *kinds = word->kinds->str;
    size_t value = word_is_assignment(word) ? find_bare(word, 0, "=") + 1 : 0;
    bool is_list = value > 0 || use == WORD_HERE_STRING;
    size_t count = 0;
    for (size_t i = value; i < word->text->len; i++) {
        bool starts = i == value || (is_list && text[i - 1] == ':' && kinds[i - 1] == BYTE_BARE);
        if (starts && text[i] == '~') {
            size_t end = i;
            while (kinds[end] == BYTE_BARE && !strchr("/:", text[end])) {
                end++;
            }
            if (kinds[end] == BYTE_BARE || !kinds[end]) {
                count += activate(word, i, i + 1, "~");
            }
        }
    }
    return count;
}

/* Appends the plain text that was gathered in `run`, and empties that. */
static void flush_text(GString *run, const char *harmless, GString *out) {
    bool needs_quotes = false;
    for (size_t i = 0; i < run->len; i++) {
        needs_quotes |= !g_ascii_isalnum(run->str[i]) && !strchr(harmless, run->str[i]);
    }
    g_autofree char *quoted = needs_quotes ? g_shell_quote(run->str) : NULL;
    g_string_append(out, quoted ? quoted : run->str);
    g_string_truncate(run, 0);
}

void word_spell(Word *word, WordUse use, Reading *reading, GString *out) {
    size_t patterns = 0;
    reading->counts[COUNT_TILDES] += activate_tildes(word, use);
    if (use == WORD_EXPANDED) {
        patterns = activate_braces(word);
        patterns += activate_globs(word);
    } else if (use == WORD_REGEX) {
        patterns = activate(word, 0, word->text->len, ".*+?^$[]{}");
    }
    reading->counts[COUNT_PATTERNS] += patterns;
    /* What can be active in this word must look different when it is not. */
    const char *harmless = patterns > 0 || use == WORD_REGEX ? "_/-" : "_/-.:=@%+,";
    g_autoptr(GString) run = g_string_new(NULL);
    size_t start = out->len;
    for (size_t i = 0; i < word->text->len; i++) {
        char byte = word->text->str[i];
        if (word->kinds->str[i] == BYTE_ACTIVE) {
            flush_text(run, harmless, out);
            g_string_append_c(out, byte);
        } else if (word->kinds->str[i] != BYTE_QUOTE) {
            reading->counts[COUNT_QUOTES] += byte == '\'' || byte == '"' || byte == '\\';
            g_string_append_c(run, byte);
        }
    }
    flush_text(run, harmless, out);
    reading->counts[COUNT_EMPTY_WORDS] += out->len == start;
}
