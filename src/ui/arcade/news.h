/* Drawing who is in an arcade, and its latest news items. */
#pragma once

#include "ui/app.h"

enum { NEWS_WIDTH = 36 };

/* Whether there is anybody else, or any news, to show. */
bool news_has_any(const App *app);

/* That all of it would take, with its frame. */
int news_rows(const App *app, int width);

/* Both, in a frame. */
void news_draw(const App *app, Canvas *canvas, Rect area);

/* With their heading, as many as fit. Returns the rows that they take. */
int news_draw_feats(const App *app, Canvas *canvas, Rect area);

/* How long ago a clock_date() was, such as "5 min" or "3 d". */
void news_age(int64_t date, char *out, size_t size);
