#include "os/batch.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"
#include "os/poll_set.h"
#include "os/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A pipe of this size lets a worker run some hundreds of jobs ahead of a slower worker. */
enum { PIPE_BYTES = 1 << 20 };

typedef struct {
    pid_t pid;
    int results;
} Worker;

typedef struct {
    bool done;
    Error error;
    alignas(max_align_t) char result[];
} Message;

static size_t message_size(const Batch *batch)
{
    return sizeof(Message) + batch->result_size;
}

static _Noreturn void run_worker(const Batch *batch, int worker_index, int worker_count, int fd,
                                 Message *message)
{
    signals_reset();
    signals_catch_endings();
    signals_ignore_write_errors();
    extras_end_with_parent();
    for (long index = worker_index; index < batch->count && !signals_ending();
         index += worker_count) {
        message->done = batch->work(batch->context, index, message->result, &message->error);
        if (!file_write_all(fd, (const char *)message, message_size(batch)) || !message->done)
            break;
    }
    _exit(EXIT_SUCCESS);
}

static bool start_worker(const Batch *batch, Worker *workers, int worker_index, int worker_count,
                         Message *message)
{
    int ends[2];
    if (!descriptor_pipe(ends))
        return false;
    extras_grow_pipe(ends[0], PIPE_BYTES);
    workers[worker_index] = (Worker){fork(), ends[0]};
    if (workers[worker_index].pid == 0) {
        for (int i = 0; i <= worker_index; i++)
            close(workers[i].results);
        run_worker(batch, worker_index, worker_count, ends[1], message);
    }
    close(ends[1]);
    if (workers[worker_index].pid < 0)
        close(ends[0]);
    return workers[worker_index].pid > 0 && descriptor_set_nonblocking(ends[0]);
}

static void stop_workers(const Worker *workers, int count)
{
    for (int i = 0; i < count; i++) {
        close(workers[i].results);
        kill(workers[i].pid, SIGTERM);
    }
    for (int i = 0; i < count; i++)
        waitpid(workers[i].pid, NULL, 0);
}

static void receive(const Worker *worker, Message *message, size_t size)
{
    for (size_t received = 0; received < size && !signals_ending();) {
        const ssize_t count = read(worker->results, (char *)message + received, size - received);
        if (count > 0) {
            received += (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            PollSet polls = poll_set_new();
            poll_set_read(&polls, worker->results);
            poll_set_wait(&polls);
        } else {
            message->done = error_set(&message->error, "a worker process died");
            return;
        }
    }
}

static bool collect_all(const Batch *batch, const Worker *workers, int worker_count,
                        Message *message, Error *error)
{
    for (long index = 0; index < batch->count; index++) {
        if (worker_count > 0)
            receive(&workers[index % worker_count], message, message_size(batch));
        else
            message->done = batch->work(batch->context, index, message->result, &message->error);
        if (signals_ending())
            break;
        if (!message->done) {
            *error = message->error;
            return false;
        }
        if (!batch->collect(batch->context, index, message->result, error))
            return false;
        if (batch->enough && batch->enough(batch->context))
            break;
    }
    return true;
}

bool batch_run(const Batch *batch, Error *error)
{
    Worker workers[BATCH_MAX_WORKERS];
    const int wanted = batch->count < batch->workers ? (int)batch->count : batch->workers;
    const int worker_count = wanted > 1 ? int_min(wanted, BATCH_MAX_WORKERS) : 0;
    Message *message = calloc(1, message_size(batch));
    int started = 0;
    while (message && started < worker_count &&
           start_worker(batch, workers, started, worker_count, message))
        started++;
    const bool done = message && started == worker_count
                          ? collect_all(batch, workers, worker_count, message, error)
                          : error_system(error, "cannot start the workers");
    stop_workers(workers, started);
    free(message);
    return done;
}

int batch_processors(void)
{
    return extras_processors();
}
