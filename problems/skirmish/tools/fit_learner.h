/*
 * How the fitter learns: skirmish's network once more, in floats, with the
 * gradient of its error. Included by fit.c, after skirmish.c.
 */

#include <math.h>

enum { MOST_PER_KIND = 15, MOST_SOLDIERS = 2 * KINDS * MOST_PER_KIND };

union floats {
    WEIGHTS_OF(float);
    float all[WEIGHTS];
};

struct learner {
    union floats net;
    union floats gradient;     /* summed since the last step */
    union floats mean, square; /* of recent gradients */
};

/* All that the network is told of a position, and what it should answer. */
struct sample {
    float target; /* a value, as a share of WIN */
    int count;
    int16_t inputs[INPUTS];
    struct sample_soldier {
        int16_t features[FEATURES];
        int8_t kind, is_foe;
    } soldiers[];
};

static void load_weights(struct learner *learner,
                         const union weights *weights) {
    for (int i = 0; i < WEIGHTS; i++)
        learner->net.all[i] = (float)weights->all[i] / WHOLE;
}

static void round_weights(const struct learner *learner,
                          union weights *weights) {
    for (int i = 0; i < WEIGHTS; i++)
        weights->all[i] = lrintf(learner->net.all[i] * WHOLE);
}

/* Rolls for an action and plays it. */
static struct undo roll_and_play(struct position *position,
                                 struct action action, uint64_t *random) {
    struct odds odds = odds_of(position, action);
    bool hit = random_below(random, CERTAIN) < odds.target_dies;
    return play(position, action, hit ? TARGET_DIES : failure_of(odds));
}

/* The features that a soldier has on his square, or would have on another. */
static void describe_soldier(const struct position *position,
                             struct soldier soldier,
                             int16_t features[FEATURES]) {
    int row = row_of(soldier.square), column = column_of(soldier.square);
    memset(features, 0, FEATURES * sizeof *features);
    describe_line(position->rules, row, features);
    describe_line(position->rules, column, features);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int i = 0; i < position->count[army]; i++) {
            struct soldier other = position->soldiers[army][i];
            int spacing = spacing_of(abs(row - row_of(other.square)),
                                     abs(column - column_of(other.square)));
            if (spacing > 0)
                describe_pair(position->rules, soldier.kind,
                              type_of(other, soldier.side), spacing, features);
        }
}

/* The caller fills in its target, and frees it. */
static struct sample *new_sample(const struct position *position,
                                 int draw_value) {
    struct sample *sample =
        zeroed(sizeof *sample + headcount(position) * sizeof *sample->soldiers);
    describe_game(position, draw_value, sample->inputs);
    for (int army = SOUTH; army <= NORTH; army++)
        for (int i = 0; i < position->count[army]; i++) {
            struct sample_soldier *soldier = &sample->soldiers[sample->count++];
            soldier->kind = position->soldiers[army][i].kind;
            soldier->is_foe = army != position->side;
            describe_soldier(position, position->soldiers[army][i],
                             soldier->features);
        }
    return sample;
}

static float fraction(int number) {
    return (float)number * (1.0F / ONE);
}

static void add_times(float *restrict sum, const float *restrict more,
                      float times, int count) {
    for (int i = 0; i < count; i++)
        sum[i] += times * more[i];
}

/* The network's activations for one sample. */
struct trace {
    float features[MOST_SOLDIERS][FEATURES];
    float first[MOST_SOLDIERS][FIRST_LAYER];
    float inputs[INPUTS], second[SECOND_LAYER], score;
    float stake[2], share; /* how an activation enters BALANCE and AVERAGE */
};

/* This mirrors network_score. */
static void forward_pass(const union floats *restrict net,
                         const struct sample *sample,
                         struct trace *restrict trace) {
    float *inputs = trace->inputs;
    trace->share = fraction(8 * ONE / sample->count) / 4;
    trace->stake[0] = fraction(2 * stake_of(sample->count));
    trace->stake[1] = -trace->stake[0];
    for (int i = 0; i < INPUTS; i++)
        inputs[i] = fraction(sample->inputs[i]);
    for (int n = 0; n < sample->count; n++) {
        const struct sample_soldier *soldier = &sample->soldiers[n];
        float sums[FIRST_LAYER] = {0}, stake = trace->stake[soldier->is_foe];
        float *peaks = inputs + (soldier->is_foe ? FOE_PEAK : OWN_PEAK);
        for (int f = 0; f < FEATURES; f++)
            trace->features[n][f] = fraction(soldier->features[f]);
        for (int f = 0; f < FEATURES; f++)
            add_times(sums, net->first[soldier->kind][f], trace->features[n][f],
                      FIRST_LAYER);
        for (int i = 0; i < FIRST_LAYER; i++) {
            float unit = trace->first[n][i] = fminf(1, fmaxf(0, sums[i]));
            inputs[BALANCE + i] += stake * unit;
            inputs[AVERAGE + i] += trace->share * unit;
            peaks[i] = fmaxf(peaks[i], unit);
        }
    }
    float sums[SECOND_LAYER] = {0};
    for (int i = 0; i < INPUTS; i++)
        add_times(sums, net->second[i], inputs[i], SECOND_LAYER);
    trace->score = 0;
    for (int n = 0; n < SECOND_LAYER; n++) {
        trace->second[n] = fmaxf(0, sums[n]);
        trace->score += trace->second[n] * net->output[n];
    }
}

