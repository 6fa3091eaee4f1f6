/* hard-coded-secret: a password, a key or a token that is written out in a file that makes tasks.
 *
 * No message holds the value, and lint/secrets.h keeps it out of every line that is quoted. */
#include "dags/lint/check.h"
#include "dags/lint/patterns.h"
#include "dags/lint/secrets.h"

#define STAND_INS                                                                                  \
    "(?i)your|example|xxx|\\*\\*\\*|\\.\\.\\.|change|dummy|fake|placeholder|sample|todo|replace|"  \
    "redacted|insert|^<.*>$|^\\[.*\\]$|^(none|null|true|false)$"

/* Whether it has a long run of letters and digits that is not just a word and a number. Names,
 * paths and ids, which sensitive names often hold, are words with punctuation between them. */
static bool looks_generated(Text value) {
    enum { SHORTEST_RUN = 8, FEWEST_CHANGES = 2 };
    size_t run = 0, changes = 0;
    for (size_t i = 0; i < value.length; i++) {
        if (is_among(value.data[i], "_-./:@ ")) {
            run = changes = 0;
            continue;
        }
        changes +=
            run++ > 0 && g_ascii_isdigit(value.data[i]) != g_ascii_isdigit(value.data[i - 1]);
        if (run >= SHORTEST_RUN && changes >= FEWEST_CHANGES) {
            return true;
        }
    }
    return false;
}

/* The effect of a finding about it; EFFECT_OF_RULE if it is no secret. */
static Effect effect_of(Text name, Text value) {
    bool names_a_place =
        text_matches("(?i)^(/|arn:|projects/)|@[\\w.-]+\\.[a-z]{2,}$|\\.(json|pem|p8)$", value) ||
        (text_has(value, "://") && !text_matches("(?i)webhook", name));
    /* A blockchain's token has a public address, and a secret store's entry has a name. */
    bool is_public = text_matches("(?i)^0x[0-9a-f]{40}$", value) ||
                     (text_matches("(?i)secret$", name) &&
                      !text_matches("(?i)(client|app|api|jwt).?secret$", name) &&
                      text_matches("(?i)^[a-z]+[-/_][a-z]+[-/_]", value));
    if (names_a_place || is_public || text_matches(STAND_INS, value) ||
        text_matches("(?i)(page|next|request).?token$", name)) {
        return EFFECT_OF_RULE;
    }
    if (looks_generated(value) && !text_has(value, " ")) {
        return EFFECT_UNSAFE;
    }
    /* A plain word is most often the password of a database on a laptop. */
    bool is_password =
        !name.length || text_matches("(?i)pass(word|wd|phrase)$|secret.?(access.?)?key$", name);
    return is_password && !text_matches("(?i)[ _-](pass(word)?|key)$", value) ? EFFECT_ADVICE
                                                                              : EFFECT_OF_RULE;
}

/* The text of `NAME = "text"` at the top level of the file; empty if there is none, or if that line
 * is a finding of its own. */
static Text constant_in(const Source *source, Text name) {
    for (int line = 1; line <= source->count; line++) {
        const char *text = source_line(source, line);
        if (strncmp(text, name.data, name.length) != 0) {
            continue;
        }
        const char *quote = text + name.length + strspn(text + name.length, " =");
        const char *end = is_among(*quote, "'\"") ? strchr(quote + 1, *quote) : NULL;
        if (end) {
            g_autoptr(GArray) own = secrets_in(text);
            return own ? TEXT("") : (Text){quote + 1, (size_t)(end - quote) - 1};
        }
    }
    return TEXT("");
}

static void report(Check *check, const Source *source, int line, Secret secret) {
    Text value = secret.is_variable ? constant_in(source, secret.value) : secret.value;
    Effect effect = value.length ? effect_of(secret.name, value) : EFFECT_OF_RULE;
    if (effect == EFFECT_OF_RULE) {
        return;
    }
    const char *text = source_line(source, line);
    Location start = location_after((Location){source->path, line, 1},
                                    (Text){text, (size_t)(secret.value.data - text)});
    const char *subject = "the password of this URL";
    if (secret.name.length) {
        subject = check_text(check, "the value of `%.*s`", TEXT_ARG(secret.name));
    }
    check_report(
        check,
        (Finding){
            .range = {start, location_after(start, secret.value)},
            .effect = effect,
            .message =
                check_text(check, "%s is written out, for all who can read the code", subject),
            .fix = "keep it in a connection or a Variable, and replace the one that was exposed",
        });
}

static void search(Check *check, GHashTable *searched, const char *file) {
    if (!file || !g_hash_table_add(searched, (char *)file)) {
        return;
    }
    const Source *source = sources_get(check->findings->sources, file);
    for (int line = 1; line <= source->count; line++) {
        g_autoptr(GArray) secrets = secrets_in(source_line(source, line));
        for (size_t i = 0; secrets && i < secrets->len; i++) {
            report(check, source, line, g_array_index(secrets, Secret, i));
        }
    }
}

/* Searches the files in which the task and its strings were written. */
static void search_task(Check *check, GHashTable *searched, const Task *task) {
    const char *last = task->location.file;
    search(check, searched, last);
    for (size_t i = 0; i < task->string_count; i++) {
        for (size_t j = 0; j < task->strings[i].segment_count; j++) {
            const char *file = task->strings[i].segments[j].source.start.file;
            if (g_strcmp0(file, last) != 0) {
                search(check, searched, file);
                last = file;
            }
        }
    }
}

static void on_folder(Check *check, const Folder *folder) {
    if (!check_is_on(check)) {
        return;
    }
    g_autoptr(GHashTable) searched = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < folder->dag_count; i++) {
        search(check, searched, folder->dags[i].location.file);
        for (size_t j = 0; j < folder->dags[i].task_count; j++) {
            search_task(check, searched, &folder->dags[i].tasks[j]);
        }
    }
    g_autoptr(GList) templates = g_hash_table_get_keys(check->template_files);
    for (const GList *file = templates; file; file = file->next) {
        search(check, searched, file->data);
    }
}

const Rule HARD_CODED_SECRET_RULE = {
    .name = "hard-coded-secret",
    .effect = EFFECT_UNSAFE,
    .explanation =
        "A secret in a DAG's code is in the repository's history, and Airflow stores the code and "
        "shows it to everyone who may view the DAG. The rule looks in the files that make tasks, "
        "and in their template files, for a literal that is given a name which Airflow treats as "
        "sensitive, such as `API_TOKEN`, a password in a URL, and a bearer token. A password that "
        "is a plain word is reported as advice. Lint masks these values wherever it quotes a line.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load', bash_command='true',\n"
             "                 env={'API_TOKEN': 'n0tar3alt0ken'})\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load', bash_command='true',\n"
                "                 env={'API_TOKEN': '{{ var.value.api_token }}'})\n",
    .on_folder = on_folder,
};
