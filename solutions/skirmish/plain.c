/* Skirmish, as one hands it in: the rules, a console game and engine mode.
 *
 * Idea:  the rules list the actions and give their odds, but roll no dice. The
 *        console rolls them; the computer tries both outcomes and takes their
 *        mean. That is expectiminimax, here with alpha-beta pruning.
 * Cost:  up to b^d positions for b actions a turn and a search d turns deep.
 * Build: cc -std=c11 -O2 plain.c -o skirmish-plain
 */
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_SIZE = 64, MAX_ARMY = 3 * (MAX_SIZE - 1), MAX_LINE = 8192 };
enum { MAX_DEPTH = 20, CONSOLE_NODES = 50000 };

/* What things are worth to the computer. It would rather fight than draw. */
enum { HOOF_STEP = 1, FOOT_STEP = 10, SOLDIER = 1000 };
enum { WIN = 100000000, DRAW = -WIN / 100 };

static _Noreturn void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

/* ================================= Config ================================= */

/* These have the statement's names, and never change once they are read. */
static int X, Y, Z; /* percent: spear beats horse; arrow kills spear, horse */
static int P, Q;    /* a cavalryman's steps; an archer's range */
static int R, S;    /* the side of the board; soldiers of each kind */
static int quiet_turns; /* optional: 0 means no limit */

static struct setting {
    const char *key;
    int *value, low, high;
    bool is_given;
} settings[] = {
    {"X", &X, 51, 100, false},
    {"Y", &Y, 51, 100, false},
    {"Z", &Z, 0, 24, false},
    {"P", &P, 2, MAX_SIZE, false},
    {"Q", &Q, 2, MAX_SIZE, false},
    {"R", &R, 10, MAX_SIZE, false},
    {"S", &S, 1, MAX_SIZE - 1, false},
    {"quiet_turns", &quiet_turns, 0, 1000000000, false},
    {NULL, NULL, 0, 0, false},
};

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == '\0';
}

/* Reads 70, 70% or 0.7 as 70. Returns -1 if it is no whole percentage. */
static long read_chance(const char *text, int most, char **end) {
    double percent = strtod(text, end);
    if (**end == '%')
        ++*end;
    else if (percent < 1 || (percent == 1 && most == 100))
        percent *= 100;
    long whole = percent >= 0 && percent <= 100 ? (long)(percent + 0.5) : -1;
    return percent - whole < 1e-9 && whole - percent < 1e-9 ? whole : -1;
}

static void read_setting(const char *path, int number, const char *line) {
    char key[32], *end;
    int start = 0; /* of the value */
    if (sscanf(line, " %31[^= \t] =%n", key, &start) != 1 || start == 0)
        fail("%s:%d: expected KEY = VALUE\n", path, number);
    struct setting *setting = settings;
    while (setting->key && strcmp(setting->key, key) != 0)
        setting++;
    if (setting->key == NULL)
        fail("%s:%d: there is no key '%s'\n", path, number, key);
    if (setting->is_given)
        fail("%s:%d: %s is given twice\n", path, number, key);
    bool is_chance = strchr("XYZ", key[0]) != NULL;
    long value = is_chance ? read_chance(line + start, setting->high, &end)
                           : strtol(line + start, &end, 10);
    if (end == line + start || !is_blank(end) || value < setting->low ||
        value > setting->high)
        fail("%s:%d: %s must be a whole %s from %d to %d\n", path, number, key,
             is_chance ? "percentage" : "number", setting->low, setting->high);
    *setting->value = value;
    setting->is_given = true;
}

static void read_config(const char *path) {
    char line[MAX_LINE];
    FILE *file = fopen(path, "r");
    if (file == NULL)
        fail("%s: cannot open the config file\n", path);
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (strncmp(line, "\xEF\xBB\xBF", 3) == 0) /* a byte-order mark */
            memset(line, ' ', 3);
        line[strcspn(line, "#")] = '\0';
        if (!is_blank(line))
            read_setting(path, number, line);
    }
    fclose(file);
    for (struct setting *setting = settings; setting->key; setting++)
        if (!setting->is_given && setting->value != &quiet_turns)
            fail("%s: %s is missing\n", path, setting->key);
    if (S >= R)
        fail("%s: S must be less than R\n", path);
}

