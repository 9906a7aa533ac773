#include "ui/screen_stack.h"

#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/picture/game_layout.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

#include <assert.h>

static void refresh_top(ScreenStack *stack)
{
    const Screen top = stack->screens[stack->depth - 1];
    if (top.type->refresh)
        top.type->refresh(top.self, &stack->app);
}

bool stack_push(ScreenStack *stack, Screen screen)
{
    if (!screen.self)
        return false;
    assert(stack->depth < STACK_MAX_SCREENS);
    stack_interrupt(stack, INTERRUPT_AWAY);
    stack->screens[stack->depth++] = screen;
    refresh_top(stack);
    return true;
}

static void close_down_to(ScreenStack *stack, int depth)
{
    while (stack->depth > depth) {
        stack->depth--;
        screen_close(stack->screens[stack->depth], &stack->app, depth == 0);
    }
    stack->app.needs_redraw = true;
}

void stack_close(ScreenStack *stack)
{
    close_down_to(stack, 0);
}

/* Carries out the transition that the screen at `index` has returned. */
static void apply_transition(ScreenStack *stack, int index, Transition transition)
{
    App *app = &stack->app;
    switch (transition.kind) {
    case GO_NOWHERE:
    case GO_UNHANDLED:
        break;
    case GO_INTO:
        stack_push(stack, transition.screen);
        break;
    case GO_INSTEAD:
        close_down_to(stack, index);
        stack_push(stack, transition.screen);
        break;
    case GO_BACK:
        close_down_to(stack, index);
        if (index == 0) /* the program began with that screen */
            app->failed = !stack_push(stack, menu_screen(app, &app->error));
        else
            refresh_top(stack);
        break;
    case GO_QUIT:
        stack_close(stack);
        break;
    }
}

void stack_resize(ScreenStack *stack, int width, int height)
{
    App *app = &stack->app;
    const bool was_too_small = app_too_small(app);
    const bool was_capped = stack->capped;
    stack->capped = width > app->max_width || height > app->max_height;
    if (app->venue == VENUE_ARCADE && stack->capped && !was_capped)
        app_notify(app, "This arcade draws at most %d columns by %d rows.", app->max_width,
                   app->max_height);
    app->width = int_min(width, app->max_width);
    app->height = int_min(height, app->max_height);
    app->needs_redraw = true;
    if (app_too_small(app) != was_too_small)
        stack_interrupt(stack, was_too_small ? INTERRUPT_LARGE_ENOUGH : INTERRUPT_TOO_SMALL);
}

void stack_interrupt(ScreenStack *stack, Interruption cause)
{
    for (int i = 0; i < stack->depth; i++)
        if (stack->screens[i].type->interrupt)
            stack->screens[i].type->interrupt(stack->screens[i].self, &stack->app, cause);
    stack->app.needs_redraw = true;
}

void stack_set_stalled(ScreenStack *stack, bool stalled)
{
    App *app = &stack->app;
    if (stalled && app->line == LINE_ALIVE)
        stack_interrupt(stack, INTERRUPT_STALLED);
    app->line = stalled ? LINE_STALLED : LINE_ALIVE;
    if (app->arcade)
        visit_set_stalled(&app->arcade->visit, stalled);
}

static void switch_display(App *app)
{
    if (app->features.unicode)
        app_set(app, SETTING_DISPLAY, app_ascii(app) ? DISPLAY_BRAILLE : DISPLAY_ASCII);
    else
        app_notify(app, "Braille needs a UTF-8 locale: try LANG=C.UTF-8");
}

static Transition common_key(App *app, const Event *event)
{
    const int action = app_action(app, COMMON_ACTIONS, event);
    Error error;
    if (action == COMMON_QUIT)
        return go(GO_QUIT);
    if (action == COMMON_HELP)
        return go_into(app, help_for_menus(app, &error), &error);
    if (action == COMMON_ASCII)
        switch_display(app);
    return go(GO_NOWHERE);
}

void stack_event(ScreenStack *stack, const Event *event)
{
    App *app = &stack->app;
    const int top = stack->depth - 1;
    if (top < 0)
        return;
    app->needs_redraw = true;
    if (event->kind != EVENT_FOCUS_LOST)
        stack->last_input_at = app->now;
    const uint64_t notices = app->notice_count;
    Transition transition = stack->screens[top].type->event(stack->screens[top].self, app, event);
    if (transition.kind == GO_UNHANDLED)
        transition = common_key(app, event);
    /* A notice that this event has caused explains the change of screen, and so it is kept. */
    const bool moves_on = transition.kind != GO_NOWHERE && transition.kind != GO_UNHANDLED;
    if (moves_on && app->notice_count == notices)
        app_dismiss_notice(app);
    apply_transition(stack, top, transition);
}

static double idle_deadline(const ScreenStack *stack)
{
    return stack->app.idle_seconds > 0 ? stack->last_input_at + stack->app.idle_seconds : INFINITY;
}

