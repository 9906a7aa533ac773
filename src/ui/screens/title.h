/* The picture of a menu: the logo, the rows, and the preview beside them. */
#pragma once

#include "ui/screens/list.h"
#include "ui/screens/menu_preview.h"

typedef struct {
    const char *verb; /* says what choosing the selected row does */
    bool first;       /* from any other menu, there is a way back */
    bool news_first;  /* in an arcade, where its news and the preview do not both fit */
} TitleOptions;

void title_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview,
                TitleOptions options);
