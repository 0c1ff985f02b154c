/*
 * Finds skirmish's weights by playing. fit.py builds and runs it:
 *
 *     fit GAMES SEED [afresh]    prints the weights, in the order of `fitted`
 *
 * In a game against itself, the network learns to say at a glance what a search
 * of the position found, and part of what the rest of the game brought (the
 * method is called temporal-difference learning). After each such game it plays
 * a few against naive players, to learn their SPOILS in the same way.
 */

#define main skirmish_main
#include "../../solutions/skirmish/skirmish.c" /* NOLINT */
#undef main

#include "fit_learner.h"

enum {
    MEMORY = 1 << 18, /* lessons kept, about 600 MB */
    LESSONS_A_STEP = 128,
    REPEATS = 4,     /* how often a lesson is studied, on average */
    NAIVE_GAMES = 3, /* for each game against itself */
    NODES = 250,     /* for a turn */
    LONGEST = 1200,  /* turns in a game */
    LONGEST_LULL = 120,
};

static const float first_rate = 0.002F;
static const float hindsight = 0.8F; /* a surprise's share in the turn before */
static const float naive_hindsight = 0.4F;
static const float discount = 0.96F; /* of spoils, for each turn of waiting */

struct school {
    struct learner learner;
    union weights weights; /* the learner's, rounded for the game */
    uint64_t random;
    int64_t lessons, studied;
    struct lesson *memory[MEMORY]; /* the newest overwrites the oldest */
};

static bool happens(struct school *school, int percent) {
    return random_below(&school->random, 100) < percent;
}

static void keep_lesson(struct school *school, struct lesson *lesson) {
    struct lesson **place = &school->memory[school->lessons++ % MEMORY];
    free(*place);
    *place = lesson;
}

/* ---- Setting up a game ---- */

/* The shipped config, with none, a few or most of its values drawn anew. */
static struct rules random_rules(struct school *school) {
    static const int reach[] = {2, 2, 2, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 20};
    uint64_t *random = &school->random;
    struct config config = shipped_config;
    int *value = config.value;
    int change = (int[]){0, 20, 25, 75}[random_below(random, 4)];
    for (int key = SPEAR_BEATS_HORSE; key <= ARROW_KILLS_HORSE; key++)
        if (happens(school, change * 4 / 3))
            value[key] =
                settings[key].least +
                random_below(random, settings[key].most - settings[key].least);
    for (int key = HORSE_STEPS; key <= ARROW_RANGE; key++)
        if (happens(school, change))
            value[key] = reach[random_below(random, COUNT_OF(reach))];
    if (happens(school, change))
        value[BOARD_SIZE] +=
            1 + random_below(random, 4 + random_below(random, 20));
    int most = MOST_PER_KIND - random_below(random, 10);
    if (happens(school, change))
        value[PER_KIND] =
            1 + random_below(random, smaller(most, value[BOARD_SIZE] - 1));
    if (happens(school, change / 2))
        value[QUIET_TURNS] =
            happens(school, 33) ? 0 : 10 + random_below(random, 100);
    return make_rules(&config);
}

/* Two armies of about one size, anywhere on their own two thirds. */
static void scatter(struct position *position, const struct rules *rules,
                    uint64_t *random) {
    int most = KINDS * rules->per_kind, usual = random_below(random, most);
    clear_board(position, rules);
    for (int side = SOUTH; side <= NORTH; side++) {
        int counts[KINDS] = {0};
        int wanted = clamp(usual + random_below(random, 3), 1, most);
        while (position->count[side] < wanted) {
            int kind = random_below(random, KINDS);
            int row = random_below(random, rules->size * 2 / 3);
            int square = square_at(side == SOUTH ? row : rules->size - 1 - row,
                                   random_below(random, rules->size));
            if (counts[kind] < rules->per_kind &&
                position->board[square] == EMPTY) {
                add_soldier(position, side, kind, square);
                counts[kind]++;
            }
        }
    }
}

