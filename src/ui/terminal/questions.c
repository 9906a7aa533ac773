#include "ui/terminal/questions.h"

#include "text/util.h"

#include <stdlib.h>
#include <string.h>

#define RGB_IN_HEX "524742" /* XTGETTCAP spells the names of capabilities so */

typedef struct {
    long major, minor;
} Version;

/* The terminals that draw finer cells themselves, whatever the font, and the versions from which
 * they are known to. They all have RGB colour. No question asks for these cells, so the name must
 * do. */
static const struct {
    const char *name;
    Version sextants, octants;
} KNOWN[] = {
    {"kitty(", {0, 26}, {0, 40}},
    {"foot(", {1, 20}, {1, 20}},
    {"ghostty ", {1, 2}, {1, 2}},
    {"VTE(", {7800}, {7800}},
};

void questions_ask(const TerminalFeatures *features, bool about_rgb, Buffer *out)
{
    buffer_put(out, "\033[8m");      /* conceals whatever is printed by mistake */
    buffer_put(out, "\033[>q");      /* XTVERSION: the name and version */
    buffer_put(out, "\033[?2026$p"); /* DECRQM: synchronized output */
    /* GNU screen would print the others on the terminal outside, and tmux does not reply. */
    if (about_rgb && features->multiplexer == MULTIPLEXER_NONE) {
        buffer_put(out, "\033P+q" RGB_IN_HEX "\033\\");    /* XTGETTCAP */
        buffer_put(out, "\033[38;2;1;2;3m\033P$qm\033\\"); /* DECRQSS: is that colour kept? */
    }
    buffer_put(out, "\033[m");
}

/* Returns the rest of the text if it starts with `start`, and otherwise NULL. */
static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static bool is_at_least(const char *version, Version least)
{
    char *end;
    const long major = strtol(version, &end, 10);
    const long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return major > least.major || (major == least.major && minor >= least.minor);
}

static void read_name(TerminalFeatures *features, const char *name)
{
    for (int i = 0; i < COUNT_OF(KNOWN); i++) {
        const char *version = after(name, KNOWN[i].name);
        if (!version)
            continue;
        features->offers_rgb = true;
        if (is_at_least(version, KNOWN[i].sextants))
            features->cells =
                is_at_least(version, KNOWN[i].octants) ? CELLS_OCTANTS : CELLS_SEXTANTS;
    }
}

/* Terminals spell a colour in several ways, some with a field for the colour space. */
static bool has_our_color(const char *attributes)
{
    return strstr(attributes, "38:2:1:2:3") || strstr(attributes, "38:2::1:2:3") ||
           strstr(attributes, "38:2:1:1:2:3") || strstr(attributes, "38;2;1;2;3");
}

void questions_read_reply(TerminalFeatures *features, const char *reply)
{
    const char *name = after(reply, ">|");
    if (name)
        read_name(features, name);
    else if (after(reply, "1+r" RGB_IN_HEX) || (after(reply, "1$r") && has_our_color(reply)))
        features->offers_rgb = true;
    else if (strcmp(reply, "?2026;1$") == 0 || strcmp(reply, "?2026;2$") == 0) /* set, or reset */
        features->synchronizes = true;
}
