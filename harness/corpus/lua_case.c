/* Gives each case its id, and each of its scenarios an id, JSON text and a hash. The DSL has
 * checked the tables read here. */
#include "corpus/lua_case.h"

#include <assert.h>

#include "support/json.h"

/* A string member of the table on top of the stack, borrowed from it. `data` is NULL if the member
 * is no string. */
static Text text_member(lua_State *lua, const char *key) {
    Text text = {NULL, 0};
    if (lua_getfield(lua, -1, key) == LUA_TSTRING) {
        text.data = lua_tolstring(lua, -1, &text.length);
    }
    lua_pop(lua, 1);
    return text;
}

static int integer_member(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    int integer = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return integer;
}

static bool flag_member(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static GStrv words_member(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    size_t count = lua_rawlen(lua, -1);
    GStrv words = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        words[i] = g_strdup(lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return words;
}

static UndefinedChoice undefined_member(lua_State *lua) {
    Text policy = text_member(lua, "undefined");
    if (!policy.data) {
        return UNDEFINED_BY_PROFILE;
    }
    return text_is(policy, "strict") ? UNDEFINED_STRICT : UNDEFINED_LENIENT;
}

/* Sets the hash by which a recording is known to be of this scenario. It leaves the id out. */
static void hash_scenario(CaseScenario *scenario, const char *after_id) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(checksum, (const guchar *)after_id, -1);
    for (char **kind = scenario->owner->placeholders; *kind; kind++) {
        g_checksum_update(checksum, (const guchar *)*kind, -1);
    }
    g_strlcpy(scenario->hash, g_checksum_get_string(checksum), sizeof scenario->hash);
}

/* Adds the case's scenario for `path`, joining its JSON from the parts that the DSL wrote. An id
 * needs no escaping, and JSON text holds no NUL. */
static void add_scenario(Case *item, TaskPath path, const char *fields, const char *rest) {
    static const char opening[] = "{\"id\":\"";
    assert(item->scenario_count < PATH_COUNT);
    CaseScenario *scenario = &item->scenarios[item->scenario_count++];
    scenario->owner = item;
    scenario->path = path;
    scenario->id = g_strconcat(item->id, "@", case_path_name(path), NULL);
    scenario->json = g_strconcat(opening, scenario->id, "\",\"path\":\"", case_path_name(path),
                                 "\",\"fields\":", fields, rest, "}", NULL);
    scenario->json_length = strlen(scenario->json);
    hash_scenario(scenario, scenario->json + strlen(opening) + strlen(scenario->id));
}

static Case *take_case(lua_State *lua, const CaseFile *file) {
    Case *item = g_new0(Case, 1);
    item->file = file;
    item->family = file->family;
    item->name = g_strdup(text_member(lua, "name").data);
    const char *own_id = text_member(lua, "id").data;
    g_autofree char *slug = own_id ? g_strdup(own_id) : slug_of(item->name, "");
    item->id = g_strconcat(file->family, "/", slug, NULL);
    item->line = integer_member(lua, "line");
    item->tags = words_member(lua, "tags");
    item->placeholders = words_member(lua, "placeholders");
    item->execute = flag_member(lua, "execute");
    item->refused = flag_member(lua, "refused");
    item->undefined = undefined_member(lua);
    item->dateless = flag_member(lua, "dateless");
    item->without_jinja2 = flag_member(lua, "without_jinja2");
    item->without_task_sdk = flag_member(lua, "without_task_sdk");
    const char *rest = text_member(lua, "rest").data;
    for (int path = 0; path < PATH_COUNT; path++) {
        const char *fields = text_member(lua, case_path_name(path)).data;
        if (fields) {
            add_scenario(item, path, fields, rest);
        }
    }
    return item;
}

static Condition *condition_member(lua_State *lua, const char *key) {
    g_auto(GStrv) alternatives = words_member(lua, key);
    return *alternatives ? condition_parse(alternatives) : NULL;
}

static Area area_member(lua_State *lua) {
    Area area = {NULL};
    if (lua_getfield(lua, -1, "area") == LUA_TTABLE) {
        area.name = g_strdup(text_member(lua, "name").data);
        area.fault = g_strdup(text_member(lua, "fault").data);
        area.fix = g_strdup(text_member(lua, "fix").data);
    }
    lua_pop(lua, 1);
    return area;
}

static Feature *take_feature(lua_State *lua) {
    Feature *feature = g_new(Feature, 1);
    *feature = (Feature){.name = g_strdup(text_member(lua, "name").data),
                         .tier = (Tier)integer_member(lua, "tier"),
                         .repositories = integer_member(lua, "repositories"),
                         .spec = g_strdup(text_member(lua, "spec").data),
                         .fault = g_strdup(text_member(lua, "fault").data),
                         .fix = g_strdup(text_member(lua, "fix").data),
                         .uses = condition_member(lua, "uses"),
                         .shows = condition_member(lua, "shows"),
                         .probes = g_ptr_array_new(),
                         .area = area_member(lua)};
    return feature;
}

/* Makes `item` a probe of the feature that its record has, if any. The probes of a feature stand
 * together, so the first brings the feature into the file. */
static void join_feature(lua_State *lua, CaseFile *file, Case *item) {
    if (lua_getfield(lua, -1, "feature") == LUA_TTABLE) {
        if ((guint)integer_member(lua, "number") > file->features->len) {
            g_ptr_array_add(file->features, take_feature(lua));
        }
        item->probes = file->features->pdata[file->features->len - 1];
        g_ptr_array_add(item->probes->probes, item);
    }
    lua_pop(lua, 1);
}

/* The DSL bounds the depth of plain tables, but each t.list or t.dict starts its count anew. */
static bool is_too_deep(const CaseScenario *scenario) {
    if (scenario->json_length < JSON_PARSER_MAX_DEPTH) {
        return false;
    }
    g_autoptr(json_t) json = case_scenario_parse(scenario);
    return json == NULL;
}

bool take_cases(lua_State *lua, CaseFile *file, GError **error) {
    size_t count = lua_rawlen(lua, -1);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        Case *item = take_case(lua, file);
        join_feature(lua, file, item);
        lua_pop(lua, 1);
        g_ptr_array_add(file->cases, item);
        if (!*case_slug(item)) {
            return set_error(error, "%s:%d: the name '%s' has no letter or digit to make an id of",
                             file->shown, item->line, item->name);
        }
        if (is_too_deep(&item->scenarios[0])) {
            return set_error(error, "%s:%d: case '%s': its JSON is nested more than %d deep",
                             file->shown, item->line, item->name, JSON_PARSER_MAX_DEPTH);
        }
    }
    return true;
}