/* One search serves a whole game. The style's contempt goes to either side. */
static struct search *begin_game(struct school *school,
                                 const struct rules *rules,
                                 const struct style *style, int scattered) {
    struct position position;
    if (happens(school, scattered))
        scatter(&position, rules, &school->random);
    else
        set_up(&position, rules);
    position.side = random_below(&school->random, 2);
    struct search *search =
        new_search(&position, style, (struct budget){.nodes = 8000});
    search->position.side = SOUTH;
    return search;
}

/* True if the dice had no say. */
static bool roll_and_play(struct school *school, struct position *position,
                          struct action action) {
    struct odds odds = odds_of(position, action);
    bool hit = random_below(&school->random, CERTAIN) < odds.target_dies;
    play(position, action, hit ? TARGET_DIES : failure_of(odds));
    return odds.target_dies % CERTAIN == 0;
}

/* Any of a list's actions, but more often an early one, and never a pass. */
static struct action stray_from(struct school *school, struct action best,
                                const struct shortlist *list) {
    int among = 1 + random_below(&school->random, list->count);
    struct action other =
        list->items[random_below(&school->random, among)].action;
    return other.type == PASS ? best : other;
}

/* ---- A game against itself ---- */

struct record {
    struct lesson *lesson;
    float expected; /* the answer as it seemed at the time */
    bool foreseen;  /* the best action was played, and the dice had no say */
};

static struct record careful_turn(struct school *school,
                                  struct search *search) {
    struct position *position = &search->position;
    bool tests_appeal = happens(school, 12); /* which needs every action */
    struct shortlist list;
    search->nodes = 0;
    search->budget.nodes = NODES * (1 + headcount(position) / 48);
    make_shortlist(search, &list, tests_appeal ? MAX_SHORTLIST : 48,
                   MAX_SHORTLIST);
    search->budget.nodes += tests_appeal * list.count;
    struct shortlist sorted = list;
    deepen(search, &sorted, 1, next_random(&school->random));
    struct action best = sorted.items[0].action;
    struct record record = {new_lesson(search, RESULT),
                            2.0F * sorted.items[0].value / CERTAIN - 1, false};
    if (tests_appeal && fabsf(record.expected) < 0.9F)
        study_choice(&school->learner, search, &list, best);
    /* A search meets bad positions too, so the lessons must have some. */
    struct action action =
        happens(school, 6) ? stray_from(school, best, &list) : best;
    record.foreseen =
        roll_and_play(school, position, action) && same_action(action, best);
    return record;
}

static void play_itself(struct school *school) {
    struct rules rules = random_rules(school);
    uint64_t *random = &school->random;
    struct style style = {&tactician_methods, &school->weights, .contempt = 0};
    style.contempt = happens(school, 15) ? 0 : random_below(random, 350);
    style.zeal = happens(school, 25) ? random_below(random, 80) : 0;
    style.whim = random_below(random, 1 + random_below(random, 150));
    struct search *search = begin_game(school, &rules, &style, 20);
    const struct position *position = &search->position;
    struct record records[LONGEST];
    int turns = 0;
    do
        records[turns++] = careful_turn(school, search);
    while (ending_of(position) == NOT_OVER && turns < LONGEST &&
           position->quiet < LONGEST_LULL);
    int verdict =
        verdict_of(position, search->evaluator.draw_value[position->side]);
    float expected = ending_of(position) == NOT_OVER
                         ? -records[turns - 1].expected
                         : (float)verdict / WIN;
    float answer = expected;
    while (turns-- > 0) {
        struct record record = records[turns];
        /* What the dice or a stray action did is left out. */
        float surprise =
            (record.foreseen ? -record.expected : expected) - answer;
        expected = record.expected;
        answer = fmaxf(-1, fminf(expected + hindsight * surprise, 1));
        record.lesson->answer = answer;
        keep_lesson(school, record.lesson);
    }
    free(search);
}

