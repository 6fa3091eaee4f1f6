/* One pattern finds all the ways of writing a secret. Each way starts at a word that is rare in
 * code, and repeats nothing that can fail late, so a line is searched in linear time. */
#include "dags/lint/secrets.h"

#include "airflow/secrets.h"
#include "dags/symbolic/opaque.h"

/* Each has a group `value`, and follows a sensitive name. */
#define QUOTED(quote) quote "(?<value>(?:[^" quote "\\\\]++|\\\\(?!" quote "))++)\\\\?" quote
#define LITERAL "[rbu]?\\\\?(?:" QUOTED("\"") "|" QUOTED("'") ")"
#define ASSIGNED "\\\\?[\"']?\\]?\\s*+(?::\\s*+str\\s*+=|=(?!=)|:)\\s*+"
#define DEFAULTED "[\"']\\s*+,\\s*+(?:default\\w*+=|value=)?"
#define CONSTANT "(?-i)(?<constant>[A-Z][A-Z0-9_]*+)(?=\\s*+(?:[,)}#]|$))"
#define SHELL_WORD                                                                                 \
    "[= ](?<word>[^\\s\"'`;&|()<>\\\\,=-][^\\s\"'`;&|()<>\\\\,]*+)(?=[\\s\"';&\\\\]|$)"
#define HEADER_WORD ": (?:(?:Bearer|Basic|Token) )?(?<header>[\\w.~+/=-]++)(?=\\\\?[\"'])"

/* These need no sensitive name. */
#define URL_USER "(?:\\{\\{[^{}]{0,64}+\\}\\}|[^\\s:/\"']){0,64}+"
#define IN_URL "://" URL_USER ":(?<value>[^\\s/\"']{1,256})@"
#define LOGIN " (?<login>-u|--user)[ =][\"']?" URL_USER ":(?<value>[^\\s\"'\\\\]++)"
#define BEARER "\\b(?<name>Bearer) (?<value>[\\w.~+/=-]{16,}+)"

static GRegex *compile_pattern(void) {
    g_autoptr(GString) pattern = g_string_new("(?<name>(?:");
    for (const char *const *word = SENSITIVE_WORDS; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "_", -1);
        g_autofree char *spelling = g_strjoinv("[_.-]?", parts);
        g_string_append_printf(pattern, "%s%s", word == SENSITIVE_WORDS ? "" : "|", spelling);
    }
    g_string_append(pattern,
                    ")(?:[_.-]?key)?)(?:" ASSIGNED "(?:" LITERAL "|" CONSTANT ")|(?<pair>" DEFAULTED
                    ")" LITERAL "|" SHELL_WORD "|" HEADER_WORD ")|" IN_URL "|" LOGIN "|" BEARER);
    return g_regex_new(pattern->str,
                       G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DUPNAMES | G_REGEX_OPTIMIZE, 0,
                       NULL);
}

static Text group(const GMatchInfo *match, const char *name) {
    int start, end;
    if (!g_match_info_fetch_named_pos(match, name, &start, &end) || start < 0) {
        return TEXT("");
    }
    return (Text){g_match_info_get_string(match) + start, (size_t)(end - start)};
}

/* The whole name of which the sensitive word is the end, with the dashes of an option. */
static Text whole_name(const char *text, Text word) {
    const char *start = word.data;
    while (word.length && start > text &&
           (g_ascii_isalnum(start[-1]) || is_among(start[-1], "_-"))) {
        start--;
    }
    return (Text){start, word.length + (size_t)(word.data - start)};
}

/* Whether an unquoted word after the name is the shell's, as in PGPASSWORD=x or --token x. In
 * Python or in prose it would be a variable or a word. */
static bool is_shell_setting(Text name) {
    bool has_capitals = true;
    for (size_t i = 0; i < name.length; i++) {
        has_capitals &= !g_ascii_islower(name.data[i]);
    }
    return text_starts_with(name, TEXT("--")) || (has_capitals && name.data[name.length] == '=');
}

/* Whether `name=` is a part of a URL's query or of a connection string, such as `host=a name=b`. */
static bool is_among_settings(const char *text, Text name) {
    enum { LONGEST_SETTING = 256 };
    if (name.data == text || name.data[name.length] != '=') {
        return false;
    }
    Text before = {name.data - 1, 0};
    while (before.data > text && before.length < LONGEST_SETTING &&
           !g_ascii_isspace(before.data[-1])) {
        before = (Text){before.data - 1, before.length + 1};
    }
    bool follows_setting =
        name.data[-1] == ' ' && text_has(before, "=") && !text_ends_with(before, TEXT(","));
    return is_among(name.data[-1], "?&;") || follows_setting;
}

/* Whether the string after the name's is its value: the default of a look-up, or an option's. */
static bool is_pair(const char *text, Text name) {
    Text before = {text, name.data > text ? (size_t)(name.data - text) - 1 : 0};
    return text_starts_with(name, TEXT("--")) || text_ends_with(before, TEXT("get(")) ||
           text_ends_with(before, TEXT("getenv(")) || text_ends_with(before, TEXT("name="));
}