/* ================================ Soldiers ================================ */

/* A soldier is a letter on the board: a capital for South, small for North. */
enum { EMPTY = '.', ARCHER = 'A', SPEARMAN = 'S', CAVALRYMAN = 'C' };
enum side { SOUTH, NORTH }; /* so !side is the enemy */

struct odds {
    int kill, death; /* percent: the target dies; the attacker dies */
};

/* A kind of soldier is a table of methods. The rules know no more of him. */
struct kind {
    const char *name;
    int (*steps)(void);
    int (*range)(void);
    struct odds (*attack)(int target, int distance);
};

static int one_square(void) {
    return 1;
}

static int ride(void) {
    return P;
}

static int bowshot(void) {
    return Q;
}

/* A fight that one of the two will not survive. */
static struct odds duel(int attacker_wins) {
    return (struct odds){attacker_wins, 100 - attacker_wins};
}

static struct odds archer_attack(int target, int distance) {
    if (target == ARCHER)
        return duel(50);
    if (distance == 1)
        return duel(0);
    return (struct odds){target == SPEARMAN ? Y : Z, 0};
}

static struct odds spearman_attack(int target, int distance) {
    (void)distance;
    return duel(target == ARCHER ? 100 : target == SPEARMAN ? 50 : X);
}

static struct odds cavalryman_attack(int target, int distance) {
    (void)distance;
    return duel(target == ARCHER ? 100 : target == SPEARMAN ? 100 - X : 50);
}

static const struct kind kinds[] = {
    {"archer", one_square, bowshot, archer_attack},
    {"spearman", one_square, one_square, spearman_attack},
    {"cavalryman", ride, one_square, cavalryman_attack},
};

static const struct kind *kind_of(char soldier) {
    int letter = toupper(soldier);
    return &kinds[letter == ARCHER ? 0 : letter == SPEARMAN ? 1 : 2];
}

static enum side side_of(char soldier) {
    return isupper(soldier) ? SOUTH : NORTH;
}

/* ================================= Rules ================================== */

struct square {
    int row, column; /* a1 is {0, 0} */
};

/* A game at one moment: a position. */
struct game {
    char board[MAX_SIZE][MAX_SIZE];
    int soldiers[2];   /* how many each side has */
    enum side side;    /* who acts next */
    int passes, quiet; /* passes in a row; turns since the last death */
};

struct action {
    enum { PASS, MOVE, ATTACK } type;
    struct square from, to;
};

struct actions {
    struct action *items;
    int count;
};

enum outcome { NOBODY_DIES, TARGET_DIES, ATTACKER_DIES };

static char at(const struct game *game, struct square square) {
    return game->board[square.row][square.column];
}

static int distance(struct square a, struct square b) {
    int rows = abs(a.row - b.row), columns = abs(a.column - b.column);
    return rows > columns ? rows : columns;
}

static struct game opening(void) {
    struct game game = {.soldiers = {3 * S, 3 * S}, .side = SOUTH};
    int first = (R - S) / 2;
    memset(game.board, EMPTY, sizeof game.board);
    for (int row = 0; row < 3; row++) {
        memset(&game.board[row][first], "ASC"[row], S);
        memset(&game.board[R - 1 - row][first], "asc"[row], S);
    }
    return game;
}

static bool is_over(const struct game *game) {
    return game->soldiers[SOUTH] == 0 || game->soldiers[NORTH] == 0 ||
           game->passes == 2 || (quiet_turns > 0 && game->quiet >= quiet_turns);
}

/* However a game ends, the side with a lead has won. */
static int lead(const struct game *game, enum side side) {
    return game->soldiers[side] - game->soldiers[!side];
}

static int find_army(const struct game *game, enum side side,
                     struct square army[]) {
    int count = 0;
    for (int row = 0; row < R; row++)
        for (int column = 0; column < R; column++) {
            char letter = game->board[row][column];
            if (letter != EMPTY && side_of(letter) == side)
                army[count++] = (struct square){row, column};
        }
    return count;
}

