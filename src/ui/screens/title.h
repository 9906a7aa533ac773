/* The picture of the main menu: the logo, the rows, and the preview beside them. */
#pragma once

#include "ui/screens/list.h"
#include "ui/screens/menu_preview.h"

void title_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview);
