/* Reads requests from standard input, runs each, and replies on standard
 * output. A request is a series of NUL-terminated fields; its descriptors come
 * over the socket whose number is our argument. A reply is a series of frames,
 * each a line "KIND ... LENGTH" and that many bytes:
 *
 *   out, err   a piece of the output, or of standard error if all is wanted
 *   talk       the transcript, if there was a dialogue
 *   end        the figures, and the end of standard error
 *
 * "launcher --confine COMMAND ..." only confines a command, and becomes it.
 * With no command, its exit status says whether this system can.
 */
#include "launcher.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#if ON_LINUX
#include <sys/prctl.h>
#endif

enum { MAX_OPEN_FILES = 256 /* so that deleted files cannot fill the disk */ };

/* Global, because exit and signal handlers take no context. */
static Family family;
static volatile sig_atomic_t told_to_stop;

typedef struct {
    pid_t judge;
    int socket;
    int refusal_watcher;
    int *start_error; /* shared with the child until it calls exec */
} Launcher;

typedef struct {
    const char *limit; /* the first one that was broken, or NULL */
    Stopwatch watch;
    bool memory_refused;
    bool lacked_room;
} Ending;

/* ---- Requests ---- */

static char *read_text(void) {
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', stdin) < 0)
        exit(EXIT_SUCCESS); /* the judge has nothing more to run */
    return text;
}

static int64_t read_number(void) {
    char *text = read_text();
    int64_t number = strtoll(text, NULL, 10);
    free(text);
    return number;
}

static char **read_list(void) {
    int64_t count = read_number();
    char **list = calloc(count + 1, sizeof *list);
    if (!list)
        fail("calloc");
    for (int i = 0; i < count; i++)
        list[i] = read_text();
    return list;
}

static void free_list(char **list) {
    for (int i = 0; list[i]; i++)
        free(list[i]);
    free(list);
}

static void read_request(Request *request, int socket) {
    request->argv = read_list();
    request->environment = read_list();
    request->folder = read_text();
    request->cpu_ms = read_number();
    request->wall_ms = read_number();
    request->memory_kib = read_number();
    request->output_bytes = read_number();
    request->folder_bytes = read_number();
    request->keep_bytes = read_number();
    request->input_path = read_text();
    request->prompt = read_text();
    request->piece_size = read_number();
    request->merge_errors = read_number();
    request->whole_errors = read_number();
    request->confinement = read_number();
    request->peer_cpu_ms = read_number();
    request->peer_count = read_number();
    if (request->peer_count > 0)
        receive_peer(request, socket);
}

static void free_request(Request *request) {
    free_list(request->argv);
    free_list(request->environment);
    free(request->folder);
    free(request->input_path);
    free(request->prompt);
    for (int i = 0; i < request->peer_count; i++)
        close(request->peer[i]);
}

/* ---- Starting a run ---- */

/* A limit that cannot be set is never fatal: we get as near as we may. */
static void set_limit(int resource, rlim_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    if (wanted < limit.rlim_max)
        limit.rlim_max = wanted;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
}

/* A program may raise this limit, as graders allow. */
static void set_stack(rlim_t wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0)
        return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_STACK, &limit);
}

/* The stack gets far more room than the memory limit, so that an oversized
 * local array is measured and called MLE instead of crashing. It cannot be
 * unlimited, since each new thread reserves a stack of the same size. */
static rlim_t stack_bytes(const Request *request) {
    int64_t limit = request->memory_kib * 1024;
    int64_t half_of_machine =
        (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2;
    int64_t room = 16 * limit < half_of_machine ? 16 * limit : half_of_machine;
    return ON_LINUX && room > limit ? room : limit;
}

static void set_limits(const Request *request) {
    set_limit(RLIMIT_CORE, 0);
    set_stack(stack_bytes(request));
    set_limit(RLIMIT_FSIZE, request->folder_bytes + 1);
    set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    set_limit(RLIMIT_CPU, request->cpu_ms / 1000 + 2); /* a backstop */
}

/* Turns the forked child into the program. Returns only with an errno. */
static int become_program(const Request *request, const Streams *streams) {
    sigset_t none;
    setsid();
#if ON_LINUX
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    for (int fd = 0; fd < 3; fd++)
        dup2(streams->child[fd], fd);
    if (*request->prompt)
        ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    set_limits(request);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (chdir(request->folder) != 0 || !request->argv[0])
        return errno;
    int refusal = confine(request->confinement);
    if (refusal)
        return refusal;
    /* A binary that was just written can be busy for a moment. */
    for (int attempt = 0; attempt < 100; attempt++) {
        execve(request->argv[0], request->argv, request->environment);
        if (errno != ETXTBSY)
            break;
        usleep(TICK_US);
    }
    return errno;
}

static void start(const Launcher *launcher, Streams *streams) {
    *launcher->start_error = 0;
#if ON_LINUX
    /* Copying our memory map would add a third to a tiny run. Borrowing it is
     * safe: the child only makes system calls, and no handler of ours matters.
     */
    pid_t pid = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
#else
    pid_t pid = fork();
#endif
    if (pid < 0)
        fail("fork");
    if (pid == 0) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Vfork) */
        *launcher->start_error = become_program(streams->request, streams);
        _exit(EXIT_FAILURE);
    }
    family = (Family){.leader = pid, .streams = streams};
}

/* ---- Watching a run ---- */

