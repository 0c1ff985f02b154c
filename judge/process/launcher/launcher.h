/* The launcher runs programs under limits, on behalf of the judge.
 *
 * It is written in C because a child forked from Python inherits Python's
 * memory figure, and because C can watch limits and reap strays cheaply.
 *
 * Each file calls only those below it:
 *
 *   launcher.c   reads requests, supervises each run, writes replies
 *   confine.c    keeps a run from changing the user's files
 *   refusals.c   notices requests for more memory than the machine has
 *   folder.c     watches the files that a run writes
 *   stopwatch.c  keeps the time that counts towards the wall limit
 *   processes.c  measures and ends all the processes of a run
 *   streams.c    feeds a run's input and collects its output
 *   dialogue.c   relays between a run and an interactor
 *   basics.c     what they all need
 *
 * With -DPORTABLE, or on any system but Linux, only plain POSIX is used.
 */
#ifndef LAUNCHER_H
#define LAUNCHER_H

#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/select.h>
#include <sys/types.h>

#if defined(__linux__) && !defined(PORTABLE)
#define ON_LINUX 1
#else
#define ON_LINUX 0
#endif

enum {
    MAX_PROCESSES = 128,
    MAX_PIECE = 4096,
    TAIL_BYTES = 16384,
    CHUNK = 65536,
    TICK_US = 10000,   /* how often a run is measured */
    EXCUSE_US = 100000 /* see _EXCUSE_SECONDS in dialogue.py */
};

/* The descriptors of a dialogue's other side; see Request in request.py. */
enum { PEER_INPUT, PEER_OUTPUT, PEER_STOP, PEER_SCHEDULE, PEER_FDS };

/* As Confinement in request.py. */
typedef enum { FREE, CONFINED, BUILDING } Confinement;

/* What to run and how; the fields of Request in request.py, in this order. */
typedef struct {
    char **argv;
    char **environment;
    char *folder;
    int64_t cpu_ms;
    int64_t wall_ms;
    int64_t memory_kib;
    int64_t output_bytes;
    int64_t folder_bytes;
    int64_t keep_bytes;
    char *input_path;
    char *prompt; /* not empty: run on a terminal */
    int64_t piece_size;
    int64_t merge_errors;
    int64_t whole_errors;
    Confinement confinement;
    int64_t peer_cpu_ms;
    int64_t peer_count; /* 0 unless the run holds a dialogue */
    int peer[PEER_FDS];
} Request;

/* ---- basics.c ---- */

/* The last TAIL_BYTES of a stream. */
typedef struct {
    char bytes[2 * TAIL_BYTES];
    size_t end;
} Tail;

/* Reports a failed system call and exits, which ends the run too. */
void fail(const char *what) __attribute__((noreturn));
int private_fd(int fd, const char *what);
void add_to_tail(Tail *tail, const char *bytes, size_t length);
size_t tail_length(const Tail *tail);
const char *tail_start(const Tail *tail);

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* ---- dialogue.c ---- */

/* One direction of a dialogue. It reads again only when it holds nothing. */
typedef struct {
    int from, to;
    char mark;
    size_t start, end;
    char bytes[CHUNK];
} Relay;

typedef struct {
    Relay said, heard; /* by the run */
    int stop;
    int64_t excused_us; /* for which the peer has kept the run waiting */
    bool peer_ended, stopped, has_cut_line;
    Tail transcript;
    char speaker;  /* the mark of the transcript's last line */
    size_t column; /* how many bytes that line has had */
} Dialogue;

void receive_peer(Request *request, int socket);
void share_a_core(bool shares);
void open_dialogue(Dialogue *dialogue, const int *peer, int feed, int out);
size_t refill_relay(Dialogue *dialogue, Relay *relay);
void watch_dialogue(const Dialogue *dialogue, fd_set *readable,
                    fd_set *writable);
size_t serve_dialogue(Dialogue *dialogue, const fd_set *readable);
void send_transcript(const Dialogue *dialogue);

/* ---- streams.c ---- */

typedef struct {
    const Request *request;
    Dialogue *dialogue;   /* or NULL */
    int child[3];         /* the run's standard input, output and error */
    int feed, out, err;   /* our ends of them; feed is -1 for a plain file */
    FILE *input;          /* what is left to feed */
    int64_t output_bytes; /* all that was written, on both streams */
    int64_t kept_bytes;
    Tail errors;
    Tail screen; /* terminal output since we last typed */
} Streams;

void open_streams(Streams *streams, const Request *request);
void watch_streams(const Streams *streams, fd_set *readable, fd_set *writable);
void serve_streams(Streams *streams, const fd_set *readable);
void drain_terminal(Streams *streams);
void close_streams(Streams *streams);

/* ---- processes.c ---- */

/* How long a thread has been on a core, and how long in the queue for one. */
typedef struct {
    int64_t running_us, queued_us;
} Schedule;

typedef struct {
    pid_t pid;
    int64_t cpu_us;
    int64_t queued_us;
} Process;

typedef struct {
    Streams *streams;
    pid_t leader;
    bool leader_ended;
    int leader_status;
    int64_t reaped_cpu_us;  /* exact, but known only once a process ends */
    int64_t sampled_cpu_us; /* approximate, but known while it runs */
    int64_t sampled_kib;
    int64_t peak_kib;
    int64_t newly_used_us;   /* on a core, since the last sample */
    int64_t newly_queued_us; /* waiting for one */
    bool is_ready;           /* doing either, at the last sample */
    bool too_many;
    int sampled_count;
    Process sampled[MAX_PROCESSES];
} Family;

Schedule read_schedule(int fd);
void adopt_orphans(void);
bool reap_family(Family *family);
void sample_family(Family *family);
void end_family(Family *family);
int64_t family_cpu_us(const Family *family);

/* ---- stopwatch.c ---- */

typedef struct {
    int64_t started_us;
    int64_t elapsed_us;
    int64_t ticked_us;  /* elapsed_us at the last tick */
    int64_t counted_us; /* the part of that which is the run's own doing */
    int64_t granted_us;
    int peer_fd;
    Schedule own, peer;
} Stopwatch;

bool can_see_queueing(void);
Stopwatch start_stopwatch(const Request *request);
bool tick_is_due(Stopwatch *watch);
void count_tick(Stopwatch *watch, const Family *family, bool served_streams);

/* ---- folder.c ---- */

bool folder_is_overfull(const Request *request);
bool note_short_room(const Request *request);
bool has_made_files(const Request *request);

/* ---- refusals.c ---- */

int watch_for_refusals(void);
bool refuse_memory(int watcher);

/* ---- confine.c ---- */

bool can_confine(void);
int confine(Confinement wanted);

#endif