static void add(struct actions *list, struct action action) {
    list->items[list->count++] = action;
}

/* Adds a move to each empty neighbour of `via`, and marks it on the map. */
static void add_steps(struct actions *list, struct game *map,
                      struct square from, struct square via) {
    for (int row = via.row - 1; row <= via.row + 1; row++)
        for (int column = via.column - 1; column <= via.column + 1; column++)
            if (row >= 0 && row < R && column >= 0 && column < R &&
                map->board[row][column] == EMPTY) {
                map->board[row][column] = '*';
                add(list, (struct action){MOVE, from, {row, column}});
            }
}

/* A breadth-first search, with the list itself as the queue: each round goes
 * one step on from the squares that the round before it found. */
static void add_moves(struct actions *list, const struct game *game,
                      struct square from) {
    struct game map = *game;
    int next = list->count;
    add_steps(list, &map, from, from);
    for (int step = 2; step <= kind_of(at(game, from))->steps(); step++)
        for (int end = list->count; next < end; next++)
            add_steps(list, &map, from, list->items[next].to);
}

/* Attacks come first, which suits alpha-beta. The caller frees the items. */
static struct actions list_actions(const struct game *game) {
    struct square own[MAX_ARMY], enemies[MAX_ARMY];
    int own_count = find_army(game, game->side, own);
    int enemy_count = find_army(game, !game->side, enemies);
    int most = own_count * R * R + 1; /* one for each soldier and square */
    struct actions list = {malloc(most * sizeof(struct action)), 0};
    if (list.items == NULL)
        fail("out of memory\n");
    if (is_over(game))
        return list;
    for (int i = 0; i < own_count; i++) {
        int range = kind_of(at(game, own[i]))->range();
        for (int j = 0; j < enemy_count; j++)
            if (distance(own[i], enemies[j]) <= range)
                add(&list, (struct action){ATTACK, own[i], enemies[j]});
    }
    for (int i = 0; i < own_count; i++)
        add_moves(&list, game, own[i]);
    add(&list, (struct action){.type = PASS});
    return list;
}

static struct odds odds_of(const struct game *game, struct action attack) {
    const struct kind *kind = kind_of(at(game, attack.from));
    int target = toupper(at(game, attack.to));
    return kind->attack(target, distance(attack.from, attack.to));
}

/* What comes of an attack that does not kill: a lost duel, or a miss. */
static enum outcome failure(struct odds odds) {
    return odds.death > 0 ? ATTACKER_DIES : NOBODY_DIES;
}

static void play(struct game *game, struct action action, enum outcome end) {
    char *from = &game->board[action.from.row][action.from.column];
    char *to = &game->board[action.to.row][action.to.column];
    if (action.type == MOVE) {
        *to = *from;
        *from = EMPTY;
    } else if (end != NOBODY_DIES) {
        char *loser = end == TARGET_DIES ? to : from;
        game->soldiers[side_of(*loser)]--;
        *loser = EMPTY;
    }
    game->passes = action.type == PASS ? game->passes + 1 : 0;
    game->quiet = end == NOBODY_DIES ? game->quiet + 1 : 0;
    game->side = !game->side;
}

/* ================================= Search ================================= */

struct search {
    enum side side;  /* all values are from this side's point of view */
    int nodes_left;  /* how many more positions it may visit */
    double deadline; /* on clock(), or 0 for none */
};

/* Our lead in soldiers, less the way from each of ours to his nearest enemy.
 * That draws the army forward: the men on foot first, since a horse that
 * arrives alone is killed. */
