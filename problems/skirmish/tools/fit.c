/*
 * Finds skirmish's weights by self-play. fit.py builds and runs it:
 *
 *     fit GAMES SEED [afresh]    prints the weights, in the order of `fitted`
 *
 * The network learns to predict the search's value of each position, corrected
 * by what the rest of the game brought. The method is temporal-difference
 * learning, TD(lambda). The policy learns to predict the search's choice.
 */

#define main skirmish_main
#include "../../../solutions/skirmish/skirmish.c" /* NOLINT */
#undef main

#include "fit_learner.h"

enum {
    REPLAY = 1 << 18, /* samples kept, about 700 MB */
    BATCH = 256,      /* samples for a step */
    REPEATS = 6,      /* how often a sample is used, on average */
    NODES = 200,      /* for a turn, after one for each action */
    ROOT_WIDTH = 48,  /* actions that are searched, in most turns */
    LONGEST = 1200,   /* turns in a game */
    LONGEST_LULL = 120,
};

static const float first_rate = 0.003F;
static const float lambda = 0.8F; /* a surprise's share in the turn before */

struct fitter {
    struct learner learner;
    union weights weights; /* the learner's, rounded for the game */
    uint64_t random;
    int64_t samples, used;
    struct sample *replay[REPLAY]; /* the newest overwrites the oldest */
};

static bool happens(struct fitter *fitter, int percent) {
    return random_below(&fitter->random, 100) < percent;
}

static void keep_sample(struct fitter *fitter, struct sample *sample) {
    struct sample **place = &fitter->replay[fitter->samples++ % REPLAY];
    free(*place);
    *place = sample;
}

/* ---- Setting up a game ---- */

