#include "ui/loop.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "ui/display.h"
#include "ui/terminal/decoder.h"
#include "ui/terminal/pacer.h"
#include "ui/terminal/tty.h"

#include <stdlib.h>

enum {
    READ_BYTES = 1024,
    PROMPT_FPS = 20, /* from this rate up, a key is answered without waiting for the next frame */
};

#define PROMPT_GAP_SECONDS 0.008      /* between such frames, so that a burst of keys makes one */
#define SLICE_SECONDS 0.14            /* of a slow link's time, that one write may take */
#define BLOCKED_SECONDS 1.0           /* a frame that cannot be written for this long is a stall */
#define LOST_REPLY_SECONDS 3.0        /* after a stall, before the owed replies are written off */
#define EXIT_TIMEOUT_SECONDS 2.0      /* for owed replies, which would otherwise reach the shell */
#define MUTE_EXIT_TIMEOUT_SECONDS 0.3 /* the same, for a terminal that has never replied */

static const char STATUS_QUERY[] = "\033[5n";
static const char CURSOR_QUERY[] = "\033[6n";

typedef struct {
    ScreenStack *stack;
    App *app; /* the stack's */
    Display *display;
    Canvas canvas;
    Decoder decoder;
    Pacer pacer;
    DetailControl detail;
    Buffer pending;
    double entered_at, read_at, drawn_at;
    double next_frame;
    bool probed; /* the query for app->probing has gone out */
    bool stalled;
    bool moving;
    bool animated;  /* it was moving at the last frame, so the next is due on time */
    bool late;      /* the frame under way had to wait */
    int unfinished; /* its bytes so far, if it goes in slices */
    bool measuring; /* the width of ambiguous characters */
} Loop;

static void measure(Loop *loop)
{
    int width = loop->app->width;
    int height = loop->app->height;
    terminal_size(&width, &height, &loop->app->look.cell_aspect);
    stack_resize(loop->stack, width, height);
    display_invalidate(loop->display);
}

/* Sends the query whose reply paces the frames. */
static void ask_status(Loop *loop, double now, int frame_bytes)
{
    if (loop->app->features.ansi && pacer_ask(&loop->pacer, now, frame_bytes))
        buffer_put(&loop->pending, STATUS_QUERY);
}

static void enter(Loop *loop)
{
    tty_enter(display_exit_bytes(loop->display), loop->app->features.ansi);
    display_restart(loop->display);
    measure(loop);
    loop->entered_at = clock_now();
    loop->decoder = (Decoder){.keyboard.holds = loop->decoder.keyboard.holds,
                              .arrows = loop->app->features.arrows};
    /* Ahead of any picture, this query measures the bare round trip. */
    pacer_forget(&loop->pacer);
    ask_status(loop, loop->entered_at, 0);
}

/* The first frame does not wait for the answer, which is nearly always "one cell". */
static void ask_width(Loop *loop)
{
    const TerminalFeatures *features = &loop->app->features;
    loop->measuring = features->unicode && !features->basic &&
                      loop->app->settings.values[SETTING_DISPLAY] != DISPLAY_ASCII;
    if (!loop->measuring)
        return;
    display_print_sample(loop->display, &loop->pending);
    buffer_put(&loop->pending, CURSOR_QUERY);
}

static void leave(Loop *loop)
{
    const bool mute = !loop->pacer.answered && clock_now() - loop->entered_at > 1;
    tty_leave(&loop->pending, mute ? MUTE_EXIT_TIMEOUT_SECONDS : EXIT_TIMEOUT_SECONDS);
    buffer_clear(&loop->pending);
    loop->decoder.keyboard.holds = false;
}

static void suspend(Loop *loop)
{
    stack_interrupt(loop->stack, INTERRUPT_AWAY);
    leave(loop);
    signals_suspend();
    signals_take(SIGNAL_CONTINUE);
    enter(loop);
}

static void handle_signals(Loop *loop)
{
    if (signals_ending()) {
        stack_close(loop->stack);
        return;
    }
    if (signals_take(SIGNAL_SUSPEND) &&
        loop->app->venue == VENUE_HOME) /* there would be nobody to continue it */
        suspend(loop);
    if (signals_take(SIGNAL_CONTINUE)) { /* after a stop that could not be caught */
        stack_interrupt(loop->stack, INTERRUPT_AWAY);
        enter(loop);
    }
    if (signals_take(SIGNAL_RESIZE))
        measure(loop);
}

