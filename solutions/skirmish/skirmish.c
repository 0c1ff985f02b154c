/*
 * Skirmish: archers, spearmen and cavalry on a square board, at the console.
 *
 * Idea:   The rules are small functions on a position and do no input or
 *         output. A game is a config, a seed and a list of actions. Every roll
 *         follows from those, so undo, saving and review are all replays.
 *         Soldier kinds, evaluators, move orderings, players and displays are
 *         objects: a struct that begins with a pointer to its const table of
 *         methods.
 * Cost:   Playing an action or taking it back is O(1). A machine player thinks
 *         for a fixed number of nodes, so a seed gives one game everywhere.
 * Tested: Against an independent referee in Python, by scripted games, in a
 *         terminal emulator and by fuzzing.
 * Build:  cc -std=c11 -O2 -o skirmish skirmish.c
 *
 * Its sections, each of which uses only those above it:
 *
 *   Tools:    Tunables, Platform, Memory and text, Random numbers
 *   The game: Config, Board and rules, Notation
 *   The AI:   Evaluation, Move ordering, Search, Players
 *   A record: Games, Danger, Describing a game
 *   A person: Displays, Advice, Saved games, Commands, The game loop
 *   The rest: Engine mode, Main, and the AI's Weights, kept out of the way
 */

#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ================================ Tunables ================================ */

enum {
    MAX_BOARD = 64,        /* the largest R, P and Q */
    MAX_COUNT = 999999999, /* the largest count of turns, nodes or ms */
    MAX_LINE = 8000,       /* bytes in a line of input */
    CERTAIN = 10000,       /* chances are in hundredths of a percent */
};

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Marks a short, hot loop. GCC at -O2 needs the hint; clang is slowed by it. */
#if __GNUC__ >= 8 && !defined __clang__
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define UNROLLED
#endif

/* ====================== Platform: POSIX or Windows ======================== */

enum file_state { ABSENT, WRITABLE, PROTECTED };

enum { NO_BYTE = EOF - 1 };

static volatile sig_atomic_t interrupted; /* by Ctrl-C or a closed terminal */

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <io.h>
#include <sys/locking.h>
#include <windows.h>

#define LIKE_PRINTF(pattern)
#define HOME_VARIABLE "USERPROFILE"

static int64_t clock_ms(void) {
    return (int64_t)clock() * 1000 / CLOCKS_PER_SEC; /* wall time on Windows */
}

static bool input_is_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

static bool enable_escape_codes(void) {
    enum { ESCAPE_CODES = 4 }; /* old headers lack a name for this mode */
    HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(screen, &mode) &&
           SetConsoleMode(screen, mode | ESCAPE_CODES);
}

/* There is no full screen here: a window of no size gets scrolling text. */
#define window_size(width, height) (*(width) = *(height) = 0)
#define take_terminal() false
#define give_back_terminal()
#define next_byte(milliseconds) ((void)(milliseconds), EOF)
#define catch_signals(on_terminal)

#define same_word(a, b) (_stricmp(a, b) == 0)
#define copy_mode(from, to) /* a file takes its rights from its folder */
#define sync_file(file) (_commit(_fileno(file)) == 0)
#define make_folder(path) _mkdir(path)

static enum file_state file_state(const char *path) {
    DWORD flags = GetFileAttributesA(path);
    DWORD special = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY;
    if (flags == INVALID_FILE_ATTRIBUTES)
        return ABSENT;
    return flags & special ? PROTECTED : WRITABLE;
}

static bool replace_file(const char *from, const char *to) {
    errno = EACCES; /* the likely cause, as MoveFileEx does not set errno */
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static bool lock_byte(FILE *file, int offset, bool locked) {
    _lseek(_fileno(file), offset, SEEK_SET);
    return _locking(_fileno(file), locked ? _LK_NBLCK : _LK_UNLCK, 1) == 0;
}

#else

#include <fcntl.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#ifndef SIGWINCH
#define SIGWINCH 28 /* macOS and the BSDs hide it from a POSIX program */
#endif

#define HOME_VARIABLE "HOME"

/* Lets the compiler check a function's arguments as it does printf's. */
#define LIKE_PRINTF(pattern)                                                   \
    __attribute__((format(printf, pattern, (pattern) + 1)))

static int64_t clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool input_is_terminal(void) {
    return isatty(STDIN_FILENO);
}

static bool enable_escape_codes(void) {
    const char *name = getenv("TERM");
    return isatty(STDOUT_FILENO) && name && *name && strcmp(name, "dumb") != 0;
}

/* Closing the input ends a read, even one that starts just after the signal. */
static void on_interrupt(int number) {
    (void)number;
    if (!interrupted)
        close(STDIN_FILENO);
    interrupted = 1;
}

static void on_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_flags = SA_RESTART | SA_NODEFER};
    action.sa_handler = handler;
    sigaction(number, &action, NULL);
}

static void block_signal(int how, int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(how, &set, NULL);
}

static void catch_signals(bool on_terminal) {
    static const int endings[] = {SIGINT, SIGQUIT, SIGHUP, SIGTERM};
    on_signal(SIGXFSZ, SIG_IGN); /* a full quota fails a save, not the game */
    for (int i = 0; i < COUNT_OF(endings) && on_terminal; i++)
        on_signal(endings[i], on_interrupt);
}

static void window_size(int *width, int *height) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *width = size.ws_col;
    *height = size.ws_row;
}

/* What it takes to give the terminal back, which a signal handler may do. */
static struct {
    int keyboard; /* a copy of the input, which on_interrupt leaves open */
    struct termios modes;
    volatile sig_atomic_t taken;
} terminal;

static bool send_codes(const char *codes) {
    return write(STDOUT_FILENO, codes, strlen(codes)) > 0;
}

/* Turns off the terminal's line editing and echo, and turns on its second
 * screen (1049) and its reports of clicks (1000) in the SGR form (1006). */
static bool enter_full_screen(void) {
    /* In the background, tcdrain waits until the shell lets us go on. */
    if (tcdrain(STDIN_FILENO) != 0 ||
        tcgetattr(STDIN_FILENO, &terminal.modes) != 0)
        return false;
    struct termios raw = terminal.modes;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    terminal.taken = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    send_codes("\033[?1049h\033[?1000h\033[?1006h");
    return true;
}

static void give_back_terminal(void) {
    if (!terminal.taken)
        return;
    terminal.taken = 0;
    /* If our parent stopped first, we are in the background already. */
    block_signal(SIG_BLOCK, SIGTTOU);
    tcsetattr(terminal.keyboard, TCSANOW, &terminal.modes);
    send_codes("\r\033[K\033[?1006l\033[?1000l\033[0m\033[?25h\033[?1049l");
    block_signal(SIG_UNBLOCK, SIGTTOU);
}

/* Ctrl-Z. The program stops inside the first raise, until `fg`. */
static void on_suspend(int number) {
    int error = errno;
    bool was_taken = terminal.taken;
    give_back_terminal();
    on_signal(number, SIG_DFL);
    raise(number);
    on_signal(number, on_suspend);
    if (was_taken && enter_full_screen())
        raise(SIGWINCH);
    errno = error;
}

static void on_resize(int number) {
    (void)number; /* it is enough that next_byte wakes up */
}

static bool take_terminal(void) {
    static char frame[1 << 16];
    setvbuf(stdout, frame, _IOFBF, sizeof frame);
    terminal.keyboard = dup(STDIN_FILENO);
    atexit(give_back_terminal);
    block_signal(SIG_BLOCK, SIGWINCH);
    on_signal(SIGWINCH, on_resize);
    on_signal(SIGTSTP, on_suspend);
    return enter_full_screen();
}

/* A byte from the keyboard, EOF, or NO_BYTE if the time runs out. A wait of -1
 * has no limit, but ends once the window needs drawing again. Only that wait
 * lets SIGWINCH in, so that none is lost just before it. */
static int next_byte(int milliseconds) {
    struct timespec limit = {milliseconds / 1000,
                             milliseconds % 1000 * 1000000L};
    unsigned char byte;
    sigset_t none;
    fd_set input;
    sigemptyset(&none);
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    int ready = milliseconds < 0 ? pselect(1, &input, NULL, NULL, NULL, &none)
                                 : pselect(1, &input, NULL, NULL, &limit, NULL);
    if (!interrupted && (ready == 0 || (ready < 0 && errno == EINTR)))
        return NO_BYTE;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}

static enum file_state file_state(const char *path) {
    struct stat file;
    if (lstat(path, &file) != 0)
        return ABSENT;
    return S_ISREG(file.st_mode) && !access(path, W_OK) ? WRITABLE : PROTECTED;
}

static void copy_mode(const char *from, FILE *to) {
    struct stat file;
    if (lstat(from, &file) == 0)
        fchmod(fileno(to), file.st_mode & 07777);
}

#define same_word(a, b) (strcasecmp(a, b) == 0) /* in any letter case */
#define sync_file(file) (fsync(fileno(file)) == 0)
#define replace_file(from, to) (rename(from, to) == 0)
#define make_folder(path) mkdir(path, S_IRWXU)

/* Fails if another program has the lock. Ours ends with us, however we end. */
static bool lock_byte(FILE *file, int offset, bool locked) {
    struct flock lock = {.l_start = offset, .l_len = 1, .l_whence = SEEK_SET};
    lock.l_type = locked ? F_WRLCK : F_UNLCK;
    return fcntl(fileno(file), F_SETLK, &lock) == 0;
}

#endif

/* ============================ Memory and text ============================= */