/* ---- A game against a naive player ---- */

enum manner { GREEDY, PICKY, SPEARHEAD, STRAGGLING, IDLE };

/* Like greed_for. The picky one attacks only at even odds or better; the others
 * advance the foremost soldier, or any. */
static int naive_liking(const struct position *position, enum manner manner,
                        struct action action) {
    struct odds odds = odds_of(position, action);
    int greed = greed_for(position, action);
    if (manner == PICKY && odds.attacker_dies > odds.target_dies)
        return -MAX_BOARD;
    if (action.type != MOVE || greed <= 0 || manner <= PICKY)
        return greed;
    return manner == STRAGGLING
               ? 1
               : MAX_BOARD -
                     distance_to_enemy(position, position->side, action.to);
}

static struct action naive_action(struct school *school,
                                  const struct position *position,
                                  enum manner manner) {
    if (manner == IDLE && happens(school, 95))
        return pass_action;
    struct action_list list = list_actions(position);
    struct advice best = {pass_action, INT_MIN};
    for (int i = 0; i < list.count; i++) {
        int liking = manner == IDLE
                         ? list.items[i].type == MOVE
                         : naive_liking(position, manner, list.items[i]);
        liking = 256 * liking + random_below(&school->random, 256);
        if (liking > best.value)
            best = (struct advice){list.items[i], liking};
    }
    free(list.items);
    return best.action;
}

/* The action with the most spoils. Leaves the others on *list. */
static struct advice most_spoils(struct search *search,
                                 struct shortlist *list) {
    struct advice best = {pass_action, INT_MIN};
    make_shortlist(search, list, 128, MAX_SHORTLIST);
    for (int i = 0; i < list->count; i++) {
        struct action action = list->items[i].action;
        if (action.type == PASS && list->count > 1)
            continue;
        int spoils = spoils_of(search, action);
        if (spoils > best.value)
            best = (struct advice){action, spoils};
    }
    return best;
}

/* Plays the naive player's action and our reply, and returns what we can expect
 * of the two. With `for_real` false, it takes them back. */
static float naive_round(struct school *school, struct search *search,
                         struct action action, enum outcome outcome,
                         bool for_real) {
    struct position *position = &search->position;
    float spoils = fraction(outcome == TARGET_DIES     ? LOSS_SPOILS
                            : outcome == ATTACKER_DIES ? KILL_SPOILS
                                                       : 0);
    struct undo undo = play(position, action, outcome);
    if (ending_of(position) == NOT_OVER) {
        struct shortlist list;
        struct advice best = most_spoils(search, &list);
        spoils += discount * fraction(best.value);
        if (for_real)
            roll_and_play(school, position,
                          happens(school, 6)
                              ? stray_from(school, best.action, &list)
                              : best.action);
    }
    if (!for_real)
        take_back(position, action, undo);
    return spoils;
}

/* Plays a round. Its spoils are a mean over the naive player's dice. */
static float naive_turn(struct school *school, struct search *search,
                        enum manner manner) {
    struct action action = naive_action(school, &search->position, manner);
    struct odds odds = odds_of(&search->position, action);
    bool hit = random_below(&school->random, CERTAIN) < odds.target_dies;
    enum outcome real = hit ? TARGET_DIES : failure_of(odds);
    enum outcome other = hit ? failure_of(odds) : TARGET_DIES;
    float chance =
        (float)(hit ? CERTAIN - odds.target_dies : odds.target_dies) / CERTAIN;
    float missed =
        chance > 0 ? naive_round(school, search, action, other, false) : 0;
    return chance * missed +
           (1 - chance) * naive_round(school, search, action, real, true);
}