static int evaluate(const struct game *game, enum side side) {
    int ahead = lead(game, side), value = SOLDIER * ahead;
    if (is_over(game))
        return ahead > 0 ? WIN : ahead < 0 ? -WIN : DRAW;
    struct square own[MAX_ARMY], enemies[MAX_ARMY];
    int own_count = find_army(game, side, own);
    int enemy_count = find_army(game, !side, enemies);
    for (int i = 0; i < own_count; i++) {
        int nearest = MAX_SIZE;
        for (int j = 0; j < enemy_count; j++)
            if (distance(own[i], enemies[j]) < nearest)
                nearest = distance(own[i], enemies[j]);
        bool rides = kind_of(at(game, own[i]))->steps() > 1;
        value -= nearest * (rides ? HOOF_STEP : FOOT_STEP);
    }
    return value;
}

static double game_value(struct search *search, const struct game *game,
                         int depth, double alpha, double beta);

/* A move leads to one position. An attack is a chance node, worth the mean of
 * two. Alpha and beta bound that mean and not its parts, so they start anew. */
static double action_value(struct search *search, const struct game *game,
                           struct action action, int depth, double alpha,
                           double beta) {
    struct game next = *game;
    if (action.type != ATTACK) {
        play(&next, action, NOBODY_DIES);
        return game_value(search, &next, depth - 1, alpha, beta);
    }
    struct odds odds = odds_of(game, action);
    play(&next, action, TARGET_DIES);
    double killed = game_value(search, &next, depth - 1, -WIN, WIN);
    next = *game;
    play(&next, action, failure(odds));
    double failed = game_value(search, &next, depth - 1, -WIN, WIN);
    return (odds.kill * killed + (100 - odds.kill) * failed) / 100;
}

/* We are already sure of alpha, and the enemy can hold us to beta. Once they
 * meet, one side will avoid this position, so its other actions are skipped. */
static double game_value(struct search *search, const struct game *game,
                         int depth, double alpha, double beta) {
    if (search->deadline > 0 && clock() > search->deadline)
        search->nodes_left = 0;
    if (--search->nodes_left <= 0 || depth == 0 || is_over(game))
        return evaluate(game, search->side);
    bool is_our_turn = game->side == search->side;
    struct actions list = list_actions(game);
    for (int i = 0; i < list.count && search->nodes_left > 0; i++) {
        double value =
            action_value(search, game, list.items[i], depth, alpha, beta);
        if (is_our_turn && value > alpha)
            alpha = value;
        if (!is_our_turn && value < beta)
            beta = value;
        if (alpha >= beta)
            break;
    }
    free(list.items);
    return is_our_turn ? alpha : beta;
}

/* Searches 1, 2, 3... turns deep until the nodes are spent. The best action so
 * far is kept first in the list, so a round that is cut short still counts. */
static struct action best_action(const struct game *game, int nodes,
                                 double deadline) {
    struct search search = {game->side, nodes, deadline};
    struct actions list = list_actions(game);
    double alpha = -WIN;
    for (int depth = 1; depth <= MAX_DEPTH && alpha < WIN; depth++) {
        alpha = -WIN;
        for (int i = 0; i < list.count && search.nodes_left > 0; i++) {
            struct action action = list.items[i];
            double value =
                action_value(&search, game, action, depth, alpha, WIN);
            if (value > alpha && search.nodes_left > 0) {
                alpha = value;
                list.items[i] = list.items[0];
                list.items[0] = action;
            }
        }
    }
    struct action best = list.items[0];
    free(list.items);
    return best;
}

/* ================================ Notation ================================ */

struct name {
    char text[32];
};

/* Columns are a to z, then aa, ab and so on. */
static struct name column_name(int column) {
    if (column < 26)
        return (struct name){{'a' + column}};
    return (struct name){{'a' + column / 26 - 1, 'a' + column % 26}};
}

static struct name action_name(struct action action) {
    struct name name = {"pass"};
    if (action.type != PASS)
        snprintf(name.text, sizeof name.text, "%.2s%d%c%.2s%d",
                 column_name(action.from.column).text, action.from.row + 1,
                 action.type == MOVE ? '-' : 'x',
                 column_name(action.to.column).text, action.to.row + 1);
    return name;
}

