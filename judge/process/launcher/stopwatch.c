/* Keeps the time that counts towards a run's wall limit.
 *
 * That limit is for programs that sleep or wait for ever, so time that a run
 * loses to others is left out: while it waits for a core, while we are stopped
 * or held up by the judge, and while its peer or we work on what it said.
 */
#include "launcher.h"

#include <fcntl.h>
#include <time.h>

enum { LATE_TICK_US = 2 * TICK_US };

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* Returns how long a process has been running or queued since the last look. */
static int64_t busy_us_since(Schedule *last, int fd) {
    Schedule before = *last, now = read_schedule(fd);
    if (now.running_us == 0) /* it has ended, or the system does not tell */
        return 0;
    *last = now;
    return now.running_us - before.running_us + now.queued_us -
           before.queued_us;
}

static int own_schedule(void) {
    static int fd = -1;
    if (ON_LINUX && fd < 0)
        fd = open("/proc/self/schedstat", O_RDONLY | O_CLOEXEC);
    return fd;
}

bool can_see_queueing(void) {
    return read_schedule(own_schedule()).running_us > 0;
}

Stopwatch start_stopwatch(const Request *request) {
    Stopwatch watch = {.started_us = now_us(), .peer_fd = -1};
    if (request->peer_count > PEER_SCHEDULE)
        watch.peer_fd = request->peer[PEER_SCHEDULE];
    busy_us_since(&watch.peer, watch.peer_fd);
    return watch;
}

bool tick_is_due(Stopwatch *watch) {
    watch->elapsed_us = now_us() - watch->started_us;
    return watch->elapsed_us >= watch->ticked_us + TICK_US;
}

/* The kernel reports a wait for a core only once it is over, and never if the
 * process is gone by then. So if the run is ready but got no CPU in a tick, or
 * we were held up too, as when a container is throttled, the wait is granted at
 * once and taken off the next report. */
static int64_t queued_us(Stopwatch *watch, const Family *family,
                         int64_t tick_us) {
    int64_t reported_us = family->newly_queued_us - watch->granted_us;
    bool is_held_up = family->newly_used_us == 0 || tick_us > LATE_TICK_US;
    if (family->is_ready && is_held_up) {
        int64_t lost_us = larger(tick_us - family->newly_used_us, 0);
        watch->granted_us = larger(lost_us - reported_us, 0);
        return larger(lost_us, reported_us);
    }
    watch->granted_us = 0;
    return larger(reported_us, 0);
}

/* Call this after sample_family(). */
void count_tick(Stopwatch *watch, const Family *family, bool served_streams) {
    int64_t tick_us = watch->elapsed_us - watch->ticked_us;
    int64_t late_us = tick_us - LATE_TICK_US;
    int64_t ours_us = busy_us_since(&watch->own, own_schedule());
    int64_t others_us = queued_us(watch, family, tick_us) +
                        busy_us_since(&watch->peer, watch->peer_fd);
    if (served_streams && watch->ticked_us > 0)
        others_us += ours_us;
    /* Waits overlap, so their sum may exceed the time that has passed. */
    watch->counted_us =
        larger(watch->counted_us + tick_us - larger(late_us, others_us), 0);
    watch->ticked_us = watch->elapsed_us;
}
