/* Feeds a run's standard input and collects its output.
 *
 * Input is a plain file, a pipe filled piece by piece, a terminal on which we
 * type, or one side of a dialogue. We hold the program's ends open until the
 * run is over and never wait for end of file, so closed descriptors and strays
 * change nothing.
 */
#include "launcher.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { CTRL_C = 3, CTRL_D = 4, COLUMNS = 80, ROWS = 24, LAST_READS = 16 };

static void open_pipe(int *reader, int *writer) {
    int ends[2] = {-1, -1};
    if (pipe(ends) != 0)
        fail("pipe");
    *reader = private_fd(ends[0], "pipe");
    *writer = private_fd(ends[1], "pipe");
}

static void open_terminal(Streams *streams) {
    struct winsize size = {.ws_row = ROWS, .ws_col = COLUMNS};
    struct termios modes;
    int ours = private_fd(posix_openpt(O_RDWR | O_NOCTTY), "posix_openpt");
    if (grantpt(ours) != 0 || unlockpt(ours) != 0)
        fail("unlockpt");
    int theirs = private_fd(open(ptsname(ours), O_RDWR | O_NOCTTY), "ptsname");
    tcgetattr(theirs, &modes);
    modes.c_oflag &= ~OPOST; /* lines end in LF, as in any other answer */
    modes.c_lflag &= ~ECHO;  /* we echo: the kernel would race the program */
    modes.c_lflag |= NOFLSH; /* Ctrl-C must not discard output */
    tcsetattr(theirs, TCSANOW, &modes);
    ioctl(theirs, TIOCSWINSZ, &size);
    streams->out = ours;
    streams->feed = private_fd(dup(ours), "dup");
    streams->child[0] = theirs;
    streams->child[1] = private_fd(dup(theirs), "dup");
}

static void open_piece_pipe(Streams *streams) {
    open_pipe(&streams->child[0], &streams->feed);
#if ON_LINUX
    /* A pipe of one page is writable only when empty, so we can sleep. */
    fcntl(streams->feed, F_SETPIPE_SZ, MAX_PIECE);
#endif
    fcntl(streams->feed, F_SETFL, O_NONBLOCK);
}

static void open_dialogue_pipes(Streams *streams) {
    static Dialogue dialogue;
    open_pipe(&streams->child[0], &streams->feed);
    open_pipe(&streams->out, &streams->child[1]);
    open_dialogue(&dialogue, streams->request->peer, streams->feed,
                  streams->out);
    streams->dialogue = &dialogue;
}

void open_streams(Streams *streams, const Request *request) {
    int input = private_fd(open(request->input_path, O_RDONLY), "open input");
    streams->request = request;
    streams->output_bytes = streams->kept_bytes = 0;
    streams->errors.end = streams->screen.end = 0;
    streams->feed = -1;
    streams->child[0] = input;
    streams->dialogue = NULL;
    if (request->peer_count > 0) {
        open_dialogue_pipes(streams);
    } else if (*request->prompt) {
        open_terminal(streams);
    } else {
        open_pipe(&streams->out, &streams->child[1]);
        if (request->piece_size > 0)
            open_piece_pipe(streams);
    }
    streams->input = streams->feed >= 0 ? fdopen(input, "rb") : NULL;
    open_pipe(&streams->err, &streams->child[2]);
    fcntl(streams->out, F_SETFL, O_NONBLOCK);
    fcntl(streams->err, F_SETFL, O_NONBLOCK);
}

/* ---- Output ---- */

/* The judge gets only as much output as it asked to keep. */
static void send_output(Streams *streams, const char *bytes, size_t length) {
    int64_t room = streams->request->keep_bytes - streams->kept_bytes;
    size_t sent = (int64_t)length < room ? length : (size_t)room;
    if (sent == 0)
        return;
    printf("out %zu\n", sent);
    fwrite(bytes, 1, sent, stdout);
    streams->kept_bytes += sent;
}

/* Takes one chunk from fd. Returns whether there was any. */
static bool collect(Streams *streams, int fd) {
    static char chunk[CHUNK];
    ssize_t length = read(fd, chunk, sizeof chunk);
    if (length <= 0)
        return false;
    streams->output_bytes += length;
    if (fd != streams->err || streams->request->merge_errors) {
        send_output(streams, chunk, length);
    } else if (streams->request->whole_errors) {
        printf("err %zd\n", length);
        fwrite(chunk, 1, length, stdout);
    } else {
        add_to_tail(&streams->errors, chunk, length);
    }
    if (fd == streams->out && *streams->request->prompt)
        add_to_tail(&streams->screen, chunk, length);
    return true;
}

