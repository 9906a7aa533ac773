#include "os/batch.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"
#include "os/signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The workers take their jobs' numbers from one pipe, and each has a pipe for its results. */
enum {
    MAX_AHEAD = 4096,          /* the jobs that may be issued behind one that is slow */
    UNFINISHED_PER_WORKER = 8, /* so that a worker need not wait for us between two short jobs */
    MAX_UNFINISHED = 512,      /* as many numbers as the smallest pipe holds */
};

typedef struct {
    long index;
    bool done;
    Error error;
    alignas(max_align_t) char result[];
} Message;

/* A job that has been issued, and not yet collected. */
typedef struct {
    long index;
    Message *message; /* NULL until it has finished */
} IssuedJob;

typedef struct {
    const Batch *batch;
    int numbers[2]; /* the pipe of the jobs' numbers */
    int processors, wanted_workers;
    int worker_count;
    pid_t workers[BATCH_MAX_WORKERS];
    struct pollfd results[BATCH_MAX_WORKERS + 1]; /* after the workers' comes one for signals */
    IssuedJob jobs[MAX_AHEAD];                    /* a ring, in the order of the numbers */
    long issued, collected;                       /* places in the ring */
    long next;                                    /* the first job that has not been issued */
    long serial;                                  /* the unfinished serial job, or -1 */
    int unfinished;
} Pool;

static size_t message_size(const Batch *batch)
{
    return sizeof(Message) + batch->result_size;
}

static JobKind kind_of(const Batch *batch, long index)
{
    return batch->kind ? batch->kind(batch->context, index) : JOB_PARALLEL;
}

static bool wants_more(const Batch *batch)
{
    return !signals_ending() && !(batch->enough && batch->enough(batch->context));
}

/* Returns false if a signal came meanwhile. The result is then not to be trusted, since the signal
 * may have reached the job's own processes too. */
static bool work(const Batch *batch, Message *message)
{
    message->done = batch->work(batch->context, message->index, message->result, &message->error);
    return !signals_ending();
}

static bool keep(const Batch *batch, const Message *message, Error *error)
{
    return !message->done || !batch->keep ||
           batch->keep(batch->context, message->index, message->result, error);
}

static bool collect(const Batch *batch, const Message *message, Error *error)
{
    if (message->done)
        return batch->collect(batch->context, message->index, message->result, error);
    *error = message->error;
    return false;
}

static bool run_alone(const Batch *batch, Error *error)
{
    Message *message = calloc(1, message_size(batch));
    if (!message)
        return error_system(error, "cannot start");
    bool done = true;
    for (; done && message->index < batch->count && wants_more(batch); message->index++)
        if (kind_of(batch, message->index) != JOB_SKIPPED && work(batch, message))
            done = keep(batch, message, error) && collect(batch, message, error);
    free(message);
    return done;
}

/* Waking a process on another processor costs more than a short exchange with it. So when every
 * processor has a worker, each worker keeps its job's processes to its own. A serial job may be the
 * only one that runs, and gets them all. */
static int processor_for(const Pool *pool, long index)
{
    if (pool->wanted_workers < pool->processors || kind_of(pool->batch, index) == JOB_SERIAL)
        return EXTRAS_ANY_PROCESSOR;
    return pool->worker_count % pool->processors;
}

/* `pool` is as it was before this worker was counted. */
static _Noreturn void run_worker(const Pool *pool, int results)
{
    const Batch *batch = pool->batch;
    Message *message = calloc(1, message_size(batch));
    signals_reset();
    signals_catch_endings();
    signals_catch_fatal();
    signals_ignore_write_errors();
    extras_end_with_parent(SIGTERM);
    while (message && read(pool->numbers[0], &message->index, sizeof message->index) > 0 &&
           !signals_ending()) {
        extras_keep_to_processor(processor_for(pool, message->index));
        if (!work(batch, message) ||
            !file_write_all(results, (const char *)message, message_size(batch)))
            break;
    }
    _exit(EXIT_SUCCESS);
}

