#include "ui/screens/scroll.h"

enum { WHEEL_ROWS = 3 };

int scroll_rows(const App *app, const Event *event, int visible, int total)
{
    const int notch = total > visible ? WHEEL_ROWS : 1; /* where all shows, it picks a row */
    const int page = int_max(1, visible - 1);
    if (event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN)
        return event->kind == EVENT_WHEEL_UP ? -notch : notch;
    if ((!event_is_key_down(event) && event->kind != EVENT_REPEAT) ||
        app_action(app, COMMON_ACTIONS, event) >= 0 || app_action(app, MENU_ACTIONS, event) >= 0)
        return 0;
    if (event->key == KEY_PAGE_UP || event->key == KEY_PAGE_DOWN)
        return event->key == KEY_PAGE_UP ? -page : page;
    if (event->key == KEY_FIRST || event->key == KEY_LAST)
        return event->key == KEY_FIRST ? -total : total;
    return 0;
}
