/* The duel that plays beside the menu, until nobody seems to be looking. */
#pragma once

#include "play/table.h"
#include "ui/app.h"

enum { DEMO_SECONDS = 30 };

typedef struct {
    Table table;
    double woken_at;
} Demo;

/* Starts it, or starts it again in another arena. `arena` may be NULL. */
void demo_start(Demo *demo, const Source *arena);
void demo_close(Demo *demo);

/* Keeps it moving for DEMO_SECONDS from now. */
void demo_wake(Demo *demo, double now);

/* Returns whether it is moving. */
bool demo_advance(Demo *demo, double now);
void demo_draw(const Demo *demo, App *app, Canvas *canvas, Rect arena);