static void play_naive(struct school *school) {
    struct rules rules = random_rules(school);
    struct style style = {&tactician_methods, &school->weights, .contempt = 0};
    struct search *search = begin_game(school, &rules, &style, 0);
    struct position *position = &search->position;
    enum manner manner =
        happens(school, 35) ? GREEDY : random_below(&school->random, IDLE + 1);
    struct shortlist list;
    if (happens(school, 50)) /* we are South */
        roll_and_play(school, position, most_spoils(search, &list).action);
    struct record records[LONGEST];
    int turns = 0, most = manner == IDLE ? 25 : 60;
    for (; turns < most && ending_of(position) == NOT_OVER; turns++) {
        records[turns].lesson = new_lesson(search, SPOILS);
        records[turns].expected =
            fraction(ask_network(&search->evaluator, position, SPOILS));
        records[turns].lesson->answer = -naive_turn(school, search, manner);
    }
    for (float surprise = 0; turns-- > 0;) {
        struct lesson *lesson = records[turns].lesson;
        lesson->answer += naive_hindsight * discount * surprise;
        surprise = lesson->answer - records[turns].expected;
        keep_lesson(school, lesson);
    }
    free(search);
}

/* ---- The course ---- */

/* Small random weights, with a hint that a larger army is better. */
static void forget_everything(struct school *school) {
    union fractions *net = &school->learner.net;
    for (int i = 0; i < WEIGHTS; i++)
        net->all[i] = (float)(random_below(&school->random, 201) - 100) / 1000;
    for (int kind = 0; kind < KINDS; kind++)
        for (int i = 0; i < FEELINGS; i++)
            net->feeling[kind][TRAIT_SENSES][i] = 0.3F;
    for (int n = 0; n < NEURONS; n++) {
        float sign = n % 2 ? 1 : -1;
        net->neuron[FACTS][n] = 0.3F;
        net->score[RESULT][n] = 0.4F * sign;
        for (int kind = 0; kind < KINDS; kind++)
            net->neuron[SURPLUS + kind][n] += 0.1F * sign;
    }
}

static void round_weights(struct school *school) {
    for (int i = 0; i < WEIGHTS; i++)
        school->weights.all[i] = lrintf(school->learner.net.all[i] * WHOLE);
}

/* Studies the newer lessons in a random order. The steps start small, while the
 * slopes' noise is unknown, and end small, so that the weights settle. */
static void study(struct school *school, float left) {
    int64_t newest = school->lessons - 1;
    int recent = newest < 2 * MEMORY ? (int)(newest / 2 + 1) : MEMORY;
    while (school->studied < REPEATS * school->lessons) {
        for (int i = 0; i < LESSONS_A_STEP; i++, school->studied++) {
            int age = random_below(&school->random, recent);
            study_lesson(&school->learner,
                         school->memory[(newest - age) % MEMORY]);
        }
        float warmth = fminf(1, (float)school->studied / 100000);
        take_step(&school->learner,
                  first_rate * warmth * (left + 0.03F) * (left + 0.03F));
    }
}

int main(int argc, char **argv) {
    static struct school school;
    uint64_t games;
    bool afresh = argc == 4 && strcmp(argv[3], "afresh") == 0;
    if (argc != 3 + afresh || !parse_number(argv[1], MAX_COUNT, &games) ||
        !parse_number(argv[2], UINT64_MAX, &school.random)) {
        fputs("usage: fit GAMES SEED [afresh]\n", stderr);
        return 2;
    }
    for (int i = 0; i < WEIGHTS; i++) {
        school.learner.net.all[i] = (float)fitted.all[i] / WHOLE;
        school.learner.square.all[i] = 1;
    }
    if (afresh)
        forget_everything(&school);
    round_weights(&school);
    for (uint64_t game = 0; game < games; game++) {
        play_itself(&school);
        for (int i = 0; i < NAIVE_GAMES; i++)
            play_naive(&school);
        study(&school, (float)(games - game) / (float)games);
        round_weights(&school);
    }
    for (int i = 0; i < WEIGHTS; i++)
        printf("%d\n", school.weights.all[i]);
    return 0;
}