/* ---- Input ---- */

static void close_feed(Streams *streams) {
    if (streams->feed >= 0)
        close(streams->feed);
    streams->feed = -1;
}

static bool shows_prompt(const Streams *streams) {
    const Tail *screen = &streams->screen;
    size_t length = strlen(streams->request->prompt);
    return tail_length(screen) >= length &&
           memcmp(screen->bytes + screen->end - length,
                  streams->request->prompt, length) == 0;
}

/* Keys that a full terminal refuses are lost, as a person's would be. */
static void press(const Streams *streams, const char *keys, size_t length) {
    ssize_t taken = write(streams->feed, keys, length);
    (void)taken;
}

static void type_line(Streams *streams) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = getline(&line, &capacity, streams->input);
    if (length > 0 && line[length - 1] == '\n')
        length--;
    if (length < 0) {
        press(streams, &(char){CTRL_D}, 1);
    } else if (length == 1 && line[0] == CTRL_C) {
        send_output(streams, "^C", 2);
        press(streams, line, 1);
    } else {
        line[length++] = '\n';
        send_output(streams, line, length);
        press(streams, line, length);
    }
    streams->screen.end = 0;
    free(line);
}

/* Hands over the next piece, once the program has read the last one. */
static void feed_piece(Streams *streams) {
    char piece[MAX_PIECE];
    int unread = 0;
    if (ioctl(streams->child[0], FIONREAD, &unread) == 0 && unread > 0)
        return;
    int64_t size = streams->request->piece_size;
    size_t length =
        fread(piece, 1, size < MAX_PIECE ? size : MAX_PIECE, streams->input);
    if (length == 0)
        close_feed(streams);
    else if (write(streams->feed, piece, length) != (ssize_t)length)
        fail("write to an empty pipe");
}

/* ---- The run's loop ---- */

void watch_streams(const Streams *streams, fd_set *readable, fd_set *writable) {
    FD_SET(streams->err, readable);
    if (streams->dialogue) {
        watch_dialogue(streams->dialogue, readable, writable);
        return;
    }
    FD_SET(streams->out, readable);
    if (streams->feed >= 0 && !*streams->request->prompt)
        FD_SET(streams->feed, writable);
}

void serve_streams(Streams *streams, const fd_set *readable) {
    if (streams->dialogue)
        streams->output_bytes += serve_dialogue(streams->dialogue, readable);
    else if (FD_ISSET(streams->out, readable))
        collect(streams, streams->out);
    if (FD_ISSET(streams->err, readable))
        collect(streams, streams->err);
    if (streams->dialogue && streams->dialogue->peer_ended)
        close_feed(streams);
    if (streams->dialogue || streams->feed < 0)
        return;
    if (!*streams->request->prompt)
        feed_piece(streams);
    else if (shows_prompt(streams))
        type_line(streams);
}

/* On a Mac, not even a killed process ends while its terminal holds output. */
void drain_terminal(Streams *streams) {
    if (*streams->request->prompt)
        collect(streams, streams->out);
}

static void drain_and_close(Streams *streams, int fd) {
    /* Without /proc a stray can survive, and it must not keep us here. */
    while (streams->output_bytes <= streams->request->output_bytes &&
           collect(streams, fd))
        continue;
    close(fd);
}

/* What the peer has not been given yet goes to the judge, as output. */
static void close_dialogue(Streams *streams) {
    Dialogue *dialogue = streams->dialogue;
    Relay *said = &dialogue->said, *heard = &dialogue->heard;
    for (int i = 0; i < LAST_READS && refill_relay(dialogue, heard); i++)
        continue;
    do {
        send_output(streams, said->bytes + said->start,
                    said->end - said->start);
        streams->output_bytes += refill_relay(dialogue, said);
    } while (said->end > 0 &&
             streams->output_bytes <= streams->request->output_bytes);
    send_transcript(dialogue);
}

void close_streams(Streams *streams) {
    if (streams->dialogue)
        close_dialogue(streams);
    drain_and_close(streams, streams->out);
    drain_and_close(streams, streams->err);
    for (int fd = 0; fd < 3; fd++)
        close(streams->child[fd]);
    close_feed(streams);
    if (streams->input)
        fclose(streams->input);
}
