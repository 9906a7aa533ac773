/* A replay as a film for people who have no game: an asciicast, or an animated SVG. */
#pragma once

#include "cli/options.h"
#include "ui/app.h"

typedef enum { EXPORT_CAST, EXPORT_SVG } ExportFormat;

/* A member that is left zero takes its default. */
typedef struct {
    ExportFormat format;
    const Theme *theme;
    double start, end; /* in seconds of the replay; by default all of it */
    const char *name;  /* replaces the recorded name of the player in `seat` */
    int seat;
    bool follows;      /* the panels and the drawings are that player's, in a game with a crowd */
    int columns, rows; /* of a cast's window; an SVG only takes its width from them */
    int look;          /* a value of SETTING_LOOK */
    /* The rest are for a cast alone. */
    int colors; /* a value of SETTING_COLORS */
    bool no_color, ascii;
    int fps;
} ExportOptions;

/* Writes the film into an empty buffer, which the caller frees. It needs no terminal and no file,
 * and the same replay and options give the same bytes. The source's name appears only in errors,
 * but an older replay of a daily is known by it. */
bool export_write(Source replay, ExportOptions options, Buffer *out, Error *error);

/* `replay FILE --export OUT`. `app` has the player's settings and theme, and no terminal. */
bool export_command(App *app, const Arguments *arguments, Error *error);
