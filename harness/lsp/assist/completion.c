/* textDocument/completion: what can be written at the cursor, by the words before it. */
#include "lsp/assist/offers.h"
#include "lsp/assist/typing.h"

static const NameGroup *keys_of_run(const Site *site, bool is_dateless) {
    return name_group_find(vocabulary_details(site->vocabulary)->runs,
                           is_dateless ? "manual_without_date" : "scheduled");
}

/* Offers a recorded name. `subject` is the expression that it is a member of, or NULL. */
static void offer_recorded(Offers *offers, const ContextName *name, const char *subject) {
    if (name->name[0] == '_' || !is_identifier(name->name)) {
        return;
    }
    Offer item = {name->name, subject ? ITEM_PROPERTY : ITEM_VARIABLE, RANK_VALUE,
                  short_type_name(name->type), .expression = name->name};
    if (name->is_method) {
        item = (Offer){name->name, ITEM_METHOD, RANK_CALLABLE,
                       *name->signature ? name->signature : "(…)"};
    } else if (subject) {
        item.expression = offers_text(offers, "%s.%s", subject, name->name);
    } else if (g_str_equal(name->name, "task")) {
        item.detail = offers->site->task.operator_name;
    }
    if (g_ascii_isupper(name->name[0])) {
        item.rank = RANK_RARE;
    }
    offer(offers, item);
}

static void offer_callables(Offers *offers, const NameGroup *group, ItemKind kind, Rank rank) {
    for (size_t i = 0; i < group->count; i++) {
        const ContextName *name = &group->names[i];
        if (is_identifier(name->name)) {
            offer(offers, (Offer){name->name, kind, rank, name->signature});
        }
    }
}

static void offer_own(Offers *offers, json_t *names, ItemKind kind, const char *detail) {
    const char *name;
    json_t *value;
    json_object_foreach(names, name, value) {
        if (is_identifier(name)) {
            offer(offers, (Offer){name, kind, RANK_OWN, detail,
                                  .expression = kind == ITEM_VARIABLE ? name : NULL});
        }
    }
}

static void offer_names(Offers *offers) {
    const Site *site = offers->site;
    const GPtrArray *locals = offers->locals->names;
    for (size_t i = 0; i < locals->len; i++) {
        const char *name = locals->pdata[i];
        offer(offers, (Offer){name, ITEM_VARIABLE, RANK_OWN, "defined in this template",
                              .expression = name});
    }
    const NameGroup *keys = keys_of_run(site, site_lacks_dates(site));
    for (size_t i = 0; keys && i < keys->count; i++) {
        offer_recorded(offers, &keys->names[i], NULL);
    }
    offer_own(offers, site->dag.macros.known, ITEM_VARIABLE, "a macro of your own");
    offer_callables(offers, vocabulary_details(site->vocabulary)->globals, ITEM_FUNCTION,
                    RANK_RARE);
}

/* Whether the member of dag_run is a date that the site's runs may lack. */
static bool is_missing_date(const Site *site, const char *name) {
    return site_lacks_dates(site) && name_group_get(keys_of_run(site, false), name) &&
           !name_group_get(keys_of_run(site, true), name);
}

/* The task's own attributes, beside those of every task. */
static void offer_attributes(Offers *offers) {
    const Task *task = &offers->site->task;
    for (size_t i = 0; i < task->attributes.count; i++) {
        const char *name = task->attributes.items[i].data;
        if (is_identifier(name) && name[0] != '_') {
            offer(offers, (Offer){name, ITEM_PROPERTY, RANK_OWN, task->operator_name});
        }
    }
}

static void offer_members(Offers *offers) {
    const Tag *tag = offers->site->tag;
    int last = offers->word - 2;
    if (!tag_ends_operand(tag, last)) {
        return;
    }
    /* `a | f.x` names a filter, so a filter's result has members only in brackets or after a call.
     */
    int first = tag_operand_start(tag, last);
    Text source = tag_span(tag, first, last);
    if (tag_kind(tag, last) == TOKEN_NAME && tag_name_part(tag, last) == PART_FILTER) {
        return;
    }
    const char *subject = offers_text(offers, "(%.*s)", TEXT_ARG(source));
    subject = text_has_byte(source, '|') ? subject : offers_text(offers, "%.*s", TEXT_ARG(source));
    g_autoptr(Typing) typing = typing_of(offers->locals, source);
    Text owner = text_of(typing->owner ? typing->owner : "");
    if (text_is(owner, "params") || text_is(source, "params")) {
        offer_params(offers, NULL);
        return;
    }
    if (text_is_one_of(owner, "ti task_instance")) {
        offer_pulls(offers, NULL);
    } else if (text_is_one_of(owner, "var.value var.json")) {
        offer_variables(offers, NULL);
    } else if (text_is(owner, "conn")) {
        offer_connections(offers, NULL);
    }
    guint count = text_is(owner, "var") ? typing->key_count : typing->members->len;
    for (guint i = 0; i < count; i++) {
        const ContextName *member = &g_array_index(typing->members, ContextName, i);
        if (!is_quotable(member->name)) {
            continue;
        }
        if (i < typing->key_count) {
            offer(offers, key_offer(offers, subject, member->name, member->type));
        } else if (!text_is(owner, "dag_run") || !is_missing_date(offers->site, member->name)) {
            offer_recorded(offers, member, subject);
        }
    }
    if (text_is(owner, "task")) {
        offer_attributes(offers);
    }
}