/* False if the event is no reply. */
static bool handle_reply(Loop *loop, const Event *event)
{
    if (event->kind == EVENT_STATUS_REPLY) {
        const int bytes = pacer_reply(&loop->pacer, loop->read_at);
        detail_control_count_reply(&loop->detail, bytes, loop->pacer.latest - loop->pacer.fastest);
        loop->app->terminal_answers = true;
        loop->app->probing = loop->probed = false;
    } else if (event->kind == EVENT_CURSOR_REPLY && loop->measuring) {
        loop->measuring = false;
        loop->app->features.wide = event->x == 2;
        if (loop->app->features.wide) /* curses is wrong about what is on the screen */
            measure(loop);
    }
    return event->kind >= EVENT_STATUS_REPLY;
}

static void handle_event(Loop *loop, const Event *event)
{
    const Key key = event_is_key_down(event) ? event->key : KEY_NONE;
    if (handle_reply(loop, event))
        return;
    /* Keys are getting through and replies are not, so those were lost, as when tmux detaches. */
    if (loop->read_at > pacer_stall_time(&loop->pacer) + LOST_REPLY_SECONDS)
        pacer_forget(&loop->pacer);
    loop->app->prompted = true;
    if (key == KEY_CTRL_C)
        stack_close(loop->stack);
    else if (key == KEY_CTRL_Z)
        signals_raise(SIGNAL_SUSPEND);
    else if (key == KEY_CTRL_L)
        measure(loop);
    else
        stack_event(loop->stack, event);
}

static void handle_input(Loop *loop)
{
    unsigned char bytes[READ_BYTES];
    Event event;
    const int count = terminal_read(bytes, sizeof bytes);
    if (count < 0)
        stack_close(loop->stack);
    if (count > 0)
        loop->read_at = clock_now();
    for (int i = 0; i < count; i++)
        if (decoder_feed(&loop->decoder, bytes[i], &event))
            handle_event(loop, &event);
    if (count == 0 && loop->app->now >= loop->read_at + decoder_timeout(&loop->decoder) &&
        decoder_expire(&loop->decoder, &event))
        handle_event(loop, &event);
}

static Modes wanted_modes(const App *app)
{
    const bool extended = !app->features.basic;
    return (Modes){extended, extended && app->settings.values[SETTING_MOUSE],
                   extended && app->settings.values[SETTING_HOLDS]};
}

/* Sends a frame or, on a slow link, the next slice of one. Returns the bytes. */
static int show(Loop *loop, double now, bool late)
{
    App *app = loop->app;
    const size_t before = loop->pending.size;
    const bool continues = loop->unfinished > 0;
    if (!continues) {
        app->detail = detail_control_choose(&loop->detail, app_detail_limits(app), now);
        loop->late = late;
    }
    stack_draw(loop->stack, &loop->canvas);
    const bool finished =
        display_show(loop->display, &loop->canvas,
                     SLICE_SECONDS * detail_control_capacity(&loop->detail), &loop->pending);
    const int bytes = (int)(loop->pending.size - before);
    loop->unfinished += bytes;
    app->stale = !finished || continues; /* the first slices may be out of date by now */
    if (finished) {
        detail_control_count_frame(&loop->detail, loop->unfinished, loop->late);
        loop->unfinished = 0;
    }
    return bytes;
}

static void draw(Loop *loop, double now)
{
    const App *app = loop->app;
    const double interval = 1.0 / app->settings.values[SETTING_FPS];
    const Modes modes = wanted_modes(app);
    const int bytes = show(loop, now, loop->animated && now > loop->next_frame + interval / 2);
    tty_set_modes(modes, &loop->pending);
    loop->decoder.keyboard.holds = loop->decoder.keyboard.holds && modes.holds;
    if (bytes > 0) {
        ask_status(loop, now, bytes);
        pacer_spend(&loop->pacer, now, bytes + (int)sizeof STATUS_QUERY,
                    app->settings.values[SETTING_RATE]);
    }
    loop->animated = loop->moving;
    /* Counting from the last deadline, and not from now, keeps the rate from drifting down. */
    const bool on_the_beat = now >= loop->next_frame && now < loop->next_frame + interval;
    loop->next_frame = (on_the_beat ? loop->next_frame : now) + interval;
    loop->drawn_at = now;
    loop->app->prompted = false;
}

