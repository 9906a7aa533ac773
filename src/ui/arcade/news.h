/* Draws who is in an arcade, and its latest news items. */
#pragma once

#include "ui/app.h"

enum { NEWS_WIDTH = 36 };

/* Whether there is anybody else, or any news, to show. */
bool news_has_any(const App *app);

/* Returns the rows that news_draw() needs to show everything. */
int news_rows(const App *app, int width);

/* Draws the other visitors and the news items, in a frame. */
void news_draw(const App *app, Canvas *canvas, Rect area);

/* Draws a heading and as many news items as fit. Returns the rows used. */
int news_draw_items(const App *app, Canvas *canvas, Rect area);

/* Writes how long ago a clock_date() was, such as "5 min" or "3 d". */
void news_format_age(int64_t date, char *out, size_t size);