static void print_actions(const struct game *game) {
    struct actions list = list_actions(game);
    for (int i = 0; i < list.count; i++) {
        printf("%s", action_name(list.items[i]).text);
        if (list.items[i].type == ATTACK) {
            struct odds odds = odds_of(game, list.items[i]);
            printf(" %d %d", odds.kill, odds.death);
        }
        printf("\n");
    }
    free(list.items);
}

/* With --trace, these lines let the judge follow the console game. */
static bool is_tracing;

static void trace(const char *words) {
    if (is_tracing) {
        printf("TRACE %s\n", words);
        fflush(stdout);
    }
}

static void trace_turn(const struct game *game, struct action action) {
    char words[MAX_LINE];
    char *end = words + sprintf(words, "%s ", action_name(action).text);
    for (int row = R - 1; row >= 0; row--)
        end += sprintf(end, "%.*s%s", R, game->board[row], row ? "/" : "");
    trace(words);
}

/* ================================ Players ================================= */

/* A player begins with a pointer to its table of methods. A subclass begins
 * with a player, so a pointer to one is a pointer to the other. */
struct player {
    const struct player_methods *methods;
};

struct player_methods {
    struct action (*choose)(const struct player *self, const struct game *game);
};

struct computer {
    struct player player;
    int nodes; /* for each turn */
};

/* Looking the word up among the legal actions leaves no rule to check. */
static struct action human_choose(const struct player *self,
                                  const struct game *game) {
    (void)self;
    struct actions list = list_actions(game);
    char word[32];
    printf("Your action?\n");
    while (scanf("%31s", word) == 1 && strcmp(word, "quit") != 0) {
        for (int i = 0; i < list.count; i++) {
            struct action action = list.items[i];
            if (strcmp(word, action_name(action).text) == 0) {
                free(list.items);
                return action;
            }
        }
        if (strcmp(word, "actions") == 0) {
            print_actions(game);
        } else {
            printf("That is not a legal action. Type actions for a list.\n");
            trace("refused");
        }
    }
    free(list.items);
    exit(EXIT_SUCCESS);
}

static struct action computer_choose(const struct player *self,
                                     const struct game *game) {
    return best_action(game, ((const struct computer *)self)->nodes, 0);
}

static const struct player_methods human_methods = {human_choose};
static const struct player_methods computer_methods = {computer_choose};

/* ============================== Console game ============================== */

static const char *const side_names[] = {"South", "North"};

static void print_board(const struct game *game) {
    for (int row = R - 1; row >= 0; row--) {
        printf("\n%2d", row + 1);
        for (int column = 0; column < R; column++)
            printf("%3c", game->board[row][column]);
    }
    printf("\n  ");
    for (int column = 0; column < R; column++)
        printf("%3s", column_name(column).text);
    printf("\n\nSouth has %d and North has %d. Turns without a death: %d.\n",
           game->soldiers[SOUTH], game->soldiers[NORTH], game->quiet);
}

/* Rolls the dice for an attack, and tells how it went. */
static enum outcome fight(const struct game *game, struct action attack) {
    struct odds odds = odds_of(game, attack);
    enum outcome end = rand() % 100 < odds.kill ? TARGET_DIES : failure(odds);
    char loser = at(game, end == TARGET_DIES ? attack.to : attack.from);
    printf("The chance to kill is %d%%. ", odds.kill);
    if (end == NOBODY_DIES)
        printf("The arrow misses.\n");
    else
        printf("%s's %s dies.\n", side_names[side_of(loser)],
               kind_of(loser)->name);
    return end;
}

static void print_welcome(const struct game *game) {
    struct square front = {2, (R - S) / 2}, ahead = {3, front.column};
    printf("South has the capitals: A is an archer, S a spearman, C a "
           "cavalryman.\n");
    for (struct setting *setting = settings; setting->key; setting++)
        if (setting->is_given)
            printf("%s = %d  ", setting->key, *setting->value);
    printf("\nType a move such as %s, an attack with x for the dash, pass, "
           "actions or quit.\n",
           action_name((struct action){MOVE, front, ahead}).text);
    print_board(game);
}