/* Names a limit that the run has broken so far, as request.py knows them. */
static const char *broken_limit(const Streams *streams,
                                const Stopwatch *watch) {
    const Request *request = streams->request;
    int64_t excused_us = streams->dialogue ? streams->dialogue->excused_us : 0;
    if (streams->output_bytes > request->output_bytes)
        return "output";
    if (family.too_many)
        return "processes";
    if (family.peak_kib > request->memory_kib)
        return "memory";
    if (folder_is_overfull(request))
        return "folder";
    if (family_cpu_us(&family) > request->cpu_ms * 1000)
        return "cpu";
    if (watch->peer.running_us + excused_us > request->peer_cpu_ms * 1000)
        return "peer";
    if (watch->counted_us - excused_us > request->wall_ms * 1000)
        return "wall";
    return NULL;
}

/* Sleeps until something happens, a tick at most, and deals with it. Returns
 * whether anything did. */
static bool serve(const Launcher *launcher, Streams *streams, Ending *ending) {
    const struct timespec tick = {0, TICK_US * 1000L};
    int watcher = launcher->refusal_watcher;
    fd_set readable, writable;
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    sigdelset(&blocked, SIGTERM);
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    watch_streams(streams, &readable, &writable);
    if (watcher >= 0)
        FD_SET(watcher, &readable);
    int ready =
        pselect(FD_SETSIZE, &readable, &writable, NULL, &tick, &blocked);
    if (ready < 0)
        FD_ZERO(&readable);
    if (watcher >= 0 && FD_ISSET(watcher, &readable) && refuse_memory(watcher))
        ending->memory_refused = true;
    serve_streams(streams, &readable);
    return ready > 0;
}

/* A busy run could keep pselect() from ever delivering the signal. */
static void exit_if_unwanted(const Launcher *launcher) {
    sigset_t pending;
    sigpending(&pending);
    if (told_to_stop || sigismember(&pending, SIGTERM) ||
        getppid() != launcher->judge)
        exit(EXIT_SUCCESS);
}

/* Waits until the program ends or breaks a limit. */
static Ending supervise(const Launcher *launcher, Streams *streams) {
    Ending ending = {.watch = start_stopwatch(streams->request)};
    bool served = false;
    while (!family.leader_ended && !ending.limit) {
        served |= serve(launcher, streams, &ending);
        exit_if_unwanted(launcher);
        reap_family(&family);
        if (tick_is_due(&ending.watch)) {
            sample_family(&family);
            count_tick(&ending.watch, &family, served);
            served = false;
            ending.limit = broken_limit(streams, &ending.watch);
        }
        if (streams->dialogue && streams->dialogue->stopped)
            ending.limit = "stopped";
    }
    return ending;
}

static bool is_over_wall(const Ending *ending) {
    return ending->limit && strcmp(ending->limit, "wall") == 0;
}

static void reply(const Launcher *launcher, const Streams *streams,
                  const Ending *ending) {
    int status = family.leader_status;
    const Tail *errors = &streams->errors;
    bool may_be_busy = is_over_wall(ending) && !can_see_queueing();
    printf("end %s %d %d %d %d %d %d %" PRId64 " %" PRId64 " %" PRId64 " %zu\n",
           ending->limit ? ending->limit : "none", *launcher->start_error,
           WIFEXITED(status) ? WEXITSTATUS(status) : 0,
           WIFSIGNALED(status) ? WTERMSIG(status) : 0, ending->memory_refused,
           may_be_busy, ending->lacked_room, family_cpu_us(&family),
           ending->watch.elapsed_us, family.peak_kib, tail_length(errors));
    fwrite(tail_start(errors), 1, tail_length(errors), stdout);
    fflush(stdout);
}

static void run(const Launcher *launcher, const Request *request) {
    static Streams streams;
    bool room_is_short = note_short_room(request);
    open_streams(&streams, request);
    if (request->peer_count)
        share_a_core(true);
    start(launcher, &streams);
    Ending ending = supervise(launcher, &streams);
    end_family(&family);
    if (request->peer_count)
        share_a_core(false);
    close_streams(&streams);
    /* It may have broken a limit since the last tick. Without /proc, only now
     * do we learn whether it was asleep or used its time up. */
    if (!ending.limit || is_over_wall(&ending))
        ending.limit = broken_limit(&streams, &ending.watch);
    ending.lacked_room = room_is_short && has_made_files(request) &&
                         !folder_is_overfull(request);
    reply(launcher, &streams, &ending);
}

/* ---- Setting up ---- */

static void end_the_run(void) {
    end_family(&family);
}

static void note_signal(int number) {
    if (number == SIGTERM)
        told_to_stop = 1;
}

/* Signals stay blocked except inside pselect(), so none is missed and a stray
 * one from the program does no harm. Whatever the judge's parent ignored is
 * reset, since the program would inherit that. */
static void prepare_signals(void) {
    struct sigaction action = {.sa_handler = note_signal};
    sigfillset(&action.sa_mask);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigaction(SIGCHLD, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static int become_confined(char **command) {
    errno = confine(CONFINED);
    if (errno == 0)
        execvp(command[0], command);
    perror(command[0]);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--confine") == 0)
        return argc > 2 ? become_confined(argv + 2) : !can_confine();
    int socket = argc > 1 ? private_fd(atoi(argv[1]), "socket") : -1;
    Launcher launcher = {getppid(), socket, watch_for_refusals(), NULL};
    launcher.start_error = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANON, -1, 0);
    if (launcher.start_error == MAP_FAILED)
        fail("mmap");
#if ON_LINUX
    /* The program must not reach our replies through /proc or ptrace. */
    prctl(PR_SET_DUMPABLE, 0);
#endif
    prepare_signals();
    adopt_orphans();
    atexit(end_the_run);
    for (;;) {
        Request request;
        read_request(&request, launcher.socket);
        run(&launcher, &request);
        free_request(&request);
    }
}
