#include "ui/screens/list.h"

#include "text/utf8.h"
#include "ui/picture/hints.h"
#include "ui/screens/page.h"

enum {
    ABOUT_ROWS = 2,
    USUAL_WIDTH = 56,
    MIN_SIDE_WIDTH = 24,
    MIN_VALUE_WIDTH = 24,
    MIN_ROWS_FOR_TAB_GAP = 9
};

Row *list_add(List *list, int kind, int index, const char *label, const char *about)
{
    list->count = int_min(list->count + 1, LIST_CAPACITY);
    Row *row = &list->rows[list->count - 1];
    *row = (Row){.about = about, .kind = kind, .index = index};
    utf8_format(row->label, sizeof row->label, "%s", label);
    return row;
}

Row *list_add_setting(List *list, int kind, const App *app, Setting setting)
{
    Row *row = list_add(list, kind, (int)setting, SETTING_INFO[setting].label,
                        SETTING_INFO[setting].about);
    settings_value_name(&app->settings, setting, row->value, sizeof row->value);
    row->cycles = true;
    return row;
}

static ListResult click(List *list, const Event *event)
{
    const Rect area = list->area;
    const int line = list->scroll + event->y - area.y;
    if (!event_is_in(event, area) || line >= list->line_count || list->lines[line].heading)
        return LIST_IGNORED;
    list->selected = list->lines[line].row;
    return list->rows[list->selected].cycles ? LIST_NEXT : LIST_CHOSEN;
}

/* Lists the tabs, and selects the one that has the selected row. */
static void find_tabs(List *list)
{
    Tabs *tabs = &list->tabs;
    tabs->count = 0;
    for (int i = 0; i < list->count; i++) {
        if (list->rows[i].tab)
            tabs->titles[tabs->count++] = list->rows[i].tab;
        if (i == list->selected)
            tabs->selected = tabs->count - 1;
    }
}

/* Selects the first row of the tab that the event asks for, if it asks for one. */
static bool turn_page(List *list, const App *app, const Event *event)
{
    find_tabs(list);
    const int tab = tabs_event(&list->tabs, app, event);
    for (int i = 0; tab != NO_TAB && i < list->count; i++)
        if (list->rows[i].tab == list->tabs.titles[tab])
            list->selected = i;
    return tab != NO_TAB;
}

ListResult list_event(List *list, const App *app, const Event *event)
{
    const int move = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (common == COMMON_MENU || common == COMMON_PAUSE)
        return LIST_BACK;
    if (list->count == 0)
        return common_confirms(common) ? LIST_BACK : LIST_IGNORED;
    list->selected = int_min(list->selected, list->count - 1);
    if (list->rows[list->selected].cycles && (move == MENU_LEFT || move == MENU_RIGHT))
        return move == MENU_LEFT ? LIST_PREVIOUS : LIST_NEXT;
    if (turn_page(list, app, event))
        return LIST_MOVED;
    if (event->kind == EVENT_MOUSE_DOWN)
        return click(list, event);
    /* The wheel goes by the lines that are laid out, of which a folded row is none. */
    const bool wheel = event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN;
    const int rows =
        page_scroll_rows(app, event, list->area.height, wheel ? list->line_count : list->count);
    if (rows != 0) {
        list->selected = int_clamp(list->selected + rows, 0, list->count - 1);
        list->scroll = int_clamp(list->scroll + rows, 0, list->line_count - list->area.height);
        return LIST_MOVED;
    }
    if (move == MENU_UP || move == MENU_DOWN) {
        list->selected = int_wrap(list->selected + (move == MENU_DOWN ? 1 : -1), list->count);
        return LIST_MOVED;
    }
    return common_confirms(common) ? LIST_CHOSEN : LIST_IGNORED;
}

bool list_asks_to_share(const App *app, const Event *event)
{
    return app_action(app, MENU_ACTIONS, event) == MENU_SHARE;
}

Transition list_transition(ListResult result)
{
    if (result == LIST_BACK)
        return go(GO_BACK);
    return go(result == LIST_IGNORED ? GO_UNHANDLED : GO_NOWHERE);
}

static void draw_row(const Row *row, bool selected, int value_column, Canvas *canvas, Rect line)
{
    const bool tinted = selected && canvas->look->palette.tint != COLOR_DEFAULT;
    const Style style = selected && !tinted ? STYLE_REVERSE : STYLE_NORMAL;
    const Pen label = {(row->minor || row->dimmed) && !selected ? ROLE_FAINT : ROLE_PLAIN,
                       tinted ? STYLE_BOLD : style};
    const Role role = row->cycles || row->notable ? ROLE_ACCENT : ROLE_FAINT;
    const Pen detail = {selected ? ROLE_PLAIN : role, style};
    const int indent = row->minor ? 4 : 2;
    char value[LIST_TEXT_SIZE + 16];
    utf8_format(value, sizeof value, row->cycles && selected ? "‹ %s ›" : "%s  ", row->value);
    const int least = value_column && line.width - value_column >= MIN_VALUE_WIDTH
                          ? line.width - value_column
                          : 0;
    const int length =
        row->value[0] ? int_min(int_max(utf8_width(value), least), line.width - indent) : 0;
    if (tinted)
        canvas_fill(canvas, line, canvas->look->palette.tint);
    for (int x = 0; x < line.width; x++)
        canvas_put(canvas, line.x + x, line.y, detail, x == 0 && selected ? U'▸' : ' ');
    canvas_text(canvas, line.x + indent, line.y, line.width - indent - length - 1, label,
                row->label);
    canvas_text(canvas, line.x + line.width - length, line.y, length, detail, value);
}

