#include "os/background.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"
#include "os/signals.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_DETACHED = 64 };

/* The wait before a retry doubles from the first to the second: a brief fault is soon made good,
 * and a lasting one costs few forks. */
enum { MIN_RETRY_SECONDS = 1, MAX_RETRY_SECONDS = 30 };

/* Detached jobs, which must be reaped so that they do not stay as zombies. 0 marks a free slot. */
static pid_t detached[MAX_DETACHED];

static int passed_on = -1;

void background_pass_on(int fd)
{
    passed_on = fd;
}

static void reap_detached(void)
{
    for (int i = 0; i < MAX_DETACHED; i++)
        if (detached[i] > 0 && waitpid(detached[i], NULL, WNOHANG) != 0)
            detached[i] = 0;
}

void background_detach(Background *background)
{
    int place = 0;
    reap_detached();
    while (place < MAX_DETACHED - 1 && detached[place] != 0)
        place++;
    if (background->process > 0) {
        detached[place] = (pid_t)background->process;
        close(background->pipe);
    }
    *background = (Background){0};
}

/* Blocks until the latest job has ended. */
static void receive(Background *background)
{
    BackgroundResult *result = &background->result;
    size_t received = 0;
    if (background->process == 0)
        return;
    for (ssize_t count = 1; count > 0 && received < sizeof *result;) {
        count = read(background->pipe, (char *)result + received, sizeof *result - received);
        received += count > 0 ? (size_t)count : 0;
    }
    if (received < sizeof *result)
        result->done = error_set(&result->error, "the process that was writing it died");
}

/* Waits for the jobs of `earlier`, and then runs this job. */
static BackgroundResult run(Background earlier, BackgroundJob job)
{
    BackgroundResult result = {0};
    receive(&earlier);
    result.done = job.work(job.context, &result.value, &result.error);
    if (result.done && earlier.busy && !earlier.result.done)
        result = (BackgroundResult){.error = earlier.result.error};
    else if (result.done && earlier.busy && !result.error.message[0])
        result.error = earlier.result.error; /* passes on the earlier job's notice */
    return result;
}

/* A job that kept our terminal, sockets or locks open would keep others waiting after we have
 * ended. */
static void close_all_but(int a, int b, int c)
{
    const int highest = int_max(int_max(a, b), int_max(c, passed_on));
    for (int fd = 0; fd < highest; fd++)
        if (fd <= DESCRIPTOR_ERROR || (fd != a && fd != b && fd != c && fd != passed_on))
            close(fd);
    extras_close_from(highest + 1);
}

static _Noreturn void run_job_and_exit(Background earlier, BackgroundJob job, int results)
{
    sigset_t term;
    setsid();
    close_all_but(results, job.fd, earlier.process > 0 ? earlier.pipe : 0);
    /* Discards any SIGTERM that was meant for the game, and unblocks that signal alone, so that
     * `kill` can end a job that waits for ever. */
    signal(SIGTERM, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_UNBLOCK, &term, NULL);
    const BackgroundResult result = run(earlier, job);
    file_write_all(results, (const char *)&result, sizeof result);
    _exit(EXIT_SUCCESS);
}

/* In the child, returns the descriptor to write the result to. In the parent it returns -1, and
 * fills in `started` if the fork has succeeded. */
static int fork_with_pipe(Background *started)
{
    int ends[2] = {-1, -1};
    sigset_t all;
    sigset_t before;
    /* Until the child has a session of its own, it gets every signal that the terminal sends us. */
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t process = descriptor_pipe(ends) ? fork() : -1;
    if (process == 0)
        return ends[1];
    sigprocmask(SIG_SETMASK, &before, NULL);
    descriptor_close(&ends[1]);
    if (process < 0)
        descriptor_close(&ends[0]);
    else
        *started = (Background){true, process, ends[0]};
    return -1;
}

