/* A span is in the engine's copy of the text, which differs from the file's in its line ends. */
#include "dags/spans.h"

/* The offset in `written` of the engine's `offset`: the engine reads \r\n as one byte. */
static size_t offset_as_written(Text written, size_t offset) {
    size_t at = MIN(offset, written.length);
    if (!text_has_byte(text_slice(written, 0, at), '\r')) {
        return at;
    }
    for (at = 0; offset > 0 && at < written.length; offset--) {
        at += text_starts_with(text_from(written, at), TEXT("\r\n")) ? 2 : 1;
    }
    return at;
}

Text span_text(Span span) {
    size_t start = MIN(span.offset, span.source.length);
    return text_slice(span.source, start, MIN(start + span.length, span.source.length));
}

Range dag_span_range(const Dag *dag, const DagString *string, Span span, Location fallback,
                     GStringChunk *names) {
    Text text = string->text;
    if (!span.file.length) {
        size_t start = offset_as_written(text, span.offset);
        size_t length = offset_as_written(text_from(text, start), span.length);
        return dag_string_range(string, (ByteRange){start, start + length}, fallback);
    }
    g_autofree char *file = dag_find_file(dag, span.file);
    if (!file) {
        return dag_string_range(string, (ByteRange){0, text.length}, fallback);
    }
    Location top = {g_string_chunk_insert_const(names, file), 1, 1};
    Location start = location_after(top, without_bom(text_slice(span.source, 0, span.offset)));
    return (Range){start, location_after(start, span_text(span))};
}
