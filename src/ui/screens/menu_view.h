/* The game that pilots play beside a menu, until nobody seems to be looking. */
#pragma once

#include "play/live_game.h"
#include "ui/screen.h"
#include "ui/screens/list.h"

/* After that, a menu that is left open costs the link and the server nothing. */
enum { PREVIEW_SECONDS = 30 };

typedef struct {
    Session session;
    LiveGame live;
    const char *caption; /* NULL for a demo or a save */
    double last_input_at;
} MenuPreview;

/* Starts it, or starts it again with another setup, whose pilots are the game's to choose. */
void menu_preview_start(MenuPreview *preview, Setup setup);

/* Shows how a game starts, and stands still. */
void menu_preview_show(MenuPreview *preview, const Setup *setup, const char *caption);

/* Shows a saved game as it stands. */
void menu_preview_load(MenuPreview *preview, const char *path);

/* Keeps it moving for PREVIEW_SECONDS from now. */
void menu_preview_wake(MenuPreview *preview, double now);

/* These serve as the ScreenType's for a screen whose first member is its preview. */
Transition menu_preview_advance(void *self, App *app, bool on_top);
bool menu_preview_moving(const void *self, const App *app);
void menu_preview_close(void *self, App *app, bool last);

/* With its frame, as large as fits in the area. */
void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect area);

/* The picture of a menu: the logo, the rows, and the preview beside them. */

typedef struct {
    const char *verb;  /* says what choosing the selected row does */
    bool is_main_menu; /* from any other menu, there is a way back */
    bool news_first;   /* in an arcade, where its news and the preview do not both fit */
} TitleOptions;

void title_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview,
                TitleOptions options);
