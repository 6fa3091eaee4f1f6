/* Fuzzes the language server, once it is initialized. It has no reader, so no process is started.
 *
 * A part that starts with a brace is sent as the body of a frame, and any other as it is. */
#include "lsp/framing.h"
#include "lsp/server.h"
#include "targets.h"

static void send_part(Server *server, Text part) {
    if (text_byte(part, 0) == '{') {
        g_autofree char *header = g_strdup_printf("Content-Length: %zu\r\n\r\n", part.length);
        server_receive(server, text_of(header));
    }
    server_receive(server, part);
    while (server_answer(server) || server_work(server)) {
    }
}

const char *fuzz_editor(Text input) {
    g_autoptr(Server) server =
        server_new((ServerOptions){.given.python = "/no/python", .timeout = 1});
    send_part(server, TEXT("{\"id\":0,\"method\":\"initialize\"}"));
    while (input.length > 0) {
        size_t end = MIN(text_find(input, TEXT("\x1F"), 0), input.length);
        send_part(server, text_slice(input, 0, end));
        input = text_from(input, MIN(end + 1, input.length));
    }
    /* The line break ends any headers that are still open. */
    send_part(server, TEXT("\r\n\r\n"));
    send_part(server, TEXT("{\"id\":\"the last request\",\"method\":\"\"}"));
    bool is_answered = server_phase(server) >= PHASE_EXITED;
    GString *output = server_output(server);
    for (size_t searched = 0; output->len > 0;) {
        g_autoptr(json_t) message = NULL;
        if (!frame_take(output, &searched, &message, NULL) || !message) {
            return "the server writes only whole frames of JSON";
        }
        is_answered |= g_strcmp0(json_member_string(message, "id"), "the last request") == 0;
    }
    return is_answered ? NULL : "a request is answered, whatever came before it";
}
