/* Decides what matters most, when not all of a picture can be sent.
 *
 * The first picture goes in stages, since the link's speed is not yet known. A terminal that is
 * near replies before anything is drawn, and gets the whole picture. Any other first gets the
 * outline, which is the same in every look and takes under half a second on a slow link. The time
 * that the outline takes shows the link's speed. A fast link then gets the rest at once, and a slow
 * one gets it in the order in which a player needs it. */
#pragma once

#include "ui/picture/canvas.h"

/* Each stage also has what the earlier ones have. */
typedef enum {
    PICTURE_BLANK,
    PICTURE_OUTLINE, /* the arena's frame; on a screen that has none, the first few words */
    PICTURE_THINGS,  /* all in the arena but its sparks and its background */
    PICTURE_WORDS,
    PICTURE_WHOLE,
} PictureStage;

/* Blanks the cells that belong to later stages. */
void partial_picture_trim(Canvas *canvas, PictureStage stage);

/* Puts rocks and the like back where they are in `before`, a canvas of the same size. Ships, balls,
 * enemies' shots, warnings and the panels stay new, so that a few bytes keep the controls
 * responsive. */
void partial_picture_hold_crowd(Canvas *canvas, const Canvas *before);

typedef enum {
    URGENCY_NONE,
    URGENCY_MOTION,  /* a ship or an enemy's shot moves */
    URGENCY_WARNING, /* a zone of danger appears */
    URGENCY_SIGN,    /* a `!` appears */
} Urgency;

/* Returns how far the change from `old` to `cell` should go ahead of the rest of a frame that is
 * sent in slices. */
Urgency partial_picture_urgency(const Cell *cell, const Cell *old);