void background_start(Background *background, BackgroundJob job)
{
    Background started = {true};
    const int results = fork_with_pipe(&started);
    if (results >= 0)
        run_job_and_exit(*background, job, results);
    if (started.process == 0)
        started.result = run(*background, job);
    background_detach(background);
    *background = started;
}

static bool await_result(int fd, double deadline)
{
    int ready;
    do {
        const double left = fmax(0, deadline - clock_now());
        ready = poll(&(struct pollfd){fd, POLLIN, 0}, 1, isinf(left) ? -1 : (int)(left * 1000));
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

bool background_take(Background *background, double seconds, BackgroundResult *result)
{
    if (!background->busy ||
        (background->process > 0 && !await_result(background->pipe, clock_now() + seconds)))
        return false;
    receive(background);
    *result = background->result;
    if (background->process > 0) { /* all that it has left to do is exit */
        waitpid((pid_t)background->process, NULL, 0);
        close(background->pipe);
    }
    *background = (Background){0};
    reap_detached();
    return true;
}

void background_add_polls(const Background *background, PollSet *polls)
{
    if (background->process > 0)
        poll_set_read(polls, background->pipe);
    else if (background->busy)
        poll_set_until(polls, 0);
}

static _Noreturn void run_server_and_exit(BackgroundJob job, void (*serve)(void *context),
                                          int results)
{
    setsid();
    close_all_but(results, job.fd, 0);
    descriptor_open_standard_streams();
    signals_reset();
    signals_ignore_write_errors();
    signals_catch_endings();
    const BackgroundResult result = run((Background){0}, job);
    file_write_all(results, (const char *)&result, sizeof result);
    close(results);
    if (result.done)
        serve(job.context);
    _exit(EXIT_SUCCESS);
}

BackgroundResult background_serve(BackgroundJob job, void (*serve)(void *context))
{
    Background server = {true};
    const int results = fork_with_pipe(&server);
    if (results >= 0)
        run_server_and_exit(job, serve, results);
    if (server.process == 0)
        error_system(&server.result.error, "cannot start a process");
    receive(&server);
    const BackgroundResult result = server.result;
    background_detach(&server);
    return result;
}

void retried_job_start(RetriedJob *job, BackgroundJob work)
{
    background_start(&job->background, work);
}

bool retried_job_take(RetriedJob *job, double now, double seconds, BackgroundResult *result)
{
    if (!background_take(&job->background, seconds, result))
        return false;
    job->failed_before = job->retry_seconds > 0;
    job->retry_seconds =
        result->done ? 0 : int_clamp(2 * job->retry_seconds, MIN_RETRY_SECONDS, MAX_RETRY_SECONDS);
    job->retry_at = now + job->retry_seconds;
    return true;
}

bool retried_job_is_unfinished(const RetriedJob *job)
{
    return job->background.busy || job->retry_seconds > 0;
}

bool retried_job_is_due(const RetriedJob *job, double now)
{
    return !job->background.busy && job->retry_seconds > 0 && now >= job->retry_at;
}

void retried_job_add_polls(const RetriedJob *job, PollSet *polls)
{
    background_add_polls(&job->background, polls);
    if (retried_job_is_due(job, INFINITY))
        poll_set_until(polls, job->retry_at);
}

bool retried_job_describe(const RetriedJob *job, const BackgroundResult *result, const char *what,
                          Error *notice)
{
    const char *cause = result->error.message;
    if (result->done)
        error_set(notice, "stored %s after all", what);
    else if (job->last_try)
        error_set(notice, "lost %s: %s", what, cause);
    else
        error_set(
            notice,
            "could not store %s: %s; trying again, but what is not stored when you quit is lost",
            what, cause);
    return result->done ? job->failed_before : job->last_try || !job->failed_before;
}

bool retried_job_detach(RetriedJob *job, const char *what, Error *notice)
{
    const bool running = job->background.busy;
    background_detach(&job->background);
    *job = (RetriedJob){0};
    error_set(notice, "a file is in use; %s will be stored as soon as it is free", what);
    return running;
}
