#include "ui/screens/tabs.h"

#include "text/utf8.h"
#include "ui/screens/page.h"

int tabs_event(const Tabs *tabs, const App *app, const Event *event)
{
    const int move = app_action(app, MENU_ACTIONS, event);
    const bool click = event->kind == EVENT_MOUSE_DOWN;
    if (tabs->count == 0)
        return NO_TAB;
    if (move == MENU_LEFT || (click && event_is_in(event, tabs->previous)))
        return int_wrap(tabs->selected - 1, tabs->count);
    if (move == MENU_RIGHT || (click && event_is_in(event, tabs->next)))
        return int_wrap(tabs->selected + 1, tabs->count);
    for (int i = 0; click && i < tabs->count; i++)
        if (event_is_in(event, tabs->places[i]))
            return i;
    return NO_TAB;
}

/* Draws the text at the start of the line, which then begins after it. Returns the text's place. */
static Rect draw_part(Canvas *canvas, Rect *line, Pen ink, const char *text)
{
    const Rect place = {line->x, line->y,
                        canvas_text(canvas, line->x, line->y, line->width, ink, text), 1};
    line->x += place.width;
    line->width -= place.width;
    return place;
}

void tabs_draw(Tabs *tabs, Canvas *canvas, Rect line)
{
    int spare = line.width - 2;
    for (int i = 0; i < tabs->count; i++)
        spare -= utf8_width(tabs->titles[i]) + 2;
    tabs->previous = draw_part(canvas, &line, pen(ROLE_ACCENT), "‹");
    for (int i = 0; i < tabs->count; i++) {
        const bool selected = i == tabs->selected;
        char text[SCENE_TEXT_SIZE] = "";
        if (selected || spare >= 0)
            utf8_format(text, sizeof text, " %s ", tabs->titles[i]);
        tabs->places[i] = draw_part(
            canvas, &line, selected ? (Pen){ROLE_ACCENT, STYLE_REVERSE} : pen(ROLE_PLAIN), text);
    }
    tabs->next = draw_part(canvas, &line, pen(ROLE_ACCENT), "›");
}