/* Returns the parent of a minor row, and any other row itself. */
static int parent_row(const List *list, int row)
{
    while (row > 0 && list->rows[row].minor)
        row--;
    return row;
}

static bool is_folded(const List *list, int row)
{
    return list->folds && row < list->count && list->rows[row].minor &&
           parent_row(list, row) != parent_row(list, list->selected);
}

/* Returns the row as it is drawn: a parent with no value shows that of its first hidden child. */
static Row as_shown(const List *list, int index)
{
    Row row = list->rows[index];
    if (is_folded(list, index + 1) && !row.value[0])
        utf8_format(row.value, sizeof row.value, "%s", list->rows[index + 1].value);
    return row;
}

/* Fills `lines`, with at most that many gaps. Returns the line of the selected row. */
static int lay_out(List *list, int gaps)
{
    int selected = 0;
    int tab = NO_TAB;
    list->line_count = 0;
    for (int i = 0; i < list->count; i++) {
        const Row *row = &list->rows[i];
        tab += row->tab != NULL;
        if (tab != list->tabs.selected || is_folded(list, i))
            continue;
        if (row->heading && (row->heading[0] || gaps-- > 0))
            list->lines[list->line_count++] = (ListLine){i, .heading = true};
        if (i == list->selected)
            selected = list->line_count;
        list->lines[list->line_count++] = (ListLine){i};
    }
    return selected;
}

static void draw_heading(Canvas *canvas, Rect line, const char *heading)
{
    const int used = canvas_text(canvas, line.x, line.y, line.width, bold(ROLE_BLUE), heading);
    for (int x = used; used > 0 && x < line.width - 2; x++)
        canvas_put(canvas, line.x + x, line.y, pen(ROLE_FAINT), x == used ? ' ' : U'─');
}

void list_draw(List *list, Canvas *canvas, Rect area)
{
    list->selected = int_clamp(list->selected, 0, list->count - 1);
    find_tabs(list);
    if (list->tabs.count > 0) {
        const int taken = 1 + (area.height >= MIN_ROWS_FOR_TAB_GAP);
        tabs_draw(&list->tabs, canvas, area);
        area.y += taken;
        area.height -= taken;
    }
    lay_out(list, 0);
    const int selected = lay_out(list, area.height - list->line_count);
    const int count = list->line_count;
    const int rows = int_max(1, area.height - (count > area.height)); /* keeps a row for "↓ more" */
    const bool under_heading = rows > 1 && selected > 0 && list->lines[selected - 1].heading;
    list->area = (Rect){area.x, area.y, area.width, rows};
    list->scroll = int_clamp(list->scroll, selected - rows + 1, selected - under_heading);
    list->scroll = int_clamp(list->scroll, 0, count - rows);
    for (int i = list->scroll; i < int_min(count, list->scroll + rows); i++) {
        const Row row = as_shown(list, list->lines[i].row);
        const Rect line = {area.x, area.y + i - list->scroll, area.width, 1};
        if (list->lines[i].heading)
            draw_heading(canvas, line, row.heading);
        else
            draw_row(&row, i == selected, list->value_column, canvas, line);
    }
    if (list->scroll + rows < count)
        canvas_text(canvas, area.x + 2, area.y + rows, area.width, pen(ROLE_FAINT), "↓ more");
}

const char *list_about(const List *list)
{
    const char *about = list->count > 0 ? list->rows[list->selected].about : NULL;
    return about ? about : "";
}

Rect list_draw_page(List *list, const App *app, Canvas *canvas, ListPage page)
{
    const int width = page.width ? page.width : USUAL_WIDTH;
    const int free_columns = int_min(page.side_width, canvas->width - width - 4);
    const int side = free_columns >= MIN_SIDE_WIDTH ? free_columns : 0;
    const Rect area = page_frame(canvas, page.title, width + side + 4, canvas->height);
    const int top = 1 + page.top_rows;
    const Rect rows = {area.x, area.y + top, area.width - side, area.height - top - ABOUT_ROWS};
    Hints hints = {0};
    if (page.heading)
        canvas_text(canvas, area.x + 2, area.y, area.width - 2, pen(ROLE_FAINT), page.heading);
    list_draw(list, canvas, rows);
    canvas_paragraph(canvas, (Rect){area.x + 2, rows.y + rows.height, area.width - 2, ABOUT_ROWS},
                     pen(ROLE_FAINT), list_about(list));
    if (list->count > 0)
        hints_add_common(&hints, &app->settings.keymap, COMMON_CONFIRM, page.verb);
    hints_add_common(&hints, &app->settings.keymap, COMMON_MENU, "back");
    if (page.shares)
        hints_add_action(&hints, &app->settings.keymap, MENU_ACTIONS, MENU_SHARE, NULL);
    if (list->tabs.count > 0 || page.has_tabs)
        hints_add(&hints, "← →", "page");
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
    return (Rect){rows.x + rows.width + 1, rows.y, int_max(0, side - 1), rows.height - 1};
}