/* Whether the option is one of curl's. To other programs, `-u a:b` is a user and a group. */
static bool is_of_curl(const char *text, Text option) {
    enum { FARTHEST = 512 };
    size_t length = MIN((size_t)(option.data - text), FARTHEST);
    return text_has((Text){option.data - length, length + 1}, "curl ");
}

static bool read_secret(const GMatchInfo *match, Secret *secret) {
    const char *text = g_match_info_get_string(match);
    *secret = (Secret){whole_name(text, group(match, "name")), group(match, "value")};
    if (group(match, "constant").length) {
        secret->value = group(match, "constant");
        secret->is_variable = true;
    } else if (group(match, "word").length &&
               (is_shell_setting(secret->name) || is_among_settings(text, secret->name))) {
        secret->value = group(match, "word");
    } else if (group(match, "header").length && secret->name.data > text &&
               is_among(secret->name.data[-1], "'\"")) {
        secret->value = group(match, "header");
    } else if (group(match, "login").length) {
        secret->name = group(match, "login");
        if (!is_of_curl(text, secret->name)) {
            return false;
        }
    } else if (group(match, "pair").length && !is_pair(text, secret->name)) {
        return false;
    }
    size_t space = text_find(secret->value, TEXT(" "), 0);
    if (space != TEXT_NOT_FOUND &&
        text_is_one_of(text_slice(secret->value, 0, space), "Bearer Basic Token")) {
        secret->value = text_from(secret->value, space + 1);
    }
    /* Jinja, an f-string, a sum of strings or the shell fills these in, or they are marks. */
    Text value = secret->value;
    bool is_sum = (text_has(value, "+ ") && text_has(value, " +")) ||
                  (text_starts_with(value, TEXT("+")) && text_ends_with(value, TEXT("+")));
    bool is_filled_in = is_sum || text_has(value, "{{") || text_is_opaque(value) ||
                        text_has(value, "⟨") || (text_has(value, "{") && text_has(value, "}")) ||
                        is_among(text_byte(value, 0), "${") || text_is(value, "%s");
    return value.length > 0 && !is_filled_in;
}

/* Whether `text` starts with the sensitive `word`, as the pattern spells it. */
static bool starts_with_word(const char *text, const char *word) {
    for (; *word; word++) {
        if (*word == '_') {
            text += is_among(*text, "_.-");
        } else if (g_ascii_tolower(*text++) != *word) {
            return false;
        }
    }
    return true;
}

enum { LETTER_BITS = 5, TRIGRAMS = 1 << 3 * LETTER_BITS };

/* The number of the last three letters, in either case, once `byte` has been added to them. */
static unsigned next_trigram(unsigned trigram, char byte) {
    return (trigram << LETTER_BITS | (byte & ((1 << LETTER_BITS) - 1))) % TRIGRAMS;
}

/* Every line of every DAG file comes here, so words are tried only where one's first three letters
 * stand. */
static bool has_sensitive_word(const char *text) {
    static bool starts_word[TRIGRAMS], is_filled;
    for (const char *const *word = SENSITIVE_WORDS; !is_filled && *word; word++) {
        starts_word[next_trigram(next_trigram(next_trigram(0, (*word)[0]), (*word)[1]),
                                 (*word)[2])] = true;
    }
    is_filled = true;
    unsigned trigram = 0;
    for (const char *at = text; *at; at++) {
        trigram = next_trigram(trigram, *at);
        if (!starts_word[trigram]) {
            continue;
        }
        for (const char *const *word = SENSITIVE_WORDS; *word; word++) {
            if (starts_with_word(at - 2, *word)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the pattern has a word to start at. This spares nearly every line a match. */
static bool may_have_secret(const char *text) {
    return has_sensitive_word(text) || (strchr(text, '@') && strstr(text, "://")) ||
           strstr(text, "curl ");
}

GArray *secrets_in(const char *text) {
    if (!may_have_secret(text)) {
        return NULL;
    }
    static GRegex *pattern;
    if (!pattern) {
        pattern = compile_pattern();
    }
    GArray *found = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text, 0, &match);
    for (Secret secret; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (read_secret(match, &secret)) {
            found = found ? found : g_array_new(FALSE, FALSE, sizeof secret);
            g_array_append_val(found, secret);
        }
    }
    return found;
}

bool secret_is_literal(Secret secret) {
    return !secret.is_variable || is_shell_setting(secret.name);
}

char *without_secrets(const char *text) {
    g_autoptr(GArray) secrets = secrets_in(text);
    GString *out = g_string_new(NULL);
    for (size_t i = 0; secrets && i < secrets->len; i++) {
        Secret secret = g_array_index(secrets, Secret, i);
        if (!secret_is_literal(secret)) {
            continue;
        }
        g_string_append_len(out, text, secret.value.data - text);
        for (text = secret.value.data; text < secret.value.data + secret.value.length; text++) {
            g_string_append(out, continues_character(*text) ? "" : "*");
        }
    }
    return g_string_free(g_string_append(out, text), FALSE);
}
