#include "ui/loop.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "ui/display.h"
#include "ui/partial_picture.h"
#include "ui/terminal/decoder.h"
#include "ui/terminal/pacer.h"
#include "ui/terminal/questions.h"
#include "ui/terminal/tty.h"

#include <stdlib.h>

enum {
    READ_BYTES = 1024,
    MIN_FPS_FOR_KEY_FRAMES = 20, /* from this frame rate up, a key gets an extra frame at once */
    SLOW_SECONDS_BEFORE_ADVICE = 3,
};

#define KEY_FRAME_GAP_SECONDS 0.008 /* between those extra frames, so a burst of keys makes one */
/* sshd sends two writes in two packets if they are this far apart. The first frame follows the
 * questions by this much, which is also time enough for a terminal that is near to reply. */
#define SEPARATE_WRITES_SECONDS 0.008
/* If no reply has come in this time, the first picture is sent whole. */
#define MUTE_TERMINAL_SECONDS 0.6
#define MUTE_RELAY_SECONDS 1.5 /* the same in tmux, whose own picture may be ahead in the queue */
#define BLOCKED_SECONDS 1.0    /* a frame that cannot be written for this long is a stall */
/* The second part of a split reply is awaited this long. The Escape key is delayed as much only if
 * the reply was lost. */
#define SPLIT_REPLY_SECONDS 5.0
#define MAX_SLEEP_SECONDS 0.25 /* a moving game advances this often while frames are skipped */

static const char CURSOR_QUERY[] = "\033[6n";

typedef struct {
    ScreenStack *stack;
    App *app; /* the stack's app */
    Display *display;
    Canvas canvas;
    Canvas before; /* the last frame, kept only while the next may have to hold the crowd still */
    Decoder decoder;
    Buffer paste;
    Pacer pacer;
    DetailControl detail;
    bool sparse;    /* the last frame showed a sparse scene */
    Buffer pending; /* output that the terminal has not yet taken */
    /* These are times of clock_now(). */
    double entered_at, read_at, drawn_at, next_frame;
    bool probe_sent;     /* the query that app->query_terminal asks for has gone out */
    bool moving;         /* the top screen is animated */
    bool was_moving;     /* the screen was animated at the last frame, so the next has a deadline */
    bool frame_is_late;  /* the frame being sent missed its deadline */
    int sliced_bytes;    /* the bytes sent so far of a frame that goes in slices */
    bool awaiting_width; /* the query for the width of ambiguous characters is unanswered */
    bool awaiting_features; /* replies to the opening questions may still come */
    PictureStage stage;     /* how much of the picture is being sent */
    bool advised;           /* the player has been told what helps on a slow link */
} Loop;

static void read_size_and_repaint(Loop *loop)
{
    int width = loop->app->width;
    int height = loop->app->height;
    terminal_size(&width, &height, &loop->app->look.cell_aspect);
    stack_resize(loop->stack, width, height);
    detail_control_renew_budget(&loop->detail);
    display_invalidate(loop->display);
}

static void report_link_state(const Loop *loop)
{
    tty_set_link_state(loop->app->terminal_answers, pacer_bytes_in_flight(&loop->pacer));
}

/* Sends the query whose reply paces the frames. */
static void query_status(Loop *loop, double now, int frame_bytes)
{
    if (loop->app->features.ansi)
        buffer_put(&loop->pending, pacer_ask(&loop->pacer, now, frame_bytes));
    report_link_state(loop);
}

static void enter_terminal(Loop *loop)
{
    tty_enter(display_exit_bytes(loop->display), loop->app->features.ansi);
    display_restart(loop->display);
    read_size_and_repaint(loop);
    loop->entered_at = clock_now();
    loop->decoder = (Decoder){.keyboard.reports_releases = loop->decoder.keyboard.reports_releases,
                              .arrows = loop->app->features.arrows,
                              .paste = &loop->paste};
    pacer_reset(&loop->pacer);
}

/* No frame is ahead of this query, so it measures the round trip of an idle link. */
static void query_idle_link(Loop *loop)
{
    query_status(loop, clock_now(), 0);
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

/* Asks all that there is to ask. A terminal replies in order, so the reply to the status query at
 * the end shows that no other will come. */
static void question_terminal(Loop *loop)
{
    App *app = loop->app;
    query_width(loop);
    loop->awaiting_features = !app->features.basic;
    if (loop->awaiting_features) {
        if (!loop->awaiting_width) { /* a blank frame switches to the alternate screen */
            loop->canvas.look = &app->look;
            canvas_reset(&loop->canvas, app->width, app->height);
            display_show(loop->display, &loop->canvas, INFINITY, &loop->pending);
            display_invalidate(loop->display);
        }
        questions_ask(&app->features, app_would_take_rgb(app), &loop->pending);
    }
    loop->pacer.relay = app->features.multiplexer == MULTIPLEXER_TMUX && !app->features.basic
                            ? RELAY_ON_TRIAL
                            : RELAY_OFF;
    loop->stage = app->features.ansi ? PICTURE_BLANK : PICTURE_WHOLE;
    loop->entered_at = clock_now();
    query_idle_link(loop);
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
    query_idle_link(loop);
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
        query_idle_link(loop);
    }
    if (signals_take(SIGNAL_RESIZE))
        read_size_and_repaint(loop);
}

