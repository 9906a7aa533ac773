/* The picture of a menu: the logo, the rows, and the preview beside them. */
#pragma once

#include "ui/screens/list.h"
#include "ui/screens/menu_preview.h"

/* From any but the `first` menu, there is a way back. */
void title_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview, bool first);
