/* The duel that plays beside the menu, until nobody seems to be looking. */
#pragma once

#include "play/live_game.h"
#include "ui/app.h"

enum { PREVIEW_SECONDS = 30 };

typedef struct {
    LiveGame live;
    double woken_at;
} MenuPreview;

/* Starts it, or starts it again in another arena. `arena` may be NULL. */
void menu_preview_start(MenuPreview *preview, const Source *arena);
void menu_preview_close(MenuPreview *preview);

/* Keeps it moving for PREVIEW_SECONDS from now. */
void menu_preview_wake(MenuPreview *preview, double now);

/* Returns whether it is moving. */
bool menu_preview_advance(MenuPreview *preview, double now);
void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect arena);
