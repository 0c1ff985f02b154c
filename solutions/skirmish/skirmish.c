/*
 * Skirmish: archers, spearmen and cavalry on a square board, at the console.
 *
 * Idea:   The rules are small functions on a position and do no input or
 *         output. A game is a config, a seed and a list of actions. Every roll
 *         follows from those, so undo, saving and review are all replays.
 *         Soldier kinds, evaluators and players are objects: a struct that
 *         begins with a pointer to its const table of methods.
 * Cost:   Playing an action or taking it back is O(1). A machine player thinks
 *         for a fixed number of nodes, so a seed gives one game everywhere.
 * Tested: Against an independent referee in Python, by scripted games and by
 *         fuzzing.
 * Build:  cc -std=c11 -O2 -o skirmish skirmish.c
 *
 * The file reads bottom-up: a section uses only those above it. Only the AI's
 * table of weights is kept out of the way, at the end.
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

/* ====================== Platform: POSIX or Windows ======================== */

enum file_state { ABSENT, WRITABLE, PROTECTED };

static volatile sig_atomic_t interrupted; /* by Ctrl-C or a closed terminal */

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#define LIKE_PRINTF(pattern)

static int64_t clock_ms(void) {
    return (int64_t)clock() * 1000 / CLOCKS_PER_SEC; /* wall time on Windows */
}

static bool input_is_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

static bool enable_colour(void) {
    enum { ESCAPE_CODES = 4 }; /* old headers lack a name for this mode */
    HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(screen, &mode) &&
           SetConsoleMode(screen, mode | ESCAPE_CODES);
}

static void on_interrupt(int number) {
    signal(number, on_interrupt);
    interrupted = 1; /* the console itself ends a waiting read */
}

static void catch_signals(bool on_terminal) {
    if (on_terminal)
        signal(SIGINT, on_interrupt);
}

static enum file_state file_state(const char *path) {
    DWORD flags = GetFileAttributesA(path);
    DWORD special = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY;
    if (flags == INVALID_FILE_ATTRIBUTES)
        return ABSENT;
    return flags & special ? PROTECTED : WRITABLE;
}

static bool sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool replace_file(const char *from, const char *to) {
    errno = EACCES; /* the likely cause, as MoveFileEx does not set errno */
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

#else

#include <sys/stat.h>
#include <unistd.h>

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

static bool enable_colour(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
}

/* Closing the input ends a read, even one that starts just after the signal. */
static void on_interrupt(int number) {
    (void)number;
    if (!interrupted)
        close(STDIN_FILENO);
    interrupted = 1;
}

static void catch_signals(bool on_terminal) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = on_interrupt;
    signal(SIGXFSZ, SIG_IGN); /* a full quota fails a save, not the game */
    if (on_terminal) {
        sigaction(SIGINT, &action, NULL);
        sigaction(SIGHUP, &action, NULL);
    }
}

static enum file_state file_state(const char *path) {
    struct stat file;
    if (lstat(path, &file) != 0)
        return ABSENT;
    return S_ISREG(file.st_mode) && access(path, W_OK) == 0 ? WRITABLE
                                                            : PROTECTED;
}

static bool sync_file(FILE *file) {
    return fsync(fileno(file)) == 0;
}

static bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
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
    if (chance % 100 == 0)
        return FORMAT("%d", chance / 100);
    if (chance % 10 == 0)
        return FORMAT("%d.%d", chance / 100, chance % 100 / 10);
    return FORMAT("%d.%02d", chance / 100, chance % 100);
}

/* The bytes in a UTF-8 letter of a European or East Asian script, or else 0.
 * These ranges hold no character that controls a terminal. */
static int letter_length(const char *text) {
    const unsigned char *c = (const unsigned char *)text;
    bool two = c[0] >= 0xc3 && c[0] <= 0xd4 && (c[1] & 0xc0) == 0x80;
    bool three = c[0] >= 0xe3 && c[0] <= 0xec && (c[1] & 0xc0) == 0x80 &&
                 (c[2] & 0xc0) == 0x80;
    return two ? 2 : three ? 3 : 0;
}

/* The user's text made safe to print: cut near `most` bytes, with \xNN for all
 * but plain ASCII and, if wanted, letters. */
