/* Undoing shell quoting, one character at a time. */
#include "judge/shell/decode.h"

static char peek(const Decoder *decoder) {
    if (decoder->at < decoder->text.length) {
        return decoder->text.data[decoder->at];
    }
    return '\0';
}

static bool keep(Decoder *decoder, char character) {
    g_string_append_c(decoder->decoded, character);
    return true;
}

static bool keep_next(Decoder *decoder) {
    return decoder->at < decoder->text.length && keep(decoder, decoder->text.data[decoder->at++]);
}

static bool enter(Decoder *decoder, Quoting quoting) {
    decoder->quoting = quoting;
    return true;
}

/* These are plain text inside a word, where bash's own `printf %q` leaves them bare. */
static bool is_live_here(const Decoder *decoder, char character) {
    char before = (char)(decoder->at > 1 ? decoder->text.data[decoder->at - 2] : ' ');
    return (is_among(character, "#~!") && is_among(before, WORD_BREAKS)) ||
           (character == '~' && is_among(before, "=:"));
}

static bool step_bare(Decoder *decoder, char character) {
    if (character == '\'' || character == '"') {
        return enter(decoder, character == '"' ? QUOTING_DOUBLE : QUOTING_SINGLE);
    }
    if (character == '$' && peek(decoder) == '\'') {
        decoder->at++;
        return enter(decoder, QUOTING_ANSI);
    }
    if (character == '\\') {
        return peek(decoder) != '\n' && keep_next(decoder);
    }
    return !is_among(character, WORD_BREAKS "$`*?[]{}") && !is_live_here(decoder, character) &&
           keep(decoder, character);
}

/* Between double quotes and in a heredoc, a backslash escapes only the `special` characters. */
static bool step_expanding(Decoder *decoder, char character, const char *special) {
    if (character == '\\' && is_among(peek(decoder), special)) {
        return keep_next(decoder);
    }
    bool joins_lines = character == '\\' && peek(decoder) == '\n';
    return !joins_lines && !is_among(character, "$`") && keep(decoder, character);
}

/* After a $. A heredoc has no quotes, so this is the way to part two bytes in one. */
static bool skip_empty_expansion(Decoder *decoder) {
    Text rest = TEXT("{0+}");
    bool found = text_starts_with(text_from(decoder->text, decoder->at), rest);
    decoder->at += found ? rest.length : 0;
    return found;
}

static bool keep_number(Decoder *decoder, int base, int most_digits) {
    int number = 0;
    for (int digit;
         most_digits-- > 0 && (digit = g_ascii_xdigit_value(peek(decoder))) >= 0 && digit < base;
         decoder->at++) {
        number = number * base + digit;
    }
    return number > 0 && keep(decoder, (char)number);
}

static bool step_ansi_escape(Decoder *decoder) {
    static const char letters[] = "abeEfnrtv\\'\"?";
    static const char meanings[] = "\a\b\033\033\f\n\r\t\v\\'\"?";
    char letter = peek(decoder);
    if (g_ascii_isdigit(letter)) {
        return keep_number(decoder, 8, 3);
    }
    decoder->at++;
    if (letter == 'x') {
        return keep_number(decoder, 16, 2);
    }
    return is_among(letter, letters) && keep(decoder, meanings[strchr(letters, letter) - letters]);
}

bool decoder_step(Decoder *decoder) {
    if (decoder->at >= decoder->text.length) {
        return false;
    }
    char character = decoder->text.data[decoder->at++];
    switch (decoder->quoting) {
    case QUOTING_NONE:
        return step_bare(decoder, character);
    case QUOTING_DOUBLE:
        return character == '"' ? enter(decoder, QUOTING_NONE)
                                : step_expanding(decoder, character, "$`\\\"");
    case QUOTING_HEREDOC:
        return (character == '$' && skip_empty_expansion(decoder)) ||
               step_expanding(decoder, character, "$`\\");
    case QUOTING_VERBATIM:
        return keep(decoder, character);
    default:
        if (character == '\\' && decoder->quoting == QUOTING_ANSI) {
            return step_ansi_escape(decoder);
        }
        return character == '\'' ? enter(decoder, QUOTING_NONE) : keep(decoder, character);
    }
}
