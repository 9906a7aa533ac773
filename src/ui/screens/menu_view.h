/* How a menu looks: the logo, the rows, and a preview of a game beside them. */
#pragma once

#include "play/live_game.h"
#include "ui/screen.h"
#include "ui/screens/list.h"

/* The preview stops this long after the last key, so that an idle menu costs no bytes or CPU. */
enum { PREVIEW_SECONDS = 30 };

typedef struct {
    Session session;
    LiveGame live;
    const char *caption; /* NULL for a demo or a save */
    double last_input_at;
} MenuPreview;

/* Starts a demo of the setup, flown by the game's `preview` pilots, in place of any earlier
 * preview. */
void menu_preview_start(MenuPreview *preview, Setup setup);

/* Shows the start of a game, under the caption. It moves only after menu_preview_wake(). If the
 * setup has no game, or does not start, the frame is empty. */
void menu_preview_show(MenuPreview *preview, const Setup *setup, const char *caption);

/* Shows a saved game, paused. */
void menu_preview_load(MenuPreview *preview, const char *path);

/* Keeps the preview moving for PREVIEW_SECONDS from `now`. */
void menu_preview_wake(MenuPreview *preview, double now);

/* These fit a ScreenType, for a screen whose first member is its MenuPreview. */
Transition menu_preview_advance(void *self, App *app, bool on_top);
bool menu_preview_moving(const void *self, const App *app);
void menu_preview_close(void *self, App *app, bool last);

/* Draws the preview and its frame, as large as fits in the area. */
void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect area);

typedef struct {
    const char *verb;  /* says what choosing the selected row does */
    bool is_main_menu; /* so there is no hint for going back */
    bool news_first;   /* show an arcade's news instead of the preview if only one of them fits */
    int about_rows;    /* the least rows for an explanation, so that longer ones move nothing */
} MenuViewOptions;

/* Returns the area that the logo has, above the rows. */
Rect menu_view_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview,
                    MenuViewOptions options);