static struct text escaped(const char *text, int most, bool keep_letters) {
    struct text safe = {""};
    while (*text && (int)strlen(safe.s) < most) {
        int plain = *text >= ' ' && *text <= '~' ? 1 : 0;
        if (!plain && keep_letters)
            plain = letter_length(text);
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

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int lower(char c) {
    return tolower((unsigned char)c);
}

/* Compares without regard to letter case. */
static bool same_word(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return lower(*a) == lower(*b);
}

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
    *number = 0;
    for (const char *c = text; *c; c++) {
        uint64_t digit = (uint64_t)(*c - '0');
        if (!is_digit(*c) || digit > most || *number > (most - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return *text != '\0';
}

/* All input comes through a reader, which hides how an editor saved it. */
struct reader {
    FILE *file;
    int number;        /* of the line in `line`, from 1 */
    int last;          /* the last byte read */
    bool cut;          /* the rest of an overlong line is still to be skipped */
    const char *fault; /* why `line` is unusable, or NULL */
    char line[MAX_LINE + 1];
};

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
    reader->fault = reader->cut ? "the line is longer than 8000 bytes" : NULL;
    if (memchr(reader->line, 0, length) ||
        strncmp(reader->line, "\xff\xfe", 2) == 0 ||
        strncmp(reader->line, "\xfe\xff", 2) == 0)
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

/* Cuts "KEY = VALUE", "KEY: VALUE" or "KEY VALUE" after the key, and returns
 * the value. */
static char *split_setting(char *statement) {
    char *end = statement + strcspn(statement, " =:");
    char *value = end + strspn(end, " ");
    value += *value == '=' || *value == ':';
    *end = '\0';
    return unquote(trim(value));
}

static bool parse_setting(struct config *config, char *statement, int line,
                          struct text *why) {
    const char *value = split_setting(statement);
    for (int key = 0; key < KEYS; key++) {
        if (!same_word(statement, settings[key].name))
            continue;
        if (config->line[key])
            return FAIL(why, "%s is already set on line %d; give it once",
                        settings[key].name, config->line[key]);
        config->line[key] = line;
        return set_value(config, key, value, why);
    }
    return FAIL(why, "unknown key %s; the keys are %s", quoted(statement).s,
                "X, Y, Z, P, Q, R, S and quiet_turns");
}

/* Checks what no single line shows. May move *line to the line at fault. */
static bool check_config(const struct config *config, int *line,
                         struct text *why) {
    for (int key = 0; key < QUIET_TURNS; key++)
        if (!config->line[key])
            return FAIL(why, "%s is missing; it must be %s", settings[key].name,
                        settings[key].allowed);
    int size = config->value[BOARD_SIZE];
    if (config->value[PER_KIND] < size)
        return true;
    *line = config->line[PER_KIND];
    return FAIL(why, "S must be less than R: from 1 to %d, not %d", size - 1,
                config->value[PER_KIND]);
}

static bool read_config(struct reader *reader, struct config *config,
                        struct text *why) {
    *config = (struct config){0};
    for (char *statement; (statement = read_statement(reader));) {
        bool is_section =
            statement[0] == '[' && statement[strlen(statement) - 1] == ']';
        if (!is_section &&
            !parse_setting(config, statement, reader->number, why))
            return false;
    }
    if (reader->fault)
        return FAIL(why, "%s", reader->fault);
    return check_config(config, &reader->number, why);
}

/* ============================ Board and rules ============================= */

enum side { SOUTH, NORTH };
enum kind_id { ARCHER, SPEARMAN, CAVALRYMAN, KINDS };

/* The chances of a fight. What is left of CERTAIN is a miss. */
struct odds {
    int target_dies, attacker_dies;
};

/* A kind of soldier. Its methods define it; the other fields keep their answers
 * for one config, so that a search pays for a look-up and not for a call. */
struct kind {
    const struct kind_methods *methods;
    int steps, range;
    struct odds close[KINDS], distant[KINDS]; /* by the target's kind */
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

static struct kind make_kind(const struct kind_methods *methods,
                             const struct config *config) {
    struct kind kind = {.methods = methods,
                        .steps = methods->steps(config),
                        .range = methods->range(config)};
    for (int target = 0; target < KINDS; target++) {
        kind.close[target] = methods->attack(config, target, true);
        if (kind.range > 1)
            kind.distant[target] = methods->attack(config, target, false);
    }
    return kind;
}

/* All that stays the same during a game. */
struct rules {
    int size, per_kind, quiet_turns;
    struct kind kinds[KINDS];
};

static struct rules make_rules(const struct config *config) {
    struct rules rules = {.size = config->value[BOARD_SIZE],
                          .per_kind = config->value[PER_KIND],
                          .quiet_turns = config->value[QUIET_TURNS]};
    for (int kind = 0; kind < KINDS; kind++)
        rules.kinds[kind] = make_kind(&kind_methods[kind], config);
    return rules;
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

/* Where the armies' rows begin. */
static int first_column(const struct rules *rules) {
    return (rules->size - rules->per_kind) / 2;
}

static void set_up(struct position *position, const struct rules *rules) {
    int first = first_column(rules);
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
 * This is a breadth-first search in which the list is also the queue. */
static int list_walks(const struct position *position, int from, int steps,
                      struct action *moves) {
    uint64_t seen[MAX_BOARD]; /* a bit for each square */
    memset(seen, 0, position->rules->size * sizeof *seen);
    int count = 0;
    int next = -1; /* the queue's head; -1 stands for `from` */
    for (; steps > 0 && next < count; steps--)
        for (int end = count; next < end; next++)
            for (int i = 0; i < COUNT_OF(neighbours); i++) {
                int to = (next < 0 ? from : moves[next].to) + neighbours[i];
                if (position->board[to] != EMPTY ||
                    seen[row_of(to)] >> column_of(to) & 1)
                    continue;
                seen[row_of(to)] |= UINT64_C(1) << column_of(to);
                moves[count++] = (struct action){MOVE, from, to};
            }
    return count;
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
    const struct kind *attacker = kind_at(position, action.from);
    int target = soldier_at(position, action.to).kind;
    return distance(action.from, action.to) == 1 ? attacker->close[target]
                                                 : attacker->distant[target];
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

static bool is_letter(char c) {
    return lower(c) >= 'a' && lower(c) <= 'z';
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

/* The tactician judges a position with a small neural network, in three steps:
 *
 *   1. Each soldier weighs what he senses round him into some feelings.
 *   2. The feelings of each army are pooled, and joined by some plain facts.
 *   3. A layer of neurons weighs these inputs, and a score weighs the neurons.
 *
 * What each feeling and neuron stands for was not designed but learned. */

enum {
    WIN = CERTAIN,     /* a value is the result to expect, from -WIN to WIN */
    ONE = 256,         /* 1.0 as a sense, a feeling, an input or a score */
    WHOLE = 100,       /* 1.0 as a weight */
    FOE = KINDS,       /* FOE + kind is an enemy soldier, kind alone a friend */
    TYPES = 2 * KINDS, /* of soldier, as one side sees them */
    FEELINGS = 16,
    NEURONS = 32,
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

/* ---- What the network is told ---- */

/* What a soldier senses of another. Distances are measured against P and Q, and
 * fights by their odds, so that the same weights serve every config. */
enum zone {
    AT_1,
    AT_2,
    AT_3,
    ASLANT,
    NEARNESS,
    FOE_ZONES, /* for an enemy, those five follow again, and then these */
    IN_RANGE = 2 * FOE_ZONES,
    DEEP_IN_RANGE, /* so that no step back leads out */
    STEP_FROM_RANGE,
    TWO_STEPS_FROM_RANGE,
    IN_RIDE, /* a horse can come alongside */
    CHANCE_TO_KILL,
    CHANCE_TO_DIE,
    ZONES
};

/* A soldier's senses are the zones of each kind, the edge, and the config. */
enum {
    EDGE_LINES = 4, /* how far in from an edge it is sensed */
    TRAITS = 8,     /* of a config: 1, X, Y, Z, P, Q, R and S */
    EDGE_SENSES = KINDS * ZONES,
    TRAIT_SENSES = EDGE_SENSES + EDGE_LINES,
    SENSES = TRAIT_SENSES + TRAITS,
};

/* The neurons' inputs, all as the side to act sees them. */
enum input {
    BALANCE,                       /* own feelings less the enemy's */
    AVERAGE = BALANCE + FEELINGS,  /* over both armies */
    OWN_PEAK = AVERAGE + FEELINGS, /* the most that any one soldier feels */
    FOE_PEAK = OWN_PEAK + FEELINGS,
    FACTS = FOE_PEAK + FEELINGS, /* the rest; the traits come first */
    SHARE = FACTS + TRAITS,      /* of all soldiers, by type */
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
    QUESTION,
    INPUTS
};

/* The network answers two questions for the side to act. */
enum question {
    RESULT, /* against a careful enemy: a score of ONE is about 3 wins to 1 */
    SPOILS, /* of a naive player: kills less losses to come, as below */
    QUESTIONS
};

/* To the one who faces a naive player, what a kill and a loss are worth. */
enum { KILL_SPOILS = ONE / 4, LOSS_SPOILS = -ONE / 2 };

/* The weights' layout, for any type of number: the fitter needs fractions. The
 * last three fields only guess which actions deserve a search. */
#define NETWORK_OF(number)                                                     \
    struct {                                                                   \
        number feeling[KINDS][SENSES][FEELINGS];                               \
        number neuron[INPUTS][NEURONS];                                        \
        number score[QUESTIONS][NEURONS];                                      \
        number appeal[KINDS][SENSES];   /* of a square to move to */           \
        number unrest[KINDS][FEELINGS]; /* what makes a soldier move */        \
        number attack[KINDS][KINDS][2]; /* by the target, near and distant */  \
    }

enum { WEIGHTS = sizeof(NETWORK_OF(char)) };

union weights {
    NETWORK_OF(int16_t);
    int16_t all[WEIGHTS];
};

static const union weights fitted; /* its numbers end the file */

/* Each trait but the first is 0 under the shipped config, and about ONE far
 * from it. None grows without bound, so no config is far from a fitted one. */
static void find_traits(const struct rules *rules, int16_t traits[TRAITS]) {
    const struct kind *kinds = rules->kinds;
    traits[0] = ONE;
    traits[1] = (kinds[SPEARMAN].close[CAVALRYMAN].target_dies - 7000) / 12;
    traits[2] = (kinds[ARCHER].distant[SPEARMAN].target_dies - 6000) / 12;
    traits[3] = (kinds[ARCHER].distant[CAVALRYMAN].target_dies - 2000) / 12;
    traits[4] = ONE - 3 * ONE / smaller(kinds[CAVALRYMAN].steps, rules->size);
    traits[5] = ONE - 3 * ONE / clamp(kinds[ARCHER].range, 1, rules->size - 1);
    traits[6] = ONE - 10 * ONE / rules->size;
    traits[7] = ONE - 8 * ONE / (rules->per_kind + 4);
}

/* A spacing is how two squares lie: SLANTS times their distance, plus a slant
 * of 0 along a row or column, 2 along a diagonal, and else 1. */
enum { SLANTS = 3, SPACINGS = SLANTS * MAX_BOARD };

static int spacing_of(int rows, int columns) {
    int slant = rows == 0 || columns == 0 ? 0 : rows == columns ? 2 : 1;
    return SLANTS * larger(rows, columns) + slant;
}

static int chance_to_kill(const struct kind *attacker, int target, int apart) {
    const struct odds *odds = apart == 1 ? attacker->close : attacker->distant;
    return apart <= attacker->range ? odds[target].target_dies : 0;
}

/* Adds what a soldier of `kind` senses of one of `type`. */
static void sense_soldier(const struct rules *rules, int kind, int type,
                          int spacing, int16_t senses[SENSES]) {
    const struct kind *kinds = rules->kinds;
    int other = type % KINDS, apart = spacing / SLANTS;
    int past_range = apart - kinds[ARCHER].range;
    /* In a huge army, the many who are far off must not drown the near. */
    int full = apart <= 3 ? ONE : ONE * 8 / larger(8, rules->per_kind + 4);
    int16_t *zones = senses + other * ZONES;
    int16_t *plain = zones + (type < FOE ? 0 : FOE_ZONES);
    if (apart <= 3)
        plain[AT_1 + apart - 1] += full;
    plain[ASLANT] += full * (spacing % SLANTS) / (1 + apart * apart);
    plain[NEARNESS] += full * 3 / (apart + 3);
    if (type < FOE)
        return;
    zones[IN_RANGE] += full * (past_range <= 0);
    zones[DEEP_IN_RANGE] += full * (past_range < 0 && apart > 1);
    zones[STEP_FROM_RANGE] += full * (past_range == 1);
    zones[TWO_STEPS_FROM_RANGE] += full * (past_range == 2);
    zones[IN_RIDE] += full * (apart <= kinds[CAVALRYMAN].steps + 1);
    zones[CHANCE_TO_KILL] +=
        full * chance_to_kill(&kinds[kind], other, apart) / CERTAIN;
    zones[CHANCE_TO_DIE] +=
        full * chance_to_kill(&kinds[other], kind, apart) / CERTAIN;
}

/* Adds what a soldier senses of his row, or of his column: the nearer edge, and
 * half of each trait, so that the two lines together make it whole. */
static void sense_line(const struct rules *rules, int line,
                       int16_t senses[SENSES]) {
    int16_t traits[TRAITS];
    int inwards = smaller(line, rules->size - 1 - line);
    if (inwards < EDGE_LINES)
        senses[EDGE_SENSES + inwards] += ONE;
    find_traits(rules, traits);
    for (int i = 0; i < TRAITS; i++)
        senses[TRAIT_SENSES + i] += traits[i] / 2;
}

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

enum { AGES = 1000 }; /* more turns than anyone plans for */

static int turns_left(const struct position *position) {
    int limit = position->rules->quiet_turns;
    return limit ? smaller(limit - position->quiet, AGES) : AGES;
}

/* The value for the side to act if the game ends as it stands. */
static int verdict_of(const struct position *position, int draw_value) {
    int lead = lead_of(position, position->side);
    return lead ? WIN * sign_of(lead) : draw_value;
}

static void describe_clock(const struct position *position, int draw_value,
                           int16_t inputs[INPUTS]) {
    int left = turns_left(position);
    int verdict = verdict_of(position, draw_value) * ONE / WIN;
    for (int i = 0, half = 3; i < 3; i++, half *= 3) {
        inputs[LATE + i] = ONE * half * half / (half * half + left * left);
        inputs[VERDICT_LATE + i] = verdict * inputs[LATE + i] / ONE;
    }
    inputs[DRAW_VALUE] = 2 * draw_value * ONE / WIN;
    inputs[LAST_WORD] = left % 2 ? inputs[LATE] : -inputs[LATE];
    inputs[VERDICT_PASSED] = verdict * position->passes;
    inputs[NO_LIMIT] = ONE * (left == AGES);
}

/* Fills in the inputs from FACTS on. */
static void list_facts(const struct position *position, enum question question,
                       int draw_value, int16_t inputs[INPUTS]) {
    find_traits(position->rules, inputs + FACTS);
    describe_armies(position, inputs);
    describe_clock(position, question == RESULT ? draw_value : 0, inputs);
    inputs[QUESTION] = ONE * question;
}

/* ---- Running the network ---- */

/* A weighted sum of senses. So what a soldier feels about the whole board is
 * the sum of what he feels about each other soldier and each of his lines. */
struct feelings {
    int16_t of[FEELINGS];
};

/* What the facts add to each neuron. */
struct backdrop {
    uint64_t key;
    int sums[NEURONS];
};

enum {
    BACKDROPS = 251,    /* a prime, so that all of a key decides its place */
    NOWHERE = -SQUARES, /* a square too far from the board to be sensed */
};

/* Judges unfinished positions. */
struct evaluator {
    const struct evaluator_methods *methods;
    const union weights *weights;
    /* Worked out once, by the type sensed, the kind sensing and the spacing. */
    struct feelings of_soldier[TYPES][KINDS][SPACINGS];
    struct feelings of_line[KINDS][MAX_BOARD];
    int16_t soldier_appeal[TYPES][KINDS][SPACINGS];
    int16_t line_appeal[KINDS][MAX_BOARD];
    int16_t neuron[NEURONS][INPUTS]; /* turned, so that a sum runs along it */
    uint8_t spacings[3 * SQUARES];   /* by SQUARES + one square - the other */
    /* The last position judged. The next one seldom differs by much. */
    struct feelings feelings[2][MAX_ARMY];
    struct soldier soldiers[2][MAX_ARMY];
    int count[2], census[2][KINDS];
    struct backdrop backdrops[BACKDROPS];
    int draw_value[2]; /* by side: what the network is told a draw is worth */
};

struct evaluator_methods {
    /* The score of the side to act, which is 0 in an even game. */
    int (*score)(struct evaluator *self, const struct position *position);
};

/* Weighs senses into feelings, and returns their appeal. */
static int weigh(const union weights *weights, int kind,
                 const int16_t senses[SENSES], struct feelings *feelings) {
    int sums[FEELINGS] = {0}, appeal = 0;
    for (int sense = 0; sense < SENSES; sense++) {
        if (senses[sense] == 0)
            continue;
        for (int i = 0; i < FEELINGS; i++)
            sums[i] += senses[sense] * weights->feeling[kind][sense][i];
        appeal += senses[sense] * weights->appeal[kind][sense];
    }
    for (int i = 0; i < FEELINGS; i++)
        feelings->of[i] = sums[i] / WHOLE;
    return appeal / WHOLE;
}

static void tabulate_feelings(struct evaluator *self, const struct rules *rules,
                              int kind) {
    for (int line = 0; line < rules->size; line++) {
        int16_t senses[SENSES] = {0};
        sense_line(rules, line, senses);
        self->line_appeal[kind][line] =
            weigh(self->weights, kind, senses, &self->of_line[kind][line]);
    }
    for (int type = 0; type < TYPES; type++)
        for (int spacing = SLANTS; spacing < SLANTS * rules->size; spacing++) {
            int16_t senses[SENSES] = {0};
            sense_soldier(rules, kind, type, spacing, senses);
            self->soldier_appeal[type][kind][spacing] =
                weigh(self->weights, kind, senses,
                      &self->of_soldier[type][kind][spacing]);
        }
}

/* *self must be all zeros. */
static void make_evaluator(struct evaluator *self,
                           const struct evaluator_methods *methods,
                           const union weights *weights,
                           const struct rules *rules) {
    self->methods = methods;
    self->weights = weights;
    for (int kind = 0; kind < KINDS; kind++)
        tabulate_feelings(self, rules, kind);
    for (int rows = 1 - rules->size; rows < rules->size; rows++)
        for (int columns = 1 - rules->size; columns < rules->size; columns++)
            self->spacings[SQUARES + rows * STRIDE + columns] =
                spacing_of(abs(rows), abs(columns));
    for (int neuron = 0; neuron < NEURONS; neuron++)
        for (int input = 0; input < INPUTS; input++)
            self->neuron[neuron][input] = weights->neuron[input][neuron];
}

/* The innermost loops from here on are the hot spots. Each has a fixed length,
 * so that a compiler can turn it into a few vector instructions. */
static void add_feelings(struct feelings *restrict sum,
                         const struct feelings *restrict more) {
    for (int i = 0; i < FEELINGS; i++)
        sum->of[i] += more->of[i];
}

static void swap_feelings(struct feelings *restrict sum,
                          const struct feelings *restrict less,
                          const struct feelings *restrict more) {
    for (int i = 0; i < FEELINGS; i++)
        sum->of[i] += more->of[i] - less->of[i];
}

/* Puts `now` at `index` of his army's list, and updates what everybody feels.
 * Either he or the soldier who had that place may be NOWHERE. */
static void replace_soldier(struct evaluator *self, int index,
                            struct soldier now) {
    struct soldier old = self->soldiers[now.side][index];
    const uint8_t *to_old = &self->spacings[SQUARES - old.square];
    const uint8_t *to_now = &self->spacings[SQUARES - now.square];
    struct feelings own = {{0}};
    self->census[now.side][old.kind] -= old.square != NOWHERE;
    self->census[now.side][now.kind] += now.square != NOWHERE;
    self->soldiers[now.side][index] = now;
    for (int army = SOUTH; army <= NORTH; army++) {
        int foe = army == now.side ? 0 : FOE;
        for (int i = 0, count = self->count[army]; i < count; i++) {
            struct soldier other = self->soldiers[army][i];
            int before = to_old[other.square], after = to_now[other.square];
            swap_feelings(&self->feelings[army][i],
                          &self->of_soldier[foe + old.kind][other.kind][before],
                          &self->of_soldier[foe + now.kind][other.kind][after]);
            add_feelings(&own,
                         &self->of_soldier[foe + other.kind][now.kind][after]);
        }
    }
    if (now.square == NOWHERE)
        return;
    add_feelings(&own, &self->of_line[now.kind][row_of(now.square)]);
    add_feelings(&own, &self->of_line[now.kind][column_of(now.square)]);
    self->feelings[now.side][index] = own;
}

/* Brings the feelings up to date, at O(n) for each soldier that differs. */
static void follow(struct evaluator *self, const struct position *position) {
    for (int side = SOUTH; side <= NORTH; side++) {
        const struct soldier *actual = position->soldiers[side];
        struct soldier *known = self->soldiers[side];
        struct soldier nobody = {NOWHERE, side, 0};
        while (self->count[side] > position->count[side])
            replace_soldier(self, --self->count[side], nobody);
        for (int i = 0; i < position->count[side]; i++) {
            if (i == self->count[side])
                known[self->count[side]++] = nobody;
            if (memcmp(&known[i], &actual[i], sizeof *known) != 0)
                replace_soldier(self, i, actual[i]);
        }
    }
}

/* This bend lets a feeling mean "this, but not that", which no sum can. */
static int16_t cut_to_one(int16_t feeling) {
    int16_t positive = feeling < 0 ? 0 : feeling;
    return positive < ONE ? positive : ONE;
}

/* Sums an army's feelings, and finds their peaks. */
static void pool_army(const struct evaluator *self, int side,
                      uint16_t sums[FEELINGS], int16_t peaks[FEELINGS]) {
    enum { LANES = 8 }; /* as many as fit a vector register */
    for (int first = 0; first < FEELINGS; first += LANES) {
        uint16_t sum[LANES] = {0};
        int16_t peak[LANES] = {0};
        for (int n = 0; n < self->count[side]; n++)
            for (int i = 0; i < LANES; i++) {
                int16_t cut = cut_to_one(self->feelings[side][n].of[first + i]);
                sum[i] += cut;
                peak[i] = cut > peak[i] ? cut : peak[i];
            }
        memcpy(sums + first, sum, sizeof sum);
        memcpy(peaks + first, peak, sizeof peak);
    }
}

/* Fills in the inputs before FACTS. */
static void pool_feelings(const struct evaluator *self, int side,
                          int16_t inputs[FACTS]) {
    uint16_t own[FEELINGS], foe[FEELINGS];
    int total = self->count[SOUTH] + self->count[NORTH];
    uint16_t stake = 2 * stake_of(total), share = 8 * ONE / total;
    pool_army(self, side, own, inputs + OWN_PEAK);
    pool_army(self, !side, foe, inputs + FOE_PEAK);
    for (int i = 0; i < FEELINGS; i++) {
        inputs[BALANCE + i] = own[i] * stake / ONE - foe[i] * stake / ONE;
        inputs[AVERAGE + i] = (own[i] * share + foe[i] * share) / (4 * ONE);
    }
}

/* A search meets few different facts, so their sums are kept in a table. */
static const int *backdrop_of(struct evaluator *self,
                              const struct position *position,
                              enum question question) {
    uint64_t key = turns_left(position) << 3 | question << 2 |
                   position->passes << 1 | position->side;
    for (int kind = 0; kind < KINDS; kind++)
        key = key << 12 | self->census[SOUTH][kind] << 6 |
              self->census[NORTH][kind];
    struct backdrop *backdrop = &self->backdrops[key % BACKDROPS];
    if (backdrop->key != key) {
        int16_t inputs[INPUTS];
        list_facts(position, question, self->draw_value[position->side],
                   inputs);
        *backdrop = (struct backdrop){.key = key};
        for (int neuron = 0; neuron < NEURONS; neuron++)
            for (int i = FACTS; i < INPUTS; i++)
                backdrop->sums[neuron] += self->neuron[neuron][i] * inputs[i];
    }
    return backdrop->sums;
}

static int ask_network(struct evaluator *self, const struct position *position,
                       enum question question) {
    int16_t inputs[FACTS];
    follow(self, position);
    pool_feelings(self, position->side, inputs);
    const int *backdrop = backdrop_of(self, position, question);
    int64_t score = 0;
    for (int n = 0; n < NEURONS; n += 4) { /* four share each input's load */
        int sums[4];
        memcpy(sums, backdrop + n, sizeof sums);
        for (int i = 0; i < FACTS; i++) {
            sums[0] += self->neuron[n][i] * inputs[i];
            sums[1] += self->neuron[n + 1][i] * inputs[i];
            sums[2] += self->neuron[n + 2][i] * inputs[i];
            sums[3] += self->neuron[n + 3][i] * inputs[i];
        }
        for (int i = 0; i < 4; i++)
            score += (int64_t)larger(0, sums[i]) *
                     self->weights->score[question][n + i];
    }
    return (int)(score / WHOLE / WHOLE);
}

static int tactician_score(struct evaluator *self,
                           const struct position *position) {
    return ask_network(self, position, RESULT);
}

/* A beginner's view: every soldier is worth the same, wherever he stands. */
static int head_count_score(struct evaluator *self,
                            const struct position *position) {
    (void)self;
    return ONE / 2 * lead_of(position, position->side);
}

static const struct evaluator_methods tactician_methods = {tactician_score};
static const struct evaluator_methods head_count_methods = {head_count_score};

/* Turns a score into a value along an S-shaped curve: (e^x - 1) / (e^x + 1),
 * with three terms of the series for e^x, where x is score / ONE. */
static int value_of_score(int score) {
    int64_t x = abs(score);
    int64_t rise = x * (x + 2 * ONE);
    return sign_of(score) * (int)(WIN * rise / (rise + 4 * ONE * ONE));
}

/* ================================= Search ================================= */

/* Expectiminimax: alpha-beta, with a weighted mean at each fight. It deepens
 * until the budget is spent, and tries only a shortlist in each position. */

enum {
    MAX_DEPTH = 40,
    MAX_SHORTLIST = 160,
    ROOT_WIDTH = 48, /* the least that the root estimates, budget allowing */
    FINALISTS = 20,  /* of the root's actions, searched past depth 1 */
    MAX_TABLE = 1 << 18,   /* entries, which makes 6 MiB */
    BEYOND = WIN + 1,      /* outside every value */
    SURE = WIN * 98 / 100, /* no estimate is above this */
    SAFETY = 300,          /* the most that one more turn is likely to change */
    TRIFLE = 20,           /* a gain that is not worth a second search */
    BATCH = 16,            /* squares of a row that are rated at once */
};

/* How long to think. A field that is 0 sets no limit; one must be set. */
struct budget {
    int nodes, milliseconds;
};

/* How to think. With all numbers 0, values are impartial. */
struct style {
    const struct evaluator_methods *judgement;
    const union weights *weights;
    int contempt; /* how much lower a draw scores than an even game */
    int optimism; /* what is added to every score */
    int guile;    /* the bonus for each kill expected of a naive enemy */
    int zeal;     /* the bonus for each step towards the enemy */
    int whim;     /* the largest random bonus for an action */
};

/* As much optimism as contempt leaves a draw at 0, so that the values of
 * finished games stay true. This much rates an even game at 62%. */
enum { PRIDE = 130 };

static const struct style full_strength = {
    &tactician_methods, &fitted,       .contempt = PRIDE,
    .optimism = PRIDE,  .guile = 8000, .whim = 10};
static const struct style impartial = {&tactician_methods, &fitted,
                                       .contempt = 0};

struct advice {
    struct action action;
    int value;
};

/* The best `width` of the actions offered so far, best first. */
struct shortlist {
    int count, width;
    struct advice items[MAX_SHORTLIST + 1];
};

/* What an earlier visit found out: the value is from `low` to `high`. */
struct entry {
    uint64_t key;
    struct action action;
    int16_t low, high, depth;
};

struct search {
    struct evaluator evaluator;
    struct position position;
    const struct style *style;
    int lift[2]; /* by side: what optimism adds to a score */
    int draw[2]; /* by side: the value of a drawn game */
    struct budget budget;
    int64_t deadline, nodes, next_look;
    bool stopped, out_of_time;
    /* What a soldier adds to the appeal of a square: by the kind that would go
     * there, his own type, the rows between, and MAX_BOARD + the columns. */
    int16_t aura[KINDS][TYPES][MAX_BOARD][2 * MAX_BOARD + BATCH];
    int16_t merit[2][KINDS][SQUARES]; /* of a square, whoever is near it */
    int16_t appeal[KINDS][SQUARES];   /* merit and auras, for the side to act */
    uint64_t vacant[MAX_BOARD];       /* a bit for each empty square */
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

/* Puts an action at `place`, or before that if it beats the items there. */
static void insert(struct advice *items, int place, struct advice advice) {
    for (; place > 0 && items[place - 1].value < advice.value; place--)
        items[place] = items[place - 1];
    items[place] = advice;
}

static void offer(struct shortlist *list, struct action action, int value) {
    insert(list->items, list->count, (struct advice){action, value});
    list->count += list->count < list->width;
}

/* What an action's value must exceed to get onto a list. */
static int bar_of(const struct shortlist *list) {
    return list->count < list->width ? INT_MIN
                                     : list->items[list->count - 1].value;
}

/* The rows, or the columns, that a soldier's moves may touch. */
struct span {
    int first, last;
};

static struct span span_of(const struct rules *rules, int kind, int line) {
    int steps = rules->kinds[kind].steps;
    return (struct span){larger(0, line - steps),
                         smaller(line + steps, rules->size - 1)};
}

/* Rates BATCH squares from `square` eastwards, as goals for one kind. */
static void rate_squares(struct search *search, int kind, int square) {
    const struct position *position = &search->position;
    int16_t sum[BATCH];
    memcpy(sum, &search->merit[position->side][kind][square], sizeof sum);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int n = 0; n < position->count[army]; n++) {
            struct soldier other = position->soldiers[army][n];
            int type = type_of(other, position->side);
            int rows = abs(row_of(square) - row_of(other.square));
            int east = MAX_BOARD + column_of(square) - column_of(other.square);
            const int16_t *aura = &search->aura[kind][type][rows][east];
            for (int i = 0; i < BATCH; i++)
                sum[i] += aura[i];
        }
    memcpy(&search->appeal[kind][square], sum, sizeof sum);
}

/* Fills in `appeal`, for the rows that each kind can reach. */
static void rate_board(struct search *search) {
    const struct position *position = &search->position;
    int size = position->rules->size, batches = 0;
    uint64_t wanted[KINDS] = {0}; /* a bit for each row */
    for (int n = 0; n < position->count[position->side]; n++) {
        struct soldier own = position->soldiers[position->side][n];
        struct span rows =
            span_of(position->rules, own.kind, row_of(own.square));
        wanted[own.kind] |=
            (UINT64_C(2) << rows.last) - (UINT64_C(1) << rows.first);
    }
    for (int kind = 0; kind < KINDS; kind++)
        for (int row = 0; row < size; row++)
            if (wanted[kind] >> row & 1)
                for (int column = 0; column < size; column += BATCH, batches++)
                    rate_squares(search, kind, square_at(row, column));
    spend(search, batches * headcount(position) / 512);
}

static void mark_vacant(struct search *search) {
    const struct position *position = &search->position;
    for (int row = 0; row < position->rules->size; row++)
        search->vacant[row] = UINT64_MAX >> (64 - position->rules->size);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int n = 0; n < position->count[army]; n++) {
            int square = position->soldiers[army][n].square;
            search->vacant[row_of(square)] ^= UINT64_C(1) << column_of(square);
        }
}

/* Finds the squares that list_moves would, but a whole row at a time, as bits
 * in reached[row]. It also clears the row after the last. */
static void flood(const struct search *search, int from, struct span rows,
                  uint64_t *reached) {
    for (int row = rows.first; row <= rows.last + 1; row++)
        reached[row] = 0;
    reached[row_of(from)] = UINT64_C(1) << column_of(from);
    for (int steps = kind_at(&search->position, from)->steps; steps > 0;
         steps--) {
        uint64_t below = 0;
        for (int row = rows.first; row <= rows.last; row++) {
            uint64_t beside = below | reached[row] | reached[row + 1];
            below = reached[row];
            beside |= beside << 1 | beside >> 1;
            reached[row] = beside & search->vacant[row];
        }
    }
}

/* How ready the side to act's n-th soldier is to give up his square. */
static int unrest_of(const struct search *search, int n) {
    int side = search->position.side, unrest = 0;
    struct soldier soldier = search->position.soldiers[side][n];
    for (int i = 0; i < FEELINGS; i++)
        unrest += cut_to_one(search->evaluator.feelings[side][n].of[i]) *
                  search->style->weights->unrest[soldier.kind][i];
    return unrest / WHOLE - search->appeal[soldier.kind][soldier.square];
}

/* Offers the n-th soldier's `quota` most appealing moves. Without a quota, one
 * horse's many similar moves would crowd out everybody else's. */
static void offer_moves(struct search *search, struct shortlist *list, int n,
                        int quota) {
    const struct position *position = &search->position;
    struct soldier soldier = position->soldiers[position->side][n];
    int from = soldier.square, kind = soldier.kind;
    struct span rows = span_of(position->rules, kind, row_of(from));
    struct span columns = span_of(position->rules, kind, column_of(from));
    uint64_t reached[MAX_BOARD + 1];
    flood(search, from, rows, reached);
    int unrest = unrest_of(search, n), bar = bar_of(list);
    struct shortlist own; /* too large to clear each time */
    own.count = 0;
    own.width = quota;
    for (int row = rows.first; row <= rows.last; row++)
        for (int column = columns.first; column <= columns.last; column++) {
            int to = square_at(row, column);
            int appeal = unrest + search->appeal[kind][to];
            if (reached[row] >> column & (appeal > bar)) {
                offer(&own, (struct action){MOVE, from, to}, appeal);
                bar = larger(bar, bar_of(&own));
            }
        }
    for (int i = 0; i < own.count; i++)
        offer(list, own.items[i].action, own.items[i].value);
    int area = (rows.last - rows.first) * (columns.last - columns.first);
    spend(search, area / 128);
}

/* Offers the attacks that can kill one target. Those that risk nothing are all
 * alike if they are equally likely to, so one stands for the rest. */
static void offer_attacks(struct search *search, struct shortlist *list,
                          struct soldier target) {
    const struct position *position = &search->position;
    const uint8_t *spacings =
        &search->evaluator.spacings[SQUARES - target.square];
    /* On the last quiet turns, even a poor attack may be the only hope. */
    int urgency = turns_left(position) <= 2 ? 4 * ONE : 0, best_free = 0;
    for (int n = 0; n < position->count[position->side]; n++) {
        struct soldier own = position->soldiers[position->side][n];
        int apart = spacings[own.square] / SLANTS;
        if (apart > position->rules->kinds[own.kind].range)
            continue;
        struct action attack = {ATTACK, own.square, target.square};
        struct odds odds = odds_of(position, attack);
        if (odds.target_dies <= (odds.attacker_dies ? 0 : best_free))
            continue;
        if (odds.attacker_dies == 0)
            best_free = odds.target_dies;
        int appeal =
            search->style->weights->attack[own.kind][target.kind][apart > 1];
        offer(list, attack, urgency + appeal * ONE / WHOLE);
    }
}

static bool wins_by_passing(const struct position *position) {
    return position->passes && lead_of(position, position->side) > 0;
}

static void make_shortlist(struct search *search, struct shortlist *list,
                           int width, int quota) {
    const struct position *position = &search->position;
    int side = position->side;
    list->count = 0;
    list->width = smaller(width, MAX_SHORTLIST);
    offer(list, pass_action,
          lead_of(position, side) < 0 ? -WIN : WIN * wins_by_passing(position));
    for (int n = 0; n < position->count[!side]; n++)
        offer_attacks(search, list, position->soldiers[!side][n]);
    follow(&search->evaluator, position);
    mark_vacant(search);
    rate_board(search);
    for (int n = 0; n < position->count[side]; n++)
        if (!search->out_of_time || list->count < 2)
            offer_moves(search, list, n, quota);
}

/* What the edges add to the appeal of a square. */
static int plain_merit(const struct search *search, int kind, int square) {
    return search->evaluator.line_appeal[kind][row_of(square)] +
           search->evaluator.line_appeal[kind][column_of(square)];
}

/* A square that was best to move to may be so in similar positions too. */
static void remember_move(struct search *search, struct action move,
                          int depth) {
    struct soldier soldier = soldier_at(&search->position, move.from);
    int16_t *merit = &search->merit[soldier.side][soldier.kind][move.to];
    int most = plain_merit(search, soldier.kind, move.to) + ONE / 2;
    *merit += (most - *merit) * smaller(depth, 4) / 8;
}

/* Lays out the evaluator's tables of appeal for rate_squares. */
static void prepare_appeal(struct search *search, int kind) {
    int size = search->position.rules->size;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++) {
            int square = square_at(row, column);
            int spacing = spacing_of(row, column);
            for (int side = SOUTH; side <= NORTH; side++)
                search->merit[side][kind][square] =
                    plain_merit(search, kind, square);
            for (int type = 0; type < TYPES; type++) {
                int16_t *aura = &search->aura[kind][type][row][MAX_BOARD];
                aura[column] = aura[-column] =
                    search->evaluator.soldier_appeal[type][kind][spacing];
            }
        }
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

/* An optimist takes himself to be ahead, where the curve bends down. That makes
 * him refuse a toss-up, as the stronger side should. */
static int estimate(struct search *search) {
    struct evaluator *evaluator = &search->evaluator;
    int score = evaluator->methods->score(evaluator, &search->position) +
                search->lift[search->position.side];
    return clamp(value_of_score(score), -SURE, SURE);
}

/* The three functions below call one another. Each returns a value for the
 * side to act that is exact if between alpha and beta, and else a bound. */
static int position_value(struct search *search, int depth, int alpha,
                          int beta);

static int outcome_value(struct search *search, struct action action,
                         enum outcome outcome, int depth, int alpha, int beta) {
    struct undo undo = play(&search->position, action, outcome);
    int value = -position_value(search, depth - 1, -beta, -alpha);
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
    int p = larger(odds.target_dies, CERTAIN - odds.target_dies),
        q = CERTAIN - p;
    if (q == 0)
        return outcome_value(search, action, likely, depth, alpha, beta);
    /* Outside these, no other outcome brings the mean into the window. */
    int low = larger(-BEYOND, (alpha * CERTAIN - p * WIN) / q - 1);
    int high = smaller(BEYOND, (beta * CERTAIN + p * WIN) / q + 1);
    int first =
        outcome_value(search, action, rare,
                      depth - (3 * q < CERTAIN && depth > 1), low, high);
    if (first <= low || first >= high)
        return (q * first + p * (first <= low ? WIN : -WIN)) / CERTAIN;
    low = larger(-BEYOND, (alpha * CERTAIN - q * first) / p - 1);
    high = smaller(BEYOND, (beta * CERTAIN - q * first) / p + 1);
    return (q * first +
            p * outcome_value(search, action, likely, depth, low, high)) /
           CERTAIN;
}

/* Most actions after the first are worse than it. A cheap search, the shallower
 * the later its rank, asks only that; a full one follows if it is not. */
static int later_action_value(struct search *search, struct action action,
                              int rank, int depth, int alpha, int beta) {
    int cut = (rank >= 2) + (rank >= 5) + (rank >= 12);
    bool wide = beta - alpha > TRIFLE && action.type != ATTACK;
    if (depth > 1 && abs(alpha) < SURE && (cut > 0 || wide)) {
        int bar = alpha + TRIFLE;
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
    make_shortlist(search, &list, 5 + 4 * depth, 4 + depth / 3);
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

static int position_value(struct search *search, int depth, int alpha,
                          int beta) {
    const struct position *position = &search->position;
    spend(search, 1 + headcount(position) / 48);
    if (ending_of(position) != NOT_OVER || wins_by_passing(position))
        return verdict_of(position, search->draw[position->side]);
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
    int guess = depth <= 3 ? estimate(search) : -WIN;
    if (guess - SAFETY * depth >= beta)
        return guess; /* so good that the enemy will not allow it */
    struct advice best = best_reply(search, known ? entry->action : no_action,
                                    depth, alpha, beta);
    if (search->stopped)
        return guess; /* unfinished work, which the root throws away */
    if (best.value > alpha && best.action.type == MOVE)
        remember_move(search, best.action, depth);
    *entry =
        (struct entry){key, best.action, best.value > alpha ? best.value : -WIN,
                       best.value < beta ? best.value : WIN, depth};
    return best.value;
}

/* ---- What a style adds to that ---- */

/* The search expects the enemy to parry every threat. So it sees no point in
 * making one, and cannot tell what works against a beginner. A bonus for each
 * of the root's actions makes up for that. */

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

static bool is_at_home(const struct rules *rules, struct soldier soldier) {
    int row = row_of(soldier.square);
    int from_back = soldier.side == SOUTH ? row : rules->size - 1 - row;
    int place = column_of(soldier.square) - first_column(rules);
    return from_back == soldier.kind && place >= 0 && place < rules->per_kind;
}

/* Whether the enemy has shown no plan. Nearly all of his soldiers are where
 * they began, but for horses that have rushed up to us. */
static bool enemy_seems_naive(const struct position *position) {
    int enemy = !position->side, at_home = 0, strays = 0;
    int lost_horses = position->rules->per_kind;
    for (int i = 0; i < position->count[enemy]; i++) {
        struct soldier soldier = position->soldiers[enemy][i];
        bool rides = soldier.kind == CAVALRYMAN;
        lost_horses -= rides;
        if (is_at_home(position->rules, soldier))
            at_home++;
        else if (!rides ||
                 distance_to_enemy(position, enemy, soldier.square) > 3)
            strays++;
    }
    return at_home >= larger(2, position->rules->per_kind) &&
           strays <= 1 + lost_horses;
}

static int spoils_after(struct search *search, struct action action,
                        enum outcome outcome) {
    struct position *position = &search->position;
    int spoils = outcome == TARGET_DIES     ? KILL_SPOILS
                 : outcome == ATTACKER_DIES ? LOSS_SPOILS
                                            : 0;
    struct undo undo = play(position, action, outcome);
    if (ending_of(position) == NOT_OVER)
        spoils -= ask_network(&search->evaluator, position, SPOILS);
    take_back(position, action, undo);
    return spoils;
}

/* The kills less the losses that an action leads to, if the enemy is naive. */
static int spoils_of(struct search *search, struct action action) {
    struct odds odds = odds_of(&search->position, action);
    int miss = spoils_after(search, action, failure_of(odds));
    int hit = odds.target_dies ? spoils_after(search, action, TARGET_DIES) : 0;
    return miss + (hit - miss) * odds.target_dies / CERTAIN;
}

/* Whether the enemy seems not to be playing at all: a dozen turns have passed,
 * and at most two of his soldiers have left their squares. */
static bool enemy_is_idle(const struct position *position) {
    int enemy = !position->side, away = 0;
    for (int i = 0; i < position->count[enemy]; i++)
        away += !is_at_home(position->rules, position->soldiers[enemy][i]);
    return position->quiet >= 12 &&
           away <= smaller(2, position->count[enemy] / 3);
}

/* The steps from a square until a soldier could attack at even odds or better,
 * or MAX_BOARD. An archer counts only his free shots. */
static int steps_to_prey(const struct position *position, int kind,
                         int square) {
    const struct kind *hunter = &position->rules->kinds[kind];
    int fewest = MAX_BOARD;
    for (int i = 0; i < position->count[!position->side]; i++) {
        struct soldier prey = position->soldiers[!position->side][i];
        if (kind == ARCHER
                ? prey.kind == SPEARMAN
                : 2 * hunter->close[prey.kind].target_dies >= CERTAIN)
            fewest =
                smaller(fewest, distance(square, prey.square) - hunter->range);
    }
    return larger(fewest, 0);
}

/* An idle enemy must be hunted down, and caution only wastes the turns. That is
 * work for archers, who risk nothing. Once time is short the others take over,
 * since every shot may miss, but a duel is sure to kill. */
static int urge_to_hunt(const struct position *position, struct action action) {
    const struct rules *rules = position->rules;
    int spare =
        rules->quiet_turns ? turns_left(position) : 60 - position->quiet;
    int stride = rules->kinds[CAVALRYMAN].steps;
    bool hurry = spare <= 12 + 2 * rules->size / stride;
    struct odds odds = odds_of(position, action);
    int edge = odds.target_dies - odds.attacker_dies;
    if (2 * odds.target_dies >= CERTAIN && (hurry || edge > 0))
        return WIN * 2 / 3 + edge / 10;
    if (action.type != MOVE)
        return edge / 3;
    int kind = soldier_at(position, action.from).kind;
    if (hurry == (kind == ARCHER))
        return 0;
    int before = steps_to_prey(position, kind, action.from);
    int gained = before - steps_to_prey(position, kind, action.to);
    if (before == 0 || gained <= 0)
        return 0;
    /* The first part favours whoever is nearest, so that one arrives. */
    return WIN / 3 * gained / before + WIN / 5 * gained / (hurry ? stride : 1);
}

/* Grows in a lull that no quiet limit is about to end, such as a chase round
 * and round. The network only presses against a limit that is near. */
static int boredom_of(const struct position *position) {
    return turns_left(position) > 20 ? clamp(position->quiet - 40, 0, 400) : 0;
}

/* Urges a move on: by zeal for each step, and more while the enemy is afar. */
static int urge_to(const struct position *position, struct action move,
                   int zeal) {
    enum { AFAR = 7, MARCH = 250 };
    int before = distance_to_enemy(position, position->side, move.from);
    int after = distance_to_enemy(position, position->side, move.to);
    /* A step counts for more from the foremost soldier, so that one arrives. */
    int march = 8 * MARCH * (larger(before, AFAR) - larger(after, AFAR)) /
                (before + after);
    return zeal * clamp(before - after, -3, 3) + clamp(march, -MARCH, MARCH);
}

static int bonus_for(struct search *search, struct action action,
                     uint64_t seed) {
    const struct position *position = &search->position;
    const struct style *style = search->style;
    bool leads = lead_of(position, position->side) > 0;
    if (wins_by_passing(position) || (leads && turns_left(position) < 10))
        return 0; /* no bonus may tempt him away from a win */
    uint64_t state = derive_seed(seed, action.from * SQUARES + action.to);
    /* A leader lets the turns run out, if they do. */
    bool presses = search->evaluator.draw_value[position->side] != 0 &&
                   !(leads && position->rules->quiet_turns);
    int boredom = presses ? boredom_of(position) : 0;
    int bonus = random_below(&state, style->whim + 2 * boredom + 1);
    if (presses && action.type == MOVE)
        bonus += urge_to(position, action, style->zeal + boredom / 2);
    if (action.type == ATTACK)
        bonus += 4 * boredom;
    if (presses && enemy_is_idle(position))
        return bonus + urge_to_hunt(position, action);
    if (style->guile && enemy_seems_naive(position))
        bonus += action.type == PASS
                     ? -WIN /* which could end the game before any spoils */
                     : spoils_of(search, action) * style->guile / KILL_SPOILS;
    return bonus;
}

/* ---- The root ---- */

/* Searches the root's actions to one depth, and moves the `wanted` best to the
 * front, bonuses included. False if stopped before it had that many. */
static bool search_root(struct search *search, struct shortlist *list,
                        int wanted, int depth, uint64_t seed) {
    for (int i = 0; i < list->count; i++) {
        struct action action = list->items[i].action;
        int bonus = bonus_for(search, action, seed);
        bool all = i < wanted || depth == 1; /* depth 1 sorts the whole list */
        int bar = all ? INT_MIN : list->items[wanted - 1].value - bonus;
        int alpha = clamp(bar, -BEYOND, WIN);
        int value = later_action_value(search, action, i, depth, alpha, BEYOND);
        if (search->stopped && (depth > 1 || i >= wanted))
            return i >= wanted;
        if (value > bar) {
            int place = all ? i : wanted - 1;
            memmove(list->items + place + 1, list->items + place,
                    (i - place) * sizeof *list->items);
            insert(list->items, place, (struct advice){action, value + bonus});
        }
    }
    return true;
}

/* Deepens until the budget is spent. The first `wanted` items then hold values
 * as the rest of the program has them: 0 is a sure loss, CERTAIN a sure win. */
static void deepen(struct search *search, struct shortlist *list, int wanted,
                   uint64_t seed) {
    for (int depth = 1; depth <= MAX_DEPTH; depth++) {
        struct shortlist deeper = *list;
        if (search_root(search, &deeper, wanted, depth, seed))
            *list = deeper;
        list->count = smaller(list->count, FINALISTS);
        struct advice best = list->items[0];
        if (search->stopped ||
            best.value - bonus_for(search, best.action, seed) == WIN)
            break;
    }
    for (struct advice *item = list->items; item < list->items + wanted; item++)
        item->value =
            (item->value - bonus_for(search, item->action, seed) + WIN) / 2;
}

static void set_temper(struct search *search, int side, int contempt,
                       int optimism) {
    search->lift[side] = optimism;
    search->draw[side] = value_of_score(optimism - contempt);
    search->evaluator.draw_value[side] = value_of_score(-contempt);
}

/* The caller frees it. Nothing is kept from one search to the next. */
static struct search *new_search(const struct position *position,
                                 const struct style *style,
                                 struct budget budget) {
    int64_t deadline = clock_ms() + budget.milliseconds;
    int entries = 64;
    while (entries < MAX_TABLE &&
           (entries < budget.nodes / 2 || entries / 1024 < budget.milliseconds))
        entries *= 2;
    size_t size = sizeof(struct search) + entries * sizeof(struct entry);
    struct search *search = memset(reallocate(NULL, size), 0, size);
    search->position = *position;
    search->style = style;
    search->budget = budget;
    search->deadline = deadline;
    search->table_size = entries;
    make_evaluator(&search->evaluator, style->judgement, style->weights,
                   position->rules);
    if (enemy_is_idle(position)) /* or a duel may not make the shortlist */
        for (int spacing = SLANTS; spacing < 2 * SLANTS; spacing++)
            search->evaluator
                .soldier_appeal[FOE + CAVALRYMAN][CAVALRYMAN][spacing] += ONE;
    for (int kind = 0; kind < KINDS; kind++)
        prepare_appeal(search, kind);
    /* The last duel is played soberly: there is nobody left to outwit. */
    if (headcount(position) > 2) {
        set_temper(search, position->side, style->contempt, style->optimism);
        set_temper(search, !position->side, -style->contempt, -style->optimism);
    }
    return search;
}

/* Finds up to `wanted` best actions of an unfinished position, best first, and
 * returns how many: at least one. Under a budget of nodes, the answer depends
 * on nothing but the arguments. */
static int best_actions(const struct position *position,
                        const struct style *style, struct budget budget,
                        uint64_t seed, struct advice *best, int wanted) {
    struct search *search = new_search(position, style, budget);
    struct shortlist list;
    /* Against a careful enemy, a longer list played worse. What works against
     * a weak one may look unappealing. */
    bool weak = enemy_seems_naive(position) || enemy_is_idle(position);
    int width = weak ? MAX_SHORTLIST
                     : larger(ROOT_WIDTH, 4 * position->count[position->side]);
    if (budget.nodes)
        width = smaller(width, 12 + budget.nodes / 8);
    make_shortlist(search, &list, width, MAX_SHORTLIST);
    wanted = smaller(wanted, list.count);
    deepen(search, &list, wanted, seed);
    memcpy(best, list.items, wanted * sizeof *best);
    free(search);
    return wanted;
}

/* Returns the value of a legal action, and stores the best action. Both are
 * searched equally deep, so that the difference is what the action costs. */
static int rate_action(const struct position *position, struct action action,
                       struct budget budget, struct advice *best) {
    best_actions(position, &impartial, budget, 0, best, 1);
    if (same_action(action, best->action))
        return best->value;
    struct search *search = new_search(position, &impartial, budget);
    struct shortlist pair = {2, 2, {*best, {action, 0}}};
    deepen(search, &pair, 2, 0);
    free(search);
    *best = pair.items[0];
    return pair.items[!same_action(action, best->action)].value;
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

/* Any attack that can kill comes first, then the move that gains most ground.
 */
static int greed_for(const struct position *position, struct action action) {
    struct odds odds = odds_of(position, action);
    if (action.type == MOVE)
        return ground_gained(position, action);
    return odds.target_dies
               ? 2 * CERTAIN + odds.target_dies - odds.attacker_dies
               : -MAX_BOARD;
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
static const struct searcher easy = {{&searcher_methods, "easy"},
                                     {&head_count_methods, &fitted,
                                      .contempt = PRIDE, .optimism = PRIDE,
                                      .zeal = 50, .whim = 150},
                                     {.nodes = 150}};
static const struct searcher normal = {{&searcher_methods, "normal"},
                                       {&tactician_methods, &fitted,
                                        .contempt = PRIDE, .optimism = PRIDE,
                                        .zeal = 40, .whim = 400},
                                       {.nodes = 200}};
/* No guile: a person who knew of it could feign a rush. */
static const struct searcher hard = {{&searcher_methods, "hard"},
                                     {&tactician_methods, &fitted,
                                      .contempt = PRIDE, .optimism = PRIDE,
                                      .zeal = 5, .whim = 30},
                                     {.nodes = 50000}};

static const struct player *const machines[] = {
    &random_player, &greedy_player, &easy.player, &normal.player, &hard.player};

/* The machine player of that name, or NULL. */
static const struct player *find_machine(const char *name) {
    for (int i = 0; i < COUNT_OF(machines); i++)
        if (same_word(name, machines[i]->name))
            return machines[i];
    return NULL;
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
    const struct player *players[2];
    struct position position; /* after `played` turns */
    struct turn *turns;       /* those from `played` to `recorded` are undone */
    int played, recorded, capacity;
};

static void start_game(struct game *game) {
    game->rules = make_rules(&game->config);
    set_up(&game->position, &game->rules);
}

static const struct turn *last_turn(const struct game *game) {
    return game->played > 0 ? &game->turns[game->played - 1] : NULL;
}

static bool has_resigned(const struct game *game) {
    return last_turn(game) && last_turn(game)->action.type == RESIGN;
}

static bool is_over(const struct game *game) {
    return has_resigned(game) || ending_of(&game->position) != NOT_OVER;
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

/* ================================ Display ================================= */

enum {
    SCREEN_WIDTH = 79,
    PANEL_WIDTH = 38,
    PANEL_LINES = 9,
};

/* Prints a paragraph, breaking it at blanks so that it fits the screen. */
LIKE_PRINTF(1)
static void say(const char *pattern, ...) {
    struct text text;
    va_list values;
    va_start(values, pattern);
    vsnprintf(text.s, sizeof text.s, pattern, values);
    va_end(values);
    char *line = text.s;
    char *blank = NULL;
    for (char *c = text.s; *c; c++) {
        blank = *c == ' ' ? c : blank;
        if (c - line >= SCREEN_WIDTH && blank) {
            *blank = '\n';
            line = blank + 1;
            blank = NULL;
        }
    }
    puts(text.s);
}

/* "archer on spearman, 60% to kill, 0% to die" */
static struct text describe_attack(const struct position *position,
                                   struct action attack) {
    struct odds odds = odds_of(position, attack);
    return FORMAT("%s on %s, %s%% to kill, %s%% to die",
                  name_at(position, attack.from), name_at(position, attack.to),
                  percent(odds.target_dies).s, percent(odds.attacker_dies).s);
}

static struct text describe_outcome(const struct turn *turn) {
    struct soldier fallen = turn->undo.fallen;
    if (turn->outcome == NOBODY_DIES)
        return FORMAT("the arrow misses");
    return FORMAT("%s's %s on %s dies", side_names[fallen.side],
                  kind_names[fallen.kind], square_name(fallen.square).s);
}

static void show_result(const struct game *game) {
    const struct position *position = &game->position;
    if (has_resigned(game)) {
        say("Game over: %s resigned. %s wins.", side_names[!position->side],
            side_names[position->side]);
        return;
    }
    int lead = lead_of(position, SOUTH);
    int winner = lead > 0 ? SOUTH : NORTH;
    struct text cause = FORMAT("both sides passed");
    if (ending_of(position) == DESTROYED)
        cause = FORMAT("%s's army is destroyed", side_names[!winner]);
    if (ending_of(position) == TOO_QUIET)
        cause =
            FORMAT("%s without a death", counted(position->quiet, "turn").s);
    say("Game over: %s. %s %s, with %s against %d.", cause.s,
        lead ? side_names[winner] : "It", lead ? "wins" : "is a draw",
        counted(position->count[winner], "soldier").s,
        position->count[!winner]);
}

/* Like take_turn, and tells what happens. */
static void take_turn_aloud(struct game *game, struct action action) {
    const struct position *position = &game->position;
    const char *side = side_names[position->side];
    if (action.type == PASS || action.type == RESIGN)
        say("%s %s.", side, action.type == PASS ? "passes" : "resigns");
    else
        say("%s plays %s: %s.", side, action_name(action).s,
            action.type == MOVE ? name_at(position, action.from)
                                : describe_attack(position, action).s);
    const struct turn *turn = take_turn(game, action);
    if (action.type == ATTACK)
        say("  Rolled %s, needing %s or less: %s.", percent(turn->roll).s,
            percent(turn->odds.target_dies).s, describe_outcome(turn).s);
}

/* What a drawing of the board points out on a square. */
enum mark { UNMARKED, CHOSEN, TARGET, REACHABLE, FALLEN };

struct drawing {
    const struct game *game;
    bool colour;
    unsigned char marks[SQUARES];
};

/* Draws a square in 1 to 3 columns. Colour only repeats what the text says. */
static void draw_square(const struct drawing *drawing, int square, int width) {
    static const char cells[][4] = {" . ", "(.)", "[.]", " * ", " + "};
    static const char *const side_colours[] = {"1;36", "1;31"};
    const struct position *position = &drawing->game->position;
    enum mark mark = drawing->marks[square];
    const char *colour = mark == UNMARKED ? NULL : "1;33";
    char cell[4];
    memcpy(cell, cells[mark], sizeof cell);
    if (position->board[square] != EMPTY) {
        struct soldier soldier = soldier_at(position, square);
        cell[1] = kind_letters[soldier.side][soldier.kind];
        colour = side_colours[soldier.side];
    }
    if (width < 3) { /* no room for brackets */
        cell[0] = ' ';
        cell[1] = mark == TARGET ? 'x' : cell[1];
    }
    if (drawing->colour && colour)
        printf("\033[%sm%.*s\033[0m", colour, width, cell + (width == 1));
    else
        printf("%.*s", width, cell + (width == 1));
}

/* A name of two letters is written downwards, on two lines. */
static void draw_column_names(int size, int width) {
    for (int letter = size > 26 ? 2 : 1; letter > 0; letter--) {
        printf("%*s", width == 3 ? 2 : 3, "");
        for (int column = 0; column < size; column++) {
            struct text name = column_name(column);
            int index = (int)strlen(name.s) - letter;
            printf("%*c", width, index < 0 ? ' ' : name.s[index]);
        }
        putchar('\n');
    }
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
    int south = count_attacks(position, SOUTH),
        north = count_attacks(position, NORTH);
    if (south + north > 0)
        panel[5] = FORMAT("Attacks open: South %d, North %d", south, north);
    if (limit > 0 && !is_over(game))
        panel[6] = FORMAT("Ends in %s if nobody dies",
                          counted(limit - position->quiet, "turn").s);
    panel[8] = FORMAT("A archer, S spearman, C cavalryman");
}

static void draw_board(const struct drawing *drawing) {
    int size = drawing->game->rules.size;
    int width = size <= 11 ? 3 : size <= 36 ? 2 : 1;
    bool beside = size * width + 8 + PANEL_WIDTH <= SCREEN_WIDTH;
    struct text panel[PANEL_LINES] = {{""}};
    fill_panel(drawing->game, panel);
    putchar('\n');
    draw_column_names(size, width);
    for (int line = 0; line < size; line++) {
        printf("%2d ", size - line);
        for (int column = 0; column < size; column++)
            draw_square(drawing, square_at(size - 1 - line, column), width);
        printf(" %2d", size - line);
        if (beside && line < PANEL_LINES && panel[line].s[0])
            printf("  %s", panel[line].s);
        putchar('\n');
    }
    draw_column_names(size, width);
    for (int line = 0; line < PANEL_LINES && !beside; line++)
        if (panel[line].s[0])
            puts(panel[line].s);
    putchar('\n');
}

/* Draws the board, pointing out who acted last and where a soldier fell. */
static void show_board(const struct game *game, bool colour) {
    struct drawing drawing = {.game = game, .colour = colour};
    const struct turn *last = last_turn(game);
    if (last) {
        struct action action = last->action;
        drawing.marks[action.type == MOVE ? action.to : action.from] = CHOSEN;
        if (last->outcome != NOBODY_DIES)
            drawing.marks[last->undo.fallen.square] = FALLEN;
    }
    draw_board(&drawing);
}

static void show_attacks(const struct position *position, int from) {
    struct action attacks[MAX_ARMY];
    int count = list_attacks(position, from, attacks);
    for (int i = 0; i < count; i++)
        say("  %s: %s", action_name(attacks[i]).s,
            describe_attack(position, attacks[i]).s);
}

/* Draws what one soldier of either side can do. */
static void show_soldier(const struct game *game, int square, bool colour) {
    const struct position *position = &game->position;
    struct drawing drawing = {.game = game, .colour = colour};
    struct action actions[MAX_MOVES];
    int moves = list_moves(position, square, actions);
    int attacks = list_attacks(position, square, actions + moves);
    for (int i = 0; i < moves + attacks; i++)
        drawing.marks[actions[i].to] = i < moves ? REACHABLE : TARGET;
    drawing.marks[square] = CHOSEN;
    draw_board(&drawing);
    say("%s's %s on %s has %s%s and %s%c",
        side_names[soldier_at(position, square).side],
        name_at(position, square), square_name(square).s,
        counted(moves, "move").s, moves ? " (*)" : "",
        counted(attacks, "attack").s, attacks ? ':' : '.');
    show_attacks(position, square);
}

static void show_rules(const struct config *config) {
    const int *value = config->value;
    int last = value[BOARD_SIZE] - 1;
    say("Destroy the other army. South (A S C) acts first, then North (a s c). "
        "The board runs from a1 to %s, and each side starts with %d of each "
        "kind. In a turn you move one soldier, attack with one, or pass.\n",
        square_name(square_at(last, last)).s, value[PER_KIND]);
    say("A step goes to an empty square next to the soldier, diagonals too. A "
        "cavalryman takes up to %d steps and may turn but not jump; the others "
        "take 1. An archer shoots up to %d squares, over other soldiers; the "
        "others attack only a neighbour. Nobody changes square in a fight.\n",
        value[HORSE_STEPS], value[ARROW_RANGE]);
    say("  spearman and cavalryman      the spearman wins %s%%; the loser dies",
        percent(value[SPEAR_BEATS_HORSE]).s);
    say("  archer next to another kind  the archer dies, whoever attacks");
    say("  archer shoots spearman       %s%% to kill; a miss changes nothing",
        percent(value[ARROW_KILLS_SPEAR]).s);
    say("  archer shoots cavalryman     %s%% to kill; a miss changes nothing",
        percent(value[ARROW_KILLS_HORSE]).s);
    say("  two of one kind              50%% each; one of the two dies\n");
    say("Two passes in a row end the game: the larger army wins, a tie draws.");
    if (value[QUIET_TURNS] > 0)
        say("It ends in the same way after %s in a row without a death.",
            counted(value[QUIET_TURNS], "turn").s);
}

/* ============================ Hint and review ============================= */

enum {
    HINTS = 3,
    MISTAKES_SHOWN = 3,
    LEAST_MISTAKE = CERTAIN / 50, /* a smaller loss is the search's noise */
};

static const struct budget hint_budget = {.nodes = 50000};
static const struct budget review_budget = {.nodes = 8000}; /* a decision */

static int whole_percent(int chance) {
    return (chance + 50) / 100;
}

/* The best chance that any enemy has to kill the soldier on a square. */
static int danger_to(const struct position *position, int square) {
    int enemy = !soldier_at(position, square).side;
    int worst = 0;
    for (int i = 0; i < position->count[enemy]; i++) {
        int from = position->soldiers[enemy][i].square;
        struct action attack = {ATTACK, from, square};
        int chance = odds_of(position, attack).target_dies;
        if (distance(from, square) <= kind_at(position, from)->range &&
            chance > worst)
            worst = chance;
    }
    return worst;
}

/* A soldier's attack with the best odds in his favour, or else a pass. */
static struct action best_threat(const struct position *position, int from) {
    struct action attacks[MAX_ARMY];
    struct action best = pass_action;
    int best_gain = 0;
    for (int i = list_attacks(position, from, attacks); i-- > 0;) {
        struct odds odds = odds_of(position, attacks[i]);
        if (odds.target_dies - odds.attacker_dies > best_gain) {
            best_gain = odds.target_dies - odds.attacker_dies;
            best = attacks[i];
        }
    }
    return best;
}

static struct text reason_to_attack(const struct position *position,
                                    struct action attack) {
    struct odds odds = odds_of(position, attack);
    const char *name = name_at(position, attack.to);
    if (odds.target_dies == CERTAIN)
        return FORMAT("kills the %s for certain", name);
    if (odds.attacker_dies == 0)
        return FORMAT("shoots at the %s: %s%% to kill, at no risk", name,
                      percent(odds.target_dies).s);
    return FORMAT("fights the %s to the death, with %s%% to win", name,
                  percent(odds.target_dies).s);
}

static struct text reason_to_move(const struct position *before,
                                  const struct position *after,
                                  struct action move) {
    const char *name = name_at(after, move.to);
    int danger = danger_to(after, move.to);
    struct text risk = danger ? FORMAT("at a %s%% risk", percent(danger).s)
                              : FORMAT("safe for now");
    struct action threat = best_threat(after, move.to);
    if (threat.type == ATTACK)
        return FORMAT("threatens the %s on %s, %s", name_at(after, threat.to),
                      square_name(threat.to).s, risk.s);
    if (danger < danger_to(before, move.from))
        return FORMAT("saves the %s from a %s%% attack, %s", name,
                      percent(danger_to(before, move.from)).s, risk.s);
    int gained = ground_gained(before, move);
    return FORMAT("%s the %s, %s",
                  gained > 0   ? "advances"
                  : gained < 0 ? "pulls back"
                               : "shifts",
                  name, risk.s);
}

/* Puts into words the plainest thing that an action achieves. */
static struct text reason_for(const struct position *position,
                              struct action action) {
    if (action.type == ATTACK)
        return reason_to_attack(position, action);
    struct position after = *position;
    int lead = lead_of(position, position->side);
    play(&after, action, NOBODY_DIES);
    if (ending_of(&after) != NOT_OVER)
        return FORMAT("ends the game in a %s", lead > 0   ? "win"
                                               : lead < 0 ? "loss"
                                                          : "draw");
    if (action.type == PASS)
        return FORMAT("holds every square and lets the enemy come");
    return reason_to_move(position, &after, action);
}

static void show_hints(const struct game *game) {
    struct advice best[HINTS];
    int count = best_actions(&game->position, &impartial, hint_budget,
                             turn_seed(game), best, HINTS);
    say("Best first, with your outlook (0%% a sure loss, 100%% a sure win):");
    for (int i = 0; i < count; i++)
        say("  %-8s %3d%%  %s", action_name(best[i].action).s,
            whole_percent(best[i].value),
            reason_for(&game->position, best[i].action).s);
}

/* Compares the deaths with those that the odds of the fights promised. */
static void review_luck(const struct game *game) {
    int expected[2] = {0, 0};
    for (int i = 0; i < game->played; i++) {
        expected[i % 2] += game->turns[i].odds.attacker_dies;
        expected[!(i % 2)] += game->turns[i].odds.target_dies;
    }
    int luck = lead_of(&game->position, SOUTH) * CERTAIN -
               (expected[NORTH] - expected[SOUTH]);
    for (int side = SOUTH; side <= NORTH; side++)
        say("%s's losses: %s expected, %d actual.", side_names[side],
            percent(whole_percent(expected[side])).s,
            KINDS * game->rules.per_kind - game->position.count[side]);
    if (whole_percent(abs(luck)) == 0)
        say("The dice favoured neither side.");
    else
        say("The dice favoured %s: they shifted the lead by %s.",
            side_names[luck > 0 ? SOUTH : NORTH],
            percent(whole_percent(abs(luck))).s);
}

struct mistake {
    int cost;
    struct text story;
};

static struct mistake judge_turn(const struct position *position, int number,
                                 struct action action) {
    struct advice best;
    int value = rate_action(position, action, review_budget, &best);
    struct mistake mistake = {.cost = best.value - value};
    mistake.story = FORMAT(
        "  Turn %d: %s left an outlook of %d%%; %s keeps %d%%:\n    %s", number,
        action_name(action).s, whole_percent(value), action_name(best.action).s,
        whole_percent(best.value), reason_for(position, best.action).s);
    return mistake;
}

/* Replays the game and judges one side's decisions, before their rolls. */
static void review_skill(const struct game *game, int side) {
    struct mistake worst[MISTAKES_SHOWN + 1] = {{0}};
    struct position position;
    set_up(&position, &game->rules);
    for (int i = 0; i < game->played; i++) {
        const struct turn *turn = &game->turns[i];
        if (interrupted)
            return;
        if (position.side == side && turn->action.type != RESIGN) {
            struct mistake mistake = judge_turn(&position, i + 1, turn->action);
            int place = MISTAKES_SHOWN;
            for (; place > 0 && worst[place - 1].cost < mistake.cost; place--)
                worst[place] = worst[place - 1];
            worst[place] = mistake;
        }
        play(&position, turn->action, turn->outcome);
    }
    say("%s's costliest decisions:%s", side_names[side],
        worst[0].cost < LEAST_MISTAKE ? " none that mattered." : "");
    for (int i = 0; i < MISTAKES_SHOWN && worst[i].cost >= LEAST_MISTAKE; i++)
        puts(worst[i].story.s);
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
    write_game(game, file);
    bool written = fflush(file) == 0 && !ferror(file) && sync_file(file);
    if (fclose(file) == 0 && written && replace_file(draft.s, path))
        return true;
    *why = FORMAT("%s", strerror(errno));
    remove(draft.s);
    return false;
}

/* The player of that name, be it `person` or a machine; else NULL. */
static const struct player *find_player(const char *name,
                                        const struct player *person) {
    return same_word(name, person->name) ? person : find_machine(name);
}

/* Reads a statement that must be there. */
static bool expect(struct reader *reader, char **statement, struct text *why) {
    const char *cut = "the file is cut short: its last line must be 'end'";
    *statement = read_statement(reader);
    return *statement || FAIL(why, "%s", reader->fault ? reader->fault : cut);
}

/* Reads the line "KEY = VALUE" for one given key. */
static bool expect_value(struct reader *reader, const char *key, char **value,
                         struct text *why) {
    char *statement;
    if (!expect(reader, &statement, why))
        return false;
    *value = split_setting(statement);
    return same_word(statement, key) ||
           FAIL(why, "expected %s here, not %s", key, quoted(statement).s);
}

static bool read_seed_and_players(struct reader *reader, struct game *game,
                                  const struct player *person,
                                  struct text *why) {
    char *value;
    if (!expect_value(reader, "seed", &value, why) ||
        !parse_seed(value, &game->seed, why))
        return false;
    for (int side = SOUTH; side <= NORTH; side++) {
        if (!expect_value(reader, side == SOUTH ? "south" : "north", &value,
                          why))
            return false;
        game->players[side] = find_player(value, person);
        if (!game->players[side])
            return FAIL(why, "no player is called %s", quoted(value).s);
    }
    return true;
}

/* Replays the actions up to "end", checking each like a typed one. */
static bool read_actions(struct reader *reader, struct game *game,
                         struct text *why) {
    char *statement;
    while (expect(reader, &statement, why)) {
        struct action action;
        if (same_word(statement, "end"))
            return (!read_statement(reader) && !reader->fault) ||
                   FAIL(why, "nothing may follow 'end'");
        if (is_over(game))
            return FAIL(why, "the game is over, so 'end' must come here");
        if (!parse_action(&game->position, statement, &action, why))
            return false;
        take_turn(game, action);
    }
    return false;
}

/* Fills a zeroed game from a file, whose last line read is the one at fault. */
static bool read_game(struct reader *reader, struct game *game,
                      const struct player *person, struct text *why) {
    char *statement;
    if (!expect(reader, &statement, why))
        return false;
    if (!same_word(statement, save_header))
        return FAIL(why,
                    "this version reads saved games that begin '%s', not %s",
                    save_header, quoted(statement).s);
    if (!read_seed_and_players(reader, game, person, why))
        return false;
    while (expect(reader, &statement, why) && !same_word(statement, "actions"))
        if (!parse_setting(&game->config, statement, reader->number, why))
            return false;
    if (!statement || !check_config(&game->config, &reader->number, why))
        return false;
    start_game(game);
    return read_actions(reader, game, why);
}

/* ================================ Commands ================================ */

/* The player for whom a person types. */
struct human {
    struct player player;
    struct console *console;
};

struct console {
    struct game game;
    struct human human;
    struct reader input;
    const char *argument;  /* of the command being run */
    struct text save_file; /* the last one saved or loaded, or "" */
    bool on_terminal;      /* a person is typing, who can be asked questions */
    bool colour, terse;
    bool board_shown; /* since the position last changed */
    bool tips_shown;
    bool unsaved;
    bool done;
};

static bool is_typed(const struct console *console, int side) {
    return console->game.players[side] == &console->human.player;
}

static bool anybody_types(const struct console *console) {
    return is_typed(console, SOUTH) || is_typed(console, NORTH);
}

static void note_change(struct console *console) {
    console->board_shown = false;
    console->unsaved = console->game.played > 0;
}

static void refresh_board(struct console *console) {
    if (!console->board_shown && !console->terse)
        show_board(&console->game, console->colour);
    console->board_shown = true;
}

/* Reads a line, which is "" at the end of input or if it is unusable. */
static char *ask(struct console *console, const char *prompt) {
    struct reader *input = &console->input;
    printf("%s> ", prompt);
    fflush(stdout);
    console->done = !read_line(input);
    if (console->done || input->fault)
        input->line[0] = '\0';
    char *line = trim(input->line);
    /* Show a script's line as a terminal would, so the output reads alike. */
    if (console->done || !console->on_terminal)
        puts(escaped(line, 60, false).s);
    if (!console->done && input->fault)
        say("Refused: %s.", input->fault);
    return line;
}

/* Asks before a step that is probably a slip. A script means what it says. */
static bool confirm(struct console *console, const char *warning) {
    if (!console->on_terminal)
        return true;
    say("%s", warning);
    const char *answer = ask(console, "Go ahead? (yes/no)");
    return same_word(answer, "y") || same_word(answer, "yes");
}

static bool confirm_action(struct console *console, struct action action) {
    const struct position *position = &console->game.position;
    if (action.type == ATTACK && odds_of(position, action).target_dies == 0)
        return confirm(console, "That attack has no chance to kill.");
    if (action.type == PASS && lead_of(position, position->side) < 0)
        return confirm(console,
                       "If a pass ends the game, your smaller army loses.");
    return true;
}

static bool is_at_risk(const struct console *console) {
    return console->unsaved && !is_over(&console->game);
}

static void do_board(struct console *console) {
    show_board(&console->game, console->colour);
    console->board_shown = true;
}

static void do_threats(struct console *console) {
    const struct position *position = &console->game.position;
    int enemy = !position->side;
    say("%s threatens %s.", side_names[enemy],
        counted(count_attacks(position, enemy), "attack").s);
    for (int i = 0; i < position->count[enemy]; i++)
        show_attacks(position, position->soldiers[enemy][i].square);
}

static void do_hint(struct console *console) {
    if (is_over(&console->game))
        say("Refused: the game is over.");
    else
        show_hints(&console->game);
}

/* A round is a turn of each side. It is half a round only where the game's
 * start or end leaves no other way back to a person's turn. */
static void do_undo(struct console *console) {
    struct game *game = &console->game;
    int goal = game->played - 2;
    if (goal < 0 || !is_typed(console, goal % 2))
        goal++;
    if (goal < 0 || !is_typed(console, goal % 2)) {
        say("Refused: there is nothing to undo.");
        return;
    }
    while (game->played > goal) {
        const struct turn *turn = &game->turns[--game->played];
        take_back(&game->position, turn->action, turn->undo);
        say("Took back %s's %s.", side_names[game->position.side],
            action_name(turn->action).s);
    }
    note_change(console);
}

static void do_redo(struct console *console) {
    struct game *game = &console->game;
    int recorded = game->recorded;
    if (game->played == recorded) {
        say("Refused: there is nothing to redo.");
        return;
    }
    for (int i = 0; i < 2 && game->played < recorded; i++)
        take_turn_aloud(game, game->turns[game->played].action);
    game->recorded = recorded;
    note_change(console);
}

static void do_review(struct console *console) {
    review_luck(&console->game);
    for (int side = SOUTH; side <= NORTH; side++)
        if (is_typed(console, side))
            review_skill(&console->game, side);
}

static void do_rules(struct console *console) {
    show_rules(&console->game.config);
}

static void save_as(struct console *console, const char *path) {
    struct text why;
    if (!save_game(&console->game, path, &why)) {
        say("Cannot save to %s: %s.", shown_path(path).s, why.s);
        return;
    }
    const char *quote = strchr(path, ' ') ? "\"" : "";
    say("Saved. To go on later: skirmish --load %s%s%s", quote,
        shown_path(path).s, quote);
    console->save_file = FORMAT("%s", path);
    console->unsaved = false;
}

static void do_save(struct console *console) {
    const char *name = console->argument;
    struct text path = *name ? FORMAT("%s", name) : console->save_file;
    if (!path.s[0] || strlen(path.s) > MAX_FILE_NAME)
        say("Refused: type save FILE, with a name of 1 to %d bytes.",
            MAX_FILE_NAME);
    else if (file_state(path.s) != WRITABLE ||
             strcmp(path.s, console->save_file.s) == 0 ||
             confirm(console, "A file of that name exists and would be lost."))
        save_as(console, path.s);
}

static void do_quit(struct console *console) {
    if (!is_at_risk(console) || confirm(console, "The game is not saved.")) {
        console->unsaved = false;
        console->done = true;
    }
}

static void do_help(struct console *console); /* it lists the table below */

/* Entries without a function are actions, which the notation covers. */
static const struct command {
    const char *name, *argument, *summary;
    void (*run)(struct console *console);
} commands[] = {
    {"pass", "", "do nothing; two passes in a row end the game", NULL},
    {"board", "", "draw the board: ( ) acted last, + fell last", do_board},
    {"threats", "", "list what the enemy can attack, with the odds",
     do_threats},
    {"hint", "", "suggest the three best actions", do_hint},
    {"undo", "", "take back a round; the same attack gets the same roll",
     do_undo},
    {"redo", "", "play an undone round again", do_redo},
    {"review", "", "tell luck from skill in the game so far", do_review},
    {"rules", "", "explain the rules, with this game's numbers", do_rules},
    {"save", "FILE", "save the game, for skirmish --load FILE", do_save},
    {"resign", "", "give up the game", NULL},
    {"quit", "", "leave the program", do_quit},
    {"help", "", "show this list", do_help},
};

static void do_help(struct console *console) {
    (void)console;
    say("  d3-d5       move a soldier; d3 d5 and D3D5 work too");
    say("  d3xd4       attack with a soldier; d3 d4 works too");
    say("  d3          show where that soldier can move, and its attacks");
    for (int i = 0; i < COUNT_OF(commands); i++)
        say("  %s %-*s %s", commands[i].name,
            10 - (int)strlen(commands[i].name), commands[i].argument,
            commands[i].summary);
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
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const struct command *command = &commands[i];
        if (!same_word(word, command->name))
            continue;
        console->argument = unquote(line);
        if (*line && !*command->argument)
            say("Refused: %s takes nothing after it.", command->name);
        else if (command->run)
            command->run(console);
        else
            return false;
        return true;
    }
    say("Refused: %s is no action or command. %s", quoted(word).s,
        suggestion_for(word).s);
    return true;
}

/* Handles a typed line. Returns the action if it is a legal one to play. */
static struct action obey(struct console *console, char *line) {
    const struct game *game = &console->game;
    const char *rest = line;
    struct action action;
    struct text why;
    int square;
    if (!*line || *line == '#' ||
        (!starts_with_square(line) && run_command(console, line)))
        return no_action;
    if (parse_square(&game->rules, &rest, &square, &why) && !*rest &&
        game->position.board[square] != EMPTY) {
        show_soldier(game, square, console->colour);
    } else if (is_over(game)) {
        say("Refused: the game is over.");
        /* Otherwise `yes pass | skirmish` would never end. */
        console->done = !console->on_terminal;
    } else if (!parse_action(&game->position, line, &action, &why)) {
        say("Refused: %s.", why.s);
    } else if (confirm_action(console, action)) {
        return action;
    }
    return no_action;
}

/* Tells a newcomer how to begin, with an action that is legal now. */
static void show_tips(const struct position *position) {
    struct action_list list = list_actions(position);
    struct action example = list.items[0];
    int forward = position->side == SOUTH ? STRIDE : -STRIDE;
    for (int i = list.count; i-- > 0;)
        if (list.items[i].to == list.items[i].from + forward)
            example = list.items[i];
    free(list.items);
    say("You play %s, the %s-case letters. To act, type two squares: %s",
        side_names[position->side], position->side == SOUTH ? "upper" : "lower",
        action_name(example).s);
    say("One square shows what its soldier can do. Try rules, hint or help.");
}

static struct action human_choose(const struct player *self,
                                  const struct position *position,
                                  uint64_t seed) {
    (void)seed;
    struct console *console = ((const struct human *)self)->console;
    refresh_board(console);
    if (!console->tips_shown && !console->terse)
        show_tips(position);
    console->tips_shown = true;
    return obey(console, ask(console, side_names[position->side]));
}

static const struct player_methods human_methods = {human_choose};

/* Lets the players act in turn. It does not know which of them is a person. */
static void play_game(struct console *console) {
    struct game *game = &console->game;
    while (!is_over(game) && !console->done && !interrupted) {
        const struct player *player = game->players[game->position.side];
        struct action action =
            player->methods->choose(player, &game->position, turn_seed(game));
        if (action.type == NO_ACTION)
            continue;
        take_turn_aloud(game, action);
        note_change(console);
        if (!anybody_types(console))
            refresh_board(console);
    }
}

/* After the end a person may still review, save, or undo and play on. */
static void wrap_up(struct console *console) {
    refresh_board(console);
    show_result(&console->game);
    console->done = !anybody_types(console);
    if (!console->done && !console->terse)
        say("You can still type review, undo, save FILE or quit.");
    while (is_over(&console->game) && !console->done)
        obey(console, ask(console, "End"));
}

/* Keeps a game that Ctrl-C, Ctrl-D or a closed window has cut off. */
static void rescue_game(struct console *console) {
    save_as(console, unused_name("skirmish-rescue", "txt").s);
    if (console->unsaved) {
        say("To keep the game, copy these lines into a file for --load:");
        write_game(&console->game, stdout);
    }
}

static void show_heading(const struct game *game, const char *source) {
    struct text values = describe_setting(&game->config, 0);
    for (int key = 1; key < KEYS; key++) {
        struct text next = describe_setting(&game->config, key);
        values = FORMAT("%s, %s", values.s, next.s);
    }
    say("Skirmish: South (%s) against North (%s), seed %" PRIu64,
        game->players[SOUTH]->name, game->players[NORTH]->name, game->seed);
    say("Config from %s:", source);
    say("%s", values.s);
    if (game->played > 0)
        say("The game goes on after %s.", counted(game->played, "turn").s);
}

static void run_console(struct console *console, const char *source) {
    const struct game *game = &console->game;
    console->on_terminal = input_is_terminal();
    console->colour = !getenv("NO_COLOR") && enable_colour();
    catch_signals(console->on_terminal);
    show_heading(game, source);
    while (!console->done && !interrupted) {
        play_game(console);
        if (is_over(game))
            wrap_up(console);
    }
    if (console->on_terminal && is_at_risk(console))
        rescue_game(console);
}

/* ============================== Engine mode =============================== */

struct engine {
    struct position position;
    const struct player *player; /* who answers `go`; NULL is full strength */
    uint64_t random;
};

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

static bool engine_position(struct engine *engine, char *rest,
                            struct text *why) {
    struct position position;
    const char *rows = next_word(&rest);
    clear_board(&position, engine->position.rules);
    if (strcmp(rows, "start") == 0)
        set_up(&position, engine->position.rules);
    else if (!parse_rows(&position, rows, why) ||
             !parse_state(&position, &rest, why))
        return false;
    if (*rest)
        return FAIL(why, "unexpected %s after the position", quoted(rest).s);
    engine->position = position;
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

static bool engine_go(struct engine *engine, char *rest, struct text *why) {
    const struct player *player = engine->player;
    const char *unit = next_word(&rest);
    bool timed = strcmp(unit, "movetime") == 0;
    uint64_t amount;
    if ((!timed && strcmp(unit, "nodes") != 0) ||
        !parse_number(rest, MAX_COUNT, &amount))
        return FAIL(why, "use go movetime MS or go nodes N, up to %d",
                    MAX_COUNT);
    if (ending_of(&engine->position) != NOT_OVER)
        return FAIL(why, "the game is over");
    struct budget budget = {timed ? 0 : (int)amount, timed ? (int)amount : 0};
    if (amount == 0)
        budget.nodes = 1; /* as little as can be, and not "no limit" */
    uint64_t seed = next_random(&engine->random);
    struct advice best;
    if (player) {
        best.action = player->methods->choose(player, &engine->position, seed);
    } else {
        best_actions(&engine->position, &full_strength, budget, seed, &best, 1);
        printf("info value %s\n", percent(best.value).s);
    }
    printf("bestmove %s\n", action_name(best.action).s);
    return true;
}

static bool engine_command(struct engine *engine, char *line,
                           struct text *why) {
    if (strcmp(line, "actions") == 0) {
        engine_actions(&engine->position);
        return true;
    }
    const char *word = next_word(&line);
    if (strcmp(word, "position") == 0)
        return engine_position(engine, line, why);
    if (strcmp(word, "go") == 0)
        return engine_go(engine, line, why);
    return FAIL(why, "expected position ..., actions, go ... or quit");
}

static void run_engine(const struct rules *rules, const struct player *player,
                       uint64_t seed, struct reader *input) {
    struct engine engine = {.player = player, .random = seed};
    struct text why;
    set_up(&engine.position, rules);
    while (read_line(input)) {
        char *line = trim(input->line);
        if (input->fault)
            printf("error %s\n", input->fault);
        else if (strcmp(line, "quit") == 0)
            break;
        else if (!engine_command(&engine, line, &why))
            printf("error %s\n", why.s);
        fflush(stdout);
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
    ENGINE,
    HELP,
    CONFIG,
    OPTIONS
};

static const struct {
    const char *name, *value, *summary;
} option_list[CONFIG] = {
    {"--level", "LEVEL", "North's strength: easy, normal (default) or hard"},
    {"--south", "WHO", "who plays South: human (default) or a machine"},
    {"--north", "WHO", "who plays North, instead of --level"},
    {"--seed", "N", "fix the dice and the machines' choices"},
    {"--load", "FILE", "go on with a saved game, under its config and seed"},
    {"--player", "WHO", "with --engine: answer go as this machine"},
    {"--terse", "", "draw the board only when asked"},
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
    say("usage: skirmish [CONFIG] [OPTION]...");
    say("Without CONFIG: skirmish.cfg if it is here, else built-in values.");
    for (int i = 0; i < CONFIG; i++)
        say("  %-8s %-6s %s", option_list[i].name, option_list[i].value,
            option_list[i].summary);
    say("The machines: %s.", machine_names().s);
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
        given[option] = word;
        if (option < TERSE)
            given[option] =
                strchr(word, '=') ? strchr(word, '=') + 1 : *words++;
        if (!given[option])
            return FAIL(why, "%s needs a value", word);
    }
    return true;
}

static bool check_options(const char **given, const struct player *person,
                          struct text *why) {
    const char *level = given[LEVEL] ? given[LEVEL] : "normal";
    if (!same_word(level, "easy") && !same_word(level, "normal") &&
        !same_word(level, "hard"))
        return FAIL(why, "--level must be easy, normal or hard");
    for (int i = SOUTH_IS; i <= NORTH_IS; i++)
        if (given[i] && !find_player(given[i], person))
            return FAIL(why, "%s must be one of human, %s", option_list[i].name,
                        machine_names().s);
    if (given[PLAYER] && !find_machine(given[PLAYER]))
        return FAIL(why, "--player must be one of %s", machine_names().s);
    if (given[PLAYER] && !given[ENGINE])
        return FAIL(why, "--player needs --engine");
    if (given[LOAD] && given[ENGINE])
        return FAIL(why, "--load does not go with --engine");
    return true;
}

/* Reads a saved game or a config. A fault goes to standard error. */
static bool read_file(struct console *console, const char *path, bool saved) {
    struct game *game = &console->game;
    struct reader reader = {.file = fopen(path, "rb")};
    struct text why;
    if (!reader.file) {
        perror(shown_path(path).s);
        return false;
    }
    bool good = saved ? read_game(&reader, game, &console->human.player, &why)
                      : read_config(&reader, &game->config, &why);
    if (!good)
        fprintf(stderr, "%s:%d: %s\n", shown_path(path).s,
                reader.number ? reader.number : 1, why.s);
    fclose(reader.file);
    return good;
}

/* Players named on the command line replace a saved game's, or the default. */
static void seat_players(struct console *console, const char **given) {
    const char *names[2] = {given[SOUTH_IS],
                            given[NORTH_IS] ? given[NORTH_IS] : given[LEVEL]};
    const char *defaults[2] = {"human", "normal"};
    for (int side = SOUTH; side <= NORTH; side++)
        if (names[side] || !given[LOAD])
            console->game.players[side] =
                find_player(names[side] ? names[side] : defaults[side],
                            &console->human.player);
}

static int run(struct console *console, const char **given) {
    struct game *game = &console->game;
    const char *path = given[LOAD] ? given[LOAD] : given[CONFIG];
    if (!path && file_state("skirmish.cfg") != ABSENT)
        path = "skirmish.cfg";
    if (!path)
        game->config = shipped_config;
    else if (!read_file(console, path, given[LOAD]))
        return EXIT_FAILURE;
    if (given[LOAD])
        console->save_file = FORMAT("%s", path);
    else
        start_game(game);
    seat_players(console, given);
    console->terse = given[TERSE];
    if (given[ENGINE])
        run_engine(&game->rules,
                   find_machine(given[PLAYER] ? given[PLAYER] : ""), game->seed,
                   &console->input);
    else
        run_console(console, path ? shown_path(path).s : "the built-in values");
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    const char *given[OPTIONS] = {NULL};
    struct console console = {.input.file = stdin};
    struct text why;
    console.human = (struct human){{&human_methods, "human"}, &console};
    /* Six digits are easy to type again. */
    console.game.seed = derive_seed(time(NULL), clock_ms()) % 1000000;
    if (!parse_options(argv + (argc > 0), given, &why) ||
        !check_options(given, &console.human.player, &why) ||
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

/* The evaluation's weights, in hundredths, as problems/skirmish/fit.py found
 * them by self-play. They mean little one by one. */
/* clang-format off */
static const union weights fitted = {.all = {
17,-7,1,-4,12,16,5,-3,-17,40,11,9,9,-76,2,-8,8,-4,4,-6,6,10,3,0,-1,30,1,3,0,-13,
0,-2,2,-2,8,-8,4,5,6,6,1,15,0,3,0,0,-1,-1,0,6,5,-8,0,-2,7,11,7,-3,-1,-2,-6,63,
-3,9,-25,-8,-47,-5,-27,-10,-14,-22,40,-57,-31,10,-3,-19,-7,-2,1,-62,3,-7,22,47,
-54,-87,-28,-32,-180,-4,33,-9,-13,-61,1,-60,-10,-3,3,105,-49,67,-27,-6,-11,-62,
-18,-1,30,-16,-5,13,-1,-50,6,21,-50,79,-16,-5,-9,-33,-8,-6,21,7,10,-20,9,19,-23,
-29,-2,-52,-30,17,25,-32,7,21,7,20,-23,18,-28,92,13,19,52,-71,49,-46,66,33,29,5,
-1,19,-3,14,6,8,3,90,9,-2,-4,3,9,-11,-12,-5,7,7,2,28,18,-6,-3,-69,7,-78,11,6,0,
1,-22,0,-29,-13,6,-3,-8,26,0,22,-54,-12,-6,8,12,6,-13,-6,8,2,1,2,0,9,0,5,8,-37,
-8,4,4,6,-5,-3,2,0,0,2,-6,-25,1,-1,-5,1,6,2,1,-2,6,0,0,1,3,13,4,0,1,82,9,-1,-2,
1,1,-19,-8,-7,4,8,4,10,2,-1,6,86,1,-2,-1,-5,5,-11,-8,-7,4,3,-84,6,5,8,-11,-9,1,
14,164,-97,0,0,-19,-15,0,7,-22,3,-4,3,-6,-4,8,1,64,-40,3,-3,-3,-4,-1,5,-4,1,-12,
-5,-1,-4,8,-1,21,-15,-1,-3,0,-2,1,1,53,-2,-8,-3,2,3,4,1,-24,46,18,-2,13,-1,-3,3,
-17,-11,-28,-10,-3,7,-11,-7,4,6,-23,-7,-3,7,14,-18,13,-45,162,-31,-33,96,-94,
-50,-31,216,-16,-79,13,-21,-185,-120,29,-17,84,-3,-67,1,-87,-56,-6,40,-23,-23,
20,45,-71,6,9,-30,17,33,-11,13,6,3,14,-6,-31,-1,5,30,25,9,-33,5,-12,32,-6,-6,
-26,-77,14,-29,-7,-55,-17,14,-2,38,32,26,69,58,31,3,15,-2,5,15,39,13,14,-8,49,7,
10,11,37,39,-7,15,19,-20,15,8,-81,31,31,49,9,-12,17,8,-9,-2,-6,-2,52,-36,-15,1,
-16,45,12,-3,-35,7,-4,10,6,1,0,-1,-35,28,-15,3,-2,15,8,13,10,5,-3,2,2,9,1,1,-32,
0,0,1,3,6,3,8,2,2,1,0,10,12,3,-1,-13,6,9,-7,-3,4,5,3,2,3,-27,18,43,-33,27,-38,
27,5,-38,-12,-50,-2,-41,63,27,39,19,-50,166,-30,-34,95,-86,-51,-37,216,-17,-83,
19,-17,-183,-125,-6,-1,16,12,2,8,-13,-6,140,-10,-5,3,-3,-8,-1,3,0,-1,0,14,0,5,
-23,8,52,-8,19,-8,-8,-8,-4,3,-2,0,3,6,0,-1,-15,1,16,-4,4,-2,-5,-5,-3,1,-1,-2,-3,
8,-2,2,-26,-28,-34,3,11,4,-5,2,4,-1,10,0,-23,-42,-1,-39,-68,5,-30,-1,-20,-28,-6,
17,3,-11,-17,-4,-169,-52,-39,-200,-69,-18,-26,238,-136,-98,-7,-18,-211,-173,-21,
-14,46,-7,-53,67,-148,-31,-50,2,-12,20,-16,0,23,-48,-20,-12,31,-21,-46,26,9,-14,
-32,-3,-4,7,-16,-5,12,-9,-12,6,-4,-7,-233,6,42,-2,27,-14,-11,-44,-5,-3,12,49,44,
14,-89,104,-116,-8,-45,83,25,7,44,-19,66,18,-79,17,28,-13,8,29,22,-20,-33,44,17,
2,22,-12,23,-5,7,-12,8,0,-3,-27,-1,-45,-15,1,-1,-1,0,15,-8,-19,-8,2,6,-2,-69,8,
31,-4,-33,8,2,0,-6,-3,6,-7,7,-5,5,0,-82,6,16,-10,-4,24,-4,-3,-2,0,0,1,1,-1,-2,0,
12,19,-199,-15,4,-11,-32,13,-6,-11,-9,2,0,-5,-9,130,6,-30,71,65,35,-46,-33,3,
-204,121,-82,19,44,58,-18,-6,-175,-49,-38,-201,-68,-25,-27,238,-140,-98,-5,-20,
-206,-172,30,-20,4,16,-11,10,6,-9,-31,31,-8,13,4,-34,12,-31,22,-13,-7,9,-6,4,8,
-22,-16,20,-5,9,9,-6,5,-14,9,-7,-5,2,-3,-3,-2,6,-11,10,-6,5,5,-6,2,-7,4,-5,-2,
-5,-2,-1,-15,-7,-3,1,-4,2,1,-4,1,-2,-1,72,89,7,42,-1,69,-27,59,3,-36,-28,17,-12,
46,39,-2,6,2,5,-8,9,3,63,22,1,31,5,-34,1,16,-5,-12,-9,-3,-9,12,5,19,26,1,-6,4,
-16,0,5,0,1,-46,-10,9,-5,-15,16,56,-12,23,-2,-56,55,-58,-3,19,49,9,2,2,24,4,-30,
-3,20,8,-1,58,-3,28,-7,-14,-18,-43,64,-21,7,14,112,53,5,-2,-4,-11,2,-20,62,20,
126,21,-123,-58,22,1,-36,-77,-25,30,4,11,2,-22,-43,-13,-71,0,-4,-5,20,1,2,29,
-13,-4,12,35,-5,-12,9,-28,13,-122,-60,10,-27,9,-2,-4,-18,-9,18,-209,-23,-7,-3,5,
-2,-55,-61,22,-21,8,1,-34,12,-4,3,-50,-71,-4,-1,4,-2,-45,-20,0,-23,3,4,-3,6,1,
-10,-15,-65,-1,2,2,-1,-79,-3,5,2,0,-8,-6,8,-6,23,-23,-214,-6,1,1,-4,-149,-44,
-10,-64,-7,2,-8,15,1,-13,-86,-248,-2,-132,11,13,26,53,50,-22,-4,-48,32,26,-71,
23,-3,65,-110,-107,46,-5,-29,99,208,33,51,-30,-239,-5,24,85,-94,100,64,-78,-248,
42,10,66,43,50,-13,-47,4,-21,-9,75,20,-125,8,-26,32,-9,-3,-27,40,10,-250,29,31,
2,31,-7,-41,-8,2,-28,59,-25,-23,-118,-3,-20,-250,68,-4,-7,88,-40,9,-214,121,3,9,
-2,-2,33,45,-9,-53,-46,53,-32,-20,32,-132,1,137,31,33,25,24,22,-26,-30,1,-60,
-249,-82,-213,-1,-50,27,25,-141,4,5,49,-134,20,-3,-61,-22,74,-59,-10,-99,-9,
-185,0,22,10,-2,18,-147,1,-4,-60,-19,43,-23,-7,0,6,-122,-5,6,4,4,-13,11,7,6,-68,
-19,-1,-2,0,8,-7,-13,-6,-6,2,-1,25,60,54,-25,-6,-40,25,29,-63,22,-6,61,-113,
-111,44,-7,71,-40,25,-45,-77,-34,23,-181,-38,27,-188,-13,250,29,-94,-47,-37,-45,
-11,3,2,-10,-1,-14,-11,-84,20,32,4,4,-1,1,-100,-21,-1,8,3,-1,-2,-1,2,-48,9,15,1,
1,6,0,-158,-13,-6,3,2,2,-4,-4,3,-43,8,8,0,0,6,1,-250,9,7,6,0,-3,0,10,19,69,-1,
-4,0,0,9,-1,-250,3,-15,-41,-1,20,-5,-16,-17,-60,-45,-25,6,-8,-16,-13,11,16,-6,1,
-14,-8,33,-48,-93,10,-12,12,-33,28,-7,39,19,16,-34,-4,-18,6,68,-104,-20,-2,-4,
-1,-37,3,-4,1,12,11,-13,-7,-11,-48,-4,-33,-12,0,2,-8,-8,1,-10,3,-23,-13,-19,-5,
3,-54,-40,-52,-11,-11,-18,-20,-41,-19,-4,-14,-5,-11,-36,98,-4,-45,13,-50,44,-26,
79,86,17,13,-6,-4,0,4,15,31,15,-85,2,5,-4,21,-5,-5,-13,-2,2,0,-1,-2,25,12,-2,-6,
-39,11,-1,12,-2,-10,-33,-9,-6,12,-1,7,3,10,8,-77,-4,-6,-6,19,-3,-12,3,0,-6,2,1,
3,8,9,5,-70,-7,-15,-5,10,-2,-7,3,-2,-3,2,12,-1,-5,24,-6,-123,-1,-4,-4,-6,16,1,2,
2,-2,0,11,13,-1,4,-13,-3,31,-51,-86,8,-14,4,-35,22,0,32,10,11,-2,7,-12,-2,36,
-54,-81,3,-22,8,-32,25,-1,33,6,11,-12,-3,41,6,39,-17,-2,17,23,22,6,25,-7,6,-6,4,
1,6,-69,-35,25,8,-1,10,13,10,3,24,-2,3,-4,4,-7,4,13,-29,14,11,-3,-3,11,10,4,-1,
-1,1,4,7,1,0,-1,-45,3,7,-4,20,-1,-10,-2,-25,-6,-1,-27,-15,-17,0,-98,-181,3,-11,
4,2,-33,-50,-30,-97,17,-10,10,5,50,3,-2,-33,14,-37,-8,13,-30,-99,-48,11,-3,26,
12,12,41,-10,1,-77,-7,-23,-1,-26,-3,3,5,7,-2,20,12,4,19,-19,2,-18,-5,-13,5,-10,
12,0,2,3,0,5,-19,-4,2,3,8,-76,20,-4,-5,-1,-1,-2,3,-21,3,-1,6,-48,0,5,-41,-211,
11,90,14,-6,21,-39,0,2,-8,-11,3,1,-8,3,8,-48,12,-5,-1,5,8,1,-5,-5,6,3,3,-2,-14,
-8,3,-27,18,2,3,6,1,-3,-8,-1,0,1,10,0,-3,-10,4,-39,3,-14,2,-6,8,1,-4,-5,2,4,10,
0,5,-13,2,-43,1,-3,2,-7,9,2,1,-3,-2,5,-1,8,-6,1,-1,-101,1,-2,-2,7,5,4,-3,1,-2,1,
9,7,83,-18,3,-22,-22,10,14,4,-18,-96,-95,13,68,100,28,11,-64,35,-58,-7,82,-131,
-55,32,-40,-81,66,10,-182,-139,49,-8,-102,-9,-3,-2,24,-22,0,-48,12,19,-9,-130,
-9,4,29,-1,-33,1,1,11,-2,-4,1,-28,19,8,-12,4,9,4,10,3,-8,-9,-1,-1,-18,-7,0,1,13,
2,-9,5,6,0,4,7,0,-4,-2,-1,-23,2,-3,-6,9,2,-6,0,4,1,-36,51,17,89,47,-20,-6,54,
-24,-34,5,11,6,-16,13,37,-4,-1,30,-34,21,23,-10,39,-1,-1,7,6,24,-12,29,10,21,
-59,-19,-47,22,9,11,0,1,0,5,3,4,22,-11,-12,-22,-17,-14,9,1,7,-21,25,12,-23,11,
-7,41,2,50,16,-11,19,-10,-56,20,26,-9,40,59,-22,-19,1,-7,11,4,8,15,-46,-19,-97,
44,66,4,15,-45,-13,27,-4,85,39,-93,-11,54,-67,-60,-51,-58,-65,10,52,15,-30,-1,
-8,-27,14,12,-41,6,-10,6,-10,-12,31,-17,-57,15,-12,-29,-3,-32,11,-21,16,8,-10,
60,28,2,2,-8,15,-23,-20,-31,-14,11,-13,-20,17,2,-12,37,0,3,0,38,-8,15,-9,30,7,3,
10,0,17,2,-7,23,1,2,0,35,-11,11,-9,13,6,2,-18,-4,10,-4,1,-3,-31,-3,-4,32,3,-17,
2,25,0,0,9,6,-6,-9,13,-137,-26,-1,5,-17,-30,-72,19,5,20,-12,-30,3,-14,31,5,11,
-31,-7,-5,-12,-18,-41,3,61,18,-40,17,8,131,-17,2,14,-46,-8,20,24,-13,33,8,105,
-1,-49,-23,15,-16,-80,32,-18,-20,-6,6,5,-4,-34,2,38,23,-33,-39,5,-17,-85,-17,9,
-9,1,-5,4,-4,28,-2,-85,10,32,-37,-7,-11,29,23,-69,32,33,1,-28,16,40,0,-40,13,18,
-120,-1,17,9,-1,5,52,-3,22,28,24,-33,0,10,8,24,-13,25,4,-10,21,26,15,0,-10,1,-7,
-74,-1,-2,14,-1,4,-11,-7,17,7,17,24,-3,8,16,-11,-36,1,9,8,-10,-45,-1,7,12,-5,32,
17,-2,6,26,-16,-62,3,10,-10,-11,-33,-3,0,-169,21,-2,13,1,-2,9,12,-51,-1,3,16,1,
-20,2,6,28,5,11,-33,-9,-4,-9,-18,-41,2,57,12,-39,8,11,128,28,-236,4,-84,6,250,
-43,-91,-24,-14,-52,19,-43,5,-83,55,-3,-28,17,-11,-1,-17,1,3,13,-2,0,-3,-2,-23,
-137,6,-2,-12,8,-6,-1,-4,-33,12,-88,0,-4,-8,-2,-17,-10,4,-5,-7,13,-10,-1,-3,1,
-1,-5,-4,9,-10,-3,-2,-4,4,-6,-5,3,1,0,-2,-11,-7,8,-5,-1,4,-11,7,16,-6,19,28,-29,
1,3,10,-55,-24,-55,6,-28,-6,-5,22,-8,-4,-33,-28,37,37,-12,199,31,-10,18,55,-26,
-56,-55,-24,-117,-30,-6,-58,15,-18,1,10,-25,-8,-8,2,-91,-82,4,-7,17,0,-7,7,13,0,
-2,-1,-20,-4,-37,-2,-90,-13,-3,-7,4,-5,-74,-69,22,-33,-7,-4,-30,-18,-102,-5,
-128,17,-6,-23,4,13,-9,-59,-35,-14,-11,-10,30,48,-44,-13,-29,2,54,-24,-60,12,-7,
-30,0,15,1,6,-2,15,14,2,8,-19,-7,6,12,-3,-9,10,5,2,1,-1,9,5,-20,1,13,7,-4,-3,-6,
-3,3,-16,6,4,0,2,-25,18,-37,4,5,-17,-6,10,8,1,1,-7,7,1,0,0,-2,3,-39,3,1,-20,0,1,
-2,2,-19,-21,-3,-1,2,-3,-3,-12,-7,2,-5,-18,11,10,-6,-7,-47,40,49,121,31,129,81,
40,25,-118,-57,-5,-245,3,-32,211,-19,-58,39,9,-20,211,1,-44,8,140,-9,-90,24,-33,
-153,-140,-7,-4,-34,12,9,8,26,0,-25,11,2,3,2,16,-15,5,-4,-11,-27,1,5,2,16,-2,
-58,10,9,4,3,-15,-6,3,-3,-3,-6,-7,4,1,8,-2,-35,6,1,-3,2,20,-7,4,4,16,26,-13,-1,
-6,-52,19,-119,4,-94,-22,3,5,-10,-5,10,-23,13,46,-25,-8,47,-64,-34,-31,17,-5,-9,
10,32,-9,5,3,45,-4,-2,-83,5,-4,-2,-6,0,249,-7,6,5,12,27,18,8,-10,2,21,9,-7,-11,
0,-16,-6,-12,20,4,10,17,6,10,-14,3,7,8,-2,-2,-3,-15,-1,-5,-28,0,8,8,15,4,-4,1,1,
-16,-3,-117,-9,-27,14,1,-64,4,5,-48,-46,-46,26,-12,-7,49,-13,-22,7,21,-15,32,
-119,-21,-40,-8,-7,8,6,-3,-8,-13,3,-32,0,12,15,4,-7,-2,-2,-1,-4,-8,0,1,-11,-9,3,
-27,-1,3,-8,4,2,0,-3,-3,-9,0,0,-2,-10,-1,-6,-44,-2,16,4,-3,-15,-3,2,6,-16,8,-15,
0,-2,-11,-4,-66,-1,18,5,0,-25,-1,1,-3,9,5,19,2,2,4,2,-48,2,2,8,-7,-17,0,-1,13,4,
47,-7,1,-89,4,3,-8,-2,1,249,-1,3,10,6,14,3,45,-7,-7,-93,-1,1,-7,-3,-1,249,-8,3,
9,10,7,-15,23,-24,-13,5,-58,1,-80,-7,-44,11,-6,-13,0,1,2,4,12,-18,-4,1,41,3,-28,
-3,-10,-15,6,-14,-3,0,-2,4,9,-10,-2,0,32,9,-7,0,-18,-10,1,-14,-3,-2,-4,-1,7,-9,
-1,1,1,17,-8,0,-19,-5,3,-74,2,-9,-54,-7,44,-16,37,-14,-80,107,30,-61,-101,-61,
-12,-27,60,-16,9,19,-18,5,-55,5,15,-4,-25,14,-38,-16,28,-5,-15,-24,3,3,1,11,-2,
4,5,14,-13,6,4,-3,5,-1,-24,12,92,-9,23,-5,-49,46,-73,-15,105,-8,-70,-1,-13,49,
31,10,-66,-23,-6,19,-1,-2,-29,83,3,9,-44,1,-92,-78,40,22,155,-6,-7,-16,-30,31,
-39,20,7,3,-17,-41,26,-64,13,14,8,-9,-72,-42,-31,8,19,-19,27,25,-49,3,-37,-31,
-55,-80,-15,-23,-13,-4,-15,-2,-189,-31,10,-18,-25,26,-33,-66,-16,66,24,-42,1,
-18,7,13,7,-7,23,-29,-27,-24,-18,-9,-3,9,26,-12,30,-14,-6,-16,54,-8,-8,-8,8,20,
-22,6,7,-8,-15,34,-36,1,11,-9,-27,27,-12,-8,39,17,-12,40,14,-13,-11,13,-4,9,-6,
10,-40,13,0,-2,19,-23,37,17,-20,1,-22,19,-21,0,5,27,-16,4,-4,32,26,19,-21,27,0,
1,-15,0,16,-33,3,3,-58,13,26,-9,5,-24,5,31,1,-6,4,1,10,-5,-1,-7,-5,-14,1,7,-18,
-3,18,-16,8,3,2,3,-2,4,-9,-1,4,4,2,3,-2,10,2,-13,10,12,-39,13,-11,17,12,-1,8,21,
-33,21,42,44,5,10,6,0,-25,24,5,26,-2,34,9,4,-15,-10,-13,-42,22,-2,-25,9,6,-25,
10,-9,0,-2,1,4,0,-1,5,-5,-26,-1,1,-7,-13,-6,21,8,-4,3,5,-7,14,10,-2,5,10,-7,10,
4,5,11,-4,-9,2,14,14,-1,1,14,-5,-3,10,2,-4,-5,-14,-9,-5,-11,3,1,-20,2,2,7,10,5,
-1,-16,0,-15,0,-1,-17,1,5,2,-5,12,-4,3,27,2,-13,17,-1,-1,-16,-8,21,-8,4,6,-1,-3,
5,1,4,-22,4,13,-12,-13,-1,0,7,12,-2,-4,14,-11,-3,-9,0,-2,25,-8,3,12,4,-2,15,-18,
-10,2,-8,3,5,-11,-2,-9,2,-30,10,-8,-9,32,16,3,61,0,0,-9,-3,25,-12,-6,-4,1,14,43,
21,-8,-30,13,-28,-14,-22,21,24,-28,30,21,2,-18,1,0,9,-3,21,-8,-5,-2,0,-20,9,0,
-16,-12,0,-23,4,12,1,-19,3,-4,2,-11,-10,6,-11,1,10,15,-16,-10,18,-3,-4,-63,56,2,
29,5,66,-41,-4,-49,-16,-5,71,-35,-12,1,-1,-7,-31,1,17,0,50,1,1,-7,6,0,-11,-34,
41,16,14,33,3,-6,-2,0,30,-5,9,12,-8,-17,11,1,-8,7,20,4,5,2,1,-11,-23,5,-4,3,5,
15,-10,-22,5,-11,9,3,-19,2,19,63,-50,-19,-5,38,5,-8,-42,17,-22,27,-23,-33,41,12,
-7,11,-51,-21,74,17,19,-1,-3,51,18,4,-20,-4,-22,18,-1,-3,-4,12,-8,-6,37,26,-10,
22,-6,-13,-14,9,5,9,15,11,15,7,0,-9,10,-34,8,4,-6,11,-8,22,-12,1,-4,-5,-31,-1,
-4,14,17,6,-6,10,-1,-9,-5,11,-6,6,7,5,-32,11,-14,-4,-7,-13,7,18,-3,8,12,93,7,-7,
-54,-48,2,-9,-11,43,2,17,9,-2,-7,-59,-1,-9,-5,-33,28,-9,64,15,22,-61,-22,-12,
-58,-7,-2,-5,-56,64,0,3,-28,-50,7,-31,-12,10,-41,-64,14,-15,-11,-45,19,-4,-5,
-68,-13,-29,26,-11,-73,-14,-42,-32,0,-5,-31,-12,9,0,43,26,59,-25,-14,17,-8,-31,
37,31,36,34,12,38,7,-42,-17,-78,9,-1,-13,-24,7,-10,-27,30,-18,8,23,-50,-56,-107,
-67,18,-11,-19,-18,-39,-18,-62,-61,-60,-27,-63,-16,-6,3,9,-65,-10,21,-27,-100,
-38,-2,-2,-7,-63,20,-14,-40,-3,-17,-68,-3,-4,-49,1,33,13,-2,-10,11,-15,17,-4,68,
-9,-24,41,29,-52,68,-10,-8,-19,-92,0,-55,-6,46,12,10,-36,-83,33,-66,10,-42,-4,
-131,-19,-62,18,-29,-51,-57,18,31,-4,0,13,-29,-32,22,-62,7,7,37,-12,-65,-66,15,
-14,-46,48,-22,7,20,16,2,69,-10,6,-14,5,-11,-12,-22,5,11,17,27,5,30,-21,19,-20,
17,31,29,-32,4,-23,-46,-35,9,-9,15,-21,27,28,30,-29,-16,44,20,-18,-1,15,20,30,1,
51,15,-25,5,-11,22,18,-27,2,0,-18,-11,12,7,7,40,-99,-2,2,-19,20,18,-20,-13,-11,
10,13,-42,-11,0,-5,10,22,11,6,-29,42,4,11,-29,-38,26,-15,32,-24,13,-4,-19,-21,
12,95,7,14,-168,-42,-80,14,-20,26,-80,11,-23,24,32,-139,3,48,-72,-29,70,25,57,
103,-162,-29,-143,16,-21,-3,25,68,-1,1,25,32,39,14,55,-41,-10,44,27,-21,47,12,
51,69,15,-72,1,49,21,-31,43,8,37,-78,63,28,-34,40,-19,43,-102,-50,-57,2,-61,-9,
-19,-31,-59,12,-65,-90,-24,9,5,-26,-18,51,6,-29,56,-59,-79,-105,13,38,-36,-15,
44,41,-86,59,-14,-10,-1,4,-13,-29,-36,-3,-6,-42,-42,-11,-11,-18,-49,12,28,23,36,
9,-15,-7,-12,15,28,7,33,-42,-22,-31,-5,3,39,56,18,6,-48,-29,12,42,30,-9,-10,19,
11,24,-52,-195,-28,-78,49,-28,-20,59,-14,33,-105,51,-130,-20,52,9,23,12,21,46,
38,26,22,-38,-3,-3,35,22,31,30,7,19,23,38,12,-48,-24,6,-11,40,33,-14,-2,-60,11,
18,7,3,12,-15,-26,0,-24,-2,-9,-65,-37,15,-13,2,-59,-36,-39,-6,22,-10,10,32,20,
-45,35,-17,-10,1,-52,-23,-91,-36,18,-55,1,16,0,-72,-3,3,-36,-4,28,-18,-2,13,-45,
-29,-1,-46,13,-32,20,-12,-22,11,18,-22,108,-32,6,-5,9,1,-48,41,2,5,-13,53,-19,
36,20,-15,-11,-37,-15,64,-26,-2,-8,3,12,8,3,26,19,-4,2,-1,-40,-7,6,-12,2,-24,24,
8,-25,19,2,30,-57,26,-24,-12,-38,-4,2,43,-3,-11,-39,-11,8,-37,26,18,-24,41,32,8,
-37,-7,-22,31,6,-21,-18,34,-37,29,-32,-63,11,25,-23,3,-36,-12,-11,-24,-37,3,-31,
-42,-3,-22,17,22,-32,18,17,-2,-65,3,7,6,6,-49,33,-33,1,-11,-39,-51,-33,22,37,
-20,55,14,-26,-51,-21,-16,14,2,7,-28,-2,29,2,46,26,-33,-21,8,27,33,-10,-36,-35,
21,-42,71,-3,-23,-47,17,-24,-8,-69,19,3,-55,17,11,-84,24,-8,-3,11,-5,-14,-8,16,
-1,-86,-13,-23,-7,12,-24,-9,-19,-20,6,1,-32,-23,8,-17,11,-30,-11,0,-40,-19,8,
-24,-37,5,-10,20,40,-22,2,-5,-5,-58,-20,-3,8,4,-18,16,-46,-9,0,-2,-32,-25,19,
-15,-5,-60,-4,1,-42,-29,-12,-48,-21,-2,5,20,5,-41,5,4,-9,-129,-3,-5,21,-3,-5,13,
-34,-2,-20,-83,-57,-81,22,36,3,-2,-9,-43,5,-16,-33,7,-1,10,32,3,21,5,24,-1,-10,
-122,3,-16,-15,3,-42,-5,2,-38,-14,-1,17,-29,11,-66,-13,-39,18,15,-5,50,19,-33,
14,-27,53,5,-6,-33,-16,15,13,5,-56,19,10,2,-2,21,-25,4,30,6,6,-19,-7,-27,36,27,
-4,-3,92,-24,12,-12,-17,-25,-17,18,18,-11,7,-8,4,-116,-10,2,23,-10,11,-7,55,-28,
9,12,-160,-27,18,-54,2,-88,28,2,-34,-4,9,-93,-8,51,-43,5,16,27,-1,5,3,-62,24,
-13,2,-15,-9,3,1,-41,7,-40,-80,-33,-2,-2,-11,-33,-7,-16,-72,-33,6,-12,-51,-6,
-33,8,34,-14,7,10,11,22,6,-15,-27,-5,-49,-3,-51,-11,-21,1,38,-47,-39,-87,-10,
-78,-27,10,57,28,36,-72,30,14,-73,-37,78,-8,-8,8,11,-204,-10,-71,143,-28,14,52,
-20,-23,51,-3,25,-13,16,-1,17,-2,3,-6,39,5,37,-9,44,12,-27,2,14,-23,-9,-7,18,
-17,26,-9,23,0,12,21,22,6,0,-14,6,-25,47,1,10,-87,-31,-10,-55,-27,15,-65,-22,52,
-37,3,18,3,-3,41,3,-75,126,12,2,1,-17,8,-87,-5,69,-26,80,-37,5,8,22,50,-12,-14,
51,-11,-1,18,-8,-16,0,-1,-2,-46,-15,-25,1,-56,-36,-29,2,18,-20,21,-9,-18,43,4,
-55,12,26,-16,91,42,-17,0,-19,-31,-16,-12,-26,22,-3,40,-6,15,4,21,-13,28,44,37,
-60,42,-20,-32,-11,-38,-10,-8,-20,-21,33,1,20,-3,8,4,-13,5,7,2,5,18,-3,18,20,9,
-17,41,7,15,-24,24,-36,25,0,-18,-15,-9,44,12,-4,-34,18,-36,7,-21,-3,-1,-33,-48,
-28,-42,-1,12,-3,21,15,-7,-6,14,-12,-51,-47,13,22,12,-23,17,-25,-6,-1,-13,-154,
-3,2,-29,-15,22,-48,-29,44,-82,-57,14,-63,-25,35,27,-14,-31,-12,39,-36,-30,-19,
34,14,22,-14,-32,41,1,-39,6,-23,-28,24,-98,4,-123,-14,-1,-77,-47,-6,-147,-69,14,
-56,6,10,12,37,24,8,-39,-30,-15,9,-37,-25,16,-77,-23,18,8,-29,-45,16,-9,17,-37,
-13,-4,-30,-25,-4,-75,-21,-4,-14,6,-2,-8,-6,12,3,-38,-4,0,18,2,-11,7,-36,-11,6,
-11,-117,-10,17,2,44,-65,1,-6,-84,5,0,-27,-25,6,3,11,-17,-1,-4,-7,3,-35,11,9,5,
-5,-28,6,-29,5,-23,-32,-117,-6,8,15,2,-23,-43,-16,-69,-81,-100,-12,-84,14,10,21,
-1,2,-6,14,-54,-15,3,6,16,8,-17,20,14,-15,-15,7,34,41,15,-245,-47,5,-11,0,-5,33,
31,-44,-27,-33,-105,-21,34,-15,42,64,21,44,108,-108,23,-23,37,32,-59,5,93,7,
-152,-22,11,-4,0,70,-20,-6,-111,4,7,48,-32,-9,-11,-3,-4,-5,-3,18,-5,66,6,-6,-25,
9,-9,-4,2,-4,-8,9,-66,-47,-2,-52,0,-97,-29,2,-52,14,6,-116,-8,-22,30,8,-1,-16,
-4,-19,3,-140,-4,-18,3,4,-30,23,-31,1,-1,12,46,-43,16,-16,16,-44,-6,6,49,-27,
-24,-65,-33,23,-5,6,14,-1,-10,12,-10,-73,4,7,14,10,-14,18,-28,3,7,9,-85,24,14,
-9,46,13,-22,8,-129,19,25,13,-48,-19,80,20,-15,-28,-9,-20,16,31,8,30,-74,42,6,
-16,-95,-23,54,15,-41,43,12,2,-1,6,13,10,-18,-9,-16,27,-16,17,28,26,-7,77,-6,1,
-8,48,-72,6,6,19,-31,-20,4,11,-16,4,-48,-8,20,-23,17,-89,-32,-7,-36,-16,-9,-75,
-29,9,8,30,-13,24,12,32,-13,-5,-3,2,-20,29,-36,-24,-91,3,-37,-8,-73,-11,40,21,
18,-85,6,8,-98,-46,-11,-47,-17,-2,15,35,6,-10,19,7,7,-57,1,12,22,26,-54,24,-75,
5,-7,58,0,-7,4,12,-30,30,36,64,9,68,59,10,-3,110,8,6,-10,19,152,-8,73,14,42,36,
-22,78,72,-33,-9,34,21,9,34,20,-2,-6,-4,12,-9,-1,41,9,15,-6,16,3,-4,-6,12,-9,5,
-10,0,13,-1,19,8,25,1,15,-2,-3,16,5,63,-11,7,-18,45,-11,5,-25,1,-10,6,-11,-9,53,
-60,29,35,14,26,-4,-26,35,12,-26,-26,72,-15,-67,-16,5,44,41,31,28,6,-13,-4,17,
37,27,29,55,49,38,33,-18,-28,-9,2,-8,17,-9,34,15,-4,10,47,23,41,35,31,31,-13,
-15,30,-6,-17,-4,12,16,-21,-47,-11,-36,-30,-15,-9,7,22,25,73,130,-5,-6,-53,49,
-14,37,-63,28,-18,-55,4,-19,-8,47,-24,79,-12,-3,0,70,67,75,35,83,46,62,79,84,
-21,-24,-60,18,-61,-21,86,30,24,-67,66,-38,50,17,83,58,38,13,-80,3,-12,-28,-2,
-21,-6,31,-65,1,11,-20,-20,-45,42,14,121,-22,13,-7,25,-40,-43,104,157,36,27,46,
-24,-9,195,-27,39,9,-8,-18,-81,33,10,3,17,-74,21,18,0,-15,-16,16,6,-63,-27,14,
22,51,-44,-6,-35,4,8,-1,-11,-13,-51,-56,24,-46,67,11,-16,-26,43,-6,4,-43,37,-5,
31,-15,33,27,8,21,64,-25,43,-35,49,80,12,75,5,-31,-14,-34,30,-171,24,-77,41,30,
101,-31,27,-97,-34,-10,51,0,34,-116,18,0,-63,-55,-8,-46,-3,-47,-54,4,13,8,-5,20,
-19,-65,-32,33,67,4,14,-12,-55,0,4,31,47,17,-11,-12,12,5,-7,-19,4,-28,-21,-9,9,
27,-38,-39,5,-24,-32,6,18,14,-23,31,-80,24,18,32,-18,-22,-39,34,-68,-27,-69,2,
-46,15,-2,63,0,-6,41,11,-9,14,41,16,1,27,-39,11,-19,39,-8,46,-98,36,0,-15,82,
-42,-67,-15,7,-40,-212,4,-81,-20,-35,7,-31,-31,-14,23,-129,12,-116,-59,44,-22,
-10,41,10,16,-12,-9,40,-46,40,8,-69,-44,19,7,40,-38,-9,-36,-7,10,-35,2,7,-1,-91,
-34,-5,10,-4,-2,-45,18,-19,92,13,-27,-74,46,-22,2,-37,-31,3,-3,-19,39,13,-7,15,
-17,-1,-86,7,-7,9,-47,-50,3,1,-14,-50,-153,-12,-27,7,-25,17,21,-8,42,15,29,-12,
51,-127,56,0,-6,11,31,0,16,40,48,26,23,11,80,-110,-22,-16,58,28,-20,-51,-5,48,
-80,45,48,-46,-6,27,-1,4,-32,-34,16,-32,-9,28,-25,-18,24,-43,-73,12,42,51,-245,
60,33,9,35,-95,-107,40,-37,-28,-8,-31,6,-46,3,16,-10,17,21,-163,60,7,-1,-67,-2,
55,9,-12,-73,5,-17,-11,27,-93,41,54,-31,-4,-3,3,10,-10,-1,-12,-10,-33,6,48,40,
20,-28,-17,17,44,-14,40,50,44,40,18,46,1,41,-12,40,-48,-18,-11,26,33,-35,3,-44,
28,-23,9,7,28,-53,22,11,66,-2,32,5,9,-48,26,49,55,-3,-6,2,8,-37,-4,29,8,-12,66,
-22,3,-13,1,-16,-32,-41,1,-12,6,-37,14,0,76,-8,23,-4,7,-34,12,53,37,9,5,-7,10,
-52,0,22,14,-32,38,-18,-21,3,23,0,-52,-37,-10,-13,7,-66,-4,15,94,32,-22,-4,30,
-87,5,70,66,29,0,-18,25,-69,41,16,14,-45,89,-1,17,0,38,-11,-66,-39,-12,-24,6,
-17,-8,4,19,14,-8,11,-4,-16,-41,16,18,18,0,-24,16,-44,39,-7,37,-4,10,20,-13,-1,
32,9,-24,-30,-17,-1,16,-28,-20,8,7,33,-42,5,16,-44,-17,18,26,18,0,-28,9,-15,34,
11,9,-27,44,14,41,-12,37,-22,-15,4,-3,-7,-7,-29,67,-19,14,0,-29,26,-11,-21,4,34,
16,8,19,-11,-14,-5,8,56,31,30,32,-70,-32,-37,-4,-23,-24,-1,-21,3,-20,-23,-25,-8,
50,36,-70,-90,3,-45,-71,-75,10,-52,-6,19,-95,-10,14,-9,-37,21,-15,-53,61,-73,
-61,-73,-75,-11,-61,-4,-152,22,86,-60,-17,3,-15,-15,10,-5,107,-73,-16,-62,77,
-14,-9,4,8,0,5,9,-2,-49,4,-12,-4,2,87,-23,86,-10,-24,6,-15,-62,-23,8,21,-177,
-10,-4,-196,-123,1,-210,-55,10,7,-14,-8,-2,-4,-2,-8,-10,0,-5,3,6,-230,-25,-250,
-9,12,-5,-12,7,53,-25,10,-13,22,-2,-1,9,9,9,-9,8,17,-33,-76,20,-21,-10,6,3,-11,
59,115,66,-12,-24,-16,-25,86,7,250,6,77,95,-176,189,-118,-46,247,-234,19,60,-35,
24,57,0,-172,-97,-27,-3,-36,249,-2,-60,-176,-123,-10,75,145,-80,-53,-62,53,-82,
-1,79,-95,76,-162,-128,87,37,-128,12,-95,6,71,-21,-116,-75,-140,-27,-162,51,-11,
-45,-80,-56,41,43,49,-151,-11,-25,-184,19,-14,-8,-14,-11,-38,-44,-110,183,-31,
22,14,33,-28,-47,-83,-37,-88,-11,-65,-110,13,-79,54,-84,157,14,-13,-23,-6,-143,
250,-194,-50,-22,15,-245,148,-128,250,-250,239,-217,238,10,63,19,-19,-131,157,
83,193,-249,15,-83,57,-76,250,7,240,-143,4,-37,249,-59,-6,-113,-35,-180,111,-49,
241,-1,47,-133,118,48,87,-12,-118,-45,0,72,47,-241,6,-23,44,-61,72,-6,199,-83,
22,-56,-77,-124,56,-184,16,-70,221,-74,-16,13,68,-118,169,-11,185,-42,-81,5,11,
18,101,-8,-35,2,64,-3,6,-58,91,-186,34,-16,229,-24,4,29,-28,-45,64,-31,119,21,
47,-45,23,-19,-18,-18,-16,38,-8,0,49,-55,-13,30,-14,-61,15,5,45,-42,-4,-3,250,0,
20,-13,32,-93,12,1,250,-99,46,-26,250,-30,-17,5,-50,4,-41,-2,-26,-65,3,-7,-19,
35,-39,-16,250,-7,19,-55,2,-51,11,-10,-8,-11,-24,-52,-17,-90,-60,-56,-54,4,-18,
-7,-13,-39,-5,11,-61,48,-18,-10,-2,-19,-79,17,-40,-25,-8,-248,-204,-76,-168,-32,
-122,-18,-191,-224,-117,-160,-248,-164,-236,-82,-84,-53,-64,-100,-62,-106,-240,
-119,-111,-30,-26,3,-162,-42,27,-243,-6,-162,250,-158,36,-24,2,-250,71,-72,250,
-250,143,-249,178,-4,15,-34,14,-31,6,-14,61,-250,36,-10,4,-5,250,-17,250,-74,-4,
0,-3,2,-2,4,-61,4,5,2,-7,-3,2,-15,0,10,-7,-6,13,-1,-22,11,2,-1,15,-13,19,-17,0,
5,6,-4,20,-23,4,3,13,-49,-41,-34,-22,2,137,-8,2,-6,-2,3,-8,-6,44,17,5,-33,34,
-136,-29,-8,-7,-2,-5,-19,7,2,-1,45,-129,1,4,3,-18,17,-125,-21,-4,19,-15,15,4,12,
5,-6,77,-126,-16,-47,-24,-7,-4,-4,4,-1,-1,-4,0,-2,51,23,9,-51,40,94,-9,-13,-32,
107,-73,15,-29,-6,5,97,-105,-43,4,13,19,-20,10,2,2,-24,21,7,9,3,-1,3,9,10,3,13,
5,-10,44,23,-6,-4,10,116,5,1,-8,-2,4,87,-179,-20,19,3,5,2,0,-4,4,2,-3,3,4,7,4,
-3,-11,24,78,-41,-11,-23,87,4,12,-5,-2,2,75,-143,-19,4,0,5,31,-77,5,0,-11,2,-13,
2,-1,-3,-7,186,-203,41,20,19,-4,-111,-1,-7,-5,-8,53,1,-2,0,-1,2,0,0,-15,-16,-4,
1,-3,1,1,-5,-5,-3,2,-1,-48,26,13,1,-22,-14,-14,8,24,67,26,-21,-15,67,-18,71,54,
63,19,0,-15,-102,26,1,-13,-8,13,31,0,-7,13,5,28,-32,49,-8,-32,94,-16,-21,2,-120,
22,71,-1,-50,-68,-30,-50,113,4,250,4,189,250,1,98,-2,250,4,250,1,46,4,124,5,
}};
/* clang-format on */
