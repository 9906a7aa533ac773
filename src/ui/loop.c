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
    MIN_FPS_FOR_KEY_FRAMES = 20, /* from this frame rate up, a key gets an extra frame at once */
};

#define KEY_FRAME_GAP_SECONDS 0.008 /* between those extra frames, so a burst of keys makes one */
/* A write may occupy a slow link for this long. More adds lag, and less splits more frames. */
#define SLICE_SECONDS 0.14
#define BLOCKED_SECONDS 1.0    /* a frame that cannot be written for this long is a stall */
#define LOST_REPLY_SECONDS 3.0 /* this long after a stall, the missing replies count as lost */
/* The second part of a split reply is awaited this long. The Escape key is delayed as much only if
 * the reply was lost. */
#define SPLIT_REPLY_SECONDS 5.0
#define MAX_SLEEP_SECONDS 0.25 /* a moving game advances this often while frames are skipped */

static const char STATUS_QUERY[] = "\033[5n";
static const char CURSOR_QUERY[] = "\033[6n";

typedef struct {
    ScreenStack *stack;
    App *app; /* the stack's app */
    Display *display;
    Canvas canvas;
    Decoder decoder;
    Pacer pacer;
    DetailControl detail;
    Buffer pending; /* output that the terminal has not yet taken */
    /* These are times of clock_now(). */
    double entered_at, read_at, drawn_at, next_frame;
    bool probe_sent;     /* the query that app->query_terminal asks for has gone out */
    bool moving;         /* the top screen is animated */
    bool was_moving;     /* the screen was animated at the last frame, so the next has a deadline */
    bool frame_is_late;  /* the frame being sent missed its deadline */
    int sliced_bytes;    /* the bytes sent so far of a frame that goes in slices */
    bool awaiting_width; /* the query for the width of ambiguous characters is unanswered */
} Loop;

static void read_size_and_repaint(Loop *loop)
{
    int width = loop->app->width;
    int height = loop->app->height;
    terminal_size(&width, &height, &loop->app->look.cell_aspect);
    stack_resize(loop->stack, width, height);
    display_invalidate(loop->display);
}

static void report_link_state(const Loop *loop)
{
    tty_set_link_state(loop->app->terminal_answers, pacer_bytes_in_flight(&loop->pacer));
}

/* Sends the query whose reply paces the frames. */
static void query_status(Loop *loop, double now, int frame_bytes)
{
    if (loop->app->features.ansi && pacer_count_query(&loop->pacer, now, frame_bytes))
        buffer_put(&loop->pending, STATUS_QUERY);
    report_link_state(loop);
}

static void enter_terminal(Loop *loop)
{
    tty_enter(display_exit_bytes(loop->display), loop->app->features.ansi);
    display_restart(loop->display);
    read_size_and_repaint(loop);
    loop->entered_at = clock_now();
    loop->decoder = (Decoder){.keyboard.reports_releases = loop->decoder.keyboard.reports_releases,
                              .arrows = loop->app->features.arrows};
    pacer_reset(&loop->pacer);
    /* No frame is ahead of this query, so it measures the round trip of an idle link. */
    query_status(loop, loop->entered_at, 0);
}

/* Asks how wide the terminal draws characters of ambiguous width. The first frame does not wait for
 * the answer, which is nearly always "one cell". */
static void query_width(Loop *loop)
{
    const TerminalFeatures *features = &loop->app->features;
    loop->awaiting_width = features->unicode && !features->basic &&
                           loop->app->settings.values[SETTING_DISPLAY] != DISPLAY_ASCII;
    if (!loop->awaiting_width)
        return;
    display_print_sample(loop->display, &loop->pending);
    buffer_put(&loop->pending, CURSOR_QUERY);
}

static void leave_terminal(Loop *loop)
{
    tty_leave(&loop->pending);
    buffer_clear(&loop->pending);
    loop->decoder.keyboard.reports_releases = false;
}

static void suspend(Loop *loop)
{
    stack_interrupt(loop->stack, INTERRUPT_AWAY);
    leave_terminal(loop);
    signals_suspend();
    signals_take(SIGNAL_CONTINUE);
    enter_terminal(loop);
}

static void lose_line(Loop *loop)
{
    loop->app->line = LINE_LOST;
    stack_close(loop->stack);
}

static void handle_signals(Loop *loop)
{
    if (signals_ending()) {
        lose_line(loop);
        return;
    }
    if (signals_take(SIGNAL_SUSPEND) &&
        loop->app->venue == VENUE_HOME) /* elsewhere no shell could continue the game */
        suspend(loop);
    if (signals_take(SIGNAL_CONTINUE)) { /* after SIGSTOP, which cannot be caught */
        stack_interrupt(loop->stack, INTERRUPT_AWAY);
        enter_terminal(loop);
    }
    if (signals_take(SIGNAL_RESIZE))
        read_size_and_repaint(loop);
}