static void handle_status_reply(Loop *loop)
{
    App *app = loop->app;
    const int bytes = pacer_count_reply(&loop->pacer, loop->read_at);
    const double delay = loop->pacer.last_round_trip - loop->pacer.min_round_trip;
    const bool link_is_hidden = app->features.multiplexer_is_here && loop->pacer.relay != RELAY_ON;
    if (loop->stage == PICTURE_BLANK || link_is_hidden) {
        loop->stage = PICTURE_WHOLE;
    } else if (loop->stage == PICTURE_OUTLINE && bytes > 0) {
        detail_control_count_first_reply(&loop->detail, bytes, delay);
        loop->stage = PICTURE_THINGS;
        loop->next_frame = loop->read_at;
        if (loop->detail.link_rate > 0) { /* so slow that the questions delayed the first reply */
            query_idle_link(loop);
            loop->next_frame += SEPARATE_WRITES_SECONDS;
        }
    } else if (bytes > 0) {
        detail_control_count_reply(&loop->detail, bytes, delay);
    }
    app->terminal_answers = true;
    app->round_trip = link_is_hidden ? 0 : loop->pacer.round_trip;
    report_link_state(loop);
    app->query_terminal = loop->probe_sent = loop->awaiting_features = false;
}

/* Returns false if the event is not a reply. */
static bool handle_reply(Loop *loop, const Event *event)
{
    if (event->kind == EVENT_STATUS_REPLY) {
        handle_status_reply(loop);
    } else if (event->kind == EVENT_COLOR_REPLY) {
        loop->pacer.color_replied = true;
    } else if (event->kind == EVENT_FEATURE_REPLY && loop->awaiting_features) {
        questions_read_reply(&loop->app->features, loop->decoder.reply);
        loop->app->needs_redraw = true;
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
    pacer_count_key(&loop->pacer, loop->read_at);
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
    decoder->strings_due =
        loop->awaiting_features || (loop->pacer.relay != RELAY_OFF && loop->pacer.unanswered > 0);
}

static TtyModes wanted_modes(const Loop *loop)
{
    const App *app = loop->app;
    const int *values = app->settings.values;
    const bool extended = !app->features.basic;
    /* A slow link cannot spare the bytes that synchronize each frame. */
    return (TtyModes){extended, extended && values[SETTING_MOUSE] && !app->frees_mouse,
                      extended && values[SETTING_HOLDS],
                      app->features.synchronizes && values[SETTING_SYNC] &&
                          !detail_control_is_slow(&loop->detail)};
}

/* Chooses the detail of a new frame, and how much of the first picture it shows. */
static void plan_frame(Loop *loop, double now)
{
    App *app = loop->app;
    if (loop->stage == PICTURE_BLANK) {
        loop->stage = PICTURE_OUTLINE;
        app->detail = DETAIL_BARE;
        return;
    }
    DetailLimits limits = app_detail_limits(app);
    limits.sparse = loop->sparse;
    app->detail = detail_control_choose(&loop->detail, limits, now);
    app->moving_detail = loop->detail.moving_level;
    app->rgb_fits = loop->detail.rgb;
    if (loop->stage == PICTURE_OUTLINE || !detail_control_is_slow(&loop->detail))
        loop->stage = PICTURE_WHOLE;
    if (loop->detail.slow_seconds >= SLOW_SECONDS_BEFORE_ADVICE && !loop->advised &&
        !app->notice[0]) {
        loop->advised = true;
        app_notify(app, "The link is slow. If you did not connect with `ssh -C`, try that.");
    }
}

static bool can_hold_crowd(const Loop *loop)
{
    return loop->before.width == loop->app->width && loop->before.height == loop->app->height;
}

/* Keeps the frame that has just been sent, if the next one can be made from it. */
static void keep_frame(Loop *loop, double now)
{
    const Canvas sent = loop->canvas;
    if (loop->moving && loop->sliced_bytes == 0 && detail_control_holds_crowd(&loop->detail, now)) {
        loop->canvas = loop->before;
        loop->before = sent;
    } else {
        canvas_free(&loop->before);
    }
}

/* Sends the frame that has been planned or, on a slow link, the next slice of it. Returns its size
 * in bytes. */
static int send_frame(Loop *loop, double now, bool synchronized)
{
    App *app = loop->app;
    const bool continues = loop->sliced_bytes > 0;
    const bool outline = loop->stage == PICTURE_OUTLINE;
    Buffer *out = &loop->pending;
    const size_t before = out->size;
    stack_draw(loop->stack, &loop->canvas);
    loop->sparse = loop->canvas.sparse;
    partial_picture_trim(&loop->canvas, loop->stage);
    const bool held = detail_control_holds_crowd(&loop->detail, now) && can_hold_crowd(loop);
    if (held)
        partial_picture_hold_crowd(&loop->canvas, &loop->before);
    buffer_put(out, synchronized ? TTY_BEGIN_FRAME : "");
    const size_t begun = out->size;
    const bool finished =
        display_show(loop->display, &loop->canvas,
                     outline ? INFINITY : detail_control_slice(&loop->detail, now), out);
    if (out->size == begun)
        buffer_truncate(out, before);
    else if (synchronized)
        buffer_put(out, TTY_END_FRAME);
    const int bytes = (int)(loop->pending.size - before);
    loop->sliced_bytes += bytes;
    /* The first slices may be out of date by now. */
    app->needs_redraw = !finished || continues || held || loop->stage != PICTURE_WHOLE;
    if (finished) {
        detail_control_count_frame(&loop->detail, loop->sliced_bytes, loop->frame_is_late);
        loop->sliced_bytes = 0;
        if (!outline && loop->stage != PICTURE_WHOLE)
            loop->stage++;
    }
    return bytes;
}

/* Follows a frame with a query if one is needed, and counts its bytes against the limits. */
static void account_for_frame(Loop *loop, double now, int frame_bytes)
{
    if (pacer_count_frame(&loop->pacer, now, frame_bytes, detail_control_capacity(&loop->detail)))
        query_status(loop, now, frame_bytes);
    report_link_state(loop);
    pacer_limit_rate(&loop->pacer, now, (int)loop->pending.size,
                     loop->app->settings.values[SETTING_RATE]);
    if (loop->stage != PICTURE_OUTLINE)
        detail_control_spend(&loop->detail, (int)loop->pending.size, now);
}

static void send_clipboard(Loop *loop)
{
    App *app = loop->app;
    if (app->clipboard.size > 0 && !app->features.basic)
        tty_copy(&app->clipboard, &loop->pending);
    buffer_free(&app->clipboard);
}

static void draw(Loop *loop, double now)
{
    const double interval = 1.0 / loop->app->settings.values[SETTING_FPS];
    if (loop->sliced_bytes == 0) {
        plan_frame(loop, now);
        loop->frame_is_late = loop->was_moving && now > loop->next_frame + interval / 2;
    }
    const int bytes = send_frame(loop, now, wanted_modes(loop).synchronized);
    const TtyModes modes = wanted_modes(loop); /* they depend on what the frame shows */
    tty_set_modes(modes, &loop->pending);
    loop->decoder.keyboard.reports_releases =
        loop->decoder.keyboard.reports_releases && modes.kitty_keyboard;
    if (bytes > 0)
        account_for_frame(loop, now, (int)loop->pending.size);
    send_clipboard(loop);
    keep_frame(loop, now);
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
    if (loop->stage == PICTURE_BLANK)
        return loop->entered_at + SEPARATE_WRITES_SECONDS;
    if (loop->stage == PICTURE_OUTLINE)
        return loop->entered_at +
               (loop->pacer.relay == RELAY_OFF ? MUTE_TERMINAL_SECONDS : MUTE_RELAY_SECONDS);
    /* In a kiosk, a stream of keys must not cause a stream of frames. */
    const bool immediate = first || (loop->app->redraw_at_once && fps >= MIN_FPS_FOR_KEY_FRAMES &&
                                     loop->app->venue == VENUE_HOME);
    const double due = immediate ? loop->drawn_at + KEY_FRAME_GAP_SECONDS : INFINITY;
    const double affordable =
        can_hold_crowd(loop) ? loop->detail.budget.spent_until : loop->detail.budget.held_until;
    return greater(lesser(due, loop->next_frame),
                   greater(loop->pacer.rate_limited_until, affordable));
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

/* Reopens the display if the settings ask for more colours than the description in use has. Returns
 * whether it has done so. */
static bool update_color_depth(Loop *loop)
{
    App *app = loop->app;
    if (!app->features.ansi || app->features.depth_is_fixed ||
        app_depth(app) <= app->features.described)
        return false;
    close_display(loop);
    app->failed = !open_display(loop, &app->error);
    if (app->failed)
        stack_close(loop->stack);
    return !app->failed;
}

static void run_once(Loop *loop)
{
    handle_signals(loop);
    /* The ticks up to now are played first, so that a key acts from the moment when it came. */
    stack_advance(loop->stack, clock_now());
    handle_input(loop);
    loop->moving = stack_advance(loop->stack, loop->app->now);
    if (update_color_depth(loop))
        query_idle_link(loop);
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
        question_terminal(&loop);
    while (stack->depth > 0)
        run_once(&loop);
    close_display(&loop);
    canvas_free(&loop.canvas);
    canvas_free(&loop.before);
    buffer_free(&loop.pending);
    buffer_free(&loop.paste);
    *error = app->error;
    return !app->failed;
}