static void quit_if_idle(ScreenStack *stack)
{
    App *app = &stack->app;
    Error notice;
    if (stack->last_input_at == 0)
        stack->last_input_at = app->now;
    if (app->now < idle_deadline(stack))
        return;
    error_set(&notice, "idle for %d second%s; come back any time", app->idle_seconds,
              plural(app->idle_seconds));
    app_warn(app, &notice);
    stack_close(stack);
}

bool stack_advance(ScreenStack *stack, double now)
{
    App *app = &stack->app;
    app_set_time(app, now);
    app_store_settings(app, 0);
    app->needs_redraw = result_store_advance(&app->results, now) || app->needs_redraw;
    if (stack->notice.turns_at > 0 && now >= stack->notice.turns_at) {
        stack->notice.turns_at = 0;
        app->needs_redraw = true;
    }
    quit_if_idle(stack);
    const uint64_t notices = app->notice_count;
    if (stack->depth > 0 && !arcade_advance(app))
        stack_close(stack);
    if (app->notice_count != notices) /* an arcade's news belongs to no screen */
        app->notice_stays = true;
    for (int i = 0; i < stack->depth;) {
        const Screen screen = stack->screens[i];
        const Transition transition =
            screen.type->advance ? screen.type->advance(screen.self, app, i == stack->depth - 1)
                                 : go(GO_NOWHERE);
        apply_transition(stack, i, transition);
        i += transition.kind != GO_INSTEAD; /* a replacement screen is advanced too */
    }
    if (stack->depth == 0 || app_too_small(app))
        return false;
    const Screen top = stack->screens[stack->depth - 1];
    return top.type->moving && top.type->moving(top.self, app);
}

void stack_add_polls(const ScreenStack *stack, PollSet *polls)
{
    for (int i = 0; i < stack->depth; i++)
        if (stack->screens[i].type->add_polls)
            stack->screens[i].type->add_polls(stack->screens[i].self, polls);
    if (!stack->app.paths.stores_nothing)
        retried_job_add_polls(&stack->app.config.job, polls);
    result_store_add_polls(&stack->app.results, polls);
    arcade_add_polls(&stack->app, polls);
    if (stack->app.notice[0])
        poll_set_until(polls, stack->app.notice_until);
    if (stack->notice.turns_at > 0)
        poll_set_until(polls, stack->notice.turns_at);
    poll_set_until(polls, idle_deadline(stack));
}

/* Shows a notice in the rows that a game has left for it, a part at a time if they are too few. */
static void draw_notice_in_area(ScreenStack *stack, Canvas *canvas)
{
    const App *app = &stack->app;
    const Pen ink = {ROLE_WARNING, STYLE_REVERSE};
    Rect area = canvas->notice_area;
    const int rows = canvas_paragraph(canvas, (Rect){.width = area.width}, ink, app->notice);
    const int parts = (rows + area.height - 1) / area.height;
    const double seconds = greater(1, (app->notice_until - stack->notice.since) / parts);
    const int part = int_clamp((int)((app->now - stack->notice.since) / seconds), 0, parts - 1);
    const char *text = app->notice;
    for (int row = 0; row < part * area.height; row++)
        canvas_line_length(text, area.width, &text);
    area.height = int_min(area.height, rows - part * area.height);
    canvas_strip(canvas, area, ink, text);
    stack->notice.turns_at = part + 1 < parts ? stack->notice.since + (part + 1) * seconds : 0;
}

static void draw_notice_box(const App *app, Canvas *canvas)
{
    const int width = int_min(utf8_width(app->notice), canvas->width - 4);
    const int rows = canvas_paragraph(canvas, (Rect){.width = width}, pen(ROLE_PLAIN), app->notice);
    const Rect text = {(canvas->width - width) / 2, canvas->height - rows - 2, width, rows};
    const Rect box = {text.x - 2, text.y - 1, width + 4, rows + 2};
    canvas_fill(canvas, box, app->look.palette.background);
    canvas_frame(canvas, box, ROLE_WARNING);
    canvas_paragraph(canvas, text, pen(ROLE_PLAIN), app->notice);
}

void stack_draw(ScreenStack *stack, Canvas *canvas)
{
    App *app = &stack->app;
    app_update_look(app);
    canvas->look = &app->look;
    canvas_reset(canvas, app->width, app->height);
    app->needs_redraw = app->frees_mouse = false;
    if (stack->notice.until != app->notice_until)
        stack->notice = (NoticeTimes){app->now, app->notice_until};
    if (app_too_small(app)) {
        char text[SCENE_TEXT_SIZE];
        utf8_format(text, sizeof text, "Paused: window too small. It is %dx%d and needs %dx%d.",
                    app->width, app->height, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
        canvas_paragraph(canvas, (Rect){0, 0, app->width, app->height}, pen(ROLE_PLAIN), text);
    } else if (stack->depth > 0) {
        const Screen top = stack->screens[stack->depth - 1];
        top.type->draw(top.self, app, canvas);
        if (app->notice[0] && canvas->notice_area.height > 0)
            draw_notice_in_area(stack, canvas);
        else if (app->notice[0])
            draw_notice_box(app, canvas);
    }
    canvas->bell = canvas->bell && app->settings.values[SETTING_BELL];
}