/* Returns false if the event is not a reply. */
static bool handle_reply(Loop *loop, const Event *event)
{
    if (event->kind == EVENT_STATUS_REPLY) {
        const int bytes = pacer_count_reply(&loop->pacer, loop->read_at);
        detail_control_count_reply(&loop->detail, bytes,
                                   loop->pacer.last_round_trip - loop->pacer.min_round_trip);
        loop->app->terminal_answers = true;
        loop->app->round_trip = loop->pacer.round_trip;
        report_link_state(loop);
        loop->app->query_terminal = loop->probe_sent = false;
    } else if (event->kind == EVENT_CURSOR_REPLY && loop->awaiting_width) {
        loop->awaiting_width = false;
        loop->app->features.wide = event->x == 2;
        if (loop->app->features.wide) /* curses is wrong about what is on the screen */
            read_size_and_repaint(loop);
    }
    return event->kind >= EVENT_STATUS_REPLY;
}

static void handle_event(Loop *loop, const Event *event)
{
    const Key key = event_is_key_down(event) ? event->key : KEY_NONE;
    if (handle_reply(loop, event))
        return;
    /* Keys are getting through and replies are not, so the replies were lost, as when tmux
     * detaches. */
    if (loop->read_at > pacer_stall_time(&loop->pacer) + LOST_REPLY_SECONDS)
        pacer_reset(&loop->pacer);
    loop->app->redraw_at_once = true;
    if (key == KEY_CTRL_C)
        stack_close(loop->stack);
    else if (key == KEY_CTRL_Z)
        signals_raise(SIGNAL_SUSPEND);
    else if (key == KEY_CTRL_L)
        read_size_and_repaint(loop);
    else
        stack_event(loop->stack, event);
}

/* Returns the seconds to wait for the rest of a sequence, if the bytes just read may have begun a
 * reply, and otherwise 0. */
static double reply_timeout(const Loop *loop)
{
    /* With the kitty protocol the Escape key sends a whole sequence, and never a lone ESC. */
    if (loop->decoder.keyboard.reports_releases)
        return SPLIT_REPLY_SECONDS;
    if (loop->pacer.unanswered == 0)
        return 0;
    if (loop->pacer.has_replied)
        return SPLIT_REPLY_SECONDS;
    return greater(0, loop->entered_at + TTY_FIRST_REPLY_SECONDS - loop->read_at);
}

static void handle_input(Loop *loop)
{
    Decoder *decoder = &loop->decoder;
    unsigned char bytes[READ_BYTES];
    Event event;
    const int count = terminal_read(bytes, sizeof bytes);
    if (count < 0)
        lose_line(loop);
    const bool expired = count > 0 ? decoder_expires_before(decoder, bytes[0])
                                   : loop->app->now >= loop->read_at + decoder_timeout(decoder);
    if (expired && decoder_expire(decoder, &event))
        handle_event(loop, &event);
    if (count <= 0)
        return;
    loop->read_at = clock_now();
    for (int i = 0; i < count; i++)
        if (decoder_feed(decoder, bytes[i], &event))
            handle_event(loop, &event);
    decoder->reply_timeout = reply_timeout(loop);
}

static TtyModes wanted_modes(const App *app)
{
    const bool extended = !app->features.basic;
    return (TtyModes){extended, extended && app->settings.values[SETTING_MOUSE],
                      extended && app->settings.values[SETTING_HOLDS]};
}

/* Sends a frame or, on a slow link, the next slice of one. Returns its size in bytes. */
static int send_frame(Loop *loop, double now, bool late)
{
    App *app = loop->app;
    const size_t before = loop->pending.size;
    const bool continues = loop->sliced_bytes > 0;
    if (!continues) {
        app->detail = detail_control_choose(&loop->detail, app_detail_limits(app), now);
        loop->frame_is_late = late;
    }
    stack_draw(loop->stack, &loop->canvas);
    const bool finished =
        display_show(loop->display, &loop->canvas,
                     SLICE_SECONDS * detail_control_capacity(&loop->detail), &loop->pending);
    const int bytes = (int)(loop->pending.size - before);
    loop->sliced_bytes += bytes;
    app->needs_redraw = !finished || continues; /* the first slices may be out of date by now */
    if (finished) {
        detail_control_count_frame(&loop->detail, loop->sliced_bytes, loop->frame_is_late);
        loop->sliced_bytes = 0;
    }
    return bytes;
}

