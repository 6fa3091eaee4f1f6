/* Names and ownership of cases and their files. */
#include "corpus/case.h"

#include "support/json_parse.h"
#include "support/paths.h"

const char *case_path_name(TaskPath path) {
    static const char *const names[PATH_COUNT] = {"operator", "bash", "python"};
    return names[path];
}

json_t *case_scenario_parse(const CaseScenario *scenario) {
    return json_parse((Text){scenario->json, scenario->json_length});
}

const char *case_slug(const Case *item) {
    return item->id + strlen(item->family) + 1;
}

char *slug_of(const char *text, const char *kept) {
    GString *slug = g_string_new(NULL);
    bool gap = false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_isalnum(character) || strchr(kept, *text)) {
            if (gap && slug->len > 0) {
                g_string_append_c(slug, '-');
            }
            g_string_append_unichar(slug, character);
            gap = false;
        } else if (character != '\'') {
            gap = true;
        }
    }
    return g_string_free(slug, FALSE);
}

static void case_free(gpointer pointer) {
    Case *item = pointer;
    for (size_t i = 0; i < item->scenario_count; i++) {
        g_free(item->scenarios[i].id);
        g_free(item->scenarios[i].json);
        json_decref(item->scenarios[i].answers);
    }
    g_free(item->id);
    g_free(item->name);
    g_strfreev(item->tags);
    g_strfreev(item->placeholders);
    g_free(item);
}

CaseFile *case_file_new(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_filename_display_basename(folder);
    CaseFile *file = g_new0(CaseFile, 1);
    file->path = g_strdup(path);
    file->shown = display_path(path);
    file->family = slug_of(folder_name, "_.");
    file->cases = g_ptr_array_new_with_free_func(case_free);
    file->features = g_ptr_array_new_with_free_func((GDestroyNotify)feature_free);
    return file;
}

void case_file_free(CaseFile *file) {
    g_ptr_array_unref(file->cases);
    g_ptr_array_unref(file->features);
    g_free(file->path);
    g_free(file->shown);
    g_free(file->family);
    g_free(file);
}