/* Infinite if there is nothing to draw, or the link has no room for it. */
static double draw_time(const Loop *loop, double now)
{
    const int fps = loop->app->settings.values[SETTING_FPS];
    const bool first = loop->drawn_at < loop->entered_at;
    if (!first && (loop->pending.size > 0 || !pacer_allows(&loop->pacer, now, fps)))
        return INFINITY;
    if (!loop->app->stale)
        return INFINITY;
    /* In a kiosk, a stream of keys must not buy a stream of frames. */
    const bool prompt =
        first || (loop->app->prompted && fps >= PROMPT_FPS && loop->app->venue == VENUE_HOME);
    const double due = prompt ? loop->drawn_at + PROMPT_GAP_SECONDS : INFINITY;
    return greater(lesser(due, loop->next_frame), loop->pacer.paid_at);
}

static double stall_time(const Loop *loop)
{
    return lesser(pacer_stall_time(&loop->pacer),
                  loop->pending.size > 0 ? loop->drawn_at + BLOCKED_SECONDS : INFINITY);
}

static void handle_output(Loop *loop)
{
    const double now = clock_now();
    if (now >= draw_time(loop, now))
        draw(loop, now);
    if (loop->app->probing && !loop->probed)
        ask_status(loop, now, 0);
    loop->probed = loop->app->probing;
    if (tty_send(&loop->pending) == STREAM_CLOSED)
        stack_close(loop->stack);
    const bool stalled = now >= stall_time(loop);
    if (stalled && !loop->stalled)
        stack_interrupt(loop->stack, INTERRUPT_STALLED);
    loop->stalled = stalled;
}

static void sleep_until_needed(Loop *loop)
{
    const double now = clock_now();
    const double longest_nap = 0.25; /* the game goes on while frames are being skipped */
    PollSet polls = poll_set_new();
    loop->app->stale = loop->app->stale || loop->moving;
    poll_set_read(&polls, DESCRIPTOR_INPUT);
    poll_set_write(&polls, loop->pending.size > 0 ? DESCRIPTOR_OUTPUT : -1);
    poll_set_until(&polls, loop->read_at + decoder_timeout(&loop->decoder));
    poll_set_until(&polls, draw_time(loop, now));
    if (loop->moving)
        poll_set_until(&polls, now + longest_nap);
    if (!loop->stalled)
        poll_set_until(&polls, stall_time(loop));
    stack_add_polls(loop->stack, &polls);
    poll_set_wait(&polls);
}

static bool open_display(Loop *loop, Error *error)
{
    App *app = loop->app;
    loop->display = display_open(app_depth(app), &app->features, error);
    if (loop->display)
        enter(loop);
    return loop->display != NULL;
}

static void close_display(Loop *loop)
{
    if (!loop->display)
        return;
    leave(loop);
    display_close(loop->display);
}

/* The settings may ask for more colours than the description in use has. */
static void follow_depth(Loop *loop)
{
    App *app = loop->app;
    if (!app->features.ansi || app_depth(app) <= app->features.described)
        return;
    close_display(loop);
    app->failed = !open_display(loop, &app->error);
    if (app->failed)
        stack_close(loop->stack);
}

static void turn(Loop *loop)
{
    handle_signals(loop);
    /* The ticks up to now are played first, so that a key acts from the moment when it came. */
    stack_advance(loop->stack, clock_now());
    handle_input(loop);
    loop->moving = stack_advance(loop->stack, loop->app->now);
    follow_depth(loop);
    if (loop->stack->depth > 0)
        handle_output(loop);
    if (loop->stack->depth > 0)
        sleep_until_needed(loop);
}

bool loop_run(ScreenStack *stack, Error *error)
{
    App *app = &stack->app;
    Loop loop = {stack, app};
    if (!tty_check(error))
        return false;
    /* Before curses starts, which would otherwise install handlers of its own. */
    signals_catch_endings();
    signals_catch_terminal();
    if (!open_display(&loop, error))
        return false;
    follow_depth(&loop);
    if (loop.display)
        ask_width(&loop);
    while (stack->depth > 0)
        turn(&loop);
    close_display(&loop);
    canvas_free(&loop.canvas);
    buffer_free(&loop.pending);
    *error = app->error;
    return !app->failed;
}
