#include "ui/terminal/ink.h"

#include <stdlib.h>
#include <string.h>

enum {
    SGR_RESET = 0,
    SGR_BOLD = 1,
    SGR_REVERSE = 7,
    SGR_USUAL_FONT = 10,
    SGR_NO_REVERSE = 27,
    SGR_COLORS = 30,
    SGR_RICH_COLOR = 38,
    SGR_DEFAULT_COLOR = 39,
    SGR_DEFAULT_BACKGROUND = 49,
    BASIC_COLORS = 8,
};

static const char CSI[] = "\033[";
static const char USUAL_CHARACTERS[] = "\033(B";
static const char RICH_PALETTE[] = ";5;";

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool same_color(Rendition a, Rendition b)
{
    return a.basic == b.basic && a.rich == b.rich;
}

/* Takes one parameter, and moves past it. False if it is not known. */
static bool apply(Rendition *rendition, const char **parameters)
{
    char *end;
    const int code = (int)strtol(*parameters, &end, 10);
    const Rendition colorless = {.bold = rendition->bold, .reverse = rendition->reverse};
    if (code == SGR_RESET) {
        *rendition = (Rendition){0};
    } else if (code == SGR_BOLD) {
        rendition->bold = true;
    } else if (code == SGR_REVERSE || code == SGR_NO_REVERSE) {
        rendition->reverse = code == SGR_REVERSE;
    } else if (code == SGR_DEFAULT_COLOR) {
        *rendition = colorless;
    } else if (code >= SGR_COLORS && code < SGR_COLORS + BASIC_COLORS) {
        *rendition = colorless;
        rendition->basic = code;
    } else if (code == SGR_RICH_COLOR && begins(end, RICH_PALETTE)) {
        *rendition = colorless;
        rendition->rich = 1 + (int)strtol(end + strlen(RICH_PALETTE), &end, 10);
    } else if (code != SGR_USUAL_FONT && code != SGR_DEFAULT_BACKGROUND) {
        return false;
    }
    *parameters = end;
    return true;
}

/* Changes nothing unless it knows the whole sequence. */
static bool take_rendition(Ink *ink, const char *parameters)
{
    Rendition next = ink->wanted;
    while (apply(&next, &parameters)) {
        if (*parameters == 'm') {
            ink->wanted = next;
            return true;
        }
        if (*parameters++ != ';')
            break;
    }
    return false;
}

void ink_settle(Ink *ink, Buffer *out)
{
    const Rendition to = ink->wanted;
    Rendition from = ink->shown;
    if (same_color(from, to) && from.bold == to.bold && from.reverse == to.reverse)
        return;
    const bool reset = (from.bold && !to.bold) || (from.reverse && !to.reverse) ||
                       (!same_color(from, to) && !to.basic && !to.rich);
    const char *joint = reset ? "0;" : "";
    if (reset)
        from = (Rendition){0};
    buffer_put(out, CSI);
    if (to.bold && !from.bold) {
        buffer_printf(out, "%s%d", joint, SGR_BOLD);
        joint = ";";
    }
    if (to.reverse && !from.reverse) {
        buffer_printf(out, "%s%d", joint, SGR_REVERSE);
        joint = ";";
    }
    if (!same_color(from, to) && to.rich)
        buffer_printf(out, "%s%d%s%d", joint, SGR_RICH_COLOR, RICH_PALETTE, to.rich - 1);
    else if (!same_color(from, to))
        buffer_printf(out, "%s%d", joint, to.basic);
    buffer_put(out, "m");
    ink->shown = to;
}

/* Of a control sequence, or else 1. */
static size_t token_length(const char *text)
{
    if (!begins(text, CSI))
        return 1;
    const size_t length = strlen(CSI) + strspn(text + strlen(CSI), "0123456789:;<=>?");
    return length + (text[length] != '\0');
}

/* A blank, a move or an erasure looks the same in any colour and weight. */
static bool is_inkless(const char *token, size_t length)
{
    return strchr(length > 1 ? "ABCDGHKXd" : " \b\r\n", token[length - 1]) != NULL;
}

void ink_filter(Ink *ink, Cursor *cursor, const Buffer *in, Buffer *out)
{
    const char *at = buffer_text(in);
    const char *end = at + in->size;
    for (size_t length; at < end && !ink->foreign; at += length) {
        if (begins(at, USUAL_CHARACTERS)) { /* nothing here ever selects any others */
            length = strlen(USUAL_CHARACTERS);
            continue;
        }
        length = token_length(at);
        const bool rendition = length > 1 && at[length - 1] == 'm';
        if (rendition && take_rendition(ink, at + strlen(CSI)))
            continue;
        ink->foreign = rendition || begins(at, "\033(");
        if (ink->wanted.reverse || ink->shown.reverse || !is_inkless(at, length))
            ink_settle(ink, out);
        cursor_send(cursor, at, length, out);
    }
    buffer_add(out, at, (size_t)(end - at));
}