static void draw(Loop *loop, double now)
{
    const App *app = loop->app;
    const double interval = 1.0 / app->settings.values[SETTING_FPS];
    const TtyModes modes = wanted_modes(app);
    const int bytes =
        send_frame(loop, now, loop->was_moving && now > loop->next_frame + interval / 2);
    tty_set_modes(modes, &loop->pending);
    loop->decoder.keyboard.reports_releases =
        loop->decoder.keyboard.reports_releases && modes.kitty_keyboard;
    if (bytes > 0) {
        query_status(loop, now, bytes);
        pacer_limit_rate(&loop->pacer, now, bytes + (int)sizeof STATUS_QUERY,
                         app->settings.values[SETTING_RATE]);
    }
    loop->was_moving = loop->moving;
    /* Counting from the last deadline, and not from now, keeps the rate from drifting down. */
    const bool on_schedule = now >= loop->next_frame && now < loop->next_frame + interval;
    loop->next_frame = (on_schedule ? loop->next_frame : now) + interval;
    loop->drawn_at = now;
    loop->app->redraw_at_once = false;
}

/* Returns when to draw next: INFINITY if nothing has changed, or the link has no room for
 * a frame. */
static double draw_time(const Loop *loop, double now)
{
    const int fps = loop->app->settings.values[SETTING_FPS];
    const bool first = loop->drawn_at < loop->entered_at;
    if (!first && (loop->pending.size > 0 || !pacer_allows(&loop->pacer, now, fps)))
        return INFINITY;
    if (!loop->app->needs_redraw)
        return INFINITY;
    /* In a kiosk, a stream of keys must not cause a stream of frames. */
    const bool immediate = first || (loop->app->redraw_at_once && fps >= MIN_FPS_FOR_KEY_FRAMES &&
                                     loop->app->venue == VENUE_HOME);
    const double due = immediate ? loop->drawn_at + KEY_FRAME_GAP_SECONDS : INFINITY;
    return greater(lesser(due, loop->next_frame), loop->pacer.rate_limited_until);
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
    if (loop->app->query_terminal && !loop->probe_sent)
        query_status(loop, now, 0);
    loop->probe_sent = loop->app->query_terminal;
    if (tty_send(&loop->pending) == STREAM_CLOSED)
        lose_line(loop);
    else
        stack_set_stalled(loop->stack, now >= stall_time(loop));
}

static void sleep_until_needed(Loop *loop)
{
    const double now = clock_now();

    PollSet polls = poll_set_new();
    loop->app->needs_redraw = loop->app->needs_redraw || loop->moving;
    poll_set_read(&polls, DESCRIPTOR_INPUT);
    poll_set_write(&polls, loop->pending.size > 0 ? DESCRIPTOR_OUTPUT : -1);
    poll_set_until(&polls, loop->read_at + decoder_timeout(&loop->decoder));
    poll_set_until(&polls, draw_time(loop, now));
    if (loop->moving)
        poll_set_until(&polls, now + MAX_SLEEP_SECONDS);
    if (loop->app->line == LINE_ALIVE)
        poll_set_until(&polls, stall_time(loop));
    stack_add_polls(loop->stack, &polls);
    poll_set_wait(&polls);
}

static bool open_display(Loop *loop, Error *error)
{
    App *app = loop->app;
    loop->display = display_open(app_depth(app), &app->features, error);
    if (loop->display)
        enter_terminal(loop);
    return loop->display != NULL;
}

static void close_display(Loop *loop)
{
    if (!loop->display)
        return;
    leave_terminal(loop);
    display_close(loop->display);
}

/* Reopens the display if the settings ask for more colours than the description in use has. */
static void update_color_depth(Loop *loop)
{
    App *app = loop->app;
    if (!app->features.ansi || app->features.depth_is_fixed ||
        app_depth(app) <= app->features.described)
        return;
    close_display(loop);
    app->failed = !open_display(loop, &app->error);
    if (app->failed)
        stack_close(loop->stack);
}

static void run_once(Loop *loop)
{
    handle_signals(loop);
    /* The ticks up to now are played first, so that a key acts from the moment when it came. */
    stack_advance(loop->stack, clock_now());
    handle_input(loop);
    loop->moving = stack_advance(loop->stack, loop->app->now);
    update_color_depth(loop);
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
    /* These come before curses starts, or curses would install handlers of its own. */
    signals_catch_endings();
    signals_catch_terminal();
    if (!open_display(&loop, error))
        return false;
    update_color_depth(&loop);
    if (loop.display)
        query_width(&loop);
    while (stack->depth > 0)
        run_once(&loop);
    close_display(&loop);
    canvas_free(&loop.canvas);
    buffer_free(&loop.pending);
    *error = app->error;
    return !app->failed;
}
