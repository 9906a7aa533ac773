#include "play/batch.h"

#include "os/file.h"
#include "os/signals.h"
#include "os/waits.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Room for a worker to run some hundreds of jobs ahead of a slower one. */
enum { PIPE_BYTES = 1 << 20 };

typedef struct {
    pid_t pid;
    int results;
} Worker;

typedef struct {
    bool done;
    Error error;
    alignas(max_align_t) char result[];
} Parcel;

static size_t parcel_size(const Batch *batch)
{
    return sizeof(Parcel) + batch->result_size;
}

static _Noreturn void work_share(const Batch *batch, int share, int shares, int fd, Parcel *parcel)
{
    signals_reset();
    signals_catch_endings();
    signals_survive_writes();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (long index = share; index < batch->count && !signals_ending(); index += shares) {
        parcel->done = batch->work(batch->context, index, parcel->result, &parcel->error);
        if (!file_write_all(fd, (const char *)parcel, parcel_size(batch)) || !parcel->done)
            break;
    }
    _exit(EXIT_SUCCESS);
}

static bool hire(const Batch *batch, Worker *workers, int share, int shares, Parcel *parcel)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return false;
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
    workers[share] = (Worker){fork(), ends[0]};
    if (workers[share].pid == 0) {
        for (int i = 0; i <= share; i++)
            close(workers[i].results);
        work_share(batch, share, shares, ends[1], parcel);
    }
    close(ends[1]);
    if (workers[share].pid < 0)
        close(ends[0]);
    return workers[share].pid > 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

static void dismiss(const Worker *workers, int count)
{
    for (int i = 0; i < count; i++) {
        close(workers[i].results);
        kill(workers[i].pid, SIGTERM);
    }
    for (int i = 0; i < count; i++)
        waitpid(workers[i].pid, NULL, 0);
}

static void receive(const Worker *worker, Parcel *parcel, size_t size)
{
    for (size_t received = 0; received < size && !signals_ending();) {
        const ssize_t count = read(worker->results, (char *)parcel + received, size - received);
        if (count > 0) {
            received += (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            Waits waits = waits_none();
            waits_read(&waits, worker->results);
            waits_sleep(&waits);
        } else {
            parcel->done = error_set(&parcel->error, "a worker process died");
            return;
        }
    }
}

static bool collect_all(const Batch *batch, const Worker *workers, int shares, Parcel *parcel,
                        Error *error)
{
    for (long index = 0; index < batch->count; index++) {
        if (shares > 0)
            receive(&workers[index % shares], parcel, parcel_size(batch));
        else
            parcel->done = batch->work(batch->context, index, parcel->result, &parcel->error);
        if (signals_ending())
            break;
        if (!parcel->done) {
            *error = parcel->error;
            return false;
        }
        if (!batch->collect(batch->context, index, parcel->result, error))
            return false;
    }
    return true;
}

bool batch_run(const Batch *batch, Error *error)
{
    Worker workers[BATCH_MAX_WORKERS];
    const int wanted = batch->count < batch->workers ? (int)batch->count : batch->workers;
    const int shares = wanted > 1 ? int_min(wanted, BATCH_MAX_WORKERS) : 0;
    Parcel *parcel = calloc(1, parcel_size(batch));
    int hired = 0;
    while (parcel && hired < shares && hire(batch, workers, hired, shares, parcel))
        hired++;
    const bool done = parcel && hired == shares ? collect_all(batch, workers, shares, parcel, error)
                                                : error_system(error, "cannot start the workers");
    dismiss(workers, hired);
    free(parcel);
    return done;
}