/* The shipped config, with none, a few or most of its values drawn anew. */
static struct rules random_rules(struct fitter *fitter) {
    static const int reach[] = {2, 2, 2, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 20};
    uint64_t *random = &fitter->random;
    struct config config = shipped_config;
    int *value = config.value;
    int change = (int[]){0, 25, 35, 70}[random_below(random, 4)];
    for (int key = SPEAR_BEATS_HORSE; key <= ARROW_KILLS_HORSE; key++)
        if (happens(fitter, change * 4 / 3))
            value[key] =
                settings[key].least +
                random_below(random, settings[key].most - settings[key].least);
    for (int key = HORSE_STEPS; key <= ARROW_RANGE; key++)
        if (happens(fitter, change))
            value[key] = reach[random_below(random, COUNT_OF(reach))];
    if (happens(fitter, change))
        value[BOARD_SIZE] +=
            1 + random_below(random, 4 + random_below(random, 20));
    int most = MOST_PER_KIND - random_below(random, 10);
    if (happens(fitter, change))
        value[PER_KIND] =
            1 + random_below(random, smaller(most, value[BOARD_SIZE] - 1));
    if (happens(fitter, change / 2))
        value[QUIET_TURNS] =
            happens(fitter, 33) ? 0 : 10 + random_below(random, 100);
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

/* One search serves a whole game. Its contempt goes to either side. */
static struct search *begin_game(struct fitter *fitter,
                                 const struct rules *rules) {
    uint64_t *random = &fitter->random;
    struct style style = impartial;
    style.contempt = happens(fitter, 20) ? 0 : random_below(random, 300);
    style.noise = random_below(random, 1 + random_below(random, 150));
    struct position position;
    if (happens(fitter, 25))
        scatter(&position, rules, random);
    else
        set_up(&position, rules);
    position.side = random_below(random, 2);
    struct search *search =
        new_search(&position, &style, (struct budget){.nodes = 8000});
    free(search->evaluator);
    free(search->ordering);
    search->evaluator = network_with(rules, &fitter->weights);
    search->ordering = policy_with(rules, &fitter->weights);
    search->position.side = SOUTH;
    return search;
}

/* ---- A game ---- */

/* Draws one of the actions that are yet to be searched, by a softmax. */
static struct action draw_guess(struct fitter *fitter,
                                const struct root *root) {
    float sums[MAX_SHORTLIST], sum = 0;
    for (int i = 0; i < root->count; i++) {
        float priority = fraction(root->items[i].value - root->items[0].value);
        sums[i] = sum += expf(fminf(priority, 50));
    }
    float drawn = sum * (float)random_below(&fitter->random, CERTAIN) / CERTAIN;
    int i = 0;
    while (i < root->count - 1 && sums[i] <= drawn)
        i++;
    return root->items[i].action;
}

/* Any of the root's actions, but more often a good one, and never a pass. */
static struct action explore(struct fitter *fitter, const struct root *root,
                             struct action best) {
    int among = 1 + random_below(&fitter->random, root->count);
    struct action other =
        root->items[random_below(&fitter->random, among)].action;
    return other.type == PASS ? best : other;
}

struct record {
    struct sample *sample;
    float expected; /* the search's value */
    bool foreseen;  /* the best action was played, and the dice had no say */
};

/* `haste` is a bonus for each step towards the enemy. It varies the games, and
 * keeps them from being mostly lulls. */
static struct record play_turn(struct fitter *fitter, struct search *search,
                               int haste) {
    struct position *position = &search->position;
    struct root root;
    struct advice best;
    search->nodes = 0;
    make_root(search, &root, next_random(&fitter->random));
    /* Now and then the policy must be shown what it leaves out. */
    if (happens(fitter, 85))
        root.count = smaller(root.count, ROOT_WIDTH);
    search->budget.nodes =
        (NODES + root.count) * (1 + headcount(position) / 48);
    for (struct candidate *item = root.items; item < root.items + root.count;
         item++)
        if (item->action.type == MOVE)
            item->bonus +=
                haste * clamp(ground_gained(position, item->action), -2, 2);
    struct root searched = root;
    deepen(search, &searched, &best, 1);
    struct record record = {new_sample(position, draw_value_of(search)),
                            2.0F * (float)best.value / CERTAIN - 1, false};
    if (fabsf(record.expected) < 0.9F)
        learn_choice(&fitter->learner, position, draw_guess(fitter, &root),
                     best.action);
    /* A search meets bad positions too, so the samples must have some. */
    struct action action =
        happens(fitter, 6) ? explore(fitter, &root, best.action) : best.action;
    record.foreseen = same_action(action, best.action) &&
                      odds_of(position, action).target_dies % CERTAIN == 0;
    roll_and_play(position, action, &fitter->random);
    return record;
}

static void play_itself(struct fitter *fitter) {
    struct rules rules = random_rules(fitter);
    struct search *search = begin_game(fitter, &rules);
    const struct position *position = &search->position;
    struct record records[LONGEST];
    int turns = 0, haste[2];
    for (int side = SOUTH; side <= NORTH; side++)
        haste[side] =
            happens(fitter, 50) ? random_below(&fitter->random, 200) : 0;
    do
        records[turns++] = play_turn(fitter, search, haste[position->side]);
    while (ending_of(position) == NOT_OVER && turns < LONGEST &&
           position->quiet < LONGEST_LULL);
    float expected = ending_of(position) == NOT_OVER
                         ? -records[turns - 1].expected
                         : (float)final_value(search) / WIN;
    float target = expected;
    while (turns-- > 0) {
        struct record record = records[turns];
        /* What the dice or an exploring action did is left out. */
        float surprise =
            (record.foreseen ? -record.expected : expected) - target;
        expected = record.expected;
        target = fmaxf(-1, fminf(expected + lambda * surprise, 1));
        record.sample->target = target;
        keep_sample(fitter, record.sample);
    }
    free_search(search);
}

/* ---- Training ---- */

/* Small random weights, with a hint that a larger army is better. */
static void start_afresh(struct fitter *fitter) {
    union floats *net = &fitter->learner.net;
    for (int i = 0; i < WEIGHTS; i++)
        net->all[i] = (float)(random_below(&fitter->random, 201) - 100) / 1000;
    for (int kind = 0; kind < KINDS; kind++)
        for (int i = 0; i < FIRST_LAYER; i++)
            net->first[kind][OF_CONFIG][i] = 0.3F;
    for (int n = 0; n < SECOND_LAYER; n++) {
        float sign = n % 2 ? 1 : -1;
        net->second[GLOBAL][n] = 0.3F;
        net->output[n] = 0.4F * sign;
        for (int kind = 0; kind < KINDS; kind++)
            net->second[SURPLUS + kind][n] += 0.1F * sign;
    }
}

/* Trains on the newer samples in a random order. The steps start small, while
 * the gradient's noise is unknown, and end small, so that the weights settle.
 */
static void train(struct fitter *fitter, float left) {
    int64_t newest = fitter->samples - 1;
    int recent = newest < 2 * REPLAY ? (int)(newest / 2 + 1) : REPLAY;
    while (fitter->used < REPEATS * fitter->samples) {
        for (int i = 0; i < BATCH; i++, fitter->used++) {
            int age = random_below(&fitter->random, recent);
            learn_value(&fitter->learner,
                        fitter->replay[(newest - age) % REPLAY]);
        }
        float warm_up = fminf(1, (float)fitter->used / 100000);
        take_step(&fitter->learner,
                  first_rate * warm_up * (left + 0.03F) * (left + 0.03F));
    }
}

int main(int argc, char **argv) {
    static struct fitter fitter;
    uint64_t games;
    bool afresh = argc == 4 && strcmp(argv[3], "afresh") == 0;
    if (argc != 3 + afresh || !parse_number(argv[1], MAX_COUNT, &games) ||
        !parse_number(argv[2], UINT64_MAX, &fitter.random)) {
        fputs("usage: fit GAMES SEED [afresh]\n", stderr);
        return 2;
    }
    load_weights(&fitter.learner, &fitted);
    for (int i = 0; i < WEIGHTS; i++)
        fitter.learner.square.all[i] = 1;
    if (afresh)
        start_afresh(&fitter);
    round_weights(&fitter.learner, &fitter.weights);
    for (uint64_t game = 0; game < games; game++) {
        play_itself(&fitter);
        train(&fitter, (float)(games - game) / (float)games);
        round_weights(&fitter.learner, &fitter.weights);
    }
    for (int i = 0; i < WEIGHTS; i++)
        printf("%d\n", fitter.weights.all[i]);
    return 0;
}