static bool start_worker(Pool *pool)
{
    int ends[2];
    sigset_t all;
    sigset_t before;
    if (!descriptor_pipe(ends))
        return false;
    /* Until the worker has reset its signals, our handlers would swallow one that is meant to end
     * it. */
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t pid = fork();
    if (pid == 0) {
        for (int i = 0; i < pool->worker_count; i++)
            close(pool->results[i].fd);
        close(ends[0]);
        close(pool->numbers[1]);
        run_worker(pool, ends[1]);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    descriptor_close(&ends[1]);
    if (pid < 0) {
        descriptor_close(&ends[0]);
        return false;
    }
    pool->workers[pool->worker_count] = pid;
    pool->results[pool->worker_count++] = (struct pollfd){ends[0], POLLIN, 0};
    return true;
}

static bool issue_jobs(Pool *pool, Error *error)
{
    const Batch *batch = pool->batch;
    const int most = int_min(pool->worker_count * UNFINISHED_PER_WORKER, MAX_UNFINISHED);
    for (; pool->next < batch->count && pool->unfinished < most &&
           pool->issued - pool->collected < MAX_AHEAD;
         pool->next++) {
        const JobKind kind = kind_of(batch, pool->next);
        if (kind == JOB_SKIPPED)
            continue;
        if (kind == JOB_SERIAL && pool->serial >= 0)
            break;
        if (kind == JOB_SERIAL)
            pool->serial = pool->next;
        if (!file_write_all(pool->numbers[1], (const char *)&pool->next, sizeof pool->next))
            return error_system(error, "cannot reach the workers");
        pool->jobs[pool->issued++ % MAX_AHEAD] = (IssuedJob){pool->next};
        pool->unfinished++;
    }
    return true;
}

/* Waits for a worker's next message, and files it with its job. Returns NULL if the worker has
 * ended. */
static const Message *receive(Pool *pool, int worker)
{
    const size_t size = message_size(pool->batch);
    Message *message = calloc(1, size);
    for (size_t received = 0; received < size;) {
        const ssize_t count =
            message ? read(pool->results[worker].fd, (char *)message + received, size - received)
                    : 0;
        if (count <= 0) {
            free(message);
            return NULL;
        }
        received += (size_t)count;
    }
    long place = pool->issued - 1;
    while (pool->jobs[place % MAX_AHEAD].index != message->index)
        place--;
    pool->jobs[place % MAX_AHEAD].message = message;
    pool->unfinished--;
    if (pool->serial == message->index)
        pool->serial = -1;
    return message;
}

static bool await_results(Pool *pool, Error *error)
{
    pool->results[pool->worker_count] = (struct pollfd){signals_descriptor(), POLLIN, 0};
    if (poll(pool->results, (nfds_t)pool->worker_count + 1, -1) < 0)
        return errno == EINTR || error_system(error, "cannot wait for the workers");
    if (pool->results[pool->worker_count].revents)
        signals_drain();
    for (int worker = 0; worker < pool->worker_count; worker++) {
        if (!pool->results[worker].revents)
            continue;
        const Message *message = receive(pool, worker);
        if (!message)
            return signals_ending() || error_set(error, "a worker process died");
        if (!keep(pool->batch, message, error))
            return false;
    }
    return true;
}

/* Collects the results that have no unfinished job before them. */
static bool collect_in_order(Pool *pool, Error *error)
{
    bool done = true;
    while (done && pool->collected < pool->issued && wants_more(pool->batch)) {
        Message *message = pool->jobs[pool->collected % MAX_AHEAD].message;
        if (!message)
            break;
        done = collect(pool->batch, message, error);
        free(message);
        pool->collected++;
    }
    return done;
}

/* Ends the workers, and takes in the results that they had finished. */
static void stop_workers(Pool *pool)
{
    const Batch *batch = pool->batch;
    Error ignored;
    for (int worker = 0; worker < pool->worker_count; worker++)
        kill(pool->workers[worker], SIGTERM);
    descriptor_close(&pool->numbers[0]);
    descriptor_close(&pool->numbers[1]);
    for (int worker = 0; worker < pool->worker_count; worker++) {
        for (const Message *message; (message = receive(pool, worker));)
            keep(batch, message, &ignored);
        close(pool->results[worker].fd);
        waitpid(pool->workers[worker], NULL, 0);
    }
    for (; pool->collected < pool->issued; pool->collected++) {
        Message *message = pool->jobs[pool->collected % MAX_AHEAD].message;
        if (message && batch->keep && !(batch->enough && batch->enough(batch->context)))
            collect(batch, message, &ignored);
        free(message);
    }
}

static bool run_pool(Pool *pool, Error *error)
{
    bool done = descriptor_pipe(pool->numbers);
    while (done && pool->worker_count < pool->wanted_workers)
        done = start_worker(pool);
    done = done ? issue_jobs(pool, error) : error_system(error, "cannot start the workers");
    while (done && pool->collected < pool->issued && wants_more(pool->batch))
        done = await_results(pool, error) && collect_in_order(pool, error) &&
               (!wants_more(pool->batch) || issue_jobs(pool, error));
    stop_workers(pool);
    return done;
}

bool batch_run(const Batch *batch, Error *error)
{
    const int workers = batch->count < batch->workers ? (int)batch->count : batch->workers;
    if (workers <= 1)
        return run_alone(batch, error);
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return error_system(error, "cannot start the workers");
    pool->batch = batch;
    pool->serial = pool->numbers[0] = pool->numbers[1] = -1;
    pool->processors = batch_processors();
    pool->wanted_workers = int_min(workers, BATCH_MAX_WORKERS);
    const bool done = run_pool(pool, error);
    free(pool);
    return done;
}

int batch_processors(void)
{
    return extras_processors();
}