static void run_console(bool north_is_human) {
    const struct player human = {&human_methods};
    const struct computer computer = {{&computer_methods}, CONSOLE_NODES};
    const struct player *players[] = {
        &human, north_is_human ? &human : &computer.player};
    struct game game = opening();
    print_welcome(&game);
    while (!is_over(&game)) {
        const struct player *player = players[game.side];
        struct action action = player->methods->choose(player, &game);
        printf("%s: %s\n", side_names[game.side], action_name(action).text);
        play(&game, action,
             action.type == ATTACK ? fight(&game, action) : NOBODY_DIES);
        print_board(&game);
        trace_turn(&game, action);
    }
    if (lead(&game, SOUTH) == 0) {
        printf("The game is a draw.\n");
        trace("result draw");
    } else {
        enum side winner = lead(&game, SOUTH) > 0 ? SOUTH : NORTH;
        printf("%s wins.\n", side_names[winner]);
        trace(winner == SOUTH ? "result south" : "result north");
    }
}

/* ============================== Engine mode =============================== */

/* Reads "position ROWS SIDE PASSED QUIET". A bad line changes nothing. */
static bool parse_position(const char *line, struct game *game) {
    struct game parsed = {.soldiers = {0, 0}};
    char rows[MAX_LINE], side[MAX_LINE];
    int fields = sscanf(line, "position %s %s %d %d", rows, side,
                        &parsed.passes, &parsed.quiet);
    if (fields != 4 || (int)strlen(rows) != R * (R + 1) - 1)
        return false;
    for (int row = 0; row < R; row++)
        for (int column = 0; column < R; column++) {
            char letter = rows[(R - 1 - row) * (R + 1) + column];
            if (letter != EMPTY && (!strchr("ASCasc", letter) ||
                                    ++parsed.soldiers[side_of(letter)] > 3 * S))
                return false;
            parsed.board[row][column] = letter;
        }
    parsed.side = strcmp(side, "south") == 0 ? SOUTH : NORTH;
    *game = parsed;
    return true;
}

static void answer(const char *line, struct game *game) {
    int nodes = INT_MAX, ms = INT_MAX;
    bool is_go = sscanf(line, "go nodes %d", &nodes) == 1 ||
                 sscanf(line, "go movetime %d", &ms) == 1;
    if (strcmp(line, "position start") == 0) {
        *game = opening();
        printf("ok\n");
    } else if (parse_position(line, game)) {
        printf("ok\n");
    } else if (strcmp(line, "actions") == 0) {
        print_actions(game);
        printf("end\n");
    } else if (is_go && nodes >= 0 && !is_over(game)) {
        double deadline =
            ms < INT_MAX ? clock() + ms * 1e-3 * CLOCKS_PER_SEC : 0;
        struct action best = best_action(game, nodes, deadline);
        printf("bestmove %s\n", action_name(best).text);
    } else {
        printf("error not understood, or the game is over\n");
    }
}

static void run_engine(void) {
    struct game game = opening();
    char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "quit") == 0)
            break;
        answer(line, &game);
        fflush(stdout); /* or the answer stays in the buffer, and both wait */
    }
}

int main(int argc, char **argv) {
    bool is_engine = false, north_is_human = false, is_wrong = argc < 2;
    unsigned seed = time(NULL);
    for (int i = 2; i < argc; i++) {
        bool has_value = i + 1 < argc;
        if (strcmp(argv[i], "--engine") == 0)
            is_engine = true;
        else if (strcmp(argv[i], "--trace") == 0)
            is_tracing = true;
        else if (has_value && strcmp(argv[i], "--north") == 0)
            north_is_human = strcmp(argv[++i], "human") == 0;
        else if (has_value && strcmp(argv[i], "--seed") == 0)
            seed = atoi(argv[++i]);
        else
            is_wrong = true;
    }
    if (is_wrong)
        fail("usage: skirmish-plain CONFIG [--engine] [--trace] "
             "[--north human] [--seed N]\n");
    read_config(argv[1]);
    srand(seed);
    if (is_engine)
        run_engine();
    else
        run_console(north_is_human);
    return EXIT_SUCCESS;
}