/* Backpropagation: adds the score's gradient, times `error`. */
static void backward_pass(struct learner *restrict learner,
                          const struct sample *sample,
                          const struct trace *restrict trace, float error) {
    const union floats *net = &learner->net;
    union floats *gradient = &learner->gradient;
    float on_second[SECOND_LAYER], on_input[GLOBAL] = {0};
    add_times(gradient->output, trace->second, error, SECOND_LAYER);
    for (int n = 0; n < SECOND_LAYER; n++)
        on_second[n] = trace->second[n] > 0 ? error * net->output[n] : 0;
    for (int i = 0; i < INPUTS; i++)
        add_times(gradient->second[i], on_second, trace->inputs[i],
                  SECOND_LAYER);
    for (int i = 0; i < GLOBAL; i++)
        for (int n = 0; n < SECOND_LAYER; n++)
            on_input[i] += on_second[n] * net->second[i][n];
    for (int n = 0; n < sample->count; n++) {
        const struct sample_soldier *soldier = &sample->soldiers[n];
        int peak = soldier->is_foe ? FOE_PEAK : OWN_PEAK;
        float on_first[FIRST_LAYER], stake = trace->stake[soldier->is_foe];
        for (int i = 0; i < FIRST_LAYER; i++) {
            float unit = trace->first[n][i];
            float is_peak = unit == trace->inputs[peak + i];
            float is_unclipped = (unit > 0) & (unit < 1);
            on_first[i] = is_unclipped * (stake * on_input[BALANCE + i] +
                                          trace->share * on_input[AVERAGE + i] +
                                          is_peak * on_input[peak + i]);
        }
        for (int f = 0; f < FEATURES; f++)
            add_times(gradient->first[soldier->kind][f], on_first,
                      trace->features[n][f], FIRST_LAYER);
    }
}

static void learn_value(struct learner *learner, const struct sample *sample) {
    struct trace trace;
    forward_pass(&learner->net, sample, &trace);
    float value = (float)value_of_score((int)lrintf(trace.score * ONE)) / WIN;
    backward_pass(learner, sample, &trace, value - sample->target);
}

/* Adds the gradient of an action's priority, times `error`. */
static void add_priority_gradient(union floats *gradient,
                                  const struct position *position,
                                  struct action action, float error) {
    if (action.type == PASS)
        return;
    struct soldier soldier = soldier_at(position, action.from);
    if (action.type == ATTACK) {
        gradient->attack[soldier.kind][soldier_at(position, action.to).kind]
                        [distance(action.from, action.to) > 1] += error;
        return;
    }
    for (int end = LEAVE; end < ENDS; end++) {
        int16_t features[FEATURES];
        soldier.square = end == LEAVE ? action.from : action.to;
        describe_soldier(position, soldier, features);
        for (int f = 0; f < FEATURES; f++)
            gradient->move[soldier.kind][f][end] +=
                error * fraction(features[f]);
    }
}

/* Makes the policy rate the action that was best above the one that it
 * guessed. If the guess is drawn by a softmax of the priorities, this is on
 * average the gradient of the cross-entropy. */
static void learn_choice(struct learner *learner,
                         const struct position *position, struct action guess,
                         struct action best) {
    add_priority_gradient(&learner->gradient, position, guess, 1);
    add_priority_gradient(&learner->gradient, position, best, -1);
}

/* Adam: moves each weight against its gradient, by a step that shrinks where
 * the gradient is noisy. All weights also decay a little. */
static void take_step(struct learner *learner, float rate) {
    const float most = 2.5F; /* so that the game's sums fit their integers */
    for (int i = 0; i < WEIGHTS; i++) {
        float gradient = learner->gradient.all[i];
        float *mean = &learner->mean.all[i], *square = &learner->square.all[i];
        *mean += 0.1F * (gradient - *mean);
        *square += 0.002F * (gradient * gradient - *square);
        float weight = learner->net.all[i] * (1 - 0.003F * rate) -
                       rate * *mean / sqrtf(*square + 1e-8F);
        learner->net.all[i] = fminf(most, fmaxf(-most, weight));
        learner->gradient.all[i] = 0;
    }
}
