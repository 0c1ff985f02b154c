/*
 * A libFuzzer harness for skirmish's five parsers. fuzz.py builds and runs it,
 * and names one parser in the environment variable PARSER.
 *
 * Beside the sanitizers' checks, all output must be free of control characters
 * but the full screen's own, a frame must stay inside its window, and a game
 * that loads must be written again in a form that loads alike.
 */

#define _POSIX_C_SOURCE 200809L

#include <assert.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

/* The full screen's keyboard and window. The byte 0xff stands for a wait in
 * which no key comes, and 0xfe for a resize by the next two bytes. */
static FILE *keys;
static struct winsize window;

static int wait_for_key(void) {
    int byte = getc(keys);
    if (byte == 0xfe) {
        window.ws_col = getc(keys) & 0xff;
        window.ws_row = getc(keys) & 0x7f;
        printf("\033[8;%d;%dt", window.ws_row,
               window.ws_col); /* for the check */
    }
    if (byte >= 0xfe)
        return 0;
    ungetc(byte, keys);
    return 1;
}

#define pselect(count, input, output, errors, limit, mask)                     \
    ((void)(limit), wait_for_key())
#define read(file, byte, size) fread(byte, 1, size, keys)
#define ioctl(file, request, size) (*(size) = window)

/* A fuzzed `save` must never touch a real file, nor a question wait for a key.
 */
#define fopen(path, mode) fmemopen(NULL, 4096, "w+")
#define lstat(path, file) ((void)(path), *(file) = (struct stat){0}, -1)
#define rename(from, to) ((void)(from), (void)(to), 0)
#define remove(path) ((void)(path))
#define fsync(file) ((void)(file), 0)
#define mkdir(path, mode) ((void)(path))
#define isatty(file) 0
#define main skirmish_main
#ifndef GAME /* fuzz.py gives a copy whose searches are short */
#define GAME "../../../solutions/skirmish/skirmish.c"
#endif
#include GAME /* NOLINT */

/* Long ranges and rides make fights easy to find. */
static const struct config small_config = {
    .value = {7000, 6000, 2000, 6, 8, 10, 2, 12}};

static void fuzz_config(struct console *console) {
    if (!read_config(&console->input, &console->game.config)) {
        puts(console->input.why.s);
        return;
    }
    start_game(&console->game);
    scroll_show(&(struct display){.game = &console->game},
                (struct highlight){0});
}

/* The text of a game's file. The caller frees it. */
static char *text_of(const struct game *game) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    write_game(game, file);
    fclose(file);
    return text;
}

static void check_round_trip(const struct console *console) {
    char *text = text_of(&console->game);
    struct reader reader = {.file = fmemopen(text, strlen(text), "r")};
    struct game copy = {.person = console->game.person};
    bool loaded = read_game(&reader, &copy);
    assert(loaded);
    char *again = text_of(&copy);
    assert(strcmp(text, again) == 0);
    assert(memcmp(copy.position.board, console->game.position.board,
                  sizeof copy.position.board) == 0);
    fclose(reader.file);
    free(copy.turns);
    free(again);
    free(text);
}

static void fuzz_save(struct console *console) {
    if (read_game(&console->input, &console->game))
        check_round_trip(console);
    else
        puts(console->input.why.s);
}

static void fuzz_command(struct console *console) {
    struct game *game = &console->game;
    game->config = small_config;
    game->players[SOUTH] = game->players[NORTH] = game->person;
    start_game(game);
    console->terse = true;
    run_console(console, "the fuzzer");
    check_round_trip(console);
}

/* The input's first byte gives the board's size. */
static void fuzz_keys(struct console *console) {
    struct game *game = &console->game;
    struct scroll text = {.display = {&scroll_methods, .game = game}};
    keys = console->input.file;
    window = (struct winsize){.ws_row = 24, .ws_col = 80};
    game->config = small_config;
    game->config.value[BOARD_SIZE] += getc(keys) % 32;
    game->players[SOUTH] = game->players[NORTH] = game->person;
    start_game(game);
    console->display = &text.display;
    console->on_terminal = true;
    play_on_screen(console, "the fuzzer");
    console->display = NULL;
    check_round_trip(console);
}

static void fuzz_engine(struct console *console) {
    console->game.config = small_config;
    start_game(&console->game);
    /* The random player ignores `go movetime 999999999`. */
    run_engine(&console->game, "random", &console->input);
}

static void check_text(const char *output, size_t length) {
    for (size_t i = 0; i < length; i++)
        assert(output[i] == '\n' || !iscntrl((unsigned char)output[i]));
}

/* Only known codes may occur, and none may lead out of the window. */
static void check_frames(const char *output) {
    long height = 24, width = 80;
    for (const char *c = output; *c; c++) {
        if (*c != ESC) {
            assert(*c == '\r' || *c == '\n' || !iscntrl((unsigned char)*c));
            continue;
        }
        assert(c[1] == '[');
        long numbers[3] = {0};
        char *end = (char *)c + (c[2] == '?' ? 2 : 1);
        for (int i = 0; i == 0 || (i < 3 && *end == ';'); i++)
            numbers[i] = strtol(end + 1, &end, 10);
        assert(*end && strchr("HJKhlmt", *end));
        if (*end == 't') {
            height = numbers[1] ? numbers[1] : 1;
            width = numbers[2] ? numbers[2] : 1;
        }
        assert(numbers[0] >= 0 && numbers[1] >= 0);
        assert(*end != 'H' || (numbers[0] <= height && numbers[1] <= width));
        c = end;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        const char *name;
        void (*run)(struct console *console);
    } parsers[] = {{"config", fuzz_config},
                   {"save", fuzz_save},
                   {"command", fuzz_command},
                   {"keys", fuzz_keys},
                   {"engine", fuzz_engine}};
    const char *name = getenv("PARSER");
    assert(name);
    if (size == 0)
        return 0;
    struct console console = {.input.file = fmemopen((void *)data, size, "r"),
                              .program = "skirmish"};
    struct human human = {{&human_methods, "human"}, &console};
    console.game.person = &human.player;
    FILE *screen = stdout;
    char *output;
    size_t length;
    stdout = open_memstream(&output, &length);
    for (int i = 0; i < COUNT_OF(parsers); i++)
        if (strcmp(name, parsers[i].name) == 0)
            parsers[i].run(&console);
    fclose(stdout);
    stdout = screen;
    if (strcmp(name, "keys") == 0)
        check_frames(output);
    else
        check_text(output, length);
    fclose(console.input.file);
    free(console.game.turns);
    free(output);
    return 0;
}