static void offer_statements(Offers *offers) {
    offer_callables(offers, vocabulary_details(offers->site->vocabulary)->tags, ITEM_KEYWORD,
                    RANK_VALUE);
    g_autofree char *closing = locals_closing_word(offers->locals);
    const char *words[] = {closing, NULL, NULL, NULL};
    if (closing && text_is_one_of(text_of(closing), "endif endfor")) {
        words[1] = "else";
        words[2] = g_str_equal(closing, "endif") ? "elif" : NULL;
    }
    for (size_t i = 0; words[i]; i++) {
        offer(offers, (Offer){words[i], ITEM_KEYWORD, RANK_OWN});
    }
}

/* Whether an operand can start at the word, rather than an operator or a name that is defined. */
static bool expects_operand(const Tag *tag, int word) {
    if (tag->type == TAG_STATEMENT && tag_names(tag, 0, "set for with")) {
        int targets = tag_targets_end(tag);
        return word > targets + 1 && !tag_ends_operand(tag, word - 1);
    }
    bool takes_none =
        tag->type == TAG_STATEMENT && (tag_names(tag, 0, "macro block else raw") ||
                                       text_starts_with(tag_text(tag, 0), TEXT("end")));
    return !takes_none && !tag_names(tag, word - 1, "as") && !tag_ends_operand(tag, word - 1);
}

static void gather(Offers *offers) {
    const Site *site = offers->site;
    const DiscoveredContext *recorded = vocabulary_details(site->vocabulary);
    NamePart part = tag_name_part(site->tag, offers->word);
    if (part == PART_MEMBER) {
        offer_members(offers);
    } else if (part == PART_FILTER) {
        offer_own(offers, site->dag.filters.known, ITEM_FUNCTION, "a filter of your own");
        offer_callables(offers, recorded->filters, ITEM_FUNCTION, RANK_CALLABLE);
    } else if (part == PART_TEST) {
        offer_callables(offers, recorded->tests, ITEM_FUNCTION, RANK_CALLABLE);
    } else if (part == PART_STATEMENT) {
        offer_statements(offers);
    } else if (expects_operand(site->tag, offers->word)) {
        bool is_argument = offer_quoted_keys(offers);
        offer_names(offers);
        if (!is_argument) {
            offer_snippets(offers);
        }
    }
}

/* Finds the name that is being typed. False inside a string or a number. */
static bool find_word(Offers *offers) {
    const Site *site = offers->site;
    size_t cursor = site->request->bytes.start;
    int before = tag_word_before(site->tag, site->offset);
    Word word = tag_word(site->tag, before);
    bool touches = site->offset <= word.bytes.end;
    offers->word = before + 1;
    offers->replaced = (ByteRange){cursor, cursor};
    if (word.kind == TOKEN_NAME && touches) {
        ByteRange name = passage_source(site->passage, word.bytes);
        ByteRange within = passage_literal(site->passage, cursor)->bytes;
        offers->word = before;
        offers->replaced = (ByteRange){name.start, MIN(name.end, within.end)};
        Text text = text_slice(document_text(site->request->document), name.start, name.end);
        return text_equal(text, tag_text(site->tag, before)) && name.start >= within.start;
    }
    return site->offset >= word.bytes.end && !(touches && word.is_open);
}

json_t *completion(const Request *request, GError **error) {
    g_autoptr(Site) site = site_find(request);
    if (!site || !site->tag) {
        return json_array();
    }
    g_autoptr(Locals) locals = locals_at(site, site->tag->bytes.start);
    g_autoptr(json_t) items = json_object();
    g_autoptr(json_t) expressions = json_object();
    g_autoptr(GStringChunk) strings = g_string_chunk_new(BUFSIZ);
    Offers offers = {site, locals, .items = items, .expressions = expressions, .strings = strings};
    if (find_word(&offers)) {
        gather(&offers);
    }
    return offers_finish(&offers);
}
