/* Guessing from a field and its text whether a file, a command or a plain value was meant. */
#include "dags/rules/common/file_names.h"

#include "dags/lint/edits.h"
#include "dags/lint/patterns.h"

bool is_more_than_a_name(Text text) {
    return text_has_byte(text, ' ') || text_has_byte(text, '\n') || text_has(text, "{{") ||
           text_has(text, "://");
}

/* `a/{{ b }}.sql` as `{% include 'a/' ~ (b) ~ '.sql' %}`; NULL unless it is such a name. */
static char *as_include(const char *text) {
    if (!strstr(text, "{{") || !matches("^(?!/)([\\w./-]|\\{\\{(?!-)[^{}]+(?<!-)\\}\\})+$", text)) {
        return NULL;
    }
    const GRegex *tag = compiled("(?s)\\{\\{\\s*(.*?)\\s*\\}\\}");
    g_autofree char *name = g_regex_replace(tag, text, -1, 0, "' ~ (\\1) ~ '", 0, NULL);
    GString *include = g_string_new(NULL);
    g_string_printf(include, "{%% include '%s' %%}", name);
    g_string_replace(include, " '' ~", "", 0);
    return g_string_free(include, FALSE);
}

/* A space at its end keeps Airflow from taking a command for the name of a file. */
static const char *fix_for_command(Check *check, Edit *edit) {
    const char *extension = task_file_extension(check->task, check->string->text);
    Text ending = text_from(check->string->text, check->string->text.length - strlen(extension));
    *edit = part_edit(check, ending, check_text(check, "%s ", extension));
    if (is_data_file(check_task_location(check).file)) {
        return "add a space after it, inside quotes";
    }
    return "add a space after it";
}

const char *fix_for_file_name(Check *check, Edit *edit) {
    static const char ADD_FILE[] = "put the file in the DAG's folder or its `template_searchpath`, "
                                   "and give its path from there";
    g_autofree char *text = g_strndup(check->string->text.data, check->string->text.length);
    g_autofree char *include = as_include(text);
    const char *load = ADD_FILE;
    Edit load_edit = {0};
    if (include) {
        load = check_text(check, "a file's name is not rendered, so write `%s`", include);
        load_edit = part_edit(check, check->string->text, check_text(check, "%s", include));
    }
    bool is_one_word = matches("^(\\{\\{.*?\\}\\}|\\S)*+$", text);
    /* A path is no query, and a relative one is no command in the task's empty working folder. */
    if (matches("^(sql|hql|query)\\b", check->string->field)) {
        if (!matches("(?i)\\n|\\b(select|insert|update|delete|create|copy|call|merge) ", text)) {
            *edit = load_edit;
            return load;
        }
    } else if (g_str_equal(check->string->field, "bash_command")) {
        if (!is_one_word) {
            return fix_for_command(check, edit);
        }
        if (!matches("^([/~$]|\\{\\{)", text)) {
            *edit = load_edit;
            return load;
        }
        return check_text(check,
                          "to render the script, %s; to run it unrendered from the worker's disk, "
                          "end the text with `{{ '' }}`",
                          load);
    }
    return check_text(check,
                      "if this text is itself the value, end it with `{{ '' }}`, which adds "
                      "nothing; if a file's content is meant, %s",
                      load);
}