/* Like realloc, but never returns NULL. */
static void *reallocate(void *block, size_t size) {
    void *larger = realloc(block, size);
    if (!larger) {
        fputs("skirmish: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return larger;
}

static void *zeroed(size_t size) {
    return memset(reallocate(NULL, size), 0, size);
}

/* A string that can be returned by value, so that nobody has to free it. In
 * `puts(percent(x).s)` it lives until the end of the statement. */
struct text {
    char s[1024];
};

LIKE_PRINTF(2)
static struct text *fill(struct text *text, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    vsnprintf(text->s, sizeof text->s, pattern, values);
    va_end(values);
    return text;
}

/* Like printf, but the result is a struct text. */
#define FORMAT(...) (*fill(&(struct text){""}, __VA_ARGS__))

/* Stores why something failed, and is false: `return FAIL(why, "...");`. */
#define FAIL(why, ...) (fill(why, __VA_ARGS__), false)

/* "1 turn", "2 turns" */
static struct text counted(int count, const char *noun) {
    return FORMAT("%d %s%s", count, noun, count == 1 ? "" : "s");
}

/* A chance as a percentage without trailing zeros: 70, 62.5, 0.01. */
static struct text percent(int chance) {
    return FORMAT("%g", chance / 100.0);
}

/* Whether a byte of UTF-8 continues a character. */
static bool is_continuation(char c) {
    return (c & 0xc0) == 0x80;
}

/* The bytes in the UTF-8 character that a text begins with. 0 if it is
 * malformed, controls a terminal, or reorders or breaks a line. */
static int printable_length(const char *text) {
    static const int least[] = {0, ' ', 0xa0, 0x800, 0x10000}; /* by length */
    int lead = (unsigned char)*text;
    int length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    int code = length == 1 ? lead : lead & 0xff >> length;
    for (int i = 1; i < length; i++) {
        if (!is_continuation(text[i]))
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool malformed = is_continuation(*text) || code < least[length] ||
                     (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff;
    bool controls = code == 0x7f || (code >= 0x2028 && code <= 0x202e) ||
                    (code >= 0x2066 && code <= 0x2069);
    return malformed || controls ? 0 : length;
}

/* The user's text made safe to print: cut near `most` bytes, with \xNN for all
 * but plain ASCII and, if wanted, the printable characters of every script. */
static struct text escaped(const char *text, int most, bool keep_letters) {
    struct text safe = {""};
    while (*text && (int)strlen(safe.s) < most) {
        int plain = printable_length(text);
        if (plain > 1 && !keep_letters)
            plain = 0;
        safe = plain ? FORMAT("%s%.*s", safe.s, plain, text)
                     : FORMAT("%s\\x%02x", safe.s, (unsigned char)*text);
        text += plain ? plain : 1;
    }
    return FORMAT("%s%s", safe.s, *text ? "..." : "");
}

static struct text quoted(const char *word) {
    return FORMAT("'%s'", escaped(word, 20, false).s);
}

static struct text shown_path(const char *path) {
    return escaped(path, 800, true);
}

#define is_digit(c) (isdigit((unsigned char)(c)) != 0)
#define is_letter(c) (isalpha((unsigned char)(c)) != 0)
#define lower(c) tolower((unsigned char)(c))

/* Cuts the blanks off both ends, in place. */
static char *trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        text[--length] = '\0';
    return text + strspn(text, " ");
}

/* Drops the double quotes round a text, if it has them. */
static char *unquote(char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Splits the first word off *rest. The word is "" once none is left. */
static char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " ");
    char *end = word + strcspn(word, " ");
    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

/* Accepts only digits, for a number from 0 to `most`. */
static bool parse_number(const char *text, uint64_t most, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return is_digit(*text) && !*end && errno == 0 && *number <= most;
}

/* All input comes through a reader, which hides how an editor saved it. */
struct reader {
    FILE *file;
    int number;        /* of the line in `line`, from 1 */
    int last;          /* the last byte read */
    bool cut;          /* the rest of an overlong line is still to be skipped */
    const char *fault; /* why `line` is unusable, or NULL */
    struct text why;   /* a parser has refused the file */
    char line[MAX_LINE + 1];
};

/* Stores why a file is refused, and is false. */
#define REFUSE(reader, ...) FAIL(&(reader)->why, __VA_ARGS__)

static const char line_too_long[] = "the line is longer than 8000 bytes";

/* The next byte, with CRLF and a lone CR both read as '\n'. */
static int read_byte(struct reader *reader) {
    int c = getc(reader->file);
    if (c == '\n' && reader->last == '\r')
        c = getc(reader->file);
    reader->last = c;
    return c == '\r' ? '\n' : c;
}

/* Turns tabs, no-break spaces and byte-order marks into plain blanks. */
static void plain_blanks(char *line) {
    static const char *const blanks[] = {"\t", "\xc2\xa0", "\xe2\x80\xaf",
                                         "\xe2\x80\x8b", "\xef\xbb\xbf"};
    char *out = line;
    for (int previous = 0; *line; previous = (unsigned char)*out++) {
        /* A0 with no UTF-8 lead byte is the no-break space of Windows-1250. */
        size_t blank = *line == '\xa0' && previous < 0x80;
        for (int i = 0; i < COUNT_OF(blanks); i++)
            if (strncmp(line, blanks[i], strlen(blanks[i])) == 0)
                blank = strlen(blanks[i]);
        *out = blank ? ' ' : *line;
        line += blank ? blank : 1;
    }
    *out = '\0';
}

/* Reads the next line; false at the end of input. Check `fault` after it. */
static bool read_line(struct reader *reader) {
    int c = 0;
    int length = 0;
    while (reader->cut && c != '\n' && c != EOF)
        c = read_byte(reader);
    while ((c = read_byte(reader)) != '\n' && c != EOF && length < MAX_LINE)
        reader->line[length++] = (char)c;
    if (c == EOF && length == 0)
        return false;
    reader->line[length] = '\0';
    if (reader->number < MAX_COUNT)
        reader->number++;
    reader->cut = c != '\n' && c != EOF;
    reader->fault = reader->cut ? line_too_long : NULL;
    if (memchr(reader->line, 0, length) || strspn(reader->line, "\xff\xfe") > 1)
        reader->fault = "this is UTF-16 or binary data; use UTF-8 text";
    plain_blanks(reader->line);
    return true;
}

/* The next line of a file that says something, without its comment. NULL at
 * the end of the file, or on a fault. */
static char *read_statement(struct reader *reader) {
    while (read_line(reader) && !reader->fault) {
        reader->line[strcspn(reader->line, "#;")] = '\0';
        char *statement = trim(reader->line);
        if (*statement)
            return statement;
    }
    if (ferror(reader->file))
        reader->fault = strerror(errno);
    return NULL;
}

/* ============================= Random numbers ============================= */

/* Advances *state and returns 64 random bits. This is the SplitMix64 method;
 * rand() would give another game with each C library. */
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* A number from 0 to bound - 1. */
static int random_below(uint64_t *state, int bound) {
    return (int)(next_random(state) % (uint64_t)bound);
}

/* A new seed for one purpose, unrelated to those for other purposes. */
static uint64_t derive_seed(uint64_t seed, uint64_t purpose) {
    uint64_t state = next_random(&seed) ^ purpose;
    return next_random(&state);
}

static bool parse_seed(const char *text, uint64_t *seed, struct text *why) {
    return parse_number(text, UINT64_MAX, seed) ||
           FAIL(why, "the seed must be from 0 to 2^64 - 1, not %s",
                quoted(text).s);
}

/* ================================= Config ================================= */

enum key {
    SPEAR_BEATS_HORSE, /* X */
    ARROW_KILLS_SPEAR, /* Y */
    ARROW_KILLS_HORSE, /* Z */
    HORSE_STEPS,       /* P */
    ARROW_RANGE,       /* Q */
    BOARD_SIZE,        /* R */
    PER_KIND,          /* S */
    QUIET_TURNS,
    KEYS
};

struct config {
    int value[KEYS];
    int line[KEYS]; /* where each key was set, or 0 */
};

static const struct config shipped_config = {
    .value = {7000, 6000, 2000, 3, 3, 10, 4, 60}};

static const struct setting {
    const char *name;
    bool is_chance;
    int least, most;
    const char *allowed;
} settings[KEYS] = {
    {"X", true, 5001, CERTAIN, "a chance above 50% and at most 100%"},
    {"Y", true, 5001, CERTAIN, "a chance above 50% and at most 100%"},
    {"Z", true, 0, 2499, "a chance of at least 0% and below 25%"},
    {"P", false, 2, MAX_BOARD, "a whole number from 2 to 64"},
    {"Q", false, 2, MAX_BOARD, "a whole number from 2 to 64"},
    {"R", false, 10, MAX_BOARD, "a whole number from 10 to 64"},
    {"S", false, 1, MAX_BOARD - 1, "a whole number from 1 to R - 1"},
    {"quiet_turns", false, 0, MAX_COUNT, "a whole number from 0 to 999999999"},
};

/* Takes a number such as 62.5 or 0,7 off the front of *text, and returns it
 * times CERTAIN; -1 if there is none, or if it has more than four decimals. */
static int parse_decimal(const char **text) {
    const char *c = *text;
    int number = 0;
    if (!is_digit(c[*c == '.' || *c == ',' ? 1 : 0]))
        return -1;
    for (; is_digit(*c) && number <= 100 * CERTAIN; c++)
        number = number * 10 + (*c - '0') * CERTAIN;
    if (*c == '.' || *c == ',')
        for (int unit = CERTAIN / 10; is_digit(*++c); unit /= 10) {
            if (unit == 0 && *c != '0')
                return -1;
            number += (*c - '0') * unit;
        }
    *text = c + strspn(c, " ");
    return number;
}

/* Reads 70, 70%, 62.5, 0.7 or 0,7; -1 if the text is no such chance. A bare 1
 * means 100% where the setting allows that much, and else 1%. */
static int parse_chance(const char *text, int most) {
    int number = parse_decimal(&text);
    bool has_sign = strcmp(text, "%") == 0;
    if (number < 0 || (*text && !has_sign))
        return -1;
    if (!has_sign &&
        (number < CERTAIN || (number == CERTAIN && most == CERTAIN)))
        return number;
    return number % 100 == 0 ? number / 100 : -1;
}

static bool set_value(struct config *config, enum key key, const char *text,
                      struct text *why) {
    const struct setting *setting = &settings[key];
    uint64_t number;
    int value = -1;
    if (setting->is_chance)
        value = parse_chance(text, setting->most);
    else if (parse_number(text, MAX_COUNT, &number))
        value = (int)number;
    config->value[key] = value;
    if (value >= setting->least && value <= setting->most)
        return true;
    struct text note = {""};
    if (setting->is_chance && value < 0)
        note = FORMAT("; write a number, to a hundredth of a percent");
    else if (setting->is_chance && strcmp(text, percent(value).s) != 0)
        note = FORMAT(", which means %s%%", percent(value).s);
    return FAIL(why, "%s must be %s, not %s%s", setting->name, setting->allowed,
                quoted(text).s, note.s);
}

/* Cuts off and returns the value of "KEY = VALUE", "KEY: VALUE" and so on. */
static char *split_setting(char *statement) {
    char *end = statement + strcspn(statement, " =:");
    char *value = end + strspn(end, " ");
    value += *value == '=' || *value == ':';
    *end = '\0';
    return unquote(trim(value));
}

static bool parse_setting(struct reader *reader, struct config *config,
                          char *statement) {
    struct text *why = &reader->why;
    const char *value = split_setting(statement);
    for (int key = 0; key < KEYS; key++) {
        if (!same_word(statement, settings[key].name))
            continue;
        if (config->line[key])
            return FAIL(why, "%s is already set on line %d; give it once",
                        settings[key].name, config->line[key]);
        config->line[key] = reader->number;
        return set_value(config, key, value, why);
    }
    return FAIL(why, "unknown key %s; the keys are %s", quoted(statement).s,
                "X, Y, Z, P, Q, R, S and quiet_turns");
}

/* Checks what no single line shows, and may name another line as at fault. */
static bool check_config(struct reader *reader, const struct config *config) {
    int size = config->value[BOARD_SIZE], count = config->value[PER_KIND];
    for (int key = 0; key < QUIET_TURNS; key++)
        if (!config->line[key])
            return REFUSE(reader, "%s is missing; it must be %s",
                          settings[key].name, settings[key].allowed);
    if (count < size)
        return true;
    reader->number = config->line[PER_KIND];
    return REFUSE(reader, "S must be less than R: from 1 to %d, not %d",
                  size - 1, count);
}

static bool read_config(struct reader *reader, struct config *config) {
    *config = (struct config){0};
    for (char *line; (line = read_statement(reader));) {
        bool is_section = line[0] == '[' && line[strlen(line) - 1] == ']';
        if (!is_section && !parse_setting(reader, config, line))
            return false;
    }
    if (reader->fault)
        return REFUSE(reader, "%s", reader->fault);
    return check_config(reader, config);
}

/* ============================ Board and rules ============================= */

enum side { SOUTH, NORTH };
enum kind_id { ARCHER, SPEARMAN, CAVALRYMAN, KINDS };

/* The chances of a fight. What is left of CERTAIN is a miss. */
struct odds {
    int target_dies, attacker_dies;
};

/* A kind of soldier. Its methods define it; the other fields keep two of their
 * answers for one config, since a search asks for those all the time. */
struct kind {
    const struct kind_methods *methods;
    int steps, range;
};

struct kind_methods {
    int (*steps)(const struct config *config);
    int (*range)(const struct config *config);
    struct odds (*attack)(const struct config *config, enum kind_id target,
                          bool adjacent);
};

/* A fight that exactly one of the two survives. */
static struct odds duel(int attacker_wins) {
    return (struct odds){attacker_wins, CERTAIN - attacker_wins};
}

static int one_square(const struct config *config) {
    (void)config;
    return 1;
}

static int archer_range(const struct config *config) {
    return config->value[ARROW_RANGE];
}

static struct odds archer_attack(const struct config *config,
                                 enum kind_id target, bool adjacent) {
    if (target == ARCHER)
        return duel(CERTAIN / 2);
    if (adjacent)
        return duel(0);
    enum key hit = target == SPEARMAN ? ARROW_KILLS_SPEAR : ARROW_KILLS_HORSE;
    return (struct odds){config->value[hit], 0};
}

static struct odds spearman_attack(const struct config *config,
                                   enum kind_id target, bool adjacent) {
    (void)adjacent;
    if (target == CAVALRYMAN)
        return duel(config->value[SPEAR_BEATS_HORSE]);
    return duel(target == SPEARMAN ? CERTAIN / 2 : CERTAIN);
}

static int cavalryman_steps(const struct config *config) {
    return config->value[HORSE_STEPS];
}

static struct odds cavalryman_attack(const struct config *config,
                                     enum kind_id target, bool adjacent) {
    (void)adjacent;
    if (target == SPEARMAN)
        return duel(CERTAIN - config->value[SPEAR_BEATS_HORSE]);
    return duel(target == CAVALRYMAN ? CERTAIN / 2 : CERTAIN);
}

static const struct kind_methods kind_methods[KINDS] = {
    [ARCHER] = {one_square, archer_range, archer_attack},
    [SPEARMAN] = {one_square, one_square, spearman_attack},
    [CAVALRYMAN] = {cavalryman_steps, one_square, cavalryman_attack},
};

/* All that stays the same during a game. */
struct rules {
    struct config config;
    int size, per_kind, quiet_turns;
    struct kind kinds[KINDS];
};

static struct rules make_rules(const struct config *config) {
    struct rules rules = {.config = *config,
                          .size = config->value[BOARD_SIZE],
                          .per_kind = config->value[PER_KIND],
                          .quiet_turns = config->value[QUIET_TURNS]};
    for (int kind = 0; kind < KINDS; kind++) {
        const struct kind_methods *methods = &kind_methods[kind];
        rules.kinds[kind] = (struct kind){methods, methods->steps(config),
                                          methods->range(config)};
    }
    return rules;
}

/* The odds if one kind attacks another from a distance; none out of range. */
static struct odds odds_between(const struct rules *rules, int attacker,
                                int target, int apart) {
    const struct kind *kind = &rules->kinds[attacker];
    if (apart > kind->range)
        return (struct odds){0, 0};
    return kind->methods->attack(&rules->config, target, apart == 1);
}

/* A square is an index into one array. A wall runs round the board, so that a
 * step needs no test for the edge. */
enum {
    STRIDE = 128, /* from one row to the next: a power of two divides fast */
    SQUARES = (MAX_BOARD + 2) * STRIDE,
    MAX_ARMY = KINDS * (MAX_BOARD - 1),
    MAX_MOVES = MAX_BOARD * MAX_BOARD, /* of one soldier */
    EMPTY = -1,
    WALL = -2,
};

static const int neighbours[8] = {-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1,
                                  STRIDE - 1,  STRIDE,  STRIDE + 1};

/* Rows and columns count from 0, and row 0 is South's back row. */
static int square_at(int row, int column) {
    return (row + 1) * STRIDE + column + 1;
}

static int row_of(int square) {
    return (int)((unsigned)square / STRIDE) - 1;
}

static int column_of(int square) {
    return (int)((unsigned)square % STRIDE) - 1;
}

static int distance(int a, int b) {
    int rows = abs(row_of(a) - row_of(b));
    int columns = abs(column_of(a) - column_of(b));
    return rows > columns ? rows : columns;
}

struct soldier {
    int16_t square;
    uint8_t side, kind;
};

struct position {
    const struct rules *rules;
    int side;     /* to act */
    int passes;   /* in a row, just now */
    int quiet;    /* turns since the last death */
    int count[2]; /* side s has soldiers[s][0] to soldiers[s][count[s] - 1] */
    struct soldier soldiers[2][MAX_ARMY];
    int16_t board[SQUARES]; /* EMPTY, WALL, or 2 * index + side of a soldier */
};

/* The soldier on an occupied square. */
static struct soldier soldier_at(const struct position *position, int square) {
    int entry = position->board[square];
    return position->soldiers[entry & 1][entry >> 1];
}

static const struct kind *kind_at(const struct position *position, int square) {
    return &position->rules->kinds[soldier_at(position, square).kind];
}

/* Stores a soldier both in his army's list and on the board. */
static void put_soldier(struct position *position, int index,
                        struct soldier soldier) {
    position->soldiers[soldier.side][index] = soldier;
    position->board[soldier.square] = 2 * index + soldier.side;
}

static void add_soldier(struct position *position, int side, int kind,
                        int square) {
    put_soldier(position, position->count[side]++,
                (struct soldier){square, side, kind});
}

static void clear_board(struct position *position, const struct rules *rules) {
    *position = (struct position){.rules = rules, .side = SOUTH};
    for (int square = 0; square < SQUARES; square++)
        position->board[square] = WALL;
    for (int row = 0; row < rules->size; row++)
        for (int column = 0; column < rules->size; column++)
            position->board[square_at(row, column)] = EMPTY;
}

static void set_up(struct position *position, const struct rules *rules) {
    int first = (rules->size - rules->per_kind) / 2; /* column of the armies */
    clear_board(position, rules);
    for (int kind = 0; kind < KINDS; kind++) {
        int row = kind; /* the kinds are numbered from the back row */
        for (int column = first; column < first + rules->per_kind; column++) {
            add_soldier(position, SOUTH, kind, square_at(row, column));
            add_soldier(position, NORTH, kind,
                        square_at(rules->size - 1 - row, column));
        }
    }
}

/* The rules know the first three. RESIGN ends a game from outside them, and
 * NO_ACTION is the answer of a person who gave a command instead. */
enum action_type { PASS, MOVE, ATTACK, RESIGN, NO_ACTION };

struct action {
    int16_t type, from, to;
};

static const struct action pass_action = {PASS, 0, 0};
static const struct action no_action = {NO_ACTION, 0, 0};

/* Lists the moves from a square that take at most `steps` steps, nearest first.
 * This is a breadth-first search. */
static int list_walks(const struct position *position, int from, int steps,
                      struct action *moves) {
    bool seen[SQUARES];
    int16_t queue[MAX_MOVES + 1];
    int size = position->rules->size;
    int low = row_of(from) > steps ? row_of(from) - steps : -1;
    int high = row_of(from) + steps < size ? row_of(from) + steps : size;
    memset(&seen[square_at(low, -1)], 0,
           (high - low + 1) * STRIDE * sizeof *seen);
    int count = 1, next = 0;
    queue[0] = from;
    for (; steps > 0 && next < count; steps--)
        for (int end = count; next < end; next++) {
            int square = queue[next];
            UNROLLED
            for (int i = 0; i < COUNT_OF(neighbours); i++) {
                /* A search spends long here, and a branch would be slower. */
                int to = queue[count] = square + neighbours[i];
                count += (position->board[to] == EMPTY) & !seen[to];
                seen[to] = true;
            }
        }
    for (int i = 1; i < count; i++)
        moves[i - 1] = (struct action){MOVE, from, queue[i]};
    return count - 1;
}

/* Lists the moves of one soldier of either side: at most MAX_MOVES. */
static int list_moves(const struct position *position, int from,
                      struct action *moves) {
    return list_walks(position, from, kind_at(position, from)->steps, moves);
}

/* Lists the attacks of one soldier of either side: at most MAX_ARMY. */
static int list_attacks(const struct position *position, int from,
                        struct action *attacks) {
    int enemy = !soldier_at(position, from).side;
    int range = kind_at(position, from)->range;
    int count = 0;
    for (int i = 0; i < position->count[enemy]; i++) {
        int to = position->soldiers[enemy][i].square;
        if (distance(from, to) <= range)
            attacks[count++] = (struct action){ATTACK, from, to};
    }
    return count;
}

struct action_list {
    struct action *items; /* the caller frees them */
    int count;
};

/* Every action of the side to act, with the pass last. */
static struct action_list list_actions(const struct position *position) {
    int soldiers = position->count[position->side];
    int squares = position->rules->size * position->rules->size;
    /* A soldier has at most one action for each square of the board. */
    size_t size = (soldiers * squares + 1) * sizeof(struct action);
    struct action_list list = {reallocate(NULL, size), 0};
    for (int i = 0; i < soldiers; i++) {
        int from = position->soldiers[position->side][i].square;
        list.count += list_attacks(position, from, list.items + list.count);
        list.count += list_moves(position, from, list.items + list.count);
    }
    list.items[list.count++] = pass_action;
    return list;
}

/* The odds of a legal action. Nobody dies of a move or a pass. */
static struct odds odds_of(const struct position *position,
                           struct action action) {
    if (action.type != ATTACK)
        return (struct odds){0, 0};
    return odds_between(position->rules, soldier_at(position, action.from).kind,
                        soldier_at(position, action.to).kind,
                        distance(action.from, action.to));
}

/* How far the odds favour the attacker. */
static int edge_of(struct odds odds) {
    return odds.target_dies - odds.attacker_dies;
}

enum outcome { NOBODY_DIES, TARGET_DIES, ATTACKER_DIES };

/* What comes of an action if its target does not die. */
static enum outcome failure_of(struct odds odds) {
    return odds.attacker_dies ? ATTACKER_DIES : NOBODY_DIES;
}

/* What take_back needs to know. */
struct undo {
    int passes, quiet;
    int index; /* of the fallen soldier in his list, or -1 */
    struct soldier fallen;
};

static void move_soldier(struct position *position, int from, int to) {
    int entry = position->board[from];
    position->soldiers[entry & 1][entry >> 1].square = to;
    position->board[to] = entry;
    position->board[from] = EMPTY;
}

/* Plays a legal action, whose outcome the caller has rolled or assumed. */
static struct undo play(struct position *position, struct action action,
                        enum outcome outcome) {
    struct undo undo = {position->passes, position->quiet, -1, {0, 0, 0}};
    position->side = !position->side;
    position->passes = action.type == PASS ? position->passes + 1 : 0;
    position->quiet = outcome == NOBODY_DIES ? position->quiet + 1 : 0;
    if (action.type == MOVE)
        move_soldier(position, action.from, action.to);
    if (outcome != NOBODY_DIES) {
        int square = outcome == TARGET_DIES ? action.to : action.from;
        undo.fallen = soldier_at(position, square);
        undo.index = position->board[square] >> 1;
        /* The last soldier of the list fills the gap. */
        int side = undo.fallen.side;
        int last = --position->count[side];
        put_soldier(position, undo.index, position->soldiers[side][last]);
        position->board[square] = EMPTY;
    }
    return undo;
}

/* Reverses play exactly, down to the order of the lists. */
static void take_back(struct position *position, struct action action,
                      struct undo undo) {
    position->side = !position->side;
    position->passes = undo.passes;
    position->quiet = undo.quiet;
    if (action.type == MOVE)
        move_soldier(position, action.to, action.from);
    if (undo.index >= 0) {
        int side = undo.fallen.side;
        int last = position->count[side]++;
        if (undo.index != last)
            put_soldier(position, last, position->soldiers[side][undo.index]);
        put_soldier(position, undo.index, undo.fallen);
    }
}

enum ending { NOT_OVER, DESTROYED, TWO_PASSES, TOO_QUIET };

static enum ending ending_of(const struct position *position) {
    int limit = position->rules->quiet_turns;
    if (position->count[SOUTH] == 0 || position->count[NORTH] == 0)
        return DESTROYED;
    if (position->passes >= 2)
        return TWO_PASSES;
    return limit > 0 && position->quiet >= limit ? TOO_QUIET : NOT_OVER;
}

/* How many more soldiers a side has. At the end, its sign is the result. */
static int lead_of(const struct position *position, int side) {
    return position->count[side] - position->count[!side];
}

/* ================================ Notation ================================ */

static const char *const side_names[2] = {"South", "North"};
static const char *const kind_names[KINDS] = {"archer", "spearman",
                                              "cavalryman"};
static const char kind_letters[2][KINDS + 1] = {"ASC", "asc"};

static struct text column_name(int column) {
    if (column < 26)
        return FORMAT("%c", 'a' + column);
    return FORMAT("%c%c", 'a' + column / 26 - 1, 'a' + column % 26);
}

static struct text square_name(int square) {
    return FORMAT("%s%d", column_name(column_of(square)).s, row_of(square) + 1);
}

static struct text action_name(struct action action) {
    if (action.type != MOVE && action.type != ATTACK)
        return FORMAT("%s", action.type == PASS ? "pass" : "resign");
    return FORMAT("%s%c%s", square_name(action.from).s,
                  action.type == MOVE ? '-' : 'x', square_name(action.to).s);
}

/* The kind of the soldier on an occupied square. */
static const char *name_at(const struct position *position, int square) {
    return kind_names[soldier_at(position, square).kind];
}

/* The letter of the soldier on a square, or '.' if it is empty. */
static char letter_at(const struct position *position, int square) {
    if (position->board[square] == EMPTY)
        return '.';
    struct soldier soldier = soldier_at(position, square);
    return kind_letters[soldier.side][soldier.kind];
}

static bool starts_with_square(const char *text) {
    return is_letter(text[0]) && is_digit(text[is_letter(text[1]) ? 2 : 1]);
}

/* Takes a square, and the blanks after it, off the front of *text. */
static bool parse_square(const struct rules *rules, const char **text,
                         int *square, struct text *why) {
    const char *c = *text;
    int column = 0;
    int row = 0;
    if (!starts_with_square(c))
        return FAIL(why, "an action is two squares, as in d3-d5 or d3xd4");
    for (; is_letter(*c); c++)
        column = column * 26 + lower(*c) - 'a' + 1;
    for (; is_digit(*c); c++)
        row = row > MAX_BOARD ? row : row * 10 + *c - '0';
    if (column > rules->size || row < 1 || row > rules->size)
        return FAIL(why, "%s is off the board, which runs from a1 to %s%d",
                    quoted(FORMAT("%.*s", (int)(c - *text), *text).s).s,
                    column_name(rules->size - 1).s, rules->size);
    *square = square_at(row - 1, column - 1);
    *text = c + strspn(c, " ");
    return true;
}

/* The fewest steps that a move takes over empty squares; 0 if it has no way. */
static int steps_needed(const struct position *position, struct action move) {
    struct action moves[MAX_MOVES];
    for (int steps = 1, seen = 0;; steps++) {
        int count = list_walks(position, move.from, steps, moves);
        if (count == seen)
            return 0;
        for (; seen < count; seen++)
            if (moves[seen].to == move.to)
                return steps;
    }
}

/* The two checks below name the rule that is broken, with its numbers. */
static bool check_move(const struct position *position, struct action move,
                       struct text *why) {
    struct text from = square_name(move.from), to = square_name(move.to);
    const char *name = name_at(position, move.from);
    int most = kind_at(position, move.from)->steps;
    int gap = distance(move.from, move.to);
    int needed = steps_needed(position, move);
    if (gap == 0)
        return FAIL(why, "a move ends on another square; to stay, type pass");
    if (gap > most || needed > most)
        return FAIL(why, "%s %s moves %s%s; %s to %s takes %d%s",
                    name[0] == 'a' ? "an" : "a", name, most > 1 ? "up to " : "",
                    counted(most, "step").s, from.s, to.s,
                    needed ? needed : gap,
                    needed > gap ? ", as he cannot jump" : "");
    if (position->board[move.to] == EMPTY)
        return needed > 0 ||
               FAIL(why,
                    "nobody jumps, and soldiers block every way from %s to %s",
                    from.s, to.s);
    if (soldier_at(position, move.to).side != position->side && gap == 1)
        return FAIL(why,
                    "a move ends on an empty square; to attack, type %sx%s",
                    from.s, to.s);
    return FAIL(why, "a move ends on an empty square; %s holds %s's %s", to.s,
                side_names[soldier_at(position, move.to).side],
                name_at(position, move.to));
}

static bool check_attack(const struct position *position, struct action attack,
                         struct text *why) {
    struct text from = square_name(attack.from), to = square_name(attack.to);
    int range = kind_at(position, attack.from)->range;
    int gap = distance(attack.from, attack.to);
    if (position->board[attack.to] == EMPTY)
        return FAIL(why, "an attack needs an enemy, and %s is empty", to.s);
    if (soldier_at(position, attack.to).side == position->side)
        return FAIL(why, "an attack needs an enemy; the %s on %s is yours",
                    name_at(position, attack.to), to.s);
    if (gap > range && range > 1)
        return FAIL(why, "an archer shoots up to %d squares; %s is %d from %s",
                    range, to.s, gap, from.s);
    return gap <= range ||
           FAIL(why, "a %s attacks only a neighbour; %s is %d squares from %s",
                name_at(position, attack.from), to.s, gap, from.s);
}

/* Reads "-d5", "xd5" or "d5" after an action's first square. Without a sign,
 * it is an attack if an enemy stands there. */
static bool parse_target(const struct position *position, const char *text,
                         struct action *action, struct text *why) {
    int to;
    /* An x before a digit is the column x of a large board. */
    bool has_x = lower(*text) == 'x' && !is_digit(text[1]);
    bool has_dash = *text == '-';
    text += has_x || has_dash;
    text += strspn(text, " ");
    if (!parse_square(position->rules, &text, &to, why))
        return false;
    bool is_enemy = position->board[to] != EMPTY &&
                    soldier_at(position, to).side != position->side;
    action->type = has_x || (!has_dash && is_enemy) ? ATTACK : MOVE;
    action->to = to;
    return !*text || FAIL(why, "an action is two squares; %s is left over",
                          quoted(text).s);
}

/* Reads an action of the side to act, and checks that it is legal. */
static bool parse_action(const struct position *position, const char *text,
                         struct action *action, struct text *why) {
    int from;
    *action = (struct action){same_word(text, "resign") ? RESIGN : PASS, 0, 0};
    if (action->type == RESIGN || same_word(text, "pass"))
        return true;
    if (!parse_square(position->rules, &text, &from, why))
        return false;
    if (position->board[from] == EMPTY)
        return FAIL(why, "there is no soldier on %s", square_name(from).s);
    if (soldier_at(position, from).side != position->side)
        return FAIL(why, "it is %s's turn, and the %s on %s is %s's",
                    side_names[position->side], name_at(position, from),
                    square_name(from).s, side_names[!position->side]);
    action->from = from;
    if (!parse_target(position, text, action, why))
        return false;
    return action->type == MOVE ? check_move(position, *action, why)
                                : check_attack(position, *action, why);
}

/* =============================== Evaluation =============================== */

enum {
    WIN = CERTAIN,     /* a value is the result to expect, from -WIN to WIN */
    ONE = 256,         /* 1.0 as a feature, an activation or a score */
    WHOLE = 100,       /* 1.0 as a weight */
    FOE = KINDS,       /* FOE + kind is an enemy soldier, kind alone a friend */
    TYPES = 2 * KINDS, /* of soldier, as one side sees them */
    AGES = 1000,       /* more turns than anyone plans for */
};

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int clamp(int number, int least, int most) {
    return larger(least, smaller(number, most));
}

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

static int headcount(const struct position *position) {
    return position->count[SOUTH] + position->count[NORTH];
}

static int type_of(struct soldier soldier, int viewer) {
    return soldier.kind + (soldier.side == viewer ? 0 : FOE);
}

static int turns_left(const struct position *position) {
    int limit = position->rules->quiet_turns;
    return limit ? smaller(limit - position->quiet, AGES) : AGES;
}

/* The value for the side to act if the game ends as it stands. */
static int verdict_of(const struct position *position, int draw_value) {
    int lead = lead_of(position, position->side);
    return lead ? WIN * sign_of(lead) : draw_value;
}

/* Turns a score into a value along a sigmoid: (e^x - 1) / (e^x + 1), with three
 * terms of the series for e^x, where x is score / ONE. */
static int value_of_score(int score) {
    int64_t x = abs(score);
    int64_t rise = x * (x + 2 * ONE);
    return sign_of(score) * (int)(WIN * rise / (rise + 4 * ONE * ONE));
}

/* Judges unfinished positions. */
struct evaluator {
    const struct evaluator_methods *methods;
};

struct evaluator_methods {
    /* The score of the side to act, to whom a draw is worth `draw_value`. It is
     * 0 in an even game, and ONE at about three wins to one. */
    int (*score)(struct evaluator *self, const struct position *position,
                 int draw_value);
};

/* Every soldier is worth the same, wherever he stands. */
static int head_count_score(struct evaluator *self,
                            const struct position *position, int draw_value) {
    (void)self, (void)draw_value;
    return ONE / 2 * lead_of(position, position->side);
}

static const struct evaluator_methods head_count_methods = {head_count_score};

static struct evaluator *new_head_count(const struct rules *rules) {
    (void)rules;
    struct evaluator *self = zeroed(sizeof *self);
    self->methods = &head_count_methods;
    return self;
}

/* ---- Features ---- */

/* The features that another soldier gives to a soldier. Distances are measured
 * against P and Q, and fights by their odds, so that the same weights serve
 * every config. */
enum pair_feature {
    AT_1,
    AT_2,
    AT_3,
    ASLANT,
    NEARNESS,
    OF_FOE, /* for an enemy, those five follow again, and then these */
    IN_RANGE = 2 * OF_FOE,
    DEEP_IN_RANGE, /* so that no step back leads out */
    STEP_FROM_RANGE,
    TWO_STEPS_FROM_RANGE,
    IN_RIDE, /* a horse can come alongside */
    CHANCE_TO_KILL,
    CHANCE_TO_DIE,
    PAIR_FEATURES
};

/* A soldier has those for each kind, then some for the edge and the config. */
enum {
    EDGE_LINES = 4, /* how far in from an edge it matters */
    OF_EDGE = KINDS * PAIR_FEATURES,
    OF_CONFIG = OF_EDGE + EDGE_LINES,
    CONFIG_FEATURES = 8, /* a bias, X, Y, Z, P, Q, R and S */
    FEATURES = OF_CONFIG + CONFIG_FEATURES,
};

/* But for the bias, each is 0 under the shipped config and about ONE far from
 * it. None grows without bound, so no config is far from a fitted one. */
static void describe_config(const struct rules *rules, int16_t *features) {
    const int *value = rules->config.value;
    features[0] = ONE;
    for (int key = SPEAR_BEATS_HORSE; key <= ARROW_KILLS_HORSE; key++)
        features[1 + key] = (value[key] - shipped_config.value[key]) / 12;
    features[4] = ONE - 3 * ONE / smaller(value[HORSE_STEPS], rules->size);
    features[5] = ONE - 3 * ONE / clamp(value[ARROW_RANGE], 1, rules->size - 1);
    features[6] = ONE - 10 * ONE / rules->size;
    features[7] = ONE - 8 * ONE / (rules->per_kind + 4);
}

/* A spacing is how two squares lie: SLANTS times their distance, plus a slant
 * of 0 along a row or column, 2 along a diagonal, and else 1. */
enum { SLANTS = 3, SPACINGS = SLANTS * MAX_BOARD };

static int spacing_of(int rows, int columns) {
    int slant = rows == 0 || columns == 0 ? 0 : rows == columns ? 2 : 1;
    return SLANTS * larger(rows, columns) + slant;
}

/* Adds the features that a soldier of `type` gives to one of `kind`. */
static void describe_pair(const struct rules *rules, int kind, int type,
                          int spacing, int16_t features[FEATURES]) {
    int other = type % KINDS, apart = spacing / SLANTS;
    int past_range = apart - rules->kinds[ARCHER].range;
    /* In a huge army, the many who are far off must not drown the near. */
    int full = apart <= 3 ? ONE : ONE * 8 / larger(8, rules->per_kind + 4);
    int16_t *pair = features + other * PAIR_FEATURES;
    int16_t *plain = pair + (type < FOE ? 0 : OF_FOE);
    if (apart <= 3)
        plain[AT_1 + apart - 1] += full;
    plain[ASLANT] += full * (spacing % SLANTS) / (1 + apart * apart);
    plain[NEARNESS] += full * 3 / (apart + 3);
    if (type < FOE)
        return;
    pair[IN_RANGE] += full * (past_range <= 0);
    pair[DEEP_IN_RANGE] += full * (past_range < 0 && apart > 1);
    pair[STEP_FROM_RANGE] += full * (past_range == 1);
    pair[TWO_STEPS_FROM_RANGE] += full * (past_range == 2);
    pair[IN_RIDE] += full * (apart <= rules->kinds[CAVALRYMAN].steps + 1);
    pair[CHANCE_TO_KILL] +=
        full * odds_between(rules, kind, other, apart).target_dies / CERTAIN;
    pair[CHANCE_TO_DIE] +=
        full * odds_between(rules, other, kind, apart).target_dies / CERTAIN;
}

/* Adds the features of a soldier's row, or of his column: the nearer edge, and
 * half of the config's, so that the two lines together make those whole. */
static void describe_line(const struct rules *rules, int line,
                          int16_t features[FEATURES]) {
    int16_t config[CONFIG_FEATURES];
    int inwards = smaller(line, rules->size - 1 - line);
    if (inwards < EDGE_LINES)
        features[OF_EDGE + inwards] += ONE;
    describe_config(rules, config);
    for (int i = 0; i < CONFIG_FEATURES; i++)
        features[OF_CONFIG + i] += config[i] / 2;
}

/* Runs a linear layer, which has a row of `width` weights for each feature. It
 * clears the features, so that the next ones can be added up in their place. */
static void weigh(int16_t features[FEATURES], const void *weights, int width,
                  int16_t *sums) {
    const int16_t *row = weights;
    int totals[FEATURES] = {0}; /* no layer is wider */
    for (int feature = 0; feature < FEATURES; feature++, row += width)
        for (int i = 0; features[feature] && i < width; i++)
            totals[i] += features[feature] * row[i];
    for (int i = 0; i < width; i++)
        sums[i] = totals[i] / WHOLE;
    memset(features, 0, FEATURES * sizeof *features);
}

/* A linear layer is a sum over the soldiers, and the positions of a search
 * differ in only a few. So a layer's owner keeps a roster of the last position,
 * and updates its sums for the soldiers that have changed. */
struct roster {
    struct soldier soldiers[2][MAX_ARMY];
    int count[2];
    uint8_t spacings[3 * SQUARES]; /* by SQUARES + one square - the other */
};

enum { NOWHERE = -SQUARES }; /* its spacing from every square is 0 */

static void make_roster(struct roster *roster, int size) {
    for (int rows = 1 - size; rows < size; rows++)
        for (int columns = 1 - size; columns < size; columns++)
            roster->spacings[SQUARES + rows * STRIDE + columns] =
                spacing_of(abs(rows), abs(columns));
}

/* Brings a roster up to date, and calls `replace` for each place in its lists
 * that has changed. A soldier who is not on the board is NOWHERE. */
static void follow(struct roster *roster, const struct position *position,
                   void (*replace)(void *owner, int index, struct soldier old,
                                   struct soldier now),
                   void *owner) {
    for (int side = SOUTH; side <= NORTH; side++) {
        const struct soldier *actual = position->soldiers[side];
        struct soldier *known = roster->soldiers[side];
        struct soldier nobody = {NOWHERE, side, 0};
        int *count = &roster->count[side];
        while (*count > position->count[side]) {
            --*count;
            replace(owner, *count, known[*count], nobody);
        }
        for (int i = 0; i < position->count[side]; i++) {
            if (i == *count)
                known[(*count)++] = nobody;
            struct soldier old = known[i];
            if (memcmp(&old, &actual[i], sizeof old) != 0)
                replace(owner, i, old, known[i] = actual[i]);
        }
    }
}

/* ---- The neural network ---- */

/* 1. The first hidden layer turns each soldier's features into activations.
 * 2. These are pooled over each army, and joined by the global inputs.
 * 3. The second hidden layer weighs all that, and the output is the score. */

enum { FIRST_LAYER = 32, SECOND_LAYER = 32 };

/* The second layer's inputs, all as the side to act sees them. */
enum input {
    BALANCE,                          /* own activations less the enemy's */
    AVERAGE = BALANCE + FIRST_LAYER,  /* over both armies */
    OWN_PEAK = AVERAGE + FIRST_LAYER, /* the largest of any one soldier */
    FOE_PEAK = OWN_PEAK + FIRST_LAYER,
    GLOBAL = FOE_PEAK + FIRST_LAYER,  /* the rest; the config comes first */
    SHARE = GLOBAL + CONFIG_FEATURES, /* of all soldiers, by type */
    EXTINCT = SHARE + TYPES,
    SURPLUS = EXTINCT + TYPES, /* over the enemy, by kind */
    PREY = SURPLUS + KINDS,    /* the same, in pairs of hunter and prey */
    STAKE = PREY + KINDS,
    AHEAD,
    TIED,
    DRAW_VALUE,
    LATE,                    /* how near the quiet limit is, on three scales */
    VERDICT_LATE = LATE + 3, /* the same, times the result at that limit */
    LAST_WORD = VERDICT_LATE + 3, /* who acts last before it */
    VERDICT_PASSED,               /* the result that a second pass would give */
    NO_LIMIT,
    INPUTS
};

enum end { LEAVE, ENTER, ENDS }; /* of a move */

/* The weights' layout, for any type of number, since the fitter needs floats.
 * The last two fields are the policy's, which comes in the next section. */
#define WEIGHTS_OF(number)                                                     \
    struct {                                                                   \
        number first[KINDS][FEATURES][FIRST_LAYER];                            \
        number second[INPUTS][SECOND_LAYER];                                   \
        number output[SECOND_LAYER];                                           \
        number move[KINDS][FEATURES][ENDS];                                    \
        number attack[KINDS][KINDS][2]; /* by the target, near and distant */  \
    }

enum { WEIGHTS = sizeof(WEIGHTS_OF(char)) };

union weights {
    WEIGHTS_OF(int16_t);
    int16_t all[WEIGHTS];
};

static const union weights fitted; /* its numbers end the file */

/* How much one soldier counts, out of ONE: the fewer there are, the more. */
static int stake_of(int soldiers) {
    return ONE * 12 / (soldiers + 12);
}

static void describe_armies(const struct position *position,
                            int16_t inputs[INPUTS]) {
    int counts[TYPES] = {0}, total = headcount(position);
    int side = position->side, stake = stake_of(total);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int i = 0; i < position->count[army]; i++)
            counts[type_of(position->soldiers[army][i], side)]++;
    for (int type = 0; type < TYPES; type++) {
        inputs[SHARE + type] = 3 * ONE * counts[type] / total;
        inputs[EXTINCT + type] = ONE * (counts[type] == 0);
    }
    for (int own = 0, foe = FOE; own < KINDS; own++, foe++) {
        int prey = (own + 1) % KINDS; /* each kind hunts the next */
        int pairs =
            counts[own] * counts[FOE + prey] - counts[foe] * counts[prey];
        inputs[SURPLUS + own] = 2 * stake * (counts[own] - counts[foe]);
        inputs[PREY + own] = 6 * stake * pairs / total;
    }
    inputs[STAKE] = stake;
    inputs[AHEAD] = ONE * sign_of(lead_of(position, side));
    inputs[TIED] = ONE * (lead_of(position, side) == 0);
}

/* Fills in the inputs from GLOBAL on. */
static void describe_game(const struct position *position, int draw_value,
                          int16_t inputs[INPUTS]) {
    int left = turns_left(position);
    int verdict = verdict_of(position, draw_value) * ONE / WIN;
    describe_config(position->rules, inputs + GLOBAL);
    describe_armies(position, inputs);
    for (int i = 0, half = 3; i < 3; i++, half *= 3) {
        inputs[LATE + i] = ONE * half * half / (half * half + left * left);
        inputs[VERDICT_LATE + i] = verdict * inputs[LATE + i] / ONE;
    }
    inputs[DRAW_VALUE] = 2 * draw_value * ONE / WIN;
    inputs[LAST_WORD] = left % 2 ? inputs[LATE] : -inputs[LATE];
    inputs[VERDICT_PASSED] = verdict * position->passes;
    inputs[NO_LIMIT] = ONE * (left == AGES);
}

enum { CACHED = 251 }; /* a prime, so that all of a key decides its place */

struct network {
    struct evaluator evaluator;
    const union weights *weights;
    /* The first layer's sums for one other soldier, by his type, the own kind
     * and the spacing, and for one line. */
    int16_t of_pair[TYPES][KINDS][SPACINGS][FIRST_LAYER];
    int16_t of_line[KINDS][MAX_BOARD][FIRST_LAYER];
    int16_t second[SECOND_LAYER][INPUTS];   /* transposed */
    int16_t sums[2][MAX_ARMY][FIRST_LAYER]; /* of each soldier on the roster */
    struct roster roster;
    uint64_t census; /* its count of each type, in 6 bits each */
    struct cached {
        uint64_t key;
        int sums[SECOND_LAYER];
    } cache[CACHED];
};

/* The innermost loops from here on are the hot spots. Each has a fixed length,
 * so that a compiler can unroll it into a few vector instructions. */
enum { LANES = 8 }; /* as many sums as fit a vector register */

static void add_sums(int16_t *restrict sums, const int16_t *restrict more) {
    UNROLLED
    for (int i = 0; i < FIRST_LAYER; i++)
        sums[i] += more[i];
}

static void swap_sums(int16_t *restrict sums, const int16_t *restrict less,
                      const int16_t *restrict more, int width) {
    UNROLLED
    for (int i = 0; i < width; i++)
        sums[i] += more[i] - less[i];
}

static uint64_t census_of(struct soldier soldier) {
    return (uint64_t)(soldier.square != NOWHERE) << 6 * type_of(soldier, SOUTH);
}

static void network_replace(void *owner, int index, struct soldier old,
                            struct soldier now) {
    struct network *self = owner;
    const uint8_t *to_old = &self->roster.spacings[SQUARES - old.square];
    const uint8_t *to_now = &self->roster.spacings[SQUARES - now.square];
    int16_t own[FIRST_LAYER] = {0};
    for (int army = SOUTH; army <= NORTH; army++) {
        int foe = army == now.side ? 0 : FOE;
        for (int n = 0, count = self->roster.count[army]; n < count; n++) {
            struct soldier other = self->roster.soldiers[army][n];
            int before = to_old[other.square], after = to_now[other.square];
            swap_sums(self->sums[army][n],
                      self->of_pair[foe + old.kind][other.kind][before],
                      self->of_pair[foe + now.kind][other.kind][after],
                      FIRST_LAYER);
            add_sums(own, self->of_pair[foe + other.kind][now.kind][after]);
        }
    }
    self->census += census_of(now) - census_of(old);
    if (now.square == NOWHERE)
        return;
    add_sums(own, self->of_line[now.kind][row_of(now.square)]);
    add_sums(own, self->of_line[now.kind][column_of(now.square)]);
    memcpy(self->sums[now.side][index], own, sizeof own);
}

/* A clipped ReLU. It lets a unit mean "this, but not that", as no sum can. */
static int16_t activation_of(int16_t sum) {
    int16_t positive = sum < 0 ? 0 : sum;
    return positive < ONE ? positive : ONE;
}

/* Finds the total and the peak of each activation over an army. */
static void pool_army(const struct network *self, int side, uint16_t *totals,
                      int16_t *peaks) {
    for (int first = 0; first < FIRST_LAYER; first += LANES) {
        uint16_t total[LANES] = {0};
        int16_t peak[LANES] = {0};
        for (int n = 0; n < self->roster.count[side]; n++)
            for (int i = 0; i < LANES; i++) {
                int16_t unit = activation_of(self->sums[side][n][first + i]);
                total[i] += unit;
                peak[i] = unit > peak[i] ? unit : peak[i];
            }
        memcpy(totals + first, total, sizeof total);
        memcpy(peaks + first, peak, sizeof peak);
    }
}

/* Fills in the inputs before GLOBAL. */
static void pool(const struct network *self, const struct position *position,
                 int16_t inputs[GLOBAL]) {
    uint16_t own[FIRST_LAYER], foe[FIRST_LAYER];
    uint16_t stake = 2 * stake_of(headcount(position));
    uint16_t share = 8 * ONE / headcount(position);
    pool_army(self, position->side, own, inputs + OWN_PEAK);
    pool_army(self, !position->side, foe, inputs + FOE_PEAK);
    for (int i = 0; i < FIRST_LAYER; i++) {
        inputs[BALANCE + i] = own[i] * stake / ONE - foe[i] * stake / ONE;
        inputs[AVERAGE + i] = (own[i] * share + foe[i] * share) / (4 * ONE);
    }
}

/* What the global inputs add to the second layer. A search meets few different
 * ones, so it is cached. */
static const int *global_sums(struct network *self,
                              const struct position *position, int draw_value) {
    uint64_t key = self->census << 28 | (draw_value + WIN) << 12 |
                   turns_left(position) << 2 | position->passes << 1 |
                   position->side;
    struct cached *cached = &self->cache[key % CACHED];
    if (cached->key != key) {
        int16_t inputs[INPUTS];
        describe_game(position, draw_value, inputs);
        *cached = (struct cached){.key = key};
        for (int i = GLOBAL; i < INPUTS; i++)
            for (int n = 0; n < SECOND_LAYER; n++)
                cached->sums[n] += self->weights->second[i][n] * inputs[i];
    }
    return cached->sums;
}

static int network_score(struct evaluator *evaluator,
                         const struct position *position, int draw_value) {
    struct network *self = (struct network *)evaluator;
    int16_t inputs[GLOBAL];
    follow(&self->roster, position, network_replace, self);
    pool(self, position, inputs);
    const int *global = global_sums(self, position, draw_value);
    int64_t score = 0;
    for (int n = 0; n < SECOND_LAYER; n += 4) { /* four share an input's load */
        int sums[4];
        memcpy(sums, global + n, sizeof sums);
        for (int i = 0; i < GLOBAL; i++) {
            sums[0] += self->second[n][i] * inputs[i];
            sums[1] += self->second[n + 1][i] * inputs[i];
            sums[2] += self->second[n + 2][i] * inputs[i];
            sums[3] += self->second[n + 3][i] * inputs[i];
        }
        for (int i = 0; i < 4; i++)
            score += (int64_t)larger(0, sums[i]) * self->weights->output[n + i];
    }
    return (int)(score / WHOLE / WHOLE);
}

static const struct evaluator_methods network_methods = {network_score};

static struct evaluator *network_with(const struct rules *rules,
                                      const union weights *weights) {
    struct network *self = zeroed(sizeof *self);
    self->evaluator.methods = &network_methods;
    self->weights = weights;
    make_roster(&self->roster, rules->size);
    for (int kind = 0; kind < KINDS; kind++) {
        int16_t features[FEATURES] = {0};
        for (int line = 0; line < rules->size; line++) {
            describe_line(rules, line, features);
            weigh(features, weights->first[kind], FIRST_LAYER,
                  self->of_line[kind][line]);
        }
        for (int type = 0; type < TYPES; type++)
            for (int at = SLANTS; at < SLANTS * rules->size; at++) {
                describe_pair(rules, kind, type, at, features);
                weigh(features, weights->first[kind], FIRST_LAYER,
                      self->of_pair[type][kind][at]);
            }
    }
    for (int unit = 0; unit < SECOND_LAYER; unit++)
        for (int input = 0; input < GLOBAL; input++)
            self->second[unit][input] = weights->second[input][unit];
    return &self->evaluator;
}

static struct evaluator *new_network(const struct rules *rules) {
    return network_with(rules, &fitted);
}

/* ============================= Move ordering ============================== */

/* Guesses, without a search, which actions are best. */
struct ordering {
    const struct ordering_methods *methods;
};

struct ordering_methods {
    /* Unless NULL, is called before the actions of a position are rated. */
    void (*prepare)(struct ordering *self, const struct position *position);
    /* Gives a priority to each of the moves, or the attacks, of one soldier of
     * the side to act. A pass has priority 0. */
    void (*rate)(const struct ordering *self, const struct position *position,
                 const struct action *actions, int count, int *priorities);
};

static int distance_to_enemy(const struct position *position, int side,
                             int square) {
    int nearest = MAX_BOARD;
    for (int i = 0; i < position->count[!side]; i++)
        nearest = smaller(
            nearest, distance(square, position->soldiers[!side][i].square));
    return nearest;
}

static int ground_gained(const struct position *position, struct action move) {
    return distance_to_enemy(position, position->side, move.from) -
           distance_to_enemy(position, position->side, move.to);
}

/* Any attack that can kill comes first, then the move that gains most. */
static int greed_for(const struct position *position, struct action action) {
    struct odds odds = odds_of(position, action);
    if (action.type == MOVE)
        return ground_gained(position, action);
    return odds.target_dies ? 2 * CERTAIN + edge_of(odds) : -MAX_BOARD;
}

static void greed_rate(const struct ordering *self,
                       const struct position *position,
                       const struct action *actions, int count,
                       int *priorities) {
    (void)self;
    for (int i = 0; i < count; i++)
        priorities[i] = greed_for(position, actions[i]);
}

static const struct ordering_methods greed_methods = {NULL, greed_rate};

static struct ordering *new_greed(const struct rules *rules) {
    (void)rules;
    struct ordering *self = zeroed(sizeof *self);
    self->methods = &greed_methods;
    return self;
}

/* The fitted policy rates a move by one linear layer over the soldier's
 * features on the square that he leaves, plus one for the square he enters. */
struct policy {
    struct ordering ordering;
    const union weights *weights;
    /* The sums for one other soldier, by his type and the spacing. Those for a
     * kind are in the lanes kind * ENDS + end, here and in the maps. */
    int16_t of_pair[TYPES][SPACINGS][LANES];
    /* The sums on every square, row after row, for each side as it acts. */
    int16_t maps[2][MAX_BOARD * MAX_BOARD][LANES];
    struct roster rosters[2];
    int size, side; /* of the board, and to act */
};

static void policy_replace(void *owner, int index, struct soldier old,
                           struct soldier now) {
    (void)index;
    struct policy *self = owner;
    const uint8_t *spacings = &self->rosters[self->side].spacings[SQUARES];
    int less = type_of(old, self->side), more = type_of(now, self->side);
    int16_t(*cell)[LANES] = self->maps[self->side];
    for (int row = 0, size = self->size; row < size; row++)
        for (int at = square_at(row, 0); at < square_at(row, size); at++)
            swap_sums(*cell++, self->of_pair[less][spacings[at - old.square]],
                      self->of_pair[more][spacings[at - now.square]], LANES);
}

static void policy_prepare(struct ordering *ordering,
                           const struct position *position) {
    struct policy *self = (struct policy *)ordering;
    self->side = position->side;
    follow(&self->rosters[self->side], position, policy_replace, self);
}

static int map_at(const struct policy *self, int square, int lane) {
    int cell = row_of(square) * self->size + column_of(square);
    return self->maps[self->side][cell][lane];
}

static void policy_rate(const struct ordering *ordering,
                        const struct position *position,
                        const struct action *actions, int count,
                        int *priorities) {
    const struct policy *self = (const struct policy *)ordering;
    int from = actions[0].from, kind = soldier_at(position, from).kind;
    int leaving = map_at(self, from, kind * ENDS + LEAVE);
    for (int i = 0; i < count; i++) {
        int to = actions[i].to;
        if (actions[i].type == MOVE) {
            priorities[i] = leaving + map_at(self, to, kind * ENDS + ENTER);
        } else {
            int foe = soldier_at(position, to).kind,
                afar = distance(from, to) > 1;
            priorities[i] =
                self->weights->attack[kind][foe][afar] * ONE / WHOLE;
        }
    }
}

static const struct ordering_methods policy_methods = {policy_prepare,
                                                       policy_rate};

static struct ordering *policy_with(const struct rules *rules,
                                    const union weights *weights) {
    struct policy *self = zeroed(sizeof *self);
    int size = self->size = rules->size;
    int16_t features[FEATURES] = {0}, of_line[MAX_BOARD][LANES] = {{0}};
    self->ordering.methods = &policy_methods;
    self->weights = weights;
    for (int kind = 0, lane = 0; kind < KINDS; kind++, lane += ENDS) {
        const void *layer = weights->move[kind];
        for (int line = 0; line < size; line++) {
            describe_line(rules, line, features);
            weigh(features, layer, ENDS, &of_line[line][lane]);
        }
        for (int type = 0; type < TYPES; type++)
            for (int at = SLANTS; at < SLANTS * size; at++) {
                describe_pair(rules, kind, type, at, features);
                weigh(features, layer, ENDS, &self->of_pair[type][at][lane]);
            }
    }
    for (int cell = 0; cell < size * size; cell++)
        for (int i = 0; i < LANES; i++)
            self->maps[SOUTH][cell][i] = self->maps[NORTH][cell][i] =
                of_line[cell / size][i] + of_line[cell % size][i];
    make_roster(&self->rosters[SOUTH], size);
    make_roster(&self->rosters[NORTH], size);
    return &self->ordering;
}

static struct ordering *new_policy(const struct rules *rules) {
    return policy_with(rules, &fitted);
}

/* ================================= Search ================================= */

/* Expectiminimax: alpha-beta, with a weighted mean at each fight. It deepens
 * until the budget is spent, and tries only a shortlist in each position. */

enum {
    MAX_DEPTH = 40,
    MAX_SHORTLIST = 160,
    MAX_TABLE = 1 << 18,   /* entries, which makes 6 MiB */
    BEYOND = WIN + 1,      /* outside every value */
    SURE = WIN * 98 / 100, /* no estimate is above this */
};

/* The tuning, all of it found by playing matches. Depths are in turns. */
enum {
    /* Forward pruning */
    FINALISTS = 20, /* actions that the root searches past depth 1 */
    BASE_WIDTH = 5, /* of any other shortlist, and per turn of depth: */
    WIDTH_PER_DEPTH = 4,
    BASE_QUOTA = 4, /* moves of one soldier on it, and one more for each: */
    DEPTH_PER_QUOTA = 3,
    FUTILITY_DEPTH = 3,    /* the deepest at which an estimate may cut off */
    FUTILITY_MARGIN = 300, /* the most that one more turn is likely to change */
    RESEARCH_MARGIN = 20,  /* a gain that is not worth a second search */
    /* Contempt for a draw. With equal optimism, an even game rates 59%. */
    CONTEMPT = 90,
    CONTEMPT_GROWTH = 8, /* percent for each quiet turn between equal armies */
    MAX_CONTEMPT_PERCENT = 310,
    /* The bonus for progress, with quiet turns counted as under USUAL_LIMIT */
    USUAL_LIMIT = 60,
    USUAL_SIZE = 10,
    MAX_QUIET = 500,     /* more raise the bonus no further */
    MIN_GROWTH = 5,      /* the growth, which gains 1 for each quiet turn */
    FULL_GROWTH = 30,    /* the growth at which the bonus is style.pressure */
    LATE_GROWTH = 4,     /* what it gains besides, once patience has run out */
    MAX_LEAD = 4,        /* a larger lead adds no pursuit */
    EDGE_WEIGHT = 8,     /* steps on foot that a certain kill is worth */
    DECISIVE_AFTER = 15, /* then an attack gains by the chance of any death, */
    DECISIVE_TURNS = 4,  /* a step on foot for each so many quiet turns */
    FAR_STEPS = 7,       /* an army further from its prey hurries an archer, */
    MAX_HURRY = 5,       /* by a bonus for each step beyond, up to this many */
    HURRY_DIVISOR = 16,  /* of the squared quiet turns, for that bonus */
    RIDE_PERCENT = 40,   /* of a step on foot, for a whole ride */
};

/* Late move reductions: an action loses a turn of depth at each such rank. */
static const int reduction_ranks[] = {2, 5, 12};

/* How long to think. A field that is 0 sets no limit; one must be set. */
struct budget {
    int nodes, milliseconds;
};

/* How to think. With all numbers 0, values are impartial. */
struct style {
    /* Each returns an object that one call of free disposes of. */
    struct evaluator *(*new_evaluator)(const struct rules *rules);
    struct ordering *(*new_ordering)(const struct rules *rules);
    int contempt; /* how much lower a draw scores than an even game */
    int optimism; /* what is added to every score */
    int pressure; /* a step's bonus after 25 quiet turns, given patience */
    int pursuit;  /* the percentage of it for each soldier of a lead */
    int patience; /* the quiet turns after which it grows faster */
    int noise;    /* the largest random bonus */
};

/* As much optimism as contempt leaves a draw at 0, so that the values of
 * finished games stay true. */
static const struct style full_strength = {
    new_network,    new_policy,     .contempt = CONTEMPT, .optimism = CONTEMPT,
    .pressure = 36, .patience = 45, .noise = 10};
static const struct style impartial = {new_network, new_policy, .noise = 0};

struct advice {
    struct action action;
    int value;
};

/* The best `width` of the actions offered so far, best first. */
struct shortlist {
    int count, width;
    struct advice items[MAX_SHORTLIST + 1];
};

/* In the transposition table: a position's value is from `low` to `high`. */
struct entry {
    uint64_t key;
    struct action action;
    int16_t low, high, depth;
};

struct search {
    struct evaluator *evaluator;
    struct ordering *ordering;
    struct position position;
    struct style style;
    int optimism[2], contempt[2]; /* by side */
    struct budget budget;
    int64_t deadline, nodes, next_look;
    bool stopped, out_of_time;
    int16_t history[2][KINDS][SQUARES]; /* added to a move's priority */
    int table_size;
    struct entry table[];
};

/* A node is one position. Work that takes longer, as with large armies, counts
 * as several, so that a budget takes about the same time on any board. */
static void spend(struct search *search, int nodes) {
    search->nodes += nodes;
    if (search->budget.milliseconds && search->nodes >= search->next_look) {
        search->next_look = search->nodes + 64;
        search->out_of_time = clock_ms() >= search->deadline;
    }
    search->stopped =
        search->out_of_time ||
        (search->budget.nodes && search->nodes >= search->budget.nodes);
}

/* ---- Which actions to try ---- */

static bool same_action(struct action a, struct action b) {
    return a.type == b.type && a.from == b.from && a.to == b.to;
}

static void offer(struct shortlist *list, struct action action, int value) {
    int place = list->count;
    for (; place > 0 && list->items[place - 1].value < value; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = (struct advice){action, value};
    list->count += list->count < list->width;
}

/* What an action's value must exceed to get onto a list. */
static int bar_of(const struct shortlist *list) {
    return list->count < list->width ? INT_MIN
                                     : list->items[list->count - 1].value;
}

/* Offers a soldier's `quota` best moves. Without a quota, one horse's many
 * similar moves would crowd out everybody else's. */
static void offer_moves(struct search *search, struct shortlist *list,
                        struct soldier soldier, int quota) {
    struct action moves[MAX_MOVES];
    int priorities[MAX_MOVES];
    int count = list_moves(&search->position, soldier.square, moves);
    if (count == 0)
        return;
    search->ordering->methods->rate(search->ordering, &search->position, moves,
                                    count, priorities);
    const int16_t *history = search->history[soldier.side][soldier.kind];
    struct shortlist own; /* too large to clear each time */
    own.count = 0;
    own.width = quota;
    for (int i = 0, bar = bar_of(list); i < count; i++) {
        int priority = priorities[i] + history[moves[i].to];
        if (priority > bar) {
            offer(&own, moves[i], priority);
            bar = larger(bar, bar_of(&own));
        }
    }
    for (int i = 0; i < own.count; i++)
        offer(list, own.items[i].action, own.items[i].value);
    spend(search, count / 128);
}

/* Offers the attacks that can kill. Those on one target that risk nothing are
 * all alike if they are equally likely to, so one stands for the rest. */
static void offer_attacks(struct search *search, struct shortlist *list) {
    const struct position *position = &search->position;
    const struct soldier *own = position->soldiers[position->side];
    int16_t best_free[MAX_ARMY] = {0}; /* by the target's index */
    /* On the last quiet turns, even a poor attack may be the only hope. */
    int urgency = turns_left(position) <= 2 ? 4 * ONE : 0;
    for (int n = 0; n < position->count[position->side]; n++) {
        struct action attacks[MAX_ARMY];
        for (int i = list_attacks(position, own[n].square, attacks); i-- > 0;) {
            struct odds odds = odds_of(position, attacks[i]);
            int16_t *best = &best_free[position->board[attacks[i].to] >> 1];
            int priority;
            if (odds.target_dies <= (odds.attacker_dies ? 0 : *best))
                continue;
            if (odds.attacker_dies == 0)
                *best = odds.target_dies;
            search->ordering->methods->rate(search->ordering, position,
                                            &attacks[i], 1, &priority);
            offer(list, attacks[i], priority + urgency);
        }
    }
}

static bool wins_by_passing(const struct position *position) {
    return position->passes && lead_of(position, position->side) > 0;
}

static void make_shortlist(struct search *search, struct shortlist *list,
                           int width, int quota) {
    const struct position *position = &search->position;
    int side = position->side, size = position->rules->size;
    list->count = 0;
    list->width = smaller(width, MAX_SHORTLIST);
    offer(list, pass_action,
          lead_of(position, side) < 0 ? -WIN : WIN * wins_by_passing(position));
    if (search->ordering->methods->prepare)
        search->ordering->methods->prepare(search->ordering, position);
    spend(search, size * size / 512);
    offer_attacks(search, list);
    for (int n = 0; n < position->count[side]; n++)
        if (!search->out_of_time || list->count < 2)
            offer_moves(search, list, position->soldiers[side][n], quota);
}

/* The history heuristic: a square that was best once may be so elsewhere. */
static void remember(struct search *search, struct action move, int depth) {
    struct soldier soldier = soldier_at(&search->position, move.from);
    int16_t *history = &search->history[soldier.side][soldier.kind][move.to];
    *history += (ONE / 2 - *history) * smaller(depth, 4) / 8;
}

/* ---- What an action is worth ---- */

/* Equal for equal positions, in whatever order their soldiers are listed. */
static uint64_t key_of(const struct position *position) {
    uint64_t state = (uint64_t)(position->quiet + 1) << 32 |
                     position->passes << 1 | position->side;
    uint64_t key = next_random(&state);
    for (int side = SOUTH; side <= NORTH; side++)
        for (int i = 0; i < position->count[side]; i++) {
            struct soldier soldier = position->soldiers[side][i];
            state = soldier.square << 3 | soldier.kind << 1 | side;
            key ^= next_random(&state);
        }
    return key;
}

/* What a draw is worth to the side to act, optimism apart. */
static int draw_value_of(const struct search *search) {
    return value_of_score(-search->contempt[search->position.side]);
}

/* An optimist takes himself to be ahead, where the sigmoid bends down. That
 * makes him refuse a toss-up, as the stronger side should. */
static int estimate(struct search *search) {
    int side = search->position.side;
    int score = search->evaluator->methods->score(
        search->evaluator, &search->position, draw_value_of(search));
    return clamp(value_of_score(score + search->optimism[side]), -SURE, SURE);
}

static int final_value(const struct search *search) {
    int side = search->position.side;
    int draw = value_of_score(search->optimism[side] - search->contempt[side]);
    return verdict_of(&search->position, draw);
}

/* The three functions below call one another. Each returns a value for the
 * side to act that is exact if between alpha and beta, and else a bound. */
static int node_value(struct search *search, int depth, int alpha, int beta);

static int outcome_value(struct search *search, struct action action,
                         enum outcome outcome, int depth, int alpha, int beta) {
    struct undo undo = play(&search->position, action, outcome);
    int value = -node_value(search, depth - 1, -beta, -alpha);
    take_back(&search->position, action, undo);
    return value;
}

/* An action has at most two outcomes. Once the rarer one's value is known, the
 * window for the mean gives a window for the other. */
static int action_value(struct search *search, struct action action, int depth,
                        int alpha, int beta) {
    struct odds odds = odds_of(&search->position, action);
    enum outcome failure = failure_of(odds);
    bool favourite = 2 * odds.target_dies >= CERTAIN;
    enum outcome likely = favourite ? TARGET_DIES : failure;
    enum outcome rare = favourite ? failure : TARGET_DIES;
    int p = larger(odds.target_dies, CERTAIN - odds.target_dies);
    int q = CERTAIN - p;
    if (q == 0)
        return outcome_value(search, action, likely, depth, alpha, beta);
    /* Outside these, no other outcome brings the mean into the window. */
    int low = larger(-BEYOND, (alpha * CERTAIN - p * WIN) / q - 1);
    int high = smaller(BEYOND, (beta * CERTAIN + p * WIN) / q + 1);
    int cut = 3 * q < CERTAIN && depth > 1; /* a very rare one gets less */
    int first = outcome_value(search, action, rare, depth - cut, low, high);
    if (first <= low || first >= high)
        return (q * first + p * (first <= low ? WIN : -WIN)) / CERTAIN;
    low = larger(-BEYOND, (alpha * CERTAIN - q * first) / p - 1);
    high = smaller(BEYOND, (beta * CERTAIN - q * first) / p + 1);
    int second = outcome_value(search, action, likely, depth, low, high);
    return (q * first + p * second) / CERTAIN;
}

/* Most actions after the first are worse than it. A cheap search, the shallower
 * the later its rank, asks only that; a full one follows if it is not. */
static int later_action_value(struct search *search, struct action action,
                              int rank, int depth, int alpha, int beta) {
    int cut = 0;
    for (int i = 0; i < COUNT_OF(reduction_ranks); i++)
        cut += rank >= reduction_ranks[i];
    bool wide = beta - alpha > RESEARCH_MARGIN && action.type != ATTACK;
    if (depth > 1 && abs(alpha) < SURE && (cut > 0 || wide)) {
        int bar = alpha + RESEARCH_MARGIN;
        int value =
            action_value(search, action, larger(1, depth - cut), bar, bar + 1);
        if (value <= bar)
            return smaller(value, alpha);
    }
    return action_value(search, action, depth, alpha, beta);
}

/* Tries `first`, if it is an action, and only if need be the shortlist. */
static struct advice best_reply(struct search *search, struct action first,
                                int depth, int alpha, int beta) {
    struct advice best = {first, -BEYOND};
    if (first.type != NO_ACTION)
        best.value = action_value(search, first, depth, alpha, beta);
    if (best.value >= beta || search->stopped)
        return best;
    struct shortlist list;
    make_shortlist(search, &list, BASE_WIDTH + WIDTH_PER_DEPTH * depth,
                   BASE_QUOTA + depth / DEPTH_PER_QUOTA);
    for (int i = 0; i < list.count && best.value < beta && !search->stopped;
         i++) {
        struct action action = list.items[i].action;
        if (same_action(action, first))
            continue;
        int value = best.value == -BEYOND
                        ? action_value(search, action, depth, alpha, beta)
                        : later_action_value(search, action, i, depth,
                                             larger(alpha, best.value), beta);
        if (value > best.value)
            best = (struct advice){action, value};
    }
    return best;
}

static int node_value(struct search *search, int depth, int alpha, int beta) {
    const struct position *position = &search->position;
    spend(search, 1 + headcount(position) / 48);
    if (ending_of(position) != NOT_OVER || wins_by_passing(position))
        return final_value(search);
    if (depth <= 0 || search->stopped)
        return estimate(search);
    uint64_t key = key_of(position);
    struct entry *entry = &search->table[key & (search->table_size - 1)];
    bool known = entry->key == key;
    if (known && entry->depth >= depth) {
        if (entry->low >= beta || entry->low == entry->high)
            return entry->low;
        if (entry->high <= alpha)
            return entry->high;
    }
    int guess = depth <= FUTILITY_DEPTH ? estimate(search) : -WIN;
    if (guess - FUTILITY_MARGIN * depth >= beta)
        return guess; /* so good that the enemy will not allow it */
    struct advice best = best_reply(search, known ? entry->action : no_action,
                                    depth, alpha, beta);
    if (search->stopped)
        return guess; /* unfinished work, which the root throws away */
    if (best.value > alpha && best.action.type == MOVE)
        remember(search, best.action, depth);
    *entry =
        (struct entry){key, best.action, best.value > alpha ? best.value : -WIN,
                       best.value < beta ? best.value : WIN, depth};
    return best.value;
}

/* ---- The bonus for progress ---- */

/* The search expects the enemy to parry every threat, so it sees no point in
 * making one, and would wait for ever. A bonus at the root makes it fight. */

/* The steps from a square until a soldier can attack his nearest prey: an enemy
 * whom he is likely to kill or, failing that, any. */
static int steps_to_foe(const struct position *position, int kind, int square) {
    const struct rules *rules = position->rules;
    int range = rules->kinds[kind].range, nearest = INT_MAX;
    for (int i = 0; i < position->count[!position->side]; i++) {
        struct soldier enemy = position->soldiers[!position->side][i];
        int chance = odds_between(rules, kind, enemy.kind, range).target_dies;
        int steps = larger(0, distance(square, enemy.square) - range);
        int rank = 1 - sign_of(2 * chance - CERTAIN);
        nearest = smaller(nearest, rank * MAX_BOARD + steps);
    }
    return nearest % MAX_BOARD;
}

/* What the bonuses of one position's actions have in common. */
struct progress {
    int quiet;    /* turns since the last death, as under the usual limit */
    int pressure; /* the bonus for a step on foot */
    int foremost[KINDS], mean; /* of the soldiers' steps to their prey */
};

static int pressure_of(const struct style *style,
                       const struct position *position, int quiet) {
    int left = turns_left(position), lead = lead_of(position, position->side);
    if (left <= 2)
        return 0; /* the search sees the end, and knows best */
    /* A larger board takes longer to cross, so the march must start sooner. */
    int patience = style->patience * USUAL_SIZE / position->rules->size;
    int growth = MIN_GROWTH + quiet + LATE_GROWTH * larger(0, quiet - patience);
    /* Whoever is behind must fight anyway, so he needs less urging. */
    int percent = lead > 0   ? style->pursuit * smaller(lead, MAX_LEAD)
                  : lead < 0 ? clamp(style->pursuit, 50, 100)
                             : 100;
    if (left > USUAL_LIMIT) { /* in the end, any fight is better than none */
        int overdue = larger(0, quiet - patience / 2);
        growth += 2 * overdue * overdue;
        percent = larger(percent, 100);
    }
    int64_t pressure =
        (int64_t)style->pressure * percent * growth / (100 * FULL_GROWTH);
    return pressure < 100 * WIN ? (int)pressure : 100 * WIN;
}

static struct progress progress_of(const struct style *style,
                                   const struct position *position) {
    int quiet = smaller(position->quiet, MAX_QUIET);
    int limit = smaller(quiet + turns_left(position), USUAL_LIMIT);
    struct progress now = {.quiet = quiet * USUAL_LIMIT / limit,
                           .foremost = {MAX_BOARD, MAX_BOARD, MAX_BOARD}};
    now.pressure = pressure_of(style, position, now.quiet);
    for (int i = 0; i < position->count[position->side]; i++) {
        struct soldier own = position->soldiers[position->side][i];
        int steps = steps_to_foe(position, own.kind, own.square);
        now.foremost[own.kind] = smaller(now.foremost[own.kind], steps);
        now.mean += steps;
    }
    now.mean /= larger(1, position->count[position->side]);
    return now;
}

/* Good odds count, and after many quiet turns the chance of a death does. */
static int attack_bonus(struct odds odds, const struct progress *now) {
    int decisive = 2 * (odds.target_dies + odds.attacker_dies) - CERTAIN;
    int overdue = larger(0, now->quiet - DECISIVE_AFTER);
    int64_t worth =
        EDGE_WEIGHT * edge_of(odds) + decisive * overdue / DECISIVE_TURNS;
    return (int)(now->pressure * worth / CERTAIN);
}

/* The foremost soldier of a kind is urged more, so that somebody arrives. If
 * the army is too far off to do so in time, that had best be an archer. A horse
 * is urged less, as he would outrun all help. */
static int move_bonus(const struct position *position, struct action move,
                      const struct progress *now) {
    const struct rules *rules = position->rules;
    int kind = soldier_at(position, move.from).kind, each = now->pressure;
    int before = steps_to_foe(position, kind, move.from);
    int steps = before - steps_to_foe(position, kind, move.to);
    int hurry = smaller(each, now->quiet * now->quiet / HURRY_DIVISOR) *
                clamp(now->mean - FAR_STEPS, 0, MAX_HURRY);
    if (before == now->foremost[kind])
        each = 2 * each + (kind == ARCHER ? hurry : 0);
    int pace = smaller(rules->kinds[kind].steps, rules->size / 2);
    int64_t bonus = (int64_t)(each / pace) * steps;
    return (int)(pace > 1 ? bonus * RIDE_PERCENT / 100 : bonus);
}

/* ---- The root ---- */

/* The root's actions, in the order of their values plus their bonuses. */
struct root {
    int count;
    struct candidate {
        struct action action;
        int value, bonus;
    } items[MAX_SHORTLIST];
};

static int merit_of(struct candidate candidate) {
    return candidate.value + candidate.bonus;
}

/* Moves an item forwards: to `place`, and past any that it beats. */
static void promote(struct root *root, int index, int place) {
    struct candidate *items = root->items, item = items[index];
    for (; index > place ||
           (index > 0 && merit_of(items[index - 1]) < merit_of(item));
         index--)
        items[index] = items[index - 1];
    items[index] = item;
}

/* Gives each action its bonus, and sorts them again. */
static void add_bonuses(struct root *root, const struct position *position,
                        const struct style *style, uint64_t seed) {
    struct progress now = progress_of(style, position);
    for (int i = 0; i < root->count; i++) {
        struct action action = root->items[i].action;
        uint64_t state = derive_seed(seed, action.from * SQUARES + action.to);
        int bonus = random_below(&state, style->noise + 1);
        if (action.type == MOVE)
            bonus += move_bonus(position, action, &now);
        else if (action.type == ATTACK)
            bonus += attack_bonus(odds_of(position, action), &now);
        else if (now.pressure && position->quiet < USUAL_LIMIT)
            bonus = -WIN; /* it is too early to agree to a draw */
        root->items[i].bonus = bonus;
        promote(root, i, i);
    }
}

/* Until it is searched, an action's priority stands in for its value. */
static void make_root(struct search *search, struct root *root, uint64_t seed) {
    const struct position *position = &search->position;
    struct shortlist list;
    make_shortlist(search, &list, MAX_SHORTLIST, MAX_SHORTLIST);
    root->count = list.count;
    for (int i = 0; i < list.count; i++)
        root->items[i] = (struct candidate){list.items[i].action,
                                            2 * list.items[i].value, 0};
    bool ends_soon = position->passes || turns_left(position) <= 2;
    if (!ends_soon || lead_of(position, position->side) <= 0) /* else won */
        add_bonuses(root, position, &search->style, seed);
}

/* Searches the root's actions to one depth, and moves the `wanted` best to the
 * front. False if stopped before it had that many. */
static bool search_root(struct search *search, struct root *root, int wanted,
                        int depth) {
    for (int i = 0; i < root->count; i++) {
        struct candidate *item = &root->items[i];
        bool all = i < wanted || depth == 1; /* depth 1 sorts the whole list */
        int bar =
            all ? INT_MIN : merit_of(root->items[wanted - 1]) - item->bonus;
        int value = later_action_value(search, item->action, i, depth,
                                       clamp(bar, -BEYOND, WIN), BEYOND);
        if (search->stopped && (depth > 1 || i >= wanted))
            return i >= wanted;
        if (value > bar) {
            item->value = value;
            promote(root, i, all ? i : wanted - 1);
        }
    }
    return true;
}

/* Deepens until the budget is spent. Stores the `wanted` best, with values as
 * the rest of the program has them: 0 is a sure loss, CERTAIN a sure win. */
static void deepen(struct search *search, struct root *root,
                   struct advice *best, int wanted) {
    for (int depth = 1; depth <= MAX_DEPTH; depth++) {
        struct root deeper = *root;
        if (search_root(search, &deeper, wanted, depth))
            *root = deeper;
        root->count = smaller(root->count, larger(wanted, FINALISTS));
        if (search->stopped || root->items[0].value == WIN)
            break;
    }
    for (int i = 0; i < wanted; i++)
        best[i] = (struct advice){root->items[i].action,
                                  (root->items[i].value + WIN) / 2};
}

/* Nothing is kept from one search to the next. */
static struct search *new_search(const struct position *position,
                                 const struct style *style,
                                 struct budget budget) {
    int64_t deadline = clock_ms() + budget.milliseconds;
    int entries = 64;
    while (entries < MAX_TABLE &&
           (entries < budget.nodes / 2 || entries / 1024 < budget.milliseconds))
        entries *= 2;
    struct search *search =
        zeroed(sizeof *search + entries * sizeof *search->table);
    search->evaluator = style->new_evaluator(position->rules);
    /* When any fight will do, a careful ordering may shortlist none. */
    bool endless = style->pressure && position->quiet > 2 * USUAL_LIMIT;
    search->ordering =
        (endless ? new_greed : style->new_ordering)(position->rules);
    search->position = *position;
    search->style = *style;
    search->budget = budget;
    search->deadline = deadline;
    search->table_size = entries;
    /* As a draw comes near, he grows bolder, to get a fight in time. */
    int quiet = progress_of(style, position).quiet * !lead_of(position, SOUTH);
    int percent = clamp(CONTEMPT_GROWTH * quiet, 100, MAX_CONTEMPT_PERCENT);
    /* The last duel is played soberly: there is nobody left to outwit. */
    for (int side = SOUTH; side <= NORTH && headcount(position) > 2; side++) {
        int sign = side == position->side ? 1 : -1;
        search->contempt[side] = sign * style->contempt * percent / 100;
        search->optimism[side] = sign * style->optimism * percent / 100;
    }
    return search;
}

static void free_search(struct search *search) {
    free(search->evaluator);
    free(search->ordering);
    free(search);
}

/* Finds up to `wanted` best actions of an unfinished position, best first, and
 * returns how many: at least one. Under a budget of nodes, the answer depends
 * on nothing but the arguments. */
static int best_actions(const struct position *position,
                        const struct style *style, struct budget budget,
                        uint64_t seed, struct advice *best, int wanted) {
    struct search *search = new_search(position, style, budget);
    struct root root = {0};
    make_root(search, &root, seed);
    wanted = clamp(root.count, 1, wanted);
    deepen(search, &root, best, wanted);
    free_search(search);
    return wanted;
}

/* Like best_actions, impartially, among the given ones. Returns the first. */
static struct candidate best_among(const struct position *position,
                                   struct root root, struct budget budget,
                                   struct advice *best, int wanted) {
    struct search *search = new_search(position, &impartial, budget);
    deepen(search, &root, best, wanted);
    free_search(search);
    return root.items[0];
}

/* ================================ Players ================================= */

struct player {
    const struct player_methods *methods;
    const char *name;
};

struct player_methods {
    /* Chooses for the side to act in an unfinished position. A machine keeps
     * nothing between turns and takes all its chance from the seed, so that
     * hint, undo and loading cannot change its play. */
    struct action (*choose)(const struct player *self,
                            const struct position *position, uint64_t seed);
};

static struct action random_choose(const struct player *self,
                                   const struct position *position,
                                   uint64_t seed) {
    (void)self;
    struct action_list list = list_actions(position);
    struct action action = list.items[random_below(&seed, list.count)];
    free(list.items);
    return action;
}

static struct action greedy_choose(const struct player *self,
                                   const struct position *position,
                                   uint64_t seed) {
    (void)self;
    struct action_list list = list_actions(position);
    struct advice best = {pass_action, -MAX_BOARD};
    int first = random_below(&seed, list.count); /* which breaks ties */
    for (int i = 0; i < list.count; i++) {
        struct action action = list.items[(first + i) % list.count];
        int greed = greed_for(position, action);
        if (greed > best.value)
            best = (struct advice){action, greed};
    }
    free(list.items);
    return best.action;
}

struct searcher {
    struct player player;
    struct style style;
    struct budget budget;
};

static struct action searcher_choose(const struct player *self,
                                     const struct position *position,
                                     uint64_t seed) {
    const struct searcher *searcher = (const struct searcher *)self;
    struct advice best;
    best_actions(position, &searcher->style, searcher->budget, seed, &best, 1);
    return best.action;
}

static const struct player_methods random_methods = {random_choose};
static const struct player_methods greedy_methods = {greedy_choose};
static const struct player_methods searcher_methods = {searcher_choose};

static const struct player random_player = {&random_methods, "random"};
static const struct player greedy_player = {&greedy_methods, "greedy"};

/* A yardstick that needs no fitted weights. */
static const struct searcher counter = {
    {&searcher_methods, "counter"},
    {new_head_count, new_greed, .pressure = 300, .pursuit = 100, .noise = 50},
    {.nodes = 1000}};

/* The levels are one player, with other budgets and tempers. */
static const struct searcher beginner = {
    {&searcher_methods, "beginner"},
    {new_network, new_policy, .pressure = 1500, .pursuit = 200, .noise = 60000},
    {.nodes = 30}};
static const struct searcher easy = {
    {&searcher_methods, "easy"},
    {new_network, new_policy, .pressure = 1500, .pursuit = 200, .noise = 2900},
    {.nodes = 20}};
static const struct searcher normal = {
    {&searcher_methods, "normal"},
    {new_network, new_policy, .contempt = CONTEMPT, .optimism = CONTEMPT,
     .pressure = 400, .pursuit = 180, .noise = 200},
    {.nodes = 1500}};
static const struct searcher hard = {
    {&searcher_methods, "hard"},
    {new_network, new_policy, .contempt = CONTEMPT, .optimism = CONTEMPT,
     .pressure = 80, .pursuit = 15, .patience = 44, .noise = 30},
    {.nodes = 50000}};

static const struct player *const machines[] = {
    &random_player, &greedy_player, &counter.player, &beginner.player,
    &easy.player,   &normal.player, &hard.player};

/* The machine player of that name, or NULL. */
static const struct player *find_machine(const char *name) {
    for (int i = 0; i < COUNT_OF(machines) && name; i++)
        if (same_word(name, machines[i]->name))
            return machines[i];
    return NULL;
}

#define LEVEL_NAMES "beginner, easy, normal or hard"

static bool is_level(const char *name) {
    const struct player *player = find_machine(name);
    return player && strstr(LEVEL_NAMES, player->name);
}

/* ================================= Games ================================== */

/* A turn as it was played: enough to tell of it and to take it back. */
struct turn {
    struct action action;
    struct odds odds;
    int roll; /* 1 to CERTAIN */
    enum outcome outcome;
    struct undo undo;
};

struct game {
    struct config config;
    struct rules rules;
    uint64_t seed;
    const struct player *players[2], *person; /* who takes any human's seat */
    struct position position;                 /* after `played` turns */
    struct turn *turns; /* those from `played` to `recorded` are undone */
    int played, recorded, capacity;
};

static void start_game(struct game *game) {
    game->rules = make_rules(&game->config);
    set_up(&game->position, &game->rules);
}

static const struct turn *last_turn(const struct game *game) {
    return game->played > 0 ? &game->turns[game->played - 1] : NULL;
}

static bool is_typed(const struct game *game, int side) {
    return game->players[side] == game->person;
}

static bool anybody_types(const struct game *game) {
    return is_typed(game, SOUTH) || is_typed(game, NORTH);
}

static bool has_resigned(const struct game *game) {
    return last_turn(game) && last_turn(game)->action.type == RESIGN;
}

static bool is_over(const struct game *game) {
    return has_resigned(game) || ending_of(&game->position) != NOT_OVER;
}

/* Above 0 if South has won a finished game, below 0 if North has. */
static int result_of(const struct game *game) {
    if (has_resigned(game))
        return game->position.side == SOUTH ? 1 : -1;
    return sign_of(lead_of(&game->position, SOUTH));
}

/* All chance in a turn comes from this seed and from no running generator, so
 * nothing that is asked, undone or loaded before the turn can change it. */
static uint64_t turn_seed(const struct game *game) {
    return derive_seed(game->seed, game->played);
}

/* Each attack has its own roll, so undo tells nothing about another one. Saved
 * games hold no rolls: a change here needs a new version of their format. */
static int roll_for(const struct game *game, struct action action) {
    uint64_t state = derive_seed(turn_seed(game), action.from);
    state = derive_seed(state, action.to);
    return 1 + random_below(&state, CERTAIN);
}

/* Rolls for a legal action, plays it and records it. */
static const struct turn *take_turn(struct game *game, struct action action) {
    if (game->played == game->capacity) {
        game->capacity = 2 * game->capacity + 16;
        game->turns =
            reallocate(game->turns, game->capacity * sizeof *game->turns);
    }
    struct turn *turn = &game->turns[game->played];
    turn->action = action;
    turn->odds = odds_of(&game->position, action);
    turn->roll = roll_for(game, action);
    bool hit = turn->roll <= turn->odds.target_dies;
    turn->outcome = hit ? TARGET_DIES : failure_of(turn->odds);
    turn->undo = play(&game->position, action, turn->outcome);
    game->recorded = ++game->played;
    return turn;
}

/* Takes back all but the first turns. They stay recorded, for redo. */
static void go_back(struct game *game, int played) {
    while (game->played > played) {
        const struct turn *turn = &game->turns[--game->played];
        take_back(&game->position, turn->action, turn->undo);
    }
}

/* ================================= Danger ================================= */

/* An attack that can be made in one turn. Without one, all is 0. */
struct threat {
    int from, to;
    int chance, edge; /* to kill, and as edge_of gives it */
};

static struct threat graver(struct threat a, struct threat b) {
    return b.chance > a.chance ? b : a;
}

/* The enemy attack that would be likeliest to kill a soldier on `to`. */
static struct threat threat_at(const struct position *position,
                               struct soldier victim, int to) {
    struct threat worst = {0};
    for (int i = 0; i < position->count[!victim.side]; i++) {
        struct soldier foe = position->soldiers[!victim.side][i];
        struct odds odds = odds_between(position->rules, foe.kind, victim.kind,
                                        distance(foe.square, to));
        if (odds.target_dies > worst.chance)
            worst = (struct threat){foe.square, to, odds.target_dies,
                                    edge_of(odds)};
    }
    return worst;
}

static int risk_of(const struct position *position, struct action move) {
    return threat_at(position, soldier_at(position, move.from), move.to).chance;
}

static bool is_deadly(int chance) {
    return 2 * chance > CERTAIN;
}

/* An army's dangers in one position, beside those in another. All that the
 * advice says of danger comes from here, so it cannot contradict itself. */
struct dangers {
    struct threat there;   /* the gravest there */
    struct threat avoided; /* the gravest here that a soldier escapes there */
};

/* The side must have the same soldiers in both. An attack against the odds is
 * no danger to escape. */
static struct dangers compare_dangers(const struct position *here,
                                      const struct position *there, int side) {
    struct dangers all = {{0}, {0}};
    for (int i = 0; i < here->count[side]; i++) {
        struct soldier was = here->soldiers[side][i],
                       is = there->soldiers[side][i];
        struct threat a = threat_at(here, was, was.square);
        struct threat b = threat_at(there, is, is.square);
        all.there = graver(all.there, b);
        if (a.edge >= 0 && b.chance < a.chance && !is_deadly(b.chance))
            all.avoided = graver(all.avoided, a);
    }
    return all;
}

/* =========================== Describing a game ============================ */

/* "the archer on c4" */
static struct text the_soldier(const struct position *position, int at) {
    return FORMAT("the %s on %s", name_at(position, at), square_name(at).s);
}

/* "archer on spearman, 60% to kill, 0% to die" */
static struct text describe_attack(const struct position *position,
                                   struct action attack) {
    struct odds odds = odds_of(position, attack);
    return FORMAT("%s on %s, %s%% to kill, %s%% to die",
                  name_at(position, attack.from), name_at(position, attack.to),
                  percent(odds.target_dies).s, percent(odds.attacker_dies).s);
}

/* "safe for now", "at a 20% risk" */
static struct text risk_text(const struct position *position,
                             struct action move) {
    int risk = risk_of(position, move);
    return FORMAT(risk ? "at a %s%% risk" : "safe for now", percent(risk).s);
}

static struct text describe_outcome(const struct turn *turn) {
    struct soldier fallen = turn->undo.fallen;
    if (turn->outcome == NOBODY_DIES)
        return FORMAT("the arrow misses");
    return FORMAT("%s's %s on %s dies", side_names[fallen.side],
                  kind_names[fallen.kind], square_name(fallen.square).s);
}

static struct text describe_result(const struct game *game) {
    const struct position *position = &game->position;
    int lead = result_of(game);
    int winner = lead > 0 ? SOUTH : NORTH;
    if (has_resigned(game))
        return FORMAT("Game over: %s resigned. %s wins.", side_names[!winner],
                      side_names[winner]);
    struct text cause = FORMAT("both sides passed");
    if (ending_of(position) == DESTROYED)
        cause = FORMAT("%s's army is destroyed", side_names[!winner]);
    if (ending_of(position) == TOO_QUIET)
        cause =
            FORMAT("%s without a death", counted(position->quiet, "turn").s);
    return FORMAT("Game over: %s. %s %s, with %s against %d.", cause.s,
                  lead ? side_names[winner] : "It", lead ? "wins" : "is a draw",
                  counted(position->count[winner], "soldier").s,
                  position->count[!winner]);
}

/* "  7. South e6xf7" for the turn with index 6. */
static struct text describe_turn(const struct game *game, int index) {
    return FORMAT("%3d. %s %s", index + 1, side_names[index % 2],
                  action_name(game->turns[index].action).s);
}

static struct text describe_army(const struct position *position, int side) {
    const char *letters = kind_letters[side];
    int counts[KINDS] = {0};
    for (int i = 0; i < position->count[side]; i++)
        counts[position->soldiers[side][i].kind]++;
    return FORMAT("%s has %d: %d %c, %d %c, %d %c", side_names[side],
                  position->count[side], counts[0], letters[0], counts[1],
                  letters[1], counts[2], letters[2]);
}

static int count_attacks(const struct position *position, int side) {
    struct action attacks[MAX_ARMY];
    int count = 0;
    for (int i = 0; i < position->count[side]; i++)
        count +=
            list_attacks(position, position->soldiers[side][i].square, attacks);
    return count;
}

enum { PANEL_LINES = 9 };

/* The lines that go beside the board. Those with nothing to say stay empty. */
static void fill_panel(const struct game *game, struct text *panel) {
    const struct position *position = &game->position;
    const struct turn *last = last_turn(game);
    int limit = game->rules.quiet_turns;
    panel[0] = is_over(game) ? FORMAT("The game is over")
                             : FORMAT("Turn %d, %s to act", game->played + 1,
                                      side_names[position->side]);
    if (last)
        panel[1] = FORMAT("Last: %s, %s", side_names[!position->side],
                          action_name(last->action).s);
    if (position->passes == 1 && !is_over(game))
        panel[2] = FORMAT("Another pass ends the game");
    panel[3] = describe_army(position, NORTH);
    panel[4] = describe_army(position, SOUTH);
    int south = count_attacks(position, SOUTH);
    int north = count_attacks(position, NORTH);
    if (south + north > 0)
        panel[5] = FORMAT("Attacks open: South %d, North %d", south, north);
    if (limit > 0 && !is_over(game))
        panel[6] = FORMAT("Ends in %s if nobody dies",
                          counted(limit - position->quiet, "turn").s);
    panel[8] = FORMAT("A archer, S spearman, C cavalryman");
}

enum { HINTS = 3 };

/* What a drawing of the board points out on a square. */
enum mark {
    UNMARKED,
    CHOSEN, /* or the soldier who acts */
    TARGET,
    SAFE, /* to move to, as are the next two */
    RISKY,
    DEADLY,
    FALLEN,
    HINTED, /* either end of the first hint; the next two follow */
    /* Only the full screen has these. */
    VACATED = HINTED + HINTS, /* by the last move */
    SURVIVOR,                 /* of the last attack, as its target */
    COVERED                   /* by an enemy archer */
};

/* Each mark's three characters, of which a soldier takes the middle one, and
 * its colour on a dark and a light square. Colour only repeats the characters.
 * The numbers are xterm's colours above 15, which no theme changes. */
static const struct look {
    char text[4];
    int colours[2];
} looks[] = {
    [UNMARKED] = {" . ", {187, 230}},   [COVERED] = {" : ", {181, 224}},
    [CHOSEN] = {"(.)", {117, 117}},     [VACATED] = {"( )", {153, 153}},
    [TARGET] = {"[.]", {208, 208}},     [SURVIVOR] = {"[.]", {215, 215}},
    [SAFE] = {" * ", {114, 157}},       [RISKY] = {" ? ", {220, 227}},
    [DEADLY] = {" ! ", {170, 213}},     [FALLEN] = {" + ", {208, 208}},
    [HINTED] = {"11 ", {41, 41}},       [HINTED + 1] = {"22 ", {80, 80}},
    [HINTED + 2] = {"33 ", {147, 147}},
};

/* What to point out on the board. With nothing, it is the last turn. */
struct highlight {
    int chosen;           /* the square of a soldier whose choices show */
    struct action coming; /* the action that is about to be played */
    struct action hints[HINTS];
};

/* All that a display shows of a position. */
struct view {
    const struct position *position;
    unsigned char marks[SQUARES];
    int cursor; /* its square, or 0 */
    struct text panel[PANEL_LINES];
};

static void mark_choices(struct view *view, int from) {
    struct action actions[MAX_MOVES];
    for (int i = list_moves(view->position, from, actions); i-- > 0;) {
        int risk = risk_of(view->position, actions[i]);
        view->marks[actions[i].to] = SAFE + (risk > 0) + is_deadly(risk);
    }
    for (int i = list_attacks(view->position, from, actions); i-- > 0;)
        view->marks[actions[i].to] = TARGET;
    view->marks[from] = CHOSEN;
}

/* A pass marks only square 0, which is off the board. */
static void mark_ends(struct view *view, struct action action, enum mark from,
                      enum mark to) {
    view->marks[action.from] = from;
    view->marks[action.to] = to;
}

static void mark_turn(struct view *view, const struct turn *turn) {
    bool moved = turn->action.type == MOVE;
    mark_ends(view, turn->action, moved ? VACATED : CHOSEN,
              moved ? CHOSEN : SURVIVOR);
    view->marks[turn->undo.fallen.square] = FALLEN;
}

static void mark_cover(struct view *view, int side) {
    const struct position *position = view->position;
    int range = position->rules->kinds[ARCHER].range;
    for (int i = 0; i < position->count[side]; i++) {
        struct soldier own = position->soldiers[side][i];
        for (int square = 0; square < SQUARES && own.kind == ARCHER; square++)
            if (distance(square, own.square) <= range)
                view->marks[square] = COVERED;
    }
}

static void make_view(struct view *view, const struct game *game,
                      struct highlight highlight) {
    int side = game->position.side;
    *view = (struct view){.position = &game->position};
    fill_panel(game, view->panel);
    if (anybody_types(game))
        mark_cover(view, is_typed(game, side) ? !side : side);
    if (highlight.chosen)
        mark_choices(view, highlight.chosen);
    else if (highlight.coming.from)
        mark_ends(view, highlight.coming, CHOSEN, TARGET);
    else if (last_turn(game) && !highlight.hints[0].from)
        mark_turn(view, last_turn(game));
    for (int i = HINTS; i-- > 0;)
        mark_ends(view, highlight.hints[i], HINTED + i, HINTED + i);
}

/* ================================ Displays ================================ */

enum { LABEL_WIDTH = 3 }; /* of a row's number, on either side of the board */

/* The rows, or the columns, of the board that are drawn. */
struct sight {
    int first, count;
};

struct layout {
    int size;          /* of the board */
    int width, height; /* of a square, in characters */
    struct sight rows, columns;
};

/* How a person sees a game and answers. Whatever he does to answer, the display
 * turns into a line that he could have typed. */
struct display {
    const struct display_methods *methods;
    const struct game *game;
    enum { NO_COLOURS, EIGHT_COLOURS, MANY_COLOURS } palette;
    bool is_full_screen;
    bool can_continue; /* an earlier game is on offer */
    struct view view;  /* and layout: what was last drawn, and where */
    struct layout layout;
};

struct display_methods {
    /* Adds a paragraph. One that is not `wrapped` keeps to a single line. */
    void (*print)(struct display *self, const char *text, bool wrapped);
    void (*show)(struct display *self, struct highlight highlight);
    /* Returns a line, or NULL at the end of input. A question has `answers`,
     * each in brackets, of which the last declines. */
    char *(*ask)(struct display *self, const char *prompt, const char *answers);
    /* Unless NULL, shows the action that a machine is about to play. */
    void (*announce)(struct display *self, struct action action);
};

/* Like printf, for a paragraph. */
#define SAY(display, ...)                                                      \
    (display)->methods->print(display, FORMAT(__VA_ARGS__).s, true)

/* A paragraph that is being broken into lines. */
struct wrapper {
    const char *line; /* NULL before the first */
    int indent, length;
};

/* Finds the next line: wider than `width` only if a word is, or for 0. */
static bool wrap(struct wrapper *at, const char *paragraph, int width) {
    if (at->line && !at->line[at->length])
        return false;
    at->line = at->line ? at->line + at->length + 1 : paragraph;
    at->indent = at->line > paragraph && *at->line && *paragraph == ' ' ? 4 : 0;
    at->length = (int)strcspn(at->line, "\n");
    if (width == 0 || at->indent + at->length <= width)
        return true;
    at->length = width - at->indent;
    while (at->length > 0 && at->line[at->length] != ' ')
        at->length--;
    if (at->length == 0)
        at->length = (int)strcspn(at->line, " \n");
    return true;
}

/* ---- The board, as both displays draw it ---- */

/* A column's name of two letters is written downwards, on two lines. */
static int names_height(const struct layout *layout) {
    return layout->size > 26 ? 2 : 1;
}

static int board_height(const struct layout *layout) {
    return layout->rows.count * layout->height + 2 * names_height(layout);
}

static int board_width(const struct layout *layout) {
    return layout->columns.count * layout->width + 2 * LABEL_WIDTH;
}

/* The square that is drawn at a place, or 0. */
static int square_under(const struct layout *layout, int x, int y) {
    int line = (y - names_height(layout)) / layout->height;
    int cell = (x - LABEL_WIDTH) / layout->width;
    if (y < names_height(layout) || line >= layout->rows.count ||
        x < LABEL_WIDTH || cell >= layout->columns.count)
        return 0;
    return square_at(layout->rows.first + layout->rows.count - 1 - line,
                     layout->columns.first + cell);
}

/* Scrolling text has fewer marks, and no brackets on narrow squares. */
static struct look look_of(const struct display *display, int square) {
    const struct view *view = &display->view;
    enum mark mark = view->marks[square];
    bool plain = !display->is_full_screen;
    struct look look = looks[plain && mark >= VACATED ? UNMARKED : mark];
    if (view->position->board[square] != EMPTY)
        look.text[1] = letter_at(view->position, square);
    else if (is_digit(look.text[0]))
        look.text[0] = ' ';
    if (square == view->cursor)
        look = (struct look){{'{', look.text[1], '}'}, {231, 231}};
    if (plain && display->layout.width < 3 && look.text[2] != ' ')
        sprintf(look.text, " %c ", mark == TARGET ? 'x' : look.text[1]);
    return look;
}

/* A soldier's token is white on his side's colour, and a square black on its
 * own. With eight colours, only the tokens have any. */
static void set_colour(const struct display *display, int colour) {
    static const char *const tokens[][2] = {
        [EIGHT_COLOURS] = {"1;37;44", "1;37;41"},
        [MANY_COLOURS] = {"1;38;5;231;48;5;25", "1;38;5;231;48;5;124"}};
    if (display->palette == NO_COLOURS)
        return;
    if (colour == SOUTH || colour == NORTH)
        printf("\033[%sm", tokens[display->palette][colour]);
    else if (display->palette == MANY_COLOURS && colour > 0)
        printf("\033[0;38;5;16;48;5;%dm", colour);
    else
        fputs("\033[0m", stdout);
}

/* Draws one line of a square, counted from its middle. Narrow squares share
 * their gaps, so it takes the last one's closing bracket, and gives its own. */
static char draw_square(const struct display *display, int square, int line,
                        char bracket) {
    static const char *const captions[KINDS] = {" bow ", "spear", "horse"};
    const struct position *position = display->view.position;
    struct look look = look_of(display, square);
    int paper = look.colours[(row_of(square) + column_of(square)) % 2];
    int width = display->layout.width, half = width / 2, token = paper;
    const char *text = line == 0 ? look.text : " ";
    bool has_caption = line == 1 && display->layout.height >= 4;
    if (position->board[square] != EMPTY && (line == 0 || has_caption)) {
        token = soldier_at(position, square).side;
        text = line ? captions[soldier_at(position, square).kind] : text;
    }
    int reach = (int)strlen(text) / 2, shown = -1;
    for (int x = -half; x < width - half; x++) {
        int colour = abs(x) < larger(1, half) ? token : paper;
        char c = abs(x) <= reach ? text[x + reach] : ' ';
        if (colour != shown)
            set_colour(display, shown = colour);
        putchar(x == -half && c == ' ' ? bracket : c);
    }
    return width == 2 ? look.text[2] : ' ';
}

/* Draws a line of the columns' names, after a sign if there are more rows. */
static void draw_names(const struct layout *layout, int y) {
    struct sight rows = layout->rows, columns = layout->columns;
    bool top = y < names_height(layout);
    bool more = top ? rows.first + rows.count < layout->size : rows.first > 0;
    int letter = 2 + y - (top ? names_height(layout) : board_height(layout));
    printf(" %c", more ? "v^"[top] : ' ');
    for (int i = 0; i < columns.count; i++)
        printf("%*c", i ? layout->width : 2 + layout->width / 2,
               FORMAT("%2s", column_name(columns.first + i).s).s[letter]);
}

/* Draws the board's line `y`, with its labels and without a newline. */
static void draw_line(const struct display *display, int y) {
    const struct layout *layout = &display->layout;
    struct sight columns = layout->columns;
    int first = square_under(layout, LABEL_WIDTH, y), height = layout->height;
    if (!first) {
        draw_names(layout, y);
        return;
    }
    int line = (y - names_height(layout)) % height - (height - 1) / 2;
    struct text label = line ? FORMAT("  ") : FORMAT("%2d", row_of(first) + 1);
    bool more = columns.first + columns.count < layout->size;
    char bracket = ' ';
    printf("%s%c", label.s, columns.first > 0 ? '<' : ' ');
    for (int square = first; square < first + columns.count; square++)
        bracket = draw_square(display, square, line, bracket);
    set_colour(display, -1);
    printf("%c%s%s", bracket, label.s, more ? ">" : "");
}

/* ---- Scrolling text ---- */

enum { TEXT_WIDTH = 79, PANEL_WIDTH = 38 };

struct scroll {
    struct display display;
    struct reader *input;
};

static void scroll_print(struct display *self, const char *text, bool wrapped) {
    (void)self;
    for (struct wrapper at = {0}; wrap(&at, text, wrapped ? TEXT_WIDTH : 0);)
        printf("%*s%.*s\n", at.indent, "", at.length, at.line);
}

static void scroll_show(struct display *self, struct highlight highlight) {
    int size = self->game->rules.size;
    int width = size <= 11 ? 3 : size <= 36 ? 2 : 1;
    const struct text *panel = self->view.panel;
    self->layout = (struct layout){size, width, 1, {0, size}, {0, size}};
    bool beside = board_width(&self->layout) + 2 + PANEL_WIDTH <= TEXT_WIDTH;
    make_view(&self->view, self->game, highlight);
    putchar('\n');
    for (int y = 0; y < board_height(&self->layout); y++) {
        const char *fact =
            beside && y > 0 && y <= PANEL_LINES ? panel[y - 1].s : "";
        draw_line(self, y);
        printf("%s%s\n", *fact ? "  " : "", fact);
    }
    for (int line = 0; line < PANEL_LINES && !beside; line++)
        if (panel[line].s[0])
            puts(panel[line].s);
    putchar('\n');
}

static char *scroll_ask(struct display *self, const char *prompt,
                        const char *answers) {
    (void)answers;
    struct reader *input = ((struct scroll *)self)->input;
    printf("%s> ", prompt);
    fflush(stdout);
    if (!read_line(input)) {
        putchar('\n');
        return NULL;
    }
    if (input->fault)
        input->line[0] = '\0';
    char *line = trim(input->line);
    /* Show a script's line as a terminal would, so the output reads alike. */
    if (!input_is_terminal())
        puts(escaped(line, 60, true).s);
    if (input->fault)
        SAY(self, "Refused: %s.", input->fault);
    return line;
}

static const struct display_methods scroll_methods = {scroll_print, scroll_show,
                                                      scroll_ask, NULL};

/* ---- Keys and clicks, as xterm reports them ---- */

enum {
    CTRL_D = 4,
    CTRL_U = 21,
    CTRL_W = 23,
    ESC = 27,
    DEL = 127,
    ESCAPE_MS = 50,     /* an ESC with nothing after it for so long is a key */
    SEQUENCE_MS = 1000, /* a sequence may arrive in pieces over a slow line */
    PAGE_ROWS = 9,
    WHEEL_ROWS = 3,
};

struct event {
    enum { NOTHING, CLOSED, TYPED, CANCEL, ARROW, WHEEL, CLICK } type;
    int byte; /* that was typed */
    int x, y; /* a place from the top left, or a step right and down */
};

/* The mouse's report is ESC [ < BUTTON ; X ; Y, and M or m. A click counts on
 * its release, or after [quit] the shell would get that. */
static struct event event_of_mouse(const int numbers[3], bool is_press) {
    enum { LEFT = 0, RIGHT = 2, WHEEL_UP = 64, WHEEL_DOWN, MODIFIERS = 28 };
    int button = numbers[0] & ~MODIFIERS, down = button == WHEEL_UP ? -1 : 1;
    if (button == LEFT && !is_press)
        return (struct event){CLICK, .x = numbers[1] - 1, .y = numbers[2] - 1};
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return (struct event){WHEEL, .y = down * WHEEL_ROWS};
    bool cancels = button == RIGHT && !is_press;
    return (struct event){.type = cancels ? CANCEL : NOTHING};
}

/* Reads what follows ESC [ or ESC O: numbers and signs, up to a last byte from
 * @ to ~. All of an unknown sequence is dropped, so that none is typed. */
static struct event read_sequence(int *held) {
    int numbers[3] = {0}, index = 0, byte;
    bool is_mouse = false;
    while ((byte = next_byte(SEQUENCE_MS)) >= ' ' && byte < '@') {
        is_mouse |= byte == '<';
        index += byte == ';' && index < 3;
        if (is_digit(byte) && index < 3 && numbers[index] < 10000)
            numbers[index] = numbers[index] * 10 + byte - '0';
    }
    if (byte < '@' || byte > '~')
        *held = byte; /* it has cut the sequence short */
    else if (is_mouse && index == 2 && lower(byte) == 'm')
        return event_of_mouse(numbers, byte == 'M');
    else if (byte == 'M' && !is_mouse) /* a report from before SGR: 3 bytes */
        for (int i = 0; i < 3; i++)
            (void)next_byte(ESCAPE_MS);
    if (byte >= 'A' && byte <= 'D')
        return (struct event){ARROW, .x = (byte == 'C') - (byte == 'D'),
                              .y = (byte == 'B') - (byte == 'A')};
    if (byte == '~' && (*numbers == 5 || *numbers == 6)) /* Page Up, Down */
        return (struct event){WHEEL, .y = PAGE_ROWS * (*numbers == 5 ? -1 : 1)};
    return (struct event){.type = NOTHING};
}

/* *held is a byte that was read ahead, or NO_BYTE. */
static struct event read_event(int *held, int milliseconds) {
    int byte = *held != NO_BYTE ? *held : next_byte(milliseconds);
    *held = NO_BYTE;
    if (byte == EOF || byte == NO_BYTE)
        return (struct event){.type = byte == EOF ? CLOSED : NOTHING};
    if (byte != ESC)
        return (struct event){TYPED, .byte = byte};
    byte = next_byte(ESCAPE_MS);
    if (byte == '[' || byte == 'O')
        return read_sequence(held);
    *held = byte;
    return (struct event){.type = CANCEL};
}

/* ---- The full screen: drawing ---- */

/* The board is at the top left. Beside it stand the buttons, the panel and the
 * log, and under it a status row and the prompt. The notes, which are what was
 * said since the last line, go wherever there is room. */

enum {
    LEAST_COLUMNS = 40,
    LEAST_ROWS = 10,
    SIDE_WIDTH = 32,  /* kept beside the board, */
    ROOMY_WIDTH = 42, /* and this much before its squares grow */
    NOTES_ROW = 18,   /* under a small board, the log ends here */
    SIGHT_MARGIN = 3, /* squares that stay in sight round the focus */
    STAGE_MS = 300,   /* for each stage of the enemy's action */
    LINGER_MS = 700,  /* on an outcome that is about to leave the window */
};

/* A part of the window that text runs down. One of no height only counts. */
struct pane {
    int x, y, width, height;
    int used;        /* rows so far, from below 0 if the first are skipped */
    bool too_narrow; /* for some line */
};

struct screen {
    struct display display;
    /* What there is to show. */
    struct highlight highlight;
    int cursors[2];      /* each side's square */
    bool pointing;       /* the keys are in use, so the cursor shows */
    struct action focus; /* its squares are kept in sight, unless they are 0 */
    char *notes; /* paragraphs: each a flag for `wrapped`, a text and a 0 */
    size_t notes_size;
    bool about_board;   /* the notes came with a board, and must not hide it */
    const char *prompt; /* NULL while machines play */
    const char *answers;
    /* Where lay_out has put it. */
    int width, height;
    struct pane side_pane, notes_pane;
    bool covering;      /* the notes hide the board */
    int above, below;   /* their lines that are out of sight */
    struct action home; /* the focus before the enemy's action led away */
    /* The input so far. */
    int held; /* for read_event */
    int length;
    char line[MAX_LINE + 2];
};

static void go_to(int x, int y) {
    printf("\033[%d;%dH", y + 1, x + 1);
}

/* A line that is too long is cut, but at the window's whole width the terminal
 * is left to wrap it, so that it can be copied in one piece. */
static void write_in(struct pane *pane, const char *text, bool wrapped) {
    for (struct wrapper at = {0}; wrap(&at, text, wrapped ? pane->width : 0);) {
        int rows = pane->x ? 1 : 1 + (at.indent + at.length - 1) / pane->width;
        int shown = smaller(rows, pane->height - pane->used);
        int length = smaller(at.length, shown * pane->width - at.indent);
        pane->too_narrow |= at.indent + at.length > rows * pane->width;
        if (pane->used >= 0 && shown > 0) {
            while (length > 0 && is_continuation(at.line[length]))
                length--;
            go_to(pane->x + at.indent, pane->y + pane->used);
            printf("%.*s", length, at.line);
        }
        pane->used += rows;
    }
}

static struct pane write_notes(const struct screen *screen, struct pane pane) {
    for (size_t i = 0; i < screen->notes_size;) {
        const char *text = screen->notes + i + 1;
        write_in(&pane, text, screen->notes[i]);
        i += strlen(text) + 2;
    }
    return pane;
}

/* Centres a line that is out of sight, and keeps any other off the edge. */
static void reveal(struct sight *sight, int line) {
    int margin = smaller(SIGHT_MARGIN, (sight->count - 1) / 2);
    if (line < sight->first || line >= sight->first + sight->count)
        sight->first = line - (sight->count - 1) / 2;
    sight->first =
        clamp(sight->first, line + margin + 1 - sight->count, line - margin);
}

/* A character is about twice as high as wide, and an odd width has a middle. */
static void fit_board(struct screen *screen) {
    struct layout *layout = &screen->display.layout;
    struct sight *rows = &layout->rows, *columns = &layout->columns;
    int size = screen->display.game->rules.size;
    if (layout->size != size) /* out of sight, so that reveal centres */
        *layout = (struct layout){size, .columns.first = MAX_BOARD};
    int across = screen->width - 2 * LABEL_WIDTH - 2;
    int room = across - smaller(SIDE_WIDTH, screen->width * 2 / 5);
    int down = screen->height - 2 - 2 * names_height(layout);
    layout->height =
        clamp(((across - ROOMY_WIDTH) / size - 1) / 2, 1, down / size);
    layout->width = 3 * size <= room ? 2 * layout->height + 1 : 2;
    columns->count = smaller(size, room / layout->width);
    rows->count = smaller(size, down);
    int squares[] = {screen->focus.from, screen->focus.to};
    for (int i = 0; i < COUNT_OF(squares) && squares[i]; i++) {
        reveal(rows, row_of(squares[i]));
        reveal(columns, column_of(squares[i]));
    }
    rows->first = clamp(rows->first, 0, size - rows->count);
    columns->first = clamp(columns->first, 0, size - columns->count);
}

static int cursor_of(const struct screen *screen) {
    return screen->cursors[screen->display.game->position.side];
}

/* A click on a word in brackets types it. */
static struct text buttons_of(const struct display *display) {
    bool opening = display->game->played == 0;
    if (!anybody_types(display->game))
        return FORMAT("Two machines play.\n");
    return FORMAT("[hint] [threats] [undo] [pass] [save] [review] [new] "
                  "[rules] [help] [quit]%s\n%s",
                  opening && display->can_continue ? " [continue]" : "",
                  opening ? "Level: [beginner] [easy] [normal] [hard]\n" : "");
}

/* The buttons come first, so that they keep their place. The panel's last line
 * only explains the letters, and is not worth two. */
static struct pane write_side(const struct screen *screen, struct pane pane) {
    const struct text *panel = screen->display.view.panel;
    bool is_narrow = (int)strlen(panel[PANEL_LINES - 1].s) > pane.width;
    write_in(&pane, buttons_of(&screen->display).s, true);
    for (int i = 0; i < PANEL_LINES - is_narrow; i++)
        if (panel[i].s[0])
            write_in(&pane, panel[i].s, true);
    pane.used++; /* a blank line */
    return pane;
}

/* Fills the rest of a pane with the latest turns. */
static void write_log(const struct game *game, struct pane pane) {
    static const char *const ends[] = {" misses", " kills", " loses"};
    int first = larger(0, game->played - (pane.height - pane.used));
    for (int i = first; i < game->played; i++) {
        const struct turn *turn = &game->turns[i];
        const char *end =
            turn->action.type == ATTACK ? ends[turn->outcome] : "";
        write_in(&pane, FORMAT("%s%s", describe_turn(game, i).s, end).s, false);
    }
}

/* The notes go under a small board, or else beside the board, or else over it.
 * In the opening they may take the panel's place, as it has nothing to tell. */
static struct pane place_notes(struct screen *screen, struct pane side) {
    int end = screen->height - 2, under = board_height(&screen->display.layout);
    struct pane pane = {.width = screen->width - 1};
    struct pane narrow = write_notes(screen, side);
    int needed = write_notes(screen, pane).used;
    int panel_end = write_side(screen, side).used;
    bool fits_beside = panel_end + narrow.used <= end && !narrow.too_narrow;
    bool fits_under = under + needed <= end;
    screen->covering =
        needed && !fits_under && !fits_beside && !screen->about_board;
    pane.y = clamp(end - needed, 0, larger(under + 1, NOTES_ROW));
    bool is_large = screen->display.layout.height > 1;
    if (!screen->covering && (!fits_under || (fits_beside && is_large))) {
        pane = side;
        needed = narrow.used;
        write_in(&side, buttons_of(&screen->display).s, true);
        int least = screen->display.game->played ? panel_end : side.used;
        pane.y = smaller(clamp(end - needed, least, panel_end), end - 3);
    }
    pane.height = end - pane.y;
    int hidden = larger(0, needed - pane.height);
    screen->above = screen->covering ? clamp(screen->above, 0, hidden) : 0;
    screen->below = hidden - screen->above;
    pane.used = -screen->above;
    return pane;
}

/* What Enter would do on the cursor's square. */
static struct text describe_cursor(const struct screen *screen) {
    const struct view *view = &screen->display.view;
    const struct position *position = view->position;
    int chosen = screen->highlight.chosen, to = view->cursor;
    int mark = chosen ? view->marks[to] : UNMARKED;
    struct action action = {mark == TARGET ? ATTACK : MOVE, chosen, to};
    struct text name = action_name(action), place = square_name(to);
    if (mark == CHOSEN)
        return FORMAT("Pick a square with the arrow keys or Tab, then Enter.");
    if (mark == TARGET)
        return FORMAT("%s: %s", name.s, describe_attack(position, action).s);
    if (mark >= SAFE && mark <= DEADLY)
        return FORMAT("%s: %s", name.s, risk_text(position, action).s);
    if (position->board[to] == EMPTY)
        return FORMAT("%s is empty. Tab jumps to a soldier.", place.s);
    const char *side = side_names[soldier_at(position, to).side];
    return FORMAT("%s: %s's %s", place.s, side, name_at(position, to));
}

/* The row above the prompt; NULL if it is the cursor's. */
static const char *status_of(const struct screen *screen) {
    if (!screen->prompt && anybody_types(screen->display.game))
        return "Any key skips this.";
    if (!screen->prompt)
        return "Space pauses, any other key hurries, and Ctrl-C leaves.";
    if (screen->answers)
        return screen->answers;
    if (screen->covering)
        return screen->below ? "Down or the wheel shows more. Esc closes this."
                             : "Esc or a click closes this.";
    if (screen->below)
        return "Page Down or the wheel shows the rest of the text.";
    if (screen->pointing)
        return NULL;
    return "Click a soldier, then a square. Enemy archers cover each ':'.";
}

/* This ends every frame, so a script can wait for "> " as on any terminal. */
static void draw_prompt(const struct screen *screen) {
    if (!screen->prompt)
        return;
    int room = screen->width - (int)strlen(screen->prompt) - 6;
    int cut = larger(0, screen->length - larger(0, smaller(room, 200)));
    while (is_continuation(screen->line[cut]))
        cut++;
    printf("%s> %s", screen->prompt, escaped(screen->line + cut, room, true).s);
}

static bool is_roomy(int width, int height) {
    return width >= LEAST_COLUMNS && height >= LEAST_ROWS;
}

/* Fits everything into the window as it now is. False if that is too small. */
static bool lay_out(struct screen *screen) {
    window_size(&screen->width, &screen->height);
    make_view(&screen->display.view, screen->display.game, screen->highlight);
    if (screen->pointing && screen->prompt && !screen->answers)
        screen->display.view.cursor = cursor_of(screen);
    if (!is_roomy(screen->width, screen->height))
        return false;
    fit_board(screen);
    int x = board_width(&screen->display.layout) + 2;
    struct pane side = {.x = x, .width = screen->width - x};
    screen->notes_pane = place_notes(screen, side);
    side.height = screen->notes_pane.y - 1;
    screen->side_pane = side;
    return true;
}

/* Draws the whole window in one write. */
static void draw(struct screen *screen) {
    fputs("\033[?25l\033[H", stdout); /* hides the terminal's own cursor */
    if (lay_out(screen)) {
        int end = screen->covering ? screen->side_pane.height : screen->height;
        for (int y = 0; y < screen->height; y++) {
            go_to(0, y);
            if (y < smaller(end, board_height(&screen->display.layout)))
                draw_line(&screen->display, y);
            fputs("\033[K", stdout);
        }
        struct pane side = write_side(screen, screen->side_pane);
        struct pane notes = write_notes(screen, screen->notes_pane);
        notes.used += notes.used > 0; /* a blank line */
        write_log(screen->display.game, notes.x ? notes : side);
        const char *status = status_of(screen);
        go_to(0, screen->height - 2);
        printf("%.*s", screen->width - 1,
               status ? status : describe_cursor(screen).s);
    } else {
        fputs("\033[JThe window is too small.", stdout);
    }
    go_to(0, larger(0, screen->height - 1));
    fputs("\033[?25h", stdout);
    draw_prompt(screen);
    fflush(stdout);
}

/* ---- The full screen: input ---- */

/* Each function here that returns a bool tells whether the line is complete. */

static bool enter_line(struct screen *screen, struct text line) {
    screen->length = sprintf(screen->line, "%s", line.s);
    return true;
}

static void clear_notes(struct screen *screen) {
    screen->notes_size = 0;
    screen->above = screen->below = 0;
    screen->about_board = screen->covering = false;
}

static void move_cursor(struct screen *screen, int square) {
    screen->cursors[screen->display.game->position.side] = square;
    screen->focus = (struct action){MOVE, square, 0};
}

/* The first press only brings the cursor out, unless it is on the chosen. */
static void step_cursor(struct screen *screen, struct event arrow) {
    const struct position *position = &screen->display.game->position;
    int from = cursor_of(screen), to = from + arrow.x - arrow.y * STRIDE;
    bool steps = screen->pointing || screen->highlight.chosen;
    move_cursor(screen, steps && position->board[to] != WALL ? to : from);
    screen->pointing = true;
}

/* Jumps to the chosen soldier's next target, or else to one's next soldier. */
static void jump_cursor(struct screen *screen) {
    const struct position *position = &screen->display.game->position;
    const unsigned char *marks = screen->display.view.marks;
    bool has_target = memchr(marks, TARGET, SQUARES);
    for (int i = 1, from = cursor_of(screen); i <= SQUARES; i++) {
        int square = (from + i) % SQUARES;
        bool is_own = position->board[square] >= 0 &&
                      soldier_at(position, square).side == position->side;
        if (has_target ? marks[square] == TARGET : is_own) {
            move_cursor(screen, square);
            break;
        }
    }
    screen->pointing = true;
}

/* Closes the notes, or else drops the chosen soldier. */
static bool let_go(struct screen *screen) {
    int chosen = screen->highlight.chosen;
    if (!screen->covering) {
        move_cursor(screen, chosen ? chosen : cursor_of(screen));
        screen->pointing &= chosen != 0;
        screen->highlight = (struct highlight){0};
    }
    clear_notes(screen);
    return false;
}

/* What a click or Enter on a square means. An action that is against the rules
 * is sent too, since the refusal teaches the rule. */
static bool pick(struct screen *screen, int square) {
    const struct position *position = &screen->display.game->position;
    int from = screen->highlight.chosen, side = position->side;
    bool empty = position->board[square] == EMPTY;
    move_cursor(screen, square);
    if (from && soldier_at(position, from).side == side &&
        (empty || soldier_at(position, square).side != side))
        return enter_line(screen, action_name((struct action){
                                      empty ? MOVE : ATTACK, from, square}));
    if (!empty && square != from)
        return enter_line(screen, square_name(square));
    return from && let_go(screen);
}

static void scroll_board(struct screen *screen, int right, int down) {
    screen->focus = no_action;
    screen->display.layout.columns.first += right;
    screen->display.layout.rows.first -= down;
}

/* A click on the labels scrolls that way, if there is more. */
static bool click_board(struct screen *screen, int x, int y) {
    const struct layout *layout = &screen->display.layout;
    int names = names_height(layout), square = square_under(layout, x, y);
    int right = (x >= board_width(layout) - LABEL_WIDTH) - (x < LABEL_WIDTH);
    int down = (y >= board_height(layout) - names) - (y < names);
    screen->pointing = false;
    if (square)
        return pick(screen, square);
    if (x < board_width(layout) && y < board_height(layout))
        scroll_board(screen, down ? 0 : right * layout->columns.count / 2,
                     down * layout->rows.count / 2);
    return false;
}

/* Types the word on a button, which starts after its opening bracket. */
static bool press(struct screen *screen, const char *button) {
    struct text word = FORMAT("%.*s", (int)strcspn(button, "]"), button);
    const char *verb = is_level(word.s) ? "new " : "";
    return enter_line(screen, FORMAT("%s%s", verb, word.s));
}

/* Presses the button at a place in a pane, if there is one. */
static bool click_button(struct screen *screen, struct pane pane,
                         const char *buttons, int x, int y) {
    struct wrapper at = {0};
    for (int row = pane.y; row <= y; row++)
        if (row >= pane.y + pane.height || !wrap(&at, buttons, pane.width))
            return false;
    x -= pane.x;
    for (int i = 0; i < at.length && i <= x; i++)
        if (at.line[i] == '[' && x <= i + (int)strcspn(at.line + i, "]"))
            return press(screen, at.line + i + 1);
    return false;
}

static void edit_line(struct screen *screen, int byte) {
    char *line = screen->line;
    int length = screen->length;
    if (byte == DEL || byte == '\b') {
        while (length > 0 && is_continuation(line[--length]))
            continue;
    } else if (byte == CTRL_W) {
        while (length > 0 && line[length - 1] == ' ')
            length--;
        while (length > 0 && line[length - 1] != ' ')
            length--;
    } else if (byte == CTRL_U) {
        length = 0;
    } else if (length <= MAX_LINE && (byte >= ' ' || byte == '\t')) {
        line[length++] = byte == '\t' ? ' ' : (char)byte;
    }
    screen->length = length;
    line[length] = '\0';
}

static bool take_key(struct screen *screen, int byte) {
    bool on_board = !screen->length && !screen->answers && lay_out(screen);
    if (byte == '\n' || byte == '\r') {
        if (on_board && screen->pointing && !screen->covering)
            return pick(screen, cursor_of(screen));
        screen->pointing &= !screen->length || screen->answers;
        return true;
    }
    if (byte == '\t' && on_board)
        jump_cursor(screen);
    else if (byte != ' ' || screen->length)
        edit_line(screen, byte);
    return false;
}

/* Under a question the board is inert. Esc declines, and in a review the arrow
 * keys turn the pages. */
static bool take_answer(struct screen *screen, struct event event) {
    const char *answers = screen->answers, *pages = strstr(answers, "[next]");
    struct pane status = {0, screen->height - 2, screen->width, .height = 1};
    if (event.type == CLICK)
        return click_button(screen, status, answers, event.x, event.y);
    if (event.type == CANCEL)
        return press(screen, strrchr(answers, '[') + 1);
    return pages && event.x && press(screen, event.x > 0 ? "next" : "back");
}

static bool take_event(struct screen *screen, struct event event) {
    if (event.type == TYPED)
        return take_key(screen, event.byte);
    if (event.type == NOTHING || !lay_out(screen))
        return false;
    struct text buttons = buttons_of(&screen->display);
    if (event.type == CLICK &&
        click_button(screen, screen->side_pane, buttons.s, event.x, event.y))
        return true;
    bool scrolls = event.type == WHEEL || (event.type == ARROW && event.y);
    if (event.type == WHEEL && screen->below && !screen->covering)
        screen->about_board = false; /* so that the notes get the window */
    else if (screen->covering && scrolls && screen->above + screen->below > 0)
        screen->above += event.y;
    else if (event.type == WHEEL && !screen->covering)
        scroll_board(screen, 0, event.y);
    else if (screen->answers)
        return take_answer(screen, event);
    else if (screen->covering || event.type == CANCEL)
        let_go(screen);
    else if (event.type == ARROW)
        step_cursor(screen, event);
    else
        return click_board(screen, event.x, event.y);
    return false;
}

/* Shows the screen for a time. A key cuts that short, and is kept. */
static void dwell(struct screen *screen, int milliseconds) {
    screen->prompt = screen->answers = NULL;
    if (screen->held == NO_BYTE) {
        draw(screen);
        screen->held = next_byte(milliseconds);
    }
}

static void screen_print(struct display *self, const char *text, bool wrapped) {
    struct screen *screen = (struct screen *)self;
    size_t start = screen->notes_size, size = strlen(text) + 1;
    screen->notes_size += 1 + size;
    screen->notes = reallocate(screen->notes, screen->notes_size);
    screen->notes[start] = wrapped;
    memcpy(screen->notes + start + 1, text, size);
}

static void screen_show(struct display *self, struct highlight highlight) {
    struct screen *screen = (struct screen *)self;
    const struct game *game = self->game;
    int chosen = highlight.chosen, size = game->rules.size;
    screen->highlight = highlight;
    screen->about_board = true;
    /* A cursor begins on a cavalryman in the middle of the front row. */
    for (int side = SOUTH; side <= NORTH; side++)
        if (game->position.board[screen->cursors[side]] == WALL ||
            (!last_turn(game) && !chosen))
            screen->cursors[side] =
                square_at(side == SOUTH ? 2 : size - 3, (size - 1) / 2);
    if (highlight.coming.from)
        screen->focus = highlight.coming;
    else if (highlight.hints[0].from)
        screen->focus = highlight.hints[0];
    else if (chosen || !last_turn(game))
        move_cursor(screen, chosen ? chosen : cursor_of(screen));
    else if (last_turn(game)->action.from)
        screen->focus = last_turn(game)->action;
}

/* Where the enemy's action has led out of sight, this first comes back. */
static char *screen_ask(struct display *self, const char *prompt,
                        const char *answers) {
    struct screen *screen = (struct screen *)self;
    if (screen->home.from && !is_over(self->game)) {
        dwell(screen, LINGER_MS);
        screen->focus = screen->home;
    }
    screen->home = no_action;
    screen->prompt = prompt;
    screen->answers = answers;
    edit_line(screen, CTRL_U);
    for (bool complete = false; !complete;) {
        if (screen->held == NO_BYTE)
            screen->held = next_byte(0);
        if (screen->held == NO_BYTE) /* or the frame would be stale at once */
            draw(screen);
        struct event event = read_event(&screen->held, -1);
        if (event.type == CLOSED || (event.byte == CTRL_D && !screen->length))
            return NULL;
        complete = take_event(screen, event);
    }
    clear_notes(screen);
    fputs("\r\033[K...", stdout); /* a review takes a moment */
    fflush(stdout);
    if (screen->length > MAX_LINE) {
        SAY(self, "Refused: %s.", line_too_long);
        edit_line(screen, CTRL_U);
    }
    plain_blanks(screen->line);
    return trim(screen->line);
}

/* Gives a spectator of two machines time to take in their last action. */
static void linger(struct screen *screen) {
    for (int wait = LINGER_MS; !interrupted;) {
        dwell(screen, wait);
        bool timed_out = screen->held == NO_BYTE && wait > 0;
        struct event event = read_event(&screen->held, 0);
        if (event.byte == ' ' && wait > 0)
            wait = -1;
        else if (event.type == WHEEL)
            scroll_board(screen, 0, event.y);
        else if (event.type != NOTHING || timed_out)
            break;
    }
    clear_notes(screen);
}

/* A person sees his own action, then the enemy's soldier, then its target. */
static void screen_announce(struct display *self, struct action action) {
    struct screen *screen = (struct screen *)self;
    screen_show(self, (struct highlight){0});
    if (!anybody_types(self->game)) {
        linger(screen);
        return;
    }
    dwell(screen, STAGE_MS);
    const struct layout *layout = &screen->display.layout;
    if (smaller(layout->rows.count, layout->columns.count) < layout->size &&
        last_turn(self->game))
        screen->home = screen->focus;
    struct action stages[] = {{action.type, action.from, 0}, action};
    for (int i = 0; i < COUNT_OF(stages) && action.from; i++) {
        screen_show(self, (struct highlight){.coming = stages[i]});
        dwell(screen, STAGE_MS);
    }
}

static const struct display_methods screen_methods = {
    screen_print, screen_show, screen_ask, screen_announce};

/* ================================= Advice ================================= */

enum {
    MISTAKES_SHOWN = 3,
    LEAST_MISTAKE = CERTAIN / 50,  /* a smaller loss is the search's noise */
    BLUNDER = CERTAIN / 10,        /* whatever its cause */
    LEAST_BLUNDER = CERTAIN / 400, /* if it gives a soldier away */
    ATTACK_BONUS = WIN - SURE - 1, /* of a hint; less than a sure win adds */
    STEP_BONUS = 150,
    RIDE_BONUS = 50,
    CHART_WIDTH = 70,
    CHART_HEIGHT = 5,
};

static const struct budget hint_budget = {.nodes = 20000};  /* a search */
static const struct budget review_budget = {.nodes = 8000}; /* a decision */

static int whole_percent(int chance) {
    return (chance + 50) / 100;
}

/* ---- Reasons ---- */

/* The position after an action. An attack that may kill does so if `lucky`,
 * and else leaves the soldiers as they were. */
static struct position played(const struct position *position,
                              struct action action, bool lucky) {
    bool kills = odds_of(position, action).target_dies >= (lucky ? 1 : CERTAIN);
    struct position after = *position;
    play(&after, action, kills ? TARGET_DIES : NOBODY_DIES);
    return after;
}

static struct text leaves(const struct position *after, struct threat danger) {
    return FORMAT("leaves %s to %s", the_soldier(after, danger.to).s,
                  the_soldier(after, danger.from).s);
}

/* How a move or a pass has settled the game, or NULL if it has not. */
static const char *end_of(const struct position *after, struct action action) {
    int lead = lead_of(after, !after->side);
    if (action.type == ATTACK || ending_of(after) == NOT_OVER)
        return wins_by_passing(after) ? "lets the enemy win by passing" : NULL;
    return lead > 0 ? "wins the game" : lead ? "loses the game" : "is a draw";
}

static struct text reason_to_attack(const struct position *position,
                                    struct action attack, int saved) {
    struct odds odds = odds_of(position, attack);
    struct text foe = the_soldier(position, attack.to), reason;
    if (odds.target_dies == CERTAIN)
        reason = FORMAT("kills %s for certain", foe.s);
    else
        reason = FORMAT("%s %s, with %s%% to kill",
                        odds.attacker_dies ? "fights" : "shoots at", foe.s,
                        percent(odds.target_dies).s);
    if (!saved || saved == attack.from)
        return reason;
    return FORMAT("%s, to save %s", reason.s, the_soldier(position, saved).s);
}

/* A rescue matters more than a threat, and a threat more than ground. */
static struct text reason_to_move(const struct position *before,
                                  const struct position *after,
                                  struct action move, int foe) {
    static const char *const verbs[] = {"pulls back", "shifts", "advances"};
    const char *name = name_at(before, move.from);
    int way = sign_of(ground_gained(before, move));
    struct text aim = FORMAT("%s the %s", verbs[way + 1], name);
    struct action attacks[MAX_ARMY];
    for (int i = list_attacks(after, move.to, attacks); i-- > 0;)
        if (edge_of(odds_of(after, attacks[i])) > 0)
            aim = FORMAT("threatens %s", the_soldier(after, attacks[i].to).s);
    if (foe)
        aim = FORMAT("rescues the %s from %s", name, the_soldier(after, foe).s);
    return FORMAT("%s, %s", aim.s, risk_text(before, move).s);
}

/* Puts into words what an action achieves, and what it leaves even at best. */
static struct text reason_for(const struct position *position,
                              struct action action) {
    struct position after = played(position, action, true);
    struct dangers dangers = compare_dangers(position, &after, position->side);
    struct text reason = FORMAT("holds every square and lets the enemy come");
    if (end_of(&after, action))
        return FORMAT("%s", end_of(&after, action));
    if (action.type == ATTACK)
        reason = reason_to_attack(position, action, dangers.avoided.to);
    else if (action.type == MOVE)
        reason = reason_to_move(position, &after, action, dangers.avoided.from);
    if (!is_deadly(dangers.there.chance) || dangers.there.to == action.to)
        return reason;
    return FORMAT("%s, but %s", reason.s, leaves(&after, dangers.there).s);
}

/* ---- Hints ---- */

/* Attacks on one enemy are one idea, and so are the moves of one kind. */
static int idea_of(const struct position *position, struct action action) {
    bool moves = action.type == MOVE;
    return moves ? 1 + soldier_at(position, action.from).kind : action.to;
}

/* A step on foot is progress that lasts, while a horse can always ride back. */
static int bonus_for(const struct position *position, struct action action) {
    if (action.type != MOVE)
        return edge_of(odds_of(position, action)) > 0 ? ATTACK_BONUS : 0;
    if (ground_gained(position, action) <= 0)
        return 0;
    return kind_at(position, action.from)->steps > 1 ? RIDE_BONUS : STEP_BONUS;
}

/* Finds the best action of each of the best ideas, and then searches those side
 * by side. Where a bonus has put one first, the two count as equal. */
static int find_hints(const struct position *position, struct advice *hints) {
    struct search *search = new_search(position, &impartial, hint_budget);
    struct root rest = {0}, ideas = {0};
    make_root(search, &rest, 0);
    free_search(search);
    for (int i = 0; i < rest.count; i++)
        rest.items[i].bonus = bonus_for(position, rest.items[i].action);
    while (ideas.count < HINTS && rest.count > 0) {
        ideas.items[ideas.count++] =
            best_among(position, rest, hint_budget, hints, 1);
        int count = rest.count, used = idea_of(position, hints[0].action);
        for (int i = rest.count = 0; i < count; i++)
            if (idea_of(position, rest.items[i].action) != used)
                rest.items[rest.count++] = rest.items[i];
    }
    best_among(position, ideas, hint_budget, hints, ideas.count);
    for (int i = 1; i < ideas.count; i++)
        hints[i].value = smaller(hints[i].value, hints[i - 1].value);
    return ideas.count;
}

static void show_hints(struct display *display, bool on_board) {
    const struct position *position = &display->game->position;
    int left = position->rules->quiet_turns - position->quiet;
    struct advice hints[HINTS];
    struct highlight highlight = {0};
    int count = find_hints(position, hints);
    for (int i = 0; i < count; i++)
        highlight.hints[i] = hints[i].action;
    if (on_board)
        display->methods->show(display, highlight);
    SAY(display,
        "Best first, with your outlook (0%% a sure loss, 100%% a sure win):");
    for (struct advice *hint = hints; hint < hints + count; hint++)
        SAY(display, "  %-8s %3d%%  %s", action_name(hint->action).s,
            whole_percent(hint->value), reason_for(position, hint->action).s);
    if (left > 0 && lead_of(position, position->side) > 0)
        SAY(display, "Waiting wins, if nobody dies for %s.",
            counted(left, "more turn").s);
}

/* ---- Mistakes ---- */

/* An action beside the best one. */
struct decision {
    struct advice taken, best;
    int cost;
};

/* What an action costs against the best, both searched equally deep. */
static int cost_of(const struct position *position, struct action action,
                   struct advice best) {
    struct root both = {2, {{best.action, 0, 0}, {action, 0, 0}}};
    struct advice pair[2];
    if (same_action(action, best.action))
        return 0;
    best_among(position, both, review_budget, pair, 2);
    int cost = smaller(best.value, pair[0].value - pair[1].value);
    return same_action(action, pair[0].action) ? 0 : cost;
}

/* A short search clears most actions. Any other is measured against the first
 * hint, so that both give one outlook. A cost below `least` counts as none. */
static struct decision judge_action(const struct position *position,
                                    struct action action, int least) {
    struct advice hints[HINTS];
    best_actions(position, &impartial, review_budget, 0, hints, 1);
    int cost = cost_of(position, action, hints[0]);
    if (cost >= least) {
        int count = find_hints(position, hints);
        cost = cost_of(position, action, hints[0]);
        for (int i = 0; i < count; i++)
            if (same_action(hints[i].action, action))
                cost = hints[0].value - hints[i].value;
    }
    struct advice taken = {action, hints[0].value - cost};
    return (struct decision){taken, hints[0], cost < least ? 0 : cost};
}

/* What a mistake does that the best action does not, where that is plain. A
 * danger counts if even luck leaves it, and the best action none as grave. */
static struct text harm_of(const struct position *position,
                           struct decision mistake, bool *gives_away) {
    struct action taken = mistake.taken.action, best = mistake.best.action;
    struct position after = played(position, taken, true);
    struct position ideal = played(position, best, false);
    struct dangers dangers = compare_dangers(&after, &ideal, position->side);
    struct odds odds = odds_of(position, taken);
    bool exposes = dangers.avoided.chance > dangers.there.chance;
    *gives_away =
        edge_of(odds) < 0 || (exposes && is_deadly(dangers.avoided.chance));
    if (end_of(&after, taken))
        return FORMAT("%s", end_of(&after, taken));
    if (odds.attacker_dies > odds_of(position, best).attacker_dies)
        return FORMAT("stakes %s on a fight with %s%% to win",
                      the_soldier(position, taken.from).s,
                      percent(odds.target_dies).s);
    if (exposes)
        return leaves(&after, dangers.avoided);
    if (best.type == ATTACK && best.to != taken.to)
        return FORMAT("misses an attack on %s",
                      the_soldier(position, best.to).s);
    return FORMAT("is weaker than %s", action_name(best).s);
}

/* What the tutor has against an action, or "" if it is no blunder. To give a
 * soldier away is one even when the outlook is so good that it hardly falls. */
static struct text tutor_warning(const struct position *position,
                                 struct action action) {
    struct decision decision = judge_action(position, action, LEAST_BLUNDER);
    bool gives_away;
    struct text harm = harm_of(position, decision, &gives_away);
    int from = whole_percent(decision.best.value);
    int to = whole_percent(decision.taken.value);
    if (decision.cost < (gives_away ? LEAST_BLUNDER : BLUNDER))
        return (struct text){""};
    return FORMAT(
        to < from ? "Tutor: %s %s. Your outlook would fall from %d%% to %d%%."
                  : "Tutor: %s %s.",
        action_name(action).s, harm.s, from, to);
}

/* ---- The review ---- */

/* Compares each side's kills with the odds of its attacks. */
static void review_luck(struct display *display) {
    const struct game *game = display->game;
    int64_t luck = lead_of(&game->position, SOUTH) * CERTAIN; /* South's */
    for (int side = SOUTH; side <= NORTH; side++) {
        int64_t chances = 0;
        int attacks = 0, kills = 0;
        for (int i = side; i < game->played; i += 2) {
            const struct turn *turn = &game->turns[i];
            attacks += turn->action.type == ATTACK;
            kills += turn->outcome == TARGET_DIES;
            chances += turn->odds.target_dies;
            luck -= side == SOUTH ? edge_of(turn->odds) : -edge_of(turn->odds);
        }
        if (attacks > 0)
            SAY(display, "%s killed in %d of %s, at %d%% to kill on average.",
                side_names[side], kills, counted(attacks, "attack").s,
                whole_percent((int)(chances / attacks)));
    }
    SAY(display, "The dice favoured %s.",
        llabs(luck) < CERTAIN / 2 ? "neither side" : side_names[luck < 0]);
}

/* Judges each turn that a person played, before its roll, and last the present
 * position. Others have the outlook of the next. The caller frees them. */
static struct decision *judge_game(struct game game) {
    struct decision *decisions = zeroed((game.played + 1) * sizeof *decisions);
    struct decision *at = &decisions[game.played];
    const struct position *now = &game.position;
    int sign = now->side == SOUTH ? 1 : -1;
    at->best.value = CERTAIN / 2 * (1 + sign * result_of(&game));
    if (!is_over(&game))
        best_actions(now, &impartial, review_budget, 0, &at->best, 1);
    while (game.played > 0 && !interrupted) {
        go_back(&game, game.played - 1);
        struct action action = game.turns[game.played].action;
        at--;
        at->best.value = CERTAIN - at[1].best.value;
        if (action.type == RESIGN) /* which is given an outlook, and no cost */
            best_actions(now, &impartial, review_budget, 0, &at->best, 1);
        else if (is_typed(&game, now->side))
            *at = judge_action(now, action, LEAST_MISTAKE);
    }
    return decisions;
}

/* A bar for each outlook, or for a sample of them, with a dot for each 10%. */
static void draw_chart(struct display *display, const struct decision *judged) {
    int played = display->game->played, side = !is_typed(display->game, SOUTH);
    int width = smaller(CHART_WIDTH, 3 * (played + 1));
    SAY(display, "%s's outlook from the start to turn %d, a dot for each 10%%:",
        side_names[side], played);
    for (int row = CHART_HEIGHT; row > 0; row--) {
        struct text line = FORMAT("%4d%% |", 100 * row / CHART_HEIGHT);
        for (int x = 0; x < width; x++) {
            int64_t turn = ((int64_t)(x + 1) * (played + 1) - 1) / width;
            int value = judged[turn].best.value;
            int outlook = turn % 2 == side ? value : CERTAIN - value;
            int dots = (whole_percent(outlook) + 5) / 10 - 2 * (row - 1);
            line = FORMAT("%s%c", line.s, " .:"[clamp(dots, 0, 2)]);
        }
        display->methods->print(display, FORMAT("%s|", line.s).s, false);
    }
}

/* Tells of the mistake that was made after a game's first turns. */
static void tell_mistake(struct display *display, struct game game, int turns,
                         struct decision mistake) {
    struct advice taken = mistake.taken, best = mistake.best;
    go_back(&game, turns);
    SAY(display, "  Turn %d: %s (%d%%) %s.", turns + 1,
        action_name(taken.action).s, whole_percent(taken.value),
        harm_of(&game.position, mistake, &(bool){false}).s);
    SAY(display, "    %s (%d%%) %s.", action_name(best.action).s,
        whole_percent(best.value), reason_for(&game.position, best.action).s);
}

static void tell_worst(struct display *display, const struct decision *judged,
                       int side) {
    const struct game *game = display->game;
    int worst[MISTAKES_SHOWN + 1], count = 0; /* the turns, costliest first */
    for (int turn = side; turn < game->played; turn += 2) {
        int place = count, cost = judged[turn].cost;
        for (; place > 0 && judged[worst[place - 1]].cost < cost; place--)
            worst[place] = worst[place - 1];
        worst[place] = turn;
        count += cost > 0 && count < MISTAKES_SHOWN;
    }
    SAY(display, "%s's costliest decisions%s", side_names[side],
        count ? ", each above a better one, with their outlooks:"
              : ": none that mattered.");
    for (int i = 0; i < count; i++)
        tell_mistake(display, *game, worst[i], judged[worst[i]]);
}

/* ============================== Saved games =============================== */

enum { MAX_FILE_NAME = 500 };

static const char save_header[] = "skirmish save 1";

static struct text describe_setting(const struct config *config, enum key key) {
    if (settings[key].is_chance)
        return FORMAT("%s = %s%%", settings[key].name,
                      percent(config->value[key]).s);
    return FORMAT("%s = %d", settings[key].name, config->value[key]);
}

static void write_game(const struct game *game, FILE *file) {
    fprintf(file, "%s\nseed = %" PRIu64 "\nsouth = %s\nnorth = %s\n",
            save_header, game->seed, game->players[SOUTH]->name,
            game->players[NORTH]->name);
    for (int key = 0; key < KEYS; key++)
        fprintf(file, "%s\n", describe_setting(&game->config, key).s);
    fputs("actions\n", file);
    for (int i = 0; i < game->played; i++) {
        fputs(action_name(game->turns[i].action).s, file);
        if (game->turns[i].action.type == ATTACK)
            fprintf(file, " # %s", describe_outcome(&game->turns[i]).s);
        fputc('\n', file);
    }
    fputs("end\n", file); /* without it, a cut file would pass for a game */
}

/* The first of STEM-1.SUFFIX, STEM-2.SUFFIX, ... that no file has. */
static struct text unused_name(const char *stem, const char *suffix) {
    for (int number = 1;; number++) {
        struct text name = FORMAT("%s-%d.%s", stem, number, suffix);
        if (file_state(name.s) == ABSENT)
            return name;
    }
}

/* All or nothing: the old file stays until a whole new one takes its name. */
static bool save_game(const struct game *game, const char *path,
                      struct text *why) {
    if (file_state(path) == PROTECTED)
        return FAIL(why, "it is read-only, or not a plain file");
    struct text draft = unused_name(path, "tmp");
    FILE *file = fopen(draft.s, "wb");
    if (!file)
        return FAIL(why, "%s", strerror(errno));
    copy_mode(path, file);
    write_game(game, file);
    bool written = fflush(file) == 0 && !ferror(file) && sync_file(file);
    if (fclose(file) == 0 && written && replace_file(draft.s, path))
        return true;
    *why = FORMAT("%s", strerror(errno));
    remove(draft.s);
    return false;
}

/* Room for a file's name, if every byte of it needs the longest escape. */
enum { MAX_SHELL_WORD = 20 * MAX_FILE_NAME };

/* Adds a name to a line, so that a POSIX shell reads it back as one word. */
static void add_shell_word(char *line, const char *name) {
    bool bare = true;
    for (const char *c = name; *c; c++)
        bare &= is_letter(*c) || is_digit(*c) || strchr("._-/", *c);
    char *end = line + strlen(line);
    end += sprintf(end, "%s", bare ? "" : "\"");
    while (*name) {
        int length = printable_length(name);
        if (length == 0)
            end += sprintf(end, "$(printf '\\%03o')", (unsigned char)*name);
        else if (*name == '!') /* only single quotes keep it from bash */
            end += sprintf(end, "\"'!'\"");
        else
            end += sprintf(end, "%s%.*s", strchr("\"$`\\", *name) ? "\\" : "",
                           length, name);
        name += length ? length : 1;
    }
    sprintf(end, "%s", bare ? "" : "\"");
}

/* The player of that name, be it a game's person or a machine; else NULL. */
static const struct player *find_player(struct game *game, const char *name) {
    return same_word(name, "human") ? game->person : find_machine(name);
}

/* Reads a statement that must be there. */
static bool expect(struct reader *reader, char **statement) {
    const char *cut = "the file is cut short: its last line must be 'end'";
    *statement = read_statement(reader);
    return *statement ||
           REFUSE(reader, "%s", reader->fault ? reader->fault : cut);
}

/* Reads the line "KEY = VALUE" for one given key. */
static bool expect_value(struct reader *reader, const char *key, char **value) {
    char *statement;
    if (!expect(reader, &statement))
        return false;
    *value = split_setting(statement);
    return same_word(statement, key) ||
           REFUSE(reader, "expected %s here, not %s", key, quoted(statement).s);
}

static bool read_seed_and_players(struct reader *reader, struct game *game) {
    char *value;
    if (!expect_value(reader, "seed", &value) ||
        !parse_seed(value, &game->seed, &reader->why))
        return false;
    for (int side = SOUTH; side <= NORTH; side++) {
        if (!expect_value(reader, side == SOUTH ? "south" : "north", &value))
            return false;
        game->players[side] = find_player(game, value);
        if (!game->players[side])
            return REFUSE(reader, "no player is called %s", quoted(value).s);
    }
    return true;
}

/* Replays the actions up to "end", checking each like a typed one. */
static bool read_actions(struct reader *reader, struct game *game) {
    char *statement;
    while (expect(reader, &statement)) {
        struct action action;
        if (same_word(statement, "end"))
            return (!read_statement(reader) && !reader->fault) ||
                   REFUSE(reader, "nothing may follow 'end'");
        if (is_over(game))
            return REFUSE(reader, "the game is over, so 'end' must come here");
        if (!parse_action(&game->position, statement, &action, &reader->why))
            return false;
        take_turn(game, action);
    }
    return false;
}

/* Fills a zeroed game from a file, whose last line read is the one at fault. */
static bool read_game(struct reader *reader, struct game *game) {
    char *statement;
    if (!expect(reader, &statement))
        return false;
    if (!same_word(statement, save_header))
        return REFUSE(reader,
                      "this version reads saved games that begin '%s', not %s",
                      save_header, quoted(statement).s);
    if (!read_seed_and_players(reader, game))
        return false;
    while (expect(reader, &statement) && !same_word(statement, "actions"))
        if (!parse_setting(reader, &game->config, statement))
            return false;
    if (!statement || !check_config(reader, &game->config))
        return false;
    start_game(game);
    return read_actions(reader, game);
}

/* Reads a saved game, or else only a config. */
static bool read_file(const char *path, struct game *game, bool is_saved,
                      struct text *why) {
    struct reader reader = {.file = fopen(path, "rb")};
    if (!reader.file)
        return FAIL(why, "%s: %s", shown_path(path).s, strerror(errno));
    bool good = is_saved ? read_game(&reader, game)
                         : read_config(&reader, &game->config);
    fclose(reader.file);
    return good || FAIL(why, "%s:%d: %s", shown_path(path).s,
                        larger(1, reader.number), reader.why.s);
}

/* The turns in a saved game, or -1 if the file is none. */
static int turns_in(const char *path) {
    struct game game = {.person = &random_player}; /* anybody will do */
    bool good = read_file(path, &game, true, &(struct text){""});
    free(game.turns);
    return good ? game.played : -1;
}

/* Reads ~/ as a shell would. */
static struct text expand_home(const char *name) {
    const char *home = getenv(HOME_VARIABLE);
    bool expands = home && strncmp(name, "~/", 2) == 0;
    return FORMAT("%s%s", expands ? home : "", name + expands);
}

/* ---- The autosave ---- */

/* Each unfinished game is a saved game in a numbered slot. A program locks the
 * slot that it plays in, so that no other takes it or offers it. */
enum { SLOTS = 1000 };

struct autosave {
    struct text folder;
    FILE *locks; /* a byte for each slot; NULL if nothing can be kept */
    int slot;    /* from 1, or 0 before a game has one */
};

static void open_autosave(struct autosave *self) {
    const char *state = getenv("XDG_STATE_HOME");
    self->folder = state && *state == '/'
                       ? FORMAT("%s/skirmish/", state)
                       : expand_home("~/.local/state/skirmish/");
    char *path = self->folder.s;
    if (*path == '~' || strlen(path) > MAX_FILE_NAME)
        return;
    for (char *end = path; (end = strchr(end + 1, '/'));)
        make_folder(FORMAT("%.*s", (int)(end - path), path).s);
    self->locks = fopen(FORMAT("%slocks", path).s, "ab");
}

static struct text slot_path(const struct autosave *self, int slot) {
    return FORMAT("%sgame-%d.txt", self->folder.s, slot);
}

/* Leaves the present slot for another, or for 0. False if it is locked. */
static bool take_slot(struct autosave *self, int slot) {
    if (slot && !(self->locks && lock_byte(self->locks, slot, true)))
        return false;
    if (self->slot)
        lock_byte(self->locks, self->slot, false);
    self->slot = slot;
    return true;
}

/* The slot of the next older game that nobody plays, going round; else 0. */
static int kept_slot(const struct autosave *self) {
    for (int back = 1; back <= SLOTS && self->locks; back++) {
        int slot = (self->slot + SLOTS + 1 - back) % (SLOTS + 1);
        struct text path = slot_path(self, slot);
        if (slot && file_state(path.s) != ABSENT && turns_in(path.s) > 0 &&
            lock_byte(self->locks, slot, true) &&
            lock_byte(self->locks, slot, false))
            return slot;
    }
    return 0;
}

/* Takes the first free slot above those in use, going round. */
static bool take_free_slot(struct autosave *self) {
    int top = SLOTS;
    while (top > 0 && file_state(slot_path(self, top).s) == ABSENT)
        top--;
    for (int i = 0; i < SLOTS; i++)
        if (take_slot(self, (top + i) % SLOTS + 1) &&
            file_state(slot_path(self, self->slot).s) == ABSENT)
            return true;
    take_slot(self, 0);
    return false;
}

/* ================================ Commands ================================ */

struct console {
    struct game game;
    struct reader input;
    struct display *display;
    struct autosave autosave;
    const char *program;   /* as it was called */
    const char *argument;  /* of the command being run */
    char *pending;         /* a command that was typed in place of an answer */
    struct text save_file; /* the last one saved or loaded, or "" */
    enum { BY_LEVEL, TUTOR_ON, TUTOR_OFF } tutor;
    bool on_terminal; /* a person is typing, who can be asked questions */
    bool plain, terse, traced;
    bool board_shown; /* since the position last changed */
    bool tips_shown;
    bool unsaved, kept; /* its last change: by a person, and by the autosave */
    bool warned;        /* that the autosave fails */
    bool done, quit;    /* for any cause, and on purpose */
};

#define TELL(console, ...) SAY((console)->display, __VA_ARGS__)

/* Also brings the autosave up to date, which holds only unfinished games. */
static void note_change(struct console *console) {
    struct autosave *autosave = &console->autosave;
    const struct game *game = &console->game;
    struct text why = FORMAT("it is full, or cannot be written");
    bool wanted = console->on_terminal && anybody_types(game) &&
                  game->played > 0 && !is_over(game);
    console->board_shown = false;
    console->unsaved = game->played > 0;
    console->kept =
        wanted && (autosave->slot || take_free_slot(autosave)) &&
        save_game(game, slot_path(autosave, autosave->slot).s, &why);
    if (!wanted && autosave->slot)
        remove(slot_path(autosave, autosave->slot).s);
    if (wanted && !console->kept && !console->warned)
        TELL(console, "Cannot keep the game in %s: %s.",
             shown_path(autosave->folder.s).s, why.s);
    console->warned = wanted && !console->kept;
}

static void show_board(struct console *console, int chosen) {
    console->display->methods->show(console->display,
                                    (struct highlight){.chosen = chosen});
}

static void refresh_board(struct console *console) {
    if (!console->board_shown && !console->terse)
        show_board(console, 0);
    console->board_shown = true;
}

static void show_heading(struct console *console) {
    const struct game *game = &console->game;
    TELL(console, "Skirmish: South (%s) against North (%s), seed %" PRIu64,
         game->players[SOUTH]->name, game->players[NORTH]->name, game->seed);
    if (game->played > 0 && !is_over(game))
        TELL(console, "The game goes on after %s.",
             counted(game->played, "turn").s);
}

/* Writes a line by which a judge follows the game, perhaps with the board. */
static void trace(const struct console *console, const char *words, bool rows) {
    int size = console->game.rules.size;
    if (!console->traced)
        return;
    printf("TRACE %s", words);
    for (int row = size - 1; row >= 0 && rows; row--) {
        putchar(row == size - 1 ? ' ' : '/');
        for (int column = 0; column < size; column++)
            putchar(letter_at(&console->game.position, square_at(row, column)));
    }
    putchar('\n');
    fflush(stdout);
}

/* Like take_turn, and tells what happens. */
static void take_turn_aloud(struct console *console, struct action action) {
    struct display *display = console->display;
    const struct position *position = &console->game.position;
    const char *side = side_names[position->side];
    if (action.type == PASS || action.type == RESIGN)
        SAY(display, action.type == PASS ? "%s passes." : "%s resigns.", side);
    else
        SAY(display, "%s plays %s: %s.", side, action_name(action).s,
            action.type == MOVE ? name_at(position, action.from)
                                : describe_attack(position, action).s);
    const struct turn *turn = take_turn(&console->game, action);
    if (action.type == ATTACK && turn->odds.target_dies % CERTAIN == 0)
        SAY(display, "  For certain: %s.", describe_outcome(turn).s);
    else if (action.type == ATTACK)
        SAY(display, "  Rolled %s, needing %s or less: %s.",
            percent(turn->roll).s, percent(turn->odds.target_dies).s,
            describe_outcome(turn).s);
    trace(console, action_name(action).s, true);
    note_change(console);
}

/* ---- Asking ---- */

/* Reads a line. NULL is the end of input, and of the session. */
static char *ask(struct console *console, const char *prompt,
                 const char *answers) {
    struct display *display = console->display;
    char *line = console->pending;
    if (!line)
        line = display->methods->ask(display, prompt, answers);
    console->pending = NULL;
    console->done = !line;
    return line;
}

/* Asks before a step that is probably a slip. A script means what it says. */
static bool confirm(struct console *console, const char *warning) {
    if (!console->on_terminal)
        return true;
    TELL(console, "%s", warning);
    char *line = ask(console, "Go ahead? (yes/no)", "[yes] [no]");
    if (!line || !*line || same_word(line, "n") || same_word(line, "no"))
        return false;
    if (same_word(line, "y") || same_word(line, "yes"))
        return true;
    TELL(console, "That counts as no.");
    console->pending = line;
    return false;
}

static bool has_tutor(const struct console *console) {
    const struct game *game = &console->game;
    bool by_level = game->players[!game->position.side] == &beginner.player;
    return console->tutor == BY_LEVEL ? by_level : console->tutor == TUTOR_ON;
}

static bool confirm_action(struct console *console, struct action action) {
    const struct position *position = &console->game.position;
    if (action.type == ATTACK && odds_of(position, action).target_dies == 0)
        return confirm(console, "That attack has no chance to kill.");
    if (action.type == PASS && lead_of(position, position->side) < 0)
        return confirm(console, "If both pass, your smaller army loses.");
    if (action.type == RESIGN || !console->on_terminal || !has_tutor(console))
        return true;
    struct text warning = tutor_warning(position, action);
    return !warning.s[0] || confirm(console, warning.s);
}

static bool may_leave_game(struct console *console) {
    if (!console->unsaved || is_over(&console->game))
        return true;
    return confirm(console, console->kept ? "The game is unfinished, but kept."
                                          : "The game is not saved.");
}

/* ---- Looking ---- */

static void show_attacks(struct display *display, int from) {
    const struct position *position = &display->game->position;
    struct action attacks[MAX_ARMY];
    int count = list_attacks(position, from, attacks);
    for (int i = 0; i < count; i++)
        SAY(display, "  %s: %s", action_name(attacks[i]).s,
            describe_attack(position, attacks[i]).s);
}

/* Names the unsafe squares that the moves lead to: a line for each chance to
 * die, the highest first. */
static void show_risks(struct display *display, const struct action *moves,
                       int count) {
    enum { NAMED = 8 }; /* a long ride may have hundreds */
    for (int worst = CERTAIN, next = 0; worst > 0; worst = next, next = 0) {
        struct text names = {""};
        int found = 0;
        for (int i = 0; i < count; i++) {
            int risk = risk_of(&display->game->position, moves[i]);
            next = risk < worst ? larger(next, risk) : next;
            if (risk == worst && found++ < NAMED)
                names = FORMAT("%s %s", names.s, square_name(moves[i].to).s);
        }
        if (found > 0)
            SAY(display, "  %c %s%% to die on%s%s",
                is_deadly(worst) ? '!' : '?', percent(worst).s, names.s,
                found > NAMED ? " and more" : "");
    }
}

/* Shows what one soldier of either side can do. */
static void show_soldier(struct console *console, int square) {
    const struct position *position = &console->game.position;
    struct action actions[MAX_MOVES];
    int attacks = list_attacks(position, square, actions);
    int moves = list_moves(position, square, actions);
    show_board(console, square);
    TELL(console, "%s's %s on %s has %s%s and %s%c",
         side_names[soldier_at(position, square).side],
         name_at(position, square), square_name(square).s,
         counted(moves, "move").s, moves ? " (* is safe)" : "",
         counted(attacks, "attack").s, attacks ? ':' : '.');
    show_attacks(console->display, square);
    show_risks(console->display, actions, moves);
}

static void do_board(struct console *console) {
    show_board(console, 0);
}

static void do_threats(struct console *console) {
    const struct position *position = &console->game.position;
    int enemy = !position->side;
    TELL(console, "%s threatens %s.", side_names[enemy],
         counted(count_attacks(position, enemy), "attack").s);
    for (int i = 0; i < position->count[enemy]; i++)
        show_attacks(console->display, position->soldiers[enemy][i].square);
}

static void do_history(struct console *console) {
    const struct game *game = &console->game;
    if (game->played == 0)
        TELL(console, "Nobody has acted yet.");
    for (int i = 0; i < game->played; i++) {
        bool fought = game->turns[i].action.type == ATTACK;
        TELL(console, "%s%s%s", describe_turn(game, i).s, fought ? ": " : "",
             fought ? describe_outcome(&game->turns[i]).s : "");
    }
}

/* A row of the table of odds: one kind's attacks from a distance. */
static void show_odds(struct display *display, int kind, int apart) {
    const struct rules *rules = &display->game->rules;
    struct text row =
        FORMAT("%-10s %-9s", kind_names[kind], apart > 1 ? "from afar" : "");
    for (int target = 0; target < KINDS; target++) {
        struct odds odds = odds_between(rules, kind, target, apart);
        row = FORMAT("%s %6s/%-5s", row.s, percent(odds.target_dies).s,
                     percent(odds.attacker_dies).s);
    }
    display->methods->print(display, trim(row.s), false);
}

static void do_rules(struct console *console) {
    struct display *display = console->display;
    const struct rules *rules = &console->game.rules;
    SAY(display,
        "Destroy the other army. South (A S C) acts first, then North (a s c). "
        "The board runs from a1 to %s, and each side starts with %d of each "
        "kind. In a turn you move one soldier, attack with one, or pass.\n\n"
        "A step goes to an empty neighbouring square, diagonals too. An attack "
        "goes over other soldiers, and nobody changes square in it.",
        square_name(square_at(rules->size - 1, rules->size - 1)).s,
        rules->per_kind);
    for (int kind = 0; kind < KINDS; kind++)
        SAY(display, "  The %s takes up to %s, and has a range of %d.",
            kind_names[kind], counted(rules->kinds[kind].steps, "step").s,
            rules->kinds[kind].range);
    SAY(display, "\n%% to kill/%% to die%12s%13s%13s", kind_names[0],
        kind_names[1], kind_names[2]);
    for (int kind = 0; kind < KINDS; kind++) {
        show_odds(display, kind, 1);
        if (rules->kinds[kind].range > 1)
            show_odds(display, kind, 2);
    }
    SAY(display, "\nTwo passes in a row end the game: the larger army wins, a "
                 "tie draws.");
    if (rules->quiet_turns > 0)
        SAY(display,
            "It ends in the same way after %s in a row without a death.",
            counted(rules->quiet_turns, "turn").s);
}

/* ---- Learning ---- */

static void do_hint(struct console *console) {
    if (is_over(&console->game))
        TELL(console, "Refused: the game is over.");
    else
        show_hints(console->display, !console->terse);
}

/* The turn that a line of the review leads to, or -1 if it is none of those. */
static int turn_after(const char *line, int turn, int turns,
                      const struct decision *judged) {
    bool seeks = !*line || same_word(line, "mistake");
    if (same_word(line, "back"))
        return (turn > 0 ? turn : turns) - 1;
    for (int ahead = 1; ahead <= turns && seeks; ahead++)
        if (judged[(turn + ahead) % turns].cost)
            return (turn + ahead) % turns;
    return seeks || same_word(line, "next") ? (turn + 1) % turns : -1;
}

/* Shows the board before each turn, with its action and any better one. */
static void browse(struct console *console, const struct decision *judged) {
    struct display *display = console->display;
    struct game *game = &console->game, then;
    char *line;
    SAY(display, "Type next, back or done. Enter jumps to the next mistake.");
    for (int turn = -1;
         (line = ask(console, "Review", "[back] [next] [mistake] [done]")) &&
         (turn = turn_after(line, turn, game->played, judged)) >= 0;) {
        struct highlight marks = {.coming = game->turns[turn].action};
        if (judged[turn].cost)
            marks.hints[0] = judged[turn].best.action;
        then = *game;
        go_back(&then, turn);
        display->game = &then;
        display->methods->show(display, marks);
        SAY(display, "Next comes %s.", action_name(marks.coming).s);
        if (judged[turn].cost)
            tell_mistake(display, then, turn, judged[turn]);
    }
    display->game = game;
    if (!console->terse)
        show_board(console, 0);
    console->pending = line && !same_word(line, "done") ? line : NULL;
}

static void do_review(struct console *console) {
    const struct game *game = &console->game;
    struct decision *decisions = judge_game(*game);
    review_luck(console->display);
    if (game->played > 0 && !interrupted)
        draw_chart(console->display, decisions);
    for (int side = SOUTH; side <= NORTH && !interrupted; side++)
        if (is_typed(game, side))
            tell_worst(console->display, decisions, side);
    if (console->on_terminal && game->played > 0)
        browse(console, decisions);
    free(decisions);
}

static void do_tutor(struct console *console) {
    bool on = !*console->argument || same_word(console->argument, "on");
    if (on || same_word(console->argument, "off"))
        console->tutor = on ? TUTOR_ON : TUTOR_OFF;
    if (on)
        TELL(console, "The tutor is on, and asks if you are on a terminal.");
    else if (same_word(console->argument, "off"))
        TELL(console, "The tutor is off.");
    else
        TELL(console, "Refused: type tutor, or tutor off.");
}

/* ---- Going back, and starting again ---- */

/* A round is a turn of each side. It is half a round only where the game's
 * start or end leaves no other way back to a person's turn. */
static void do_undo(struct console *console) {
    struct game *game = &console->game;
    int goal = game->played - 2;
    if (goal < 0 || !is_typed(game, goal % 2))
        goal++;
    if (goal < 0 || !is_typed(game, goal % 2)) {
        TELL(console, "Refused: there is nothing to undo.");
        return;
    }
    while (game->played > goal) {
        go_back(game, game->played - 1);
        TELL(console, "Took back %s's %s.", side_names[game->position.side],
             action_name(game->turns[game->played].action).s);
    }
    note_change(console);
}

static void do_redo(struct console *console) {
    struct game *game = &console->game;
    int recorded = game->recorded;
    if (game->played == recorded)
        TELL(console, "Refused: there is nothing to redo.");
    for (int i = 0; i < 2 && game->played < recorded; i++)
        take_turn_aloud(console, game->turns[game->played].action);
    game->recorded = recorded;
}

/* Six digits are easy to type again. */
static uint64_t short_seed(uint64_t first, uint64_t second) {
    return derive_seed(first, second) % 1000000;
}

/* Begins a game, or goes on with one, that has come from `file` or from "". */
static void take_up(struct console *console, const char *file) {
    console->save_file = FORMAT("%s", file);
    console->unsaved = console->board_shown = false;
    console->kept = console->autosave.slot;
    show_heading(console);
}

/* The new seed follows from the old one, so that a script repeats. */
static void do_new(struct console *console) {
    struct game *game = &console->game;
    const struct player *level = find_machine(console->argument);
    if (*console->argument && !is_level(console->argument)) {
        TELL(console, "Refused: the level must be " LEVEL_NAMES ".");
        return;
    }
    if (!may_leave_game(console))
        return;
    if (level)
        game->players[is_typed(game, SOUTH) ? NORTH : SOUTH] = level;
    if (game->played == 0 && console->display->is_full_screen)
        console->tips_shown = false; /* only the level was chosen */
    game->seed = short_seed(game->seed, UINT64_MAX);
    game->played = game->recorded = 0;
    start_game(game);
    take_slot(&console->autosave, 0);
    take_up(console, "");
}

/* Leaves the game for one in a file, which may be that of a slot. */
static void load(struct console *console, struct text path, int slot) {
    struct game game = {.person = console->game.person};
    struct text why;
    if (!read_file(path.s, &game, true, &why)) {
        TELL(console, "Cannot load %s.", why.s);
    } else if ((console->kept || may_leave_game(console)) &&
               take_slot(&console->autosave, slot)) {
        free(console->game.turns);
        console->game = game;
        console->game.position.rules = &console->game.rules;
        take_up(console, slot ? "" : path.s);
        return;
    }
    free(game.turns);
}

static void do_load(struct console *console) {
    if (*console->argument)
        load(console, expand_home(console->argument), 0);
    else
        TELL(console, "Refused: type load FILE.");
}

static void do_continue(struct console *console) {
    int slot = kept_slot(&console->autosave);
    if (slot)
        load(console, slot_path(&console->autosave, slot), slot);
    else
        TELL(console, "Refused: no other unfinished game is kept.");
}

/* ---- Saving and leaving ---- */

/* Tells the command that loads the saved game, on one line, for pasting. */
static void show_way_back(struct console *console) {
    char line[2 * MAX_SHELL_WORD + 64] = "Saved. To go on later: ";
    add_shell_word(line, console->program);
    sprintf(line + strlen(line), " --load ");
    add_shell_word(line, console->save_file.s);
    console->display->methods->print(console->display, line, false);
}

static void save_as(struct console *console, struct text path) {
    struct text why;
    if (!save_game(&console->game, path.s, &why)) {
        TELL(console, "Cannot save to %s: %s.", shown_path(path.s).s, why.s);
        return;
    }
    console->save_file = path;
    console->unsaved = false;
    show_way_back(console);
}

/* Nothing but a saved game is replaced without a question. */
static void do_save(struct console *console) {
    const char *name = console->argument;
    struct text path = *name ? expand_home(name) : console->save_file;
    if (!path.s[0])
        path = unused_name("skirmish-game", "txt");
    bool exists = file_state(path.s) == WRITABLE;
    bool is_game = exists && turns_in(path.s) >= 0;
    if (strlen(path.s) > MAX_FILE_NAME)
        TELL(console, "Refused: a name may have %d bytes.", MAX_FILE_NAME);
    else if (exists && !is_game && !console->on_terminal)
        TELL(console, "Refused: %s is no saved game, and would be lost.",
             shown_path(path.s).s);
    else if (!exists ||
             (is_game && strcmp(path.s, console->save_file.s) == 0) ||
             confirm(console, "A file of that name exists and would be lost."))
        save_as(console, path);
}

static void do_quit(struct console *console) {
    console->quit = may_leave_game(console);
    console->done |= console->quit;
}

/* ---- Reading a line ---- */

static void do_help(struct console *console); /* it lists the table below */

/* Entries without a function are actions, which the notation covers. */
static const struct command {
    const char *name, *argument, *summary;
    void (*run)(struct console *console);
} commands[] = {
    {"pass", "", "do nothing; two passes in a row end the game", NULL},
    {"board", "", "draw the board: ( ) acted last, + fell last", do_board},
    {"threats", "", "list the enemy's attacks and their odds", do_threats},
    {"hint", "", "suggest three ideas, marked on the board", do_hint},
    {"tutor", "[off]", "ask before a blunder, or stop asking", do_tutor},
    {"undo", "", "take back a round; the same attack gets the same roll",
     do_undo},
    {"redo", "", "play an undone round again", do_redo},
    {"history", "", "list the actions so far", do_history},
    {"review", "", "step through the game's luck and mistakes", do_review},
    {"rules", "", "explain the rules, with this game's numbers", do_rules},
    {"save", "[FILE]", "save the game", do_save},
    {"load", "FILE", "go on with a saved game", do_load},
    {"continue", "", "go on with the last unfinished game", do_continue},
    {"resign", "", "give up the game", NULL},
    {"new", "[LEVEL]", "start another game: " LEVEL_NAMES, do_new},
    {"quit", "", "leave the program", do_quit},
    {"help", "", "show this list; so does ?", do_help},
};

static void do_help(struct console *console) {
    struct display *display = console->display;
    SAY(display, "  d3-d5       move a soldier; d3 d5 and D3D5 work too");
    SAY(display, "  d3xd4       attack with a soldier; d3 d4 works too");
    SAY(display, "  d3          show its attacks, and its moves: * safe, "
                 "? risky, ! deadly");
    for (int i = 0; i < COUNT_OF(commands); i++)
        SAY(display, "  %s %-*s %s", commands[i].name,
            10 - (int)strlen(commands[i].name), commands[i].argument,
            commands[i].summary);
    if (display->is_full_screen)
        SAY(display, "The mouse, the arrow keys, Tab and Esc work too.");
}

/* Whether at most `slips` wrong, extra, missing or swapped letters can have
 * turned a name into the typed word. */
static bool resembles(const char *word, const char *name, int slips) {
    for (; *word && lower(*word) == *name; word++)
        name++;
    if (slips == 0 || !*word || !*name)
        return (int)(strlen(word) + strlen(name)) <= slips;
    bool swapped = lower(word[0]) == name[1] && lower(word[1]) == name[0];
    return resembles(word + 1, name + 1, slips - 1) ||
           resembles(word + 1, name, slips - 1) ||
           resembles(word, name + 1, slips - 1) ||
           (swapped && resembles(word + 2, name + 2, slips - 1));
}

/* Finds a command that begins with the word, or else the one most like it. */
static struct text suggestion_for(const char *word) {
    int length = (int)strlen(word);
    for (int slips = 0; slips <= 2 && 2 * slips < length; slips++)
        for (int i = 0; i < COUNT_OF(commands); i++) {
            const char *name = commands[i].name;
            struct text start = FORMAT("%.*s", length, name);
            if (resembles(word, slips ? name : start.s, slips))
                return FORMAT("Did you mean %s?", name);
        }
    return FORMAT("Type help for a list.");
}

/* Runs a command, or refuses it. False for pass and resign. */
static bool run_command(struct console *console, char *line) {
    const char *word = next_word(&line);
    if (strcmp(word, "?") == 0)
        word = "help";
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const struct command *command = &commands[i];
        if (!same_word(word, command->name))
            continue;
        console->argument = unquote(line);
        if (*line && !*command->argument)
            TELL(console, "Refused: %s takes nothing after it.", command->name);
        else if (command->run)
            command->run(console);
        else
            return false;
        return true;
    }
    TELL(console, "Refused: %s is no action or command. %s", quoted(word).s,
         suggestion_for(word).s);
    return true;
}

/* Asks for a line and handles it. Returns the action if it is one to play. */
static struct action obey(struct console *console, const char *prompt) {
    const struct game *game = &console->game;
    char *line = ask(console, prompt, NULL);
    const char *rest = line;
    struct action action;
    struct text why;
    int square;
    if (!line || !*line || *line == '#' ||
        (!starts_with_square(line) && run_command(console, line)))
        return no_action;
    if (parse_square(&game->rules, &rest, &square, &why) && !*rest &&
        game->position.board[square] != EMPTY) {
        show_soldier(console, square);
    } else if (is_over(game)) {
        TELL(console, "Refused: the game is over.");
        /* Otherwise `yes pass | skirmish` would never end. */
        console->done = !console->on_terminal;
    } else if (!parse_action(&game->position, line, &action, &why)) {
        TELL(console, "Refused: %s.", why.s);
        trace(console, "refused", false);
    } else if (confirm_action(console, action)) {
        return action;
    }
    return no_action;
}

/* ============================== The game loop ============================= */

/* Tells a newcomer the goal, and how to begin with a sound action. */
static void show_tips(struct display *display) {
    const struct position *position = &display->game->position;
    const struct rules *rules = position->rules;
    int side = position->side;
    SAY(display,
        "Destroy the other army. Spearmen beat cavalry (%s%%), cavalry beat "
        "archers, and archers shoot spearmen (%s%%) up to %d squares away.",
        percent(odds_between(rules, SPEARMAN, CAVALRYMAN, 1).target_dies).s,
        percent(odds_between(rules, ARCHER, SPEARMAN, 2).target_dies).s,
        rules->kinds[ARCHER].range);
    SAY(display,
        "You play %s, the %s-case letters. To act, type two squares: %s",
        side_names[side], side == SOUTH ? "upper" : "lower",
        action_name(searcher_choose(&normal.player, position, 0)).s);
    if (!display->is_full_screen)
        SAY(display, "One square shows what its soldier can do. Try rules, "
                     "hint or help.");
}

/* The player for whom a person types. */
struct human {
    struct player player;
    struct console *console;
};

static struct action human_choose(const struct player *self,
                                  const struct position *position,
                                  uint64_t seed) {
    (void)seed;
    struct console *console = ((const struct human *)self)->console;
    refresh_board(console);
    if (!console->tips_shown && !console->terse)
        show_tips(console->display);
    console->tips_shown = true;
    return obey(console, side_names[position->side]);
}

static const struct player_methods human_methods = {human_choose};

/* Lets the players act in turn, whoever they are and whatever shows them. */
static void play_game(struct console *console) {
    struct game *game = &console->game;
    while (!is_over(game) && !console->done && !interrupted) {
        const struct player *player = game->players[game->position.side];
        struct action action =
            player->methods->choose(player, &game->position, turn_seed(game));
        if (action.type == NO_ACTION)
            continue;
        if (player != game->person && console->display->methods->announce)
            console->display->methods->announce(console->display, action);
        take_turn_aloud(console, action);
        if (!anybody_types(game))
            refresh_board(console);
    }
}

/* After the end a person may still review, save, undo or start again. */
static void wrap_up(struct console *console) {
    static const char *const winners[] = {"north", "draw", "south"};
    const struct game *game = &console->game;
    refresh_board(console);
    TELL(console, "%s", describe_result(game).s);
    trace(console, FORMAT("result %s", winners[result_of(game) + 1]).s, false);
    console->done = !anybody_types(game);
    if (!console->done && !console->terse)
        TELL(console, "You can still type new, review, undo, save or quit.");
    while (console->board_shown && !console->done) /* until the game changes */
        obey(console, "End");
}

/* Tells what a person must know before he acts, and asks nothing. */
static void introduce(struct console *console, const char *source) {
    const struct rules *rules = &console->game.rules;
    struct text values = describe_setting(&rules->config, 0);
    for (int key = 1; key < KEYS; key++)
        values =
            FORMAT("%s, %s", values.s, describe_setting(&rules->config, key).s);
    show_heading(console);
    if (console->display->is_full_screen) /* which has little room */
        TELL(console, "Config from %s.", source);
    else
        TELL(console, "Config from %s:\n%s", source, values.s);
    /* The turns until two archers, or two spearmen, have marched into range. */
    int march = rules->size - 1 - larger(rules->kinds[ARCHER].range, 3);
    if (rules->quiet_turns > 0 && rules->quiet_turns <= march)
        TELL(console, "The quiet limit is too short for the armies to meet. "
                      "Raise quiet_turns in the config.");
    console->display->can_continue = kept_slot(&console->autosave);
    if (console->display->can_continue)
        TELL(console, "To take up your unfinished game, type continue.");
}

static void play_games(struct console *console, const char *source) {
    introduce(console, source);
    while (!console->done && !interrupted) {
        play_game(console);
        if (is_over(&console->game))
            wrap_up(console);
    }
}

/* The full screen vanishes, so what is worth keeping is then told again. */
static void play_on_screen(struct console *console, const char *source) {
    struct display *text = console->display;
    struct screen screen = {*text, .held = NO_BYTE};
    screen.display.methods = &screen_methods;
    screen.display.is_full_screen = true;
    console->display = &screen.display;
    play_games(console, source);
    give_back_terminal();
    free(screen.notes);
    console->display = text;
    if (is_over(&console->game)) {
        show_heading(console);
        show_board(console, 0);
        SAY(text, "%s", describe_result(&console->game).s);
    }
    if (console->save_file.s[0] && !console->unsaved)
        show_way_back(console);
}

/* Tells a person who leaves an unfinished game how to get it back. */
static void say_goodbye(struct console *console) {
    if (console->kept) {
        TELL(console, "The game is kept: start again, and type continue.");
    } else if (console->warned && console->unsaved && !console->quit) {
        TELL(console, "To keep the game, copy this into a file for --load:");
        write_game(&console->game, stdout);
    }
}

/* Eight colours are all that a terminal has, unless it says otherwise. */
static int find_palette(void) {
    const char *name = getenv("TERM"), *declined = getenv("NO_COLOR");
    if (!enable_escape_codes() || (declined && *declined))
        return NO_COLOURS;
    bool many = !name || strstr(name, "256color") || getenv("COLORTERM");
    return many ? MANY_COLOURS : EIGHT_COLOURS;
}

static void run_console(struct console *console, const char *source) {
    int width, height;
    console->on_terminal = input_is_terminal() && !console->traced;
    struct scroll text = {
        {&scroll_methods, &console->game, .palette = find_palette()},
        &console->input};
    console->display = &text.display;
    catch_signals(console->on_terminal);
    if (console->on_terminal && anybody_types(&console->game))
        open_autosave(&console->autosave);
    window_size(&width, &height);
    if (console->on_terminal && enable_escape_codes() && !console->plain &&
        is_roomy(width, height) && take_terminal())
        play_on_screen(console, source);
    else
        play_games(console, source);
    say_goodbye(console);
    console->display = NULL;
}

/* ============================== Engine mode =============================== */

/* Fills an empty board from "ROW/ROW/...", North's back row first. */
static bool parse_rows(struct position *position, const char *rows,
                       struct text *why) {
    int size = position->rules->size;
    int counts[2][KINDS] = {{0}};
    for (int row = size - 1; row >= 0; row--, rows += size + 1) {
        if (strcspn(rows, "/") != (size_t)size || rows[size] != (row ? '/' : 0))
            return FAIL(why, "ROWS must be %d rows of %d squares, joined by /",
                        size, size);
        for (int column = 0; column < size; column++) {
            if (rows[column] == '.')
                continue;
            int side = rows[column] >= 'a' ? NORTH : SOUTH;
            const char *letter = strchr(kind_letters[side], rows[column]);
            if (!letter)
                return FAIL(why, "%s must be one of . A S C a s c",
                            square_name(square_at(row, column)).s);
            int kind = (int)(letter - kind_letters[side]);
            if (++counts[side][kind] > position->rules->per_kind)
                return FAIL(why, "more than S = %d soldiers are '%c'",
                            position->rules->per_kind, *letter);
            add_soldier(position, side, kind, square_at(row, column));
        }
    }
    return true;
}

static bool parse_state(struct position *position, char **rest,
                        struct text *why) {
    const char *side = next_word(rest);
    uint64_t passed, quiet;
    position->side = same_word(side, side_names[NORTH]) ? NORTH : SOUTH;
    if (!same_word(side, side_names[position->side]))
        return FAIL(why, "SIDE must be south or north");
    if (!parse_number(next_word(rest), 1, &passed))
        return FAIL(why, "PASSED must be 0 or 1");
    if (!parse_number(next_word(rest), MAX_COUNT, &quiet))
        return FAIL(why, "QUIET must be a number from 0 to %d", MAX_COUNT);
    position->passes = (int)passed;
    position->quiet = (int)quiet;
    return true;
}

static bool engine_position(struct game *game, char *rest, struct text *why) {
    struct position position;
    const char *rows = next_word(&rest);
    clear_board(&position, &game->rules);
    if (strcmp(rows, "start") == 0)
        set_up(&position, &game->rules);
    else if (!parse_rows(&position, rows, why) ||
             !parse_state(&position, &rest, why))
        return false;
    if (*rest)
        return FAIL(why, "unexpected %s after the position", quoted(rest).s);
    game->position = position;
    puts("ok");
    return true;
}

static void engine_actions(const struct position *position) {
    struct action_list list = list_actions(position);
    for (int i = 0; i < list.count && ending_of(position) == NOT_OVER; i++) {
        struct odds odds = odds_of(position, list.items[i]);
        fputs(action_name(list.items[i]).s, stdout);
        if (list.items[i].type == ATTACK)
            printf(" %s %s", percent(odds.target_dies).s,
                   percent(odds.attacker_dies).s);
        putchar('\n');
    }
    free(list.items);
    puts("end");
}

/* Answers as a machine would, or for NULL at full strength. */
static bool engine_go(struct game *game, const struct player *player,
                      char *rest, struct text *why) {
    const char *unit = next_word(&rest);
    bool timed = strcmp(unit, "movetime") == 0;
    uint64_t amount;
    if ((!timed && strcmp(unit, "nodes") != 0) ||
        !parse_number(rest, MAX_COUNT, &amount))
        return FAIL(why, "use go movetime MS or go nodes N, up to 999999999");
    if (ending_of(&game->position) != NOT_OVER)
        return FAIL(why, "the game is over");
    struct budget budget = {timed ? 0 : (int)amount, timed ? (int)amount : 0};
    if (amount == 0)
        budget.nodes = 1; /* as little as can be, and not "no limit" */
    uint64_t seed = next_random(&game->seed);
    struct advice best;
    if (player) {
        best.action = player->methods->choose(player, &game->position, seed);
    } else {
        best_actions(&game->position, &full_strength, budget, seed, &best, 1);
        printf("info value %s\n", percent(best.value).s);
    }
    printf("bestmove %s\n", action_name(best.action).s);
    return true;
}

static void run_engine(struct game *game, const char *who, struct reader *in) {
    for (; read_line(in); fflush(stdout)) {
        char *rest = trim(in->line);
        const char *word = next_word(&rest);
        bool good = true;
        if (in->fault)
            good = REFUSE(in, "%s", in->fault);
        else if (strcmp(word, "quit") == 0 && !*rest)
            break;
        else if (strcmp(word, "actions") == 0 && !*rest)
            engine_actions(&game->position);
        else if (strcmp(word, "position") == 0)
            good = engine_position(game, rest, &in->why);
        else if (strcmp(word, "go") == 0)
            good = engine_go(game, find_machine(who), rest, &in->why);
        else
            good = REFUSE(in, "expected position ..., actions, go ... or quit");
        if (!good)
            printf("error %s\n", in->why.s);
    }
}

/* ================================== Main ================================== */

enum { EXIT_USAGE = 2 };

/* The options before TERSE take a value. */
enum option {
    LEVEL,
    SOUTH_IS,
    NORTH_IS,
    SEED,
    LOAD,
    PLAYER,
    TERSE,
    PLAIN,
    TRACE,
    ENGINE,
    HELP,
    CONFIG,
    OPTIONS
};

static const struct {
    const char *name, *value, *summary;
} option_list[CONFIG] = {
    {"--level", "LEVEL",
     "North's strength: beginner, easy, normal (default) or hard"},
    {"--south", "WHO", "who plays South: human (default) or a machine"},
    {"--north", "WHO", "who plays North, instead of --level"},
    {"--seed", "N", "fix the dice and the machines' choices"},
    {"--load", "FILE", "go on with a saved game, under its config and seed"},
    {"--player", "WHO", "with --engine: answer go as this machine"},
    {"--terse", "", "like --plain, but draw the board only when asked"},
    {"--plain", "", "print scrolling text instead of using the full screen"},
    {"--trace", "", "like --terse, with TRACE lines for a judge to follow"},
    {"--engine", "", "speak the engine protocol instead of playing"},
    {"--help", "", "show this text"},
};

static struct text machine_names(void) {
    struct text names = FORMAT("%s", machines[0]->name);
    for (int i = 1; i < COUNT_OF(machines); i++)
        names = FORMAT("%s, %s", names.s, machines[i]->name);
    return names;
}

static int show_usage(void) {
    puts("usage: skirmish [CONFIG] [OPTION]...");
    puts("Without CONFIG: skirmish.cfg if it is here, else built-in values.");
    for (int i = 0; i < CONFIG; i++)
        printf("  %-8s %-6s %s\n", option_list[i].name, option_list[i].value,
               option_list[i].summary);
    printf("The machines: %s.\n", machine_names().s);
    return EXIT_SUCCESS;
}

/* The option that a word names, or CONFIG. */
static enum option find_option(const char *word) {
    for (int i = 0; i < CONFIG; i++) {
        size_t length = strlen(option_list[i].name);
        if (strncmp(word, option_list[i].name, length) == 0 &&
            (!word[length] || (word[length] == '=' && i < TERSE)))
            return i;
    }
    return CONFIG;
}

/* Sorts "--name VALUE", "--name=VALUE" and the rest into given[option]. */
static bool parse_options(char **words, const char **given, struct text *why) {
    for (const char *word; (word = *words++);) {
        enum option option = find_option(word);
        if (option == CONFIG && (word[0] == '-' || given[CONFIG]))
            return FAIL(why, "unexpected argument %s", quoted(word).s);
        const char *equals = strchr(word, '=');
        given[option] = option >= TERSE ? word : equals ? equals + 1 : *words++;
        if (!given[option])
            return FAIL(why, "%s needs a value", word);
    }
    return true;
}

static bool check_options(const char **given, struct game *game,
                          struct text *why) {
    if (given[LEVEL] && !is_level(given[LEVEL]))
        return FAIL(why, "--level must be " LEVEL_NAMES);
    for (int i = SOUTH_IS; i <= NORTH_IS; i++)
        if (given[i] && !find_player(game, given[i]))
            return FAIL(why, "%s must be one of human, %s", option_list[i].name,
                        machine_names().s);
    if (given[PLAYER] && !find_machine(given[PLAYER]))
        return FAIL(why, "--player must be one of %s", machine_names().s);
    if (given[PLAYER] && !given[ENGINE])
        return FAIL(why, "--player needs --engine");
    return !given[ENGINE] || !(given[LOAD] || given[TRACE]) ||
           FAIL(why, "--%s does not go with --engine",
                given[LOAD] ? "load" : "trace");
}

/* Players named on the command line replace a saved game's, or the default. */
static void seat_players(struct game *game, const char **given) {
    const char *north = given[NORTH_IS] ? given[NORTH_IS] : given[LEVEL];
    if (given[SOUTH_IS])
        game->players[SOUTH] = find_player(game, given[SOUTH_IS]);
    if (north)
        game->players[NORTH] = find_player(game, north);
}

static int run(struct console *console, const char **given) {
    struct game *game = &console->game;
    const char *path = given[LOAD] ? given[LOAD] : given[CONFIG];
    if (!path && file_state("skirmish.cfg") != ABSENT)
        path = "skirmish.cfg";
    struct text why;
    if (!path) {
        game->config = shipped_config;
    } else if (!read_file(path, game, given[LOAD], &why)) {
        fprintf(stderr, "%s\n", why.s);
        return EXIT_FAILURE;
    }
    if (given[LOAD])
        console->save_file = FORMAT("%s", path);
    else
        start_game(game);
    seat_players(game, given);
    console->traced = given[TRACE];
    console->terse = given[TERSE] || given[TRACE];
    console->plain = given[PLAIN] || console->terse;
    if (given[ENGINE])
        run_engine(game, given[PLAYER], &console->input);
    else
        run_console(console, path ? shown_path(path).s : "the built-in values");
    return EXIT_SUCCESS;
}

/* What to type to start the game again. It is seldom on the PATH, so a person
 * who gave a path to it, as `make play` does, gets that path. */
static const char *program_name(const char *called) {
    const char *last = strrchr(called, '/');
    bool is_path = last && strcmp(last, "/skirmish") == 0;
    bool fits = strlen(called) <= MAX_FILE_NAME;
    return is_path && fits && input_is_terminal() ? called : "skirmish";
}

int main(int argc, char **argv) {
    const char *given[OPTIONS] = {NULL};
    struct console console = {.input.file = stdin};
    struct text why;
    struct human human = {{&human_methods, "human"}, &console};
    console.game.players[SOUTH] = console.game.person = &human.player;
    console.game.players[NORTH] = &normal.player;
    console.program = program_name(argc > 0 ? argv[0] : "");
    console.game.seed = short_seed(time(NULL), clock_ms());
    if (!parse_options(argv + (argc > 0), given, &why) ||
        !check_options(given, &console.game, &why) ||
        (given[SEED] && !parse_seed(given[SEED], &console.game.seed, &why))) {
        fprintf(stderr, "skirmish: %s\nSee skirmish --help.\n", why.s);
        return EXIT_USAGE;
    }
    int status = given[HELP] ? show_usage() : run(&console, given);
    free(console.game.turns);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fputs("skirmish: the output could not be written\n", stderr);
    return EXIT_FAILURE;
}

/* ================================ Weights ================================= */

/* The network's and the policy's weights, in hundredths, as
 * problems/skirmish/fit.py found them by self-play. They mean little one by
 * one. */
/* clang-format off */
static const union weights fitted = {.all = {
23,7,76,27,21,10,-8,-61,-48,11,-8,-34,-11,-26,71,17,-166,-13,9,-5,-3,-67,20,21,
-19,-11,0,-10,-1,-1,-91,-14,9,12,-174,18,8,5,-5,-12,-17,11,-1,28,-24,-3,-1,8,4,
23,12,-8,23,-33,12,18,-53,11,-2,-7,-4,0,-9,-12,5,5,-142,6,3,17,0,-2,6,11,9,15,
-160,4,-47,11,-1,16,5,-19,14,-28,-5,-1,-80,2,-2,-6,-3,0,8,0,-5,2,-250,-8,-4,-2,
-1,56,26,0,10,61,-59,-4,-135,5,-4,-14,6,-6,20,18,-14,5,-250,1,3,-10,1,1,23,0,
-30,-11,-237,-52,-54,-14,7,-25,-116,-15,19,-99,-156,21,-143,-36,21,-57,-32,-15,
-85,58,-8,-32,-249,-12,-3,-57,-19,-6,-41,-3,-45,-27,6,-10,-15,-127,-9,89,-33,19,
37,-25,-19,-82,2,29,-64,-67,33,-125,40,52,38,-107,21,-34,-16,54,-14,-27,-44,-3,
10,-41,18,-16,6,-58,22,-4,-3,20,-17,-36,1,-5,8,-3,8,-17,32,-25,-18,-28,1,-50,25,
102,-16,17,5,3,-42,-14,-5,-51,0,-15,-9,7,1,-6,26,0,-15,-12,-1,2,5,2,-22,-34,23,
-14,-63,-13,8,-22,18,11,13,-10,5,-3,-2,-27,14,-19,0,-11,23,48,18,43,13,12,-12,
34,-1,-20,-32,-18,-82,49,77,2,-19,-53,34,-15,27,38,35,-175,10,-39,54,-4,-14,89,
-12,19,31,102,-29,-33,8,-14,-88,-33,-29,24,17,43,38,137,-70,128,-102,57,-9,85,
-86,-140,-56,-219,-9,33,15,25,-9,20,5,2,-8,92,4,8,4,-15,36,-44,6,-21,-8,3,-87,
31,-105,-10,5,-5,45,9,7,7,15,-16,3,-3,-23,34,2,-1,-12,5,-2,-51,-18,-7,-55,-2,-4,
-20,-15,-75,0,-3,-53,-57,-33,-22,-5,29,26,6,9,-23,15,9,-24,-5,18,-10,-4,35,4,
-14,-1,25,-6,-4,10,-8,50,33,-9,-30,3,6,-124,39,-21,-7,50,-10,49,16,22,-103,15,
-61,-2,-7,-12,11,1,22,11,-6,-4,9,-3,-6,11,-2,19,26,-10,-28,-3,4,-82,33,1,-10,13,
5,15,33,19,-34,13,-26,-4,-5,0,-10,5,-2,-1,-3,2,-1,5,5,3,3,3,2,2,15,2,-2,-23,18,
2,3,10,-1,-6,1,5,-81,0,-13,2,3,-24,-10,-13,22,12,-1,2,83,-3,9,-2,-11,29,-42,4,
-24,-5,0,-82,32,-101,-17,1,-14,39,5,3,15,14,-16,3,-7,-26,24,-5,24,14,-6,-2,85,
-4,4,1,-17,32,-45,2,-23,-2,4,-80,25,-101,-13,1,-7,44,2,-3,7,15,-19,2,-2,-22,24,
-234,4,27,-15,10,-15,13,-27,-5,-8,-24,3,-28,-127,-240,-7,-15,-13,5,-2,22,136,
-135,6,-109,13,1,-1,12,9,-10,1,-91,5,19,-14,5,5,8,-18,14,-3,-14,15,-15,-90,-165,
2,-21,-15,3,-6,-1,48,-34,8,-14,5,-7,1,8,6,-11,-1,-8,3,13,-1,3,12,5,-6,19,1,-2,2,
-18,-107,-74,2,-9,-6,0,0,0,28,-17,9,-5,5,-2,-1,1,2,2,-1,59,-2,-9,3,-3,12,-3,8,
28,5,-4,9,-9,-112,50,10,9,-8,-1,-14,-24,-49,77,1,80,1,2,1,-4,1,9,-2,-5,-21,-10,
-37,-32,-10,-21,9,-57,-15,10,-22,0,-191,-26,23,27,2,13,7,-15,-5,-53,-23,-12,-15,
-25,1,26,-14,-32,-15,9,-193,31,-77,-85,-143,-236,-151,-77,-41,46,110,50,-44,
-126,17,-19,-248,-74,-125,-62,-74,-75,-152,51,63,109,25,-120,-103,-39,22,-13,29,
143,-120,-55,30,-7,-60,48,-115,-39,96,124,-83,41,7,-4,12,-204,-61,91,-65,-3,
-130,90,11,-22,1,-21,-68,-90,-11,9,20,-12,-58,-20,12,-8,-18,-16,1,-9,49,-6,-80,
12,22,16,-12,-126,-40,34,-13,-7,-137,27,17,-27,-13,3,-13,2,-4,-34,-81,-15,-34,
74,-51,-16,70,11,-28,95,54,15,-18,-45,-121,-25,20,-63,2,-18,6,8,5,-44,12,4,-3,
-1,-12,20,-2,54,23,47,44,80,0,26,27,-1,0,-22,-47,22,-28,32,-95,-76,5,17,131,-45,
4,22,22,-38,-136,12,21,1,73,16,77,-14,56,19,-12,-58,27,54,20,-2,-5,34,23,35,17,
-9,-49,-100,30,-20,5,-12,-11,43,-74,26,-24,52,-41,-13,-23,19,91,15,31,-1,-16,
-11,27,-8,1,-17,4,-3,21,-19,-15,32,46,-74,-38,58,-26,40,-20,-48,-31,12,42,-13,
-17,15,-12,-9,7,-22,38,5,-9,-21,12,4,-10,12,1,42,-14,-13,-79,-5,24,-161,-3,-28,
6,-33,15,-9,-4,-8,44,10,3,8,-10,12,-12,-5,27,4,-4,-8,6,0,4,-3,-1,21,-7,-2,-41,4,
6,-61,-6,-1,20,-24,14,-2,10,-9,-7,10,-1,1,-8,0,-12,-8,5,-8,4,7,-17,1,19,-4,-2,
-6,-4,1,12,4,-42,-154,26,5,3,3,10,1,9,6,3,-3,-3,1,-2,5,11,-18,14,-7,-2,29,-47,
75,30,54,14,42,45,5,16,-18,50,-90,-13,50,-9,40,31,33,-31,-10,57,-69,62,63,29,29,
36,11,-189,33,-82,-83,-143,-236,-151,-76,-41,46,115,48,-41,-122,20,-21,-248,-80,
-123,-67,-75,-71,-152,53,70,107,22,-117,-102,-44,19,-2,2,32,0,5,3,0,-13,13,-7,
-14,-13,-3,-1,-169,9,-7,-36,1,21,-9,76,15,34,-45,6,-6,15,-5,0,-7,-23,-1,4,24,11,
6,2,1,-4,49,-4,-19,-12,1,-4,-75,5,-10,6,2,-4,-6,34,14,33,8,6,-6,12,-6,3,-4,-18,
17,6,11,10,6,-2,0,2,37,-5,-22,-11,-7,-11,-13,-1,-23,-2,1,-11,11,10,-11,22,6,-1,
-3,6,-4,1,-7,-13,32,5,-5,4,-7,3,0,-2,-9,-1,7,0,15,-9,27,7,-6,9,5,-5,18,-4,4,-4,
30,1,-5,-1,3,2,-3,-3,-36,-10,-43,-53,7,-27,0,6,-58,9,29,47,-55,-3,-43,-30,17,
-99,23,-22,0,-43,-4,-76,-41,-4,34,-21,24,-12,8,-5,1,-86,60,-1,32,0,-250,-68,106,
-11,-120,-167,-136,-42,21,1,-33,-34,-17,-93,-35,-250,21,-187,48,31,14,0,-161,7,
-55,197,0,-209,-26,-47,-30,-15,10,-149,73,-13,-202,-5,79,-27,28,-6,-67,-76,-6,
-45,-52,2,28,-143,61,-24,0,13,7,6,-60,-11,0,-13,-11,-16,55,-16,-2,-102,32,-12,
-82,40,47,-32,16,-15,4,80,6,-25,-29,-15,-2,9,41,63,-14,4,4,5,-66,-12,-23,96,12,
-245,-235,27,-5,-140,14,-250,-113,47,-4,24,-30,-248,-56,63,42,31,-237,-10,-23,
37,-14,-101,-14,-122,25,13,-123,-49,36,3,-43,-221,-250,80,-11,22,-8,-250,-110,
-14,-75,69,38,-244,-70,-214,-161,-20,-247,-3,53,-101,-81,-137,36,-229,-38,-80,
43,1,-12,16,16,27,30,14,17,7,63,-65,8,4,20,5,3,-105,-36,-144,29,2,12,-8,19,28,3,
-27,2,-26,-9,-4,-4,31,13,-45,-5,-8,-69,-8,-11,-37,-8,-22,-57,-11,-8,-26,24,-103,
-19,-116,5,-77,4,2,20,22,10,-44,3,-11,6,4,1,34,5,25,9,38,-23,-4,9,-1,-13,-86,33,
-3,-33,9,9,-51,-38,-63,34,-31,-71,4,11,37,4,-111,3,-71,-1,9,0,8,2,27,-3,26,-163,
11,5,-5,-12,-83,27,-3,-15,12,3,-32,31,-104,36,-7,-20,-4,5,45,-33,-127,3,-18,1,5,
12,12,9,-7,-18,-122,-72,24,-3,-230,20,-67,-250,7,4,-33,34,-19,-27,-91,9,-3,-198,
-42,10,8,-2,11,-1,-44,7,-6,-247,-8,-1,45,5,152,39,-26,188,92,165,-18,69,-27,230,
13,-6,-71,39,-75,35,59,60,11,60,30,90,-20,38,28,17,87,10,63,6,-88,60,2,38,-7,
-250,-71,106,-4,-115,-166,-130,-44,22,-1,-42,-36,-25,-95,-41,-250,26,-183,53,31,
12,-4,-165,7,-57,189,68,-58,17,-3,6,0,4,-28,-94,-11,-40,-11,-4,2,36,-13,-54,4,
35,-32,3,-14,7,-35,89,-22,-4,-11,20,6,-39,-72,50,-34,8,5,1,4,2,-7,-19,-3,-34,
-18,-3,-10,32,0,-57,-5,17,-34,3,-1,2,-30,49,-32,-8,-11,2,3,-20,-42,31,-22,2,3,
-4,2,4,-7,-3,0,-12,-2,7,1,21,-7,-70,-17,8,-7,6,-1,-10,-12,20,-29,1,-1,-1,-4,-10,
-10,14,-9,2,4,-5,9,0,0,1,2,-21,2,8,-18,16,-1,-45,-15,8,0,18,0,3,-13,0,-3,3,2,2,
-2,-1,-13,-32,-37,-78,71,50,19,14,43,1,73,73,-1,32,56,7,14,7,6,14,10,112,75,35,
43,-40,-23,36,21,6,-6,-28,-58,20,26,17,-1,-35,-22,11,-7,0,-35,-37,8,2,80,6,37,
-27,45,42,48,19,-9,-10,52,-4,6,-92,-47,17,14,-3,6,-3,-25,2,5,-5,16,-3,12,18,11,
-2,8,-7,11,-13,53,87,-22,-1,-69,-24,-4,-30,9,1,113,-18,35,-8,7,10,-58,-39,16,-8,
41,-11,-7,8,40,84,-51,23,-29,51,-75,-12,24,8,86,1,10,-34,14,-3,33,40,14,-47,2,
22,36,55,-26,0,-12,-6,-2,26,-34,1,-57,-2,39,-39,9,4,-25,-34,-53,40,-20,23,-15,
13,-11,44,-26,8,-9,25,27,-38,-60,-28,-1,0,60,-10,86,-54,80,33,118,59,1,31,34,16,
0,-26,165,63,36,-53,3,32,8,-12,160,-14,-15,-61,48,41,158,164,-25,30,-27,10,-8,
13,-76,-2,-61,-22,-32,-66,-89,-41,7,20,-71,5,32,-15,-78,-99,-24,-3,-63,-10,-83,
28,28,3,-24,10,-58,14,72,-1,-12,26,-10,17,6,14,6,23,6,-26,-19,13,-22,53,73,-57,
16,-47,-1,-19,6,-13,-2,-42,5,5,32,25,19,2,-73,-1,-1,10,-30,10,10,-78,14,-27,-22,
11,-81,-128,-26,2,14,-56,12,31,-19,-114,-2,3,24,-154,2,4,41,-6,-6,-4,-32,31,-2,
3,-83,-9,8,5,0,-21,-19,3,2,-23,22,2,20,-24,9,1,0,-76,-3,17,-4,-62,5,-6,7,-1,16,
4,-7,-32,-1,0,-128,-2,6,17,-3,-25,-14,2,-37,-17,35,3,20,27,-27,8,-7,-15,0,-3,-2,
-18,-1,-3,-3,-3,-49,-1,-141,-56,-5,0,-157,-2,1,44,-32,16,2,-5,-32,-50,-21,30,0,
15,-8,-39,6,-25,-11,-15,-11,73,-6,-14,-12,-9,22,-7,-156,-61,11,-13,-222,-152,-3,
-50,0,19,-47,9,-11,-115,-10,-88,-39,14,-3,-44,-9,-70,-20,-122,-40,-62,11,-8,-7,
28,37,-34,-139,-5,12,6,-19,130,-103,68,44,48,-158,-10,-65,-57,46,16,59,65,-114,
33,18,-123,-60,6,36,16,72,7,117,61,-34,-23,-175,47,-84,53,48,120,-17,94,10,-43,
107,42,-89,-24,36,-13,-202,36,4,85,89,-79,-68,-51,-98,75,87,-6,-187,-22,-32,21,
-28,-36,32,7,-108,-12,12,-134,5,52,43,16,-60,2,-17,17,-229,-6,-9,79,87,-2,-32,
-9,15,29,-55,36,-242,-16,-69,-59,-7,-11,-1,-23,-5,-34,47,38,-153,-6,-46,37,-113,
-141,34,29,1,17,111,60,-10,-28,44,16,19,27,-19,-250,3,3,-47,19,49,-8,-9,-78,42,
48,-8,-66,-97,-75,-128,-42,-24,9,-45,-145,-42,-62,46,-34,-114,26,67,4,64,-76,
-18,-250,-98,44,-173,-13,68,26,-3,30,10,49,32,-7,-40,5,-48,108,18,11,2,19,-30,
-2,-13,65,34,-23,-97,16,-66,-16,7,-79,41,70,-18,18,-157,12,27,-2,-37,60,-11,41,
-69,-30,35,5,-19,-36,104,11,-190,-48,-178,-13,40,-16,-250,47,-140,11,41,-52,
-202,4,-110,4,23,40,-5,-6,-3,15,8,-205,-50,15,-250,0,6,36,-105,12,19,-109,-31,
-114,-23,20,24,31,-7,13,9,-104,-160,-8,-47,3,19,22,-3,-3,1,3,3,-151,-75,21,-98,
-12,-55,13,-129,5,-25,-17,-18,-36,0,12,-1,4,-9,11,-7,-149,-46,-2,-194,3,24,3,2,
8,-20,-4,-3,-12,-68,12,-7,9,-117,-10,11,-17,10,-12,13,17,16,3,6,0,-6,2,-2,-99,
-9,2,-134,-29,-139,-1,12,11,-21,131,-104,71,41,50,-157,-9,-67,-59,55,17,56,66,
-114,31,11,-122,-54,6,40,14,75,7,120,59,-36,3,48,23,-108,-88,-78,2,-38,-65,-131,
-121,-93,110,58,40,1,-8,-250,-165,-49,50,-67,26,-149,43,-250,22,7,-101,-250,
-119,-15,-6,23,-20,-9,9,29,20,-2,-69,7,0,33,-30,-39,-4,-20,7,-3,3,27,-16,-24,42,
19,-110,64,-2,1,-1,-167,6,-116,2,-13,-24,3,8,29,9,-1,6,8,8,19,-4,-18,6,-8,7,16,
-3,11,-3,-22,26,4,-122,37,2,-14,3,-18,3,-33,3,-25,-28,5,5,15,4,-3,-27,5,9,16,-5,
15,2,-19,10,4,-1,2,10,-13,14,6,-250,23,-2,3,-3,3,2,-52,3,-82,-49,7,2,-12,-8,4,
-54,9,-10,9,0,14,-1,-32,-7,-4,2,12,1,6,5,-5,-250,-5,2,27,-2,-4,-2,12,6,-100,-85,
-19,-31,-28,-3,-7,-107,-14,10,-53,-24,8,2,-63,-8,-23,31,-37,-37,46,-41,-30,-250,
-170,-11,-15,4,-8,-32,-55,-24,-97,-15,-12,13,-10,-11,62,-19,-24,87,-9,9,-19,-17,
2,17,54,29,-91,200,8,21,-17,12,32,49,-29,-12,1,-21,54,-17,-67,-6,-20,18,-17,-18,
50,21,2,48,45,12,-26,-12,-34,1,13,20,-39,43,2,27,10,12,8,-1,-27,-15,4,-6,-60,79,
-1,2,-12,15,-24,-3,35,6,4,0,0,3,-27,3,-16,21,-15,-72,-22,-9,7,7,-3,8,-2,0,-24,
-12,-7,-7,-96,-2,-32,-53,4,-18,-38,4,-7,16,-120,31,13,-10,-39,-49,-2,-24,-11,
-158,77,-24,-11,6,9,-15,-15,-4,-248,5,0,17,-141,-8,2,-79,-11,-29,133,-2,9,-10,
-94,-165,-9,-24,-51,-2,-35,123,60,-234,27,-8,-8,-21,89,27,13,81,-82,-15,-11,11,
-225,-29,-28,37,8,2,-5,0,50,0,9,34,40,10,9,5,-1,25,38,-39,-36,4,2,-3,14,-13,-3,
-2,-47,20,17,2,-79,-131,13,-3,4,2,4,12,26,-26,-44,44,28,1,-72,-16,33,51,1,34,8,
-11,8,-5,-19,2,0,-12,-10,-6,-3,-5,-75,-11,-7,-12,3,13,-7,-9,22,14,15,-158,13,13,
-27,12,-5,33,12,-29,-32,11,-1,-26,29,-5,1,-6,-27,14,5,0,-65,-3,-11,-37,1,9,0,-5,
10,18,4,15,1,2,-94,18,-95,16,-11,-61,0,-25,0,-11,25,-3,0,-7,-12,5,-4,-2,-111,
-43,0,10,-3,1,4,1,11,3,-26,-28,11,-5,-17,7,-15,5,-1,-22,-4,-7,-3,2,7,5,5,6,-44,
1,-3,0,-30,-23,-101,-10,-13,11,-11,-5,68,-10,-21,86,-11,13,-11,-23,2,16,53,27,
-77,196,2,19,-15,11,26,46,-24,-12,0,-15,48,-20,-100,-10,-10,11,-14,-8,60,-14,
-21,85,-12,10,-11,-20,-3,15,55,32,-77,194,-2,11,-14,9,27,50,-25,-10,3,-14,46,
-10,-32,-27,-3,12,2,-13,1,-55,-5,-11,18,-10,-62,2,-26,10,18,-5,1,32,-2,3,38,-12,
-32,7,-13,2,-64,-6,10,-8,-67,-1,0,6,4,-4,-3,-47,-12,-5,-6,-5,-61,6,13,3,18,5,7,
6,-21,-80,26,-19,-57,4,-6,4,-53,-5,-50,0,-58,4,0,1,4,-4,-3,-3,-4,5,6,-4,-25,1,
-61,-14,5,-11,14,-6,-3,-15,17,-7,-23,3,20,5,-8,4,44,0,-126,-28,-3,-7,-12,-8,-3,
-6,-2,7,0,-8,-212,10,-81,-13,2,10,27,-26,0,-185,-1,-33,-250,-6,-22,8,-12,1,13,
30,-162,-72,17,-6,-55,-10,10,48,17,14,-22,41,-144,5,-217,-38,-11,18,3,-13,-46,
-223,-61,28,-249,14,1,-23,-9,1,-2,4,-71,29,-5,-21,-69,-13,1,21,15,-5,-3,101,-14,
18,-137,21,-49,13,9,8,7,-85,-11,23,-15,5,6,-7,50,71,71,22,-35,-42,1,-17,1,14,3,
-43,20,2,-38,-32,20,16,21,19,26,-9,-10,16,5,7,-15,15,-7,-7,-17,-10,-22,39,-9,10,
-2,-22,3,-6,7,10,5,-122,8,4,-33,-13,-36,18,32,16,26,-7,-24,-9,2,-4,-14,10,-16,0,
-27,-7,-34,9,-77,23,-36,9,7,9,3,-15,5,-83,1,8,-69,-1,-9,5,-52,3,-11,0,-5,-48,
-17,-2,7,-11,6,2,-111,5,-5,-8,17,-148,1,-29,-9,64,11,3,-1,-94,-42,-10,-115,-18,
-109,-14,-78,-102,15,20,76,-12,-68,18,25,-40,35,9,-197,-14,-15,-28,28,-48,13,5,
3,-7,-12,-13,-7,-14,0,-12,-56,17,-9,-5,-34,-7,-37,8,3,14,-5,2,4,3,6,0,-61,3,8,
-1,46,-12,1,19,5,0,-11,8,6,-22,0,8,-11,7,5,10,11,-37,-50,-2,-3,-5,9,-3,4,9,-14,
1,-39,6,-16,-19,-45,-37,19,66,2,-6,-10,-11,1,-42,10,-22,-13,6,-6,-4,3,7,-26,1,
-4,5,-6,-9,0,3,2,-3,49,0,-24,6,-65,-95,0,-29,1,-6,0,-6,3,-126,-7,-39,-77,6,-157,
-13,-33,-4,-10,14,11,24,-9,-2,2,3,-7,0,-26,2,-28,-5,-109,-1,-18,-3,0,1,-16,-2,0,
-33,-12,-3,-5,0,-11,-15,4,-21,-6,10,11,-2,9,6,5,-2,-2,0,-32,3,4,-6,33,23,-63,23,
50,-16,-94,-25,46,7,19,41,-9,138,-7,24,-128,19,-72,72,-12,-13,17,-118,-45,40,1,
-1,3,3,53,137,46,-16,-74,12,-124,-55,2,-2,-107,24,-4,-143,9,8,-2,24,-152,23,33,
-127,35,40,-16,-17,60,24,-46,-4,0,9,20,-101,123,4,-170,-18,-6,-9,14,15,9,-70,5,
-5,10,-48,-105,6,34,-52,25,8,7,-105,-9,29,6,49,2,11,12,-20,28,-21,35,8,-52,-24,
6,-2,13,-8,9,-1,7,-11,27,-15,-20,10,4,-21,-3,-6,4,-33,-16,20,-8,9,4,15,-41,-1,7,
-1,-37,0,5,-6,2,-2,9,-9,-1,19,7,-9,20,-13,-6,8,11,-4,-20,-5,-16,-19,-9,1,0,1,5,
6,-21,4,-4,-3,-71,-1,13,-30,0,-3,-6,-4,-3,-2,6,6,26,-10,-3,-5,5,-7,6,4,-7,0,-3,
0,9,3,2,1,-6,1,-4,-8,-62,-39,47,-86,54,108,-7,28,21,17,10,19,35,-37,-1,-56,-18,
60,-50,9,0,-63,66,28,60,-54,21,19,-16,43,-67,-74,12,-6,-7,0,-12,4,48,-38,43,-5,
28,13,19,-3,21,37,3,3,-24,58,-95,2,18,-24,-18,-1,7,35,-31,39,-5,-1,-85,7,-12,
-39,-4,-19,20,-83,-29,-5,-18,1,25,11,-42,20,-90,-46,-40,8,-55,20,-124,41,5,-11,
24,6,-3,27,-7,-9,-31,86,80,3,-14,11,-12,1,0,-35,47,6,-26,-21,11,-16,-58,-1,4,
-31,33,64,18,24,17,1,20,15,75,10,11,-20,-17,-54,-35,10,24,-16,4,6,8,-47,33,50,8,
3,72,-43,51,3,36,31,-40,25,-14,-20,9,-3,-14,-20,-5,-14,-8,9,-101,181,-44,-5,
-106,-21,-48,-124,-46,-19,38,8,-25,-56,57,111,9,-42,-70,-26,-49,-2,-98,64,82,42,
56,-3,-71,72,-12,0,-10,-90,-115,-72,32,-20,-3,0,-31,-39,8,-99,21,-60,10,-23,
-149,-73,-18,-49,-189,-32,-46,-20,-94,13,-35,-1,-8,-65,-43,-2,-59,-49,28,-75,27,
-9,-22,-19,-9,-26,-1,6,-6,17,49,-2,9,20,26,63,43,37,-41,-6,46,18,-12,-25,-35,3,
-16,-20,51,-117,31,-58,-8,-38,4,-7,35,-82,3,-83,36,-15,-58,-26,23,64,-50,-27,64,
8,64,-61,-12,-3,0,-30,9,-3,11,-13,-42,-29,2,4,-4,-40,-1,-24,19,-32,-1,-50,0,-41,
-86,-1,-21,22,7,-86,15,5,54,-34,-16,-28,18,-16,8,-5,13,-16,-13,10,6,-2,-2,-13,
-12,3,13,-13,10,-57,-5,16,19,8,-1,35,-1,2,29,15,-2,-35,-15,-10,18,-13,5,-4,10,
-8,-11,30,0,-8,-6,0,-21,-7,-13,-26,8,-244,-30,-21,-3,18,-5,5,9,-35,-51,-9,68,
-116,7,-65,-20,-6,0,-1,-18,-15,-5,25,-63,-78,31,16,-28,-67,-50,42,-59,-241,-6,
26,-18,10,6,-69,-3,-95,72,-23,43,-51,27,-42,-46,25,-14,32,-26,-36,-26,34,31,32,
8,-40,-32,14,-4,20,-3,-17,-28,-30,-50,60,52,-50,13,48,-24,-12,-44,-12,-180,-17,
98,0,57,14,-37,250,-13,39,14,-16,19,-37,-96,-8,27,1,-19,-21,-17,48,-113,37,37,
-68,7,35,-126,-13,-11,-48,-16,-11,-63,-11,58,8,6,-6,-34,-32,-14,-9,7,-35,-5,23,
21,-18,-6,108,-20,-26,26,52,34,-17,-65,-2,-50,-10,-4,6,-17,-2,-184,-35,49,-3,4,
-11,-8,12,28,4,-4,25,13,-15,-8,6,-6,10,-114,-61,-65,8,11,-98,31,11,-2,-11,-4,
-10,-2,-102,-4,-250,-14,7,-28,38,7,-26,25,14,-15,40,80,-83,25,-21,37,-245,-113,
-31,59,-39,-7,17,3,-56,15,64,89,45,59,-16,-30,-250,-109,17,-56,-18,27,25,26,13,
2,9,39,21,-24,22,1,9,-60,7,-19,18,-2,-93,9,-60,31,-8,17,9,5,-44,-11,7,-38,14,
-48,23,105,13,-26,-9,-1,-15,50,-5,-10,24,18,-37,-10,23,-31,35,-6,-78,47,-32,43,
-15,-26,0,12,-40,-61,49,5,2,-20,0,19,58,-7,10,-3,-51,67,-80,-8,3,9,-87,-78,-40,
-63,30,-38,-2,9,14,11,41,39,27,-26,2,-44,-76,14,2,-10,-15,7,-45,-15,3,-2,-33,53,
-90,-4,0,5,-30,-1,-42,-1,17,-10,-18,-25,15,-52,-14,21,27,-1,-9,-42,-84,15,-1,
-34,2,0,22,6,12,2,4,-18,17,0,-8,-16,-14,-96,-14,28,-1,6,-85,-21,-8,-73,-10,-12,
-20,4,-57,2,-115,3,-3,-58,-16,-7,32,37,27,8,-42,-31,5,-9,25,7,-14,-33,-26,-48,
63,54,-41,13,48,-19,-17,-38,-10,-183,-20,98,-3,54,5,-34,250,-15,102,105,-141,
-32,-129,12,4,-39,55,-97,14,-64,22,-24,140,110,-75,38,-181,-149,30,-89,42,34,-7,
-236,35,-12,-157,-9,-97,220,-70,-90,-34,-8,-30,51,6,8,-48,13,61,45,-3,-46,-32,
-12,-34,7,21,-139,9,63,-19,-57,-17,-37,-15,-9,-9,26,6,12,-53,-16,5,-2,-2,-5,1,9,
-16,-4,33,32,-128,-46,-22,9,-54,5,-1,-140,10,-5,27,-19,-39,5,-11,-6,-11,-16,8,0,
-5,-37,9,-1,17,-7,16,7,-37,11,20,19,-94,-51,7,56,20,-19,9,-50,-17,-18,-22,0,-40,
-4,-1,0,-6,-50,0,9,16,-75,20,5,11,-12,-6,7,-42,-2,-26,-23,-81,-96,-40,-65,27,10,
1,-87,-23,-7,-92,36,-58,12,1,4,-10,-50,-3,-18,-2,-79,-55,9,25,-96,-43,-35,12,
-33,-62,-67,-52,-13,5,-204,39,-3,-27,-105,-70,102,-100,-58,-9,-9,24,2,42,4,-36,
-4,59,62,107,-130,24,-74,34,4,-112,56,15,-36,15,5,-114,67,-24,-92,-92,-62,21,45,
0,-36,-9,16,-32,11,-123,9,13,77,-5,-20,-24,-9,53,-75,30,-8,22,12,36,57,-8,-8,
-61,6,-36,12,-18,-100,1,2,-44,-9,-17,5,11,-35,-14,-18,21,-13,-123,-5,-17,1,15,
-1,17,-2,1,-20,28,35,-10,-26,-64,-16,-52,8,0,-170,-4,-1,-20,-8,-5,8,7,21,-8,-8,
10,-12,-15,42,16,9,115,-56,-20,9,-25,-250,6,22,-65,-90,-250,-8,-227,-34,49,-51,
-1,-8,7,-19,-37,-2,15,-2,8,-68,-1,-10,-94,27,15,-41,89,-45,-124,-16,-22,-250,
-41,-32,-156,-69,-207,-53,-226,-9,-43,-21,-27,-4,56,22,-45,-27,-9,-107,-53,-58,
-18,29,1,21,5,4,24,-16,-4,10,-49,-57,-24,11,-62,-43,-59,-7,-9,-57,2,-3,0,1,9,
-26,-47,18,-4,-12,-1,-53,-7,24,-17,-16,-2,11,6,-42,6,13,3,-24,-2,-75,-46,-56,
-86,-17,-40,-12,5,-1,16,-2,-4,-6,-1,11,-13,11,3,-28,-5,19,-94,-21,-13,5,-9,29,
19,8,-1,-58,10,7,-44,-42,-52,-29,-87,-26,-6,3,1,-12,18,-23,-40,20,1,-3,-2,-51,4,
10,-24,-12,-26,3,19,-78,-4,0,-30,-13,14,-37,-37,-22,-98,-91,-25,-33,-2,14,-26,
-5,-3,-22,-19,-14,-2,0,-2,-50,0,3,-21,-2,4,-2,63,-16,-22,1,-19,-72,5,2,-76,-89,
-69,-24,-130,-10,-5,-30,1,18,11,0,0,-9,-4,-2,5,-77,5,-5,93,125,41,-62,41,65,53,
39,-132,68,-32,-68,-4,18,-139,55,-15,66,-74,-10,9,127,-12,3,-7,-4,0,-29,-102,23,
12,101,45,23,132,-158,4,-114,27,-16,-92,43,38,-25,18,7,-95,60,-25,-132,-96,-86,
30,19,7,-62,-7,22,-42,28,-111,1,7,57,-58,30,-88,-2,34,19,40,0,-184,52,-49,-32,
-98,-61,7,0,-34,-10,-62,22,-24,-15,83,-9,-25,-67,54,0,-7,-28,-26,4,-117,14,-69,
-2,24,-9,27,-3,-206,14,-51,-17,-82,-23,23,2,-83,4,-46,19,-28,-1,49,-5,-17,-1,53,
9,-4,-87,-38,4,-93,-20,-9,0,13,19,10,4,-12,37,-7,9,-143,4,12,6,-43,-31,-19,3,
-16,-16,7,-13,-28,18,14,-5,0,-64,-1,-6,-168,-17,35,2,15,18,0,-4,-81,11,50,-5,
-34,2,16,6,-10,-28,21,37,-6,-4,3,-11,-103,29,-14,-4,9,11,7,-7,-152,31,-56,-8,
-42,81,-45,-10,-40,-126,4,14,-128,44,6,-11,43,-10,74,40,-76,93,-127,-8,-35,-14,
-250,55,-17,48,-2,-9,29,30,11,8,-1,-12,-1,-14,101,4,-20,-22,-20,-54,-65,15,-89,
175,-19,-4,-5,-14,-9,-19,1,39,-13,-4,-1,-22,1,0,-12,7,14,-1,-8,-23,11,0,-12,17,
-1,-58,-11,6,-1,-5,-92,-49,84,-7,-9,-14,-52,-9,-7,52,-2,-4,21,-28,1,-21,79,-13,
18,0,-8,-9,10,10,-6,1,11,-13,-31,-26,-81,15,-2,-88,81,4,-8,-14,-6,-16,4,34,-42,
-41,17,-39,-3,4,-101,14,7,-6,12,21,8,-11,-11,-14,-1,22,-114,-72,-84,1,-130,60,
-125,-5,-28,2,22,-15,-41,-6,-86,-248,4,-121,-4,-8,-217,24,-11,-2,25,51,-22,44,
-18,-22,-59,13,-243,14,-114,-21,-2,56,-248,3,94,68,-21,145,-14,-78,-198,-249,
-112,-66,-31,4,-59,8,-3,9,4,16,-24,-34,1,-10,20,24,16,-49,-114,-4,-26,-7,-50,17,
8,-9,-12,17,-26,12,-65,-16,-1,-51,3,13,-91,-38,-1,2,7,11,5,18,-52,-5,0,16,-47,
-6,-110,14,-15,-38,19,10,8,-6,-21,-21,-5,2,-34,-43,5,-31,6,14,-129,-9,0,7,10,7,
-54,-22,-28,-3,15,8,-28,-33,-27,-19,-40,-58,-38,19,27,-15,-36,-2,0,32,-32,-151,
0,-30,-11,4,-71,-3,8,2,-6,9,-60,-8,-33,-12,25,5,-39,-16,-149,-11,-43,-69,-6,20,
7,-5,-22,-3,-35,-24,-43,-131,6,-55,-6,6,-28,-4,4,-6,6,16,-13,6,-1,-4,-8,-3,-67,
-13,-4,10,-27,30,-55,-4,8,6,13,11,-38,-18,-24,-30,11,-42,3,-12,20,38,8,10,-3,
-14,4,-12,93,13,-26,-24,-21,-47,-59,15,-65,173,-23,-3,-14,-18,-7,-18,-4,38,-16,
2,-2,-16,5,5,21,34,11,8,-4,-15,6,-19,96,7,-17,-24,-17,-53,-61,12,-68,171,-18,-5,
-14,-21,-10,-20,4,34,-11,-2,-4,-16,-3,-3,-22,-106,-22,-12,-4,-50,-11,-10,-16,-3,
37,37,-94,-131,-13,-16,-118,-26,2,-21,-15,7,58,-6,-23,-32,9,-7,-9,-70,8,-8,-57,
-27,-24,-6,-7,-25,12,-4,-7,-6,29,32,-13,-3,24,7,1,-69,4,-2,7,1,19,-24,-19,-5,10,
-2,-1,23,-1,2,-35,-45,-19,-2,-5,-14,8,-1,2,-4,14,-11,-22,-72,16,-2,-39,-28,-6,
-24,0,9,-3,-11,2,4,0,1,-3,-14,1,-3,0,-42,-11,0,-13,-35,11,2,7,2,15,5,5,-6,-6,1,
-21,-49,0,-23,-7,11,-31,6,-6,0,7,2,-6,-14,-1,-3,-32,-113,-54,99,100,-46,12,65,
28,59,56,-46,24,-31,-53,-45,26,-53,84,-60,23,24,-35,34,-28,-6,63,56,10,-28,58,
-46,-3,-81,2,-57,54,4,-56,-158,-1,40,6,-9,-70,9,-65,74,-22,-9,-23,45,-15,-23,65,
-4,2,30,24,-15,11,-68,2,9,15,-1,-19,3,-17,-10,62,19,2,-29,-6,-4,9,-77,15,-16,
-11,-13,-39,26,-10,-3,1,-37,0,11,30,-16,-6,-35,-8,-5,119,62,14,-55,-9,1,-35,-7,
16,-90,-9,-19,17,109,24,-26,35,-45,13,-46,34,11,66,-1,-7,48,12,64,-9,107,3,18,
56,-47,4,23,27,-16,2,10,14,6,52,-96,17,79,-13,1,2,32,7,17,-46,-50,-113,-14,-26,
-4,25,-5,2,-13,-24,-28,-19,-32,-45,-68,-37,-49,84,-20,-10,-15,-67,-58,-23,-118,
104,-7,81,-34,-24,-31,35,-10,-7,-1,-5,11,-15,11,-20,-60,41,-18,-77,-18,-164,11,
-21,-45,-22,2,-53,-17,-20,-46,20,-72,-23,-49,3,-1,58,-73,-43,13,-84,-48,10,-47,
-81,-176,-30,-31,-109,-75,41,34,22,23,-39,38,-42,-11,-9,-2,-38,20,-4,-19,7,0,77,
40,11,-68,49,-5,31,68,8,-12,-20,-24,-1,98,22,15,26,5,3,-30,12,19,23,-30,24,-15,
-33,-7,15,-26,6,8,1,-27,13,3,7,35,18,-25,36,23,37,-26,-16,-14,3,-1,2,-14,-4,-1,
15,9,21,-5,-11,-2,-7,1,-2,-2,-3,-6,-5,7,7,-28,-3,-14,5,0,0,-60,2,-5,27,-12,-1,
-6,-1,-60,-5,24,-9,-5,26,-7,30,-38,-11,-14,-30,26,37,6,-10,20,-31,-9,6,55,33,
-11,-24,-69,60,3,92,14,46,-12,-33,-7,22,21,-38,-8,4,8,-24,-2,36,7,-39,33,-2,0,4,
-13,2,-1,-13,-31,-2,48,-24,7,-6,22,3,39,11,-7,-15,-1,6,6,-23,6,-17,34,-32,12,32,
31,-20,14,-10,-6,3,-13,-6,8,-35,-29,-29,12,5,28,-41,37,9,26,0,-9,1,-14,-1,2,-1,
4,46,-1,-5,-19,-5,-7,4,-1,19,-5,3,4,7,-36,7,4,-2,-1,-5,-28,4,5,5,1,-4,0,-9,3,22,
-14,-8,-6,-43,15,-26,3,26,17,-3,4,-15,1,2,-3,-7,37,-18,-26,6,4,10,12,-16,26,15,
11,7,11,-18,1,10,3,-19,1,-15,5,-16,12,25,12,-14,20,-16,14,-9,-5,-17,4,-7,-26,
-16,1,-3,-5,-12,22,10,19,0,-6,-15,4,6,13,-2,-1,-104,-4,-31,15,13,-6,8,7,-56,10,
-3,-20,5,61,-6,-45,-9,14,3,73,-37,25,-50,-4,15,-16,-29,38,41,-63,-22,-1,1,14,
-14,7,47,-17,-40,40,3,63,-23,-52,-64,8,8,-30,35,31,58,12,-15,8,-5,21,18,-3,-18,
-5,1,-6,0,-16,-31,17,-5,18,39,-1,-1,18,-22,17,-11,-9,-19,14,21,-34,9,-2,3,22,
-26,9,5,-3,6,1,3,8,-25,22,2,-22,-54,-3,7,8,2,-14,3,-5,-24,-21,-13,4,37,41,17,-8,
3,27,5,34,-3,-10,24,1,9,-2,-10,-25,-25,21,-26,15,-21,-16,-3,-27,-18,7,32,0,-3,
-4,0,19,36,-26,-9,-23,-3,40,-2,-32,-45,8,28,9,-15,-10,23,10,-9,-31,-3,5,-17,12,
-3,7,-19,-21,-15,-17,7,-25,4,-5,24,6,23,13,5,-3,16,25,-15,-2,-6,16,2,5,11,-5,15,
-9,27,31,-82,-26,30,-7,-30,-16,23,-17,6,32,-55,-22,-8,32,6,31,19,-33,4,29,24,
-24,-13,-31,-9,28,4,7,-10,-15,33,4,-67,-9,28,8,0,-3,-17,6,-20,0,17,2,-18,54,-7,
17,-8,-15,2,52,23,-15,-9,-17,4,8,8,25,-10,-21,5,7,55,-3,11,-12,-13,10,-2,-7,11,
5,-12,-3,-15,-43,-15,11,-4,-4,38,-11,2,-13,7,-6,-5,4,-2,-5,-3,-4,-5,0,77,-21,8,
-18,-14,6,-16,2,-6,-5,-8,-7,9,-75,-6,-4,11,-1,4,-44,2,-3,33,3,9,-26,-12,2,19,-6,
-12,-1,13,-3,-10,3,15,-31,7,11,-5,18,-3,-15,-12,1,33,-15,6,10,12,-18,-1,12,-11,
15,-5,8,-2,-11,1,-3,-1,1,22,-1,1,-4,-3,-14,-5,1,8,-6,-13,-1,4,-20,15,5,-3,4,4,
-6,5,1,8,-2,-4,1,-10,22,4,2,-7,8,-71,14,-22,9,29,23,6,12,-22,3,-2,-11,-13,31,
-16,-24,-17,-4,4,56,-11,21,4,12,6,-5,-4,-18,0,-23,-13,18,23,-1,-6,3,18,-5,-28,
11,5,4,12,-19,2,-16,-6,-17,16,9,13,-17,-4,11,-1,18,-2,1,6,3,-22,6,-3,14,-34,-4,
22,-15,-13,18,11,-11,14,-16,17,20,14,27,-24,14,10,-14,3,39,-3,-13,14,1,-3,3,-1,
7,-1,-7,-3,0,11,7,3,-4,2,-12,1,2,-1,-4,1,3,4,-17,5,-3,-1,5,4,0,-9,0,-5,3,1,-1,
-8,-25,25,18,14,37,132,-11,7,-46,-68,-28,7,-16,53,18,7,-35,11,-49,27,76,35,16,
-4,-68,15,-2,27,-11,-24,-3,2,26,11,-5,5,23,-98,-9,-8,10,3,1,10,-6,-24,46,21,-9,
-13,50,-10,-5,-27,-16,20,95,4,13,-8,2,5,3,29,1,-4,5,27,1,-14,-42,15,2,-41,-4,18,
-28,13,-24,-16,-3,33,13,5,43,4,-14,2,16,38,-9,11,-32,-8,2,-20,39,52,8,-18,43,
-21,30,-28,41,81,-2,5,33,-35,8,0,-62,-25,9,5,-55,16,-19,65,8,-29,25,18,25,-10,1,
-26,-25,11,10,-32,-4,-18,8,-33,15,47,6,-33,28,-13,0,-7,-19,-9,13,-7,-44,-17,31,
-4,-8,-9,33,6,30,0,-5,-13,-16,-9,-15,-5,8,13,15,7,-13,3,-17,-28,19,20,15,-32,1,
-10,-21,-1,-3,16,22,1,-26,-9,-10,-29,4,11,0,-16,-12,43,24,-8,31,-8,28,-20,11,22,
-25,-2,12,-20,3,-12,-7,9,5,3,-36,-27,5,-3,-10,-30,14,-22,1,10,7,4,25,3,9,3,5,64,
-27,-4,-11,-19,17,1,-6,12,7,-9,-22,-2,-68,-13,-8,1,-8,1,-67,-4,-7,28,-11,-5,-6,
-14,68,-47,-52,-31,13,75,-16,38,51,42,43,-3,-26,56,-14,18,-86,1,43,69,38,1,-7,
-105,80,6,63,-30,-61,-113,-87,-18,-6,-34,-66,-10,-29,-92,-67,-13,-50,-94,-29,27,
-27,-61,5,-20,-26,2,-62,-33,-63,-72,21,-38,-1,-19,-49,56,-27,84,69,-92,-2,35,47,
-56,28,3,9,-36,28,-22,95,26,5,-73,-1,-3,21,55,99,-44,-134,-25,10,21,115,-125,7,
-9,-80,-92,27,-23,-9,26,5,-31,-4,-16,13,-45,3,-28,-52,13,-25,0,16,-10,37,18,-8,
-48,-10,-27,1,12,4,19,-45,24,-41,23,28,-24,7,9,-4,-20,-7,-36,-12,-14,-12,5,-10,
14,-28,-13,-4,-54,-11,2,-20,-29,4,8,4,-22,-33,-16,-21,6,-28,24,26,-18,5,-13,-47,
-27,-15,-11,-36,-33,-20,-74,-13,17,-23,-39,-8,-15,-1,11,14,-25,-63,-17,13,-46,
-6,-38,-50,-21,-34,-12,-15,3,-4,14,-21,-63,-29,-21,-25,-96,-1,-29,-9,15,-26,-28,
1,0,-1,10,12,-6,-53,-34,-5,-16,-4,-29,-90,24,-44,32,35,-18,20,-20,-14,-22,17,9,
-4,-22,10,-18,-10,20,-27,11,-8,-7,-9,1,16,-23,-16,15,12,-20,16,-1,-14,-2,-28,15,
11,-31,34,-30,-41,-42,-9,-5,33,-24,42,32,-4,15,23,11,8,10,-16,19,53,-1,-10,-12,
27,9,58,-38,-32,-16,20,-3,0,-5,13,30,26,71,-40,31,57,48,28,35,0,19,-23,44,-13,
37,19,2,15,52,66,21,20,-8,25,61,51,11,83,4,-1,21,-25,35,27,45,71,28,73,68,39,-6,
-1,30,24,51,-9,-91,62,-6,12,-1,5,33,30,45,13,68,55,81,43,45,56,-22,13,-29,-46,
-55,-30,17,-16,-37,9,-79,35,33,-29,-4,54,10,-21,48,21,23,-92,30,21,-6,33,-21,
-31,-19,-66,-27,-31,-34,36,47,-2,-65,17,-55,29,-52,46,94,34,19,2,-76,45,-44,-52,
26,-7,39,-106,48,14,-5,-10,-107,26,23,10,25,-40,-31,45,-28,-42,6,-16,-53,20,38,
14,23,28,8,-36,29,-22,16,2,-1,-34,33,46,-47,10,-103,-5,40,12,5,-21,-13,-11,35,
71,15,-22,38,54,34,78,26,98,79,22,12,50,73,47,25,11,49,77,72,53,-51,21,2,139,68,
36,27,42,26,15,-58,22,-28,-57,26,-28,75,-13,53,35,-15,13,12,-73,50,-2,-3,-14,1,
77,-24,22,2,0,-40,83,-28,23,-10,-4,-11,-6,-16,-17,14,-32,-7,30,-30,-64,-30,-59,
-40,-20,16,-18,-57,15,4,21,19,-31,-3,-31,-9,21,-16,-38,-70,-40,-39,-16,-87,-94,
-59,16,-14,-24,-32,11,-78,-8,24,-18,-77,-42,37,-34,-38,1,36,-33,-7,12,-40,-107,
43,26,-6,-1,-13,-17,-62,-28,-35,8,38,-11,-4,33,73,-26,-19,47,147,0,70,-13,17,23,
23,1,-78,24,2,-20,30,94,-13,18,49,-15,56,123,38,58,21,37,-5,-53,27,-7,-11,7,-5,
-28,-4,-46,-26,7,20,-3,-43,29,11,29,26,-6,5,-25,-29,11,8,33,-50,-8,3,-6,-36,-25,
-1,-28,25,-25,-18,-6,-16,23,-56,15,-35,46,14,-17,33,18,-11,6,10,1,26,-43,-67,1,
-12,-2,30,-38,36,-19,-1,10,-9,-29,-6,-4,-47,-86,-40,-18,-40,-2,-74,-39,19,-19,
-4,5,-1,-8,1,-33,-50,-80,-30,9,4,-43,-30,-44,-25,-46,-40,-42,37,10,-22,-75,29,
-35,-103,-32,36,-20,-19,52,17,24,-36,24,-2,-68,34,-54,21,-19,-37,8,-66,-58,-42,
34,-56,38,-8,-11,-18,-6,-4,-15,-23,-1,-12,-33,-17,-4,-25,-6,19,-23,-9,-20,-10,0,
-9,15,-13,-28,6,21,-22,0,-46,-17,-4,-31,8,3,-49,39,-73,-42,-20,-39,144,40,10,23,
-221,-49,25,-30,0,61,4,-116,39,51,5,-209,47,14,35,133,52,26,59,-9,-101,-97,27,
-18,13,23,55,33,49,72,93,10,35,-22,20,-16,42,8,3,64,26,42,-9,75,-36,7,65,57,69,
56,17,-1,4,42,-52,-4,-49,-91,-64,-52,-26,-64,-46,-40,-56,38,10,-63,-43,15,-29,
-26,30,-13,38,-44,-42,3,-92,-29,-67,-68,9,-52,-41,-26,50,57,-64,2,77,-71,71,130,
121,128,63,36,-2,22,107,-19,-102,6,-18,50,74,114,129,19,-24,117,137,77,85,18,
-49,-41,53,20,39,7,44,-31,-16,11,0,18,-25,-3,33,52,8,5,0,63,14,-11,-6,-12,5,27,
41,10,18,-17,27,49,63,59,-102,10,-74,-95,-104,11,-21,-76,-39,-18,-79,-82,26,
-101,-38,-66,-37,-52,-64,-47,-43,-62,-14,16,-121,7,-31,-23,43,-98,-34,-12,70,
-21,71,4,63,57,11,30,55,20,36,-100,9,79,15,3,1,100,31,14,5,44,-72,-6,100,14,22,
7,43,38,49,95,4,-8,-72,-33,11,26,-100,-29,-10,-31,-33,-53,21,-9,-88,9,-14,-95,
29,-44,-40,-72,-23,7,-29,-42,-65,-27,-11,-14,31,2,7,-16,-83,-20,-17,-40,81,-20,
-14,-16,-25,-35,18,5,40,6,0,-48,23,-54,8,8,-9,-16,-44,-85,27,19,60,-28,3,-35,-5,
-63,10,-1,-15,-5,-116,7,21,-25,-6,-6,21,0,-72,14,4,-7,19,-77,-14,5,-26,29,-1,
-115,-10,-6,-105,8,-92,-69,5,-60,-6,9,-2,-73,-56,46,-75,36,-1,7,12,-47,-32,-38,
18,37,25,74,39,-61,47,5,-12,21,-48,-32,-8,-39,-9,27,7,-17,10,-27,10,12,-76,19,
-16,-6,-13,4,8,5,-36,13,-4,10,-1,-10,-21,-11,-8,-4,7,-18,-32,10,11,-4,23,-3,-2,
-27,-24,20,-11,-39,-59,-17,-18,-13,-21,42,7,21,-47,5,29,-4,-2,-46,-31,-58,-10,
11,19,-62,-44,-18,-3,14,-19,-26,-7,-10,-21,11,-4,-13,-28,-36,-32,-60,-43,-19,30,
-18,-22,-2,-5,-6,25,-87,-18,0,-16,20,-4,-39,6,13,-19,-17,3,-13,-9,102,-79,47,
-14,-22,-11,-53,7,-9,-19,24,11,25,-48,38,53,-86,0,-11,-13,-20,7,47,-26,18,-22,3,
-52,10,-14,-17,-3,17,-16,6,4,-6,-14,-10,-2,24,-11,3,13,-2,-17,-1,14,-2,7,18,-5,
-14,6,19,-7,22,-27,-4,2,-6,-18,-29,5,-33,14,-7,2,-15,-40,9,22,14,2,-21,21,-4,
-34,-16,-2,35,0,24,25,14,-18,23,-6,-1,13,-26,-4,0,2,47,-33,16,3,-10,-99,62,44,
20,-87,17,24,80,-4,13,-35,4,30,-1,-18,37,-29,-56,7,48,-15,-2,-90,47,-21,50,8,
-18,0,28,9,1,-37,29,14,-12,-47,20,-7,-18,19,-19,15,2,18,-22,0,-10,-12,25,8,37,
-51,1,-14,-13,11,-2,-9,-31,-11,-11,32,-17,-24,-38,12,-12,8,-10,10,3,8,33,25,44,
6,-46,45,13,35,43,-68,26,-45,-3,-9,28,8,10,-59,-13,-9,44,-22,39,-6,-5,-31,11,
-32,-30,3,23,38,-1,-25,23,32,5,36,-128,-14,-30,12,30,-22,-117,-18,-16,-15,-6,
-39,7,-7,-15,-23,-36,-27,-15,-38,-31,-38,-27,-35,16,5,-11,-26,-39,-1,-41,-15,0,
5,-26,-62,-6,-57,-22,-58,-33,4,-45,-69,-26,32,-42,-93,10,13,-54,-3,2,-10,-16,10,
26,34,37,17,54,-21,-82,18,63,39,16,4,-3,25,46,21,8,87,10,7,-16,13,-27,-3,-13,
-35,-15,-20,-12,-67,62,-17,-64,21,-41,-64,19,12,-25,-6,6,-19,-29,-8,-4,2,39,-32,
-25,-100,-47,-14,-41,-4,7,4,-7,0,4,-22,6,3,-6,6,-2,9,-3,7,-4,26,-11,-2,-14,-9,
-17,-8,15,-26,-39,-16,36,7,-1,18,20,8,-32,-6,15,4,3,-164,-3,3,-8,2,-9,33,0,-56,
-3,5,-10,-5,-18,-14,-19,-8,27,-4,-31,-38,2,-103,1,-20,-10,-6,-48,22,-5,0,15,8,
67,-5,44,23,10,17,2,-1,-3,4,-8,-12,58,-36,18,-12,32,14,56,-6,0,15,-12,4,-12,-12,
-12,-7,-1,-20,-21,-34,-71,-39,-40,-64,20,20,-16,5,-6,3,-19,17,-36,-33,-16,-9,25,
-22,15,10,-7,-3,-20,-7,-6,5,8,-17,-16,5,1,-51,-12,17,1,2,7,17,-4,-42,20,-18,-2,
-5,-36,29,-16,-1,11,13,-44,-27,2,-80,-6,-9,-7,-5,42,21,3,-25,7,-55,-5,-64,11,
-71,21,10,-15,-63,14,-16,-29,-9,-21,12,-47,-15,23,27,-15,-10,-18,-22,-35,9,-14,
0,-19,-16,10,5,-12,-78,-8,0,-27,-22,-55,16,-12,-24,25,12,-17,32,-55,22,3,-14,14,
-22,-70,-22,-20,-4,-9,-10,-3,-8,26,6,1,-9,-7,-102,-41,-30,-18,-40,11,25,-3,-32,
-4,-15,-21,10,-21,-17,-25,-27,19,4,-16,-47,-6,-47,-10,-26,-17,41,-30,-77,1,26,
-54,169,-77,-4,-129,3,-55,37,-8,20,56,17,-129,46,-55,29,-46,12,21,34,-10,-13,
-32,35,-28,-96,-33,-4,-9,-20,6,-7,32,-148,-55,-1,-8,-22,-33,5,17,-6,51,32,-35,
11,34,7,61,-15,3,7,11,59,20,36,-5,-41,-27,-11,-19,14,-12,-12,-21,16,34,-2,10,27,
0,1,12,17,13,-6,-15,6,18,-15,-15,-25,21,-16,-25,-7,25,-33,10,-35,-33,8,81,-23,
39,31,-71,67,43,63,60,77,48,-9,36,47,-28,-84,-5,-31,40,-1,82,53,6,36,41,47,55,
38,43,-33,2,-16,-40,24,3,-15,26,57,-32,-24,0,-26,-22,12,-3,8,-14,0,-14,-4,18,-2,
27,-9,35,5,37,11,-13,-2,-15,-21,-22,-66,-18,31,3,-59,-40,14,-23,-120,40,-8,24,
28,-22,-122,-66,9,-26,-59,20,-69,-115,14,44,-4,17,-23,37,-83,-4,-31,-20,-9,9,
-102,78,-24,227,-76,-103,29,-16,-15,-36,-12,17,-33,16,63,-105,4,-9,13,-4,46,43,
-36,5,-15,42,-24,15,-19,-61,-5,-23,-3,6,-5,1,-94,22,2,-19,11,-22,4,13,-34,-4,22,
34,-8,-72,11,1,-7,4,5,-76,18,17,-87,19,1,2,12,-11,-75,-66,-39,-50,-54,43,18,13,
2,37,-18,4,-27,15,27,-71,8,84,-27,-4,-21,33,-14,4,-10,-28,-10,-18,-27,9,1,30,-9,
-12,9,21,-82,-3,1,-70,-12,-20,34,-1,-8,25,-8,8,11,-98,-9,6,11,14,-5,-48,5,11,
-72,-11,-107,-97,-94,62,-29,85,-73,83,-142,-46,0,67,28,72,9,-1,-16,15,-12,-99,
36,31,-27,-27,-76,67,-78,-28,-18,-8,-176,-22,-212,-68,3,-128,-6,-9,-4,-40,-15,
-45,15,-41,-25,-20,9,2,-14,16,6,13,6,-49,18,-5,-19,5,-9,-120,25,-21,-7,9,-1,27,
12,-46,9,6,8,-15,-66,-53,-20,-48,-69,-34,25,-10,-26,2,-17,-26,9,-49,28,-21,10,
12,13,-53,-20,-13,-20,-10,-27,-11,-19,-35,-10,1,-21,10,-92,-4,-8,-25,-4,-12,19,
-6,-82,22,25,-19,-2,-20,-13,-42,17,24,12,-14,-36,-28,-45,-8,-16,-6,6,52,-15,-43,
16,-71,0,10,3,-58,-26,32,27,-15,-1,11,13,14,18,-76,5,-10,50,1,25,-6,-32,-3,16,
-11,-3,-4,-2,-37,-16,-2,-2,-5,32,-23,0,-18,-11,-17,16,-1,27,4,2,-23,5,-17,-5,
-11,18,10,3,-19,-5,4,-26,8,-26,-15,-4,-32,20,10,-7,16,-50,19,-22,19,37,-1,12,5,
-32,-1,15,-6,-6,0,-32,-30,-26,26,21,-37,-8,52,13,1,12,-4,20,-166,4,7,57,-32,27,
-107,58,-25,-80,2,43,-41,37,-26,-16,-13,35,44,79,32,23,-5,-67,16,23,-106,-13,
-97,-9,7,-19,30,-44,8,-8,11,-5,-12,-27,14,26,17,42,-14,11,-13,22,-34,14,18,-10,
-14,30,24,-5,-21,-7,-31,-40,-45,-10,0,24,-2,-13,-20,18,-3,31,-9,26,19,36,18,21,
-1,-2,37,28,22,4,12,17,24,-13,2,-4,-28,12,27,26,-5,-1,-20,-10,92,-10,4,-13,-70,
-227,17,27,5,27,17,-1,23,-16,46,43,-11,-9,-7,15,22,-7,17,11,18,-18,27,-98,29,
-20,37,0,10,-40,-12,-41,-35,-32,-37,-39,-33,-13,10,16,-9,-15,-5,-23,-33,-31,-46,
-25,-69,52,15,-26,-36,-64,-15,-11,-20,-20,-65,31,38,-65,-12,11,-49,71,25,-3,5,
13,21,-1,25,-17,0,90,-16,49,9,17,-1,-47,53,12,-43,8,-33,30,-7,-22,52,-42,-59,-8,
46,-37,8,30,-41,-5,-51,-46,7,16,8,27,28,8,9,4,-60,-36,-11,8,36,-7,-24,-4,-65,
-49,-30,-36,-30,-1,3,-27,-8,-8,-24,-15,-15,25,2,-15,-9,18,0,-6,6,-23,-4,8,-22,
-14,4,-6,2,5,14,12,9,2,1,14,11,-3,-13,-24,6,-5,-11,-133,-42,3,-28,-40,-9,38,5,
-63,1,-10,-15,-1,-83,5,-26,4,35,-2,-72,-49,-9,-103,-11,-48,-46,-2,-38,-5,7,-5,
43,71,-23,15,8,26,-35,18,4,51,-17,40,14,5,7,29,17,15,13,-6,28,44,23,8,0,-11,7,
-18,-14,-14,-12,-16,-34,-23,8,1,6,-13,-26,18,-16,-29,8,-26,-10,-2,-41,17,-51,20,
12,-15,-21,-75,-31,-10,-23,-7,-11,-1,33,-7,10,-1,2,-46,-50,2,-44,-33,25,17,5,
-13,0,-2,-10,10,-70,15,4,-24,13,-17,0,-9,11,-8,12,-9,-26,-6,-104,-19,17,-24,-17,
-27,-21,-22,-84,-95,26,26,-2,14,-8,-20,17,12,-30,14,-80,44,15,-18,-105,-27,-89,
-12,-31,-12,16,-17,-2,-7,-4,-2,-10,-59,-3,-11,-39,2,15,8,3,-1,45,33,0,26,-55,
-55,4,20,11,11,-23,-19,1,-7,10,-5,-11,-4,-36,-11,2,-13,-6,-26,-45,2,-30,-33,-18,
15,-8,-33,15,24,10,-5,-57,16,-29,31,19,-5,-100,-36,-26,12,-2,-21,-35,20,38,-134,
7,-6,-63,-25,-38,-47,-20,-75,24,9,41,-127,39,21,-64,18,40,-59,40,-78,12,-5,104,
-46,-26,-93,31,-73,-33,0,-46,-17,39,-34,20,49,55,-63,7,73,24,5,19,35,-15,-5,-18,
23,-85,-12,-26,-53,9,-13,-180,39,13,59,19,32,-18,5,56,-14,6,9,-3,7,-6,21,20,1,
-4,13,-6,13,15,19,-9,12,6,9,26,6,-10,-12,47,37,13,-3,-14,-38,-43,34,49,3,-2,50,
-19,33,27,47,67,135,33,20,-12,63,-25,-71,-30,4,62,47,72,93,4,-27,9,20,81,69,-4,
-13,11,-10,-56,-3,-7,-24,-32,26,36,-19,-24,15,-4,25,-25,-2,-6,1,42,-2,34,-9,-36,
2,5,-3,93,-25,-51,-25,-17,-19,-17,-13,-65,-67,3,-5,-15,-3,-41,29,-105,-125,-65,
36,-54,37,-58,-30,5,-49,-11,41,-1,36,34,-8,15,-5,-117,28,-56,-34,-61,-6,-62,26,
-42,-7,-84,-18,-33,-12,-45,-56,37,12,-17,2,-14,89,18,3,-74,3,-17,17,25,49,-69,
-16,-16,16,-21,-19,-32,-3,-72,-14,26,-15,136,-166,-5,-5,-29,-9,-19,6,12,-24,-17,
82,-15,-8,-88,-1,-35,6,30,14,-79,-32,16,-1,2,-16,-12,12,3,32,32,-21,10,-64,-9,
-38,3,-60,18,28,16,-4,19,-6,25,18,-59,26,-59,2,33,20,-85,-12,-18,16,-13,1,3,94,
59,64,101,107,64,22,14,75,26,109,72,33,98,12,3,-12,56,19,0,76,98,71,42,111,26,
26,86,19,117,33,34,-2,65,-12,3,10,-11,-28,13,52,-6,15,60,14,-2,-5,-22,-12,-20,
-10,-23,54,17,34,20,-11,-33,10,49,-25,11,-34,-34,25,13,45,50,30,27,2,19,13,21,
27,-91,-6,36,23,-11,10,22,-14,23,-81,16,39,11,51,24,20,21,23,38,53,52,6,-27,14,
-25,-5,-27,-21,-12,-14,-34,-15,11,-1,7,-51,56,33,20,48,-28,30,-20,-65,-4,2,-11,
-8,-7,-44,2,-10,-21,-35,-40,-43,0,-23,37,-28,0,5,30,-36,-18,20,-40,25,-114,-95,
-54,-89,-29,-36,-30,147,29,-43,-65,3,18,4,-37,-41,-30,53,-35,-38,12,58,-24,-29,
7,60,-22,45,23,16,47,-8,21,31,13,17,-13,27,56,-47,-7,51,-61,9,45,63,47,94,101,
-22,26,-89,-95,-23,-35,2,-11,-24,8,0,122,23,-27,1,34,18,-97,43,3,98,-17,-55,21,
-139,-28,-39,-21,-28,-21,-67,-74,-16,-7,6,11,-33,-2,5,-2,-99,7,-134,-42,5,20,-5,
0,-16,-4,-5,-2,27,-35,-51,34,-21,20,-25,-22,-5,-15,-33,-23,5,32,32,36,-63,54,
-26,17,-70,23,-94,90,-9,58,-38,32,-101,29,-7,-1,60,-71,33,41,12,-6,-88,14,12,37,
8,36,-128,61,-36,11,-147,-100,-27,53,-233,72,10,-120,-14,12,-20,15,15,11,-17,4,
-87,-170,-7,23,-21,40,-58,54,11,0,-31,-8,10,-6,36,-19,-11,-21,24,-9,-10,11,-30,
13,17,-2,18,5,6,26,-10,36,-35,-109,-63,8,7,38,17,-46,-27,-45,-25,-31,54,1,67,31,
33,31,-28,-103,14,-62,-58,46,42,2,9,-7,-29,20,37,-29,85,-87,12,2,33,-75,15,-67,
3,-52,24,-1,-2,-98,-45,1,-10,-41,19,-76,11,-35,-187,-69,27,-134,39,-13,16,-32,
12,-31,-88,-44,6,-4,-1,-21,31,-248,4,-142,-17,-44,47,-16,90,-57,40,10,-26,37,17,
-17,4,1,22,6,-21,98,-29,-19,34,14,1,-1,-21,-41,52,26,-49,-15,-83,-18,-54,40,44,
-5,10,6,56,-97,-36,-9,49,20,3,-71,0,0,-64,35,39,-12,-4,-2,-40,-3,-51,34,16,4,
-19,-27,3,30,9,20,-2,11,36,81,19,-31,-10,-14,61,15,-3,3,41,-55,-1,12,0,-9,3,17,
17,21,30,60,-33,-8,108,40,-8,-28,7,-47,-13,-12,-59,29,-22,-72,29,-47,0,-54,-39,
-9,0,42,-23,28,32,83,69,-27,37,-15,-82,38,-14,40,4,-9,53,39,33,-52,-5,66,40,23,
10,1,11,-8,-35,-58,8,-45,27,45,9,6,47,-8,10,2,-89,-4,8,11,20,-42,-4,50,-31,54,
21,14,-49,-21,37,29,-21,-7,1,95,26,-21,10,7,56,-15,5,-1,65,27,31,-38,-18,-5,71,
39,-13,-29,-14,60,-17,20,-29,5,-102,52,-20,72,-76,-7,-45,13,-59,31,79,12,-108,
96,-38,67,-39,34,-71,35,-11,-69,-48,117,-70,50,-12,62,1,78,3,-12,-71,1,-20,3,
-68,4,9,24,-34,7,73,-13,-81,84,-17,95,-44,18,-83,-39,-2,-72,51,72,-52,13,-34,37,
26,70,-19,15,-104,-4,-29,64,-103,-8,7,15,-81,-22,50,29,-93,102,18,80,-47,45,-84,
-23,-46,-67,-49,97,-68,-3,-18,72,-6,91,-13,12,-28,-5,-4,2,-53,2,43,29,-34,5,55,
27,-46,36,-19,-19,-19,13,21,-39,-22,-58,26,40,-22,-39,-26,39,47,54,10,-7,-37,28,
-2,42,-36,14,0,2,-38,-2,27,55,-20,33,-2,26,-26,9,-25,10,-70,-31,-69,19,-20,-5,
-4,35,-18,36,15,-7,-47,29,-40,10,-52,6,29,-16,-43,-2,35,62,-43,43,-16,44,-27,27,
-39,-26,-36,-34,41,32,-4,7,14,36,46,67,62,-69,19,29,87,50,-27,56,-73,4,-41,-5,
-97,63,-9,65,-23,37,-137,28,-24,-57,32,-102,-25,44,39,-74,-11,9,52,26,53,32,-8,
30,-12,15,-13,25,-147,61,32,96,-23,-28,5,0,-67,5,4,22,16,155,47,88,65,2,-57,160,
-34,-31,-48,10,-74,70,-12,20,-4,6,-85,-2,-185,-79,5,8,-244,-53,-22,-5,-20,-22,
-20,5,-27,-248,-47,-235,-17,-29,35,-144,-100,11,4,-86,91,69,-27,14,-12,52,-14,3,
34,0,-12,-6,20,-24,-7,31,6,66,-13,23,-52,-34,19,-16,40,2,-69,-17,0,11,-52,12,
-54,70,-71,-238,206,132,-42,11,243,-59,81,-95,-249,-93,59,-41,-78,17,13,202,21,
227,-75,-250,-9,44,141,249,-35,91,8,-17,108,88,-203,-237,88,64,-220,-36,197,
-132,-236,-87,22,-176,25,-163,-72,-15,33,92,-42,116,-190,-38,13,9,70,154,-96,
-239,-21,-232,148,122,-112,-138,-29,7,-38,48,8,65,-118,35,171,-76,10,-108,42,22,
33,-37,-24,21,-80,188,-51,2,22,-122,96,-109,134,-37,178,197,-192,53,-106,73,
-238,-42,-249,192,-250,236,-250,249,-90,195,-206,4,-83,136,-9,250,-249,250,-240,
81,-50,249,-117,250,-65,249,34,-62,-108,5,-18,-44,-60,-112,-247,89,-67,213,-25,
168,63,41,-200,-168,59,59,147,246,-113,84,-181,-78,45,249,-45,29,29,70,181,-198,
-157,-37,-248,151,-156,-113,-182,229,-101,243,186,92,-60,169,-243,-45,151,249,1,
180,-115,-164,-7,49,-181,81,-200,92,-198,157,-120,165,-2,-55,21,-5,-63,-9,-63,
60,8,33,-57,11,28,-66,-9,34,-18,22,-24,82,-39,51,-78,-8,-24,158,-44,102,24,99,
-13,-6,0,32,-9,10,-6,148,-96,250,8,229,-249,-48,29,-25,-14,67,-2,-29,32,250,-3,
-38,-49,15,17,250,-17,-20,-5,136,-27,31,-71,-16,-15,-55,-76,-17,71,-85,-33,-5,
-67,-33,35,-79,9,-61,-18,-8,-60,60,-39,-63,-14,35,-52,34,-107,-20,-40,-77,-153,
-142,-25,36,-10,9,-50,21,-250,97,-92,88,-189,12,-14,24,-90,9,-7,12,-7,250,-11,
216,-9,15,-9,250,-90,79,-13,48,-27,31,18,-33,20,-18,14,-10,11,10,1,-25,-26,33,
-2,-6,-6,-17,-11,-2,-19,40,-10,0,-16,12,-15,2,-6,-2,0,-1,-11,5,0,4,-51,52,-22,
19,-1,-1,38,-36,-8,14,89,-171,23,-21,5,3,12,15,-25,19,59,-2,-10,-25,4,9,1,6,2,
-1,-48,35,96,-177,-32,29,-18,14,-8,8,20,-18,-8,13,109,-174,2,-26,-6,-8,3,45,-11,
2,16,10,-16,-3,-9,13,-6,10,5,-7,-114,91,105,-174,-5,-26,26,-36,23,-26,7,-9,5,8,
2,0,4,2,-33,-32,-4,-3,12,20,3,4,-1,4,-51,60,-23,26,-4,3,39,-43,-14,4,-110,93,-5,
31,3,10,38,-26,-15,7,70,-57,-23,54,17,-22,0,-4,1,0,-115,97,69,-166,55,-50,-13,3,
-15,9,-37,7,29,-20,1,17,-1,6,3,-2,2,-5,-17,13,-7,9,-3,9,-3,9,-2,8,-1,1,-3,14,-5,
16,-12,25,-11,13,-2,3,21,-16,-13,6,5,44,-6,18,-4,4,-20,4,-12,29,-12,4,3,-7,-5,1,
-5,1,-9,6,-46,91,128,-134,16,-42,-19,-1,-2,-6,4,-5,18,17,1,2,-4,3,-43,-45,-7,2,
9,1,-3,-4,11,4,-25,35,-8,15,-4,6,15,-18,-17,-1,-53,79,29,-22,7,-10,-7,-19,-37,
31,0,3,-17,9,4,3,1,-2,-4,0,-51,82,157,-91,-5,-5,-9,3,-5,1,11,-15,5,13,70,-85,7,
8,3,-1,-9,-12,-7,-5,6,-6,-2,8,3,1,1,1,3,-1,-225,229,164,-223,7,-2,5,-4,-5,3,-1,
-3,-9,3,1,3,-4,4,1,0,-1,1,-13,24,1,-4,3,-2,0,1,0,0,-4,2,1,7,-2,7,3,-8,-3,-6,-2,
2,-8,4,-31,-33,-2,2,-1,2,-40,-39,-17,-11,0,5,5,5,3,4,78,94,4,241,-4,169,250,-4,
84,-1,250,4,250,1,47,-4,78,-2,
}};
/* clang-format on */
